import pytest

from scathe.play.rest import Nursing, PassTime
from scathe.rules import Outcome
from tests.systems.zones.arena import exhaustion, game, hurt, sizes, strike, tire


def test_the_variable_part_follows_the_options():
    table = game({"strength": 1}, bonus_above=12, lacking_strength=-1, exploding_damage=True)
    strike(table, attack=15, damage="6,2,1")
    assert sizes(table) == [9 + 3 - 1 + 3]


def test_exhaustion_is_a_share_of_the_constant():
    table = game(b={"armour": 20}, exhaustion_share=200)
    strike(table)
    assert exhaustion(table) == 6


@pytest.mark.parametrize(("roll", "outcome"), [(16, Outcome.MISS), (17, Outcome.HIT)])
def test_aiming_costs_what_the_group_says(roll, outcome):
    assert strike(game(aim_penalties="-3,-6"), attack=roll, aim="chest") is outcome


def test_healing_goes_at_the_groups_rates():
    table = game(own_healing=3, sleep_rate=5)
    hurt(table, 7)
    tire(table, 20)
    table.do(PassTime(3, "hours", [Nursing((), {"rest": "sleep"})]))
    assert exhaustion(table) == 5
    table.do(PassTime(2, "days"))
    assert sizes(table) == [1]


@pytest.mark.parametrize(("heals", "left"), [(False, [10]), (True, [])])
def test_a_tended_severe_wound_may_heal_without_a_first_treatment(heals, left):
    table = game(untreated_heals=heals)
    hurt(table, 10)
    table.do(PassTime(200, "days", [Nursing((), {"tended": True})]))
    assert sizes(table) == left
