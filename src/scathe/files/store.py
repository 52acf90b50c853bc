"""A campaign is its history: every action with its working and the parts that it changed.

Undo and redo move `head` along the stored parts. They never reverse arithmetic or roll again.
The `revision` rises with every action, undo and redo, which is how a stale action is known.
"""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from scathe.errors import BadInput, Stale
from scathe.files import backups, database, identities
from scathe.files.contents import Contents, Snapshot, opened
from scathe.files.state_codec import changed_parts
from scathe.play.campaign import Campaign
from scathe.play.log import Entry
from scathe.rules.registry import file_of
from scathe.text import Text

__all__ = ["Snapshot", "Store", "Version"]


class Version(Struct, frozen=True):
    """Differs between two files that hold different things, even at the same revision."""

    identity: str
    revision: int
    checksum: int


class Store:
    """Holds no connection between calls, so threads and processes can share the file.

    It keeps to the campaign that it opened, and refuses another that is moved into its place.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.backup_warning: Text | None = None  # if the last action was due one, and got none
        self.first_version = _upgraded(path)
        self.identity = self.first_version.identity

    @classmethod
    def create(cls, path: Path, campaign: Campaign) -> Self:
        def fill(connection: sqlite3.Connection) -> None:
            file, identity = Contents(connection, path), identities.new_identity()
            file.tables.set(rules=campaign.system.id, identity=identity, revision=0, head=0)
            if game := file_of(campaign.system):
                file.tables.set(game_file=game.name)
            file.tables.write(changed_parts(None, campaign))
            _identify(file, campaign)
            file.check_readable()

        database.create(path, fill)
        return cls(path)

    @contextmanager
    def _open(self, *, write: bool = False, revision: int | None = None) -> Iterator[Contents]:
        with opened(self.path, write=write) as file:
            if file.identity != self.identity:
                replaced = Stale("another campaign has taken its place; open it again")
                raise replaced.at(str(self.path))
            if revision is not None and revision != file.revision:
                raise Stale("the campaign has changed since, or this was sent twice; look again")
            yield file

    def revision(self) -> int:
        return self.version().revision

    def version(self) -> Version:
        with self._open() as file:
            return _version(file)

    def fighters_ever(self) -> dict[int, str]:
        """The identity of each id that was given out, also to fighters who are gone."""
        with self._open() as file:
            return dict(enumerate(identities.of_fighters(file.tables), 1))

    def outdate(self) -> None:
        """Makes all that was chosen so far stale, whichever file it was chosen in."""
        with self._open(write=True) as file:
            file.tables.set(revision=max(file.revision + 1, backups.unused_revision()))

    def read(self) -> Snapshot:
        with self._open() as file:
            return file.snapshot()

    def entries(self, last: int | None = None, before: int | None = None) -> list[Entry]:
        """The log, oldest first, without what is undone; or its `last` entries `before` one."""
        with self._open() as file:
            end = file.head if before is None else max(0, min(file.head, before - 1))
            return file.entries(1 if last is None else end - max(0, last) + 1, end)

    def last_fight(self) -> list[tuple[Entry, Campaign]]:
        """Each entry of the fight that goes on or ended last, with the campaign just after it."""
        with self._open() as file:
            return file.last_fight()

    def commit(
        self, act: Callable[[Campaign], tuple[Campaign, Entry]], revision: int | None = None
    ) -> Entry:
        """Runs an action on the present state and stores it, in place of all that was undone."""
        with self._open(write=True, revision=revision) as file:
            before, ids_given = file.campaign(), len(identities.of_fighters(file.tables))
            after, entry = act(before.but(next_id=max(before.next_id, ids_given + 1)))
            file.append(entry, file.tables.write(changed_parts(before, after)))
            _identify(file, after)
            file.check_readable()
        self.backup_warning = backups.back_up_if_due(self.path)
        return replace(entry, number=file.head)

    def undo(self, revision: int | None = None) -> Entry:
        with self._open(write=True, revision=revision) as file:
            if (entry := file.last()) is None:
                raise BadInput("there is nothing to undo")
            file.rewrite({name: was for name, (was, _) in file.changes(entry.number).items()})
            file.move(entry.number - 1)
            return entry

    def redo(self, revision: int | None = None) -> Entry:
        with self._open(write=True, revision=revision) as file:
            if (entry := file.entry(file.head + 1)) is None:
                raise BadInput("there is nothing to redo")
            file.rewrite({name: now for name, (_, now) in file.changes(entry.number).items()})
            file.move(entry.number)
            return entry


def _upgraded(path: Path) -> Version:
    """Opens the file only once if it has the present format."""
    with database.transaction(path) as connection:
        if database.format_of(connection) == database.current_format():
            return _version(Contents(connection, path))
    backups.upgrade(path)
    with opened(path) as file:
        return _version(file)


def _version(file: Contents) -> Version:
    return Version(file.identity, file.revision, file.tables.meta["parts"])


def _identify(file: Contents, campaign: Campaign) -> None:
    identities.give_out(file.tables, max(campaign.members, default=0))
