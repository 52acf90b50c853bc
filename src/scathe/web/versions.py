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
        table, _ = self._open(path)
        return table

    def current(self, path: Path) -> Version | None:
        """None if the campaign does not open."""
        try:
            _, version = self._open(path)
        except ScatheError:
            return None
        return version

    def _open(self, path: Path) -> tuple[Table, Version]:
        """One at a time, or a version that was read earlier might look like a step back."""
        with self._locks.setdefault(path, threading.Lock()):
            table = Table(path)
            now = table.store.first_version
            if self._is_swapped(path, now):
                with suppress(StorageError):  # one that cannot be written to cannot be harmed
                    table.store.outdate()
                now = table.store.version()
            self._seen[path] = now
            return table, now

    def _is_swapped(self, path: Path, now: Version) -> bool:
        seen = self._seen.get(path)
        if seen and seen.identity == now.identity:
            return now != seen and now.revision <= seen.revision
        before = None
        with suppress(StorageError):  # for pages that stay open across a restart
            before = self._links.note_served(path, now.identity)
        return seen is not None or before not in (None, now.identity)
