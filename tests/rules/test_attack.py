"""The three sources of dice run the same attack, in every system."""

from collections import Counter

import pytest

from scathe.dice.entered import EnteredDice
from scathe.dice.enumerated import outcomes
from scathe.dice.seeded import SeededDice
from scathe.play.acting import scene_of
from scathe.rules.registry import system_ids
from tests.playing import example

RUNS = 4000


def first_attack(rules):
    """The first hero's attack on the first foe, as a rule of the dice alone."""
    campaign = example(rules)
    system = campaign.system
    scene = scene_of(campaign, campaign.group(["heroes"])[0], campaign.group(["foes"])[0])
    attack = system.action("attack")

    def rule(dice):
        after = attack.perform(scene, attack.details(), dice)
        return after.results[0].outcome, system.state(after.target), system.health(after.target)

    return rule


@pytest.mark.parametrize("rules", system_ids())
def test_the_enumerated_weights_sum_to_one_and_agree_with_seeded_play(rules):
    rule, dice = first_attack(rules), SeededDice(2)
    exact, seen = outcomes(rule), Counter(rule(dice) for _ in range(RUNS))
    assert sum(exact.values()) == 1
    assert len(exact) > 3
    assert set(seen) <= set(exact)
    for result, chance in exact.items():
        deviation = (chance * (1 - chance) * RUNS) ** 0.5
        assert abs(seen[result] - chance * RUNS) <= 4 * deviation + 1


@pytest.mark.parametrize("rules", system_ids())
def test_keeping_the_working_changes_no_result(rules):
    rule = first_attack(rules)
    for seed in range(100):
        assert rule(EnteredDice(seed)) == rule(SeededDice(seed))
