"""What fighters and the game master can do, declared as data."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Generic

from scathe.dice import Basis, Dice
from scathe.rules.keys import Whole
from scathe.rules.records import Record
from scathe.rules.scene import F, Scene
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


@dataclass(frozen=True, slots=True, kw_only=True)
class Action(Rule, Generic[F]):
    """Every system has the action `attack` and the rulings `damage` and `heal`; most, `correct`."""

    id: str
    perform: Callable[[Scene[F], Any, Dice], Scene[F]]
    """(scene, details, dice) -> scene. It objects through `dice.forbid`."""
    details: type[Record] = Record
    kind: Kind = Kind.ACTION
    targeted: bool = False
    cost: Text | None = None
    common: bool = False  # offered first
    fight_only: bool = False
    secret: bool = False  # a ruling of which players are told nothing
    while_down: bool = False  # open to an actor whose state is not `OK`
    bar: Callable[[F], Text | None] = lambda actor: None
    """Why this actor cannot do it now, whatever the target and details; else None."""
    prefill: Callable[[F], Mapping[str, object]] = lambda target: {}
    """The details that a form starts from, such as the present wounds for `correct`."""


class Amount(Record):
    """The details of `damage` and `heal`. A system may add keys, `kind` above all."""

    amount = Whole("Amount", "Menge", "quantité", least=0, required=True)
