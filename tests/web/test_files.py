"""Campaigns in the folder, and files in and out."""

import pytest

from scathe.play.acting import Ruling
from scathe.play.fighters import AddFighter
from scathe.services.import_export import FORMATS
from scathe.services.table import Table
from tests.playing import campaign_of, example


def new(served, name, *files, rules=""):
    uploads = [("files", file) for file in files]
    return served.client.post(
        served.home + "new", data={"name": name, "rules": rules}, files=uploads
    )


def upload(served, *files):
    return served.send("upload", {"update": "yes"}, files=[("files", file) for file in files])


def test_a_new_campaign_never_overwrites_another(served):
    page = new(served, "Jörgs #1 & 100%", rules="hv").json()["go"]
    assert "Jörgs #1 &amp; 100%" in served.client.get(page).text
    assert new(served, "JÖRGS #1 & 100%", rules="zones").json()["faults"][0]["path"] == ["name"]
    assert [file.campaign.system.id for file in served.site.campaigns.files()] == ["hv"]


def test_uploading_a_hero_again_updates_the_values_and_keeps_the_wounds(served):
    table = served.open(campaign_of("hv"))
    upload(served, ("helden.csv", b"Name;KO;LeP\nAlrik;13;30\n"))
    table.do(Ruling("damage", ["Alrik"], {"amount": 5}))
    hurt = served.campaign.member("Alrik").fighter.condition
    upload(served, ("helden.csv", b"Name;KO;LeP\nAlrik;13;33\n"))
    (alrik,) = served.campaign.members.values()
    assert (alrik.fighter.profile.life, alrik.fighter.condition) == (33, hurt)


def test_the_faults_of_all_files_come_at_once_and_nothing_is_imported(served):
    served.open(campaign_of("hv"))
    good, bad = b"Name;KO;LeP\nAlrik;13;30\n", b"Name;KO;LeP\nGero;viel;30\n"
    other = example("brawl").system.example.read_bytes()
    answer = upload(served, ("a.csv", good), ("b.csv", bad), ("c.toml", other))
    assert [fault["place"][0] for fault in answer.json()["faults"]] == ["b.csv", "c.toml"]
    assert served.revision == 0


@pytest.mark.parametrize("form", FORMATS)
def test_exported_fighters_and_templates_start_a_new_campaign(served, form):
    served.open(example("zones"))
    for name in ("fighters", "template"):
        file = f"{name}.{form}", served.get(f"{name}.{form}").content
        assert new(served, name, file, rules="zones").is_success
    copy = Table(served.site.campaigns.path("fighters")).read().campaign
    assert copy.members == served.campaign.members


def test_a_downloaded_campaign_opens_with_its_history(served):
    served.open(example("brawl")).do(Ruling("damage", ["Greta"], {"amount": 3}))
    content = served.get("campaign.scathe").content
    assert new(served, "cut", ("night.scathe", content[:5000])).status_code == 422
    assert new(served, "again", ("night.scathe", content)).is_success
    assert set(served.site.campaigns.paths()) == {"night", "again"}
    assert str(Table(served.site.campaigns.path("again")).store.undo().title) == "Damage: Greta"


def test_the_players_diary_leaves_out_hidden_fighters(served):
    served.open(example("brawl")).do(AddFighter({"name": "Lurker", "HP": 4, "hidden": True}))
    assert "Lurker" in served.get("diary.md").text
    assert "Lurker" not in served.get("diary.md?players=true").text
    assert "Lurker" in [f["name"] for f in served.get("campaign.json").json()["fighters"]]


def test_a_truncated_campaign_is_named_left_alone_and_can_be_restored(served):
    served.open(example("brawl"), "good")
    table = served.open(example("brawl"), "cut")
    table.do(Ruling("damage", ["Greta"], {"amount": 3}))  # the first action makes a backup
    table.path.write_bytes(stump := table.path.read_bytes()[:5000])

    home = served.client.get(served.home).text
    assert "damaged or cut off" in home
    assert served.client.get(served.home + "c/good/").is_success
    assert served.get("").status_code == 503
    assert table.path.read_bytes() == stump

    backup = served.get("backups").text.partition('name="backup" value="')[2].partition('"')[0]
    assert served.client.post(served.base + "restore", data={"backup": backup}).is_success
    assert served.figures("Greta") == {"hit_points_left": 14 - 3}
