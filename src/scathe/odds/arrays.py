"""Tables that grow one entry at a time and are read a whole array at a time."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]

R = TypeVar("R")
H = TypeVar("H", bound=Hashable)

_EMPTY = -1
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

    def read(self) -> R:
        if self._waiting:
            start, end = self._stored, len(self)
            if end > len(self._buffers[0]):
                room = max(2 * end, 256) - start
                self._buffers = [
                    np.append(b[:start], np.empty(room, b.dtype)) for b in self._buffers
                ]
            for buffer, column in zip(self._buffers, zip(*self._waiting, strict=True), strict=True):
                buffer[start:end] = column
            self._stored, self._waiting = end, []
            self._read = self._shape(*(buffer[:end] for buffer in self._buffers))
        return self._read


def column() -> Columns[Ints]:
    """A single column of integers."""
    return Columns(np.asarray, np.int64)


def columns(*arrays: NDArray[Any]) -> Any:
    """The shape of columns that need no names."""
    return arrays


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


class Memo:
    """A function from integers to integers, applied to arrays, and called once for each key."""

    def __init__(self, function: Callable[[int], int]) -> None:
        self._function, self._index, self._values = function, Index(), column()

    def __len__(self) -> int:
        return len(self._index)

    def __call__(self, keys: Ints) -> Ints:
        numbers, new = self._index(keys)
        for key in new.tolist():
            self._values.add(self._function(key))
        return self._values.read()[numbers]
