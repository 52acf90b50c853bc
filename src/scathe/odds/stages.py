"""A system's rules as functions of integers, which the duel and the battle apply to arrays.

Fighters, strikes, guards, bonds, impacts and results each get a number when they are first met.
A `Stage` takes some of those numbers, and rolls for another.
"""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, NamedTuple, TypeVar

import numpy as np
from msgspec.structs import replace

from scathe.dice import Dice
from scathe.errors import ScatheError
from scathe.odds.arrays import Bools, Columns, Floats, Ints, Memo, Numbering, column, columns
from scathe.odds.contest import Forgetting
from scathe.odds.fighters import Fighters, Rolling, Stage, changing, viewing
from scathe.rules import Attack, Bond, Outcome, Rank, Record, Result, State, System, Ties
from scathe.rules.fighter import AnyFighter
from scathe.turns.tactics import is_refusal
from scathe.turns.time import elapse, from_clock, is_steady, one_round

T = TypeVar("T")

NOTHING = 0  # the list of no impacts
UNCHANGED = -1  # the bond of a result that leaves it as it is
FLED = 0  # the facts of one who has left the fight
REFUSED = 0  # the result of a blow that the rules do not allow
STATES = {state: number for number, state in enumerate(State)}
OUTCOMES = (None, *Outcome)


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
        self.fighters = Fighters(system)
        self.attacks, self.blows = Numbering[Attack](), Numbering[tuple[int, Record]]()
        self._strikes, self._guards = Numbering[tuple[Attack, Hashable]](), Numbering[Hashable]()
        self._impacts = Numbering[tuple[Attack, Hashable]]()
        self._lists = Numbering[tuple[int, ...]](())
        self._list_columns: Columns[tuple[Ints, Ints]] = Columns(columns, "i8", "i8")
        self._list_columns.add(NOTHING, NOTHING)
        self._results = Numbering[tuple[Attack, Result] | None](None)
        self._result_columns = Columns(Results, "i8", "i8", "i8", "i8", "?")
        self._result_columns.add(0, NOTHING, NOTHING, UNCHANGED, False)
        self._ranks, self._facts = Numbering[Rank](()), Numbering[tuple[Any, ...]](())
        self._fact_columns = Columns(Facts, "?", "?", "i8", "f8", "i8")
        self._fact_columns.add(False, False, STATES[State.OK], 0.0, 0)
        self._heights = np.zeros(0, np.int64)
        self._round = one_round(system, 0)

        fighters = self.fighters
        self.enter = Rolling(fighters, self._enter)  # whether surprised
        self.upkeep = Rolling(fighters, self._upkeep)
        self.suffer = Rolling(fighters, self._suffer)  # an impact
        self.opening = Stage(self._opening, self.bonds.number)  # strike, guard, bond
        self.resolve = Stage(self._resolve, self._result)  # strike, guard, bond
        self.strike = viewing(fighters, self._strike)  # a blow, a fighter
        self.guard = viewing(fighters, self._guard)  # an attack, the opponents, a fighter
        self.rebind = Memo(self._rebind)  # an attack, the present bond, that of a result
        self.facts_of = viewing(fighters, self._facts_of)
        self.essence_of = changing(fighters, self.essence)
        self.begin_turn = changing(fighters, system.schedule.begin_turn)
        self.after_turn = changing(fighters, system.tactic.after_turn)
        self._with_condition = Memo(self._body_with_condition)

    @property
    def facts(self) -> Facts:
        return self._fact_columns.read()

    @property
    def results(self) -> Results:
        return self._result_columns.read()

    @property
    def lists(self) -> tuple[Ints, Ints]:
        """For each list of impacts, its first and the rest."""
        return self._list_columns.read()

    def heights(self) -> Ints:
        """By the number of their facts, the place of a fighter's rank from the lowest."""
        if len(self._heights) < len(self._facts):
            order = sorted(range(len(self._ranks)), key=self._ranks.values.__getitem__)
            self._heights = np.argsort(order)[self.facts.rank]
        return self._heights

    def essence(self, fighter: AnyFighter) -> AnyFighter:
        is_whole = not self.forgetting.essence or fighter.profile in self.forgetting.whole
        return fighter if is_whole else self.system.tactic.essence(fighter)

    def changed(self, fighter: AnyFighter) -> AnyFighter:
        """A simultaneous phase mixes a turn with an earlier condition, so it forgets nothing."""
        return fighter if self.is_simultaneous else self.essence(fighter)

    def as_read(self, earlier: Ints, now: Ints) -> Ints:
        """The fighters as they are now, with the conditions of the earlier ones."""
        body, turn = self.fighters.body, self.fighters.turn
        bodies = self._with_condition(body.take(earlier), body.take(now))
        return self.fighters.joined(bodies, turn.take(now))

    def _body_with_condition(self, earlier: int, now: int) -> int:
        bodies = self.fighters.bodies
        return bodies(replace(bodies.values[now], condition=bodies.values[earlier].condition))

    def _facts_of(self, fighter: AnyFighter) -> int:
        system = self.system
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

    def _enter(self, surprised: int, fighter: AnyFighter, dice: Dice) -> tuple[AnyFighter, int]:
        return self.essence(self.system.schedule.enter(fighter, bool(surprised), dice)), 0

    def _upkeep(self, _: int, fighter: AnyFighter, dice: Dice) -> tuple[AnyFighter, int]:
        """The fallen stay as they fell, unless what becomes of them is asked."""
        system, is_whole = self.system, fighter.profile in self.forgetting.whole
        if system.has_lost(fighter) and not (is_whole or self.forgetting.follows_the_fallen):
            return fighter, 0
        later = fighter
        if not (is_whole and is_steady(system, fighter, self._round)):  # else each round's is new
            later = from_clock(elapse(system, fighter, self._round, dice), self._round.seconds)
        if system.state(later) is State.OK:
            later = system.schedule.upkeep(later, dice)
        return later if later.condition == fighter.condition else self.essence(later), 0

    def _strike(self, blow: int, fighter: AnyFighter) -> int:
        place, order = self.blows.values[blow]
        attack = self.attacks.values[place]
        return self._strikes((attack, attack.strike(fighter, order)))

    def _guard(self, attack: int, opponents: int, fighter: AnyFighter) -> int:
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
                self._in_turn(attack, result.on_target),
                self._in_turn(attack, result.on_actor),
                UNCHANGED if result.bond is None else self.bonds.number(result.bond),
                result.outcome is Outcome.HIT,
            )
        return number

    def _in_turn(self, attack: Attack, impact: Hashable) -> int:
        """The number of a list of impacts: its first, and the list of the rest."""
        rest = NOTHING
        for part in reversed(() if impact is None else attack.apart(impact)):
            link = self._impacts((attack, part)), rest
            if (rest := self._lists(link)) == len(self._list_columns):
                self._list_columns.add(*link)
        return rest

    def _rebind(self, attack: int, present: int, new: int) -> int:
        bonds = self.bonds.values
        return self.bonds.number(self.attacks.values[attack].rebind(bonds[present], bonds[new]))

    def _suffer(self, number: int, fighter: AnyFighter, dice: Dice) -> tuple[AnyFighter, int]:
        attack, impact = self._impacts.values[number]
        return self.changed(attack.suffer(fighter, impact, dice)), 0
