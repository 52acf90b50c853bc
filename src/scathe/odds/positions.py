"""Every position that a duel can reach, and the chance of going from each to each.

Thousands of positions make their next move at once, and each roll forks them into its outcomes.
Where best play has a say, a position has several *options* with transitions of its own.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from scathe.dice import Dice
from scathe.dice.enumerated import chances
from scathe.odds.arrays import (
    Bools,
    Cache,
    Columns,
    Floats,
    Ints,
    Lists,
    Rows,
    TooLarge,
    at,
    columns,
    memo,
    spans,
    where,
)
from scathe.odds.board import NOBODY, Board, Lots
from scathe.odds.chain import Flow
from scathe.odds.contest import Contest
from scathe.odds.fighters import Branches, Stage
from scathe.odds.moving import Mover
from scathe.odds.plans import Plans
from scathe.odds.results import Progress
from scathe.odds.rounds import LOT_SHIFT, ROW, Rounds
from scathe.odds.scripts import Scripts
from scathe.odds.stages import Stages
from scathe.rules import Ties

MOST_TRANSITIONS = 4_200_000
MOST_PATHS = 300_000  # runs of a rule; starting on a key, and a new fighter, count as several
_PER_KEY, _PER_FIGHTER = 2, 8
MOST_POSITIONS = 250_000
_AT_ONCE = 2_500  # positions
_BETWEEN_REPORTS = 1_000  # paths


class Graph(NamedTuple):
    """The positions are numbered from 0, and so are the options."""

    positions: Board
    is_over: Bools
    start: Floats
    position_of: Ints  # of each option
    choices: Ints  # of each option, with a row for each duellist; -1 where they decide nothing
    flow: Flow  # from options to positions
    hits: Ints  # of each transition
    is_new_round: Bools
    taken: set[tuple[int, str]]


class _Forks:
    """All outcomes of a stage, with their chances, worked out once for each key."""

    def __init__(self, outcomes: Callable[..., dict[int, float]]) -> None:
        self._outcomes, self._span_of = outcomes, memo(self._span)
        self._spans: Columns[tuple[Ints, Ints]] = Columns(columns, "i8", "i8")
        self._branches: Columns[tuple[Ints, Floats]] = Columns(columns, "i8", "f8")

    def _span(self, *key: int) -> int:
        branches = self._outcomes(*key)
        self._spans.add(len(self._branches), len(branches))
        self._branches.extend(branches.items())
        return len(self._spans) - 1

    def __call__(self, *keys: Ints) -> Branches:
        found = self._span_of(*keys)
        (starts, lengths), (outcomes, weights) = self._spans.read(), self._branches.read()
        if len(outcomes) == len(starts):
            return Branches(outcomes.take(found))
        if (counts := lengths.take(found)).sum() > MOST_TRANSITIONS // 5:
            raise TooLarge
        branches, places = spans(starts.take(found), counts)
        return Branches(outcomes.take(branches), places, weights.take(branches))


def _composed(
    one: Cache[tuple[int, int], dict[int, float]], items: Iterable[int], start: int
) -> dict[int, float]:
    found = {start: 1.0}
    for item in items:
        found, before = defaultdict(float), found
        for outcome, chance in before.items():
            for following, share in one[item, outcome].items():
                found[following] += chance * share
    return found


class Explorer:
    """Raises `TooLarge` or `TooManyPaths` past the limits above."""

    is_exact = True

    def __init__(self, stages: Stages, progress: Progress) -> None:
        self.stages, self._progress, self._scripts = stages, progress, Scripts(stages)
        self._plans = Plans(stages, self._scripts)
        self._forks: dict[Stage, _Forks] = {}
        self._paths_run = self._transitions = self._beginnings = 0

    def __call__(self, stage: Stage, *keys: Ints) -> Branches:
        if stage not in self._forks:
            self._forks[stage] = _Forks(lambda *key: self._outcomes(stage, key))
        return self._forks[stage](*keys)

    def in_turn(self, stage: Stage, lists: Lists[Any], keys: Ints, start: int) -> Branches:
        """All items at once, since many ways through them end alike."""
        if stage not in self._forks:
            one = Cache[tuple[int, int], dict[int, float]](partial(self._outcomes, stage))
            self._forks[stage] = _Forks(lambda key: _composed(one, lists.spelt(key), start))
        return self._forks[stage](keys)

    def bookmark(self) -> Callable[[], None]:
        return lambda: None

    def noise(self, count: int) -> Lots:
        return np.zeros(count, np.uint32)

    def break_ties(self, board: Board, is_first: Bools) -> bool:
        """A lot is drawn only when it decides something."""
        if self.stages.is_simultaneous:
            return False
        is_level = is_first[0] & is_first[1]
        tied = where(is_level & (board.lots.max(axis=0) <= ROW) & (board.acting == NOBODY))
        if len(tied):
            places = board.branch(np.tile(tied, 2), np.full(2 * len(tied), 0.5))
            board.lots[np.repeat([0, 1], len(tied)), places] |= 1 << LOT_SHIFT
        return bool(len(tied))

    def explore(self, contest: Contest) -> Graph:
        opened, rounds = self.begin(contest), self._rounds
        known = Rows(len(opened.packed()))
        starts, explored, options, steps = known(opened.packed()), 0, [], []
        self._transitions, option_count = 0, 0
        self._beginnings = len({*zip(*opened.now.tolist(), strict=True)})
        while explored < len(known):
            numbers = np.arange(explored, explored := min(explored + _AT_ONCE, len(known)))
            board = opened.unpacked(known.values[:, numbers[0] : explored], numbers)
            board = board.at(where(~rounds.is_over(board)))
            if option_count and not len(board):
                continue
            board, choices = self._with_choices(board)
            options.append((board.origin, choices))
            board.origin = np.arange(option_count, option_count := option_count + len(board))
            self.move(board)
            if len(board.bonds) != len(opened.bonds):
                return self.explore(contest)  # with room for the bonds that have come about
            steps.append(self._onward(board, known))
            self._count(len(steps[-1][0]), known)
        sources, targets, hits, chance, is_new_round = map(np.concatenate, zip(*steps, strict=True))
        positions = opened.unpacked(known.values, np.arange(len(known)))
        return Graph(
            positions,
            rounds.is_over(positions),
            np.bincount(starts, opened.chance, len(known)).astype(float),
            np.concatenate([origin for origin, _ in options]),
            np.concatenate([choices for _, choices in options], axis=1),
            Flow(sources, targets, chance),
            hits,
            is_new_round,
            self._mover.taken,
        )

    def _onward(self, board: Board, known: Rows) -> tuple[NDArray[Any], ...]:
        """The transitions that these moves begin. Many end alike, and go on as one."""
        firsts, kinds = board.alike()
        moved = board.at(firsts)
        moved.origin, moved.chance = np.arange(len(moved)), np.ones(len(moved))
        after, is_new_round = self.settle(moved)
        targets = known(after.packed()).astype("i4")
        own, places = None, after.origin.argsort()
        if len(after) == len(moved):
            places = places.take(kinds)
        else:
            counts = np.bincount(after.origin)
            forks, own = spans((counts.cumsum() - counts).take(kinds), counts.take(kinds))
            places = places.take(forks)
        return (
            at(board.origin.astype("i4"), own),
            targets.take(places),
            at(board.hits.astype("i1"), own),
            at(board.chance, own) * after.chance.take(places),
            is_new_round.take(places),
        )

    def begin(self, contest: Contest) -> Board:
        """The positions that the duel can start from."""
        self._rounds = rounds = Rounds(self.stages, contest, self)
        self._mover = Mover(rounds, self._scripts, self._plans)
        stages, board = self.stages, rounds.opened(1)
        if stages.forgetting.duellists:
            fighters, reduced = stages.fighters, stages.system.tactic.duellists
            pairs = (reduced(fighters[one], fighters[other]) for one, other in board.now.T.tolist())
            board.now = np.array(
                [[fighters(stages.essence(one)) for one in pair] for pair in pairs]
            ).T.copy()
            rounds.note(board, slice(None), board.now.ravel())
        rounds.call_next(board)
        return board

    def _with_choices(self, board: Board) -> tuple[Board, Ints]:
        """Each position once for each way to decide. In a simultaneous phase both decide as it
        begins, and keep to that until it ends."""
        decided = np.full((2, len(board)), -1)
        for row, contender in enumerate(self._rounds.contest.contenders):
            if contender.plan.choices > 1:
                decides = (board.choice[row] < 0) & ((board.acting == row) | board.tied[row])
                places, choices = self._choices(board, row, contender.plan.choices, decides)
                board, decided = board.at(places), decided.take(places, axis=1)
                board.choice[row], decided[row] = np.maximum(choices, board.choice[row]), choices
        return board, decided

    def _choices(self, board: Board, row: int, count: int, decides: Bools) -> tuple[Ints, Ints]:
        is_open, at = np.zeros((len(board), count), bool), where(decides)
        is_open[:, 0], rows = True, np.full_like(at, row)
        for choice in range(1, count):
            board.choice[row, at] = choice
            outlook = self._mover.outlook(board, at, rows, 1 - rows)
            is_open[at, choice] = self._plans.prefers(outlook, board.read[row, at])
        board.choice[row, at] = -1
        places, choices = is_open.nonzero()
        return places, np.where(decides[places], choices, -1)

    def move(self, board: Board) -> None:
        """Forks each position into all that one more move can make of it, and calls the next."""
        rounds = self._rounds
        self._mover.move(board)
        board.choice |= -(board.done | ~board.in_phase).view(np.int8)
        if self.stages.forgetting.duellists:
            cells = where(board.done[::-1] & ~board.done)
            was, columns = board.now.take(cells), cells - len(board) * (cells >= len(board))
            rounds.change(board, columns, cells, was, self.stages.after_foes_turn(was))
        rounds.call_next(board)

    def settle(self, board: Board) -> tuple[Board, Bools]:
        """With a new round where nobody was due, and in which of the positions that is so."""
        rounds = self._rounds
        is_through = (board.acting == NOBODY) & ~rounds.is_over(board)
        later, board = board.at(where(is_through)), board.at(where(~is_through))
        rounds.new_round(later)
        rounds.call_next(later)
        is_new_round = np.arange(len(board) + len(later)) >= len(board)
        board = Board.joined([board, later])
        if self.stages.system.schedule.ties is Ties.LOT_EACH_ROUND:
            board.lots[:, board.done.any(axis=0)] &= ROW
        # Of a duel that is over, only the facts matter.
        goes_on = ~rounds.is_over(board)
        for name, part in vars(board).items():
            if name not in ("facts", "standing", "origin", "hits", "chance"):
                part *= goes_on
        return board, is_new_round

    def _outcomes(self, stage: Stage, key: tuple[int, ...]) -> dict[int, float]:
        rule, paths_before = stage.rule(*key), self._paths_run
        self._paths_run += _PER_KEY

        def counted(dice: Dice) -> Any:
            self._paths_run += 1
            return rule(dice)

        found: dict[int, float] = defaultdict(float)
        for result, chance in chances(counted).items():
            found[stage.number(result)] += chance
        if self._paths_run // _BETWEEN_REPORTS > paths_before // _BETWEEN_REPORTS:
            self._afford()
        return found

    def _afford(self) -> None:
        paths = self._paths_run + _PER_FIGHTER * len(self.stages.fighters)
        share = max(paths / MOST_PATHS, self._transitions / MOST_TRANSITIONS)
        # Sooner or later each body of one meets each of the other, on the turn of either, and
        # with each initiative that they began with.
        bodies = Counter(body.profile for body in self.stages.fighters.bodies.values)
        pairs = prod(bodies[c.fighter.profile] for c in self._rounds.contest.contenders)
        expected = 2 * pairs * self._beginnings
        if share > 1 or expected > MOST_POSITIONS:
            raise TooLarge
        self._progress(share)

    def _count(self, transitions: int, known: Rows) -> None:
        self._transitions += transitions
        if len(known) > MOST_POSITIONS:
            raise TooLarge
        self._afford()
