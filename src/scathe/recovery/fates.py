"""How a party's rest ends, many times over.

The same rules run as in a real rest, but seldom. Recoveries pass through the same few stages, so
the chances of what follows a stage are counted once, and from then on a step is one random number.
"""

from bisect import bisect
from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate
from math import inf, log, nextafter
from typing import NamedTuple

from msgspec.structs import replace

from scathe.dice import Dice
from scathe.dice.enumerated import TooManyPaths, chances
from scathe.dice.protocol import EndlessRule
from scathe.dice.seeded import SeededDice
from scathe.recovery.party import Moment, Patient, Rest, Shift
from scathe.rules import State
from scathe.rules.fighter import AnyFighter
from scathe.turns.own.effects import is_ailing

_MOST_PATHS = 200  # of a step that is counted; a larger one is rolled each time
_ROLLED_FIRST = 2  # times; many a step is never taken again
_ALMOST_SURE = nextafter(1, 0)


class Fate(NamedTuple):
    """Fit (`OK`), `DEAD` or neither, and after how many seconds."""

    end: State | None
    seconds: int


def fates(
    rest: Rest, patients: Sequence[int], horizon: int, runs: int, seed: int
) -> dict[int, list[Fate]]:
    """For each patient, so many rests of up to `horizon` seconds; one, if no dice come into it."""
    party = {  # counters have no bearing on it, and would keep stages from recurring
        who: patient._replace(fighter=replace(patient.fighter, spent=()))
        for who, patient in rest.party.items()
    }
    stages = _Stages(rest.system, party, rest.start, rest.elapse)
    found: dict[int, list[Fate]] = {}
    rotas: dict[int | None, list[list[Shift]]] = {}
    for circle in stages.circles():
        courses = [list(stages.moments(circle, horizon, dice := SeededDice(seed)))]
        if _has_rolled(dice, seed):
            courses += [list(stages.moments(circle, horizon, dice)) for _ in range(runs - 1)]
        for who in circle:
            found[who] = [stages.fate_of_healer(who, moments) for moments in courses]
            rotas[who] = [stages.shifts(who, moments) for moments in courses]
    alike: dict[Patient, list[Fate]] = {}
    for who in patients:
        if who not in found and (patient := rest.party[who]) not in alike:
            rota = rotas.get(patient.healer, [[Shift(horizon, None)]])
            ends = [stages.fate(who, rota[0], dice := SeededDice(seed + 1))]
            if _has_rolled(dice, seed + 1) or any(shifts != rota[0] for shifts in rota):
                ends += [stages.fate(who, rota[n % len(rota)], dice) for n in range(1, runs)]
            alike[patient] = ends
            stages.known.clear()
    return {who: found.get(who) or alike[rest.party[who]] for who in patients}


def _has_rolled(dice: SeededDice, seed: int) -> bool:
    return dice.lot() != SeededDice(seed).lot()


class _Onward(NamedTuple):
    """What follows a stage: the chance of the same again, and else the others, by their bars."""

    stay: float
    bars: list[float]
    stages: list["_Stage"]


@dataclass(slots=True, eq=False)
class _Stage:
    """One patient in one condition, under one healer."""

    who: int
    fighter: AnyFighter
    healer: AnyFighter | None
    end: State | None
    wait: float
    visits: dict[int, int] = field(default_factory=dict)  # each by the seconds of a step
    onward: dict[int, _Onward] = field(default_factory=dict)


@dataclass
class _Stages(Rest):
    known: dict[Hashable, _Stage] = field(default_factory=dict)
    _skills: dict[AnyFighter | None, Hashable] = field(default_factory=dict)

    def fate(self, who: int, shifts: Sequence[Shift], dice: SeededDice) -> Fate:
        fighter, passed, lot = self.party[who].fighter, 0, dice.lot
        for until, healer in shifts:
            stage = self._stage(who, fighter, healer, passed)
            while passed < until and stage.end is None:
                if stage.wait == inf and until == shifts[-1].until:
                    return Fate(None, until)
                seconds = int(stage.wait) if passed + stage.wait < until else until - passed
                if (onward := stage.onward.get(seconds)) is None:
                    stage = self._step(stage, passed, seconds, dice)
                else:
                    stay, bars, stages = onward
                    if stay:  # how many steps in a row change nothing is geometric
                        room = (until - passed) // seconds
                        idle = int(log(1 - lot(), stay)) if stages else room
                        passed += min(idle, room) * seconds
                        if idle >= room:
                            continue
                    stage = stages[bisect(bars, lot())] if bars else stages[0]
                passed += seconds
            if stage.end:
                return Fate(stage.end, passed)
            fighter = stage.fighter
        return Fate(None, passed)

    def fate_of_healer(self, who: int, moments: Sequence[Moment]) -> Fate:
        for passed, healers in moments:
            if end := self._stage(who, healers[who], self.healer_of(who, healers), passed).end:
                return Fate(end, passed)
        return Fate(None, moments[-1].passed)

    def skill(self, healer: AnyFighter | None) -> Hashable:
        if healer not in self._skills:
            self._skills[healer] = super().skill(healer)
        return self._skills[healer]

    def wait(self, who: int, fighter: AnyFighter, healer: AnyFighter | None, passed: int) -> float:
        return self._stage(who, fighter, healer, passed).wait

    def after(
        self,
        who: int,
        fighter: AnyFighter,
        healer: AnyFighter | None,
        passed: int,
        seconds: int,
        dice: Dice,
    ) -> AnyFighter:
        assert isinstance(dice, SeededDice)
        stage = self._stage(who, fighter, healer, passed)
        if (onward := stage.onward.get(seconds)) is None:
            return self._step(stage, passed, seconds, dice).fighter
        stay, bars, stages = onward
        if not stages or (stay and dice.lot() < stay):
            return fighter
        return stages[bisect(bars, dice.lot()) if bars else 0].fighter

    def _stage(
        self, who: int, fighter: AnyFighter, healer: AnyFighter | None, passed: int
    ) -> _Stage:
        system = self.system
        if self.party[who].healer == who:
            healer = self.healer_of(who, {who: fighter})
        reads_clock = not system.recovery.next_change or any(
            e.until or e.due for e in fighter.effects
        )
        key = who, fighter, self.skill(healer), passed if reads_clock else None
        if (stage := self.known.get(key)) is None:
            state = system.state(fighter)
            is_over = state is State.DEAD or (state is State.OK and not is_ailing(system, fighter))
            wait = super().wait(who, fighter, healer, passed)
            stage = self.known[key] = _Stage(who, fighter, healer, state if is_over else None, wait)
        return stage

    def _step(self, stage: _Stage, passed: int, seconds: int, dice: SeededDice) -> _Stage:
        """Runs the rule. Once the step has proved common, it is also counted for the next time."""
        rule = partial(super().after, stage.who, stage.fighter, stage.healer, passed, seconds)

        def reached(dice: Dice) -> _Stage:
            return self._stage(stage.who, rule(dice), stage.healer, passed + seconds)

        stage.visits[seconds] = stage.visits.get(seconds, 0) + 1
        if stage.visits[seconds] == _ROLLED_FIRST:
            with suppress(TooManyPaths, EndlessRule):
                others = chances(reached, _MOST_PATHS)
                stay = others.pop(stage, 0.0)
                bars = [bar / sum(others.values()) for bar in accumulate(others.values())]
                stage.onward[seconds] = _Onward(min(stay, _ALMOST_SURE), bars[:-1], list(others))
        return reached(dice.for_one_rule())
