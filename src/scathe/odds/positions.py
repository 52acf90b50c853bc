"""Every position that a duel can reach, and the chance of going from each to each.

A position is the two fighters and their bond between two turns, with who has acted in the round.
Thousands of positions take their next turn at once, and each roll forks them into its outcomes.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Self

import numpy as np

from scathe.dice import Dice
from scathe.dice.enumerated import chances
from scathe.odds.arrays import Bools, Columns, Floats, Index, Ints, column, distinct
from scathe.odds.chain import Flow, TooLarge
from scathe.odds.results import Progress
from scathe.odds.stages import NOTHING, UNCHANGED, Stage, Stages, packed, unpacked
from scathe.rules import Ties
from scathe.rules.fighter import AnyFighter
from scathe.rules.schedule import is_due

MOST_TRANSITIONS = 3_000_000
MOST_PATHS = 250_000  # runs of a rule
MOST_PAIRS = 1_500_000  # of the two fighters' states; more foretells too many transitions
_AT_ONCE = 4_096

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


class _Paths(NamedTuple):
    """Positions on their way to the next, one in each column.

    The bond is as the first duellist sees it. In the middle of a simultaneous phase, the reply is
    1 more than the number of the second's blow, which is fixed by then.
    """

    rows: Ints
    chance: Floats

    def among(self, chosen: Bools) -> Self:
        return self.at(np.flatnonzero(chosen))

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
    ):
        self._outcomes, self._afford = outcomes, afford
        self._index, self._starts = Index(), column()
        self._branches: Columns[tuple[Ints, Floats]] = Columns(lambda *both: both, "i8", "f8")
        self._starts.add(0)

    def __call__(self, paths: _Paths, keys: Ints) -> tuple[_Paths, Ints]:
        """Each path once for each outcome of its key, and those outcomes."""
        numbers, new = self._index(keys)
        self._afford(len(new))
        for key in new.tolist():
            for branch in self._outcomes(key).items():
                self._branches.add(*branch)
            self._starts.add(len(self._branches))
        starts, (outcomes, weights) = self._starts.read(), self._branches.read()
        first = starts[numbers]
        counts = starts[numbers + 1] - first
        total = counts.sum()
        if total == len(keys):
            return paths, outcomes[first]
        if total > MOST_TRANSITIONS // 4:
            raise TooLarge
        origins = np.repeat(np.arange(len(keys)), counts)
        branches = np.arange(total) + (first + counts - counts.cumsum())[origins]
        paths = paths.at(origins)
        paths.chance[:] *= weights[branches]
        return paths, outcomes[branches]


class Explorer:
    """Raises `TooLarge` or `TooManyPaths` past the limits above."""

    def __init__(self, stages: Stages, progress: Progress) -> None:
        self._stages, self._schedule, self._progress = stages, stages.system.schedule, progress
        self._paths_run = self._transitions = 0
        self._positions, self._replies, self._blows = Index(), Index(), column()
        self._enter, self._upkeep, self._opening, self._resolve, self._suffer = map(
            self._forks,
            (stages.enter, stages.upkeep, stages.opening, stages.resolve, stages.suffer),
        )
        self._phase = _Forks(self._phases, self._afford)

    def explore(self, fighters: Sequence[AnyFighter]) -> Graph:
        opened = _Paths(np.zeros((_SOURCE + 1, 1), np.int64), np.ones(1))
        opened.rows[: len(fighters), 0] = list(map(self._stages.number, fighters))
        opened = self._each(self._enter, opened)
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
        )

    def _turn(self, paths: _Paths) -> _Paths:
        """From positions to the next ones."""
        is_reply = paths.rows[_REPLY] > 0
        replies, paths = paths.among(is_reply), paths.among(~is_reply)
        first, second = (self._rank_if_due(paths, who) for who in (_FIRST, _SECOND))
        paths, phase = self._phase(paths, packed(first, second, paths.rows[_FLAGS] & _ANY_LOT))
        paths.rows[_FLAGS] |= phase & _ANY_LOT
        phase &= sum(_DONE)
        ended = [
            paths.among(phase == 0),
            self._attack(paths.among(phase == _DONE[_FIRST]), _FIRST),
            self._attack(paths.among(phase == _DONE[_SECOND]), _SECOND),
            self._reply(replies),
        ]
        tied = self._begin_both(paths.among(phase == sum(_DONE)))
        return _Paths.joined([*self._settled(_Paths.joined(ended)), tied])

    def _rank_if_due(self, paths: _Paths, who: int) -> Ints:
        flags = paths.rows[_FLAGS]
        is_waiting = flags & _DONE[who] == 0
        if self._schedule.paired:
            lead = self._stages.bonds.lead[self._bond(paths, who)]
            is_waiting &= _IS_DUE[lead, np.sign(flags & _EXCHANGED)]
        rank: Ints = self._stages.fighters.rank[paths.rows[who]] * is_waiting
        return rank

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
            if impacts.any():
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
        return _Paths.joined([paths.among(can_reply), *self._settled(paths.among(~can_reply))])

    def _reply(self, paths: _Paths) -> _Paths:
        return self._exchange(paths, _SECOND, self._blows.read()[paths.rows[_REPLY] - 1])

    def _settled(self, paths: _Paths) -> list[_Paths]:
        """After a phase the duel is over, or the round goes on, or a new one begins."""
        rows = paths.rows
        rows[:_BOND] = self._stages.fighters.essence[rows[:_BOND]]
        is_over = self._is_over(rows)
        rows[_BOND] *= ~is_over
        rows[_FLAGS] &= np.where(is_over, _HIT, -1)
        is_anyone_due = self._rank_if_due(paths, _FIRST) + self._rank_if_due(paths, _SECOND) > 0
        stays = is_over | is_anyone_due
        renewed = self._each(self._upkeep, paths.among(~stays))
        renewed.rows[_FLAGS] &= _HIT + _ANY_LOT * (self._schedule.ties is Ties.LOT_ONCE)
        renewed.rows[_FLAGS] |= _NEW_ROUND
        return [paths.among(stays), renewed]

    def _each(self, stage: _Forks, paths: _Paths) -> _Paths:
        for who in (_FIRST, _SECOND):
            paths, fighters = stage(paths, paths.rows[who])
            paths.rows[who] = self._stages.fighters.essence[fighters]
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

    def _forks(self, stage: Stage) -> _Forks:
        def outcomes(key: int) -> dict[int, float]:
            rule = stage.rule(key)

            def counted(dice: Dice) -> Any:
                self._paths_run += 1
                return rule(dice)

            found = chances(counted, MOST_PATHS)
            if len(found) > 1:
                self._afford(0)
            return {stage.number(result): chance for result, chance in found.items()}

        return _Forks(outcomes, self._afford)

    def _afford(self, paths: int) -> None:
        share = max((self._paths_run + paths) / MOST_PATHS, self._transitions / MOST_TRANSITIONS)
        if share > 1:
            raise TooLarge
        self._progress(share)

    def _count(self, transitions: int, new: Ints, met: list[Bools]) -> None:
        self._transitions += transitions
        fighters = self._stages.fighters
        for who, seen in enumerate(met):
            numbers = fighters.essence[distinct(new >> _SHIFTS[who] & _MASKS[who])]
            seen[numbers[fighters.standing[numbers]]] = True
        if np.count_nonzero(met[_FIRST]) * np.count_nonzero(met[_SECOND]) > MOST_PAIRS:
            raise TooLarge
        self._afford(0)
