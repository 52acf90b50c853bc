"""Rotating copies of a campaign, in the folder `NAME.backups` beside it."""

import re
import shutil
import time
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from msgspec import Struct

from scathe.errors import StorageError
from scathe.files import database, identities
from scathe.files.contents import Snapshot, opened
from scathe.files.journals import journal
from scathe.files.tables import Tables
from scathe.text import Text

INTERVAL = timedelta(minutes=30)
RECENT_KEPT = 5
DAYS_KEPT = 10

_STAMP = "%Y-%m-%dT%H-%M-%S.%fZ"
_NAME = re.compile(r"(replaced-|format-\d+-|)(\d{4}-.*)")
_ABANDONED_AFTER = timedelta(days=1)


class Backup(Struct, frozen=True):
    path: Path
    made: datetime
    prefix: str = ""  # none for a rotating one

    @property
    def occasion(self) -> Text | None:
        if self.prefix == "replaced-":
            return Text("before a restore")
        return Text("before an update of Scathe") if self.prefix else None

    def read(self) -> Snapshot:
        """Without a change to the file, whatever its format."""
        with opened(self.path) as file:
            return file.snapshot()


def folder(path: Path) -> Path:
    return path.parent / (path.name + ".backups")


def restorable(path: Path) -> list[Backup]:
    """The rotating ones and those that are kept for good, newest first."""
    found = []
    for file in folder(path).glob("*.scathe"):
        if name := _NAME.fullmatch(file.stem):
            with suppress(ValueError):
                made = datetime.strptime(name[2], _STAMP).replace(tzinfo=UTC)
                found.append(Backup(file, made, name[1]))
    return sorted(found, key=lambda backup: backup.made, reverse=True)


def backups(path: Path) -> list[Backup]:
    """The rotating ones, newest first."""
    return [backup for backup in restorable(path) if not backup.prefix]


def copy(path: Path, to: Path) -> None:
    """A checked copy, even while others write. `to` is replaced whole or not at all."""
    from concurrent.futures import ThreadPoolExecutor

    with database.draft(to) as beside:
        with ThreadPoolExecutor(1) as meanwhile, database.transaction(path) as original:
            poured = meanwhile.submit(_pour, path, beside)
            database.check_rows(original)
        poured.result()
        with database.explained(path), closing(database.connect(beside)) as connection:
            database.check_pages(connection)
            connection.execute("BEGIN")  # a flipped bit in the header can forbid writing
            connection.execute("PRAGMA user_version = 0")
            connection.rollback()
        beside.replace(to)


def back_up(path: Path) -> Path:
    """Refuses a damaged campaign, whose copies would push out the sound ones."""
    made = keep(path, "")
    with database.explained(folder(path)):
        _rotate(path)
    return made


def is_due(path: Path) -> bool:
    now = datetime.now(UTC)
    return all(abs(now - backup.made) >= INTERVAL for backup in backups(path))


def back_up_if_due(path: Path) -> Text | None:
    """A warning, if that fails. The action is stored by now, and must not look refused."""
    try:
        with database.explained(folder(path)):
            if is_due(path):
                back_up(path)
    except database.Damaged:
        return Text(
            "Play is saved, but no backup was made: an older part of the campaign is damaged. "
            "Restore a backup, or export the fighters."
        )
    except StorageError:
        return Text(
            "Play is saved, but no backup was made: the folder {folder} is read-only, full or "
            "out of reach.",
            folder=folder(path).name,
        )
    return None


def keep(path: Path, prefix: str) -> Path:
    """A copy among the backups. One with a prefix is never rotated out."""
    copy(path, made := _stamped(path, prefix))
    return made


def upgrade(path: Path) -> None:
    """Migrates a sound file of an older format, after a copy. A read-only one stays as it is."""
    if (found := database.stored_format(path)) == database.current_format():
        return
    _check_sound(path)
    with suppress(StorageError), database.transaction(path, write=True) as connection:
        if database.format_of(connection) == found:  # and not migrated by another meanwhile
            connection.execute(f"PRAGMA user_version = {found}")  # fails early if read-only
            keep(path, f"format-{found}-")
            database.migrate(connection)
            identities.derive_apart(Tables(connection))


def _check_sound(path: Path) -> None:
    with opened(path) as file:
        database.check_whole(file.connection)
        file.snapshot()


def restore(path: Path, backup: Path) -> Path | None:
    """Puts a backup in the campaign's place. What was there is kept for good, at the path given.

    The revision and the fighters' ids go on rising, so that open pages notice.
    """
    _check_sound(backup)
    with database.draft(path) as beside:
        _pour(backup, beside)
        with opened(beside, write=True) as file:
            file.tables.set(revision=unused_revision())
        if not path.exists():
            return _replace(path, beside, None)
        try:
            return _refill(path, beside)
        except (database.Damaged, database.Foreign) as fault:
            # Damage can make a campaign look foreign, but a foreign file has no backups.
            if isinstance(fault, database.Foreign) and not restorable(path):
                raise
            return _replace(path, beside, _stamped(path, "damaged-"))


def unused_revision() -> int:
    """For when the last revision is not known: the clock is ahead of any count."""
    return time.time_ns() // 1_000_000


def _refill(path: Path, source: Path) -> Path:
    """In one transaction, so that each action of others is either in the kept copy or later."""
    upgrade(path)
    with opened(path, write=True) as file, closing(database.connect(source)) as reader:
        revision, ids_given = file.revision, len(identities.of_fighters(file.tables))
        kept = keep(path, "replaced-")
        tables = reader.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        for (table,) in tables:
            name = '"' + table.replace('"', '""') + '"'
            file.connection.execute(f"DELETE FROM {name}")
            with closing(reader.execute(f"SELECT * FROM {name}")) as rows:
                places = ", ".join("?" * len(rows.description))
                file.connection.executemany(f"INSERT INTO {name} VALUES ({places})", rows)
        restored = Tables(file.connection)
        restored.set(revision=revision + 1)
        identities.give_out(restored, ids_given)
    return kept


def _replace(path: Path, source: Path, kept: Path | None) -> Path | None:
    if kept:
        with suppress(FileNotFoundError):
            shutil.move(journal(path), journal(kept))
        shutil.move(path, kept)
    database.install(source, path)
    return kept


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
