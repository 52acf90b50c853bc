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
H = TypeVar("H", bound=Hashable)

_EMPTY, _KNOWN = -1, 2**30
_MOST_TABLE_BITS, _KEY_BITS = 23, 21
_SCATTER = np.int64(0x9E3779B97F4A7C15 - 2**64)  # 2**64 over the golden ratio, as Knuth advises


def keep_memory_warm() -> None:
    """Frees one large block, unused. From that, glibc learns to keep what is freed, instead of
    handing each passing array back to the system, which would cost a third of our time."""
    np.empty(30_000_000, np.uint8)


def distinct(values: Ints) -> Ints:
    """In rising order. For many integers this is several times as fast as `np.unique`."""
    values = np.sort(values)
    is_first = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=is_first[1:])
    return values[is_first]


class Numbering(Generic[H]):
    """Gives each value a number, from 0, in the order in which they are met."""

    def __init__(self, *first: H) -> None:
        self.values = list(first)
        self._numbers = {value: number for number, value in enumerate(first)}

    def __call__(self, value: H) -> int:
        number = self._numbers.setdefault(value, len(self.values))
        if number == len(self.values):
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


def where(mask: Bools) -> Ints:
    return mask.ravel().nonzero()[0]


def groups(values: Ints) -> Iterator[tuple[int, Ints | None]]:
    """Each of a few small values, with the places that hold it; None if all do."""
    if len(values) and not np.count_nonzero(values != values[0]):
        yield int(values[0]), None
    elif len(values):
        for value in where(np.bincount(values) > 0).tolist():
            yield value, where(values == value)


class Index:
    """A `Numbering` for whole arrays of keys, none negative: a hash table with linear probing."""

    def __init__(self) -> None:
        self._count = 0
        self._make_room(13)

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
            self._make_room((4 * count).bit_length())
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
        mask = (1 << self._bits) - 1
        slots = keys * _SCATTER
        slots >>= 64 - self._bits
        slots &= mask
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
                self._stored = np.pad(self._stored, ((0, 0), (0, len(self))))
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

    def __init__(self, function: Callable[..., int]) -> None:
        self._function, self._bits = function, [0, 0, 0]
        self._index: Index | None = None
        self._table = np.zeros(2, np.int32)  # each value plus `_KNOWN`, or 0; the last stays 0
        self._known: list[tuple[list[Ints], Ints]] = []
        self._count = 0

    @property
    def weight(self) -> int:
        """Roughly, in bytes."""
        per_key = 130 if self._index else 30
        return min(self._table.nbytes, 4096 * self._count) + self._count * per_key

    def __call__(self, *keys: Key) -> Ints:
        cells = self._cells(keys)
        found = self._table.take(cells, mode="clip")
        if np.count_nonzero(found) < len(found):
            found = self._ask(keys, cells, where(found == 0))
        return np.subtract(found, _KNOWN, dtype=np.int64)

    def _ask(self, keys: Sequence[Key], cells: Ints, missing: Ints) -> NDArray[np.int32]:
        new = cells.take(missing)
        if _most(new) >= len(self._table) - 1:
            self._make_room(0, _most(keys[-1]))
            new = (cells := self._cells(keys)).take(missing)
        table = self._table
        table[new] = missing  # of several that want one cell, one is left there
        places = missing[table.take(new) == missing]
        table[new := cells.take(places)] = 0
        asked = [k.take(places) if isinstance(k, np.ndarray) else 0 * places + k for k in keys]
        values = np.array([*map(self._function, *[key.tolist() for key in asked])], np.int64)
        self._known.append((asked, values))
        self._count += len(values)
        table[new] = values + _KNOWN
        return table.take(cells)

    def _make_room(self, axis: int, most: int) -> None:
        self._bits[axis] = max(self._bits[axis], most.bit_length())
        if sum(self._bits) > _MOST_TABLE_BITS and any(self._bits[1:]):
            self._index, self._bits = Index(), [_KEY_BITS] * 3
        self._table = np.zeros(1 + (self._index is None) * (1 << sum(self._bits)), np.int32)
        if self._known:
            asked, values = zip(*self._known, strict=True)
            keys = [np.concatenate(key) for key in zip(*asked, strict=True)]
            self._known = [(keys, np.concatenate(values))]
            cells = self._cells(keys)
            self._table[cells] = self._known[0][1] + _KNOWN

    def _cells(self, keys: Sequence[Key]) -> Ints:
        """The last key is the first axis. Past its end lies no cell, so it needs no check."""
        cells: Any = keys[-1]
        for axis, key in enumerate(keys[:-1], 1):
            if (most := _most(key)) >> self._bits[axis]:
                self._make_room(axis, most)
                return self._cells(keys)
            if self._bits[axis]:
                cells = cells << self._bits[axis]
                cells |= key
        if self._index is not None:
            cells = self._index(cells)[0]
            if len(self._index) >= len(self._table):
                self._table = np.pad(self._table, (0, len(self._index)))
        return cast(Ints, cells)


def _most(key: Key) -> int:
    return int(np.maximum.reduce(key, initial=0)) if isinstance(key, np.ndarray) else key
