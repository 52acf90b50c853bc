"""A fighter as the rules see one: numbers, and no name."""

from enum import StrEnum
from typing import Any, Generic, Literal, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from scathe.dice import Term
from scathe.rules.records import Record
from scathe.text import Text, verbatim

P = TypeVar("P", bound=Record)
O = TypeVar("O", bound=Record)  # noqa: E741
C = TypeVar("C", bound=Struct)
T = TypeVar("T", bound=Struct)

Scope = Literal["all", "attack", "defence"]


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
    """A named modifier from the game master, such as a blessing, until a time on the clock."""

    name: str
    modifier: int
    scope: Scope = "all"
    until: int | None = None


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

    def with_condition(self, **changes: object) -> Self:
        return replace(self, condition=replace(self.condition, **changes))

    def with_turn(self, **changes: object) -> Self:
        return replace(self, turn=replace(self.turn, **changes))

    def modifiers(self, scope: Scope = "all") -> list[Term]:
        """The named effects on an attack, a defence, or any other test."""
        return [
            Term(verbatim(effect.name), effect.modifier)
            for effect in self.effects
            if effect.scope in ("all", scope)
        ]


AnyFighter = Fighter[Any, Any, Any, Any]
