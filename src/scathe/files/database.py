"""The SQLite file under a campaign: creating it, checking it, and transactions on it."""

import errno
import os
import secrets
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

from scathe.errors import BadInput, ScatheError, StorageError

APPLICATION_ID = 0x53434154  # "SCAT"
PATIENCE_SECONDS = 60

# Each takes a file one format on, within one transaction.
MIGRATIONS: list[Callable[[sqlite3.Connection], None]] = []

_SCHEMA = """
CREATE TABLE meta (key TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID;
CREATE TABLE part (name TEXT PRIMARY KEY, json TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE entry (
    number INTEGER PRIMARY KEY,
    revision INTEGER NOT NULL,  -- that the action was made against
    made TEXT NOT NULL,         -- when, in UTC
    json TEXT NOT NULL,
    changes TEXT NOT NULL       -- part -> [JSON before, JSON after]
);
"""
_SQLITE = b"SQLite format 3\x00"


def current_format() -> int:
    return 1 + len(MIGRATIONS)


def is_database(path: Path) -> bool:
    """By content. A campaign cut off within its header counts, so that it is named as damaged."""
    with explained(path), path.open("rb") as file:
        start = file.read(len(_SQLITE))
    return len(start) >= 6 and _SQLITE.startswith(start)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns what the system, SQLite or a decoder says of a file into our own error."""
    try:
        yield
    except StorageError as error:
        raise (error if error.place else error.at(str(path))) from None
    except (OSError, sqlite3.Error, msgspec.MsgspecError) as error:
        raise _explanation(error).at(str(path)) from error


def _explanation(error: Exception) -> ScatheError:
    code, number = getattr(error, "sqlite_errorname", ""), getattr(error, "errno", None)
    if isinstance(error, FileNotFoundError):
        return StorageError("there is no such file or folder")
    if isinstance(error, IsADirectoryError):
        return StorageError("this is a folder, not a file")
    if code.startswith("SQLITE_FULL") or number == errno.ENOSPC:
        return StorageError("the disk is full; nothing was changed")
    is_refused = isinstance(error, PermissionError) or number == errno.EROFS
    if is_refused or code.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN")):
        return StorageError("the file or its folder is read-only or locked; nothing was changed")
    if code.startswith("SQLITE_BUSY"):
        return StorageError("another program keeps it busy; nothing was changed")
    if isinstance(error, OSError) or code.startswith("SQLITE_IOERR"):
        reason = getattr(error, "strerror", None) or str(error)
        return StorageError("the disk reports “{reason}”; nothing was changed", reason=reason)
    return damaged()


def damaged() -> StorageError:
    return StorageError("the campaign is damaged or cut off, and was left as it is")


def connect(path: Path) -> sqlite3.Connection:
    """With a rollback journal, so that at rest the campaign is one file."""
    connection = sqlite3.connect(
        path.resolve().as_uri() + "?mode=rw",
        uri=True,
        timeout=PATIENCE_SECONDS,
        isolation_level=None,
    )
    try:
        connection.execute("PRAGMA synchronous = EXTRA")
        connection.execute("PRAGMA trusted_schema = OFF")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


@contextmanager
def transaction(path: Path, *, write: bool = False) -> Iterator[sqlite3.Connection]:
    """All or nothing, and on the disk before the block is left. Writers take turns."""
    with explained(path):
        path.stat()
        with closing(connect(path)) as connection:
            connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield connection
            connection.execute("COMMIT")


def stored_format(path: Path) -> int:
    """The file's format. Refuses one that is foreign, cut off or newer."""
    foreign = StorageError("this is not a Scathe campaign, and was left as it is").at(str(path))
    if not is_database(path):
        raise foreign
    with transaction(path) as connection:
        connection.execute("SELECT count(*) FROM sqlite_master").fetchone()
        application, found, pages, page_size = (
            connection.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("application_id", "user_version", "page_count", "page_size")
        )
        size = path.stat().st_size
        if size < max(pages * page_size, 512):
            raise damaged()
        if application != APPLICATION_ID:
            raise foreign
        if found > current_format():
            raise StorageError(
                "it was written by a newer Scathe (format {found}), and was left as it is",
                found=found,
            )
        return int(found)


def migrate(path: Path) -> None:
    with transaction(path, write=True) as connection:
        found = connection.execute("PRAGMA user_version").fetchone()[0]
        for migration in MIGRATIONS[found - 1 :]:
            migration(connection)
        connection.execute(f"PRAGMA user_version = {current_format()}")


@contextmanager
def draft(path: Path) -> Iterator[Path]:
    """An empty file beside `path`, to be filled and then moved there, or else removed."""
    beside = path.with_name(f".{secrets.token_hex(6)}.draft")
    try:
        with explained(path):
            beside.touch(exist_ok=False)
            yield beside
    finally:
        if beside.exists():
            beside.unlink()


def create(path: Path, fill: Callable[[sqlite3.Connection], None]) -> None:
    """Makes the file whole or not at all, and never over another."""
    exists = BadInput("it exists already, and is never overwritten").at(str(path))
    if os.path.lexists(path):
        raise exists
    with draft(path) as beside:
        with closing(connect(beside)) as connection:
            connection.executescript(
                f"BEGIN; PRAGMA application_id = {APPLICATION_ID};"
                f"PRAGMA user_version = 1; {_SCHEMA}"
            )
            for migration in MIGRATIONS:
                migration(connection)
            connection.execute(f"PRAGMA user_version = {current_format()}")
            fill(connection)
            connection.execute("COMMIT")
        try:
            os.link(beside, path)
        except FileExistsError:
            raise exists from None
        except OSError:  # a file system without hard links, as on a USB stick
            beside.rename(path)
