"""The user's campaigns: where they are, their names, and their backups."""

import shutil

import platformdirs
import pytest
from playwright.sync_api import expect

from scathe.files import backups, folders
from scathe.web.site import Site
from tests.storing import SCRATCH, new_table, scratches


@pytest.fixture
def table(served):
    served.name, served.table = "night", new_table(served.site.campaigns.place_for("night"), 1)
    return served.table


def post(served, path, **fields):
    return served.client.post(served.home + path, data=fields)


def test_a_full_stop_does_not_end_a_name(served, table):
    files = {"files": ("3. Abend.scathe", table.path.read_bytes())}
    assert served.client.post(served.home + "new", files=files).is_success
    assert set(served.site.campaigns.paths()) == {"night", "3. Abend"}


def test_what_macos_leaves_on_a_stick_is_no_campaign(served, table):
    table.path.with_name("._night.scathe").write_bytes(b"\x00\x05\x16\x07" + bytes(4092))
    assert [found["name"] for found in served.api("/api/campaigns").json()["campaigns"]] == [
        "night"
    ]


def test_a_name_that_is_taken_or_unfit_is_refused_and_another_spelling_is_not(served, table):
    new_table(table.path.with_stem("day"))
    for name, status in (("DAY", 422), ("a/b", 422), ("", 422), ("night", 200), ("Night", 200)):
        assert post(served, "c/night/rename", name=name).status_code == status
    assert set(served.site.campaigns.paths()) == {"day", "Night"}


def test_a_campaign_comes_back_beside_a_namesake_with_its_links_and_backups(served, table):
    link = served.phone("Greta")
    post(served, "c/night/put-away")
    new_table(table.path, scratches=2)
    assert served.client.get(link).status_code == 404
    post(served, "get-back", name="night")
    paths = served.site.campaigns.paths()
    assert {name: scratches(path) for name, path in paths.items()} == {"night": 2, "night 2": 1}
    assert len(backups.backups(paths["night 2"])) == 1
    assert 'id="sheet"' in served.client.get(link).text


def test_a_game_master_renames_a_campaign_puts_it_away_and_gets_it_back(served, table, visit):
    page = visit(served.home)
    page.get_by_role("button", name="Rename or put away night").click()
    page.locator("#dialog").get_by_label("Name").fill("3. Abend & Nacht")
    with page.expect_navigation():  # its buttons work only once its scripts have loaded
        page.get_by_role("button", name="Rename", exact=True).click()
    page.get_by_role("button", name="Rename or put away 3. Abend & Nacht").click()
    page.get_by_role("button", name="Put away", exact=True).click()
    page.get_by_text("Put away: 1").click()
    expect(page.locator(".files")).to_have_count(0)
    page.get_by_role("button", name="Get it back").click()
    expect(page.locator(".files h3")).to_have_text("3. Abend & Nacht")


def test_a_restore_shows_what_it_holds_asks_and_can_be_taken_back(served, table, visit):
    table.do(SCRATCH)
    page = visit(served.base + "files")
    page.get_by_role("button", name="Choose a backup").click()
    expect(page.locator("#dialog")).to_contain_text("Now: 2 fighters")
    page.get_by_text("up to entry 1: Damage").click()
    expect(page.locator(".backup li")).to_have_count(2)
    with page.expect_navigation():
        page.get_by_role("button", name="Restore this backup").click()
    page.get_by_role("button", name="Take the restore back").click()
    assert scratches(table.path) == 1
    expect(page.locator(".backup[open]")).to_contain_text("before a restore")
    with page.expect_navigation():
        page.get_by_role("button", name="Restore this backup").click()
    assert scratches(table.path) == 2


def test_pages_and_scripts_are_told_while_no_backup_can_be_made(served, table):
    shutil.rmtree(backups.folder(table.path))
    backups.folder(table.path).write_text("in the way")
    blow = {"action": "damage", "targets": [1], "details": {"amount": 1}}
    answer = served.api("/ruling", {"revision": 1, "command": blow}).json()
    assert "no backup was made" in answer["warning"]
    assert "no backup was made" in served.get("").text
    backups.folder(table.path).unlink()
    table.do(SCRATCH)
    assert "no backup was made" not in served.get("").text


def test_new_campaigns_outlive_the_stores_python_and_old_ones_are_found(
    served, tmp_path, monkeypatch
):
    local, documents = tmp_path / "AppData/Local", tmp_path / "Documents"
    package = local / "Packages/PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0"
    monkeypatch.delenv("SCATHE_HOME", raising=False)
    monkeypatch.setattr(platformdirs, "user_data_path", lambda name, **_: local / name)
    monkeypatch.setattr(platformdirs, "user_documents_path", lambda: documents)
    for count, data in enumerate((local, package / "LocalCache/Local"), 1):
        (data / "scathe/campaigns").mkdir(parents=True)
        new_table(data / "scathe/campaigns/old.scathe", scratches=count)
    campaigns = Site.at(folders.default_home(), folders=folders.campaign_folders()).campaigns
    monkeypatch.setattr(served.site, "campaigns", campaigns)
    assert post(served, "new", name="new", rules="brawl").is_success
    assert (documents / "Scathe/new.scathe").exists()
    assert "hidden folder" in served.client.get(served.home).text
    assert post(served, "gather").is_success
    shutil.rmtree(local)
    found = {name: scratches(path) for name, path in campaigns.paths().items() if name != "new"}
    assert found == {"old": 1, "old 2": 2}
