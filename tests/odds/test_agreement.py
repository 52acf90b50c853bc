"""The duel solver, the batched simulator and the table's own engine play the same game."""

from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, stdev

import pytest

import scathe.odds
from scathe.play.options import under_options
from scathe.rules import State
from scathe.rules.registry import system_ids
from scathe.services import odds
from scathe.services.lineups import with_tactics
from scathe.services.odds import Simulation, Targeting
from tests.odds.at_the_table import play_fight
from tests.odds.fighters import FIGHTERS, four
from tests.playing import sized

DEVIATIONS = 4  # standard errors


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


def assert_the_table_agrees(campaign, sides, found, fights):
    random = Random(1)
    endings = [play_fight(campaign, [*sides], random) for _ in range(fights)]
    shares = map(fmean, zip(*(played(ending, sides) for ending in endings), strict=True))
    assert_near(shares, figures(found), fights)
    rounds = [ending.rounds for ending in endings]
    assert abs(fmean(rounds) - found.mean_rounds.value) <= DEVIATIONS * stdev(rounds) / sqrt(fights)


@sized("fights", 50, 300)
@pytest.mark.parametrize("rules", FIGHTERS)
def test_solver_simulator_and_table_agree_on_a_duel(rules, fights):
    campaign = four(rules)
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

    assert_the_table_agrees(campaign, {"A": "heroes", "B": "foes"}, exact, fights)


HOUSE_RULES = {
    "oblivion": {
        "wound_steps": "1,2,3,4,6",
        "success_on": 4,
        "exploding_dice": True,
        "initiative_sides": 10,
    },
    "zones": {"exploding_damage": True, "bonus_above": 10, "arm_penalties": "-3,-1,0,-2"},
    "parlefer": {"test_dice": "2d6", "longest_lead": 2, "every_defence": -2},
    "hv": {"damage_wounds": "1,1,2,3,4", "wound_initiative": "0,1,0,3,0", "fumble_from": 21},
}


@sized("fights", 40, 200)
@pytest.mark.parametrize("rules", FIGHTERS)
def test_odds_and_table_agree_under_house_rules(rules, fights):
    campaign = under_options(four(rules), HOUSE_RULES[rules])
    found = odds.duel(campaign, "A", "B", simulation=Simulation(seed=1))
    assert_the_table_agrees(campaign, {"A": "heroes", "B": "foes"}, found, fights)


@sized("fights", 25, 120)
@pytest.mark.parametrize(
    ("rules", "targeting"),
    [
        *((rules, Targeting.RANDOM) for rules in FIGHTERS),
        ("oblivion", Targeting.WEAKEST),
        ("parlefer", Targeting.FOCUSED),
    ],
)
def test_simulator_and_table_agree_on_a_battle(rules, targeting, fights):
    campaign = four(rules)
    settings = Simulation(runs=5_000, seed=1, targeting=targeting)
    found = odds.battle(campaign, ["A,C", "B,D"], simulation=settings)
    sides = {"A": "heroes", "C": "heroes", "B": "foes", "D": "foes"}
    campaign = with_tactics(campaign, [("A,B,C,D", f"target={targeting}")])
    assert_the_table_agrees(campaign, sides, found, fights)


def test_nothing_in_the_odds_names_a_system():
    source = "".join(p.read_text("utf-8") for p in Path(scathe.odds.__file__).parent.glob("*.py"))
    assert [name for name in system_ids() if name in source.lower()] == []
