"""The values that a fighter has now are those that the rules then roll with."""

import pytest

from scathe.play.effects import AddEffect
from scathe.play.fights import StartFight
from scathe.rules.registry import load_system
from tests.playing import Game, campaign_of

GAMES = ["oblivion", "zones", "parlefer", "hv"]


def summed(game, name):
    return [stat for stat in game.system.portrait.stats(game[name]) if stat.terms]


@pytest.mark.parametrize("rules", GAMES)
def test_an_effect_shows_in_attack_and_defence_as_a_term(rules):
    game = Game(rules)
    name = game.campaign.present()[0].name
    before = summed(game, name)
    game.do(AddEffect([name], "Curse", -2))
    after = summed(game, name)
    assert len(before) >= 2
    assert [stat.value - 2 for stat in before] == [stat.value for stat in after]
    assert all(sum(term.amount for term in stat.terms) == stat.value for stat in after)


@pytest.mark.parametrize("rules", GAMES)
def test_the_attack_is_rolled_with_the_terms_that_are_shown(rules):
    game = Game(rules)
    hero, *_, foe = (member.name for member in game.campaign.present())
    game.do(AddEffect([hero], "Curse", -2))
    shown = set(summed(game, hero)[0].terms)
    assert any(shown <= set(step.terms) for step in game.attack(hero, foe).steps)


@pytest.mark.parametrize("rules", GAMES)
def test_every_example_has_a_weapon_in_hand_in_a_fight(rules):
    game = Game(rules)
    game.do(StartFight())
    for member in game.campaign.present():
        assert str(next(iter(game.system.portrait.stats(member.fighter))).label) == "In hand"


@pytest.mark.parametrize(
    ("rules", "values"),
    [("hv", {"KO": 12, "LeP": 30}), ("zones", {"life": 20}), ("oblivion", {"constitution": 3})],
)
def test_what_a_fighter_has_no_values_for_is_left_out(rules, values):
    fighter = campaign_of(rules, {"name": "Odo"} | values).member("Odo").fighter
    labels = {str(stat.label) for stat in load_system(rules).portrait.stats(fighter)}
    assert not labels & {"Attack", "AT", "Parry", "PA", "Defence"}
