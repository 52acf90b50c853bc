"""The duel solver, the batched simulator and the table's own engine play the same game."""

from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, stdev

import pytest

import scathe.odds
from benchmarks.table_fights import play_fight
from scathe.rules import State
from scathe.rules.registry import system_ids
from scathe.services import odds
from scathe.services.odds import Simulation, Targeting
from tests.playing import campaign_of

DEVIATIONS = 4  # standard errors


def oblivion(name, strength, weapon, armour=0, **more):
    attributes = dict.fromkeys(("agility", "dexterity", "attention", "constitution"), 2)
    values = {"strength": strength, "melee": 3, "armour": armour, "weapon": weapon}
    return {"name": name, **attributes, **values, **more}


def zones(name, life, weapon, **more):
    values = {"life": life, "attack": 6, "defence": 0, "strength": 2, "weapon": weapon}
    return {"name": name, **values, **more}


def parlefer(name, skill, weapon, **more):
    values = {
        "strength": 13,
        "resistance": 1,
        "health": 1,
        "will": 1,
        "skill": skill,
        "dodge": 4,
        "weapon": weapon,
    }
    return {"name": name, **values, **more}


def hv(name, attack, weapon, **more):
    values = {"constitution": 20, "life": 10, "initiative": 2, "attack": attack, "parry": 8}
    return {"name": name, **values, "weapon": weapon, **more}


# Frail fighters, so that fights are short, and ties, lost rounds and changes of lead are frequent.
FIGHTERS = {
    "oblivion": (
        oblivion("A", 3, {"name": "Spear", "damage": "[St]M", "reach": 2}, armour=3),
        oblivion("B", 3, {"name": "Club", "damage": "[St]M", "mental": True}, armour=2),
        oblivion("C", 3, "Dagger"),
        oblivion("D", 2, "Sword"),
    ),
    "zones": (
        zones("A", 12, "1W6+5", armour=3),
        zones("B", 14, "2W4+2"),
        zones("C", 10, "1W6+3", zp=3),
        zones("D", 12, "1W6+2", zp=11),
    ),
    "parlefer": (
        parlefer("A", 8, "war axe"),
        parlefer("B", 6, "long sword", speed=8),
        parlefer("C", 7, "long sword"),
        parlefer("D", 7, "short sword"),
    ),
    "hv": (
        hv("A", 14, "1W4"),
        hv("B", 11, "1W4+1"),
        hv("C", 12, "1W6+4", constitution=12, life=14, armour=1),
        hv("D", 13, "1W6+3", constitution=12, life=14),
    ),
}


def figures(found):
    chances = [*found.wins.values(), found.all_down, found.first_hit, found.second_hit]
    chances += [chance for fate in found.fates for chance in (fate.falls, fate.dies, fate.dead)]
    return [chance.value for chance in chances]


def played(ending, sides):
    facts = [ending.sides == {side} for side in dict.fromkeys(sides.values())]
    facts += [not ending.sides, ending.hits == 1, ending.hits == 2]
    for state in map(ending.fallen.get, sides):
        facts += [state is not None, state in (State.DYING, State.DEAD), state is State.DEAD]
    return facts


def assert_near(shares, chances, runs):
    for share, chance in zip(shares, chances, strict=True):
        assert abs(share - chance) <= DEVIATIONS * sqrt(chance * (1 - chance) / runs) + 2 / runs


def assert_the_table_agrees(campaign, sides, found, fights, targeting=Targeting.RANDOM):
    random = Random(1)
    endings = [play_fight(campaign, sides, random, targeting) for _ in range(fights)]
    shares = map(fmean, zip(*(played(ending, sides) for ending in endings), strict=True))
    assert_near(shares, figures(found), fights)
    rounds = [ending.rounds for ending in endings]
    assert abs(fmean(rounds) - found.mean_rounds.value) <= DEVIATIONS * stdev(rounds) / sqrt(fights)


@pytest.mark.parametrize("rules", FIGHTERS)
def test_solver_simulator_and_table_agree_on_a_duel(rules):
    campaign = campaign_of(rules, *FIGHTERS[rules])
    exact = odds.duel(campaign, "A", "B")
    assert exact.sampling is None

    simulated = odds.duel(
        campaign, "A", "B", simulation=Simulation(runs=50_000, seed=1, always=True)
    )
    assert_near(figures(simulated), figures(exact), 50_000)
    for ours, true in zip(simulated.fates, exact.fates, strict=True):
        assert ours.health.value == pytest.approx(
            true.health.value, abs=ours.health.high - ours.health.low
        )
    assert simulated.mean_rounds.value == pytest.approx(exact.mean_rounds.value, rel=0.015)

    assert_the_table_agrees(campaign, {"A": "A", "B": "B"}, exact, 600)


@pytest.mark.parametrize(
    ("rules", "targeting"),
    [
        *((rules, Targeting.RANDOM) for rules in FIGHTERS),
        ("oblivion", Targeting.WEAKEST),
        ("parlefer", Targeting.FOCUSED),
    ],
)
def test_simulator_and_table_agree_on_a_battle(rules, targeting):
    campaign = campaign_of(rules, *FIGHTERS[rules])
    settings = Simulation(runs=5_000, seed=1, targeting=targeting)
    found = odds.battle(campaign, ["A,C", "B,D"], simulation=settings)
    assert_the_table_agrees(campaign, {"A": 1, "C": 1, "B": 2, "D": 2}, found, 200, targeting)


def test_nothing_in_the_odds_names_a_system():
    source = "".join(p.read_text("utf-8") for p in Path(scathe.odds.__file__).parent.glob("*.py"))
    assert [name for name in system_ids() if name in source.lower()] == []
