"""Whom a fighter turns to, and whether a line's tests hold, in many positions at once."""

import numpy as np
from numpy.typing import NDArray

from scathe.odds.arrays import Bools, Ints, where
from scathe.odds.board import NOBODY, Board
from scathe.odds.plans import Plans
from scathe.odds.rounds import Rounds
from scathe.odds.stages import FLED, STATES
from scathe.rules import State
from scathe.turns.lines import ALLIES, DIGITS, FOES, OF_THE_FIGHT, ROUND, Line, Target, Targeting

_MORE_THAN_HEALTH = 4


def open_foes(rounds: Rounds, board: Board, columns: Ints, actors: Ints) -> Bools:
    """With a row for each fighter: whom the actor may attack."""
    side = rounds.side.astype(rounds.small)
    foes: Bools = board.standing.take(columns, axis=1) & (side[:, None] != side.take(actors))
    if rounds.is_paired:
        is_free = ~rounds.partners(board, columns, actors).any(axis=0)
        foes &= rounds.partners(board, columns, actors, owed=True) | is_free
    return foes


def may_attack(rounds: Rounds, board: Board, columns: Ints, actors: Ints, foes: Ints) -> Bools:
    if rounds.is_paired:
        return open_foes(rounds, board, columns, actors)[foes, np.arange(len(foes))]
    return board.standing.take(board.cells(foes, columns))


def chosen(rounds: Rounds, board: Board, columns: Ints, actors: Ints, target: Target) -> Ints:
    """As `turns.tactics.candidates` and the lot. `NOBODY` where there is none."""
    facts, rule = rounds.stages.facts, target.rule
    if rule is Targeting.SELF:
        return actors
    if rule is Targeting.ALLY:
        is_patient = (facts.state != STATES[State.DEAD]) & (facts.health.round(DIGITS) < 1)
        is_patient[FLED] = False
        among = is_patient.take(board.facts.take(columns, axis=1))
        among &= rounds.side[:, None] == rounds.side[actors]
    else:
        among = open_foes(rounds, board, columns, actors)
        if target.name:
            among &= np.array([[c.id in target.ids] for c in rounds.contest.contenders])
    if rule not in (Targeting.RANDOM, Targeting.FOCUSED):
        health = facts.health.round(DIGITS) * (1 if rule is Targeting.STRONGEST else -1)
        scores = (health + _MORE_THAN_HEALTH).take(board.facts.take(columns, axis=1)) * among
        among &= scores == scores.max(axis=0)
    if rule is Targeting.FOCUSED or rounds.count == 2:
        return _after(among, np.zeros(len(columns), rounds.small))
    count = rounds.count_of(among).astype(np.int64)
    return _after(among, (rounds.luck.noise(len(count)) * count >> 32).astype(rounds.small))


def _after(among: Bools, passed: NDArray[np.signedinteger]) -> Ints:
    """In each column, the row that is chosen after so many others."""
    rows = np.zeros_like(passed)
    for is_chosen in among.view(np.int8):
        passed -= is_chosen
        rows += (passed >= 0).view(np.int8)
    return np.array([*range(len(among)), NOBODY]).take(rows)


def holds(
    rounds: Rounds, plans: Plans, board: Board, line: Line, columns: Ints, own: Ints, other: Ints
) -> Bools:
    found: Bools = other != NOBODY
    for test in line.tests:
        places = where(found)
        at, rows = columns[places], (other if test.of_foe else own)[places]
        if test.number in OF_THE_FIGHT:
            found[places] = test.holds(_number(rounds, board, test.number, at, rows))
        else:
            fighters = board.read.take(board.cells(rows, at))
            found[places] = plans.holds(plans.tests(test), fighters)
    return found


def _number(rounds: Rounds, board: Board, name: str, columns: Ints, rows: Ints) -> object:
    if name == ROUND.name:
        return board.round[columns]
    standing, contest = board.standing.take(columns, axis=1), rounds.contest
    own = (standing & (rounds.side[:, None] == rounds.side[rows])).sum(axis=0)
    if name == FOES.name:
        return standing.sum(axis=0) - own
    if name == ALLIES.name:
        return own - standing[rows, np.arange(len(rows))]
    began = np.bincount(rounds.side) + [contest.fled.count(side) for side in contest.sides]
    return (1 - own / began[rounds.side[rows]]).round(DIGITS)
