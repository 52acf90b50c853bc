"""The batched simulator: targeting, seeds, cores, caps and cancelling."""

import multiprocessing
import shutil

import pytest

from benchmarks.battle import by_c, four_of_each
from benchmarks.duel import ROSTER
from scathe.errors import BadInput
from scathe.odds import battle, simulation
from scathe.services import odds
from scathe.services.loading import load
from scathe.services.odds import Simulation, Targeting
from tests.playing import Game, campaign_of, example, slow


def brawler(name, side, hit_points=1, skill=20):
    return {"name": name, "side": side, "hit_points": hit_points, "skill": skill, "damage": "1d1"}


@pytest.mark.parametrize(
    ("targeting", "falls"),
    [
        (Targeting.RANDOM, [1 / 3, 1 / 3, 1 / 3]),
        (Targeting.WEAKEST, [0, 0.5, 0.5]),
        (Targeting.FOCUSED, [1, 0, 0]),
    ],
)
def test_the_one_blow_of_a_doomed_fighter_falls_as_the_targeting_says(targeting, falls):
    foes = brawler("Fresh", "b"), brawler("Hurt", "b", 2), brawler("Hurt too", "b", 2)
    game = Game("brawl", brawler("Doomed", "a", skill=21), *foes)
    for name in ("Hurt", "Hurt too"):
        game.rule("damage", name, amount=1)
    found = odds.battle(game.campaign, simulation=Simulation(seed=1, targeting=targeting))
    assert [fate.falls.value for fate in found.fates] == pytest.approx([1, *falls], abs=0.02)


def test_three_equal_sides_share_the_wins():
    found = odds.battle(
        campaign_of("brawl", *(brawler(side, side, 3, 10) for side in "abc")),
        simulation=Simulation(seed=1),
    )
    assert [chance.value for chance in found.wins.values()] == pytest.approx([1 / 3] * 3, abs=0.02)


def test_a_fight_that_never_ends_is_undecided():
    campaign = campaign_of("brawl", brawler("A", "a", skill=0), brawler("B", "b", skill=0))
    found = odds.battle(campaign, simulation=Simulation(runs=10, seed=1))
    assert (found.stalemate.value, found.mean_rounds) == (1, None)


def test_intervals_hold_the_true_chance_about_as_often_as_they_claim():
    campaign = campaign_of("brawl", brawler("A", "a", skill=10), brawler("B", "b", skill=5))
    runs = (odds.battle(campaign, simulation=Simulation(runs=200, seed=n)) for n in range(200))
    assert 180 <= sum(found.wins["a"].low < 0.8 < found.wins["a"].high for found in runs) <= 198


def test_a_result_repeats_with_the_seed_that_it_states():
    campaign = example("zones")
    first = odds.battle(campaign, simulation=Simulation(runs=200))
    assert odds.battle(campaign, simulation=Simulation(runs=200, seed=first.sampling.seed)) == first


def test_a_seed_gives_the_same_result_on_any_number_of_cores(monkeypatch):
    monkeypatch.setattr(simulation, "MOST_FIGHTS_IN_BATCH", 100)
    one, two = (
        odds.battle(load(ROSTER), simulation=Simulation(runs=450, seed=3, cores=cores))
        for cores in (1, 2)
    )
    assert one == two


@pytest.mark.parametrize("rules", [slow("oblivion"), "zones"])
def test_dropping_the_tables_every_round_changes_nothing(monkeypatch, rules):
    settings = Simulation(runs=5, seed=3)
    kept = odds.battle(example(rules), simulation=settings)
    monkeypatch.setattr(battle, "MOST_TABLE_BYTES", 0)
    assert odds.battle(example(rules), simulation=settings) == kept


class Enough(Exception):
    pass


@pytest.mark.parametrize("cores", [1, 2])
def test_raising_from_progress_cancels_the_work_and_its_processes(cores):
    def cancel(done):
        raise Enough

    settings = Simulation(runs=10_000_000, cores=cores)
    with pytest.raises(Enough):
        odds.battle(example("brawl"), simulation=settings, progress=cancel)
    assert multiprocessing.active_children() == []


def test_progress_rises_to_one():
    told = []
    odds.battle(example("brawl"), simulation=Simulation(runs=40_000), progress=told.append)
    assert told == sorted(told)
    assert (told[0], told[-1]) == (0, 1)


def test_a_missing_value_names_its_fighter_from_any_core():
    campaign = campaign_of("brawl", brawler("A", "a"), {"name": "B", "side": "b", "hit_points": 1})
    with pytest.raises(BadInput, match=r"B: .*skill"):
        odds.battle(campaign, simulation=Simulation(runs=40_000, cores=2))


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_four_against_four_agree_with_a_c_program(tmp_path):
    simulation = odds.Simulation(runs=30_000, seed=1)
    found = odds.battle(load(four_of_each(tmp_path)), simulation=simulation)
    assert found.wins["heroes"].value == pytest.approx(by_c(tmp_path, 300_000)[0], abs=0.008)
