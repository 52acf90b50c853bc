"""After `correct`, the consequences follow the wounds."""

import pytest

from scathe.play.fights import StartFight
from scathe.rules import State
from tests.playing import Game


def listed(game, name):
    """The wounds as the form shows them."""
    return game.system.action("correct").prefill(game[name])["wounds"]


def test_oblivion_fewer_boxes_raise_the_dead():
    game = Game("oblivion")
    game.rule("damage", "Mira", amount=30)
    game.rule("correct", "Mira", physical=10)
    assert game.state("Mira") is State.DYING


def test_zones_death_goes_with_its_wound_and_not_with_a_further_one():
    game = Game("zones")
    game.rule("correct", "Wilderer", wounds="14 heart")
    assert game.state("Wilderer") is State.DEAD
    game.rule("correct", "Wilderer", wounds="0")
    assert game.state("Wilderer") is State.OK
    game.rule("correct", "Wilderer", dead=True)
    game.rule("correct", "Wilderer", wounds="2")
    assert game.state("Wilderer") is State.DEAD


@pytest.mark.parametrize("change", [{"size": 3}, {"zone": "chest"}])
def test_zones_unconsciousness_comes_and_goes_with_a_severe_head_wound(change):
    game = Game("zones")
    game.rule("correct", "Wulfgar", wounds="9 head")
    assert game.state("Wulfgar") is State.UNCONSCIOUS
    game.rule("correct", "Wulfgar", wounds=[listed(game, "Wulfgar")[0] | change])
    assert game.state("Wulfgar") is State.OK


def test_zones_lost_zp_go_with_their_wound():
    game = Game("zones")
    game.do(StartFight())
    game.rule("correct", "Wulfgar", wounds="9 chest; 5 chest", zp_lost=4)
    game.rule("correct", "Wulfgar", wounds="5 chest")
    assert game["Wulfgar"].turn.zp_lost == 1


def test_hv_unconsciousness_and_bleeding_come_and_go_with_the_third_wound():
    game = Game("hv")
    for wounds, state in [(2, State.OK), (3, State.UNCONSCIOUS), (1, State.OK)]:
        game.rule("correct", "Alrik", belly=wounds)
        assert game.state("Alrik") is state
        assert (game["Alrik"].condition.bleeding is not None) == (wounds == 3)


def test_hv_initiative_comes_back_with_a_head_wound_removed():
    game = Game("hv")
    game.do(StartFight())
    before = game["Alrik"].turn.initiative
    game.rule("correct", "Alrik", rolls={"daze": "3,4"}, head=1)
    assert game["Alrik"].turn.initiative == before - 7
    game.rule("correct", "Alrik", head=0)
    assert game["Alrik"].turn.initiative == before


def test_hv_a_limb_and_a_life_come_back_only_with_less_harm():
    game = Game("hv")
    game.rule("correct", "Alrik", left_leg=3, severed="left_leg", dead=True)
    game.rule("correct", "Alrik", injuries=1)
    assert game.state("Alrik") is State.DEAD
    game.rule("correct", "Alrik", left_leg=1)
    assert game.state("Alrik") is State.OK


@pytest.mark.parametrize(("was", "now", "days"), [("light", "grave", 30), ("grave", "light", 5)])
def test_parlefer_bleeding_and_healing_time_follow_the_severity(was, now, days):
    game = Game("parlefer")
    game.rule("correct", "Gaspard", wounds=was)
    game.rule("correct", "Gaspard", wounds=[listed(game, "Gaspard")[0] | {"severity": now}])
    assert listed(game, "Gaspard") == [{"severity": now, "bleeding": now, "days": days}]
