from fractions import Fraction

import pytest

from scathe.dice import HOUSE
from scathe.dice.enumerated import outcomes
from scathe.errors import BadInput
from scathe.rules import Outcome
from scathe.systems.hv.attack import ATTACK
from scathe.systems.hv.options import Options
from scathe.systems.hv.order import Order
from scathe.systems.hv.system import SYSTEM
from tests.systems.hv.arena import HEAD, RIGHT_LEG, duel, fight, harm, said, shown

HIT = {"attack": 5, "defence": 19}


def test_the_odds_follow_the_lucky_and_the_fumbling_faces():
    game = duel(lucky_up_to=3, lucky_parry=20, fumble_from=13)
    blow = ATTACK.strike(game["Warrior"], Order()), ATTACK.guard(game["Orc"]), SYSTEM.bond()
    # AT 14 hits on 1 to 12. PA 10 falls to 2 against a lucky hit, yet 1 to 3 always succeed.
    warded = Fraction(9, 20) * Fraction(10, 20) + Fraction(3, 20) * Fraction(3, 20)
    assert outcomes(lambda dice: ATTACK.resolve(*blow, dice).outcome) == {
        Outcome.MISS: Fraction(8, 20),
        Outcome.WARDED: warded,
        Outcome.HIT: Fraction(12, 20) - warded,
    }


def test_a_damage_table_has_any_number_of_lines():
    game = duel(damage_thresholds="0,50", damage_injuries="1,4", damage_wounds="0,1")
    entry = game.attack("Warrior", "Orc", HIT | {"zone": RIGHT_LEG, "damage": 4})
    assert harm(game, "Orc") == (4, 0, 1)  # 8 passes half of KO 15
    assert any(step.basis is HOUSE and "threshold of 8" in str(step.text) for step in entry.steps)


def test_a_confirmed_hit_multiplies_exploding_damage():
    game = duel(lucky_damage=3, exploding_damage=True)
    rolls = {"attack": 1, "confirm": 2, "defence": 19, "zone": RIGHT_LEG, "damage": "6,1"}
    assert shown(game.attack("Warrior", "Orc", rolls), "Damage past armour") == 3 * (7 + 4)


def test_zones_and_the_cost_of_a_wound_reach_table_and_sheet():
    zones = {"head_faces": "2,19", "right_leg_faces": "4,6,20"}
    game = duel(**zones, wound_combat="5,1,1,2,2", row_penalties="0,0,0")
    game.attack("Warrior", "Orc", HIT | {"zone": RIGHT_LEG, "damage": 3})
    assert game.figures("Orc")["zones"] == {"head": 1}
    assert shown(game.attack("Orc", "Warrior", {"attack": 19}), "Attack value") == 12 - 5
    sheet = repr(SYSTEM.sheet(game["Orc"]))
    assert "AT, PA -5" in sheet
    assert f"4, 6, {HEAD}" in sheet


def test_the_fumble_table_is_the_groups():
    game = fight(fumble_table="1,12,12,12,12,12", fumble_initiative="0,7,0,0,0,0")
    entry = game.attack("Warrior", "Orc", {"attack": 20, "confirm": 20, "fumble": "=12"})
    assert "falls down" in said(entry)
    assert game["Warrior"].turn.initiative == 16 - 7


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"head_faces": "18,19,20"}, "head_faces: each face .* see 18"),
        ({"damage_thresholds": "20,40"}, "damage_injuries: 2 numbers"),
        ({"fumble_table": "2,5,8,10,11,11"}, "end with 12"),
        ({"wound_combat": "1,2"}, "5 numbers"),
    ],
)
def test_a_table_that_does_not_fit_is_refused(values, cause):
    with pytest.raises(BadInput, match=cause):
        Options(**values)
