from fractions import Fraction
from math import comb

import pytest

from scathe.dice import HOUSE
from scathe.errors import BadInput
from scathe.render.language import Language
from scathe.rules import Outcome
from scathe.rules.options import basis_as_played
from scathe.services import odds
from scathe.systems.oblivion.notation import parse_damage
from scathe.systems.oblivion.options import Options
from tests.systems.oblivion.arena import MISS, boxes, fight, pair, pools, sums

HIT = {"attack": 3, "defence": 1, "resistance": 0}


@pytest.mark.parametrize(
    ("options", "fails"),
    [({"success_on": 4}, Fraction(1, 2)), ({"die_sides": 10, "success_on": 8}, Fraction(7, 10))],
)
def test_the_odds_count_other_successes(options, fails):
    game = pair({"ST": 1, "melee": 1}, {"melee": 0, "ST": 0, "defence": "parry"}, **options)
    assert odds.attack(game.campaign, "A", "B", {}).outcomes[Outcome.MISS].fraction == fails**2


def test_an_exploding_die_can_beat_more_successes_than_there_are_dice():
    one_die = {"ST": 1, "melee": 0, "defence": "parry"}
    game = pair(b=one_die, success_limit="none", exploding_dice=True)
    found = odds.attack(game.campaign, "A", "B", {}, rolls={"attack": "1"})
    assert found.outcomes[Outcome.WARDED].fraction == Fraction(1, 6) * Fraction(1, 3)


def test_resistance_rolls_the_same_dice_as_every_test():
    game = pair({"weapon": "1L"}, {"KO": 1}, success_on=4, resistance_dice=3)
    found = odds.attack(game.campaign, "A", "B", {"defence": "none"}, rolls={"attack": "1"})
    assert found.outcomes[Outcome.ABSORBED].fraction == Fraction(comb(3, 2) + 1, 8)


@pytest.mark.parametrize(
    ("code", "options", "expected"),
    [
        ("[St/2]M", {}, 3 + 3 + 1),
        ("M+[2GE/3-1]", {}, 3 + 3 - 1 + 1),
        ("[St×2]L", {"monitor_boxes": 20}, 1 + 10 + 1),
        ("[St-1]M", {"damage_levels": "1,2,4,7"}, 2 + 4 + 1),
        ("[St-1]M", {"attribute_damage": 0, "base_power": 3}, 3 + 2 + 1),
        ("3M", {"attribute_damage": 0, "base_power": 9, "success_power": 2}, 3 + 3 + 2),
    ],
)
def test_damage_is_level_and_power_and_the_lead_in_successes(code, options, expected):
    game = pair({"ST": 5, "weapon": code}, **options)
    game.attack("A", "B", HIT)
    assert boxes(game, "B") == (expected, 0)
    assert parse_damage(str(parse_damage(code))) == parse_damage(code)


def test_each_of_any_number_of_wound_steps_costs_a_die():
    game = pair(wound_steps="2,4,6,8")
    game.rule("damage", "A", amount=8)
    assert pools(game.attack("A", "B", MISS), "attack") == [8 - 4]


def test_a_changed_modifier_is_rolled_quoted_and_marked_as_house():
    game = fight(quick_attack_dice=-1, quick_attack_power=0)
    entry = game.attack("A", "B", HIT, manner="quick")
    assert (pools(entry, "attack"), sums(entry, "Power")) == ([7], [3])
    terms = [term for step in entry.steps for term in step.terms]
    assert [term.basis for term in terms if str(term.label) == "quick attack"] == [HOUSE]
    action, options = game.system.action("quick-attack"), game.campaign.options
    assert "-3 dice" in str(action.help)
    assert "-1 Würfel," in Language("de", game.system, options)(action.help)
    assert basis_as_played(action, options) is HOUSE


def test_a_success_must_be_on_the_die():
    with pytest.raises(BadInput, match="success_on: a die of 6 sides"):
        Options(success_on=7)
