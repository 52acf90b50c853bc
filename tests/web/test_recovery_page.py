"""The page for rest applies what it shows, and warns of death before the click."""

import pytest
from playwright.sync_api import expect

from scathe.play.acting import Ruling
from scathe.play.fighters import RemoveFighters
from scathe.rules import State
from tests.playing import campaign_of, example
from tests.web.browsing import button, stored

ALRIK, HEALER, ORC = (
    {"name": name, "side": side, "KO": 12, "LeP": 36}
    for name, side in [("Alrik", "heroes"), ("Yasmina", "heroes"), ("Ork", "foes")]
)


@pytest.fixture
def page(served, visit):
    """Alrik is dying, and the orc is scratched."""
    served.open(campaign_of("hv", ALRIK, HEALER, ORC))
    dying = served.campaign.member("Alrik").fighter.profile.bearable + 1
    served.table.do(Ruling("correct", ["Alrik"], {"injuries": dying}))
    served.table.do(Ruling("correct", ["Ork"], {"injuries": 1}))
    return visit(served.base + "rest")


def healers(page):
    return [page.locator(f"[name='nursing.{who}.healer']").input_value() for who in (1, 2, 3)]


def test_a_hero_brought_back_by_undo_gets_the_care_that_is_shown(served, page):
    page.locator("[name='all.healer']").select_option(label="Yasmina")
    stored(page, button(page, "Let the time pass").click)
    assert served.campaign.state(served.campaign.member("Alrik")) is State.DEAD
    expect(page.locator("[name='all.healer']")).to_have_value("2")
    page.locator("#party-care").get_by_label("First aid").check()
    stored(page, page.locator("#undo").click)
    assert healers(page) == ["2", "2", ""]
    expect(page.locator("#patient-1").get_by_label("First aid")).to_be_checked()


def test_own_care_counts_only_while_it_is_in_sight(page):
    page.get_by_label("Own care Alrik").check()
    page.get_by_label("Own care Ork").check()
    page.locator("[name='nursing.3.healer']").select_option(label="Ork")
    page.locator("[name='all.healer']").select_option(label="Yasmina")
    assert healers(page) == ["", "2", "3"]
    page.get_by_label("Own care Alrik").uncheck()
    page.get_by_label("Own care Ork").uncheck()
    assert healers(page) == ["2", "2", ""]


def test_the_choice_of_a_healer_who_is_gone_passes_to_nobody_else(served, page):
    page.locator("[name='all.healer']").select_option(label="Yasmina")
    stored(page, lambda: served.table.do(RemoveFighters(["Yasmina"])))
    expect(page.locator("[name='all.healer']")).to_have_value("")
    expect(page.locator("[name='nursing.1.healer']")).to_have_value("")


def test_bad_care_for_the_heroes_is_marked_where_it_was_typed(page):
    page.locator("#party-care .is-number input").first.fill("many")
    button(page, "Let the time pass").click()
    expect(page.locator("#party-care .fault")).to_contain_text("many")


def test_a_death_is_foretold_beside_the_button_with_a_way_to_the_treatments(served, page):
    first_sight = served.get("rest").text
    assert "Alrik is dying." in first_sight
    assert "The forecast is being worked out" in first_sight
    expect(page.locator(".plan .peril")).to_contain_text("This rest may kill Alrik")
    button(page, "Treat first").click()
    page.get_by_role("group", name="Yasmina").get_by_role("link", name="First aid").click()
    expect(page.locator("#action-form-title")).to_contain_text("Yasmina")
    expect(page.locator("#action-form [name=target]")).to_have_value("1")


def test_the_warning_follows_the_length_of_the_rest(served, visit):
    served.open(campaign_of("zones", {"name": "Odo", "side": "heroes", "life": 20}))
    served.table.do(Ruling("correct", ["Odo"], {"wounds": "14 chest"}))
    page = visit(served.base + "rest")
    expect(page.locator(".forecast")).to_contain_text("dies (16 days left)")
    expect(page.locator(".plan .peril")).to_have_count(0)
    page.get_by_label("How long").fill("16")
    expect(page.locator(".plan .peril")).to_contain_text("This rest may kill Odo")


def test_an_option_that_would_kill_a_hero_is_asked_about_first(served, visit):
    served.open(example("oblivion", monitor_boxes=16))
    served.table.do(Ruling("damage", ["Mira"], {"amount": 15}))
    page = visit(served.base + "rules")
    page.locator("[name='values.monitor_boxes']").fill("8")
    page.locator("[name='values.monitor_boxes']").press("Enter")
    expect(page.locator("dialog[open]")).to_contain_text("Mira is then dead")
    assert served.campaign.options.monitor_boxes == 16
    stored(page, page.locator("dialog[open] [name=overrule]").click)
    assert served.campaign.options.monitor_boxes == 8
