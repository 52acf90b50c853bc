"""Fighters as numbers, and rules about one fighter, run as seldom as may be.

A fighter is a *body*, which is all that lasts, and a turn. Initiative and spent actions multiply
the fighters of a fight by ten or twenty, yet most rules read few fields of the turn. So a rule is
watched as it runs, and one run serves all fighters who agree in body and in what it read.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import cache, partial
from typing import Any, NamedTuple, NoReturn, Protocol, TypeVar

import numpy as np
from msgspec.structs import astuple, replace

from scathe.dice import Dice
from scathe.odds.arrays import (
    Columns,
    Floats,
    Ints,
    Key,
    Memo,
    Numbering,
    columns,
    where,
)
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
    """A *mask* has a bit for some fields of the turn, and a *change* is a body and a patch."""

    def __init__(self, system: System) -> None:
        # A system that predates this may do anything with a turn, such as take it apart.
        self._is_watching, self._blank = system.tactic.usual is not None, system.turn()
        self._watcher = Watcher(system.turn)
        self.bodies, self._turns = Numbering[AnyFighter](), Numbering[Any]()
        self._pairs, self._patches = Numbering[tuple[int, int]](), Numbering[Patch]()
        self.parts = self._pairs.values
        """The body and the turn of each."""
        self._columns: Columns[tuple[Ints, Ints]] = Columns(columns, "i8", "i8")
        self._views = Numbering[Hashable]()
        self._watched = cache(lambda turn: self._watcher.watched(self._turns.values[turn]))
        self.view, self._patched = cache(self._view), cache(self._patch)
        self.joined = Memo(self._joined)  # a body, a turn
        self.patched = Memo(self._patched)  # a patch, a turn

    def __len__(self) -> int:
        return len(self.parts)

    def __call__(self, fighter: AnyFighter) -> int:
        return self._joined(self._body_of(fighter), self._turns(fighter.turn))

    def __getitem__(self, number: int) -> AnyFighter:
        body, turn = self.parts[number]
        return replace(self.bodies.values[body], turn=self._turns.values[turn])

    @property
    def body(self) -> Ints:
        return self._columns.read()[0]

    @property
    def turn(self) -> Ints:
        return self._columns.read()[1]

    def watch(self, rule: Callable[[AnyFighter], T], number: int) -> tuple[T, int]:
        """What the rule gives for this fighter, and the mask of what it read."""
        if not self._is_watching:
            return rule(self[number]), -1
        body, turn = self.parts[number]
        self._watcher.read = 0
        return rule(replace(self.bodies.values[body], turn=self._watched(turn))), self._watcher.read

    def change_to(self, watched: AnyFighter) -> tuple[int, int]:
        return self._body_of(watched), self._patches(self._watcher.patch(watched.turn))

    def changed(self, number: int, body: int, patch: int) -> int:
        return self._joined(body, self._patched(patch, self.parts[number][1]))

    def _body_of(self, fighter: AnyFighter) -> int:
        return self.bodies(replace(fighter, turn=self._blank))

    def _joined(self, body: int, turn: int) -> int:
        count = len(self.parts)
        if (number := self._pairs((body, turn))) == count:
            self._columns.add(body, turn)
        return number

    def _patch(self, patch: int, turn: int) -> int:
        old, new = self._turns.values[turn], self._patches.values[patch]
        return self._turns(self._watcher.patched(old, new))

    def _view(self, mask: int, turn: int) -> int:
        values = enumerate(astuple(self._turns.values[turn]))
        return self._views(tuple([value if mask >> n & 1 else KEPT for n, value in values]))


def _shared(fighters: Fighters, rule: Callable[..., T]) -> Callable[..., T]:
    """`rule(*keys, fighter)` as a function of numbers."""
    masks = defaultdict[tuple[int, ...], list[int]](list)  # by the keys
    results: dict[Hashable, T] = {}
    parts, view = fighters.parts, fighters.view

    def result(*key: int) -> T:
        keys, (body, turn) = key[:-1], parts[key[-1]]
        for mask in masks[keys]:
            if (found := results.get((keys, body, view(mask, turn)))) is not None:
                return found
        found, mask = fighters.watch(partial(rule, *keys), key[-1])
        if mask not in masks[keys]:
            masks[keys].append(mask)
        results[keys, body, view(mask, turn)] = found
        return found

    return result


def viewing(fighters: Fighters, view: Callable[..., int]) -> Memo:
    """`view(*keys, fighter)` as a function of arrays."""
    return Memo(_shared(fighters, view))


def changing(fighters: Fighters, rule: Callable[[Any], AnyFighter]) -> Memo:
    """`rule(fighter)` as a function of arrays."""
    change = _shared(fighters, lambda fighter: fighters.change_to(rule(fighter)))
    return Memo(lambda number: fighters.changed(number, *change(number)))


class _Rolled(Exception):
    pass


class _NoDice(Dice):
    def _refuse(self, *arguments: Any, **named: Any) -> NoReturn:
        raise _Rolled

    total = read = row = successes = _refuse


_NO_DICE = _NoDice()


class Rolling:
    """`rule(key, fighter, dice)`, which gives the fighter afterwards, and a value to number.

    Mostly it needs no dice. Where it does, each fighter has a *stand-in*: the first who was met
    with the same body, and the same in all that the rule has read on any path so far.
    """

    def __init__(
        self,
        fighters: Fighters,
        rule: Callable[[int, AnyFighter, Dice], tuple[AnyFighter, Any]],
        number: Callable[[Any], int] = int,
    ) -> None:
        self._fighters, self._rule, self._number = fighters, rule, number
        self._certain = _shared(fighters, self._without_dice)
        self._end_of = Memo(self._end)  # a place in `_ends`; 0 where dice are needed
        self._ends: Columns[tuple[Ints, Ints]] = Columns(columns, "i8", "i8")
        self._ends.add(0, 0)

        self._stage = Stage(lambda key, fighter: partial(self._run, key, fighter), self._outcome)
        self._outcomes = Numbering[tuple[int, int, int]]()
        self._columns: Columns[tuple[Ints, Ints, Ints]] = Columns(columns, "i8", "i8", "i8")
        self._read: dict[int, int] = {}  # the mask for each key
        self._first: dict[tuple[int, int], int] = {}
        self._stand_in = Memo(self._standing_in)

    @property
    def weight(self) -> int:
        return self._end_of.weight + self._stand_in.weight + 100 * len(self._ends)

    def __call__(self, chance: Chance, keys: Key, fighters: Ints) -> tuple[Branches, Ints]:
        """The fighters afterwards, and the numbers of the values."""
        ends = self._end_of(keys, fighters)
        after, values = (part.take(ends) for part in self._ends.read())
        if np.count_nonzero(ends) == len(ends):
            return Branches(after), values
        rolling = where(ends == 0)
        keys = np.broadcast_to(keys, len(ends)).take(rolling)
        branches, rolled = self._with_dice(chance, keys, fighters.take(rolling))
        if branches.places is None or branches.chances is None:
            after[rolling], values[rolling] = branches.outcomes, rolled
            return Branches(after), values
        certain = where(ends > 0)
        outcomes = np.concatenate([after[certain], branches.outcomes])
        places = np.concatenate([certain, rolling[branches.places]])
        chances = np.concatenate([np.ones(len(certain)), branches.chances])
        return Branches(outcomes, places, chances), np.concatenate([values[certain], rolled])

    def _end(self, key: int, fighter: int) -> int:
        if not (certain := self._certain(key, fighter)):
            return 0
        body, patch, value = certain
        self._ends.add(self._fighters.changed(fighter, body, patch), value)
        return len(self._ends) - 1

    def _without_dice(self, key: int, fighter: AnyFighter) -> tuple[int, ...]:
        try:
            after, value = self._rule(key, fighter, _NO_DICE)
        except _Rolled:
            return ()
        return *self._fighters.change_to(after), self._number(value)

    def _with_dice(self, chance: Chance, keys: Ints, fighters: Ints) -> tuple[Branches, Ints]:
        go_back = chance.bookmark()
        while True:
            stand_in = self._stand_in
            branches = chance(self._stage, keys, stand_in(keys, fighters))
            if stand_in is self._stand_in:
                break
            go_back()  # so that the result does not depend on what was known before
        bodies, patches, values = (part.take(branches.outcomes) for part in self._columns.read())
        before = fighters if branches.places is None else fighters.take(branches.places)
        turns = self._fighters.patched(patches, self._fighters.turn.take(before))
        return branches._replace(outcomes=self._fighters.joined(bodies, turns)), values

    def _standing_in(self, key: int, fighter: int) -> int:
        body, turn = self._fighters.parts[fighter]
        view = self._fighters.view(self._read.get(key, 0), turn)
        return self._first.setdefault((body, view), fighter)

    def _run(self, key: int, fighter: int, dice: Dice) -> tuple[int, int, Any]:
        (after, value), read = self._fighters.watch(lambda one: self._rule(key, one, dice), fighter)
        if read & ~(known := self._read.get(key, 0)):
            self._read[key], self._stand_in = known | read, Memo(self._standing_in)
        return *self._fighters.change_to(after), value

    def _outcome(self, found: tuple[int, int, Any]) -> int:
        outcome = found[0], found[1], self._number(found[2])
        if (number := self._outcomes(outcome)) == len(self._columns):
            self._columns.add(*outcome)
        return number
