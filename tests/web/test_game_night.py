"""The game master's side, in a real Chromium."""

import re

import pytest
from playwright.sync_api import expect

from scathe.play.acting import Act, Ruling
from scathe.play.fighters import EditFighter
from scathe.play.fights import NextTurn, StartFight
from scathe.rules import DAY
from scathe.rules.registry import load_system, system_ids
from scathe.services.table import DiceInput, Table
from tests.playing import campaign_of, example
from tests.web.browsing import button, card, stored
from tests.web.serving import NAMES

AXEMAN = {"name": "Wulf", "life": 30, "attack": 0, "weapons": {"name": "Axe", "damage": "2W6+3"}}
GUARD = {"name": "Guard", "side": "foes", "life": 30, "armour": 3}
ORC = {"name": "Ork", "side": "foes", "constitution": 3, "agility": 3, "attention": 3}


def damage(page, name, amount):
    card(page, name).get_by_role("link", name=f"Damage: {name}").click()
    expect(page.locator("#action-form [name='details.amount']")).to_be_focused()
    stored(page, lambda: page.keyboard.type(f"{amount}\n"))


@pytest.mark.parametrize("rules", system_ids())
def test_a_fight_and_a_rest_are_played_from_the_first_page(served, visit, rules):
    page = visit(served.home)
    page.locator(".examples button", has_text=str(load_system(rules).title)).click()
    expect(page.get_by_role("heading", name="Round 1")).to_be_visible()
    served.name, path = served.site.campaigns.paths().popitem()
    served.table = Table(path)

    for _ in range(3):
        page.locator(".card .strike:not(.plain)").first.click()
        expect(page.locator(".odds")).to_contain_text("%")
        page.locator("#action-form footer button").first.click()
        outcome = page.locator("#pause[open], #action-form:not(:has(form))")
        expect(outcome).to_be_visible()
        while page.locator("#pause[open]").count():  # a choice, or what the dice have barred
            asked = page.locator("#pause form").element_handle()
            page.locator("#pause :is(.primary, .caution)").click()
            asked.wait_for_element_state("hidden")
        expect(page.locator("#action-form:not(:has(form))")).to_be_visible()
        expect(page.locator(".entry.is-latest .working li").first).to_be_visible()
        if not page.locator("#moved-on").count():
            stored(page, lambda: page.keyboard.press("n"))
    assert sum(bool(entry.outcomes) for entry in served.table.store.entries()) == 3

    page.locator("#fight-menu summary").click()
    page.locator("#fight-menu").get_by_text("End the fight").click()
    stored(page, button(page, "Only end the fight").click)
    before = served.campaign.clock
    page.get_by_role("link", name="Recovery").click()
    expect(page.locator(".forecast")).to_be_visible()
    page.get_by_label("How long").fill("3")
    stored(page, button(page, "Let the time pass").click)
    expect(page.locator("#report")).to_contain_text("Time passes: 3 days")
    assert served.campaign.fight is None
    assert served.campaign.clock == before + 3 * DAY


def test_real_dice_are_asked_for_in_turn_and_a_wrong_face_changes_nothing(served, visit):
    served.open(campaign_of("zones", AXEMAN, GUARD))
    page = visit(served.base)
    card(page, "Wulf").get_by_role("link", name="Act: Wulf").click()
    stored(page, page.get_by_role("switch", name="Real dice").click)
    page.get_by_role("link", name="Wulf → Guard: Attack").click()
    page.locator("[name='details.defence']").select_option("none")
    page.locator("#action-form .primary").click()

    def enter(heading, words):
        expect(page.locator("#pause h2")).to_have_text(re.compile(heading, re.I))
        expect(page.locator("#pause .roll input")).to_be_focused()
        page.keyboard.type(words + "\n")

    before = served.revision
    enter("Wulf: attack", "15")
    enter("Wulf: .*zone", "3")
    for wrong, cause in [("4 7", "cannot show 7"), ("4 2 1", "3 faces were given")]:
        enter("Wulf: damage", wrong)
        expect(page.locator("#pause .roll .fault")).to_contain_text(cause)
        expect(page.locator("#pause .roll input")).to_have_value(wrong)
    assert served.revision == before
    stored(page, lambda: enter("Wulf: damage", "4 2"))

    expect(card(page, "Guard").locator(".wounds")).to_have_text("6")  # 4 + 2 + 3 - 3
    expect(page.locator(".entry.is-latest .entered")).to_have_count(3)


def test_three_orcs_keep_their_numbers_and_a_double_click_adds_once(served, visit):
    served.open(campaign_of("oblivion"))
    page = visit(served.base)

    def add(count):
        page.locator("#fight-menu summary").click()
        page.locator("#fight-menu").get_by_role("button", name="Add a fighter").click()
        for key, value in (ORC | {"count": count}).items():
            page.locator(f"[name='values.{key}']").fill(str(value))
        stored(page, page.locator("#dialog footer .primary").dblclick)

    add(3)
    damage(page, "Ork 3", 2)
    page.get_by_role("link", name="More for Ork 2").click()
    stored(page, button(page, "Remove").click)
    add(1)

    expect(page.locator(".card h3")).to_have_text(["Ork 1", "Ork 3", "Ork 4"])
    assert [card(page, f"Ork {n}").locator(".struck").count() for n in (1, 3, 4)] == [0, 2, 0]


def test_a_bad_value_is_marked_at_its_field_and_what_was_typed_stays(served, visit):
    served.open(campaign_of("zones"))
    page = visit(served.base + "fighters")
    button(page, "Add a fighter").click()
    page.locator("[name='values.name']").fill("Wulf")
    page.locator("[name='values.life']").fill("many")
    weapons = page.locator("[data-key=weapons]")
    for _ in range(2):  # the first row stays empty
        weapons.get_by_role("button", name="Add one").click()
    code = weapons.locator("[data-key=damage] input").last
    code.fill("2X6")
    button(page, "Add").click()

    expect(page.locator("[data-key=life] .fault")).to_contain_text("“many” is not a whole number")
    expect(page.locator("[name='values.life']")).to_be_focused()
    expect(code).to_have_attribute("aria-invalid", "true")
    expect(code).to_have_value("2X6")
    assert served.revision == 0

    page.locator("[name='values.life']").fill("30")
    code.fill("2w6 + 3")
    stored(page, button(page, "Add").click)
    (weapon,) = served.campaign.member("Wulf").fighter.profile.weapons
    assert str(weapon.damage) == "2W6+3"


def test_the_keys_undo_and_redo_and_the_command_line_shows_on_the_page(served, visit):
    served.open(campaign_of("oblivion", ORC))
    page = visit(served.base)
    stored(page, lambda: served.table.do(Ruling("damage", ["Ork"], {"amount": 4})))
    expect(page.locator(".card .struck")).to_have_count(4)
    stored(page, lambda: page.keyboard.press("Control+z"))
    expect(page.locator(".card .struck")).to_have_count(0)
    stored(page, lambda: page.keyboard.press("r"))
    expect(page.get_by_role("img", name="10 boxes: 4 struck, 0 circled")).to_be_visible()


def test_what_the_rules_forbid_can_be_overruled_and_the_log_shows_it(served, visit):
    quick, slow = AXEMAN | {"zp": 12}, AXEMAN | {"name": "Slow", "side": "foes", "zp": 5}
    served.open(campaign_of("zones", quick, slow)).do(StartFight())
    page = visit(served.base)
    card(page, "Slow").get_by_role("link", name="Slow", exact=True).click()
    page.get_by_role("link", name="Slow → Wulf: Attack").click()
    expect(page.locator("#action-form .notice")).to_have_text("It is not the turn of Slow.")
    stored(page, button(page, "Overrule and do it").click)
    expect(page.locator(".entry.is-latest summary")).to_contain_text("overruled")


def test_one_damage_falls_on_a_whole_side_and_the_fight_can_then_be_ended(served, visit):
    served.open(
        campaign_of("oblivion", ORC | {"name": "Mira", "side": "heroes"}, ORC | {"count": 3})
    )
    served.table.do(StartFight())
    page = visit(served.base)
    page.get_by_role("link", name="Damage: Ork 1").click()
    page.locator("[name='details.amount']").fill("10")
    page.get_by_text("The same for others").click()
    button(page, "The foes").click()
    stored(page, page.locator("#action-form .primary").click)
    assert [served.figures(who)["physical"] for who in (1, 2, 3, 4)] == [0, 10, 10, 10]
    page.locator("#end").click()
    stored(page, button(page, "Do all this").click)
    assert served.campaign.fight is None


def test_a_prepared_encounter_starts_with_the_heroes_and_asks_for_real_initiative(served, visit):
    mira = ORC | {"name": "Mira", "side": "heroes", "real_dice": True}
    served.open(campaign_of("oblivion", mira, ORC, ORC | {"name": "Troll", "encounter": "Bridge"}))
    page = visit(served.base)
    button(page, "Bridge").click()
    page.locator("#dialog .primary").click()
    expect(page.locator("#pause h2")).to_have_text("Mira: Initiative")
    stored(page, lambda: page.keyboard.type("4\n"))
    expect(page.locator("#place-1 b")).to_contain_text("10")  # BE 3 + AU 3 + 4
    assert sorted(page.locator(".order .name").all_inner_texts()) == ["Mira", "Troll"]


def test_a_name_is_dragged_along_the_order(served, visit):
    trio = [AXEMAN | {"name": name, "zp": zp} for name, zp in (("A", 12), ("B", 9), ("C", 5))]
    served.open(campaign_of("zones", *trio)).do(StartFight())
    page = visit(served.base)
    stored(page, lambda: page.locator("#place-3").drag_to(page.locator("#place-2")))
    expect(page.locator(".order .name")).to_have_text(["A", "C", "B"])


def test_names_stay_text_and_the_language_changes_only_labels(served, visit):
    served.open(campaign_of("zones", *(AXEMAN | {"name": name} for name in NAMES)))
    served.table.do(StartFight())
    served.table.do(Ruling("damage", NAMES, {"amount": 2}))
    page = visit(served.base)
    for language, round_one in [("Deutsch", "Runde 1"), ("Français", "Round 1")]:
        page.locator(".corner summary").click()
        with page.expect_navigation():
            button(page, language).click()
        expect(page.locator(".clock h1")).to_have_text(round_one)
        expect(page.locator(".card h3")).to_have_text(NAMES)
        expect(page.locator(".entry.is-latest .report b")).to_have_text(NAMES)
    phone = visit(served.phone(NAMES[2]), width=360)
    expect(phone.locator("#sheet h2")).to_have_text(NAMES[2])
    assert sorted(phone.locator(".figures b").all_inner_texts()) == sorted(NAMES)


def test_an_action_from_an_outdated_page_is_refused_with_a_reason(served, visit):
    served.open(example("zones")).do(StartFight(), DiceInput(seed=1))
    page = visit("about:blank")
    page.route("**/events*", lambda route: route.abort())
    page.goto(served.base)
    served.table.do(NextTurn())
    page.locator("#next").click()
    expect(page.locator("#toast")).to_contain_text("the campaign has changed since")
    assert served.revision == 2
    expect(page.locator("#page")).to_have_attribute("data-revision", "2")


def test_a_spreadsheet_is_uploaded_and_the_sheets_are_downloaded(served, visit):
    served.open(campaign_of("hv"))
    page = visit(served.base + "files")
    button(page, "Upload files").click()
    sheet = "Name;KO;LeP;Haarfarbe\r\nJörg;15;34;rot\r\n".encode("cp1252")
    upload = {"name": "helden.csv", "mimeType": "text/csv", "buffer": sheet}
    page.locator("[type=file]").set_input_files(upload)
    stored(page, page.locator("#dialog .primary").click)
    expect(page.locator(".remarks")).to_contain_text("Haarfarbe")
    page.keyboard.press("Escape")
    with page.expect_download() as download:
        button(page, "PDF").click()
    assert download.value.suggested_filename == "night.pdf"
    assert download.value.path().read_bytes().startswith(b"%PDF")


def test_the_lab_shows_a_chart_with_its_numbers_and_stops_long_work(served, visit):
    twins = [{"name": name, "side": name, "HP": 8, "skill": 10} for name in ("Left", "Right")]
    served.open(campaign_of("brawl", *twins))
    page = visit(served.base + "lab?kind=battle")
    page.get_by_text("Where it must be simulated").click()
    page.get_by_label("Runs").fill("10000000")
    button(page, "Work it out").click()
    button(page, "Stop").click()
    page.get_by_role("link", name="Duel").click()
    expect(page.locator("#pair")).to_be_visible()
    button(page, "Work it out").click()
    for name in ("Left", "Right"):  # identical duellists win equally often
        expect(page.get_by_role("row", name=f"{name} wins")).to_contain_text("50.0")
    expect(page.locator("#counted")).to_have_text("without the present wounds")
    expect(page.locator(".study img")).not_to_have_js_property("naturalWidth", 0)
    page.get_by_label("without the present wounds").uncheck()
    button(page, "Work it out").click()
    expect(page.locator("#counted")).to_have_text("with the present wounds")


def test_no_page_scrolls_sideways_at_360_px_in_german(served, visit):
    served.open(example("parlefer")).do(EditFighter(1, {"name": "W" * 200}))
    served.table.do(StartFight())
    served.table.do(Act(1, "attack", 5), DiceInput(overrule=True))
    page = visit(served.home, width=360, locale="de-DE")
    for path in (
        "../../",
        "",
        "?action=attack",
        *["fighters", "rest", "lab", "players", "rules", "files"],
    ):
        page.goto(served.base + path)
        assert page.evaluate("document.documentElement.scrollWidth") == 360, path


def test_a_turn_that_ended_by_itself_is_not_followed_by_an_accidental_pass(served, visit):
    served.open(example("parlefer")).do(StartFight(), DiceInput(seed=1))
    first = served.campaign.member(served.campaign.fight.acting)
    foe = next(m for m in served.campaign.present() if m.identity.side != first.identity.side)
    served.table.do(Act(first.id, "attack", foe.id), DiceInput(seed=1))
    name, before = served.campaign.member(served.campaign.fight.acting).name, served.revision
    page = visit(served.base)
    expect(page.locator("#moved-on")).to_contain_text(name)
    expect(page.locator("#next")).to_contain_text("Pass the turn")
    page.keyboard.press("n")
    expect(page.locator("#toast")).to_contain_text(f"It is already the turn of {name}.")
    assert served.revision == before
    stored(page, lambda: page.keyboard.press("n"))
    expect(page.locator("#moved-on")).to_have_count(0)


def test_enter_in_the_search_attacks_the_foe_found_or_chooses_the_friend(served, visit):
    served.open(campaign_of("zones", AXEMAN | {"name": "Éloïse", "zp": 12}, GUARD | {"count": 30}))
    served.table.do(StartFight())
    page = visit(served.base)
    for typed, wanted in [
        ("ard 17", "#card-18.is-target"),
        ("eloise", "#action-form.is-open .switch"),
    ]:
        page.keyboard.press("/")
        expect(page.locator("#filter")).to_be_focused()
        page.keyboard.type(typed + "\n")
        expect(page.locator(wanted)).to_be_visible()
        expect(page.locator("#filter")).not_to_be_focused()
        expect(page.locator(".card:visible")).to_have_count(31)


def test_small_sides_share_a_row(served, visit):
    served.open(campaign_of("zones", AXEMAN, GUARD, GUARD | {"name": "Wolf", "side": "pack"}))
    page = visit(served.base, width=1366)
    assert len({each.bounding_box()["y"] for each in page.locator(".card").all()}) == 1
