"""Damage anywhere in a campaign is refused, or changes nothing that is shown."""

import random
import shutil
from collections import Counter

import pytest

from scathe.errors import ScatheError
from scathe.files import backups, database
from scathe.play.fighters import AddFighter
from scathe.play.fights import StartFight
from scathe.services.table import DiceInput, Table
from tests.storing import ROOT, SCRATCH, files, new_table, sql


@pytest.fixture
def table(tmp_path):
    """With tables of several pages, a fight, and something to redo."""
    table = new_table(tmp_path / "night.scathe")
    table.do(AddFighter({"name": "Bard", "hit_points": 5, "skill": 9, "note": "la " * 200}))
    table.do(AddFighter({"count": 3}, like="Bard"))
    table.do(StartFight(), DiceInput(seed=1))
    for _ in range(4):
        table.do(SCRATCH)
    table.store.undo()
    return table


@pytest.fixture
def unhurried(monkeypatch):
    """Without waiting for the disk."""
    connect = database.connect

    def quick(path):
        connection = connect(path)
        connection.execute("PRAGMA synchronous = OFF")
        return connection

    monkeypatch.setattr(database, "connect", quick)


def shown(path):
    """Now, after a redo, and all the way back to the start."""
    store = Table(path).store
    yield store.identity, store.read(), store.entries()
    yield store.redo(), store.read()
    for _ in range(7):
        yield store.undo(), store.read()


@pytest.mark.parametrize("flips", [200, pytest.param(1500, marks=pytest.mark.slow)])
def test_a_flipped_bit_is_refused_or_changes_nothing(table, unhurried, flips):
    path, whole, chance, fates = table.path, table.path.read_bytes(), random.Random(11), Counter()
    right, copy = list(shown(path)), path.with_name("copy.scathe")
    used = [place for place, byte in enumerate(whole) if byte]
    headers = [page + place for page in range(0, len(whole), 4096) for place in range(120)]
    for flip in range(flips):
        spoilt = bytearray(whole)
        spoilt[chance.choice(used if flip % 4 else headers)] ^= 1 << chance.randrange(8)
        path.write_bytes(spoilt)
        try:
            backups.copy(path, copy)
        except ScatheError:
            fates["not copied"] += 1
        else:
            fates["copied"] += 1
            assert all_that_shows(copy, right)
        fates["same" if all_that_shows(path, right) else "refused"] += 1
    assert min(fates["refused"], fates["not copied"]) > flips / 2
    assert min(fates["same"], fates["copied"]) > 0


def all_that_shows(path, right):
    """Whether it gets to the end. Up to a refusal, all must be right."""
    try:
        for found, expected in zip(shown(path), right, strict=True):
            assert found == expected
    except ScatheError:
        return False
    return True


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE part SET name = 'progile/3' WHERE name = 'profile/3'",
        "DELETE FROM part WHERE name IN ('fight', 'profile/3', 'state/3')",
        """UPDATE part SET json = replace(json, '"lost":3', '"lost":7')""",
        "UPDATE meta SET value = 5 WHERE key = 'head'",
        "DELETE FROM entry WHERE number = 7",
    ],
)
def test_damage_that_still_makes_sense_is_noticed_and_not_backed_up(table, damage):
    sql(table.path, damage)
    before = files(table.path.parent)
    for use in (table.read, lambda: backups.back_up(table.path)):
        with pytest.raises(database.Damaged):
            use()
    assert files(table.path.parent) == before


def test_play_goes_on_past_damage_in_the_old_log_with_a_warning_and_no_backup(table):
    shutil.rmtree(backups.folder(table.path))
    sql(table.path, "UPDATE entry SET changes = replace(changes, 'Bard', 'Bart') WHERE number = 1")
    table.do(SCRATCH)
    assert "an older part of the campaign is damaged" in str(table.store.backup_warning)
    assert backups.restorable(table.path) == []


def test_format_1_that_has_lost_a_fighter_is_neither_migrated_nor_backed_up(tmp_path):
    path = tmp_path / "old.scathe"
    shutil.copy(ROOT / "tests/fixtures/format-1/zones.scathe", path)
    sql(path, "UPDATE part SET name = 'progile/3' WHERE name = 'profile/3'")
    before = files(tmp_path)
    with pytest.raises(database.Damaged):
        Table(path)
    assert files(tmp_path) == before
