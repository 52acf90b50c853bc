"""Fighters as numbers, and rules about one fighter, run as seldom as may be.

A fighter is a *body*, which is all that lasts, and a turn. Initiative and spent actions multiply
the fighters of a fight by ten or twenty, yet most rules read few fields of the turn. So a rule is
watched as it runs, and one run serves all fighters who agree in body and in what it read.
"""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, NamedTuple, Protocol, TypeVar

import numpy as np
from msgspec.structs import astuple, replace

from scathe.dice import Dice
from scathe.odds.arrays import Columns, Floats, Ints, Memo, Numbering, column, columns, each
from scathe.odds.watching import KEPT, Patch, Watcher
from scathe.rules import System
from scathe.rules.fighter import AnyFighter

T = TypeVar("T")


class Stage(NamedTuple):
    """A rule that takes numbers and rolls for another."""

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

    def bookmark(self) -> Callable[[], None]:
        """Gives a way back to the dice as they are now."""


class Fighters:
    def __init__(self, system: System) -> None:
        # A system that predates this may do anything with a turn, such as take it apart.
        self._is_watching, self._blank = system.tactic.usual is not None, system.turn()
        self.watcher = Watcher(system.turn)
        self.bodies, self._turns = Numbering[AnyFighter](), Numbering[Any]()
        self._pairs, self._patches = Numbering[tuple[int, int]](), Numbering[Patch]()
        self._parts: Columns[tuple[Ints, Ints]] = Columns(columns, "i8", "i8")
        self._watched_turns: dict[int, Any] = {}
        self.masks = Numbering[int]()  # each has a bit for some fields of the turn
        self.joined = Memo(each(self._joined))  # a body, a turn
        self.patched = Memo(each(self._patched))  # a patch, a turn
        self.standing_in = Memo(self._standing_in)  # a mask, a fighter
        views = Numbering[Hashable]()
        self._view = Memo(each(lambda mask, turn: views(self._seen(mask, turn))))
        self._first = Memo(lambda views, bodies: self._asking[self._first.places])

    def __len__(self) -> int:
        return len(self._pairs)

    def __call__(self, fighter: AnyFighter) -> int:
        return self._joined(self.body_of(fighter), self._turns(fighter.turn))

    def __getitem__(self, number: int) -> AnyFighter:
        body, turn = self._pairs.values[number]
        return replace(self.bodies.values[body], turn=self._turns.values[turn])

    @property
    def body(self) -> Ints:
        return self._parts.read()[0]

    @property
    def turn(self) -> Ints:
        return self._parts.read()[1]

    def parts(self, number: int) -> tuple[int, int]:
        return self._pairs.values[number]

    def mask(self, fields: int) -> int:
        return self.masks(fields if self._is_watching else -1)

    def body_of(self, fighter: AnyFighter) -> int:
        return self.bodies(replace(fighter, turn=self._blank))

    def watched(self, number: int) -> AnyFighter:
        if not self._is_watching:
            return self[number]
        body, turn = self._pairs.values[number]
        if turn not in self._watched_turns:
            self._watched_turns[turn] = self.watcher.watched(self._turns.values[turn])
        return replace(self.bodies.values[body], turn=self._watched_turns[turn])

    def change_to(self, watched: AnyFighter) -> tuple[int, int]:
        """The body, and the patch to the turn."""
        return self.body_of(watched), self._patches(self.watcher.patch(watched.turn))

    def changed(self, fighters: Ints, bodies: Ints, patches: Ints) -> Ints:
        return self.joined(bodies, self.patched(patches, self.turn.take(fighters)))

    def _joined(self, body: int, turn: int) -> int:
        if (number := self._pairs((body, turn))) == len(self._parts):
            self._parts.add(body, turn)
        return number

    def _patched(self, patch: int, turn: int) -> int:
        old, new = self._turns.values[turn], self._patches.values[patch]
        return self._turns(self.watcher.patched(old, new))

    def _seen(self, mask: int, turn: int) -> Hashable:
        bits, values = self.masks.values[mask], enumerate(astuple(self._turns.values[turn]))
        return tuple([value if bits >> place & 1 else KEPT for place, value in values])

    def _standing_in(self, masks: Ints, fighters: Ints) -> Ints:
        """For each, the first fighter met who is the same in body and in the mask's fields."""
        self._asking = fighters
        return self._first(self._view(masks, self.turn.take(fighters)), self.body.take(fighters))


class _Watched:
    """What a rule has read so far for each body, and if `by_key` for each of its keys apart."""

    def __init__(self, fighters: Fighters, by_key: bool = False) -> None:
        self._fighters, self._by_key, self._masks = fighters, by_key, column()
        self._places: dict[tuple[int, int], int] = {}
        self._place_of = Memo(each(self._new_place))
        self._always: dict[int, int] = {}  # what every run has read, which the next will too
        self.has_grown = False

    def _new_place(self, key: int, body: int) -> int:
        self._masks.add(self._fighters.mask(self._always.get(key, 0)))
        return self._places.setdefault((key, body), len(self._places))

    def run(self, key: int, fighter: int, rule: Callable[[AnyFighter], T]) -> T:
        fighters, key = self._fighters, key * self._by_key
        fighters.watcher.read = 0
        found = rule(fighters.watched(fighter))
        read, masks = fighters.watcher.read, self._masks.read()
        self._always[key] = self._always.get(key, read) & read
        place = self._places[key, fighters.parts(fighter)[0]]
        if read & ~(known := fighters.masks.values[masks[place]]):
            masks[place], self.has_grown = fighters.mask(known | read), True
        return found

    def stand_ins(self, keys: Ints, fighters: Ints) -> Ints:
        self.has_grown = False
        places = self._place_of(keys * self._by_key, self._fighters.body.take(fighters))
        return self._fighters.standing_in(self._masks.read().take(places), fighters)


def viewing(fighters: Fighters, view: Callable[..., int]) -> Memo:
    """`view(*keys, fighter)` as a function of numbers."""
    watched = _Watched(fighters)
    once = Memo(each(lambda *key: watched.run(0, key[-1], partial(view, *key[:-1]))))

    def for_all(*keys: Ints) -> Ints:
        while True:
            found = once(*keys[:-1], watched.stand_ins(keys[0], keys[-1]))
            if not watched.has_grown:
                return found

    return Memo(for_all)


def changing(fighters: Fighters, rule: Callable[[Any], AnyFighter]) -> Memo:
    """`rule(fighter)` as a function of numbers."""
    changes = Numbering[tuple[int, int]]()
    change_of = viewing(fighters, lambda fighter: changes(fighters.change_to(rule(fighter))))

    def for_all(numbers: Ints) -> Ints:
        found = [changes.values[change] for change in change_of(numbers).tolist()]
        return fighters.changed(numbers, *np.transpose(found))

    return Memo(for_all)


class Rolling:
    """`rule(key, fighter, dice)`, which gives the fighter afterwards, and a value to number."""

    def __init__(
        self,
        fighters: Fighters,
        rule: Callable[[int, AnyFighter, Dice], tuple[AnyFighter, Any]],
        number: Callable[[Any], int] = int,
        by_key: bool = False,
    ) -> None:
        self._fighters, self._watched = fighters, _Watched(fighters, by_key)
        self._rule, self._number = rule, number
        self._stage = Stage(lambda key, fighter: partial(self._run, key, fighter), self._outcome)
        self._outcomes = Numbering[tuple[int, int, int]]()
        self._columns: Columns[tuple[Ints, Ints, Ints]] = Columns(columns, "i8", "i8", "i8")

    def __call__(self, chance: Chance, keys: Ints, fighters: Ints) -> tuple[Branches, Ints]:
        """The fighters afterwards, and the numbers of the values."""
        go_back = chance.bookmark()
        while True:
            branches = chance(self._stage, keys, self._watched.stand_ins(keys, fighters))
            if not self._watched.has_grown:
                break
            go_back()  # so that the result does not depend on what was known before
        bodies, patches, values = (part.take(branches.outcomes) for part in self._columns.read())
        before = fighters if branches.places is None else fighters.take(branches.places)
        return branches._replace(outcomes=self._fighters.changed(before, bodies, patches)), values

    def _run(self, key: int, fighter: int, dice: Dice) -> tuple[int, int, Any]:
        after, value = self._watched.run(key, fighter, lambda one: self._rule(key, one, dice))
        return *self._fighters.change_to(after), value

    def _outcome(self, found: tuple[int, int, Any]) -> int:
        outcome = found[0], found[1], self._number(found[2])
        if (number := self._outcomes(outcome)) == len(self._columns):
            self._columns.add(*outcome)
        return number
