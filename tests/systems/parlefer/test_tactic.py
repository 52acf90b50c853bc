from collections import Counter
from fractions import Fraction
from itertools import product

from scathe.dice.enumerated import outcomes
from scathe.dice.seeded import SeededDice
from scathe.rules import Outcome
from scathe.systems.parlefer.harm import injury
from scathe.systems.parlefer.severity import LASTING
from scathe.systems.parlefer.system import SYSTEM
from tests.systems.parlefer.duelling import duel

ATTACK, TACTIC = SYSTEM.attack, SYSTEM.tactic
SUMS = [one + other for one, other in product(range(1, 6), repeat=2)]


def prepared(game):
    return ATTACK.strike(game["A"], TACTIC.order(game["A"])), ATTACK.guard(game["B"])


def test_the_odds_of_an_exchange_agree_with_counting_all_625_throws():
    expected = Counter()
    for attack, parry in product(SUMS, repeat=2):
        if attack > 7:
            expected[Outcome.MISS, None, False] += 1
        elif parry <= 6:
            expected[Outcome.WARDED, None, 7 - attack >= 6 - parry - 1] += 1
        else:
            net = 5 + 4 + 3 * (7 - attack) - 4
            expected[Outcome.HIT, 1 + net // 7, True] += 1
    strike, guard = prepared(duel(b={"skill": 6, "weapons": "mace", "armour": "leather"}))

    def exchange(dice):
        result = ATTACK.resolve(strike, guard, SYSTEM.bond(), dice)
        return result.outcome, result.on_target and result.on_target.severity, result.bond.lead

    assert outcomes(exchange) == {end: Fraction(count, 625) for end, count in expected.items()}


def test_under_the_tactic_equals_take_the_opening_equally_often():
    strike, guard = prepared(duel())
    assert outcomes(lambda dice: ATTACK.opening(strike, guard, dice))[True] == Fraction(1, 2)


def test_the_tactic_strikes_with_the_first_melee_weapon():
    assert TACTIC.order(duel({"weapons": ["bow", "mace", "dagger"]})["A"]).weapon == "mace"


def test_a_fighter_who_cannot_succeed_at_any_attack_has_lost():
    game = duel({"skill": 5})
    game.rule("damage", "A", amount=21)
    assert not SYSTEM.has_lost(game["A"])  # a roll of 2 still succeeds
    game.rule("correct", "A", wounds="very grave")
    assert SYSTEM.has_lost(game["A"])


def test_the_essence_is_the_pv_and_the_worst_wound_and_fights_like_the_whole():
    def seen(fighter):
        if SYSTEM.has_lost(fighter):
            return SYSTEM.state(fighter)
        strike = ATTACK.strike(fighter, TACTIC.order(fighter))
        return strike, ATTACK.guard(fighter), SYSTEM.health(fighter)

    dice, essences = SeededDice(0), set()
    for severities in product(LASTING, repeat=4):
        whole = reduced = duel()["A"]
        for severity in severities:
            if not SYSTEM.has_lost(whole):
                impact = injury(severity, whole.options)
                whole = ATTACK.suffer(whole, impact, dice)
                reduced = TACTIC.essence(ATTACK.suffer(reduced, impact, dice))
                assert seen(reduced) == seen(whole)
                essences.add(reduced)
    assert len(essences) <= 13 * 5 + 1
