"""Every outcome of a rule with its exact weight, by running the rule once for each path."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from math import lcm
from typing import Any

from scathe import limits
from scathe.dice.distributions import Fork, merged, successes, sums
from scathe.dice.notation import USUAL_DIE, PoolDie
from scathe.dice.protocol import Dice, EndlessRule, Roll, T
from scathe.text import verbatim

MOST_PATHS = 1_000_000
_MOST_PATHS_IN_PART = 2_000
_PART = Roll("part", verbatim(""))


class TooManyPaths(Exception):
    """The rule has more paths than the caller will wait for; simulate it instead."""


def outcomes(rule: Callable[[Dice], T], most_paths: int = MOST_PATHS) -> dict[T, Fraction]:
    """The exact chance of each result of the rule."""
    quantities: dict[tuple[T, int], int] = defaultdict(int)
    for result, quantity, denominator in _paths(rule, most_paths):
        quantities[result, denominator] += quantity
    exact: dict[T, Fraction] = defaultdict(Fraction)
    for (result, denominator), quantity in quantities.items():
        exact[result] += Fraction(quantity, denominator)
    return dict(exact)


def chances(rule: Callable[[Dice], T], most_paths: int = MOST_PATHS) -> dict[T, float]:
    """As `outcomes`, in floating point, which is several times as fast."""
    found: dict[T, float] = {}
    for result, quantity, denominator in _paths(rule, most_paths):
        found[result] = found.get(result, 0.0) + quantity / denominator
    return found


def follow(
    rule: Callable[[Dice], T], forks: Sequence[Fork] = (), taken: Sequence[int] = ()
) -> tuple[T, list[Fork]]:
    """One path: the branches `taken` at the `forks` known so far, and then the first of each.

    Gives its result and all its forks.
    """
    dice = _EnumeratedDice(forks, taken)
    return rule(dice), dice.forks


def _paths(rule: Callable[[Dice], T], most_paths: int) -> Iterator[tuple[T, int, int]]:
    dice = _EnumeratedDice()
    for _ in range(most_paths):
        yield rule(dice), dice.quantity, dice.denominator
        if not dice.advance():
            return
    raise TooManyPaths


class _EnumeratedDice(Dice):
    """Walks the tree of rolls depth first, like an odometer whose wheels are the rolls met."""

    is_silent = True

    def __init__(self, forks: Sequence[Fork] = (), taken: Sequence[int] = ()) -> None:
        self.forks, self._taken = list(forks), list(taken)
        self._depth = 0
        self.quantity = self.denominator = 1

    def advance(self) -> bool:
        """Turns to the next path, if one is left."""
        self._depth, self.quantity, self.denominator = 0, 1, 1
        while self._taken:
            self._taken[-1] += 1
            if self._taken[-1] < len(self.forks[-1][0]):
                return True
            self._taken.pop()
            self.forks.pop()
        return False

    def _branch(self, roll: Roll, fork: Callable[..., Fork], *arguments: object) -> Any:
        depth = self._depth
        if depth == len(self.forks):
            if depth >= limits.ROLLS_IN_ODDS:
                raise EndlessRule(roll, limits.ROLLS_IN_ODDS)
            self.forks.append(fork(*arguments))
            self._taken.append(0)
        branches, denominator = self.forks[depth]
        result, quantity = branches[self._taken[depth]]
        self._depth = depth + 1
        self.quantity *= quantity
        self.denominator *= denominator
        return result

    def total(self, roll: Roll, count: int, sides: int, explodes: bool = False) -> int:
        total: int = self._branch(roll, sums, count, sides, explodes)
        return total

    def read(self, roll: Roll, count: int, sides: int, into: Callable[[int], T]) -> T:
        meaning: T = self._branch(roll, _meanings, count, sides, into)
        return meaning

    def row(self, roll: Roll, sides: int, rows: Mapping[int, T]) -> T:
        row: T = self._branch(roll, _rows, rows)
        return row

    def successes(
        self, roll: Roll, pool: int, limit: int | None = None, die: PoolDie = USUAL_DIE
    ) -> int:
        hits: int = self._branch(roll, successes, pool, limit, die)
        return hits

    def part(self, rule: Callable[..., T], *arguments: Hashable) -> T:
        fork = _part(rule, arguments)
        if fork is None or self._depth >= limits.ROLLS_IN_ODDS:  # a roll within will name itself
            return rule(*arguments, self)
        result: T = self._branch(_PART, lambda: fork)
        return result


@lru_cache(maxsize=4096)
def _part(rule: Callable[..., Hashable], arguments: tuple[Hashable, ...]) -> Fork | None:
    return as_one_roll(partial(rule, *arguments))


def as_one_roll(rule: Callable[[Dice], Hashable]) -> Fork | None:
    """None for a rule too large to count ahead; its rolls are then taken one by one."""
    try:
        paths = list(_paths(rule, _MOST_PATHS_IN_PART))
    except TooManyPaths:
        return None
    common = lcm(*{denominator for _, _, denominator in paths})
    return merged((result, quantity * common // of) for result, quantity, of in paths)


def _meanings(count: int, sides: int, into: Callable[[int], Hashable]) -> Fork:
    return merged((into(total), quantity) for total, quantity in sums(count, sides)[0])


def _rows(rows: Mapping[int, Hashable]) -> Fork:
    return merged((row, 1) for row in rows.values())
