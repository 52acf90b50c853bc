"""The rows of a campaign file. Each is written with a checksum, and checked as it is read.

`meta` has one checksum for all its rows. Among them are the number of entries and the sum of
the parts' checksums, so that a row that is lost or renamed is noticed as well.
"""

import sqlite3
import zlib
from collections.abc import Mapping
from contextlib import closing
from functools import cached_property
from typing import Any

Changes = dict[str, tuple[str | None, str | None]]


class Mismatch(sqlite3.DatabaseError):
    """What was read is not what was written."""


def checksum(*values: object) -> int:
    return zlib.crc32("\0".join(map(str, values)).encode())


def _checksum_of_part(name: str, json: str) -> int:
    """As `checksum`, but quicker: a large campaign has thousands, all read for each action."""
    return zlib.crc32(f"{name}\0{json}".encode())


def _checksum_of_all(rows: Mapping[str, object]) -> int:
    return checksum(*sorted(f"{name}={value!r}" for name, value in rows.items()))


def _check(found: object, expected: object) -> None:
    if found != expected:
        raise Mismatch


class Tables:
    """Within one transaction."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._run = connection.execute

    @cached_property
    def meta(self) -> dict[str, Any]:
        meta = dict(self._run("SELECT key, value FROM meta"))
        _check(meta.pop("checksum", None), _checksum_of_all(meta))
        return meta

    def set(self, **values: object) -> None:
        self.meta.update(values)
        for item in (*values.items(), ("checksum", _checksum_of_all(self.meta))):
            self._run("REPLACE INTO meta VALUES (?, ?)", item)

    @cached_property
    def parts(self) -> dict[str, str]:
        rows = self._run("SELECT name, json, checksum FROM part").fetchall()
        found = [_checksum_of_part(name, json) for name, json, _ in rows]
        _check(found, [stored for _, _, stored in rows])
        _check(sum(found), self.meta["parts"])
        return {name: json for name, json, _ in rows}

    def write(self, parts: Mapping[str, str | None]) -> Changes:
        """Stores the parts, and gives those that differ as they were and are. None removes one."""
        changes = {n: (was, now) for n, now in parts.items() if (was := self.parts.get(n)) != now}
        total = self.meta["parts"]
        for name, (was, now) in changes.items():
            if was is not None:
                total -= _checksum_of_part(name, self.parts.pop(name))
                self._run("DELETE FROM part WHERE name = ?", (name,))
            if now is not None:
                self.parts[name], added = now, _checksum_of_part(name, now)
                total += added
                self._run("INSERT INTO part VALUES (?, ?, ?)", (name, now, added))
        self.set(parts=total)
        return changes

    def append(self, number: int, made: str, json: str, changes: str) -> None:
        """In place of the entries from this number on."""
        entry = number, self.meta["revision"], made, json
        checksums = checksum(*entry), checksum(number, changes)
        self._run("DELETE FROM entry WHERE number >= ?", (number,))
        self._run("INSERT INTO entry VALUES (?, ?, ?, ?, ?, ?, ?)", (*entry, changes, *checksums))
        self.set(entries=number, newest=checksums[0])

    def log(self, first: int, last: int) -> dict[int, str]:
        """The entries of these numbers, as far as there are any."""
        first, last = max(first, 1), min(last, self.meta["entries"])
        rows = self._run(
            "SELECT number, revision, made, json, checksum FROM entry"
            " WHERE number BETWEEN ? AND ? ORDER BY number",
            (first, last),
        ).fetchall()
        _check([row[0] for row in rows], list(range(first, last + 1)))
        for *entry, stored in rows:
            _check(checksum(*entry), stored)
        if rows and last == self.meta["entries"]:
            _check(rows[-1][-1], self.meta["newest"])
        return {number: json for number, _, _, json, _ in rows}

    def changes(self, number: int) -> str:
        query = "SELECT changes, changes_checksum FROM entry WHERE number = ?"
        changes, stored = self._run(query, (number,)).fetchone() or ("", None)
        _check(checksum(number, changes), stored)
        return str(changes)

    def check_all(self) -> None:
        """As `log` and `changes` do, but in one pass that leaves the long texts undecoded."""
        _check("campaign" in self.parts, True)
        query = (
            "SELECT number, revision, made, CAST(json AS BLOB), checksum,"
            " CAST(changes AS BLOB), changes_checksum FROM entry"
            " WHERE typeof(json) = 'text' AND typeof(changes) = 'text' ORDER BY number"
        )
        count = 0
        with closing(self._run(query)) as rows:
            for number, revision, made, json, of_entry, changes, of_changes in rows:
                _check(number, count := count + 1)
                _check(zlib.crc32(json, checksum(number, revision, made, "")), of_entry)
                _check(zlib.crc32(changes, checksum(number, "")), of_changes)
        _check(count, self.meta["entries"])
        self.log(count, count)  # which must be the newest


def add_checksums(connection: sqlite3.Connection) -> None:
    """To the tables of format 1."""
    run = connection.execute
    run("ALTER TABLE part ADD COLUMN checksum INTEGER")
    run("ALTER TABLE entry ADD COLUMN checksum INTEGER")
    run("ALTER TABLE entry ADD COLUMN changes_checksum INTEGER")
    connection.create_function("checksum_of", -1, checksum)
    run("UPDATE part SET checksum = checksum_of(name, json)")
    run(
        "UPDATE entry SET checksum = checksum_of(number, revision, made, json),"
        " changes_checksum = checksum_of(number, changes)"
    )
    newest = run("SELECT number, checksum FROM entry ORDER BY number DESC").fetchone() or (0, 0)
    tables = Tables(connection)
    tables.meta = dict(run("SELECT key, value FROM meta"))
    (parts,) = run("SELECT coalesce(sum(checksum), 0) FROM part").fetchone()
    tables.set(parts=parts, entries=newest[0], newest=newest[1])
