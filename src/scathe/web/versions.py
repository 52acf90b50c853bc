"""Noticing that another file has taken a campaign's place.

Pages and scripts know a campaign by its name and revision, which the newcomer may share. So its
revision is raised, and whatever they chose before is stale.
"""

import threading
from contextlib import suppress
from pathlib import Path

from scathe.errors import ScatheError, StorageError
from scathe.files.store import Version
from scathe.services.table import Table
from scathe.web.links import Links


class Versions:
    def __init__(self, links: Links) -> None:
        self._links = links
        self._seen: dict[Path, Version] = {}
        self._locks: dict[Path, threading.Lock] = {}

    def table(self, path: Path) -> Table:
        table = Table(path)
        self._look(table)
        return table

    def current(self, path: Path) -> Version | None:
        """None if the campaign does not open."""
        try:
            return self._look(Table(path))
        except ScatheError:
            return None

    def _look(self, table: Table) -> Version:
        with self._locks.setdefault(table.path, threading.Lock()):
            now = table.store.version()
            if self._is_swapped(table.path, now):
                with suppress(StorageError):  # one that cannot be written to cannot be harmed
                    table.store.outdate()
                now = table.store.version()
            self._seen[table.path] = now
            return now

    def _is_swapped(self, path: Path, now: Version) -> bool:
        seen = self._seen.get(path)
        if seen and seen.identity == now.identity:
            return now != seen and now.revision <= seen.revision
        before = None
        with suppress(StorageError):  # for pages that stay open across a restart
            before = self._links.note_served(path, now.identity)
        return seen is not None or before not in (None, now.identity)
