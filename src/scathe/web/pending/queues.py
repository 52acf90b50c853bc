"""The pending actions of all campaigns of a server, and what their players may do."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec.structs import replace

from scathe.files.store import Snapshot
from scathe.services.table import Table
from scathe.web.links import Links, Mode, Rights
from scathe.web.pending.queue import Queue
from scathe.web.pending.state import place_of, read_held


class Queues:
    """`mode` stands in for what was set for a whole table, until that is set anew."""

    def __init__(self, links: Links) -> None:
        self.mode: Mode | None = None
        self._links, self._set_anew = links, set[str]()
        self._locks: dict[Path, threading.RLock] = {}

    def rights(self, table: Table) -> Rights:
        rights = self._links.rights(identity := table.store.identity)
        if self.mode and identity not in self._set_anew:
            return replace(rights, table=self.mode)
        return rights

    def allow(self, table: Table, mode: Mode | None, hero: str | None = None) -> None:
        """For a hero by their identity, where no mode means that of the table; else for all."""
        rights = self._links.rights(identity := table.store.identity)
        if hero is None:
            self._set_anew.add(identity)
            rights = replace(rights, table=mode or "watch")
        else:
            heroes = {other: own for other, own in rights.heroes.items() if other != hero}
            rights = replace(rights, heroes=heroes | ({hero: mode} if mode else {}))
        self._links.set_rights(identity, rights)

    def follow(self, campaign: Path, to: Path) -> None:
        """After a campaign was moved."""
        with suppress(OSError):
            place_of(self._links.folder, campaign).replace(place_of(self._links.folder, to))

    def has_players(self, table: Table) -> bool:
        rights = self.rights(table)
        return any(mode != "watch" for mode in (rights.table, *rights.heroes.values()))

    def is_idle(self, campaign: Path) -> bool:
        held = read_held(place_of(self._links.folder, campaign))
        return not (held.pending or held.lined_up)

    @contextmanager
    def open(self, table: Table, snapshot: Snapshot | None = None) -> Iterator[Queue]:
        """One at a time for each campaign. A `snapshot` saves reading it while nothing waits."""
        place = place_of(self._links.folder, table.path)
        with self._locks.setdefault(place, threading.RLock()):
            if snapshot is None or not self.is_idle(table.path):
                snapshot = table.read()
            queue = Queue(table, snapshot, self.rights(table), place)
            try:
                queue.review()
                yield queue
                if queue.done and queue.held.pending:
                    queue.review()
            finally:
                queue.save()

    def read(self, table: Table, snapshot: Snapshot | None = None) -> Queue:
        with self.open(table, snapshot) as queue:
            return queue
