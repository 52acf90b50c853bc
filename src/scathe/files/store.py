"""A campaign is its history: every action with its working and the parts that it changed.

Undo and redo move `head` along the stored parts. They never reverse arithmetic or roll again.
The `revision` rises with every action, undo and redo, which is how a stale action is known.
"""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from scathe.errors import BadInput, Stale, StorageError
from scathe.files import backups, database
from scathe.files.state_codec import changed_parts, decode_campaign, decode_entry, encode_entry
from scathe.play.campaign import Campaign
from scathe.play.log import Entry
from scathe.rules.registry import load_system

Changes = dict[str, tuple[str | None, str | None]]


class Snapshot(Struct, frozen=True):
    """The campaign at one revision, with the entries that undo and redo would move over."""

    campaign: Campaign
    revision: int
    last: Entry | None
    undone: Entry | None


class Store:
    """Holds no connection between calls, so threads and processes can share the file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        if (found := database.stored_format(path)) < database.current_format():
            backups.keep(path, f"format-{found}-")
            database.migrate(path)

    @classmethod
    def create(cls, path: Path, campaign: Campaign) -> Self:
        def fill(connection: sqlite3.Connection) -> None:
            file = _File(connection, path)
            file.set(rules=campaign.system.id, revision=0, head=0)
            file.write(changed_parts(None, campaign))
            file.check_readable()

        database.create(path, fill)
        return cls(path)

    @contextmanager
    def _open(self, *, write: bool = False, revision: int | None = None) -> Iterator["_File"]:
        with database.transaction(self.path, write=write) as connection:
            file = _File(connection, self.path)
            if revision is not None and revision != file.count("revision"):
                raise Stale("the campaign has changed since, or this was sent twice; look again")
            yield file

    def revision(self) -> int:
        with self._open() as file:
            return file.count("revision")

    def read(self) -> Snapshot:
        with self._open() as file:
            head = file.count("head")
            last, undone = file.last(), file.entry(head + 1)
            return Snapshot(file.campaign(), file.count("revision"), last, undone)

    def entries(self, last: int | None = None, before: int | None = None) -> list[Entry]:
        """The log, oldest first, without what is undone; or its `last` entries `before` one."""
        with self._open() as file:
            head = file.count("head")
            end = head if before is None else max(0, min(head, before - 1))
            return file.entries(1 if last is None else end - max(0, last) + 1, end)

    def commit(
        self, act: Callable[[Campaign], tuple[Campaign, Entry]], revision: int | None = None
    ) -> Entry:
        """Runs an action on the present state and stores it, in place of all that was undone."""
        with self._open(write=True, revision=revision) as file:
            before = file.campaign()
            after, entry = act(before)
            number = file.count("head") + 1
            file.append(number, entry, file.write(changed_parts(before, after)))
            file.move(number)
            file.check_readable()
        backups.back_up_if_due(self.path)
        return replace(entry, number=number)

    def undo(self, revision: int | None = None) -> Entry:
        with self._open(write=True, revision=revision) as file:
            if (entry := file.last()) is None:
                raise BadInput("there is nothing to undo")
            file.rewrite({name: was for name, (was, _) in file.changes(entry.number).items()})
            file.move(entry.number - 1)
            return entry

    def redo(self, revision: int | None = None) -> Entry:
        with self._open(write=True, revision=revision) as file:
            if (entry := file.entry(file.count("head") + 1)) is None:
                raise BadInput("there is nothing to redo")
            file.rewrite({name: now for name, (_, now) in file.changes(entry.number).items()})
            file.move(entry.number)
            return entry


class _File:
    """The tables, within one transaction."""

    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self._run, self._path = connection.execute, path

    def get(self, key: str) -> Any:
        row = self._run("SELECT value FROM meta WHERE key = ?", (key,)).fetchone()
        if row is None:
            raise database.Damaged
        return row[0]

    def count(self, key: str) -> int:
        if not isinstance(value := self.get(key), int) or value < 0:
            raise database.Damaged
        return value

    def set(self, **values: object) -> None:
        for item in values.items():
            self._run("REPLACE INTO meta VALUES (?, ?)", item)

    def move(self, head: int) -> None:
        self.set(head=head, revision=self.count("revision") + 1)

    def campaign(self) -> Campaign:
        try:
            system = load_system(str(self.get("rules")))
        except BadInput as fault:
            raise fault.at(str(self._path)) from None
        with _decoding():
            return decode_campaign(system, dict(self._run("SELECT name, json FROM part")))

    def check_readable(self) -> None:
        """So that a fault in a system's code costs one action, and not the campaign."""
        try:
            self.campaign()
            self.last()
        except database.Damaged as error:
            raise StorageError(
                "the rules gave a result that cannot be stored; nothing was changed"
            ) from error

    def rewrite(self, parts: dict[str, str | None]) -> None:
        """Puts stored parts back, if these rules can read the campaign both before and after."""
        self.campaign()
        self.write(parts)
        self.campaign()

    def write(self, parts: dict[str, str | None]) -> Changes:
        """Stores the parts, and gives those that differ as they were and are."""
        changes: Changes = {}
        for name, now in parts.items():
            row = self._run("SELECT json FROM part WHERE name = ?", (name,)).fetchone()
            if (was := row and row[0]) == now:
                continue
            changes[name] = was, now
            if now is None:
                self._run("DELETE FROM part WHERE name = ?", (name,))
            else:
                self._run("REPLACE INTO part VALUES (?, ?)", (name, now))
        return changes

    def append(self, number: int, entry: Entry, changes: Changes) -> None:
        made = datetime.now(UTC).isoformat(timespec="seconds")
        raw = {
            name: [None if json is None else msgspec.Raw(json) for json in both]
            for name, both in changes.items()
        }
        self._run("DELETE FROM entry WHERE number >= ?", (number,))
        self._run(
            "INSERT INTO entry VALUES (?, ?, ?, ?, ?)",
            (number, self.count("revision"), made, encode_entry(entry), _json(raw)),
        )

    def changes(self, number: int) -> Changes:
        (stored,) = self._run("SELECT changes FROM entry WHERE number = ?", (number,)).fetchone()
        with _decoding():
            raw = msgspec.json.decode(stored, type=dict[str, tuple[msgspec.Raw, msgspec.Raw]])
        return {name: (_part(was), _part(now)) for name, (was, now) in raw.items()}

    def entries(self, first: int, last: int) -> list[Entry]:
        query = "SELECT number, json FROM entry WHERE number BETWEEN ? AND ? ORDER BY number"
        rows = self._run(query, (max(first, 1), last)).fetchall()
        with _decoding():
            return [replace(decode_entry(json), number=number) for number, json in rows]

    def entry(self, number: int) -> Entry | None:
        return next(iter(self.entries(number, number)), None)

    def last(self) -> Entry | None:
        head = self.count("head")
        if (entry := self.entry(head)) is None and head:
            raise database.Damaged
        return entry


@contextmanager
def _decoding() -> Iterator[None]:
    try:
        yield
    except (BadInput, AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
        raise database.Damaged from error


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _part(raw: msgspec.Raw) -> str | None:
    json = bytes(raw).decode()
    return None if json == "null" else json
