"""A fighter as the rules see one: numbers, and no name."""

from collections.abc import Callable
from enum import StrEnum
from functools import lru_cache, wraps
from typing import Any, Generic, Literal, Self, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from scathe.dice import Term
from scathe.rules.own.definitions import Counter, OwnEffect, counters_of, same_name
from scathe.rules.records import Record
from scathe.text import Text, verbatim

P = TypeVar("P", bound=Record)
O = TypeVar("O", bound=Record)  # noqa: E741
C = TypeVar("C", bound=Struct)
T = TypeVar("T", bound=Struct)

Scope = Literal["all", "attack", "defence"]
Bonus = Literal["armour", "initiative", "weapon_damage"]


class State(StrEnum):
    OK = "ok"
    INCAPACITATED = "incapacitated"
    UNCONSCIOUS = "unconscious"
    DYING = "dying"
    DEAD = "dead"

    @property
    def label(self) -> Text:
        return _LABELS[self]


_LABELS = {
    State.OK: Text("able to fight"),
    State.INCAPACITATED: Text("incapacitated"),
    State.UNCONSCIOUS: Text("unconscious"),
    State.DYING: Text("dying"),
    State.DEAD: Text("dead"),
}


class Blank(Struct, frozen=True):
    """The state of a system that needs none."""


class Effect(Struct, frozen=True):
    """A blessing, a poison or the like on one fighter, until a time on the clock."""

    name: str
    modifier: int = 0
    scope: str = "all"  # a `Scope`, or the name of a roll or of an own action
    until: int | None = None
    armour: int = 0
    initiative: int = 0
    weapon_damage: int = 0
    rule: OwnEffect | None = None  # as it stood when it was laid, with its author's numbers
    due: int | None = None  # when it next acts
    pulses: int = 0  # how often it has acted outside fights
    hits: int = 0  # that use it up, if any do


class Spent(Struct, frozen=True):
    """What a counter lacks, and the seconds towards its next regain."""

    name: str
    amount: int
    waited: int = 0


class Underway(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """What own actions leave behind in a round."""

    done_freely: tuple[str, ...] = ()
    preparing: str = ""  # an action of several rounds
    rounds: int = 0
    is_kept_up: bool = False  # in this round
    released: tuple[int, int, int] | None = None  # level, quality and amount for further targets


NOTHING_UNDERWAY = Underway()


class Fighter(Struct, Generic[P, O, C, T], frozen=True):
    """Everything a rule may read of one fighter.

    The `profile` is fixed, the `condition` lasts, and the `turn` is forgotten with the fight.
    A system's condition and turn are frozen structs whose defaults mean unhurt, and free to act.
    """

    profile: P
    options: O
    condition: C
    turn: T
    effects: tuple[Effect, ...] = ()
    opponents: int = 1  # under the paired schedule: the standing opponents engaged with it
    spent: tuple[Spent, ...] = ()
    underway: Underway = NOTHING_UNDERWAY

    def with_condition(self, **changes: object) -> Self:
        return replace(self, condition=replace(self.condition, **changes))

    def with_turn(self, **changes: object) -> Self:
        return replace(self, turn=replace(self.turn, **changes))

    def modifiers(self, scope: str = "all") -> list[Term]:
        """The named effects on an attack, a defence, a roll of that name, or any other test."""
        return [
            Term(verbatim(effect.name), effect.modifier)
            for effect in self.effects
            if effect.scope == "all" or same_name(effect.scope, scope)
        ]

    def bonuses(self, value: Bonus) -> list[Term]:
        """What the effects add to that value."""
        return [Term(verbatim(e.name), n) for e in self.effects if (n := getattr(e, value))]

    def bonus(self, value: Bonus) -> int:
        return sum(getattr(effect, value) for effect in self.effects) if self.effects else 0

    def stunned_by(self) -> Effect | None:
        return next((effect for effect in self.effects if effect.rule and effect.rule.stuns), None)

    def counters(self) -> list[tuple[Counter, int]]:
        """Each with what is left of it."""
        return [(counter, self.left(counter)) for counter in counters_of(self.profile)]

    def left(self, counter: Counter) -> int:
        return max(0, counter.most - sum(s.amount for s in self.spent if counter.is_called(s.name)))

    def with_left(self, counter: Counter, left: int, waited: int | None = None) -> Self:
        own = [spent for spent in self.spent if counter.is_called(spent.name)]
        spent = [other for other in self.spent if other not in own]
        if left < counter.most:
            waited = sum(was.waited for was in own) if waited is None else waited
            spent.append(Spent(counter.name, counter.most - left, waited))
        return replace(self, spent=tuple(sorted(spent, key=lambda one: one.name)))


AnyFighter = Fighter[Any, Any, Any, Any]
F = TypeVar("F", bound=AnyFighter)
R = TypeVar("R")


def by_condition(rule: Callable[[F], R]) -> Callable[[F], R]:
    """Remembers the answers of a rule that reads nothing but profile, options and condition."""

    @lru_cache(maxsize=8192)
    def answer(profile: Record, options: Record, condition: Struct) -> R:
        return rule(cast(F, Fighter(profile, options, condition, Blank())))

    @wraps(rule)
    def remembered(fighter: F) -> R:
        return answer(fighter.profile, fighter.options, fighter.condition)

    return remembered
