"""Fighters as numbers, and rules about one fighter, run as seldom as may be.

A fighter is a *body*, which is all that lasts, and a turn. Initiative and spent actions multiply
the fighters of a fight by ten or twenty, yet most rules read few fields of the turn. So a rule is
watched as it runs, and one run serves all fighters who agree in body and in what it read.
"""

from collections.abc import Callable, Hashable, Iterator
from functools import partial
from itertools import repeat
from typing import Any, NamedTuple, NoReturn, Protocol, TypeVar

import numpy as np
from msgspec.structs import astuple, replace

from scathe.dice import Dice
from scathe.odds.arrays import (
    Cache,
    Columns,
    Floats,
    Ints,
    Key,
    Memo,
    Numbering,
    columns,
    least,
    memo,
)
from scathe.odds.watching import KEPT, Patch, Watcher
from scathe.rules import System
from scathe.rules.fighter import AnyFighter

T = TypeVar("T")

_NEEDS_DICE, _VALUE_BITS = -1, 31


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
    is_exact: bool

    def __call__(self, stage: Stage, *keys: Ints) -> Branches:
        """One outcome for each key, at random; or all its outcomes, for exact odds."""

    def bookmark(self) -> Callable[[], None]:
        """Gives a way back to the dice as they are now."""


class Fighters:
    """A *mask* has a bit for some fields of the turn, and a *change* is a body and a patch."""

    def __init__(self, system: System) -> None:
        # A system that predates this may do anything with a turn, such as take it apart.
        self._is_watching, self._blank = system.tactic.usual is not None, system.turn()
        self._watcher = watcher = Watcher(system.turn)
        self.bodies, self._turns = Numbering[AnyFighter](), Numbering[Any]()
        self._patches = Numbering[Patch](watcher.patch(watcher.watched(self._blank)))
        self.parts: list[tuple[int, int]] = []
        """The body and the turn of each."""
        self._columns: Columns[tuple[Ints, Ints]] = Columns(columns, "i8", "i8")
        self._numbers, self._patched = Cache(self._new), Cache(self._patch)
        self._watched = Cache[int, Any](lambda turn: watcher.watched(self._turns.values[turn]))
        self.views = Cache(self._views)
        """By mask and turn, a number for what the turn holds in those fields."""
        self.joined = Memo(lambda *parts: map(self._numbers.__getitem__, zip(*parts, strict=True)))
        """Of a body and a turn."""
        self.patched = Memo(lambda *both: map(self._patched.__getitem__, zip(*both, strict=True)))
        """Of a patch and a turn."""

    def __len__(self) -> int:
        return len(self.parts)

    def __call__(self, fighter: AnyFighter) -> int:
        return self._numbers[self._body_of(fighter), self._turns(fighter.turn)]

    def __getitem__(self, number: int) -> AnyFighter:
        body, turn = self.parts[number]
        return replace(self.bodies.values[body], turn=self._turns.values[turn])

    @property
    def body(self) -> Ints:
        return self._columns.read()[0]

    @property
    def turn(self) -> Ints:
        return self._columns.read()[1]

    def watch(self, rule: Callable[..., T], keys: tuple[int, ...], number: int) -> tuple[T, int]:
        """`rule(*keys, fighter)`, and the mask of what it read."""
        if not self._is_watching:
            return rule(*keys, self[number]), -1
        body, turn = self.parts[number]
        self._watcher.read = 0
        fighter = replace(self.bodies.values[body], turn=self._watched[turn])
        return rule(*keys, fighter), self._watcher.read

    def change(self, before: AnyFighter, after: AnyFighter) -> tuple[int, int]:
        """What a watched rule has done."""
        is_kept = after.turn is before.turn and self._is_watching
        patch = 0 if is_kept else self._patches(self._watcher.patch(after.turn))
        return self._body_of(after), patch

    def changed(self, number: int, body: int, patch: int) -> int:
        turn = self.parts[number][1]
        return self._numbers[body, self._patched[patch, turn] if patch else turn]

    def _body_of(self, fighter: AnyFighter) -> int:
        return self.bodies(replace(fighter, turn=self._blank))

    def _new(self, parts: tuple[int, int]) -> int:
        self._columns.add(*parts)
        self.parts.append(parts)
        return len(self.parts) - 1

    def _patch(self, both: tuple[int, int]) -> int:
        new, old = self._patches.values[both[0]], self._turns.values[both[1]]
        return self._turns(self._watcher.patched(old, new))

    def _views(self, mask: int) -> Cache[int, int]:
        known = Numbering[Hashable]()

        def view(turn: int) -> int:
            values = enumerate(astuple(self._turns.values[turn]))
            return known(tuple([value if mask >> n & 1 else KEPT for n, value in values]))

        return Cache(view)


def _shared(fighters: Fighters, rule: Callable[..., T]) -> Callable[..., Iterator[T]]:
    """`rule(*keys, fighter)` as a function of lists of numbers."""
    known = Cache[tuple[int, ...], dict[int, tuple[Cache[int, int], dict[Hashable, T]]]](
        lambda keys: {}
    )
    """By the keys and a mask, its views, and the results by body and view."""
    parts = fighters.parts

    def results(*lists: list[int]) -> Iterator[T]:
        all_keys = zip(*lists[:-1], strict=True) if len(lists) > 1 else repeat(())
        for keys, number in zip(all_keys, lists[-1], strict=False):
            (body, turn), by_mask = parts[number], known[keys]
            for views, by_view in by_mask.values():
                if (found := by_view.get((body, views[turn]))) is not None:
                    break
            else:
                found, mask = fighters.watch(rule, keys, number)
                views, by_view = by_mask.setdefault(mask, (fighters.views[mask], {}))
                by_view[body, views[turn]] = found
            yield found

    return results


def viewing(fighters: Fighters, view: Callable[..., int]) -> Memo:
    """`view(*keys, fighter)` as a function of arrays."""
    return Memo(_shared(fighters, view))


def changing(fighters: Fighters, rule: Callable[..., AnyFighter]) -> Memo:
    """`rule(*keys, fighter)` as a function of arrays."""
    changes = _shared(fighters, lambda *given: fighters.change(given[-1], rule(*given)))

    def changed(*lists: list[int]) -> list[int]:
        found = zip(lists[-1], changes(*lists), strict=True)
        return [fighters.changed(number, body, patch) for number, (body, patch) in found]

    return Memo(changed)


class _Rolled(Exception):
    pass


class _NoDice(Dice):
    def _refuse(self, *arguments: Any, **named: Any) -> NoReturn:
        raise _Rolled

    total = read = row = successes = _refuse


NO_DICE = _NoDice()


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
        self._end_of = Memo(self._ends)  # the fighter, and below them the bits of the value

        self._stage = Stage(lambda key, fighter: partial(self._run, key, fighter), self._outcome)
        self._outcomes = Numbering[tuple[int, int, int]]()
        self._columns: Columns[tuple[Ints, Ints, Ints]] = Columns(columns, "i8", "i8", "i8")
        self._read: dict[int, int] = {}  # the mask for each key
        self._first: dict[tuple[int, int, int], int] = {}
        self._stand_in = memo(self._standing_in)

    @property
    def weight(self) -> int:
        return self._end_of.weight + self._stand_in.weight

    def __call__(self, chance: Chance, keys: Key, fighters: Ints) -> tuple[Branches, Ints]:
        """The fighters afterwards, and the numbers of the values."""
        ends = self._end_of(keys, fighters)
        after, values = ends >> _VALUE_BITS, ends & (1 << _VALUE_BITS) - 1
        if least(ends) != _NEEDS_DICE:
            return Branches(after), values
        rolling = (ends == _NEEDS_DICE).nonzero()[0]
        keys = 0 * rolling + keys if isinstance(keys, int) else keys.take(rolling)
        branches, rolled = self._with_dice(chance, keys, fighters.take(rolling))
        if branches.places is None or branches.chances is None:
            after[rolling], values[rolling] = branches.outcomes, rolled
            return Branches(after), values
        certain = (ends != _NEEDS_DICE).nonzero()[0]
        outcomes = np.concatenate([after[certain], branches.outcomes])
        places = np.concatenate([certain, rolling[branches.places]])
        chances = np.concatenate([np.ones(len(certain)), branches.chances])
        return Branches(outcomes, places, chances), np.concatenate([values[certain], rolled])

    def _ends(self, keys: list[int], numbers: list[int]) -> list[int]:
        changed = self._fighters.changed
        return [
            changed(number, end[0], end[1]) << _VALUE_BITS | end[2] if end else _NEEDS_DICE
            for number, end in zip(numbers, self._certain(keys, numbers), strict=True)
        ]

    def _without_dice(self, key: int, fighter: AnyFighter) -> tuple[int, ...]:
        try:
            after, value = self._rule(key, fighter, NO_DICE)
        except _Rolled:
            return ()
        return *self._fighters.change(fighter, after), self._number(value)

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
        view = self._fighters.views[mask := self._read.get(key, 0)][turn]
        return self._first.setdefault((body, mask, view), fighter)

    def _run(self, key: int, fighter: int, dice: Dice) -> tuple[int, int, Any]:
        found, read = self._fighters.watch(partial(self._with, dice), (key,), fighter)
        if read & ~(known := self._read.get(key, 0)):
            self._read[key], self._stand_in = known | read, memo(self._standing_in)
        return found

    def _with(self, dice: Dice, key: int, fighter: AnyFighter) -> tuple[int, int, Any]:
        after, value = self._rule(key, fighter, dice)
        return *self._fighters.change(fighter, after), value

    def _outcome(self, found: tuple[int, int, Any]) -> int:
        outcome = found[0], found[1], self._number(found[2])
        if (number := self._outcomes(outcome)) == len(self._columns):
            self._columns.add(*outcome)
        return number
