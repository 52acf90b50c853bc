from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product

import pytest

from scathe.dice.enumerated import outcomes
from scathe.dice.seeded import SeededDice
from scathe.rules import Move, Outcome, Situation
from scathe.services import odds
from scathe.systems.parlefer.harm import injury
from scathe.systems.parlefer.order import Order
from scathe.systems.parlefer.severity import LASTING
from scathe.systems.parlefer.system import SYSTEM
from tests.playing import example
from tests.systems.parlefer.arena import duel

ATTACK, TACTIC = SYSTEM.attack, SYSTEM.tactic
SUMS = [one + other for one, other in product(range(1, 6), repeat=2)]


def prepared(game):
    return ATTACK.strike(game["A"], Order(both_declare=True)), ATTACK.guard(game["B"])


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
    archer = duel({"weapons": ["bow", "mace", "dagger"]})["A"]
    assert TACTIC.adapt(archer, Move("attack"), Situation()).given("weapon") == "mace"
    assert TACTIC.adapt(archer, Move("attack"), Situation(is_distant=True)).given("weapon") == "bow"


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
        strike = ATTACK.strike(fighter, Order())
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


def test_every_duel_of_the_example_is_exact():
    campaign = example("parlefer")
    kinds = {member.fighter.profile: member.id for member in campaign.members.values()}
    for one, other in combinations(kinds.values(), 2):
        assert odds.duel(campaign, one, other).sampling is None


def test_a_duel_agrees_with_the_rules_worked_through_anew():
    """A: skill 7, short sword, leather. B: skill 6, war axe, dodge 7. Both have 14 PV."""
    losses, penalties = (0, 0, 2, 3, 4, 6, 8), (0, 0, 1, 2, 3, 4, 5)
    skills, speeds, fixed, protections = (7, 6), (0, -2), (4, 8), (5, 0)
    defences = ((7, 0), (7, -2))  # A parries, B dodges

    def exchange(who, sides):
        """Counts of (the leader, both sides) afterwards, out of 625."""
        other, ends = 1 - who, Counter()
        (left, worst), (score, speed) = sides[other], defences[other]
        for attack, defence in product(SUMS, repeat=2):
            mine = skills[who] - penalties[sides[who][1]] - attack
            theirs = score - penalties[worst] - defence
            if mine < 0 or theirs >= 0:
                ends[
                    who if mine >= 0 and mine + speeds[who] >= theirs + speed else other, sides
                ] += 1
            else:
                net = 5 + fixed[who] + 3 * (skills[who] - attack) - protections[other]
                severity = min(6, 1 + net // 7)
                hurt = (left - losses[severity], max(worst, severity if severity > 1 else 0))
                ends[who, (hurt, sides[1]) if who else (sides[0], hurt)] += 1
        return ends

    @cache
    def a_wins(sides):
        """If A leads, and if B does."""
        for who, (left, worst) in enumerate(sides):
            if left <= 0 or skills[who] - penalties[worst] < 2:
                return who, who
        (a, a_on), (b, b_on) = [
            (ends, sum(n * a_wins(new)[to] for (to, new), n in ends.items() if new != sides))
            for ends in (exchange(0, sides), exchange(1, sides))
        ]
        aa, ab, ba, bb = 625 - a[0, sides], a[1, sides], b[0, sides], 625 - b[1, sides]
        determinant = aa * bb - ab * ba
        return (a_on * bb + ab * b_on) / determinant, (b_on * aa + ba * a_on) / determinant

    leads = sum((1 + (b + 2 > a) - (b + 2 < a)) / 2 for a, b in product(SUMS, repeat=2)) / 625
    if_leading, if_not = a_wins(((14, 0), (14, 0)))
    game = duel({"armour": "leather"}, {"skill": 6, "weapons": "war axe", "dodge": 7})
    found = odds.duel(game.campaign, "A", "B").wins["A"].value
    assert found == pytest.approx(leads * if_leading + (1 - leads) * if_not)
