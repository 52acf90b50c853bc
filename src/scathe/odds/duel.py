"""The exact odds of a duel, as an absorbing Markov chain over its positions."""

from functools import cached_property

import numpy as np

from scathe.odds.arrays import Floats, Ints, distinct, keep_memory_warm, where
from scathe.odds.chain import Chain, Flow, components, longest_paths
from scathe.odds.contest import Contest
from scathe.odds.positions import Explorer, Graph
from scathe.odds.results import MOST_ROUNDS
from scathe.odds.tally import Tally

# The length is followed round by round until so little is left, or so many transitions are taken.
_TAIL = 1e-4
_MOST_STEPS = 150_000_000
_AT_ONCE = 250_000  # transitions


class Duel:
    """Raises `TooLarge` or `TooManyPaths` if it is more than a few seconds' work."""

    def __init__(self, explorer: Explorer, contest: Contest) -> None:
        keep_memory_warm()
        self.contest, self.stages = contest, explorer.stages
        self.graph = graph = explorer.explore(contest)
        # Harm mostly grows, so the duel can circle only while each fighter's own state does.
        fighters, size = graph.positions.now, len(self.stages.fighters)
        component, level = components(size, *np.divmod(_changes(graph, size), size))
        over = where(graph.is_over)
        self.blocks = component[fighters[0]] * size + component[fighters[1]]
        self.blocks[over] = size**2 + over
        self.levels = level[fighters].sum(axis=0)
        self.levels[over] = self.levels.max() + 1

    def wins(self, row: int) -> Floats:
        """1 for each position in which this duellist has won."""
        standing = self.stages.facts.standing[self.graph.positions.facts[row]]
        return np.asarray(standing & self.graph.is_over, float)

    def played(self, policy: Floats | None = None) -> "Course":
        """The policy has the chance with which each option is taken, if there is a choice."""
        return Course(self, policy)


def _changes(graph: Graph, size: int) -> Ints:
    """`before * size + after`, for each way in which a fighter changes while the duel goes on."""
    fighters, found = graph.positions.now, [np.zeros(0, np.int64)]
    for start in range(0, len(graph.flow.sources), _AT_ONCE):
        sources, targets, _ = graph.flow.at(slice(start, start + _AT_ONCE))
        goes_on = ~graph.is_over.take(targets)
        for own in fighters:
            before, after = own.take(graph.position_of).take(sources), own.take(targets)
            found.append((before * size + after).take(where(goes_on & (before != after))))
            found[-1] = distinct(found[-1])
    return np.concatenate(found)


class Course:
    """A duel in which all choices are settled."""

    def __init__(self, duel: Duel, policy: Floats | None) -> None:
        self._duel, self._graph = duel, duel.graph
        graph = duel.graph
        flow, self._hits, self._is_new_round = graph.flow, graph.hits, graph.is_new_round
        if policy is not None:
            taken = where(policy.take(flow.sources) > 0)
            flow, self._hits = flow.at(taken), self._hits.take(taken)
            flow = flow._replace(chances=flow.chances * policy.take(flow.sources))
            self._is_new_round = self._is_new_round.take(taken)
        self._flow = flow._replace(sources=graph.position_of.take(flow.sources))
        self.chain = Chain(self._flow, duel.blocks, duel.levels)

    @cached_property
    def visits(self) -> Floats:
        return self.chain.visits(self._graph.start)

    def endings(self) -> Tally:
        """Who wins, and in what state each is left."""
        tally, final = Tally(np.arange(2)), where(self.chain.is_final)
        facts = self._graph.positions.facts[:, final]
        tally.add(self._duel.stages.facts, facts, self.visits[final])
        tally.taken = self._graph.taken
        return tally

    def tally(self) -> Tally:
        """The endings, with the rounds and the hits that lead to them."""
        tally, graph = self.endings(), self._graph
        # Each round that begins counts for as much as the duel is sure to end from there.
        beginnings = graph.start.copy()
        self._flow.among(self._is_new_round).carry(self.visits, beginnings)
        tally.length[0] = self.chain.visits(beginnings)[graph.is_over].sum()
        self._follow_rounds(tally.rounds)
        self._follow_hits(tally.hits)
        return tally

    def _follow_rounds(self, ending: Floats) -> None:
        graph, flow, size = self._graph, self._flow, len(self._graph.start)
        goes_on = ~self.chain.is_final[flow.sources]
        within = flow.among(goes_on & ~self._is_new_round)
        turns = within.by_level(longest_paths(size, within.sources, within.targets))
        onward, mass = flow.among(goes_on & self._is_new_round), graph.start.copy()
        for number in range(min(MOST_ROUNDS, _MOST_STEPS // (1 + len(goes_on)))):
            for turn in turns:
                turn.carry(mass, mass)
            ending[number] = mass[graph.is_over].sum()
            mass, before = np.zeros(size), mass
            onward.carry(before, mass)
            if mass.sum() < _TAIL:
                break
        ending[-1] = self.chain.visits(mass)[graph.is_over].sum()

    def _follow_hits(self, ending: Floats) -> None:
        """From one hit to the next, in a chain where each hit leads to one more, final state."""
        duel, graph, sink = self._duel, self._graph, len(self._graph.start)
        sources, targets, chances = self._flow
        blocks = np.append(duel.blocks, duel.blocks.max() + 1)
        levels = np.append(duel.levels, duel.levels.max() + 1)
        harmless = Chain(
            Flow(sources, np.where(self._hits, sink, targets), chances), blocks, levels
        )
        # By the number of hits so far; the last row has all that are past the second.
        masses, ends = np.zeros((4, sink + 1)), []
        masses[0, :sink] = graph.start
        hits = [self._flow.among(np.minimum(self._hits, 3) == count) for count in (1, 2, 3)]
        for so_far in range(3):
            visits = harmless.visits(masses[so_far])
            ends.append(visits[:sink][graph.is_over].sum())
            ending[-1] += visits[:sink][harmless.is_final[:sink] & ~graph.is_over].sum()
            for count, flow in enumerate(hits, 1):
                flow.carry(visits, masses[min(3, so_far + count)])
        ending += ends[1], ends[2], ends[0] + masses[3].sum()
