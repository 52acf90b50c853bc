"""Every position that a duel can reach, and the chance of going from each to each.

A position is the two fighters and their bond between two turns, with who has acted in the round.
Thousands of positions take their next turn at once, and each roll forks them into its outcomes.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import product
from typing import Any, NamedTuple, Self

import numpy as np

from scathe.dice import Dice
from scathe.dice.enumerated import chances
from scathe.odds.arrays import Bools, Columns, Floats, Index, Ints, column, columns
from scathe.odds.chain import Flow, TooLarge
from scathe.odds.results import Progress
from scathe.odds.stages import NOTHING, UNCHANGED, Stage, Stages, packed, unpacked
from scathe.rules import Ties
from scathe.rules.fighter import AnyFighter
from scathe.rules.schedule import is_due

MOST_TRANSITIONS = 3_000_000
MOST_PATHS = 300_000  # runs of a rule; starting on a key, and a new fighter, count as several
_PER_KEY, _PER_FIGHTER = 2, 8
MOST_PAIRS = 1_500_000  # of the two fighters' states; more foretells too many transitions
_AT_ONCE = 2_500  # positions
_BETWEEN_REPORTS = 1_000  # paths

# The flags of a position: who has acted, the pair's exchange, and who won the lot, if it is drawn.
_DONE, _EXCHANGED, _LOTS = (1, 2), 4, (8, 16)
_ANY_LOT = sum(_LOTS)
# The marks of a transition, which lie above them.
_HIT, _NEW_ROUND = 32, 64

# The rows of `_Paths.rows`. A position's key is made of all but the last, with so many bits each.
_FIRST, _SECOND, _BOND, _REPLY, _FLAGS, _SOURCE = range(6)
_WIDTHS = (17, 17, 8, 16, 5)
_SHIFTS = np.cumsum([0, *_WIDTHS[:-1]])[:, None]
_MASKS = (1 << np.array(_WIDTHS))[:, None] - 1

# By the lead of one who looks at the bond, and by whether the pair has had its exchange.
_IS_DUE = np.array(
    [[is_due([(lead > 0, had)] * abs(lead)) for had in (False, True)] for lead in (0, 1, -1)]
)


class Graph(NamedTuple):
    """The positions are numbered from 0."""

    fighters: Ints  # a row for each duellist
    is_over: Bools
    start: Floats
    flow: Flow
    is_hit: Bools  # of each transition
    is_new_round: Bools
    changes: tuple[Ints, Ints]  # of one fighter's essence into another, each once


class _Paths(NamedTuple):
    """Positions on their way to the next, one in each column.

    The bond is as the first duellist sees it. In the middle of a simultaneous phase, the reply is
    1 more than the number of the second's blow, which is fixed by then.
    """

    rows: Ints
    chance: Floats

    def among(self, chosen: Bools) -> Self:
        return self.at(chosen.nonzero()[0])

    def at(self, columns: Ints) -> Self:
        return type(self)(self.rows.take(columns, axis=1), self.chance[columns])

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        rows, chance = zip(*parts, strict=True)
        return cls(np.concatenate(rows, axis=1), np.concatenate(chance))


class _Forks:
    """All outcomes of a stage, with their chances, worked out once for each key."""

    def __init__(
        self, outcomes: Callable[[int], Mapping[int, float]], afford: Callable[[int], None]
    ) -> None:
        self._outcomes, self._afford, self._index = outcomes, afford, Index()
        self._spans: Columns[tuple[Ints, Ints, Ints]] = Columns(columns, "i8", "i8", "i8")
        self._branches: Columns[tuple[Ints, Floats, Ints]] = Columns(columns, "i8", "f8", "i8")

    def __call__(self, paths: _Paths, keys: Ints) -> tuple[_Paths, Ints]:
        """Each path once for each outcome of its key, and those outcomes."""
        numbers, new = self._index(keys)
        self._afford(len(new) * (1 + _PER_KEY))
        for key in new.tolist():
            branches = self._outcomes(key)
            self._spans.add(len(self._branches), len(branches), next(iter(branches)))
            self._branches.extend([(*branch, key) for branch in branches.items()])
        starts, lengths, sole_outcomes = self._spans.read()
        if len(self._branches) == len(self._spans):
            return paths, sole_outcomes.take(numbers)
        counts, (outcomes, weights, _) = lengths.take(numbers), self._branches.read()
        if (total := counts.sum()) > MOST_TRANSITIONS // 4:
            raise TooLarge
        branches = (starts.take(numbers) + counts - counts.cumsum()).repeat(counts)
        branches += np.arange(total)
        chance = paths.chance.repeat(counts) * weights.take(branches)
        return _Paths(paths.rows.repeat(counts, axis=1), chance), outcomes.take(branches)

    def known(self) -> tuple[Ints, Ints]:
        """The key and the outcome of every branch so far."""
        outcomes, _, keys = self._branches.read()
        return keys, outcomes


class Explorer:
    """Raises `TooLarge` or `TooManyPaths` past the limits above."""

    def __init__(self, stages: Stages, progress: Progress) -> None:
        self._stages, self._schedule, self._progress = stages, stages.system.schedule, progress
        self._paths_run = self._transitions = 0
        self._positions, self._replies, self._blows = Index(), Index(), column()
        self._upkeep = _Forks(self._kept_up, self._afford)
        self._opening, self._resolve, self._suffer = (
            _Forks(partial(self._outcomes, stage), self._afford)
            for stage in (stages.opening, stages.resolve, stages.suffer)
        )
        self._phase = _Forks(self._phases, self._afford)

    def explore(self, fighters: Sequence[AnyFighter]) -> Graph:
        opened = self._opened(fighters)
        starts, keys = self._positions(self._keys(opened))
        steps, explored = [], 0
        met = [np.zeros(1 << _WIDTHS[who], bool) for who in (_FIRST, _SECOND)]
        while explored < len(keys):
            rows = keys[explored : explored + _AT_ONCE] >> _SHIFTS & _MASKS
            numbers = np.arange(explored, explored := explored + rows.shape[1])
            paths = _Paths(np.vstack([rows, numbers]), np.ones(len(numbers)))
            paths = self._turn(paths.among(~self._is_over(rows)))
            targets, new = self._positions(self._keys(paths))
            keys = np.concatenate([keys, new])
            marks = paths.rows[_FLAGS].astype(np.uint8)
            steps.append((paths.rows[_SOURCE].copy(), targets, paths.chance, marks))
            self._count(len(targets), new, met)
        sources, targets, chance, marks = map(np.concatenate, zip(*steps, strict=True))
        rows = keys >> _SHIFTS & _MASKS
        return Graph(
            rows[[_FIRST, _SECOND]],
            self._is_over(rows),
            np.bincount(starts, opened.chance, len(keys)).astype(float),
            Flow(sources, targets, chance),
            marks & _HIT > 0,
            marks & _NEW_ROUND > 0,
            self._changes(),
        )

    def _opened(self, fighters: Sequence[AnyFighter]) -> _Paths:
        stages, starts = self._stages, defaultdict[tuple[int, ...], float](float)
        entered = [chances(partial(self._schedule.enter, f, False), MOST_PATHS) for f in fighters]
        self._afford(len(entered[_FIRST]) * len(entered[_SECOND]))
        for (first, one), (second, other) in product(*(found.items() for found in entered)):
            pair = stages.system.tactic.duellists(first, second)
            starts[tuple(map(stages.essence, pair))] += one * other
        rows = np.zeros((_SOURCE + 1, len(starts)), np.int64)
        rows[:_BOND] = np.transpose(list(starts))
        return _Paths(rows, np.array(list(starts.values())))

    def _changes(self) -> tuple[Ints, Ints]:
        known = zip(self._suffer.known(), self._upkeep.known(), strict=True)
        keys, after = map(np.concatenate, known)
        essence = self._stages.fighters.essence
        return essence[unpacked(keys)[0]], essence[after]

    def _turn(self, paths: _Paths) -> _Paths:
        """From positions to the next ones."""
        is_reply = paths.rows[_REPLY] > 0
        replies, paths = paths.among(is_reply), paths.among(~is_reply)
        rank = self._stages.fighters.rank
        first, second = (rank[paths.rows[w]] * self._is_due(paths, w) for w in (_FIRST, _SECOND))
        paths, phase = self._phase(paths, packed(first, second, paths.rows[_FLAGS] & _ANY_LOT))
        paths.rows[_FLAGS] |= phase & _ANY_LOT
        phase &= sum(_DONE)
        turns = (
            (paths.among(phase == _DONE[_FIRST]), partial(self._attack, who=_FIRST)),
            (paths.among(phase == _DONE[_SECOND]), partial(self._attack, who=_SECOND)),
            (paths.among(phase == sum(_DONE)), self._begin_both),
            (replies, self._reply),
        )
        taken = [take(those) for those, take in turns if len(those.chance)]
        return self._settled(_Paths.joined([paths.among(phase == 0), *taken]))

    def _is_due(self, paths: _Paths, who: int) -> Bools:
        flags = paths.rows[_FLAGS]
        is_due: Bools = (self._stages.fighters.rank != NOTHING).take(paths.rows[who])
        is_due &= flags & _DONE[who] == 0
        if self._schedule.paired:
            lead = self._stages.bonds.lead[self._bond(paths, who)]
            is_due &= _IS_DUE[lead, np.sign(flags & _EXCHANGED)]
        return is_due

    def _phases(self, key: int) -> dict[int, float]:
        """Who acts next, as their flags. A lot is drawn only when it decides something."""
        *ranks, drawn = unpacked(key)
        waiting = {who: self._stages.ranks.values[r] for who, r in enumerate(ranks) if r != NOTHING}
        phases = {}
        for lot in [drawn] if drawn else _LOTS:
            lots = {who: float(lot == _LOTS[who]) for who in waiting}
            phases[lot] = sum(_DONE[who] for who in self._schedule.next_phase(waiting, lots))
        if len(set(phases.values())) == 1:
            return {phases[lot]: 1.0}
        return {lot | phase: 1 / len(phases) for lot, phase in phases.items()}

    def _bond(self, paths: _Paths, who: int) -> Ints:
        return self._seen_from(who, paths.rows[_BOND])

    def _seen_from(self, who: int, bond: Ints) -> Ints:
        return bond if who == _FIRST else self._stages.bonds.flipped[bond]

    def _blow(self, actor: Ints, target: Ints, bond: Ints) -> Ints:
        fighters = self._stages.fighters
        return packed(fighters.strike[actor], fighters.guard[target], bond)

    def _own_blow(self, paths: _Paths, who: int) -> Ints:
        return self._blow(paths.rows[who], paths.rows[1 - who], self._bond(paths, who))

    def _attack(self, paths: _Paths, who: int) -> _Paths:
        if not self._stages.system.attack.opening:
            return self._exchange(paths, who, self._own_blow(paths, who))
        is_engaged = self._stages.bonds.lead[paths.rows[_BOND]] != 0
        engaged, meeting = paths.among(is_engaged), paths.among(~is_engaged)
        meeting, bond = self._opening(meeting, self._own_blow(meeting, who))
        meeting.rows[_BOND] = self._seen_from(who, bond)
        is_lost = self._stages.bonds.lead[bond] < 0
        paths = _Paths.joined([engaged, meeting.among(~is_lost)])
        exchanged = self._exchange(paths, who, self._own_blow(paths, who))
        return _Paths.joined([exchanged, meeting.among(is_lost)])

    def _exchange(self, paths: _Paths, who: int, blows: Ints) -> _Paths:
        paths, result = self._resolve(paths, blows)
        results, rows = self._stages.results, paths.rows
        changing = np.flatnonzero(results.bond[result] != UNCHANGED)
        rows[_BOND, changing] = self._seen_from(who, results.bond[result[changing]])
        rows[_FLAGS] |= (_DONE[who] + _HIT * results.is_hit)[result]
        if self._schedule.paired:
            rows[_FLAGS] |= _EXCHANGED * (self._stages.bonds.lead[rows[_BOND]] != 0)
        # While the paths fork, they carry the result in the row that no reply needs now.
        rows[_REPLY] = result
        for victim, impacts in ((1 - who, results.on_target), (who, results.on_actor)):
            if np.count_nonzero(impacts):
                keys = packed(paths.rows[victim], impacts[paths.rows[_REPLY]])
                paths, paths.rows[victim] = self._suffer(paths, keys)
        paths.rows[_REPLY] = 0
        return paths

    def _begin_both(self, paths: _Paths) -> _Paths:
        """The first half of a simultaneous phase, which fixes the blow of the second half."""
        before, sources = paths.rows.copy(), paths.rows[_SOURCE].copy()
        paths.rows[_SOURCE] = np.arange(len(sources))
        paths = self._attack(paths, _FIRST)
        origins = paths.rows[_SOURCE].copy()
        first, second = (
            self._stages.as_read(packed(before[who, origins], paths.rows[who]))
            for who in (_FIRST, _SECOND)
        )
        bond = self._seen_from(_SECOND, before[_BOND, origins])
        replies, new = self._replies(self._blow(second, first, bond))
        for blow in new.tolist():
            self._blows.add(blow)
        can_reply = self._stages.fighters.rank[second] != NOTHING
        paths.rows[_REPLY], paths.rows[_SOURCE] = (replies + 1) * can_reply, sources[origins]
        return paths

    def _reply(self, paths: _Paths) -> _Paths:
        return self._exchange(paths, _SECOND, self._blows.read()[paths.rows[_REPLY] - 1])

    def _settled(self, paths: _Paths) -> _Paths:
        """After a phase the duel is over, or the round goes on, or a new one begins."""
        rows, in_phase = paths.rows, paths.rows[_REPLY] > 0
        for who in (_FIRST, _SECOND):
            np.copyto(rows[who], self._stages.fighters.essence.take(rows[who]), where=~in_phase)
        is_over = self._is_over(rows)
        over = is_over.nonzero()[0]
        rows[_BOND, over] = 0
        rows[_FLAGS, over] &= _HIT
        is_anyone_due = self._is_due(paths, _FIRST) | self._is_due(paths, _SECOND)
        is_new_round = ~(in_phase | is_over | is_anyone_due)
        kept = _HIT + _ANY_LOT * (self._schedule.ties is Ties.LOT_ONCE)
        np.copyto(rows[_FLAGS], rows[_FLAGS] & kept | _NEW_ROUND, where=is_new_round)
        for who in (_FIRST, _SECOND):
            keys = packed(paths.rows[who], paths.rows[_FLAGS] & _NEW_ROUND)
            paths, paths.rows[who] = self._upkeep(paths, keys)
        return paths

    def _is_over(self, rows: Ints) -> Bools:
        standing = self._stages.fighters.standing
        is_over: Bools = ~(standing[rows[_FIRST]] & standing[rows[_SECOND]]) & (rows[_REPLY] == 0)
        return is_over

    def _keys(self, paths: _Paths) -> Ints:
        if (paths.rows[:_FLAGS].max(axis=1, initial=0, keepdims=True) > _MASKS[:_FLAGS]).any():
            raise TooLarge
        keys: Ints = (paths.rows[_FLAGS] & _MASKS[_FLAGS]) << _SHIFTS[_FLAGS]
        for row in range(_FLAGS):
            keys |= paths.rows[row] << _SHIFTS[row]
        return keys

    def _outcomes(self, stage: Stage, key: int) -> dict[int, float]:
        rule, paths_before = stage.rule(key), self._paths_run
        self._paths_run += _PER_KEY

        def counted(dice: Dice) -> Any:
            self._paths_run += 1
            return rule(dice)

        found: dict[int, float] = defaultdict(float)
        for result, chance in chances(counted).items():
            found[stage.number(result)] += chance
        if self._paths_run // _BETWEEN_REPORTS > paths_before // _BETWEEN_REPORTS:
            self._afford(0)
        return found

    def _kept_up(self, key: int) -> dict[int, float]:
        fighter, is_new_round, _ = unpacked(key)
        return self._outcomes(self._stages.upkeep, fighter) if is_new_round else {fighter: 1.0}

    def _afford(self, paths: int) -> None:
        paths += self._paths_run + _PER_FIGHTER * len(self._stages)
        share = max(paths / MOST_PATHS, self._transitions / MOST_TRANSITIONS)
        if share > 1:
            raise TooLarge
        self._progress(share)

    def _count(self, transitions: int, new: Ints, met: list[Bools]) -> None:
        self._transitions += transitions
        fighters = self._stages.fighters
        for who, seen in enumerate(met):
            numbers = fighters.essence[new >> _SHIFTS[who] & _MASKS[who]]
            seen[numbers[fighters.standing[numbers]]] = True
        if np.count_nonzero(met[_FIRST]) * np.count_nonzero(met[_SECOND]) > MOST_PAIRS:
            raise TooLarge
        self._afford(0)
