"""The state and the log in a campaign file, within one transaction."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

import msgspec
from msgspec import Struct

from scathe.errors import BadInput, StorageError
from scathe.files import database, identities
from scathe.files.state_codec import decode_campaign, decode_entry, encode_entry
from scathe.files.tables import Changes, Tables
from scathe.play.campaign import Campaign
from scathe.play.log import Entry
from scathe.rules.registry import stored_system


class Snapshot(Struct, frozen=True):
    """The campaign at one revision, with the entries that undo and redo would move over."""

    campaign: Campaign
    revision: int
    last: Entry | None
    undone: Entry | None
    identities: dict[int, str]  # of the fighters, by id


class Contents:
    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self.connection, self.tables, self._path = connection, Tables(connection), path

    @property
    def identity(self) -> str:
        return str(self.tables.meta["identity"])

    @property
    def revision(self) -> int:
        return self._count("revision")

    @property
    def head(self) -> int:
        """The number of the last entry that is not undone."""
        return self._count("head")

    def _count(self, key: str) -> int:
        if not isinstance(value := self.tables.meta.get(key), int) or value < 0:
            raise database.Damaged
        return value

    def move(self, head: int) -> None:
        self.tables.set(head=head, revision=self.revision + 1)

    def campaign(self) -> Campaign:
        meta = self.tables.meta
        try:
            system = stored_system(str(meta.get("rules")), str(meta.get("game_file", "")))
        except BadInput as fault:
            raise fault.at(str(self._path)) from None
        with _decoding():
            return decode_campaign(system, self.tables.parts)

    def snapshot(self) -> Snapshot:
        campaign, known = self.campaign(), identities.of_fighters(self.tables)
        fighters = {who: known[who - 1] for who in campaign.members}
        return Snapshot(campaign, self.revision, self.last(), self.entry(self.head + 1), fighters)

    def check_readable(self) -> None:
        """So that a fault in a system's code costs one action, and not the campaign."""
        try:
            Contents(self.connection, self._path).snapshot()
        except database.Damaged as error:
            raise StorageError(
                "the rules gave a result that cannot be stored; nothing was changed"
            ) from error

    def rewrite(self, parts: dict[str, str | None]) -> None:
        """Puts stored parts back, if these rules can read the campaign both before and after."""
        self.campaign()
        self.tables.write(parts)
        Contents(self.connection, self._path).campaign()

    def append(self, entry: Entry, changes: Changes) -> None:
        made = datetime.now(UTC).isoformat(timespec="seconds")
        raw = {
            name: [None if json is None else msgspec.Raw(json) for json in both]
            for name, both in changes.items()
        }
        number = self.head + 1
        self.tables.append(number, made, encode_entry(entry), msgspec.json.encode(raw).decode())
        self.move(number)

    def changes(self, number: int) -> Changes:
        stored = self.tables.changes(number)
        with _decoding():
            raw = msgspec.json.decode(stored, type=dict[str, tuple[msgspec.Raw, msgspec.Raw]])
        return {name: (_part(was), _part(now)) for name, (was, now) in raw.items()}

    def last_fight(self) -> list[tuple[Entry, Campaign]]:
        system, parts = self.campaign().system, dict(self.tables.parts)
        number, states = self.head, list[Campaign]()
        while number and ("fight" in parts or not states):
            if "fight" in parts:
                with _decoding():
                    states.append(decode_campaign(system, parts))
            earlier = parts | {name: was for name, (was, _) in self.changes(number).items()}
            parts = {name: part for name, part in earlier.items() if part is not None}
            number -= 1
        entries = self.entries(number + 1, number + len(states))
        return list(zip(entries, reversed(states), strict=True))

    def entries(self, first: int, last: int) -> list[Entry]:
        log = self.tables.log(first, last)
        with _decoding():
            return [decode_entry(number, json) for number, json in log.items()]

    def entry(self, number: int) -> Entry | None:
        return next(iter(self.entries(number, number)), None)

    def last(self) -> Entry | None:
        if (entry := self.entry(self.head)) is None and self.head:
            raise database.Damaged
        return entry


@contextmanager
def opened(path: Path, *, write: bool = False) -> Iterator[Contents]:
    """In the present format. To read an older file, a copy in memory is migrated."""
    with database.transaction(path, write=write) as connection:
        if database.format_of(connection) == database.current_format():
            yield Contents(connection, path)
        elif write:
            database.migrate(connection)
            yield Contents(connection, path)
        else:
            with closing(sqlite3.connect(":memory:")) as copy:
                connection.backup(copy)
                database.migrate(copy)
                yield Contents(copy, path)


@contextmanager
def _decoding() -> Iterator[None]:
    try:
        yield
    except (BadInput, AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
        raise database.Damaged from error


def _part(raw: msgspec.Raw) -> str | None:
    json = bytes(raw).decode()
    return None if json == "null" else json
