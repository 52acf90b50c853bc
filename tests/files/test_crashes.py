"""Processes that die in mid-write, and disks that refuse to be written."""

import os
import shutil
import signal
import sqlite3
import sys
import tempfile
import time
from pathlib import Path

import pytest

from scathe.errors import StorageError
from scathe.files import backups, database
from scathe.files.journals import journal
from scathe.play.fighters import AddFighter
from scathe.rules.registry import load_system
from scathe.services.table import Table
from tests.storing import ROOT, SCRATCH, files, new_table, python, scratches, sql

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs fork, rlimits and user ids")

DONE, REFUSED = 0, 2
NOBODY = 65534
STRIDE = 1500  # less than a page, so that every page is also left half written


def in_child(prepare, work, reason=""):
    """The exit status of a forked process; minus the signal, if it was killed."""
    if (child := os.fork()) == 0:
        status = 1
        try:
            prepare()
            work()
            status = DONE
        except StorageError as error:
            status = REFUSED if reason in str(error) else 1
        finally:
            os._exit(status)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def no_file_past(size, *, deadly):
    """The kernel cuts short the write that passes `size`, and kills or refuses at the next."""

    def prepare():
        import resource

        signal.signal(signal.SIGXFSZ, signal.SIG_DFL if deadly else signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    return prepare


def killed_at_each_write(work):
    """Runs `work` until it is let through, and yields after each death."""
    for size in range(0, 10**6, STRIDE):
        status = in_child(no_file_past(size, deadly=True), work)
        if status == DONE:
            return
        assert status == -signal.SIGXFSZ
        yield size


@pytest.fixture
def path(tmp_path):
    return new_table(tmp_path / "night.scathe", scratches=30).path


@on_linux
def test_an_action_killed_at_any_write_is_not_there_at_all(path):
    whole, torn = path.read_bytes(), 0
    for _ in killed_at_each_write(lambda: Table(path).do(SCRATCH)):
        torn += path.read_bytes() != whole
        assert scratches(path) == 30
        whole = path.read_bytes()
    assert torn, "no death left the campaign itself half written"
    assert scratches(path) == 31


@on_linux
def test_an_undo_killed_at_any_write_is_not_there_at_all(path):
    assert {scratches(path) for _ in killed_at_each_write(Table(path).store.undo)} == {30}
    assert scratches(path) == 29


@on_linux
def test_a_new_campaign_killed_at_any_write_leaves_its_name_free(tmp_path):
    path = tmp_path / "new.scathe"
    assert {path.exists() for _ in killed_at_each_write(lambda: new_table(path))} == {False}
    assert scratches(path) == 0


@on_linux
def test_a_backup_killed_at_any_write_is_never_offered(path):
    deaths = killed_at_each_write(lambda: backups.back_up(path))
    assert {len(backups.backups(path)) for _ in deaths} == {1}
    assert [scratches(backup.path) for backup in backups.backups(path)] == [30, 1]


@on_linux
def test_a_restore_killed_at_any_write_leaves_the_campaign_as_it_was(path):
    (backup,) = backups.backups(path)
    deaths = killed_at_each_write(lambda: backups.restore(path, backup.path))
    assert {scratches(path) for _ in deaths} == {30}
    assert scratches(path) == 1


@on_linux
def test_the_journal_of_a_deleted_campaign_is_not_played_into_a_new_one(path):
    tear(path)
    path.unlink()
    assert scratches(new_table(path).path) == 0


def tear(path):
    whole = path.read_bytes()
    deaths = killed_at_each_write(lambda: Table(path).do(SCRATCH))
    next(size for size in deaths if path.read_bytes() != whole)
    assert journal(path).exists()


@on_linux
@pytest.mark.parametrize("source", ["backup", "plain copy", "another campaign"])
def test_the_journal_is_not_played_into_a_file_that_was_copied_over_by_hand(path, source):
    other = path.with_name("other.scathe")
    if source == "another campaign":
        new_table(other, scratches=2)
    else:
        shutil.copy(backups.backups(path)[0].path if source == "backup" else path, other)
    for _ in range(3):
        Table(path).do(SCRATCH)
    tear(path)
    shutil.copy(other, path)
    assert scratches(path) == scratches(other)
    assert (path.read_bytes(), journal(path).exists()) == (other.read_bytes(), False)


@pytest.fixture
def defensive(monkeypatch):
    """As Apple's SQLite, where `PRAGMA writable_schema` does nothing."""
    connect = sqlite3.connect

    def authorize(action, name, *_):
        return sqlite3.SQLITE_IGNORE if name == "writable_schema" else sqlite3.SQLITE_OK

    def guarded(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_authorizer(authorize)
        return connection

    monkeypatch.setattr(sqlite3, "connect", guarded)


def counts_more_pages_than_it_has(path):
    content = path.read_bytes()
    return int.from_bytes(content[28:32], "big") * 4096 >= len(content) + 4096


@on_linux
def test_a_defensive_sqlite_recovers_a_campaign_that_died_as_it_grew(path, defensive):
    long_story, short = AddFighter({"name": "Bard", "hit_points": 5, "note": "la " * 3000}), 0
    for _ in killed_at_each_write(lambda: Table(path).do(long_story)):
        short += counts_more_pages_than_it_has(path)
        assert scratches(path) == 30
    assert short


def test_a_defensive_sqlite_waits_for_a_writer_whose_header_is_ahead(path, defensive):
    program = """
whole, writer = path.read_bytes(), sqlite3.connect(path, isolation_level=None)
file = path.open("r+b", buffering=0)
writer.execute("BEGIN EXCLUSIVE")
file.write(whole[:28] + (10**4).to_bytes(4, "big"))
print("ahead")
import time; time.sleep(0.3)
file.seek(0); file.write(whole)
writer.execute("COMMIT")
"""
    with python(program, path) as writer:
        assert writer.stdout.readline() == "ahead\n"
        assert scratches(path) == 30


def test_every_acknowledged_action_outlives_a_kill_at_a_moment_of_chance(path):
    for delay in (0.0, 0.003, 0.011, 0.029):
        with python("while True: print(Table(path).do(SCRATCH).number)", path) as writer:
            acknowledged = [writer.stdout.readline()]
            time.sleep(delay)
            writer.kill()
            acknowledged += writer.stdout.read().split()
        assert scratches(path) - int(acknowledged[-1]) in (0, 1)


def test_a_full_disk_is_named_and_changes_nothing(path, monkeypatch):
    """SQLite gives the same error at its own limit of pages as for a disk without room."""
    connect, before = database.connect, files(path.parent)
    long_story = AddFighter({"name": "Bard", "hit_points": 5, "note": "la " * 3000})

    def cramped(path):
        connection = connect(path)
        connection.execute("PRAGMA max_page_count = 1")
        return connection

    with monkeypatch.context() as full:
        full.setattr(database, "connect", cramped)
        with pytest.raises(StorageError, match=r"night\.scathe: the disk is full"):
            Table(path).do(long_story)
        with pytest.raises(StorageError, match=r"new\.scathe: the disk is full"):
            new_table(path.with_name("new.scathe"))
    assert files(path.parent) == before
    assert Table(path).do(long_story).number == 31


@on_linux
def test_a_disk_that_fills_at_any_write_refuses_the_whole_action(path):
    outcomes = []
    while DONE not in outcomes:
        assert scratches(path) == 30
        full = no_file_past(len(outcomes) * STRIDE, deadly=False)
        outcomes.append(in_child(full, lambda: Table(path).do(SCRATCH), "the disk is full"))
        assert outcomes[-1] in (REFUSED, DONE)
    assert len(outcomes) > 10
    assert scratches(path) == 31


def test_an_action_stands_even_if_no_backup_can_be_made(path):
    shutil.rmtree(backups.folder(path))
    backups.folder(path).write_text("in the way")
    table = Table(path)
    assert table.do(SCRATCH).number == scratches(path) == 31
    assert "no backup was made: the folder night.scathe.backups" in str(table.store.backup_warning)
    backups.folder(path).unlink()
    table.do(SCRATCH)
    assert table.store.backup_warning is None


@pytest.fixture
def public_path():
    """Outside pytest's folders, which only their owner may enter."""
    with tempfile.TemporaryDirectory() as folder:
        yield new_table(Path(folder, "night.scathe"), scratches=2).path


def as_ordinary_user():
    if os.getuid() == 0:  # whom no permission stops
        os.setuid(NOBODY)


@on_linux
@pytest.mark.parametrize(("folder_mode", "file_mode"), [(0o555, 0o666), (0o777, 0o444)])
def test_a_read_only_campaign_can_be_read_and_refuses_change(public_path, folder_mode, file_mode):
    path, before = public_path, files(public_path.parent)
    (backup,) = backups.backups(path)
    path.chmod(file_mode)
    path.parent.chmod(folder_mode)
    assert in_child(as_ordinary_user, lambda: Table(path).read()) == DONE
    for change in (
        lambda: Table(path).do(SCRATCH),
        lambda: Table(path).store.undo(),
        lambda: backups.restore(path, backup.path),
    ):
        assert in_child(as_ordinary_user, change, "read-only") == REFUSED
    assert files(path.parent) == before
    assert sql(path, "SELECT count(*) FROM entry") == [(2,)]


@on_linux
def test_a_read_only_campaign_of_format_1_opens_and_stays_as_it_is(public_path):
    shutil.copy(ROOT / "tests/fixtures/format-1/zones.scathe", public_path)
    load_system("zones")  # while its modules may still be read
    public_path.chmod(0o444)
    public_path.parent.chmod(0o555)
    before = files(public_path.parent)
    assert in_child(as_ordinary_user, lambda: Table(public_path).read()) == DONE
    assert (
        in_child(as_ordinary_user, lambda: Table(public_path).store.undo(), "read-only") == REFUSED
    )
    assert files(public_path.parent) == before


@on_linux
def test_a_read_only_folder_refuses_a_new_campaign(public_path):
    public_path.parent.chmod(0o555)
    new = public_path.with_name("new.scathe")
    reason = "new.scathe: the file or its folder is read-only"
    assert in_child(as_ordinary_user, lambda: new_table(new), reason) == REFUSED
