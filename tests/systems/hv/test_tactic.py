from fractions import Fraction
from itertools import permutations

import pytest

from scathe.dice.enumerated import outcomes
from scathe.dice.seeded import SeededDice
from scathe.rules import Outcome
from scathe.systems.hv.attack import ATTACK
from scathe.systems.hv.system import SYSTEM
from tests.playing import example
from tests.systems.hv.arena import duel, fight, next_round


def strike_of(fighter):
    return ATTACK.strike(fighter, SYSTEM.tactical_order(fighter))


def test_the_exact_odds_of_an_attack_are_those_worked_by_hand():
    game = duel()
    blow = strike_of(game["Warrior"]), ATTACK.guard(game["Orc"]), SYSTEM.bond()
    warded = Fraction(13, 20) * Fraction(10, 20) + Fraction(1, 20) * Fraction(5, 20)
    assert outcomes(lambda dice: ATTACK.resolve(*blow, dice).outcome) == {
        Outcome.MISS: Fraction(6, 20),
        Outcome.WARDED: warded,
        Outcome.HIT: Fraction(14, 20) - warded,
    }


def test_a_weapon_of_many_dice_still_has_exact_odds():
    game = duel({"weapons": "60W6"}, {"PA": 0})
    blow = strike_of(game["Warrior"]), ATTACK.guard(game["Orc"]), SYSTEM.bond()
    assert outcomes(lambda dice: ATTACK.resolve(*blow, dice).outcome)[Outcome.HIT] == Fraction(
        7, 10
    )


@pytest.mark.parametrize("total", [4, 9])
def test_one_who_recovers_spends_their_attack_on_getting_up_or_rearming(total):
    game = fight()
    game.attack("Warrior", "Orc", {"attack": 20, "confirm": 20, "fumble": f"={total}"})
    next_round(game)
    order = {"recover": True}
    assert game.attack("Warrior", "Orc", **order).outcomes == (Outcome.NO_ATTACK,)
    next_round(game)
    assert game.attack("Warrior", "Orc", {"attack": 19}, **order).outcomes == (Outcome.MISS,)


@pytest.mark.parametrize(
    ("weapons", "arm", "has_lost"),
    [
        ("Sword", "sword_arm", False),
        ("Spear", "sword_arm", True),
        ("Sword", "shield_arm", False),
        ("Spear", "shield_arm", True),
        ("Spear; Dagger", "shield_arm", False),
    ],
)
def test_one_who_cannot_attack_any_more_has_lost(weapons, arm, has_lost):
    game = duel({"weapons": weapons})
    game.rule("correct", "Warrior", **{arm: 3})
    assert SYSTEM.has_lost(game["Warrior"]) is has_lost


def facts(fighter):
    if SYSTEM.has_lost(fighter):
        return SYSTEM.state(fighter)
    rank, health = SYSTEM.schedule.rank(fighter), SYSTEM.health(fighter)
    return rank, health, SYSTEM.schedule.can_act(fighter), strike_of(fighter), ATTACK.guard(fighter)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"tracking": "life-points"},
        {"knock_out": "as-printed", "circled_half": "up"},
        {"damage_injuries": "0,1,1,2,2", "damage_wounds": "1,1,2,2,3"},
        {"wound_initiative": "0,3,0,4,1", "wound_third_damage_dice": "0,0,0,0,5"},
    ],
)
def test_the_essence_of_a_fighter_fights_just_as_the_fighter_does(options):
    fighters = {
        member.fighter.profile: member.fighter for member in example("hv", **options).present()
    }
    dice, essence = SeededDice(1), SYSTEM.tactic.essence
    for number, (actor, target) in enumerate(list(permutations(fighters.values(), 2)) * 10):
        order = SYSTEM.tactical_order(actor).but(non_lethal=number % 7 < 3)
        whole = SYSTEM.schedule.enter(target, False, dice)
        reduced = essence(whole)
        while not SYSTEM.has_lost(whole):
            blow = ATTACK.strike(actor, order), ATTACK.guard(whole), SYSTEM.bond()
            if impact := ATTACK.resolve(*blow, dice).on_target:
                whole = ATTACK.suffer(whole, impact, SeededDice(number))
                reduced = essence(ATTACK.suffer(reduced, impact, SeededDice(number)))
                assert facts(reduced) == facts(whole)
                assert essence(reduced) == reduced
