"""Fighters as numbers, and rules about one fighter, run as seldom as may be.

A fighter is a *body*, which is all that lasts, and a turn. Initiative and spent actions multiply
the fighters of a fight by ten or twenty, yet most rules read few fields of the turn. So a rule is
watched as it runs, and one run serves all fighters who agree in body and in what it read.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from itertools import chain, repeat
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
    Lists,
    Memo,
    Numbering,
    alike,
    at,
    columns,
    least,
    memo,
    most,
)
from scathe.odds.watching import KEPT, Patch, Watcher
from scathe.rules import System
from scathe.rules.fighter import AnyFighter

T = TypeVar("T")

_NEEDS_DICE = -1
# Two numbers in one are quicker to look up than a tuple of them.
_SHIFT, _LOW = 31, (1 << 31) - 1


class Stage(NamedTuple):
    """A rule that takes numbers and rolls for another."""

    rule: Callable[..., Callable[[Dice], Any]]  # for a key
    number: Callable[[Any], int]  # of what the rule gives
    is_small: Callable[..., bool] = lambda *key: False  # so that it pays to count all ahead


class Branches(NamedTuple):
    """Where each key has one outcome, there is no need of their `places` and `chances`."""

    outcomes: Ints
    places: Ints | None = None
    chances: Floats | None = None


class Chance(Protocol):
    is_exact: bool

    def __call__(self, stage: Stage, *keys: Ints) -> Branches:
        """One outcome for each key, at random; or all its outcomes, for exact odds."""

    def in_turn(self, stage: Stage, lists: Lists[Any], keys: Ints, start: int) -> Branches:
        """The stage for each item of the lists with these numbers, and the outcome so far."""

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
        self._parts: list[int] = []
        self._columns: Columns[tuple[Ints, Ints]] = Columns(columns, "i8", "i8")
        self._numbers, self._patched = Cache(self._new), Cache(self._patch)
        self._watched = Cache[int, Any](lambda turn: watcher.watched(self._turns.values[turn]))
        self.made_of = memo(lambda turn, body: self._numbers[body << _SHIFT | turn])
        self.views = Cache(self._views)
        """By mask and turn, a number for what the turn holds in those fields."""

    def __len__(self) -> int:
        return len(self._parts)

    def __call__(self, fighter: AnyFighter) -> int:
        return self._numbers[self._body_of(fighter) << _SHIFT | self._turns(fighter.turn)]

    def __getitem__(self, number: int) -> AnyFighter:
        body, turn = divmod(self._parts[number], 1 << _SHIFT)
        return replace(self.bodies.values[body], turn=self._turns.values[turn])

    @property
    def body(self) -> Ints:
        return self._columns.read()[0]

    @property
    def turn(self) -> Ints:
        return self._columns.read()[1]

    def watch(self, rule: Callable[..., T], keys: Sequence[int], number: int) -> tuple[T, int]:
        """`rule(*keys, fighter)`, and the mask of what it read."""
        if not self._is_watching:
            return rule(*keys, self[number]), -1
        parts, self._watcher.read = self._parts[number], 0
        fighter = replace(self.bodies.values[parts >> _SHIFT], turn=self._watched[parts & _LOW])
        return rule(*keys, fighter), self._watcher.read

    def change(self, before: AnyFighter, after: AnyFighter) -> int:
        """What a watched rule has done."""
        is_kept = after.turn is before.turn and self._is_watching
        patch = 0 if is_kept else self._patches(self._watcher.patch(after.turn))
        return self._body_of(after) << _SHIFT | patch

    def changed(self, numbers: Ints, changes: Ints) -> Ints:
        turns = self.turn.take(numbers)
        if most(patches := changes & _LOW):
            turns = _looked_up(self._patched, patches << _SHIFT | turns)
        return _looked_up(self._numbers, changes & ~_LOW | turns)

    def _body_of(self, fighter: AnyFighter) -> int:
        return self.bodies(replace(fighter, turn=self._blank))

    def _new(self, parts: int) -> int:
        self._columns.add(parts >> _SHIFT, parts & _LOW)
        self._parts.append(parts)
        return len(self._parts) - 1

    def _patch(self, both: int) -> int:
        new, old = self._patches.values[both >> _SHIFT], self._turns.values[both & _LOW]
        return self._turns(self._watcher.patched(old, new))

    def _views(self, mask: int) -> Cache[int, int]:
        known = Numbering[Hashable]()

        def view(turn: int) -> int:
            values = enumerate(astuple(self._turns.values[turn]))
            return known(tuple([value if mask >> n & 1 else KEPT for n, value in values]))

        return Cache(view)


def _looked_up(cache: Cache[int, int], keys: Ints) -> Ints:
    return np.fromiter(map(cache.__getitem__, keys.tolist()), np.int64, len(keys))


def _shared(fighters: Fighters, rule: Callable[..., int]) -> Callable[..., Ints]:
    """`rule(*keys, fighter)` as a function of arrays, which runs only for what it has not seen."""
    # By the keys and a mask: its views, and the results by body and view.
    known = defaultdict[tuple[int, ...], dict[int, tuple[Cache[int, int], dict[int, int]]]](dict)

    def results(*arrays: Ints) -> Ints:
        numbers, found = arrays[-1], []
        all_keys = zip(*[keys.tolist() for keys in arrays[:-1]], strict=True)
        bodies, turns = fighters.body.take(numbers) << _SHIFT, fighters.turn.take(numbers)
        lists = numbers.tolist(), bodies.tolist(), turns.tolist()
        for keys, number, body, turn in zip(chain(all_keys, repeat(())), *lists, strict=False):
            for views, by_view in known[keys].values():
                if (result := by_view.get(body | views[turn])) is not None:
                    break
            else:
                result, mask = fighters.watch(rule, keys, number)
                views, by_view = known[keys].setdefault(mask, (fighters.views[mask], {}))
                by_view[body | views[turn]] = result
            found.append(result)
        return np.array(found, np.int64)

    return results


def viewing(fighters: Fighters, view: Callable[..., int]) -> Memo:
    """`view(*keys, fighter)` as a function of arrays."""
    return Memo(_shared(fighters, view))


def changing(fighters: Fighters, rule: Callable[..., AnyFighter]) -> Memo:
    """`rule(*keys, fighter)` as a function of arrays."""
    changes = _shared(fighters, lambda *given: fighters.change(given[-1], rule(*given)))
    return Memo(lambda *arrays: fighters.changed(arrays[-1], changes(*arrays)))


class _Rolled(Exception):
    pass


class _NoDice(Dice):
    is_silent = True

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
        self._outcomes = Numbering[tuple[int, int]]()
        self._columns: Columns[tuple[Ints, Ints]] = Columns(columns, "i8", "i8")  # change, value
        self._certain = _shared(fighters, self._without_dice)
        self._end_of = Memo(self._certain_ends)

        self._stage = Stage(lambda key, fighter: partial(self._run, key, fighter), self._outcome)
        self._read: dict[int, int] = {}  # the mask for each key
        self._first: dict[tuple[int, int, int], int] = {}
        self._stand_in = memo(self._standing_in)

    @property
    def weight(self) -> int:
        return self._end_of.weight + self._stand_in.weight

    def __call__(self, chance: Chance, keys: Key, fighters: Ints) -> tuple[Branches, Ints]:
        """The fighters afterwards, and the numbers of the values."""
        ends, places, chances = self._end_of(keys, fighters), None, None
        if least(ends) == _NEEDS_DICE:
            rolling = (ends == _NEEDS_DICE).nonzero()[0]
            keys = 0 * rolling + keys if isinstance(keys, int) else keys.take(rolling)
            rolled = self._with_dice(chance, keys, fighters.take(rolling))
            if rolled.places is None or rolled.chances is None:
                ends[rolling] = rolled.outcomes
            else:
                certain = (ends != _NEEDS_DICE).nonzero()[0]
                ends = np.concatenate([ends.take(certain), rolled.outcomes])
                places = np.concatenate([certain, rolling.take(rolled.places)])
                chances = np.concatenate([np.ones(len(certain)), rolled.chances])
        return Branches(ends >> _SHIFT, places, chances), ends & _LOW

    def _ends(self, outcomes: Ints, numbers: Ints) -> Ints:
        """Each is the fighter afterwards, and the value."""
        changes, values = (part.take(outcomes) for part in self._columns.read())
        return self._fighters.changed(numbers, changes) << _SHIFT | values

    def _certain_ends(self, keys: Ints, numbers: Ints) -> Ints:
        ends = self._certain(keys, numbers)
        certain = (ends != _NEEDS_DICE).nonzero()[0]
        ends[certain] = self._ends(ends.take(certain), numbers.take(certain))
        return ends

    def _without_dice(self, key: int, fighter: AnyFighter) -> int:
        try:
            return self._outcome(self._with(NO_DICE, key, fighter))
        except _Rolled:
            return _NEEDS_DICE

    def _with_dice(self, chance: Chance, keys: Ints, fighters: Ints) -> Branches:
        go_back = chance.bookmark()
        while True:
            stand_in = self._stand_in
            branches = chance(self._stage, keys, stand_in(keys, fighters))
            if stand_in is self._stand_in:
                break
            go_back()  # so that the result does not depend on what was known before
        both = branches.outcomes, at(fighters, branches.places)
        firsts, equals = alike(both, len(branches.outcomes))
        ends = self._ends(*(part.take(firsts) for part in both))
        return branches._replace(outcomes=ends.take(equals))

    def _standing_in(self, key: int, fighter: int) -> int:
        body, turn, mask = self._fighters.body, self._fighters.turn, self._read.get(key, 0)
        view = self._fighters.views[mask][turn.item(fighter)]
        return self._first.setdefault((body.item(fighter), mask, view), fighter)

    def _run(self, key: int, fighter: int, dice: Dice) -> tuple[int, Any]:
        found, read = self._fighters.watch(partial(self._with, dice), (key,), fighter)
        if read & ~(known := self._read.get(key, 0)):
            self._read[key], self._stand_in = known | read, memo(self._standing_in)
        return found

    def _with(self, dice: Dice, key: int, fighter: AnyFighter) -> tuple[int, Any]:
        after, value = self._rule(key, fighter, dice)
        return self._fighters.change(fighter, after), value

    def _outcome(self, found: tuple[int, Any]) -> int:
        outcome, count = (found[0], self._number(found[1])), len(self._outcomes.values)
        if (number := self._outcomes(outcome)) == count:
            self._columns.add(*outcome)
        return number
