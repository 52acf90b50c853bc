"""What becomes of a party after a fight, when it does the obvious: first aid, and then rest."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cache
from math import inf

from scathe.dice import Dice
from scathe.recovery.party import Fighters, Patient, Rest
from scathe.rules import DAY, MINUTE, Record, Span, State, System
from scathe.rules.fighter import AnyFighter

MOST_DAYS = 365


def may_die(system: System, fighter: AnyFighter) -> bool:
    if system.state(fighter) is State.DEAD:
        return False
    if any(effect.due is not None for effect in fighter.effects):  # such as a poison
        return True
    rule = system.recovery.aftermath.may_die
    return rule(fighter) if rule else system.health(fighter) < 1


@cache
def _ordinary_care(system: System) -> Record:
    return system.recovery.care()


@dataclass(frozen=True)
class Tending:
    """One party from the end of one fight. Without `helpers`, each is left to themselves."""

    system: System
    party: Fighters
    helpers: Collection[int]
    abandoned: Collection[int]  # left lying among the foes
    elapse: Callable[[int, AnyFighter, Span[Record], Dice], AnyFighter]
    named_healer: int | None = None

    def rested(self, seconds: int, care: Record | None, dice: Dice) -> Fighters:
        party = self._aided(self.party, dice)
        return self._rest(party, party, self._healer(), 0, care).over(seconds, dice)

    def out_of_danger(self, dice: Dice) -> Fighters:
        """Each who might die, once they have or no longer can. The others stay as they are."""

        def stride(wait: int, passed: int) -> int:
            return max(wait, 3 * passed, 5 * MINUTE)

        return self._while(lambda fighter: may_die(self.system, fighter), stride, dice)[0]

    def days_until_fit(self, dice: Dice) -> float | None:
        """For all who survive; infinite if a year does not do it, and None if nobody survives."""

        def stride(wait: int, passed: int) -> int:
            return -(-wait // DAY) * DAY

        party, passed = self._while(self._ails, stride, dice)
        if all(self.system.state(fighter) is State.DEAD for fighter in party.values()):
            return None
        return inf if any(map(self._ails, party.values())) else passed // DAY

    def _ails(self, fighter: AnyFighter) -> bool:
        state = self.system.state(fighter)
        return state is not State.DEAD and (
            state is not State.OK or self.system.health(fighter) < 1
        )

    def _while(
        self, holds: Callable[[AnyFighter], bool], stride: Callable[[int, int], int], dice: Dice
    ) -> tuple[Fighters, int]:
        """Time passes for those of whom it holds, and for their healer, while anything changes."""
        patients = [who for who, fighter in self.party.items() if holds(fighter)]
        party, healer, passed = self._aided(patients, dice), self._healer(), 0
        while passed < MOST_DAYS * DAY and (patients := [w for w in patients if holds(party[w])]):
            rest = self._rest(party, patients, healer, passed)
            waits = [rest.wait(who, party[who], rest.healer_of(who, party), 0) for who in patients]
            if min(waits) == inf:
                break
            step = stride(int(max(wait for wait in waits if wait < inf)), passed)
            party, passed = party | rest.over(step, dice), passed + step
        return party, passed

    def _aided(self, patients: Collection[int], dice: Dice) -> Fighters:
        party, first_aid = dict(self.party), self.system.recovery.aftermath.first_aid
        if helpers := [self.party[who] for who in self.helpers]:
            for who in patients:
                if who not in self.abandoned and self.system.state(party[who]) is not State.DEAD:
                    party[who] = first_aid(party[who], helpers, dice)
        return party

    def _healer(self) -> int | None:
        if self.named_healer in self.helpers:
            return self.named_healer
        skill = self.system.recovery.aftermath.skill or self.system.health
        skills = {who: s for who in self.helpers if (s := skill(self.party[who])) is not None}
        return max(skills, key=skills.__getitem__, default=None)

    def _rest(
        self,
        party: Mapping[int, AnyFighter],
        patients: Collection[int],
        healer: int | None,
        start: int,
        care: Record | None = None,
    ) -> Rest:
        care = care or _ordinary_care(self.system)
        beds = {
            who: Patient(fighter, care, None if who in self.abandoned else healer)
            for who, fighter in party.items()
            if who in patients or who == healer
        }
        return Rest(self.system, beds, start, self.elapse)
