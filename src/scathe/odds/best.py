"""Best play in a duel, by policy iteration.

Each chooser takes the move with their own highest chance to win, given how both play from then
on. Where both choose at once, that is a small matrix game, whose answer may be to mix moves.
"""

from itertools import combinations

import numpy as np

from scathe.odds.arrays import Floats, Ints, TooLarge, where
from scathe.odds.duel import Course, Duel

_BETTER = 1e-12  # a move must gain more than rounding does, or policies would take turns for ever
_MOST_PASSES, _MOST_MIXED = 12, 4
_GAIN = 1e-11  # and a whole strategy more than that


class BestPlay:
    """The arrays with two or three axes have a row for each position in which there is a choice."""

    course: Course
    _payoffs: Floats

    def __init__(self, duel: Duel) -> None:
        self.duel, graph = duel, duel.graph
        counts = np.bincount(graph.position_of, minlength=len(graph.start))
        self.positions = where(counts > 1)
        self._options = options = where(counts[graph.position_of] > 1)
        choices = np.maximum(graph.choices[:, options], 0)
        self._cells = self.positions.searchsorted(graph.position_of[options]), *choices
        self._shape = len(self.positions), *(c.plan.choices for c in duel.contest.contenders)
        is_option = np.zeros(self._shape, bool)
        is_option[self._cells] = True
        self.is_open = is_option[:, :, 0], is_option[:, 0, :]
        self.strategies = [self.pure(row, np.zeros(len(self.positions), int)) for row in (0, 1)]
        """For each duellist, the chance with which they take each move."""
        self.has_standoff = False
        """Whether there are positions in which each would rather wait for the other."""
        self._improve()

    def pure(self, row: int, choices: Ints) -> Floats:
        """Where a move is not open, the first stands in for it."""
        strategy: Floats = np.eye(self._shape[1 + row])[choices] * self.is_open[row]
        strategy[:, 0] += 1 - strategy.sum(axis=1)
        return strategy

    def policy(self, strategies: list[Floats]) -> Floats:
        policy: Floats = np.ones(len(self.duel.graph.position_of))
        places, first, second = self._cells
        policy[self._options] = strategies[0][places, first] * strategies[1][places, second]
        return policy

    def wins_with(self, row: int, strategy: Floats) -> float:
        """The duellist's chance if they play so, and the other as before."""
        strategies = [strategy if who == row else self.strategies[who] for who in (0, 1)]
        return float(self.duel.played(self.policy(strategies)).visits @ self.duel.wins(row))

    def worth(self, row: int) -> Floats:
        """Of each move to this duellist, against the other's strategy."""
        other = self.strategies[1 - row]
        worth: Floats = np.einsum(
            "pab,pb->pa" if row == 0 else "pab,pa->pb", self._payoffs[row], other
        )
        np.copyto(worth, worth[:, :1], where=~self.is_open[row])
        return worth

    def _improve(self) -> None:
        """Where both can wait, changing their minds at once may go round in circles. So it stops
        when the doubts that are left do not matter, and each then tries their best on their own."""
        both_choose = min(self._shape[1:]) > 1
        for _ in range(_MOST_PASSES):
            regrets = np.maximum(*map(self._regrets, self._weigh(), self.strategies))
            if not len(places := where(regrets > _BETTER)):
                return
            if both_choose and regrets @ self.course.visits[self.positions] <= _BETTER:
                break
            self._settle(places)
        self._weigh()
        for _ in range(_MOST_PASSES):
            if not (self._responds(0) or self._responds(1)):
                return
            self.has_standoff = both_choose
        raise TooLarge

    def _regrets(self, worth: Floats, strategy: Floats) -> Floats:
        regrets: Floats = worth.max(axis=1) - (worth * strategy).sum(axis=1)
        return regrets

    def _responds(self, row: int) -> bool:
        """Takes this duellist's best answer to the other's strategy, if it wins more."""
        before, worth = self.strategies[row].copy(), self.worth(row)
        kept, wins = (self.course, self._payoffs), self.course.visits @ self.duel.wins(row)
        while len(places := where(self._regrets(worth, self.strategies[row]) > _BETTER)):
            self.strategies[row][places] = self.pure(row, worth.argmax(axis=1))[places]
            worth = self._weigh()[row]
        if self.course.visits @ self.duel.wins(row) > wins + _GAIN:
            return True
        self.strategies[row], (self.course, self._payoffs) = before, kept
        return False

    def _weigh(self) -> list[Floats]:
        """Plays the duel by the present strategies, and gives each duellist's `worth`."""
        graph = self.duel.graph
        self.course = self.duel.played(self.policy(self.strategies))
        self._payoffs = np.zeros((2, *self._shape))
        for row in (row for row in (0, 1) if self._shape[1 + row] > 1):
            worth = np.zeros(len(graph.position_of))
            graph.flow.carry_back(self.course.chain.values(self.duel.wins(row)), worth)
            self._payoffs[row][self._cells] = worth[self._options]
        return [self.worth(row) for row in (0, 1)]

    def _settle(self, places: Ints) -> None:
        """Gives these positions a pair of strategies from which neither gains by straying."""
        first, second = (is_open[places] for is_open in self.is_open)
        is_option = first[:, :, None] & second[:, None, :]
        own, other = np.where(is_option, self._payoffs[:, places], -1)
        is_steady = (own >= own.max(axis=1, keepdims=True) - _BETTER / 2) & is_option
        is_steady &= other >= other.max(axis=2, keepdims=True) - _BETTER / 2
        choices = divmod(is_steady.reshape(len(places), -1).argmax(axis=1), second.shape[1])
        for row, chosen in enumerate(choices):
            self.strategies[row][places] = np.eye(self._shape[1 + row])[chosen]
        for place in where(~is_steady.any(axis=(1, 2))).tolist():
            cells = np.ix_(first[place], second[place])
            mixed = _mixed(own[place][cells], other[place][cells])
            for row, is_open in enumerate((first[place], second[place])):
                self.strategies[row][places[place]] = 0
                self.strategies[row][places[place], is_open] = mixed[row]


def _mixed(own: Floats, other: Floats) -> tuple[Floats, Floats]:
    """An equilibrium of the game with these payoffs, found among the smallest sets of moves."""
    for size in range(2, min(*own.shape, _MOST_MIXED) + 1):
        for rows in combinations(range(own.shape[0]), size):
            for columns in combinations(range(own.shape[1]), size):
                second = _evening_out(own, [*rows], [*columns])
                first = None if second is None else _evening_out(other.T, [*columns], [*rows])
                if first is not None and second is not None:
                    return first, second
    raise TooLarge


def _evening_out(payoffs: Floats, rows: list[int], columns: list[int]) -> Floats | None:
    """The mix of these columns against which these rows are equally good, and none is better."""
    size = len(rows)
    equations = np.zeros((size + 1, size + 1))
    equations[:size, :size], equations[:size, size] = payoffs[np.ix_(rows, columns)], -1
    equations[size, :size] = 1
    try:
        *shares, value = np.linalg.solve(equations, np.eye(size + 1)[size])
    except np.linalg.LinAlgError:
        return None
    mix = np.zeros(payoffs.shape[1])
    mix[columns] = shares
    return mix if mix.min() >= 0 and (payoffs @ mix).max() <= value + _BETTER / 2 else None
