"""A system's rules as functions of integers, which the duel and the battle apply to arrays.

Fighters, strikes, guards, bonds, impacts and results each get a number when they are first met.
A `Stage` takes some of those numbers, packed into one key, and rolls for another.
"""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, NamedTuple, TypeVar

import numpy as np
from msgspec.structs import replace

from scathe.dice import Dice
from scathe.odds.arrays import Bools, Columns, Floats, Ints, Memo, Numbering, column
from scathe.rules import Bond, Outcome, Rank, Result, State, System, Ties
from scathe.rules.fighter import AnyFighter

NOTHING = 0  # the impact that changes nothing, and the rank of one who cannot act
UNCHANGED = -1  # the bond of a result that leaves it as it is
STATES = {state: number for number, state in enumerate(State)}

N = TypeVar("N", int, Ints)

_BITS = 21
_MASK = (1 << _BITS) - 1


def packed(first: Ints, second: Ints, third: Ints | None = None) -> Ints:
    """Two or three numbers as one key. A single number is its own key."""
    key = second << _BITS if third is None else (third << _BITS | second) << _BITS
    key |= first
    return key


def unpacked(key: N) -> tuple[N, N, N]:
    return key & _MASK, key >> _BITS & _MASK, key >> 2 * _BITS


class Stage(NamedTuple):
    rule: Callable[[int], Callable[[Dice], Any]]  # for a key
    number: Callable[[Any], int]  # of what the rule gives


class Fighters(NamedTuple):
    essence: Ints
    standing: Bools
    state: Ints
    health: Floats
    rank: Ints
    strike: Ints
    guard: Ints


class Results(NamedTuple):
    on_target: Ints
    on_actor: Ints
    bond: Ints
    is_hit: Bools


class Bonds:
    """The numbers of bonds; 0 is that of two who have not met. They outlive any `Stages`."""

    def __init__(self, system: System) -> None:
        self.values: list[Bond] = []
        self._numbers: dict[Bond, int] = {}
        self._flipped, self._lead = column(), column()
        self.number(system.bond())

    @property
    def flipped(self) -> Ints:
        return self._flipped.read()

    @property
    def lead(self) -> Ints:
        """1 if the actor leads, -1 if the target does, and 0 if they are not engaged."""
        return self._lead.read()

    def number(self, bond: Bond) -> int:
        if bond not in self._numbers:
            views = list(dict.fromkeys((bond, bond.flipped())))
            self._numbers |= {view: len(self.values) + n for n, view in enumerate(views)}
            self.values += views
            for view in views:
                self._flipped.add(self._numbers[view.flipped()])
                self._lead.add({None: 0, True: 1, False: -1}[view.lead])
        return self._numbers[bond]


class Stages:
    """`suffer` gives a fighter just as the rule leaves them, since a simultaneous phase mixes
    their turn with an earlier condition. Outside such a phase, go on with their essence."""

    def __init__(self, system: System, bonds: Bonds | None = None) -> None:
        self.system, self.bonds = system, bonds or Bonds(system)
        self.ranks = Numbering[Rank](())
        self._numbers: dict[AnyFighter, int] = {}
        self._fighters: list[AnyFighter] = []
        self._rows: list[tuple[Any, ...]] = []
        self._strikes, self._guards = Numbering[Hashable](), Numbering[Hashable]()
        self._impacts, self._results = Numbering[Hashable](None), Numbering[Result]()
        self._fighter_columns = Columns(Fighters, "i8", "?", "i8", "f8", "i8", "i8", "i8")
        self._result_columns = Columns(Results, "i8", "i8", "i8", "?")

        self.enter = Stage(self._enter, self.essence)  # a fighter
        self.upkeep = Stage(self._upkeep, self.essence)  # a fighter
        self.opening = Stage(self._opening, self.bonds.number)  # strike, guard, bond
        self.resolve = Stage(self._resolve, self._result)  # strike, guard, bond
        suffered = self.number if system.schedule.ties is Ties.SIMULTANEOUS else self.essence
        self.suffer = Stage(self._suffer, suffered)  # a fighter, an impact
        self.as_read = Memo(self._as_read)  # a fighter before the phase, and now
        self.guard_among = Memo(self._guard_among)  # fighter, opponents

    @property
    def fighters(self) -> Fighters:
        return self._fighter_columns.read()

    @property
    def results(self) -> Results:
        return self._result_columns.read()

    def __len__(self) -> int:
        return len(self._fighters)

    def fighter(self, number: int) -> AnyFighter:
        return self._fighters[number]

    def number(self, fighter: AnyFighter) -> int:
        number = self._numbers.get(fighter)
        if number is None:
            number = self._new_essence(fighter)
            if self._fighters[number] != fighter:
                number = self._add(fighter, self._rows[number])
        return number

    def essence(self, fighter: AnyFighter) -> int:
        number = self._numbers.get(fighter)
        essence: int = self._rows[self._new_essence(fighter) if number is None else number][0]
        return essence

    def _new_essence(self, fighter: AnyFighter) -> int:
        essence = self.system.tactic.essence(fighter)
        number = None if essence is fighter else self._numbers.get(essence)
        return self._add(essence, (len(self), *self._facts(essence))) if number is None else number

    def heights(self) -> Ints:
        """For the number of each rank, its place from the lowest. `NOTHING` stays 0."""
        order = sorted(range(len(self.ranks)), key=self.ranks.values.__getitem__)
        return np.argsort(order)

    def _add(self, fighter: AnyFighter, row: tuple[Any, ...]) -> int:
        self._numbers[fighter] = number = len(self._fighters)
        self._fighters.append(fighter)
        self._rows.append(row)
        self._fighter_columns.add(*row)
        return number

    def _facts(self, fighter: AnyFighter) -> tuple[Any, ...]:
        system = self.system
        state = system.state(fighter)
        if state is not State.OK or system.tactic.gives_up(fighter):
            return False, STATES[state], 0.0, NOTHING, 0, 0
        rank = strike = NOTHING
        if system.schedule.can_act(fighter):
            rank = self.ranks(system.schedule.rank(fighter))
            strike = self._strikes(system.attack.strike(fighter, system.tactical_order(fighter)))
        guard = self._guards(system.attack.guard(fighter))
        return True, STATES[state], system.health(fighter), rank, strike, guard

    def _result(self, result: Result) -> int:
        number = self._results(result)
        if number == len(self._result_columns):
            self._result_columns.add(
                self._impacts(result.on_target),
                self._impacts(result.on_actor),
                UNCHANGED if result.bond is None else self.bonds.number(result.bond),
                result.outcome is Outcome.HIT,
            )
        return number

    def _enter(self, number: int) -> Callable[[Dice], Any]:
        return partial(self.system.schedule.enter, self._fighters[number], False)

    def _upkeep(self, number: int) -> Callable[[Dice], Any]:
        fighter, schedule = self._fighters[number], self.system.schedule
        if self.system.has_lost(fighter):
            return lambda dice: fighter
        if fighter.effects:
            aged = (
                effect if effect.until is None else replace(effect, until=left)
                for effect in fighter.effects
                if effect.until is None or (left := effect.until - schedule.round_seconds) > 0
            )
            fighter = replace(fighter, effects=tuple(aged))
        return partial(schedule.upkeep, fighter)

    def _blow(self, key: int) -> tuple[Hashable, Hashable, Bond]:
        strike, guard, bond = unpacked(key)
        return self._strikes.values[strike], self._guards.values[guard], self.bonds.values[bond]

    def _opening(self, key: int) -> Callable[[Dice], Any]:
        opening, (strike, guard, bond) = self.system.attack.opening, self._blow(key)
        assert opening
        return lambda dice: replace(bond, lead=opening(strike, guard, dice))

    def _resolve(self, key: int) -> Callable[[Dice], Any]:
        return partial(self.system.attack.resolve, *self._blow(key))

    def _suffer(self, key: int) -> Callable[[Dice], Any]:
        number, impact, _ = unpacked(key)
        fighter = self._fighters[number]
        if impact == NOTHING:
            return lambda dice: fighter
        return partial(self.system.attack.suffer, fighter, self._impacts.values[impact])

    def _as_read(self, key: int) -> int:
        earlier, now, _ = unpacked(key)
        condition = self._fighters[earlier].condition
        return self.number(replace(self._fighters[now], condition=condition))

    def _guard_among(self, key: int) -> int:
        number, opponents, _ = unpacked(key)
        fighter = replace(self._fighters[number], opponents=opponents)
        return self._guards(self.system.attack.guard(fighter))
