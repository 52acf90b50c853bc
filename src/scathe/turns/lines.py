"""A tactic as data: lines, each with what to do, to whom, and the tests that must hold."""

import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import StrEnum
from math import nan
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from scathe.rules import Choice, Move, System
from scathe.rules.fighter import AnyFighter
from scathe.text import Text
from scathe.turns.own.effects import bears

# The words that stand where an action's id does.
FLEE, DEFEND = "flee", "defend"

COMPARISONS: Mapping[str, Callable[[Any, float], Any]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
    "!=": operator.ne,
}

HEALTH = Choice("health", "health", "Gesundheit", "santé")
ROUND = Choice("round", "round", "Runde", "Kampfrunde", "tour")
ALLIES = Choice("allies", "allies standing", "Verbündete", "alliés")
FOES = Choice("foes", "foes standing", "Gegner", "adversaires", "ennemis")
LOSSES = Choice("losses", "losses of the side", "Verluste", "pertes")
COMMON_NUMBERS = (HEALTH, ROUND, ALLIES, FOES, LOSSES)
OF_THE_FIGHT = (ROUND.name, ALLIES.name, FOES.name, LOSSES.name)
SHARES = (HEALTH.name, LOSSES.name)
COUNTER, EFFECT = "counter.", "effect."  # before a name
DIGITS = 9  # shares are rounded, so that 40 % is 4 boxes of 10 however it was worked out


class Targeting(StrEnum):
    RANDOM = "random"
    WEAKEST = "weakest"
    STRONGEST = "strongest"
    FOCUSED = "focused"
    SELF = "self"
    ALLY = "ally"

    @property
    def label(self) -> Text:
        return TARGETINGS[self].label

    @property
    def is_friendly(self) -> bool:
        return self in (Targeting.SELF, Targeting.ALLY)


TARGETINGS = {
    Targeting(choice.name): choice
    for choice in (
        Choice("random", "any standing foe, at random", "zufällig", "au hasard"),
        Choice("weakest", "the standing foe with the least health", "schwächster", "plus faible"),
        Choice("strongest", "the standing foe with the most health", "stärkster", "plus fort"),
        Choice("focused", "the first standing foe in the list", "first", "erster", "premier"),
        Choice("self", "the fighter themselves", "selbst", "soi"),
        Choice("ally", "the worst hurt of their own side", "Verbündeter", "allié"),
    )
}
HOSTILE = tuple(rule for rule in Targeting if not rule.is_friendly)


class Target(Struct, frozen=True):
    """Whom to choose. With a `name`, only among the fighters that it stands for."""

    rule: Targeting = Targeting.RANDOM
    name: str = ""
    ids: frozenset[int] = frozenset()


class Test(Struct, frozen=True):
    number: str
    comparison: str
    value: float
    of_foe: bool = False

    def holds(self, found: Any) -> Any:
        """For one number, or for an array of them."""
        return COMPARISONS[self.comparison](found, self.value)


class Line(Struct, frozen=True):
    """With several moves, or with `is_best` and none, the fighter takes the best one."""

    moves: tuple[Move, ...]
    tests: tuple[Test, ...] = ()
    target: Target | None = None
    is_best: bool = False
    words: str = ""  # as the user wrote it; empty within a named tactic

    @property
    def is_defence(self) -> bool:
        return bool(self.moves) and self.moves[0].action == DEFEND

    def following(self, rules: Sequence["Rule"]) -> list["Line"]:
        if not self.is_best:
            return [self]
        return [
            Line((move,), (*self.tests, *rule.tests), self.target, words=self.words)
            for rule in rules
            for move in self.moves[rule.choice : rule.choice + 1]
        ]


class Rule(Struct, frozen=True):
    """Which of the choices of best play to take, if the tests hold."""

    tests: tuple[Test, ...]
    choice: int


class Plan(Struct, frozen=True, cache_hash=True):
    """One fighter's tactic. Without lines it is the system's usual one."""

    lines: tuple[Line, ...] = ()
    target: Target | None = None  # whom they face, unless a line says otherwise
    words: tuple[str, ...] = ()  # as the user wrote it

    @property
    def choices(self) -> int:
        """How many moves best play has to choose from; 1 if it has no say."""
        return max((len(line.moves) for line in self.lines), default=1)

    def preferring(self, choice: int) -> "Plan":
        """Wherever there is a choice, that move is tried first, and then the others in turn."""

        def turned(line: Line) -> Line:
            moves = line.moves
            return replace(line, moves=tuple(dict.fromkeys((*moves[choice : choice + 1], *moves))))

        return replace(self, lines=tuple(map(turned, self.lines))) if choice else self

    def following(self, rules: Sequence[Rule]) -> "Plan":
        """With lines that follow the rules in place of each choice."""
        lines = (ruled for line in self.lines for ruled in line.following(rules))
        return replace(self, lines=tuple(lines))

    def advice(self, rules: Sequence[Rule]) -> tuple[Line, ...]:
        """Only those lines."""
        return tuple(
            ruled for line in self.lines if line.is_best for ruled in line.following(rules)
        )

    def moves(self) -> Iterator[Move]:
        return (move for line in self.lines for move in line.moves)

    def tests(self) -> Iterator[Test]:
        return (test for line in self.lines for test in line.tests)


def own_number(system: System, fighter: AnyFighter, name: str) -> float:
    """The health, a counter, 1 under an effect, or one of the portrait's figures, of which one
    that has no value fails a comparison."""
    if name == HEALTH.name:
        return round(system.health(fighter), DIGITS)
    if name.startswith(COUNTER):
        own = name.removeprefix(COUNTER)
        return next((left for counter, left in fighter.counters() if counter.is_called(own)), 0)
    if name.startswith(EFFECT):
        return bears(fighter, name.removeprefix(EFFECT))
    outer, _, inner = name.partition(".")
    figure = system.portrait.figures(fighter).get(outer)
    if isinstance(figure, Mapping):
        figure = figure.get(inner, 0)
    if isinstance(figure, list | tuple):
        return len(figure)
    return figure if isinstance(figure, int | float) else nan
