import re

import pytest
from playwright.sync_api import expect

from scathe.play.acting import Ruling
from scathe.play.encounters import ChangeFoes, RenameEncounter
from scathe.play.fights import EndFight, StartFight
from scathe.services.table import DiceInput
from tests.playing import example
from tests.web.browsing import button, stored
from tests.web.serving import NAMES


@pytest.fixture(autouse=True)
def _own_library(monkeypatch, tmp_path):
    monkeypatch.setenv("SCATHE_HOME", str(tmp_path))
    monkeypatch.setattr("scathe.web.estimates.STEPS", (20, 60))


def estimates(served, page):
    found = re.findall(r'id="(estimate-[^"]+)"[^>]*data-estimate="([^"]+)"', served.get(page).text)
    return {mark: url.replace("&amp;", "&") for mark, url in found}


def test_an_estimate_is_another_element_once_its_grounds_change(served):
    table = served.open(example("oblivion"))
    marks = [estimates(served, page).keys() for page in ("encounters", "encounters?unhurt=yes")]
    table.do(Ruling("damage", ["Goblin"], {"amount": 3}))
    assert estimates(served, "encounters").keys() == marks[0]
    table.do(Ruling("damage", ["Mira"], {"amount": 3}))
    assert marks[0].isdisjoint(estimates(served, "encounters"))
    assert estimates(served, "encounters?unhurt=yes").keys() == marks[1]
    table.do(ChangeFoes("Taverne", "Raufbold", {"armour": 1}))
    assert marks[1].isdisjoint(estimates(served, "encounters?unhurt=yes"))


def test_estimates_are_refined_escape_names_and_change_nothing(served):
    table = served.open(example("oblivion"))
    table.do(RenameEncounter("Taverne", NAMES[2]))
    page = served.get("encounters", params={"foes[]": [NAMES[2], "foes"], "amount": 1})
    before, url = (
        table.path.read_bytes(),
        [*estimates(served, "encounters?" + page.url.query.decode()).values()][-1],
    )
    first, last = (served.get(f"{url}&step={step}").json() for step in (0, 1))
    assert (first["more"], last["more"]) == (True, False)
    assert "Ork &lt;Chef&gt;" in last["html"]
    assert "<Chef>" not in last["html"] + page.text
    assert "1 hour of rest" in last["html"]
    assert table.path.read_bytes() == before


def test_live_odds_are_the_game_masters_and_can_be_turned_off(served):
    table = served.open(example("oblivion"))
    table.do(StartFight(["Mira", "Goblin"]), DiceInput(seed=1))
    (url,) = estimates(served, "").values()
    assert "The heroes win" in served.get(url).json()["html"]
    assert "danger/live" not in served.get("", headers={"Cookie": "scathe-odds=off"}).text
    for link in (served.phone(), served.phone("Mira")):
        assert "data-estimate" not in served.client.get(link).text
        assert served.client.get(link + url).status_code == 404
    as_player = served.base.replace(served.site.links.master, served.token("Mira"))
    assert served.client.get(as_player + url).status_code == 404


def test_a_saved_foe_replaces_a_namesake_only_when_asked(served):
    table = served.open(example("oblivion"))
    thug = served.campaign.member("Raufbold 1").id
    assert "Saved" in served.send("library/save", {"fighter": thug}).json()["said"]
    table.do(ChangeFoes("Taverne", "Raufbold", {"armour": 7}))
    assert "dialog" in served.send("library/save", {"fighter": thug}).json()
    assert "armour = 7" not in served.get("library.toml").text
    served.send("library/save", {"fighter": thug, "replace": "yes"})
    assert "armour = 7" in served.get("library.toml").text


def test_an_encounter_is_prepared_fitted_fought_and_recapped(served, visit):
    table = served.open(example("oblivion"))
    page = visit(served.base + "encounters")
    button(page, "Prepare an encounter").click()
    page.get_by_label("Name", exact=True).fill("Forest")
    page.get_by_role("searchbox").fill("loup")
    page.keyboard.press("Enter")
    expect(page.locator("#chosen")).to_have_text("Forest")
    word = page.locator(".rating .grade")
    expect(word).to_have_text("trivial")

    stored(page, lambda: page.get_by_role("textbox", name="Count").fill("9"))
    expect(word).to_have_text("deadly")
    stored(page, lambda: page.locator("#undo").press("Enter"))
    expect(page.get_by_role("textbox", name="Count")).to_have_value("1")
    expect(word).to_have_text("trivial")

    page.get_by_text("Fit the foes to a risk").press("Enter")
    button(page, "Fit").press("Enter")
    page.locator("#fitting .estimate .primary").press("Enter")
    expect(page.locator("#chosen")).to_have_text("Forest (2)")
    assert int(page.get_by_role("textbox", name="Count").input_value()) > 1

    table.do(StartFight(["Mira", "Ork 1"]), DiceInput(seed=1))
    page.goto(served.base)
    expect(page.locator("#live-odds")).to_contain_text(re.compile(r"The heroes win\s*\d"))
    table.do(Ruling("damage", ["Ork 1"], {"amount": 10}))
    expect(page.locator("#live-odds")).to_contain_text("The fight is decided")
    table.do(EndFight())
    with page.expect_download() as saved:
        page.locator("#recap").get_by_role("link", name="PNG").press("Enter")
    assert saved.value.path().read_bytes().startswith(b"\x89PNG")
