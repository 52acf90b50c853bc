"""A form sends what the user changed, once, and loses nothing by a stray key."""

import re

import pytest
from playwright.sync_api import expect

from scathe.play.acting import Ruling
from scathe.play.fighters import EditFighter
from scathe.play.fights import StartFight
from scathe.play.options import SetOptions
from scathe.rules import State
from scathe.services.table import DiceInput
from tests.playing import campaign_of, example
from tests.web.browsing import button, card, stored

WULF = {
    "name": "Wulf",
    "life": 30,
    "attack": 0,
    "zp": 12,
    "strength": 20,
    "weapons": ["Speer", "Dolch"],
}
GUARD = {"name": "Guard", "side": "foes", "life": 30, "zp": 5}


def wound(served, amount, zone="chest"):
    served.table.do(Ruling("damage", ["Wulf"], {"amount": amount, "zone": zone}), DiceInput(seed=1))


def sizes(served):
    return [each["size"] for each in served.figures("Wulf")["wounds"]]


def submit(page):
    page.locator(":is(#dialog[open], #action-form, #options) footer .primary").last.click()


def test_a_correction_leaves_death_to_follow_from_the_wounds(served, visit):
    served.open(campaign_of("zones", WULF))
    wound(served, 14, "heart")
    assert served.campaign.state(served.campaign.member(1)) is State.DEAD
    page = visit(served.base + "?action=correct&target=1")
    page.locator("#action-form [data-drop-row]").click()
    stored(page, lambda: submit(page))
    assert served.campaign.state(served.campaign.member(1)) is State.OK


def test_an_open_correction_keeps_a_wound_that_is_dealt_meanwhile(served, visit):
    served.open(campaign_of("zones", WULF))
    wound(served, 3)
    page = visit(served.base + "?action=correct&target=1")
    page.locator("[name='details.exhaustion']").fill("2")
    stored(page, lambda: wound(served, 4))
    expect(page.locator("#action-form [data-row]")).to_have_count(2)
    stored(page, lambda: submit(page))
    assert (sizes(served), served.figures("Wulf")["exhaustion"]) == ([3, 4], 2)


def test_a_change_to_what_has_changed_meanwhile_is_refused_and_shown(served, visit):
    served.open(campaign_of("zones", WULF))
    wound(served, 3)
    page = visit(served.base + "?action=correct&target=1")
    page.locator("[name='details.wounds.0.size']").fill("2")
    stored(page, lambda: wound(served, 4))
    expect(page.locator("[data-key=wounds] .notice")).to_contain_text("changed elsewhere")
    submit(page)
    expect(page.locator("#action-form .faults")).to_contain_text("has changed since")
    page.locator("[name='details.wounds.0.size']").fill("2")
    stored(page, lambda: submit(page))
    assert sizes(served) == [2, 4]


def test_a_stale_edit_warns_and_then_keeps_the_other_change(served, visit):
    served.open(campaign_of("zones", WULF | {"note": "old"}))
    page = visit(served.base + "fighters")
    button(page, "Wulf").click()
    page.locator("[name='values.attack']").fill("3")
    page.locator("[name='values.note']").fill("")
    stored(page, lambda: served.table.do(EditFighter(1, {"life": 40, "weapons": "Dolch"})))
    submit(page)
    expect(page.locator("#dialog .faults")).to_contain_text("has changed since")
    expect(page.locator("[name='values.life']")).to_have_value("40")
    stored(page, lambda: page.keyboard.press("Enter"))
    wulf = served.campaign.member(1)
    profile = wulf.fighter.profile
    assert (profile.life, profile.attack, len(profile.weapons)) == (40, 3, 1)
    assert not wulf.identity.has("note")


def test_the_options_follow_a_change_elsewhere_and_can_be_saved_again_and_again(served, visit):
    served.open(campaign_of("oblivion"))
    page = visit(served.base + "rules")
    boxes = page.locator("[name='values.monitor_boxes']")
    boxes.fill("+12")
    stored(page, lambda: served.table.do(SetOptions({"shock": True})))
    stored(page, lambda: submit(page))
    assert served.campaign.options.plain() == {"monitor_boxes": 12, "shock": True}
    boxes.fill("")
    stored(page, lambda: submit(page))
    assert served.campaign.options.plain() == {"shock": True}


@pytest.mark.parametrize(
    ("path", "target"),
    [("", "#next"), ("rest", "#rest .primary"), ("fighters", "[data-post^='do/remove']")],
)
def test_a_double_click_does_a_thing_once(served, visit, path, target):
    served.open(example("zones")).do(StartFight(), DiceInput(seed=1))
    page = visit(served.base + path)
    box = page.locator(target).first.bounding_box()
    mouse, start = page.context.new_cdp_session(page), page.evaluate("Date.now() / 1000")

    def click(seconds):
        """The clicks bear their own times, so that the page has answered the first in between."""
        spot = {"x": box["x"] + 9, "y": box["y"] + 9, "button": "left", "clickCount": 1}
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "timestamp": start + seconds}
            mouse.send("Input.dispatchMouseEvent", spot | event)

    stored(page, lambda: click(0))
    click(0.25)
    page.wait_for_timeout(200)
    assert served.revision == 2


def test_five_quick_presses_of_n_are_five_turns(served, visit):
    served.open(example("zones")).do(StartFight(), DiceInput(seed=1))
    page = visit(served.base)
    page.keyboard.type("nnnnn")
    expect(page.locator("#page")).to_have_attribute("data-revision", "6")


def test_a_weapon_is_remembered_once_it_is_used_and_not_when_it_is_cancelled(served, visit):
    served.open(campaign_of("zones", WULF, GUARD))
    page = visit(served.base + "?actor=1&action=attack")
    weapon, chosen = page.locator("[name='details.weapon']"), "[name='details.weapon'] :checked"
    for finish, expected in [
        (lambda: page.keyboard.press("Escape"), "spear .*in hand"),
        (lambda: submit(page), "dagger"),
    ]:
        page.locator("[name='details.defence']").select_option("none")
        weapon.select_option("Dolch")
        finish()
        expect(weapon).to_have_count(0)
        page.keyboard.press("a")
        expect(page.locator(chosen)).to_have_text(re.compile(expected))


def test_escape_asks_before_it_discards_what_was_entered(served, visit):
    served.open(campaign_of("zones"))
    page = visit(served.base + "fighters")
    button(page, "Add a fighter").click()
    page.locator("[name='values.name']").fill("Wulf")
    for _ in range(3):
        page.once("dialog", lambda question: question.dismiss())
        page.keyboard.press("Escape")
    expect(page.locator("[name='values.name']")).to_be_visible()
    page.once("dialog", lambda question: question.accept())
    page.keyboard.press("Escape")
    expect(page.locator("#dialog")).to_be_hidden()


def test_the_plan_for_a_rest_outlasts_a_visit_to_the_table(served, visit):
    served.open(campaign_of("zones", WULF, GUARD | {"side": "heroes"}))
    page = visit(served.base + "rest")
    page.get_by_label("How long").fill("7")
    page.get_by_label("Own care Wulf").check()
    page.locator("[name='nursing.1.healer']").select_option("2")
    page.goto(served.base)
    page.get_by_role("link", name="Recovery").click()
    expect(page.get_by_label("How long")).to_have_value("7")
    expect(page.locator("[name='nursing.1.healer']")).to_have_value("2")


def test_a_fight_with_nobody_ticked_does_not_start(served, visit):
    served.open(campaign_of("zones", WULF))
    page = visit(served.base)
    page.locator("#start").click()
    page.locator("[name='fighters[]']").uncheck()
    page.locator("#dialog .primary").click()
    expect(page.locator("[data-key=fighters] .fault")).to_contain_text("at least one")
    assert served.campaign.fight is None


SHOWN = """row => Object.fromEntries([...row.querySelectorAll("[data-key]")].map(field => [
    field.dataset.key,
    [...field.querySelectorAll("input:not([type=hidden]), select")].map(control =>
        control.type == "checkbox" ? control.checked
        : control.selectedOptions?.[0].text ?? (control.value || control.placeholder)),
]))"""


@pytest.mark.parametrize("rules", ["oblivion", "zones", "parlefer", "hv"])
def test_another_listed_item_shows_and_saves_its_own_values(served, visit, rules):
    served.open(example(rules))
    kind = served.campaign.system.profile.weapons.of
    first, *others = (item.name for item in kind.listed)
    served.table.do(EditFighter(1, {"weapons": [{"name": first}]}))
    page = visit(served.base + "fighters")
    edit = page.locator("#member-1 h3 button").click
    row = page.locator("[data-key=weapons] [data-row]")
    for name in (others[len(others) // 2], others[-1]):
        edit()
        row.locator("[data-listed]").fill(name)
        page.keyboard.press("Tab")
        expect(row.locator("[data-listed]")).to_have_attribute("data-listed", name)
        shown = row.evaluate(SHOWN)
        stored(page, lambda: submit(page))
        assert served.campaign.member(1).fighter.profile.weapons == (kind(name=name),)
        edit()
        expect(page.locator("#dialog")).to_be_visible()
        assert row.evaluate(SHOWN) == shown
        page.keyboard.press("Escape")


def test_a_value_entered_by_hand_wins_over_the_list_even_if_it_is_the_default(served, visit):
    served.open(campaign_of("oblivion", {"name": "Mira"}))
    page = visit(served.base + "fighters")
    button(page, "Mira").click()
    page.locator("[data-key=weapons] [data-add-row]").click()
    row = page.locator("[data-key=weapons] [data-row]")
    row.locator("[data-key=damage] input").fill("9S")
    row.locator("[data-listed]").fill("Bogen")
    row.locator("summary").click()
    two_handed = row.locator("[data-key=two_handed] [type=checkbox]")
    expect(two_handed).to_be_checked()
    two_handed.uncheck()
    stored(page, lambda: submit(page))
    (weapon,) = served.campaign.member(1).fighter.profile.weapons
    assert (str(weapon.damage), weapon.ranged, weapon.two_handed) == ("9S", True, False)


def test_faults_are_shown_by_a_safari_without_check_visibility(served, visit):
    served.open(campaign_of("zones", WULF))
    page = visit(served.base + "rest")
    page.evaluate("delete Element.prototype.checkVisibility")
    page.get_by_label("How long").fill("many")
    button(page, "Let the time pass").click()
    fault = page.locator("[data-key=amount] .fault")
    expect(fault).to_contain_text("“many”")
    expect(fault).to_have_class("fault")  # and so it gets no capital


def test_the_faces_of_a_pool_can_be_typed_on_an_iphone(served, visit):
    served.open(example("oblivion"))
    page = visit(served.base + "?actor=1&action=attack", width=360)
    button(page, "Enter dice").click()
    entry = page.locator("#pause .roll input")
    count = int(re.search(r"\d+", page.locator("#pause .roll label").inner_text())[0])
    faces = " ".join("5" * count)
    has_number_pad = entry.get_attribute("inputmode") == "numeric"
    page.keyboard.type(re.sub(r"\D", "", faces) if has_number_pad else faces)
    page.keyboard.press("Enter")
    expect(page.locator("#pause .die")).to_have_text(["5"] * count)


def test_escape_leaves_the_search(served, visit):
    served.open(campaign_of("zones", WULF, GUARD | {"count": 13}))
    page = visit(served.base)
    page.locator("#filter").fill("gu")
    page.keyboard.press("Escape")
    expect(page.locator("#filter")).not_to_be_focused()
    expect(card(page, "Wulf")).to_be_visible()
