"""The solver and the simulator are held to the table's turn, one transition at a time.

From random positions under random tactics, or random own actions and effects, the table's turn is
run once for each way in which its dice can fall. The solver must find the same chances, and the
simulator must come near them.
"""

import os
from collections import Counter, defaultdict
from itertools import permutations
from math import sqrt
from random import Random

import numpy as np
import pytest

from scathe import limits
from scathe.dice import Roll
from scathe.dice.enumerated import TooManyPaths, chances
from scathe.errors import MissingValue
from scathe.odds.battle import Batch, Tables
from scathe.odds.board import NOBODY, Board
from scathe.odds.contest import Forgetting
from scathe.odds.positions import Explorer
from scathe.odds.results import unwatched
from scathe.odds.stages import FLED, Stages
from scathe.play.acting import Ruling
from scathe.play.fights import StartFight
from scathe.services import lineups
from scathe.text import Text
from scathe.turns.tactics import Turn
from scathe.turns.time import from_clock
from tests.odds.at_the_table import do, random_positions, with_random_tactics
from tests.odds.dsa_moves import with_random_moves
from tests.odds.fighters import FIGHTERS, four, oblivion
from tests.odds.own_definitions import with_random_definitions
from tests.playing import campaign_of, sized

POSITIONS = int(os.environ.get("SCATHE_RANDOM_GAMES", "1")) * 12
MOST_PATHS, SAMPLES = 1_200, 2_000
WHOLE = Forgetting(follows_the_fallen=True)
LOT = Roll("lot", Text("lot"))


class Enumerated:
    def __init__(self, dice):
        self.dice = dice

    def between(self, actor, target=None):
        return self.dice

    def one_of(self, ids):
        return self.dice.row(LOT, len(ids), dict(enumerate(ids, 1)))

    def lots(self, ids):
        return {who: lot for lot, who in enumerate(self.one_of([*permutations(ids)]))}


def summary(system, contest, fighters, read, fled, done, tied, acting, bond):
    """What the next turns depend on. Those who have given up get no turn in the odds."""
    rows = range(len(contest.contenders))
    standing = [row for row in rows if row not in fled and not system.has_lost(read[row])]
    if len({contest.contenders[row].side for row in standing}) < 2:
        return frozenset(standing), frozenset(fled)
    if system.id == "zones":  # its odds tell no zones apart in which a wound does the same
        fighters = read = [(system.tactic.essence(f), system.health(f)) for f in fighters]
    return (
        tuple((fighters[row], read[row]) for row in rows if row not in fled),
        frozenset(fled),
        frozenset(done).intersection(standing),
        frozenset(tied).intersection(standing) - frozenset(done),
        acting,
        tuple(bond(one, other) for one, other in permutations(standing, 2)),
    )


def by_the_table(campaign, contest):
    system = campaign.system
    ids, plans = [c.id for c in contest.contenders], {c.id: c.plan for c in contest.contenders}

    def turn(dice):
        position = campaign.position
        while True:
            played = Turn(position, plans, Enumerated(dice))
            position = played.play()
            decided = position.with_fighters(played.position.fighters)
            if len({position.sides[who] for who in decided.standing()}) < 2:
                position = decided  # before a poison acts once more
            acting = position.fight.acting
            if acting is None or not system.has_lost(position.as_read(acting)):
                break
            if len({position.sides[who] for who in position.standing()}) < 2:
                break
        fight, rows = position.fight, ids.index

        def bonds(one, other):
            now = position.bond(*(both := (ids[one], ids[other])))
            return now, fight.earlier_bonds.get(both, now)

        return summary(
            system,
            contest,
            [from_clock(position.fighters[who], position.clock) for who in ids],
            [from_clock(position.as_read(who), position.clock) for who in ids],
            [rows(who) for who in ids if who not in fight.lots],
            [*map(rows, fight.done)],
            [*map(rows, fight.tied)],
            NOBODY if acting is None else rows(acting),
            bonds,
        )

    return chances(turn, MOST_PATHS)


def summaries(stages, contest, board):
    system, count, found = stages.system, len(contest.contenders), defaultdict(float)
    values = stages.bonds.values
    numbers, first = np.unique(board.packed(), axis=1, return_index=True, return_inverse=True)[
        :0:-1
    ]
    for column, chance in zip(first, np.bincount(numbers.ravel(), board.chance), strict=True):
        fighters, read = (
            [stages.fighters[number] for number in part[:, column]]
            for part in (board.now, board.read)
        )
        fled = np.flatnonzero(board.facts[:, column] == FLED).tolist()
        standing = stages.facts.standing[board.facts[:, column]]
        sides = {c.side for c, stands in zip(contest.contenders, standing, strict=True) if stands}
        now = board.bonds[:, column] if len(board.bonds) else [0] * count**2
        as_read = board.read_bonds[:, column] if len(board.read_bonds) else now
        bonds = [(values[one], values[other]) for one, other in zip(now, as_read, strict=True)]
        key = frozenset(np.flatnonzero(standing).tolist()), frozenset(fled)
        if len(sides) > 1:
            key = summary(
                system,
                contest,
                fighters,
                read,
                fled,
                np.flatnonzero(board.done[:, column]).tolist(),
                np.flatnonzero(board.tied[:, column]).tolist(),
                board.acting[column],
                lambda one, other, bonds=bonds: bonds[one * count + other],
            )
        found[key] += chance
    return found


def by_the_solver(system, contest):
    explorer = Explorer(Stages(system, WHOLE), unwatched)
    board, ended = explorer.begin(contest), []
    while len(board):
        explorer.move(board)
        board, _ = explorer.settle(board)
        ended.append(board.at(np.flatnonzero(board.moves == 0)))
        board = board.at(np.flatnonzero(board.moves))
    return summaries(explorer.stages, contest, Board.joined(ended))


def by_the_simulator(system, contest, seed):
    tables = Tables(system, WHOLE)
    batch = Batch(tables, contest, SAMPLES, np.random.default_rng(seed))
    board, rounds = batch.board, batch.rounds
    batch.take_turns()
    rounds.call_next(board)
    is_through = (board.acting == NOBODY) & ~rounds.is_over(board)
    later = board.at(np.flatnonzero(is_through))
    rounds.new_round(later)
    rounds.call_next(later)
    return summaries(
        tables.stages, contest, Board.joined([board.at(np.flatnonzero(~is_through)), later])
    )


def cases(rules, lineups_of, varied, seed=None, positions=POSITIONS):
    """Contests as they stand, each with the chances that the table gives its next turn."""
    random, found = Random(seed or rules), 0
    while found < positions:
        campaign = varied(four(rules), random)
        met = [*random_positions(campaign, random.choice(lineups_of), random)]
        for position in random.sample(met, min(2, len(met))):
            contest = lineups.as_it_stands(position)
            try:
                yield contest, by_the_table(position, contest)
            except (TooManyPaths, MissingValue):
                continue
            found += 1


def assert_is_drawn_from(wanted, system, contest, seed):
    drawn = Counter(by_the_simulator(system, contest, seed))
    assert drawn.keys() <= wanted.keys(), contest
    for key, chance in wanted.items():
        spread = sqrt(SAMPLES * chance * max(0, 1 - chance))
        assert abs(drawn[key] - SAMPLES * chance) <= 5 * spread + 4, contest


@sized("positions", 4, POSITIONS)
@pytest.mark.parametrize("varied", [with_random_tactics, with_random_definitions])
@pytest.mark.parametrize("rules", FIGHTERS)
def test_the_solver_finds_the_chances_of_the_tables_turn(rules, varied, positions):
    system, duels = four(rules).system, [[*"AB"], [*"CD"], [*"AD"], [*"BC"]]
    for contest, wanted in cases(rules, duels, varied, positions=positions):
        assert by_the_solver(system, contest) == pytest.approx(wanted, abs=1e-12), contest


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_the_solver_and_the_simulator_know_the_further_moves_of_dsa(seed):
    system, pairs = four("hv").system, [[*"AB"], [*"CD"], [*"AD"], [*"BC"], [*"ABC"], [*"ABCD"]]
    for contest, wanted in cases("hv", pairs, with_random_moves, seed):
        if len(contest.contenders) == 2:
            assert by_the_solver(system, contest) == pytest.approx(wanted, abs=1e-12), contest
        assert_is_drawn_from(wanted, system, contest, seed)


@pytest.mark.parametrize(
    "varied", [with_random_tactics, pytest.param(with_random_definitions, marks=pytest.mark.slow)]
)
@pytest.mark.parametrize("rules", FIGHTERS)
def test_the_simulator_draws_from_the_chances_of_the_tables_turn(rules, varied):
    system, battles = four(rules).system, [[*"AB"], [*"ABC"], [*"BCD"], [*"ACD"], [*"ABCD"]]
    for seed, (contest, wanted) in enumerate(cases(rules, battles, varied)):
        assert_is_drawn_from(wanted, system, contest, seed)


@pytest.mark.parametrize("most_moves", [1, 2])
def test_one_who_fells_a_foe_turns_to_the_next_while_moves_are_left(monkeypatch, most_moves):
    monkeypatch.setattr(limits, "MOVES_IN_TURN", most_moves)
    quick = oblivion(8, "Sword", melee=1, initiative_bonus=20, tactic="quick-attack")
    foes = [oblivion(1, "Dagger", melee=1, constitution=1, name=n, side="foes") for n in "BCD"]
    campaign, random = campaign_of("oblivion", quick | {"name": "A"}, *foes), Random(1)
    for command in (Ruling("damage", [*"BCD"], {"amount": 9}), StartFight([*"ABCD"])):
        campaign, _ = do(campaign, command, random)
    contest = lineups.as_it_stands(campaign)
    wanted = by_the_table(campaign, contest)
    fallen = (sum(campaign.system.has_lost(now) for now, _ in key[0]) for key in wanted)
    assert max(fallen) == most_moves
    assert_is_drawn_from(wanted, campaign.system, contest, seed=1)
