"""The exact duel, against sums worked by hand and against icepool."""

import dataclasses
from itertools import combinations_with_replacement

import pytest

from benchmarks.duel import ROSTER
from benchmarks.icepool_duel import win_chances
from scathe.odds import positions
from scathe.play.effects import AddEffect
from scathe.rules import Ties
from scathe.services import odds
from scathe.services.loading import load
from tests.playing import Game, campaign_of, example, slow

EXACT_OR_SIMULATED = pytest.mark.parametrize(
    ("simulation", "within"),
    [(odds.Simulation(), 1e-12), (odds.Simulation(runs=40_000, seed=1, always=True), 0.012)],
    ids=["exact", "simulated"],
)


def brawler(name, hit_points=1, skill=10, **more):
    """Hits with a chance of skill / 20, for one point."""
    return {"name": name, "hit_points": hit_points, "skill": skill, "damage": "1d1", **more}


def with_ties(campaign, ties):
    schedule = dataclasses.replace(campaign.system.schedule, ties=ties)
    return campaign.but(system=dataclasses.replace(campaign.system, schedule=schedule))


def values(found):
    return [chance.value for chance in (*found.wins.values(), found.all_down, found.stalemate)]


@EXACT_OR_SIMULATED
def test_who_strikes_first_wins_by_a_geometric_series(simulation, within):
    campaign = campaign_of("brawl", brawler("A", skill=10), brawler("B", skill=5))
    found = odds.duel(campaign, "A", "B", simulation=simulation)
    ends = 1 - 1 / 2 * 3 / 4
    assert values(found) == pytest.approx([0.5 / ends, 0.125 / ends, 0, 0], abs=within)
    assert found.mean_rounds.value == pytest.approx(1 / ends, abs=2 * within)
    rounds = [chance.value for chance in found.rounds[:3]]
    assert rounds == pytest.approx([ends * (1 - ends) ** n for n in range(3)], abs=within)
    assert (found.first_hit.value, found.second_hit.value) == (1, 0)


@EXACT_OR_SIMULATED
def test_in_a_simultaneous_phase_both_can_fall(simulation, within):
    campaign = with_ties(campaign_of("brawl", brawler("A"), brawler("B")), Ties.SIMULTANEOUS)
    found = odds.duel(campaign, "A", "B", simulation=simulation)
    assert values(found) == pytest.approx([1 / 3, 1 / 3, 1 / 3, 0], abs=within)
    assert found.second_hit.value == pytest.approx(1 / 3, abs=within)


@EXACT_OR_SIMULATED
@pytest.mark.parametrize(
    ("ties", "untouched"),
    [
        # A wins unhurt by a first hit with a chance of 2/3 as the first, and 1/3 as the second.
        # Against 2 hit points A must then also live through the rest of that round.
        (Ties.LOT_ONCE, (2 / 3 * 1 / 2 * 2 / 3 + 1 / 3 * 1 / 3) / 2),
        (Ties.LOT_EACH_ROUND, 1 / 3 * 1 / 2),
    ],
)
def test_a_lot_holds_for_the_fight_or_for_the_round(simulation, within, ties, untouched):
    campaign = with_ties(campaign_of("brawl", brawler("A"), brawler("B", 2)), ties)
    found = odds.duel(campaign, "A", "B", simulation=simulation)
    assert found.wins["A"].value == pytest.approx(untouched, abs=within)


@EXACT_OR_SIMULATED
def test_the_winner_keeps_what_the_loser_did_not_take(simulation, within):
    campaign = campaign_of("brawl", brawler("A", 4, skill=20), brawler("B", 3))
    winner = odds.duel(campaign, "A", "B", simulation=simulation).fates[0]
    assert [band.value for band in winner.bands] == pytest.approx(
        [0.25, 0.5, 0.25, 0, 0], abs=within
    )
    assert winner.health.value == pytest.approx(0.75, abs=within)


@EXACT_OR_SIMULATED
def test_an_effect_runs_out_in_mid_fight_and_leaves_a_stalemate(simulation, within):
    game = Game("brawl", brawler("A", skill=0), brawler("B", skill=0))
    game.do(AddEffect(["A"], "Blessing", 10, lasts=2))
    few = odds.Simulation(runs=2_000, seed=1, always=simulation.always)
    found = odds.duel(game.campaign, "A", "B", simulation=few)
    assert values(found) == pytest.approx([0.75, 0, 0, 0.25], abs=3 * within)
    assert found.mean_rounds.value == pytest.approx((0.5 + 2 * 0.25) / 0.75, abs=3 * within)


def test_two_who_cannot_hurt_each_other_are_in_stalemate():
    campaign = campaign_of("brawl", brawler("A", armour=5), brawler("B", armour=5))
    found = odds.duel(campaign, "A", "B")
    assert (found.sampling, found.mean_rounds, values(found)) == (None, None, [0, 0, 0, 1])


def test_a_duel_with_next_to_no_chance_of_harm_still_ends():
    tank = brawler("A", armour=119, damage="20d6")
    found = odds.duel(campaign_of("brawl", tank, tank | {"name": "B"}), "A", "B")
    assert values(found) == pytest.approx([0.5, 0.5, 0, 0])


@pytest.mark.parametrize("rules", ["oblivion", "parlefer"])
def test_identical_duellists_win_equally_often(rules):
    first = (campaign := example(rules)).present()[0]
    one, other = odds.duel(campaign, first.id, first.id).wins.values()
    assert one.value == pytest.approx(other.value, abs=1e-12)
    assert one.value > 0.4


def test_the_duel_agrees_with_icepool():
    found = odds.duel(load(ROSTER), "Mira", "Ork")
    peer = win_chances(10, (1, 3, 6))
    assert values(found) == pytest.approx(
        [peer["Mira"], peer["Ork"], peer["both down"], 0], abs=1e-12
    )


@pytest.mark.parametrize("rules", [slow("oblivion"), "parlefer"])
def test_every_pair_of_the_example_is_exact_and_complete(rules):
    campaign = example(rules)
    kinds = {member.fighter.profile: member.id for member in campaign.members.values()}
    for pair in combinations_with_replacement(kinds.values(), 2):
        found = odds.duel(campaign, *pair)
        assert found.sampling is None
        lengths = [chance.value for chance in (*found.rounds, found.later, found.stalemate)]
        assert sum(values(found)) == pytest.approx(1) == sum(lengths)


def test_forgetting_the_initiative_dice_of_duellists_changes_nothing():
    campaign = example("oblivion")
    tactic = dataclasses.replace(campaign.system.tactic, duellists=lambda *pair: pair)
    plain = campaign.but(system=dataclasses.replace(campaign.system, tactic=tactic))
    for other in ("Bruder Anselm", "Jorinde", "Ork 1", "Goblin"):
        short, full = (odds.duel(each, "Fenn", other) for each in (campaign, plain))
        assert values(short) == pytest.approx(values(full), abs=1e-12)


@pytest.mark.parametrize("limit", ["MOST_TRANSITIONS", "MOST_PATHS", "MOST_POSITIONS"])
def test_past_a_limit_the_duel_is_simulated_and_says_so(monkeypatch, limit):
    monkeypatch.setattr(positions, limit, 50)
    found = odds.duel(load(ROSTER), "Mira", "Ork", simulation=odds.Simulation(runs=2_000, seed=5))
    assert (found.sampling.runs, found.sampling.seed) == (2_000, 5)
    assert found.wins["Mira"].value == pytest.approx(0.282, abs=0.04)
