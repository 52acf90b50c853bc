"""The exact odds of a duel, as an absorbing Markov chain over its positions."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from scathe.odds.arrays import Floats, keep_memory_warm
from scathe.odds.chain import Chain, Flow, components, longest_paths
from scathe.odds.positions import Explorer
from scathe.odds.results import MOST_ROUNDS, Progress, unwatched
from scathe.odds.stages import Stages
from scathe.odds.tally import Tally
from scathe.rules import System
from scathe.rules.fighter import AnyFighter

# The length is followed round by round until so little is left, or so many transitions are taken.
_TAIL = 1e-4
_MOST_STEPS = 150_000_000


class Duel:
    """Raises `TooLarge` or `TooManyPaths` if it is more than a few seconds' work."""

    def __init__(
        self, system: System, fighters: Sequence[AnyFighter], progress: Progress = unwatched
    ) -> None:
        keep_memory_warm()
        self._stages = Stages(system)
        self._graph = graph = Explorer(self._stages, progress).explore(fighters)
        # Harm mostly grows, so the duel can circle only while each fighter's own state does.
        size, (first, second) = len(self._stages), self._stages.fighters.essence[graph.fighters]
        component, level = components(size, *graph.changes)
        self._blocks = component[first] * size + component[second]
        self._levels = level[first] + level[second]
        # Where a duel ends without a change to either fighter, its end still lies a level up.
        self._blocks = 2 * self._blocks + graph.is_over
        self._levels += graph.is_over
        self._chain = Chain(graph.flow, self._blocks, self._levels)

    @cached_property
    def _visits(self) -> Floats:
        return self._chain.visits(self._graph.start)

    def endings(self) -> Tally:
        """Who wins, and in what state each is left."""
        tally, final = Tally(np.arange(2)), np.flatnonzero(self._chain.is_final)
        tally.add(self._stages.fighters, self._graph.fighters[:, final], self._visits[final])
        return tally

    def tally(self) -> Tally:
        """The endings, with the rounds and the hits that lead to them."""
        tally, graph = self.endings(), self._graph
        # Each round that begins counts for as much as the duel is sure to end from there.
        beginnings = graph.start.copy()
        graph.flow.among(graph.is_new_round).carry(self._visits, beginnings)
        tally.length[0] = self._chain.visits(beginnings)[graph.is_over].sum()
        self._follow_rounds(tally.rounds)
        self._follow_hits(tally.hits)
        return tally

    def _follow_rounds(self, ending: Floats) -> None:
        graph, size = self._graph, len(self._graph.start)
        goes_on = ~self._chain.is_final[graph.flow.sources]
        within = graph.flow.among(goes_on & ~graph.is_new_round)
        turns = within.by_level(longest_paths(size, within.sources, within.targets))
        onward, mass = graph.flow.among(goes_on & graph.is_new_round), graph.start.copy()
        for number in range(min(MOST_ROUNDS, _MOST_STEPS // (1 + len(goes_on)))):
            for turn in turns:
                turn.carry(mass, mass)
            ending[number] = mass[graph.is_over].sum()
            mass, before = np.zeros(size), mass
            onward.carry(before, mass)
            if mass.sum() < _TAIL:
                break
        ending[-1] = self._chain.visits(mass)[graph.is_over].sum()

    def _follow_hits(self, ending: Floats) -> None:
        """From one hit to the next, in a chain where each hit leads to one more, final state."""
        graph, sink = self._graph, len(self._graph.start)
        sources, targets, chances = graph.flow
        blocks = np.append(self._blocks, self._blocks.max() + 1)
        levels = np.append(self._levels, self._levels.max() + 1)
        harmless = Chain(
            Flow(sources, np.where(graph.is_hit, sink, targets), chances), blocks, levels
        )
        hits, mass, ends = graph.flow.among(graph.is_hit), np.append(graph.start, 0), []
        for _ in range(3):
            visits, mass = harmless.visits(mass), np.zeros(sink + 1)
            ends.append(visits[:sink][graph.is_over].sum())
            ending[-1] += visits[:sink][harmless.is_final[:sink] & ~graph.is_over].sum()
            hits.carry(visits, mass)
        ending += ends[1], ends[2], ends[0] + mass.sum()
