"""A fight in each game, with the game master and three phones."""

import pytest
from playwright.sync_api import expect

from scathe.play.fights import StartFight
from scathe.rules import State
from scathe.services.table import DiceInput
from tests.playing import example
from tests.web.browsing import button
from tests.web.seating import Seat, allow, pending

WIDTH = 360
MOST_TURNS = 40


def tap(page, target):
    """Far enough from the last tap to be no double click."""
    page.keyboard.press("Shift")
    target.click()


def fits(phone):
    return phone.evaluate("document.documentElement.scrollWidth") == WIDTH


class Evening:
    """The first hero types real dice, the second lets the program roll, and the third proposes."""

    def __init__(self, served, visit, rules):
        self.served = served
        served.open(example(rules))
        self.heroes = [m for m in served.campaign.present() if m.identity.is_hero][:3]
        self.master = visit(served.base + "players")
        for place, mode in enumerate(("Act", "Act", "Propose")):
            panel = self.master.locator(".links li").filter(has_text=self.heroes[place].name)
            tap(self.master, button(panel, mode))
            expect(button(panel, mode)).to_have_attribute("aria-pressed", "true")
        self.master.goto(served.base)
        self.phones = {hero.id: visit(served.phone(hero.name), WIDTH) for hero in self.heroes}
        self.seats = {hero.id: Seat(served, hero.name) for hero in self.heroes}
        self.attacked, self.defended = set(), set()

    def posted(self, page, act):
        with page.expect_response(lambda answer: answer.request.method == "POST") as answer:
            act()
        assert answer.value.ok, answer.value.text()

    def caught_up(self):
        for who, phone in self.phones.items():
            revision = str(self.seats[who].view["revision"])
            expect(phone.locator("#view")).to_have_attribute("data-revision", revision)
        revision = str(self.served.revision)
        expect(self.master.locator("#page")).to_have_attribute("data-revision", revision)
        expect(self.master.locator("#pending article")).to_have_count(len(pending(self.served)))

    def dice_button(self, who, form):
        return form.locator("footer button").nth(int(who == self.heroes[0].id))

    def see_it_through(self):
        while waiting := pending(self.served):
            self.caught_up()
            awaited = waiting[0]["awaited"]
            if awaited and awaited[-1]["on_phone"]:
                self.answer(awaited[-1])
            else:
                self.posted(self.master, lambda: self.master.keyboard.press("y"))
        self.caught_up()

    def answer(self, awaited):
        who, asked = awaited["who"], awaited["asked"]
        phone = self.phones[who]
        expect(self.master.locator("#pending")).to_contain_text(f"Waiting for {awaited['name']}")
        form = phone.locator(f"#reply-reply-{asked['ticket']}")
        expect(phone.locator(".turn.asked")).to_be_in_viewport()
        if asked["defences"]:
            if who not in self.defended:
                phone.reload()
            self.defended.add(who)
            choice = self.dice_button(who, form)
        elif who == self.heroes[0].id:
            choice = form.locator(".keypad button, .choices button").nth(1)
        else:
            choice = button(form, "Roll it for me")
        expect(choice).to_be_visible()
        assert fits(phone)
        self.posted(phone, lambda: tap(phone, choice))

    def hero_turn(self, who):
        phone, form = self.phones[who], self.phones[who].locator("#usual-attack")
        expect(phone.locator(".turn.own")).to_have_text("It is your turn!")
        if who in self.attacked and not self.served.campaign.system.schedule.paired:
            return self.posted(phone, lambda: tap(phone, button(phone, "End the turn")))
        if not self.served.campaign.system.schedule.paired:
            tap(phone, form.locator("[data-key=target] label").last)
        assert fits(phone)
        self.attacked.add(who)
        return self.posted(phone, lambda: tap(phone, self.dice_button(who, form)))

    def other_turn(self, actor):
        campaign, served = self.served.campaign, self.served
        standing = [who for who in self.phones if campaign.state(campaign.members[who]) is State.OK]
        spared = sorted(standing, key=self.defended.__contains__)
        target = [*campaign.position.owed(actor), *spared][0]
        answer = served.send("do/act", {"actor": actor, "target": target})
        if not answer.is_success or "dialog" in answer.json():
            self.posted(self.master, lambda: self.master.keyboard.press("n"))
            return
        self.see_it_through()
        if served.campaign.fight.acting == actor and not campaign.system.schedule.paired:
            served.send("do/next-turn")


@pytest.mark.parametrize("rules", ["oblivion", "zones", "parlefer", "hv"])
def test_a_fight_with_three_phones(served, visit, rules, monkeypatch):
    monkeypatch.setattr("scathe.limits.PLAYER_BURST", 10**6)
    evening = Evening(served, visit, rules)
    master, heroes = evening.master, set(evening.phones)
    others = [m for m in served.campaign.present() if m.identity.is_hero and m.id not in heroes]
    tap(master, button(master, "Start a fight"))
    for member in others:
        master.locator("#dialog").get_by_label(member.name).first.uncheck()
    evening.posted(master, lambda: master.locator("#dialog .primary").press("Enter"))
    evening.see_it_through()
    for _ in range(MOST_TURNS):
        campaign = served.campaign
        able = {who for who in heroes if campaign.state(campaign.members[who]) is State.OK}
        if evening.attacked >= able and evening.defended:
            break
        acting = campaign.fight.acting
        (evening.hero_turn if acting in heroes else evening.other_turn)(acting)
        evening.see_it_through()
    else:
        pytest.fail("not every hero came to attack")
    notices = " ".join(str(n) for entry in served.table.store.entries() for n in entry.notices)
    for words in ("Sent by the player", "and accepted", "Answered by phone", "Typed dice"):
        assert words in notices


def test_the_game_master_changes_a_proposal_that_a_player_lined_up(served, visit):
    table = served.open(example("oblivion"))
    table.do(StartFight(), DiceInput(seed=1))
    allow(served, "propose")
    campaign = served.campaign
    hero = next(
        m for m in campaign.present() if m.identity.is_hero and m.id != campaign.fight.acting
    )
    phone, master = visit(served.phone(hero.name), WIDTH), visit(served.base)
    tap(phone, phone.get_by_text("Line up an attack"))
    tap(phone, button(phone, "Line it up"))
    expect(master.locator("#pending")).to_contain_text(f"Lined up: {hero.name}")
    while served.campaign.fight.acting != hero.id:
        served.send("do/next-turn")
    tap(phone, button(phone.locator("#lined-up"), "Propose"))
    expect(phone.locator("#sent")).to_contain_text("Proposed to the game master.")
    tap(master, button(master, "Change"))
    modifier = master.locator("#dialog").get_by_label("Modifier to the attack")
    modifier.fill("-1")
    modifier.press("Enter")
    expect(phone.locator("#rolls")).to_contain_text("1 (situation)")
    tap(phone, phone.get_by_text("When will I be fit?"))
    expect(phone.locator("#outlook")).to_contain_text("fit now")


def test_the_tables_link_shows_turn_and_last_action_large_on_a_television(served, visit):
    served.open(example("zones")).do(StartFight(), DiceInput(seed=1))
    screen = visit(served.phone(), 1920)
    campaign = served.campaign
    actor = campaign.members[campaign.fight.acting]
    target = next(m for m in campaign.present() if m.identity.side != actor.identity.side)
    served.send("do/act", {"actor": actor.id, "target": target.id})
    expect(screen.locator("#last")).to_contain_text(f"{actor.name} → {target.name}")
    for part in ("#last p", ".turn", ".figures [aria-current] b"):
        expect(screen.locator(part)).to_be_in_viewport()
        assert screen.locator(part).evaluate("e => parseFloat(getComputedStyle(e).fontSize)") > 36
