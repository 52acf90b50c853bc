"""Oblivion's duel and its dying, restated from the rulebook with no code of Scathe's."""

from collections import Counter
from functools import cache
from math import comb
from typing import NamedTuple

import pytest

from scathe.services import danger
from scathe.services.danger import Outing
from scathe.services.odds import Setup, Simulation, Targeting
from tests.playing import campaign_of

BOXES, RUNS = 10, 4_000


class Fighter(NamedTuple):
    strength: int
    melee: int
    constitution: int


MIRA, MEDIC, OGRE, THUG = Fighter(4, 4, 3), Fighter(5, 4, 4), Fighter(7, 3, 4), Fighter(4, 3, 3)
ARMOUR, MEDICINE_DICE = 2, 6


def penalty(boxes):
    return sum(boxes >= step for step in (1, 3, 6))


@cache
def successes(dice, limit=99):
    found, dice = Counter(), max(0, dice)
    for n in range(dice + 1):
        found[min(n, limit)] += comb(dice, n) * 2 ** (dice - n) / 3**dice
    return found.items()


@cache
def blow(attacker, own, target, boxes):
    """The target's boxes afterwards. A sword does [St-1]M, which is Strength + 2."""
    after = Counter()
    for hits, p in successes(attacker.strength + attacker.melee - penalty(own), attacker.melee):
        for warded, q in successes(target.strength + target.melee - penalty(boxes), target.melee):
            for resisted, r in successes(2 * target.constitution - penalty(boxes)):
                harm = attacker.strength + 2 + hits - 1 - warded - ARMOUR - resisted
                after[boxes + max(0, harm) * (0 < hits >= warded)] += p * q * r
    return after


@cache
def duel(first, one, second, other):
    """The boxes of both when one has fallen. `first` strikes first."""
    endings, again = Counter(), 0
    for struck, p in blow(first, one, second, other).items():
        replies = {one: 1} if struck >= BOXES else blow(second, struck, first, one)
        for own, q in replies.items():
            if max(own, struck) >= BOXES:
                endings[own, struck] += p * q
            elif (own, struck) == (one, other):
                again = p * q
            else:
                endings.update({e: p * q * r for e, r in duel(first, own, second, struck).items()})
    return {ending: chance / (1 - again) for ending, chance in endings.items()}


def bleeds_to_death(overflow, dice):
    """Each minute one try, which needs the overflow + 1; then one more box."""
    if overflow > MIRA.constitution:
        return 1
    fails = sum(p for n, p in successes(dice) if n <= overflow)
    return fails * bleeds_to_death(overflow + 1, dice)


def entrant(name, fighter, side, initiative, **more):
    sword = {"name": "Blade", "damage": "[St-1]M", "reach": 1}
    fixed = {"agility": 3, "dexterity": 3, "attention": 3, "armour": ARMOUR, "defence": "parry"}
    own = {"name": name, "side": side, "initiative_bonus": initiative, "weapon": sword}
    return fighter._asdict() | fixed | own | more


CAMPAIGN = campaign_of(
    "oblivion",
    entrant("Mira", MIRA, "heroes", 40),
    entrant("Medic", MEDIC, "heroes", 20, medicine=MEDICINE_DICE - 3),
    entrant("Ogre", OGRE, "foes", 60),
    entrant("Thug", THUG, "foes", 60),
)


def rated(*foes, **outing):
    simulation = Simulation(runs=RUNS, seed=1, targeting=Targeting.FOCUSED)
    return danger.rate(CAMPAIGN, foes, Outing(**outing), simulation).danger


def near(chance):
    return pytest.approx(chance, abs=3.5 * (chance * (1 - chance) / RUNS) ** 0.5)


@pytest.mark.parametrize("helps", [True, False])
def test_death_after_the_fight_is_what_the_medic_cannot_prevent(helps):
    """The medic stands back until Mira falls, and then fights on alone."""
    falls = lost = saved = 0
    for (ogre, mira), p in duel(OGRE, 0, MIRA, 0).items():
        if mira >= BOXES:
            falls += p
            for (medic, _), q in duel(MEDIC, 0, OGRE, ogre).items():
                if medic >= BOXES:
                    lost += p * q
                else:
                    dies = bleeds_to_death(mira - BOXES, MEDICINE_DICE - penalty(medic))
                    saved += p * q * (1 - dies) * helps
    setup = Setup(tactics=[("Medic", "full-defence if allies >= 1")])
    found = rated("Ogre", setup=setup, helps=helps)
    assert saved > 0.1 or not helps
    assert found.wins_all.value == near(1 - lost)
    assert found.all_fall.value == near(lost)
    assert found.any_falls.value == found.any_dying_or_dead.value == near(falls)
    assert found.any_dead.value == near(falls - saved)
    assert [hero.dead.value for hero in found.heroes] == [near(falls - saved), near(lost)]
    assert found.most_at_risk.name == "Mira"


def test_wounds_are_carried_into_the_next_fight_unless_a_rest_heals_them():
    def wins(boxes):
        return [(mira, p) for (_, mira), p in duel(THUG, 0, MIRA, boxes).items() if mira < BOXES]

    once = sum(p for _, p in wins(0))
    twice = sum(p * q for mira, p in wins(0) for _, q in wins(mira))
    found = rated("Thug", "Thug", heroes="Mira")
    assert found.wins_all.value == near(twice)
    assert [fight.breaks.value for fight in found.fights] == [near(1 - once), near(once - twice)]

    simulation, care = Simulation(runs=500, seed=1), {"healer_dice": 20}
    outing = Outing(heroes="Medic", rest=(20, "days"), care=care)
    rested = danger.rate(CAMPAIGN, ["Thug", "Thug"], outing, simulation).danger
    fresh = sum(p for (_, medic), p in duel(THUG, 0, MEDIC, 0).items() if medic < BOXES)
    assert rested.wins_all.value == pytest.approx(fresh**2, abs=0.03)
