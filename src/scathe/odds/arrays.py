"""Tables that grow one entry at a time and are read a whole array at a time."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from random import Random
from typing import Any, Generic, TypeVar, cast

import numpy as np
from numpy.typing import DTypeLike, NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]
Key = Ints | int

R = TypeVar("R")
N = TypeVar("N", bound=np.generic)
H = TypeVar("H", bound=Hashable)

NOTHING = 0  # the empty list
_EMPTY, UNKNOWN = -1, -(2**62)
_FIRST_ROOM, _FIRST_SLOTS, _MOST_TABLE_BITS, _KEY_BITS = 255, 2**14, 20, 21
_SCATTER = np.int64(0x9E3779B97F4A7C15 - 2**64)  # 2**64 over the golden ratio, as Knuth advises


def keep_memory_warm() -> None:
    """Frees one large block, unused. From that, glibc learns to keep what is freed, instead of
    handing each passing array back to the system, which would cost a third of our time.

    A second block then lies in the heap that is kept, and NumPy asks for huge pages for it.
    """
    for _ in range(2):
        np.empty(30_000_000, np.uint8)


def distinct(values: Ints) -> Ints:
    """In rising order. For many integers this is several times as fast as `np.unique`."""
    values = np.sort(values)
    is_first = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=is_first[1:])
    return values[is_first]


class Cache(dict[H, R]):
    """A function of one value, called by subscript, which is the quickest way there is."""

    def __init__(self, function: Callable[[H], R]) -> None:
        self._function = function

    def __missing__(self, key: H) -> R:
        self[key] = value = self._function(key)
        return value


class Numbering(Generic[H]):
    """Gives each value a number, from 0, in the order in which they are met."""

    def __init__(self, *first: H) -> None:
        self.values = list(first)
        self._numbers = {value: number for number, value in enumerate(first)}

    def __call__(self, value: H) -> int:
        count = len(self.values)
        if (number := self._numbers.setdefault(value, count)) == count:
            self.values.append(value)
        return number

    def __len__(self) -> int:
        return len(self.values)


class Columns(Generic[R]):
    """Rows are added one by one, and `read` gives the columns to `shape`, such as a named tuple.

    What was read is out of date once a row is added.
    """

    def __init__(self, shape: Callable[..., R], *types: DTypeLike) -> None:
        self._shape = shape
        self._buffers: list[NDArray[Any]] = [np.empty(0, kind) for kind in types]
        self._stored = 0
        self._waiting: list[tuple[Any, ...]] = []
        self._read = shape(*self._buffers)

    def __len__(self) -> int:
        return self._stored + len(self._waiting)

    def add(self, *row: object) -> None:
        self._waiting.append(row)

    def extend(self, rows: Iterable[tuple[Any, ...]]) -> None:
        self._waiting += rows

    def append(self, *columns: Any) -> None:
        """Many rows at once."""
        if self._waiting:
            self.read()
        start, end = self._stored, self._stored + len(columns[0])
        if end > len(self._buffers[0]):
            room = max(2 * end, 256) - start
            self._buffers = [np.append(b[:start], np.empty(room, b.dtype)) for b in self._buffers]
        for buffer, column in zip(self._buffers, columns, strict=True):
            buffer[start:end] = column
        self._stored = end
        self._read = self._shape(*[buffer[:end] for buffer in self._buffers])

    def read(self) -> R:
        if self._waiting:
            rows, self._waiting = self._waiting, []
            self.append(*zip(*rows, strict=True))
        return self._read


def column() -> Columns[Ints]:
    """A single column of integers."""
    return Columns(np.asarray, np.int64)


def columns(*arrays: NDArray[Any]) -> Any:
    """The shape of columns that need no names."""
    return arrays


class Lists(Generic[H]):
    """Numbers for lists. Each is its first item, and the list of the rest; no item is 0."""

    def __init__(self) -> None:
        self._item, self._links = Numbering[Any](None), Numbering[tuple[int, int]]((0, NOTHING))
        self.items: list[H] = self._item.values
        self._columns: Columns[tuple[Ints, Ints]] = Columns(columns, "i8", "i8")
        self._columns.add(0, NOTHING)

    def __call__(self, items: Iterable[H]) -> int:
        rest = NOTHING
        for item in reversed([*items]):
            link = self._item(item), rest
            if (rest := self._links(link)) == len(self._columns):
                self._columns.add(*link)
        return rest

    def spelt(self, number: int) -> Iterator[int]:
        """The items of one list."""
        while number != NOTHING:
            item, number = self._links.values[number]
            yield item

    def split(self, lists: Ints) -> tuple[Ints, Ints]:
        """The first item of each, and the rest."""
        firsts, rests = self._columns.read()
        return firsts.take(lists), rests.take(lists)


def where(mask: Bools) -> Ints:
    return mask.ravel().nonzero()[0]


def among(mask: Bools) -> Ints | None:
    """The places that are chosen; None if all are."""
    return None if not len(mask) or mask.item(mask.argmin()) else mask.nonzero()[0]


def at(values: NDArray[N], places: Ints | None) -> NDArray[N]:
    return values if places is None else values.take(places)


def either(mask: Bools, chosen: Ints, other: Key) -> Ints:
    """As `np.where`, in a third of the time for a mask without a pattern."""
    found = chosen - other
    found *= mask
    found += other
    return found


def groups(values: Ints) -> Iterator[tuple[int, Ints | None]]:
    """Each of a few small values, with the places that hold it; None if all do."""
    if len(values) and least(values) == most(values):
        yield int(values[0]), None
    elif len(values):
        for value in where(np.bincount(values) > 0).tolist():
            yield value, where(values == value)


def alike(rows: Iterable[NDArray[Any]], width: int) -> tuple[Ints, Ints]:
    """Some of the columns that these rows make up, and for each column which of those equals it.

    Nearly all of those differ. To make sure of that would take three times as long.
    """
    keys, room = np.zeros(width, np.int64), 1
    for row in rows:
        if (span := most(row) - least(row) + 1) > 1:
            if room * span >= 2**63:
                firsts, keys = _alike(keys)
                room = len(firsts)
            keys *= span
            keys += row
            room *= span
    return _alike(keys)


def _alike(keys: Ints) -> tuple[Ints, Ints]:
    bits, own = len(keys).bit_length() + 1, np.arange(len(keys))
    slots, table = _hashed(keys, bits), np.empty(1 << bits, np.int64)
    table[slots] = own
    others = table.take(slots)
    others = either(keys.take(others) == keys, others, own)
    firsts = where(others == own)
    own[firsts] = np.arange(len(firsts))
    return firsts, own.take(others)


def _hashed(keys: Ints, bits: int) -> Ints:
    slots = keys * _SCATTER
    slots >>= 64 - bits
    slots &= (1 << bits) - 1
    return slots


def spans(starts: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """Runs of places one after another, with the number of the run that each belongs to."""
    places = (starts + counts - counts.cumsum()).repeat(counts)
    places += np.arange(len(places))
    return places, np.arange(len(starts)).repeat(counts)


class Index:
    """A `Numbering` for whole arrays of keys, none negative: a hash table with linear probing."""

    def __init__(self) -> None:
        self._count = 0
        self._make_room(1)

    def __len__(self) -> int:
        return self._count

    def __call__(self, keys: Ints) -> tuple[Ints, Ints]:
        """The number of each key, and the keys that are new, in the order of their numbers."""
        numbers = self._numbers.take(self._slots(keys))
        missing = (numbers == _EMPTY).nonzero()[0]
        if not len(missing):
            return numbers, missing
        new = distinct(keys[missing])
        count = self._count + len(new)
        if 3 * count > len(self._keys):
            used = np.flatnonzero(self._keys != _EMPTY)
            old = self._keys[used], self._numbers[used]
            self._make_room(max(4 * count, _FIRST_SLOTS).bit_length())
            self._insert(*old)
        self._insert(new, np.arange(self._count, count))
        self._count = count
        numbers[missing] = self._numbers.take(self._slots(keys[missing]))
        return numbers, new

    def _make_room(self, bits: int) -> None:
        self._bits = bits
        self._keys, self._numbers = np.full((2, 1 << bits), _EMPTY, np.int64)

    def _slots(self, keys: Ints) -> Ints:
        """Where each key is, or else the free slot where it would go."""
        slots, mask = _hashed(keys, self._bits), (1 << self._bits) - 1
        found = self._keys.take(slots)
        probing = ((found != keys) & (found != _EMPTY)).nonzero()[0]
        while len(probing):
            slots[probing] = further = (slots[probing] + 1) & mask
            found = self._keys.take(further)
            probing = probing[(found != keys[probing]) & (found != _EMPTY)]
        return slots

    def _insert(self, keys: Ints, numbers: Ints) -> None:
        while len(keys):
            # Of several keys that want one slot, one gets it, and the others try again.
            slots = self._slots(keys)
            self._keys[slots] = keys
            is_left = self._keys.take(slots) != keys
            self._numbers[slots[~is_left]] = numbers[~is_left]
            keys, numbers = keys[is_left], numbers[is_left]


class TooLarge(Exception):
    """An exact answer would take more than a few seconds."""


class Rows:
    """A `Numbering` for the columns of matrices that all have the same number of rows."""

    def __init__(self, height: int) -> None:
        self._index, self._stored = Index(), np.empty((height, 256), np.int64)
        random = Random(0)
        self._factors = np.array([random.getrandbits(63) | 1 for _ in range(height)])

    def __len__(self) -> int:
        return len(self._index)

    @property
    def values(self) -> Ints:
        return self._stored[:, : len(self)]

    def __call__(self, matrix: Ints) -> Ints:
        count = len(self)
        numbers, new = self._index(np.einsum("r,rc->c", self._factors, matrix) & 2**63 - 1)
        if len(new):
            if len(self) > self._stored.shape[1]:
                known, self._stored = self._stored, np.empty((len(matrix), 2 * len(self)), np.int64)
                self._stored[:, :count] = known[:, :count]
            fresh, one_of_each = where(numbers >= count), np.empty(len(new), np.int64)
            one_of_each[numbers[fresh] - count] = fresh
            self._stored[:, count : len(self)] = matrix.take(one_of_each, axis=1)
        if not np.array_equal(self._stored.take(numbers, axis=1), matrix):
            raise ArithmeticError("two positions have the same hash of 63 bits")
        return numbers


class Memo:
    """A function of up to three numbers, applied to arrays, and asked once for each key.

    It is a plain table with an axis for each, or a hash table once that would be too large.
    Any key but the last may be one number for all.
    """

    def __init__(self, function: Callable[..., Ints | list[int]]) -> None:
        """The function takes an array for each key. See also `memo`."""
        self._function, self._bits = function, [0, 0, 0]
        self._index: Index | None = None
        self._table = np.full(2, UNKNOWN)  # the last cell stays unknown

    @property
    def weight(self) -> int:
        """Roughly, in bytes."""
        return self._table.nbytes + 100 * len(self._index or ())

    def __call__(self, *keys: Key) -> Ints:
        cells = cast(Ints, keys[0]) if len(keys) == 1 else self._cells(keys)
        found = self._table.take(cells, mode="clip")
        if least(found) == UNKNOWN:
            missing = (found == UNKNOWN).nonzero()[0]
            found[missing] = self._ask(keys, cells.take(missing), missing)
        return found

    def _ask(self, keys: Sequence[Key], cells: Ints, missing: Ints) -> Ints:
        if most(cells) >= len(self._table) - 1:
            self._make_room(0, max(most(keys[-1]), _FIRST_ROOM), len(keys))
            cells = self._cells(keys).take(missing)
        table = self._table
        table[cells] = missing  # of several that want one cell, one is left there
        firsts = (table.take(cells) == missing).nonzero()[0]
        new, places = cells.take(firsts), missing.take(firsts)
        table[new] = UNKNOWN
        asked = [np.full(len(new), k) if isinstance(k, int) else k.take(places) for k in keys]
        table[new] = self._function(*asked)
        return table.take(cells)

    def _make_room(self, axis: int, highest: int, arity: int) -> None:
        known = self._table[:-1].reshape([1 << bits for bits in self._bits])
        self._bits[axis] = max(self._bits[axis], highest.bit_length())
        if sum(self._bits) <= _MOST_TABLE_BITS or not any(self._bits[1:]):
            self._table = np.full(1 + (1 << sum(self._bits)), UNKNOWN)
            larger = self._table[:-1].reshape([1 << bits for bits in self._bits])
            larger[tuple(map(slice, known.shape))] = known
            return
        axes = np.nonzero(known != UNKNOWN)
        self._index, self._table, self._bits = Index(), np.full(2, UNKNOWN), [_KEY_BITS] * 3
        cells = self._cells((*axes[1:arity], axes[0]))
        self._table[cells] = known[axes]

    def _cells(self, keys: Sequence[Key]) -> Ints:
        """The last key is the first axis. Past its end lies no cell, so it needs no check."""
        cells: Any = keys[-1]
        for axis, key in enumerate(keys[:-1], 1):
            if (highest := most(key)) >> self._bits[axis]:
                self._make_room(axis, highest, len(keys))
                return self._cells(keys)
            if self._bits[axis]:
                cells = cells << self._bits[axis]
                cells |= key
        if self._index is not None:
            cells = self._index(cells)[0]
            if len(self._index) >= len(self._table):
                self._table = np.pad(self._table, (0, len(self._index)), constant_values=UNKNOWN)
        return cast(Ints, cells)


def memo(function: Callable[..., int]) -> Memo:
    """Of a function that takes one number for each key."""
    return Memo(lambda *keys: [*map(function, *[key.tolist() for key in keys])])


def most(key: Key) -> int:
    """0 for an empty array."""
    if isinstance(key, int):
        return key
    return key.item(key.argmax()) if len(key) else 0


def least(values: Ints) -> int:
    """0 for an empty array. By way of `argmin`, it takes a third of the time for a short one."""
    return values.item(values.argmin()) if len(values) else 0


def some(mask: Bools) -> bool:
    """As `any`, in a fifth of the time."""
    return mask.size > 0 and mask.item(mask.argmax())
