"""No id and no identity is given out twice."""

import shutil

import pytest

import scathe
from scathe.errors import Stale
from scathe.files import backups, database
from scathe.play.fighters import AddFighter
from scathe.services.table import Table
from tests.playing import example
from tests.storing import ROOT, new_table

FORMAT_1 = ROOT / "tests/fixtures/format-1/zones.scathe"


@pytest.fixture
def table(tmp_path):
    return new_table(tmp_path / "night.scathe", scratches=1)


def add(table, name):
    table.do(AddFighter({"name": name}, like=1))
    snapshot = table.read()
    who = snapshot.campaign.member(name).id
    return who, snapshot.identities[who]


def test_an_id_that_was_undone_is_not_given_again(table):
    agnes = add(table, "Agnes")
    table.store.undo()
    table.store.redo()
    assert table.read().identities[3] == agnes[1]
    table.store.undo()
    assert (agnes[0], add(table, "Bertram")[0]) == (3, 4)


def test_an_id_that_a_restore_took_back_is_not_given_again(table):
    add(table, "Agnes")
    backups.restore(table.path, backups.backups(table.path)[0].path)
    assert add(table, "Bertram")[0] == 4


def test_an_id_that_comes_again_after_a_copy_by_hand_has_another_identity(table):
    agnes = add(table, "Agnes")
    shutil.copy(backups.backups(table.path)[0].path, table.path)
    assert add(table, "Bertram")[1] != agnes[1]


def test_an_open_campaign_refuses_another_that_is_moved_into_its_place(table):
    campaign = scathe.Campaign(table.path)
    Table.create(table.path.with_name("other"), example("zones")).path.replace(table.path)
    before = table.path.read_bytes()
    for use in (campaign.fighters, campaign.log, lambda: campaign.damage("heroes", 1)):
        with pytest.raises(Stale, match="another campaign has taken its place"):
            use()
    assert table.path.read_bytes() == before


def test_a_campaign_of_format_1_and_its_backups_get_the_same_identities(tmp_path):
    table = Table(shutil.copy(FORMAT_1, tmp_path / "old.scathe"))
    before, (kept,) = table.read().identities, backups.restorable(table.path)
    add(table, "Agnes")
    backups.restore(table.path, kept.path)
    assert table.read().identities == before == kept.read().identities
    assert len(set(before.values())) == len(before)
    assert [database.stored_format(path) for path in (kept.path, table.path)] == [1, 2]
