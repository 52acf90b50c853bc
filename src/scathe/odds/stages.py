"""A system's rules as functions of integers, which the duel and the battle apply to arrays.

Fighters, and the facts about them, each get a number when they are first met.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from scathe.dice import Dice
from scathe.odds.arrays import Bools, Columns, Floats, Ints, Memo, Numbering, memo, where
from scathe.odds.blows import Blows, Bonds
from scathe.odds.contest import Forgetting
from scathe.odds.fighters import Fighters, Rolling, changing, viewing
from scathe.rules import Rank, State, System, Ties
from scathe.rules.fighter import AnyFighter
from scathe.turns.time import elapse, from_clock, is_steady, one_round

FLED = 0  # the facts of one who has left the fight
STATES = {state: number for number, state in enumerate(State)}


class Facts(NamedTuple):
    """All that the order of a fight, and its end, need to know of a fighter."""

    standing: Bools
    can_act: Bools
    state: Ints
    health: Floats
    rank: Ints


class Stages:
    def __init__(self, system: System, forgetting: Forgetting, bonds: Bonds | None = None) -> None:
        self.system, self.forgetting, self.bonds = system, forgetting, bonds or Bonds(system)
        self.is_simultaneous = system.schedule.ties is Ties.SIMULTANEOUS
        self._essence: Callable[[AnyFighter], AnyFighter] = system.tactic.essence
        self.fighters = Fighters(system)
        self.blows = Blows(self.fighters, self.bonds)
        self._ranks, self._facts = Numbering[Rank](()), Numbering[tuple[Any, ...]](())
        self._fact_columns = Columns(Facts, "?", "?", "i8", "f8", "i8")
        self._fact_columns.add(False, False, STATES[State.OK], 0.0, 0)
        self._earlier = Numbering[Any](None)
        self._heights = np.zeros(0, np.uint8)
        self._round = one_round(system, 0)

        fighters = self.fighters
        self.enter = Rolling(fighters, self._enter)  # whether surprised
        self.upkeep = Rolling(fighters, self._upkeep)
        self.suffer = Rolling(fighters, self._suffer)  # an impact
        self.facts_of = viewing(fighters, self._facts_of)
        self.essence_of = changing(fighters, self.essence)
        self.begin_turn = changing(fighters, system.schedule.begin_turn)
        self.after_turn = changing(fighters, system.tactic.after_turn)
        self.after_foes_turn = changing(fighters, system.tactic.after_foes_turn)
        self.condition_of = Memo(self._conditions)
        self._with_condition = memo(self._body_with_condition)

    @property
    def facts(self) -> Facts:
        return self._fact_columns.read()

    def heights(self) -> NDArray[np.integer]:
        """By the number of their facts, the place of a fighter's rank from the lowest."""
        if len(self._heights) < len(self._facts):
            order = sorted(range(len(self._ranks)), key=self._ranks.values.__getitem__)
            places = np.argsort(order).astype(np.min_scalar_type(len(order)))
            self._heights = places.take(self.facts.rank)
        return self._heights

    def essence(self, fighter: AnyFighter) -> AnyFighter:
        forgetting = self.forgetting
        if not forgetting.essence or (forgetting.whole and fighter.profile in forgetting.whole):
            return fighter
        return self._essence(fighter)

    def changed(self, fighter: AnyFighter) -> AnyFighter:
        """A simultaneous phase mixes a turn with an earlier condition, so it forgets nothing."""
        return fighter if self.is_simultaneous else self.essence(fighter)

    def _conditions(self, fighters: Ints) -> list[int]:
        bodies, numbers = self.fighters.bodies.values, self.fighters.body.take(fighters)
        return [self._earlier(bodies[body].condition) for body in numbers.tolist()]

    def as_read(self, earlier: Ints, fighters: Ints) -> Ints:
        """With these conditions from before a simultaneous phase; 0 for their own."""
        if len(places := where((self.condition_of(fighters) != earlier) & (earlier != 0))):
            fighters, hurt, known = fighters.copy(), fighters.take(places), self.fighters
            bodies = self._with_condition(earlier.take(places), known.body.take(hurt))
            fighters[places] = known.made_of(known.turn.take(hurt), bodies)
        return fighters

    def _body_with_condition(self, condition: int, body: int) -> int:
        bodies, earlier = self.fighters.bodies, self._earlier.values[condition]
        return bodies(replace(bodies.values[body], condition=earlier))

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

    def _suffer(self, number: int, fighter: AnyFighter, dice: Dice) -> tuple[AnyFighter, int]:
        attack, impact = self.blows.impacts.items[number]
        return self.changed(attack.suffer(fighter, impact, dice)), 0
