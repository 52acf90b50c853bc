"""Rotating copies of a campaign, in the folder `NAME.backups` beside it."""

import shutil
import sqlite3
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


class Backup(Struct, frozen=True):
    path: Path
    made: datetime


def folder(path: Path) -> Path:
    return path.with_name(path.name + ".backups")


def backups(path: Path) -> list[Backup]:
    """Newest first."""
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
    with database.explained(folder(path)):
        folder(path).mkdir(exist_ok=True)
        made = _stamped(path, "")
        copy(path, made)
        _rotate(path)
    return made


def back_up_if_due(path: Path) -> None:
    """The action is stored by now, so a backup that fails must not make it look refused."""
    with suppress(StorageError, OSError):
        newest = backups(path)[:1]
        if not newest or abs(datetime.now(UTC) - newest[0].made) >= INTERVAL:
            back_up(path)


def restore(path: Path, backup: Path) -> Path | None:
    """Puts a backup in the campaign's place. What was there is kept for good, at the path given."""
    database.stored_format(backup)
    with database.explained(path):
        folder(path).mkdir(exist_ok=True)
        kept = _stamped(path, "replaced-") if path.exists() else None
        with database.draft(path) as beside:
            _pour(backup, beside)
            if kept and (revision := _revision(path)) is not None:
                copy(path, kept)
                # The revision goes on rising, so that open pages notice.
                with database.transaction(beside, write=True) as connection:
                    connection.execute("REPLACE INTO meta VALUES ('revision', ?)", (revision + 1,))
                _pour(beside, path)
                return kept
            if kept:
                shutil.copyfile(path, kept)
            path.with_name(path.name + "-journal").unlink(missing_ok=True)
            beside.replace(path)
            return kept


def _revision(path: Path) -> int | None:
    """None for a file that is not a sound campaign."""
    with suppress(StorageError, TypeError):
        database.stored_format(path)
        with database.transaction(path) as connection:
            if connection.execute("PRAGMA quick_check").fetchone() == ("ok",):
                row = connection.execute("SELECT value FROM meta WHERE key = 'revision'").fetchone()
                return int(row[0])
    return None


def _pour(source: Path, target: Path) -> None:
    reader: sqlite3.Connection
    with closing(database.connect(source)) as reader, closing(database.connect(target)) as writer:
        reader.backup(writer)


def _stamped(path: Path, prefix: str) -> Path:
    return folder(path) / f"{prefix}{datetime.now(UTC).strftime(_STAMP)}.scathe"


def _rotate(path: Path) -> None:
    """Keeps the most recent few, and the last one of each of the latest days of play."""
    found = backups(path)
    last_of_day = {backup.made.date(): backup for backup in reversed(found)}
    kept = {*found[:RECENT_KEPT], *list(last_of_day.values())[-DAYS_KEPT:]}
    for backup in found:
        if backup not in kept:
            backup.path.unlink(missing_ok=True)
