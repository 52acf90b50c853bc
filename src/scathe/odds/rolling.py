"""Rolls a stage for many fights at once.

The rolls of a rule form a tree. It is grown only where a fight goes, one run of the rule for each
leaf, so a rule with a million paths costs no more than those that are taken. The random numbers
that a fight uses, and where they lead, do not depend on how much has been grown: the tables can
be dropped at any time, and every process finds the same.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from scathe.dice.distributions import Fork
from scathe.dice.enumerated import as_one_roll, follow
from scathe.odds.arrays import UNKNOWN, Columns, Floats, Ints, column, least, memo, most
from scathe.odds.fighters import Stage

# A branch leads to a result's number, or to `~n` for the roll n, or it is still unknown.
_Key = tuple[int, ...]
_Route = tuple[_Key, tuple[Fork, ...], _Key]  # to a roll: the key, the forks, the branches taken


class _Rolls(NamedTuple):
    width: Floats  # how many branches it has
    die: Ints  # where its alias table starts
    first: Ints  # where its branches start


class _Aliases(NamedTuple):
    """Walker's method: a uniform number below the width picks a cell, which is shared by two
    branches: its own below the bar, and the alias above."""

    bar: Floats
    alias: Ints  # counted from its own branch


class Roller:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._roots = memo(self._root)
        self._rolls, self._branches = Columns(_Rolls, "f8", "i8", "i8"), column()
        self._routes: list[_Route] = []
        self._aliases = Columns(_Aliases, "f8", "i8")
        self._dice: dict[tuple[int, ...], int] = {}

    @property
    def weight(self) -> int:
        """Roughly, in bytes."""
        cells = len(self._branches) + 2 * len(self._aliases)
        return self._roots.weight + 500 * len(self._routes) + 16 * cells

    def __call__(self, keys: Sequence[Ints], random: "np.random.Generator") -> Ints:
        found = self._roots(*keys)
        if least(found) >= 0:
            return found
        if most(found) < 0:
            found = self._rolled(~found, random)
        rolling = (found < 0).nonzero()[0]
        while len(rolling):
            found[rolling] = onward = self._rolled(~found.take(rolling), random)
            rolling = rolling.take((onward < 0).nonzero()[0])
        return found

    def _rolled(self, at: Ints, random: "np.random.Generator") -> Ints:
        """Where each of these rolls leads."""
        rolls, aliases = self._rolls.read(), self._aliases.read()
        spot = random.random(len(at))
        spot *= rolls.width.take(at)
        slots = spot.astype(np.int64)
        cells = rolls.die.take(at) + slots
        slots += (spot >= aliases.bar.take(cells)) * aliases.alias.take(cells)
        slots += rolls.first.take(at)
        onward = self._branches.read().take(slots)
        if least(onward) == UNKNOWN:
            unknown = (onward == UNKNOWN).nonzero()[0]
            self._explore(at.take(unknown), new := slots.take(unknown))
            onward[unknown] = self._branches.read().take(new)
        return onward

    def _explore(self, rolls: Ints, slots: Ints) -> None:
        branches = slots - self._rolls.read().first.take(rolls)
        grown = {}
        new = dict(
            zip(slots.tolist(), zip(rolls.tolist(), branches.tolist(), strict=True), strict=True)
        )
        for slot, (roll, branch) in new.items():
            key, forks, taken = self._routes[roll]
            grown[slot] = self._grow(key, forks, (*taken, branch))
        self._branches.read()[list(grown)] = list(grown.values())

    def _root(self, *key: int) -> int:
        stage = self._stage
        if not (stage.is_small(*key) and (fork := as_one_roll(stage.rule(*key)))):
            return self._grow(key, (), ())
        return self._roll(fork, [stage.number(result) for result, _ in fork[0]], (key, (), ()))

    def _roll(self, fork: Fork, onward: list[int], route: _Route) -> int:
        self._rolls.add(len(onward), self._die(fork), len(self._branches))
        self._branches.extend(zip(onward, strict=True))
        self._routes.append(route)
        return -len(self._routes)

    def _grow(self, key: _Key, known: tuple[Fork, ...], taken: _Key) -> int:
        """What lies at the end of that route. Further rolls are followed along one branch."""
        result, forks = follow(self._stage.rule(*key), known, taken)
        onward = self._stage.number(result)
        for depth in reversed(range(len(known), len(forks))):
            others = [UNKNOWN] * (len(forks[depth][0]) - 1)
            route = key, tuple(forks[: depth + 1]), taken + (0,) * (depth - len(known))
            onward = self._roll(forks[depth], [onward, *others], route)
        return onward

    def _die(self, fork: Fork) -> int:
        branches, denominator = fork
        quantities = tuple([quantity for _, quantity in branches])
        if quantities not in self._dice:
            self._dice[quantities] = len(self._aliases)
            for own, (share, alias) in enumerate(_alias_table(quantities, denominator)):
                self._aliases.add(own + share, alias - own)
        return self._dice[quantities]


def _alias_table(quantities: tuple[int, ...], denominator: int) -> list[tuple[float, int]]:
    """For each cell, the share that is its own branch's, and the branch that has the rest."""
    left = [quantity * len(quantities) for quantity in quantities]
    cells = [(1.0, branch) for branch in range(len(left))]
    small = [branch for branch, amount in enumerate(left) if amount < denominator]
    large = [branch for branch, amount in enumerate(left) if amount >= denominator]
    while small:
        branch, donor = small.pop(), large[-1]
        cells[branch] = left[branch] / denominator, donor
        left[donor] -= denominator - left[branch]
        if left[donor] < denominator:
            small.append(large.pop())
    return cells
