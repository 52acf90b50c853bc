"""A link opens its own campaign and hero, or nothing."""

import json
import shutil
from pathlib import Path

import pytest

import scathe
from scathe.errors import StorageError
from scathe.files import backups
from scathe.play.fighters import AddFighter
from scathe.services.table import Table
from scathe.web import links
from tests.playing import example
from tests.storing import ROOT, SCRATCH, new_table
from tests.web.serving import serving

FORMAT_1 = ROOT / "tests/fixtures/format-1"


@pytest.fixture
def table(served):
    served.name, served.table = "night", new_table(served.site.campaigns.place_for("night"), 1)
    return served.table


def add(table, name):
    table.do(AddFighter({"name": name, "hero": True}, like=1))


def opens(served, token):
    """The name on the sheet; else "the table", or None."""
    answer = served.api("/api/view", token=token)
    assert served.client.get(f"/p/{token}/").status_code == answer.status_code
    if answer.status_code == 404:
        return None
    return (answer.json()["sheet"] or {"name": "the table"})["name"]


def oldest_backup(table):
    return backups.backups(table.path)[-1].path


TAKING_BACK = {
    "undo": lambda table: table.store.undo(),
    "restore": lambda table: backups.restore(table.path, oldest_backup(table)),
    "copy by hand": lambda table: shutil.copy(oldest_backup(table), table.path),
}


@pytest.mark.parametrize("way", TAKING_BACK)
def test_the_link_of_a_hero_who_was_taken_back_does_not_open_the_next(served, table, way):
    add(table, "Agnes")
    agnes, greta = served.token("Agnes"), served.token("Greta")
    TAKING_BACK[way](table)
    add(table, "Bertram")
    found = [opens(served, token) for token in (agnes, greta, served.token("Bertram"))]
    assert found == ["the table", "Greta", "Bertram"]


def test_no_link_opens_a_new_campaign_of_the_same_name(served, table):
    tokens = served.token(), served.token("Greta")
    table.path.unlink()
    served.table = new_table(table.path)
    assert [opens(served, token) for token in tokens] == [None, None]
    assert opens(served, served.token("Greta")) == "Greta"


@pytest.mark.parametrize("newcomer", ["another campaign", "a copy that went its own way"])
def test_a_file_moved_over_a_campaign_makes_pages_look_again_and_forms_stale(
    served, table, newcomer
):
    other = table.path.with_name("other")
    if newcomer == "another campaign":
        new_table(other, scratches=2)
    else:
        add(Table(shutil.copy(table.path, other)), "Agnes")
    table.do(SCRATCH)
    with served.events(served.base) as events:
        assert next(events) == ("view", Table(other).store.revision())
        other.replace(table.path)
        assert next(events)[1] != 2
    before = Table(table.path).read().campaign
    blow = {"revision": 2, "action": "damage", "targets[]": 1, "details.amount": 1}
    assert served.client.post(served.base + "do/ruling", data=blow).status_code == 409
    assert served.api("/undo", {"revision": 2}).status_code == 409
    assert Table(table.path).read().campaign == before


def test_a_restart_keeps_the_printed_link_and_notices_a_swapped_file(tmp_path):
    with serving(tmp_path) as served:
        path, link = served.open(example("brawl")).path, served.site.links.lobby
        served.get("")
    with serving(tmp_path) as served:
        assert "Greta" in served.client.get(f"/p/{link}/").text
    new_table(tmp_path / "other").path.replace(path)
    with serving(tmp_path) as served:
        served.name = "night"
        assert served.api().json()["revision"] != 0


def test_the_printed_link_is_shown_and_renewed_by_itself(served, table):
    printed = served.site.players_link()
    served.send("renew/players")
    assert printed == served.site.players_link()
    assert printed in served.get("players").text
    served.send("renew/lobby")
    assert served.client.get(printed).status_code == 404
    assert served.site.players_link() in served.get("players").text


@pytest.mark.parametrize("failures", [1, 100])
def test_a_links_file_that_cannot_be_read_renews_nothing(tmp_path, monkeypatch, failures):
    file, path = tmp_path / "links.json", new_table(tmp_path / "night.scathe").path
    known = links.Links(file)
    master, tokens, read = known.master, known.tokens(path), Path.read_bytes
    monkeypatch.setattr(links, "_PAUSES", (0, 0))
    for use in (
        lambda: links.Links(file).is_master(master),
        lambda: known.is_master(master),
        lambda: known.tokens(path, [None, 1])[:1] == tokens,
    ):
        left = iter(range(failures))

        def refusing(self, left=left):
            if next(left, None) is not None:
                raise PermissionError
            return read(self)

        with monkeypatch.context() as windows:
            windows.setattr(Path, "read_bytes", refusing)
            try:
                assert use()
            except StorageError:
                assert failures > 1
        assert (links.Links(file).master, known.tokens(path)) == (master, tokens)


@pytest.fixture
def released(tmp_path):
    """A campaign and its links, as the first release wrote them. Gives the first hero's name."""
    (folder := tmp_path / "campaigns").mkdir()
    path = Path(shutil.copy(FORMAT_1 / "zones.scathe", folder / "night.scathe"))
    heroes = {"table": None, "first": 1, "undone": 99}
    tokens = {t: {"campaign": path.resolve().as_uri(), "hero": h} for t, h in heroes.items()}
    (tmp_path / "links.json").write_text(json.dumps({"master": "m", "lobby": "l", "links": tokens}))
    return path, next(iter(json.loads((FORMAT_1 / "zones.json").read_text("utf-8"))["fighters"]))


def test_links_of_the_first_release_open_their_own_hero_and_no_later_one(tmp_path, released):
    path, name = released
    Table(path).do(AddFighter({"count": 100, "hero": True}, like=1))
    with serving(tmp_path) as served:
        assert [opens(served, t) for t in ("table", "first", "undone")] == [
            *("the table", name, "the table")
        ]
        assert served.site.links.tokens(path, [None, 1]) == ["table", "first"]
        backups.restore(path, backups.restorable(path)[-1].path)
        assert opens(served, "first") == name
        shutil.copy(FORMAT_1 / "hv.scathe", path)
        assert opens(served, "first") is None


def test_links_of_the_first_release_do_not_open_a_later_namesake(tmp_path, released):
    released[0].unlink()
    new_table(released[0])
    with serving(tmp_path) as served:
        assert [opens(served, token) for token in ("table", "first")] == [None, None]


def test_links_and_backups_follow_a_campaign_that_a_script_renames(tmp_path, monkeypatch, released):
    monkeypatch.setenv("SCATHE_HOME", str(tmp_path))
    path, name = released
    campaign = scathe.Campaign(path)
    campaign.rename(path.with_stem("winter"))
    assert campaign.fighter(name).name == name
    assert {file.name for file in path.parent.iterdir()} == {
        "winter.scathe",
        "winter.scathe.backups",
    }
    with serving(tmp_path) as served:
        assert opens(served, "first") == name
