"""Tactics and best play, against a value iteration that shares no code with the product.

The game is the released plug-in with one more action, and none of the fields made for tactics.
"""

import dataclasses
from itertools import product
from random import Random

import pytest

from scathe import rules
from scathe.dice import HOUSE, Roll
from scathe.errors import MissingValue
from scathe.odds import positions
from scathe.odds.contest import Contest, Forgetting
from scathe.services import odds
from scathe.services.lineups import Setup
from scathe.text import Text
from scathe.turns.syntax import write_line
from tests.odds.at_the_table import with_random_tactics
from tests.odds.fighters import four, oblivion, parlefer, zones
from tests.odds.test_duel import EXACT_OR_SIMULATED, brawler, values, with_ties
from tests.playing import campaign_of

SMASH = Roll("smash", Text("Smash"))
POINTS = {"A": 5, "B": 4}
MOVES = {"attack": (0.5, 1), "smash": (0.3, 3)}  # the chance to hit, and the damage
BOTH = "best of attack, smash"


def smash(scene, details, dice):
    if dice.read(SMASH, 1, 20, lambda face: face > 6):
        return scene
    lost = min(scene.target.profile.hit_points, scene.target.condition.lost + 3)
    return scene.but(target=scene.target.with_condition(lost=lost))


def brawl():
    """A is faster, and as likely to hit as B."""
    campaign = campaign_of("brawl", *(brawler(name, points) for name, points in POINTS.items()))
    system, label = campaign.system, Text("Smash")
    action = rules.Action(id="smash", label=label, basis=HOUSE, targeted=True, perform=smash)
    schedule = dataclasses.replace(system.schedule, rank=lambda f: (f.profile.hit_points,))
    actions = (*system.actions, action)
    return campaign.but(system=dataclasses.replace(system, actions=actions, schedule=schedule))


def duel(campaign, simulation=None, first="A", second="B", **tactics):
    setup = Setup(
        surprised=tactics.pop("surprised", ()),
        approach=tactics.pop("approach", None),
        tactics=list(tactics.items()),
    )
    return odds.duel(
        campaign, first, second, setup=setup, simulation=simulation or odds.Simulation()
    )


def iterated(a_moves, b_moves):
    """A's chance to win. Each function gives the moves to choose from at (own, other) points."""
    states = list(product(range(1, POINTS["A"] + 1), range(1, POINTS["B"] + 1)))
    on_a, on_b = dict.fromkeys(states, 0.0), dict.fromkeys(states, 0.0)

    def after_a(move, a, b):
        if move == "flee":
            return 0
        chance, damage = MOVES[move]
        return chance * on_b.get((a, b - damage), 1) + (1 - chance) * on_b[a, b]

    def after_b(move, a, b):
        if move == "flee":
            return 1
        chance, damage = MOVES[move]
        return chance * on_a.get((a - damage, b), 0) + (1 - chance) * on_a[a, b]

    for _, (a, b) in product(range(200), states):
        on_a[a, b] = max(after_a(move, a, b) for move in a_moves(a, b))
        on_b[a, b] = min(after_b(move, a, b) for move in b_moves(b, a))
    return on_a[POINTS["A"], POINTS["B"]]


def always(*moves):
    return lambda own, other: moves


@EXACT_OR_SIMULATED
@pytest.mark.parametrize(
    ("lines", "moves"),
    [
        ("smash", always("smash")),
        ("smash if foe.hit_points_left >= 2", lambda a, b: ["smash" if b >= 2 else "attack"]),
        (
            "attack if health > 60% and foe.health > 25%; smash",
            lambda a, b: ["attack" if a > 3 and b > 1 else "smash"],
        ),
        ("flee if health <= 40%", lambda a, b: ["flee" if a <= 2 else "attack"]),
    ],
)
def test_the_first_line_whose_tests_hold_is_taken(simulation, within, lines, moves):
    found = duel(brawl(), simulation, A=lines)
    assert found.wins["A"].value == pytest.approx(iterated(moves, always("attack")), abs=within)


@pytest.mark.parametrize(
    ("a", "b", "b_moves"),
    [(BOTH, "attack", ["attack"]), ("best", "smash", ["smash"]), (BOTH, BOTH, MOVES)],
)
def test_best_play_is_the_value_of_the_game(a, b, b_moves):
    found = duel(brawl(), A=a, B=b)
    assert found.sampling is None
    assert found.wins["A"].value == pytest.approx(iterated(always(*MOVES), always(*b_moves)))


def test_the_advice_reads_back_as_a_tactic_and_beats_the_best_fixed_move():
    found = duel(brawl(), A=BOTH)
    (advice,) = found.advice
    fixed = max(iterated(always(move), always("attack")) for move in MOVES)
    assert advice.fixed.wins.value == pytest.approx(fixed)
    assert fixed + 0.01 < advice.advised.wins.value <= found.wins["A"].value + 1e-12
    followed = duel(brawl(), A="; ".join(map(write_line, advice.advised.lines)))
    assert followed.wins["A"].value == pytest.approx(advice.advised.wins.value)


def test_in_a_simultaneous_phase_best_play_does_no_worse_than_any_fixed_move():
    campaign = campaign_of("brawl", brawler("A", 4), brawler("B", 4)).but(system=brawl().system)
    campaign = with_ties(campaign, rules.Ties.SIMULTANEOUS)
    both = duel(campaign, A=BOTH, B=BOTH)
    assert both.wins["A"].value == pytest.approx(both.wins["B"].value)
    best = duel(campaign, A=BOTH).wins["A"].value
    assert best > max(duel(campaign, A=move).wins["A"].value for move in MOVES)


def test_a_fight_too_large_to_solve_ranks_tactics_and_says_so(monkeypatch):
    monkeypatch.setattr(positions, "MOST_POSITIONS", 5)
    found = duel(brawl(), odds.Simulation(runs=4_000, seed=1), A=BOTH)
    (advice,) = found.advice
    assert None not in (found.sampling, advice.sampling)
    chances = [candidate.wins.value for candidate in advice.ranking]
    assert chances == sorted(chances, reverse=True)
    assert found.wins["A"].value == pytest.approx(
        iterated(always(*MOVES), always("attack")), abs=0.06
    )


@EXACT_OR_SIMULATED
def test_the_fled_neither_stand_nor_fall(simulation, within):
    campaign = campaign_of("brawl", brawler("A", skill=11), brawler("B", 2))
    found = duel(campaign, simulation, B="flee if health < 100%")
    b = found.fates[1]
    assert b.flees.value == pytest.approx(0.55 / (1 - 0.45 * 0.5), abs=within)
    assert (b.falls.value, b.flees.value) == (0, found.wins["A"].value)


def test_morale_breaks_with_the_losses_of_a_side():
    wolves = [brawler(f"Wolf {n}", skill=0, side="foes", tactic="timid") for n in range(4)]
    campaign = campaign_of("brawl", brawler("A", skill=20), *wolves)
    found = odds.battle(campaign, simulation=odds.Simulation(runs=200, seed=1))
    assert sum(fate.falls.value for fate in found.fates) == pytest.approx(2)
    assert sum(fate.flees.value for fate in found.fates) == pytest.approx(2)
    assert found.mean_rounds.value == 2


def test_a_line_may_say_whom_to_attack():
    foes = [brawler(name, skill=20, side="foes") for name in "XYZ"]
    campaign = campaign_of("brawl", brawler("A", skill=21, tactic="target=Y"), *foes)
    found = odds.battle(campaign, simulation=odds.Simulation(runs=200, seed=1))
    assert [fate.falls.value for fate in found.fates] == [1, 0, 1, 0]


@EXACT_OR_SIMULATED
def test_a_tactic_that_cannot_end_the_fight_is_a_stalemate(simulation, within):
    simulation = odds.Simulation(runs=50, seed=1, always=simulation.always)
    found = duel(four("oblivion"), simulation, A="full-defence", B="full-defence")
    assert values(found) == [0, 0, 0, 1]


@EXACT_OR_SIMULATED
def test_a_line_that_was_never_taken_is_reported(simulation, within):
    found = duel(brawl(), simulation, A="smash if health <= 40%; flee if allies > 0; attack; smash")
    assert found.untaken == {"flee if allies > 0": ("A",), "smash": ("A",)}


ARCHERS = {
    "oblivion": (oblivion(3, "Bow", ranged=4), oblivion(3, "Sword")),
    "zones": (zones(12, {"name": "Sling", "damage": "1W6", "ranged": True}), zones(12, "1W6")),
    "parlefer": (parlefer(8, "bow"), parlefer(8, "long sword")),
}


def archer_and_foe(game):
    return campaign_of(game, *(f | {"name": n} for f, n in zip(ARCHERS[game], "AB", strict=True)))


@pytest.mark.parametrize("game", ARCHERS)
def test_during_the_approach_only_missiles_reach(game):
    simulation = odds.Simulation(runs=4_000, seed=1, always=True)
    near, far = (duel(archer_and_foe(game), simulation, approach=rounds) for rounds in (0, 4))
    assert far.wins["A"].low > near.wins["A"].high
    blunt = duel(archer_and_foe(game), simulation, "B", "B", approach=4)
    assert [chance.value for chance in blunt.rounds[:4]] == [0] * 4


def test_a_shot_at_arms_length_loses_the_foes_melee_in_dice():
    campaign = archer_and_foe("oblivion")
    usual, said = duel(campaign), duel(campaign, A="ranged-attack in_melee=3; reload")
    unhindered = duel(campaign, A="ranged-attack in_melee=0; reload")
    assert values(usual) == pytest.approx(values(said))
    assert usual.wins["A"].value < unhindered.wins["A"].value / 2


def test_the_surprised_win_less():
    campaign = four("oblivion")
    ready, unready = duel(campaign), duel(campaign, surprised=["A"])
    assert unready.wins["A"].value < ready.wins["A"].value - 0.02
    assert unready.surprised == ("A",)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["oblivion", "parlefer"])
def test_forgetting_changes_no_result_under_random_tactics(monkeypatch, game):
    random, compared = Random(game), 0
    numbers = ["health", "round", *(number.name for number in four(game).system.tactic.numbers)]
    monkeypatch.setattr(positions, "MOST_POSITIONS", 15_000)
    while compared < 4:
        campaign = with_random_tactics(four(game), random, known_numbers=numbers)
        try:
            with monkeypatch.context() as patch:
                patch.setattr(Contest, "forgetting", lambda *_: Forgetting())
                whole = duel(campaign, odds.Simulation(runs=1))
        except MissingValue:
            continue
        if whole.sampling is None:
            assert values(duel(campaign)) == pytest.approx(values(whole), abs=1e-9)
            compared += 1


def test_where_both_can_wait_neither_gains_by_any_fixed_move():
    campaign = four("oblivion")
    menu = "best of attack, full-defence, attack manoeuvre=Finte"
    found = duel(campaign, A=menu, B=menu)
    assert found.sampling is None
    for advice, name in zip(found.advice, "AB", strict=True):
        assert advice.fixed.wins.value <= found.wins[name].value + 1e-9
