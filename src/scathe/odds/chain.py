"""Absorbing Markov chains that mostly run one way.

The states fall into blocks. Within a block the chain may go round in circles, but it leaves one
only for a block on a higher level. So each block is a small linear system, and the levels are
solved in order.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from scathe.odds.arrays import Bools, Floats, Index, Ints, TooLarge, distinct

MOST_BLOCK_CELLS, _CELLS_AT_ONCE = 60_000_000, 2_000_000
# Keeps a block solvable even if the chance to leave it is lost in rounding.
_SLACK = 1e-14
_MOST_STEPS_IN_ROUND = 500


class Flow(NamedTuple):
    """Transitions, each from a state to a state with its chance."""

    sources: Ints
    targets: Ints
    chances: Floats

    def among(self, chosen: Bools) -> "Flow":
        return self.at(chosen.nonzero()[0])

    def at(self, places: Ints | slice) -> "Flow":
        return Flow(self.sources[places], self.targets[places], self.chances[places])

    def carry(self, mass: Floats, into: Floats) -> None:
        np.add.at(into, self.targets, mass.take(self.sources) * self.chances)

    def carry_back(self, worth: Floats, into: Floats) -> None:
        np.add.at(into, self.sources, worth.take(self.targets) * self.chances)

    def by_level(self, levels: Ints, without: Bools | None = None) -> list["Flow"]:
        """Split by the level of the source, from 0 to the highest of `levels`."""
        count = levels.max() + 1
        level = levels.astype(np.min_scalar_type(count)).take(self.sources)  # for a radix sort
        if without is not None:
            level[without] = count
        order = level.argsort(kind="stable")
        ends = level.take(order).searchsorted(np.arange(count + 1, dtype=level.dtype)).tolist()
        return [self.at(order[start:end]) for start, end in pairwise(ends)]


def longest_paths(size: int, sources: Ints, targets: Ints) -> Ints:
    """For each state of a graph without circles, the most steps that lead to it."""
    steps = np.zeros(size, np.int64)
    while len(short := np.flatnonzero(steps[targets] <= steps[sources])):
        np.maximum.at(steps, targets[short], steps[sources[short]] + 1)
        if steps.max() > _MOST_STEPS_IN_ROUND:
            raise TooLarge
    return steps


def components(size: int, sources: Ints, targets: Ints) -> tuple[Ints, Ints]:
    """For each state, its strongly connected component, and a level that rises between them."""
    onward: list[list[int]] = [[] for _ in range(size)]
    for edge in distinct(sources * size + targets).tolist():
        onward[edge // size].append(edge % size)
    component, height = [-1] * size, [0] * size
    for members in _tarjan(onward):
        below = (height[to] for state in members for to in onward[state] if component[to] >= 0)
        top = 1 + max(below, default=-1)
        for state in members:
            component[state], height[state] = members[0], top
    return np.array(component), max(height) - np.array(height)


def _tarjan(onward: list[list[int]]) -> Iterator[list[int]]:
    """The strongly connected components, each after all those that it leads to."""
    closed = len(onward)
    low, open_states = [-1] * closed, list[int]()
    for root in range(closed):
        if low[root] >= 0:
            continue
        low[root], open_states = 0, [root]
        path = [(root, 0, iter(onward[root]))]
        while path:
            state, place, rest = path[-1]
            if (unseen := next((to for to in rest if low[to] < 0), None)) is not None:
                low[unseen] = len(open_states)
                path.append((unseen, len(open_states), iter(onward[unseen])))
                open_states.append(unseen)
                continue
            path.pop()
            low[state] = min([place, *map(low.__getitem__, onward[state])])
            if low[state] == place:
                members, open_states[place:] = open_states[place:], []
                for member in members:
                    low[member] = closed
                yield members


class Chain:
    """`blocks` holds a key for each state, and `levels` its level."""

    def __init__(self, flow: Flow, blocks: Ints, levels: Ints) -> None:
        blocks = Index()(blocks)[0]
        is_inner = blocks.take(flow.sources) == blocks.take(flow.targets)
        inner = flow.among(is_inner)
        leaving = np.bincount(flow.sources, flow.chances * ~is_inner, len(blocks)).astype(float)
        self.is_final: Bools = ~_leading_to(leaving > 0, inner)
        """The states with no way on, and those that can only go round in circles."""
        leaving[self.is_final] = 1
        stays = _stays(inner.among(~self.is_final[inner.sources]), leaving, blocks)
        exits = flow.by_level(levels, without=is_inner)
        self._levels = list(zip(stays.by_level(levels), exits, strict=True))

    def visits(self, start: Floats) -> Floats:
        """How often each state is met, on average; a final state is met once at most."""
        arrivals, visits = start.copy(), np.zeros(len(start))
        for stays, exits in self._levels:
            stays.carry(arrivals, visits)
            exits.carry(visits, arrivals)
        return visits

    def values(self, rewards: Floats) -> Floats:
        """From each state, the reward to expect of the final state that is reached."""
        leaving, values = rewards.copy(), np.zeros(len(rewards))
        for stays, exits in reversed(self._levels):
            exits.carry_back(values, leaving)
            stays.carry_back(leaving, values)
        return values


def _leading_to(goals: Bools, flow: Flow) -> Bools:
    found = goals.copy()
    flow = flow.among(~found[flow.sources])
    while (arrives := found[flow.targets]).any():
        found[flow.sources[arrives]] = True
        flow = flow.among(~found[flow.sources])
    return found


def _stays(inner: Flow, leaving: Floats, block: Ints) -> Flow:
    """From the state where a block is entered, the mean visits to each of its states.

    That is the inverse of I - Q, for Q the transitions within the block. Blocks of one size are
    inverted together.
    """
    sizes = np.bincount(block)
    if (sizes**2).sum() > MOST_BLOCK_CELLS or sizes.max() ** 2 > _CELLS_AT_ONCE:
        raise TooLarge
    size = sizes[block]
    order = np.argsort(size << 32 | block)
    place = np.empty_like(order)
    place[order] = np.arange(len(order))
    source, size, parts, first = place[inner.sources], size[order], [], 0
    while first < len(order):
        n = int(size[first])
        end = min(int(size.searchsorted(n, "right")), first + _CELLS_AT_ONCE // n**2 * n)
        states = order[first:end].reshape(-1, n)
        within = inner.among((source >= first) & (source < end))
        cells = (place[within.targets] - first) * n + (place[within.sources] - first) % n
        # Transposed, the matrix needs no pivoting, so what cannot happen stays exactly 0.
        moves = np.bincount(cells, within.chances, states.size * n).reshape(-1, n, n)
        visits = np.linalg.inv((1 + _SLACK) * np.eye(n) - moves)
        # Whoever enters a block leaves it once. Scaling to that undoes the slack and the rounding.
        visits /= (visits * leaving[states][:, :, None]).sum(axis=1, keepdims=True)
        number, to, entered = np.nonzero(visits > 0)
        parts.append((states[number, entered], states[number, to], visits[number, to, entered]))
        first = end
    return Flow(*map(np.concatenate, zip(*parts, strict=True)))
