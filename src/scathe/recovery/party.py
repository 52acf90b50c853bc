"""A party rests together, so that a healer's own wounds, and their end, bear on their patients.

The healers go first, in step with each other, from one change to the next. That gives each
healer's shifts, and every other patient then rests through the shifts of theirs.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import inf
from typing import NamedTuple

from scathe.dice import Dice
from scathe.rules import DAY, HOUR, MINUTE, Record, Span, State, System
from scathe.rules.fighter import AnyFighter
from scathe.turns.own.effects import next_moment

Fighters = dict[int, AnyFighter]


class Patient(NamedTuple):
    fighter: AnyFighter
    care: Record
    healer: int | None = None  # one of the party, who may be the patient


class Shift(NamedTuple):
    """Until so many seconds into the rest, the healer is as good as this fighter, or is down."""

    until: int
    healer: AnyFighter | None


class Moment(NamedTuple):
    """The healers, so many seconds into the rest."""

    passed: int
    healers: Fighters


@dataclass
class Rest:
    system: System
    party: Mapping[int, Patient]
    start: int  # on the clock
    elapse: Callable[[int, AnyFighter, Span[Record], Dice], AnyFighter]
    """(who, fighter, span, dice) -> fighter"""

    def over(self, seconds: int, dice: Dice) -> Fighters:
        """Everyone after that time."""
        rested: Fighters = {}
        shifts: dict[int | None, list[Shift]] = {}
        for circle in self.circles():
            moments = list(self.moments(circle, seconds, dice))
            rested |= moments[-1].healers
            shifts |= {who: self.shifts(who, moments) for who in circle}
        for who, patient in self.party.items():
            if who not in rested:
                fighter, passed = patient.fighter, 0
                for until, healer in shifts.get(patient.healer, [Shift(seconds, None)]):
                    fighter = self.after(who, fighter, healer, passed, until - passed, dice)
                    passed = until
                rested[who] = fighter
        return rested

    def circles(self) -> list[list[int]]:
        """The healers, in groups of those who tend each other."""
        if self.system.recovery.handicap is None:
            return []
        circles: list[set[int]] = []
        for who in sorted({p.healer for p in self.party.values() if p.healer is not None}):
            own = self.party[who].healer
            linked = {who, who if own is None else own}
            apart = [circle for circle in circles if circle.isdisjoint(linked)]
            circles = [*apart, linked.union(*(c for c in circles if c not in apart))]
        return [sorted(circle) for circle in circles]

    def moments(self, circle: Sequence[int], seconds: int, dice: Dice) -> Iterator[Moment]:
        """From the start to the end, with each moment at which one of them may change."""
        passed, healers = 0, {who: self.party[who].fighter for who in circle}
        yield Moment(passed, healers)
        while passed < seconds:
            beds = [(who, own, self.healer_of(who, healers)) for who, own in healers.items()]
            step = int(min(seconds - passed, *(self.wait(*bed, passed) for bed in beds)))
            healers = {bed[0]: self.after(*bed, passed, step, dice) for bed in beds}
            passed += step
            yield Moment(passed, healers)

    def healer_of(self, who: int, fighters: Fighters) -> AnyFighter | None:
        healer = self.party[who].healer
        return None if healer is None else self._if_able(fighters[healer])

    def _if_able(self, healer: AnyFighter) -> AnyFighter | None:
        return healer if self.system.state(healer) is State.OK else None

    def shifts(self, who: int, moments: Sequence[Moment]) -> list[Shift]:
        """A new one begins only where the healer's care differs."""
        shifts: list[Shift] = []
        for (_, healers), (until, _) in pairwise(moments):
            healer = self._if_able(healers[who])
            if shifts and self.skill(healer) == self.skill(shifts[-1].healer):
                healer = shifts.pop().healer
            shifts.append(Shift(until, healer))
        return shifts

    def skill(self, healer: AnyFighter | None) -> Hashable:
        """Equal for two states of one healer in which their care is the same."""
        handicap = self.system.recovery.handicap
        return healer and handicap and (handicap(healer), healer.effects)

    def wait(self, who: int, fighter: AnyFighter, healer: AnyFighter | None, passed: int) -> float:
        """The seconds for which the fighter stays as they are; infinite, if for ever."""
        system, now = self.system, self.start + passed
        if system.state(fighter) is State.DEAD:
            return inf
        if system.recovery.next_change:
            change = system.recovery.next_change(fighter, self._span(who, healer, passed, 0))
        elif system.health(fighter) < 1:
            change = MINUTE if passed < HOUR else HOUR if passed < 2 * DAY else DAY
        else:
            change = None
        moment = next_moment(system, fighter, now)
        return max(
            1, min(inf if change is None else change, inf if moment is None else moment - now)
        )

    def after(
        self,
        who: int,
        fighter: AnyFighter,
        healer: AnyFighter | None,
        passed: int,
        seconds: int,
        dice: Dice,
    ) -> AnyFighter:
        if healer and self.party[who].healer == who:
            healer = fighter  # the very same, by which a system knows it
        return self.elapse(who, fighter, self._span(who, healer, passed, seconds), dice)

    def _span(self, who: int, healer: AnyFighter | None, passed: int, seconds: int) -> Span[Record]:
        patient = self.party[who]
        return Span(self.start + passed, seconds, patient.care, healer, False, self.start)
