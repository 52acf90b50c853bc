"""The rules under enumerated dice."""

from fractions import Fraction
from itertools import product
from random import Random

import pytest

from scathe.dice.enumerated import outcomes
from scathe.dice.seeded import SeededDice
from scathe.rules import Outcome, State
from scathe.systems.zones.harm import Exhaustion, injury
from scathe.systems.zones.system import SYSTEM
from tests.systems.zones.arena import game

ATTACK = SYSTEM.attack


def results(table, **order):
    strike = ATTACK.strike(table["A"], SYSTEM.action("attack").details(**order))
    guard = ATTACK.guard(table["B"])
    return outcomes(lambda dice: ATTACK.resolve(strike, guard, SYSTEM.bond(), dice))


def share(found, outcome):
    return sum(chance for result, chance in found.items() if result.outcome is outcome)


def mean_wound(found):
    hits = {r.on_target: chance for r, chance in found.items() if r.outcome is Outcome.HIT}
    return sum(ATTACK.harm(impact).amount * chance for impact, chance in hits.items())


def test_the_axe_with_no_bonus_is_stopped_in_1_of_12_and_wounds_for_61_ninths():
    # At -6 only a 20 hits, and its total of 14 gives no bonus.
    found = results(game({"attack": -6}, {"armour": 3}, bonus_from="total"), defence="none")
    hits = 1 - share(found, Outcome.MISS)
    assert share(found, Outcome.ABSORBED) / hits == Fraction(1, 12)
    assert mean_wound(found) / hits == Fraction(61, 9)


def test_a_whole_attack_agrees_with_counting_every_throw():
    d20, d6 = range(1, 21), range(1, 7)
    armour = [0 if zone in (1, 15, 16, 19, 20) else 6 for zone in d20]  # mail: no head or shins
    warded = wounds = 0
    for attack, defence, zone, one, two in product(d20, d20, d20, d6, d6):
        if attack + 4 >= 14 and defence + 2 >= attack + 4:
            warded += 1
        elif attack + 4 >= 14 and (variable := one + two + max(0, attack - 15)) > armour[zone - 1]:
            wounds += variable + 3 - armour[zone - 1]
    found, throws = results(game({"attack": 4}, {"defence": 2, "armour": "mail"})), 20**3 * 36
    assert sum(found.values()) == 1
    assert share(found, Outcome.WARDED) == Fraction(warded, throws)
    assert mean_wound(found) == Fraction(wounds, throws)


def seen(fighter):
    if (state := SYSTEM.state(fighter)) is not State.OK:
        return state
    strike = ATTACK.strike(fighter, SYSTEM.tactical_order(fighter))
    return strike, ATTACK.guard(fighter), SYSTEM.schedule.rank(fighter), SYSTEM.health(fighter)


@pytest.mark.parametrize(
    "options",
    [{}, {"wound_sizes": "1,5,9", "arm_penalties": "-1,-1,-5,-2", "fatal_from": "never"}],
)
def test_the_essence_of_a_fighter_fights_on_as_the_fighter_does(options):
    random, dice = Random(4), SeededDice(0)
    fresh = SYSTEM.schedule.enter(game(**options)["B"], False, dice)
    for _ in range(200):
        whole = folded = fresh
        while SYSTEM.state(whole) is State.OK:
            site = random.choice(fresh.options.zones).site
            wound = injury(random.choice([*range(1, 16), 30]), site, fresh.options)
            impact = random.choice([wound, wound, Exhaustion(random.randint(1, 5))])
            whole = ATTACK.suffer(whole, impact, dice)
            folded = SYSTEM.tactic.essence(ATTACK.suffer(folded, impact, dice))
            assert seen(folded) == seen(whole)
            assert len(folded.condition.wounds) <= 3
