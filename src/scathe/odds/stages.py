"""A system's rules as functions of integers, which the duel and the battle apply to arrays.

Fighters, strikes, guards, bonds, impacts and results each get a number when they are first met.
A `Stage` takes some of those numbers, and rolls for another.
"""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, NamedTuple, Protocol, TypeVar

import numpy as np
from msgspec.structs import replace

from scathe.dice import Dice
from scathe.errors import ScatheError
from scathe.odds.arrays import Bools, Columns, Floats, Ints, Memo, Numbering, column
from scathe.odds.contest import Forgetting
from scathe.rules import Attack, Bond, Outcome, Rank, Record, Result, State, System, Ties
from scathe.rules.fighter import AnyFighter
from scathe.turns.tactics import is_refusal
from scathe.turns.time import elapse, from_clock, is_steady, one_round

T = TypeVar("T")

NOTHING = 0  # the impact that changes nothing
UNCHANGED = -1  # the bond of a result that leaves it as it is
FLED = 0  # the facts of one who has left the fight
REFUSED = 0  # the result of a blow that the rules do not allow
STATES = {state: number for number, state in enumerate(State)}
OUTCOMES = (None, *Outcome)


class Stage(NamedTuple):
    rule: Callable[..., Callable[[Dice], Any]]  # for a key
    number: Callable[[Any], int]  # of what the rule gives


class Branches(NamedTuple):
    """Where each key has one outcome, there is no need of their `places` and `chances`."""

    outcomes: Ints
    places: Ints | None = None
    chances: Floats | None = None


class Chance(Protocol):
    def __call__(self, stage: Stage, *keys: Ints) -> Branches:
        """One outcome for each key, at random; or all its outcomes, for exact odds."""


class Facts(NamedTuple):
    """All that the order of a fight, and its end, need to know of a fighter."""

    standing: Bools
    can_act: Bools
    state: Ints
    health: Floats
    rank: Ints


class Results(NamedTuple):
    outcome: Ints
    on_target: Ints
    on_actor: Ints
    bond: Ints
    is_hit: Bools


def unless_refused(rule: Callable[[Dice], T], dice: Dice) -> T | None:
    try:
        return rule(dice)
    except ScatheError as error:
        if is_refusal(error):
            return None
        raise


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
    def __init__(self, system: System, forgetting: Forgetting, bonds: Bonds | None = None) -> None:
        self.system, self.forgetting, self.bonds = system, forgetting, bonds or Bonds(system)
        self.is_simultaneous = system.schedule.ties is Ties.SIMULTANEOUS
        self.fighters = Numbering[AnyFighter]()
        self.attacks, self.blows = Numbering[Attack](), Numbering[tuple[int, Record]]()
        self._essences: dict[AnyFighter, int] = {}
        self._strikes, self._guards = Numbering[tuple[Attack, Hashable]](), Numbering[Hashable]()
        self._impacts = Numbering[tuple[Attack, Hashable] | None](None)
        self._results = Numbering[tuple[Attack, Result] | None](None)
        self._result_columns = Columns(Results, "i8", "i8", "i8", "i8", "?")
        self._result_columns.add(0, NOTHING, NOTHING, UNCHANGED, False)
        self._ranks, self._facts = Numbering[Rank](()), Numbering[tuple[Any, ...]](())
        self._fact_columns = Columns(Facts, "?", "?", "i8", "f8", "i8")
        self._fact_columns.add(False, False, STATES[State.OK], 0.0, 0)
        self._heights = np.zeros(0, np.int64)
        self._round = one_round(system, 0)

        self.enter = Stage(self._enter, self.essence)  # a fighter, whether surprised
        self.upkeep = Stage(self._upkeep, self.essence)  # a fighter
        self.opening = Stage(self._opening, self.bonds.number)  # strike, guard, bond
        self.resolve = Stage(self._resolve, self._result)  # strike, guard, bond
        self.suffer = Stage(self._suffer, self.changed)  # an impact, a fighter
        self.strike = Memo(self._strike)  # a blow, a fighter
        self.guard = Memo(self._guard)  # an attack, a fighter, and if they count, the opponents
        self.rebind = Memo(self._rebind)  # an attack, the present bond, that of a result
        self.as_read = Memo(self._as_read)  # a fighter before the phase, and now
        self.facts_of = Memo(self._facts_of)
        turns = Numbering[Hashable]()
        self.turn_of = Memo(lambda fighter: turns(self.fighters.values[fighter].turn))
        self.essence_of = self._applied(lambda fighter: fighter)
        self.begin_turn = self._applied(system.schedule.begin_turn, self.changed)
        self.after_turn = self._applied(system.tactic.after_turn, self.changed)

    def _applied(
        self, rule: Callable[[Any], Any], number: Callable[[Any], int] | None = None
    ) -> Memo:
        return Memo(lambda fighter: (number or self.essence)(rule(self.fighters.values[fighter])))

    @property
    def facts(self) -> Facts:
        return self._fact_columns.read()

    @property
    def results(self) -> Results:
        return self._result_columns.read()

    def heights(self) -> Ints:
        """By the number of their facts, the place of a fighter's rank from the lowest."""
        if len(self._heights) < len(self._facts):
            order = sorted(range(len(self._ranks)), key=self._ranks.values.__getitem__)
            self._heights = np.argsort(order)[self.facts.rank]
        return self._heights

    def essence(self, fighter: AnyFighter) -> int:
        if not self.forgetting.essence or fighter.profile in self.forgetting.whole:
            return self.fighters(fighter)
        number = self._essences.get(fighter)
        if number is None:
            number = self._essences[fighter] = self.fighters(self.system.tactic.essence(fighter))
        return number

    def changed(self, fighter: AnyFighter) -> int:
        """A simultaneous phase mixes a turn with an earlier condition, so it forgets nothing."""
        return self.fighters(fighter) if self.is_simultaneous else self.essence(fighter)

    def _facts_of(self, number: int) -> int:
        system, fighter = self.system, self.fighters.values[number]
        state = system.state(fighter)
        stands = state is State.OK and not system.tactic.gives_up(fighter)
        is_ranked = stands or not self.forgetting.essence
        facts = (
            stands,
            stands and system.schedule.can_act(fighter),
            STATES[state],
            system.health(fighter) if is_ranked else 0.0,
            self._ranks(system.schedule.rank(fighter)) if is_ranked else 0,
        )
        if (found := self._facts(facts)) == len(self._fact_columns):
            self._fact_columns.add(*facts)
        return found

    def _enter(self, number: int, surprised: int) -> Callable[[Dice], Any]:
        return partial(self.system.schedule.enter, self.fighters.values[number], bool(surprised))

    def _upkeep(self, number: int) -> Callable[[Dice], Any]:
        """The fallen stay as they fell, unless what becomes of them is asked."""
        system, fighter = self.system, self.fighters.values[number]
        is_whole = fighter.profile in self.forgetting.whole
        if system.has_lost(fighter) and not (is_whole or self.forgetting.follows_the_fallen):
            return lambda dice: fighter
        if is_whole and is_steady(system, fighter, self._round):  # or each round makes a new one
            is_up = system.state(fighter) is State.OK
            return partial(system.schedule.upkeep, fighter) if is_up else lambda dice: fighter

        def rule(dice: Dice) -> AnyFighter:
            later = from_clock(elapse(system, fighter, self._round, dice), self._round.seconds)
            return system.schedule.upkeep(later, dice) if system.state(later) is State.OK else later

        return rule

    def _strike(self, blow: int, number: int) -> int:
        place, order = self.blows.values[blow]
        attack = self.attacks.values[place]
        return self._strikes((attack, attack.strike(self.fighters.values[number], order)))

    def _guard(self, attack: int, number: int, opponents: int = 1) -> int:
        fighter = self.fighters.values[number]
        if opponents != 1:
            fighter = replace(fighter, opponents=opponents)
        return self._guards(self.attacks.values[attack].guard(fighter))

    def _opening(self, strike: int, guard: int, bond: int) -> Callable[[Dice], Any]:
        attack, struck = self._strikes.values[strike]
        opening, guarded, was = attack.opening, self._guards.values[guard], self.bonds.values[bond]
        return lambda dice: replace(was, lead=opening(struck, guarded, dice)) if opening else was

    def _resolve(self, strike: int, guard: int, bond: int) -> Callable[[Dice], Any]:
        attack, struck = self._strikes.values[strike]
        guarded, between = self._guards.values[guard], self.bonds.values[bond]
        return partial(
            unless_refused, lambda dice: (attack, attack.resolve(struck, guarded, between, dice))
        )

    def _result(self, found: tuple[Attack, Result] | None) -> int:
        number = self._results(found)
        if found and number == len(self._result_columns):
            attack, result = found
            self._result_columns.add(
                OUTCOMES.index(result.outcome),
                self._impacts(None if result.on_target is None else (attack, result.on_target)),
                self._impacts(None if result.on_actor is None else (attack, result.on_actor)),
                UNCHANGED if result.bond is None else self.bonds.number(result.bond),
                result.outcome is Outcome.HIT,
            )
        return number

    def _rebind(self, attack: int, present: int, new: int) -> int:
        bonds = self.bonds.values
        return self.bonds.number(self.attacks.values[attack].rebind(bonds[present], bonds[new]))

    def _suffer(self, impact: int, number: int) -> Callable[[Dice], Any]:
        fighter, found = self.fighters.values[number], self._impacts.values[impact]
        return partial(found[0].suffer, fighter, found[1]) if found else lambda dice: fighter

    def _as_read(self, earlier: int, now: int) -> int:
        fighters = self.fighters.values
        return self.fighters(replace(fighters[now], condition=fighters[earlier].condition))
