"""Whatever values the options take, a game plays on, prints, and its odds forget nothing."""

import os
from random import Random

import pytest

from scathe.errors import BadInput
from scathe.play.options import under_options
from scathe.play.rest import Nursing, PassTime
from scathe.rules import Figures, Flag, OneOf, Whole
from scathe.rules.options import sections
from tests.odds.at_the_table import do, random_positions, with_random_tactics
from tests.odds.fighters import FIGHTERS, four

GAMES = 4 * int(os.environ.get("SCATHE_RANDOM_GAMES", "1"))


def other_value(key, random):
    def near(number):
        return max(key.least, min(key.most, random.choice([0, number + random.randint(-3, 3)])))

    match key:
        case Flag():
            return random.random() < 0.5
        case OneOf():
            return random.choice([*key.choices])
        case Whole() if key.default is not None:
            return near(key.default)
        case Figures():
            return [near(number) for number in key.default]
    return ""


def with_random_options(campaign, random):
    for name, key in campaign.options.keys.items():
        try:
            if random.random() < 0.5 and (value := other_value(key, random)) != "":
                campaign = under_options(campaign, {name: value})
        except BadInput:
            continue
    return campaign


@pytest.mark.parametrize("rules", FIGHTERS)
def test_a_fight_and_a_rest_are_played_under_any_options(rules):
    random = Random(rules)
    for _ in range(GAMES):
        campaign = with_random_tactics(with_random_options(four(rules), random), random)
        system, essence = campaign.system, campaign.system.tactic.essence
        for campaign in random_positions(campaign, [*"ABCD"], random):  # noqa: B020
            for fighter in (member.fighter for member in campaign.present()):
                assert system.sheet(fighter)
                assert system.state(essence(fighter)) is system.state(fighter)
                if not system.has_lost(fighter) and system.schedule.can_act(fighter):
                    stats = system.portrait.stats
                    assert [s.value for s in stats(essence(fighter))] == [
                        s.value for s in stats(fighter)
                    ]
        healer = next(iter(campaign.position.standing()), None)
        rested, _ = do(campaign, PassTime(3, "days", [Nursing((), {}, healer)]), random)
        assert rested.clock > campaign.clock


@pytest.mark.parametrize("rules", FIGHTERS)
def test_each_option_has_a_basis_and_one_section(rules):
    record = four(rules).system.options
    assert sorted(key.name for keys in sections(record).values() for key in keys) == sorted(
        record.keys
    )
    assert all(key.basis for key in record.keys.values())
