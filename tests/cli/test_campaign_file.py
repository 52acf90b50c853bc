"""A campaign's backups, name and place, on the command line."""

import shutil

import pytest

import scathe
from scathe.cli.main import run
from scathe.files import backups
from tests.storing import new_table, scratches


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setenv("SCATHE_HOME", str(tmp_path / "home"))
    return new_table(tmp_path / "night.scathe", scratches=3).path


def test_the_list_tells_what_each_backup_holds_and_offers_what_was_replaced(path, capsys):
    assert run(["restore", str(path), "1"]) == run(["restore", str(path)]) == 0
    listed = " ".join(capsys.readouterr().out.split())
    assert "up to entry 1" in listed
    assert "(before a restore)" in listed
    assert (run(["restore", str(path), "2"]), scratches(path)) == (0, 3)


def test_a_campaign_is_renamed_put_away_and_got_back_and_overwrites_nothing(path):
    taken, winter = new_table(path.with_stem("taken")).path, path.with_stem("winter")
    assert run(["rename", str(path), str(taken)]) == 2
    assert run(["rename", str(path), str(winter)]) == run(["archive", str(winter)]) == 0
    assert {file.name for file in path.parent.iterdir()} == {"taken.scathe", "archive"}
    assert run(["archive", str(winter), "--back"]) == 0
    assert (scratches(winter), scratches(taken), len(backups.backups(winter))) == (3, 0, 1)


def test_a_command_and_a_script_are_told_that_no_backup_was_made(path, capsys):
    shutil.rmtree(backups.folder(path))
    backups.folder(path).write_text("in the way")
    assert run(["damage", str(path), "Greta", "1"]) == 0
    assert "no backup was made" in " ".join(capsys.readouterr().err.split())
    with pytest.warns(RuntimeWarning, match="no backup was made"):
        scathe.Campaign(path).damage("Greta", 1)
