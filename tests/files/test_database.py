"""Files that are not what they should be, and the step from one format to the next."""

import os
import random
import sqlite3
from contextlib import closing, suppress

import pytest

from scathe.errors import BadInput, ScatheError, StorageError
from scathe.files import backups, database
from scathe.files.contents import opened
from scathe.services.loading import load
from scathe.services.table import Table
from tests.playing import sized
from tests.storing import SCRATCH, files, new_table, scratches, sql


@pytest.fixture
def table(tmp_path):
    return new_table(tmp_path / "night.scathe", scratches=3)


def assert_refused_untouched(path, cause, *uses):
    before = files(path.parent)
    for use in uses or (lambda: Table(path),):
        with pytest.raises(StorageError, match=cause) as refusal:
            use()
        assert refusal.value.place == (str(path),)
    assert files(path.parent) == before


@sized("step", 64, 1)
def test_a_campaign_cut_off_at_any_length_is_named_and_left_untouched(table, step):
    whole, cut = table.path.read_bytes(), table.path.with_name("cut.scathe")
    cut.write_bytes(whole)
    for length in reversed(range(0, len(whole), step)):
        os.truncate(cut, length)
        with pytest.raises(database.Damaged, match=r"cut\.scathe"):
            Table(cut)
        if length % 1024 < 2 or length < 20:
            assert_refused_untouched(cut, "damaged or cut off", lambda: load(cut))
            assert cut.read_bytes() == whole[:length]
    assert scratches(table.path) == 3


def test_a_campaign_cut_off_while_it_is_open_is_not_written_to(table):
    os.truncate(table.path, table.path.stat().st_size - 1)
    assert_refused_untouched(table.path, "damaged", lambda: table.do(SCRATCH), table.store.undo)


@pytest.mark.parametrize("content", [b"rules = 'zones'", b"%PDF-1.7" * 999, bytes(8192)], ids=len)
def test_a_file_of_another_kind_is_named_and_left_untouched(tmp_path, content):
    (path := tmp_path / "night.scathe").write_bytes(content)
    assert not database.is_database(path)
    assert_refused_untouched(path, "not a Scathe campaign")


@pytest.mark.parametrize("mode", ["DELETE", "WAL"])
def test_the_database_of_another_program_is_left_as_that_program_died(tmp_path, mode):
    with closing(sqlite3.connect(tmp_path / "live.db", isolation_level=None)) as other:
        other.executescript(
            f"PRAGMA journal_mode = {mode}; PRAGMA cache_size = 1; CREATE TABLE song (words);"
            "BEGIN; INSERT INTO song VALUES (zeroblob(200000));"
        )
        for file in tmp_path.glob("live.db*"):
            if not file.name.endswith("-shm"):
                file.with_stem("dead").write_bytes(file.read_bytes())
    assert len(list(tmp_path.glob("dead.db*"))) == 2
    assert_refused_untouched(tmp_path / "dead.db", "not a Scathe campaign")


def test_a_newer_format_is_named_and_left_untouched_even_if_it_came_while_open(table):
    sql(table.path, "PRAGMA user_version = 99")
    uses = lambda: Table(table.path), lambda: table.do(SCRATCH), table.store.undo, table.read
    assert_refused_untouched(table.path, r"newer Scathe \(format 99\)", *uses)


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    (tmp_path / "folder").mkdir()
    assert_refused_untouched(tmp_path / "missing.scathe", "no such file")
    assert_refused_untouched(tmp_path / "folder", "a folder, not a file")


def test_rules_that_are_not_installed_are_named(table):
    with opened(table.path, write=True) as file:
        file.tables.set(rules="chess")
    with pytest.raises(BadInput, match=r"night\.scathe: unknown rule system “chess”"):
        table.read()


@pytest.mark.parametrize(
    "damage",
    [
        "DROP TABLE part",
        "DELETE FROM meta",
        "DELETE FROM entry",
        "DELETE FROM part WHERE name = 'state/1'",
        "UPDATE meta SET value = 'three' WHERE key = 'head'",
        "UPDATE part SET json = '[]'",
        "UPDATE part SET json = CAST(x'ff' AS TEXT)",
        """UPDATE entry SET json = '{"topic": "ruling", "title": 7}'""",
        "PRAGMA user_version = 0",
    ],
)
def test_a_campaign_with_nonsense_in_its_tables_is_named_as_damaged(table, damage):
    sql(table.path, damage)
    assert_refused_untouched(table.path, "damaged", table.read, table.store.undo)


def test_stray_bytes_anywhere_give_a_campaign_or_our_own_error(table):
    whole, chance, refused = table.path.read_bytes(), random.Random(7), 0
    places = [place for place, byte in enumerate(whole) if byte or place < 100]
    for _ in range(400):
        spoilt = bytearray(whole)
        spoilt[chance.choice(places)] = chance.choice([0, 0xFF, *b'19"[{x'])
        table.path.write_bytes(spoilt)
        try:
            Table(table.path).read()
            table.store.entries()
            table.store.undo()
        except ScatheError:
            refused += 1
    assert refused > 50


@pytest.mark.parametrize("name", ["Jörg & Éloïse.scathe", "100% #1.scathe", "no suffix"])
def test_any_name_will_do_for_a_campaign(tmp_path, name):
    assert scratches(new_table(tmp_path / name, scratches=1).path) == 1
    assert {file.name for file in tmp_path.iterdir()} == {name, f"{name}.backups"}


def test_a_new_campaign_never_overwrites_a_file(table):
    before = files(table.path.parent)
    with pytest.raises(BadInput, match="never overwritten"):
        new_table(table.path)
    assert files(table.path.parent) == before


def test_a_campaign_can_be_started_where_there_are_no_hard_links(tmp_path, monkeypatch):
    def refuse(*paths):
        raise PermissionError

    monkeypatch.setattr(os, "link", refuse)
    assert scratches(new_table(tmp_path / "stick.scathe", scratches=1).path) == 1


def add_moods(connection):
    connection.execute("CREATE TABLE mood (word)")


def add_gloom(connection):
    connection.execute("INSERT INTO mood VALUES ('gloomy')")


def test_an_older_format_is_migrated_once_and_a_copy_of_it_kept_for_good(table, monkeypatch):
    found = database.current_format()
    monkeypatch.setattr(database, "MIGRATIONS", [*database.MIGRATIONS, add_moods, add_gloom])
    Table(table.path).store.undo()
    assert scratches(table.path) == 2
    assert database.stored_format(table.path) == found + 2
    assert sql(table.path, "SELECT * FROM mood") == [("gloomy",)]
    (kept,) = backups.folder(table.path).glob(f"format-{found}-*")
    assert database.stored_format(kept) == found


def test_a_new_campaign_has_been_through_every_migration(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "MIGRATIONS", [*database.MIGRATIONS, add_moods, add_gloom])
    assert sql(new_table(tmp_path / "new.scathe").path, "SELECT * FROM mood") == [("gloomy",)]


def test_a_migration_that_stops_halfway_changes_nothing(table, monkeypatch):
    def interrupt(connection):
        raise KeyboardInterrupt

    before = table.path.read_bytes()
    monkeypatch.setattr(database, "MIGRATIONS", [*database.MIGRATIONS, add_moods, interrupt])
    with suppress(KeyboardInterrupt):
        Table(table.path)
    assert table.path.read_bytes() == before


def test_a_backup_of_an_older_format_is_migrated_as_it_is_restored(table, monkeypatch):
    (old,) = backups.backups(table.path)
    monkeypatch.setattr(database, "MIGRATIONS", [*database.MIGRATIONS, add_moods, add_gloom])
    backups.restore(table.path, old.path)
    assert sql(table.path, "SELECT * FROM mood") == [("gloomy",)]
    assert scratches(table.path) == 1
