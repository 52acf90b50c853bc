"""What reaches the players, and what does not."""

import re

import pytest
from playwright.sync_api import expect

from scathe.play.acting import Act, Ruling
from scathe.play.effects import AddEffect
from scathe.play.fighters import AddFighter, EditFighter, RemoveFighters
from scathe.play.fights import EndFight, MoveInOrder, NewInitiative, NextTurn, StartFight
from scathe.services.table import DiceInput
from tests.playing import campaign_of, example

SKILLED = {"strength": 4, "agility": 3, "dexterity": 3, "constitution": 3, "attention": 3}
MIRA = SKILLED | {"name": "Mira", "melee": 4, "weapons": {"name": "Sword", "damage": "900M"}}
ORC = SKILLED | {"name": "Ork", "side": "foes", "melee": 2}
ASSASSIN = ORC | {"name": "Nightshade", "note": "poisoned stiletto", "hidden": True, "armour": 897}
SECRETS = re.compile("nightshade|stiletto|897", re.IGNORECASE)


@pytest.fixture
def table(served):
    table = served.open(campaign_of("oblivion", MIRA, ORC))
    table.do(StartFight(), DiceInput(rolls=[("Mira:initiative", "6"), ("Ork:initiative", "1")]))
    return table


def all_that_mira_gets(served):
    page, token = served.phone("Mira"), served.token("Mira")
    with served.events(page) as events:
        first = next(events)
    answers = [served.client.get(page), served.api("/api/view", token=token)]
    answers += [served.client.get(page + "fighters/3"), served.api("/fighters/3", token=token)]
    headers = [{n: v for n, v in answer.headers.items() if n != "date"} for answer in answers]
    return first, [answer.text for answer in answers], headers


def test_nothing_that_a_hidden_fighter_does_changes_a_byte_of_what_players_get(served, table):
    table.do(NextTurn())
    before = all_that_mira_gets(served)
    table.store.undo()
    table.do(AddFighter(ASSASSIN | {"armour": 0}, join=True))
    table.do(MoveInOrder("Nightshade", before="Ork"))
    table.do(NextTurn())
    assert served.campaign.fight.acting == served.campaign.member("Nightshade").id
    for command in (
        Act("Nightshade", "shout"),
        AddEffect(["Nightshade"], "stiletto", 2),
        Ruling("damage", ["Nightshade"], {"amount": 2}),
        NewInitiative(["Nightshade"]),
        EditFighter("Nightshade", {"armour": 897}),
        NextTurn(),
        RemoveFighters(["Nightshade"]),
    ):
        assert all_that_mira_gets(served) == before
        table.do(command)
    table.store.undo()
    assert all_that_mira_gets(served) == before


def test_a_fight_of_hidden_fighters_changes_no_byte_of_what_players_get(served):
    table = served.open(campaign_of("oblivion", MIRA, ORC | {"hidden": True}, ASSASSIN))
    before = all_that_mira_gets(served)
    for command in (StartFight(["foes"]), *[NextTurn()] * 5, EndFight()):
        table.do(command)
        assert all_that_mira_gets(served) == before
    assert served.campaign.clock > 0


def test_removing_a_hidden_foe_does_not_bring_his_news_back(served, table):
    table.do(Ruling("damage", ["Ork"], {"amount": 1}))
    table.do(EditFighter("Ork", {"hidden": True}))
    before = all_that_mira_gets(served)
    table.do(RemoveFighters(["Ork"]))
    assert all_that_mira_gets(served) == before


def test_unseen_entries_neither_send_an_update_nor_push_the_news_away(served, table):
    table.do(AddFighter(ASSASSIN))
    with served.events(served.phone()) as events:
        assert "The fight begins" in next(events)[1]
        for _ in range(45):
            served.send("do/ruling", {"action": "heal", "targets[]": 3, "details.amount": 1})
        served.send("do/ruling", {"action": "damage", "targets[]": 2, "details.amount": 1})
        assert served.revision == 48
        _, view = next(events)
    assert "Damage: Ork" in view
    assert "The fight begins" in view


def test_the_assassin_stays_hidden_on_a_phone_and_once_revealed_shows_no_sum(served, table, visit):
    phone = visit(served.phone("Mira"), width=360)
    master = visit(served.base)
    table.do(AddFighter(ASSASSIN, join=True))
    table.do(Ruling("damage", ["Nightshade", "Ork"], {"amount": 1}))
    expect(phone.locator(".news")).to_contain_text("Damage: Ork")
    expect(phone.locator(".figures b")).to_have_text(["Mira", "Ork"])
    assert not SECRETS.search(phone.locator("#view").inner_html())

    master.get_by_role("link", name="More for Nightshade").click()
    master.get_by_role("button", name="Reveal").click()
    expect(phone.locator(".figures")).to_contain_text("Nightshade")
    rolls = [("attack", "2"), ("defence", "0"), ("resistance", "0")]
    table.do(Act("Mira", "attack", "Nightshade"), DiceInput(rolls=rolls))
    latest = phone.locator(".news li").first
    expect(latest).to_contain_text("Mira → Nightshade: Attack (hit)")
    assert not re.search(r"\d", latest.inner_text())
    assert not re.search("stiletto|897", phone.locator("#view").inner_html())


def test_healing_rolls_stay_with_the_game_master(served):
    patient, healer = {"name": "Wulf", "life": 30}, {"name": "Odo", "life": 20}
    table = served.open(campaign_of("zones", patient, healer | {"first_aid": 5, "heal_wounds": 5}))
    table.do(Ruling("damage", ["Wulf"], {"amount": 8, "zone": "chest"}))
    entry = table.do(Act("Odo", "Heilen von Wunden", "Wulf"), DiceInput(seed=1))
    assert any(step.rolled and step.rolled.secret for step in entry.steps)
    views = []
    for face in ("2", "3"):
        table.store.undo()
        table.do(Act("Odo", "Heilen von Wunden", "Wulf"), DiceInput(rolls=[("healing", face)]))
        views.append(served.client.get(served.phone("Wulf")).text)
    assert views[0] == views[1]
    news = served.api("/api/view", token=served.token("Wulf")).json()["news"][-1]
    assert re.fullmatch(r"Odo → Wulf: [\w ]+", news["headline"])
    assert news["lines"] == []


def test_neither_sheet_nor_news_tells_how_a_secret_treatment_went(served):
    patient, healer = {"name": "Wulf", "life": 60}, {"name": "Odo", "life": 20}
    table = served.open(campaign_of("zones", patient, healer | {"heal_wounds": 15}))
    table.do(Ruling("damage", ["Wulf"], {"amount": 8, "zone": "chest"}))
    tables, sizes, sheets = set(), set(), set()
    for face in ("1", "20"):
        table.do(Act("Odo", "Heilen von Wunden", "Wulf"), DiceInput(rolls=[("healing", face)]))
        tables.add(served.client.get(served.phone()).text)
        sizes.add(served.figures("Wulf")["life_left"])
        table.store.undo()
    for course in ({"treatment": "treated"}, {"tried": ["heal-wounds", "first-aid"]}):
        table.do(Ruling("correct", ["Wulf"], {"wounds": [{"size": 8, "zone": "chest"} | course]}))
        sheets.add(served.client.get(served.phone("Wulf")).text)
        table.store.undo()
    assert (len(sizes), len(tables), len(sheets)) == (2, 1, 1)


def test_the_countdown_of_a_dying_hero_stays_with_the_game_master(served):
    table = served.open(campaign_of("hv", {"name": "Alrik", "KO": 15, "LeP": 34}))
    screens, phones = set(), set()
    for rounds in (17, 43):
        table.do(Ruling("correct", ["Alrik"], {"injuries": 9, "countdown": rounds}))
        screens.add(served.get("dialogs/sheet?fighter=1").text)
        phones.add(served.client.get(served.phone("Alrik")).text)
        table.store.undo()
    assert (len(screens), len(phones)) == (2, 1)


def test_a_phone_says_that_it_is_out_of_date_and_catches_up_by_itself(served, table, visit):
    phone = visit(served.phone("Mira"), width=360, locale="de-DE")
    table.do(Ruling("damage", ["Ork"], {"amount": 1}))
    expect(phone.locator(".news li")).to_have_count(2)
    phone.context.set_offline(True)
    expect(phone.get_by_role("alert")).to_contain_text("nicht aktuell")
    for _ in range(3):
        table.do(Ruling("damage", ["Mira"], {"amount": 1}))
    struck = phone.locator("#sheet > .shapes .struck")
    expect(struck).to_have_count(0)
    phone.context.set_offline(False)
    expect(struck).to_have_count(3)
    expect(phone.locator("#offline")).to_be_hidden()
    phone.locator("#whole-sheet summary").click()
    assert phone.evaluate("document.documentElement.scrollWidth") == 360


def test_a_renewed_link_ends_an_open_page(served, table, visit):
    old = served.phone()
    phone = visit(old)
    served.send("renew/players")
    expect(phone.get_by_role("alert")).to_have_text("This link is no longer valid.")
    expect(phone.get_by_text("Mira")).to_have_count(0)
    assert served.client.get(old).status_code == 404
    assert served.client.get(served.phone()).status_code == 200


def test_a_heros_link_shows_no_sheet_once_the_fighter_is_no_hero(served, table):
    link = served.phone("Mira")
    assert 'id="sheet"' in served.client.get(link).text
    assert 'id="sheet"' not in served.client.get(served.phone()).text
    table.do(EditFighter("Mira", {"side": "foes"}))
    assert 'id="sheet"' not in served.client.get(link).text


def test_the_printed_link_follows_the_campaign_that_the_game_master_opens(served):
    served.open(example("brawl"))
    with served.events(served.site.players_link()) as events:
        assert "Waiting for the game master" in next(events)[1]
        served.get("")
        assert "Greta" in next(events)[1]
