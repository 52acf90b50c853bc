"""What fighters and the game master can do, declared as data."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from typing import Any, Generic

from scathe.dice import Basis, Dice
from scathe.rules.keys import Whole
from scathe.rules.records import Record
from scathe.rules.scene import F, Scene
from scathe.rules.steps import Script, perform
from scathe.text import Text


class Kind(StrEnum):
    ACTION = "action"  # in a fight, on the actor's own turn
    REACTION = "reaction"  # at any moment
    TREATMENT = "treatment"  # at any moment; the target may be the actor
    RULING = "ruling"  # the game master's, on any number of fighters, each in both roles


@dataclass(frozen=True, slots=True, kw_only=True)
class Rule:
    """A rule as `scathe rules` lists it. `term` is the game's own name for it."""

    label: Text
    basis: Basis
    help: Text | None = None
    term: str = ""
    aliases: tuple[str, ...] = ()  # further words for it, such as its label in other languages

    @property
    def words(self) -> tuple[str, ...]:
        return self.term, *self.aliases, self.label.template


def _by_its_steps(scene: Scene[F], details: object, dice: Dice) -> Scene[F]:
    return scene


def _never(actor: object) -> None:
    return None


@dataclass(frozen=True, slots=True, kw_only=True)
class Action(Rule, Generic[F]):
    """Every system has the action `attack` and the rulings `damage` and `heal`; most, `correct`."""

    id: str
    perform: Callable[[Scene[F], Any, Dice], Scene[F]] = _by_its_steps
    """(scene, details, dice) -> scene. It objects through `dice.forbid`."""
    steps: Script[F] | None = None
    """In place of `perform`, which then follows from them. Odds are far faster for an action that
    has steps, or else has no target."""
    details: type[Record] = Record
    kind: Kind = Kind.ACTION
    targeted: bool = False
    cost: Text | None = None
    common: bool = False  # offered first
    fight_only: bool = False
    secret: bool = False  # a ruling of which players are told nothing
    while_down: bool = False  # open to an actor whose state is not `OK`
    bar: Callable[[F], Text | None] = _never
    """Why this actor cannot do it now, whatever the target and details; else None."""
    prefill: Callable[[F], Mapping[str, object]] = lambda target: {}
    """The details that a form starts from, such as the present wounds for `correct`."""
    reaches: Callable[[F, Any], bool] = lambda actor, details: False
    """Whether it reaches its target during an approach, as a missile does."""
    is_own: bool = False  # made from a definition; even as a treatment, it needs the actor's turn
    most_targets: int = 1
    onward: "Action[F] | None" = None
    """What follows for each target after the first. It leaves the turn as it is."""

    def __post_init__(self) -> None:
        if self.perform is _by_its_steps:
            if self.steps is None:
                raise TypeError(f"the action {self.id!r} needs `perform` or `steps`")
            object.__setattr__(self, "perform", partial(perform, self.steps))

    def __hash__(self) -> int:
        return hash(self.id)

    @property
    def is_hostile(self) -> bool:
        return self.targeted and self.kind is not Kind.TREATMENT

    @property
    def needs_turn(self) -> bool:
        return self.kind is Kind.ACTION or self.is_own

    @property
    def can_be_barred(self) -> bool:
        return self.bar is not _never


class Amount(Record):
    """The details of `damage` and `heal`. A system may add keys, `kind` above all."""

    amount = Whole("Amount", "Menge", "quantité", least=0, required=True)
