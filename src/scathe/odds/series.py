"""Fights in a row, many runs in lockstep.

The fights are those of `battle`, but the party forgets nothing, since its wounds have a future.
Between and after the fights run that needs it goes through the rules of recovery.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import TypeVar

import numpy as np
from msgspec.structs import replace

from scathe.dice import Dice, Roll
from scathe.dice.seeded import SeededDice
from scathe.odds.arrays import Ints, Numbering, distinct, memo, where
from scathe.odds.battle import Batch, Tables
from scathe.odds.board import Board
from scathe.odds.contest import Contest, Forgetting, Simulation
from scathe.odds.danger import Danger, Series
from scathe.odds.fights import FightSolver
from scathe.odds.perils import Perils, Runs
from scathe.odds.results import Progress, Sampling
from scathe.odds.simulation import batch_size
from scathe.odds.stages import FLED, STATES
from scathe.recovery.aftermath import Tending, may_die
from scathe.rules import Record, Span, State, System
from scathe.rules.fighter import AnyFighter
from scathe.turns.time import elapse, from_clock

T = TypeVar("T")

MOST_RECOVERIES, _RUNS_PER_RECOVERY = 400, 10


def danger(
    system: System, series: Series, sampling: Sampling, progress: Progress, *, heals: bool = True
) -> Danger:
    """Unless it `heals`, it leaves out how long the survivors take to be fit."""
    recoveries = min(MOST_RECOVERIES, -(-sampling.runs // _RUNS_PER_RECOVERY)) * heals
    whole = frozenset(
        c.fighter.profile for c in series.contests[0].contenders if c.id in series.party
    )
    return _perils(system, series, sampling, progress, whole, recoveries).danger(system, sampling)


def quickly(system: System, series: Series, sampling: Sampling, progress: Progress) -> Perils:
    """Of one fight, and good only for who wins and who falls in it."""
    return _perils(system, series, sampling, progress, frozenset(), 0)


def _perils(
    system: System,
    series: Series,
    sampling: Sampling,
    progress: Progress,
    whole: frozenset[Record],
    recoveries: int,
) -> Perils:
    size, perils = min(map(batch_size, series.contests)), Perils(series)
    solver = FightSolver(system, Simulation(), sampling)
    advised = (solver.advised(contest, lambda done: progress(0)) for contest in series.contests)
    series = replace(series, contests=tuple(advised))
    for place, start in enumerate(range(0, sampling.runs, size)):
        count = min(size, sampling.runs - start)

        def report(done: float, start: int = start, count: int = count) -> None:
            progress((start + done * count) / sampling.runs)

        random = np.random.Generator(np.random.PCG64([place, sampling.seed]))
        march = _March(system, series, whole, count, random)
        perils.add(march.runs(report, 0 if place else recoveries))
    return perils


@lru_cache(maxsize=2)  # the next question is mostly about the same party
def _tables(system: System, forgetting: Forgetting) -> Tables:
    return Tables(system, forgetting)


class _Dice(SeededDice):
    """They tell whether they were needed."""

    has_rolled = False

    def count(self, roll: Roll) -> None:
        self.has_rolled = True
        super().count(roll)


class _March:
    """One batch of runs. `party` has a row for each of the party, and a column for each run."""

    def __init__(
        self,
        system: System,
        series: Series,
        whole: frozenset[Record],
        count: int,
        random: "np.random.Generator",
    ) -> None:
        self._system, self._series, self._whole, self._random = system, series, whole, random
        self._dice = _Dice(int(random.integers(2**62)))
        self._fighters = fighters = Numbering[AnyFighter]()
        self._state = memo(lambda number: STATES[system.state(fighters.values[number])])
        self._may_die = memo(lambda number: may_die(system, fighters.values[number]))
        self._party = np.zeros((len(series.party), count), np.int64)
        self._runs = Runs.empty(len(series.party), len(series.contests), count)

    def runs(self, progress: Progress, recoveries: int) -> Runs:
        series, runs = self._series, self._runs
        going, parts = np.arange(self._party.shape[1]), 2 * len(series.contests) + 1

        def part(number: int) -> Progress:
            return lambda done: progress((number + done) / parts)

        for number, contest in enumerate(series.contests):
            if number and series.respite.seconds:
                self._rest(going, part(2 * number - 1))
            self._fight(number, contest, going, part(2 * number))
            if not len(going := where(runs.won[number])):
                break
        if self._whole:
            self._see_who_dies(part(parts - 2))
        for column in _watched(going[:recoveries], part(parts - 1)):
            if (days := self._tending(column).days_until_fit(self._dice)) is not None:
                runs.days.append(days)
        return runs

    def _fight(self, number: int, contest: Contest, going: Ints, progress: Progress) -> None:
        forgetting = replace(contest.forgetting(self._system), duellists=False, whole=self._whole)
        tables, runs = _tables(self._system, forgetting), self._runs
        stages = tables.stages
        ids = [contender.id for contender in contest.contenders]
        rows = [ids.index(who) for who in self._series.party]
        sides = {contest.contenders[row].side for row in rows}
        is_foe = np.array([contender.side not in sides for contender in contest.contenders])
        batch = Batch(tables, contest, len(going), self._random)
        for row, fighters in zip(rows, self._party[:, going], strict=True) if number else ():
            carried = _renumbered(fighters, lambda old: stages.fighters(self._fighters.values[old]))
            batch.rounds.substitute(batch.board, row, carried)
        runs.reached[number, going] = True
        was_up = self._states(going) == STATES[State.OK] if number else np.True_
        was_up = np.broadcast_to(was_up, (len(rows), len(going)))
        for rounds, ended in batch.endings(progress):
            columns, standing = going[ended.origin], stages.facts.standing[ended.facts]
            is_down = ~standing[rows] & (ended.facts[rows] != FLED)
            runs.won[number, columns] = standing[rows].any(axis=0) & ~standing[is_foe].any(axis=0)
            runs.rounds[number, columns] = rounds
            runs.falls[number][:, columns] = is_down & was_up[:, ended.origin]
            runs.down[:, columns] = is_down
            self._leave(ended, rows, columns, tables)

    def _leave(self, ended: Board, rows: list[int], columns: Ints, tables: Tables) -> None:
        system = self._system

        def out_of_fight(number: int) -> int:
            fighter = tables.stages.fighters[number]
            return self._fighters(replace(system.schedule.leave(fighter), turn=system.turn()))

        self._party[:, columns] = _renumbered(ended.now[rows], out_of_fight)
        self._note(columns)

    def _states(self, columns: Ints) -> Ints:
        party = self._party[:, columns]
        return self._state(party.ravel()).reshape(party.shape)

    def _note(self, columns: Ints) -> None:
        states = self._states(columns)
        self._runs.dead[:, columns] |= states == STATES[State.DEAD]
        self._runs.dying[:, columns] |= states == STATES[State.DYING]

    def _rest(self, columns: Ints, progress: Progress) -> None:
        seconds, care = self._series.respite.seconds, self._series.respite.care

        def rested(tending: Tending) -> list[int]:
            party = tending.rested(seconds, care, self._dice)
            return [self._fighters(from_clock(party[who], seconds)) for who in self._series.party]

        self._party[:, columns] = np.array(list(self._each(columns, rested, progress))).T
        self._note(columns)

    def _see_who_dies(self, progress: Progress) -> None:
        def deaths(tending: Tending) -> list[bool]:
            party = tending.out_of_danger(self._dice)
            return [self._system.state(party[who]) is State.DEAD for who in self._series.party]

        in_danger = self._may_die(self._party.ravel()).reshape(self._party.shape) > 0
        if len(columns := np.flatnonzero(in_danger.any(axis=0))):
            self._runs.dead[:, columns] |= np.array(list(self._each(columns, deaths, progress))).T

    def _each(self, columns: Ints, rule: Callable[[Tending], T], progress: Progress) -> Iterator[T]:
        """What needed no dice is the same for an equal party."""
        certain: dict[tuple[bytes, bool], T] = {}
        for column in _watched(columns, progress):
            key = self._party[:, column].tobytes(), self._is_beaten(column)
            if key in certain:
                yield certain[key]
                continue
            self._dice.has_rolled = False
            found = rule(self._tending(column))
            if not self._dice.has_rolled:
                certain[key] = found
            yield found

    def _is_beaten(self, column: int) -> bool:
        return bool((self._runs.reached[:, column] > self._runs.won[:, column]).any())

    def _tending(self, column: int) -> Tending:
        system, respite, values = self._system, self._series.respite, self._fighters.values
        fighters = (values[number] for number in self._party[:, column].tolist())
        party = dict(zip(self._series.party, fighters, strict=True))
        able = [who for who, fighter in party.items() if system.state(fighter) is State.OK]
        abandoned = party.keys() - able if self._is_beaten(column) else ()
        self._dice.for_one_rule()
        helpers = able if respite.helps else ()
        return Tending(system, party, helpers, abandoned, self._elapse, respite.healer)

    def _elapse(self, who: int, fighter: AnyFighter, span: Span[Record], dice: Dice) -> AnyFighter:
        return elapse(self._system, fighter, span, self._dice.for_one_rule())


def _renumbered(numbers: Ints, number: Callable[[int], int]) -> Ints:
    met = distinct(numbers.ravel())
    anew: Ints = np.array([number(old) for old in met.tolist()])
    return anew[met.searchsorted(numbers)]


def _watched(columns: Ints, progress: Progress) -> Iterator[int]:
    for place, column in enumerate(columns.tolist()):
        if not place % 16:
            progress(place / len(columns))
        yield column
