"""Rotating copies of a campaign, in the folder `NAME.backups` beside it."""

import shutil
import sqlite3
import time
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from msgspec import Struct

from scathe.errors import StorageError
from scathe.files import database

INTERVAL = timedelta(minutes=30)
RECENT_KEPT = 5
DAYS_KEPT = 10

_STAMP = "%Y-%m-%dT%H-%M-%S.%fZ"
_ABANDONED_AFTER = timedelta(days=1)


class Backup(Struct, frozen=True):
    path: Path
    made: datetime


def folder(path: Path) -> Path:
    return path.parent / (path.name + ".backups")


def backups(path: Path) -> list[Backup]:
    """The rotating ones, newest first."""
    found = []
    for file in folder(path).glob("*.scathe"):
        with suppress(ValueError):
            found.append(Backup(file, datetime.strptime(file.stem, _STAMP).replace(tzinfo=UTC)))
    return sorted(found, key=lambda backup: backup.made, reverse=True)


def copy(path: Path, to: Path) -> None:
    """A consistent copy, even while others write. `to` is replaced whole or not at all."""
    with database.draft(to) as beside:
        _pour(path, beside)
        beside.replace(to)


def back_up(path: Path) -> Path:
    """Refuses a damaged campaign, whose copies would push out the sound ones."""
    made = keep(path, "")
    with database.explained(folder(path)):
        _rotate(path)
    return made


def back_up_if_due(path: Path) -> None:
    """The action is stored by now, so a backup that fails must not make it look refused."""
    with suppress(StorageError, OSError):
        now = datetime.now(UTC)
        if all(abs(now - backup.made) >= INTERVAL for backup in backups(path)):
            back_up(path)


def keep(path: Path, prefix: str) -> Path:
    """A copy among the backups. One with a prefix is never rotated out."""
    made = _stamped(path, prefix)
    with database.draft(made) as beside:
        _pour(path, beside)
        with database.explained(path), closing(database.connect(beside)) as connection:
            database.check_whole(connection)
        beside.replace(made)
    return made


def restore(path: Path, backup: Path) -> Path | None:
    """Puts a backup in the campaign's place. What was there is kept for good, at the path given.

    The revision goes on rising, so that open pages notice.
    """
    with database.transaction(backup) as connection:
        database.check_whole(connection)
    with database.draft(path) as beside:
        _pour(backup, beside)
        database.migrate(beside)
        if not path.exists():
            return _replace(path, beside, None)
        try:
            return _refill(path, beside)
        except (database.Damaged, database.Foreign) as fault:
            # Damage can make a campaign look foreign, but a foreign file has no backups.
            if isinstance(fault, database.Foreign) and not backups(path):
                raise
            return _replace(path, beside, _stamped(path, "damaged-"))


def _refill(path: Path, source: Path) -> Path:
    """In one transaction, so that each action of others is either in the kept copy or later."""
    if database.stored_format(path) < database.current_format():
        database.migrate(path)
    with (
        database.transaction(path, write=True) as connection,
        closing(database.connect(source)) as reader,
    ):
        revision = connection.execute("SELECT value FROM meta WHERE key = 'revision'").fetchone()
        if not revision or not isinstance(revision[0], int):
            raise database.Damaged
        kept = keep(path, "replaced-")
        tables = reader.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        for (table,) in tables:
            name = '"' + table.replace('"', '""') + '"'
            connection.execute(f"DELETE FROM {name}")
            with closing(reader.execute(f"SELECT * FROM {name}")) as rows:
                places = ", ".join("?" * len(rows.description))
                connection.executemany(f"INSERT INTO {name} VALUES ({places})", rows)
        _set_revision(connection, revision[0] + 1)
    return kept


def _replace(path: Path, source: Path, kept: Path | None) -> Path | None:
    """The last revision is lost with the campaign, but the clock is ahead of any count."""
    with database.transaction(source, write=True) as connection:
        _set_revision(connection, time.time_ns() // 1_000_000)
    if kept:
        with suppress(FileNotFoundError):
            shutil.move(database.journal(path), database.journal(kept))
        shutil.move(path, kept)
    database.install(source, path)
    return kept


def _set_revision(connection: sqlite3.Connection, revision: int) -> None:
    connection.execute("REPLACE INTO meta VALUES ('revision', ?)", (revision,))


def _pour(source: Path, target: Path) -> None:
    with database.transaction(source) as reader, closing(database.connect(target)) as writer:
        reader.backup(writer)


def _stamped(path: Path, prefix: str) -> Path:
    """A new name in the folder of backups, which is made if need be."""
    with database.explained(folder(path)):
        folder(path).mkdir(exist_ok=True)
    return folder(path) / f"{prefix}{datetime.now(UTC).strftime(_STAMP)}.scathe"


def _rotate(path: Path) -> None:
    """Keeps the most recent few, and the last one of each of the latest days of play."""
    found = backups(path)
    last_of_day = {backup.made.date(): backup for backup in reversed(found)}
    kept = {*found[:RECENT_KEPT], *list(last_of_day.values())[-DAYS_KEPT:]}
    for backup in found:
        if backup not in kept:
            backup.path.unlink(missing_ok=True)
    for draft in folder(path).glob(".*.draft*"):
        with suppress(FileNotFoundError):
            if time.time() - draft.stat().st_mtime > _ABANDONED_AFTER.total_seconds():
                draft.unlink()
