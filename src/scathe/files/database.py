"""The SQLite file under a campaign: creating it, checking it, and transactions on it.

Only SQLite may open a campaign. On POSIX, closing any other handle on the file drops every lock
that the process holds on it, and another process could then write in mid-transaction.
"""

import errno
import os
import sqlite3
import stat
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import msgspec

from scathe.errors import BadInput, ScatheError, StorageError
from scathe.files import identities, journals
from scathe.files.journals import journal
from scathe.files.tables import Tables, add_checksums

APPLICATION_ID = 0x53434154  # "SCAT"
PATIENCE_SECONDS = 60


def _to_format_2(connection: sqlite3.Connection) -> None:
    add_checksums(connection)
    identities.derive(connection)


# Each takes a file one format on, within one transaction (so never with `executescript`).
MIGRATIONS: list[Callable[[sqlite3.Connection], None]] = [_to_format_2]

_FORMAT_1 = """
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
_SMALLEST_DATABASE = 512
_APPLICATION = slice(68, 72)  # in the file's header
_LOCKED, _UNLOCKED = "mode=ro", "mode=ro&immutable=1"
_recovering = threading.Lock()


class Damaged(StorageError):
    def __init__(self) -> None:
        super().__init__("the campaign is damaged or cut off, and was left as it is")


class Foreign(StorageError):
    def __init__(self) -> None:
        super().__init__("this is not a Scathe campaign, and was left as it is")


def current_format() -> int:
    return 1 + len(MIGRATIONS)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns what the system, SQLite or a decoder says of a file into our own error."""
    try:
        yield
    except StorageError as error:
        if not error.place:
            error.at(str(path))
        raise
    except (OSError, sqlite3.Error, msgspec.DecodeError, UnicodeDecodeError) as error:
        raise _explanation(error).at(str(path)) from error


def _explanation(error: Exception) -> ScatheError:
    code, number = getattr(error, "sqlite_errorname", ""), getattr(error, "errno", None)
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return StorageError("there is no such file or folder")
    if isinstance(error, IsADirectoryError):
        return StorageError("this is a folder, not a file")
    if code.startswith("SQLITE_FULL") or number in (errno.ENOSPC, errno.EDQUOT):
        return StorageError("the disk is full; nothing was changed")
    is_refused = isinstance(error, PermissionError) or number == errno.EROFS
    if is_refused or code.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")):
        return StorageError("the file or its folder is read-only or locked; nothing was changed")
    if code.startswith("SQLITE_BUSY"):
        return StorageError("another program keeps it busy; nothing was changed")
    if code.startswith("SQLITE_IOERR_WRITE"):
        return StorageError("the disk is full or failing; nothing was changed")
    if isinstance(error, OSError) or code.startswith("SQLITE_IOERR"):
        reason = getattr(error, "strerror", None) or str(error)
        return StorageError("the disk reports “{reason}”; nothing was changed", reason=reason)
    return Damaged()


def is_database(path: Path) -> bool:
    """By content. A campaign that is cut off counts, so that it is named as damaged."""
    with explained(path):
        try:
            _label(path)
        except (Damaged, Foreign) as fault:
            return isinstance(fault, Damaged)
        return True


def _label(path: Path) -> tuple[int, int]:
    """A database's application id and format, without a change to one of another program."""
    status = path.stat()
    if stat.S_ISDIR(status.st_mode):
        raise IsADirectoryError
    if not stat.S_ISREG(status.st_mode):  # a pipe, which reading would use up
        raise Foreign
    if status.st_size >= _SMALLEST_DATABASE:
        try:
            return _peek(path)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_NOTADB:
                raise
    with path.open("rb") as file:  # SQLite cannot use this file, so it has no lock to lose
        start = file.read(len(_SQLITE))
    is_cut_off = _SQLITE.startswith(start) if start else path.suffix == ".scathe"
    raise Damaged() if is_cut_off else Foreign()


def _peek(path: Path) -> tuple[int, int]:
    """Without a lock if it can be: taking one leaves files beside a database with a WAL."""

    def label(query: str) -> tuple[int, int]:
        _recover(path)
        with _reading(path, query) as reader:
            return _pragma(reader, "application_id"), format_of(reader)

    try:
        return label(_UNLOCKED)
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_CORRUPT:
            raise
    return label(_LOCKED)  # in mid-write, the header counts more pages than there are


def _recover(path: Path) -> None:
    """Takes back a write that was cut short, unless another file has taken that one's place.

    A file that is whole by itself needs no journal. While one waits to be played, nobody holds a
    lock that reading the header could drop.
    """
    if not journal(path).exists():
        return
    with _recovering, suppress(FileNotFoundError):
        if not _awaits_recovery(path):
            return
        with path.open("rb") as file:
            header, old_pages = file.read(_SMALLEST_DATABASE), journal(path).read_bytes()
        if int.from_bytes(header[_APPLICATION], "big") != APPLICATION_ID:
            raise Foreign
        is_stray = not journals.follows(header, old_pages) and _is_whole_by_itself(path)
        if is_stray and journal(path).read_bytes() == old_pages:  # no other program was quicker
            journal(path).unlink()
        with closing(connect(path)) as connection:
            format_of(connection)


def _awaits_recovery(path: Path) -> bool:
    """False for the journal of a write that is still going on."""
    try:
        with _reading(path, _LOCKED) as reader:
            format_of(reader)
    except sqlite3.OperationalError as error:
        if error.sqlite_errorname != "SQLITE_READONLY_ROLLBACK":
            raise
        return True
    return False


def _is_whole_by_itself(path: Path) -> bool:
    with suppress(sqlite3.Error, Damaged, ValueError), _reading(path, _UNLOCKED) as reader:
        check_whole(reader)
        return True
    return False


def _reading(path: Path, query: str) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(_uri(path, query), uri=True, timeout=PATIENCE_SECONDS))


def _uri(path: Path, query: str) -> str:
    uri = Path(os.path.realpath(path)).as_uri()
    if not uri.startswith("file:///"):  # SQLite takes no host, so a Windows share is all path
        uri = uri.replace("file://", "file:////", 1)
    return f"{uri}?{query}"


def _pragma(connection: sqlite3.Connection, name: str) -> int:
    return int(connection.execute(f"PRAGMA {name}").fetchone()[0])


def connect(path: Path) -> sqlite3.Connection:
    """With a rollback journal, so that at rest the campaign is one file."""
    connection = sqlite3.connect(
        _uri(path, "mode=rw"), uri=True, timeout=PATIENCE_SECONDS, isolation_level=None
    )
    try:
        connection.execute("PRAGMA synchronous = EXTRA")
        connection.execute("PRAGMA fullfsync = ON")  # macOS: past the drive's cache as well
        connection.execute("PRAGMA trusted_schema = OFF")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


@contextmanager
def transaction(path: Path, *, write: bool = False) -> Iterator[sqlite3.Connection]:
    """All or nothing, and on the disk before the block is left. Writers take turns.

    Refuses a file that is foreign, cut off or newer, as it may become at any time.
    """
    with explained(path):
        application, found = _label(path)
        if application != APPLICATION_ID:
            raise Foreign
        _check_format(found)
        with closing(connect(path)) as connection:
            connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            _check_format(format_of(connection))
            size = _pragma(connection, "page_count") * _pragma(connection, "page_size")
            if path.stat().st_size < size:  # SQLite would fill up a last page with zeros
                raise Damaged
            yield connection
            connection.execute("COMMIT")


def _check_format(found: int) -> None:
    if found < 1:
        raise Damaged
    if found > current_format():
        raise StorageError(
            "it was written by a newer Scathe (format {found}), and was left as it is", found=found
        )


def stored_format(path: Path) -> int:
    with transaction(path) as connection:
        return format_of(connection)


def format_of(connection: sqlite3.Connection) -> int:
    return _pragma(connection, "user_version")


def check_whole(connection: sqlite3.Connection) -> None:
    """Reads every page and every checksum, which takes time in proportion to the log."""
    check_pages(connection)
    check_rows(connection)


def check_pages(connection: sqlite3.Connection) -> None:
    if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise Damaged


def check_rows(connection: sqlite3.Connection) -> None:
    if format_of(connection) > 1:
        Tables(connection).check_all()


def migrate(connection: sqlite3.Connection) -> None:
    for migration in MIGRATIONS[format_of(connection) - 1 :]:
        try:
            migration(connection)
        except (LookupError, TypeError, ValueError) as error:
            raise Damaged from error
    connection.execute(f"PRAGMA user_version = {current_format()}")


@contextmanager
def draft(path: Path) -> Iterator[Path]:
    """An empty file beside `path`, to be filled and then moved there, or else removed."""
    beside = path.parent / f".{os.urandom(6).hex()}.draft"
    try:
        with explained(path):
            beside.touch(exist_ok=False)
            yield beside
    finally:
        for left in (beside, journal(beside)):
            with suppress(OSError):
                left.unlink()
    # A new name is on the disk only once its folder is. Not every system can see to that.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def create(path: Path, fill: Callable[[sqlite3.Connection], None]) -> None:
    """Makes the file whole or not at all, and never over another."""
    with draft(path) as beside:
        with closing(connect(beside)) as connection:
            connection.executescript(
                f"BEGIN; PRAGMA application_id = {APPLICATION_ID};"
                f"PRAGMA user_version = 1; {_FORMAT_1}"
            )
            migrate(connection)
            fill(connection)
            connection.execute("COMMIT")
        install(beside, path)


def install(finished: Path, path: Path) -> None:
    """Gives a draft its name, unless that is taken."""
    exists = BadInput("it exists already, and is never overwritten").at(str(path))
    if os.path.lexists(path):
        raise exists
    journal(path).unlink(missing_ok=True)  # that of a deleted campaign would be played into this
    try:
        os.link(finished, path)
    except FileExistsError:
        raise exists from None
    except OSError:  # a file system without hard links, as on a USB stick
        finished.rename(path)
