"""A whole evening in a real Chromium: cards, foes in groups, and what follows a fight."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from scathe.api import Campaign
from scathe.play.acting import Ruling
from scathe.play.effects import AddEffect
from scathe.play.fighters import EditFighters, RemoveFighters
from scathe.play.fights import NextTurn, StartFight
from scathe.rules import DAY, State
from scathe.services.loading import load
from scathe.services.table import DiceInput, play
from scathe.services.tactics import PlayTactic
from tests.playing import Game, against
from tests.web.browsing import button, card, stored
from tests.web.seating import Seat, allow, pending

GAMES = ["oblivion", "zones", "parlefer", "hv"]
EXAMPLES = Path(__file__).parents[2] / "examples" / "own-actions"
OVERFLOW = """() => [document.documentElement, document.querySelector(".board")]
    .map((box) => box.scrollHeight - box.clientHeight + box.scrollWidth - box.clientWidth)"""


def four_against_six(rules):
    """In the thick of it: some hurt, one down, and an effect."""
    game = Game(rules)
    game.campaign = against(rules, 6)
    game.do(StartFight())
    for _ in range(11):
        game.do(PlayTactic())
    for amount in range(5, 30):
        if game.state(2) in (State.OK, State.INCAPACITATED):
            game.do(Ruling("damage", [2], {"amount": amount}))
    game.do(Ruling("damage", [1, "Goblin 1", "Goblin 5"], {"amount": 4}))
    game.do(AddEffect([3], "Segen", 1, lasts=3))
    return game.campaign


def press(page, key):
    stored(page, lambda: page.keyboard.press(key))


def acting(served):
    return served.campaign.member(served.campaign.fight.acting)


def by_key(page, key):
    """With the usual answer to any choice that the rules put to a person."""
    revision = int(page.locator("#page").get_attribute("data-revision"))
    page.keyboard.press(key)
    done = f"#page[data-revision='{revision + 1}']"
    while page.wait_for_selector(f"{done}, #pause[open]") and not page.locator(done).count():
        asked = page.locator("#pause form").element_handle()
        page.locator("#pause .primary").press("Enter")
        asked.wait_for_element_state("hidden")


@pytest.mark.parametrize("rules", GAMES)
def test_four_against_six_fit_a_small_laptop_with_all_their_values(served, visit, rules):
    served.open(four_against_six(rules))
    page = visit(served.base, 1280, "de-DE")
    page.set_viewport_size({"width": 1280, "height": 800})
    page.evaluate("document.fonts.ready")
    expect(page.locator("#live-odds")).to_be_visible()
    expect(page.locator(".card.ok .stats")).to_have_count(page.locator(".card.ok").count())
    assert page.evaluate(OVERFLOW) == [0, 0]


@pytest.mark.parametrize("rules", GAMES)
def test_a_round_of_ten_foes_takes_at_most_three_keys_and_each_one_undo(served, visit, rules):
    served.open(against(rules, 10))
    page = visit(served.base)
    page.locator("#start").click()
    expect(page.get_by_label("Foes of one kind share an initiative")).to_be_checked()
    stored(page, lambda: page.keyboard.press("Enter"))
    keys = 0
    while served.campaign.fight.round == 1 and not page.locator("#end").count():
        if acting(served).identity.is_hero:
            stored(page, lambda: served.table.do(NextTurn()))
        else:
            before, keys = served.campaign, keys + 1
            by_key(page, "f")
            expect(page.locator(".entry.is-latest .of-part").first).to_contain_text("Goblin")
            press(page, "u")
            assert served.campaign == before
            press(page, "r")
    assert 1 <= keys <= 3


def test_the_foes_wait_for_a_phone_which_learns_nothing_of_a_hidden_one(served):
    table = served.open(against("hv", 6))
    table.do(EditFighters(["Goblin 1", "Goblin 2", "Goblin 3"], {"hidden": True}))
    table.do(StartFight([1, "foes"]), DiceInput(1, [("Rondriga:initiative", "1")]))
    table.do(EditFighters(["foes"], {"attack": 19, "initiative": 40, "weapons": "1W6-5"}))
    allow(served, "act")
    seat = Seat(served, "Rondriga")
    while acting(served).identity.is_hero:
        table.do(NextTurn())
    before = served.revision
    served.send("do/play-foes", {"seed": 3})
    assert pending(served)
    while asked := seat.controls["asked"]:
        assert served.revision == before
        assert not any(f"Goblin {n}" in str(seat.view) for n in (1, 2, 3))
        seat.reply(next(iter(asked["defences"]), "")).raise_for_status()
    assert served.revision == before + 1
    assert len(table.read().last.parts) > 1
    assert not any(f"Goblin {n}" in str(seat.view) for n in (1, 2, 3))


def test_scripts_get_the_values_the_likely_action_and_the_parts_of_an_entry(served):
    table = served.open(against("hv", 3))

    def post(verb, **command):
        body = {"revision": served.revision, "command": command, "seed": 1}
        return served.api(f"/{verb}", body).raise_for_status().json()["entry"]

    post("start-fight", in_groups=True, surprised=["heroes"])
    goblin = served.api(f"/fighters/{acting(served).id}").json()
    attack = next(stat for stat in goblin["stats"] if stat["label"] == "AT")
    assert attack["value"] == sum(term["amount"] for term in attack["terms"]) > 0
    assert goblin["likely"]["action"] == "attack"
    assert len(post("play-foes")["parts"]) == 3
    assert post("roll", dice="1W1+2")["title"] == "Free roll: 1W1+2 → 3"
    post("after-fight", first_aid=True, clear=["Goblin 1"])

    script = Campaign(table.path)
    script.edit("foes", hidden=True)
    script.start_fight(surprised="heroes")
    script.share_initiative("foes")
    assert script.likely_action()["action"] == "attack"
    assert script.fighter("Goblin 2").stats["AT"] == attack["value"]
    assert len(script.play_foes(seed=1).outcomes) == 2
    script.damage("Goblin 2", "1W6", rolls={"amount": 4})
    assert script.note("Dusk.").title == "Dusk."
    script.end_fight(clear_foes=True)
    assert len(script.fighters()) == 4


def test_a_sum_and_the_sheet_are_a_click_and_a_key_away(served, visit):
    served.open(four_against_six("hv"))
    page = visit(served.base)
    card(page, "Goblin 4").locator(".stats summary").first.click()
    expect(card(page, "Goblin 4").locator(".stats [open]")).to_contain_text("wound")
    page.keyboard.press("s")
    expect(page.locator("#dialog h2")).to_have_text("Goblin 4")
    expect(page.locator("#dialog .stats")).to_be_visible()


def test_several_are_selected_to_be_harmed_edited_hidden_grouped_and_removed(served, visit):
    served.open(against("oblivion", 3)).do(StartFight())
    page = visit(served.base)
    bar = page.locator("#selection")

    def choose(label):
        expect(bar).to_be_hidden()
        for number in (1, 3):
            page.get_by_label(f"Select Goblin {number}").press("Space")
        bar.get_by_text(label, exact=True).press("Enter")

    def each(value):
        return [value(served.campaign.member(f"Goblin {number}")) for number in (1, 2, 3)]

    choose("Damage")
    amount, before = page.locator("[name='details.amount']"), served.revision
    expect(amount).to_be_focused()
    page.keyboard.type("0d6\n")
    expect(page.locator("#action-form .fault")).to_contain_text("has no dice")
    assert served.revision == before
    amount.fill("1d6")
    press(page, "Enter")
    first, second, third = each(lambda member: served.figures(member.name)["physical"])
    assert first == third > second == 0

    choose("Edit")
    page.locator("#dialog [name='values.armour']").fill("5")
    press(page, "Enter")
    assert each(lambda member: member.fighter.profile.armour == 5) == [True, False, True]
    stored(page, lambda: choose("Hide"))
    assert each(lambda member: member.identity.hidden) == [True, False, True]
    stored(page, lambda: choose("Share an initiative"))
    assert served.campaign.fight.groups == ((5, 7),)
    stored(page, lambda: choose("Remove"))
    assert list(served.campaign.members) == [1, 2, 3, 4, 6]


def test_one_key_does_what_is_needed_now(served, visit):
    game = Game("hv")
    game.do(StartFight())
    who = game.campaign.fight.acting
    served.open(game.campaign.with_fighters({who: game[who].with_turn(prone=True)}))
    page = visit(served.base)
    expect(page.locator("#action-form .strike")).to_contain_text("Get up")
    press(page, "a")
    assert str(served.table.read().last.deed) == "Get up"


@pytest.mark.parametrize("rules", GAMES)
def test_a_whole_evening_needs_nothing_but_the_browser(served, visit, rules):
    campaign, _ = play(load(EXAMPLES / f"{rules}.toml"), RemoveFighters(["foes"]))
    served.open(campaign)
    mage, rogue = (member.name for member in campaign.present())
    spell, poison = ("Fulminictus", "Drachenspeichel") if rules == "hv" else ("Firebolt", "Venom")
    page = visit(served.base + "encounters")
    for name in ("Ford", "Camp"):
        button(page, "Prepare an encounter").press("Enter")
        page.get_by_label("Name", exact=True).fill(name)
        page.locator("#dialog [name=count]").fill("2")
        page.get_by_role("searchbox").fill("wolf")
        page.keyboard.press("Enter")
        expect(page.locator("#chosen")).to_have_text(name)
        page.wait_for_load_state()

    def tools(name):
        choose(name, f"More for {name}")
        return page.locator("#action-form .tools")

    def choose(name, link):
        """The form may show that fighter already, and is fetched again all the same."""
        page.evaluate("void (patched = new Promise(r => document.addEventListener('patched', r)))")
        card(page, name).get_by_role("link", name=link, exact=True).press("Enter")
        page.evaluate("patched.then(() => 0)")
        expect(page.locator("#action-form h2")).to_have_text(name)

    def in_spite_of_the_turn(control):
        revision = served.revision
        control.press("Enter")
        done = f"#page[data-revision='{revision + 1}']"
        page.wait_for_selector(f"{done}, #pause[open] .caution")
        if not page.locator(done).count():
            expect(page.locator("#pause .notice")).to_contain_text("turn")
            assert served.revision == revision
            stored(page, lambda: page.locator("#pause .caution").press("Enter"))

    page.get_by_role("link", name="Game table").click()
    page.wait_for_url(served.base)
    for encounter in ("Ford", "Camp"):
        button(page, encounter).press("Enter")
        expect(page.locator("#dialog .primary")).to_be_focused()
        press(page, "Enter")
        runner = next(m.name for m in served.campaign.present() if not m.identity.is_hero)
        if encounter == "Ford":
            card(page, rogue).get_by_role("link", name=f"Damage: {rogue}").press("Enter")
            expect(page.locator("[name='details.amount']")).to_be_focused()
            stored(page, lambda: page.keyboard.type("1d3\n"))
            tools(rogue).get_by_text("Add an effect").press("Enter")
            page.locator("#dialog [name=name]").fill(poison)
            press(page, "Enter")
            expect(card(page, rogue)).to_contain_text(poison)
            in_spite_of_the_turn(tools(runner).get_by_text("Flee"))
            choose(mage, mage)
            page.locator("summary", has_text="All actions").press("Enter")
            page.locator("#action-form").get_by_role("link", name=spell).first.press("Enter")
            expect(page.locator("#action-form h2")).to_contain_text(spell)
            in_spite_of_the_turn(page.locator("#action-form footer button").first)
        for _ in range(200):
            if page.locator("#end").count():
                break
            by_key(page, "t" if acting(served).identity.is_hero else "f")
        page.keyboard.press("e")
        expect(page.locator("#dialog .primary")).to_be_focused()
        by_key(page, "Enter")
        assert [member.name for member in served.campaign.present()] == [mage, rogue]

    page.keyboard.press("d")
    expect(page.locator("#dialog [name=dice]")).to_be_focused()
    stored(page, lambda: page.keyboard.type("2d6\n"))
    page.keyboard.press("j")
    page.locator("#dialog textarea").fill("They make camp.")
    stored(page, lambda: button(page, "Save").press("Enter"))
    before = served.campaign.clock
    page.get_by_role("link", name="Recovery").click()
    page.wait_for_url(served.base + "rest")
    page.get_by_label("How long").fill("7")
    stored(page, button(page, "Let the time pass").click)
    assert served.campaign.clock == before + 7 * DAY
    titles = " ".join(str(entry.title) for entry in served.table.store.entries())
    assert all(word in titles for word in (spell, poison, "Flight", "2W6", "They make camp."))
