"""The exact distribution of one roll."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Any

from scathe import limits
from scathe.dice.notation import PoolDie, check_dice, check_sum

# One roll: each result with its quantity, and the denominator that they add up to.
Fork = tuple[tuple[tuple[Any, int], ...], int]

# Some results of one die: the lowest, how many in a row, and the quantity of each.
_Run = tuple[int, int, int]


def merged(branches: Iterable[tuple[Hashable, int]]) -> Fork:
    quantities: dict[Hashable, int] = defaultdict(int)
    for result, quantity in branches:
        quantities[result] += quantity
    return tuple(quantities.items()), sum(quantities.values())


@lru_cache(maxsize=64)
def sums(count: int, sides: int, explodes: bool = False) -> Fork:
    check_sum(count, sides, explodes)
    most = limits.EXPLOSIONS * explodes
    # After n highest faces comes one that is lower, or at the limit any.
    die = [(n * sides + 1, sides - (n < most), sides ** (most - n)) for n in range(most + 1)]
    return merged(_added(count, die))


@lru_cache(maxsize=1024)
def successes(pool: int, limit: int | None, die: PoolDie) -> Fork:
    check_dice(pool)
    most, failing = limits.EXPLOSIONS * die.explodes, die.success_on - 1
    runs = []
    for n in range(most + 1):  # highest faces, each a success, before the die's last face
        weight, succeeding = die.sides ** (most - n), die.sides - failing - (n < most)
        runs += [(n, 1, failing * weight), (n + 1, 1, succeeding * weight)]
    return merged(
        (hits if limit is None else min(hits, limit), quantity)
        for hits, quantity in _added(pool, runs)
    )


def _added(count: int, die: Sequence[_Run]) -> list[tuple[int, int]]:
    """Each sum that so many such dice can show, with its quantity."""
    ways, highest = [1], max(first + length - 1 for first, length, _ in die)
    for _ in range(count):
        # Each earlier sum spreads over a run: it is added where that starts, and taken off after.
        changes = [0] * (len(ways) + highest + 1)
        for first, length, quantity in die:
            for total, earlier in enumerate(ways, first):
                changes[total] += earlier * quantity
                changes[total + length] -= earlier * quantity
        ways = list(accumulate(changes[:-1]))
    return [(total, quantity) for total, quantity in enumerate(ways) if quantity]
