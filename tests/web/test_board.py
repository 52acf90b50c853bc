"""The game master's screen offers what can be done, and counts who is there."""

import re

import pytest
from msgspec.structs import replace

from scathe.play.acting import Act, Ruling
from scathe.play.fighters import AddFighter, EditFighter
from scathe.play.fights import NextTurn, StartFight
from scathe.services.table import DiceInput
from scathe.web import board
from tests.playing import campaign_of, example
from tests.web.test_pages import Untouched

WULF = {"name": "Wulf", "life": 30, "attack": 0, "zp": 12, "strength": 20, "weapons": "Speer"}
GUARDS = WULF | {"name": "Guard", "side": "foes", "zp": 5, "count": 25}


def offered(html):
    return re.findall(
        r'<option value="(\d+)"', re.search(r'(?s)name="target".*?</select>', html)[0]
    )


def first_buttons(html):
    return re.search(r'(?s)id="action-form".*?<div class="buttons">(.*?)</div>', html)[1]


def card_of(html, who):
    return re.search(rf'(?s)<article id="card-{who}".*?</article>', html)[0]


def test_a_card_follows_its_fighter_the_actor_and_the_language(served):
    table = served.open(campaign_of("zones", WULF, GUARDS | {"count": 2}))

    def card(query="?actor=1"):
        return card_of(served.get(query).text, 2)

    assert "?actor=1&amp;action=attack&amp;target=2" in card()
    assert "?actor=3&amp;action=attack&amp;target=2" in card("?actor=3")
    assert "action=attack" not in card("?actor=2") + card("")
    table.do(EditFighter(1, {"name": "Ulf"}))
    table.do(EditFighter(2, {"name": "Hans & Co", "hidden": True}))
    assert "Ulf → Hans &amp; Co: Attack" in card()
    assert ("Hidden" in card(), "Hidden" in card("?actor=1&lang=de")) == (True, False)
    assert not re.search("not in the fight|is-barred", card())
    table.do(StartFight([1, 3]), DiceInput(seed=1))
    assert re.search("(?s)not in the fight.*is-barred", card())


def test_the_last_opponent_is_remembered_through_a_long_round(served):
    table = served.open(campaign_of("zones", WULF, GUARDS))
    table.do(StartFight(), DiceInput(seed=1))
    miss = DiceInput(seed=1, rolls=[("attack", "2")], overrule=True)
    table.do(Act(1, "attack", 17), miss)
    table.do(Act(5, "attack", 1), miss)
    for _ in range(110):
        table.do(NextTurn())
    assert Untouched(served.get("?actor=1&action=attack").text).fields["target"] == "17"


def test_who_is_outside_the_fight_is_neither_offered_nor_counted(served):
    served.open(campaign_of("zones", WULF, GUARDS | {"count": 4})).do(StartFight([1, 2, 3]))
    html = served.get("?actor=1&action=attack").text
    assert offered(html) == ["2", "3"]
    assert "2 of 2 standing" in html
    assert offered(served.get("?actor=1&action=attack&target=5").text) == ["2", "3", "5"]


def test_a_target_that_the_rules_forbid_is_not_offered(served):
    table = served.open(example("parlefer"))
    table.do(StartFight(), DiceInput(seed=1))
    left_out = 0
    for seed in range(8):
        actor = served.campaign.fight.acting
        targets = offered(served.get(f"?actor={actor}&action=attack").text)
        left_out += len(served.campaign.present()) - 1 - len(targets)
        table.do(Act(actor, "attack", int(targets[0])), DiceInput(seed=seed))
        for other in served.campaign.present():
            form = board.action_form(
                served.campaign, {"actor": str(other.id), "action": "attack"}, ()
            )
            left_out += bool(form.barred_foes)
            assert form.attack_bar or not form.barred_foes & {m.id for m in form.targets}
    assert left_out


def test_with_an_empty_bow_the_attack_is_barred_and_reloading_is_at_hand(served):
    archer = {"name": "Mira", "weapons": "bow", "ranged": 3, "dexterity": 3, "strength": 3}
    archer |= {"agility": 9, "attention": 9, "constitution": 3}
    orc = archer | {"name": "Ork", "side": "foes", "agility": 1, "attention": 1}
    table = served.open(campaign_of("oblivion", archer, orc))
    table.do(StartFight(), DiceInput(seed=1))
    assert not re.search("is-barred|Reload", first_buttons(served.get("").text))
    table.do(Act(1, "attack", 2), DiceInput(seed=1, rolls=[("attack", "0")]))
    assert re.search("(?s)Reload.*is-barred.*reloaded first", first_buttons(served.get("").text))


def test_on_the_ground_the_attack_is_barred_and_getting_up_is_at_hand(served):
    table = served.open(example("hv"))
    table.do(StartFight(), DiceInput(seed=1))
    campaign = served.campaign
    actor = campaign.member(campaign.fight.acting)
    fallen = replace(actor, fighter=actor.fighter.with_turn(prone=True))
    served.open(campaign.with_members([fallen]), "fallen")
    assert re.search("(?s)Get up.*is-barred", first_buttons(served.get("").text))


@pytest.mark.parametrize(
    ("correction", "shown"),
    [
        ({"belly": 3, "bleeding": True}, "bleeding"),
        ({"left_leg": 3, "severed": "left_leg"}, "severed"),
        ({"injuries": 11, "stable": True}, "stable"),
    ],
)
def test_a_card_names_what_ails_a_hero_beside_the_boxes(served, correction, shown):
    served.open(campaign_of("hv", {"name": "Alrik", "KO": 12, "LeP": 36}))
    if "injuries" in correction:
        correction["injuries"] = served.campaign.member(1).fighter.profile.bearable + 1
    served.table.do(Ruling("correct", [1], correction))
    assert shown in re.search(r'(?s)id="card-1".*?</article>', served.get("").text)[0]


def test_a_new_encounter_is_not_given_the_name_of_one_that_waits(served):
    served.open(campaign_of("zones")).do(AddFighter(WULF | {"encounter": "encounter 2"}))
    assert 'value="Encounter 1"' in served.get("library/pick?new=yes").text
    served.table.do(AddFighter(WULF | {"encounter": "Encounter 1"}))
    assert 'value="Encounter 3"' in served.get("library/pick?new=yes").text
