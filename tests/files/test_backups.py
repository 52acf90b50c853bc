import os
import shutil
from datetime import UTC, datetime, timedelta

import pytest

from scathe.errors import Stale, StorageError
from scathe.files import backups, database
from scathe.services.table import Table
from tests.storing import SCRATCH, files, new_table, scratches, sql


@pytest.fixture
def table(tmp_path):
    """Three actions, and a backup from after the first."""
    return new_table(tmp_path / "night.scathe", scratches=3)


@pytest.fixture
def backup(table):
    return backups.backups(table.path)[0].path


def dated(backup, made):
    return backup.with_name(f"{made:%Y-%m-%dT%H-%M-%S.%f}Z.scathe")


def spoil_last_page(path):
    path.write_bytes(path.read_bytes()[:-4096] + b"\xff" * 4096)


@pytest.mark.parametrize(("minutes", "kept"), [(29, [1]), (31, [4, 1])])
def test_an_action_makes_a_backup_once_half_an_hour_has_passed(table, backup, minutes, kept):
    backup.rename(dated(backup, datetime.now(UTC) - timedelta(minutes=minutes)))
    table.do(SCRATCH)
    table.do(SCRATCH)
    assert [scratches(found.path) for found in backups.backups(table.path)] == kept


def test_a_backup_dated_by_a_wrong_clock_neither_stops_nor_hurries_the_next(table, backup):
    backup.rename(dated(backup, datetime.now(UTC) + timedelta(days=400)))
    for _ in range(3):
        table.do(SCRATCH)
    assert [scratches(found.path) for found in backups.backups(table.path)] == [1, 4]


def test_the_latest_five_stay_and_the_last_of_each_of_ten_days_of_play(table, backup):
    for day in range(1, 16):
        for hour in range(18, 24):
            shutil.copy(backup, dated(backup, datetime(2020, 3, day, hour)))
    backup.unlink()
    newest = backups.back_up(table.path)
    first, *others = backups.backups(table.path)
    assert first.path == newest
    assert [(found.made.day, found.made.hour) for found in others] == [
        *((15, hour) for hour in (23, 22, 21, 20)),
        *((day, 23) for day in range(14, 6, -1)),
    ]


def test_rotation_clears_abandoned_drafts_and_nothing_that_a_user_put_there(table, backup):
    mine, draft = backup.with_name("before the dragon.scathe"), backup.with_name(".0a1b.draft")
    for file in (mine, draft):
        shutil.copy(backup, file)
        os.utime(file, (10**9, 10**9))
    backups.back_up(table.path)
    assert (mine.exists(), draft.exists()) == (True, False)


def test_a_damaged_campaign_does_not_push_out_the_sound_backups(table):
    spoil_last_page(table.path)
    before = files(table.path.parent)
    with pytest.raises(StorageError, match=r"night\.scathe: the campaign is damaged"):
        backups.back_up(table.path)
    assert files(table.path.parent) == before


def test_a_restore_keeps_what_it_replaced_and_can_be_taken_back(table, backup):
    replaced = backups.restore(table.path, backup)
    assert (scratches(table.path), table.read().undone) == (1, None)
    backups.restore(table.path, replaced)
    assert scratches(table.path) == 3


HARMS = {
    "sound": lambda path: None,
    "deleted": lambda path: path.unlink(),
    "emptied": lambda path: os.truncate(path, 0),
    "cut off": lambda path: os.truncate(path, 5000),
    "zeroed": lambda path: path.write_bytes(bytes(16384)),
    "a page spoilt": spoil_last_page,
    "a table lost": lambda path: sql(path, "DROP TABLE entry"),
    "no revision": lambda path: sql(path, "DELETE FROM meta"),
}


@pytest.mark.parametrize("harm", HARMS)
def test_play_goes_on_after_a_restore_and_older_pages_are_stale(table, backup, harm):
    HARMS[harm](table.path)
    backups.restore(table.path, backup)
    for revision in range(4):
        with pytest.raises(Stale):
            table.do(SCRATCH, revision=revision)
    table.do(SCRATCH, revision=table.store.revision())
    assert (scratches(table.path), scratches(backup)) == (2, 1)


def test_a_damaged_campaign_is_kept_byte_for_byte(table, backup):
    spoil_last_page(table.path)
    damaged = table.path.read_bytes()
    assert backups.restore(table.path, backup).read_bytes() == damaged


def test_a_damaged_backup_is_named_and_not_restored(table, backup):
    spoil_last_page(backup)
    before = files(table.path.parent)
    with pytest.raises(database.Damaged) as refusal:
        backups.restore(table.path, backup)
    assert refusal.value.place == (str(backup),)
    assert files(table.path.parent) == before


def test_a_restore_replaces_neither_a_foreign_file_nor_a_newer_campaign(table, backup):
    (roster := table.path.with_name("party.toml")).write_text("rules = 'brawl'")
    sql(table.path, "PRAGMA user_version = 99")
    before = files(table.path.parent)
    for path, cause in ((roster, "not a Scathe campaign"), (table.path, "newer Scathe")):
        with pytest.raises(StorageError, match=cause):
            backups.restore(path, backup)
    assert files(table.path.parent) == before


def test_a_copy_holds_what_was_undone_too(table, tmp_path):
    table.store.undo()
    backups.copy(table.path, tmp_path / "copy.scathe")
    assert Table(tmp_path / "copy.scathe").read() == table.read()
