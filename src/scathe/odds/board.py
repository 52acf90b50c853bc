"""Many positions of one fight in arrays, with a column for each position."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cache
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from scathe.odds.arrays import Bools, Floats, Ints, alike

NOBODY = -1
Bytes = NDArray[np.uint8]
Lots = NDArray[np.unsignedinteger]
_BITS = np.array([1 << n for n in range(8)], np.uint8)


class Turns(NamedTuple):
    """Turns under way in some positions, while they are taken off the board to be played."""

    columns: Ints
    actors: Ints
    foes: Ints
    moves: Ints

    def at(self, places: Ints | None) -> "Turns":
        return self if places is None else Turns(*[part.take(places) for part in self])

    @classmethod
    def joined(cls, parts: Sequence["Turns"]) -> "Turns":
        return parts[0] if len(parts) == 1 else cls(*map(np.concatenate, zip(*parts, strict=True)))


@dataclass
class Board:
    """A *cell* is a place in a flattened array: the row times the width, plus the column."""

    # A row for each fighter.
    now: Ints
    read: Ints  # with the condition from before a simultaneous phase
    facts: Ints  # of the fighter as read
    standing: Bools  # these two as their facts say
    can_act: Bools
    lots: Lots
    choice: NDArray[np.int8]  # the move that best play prefers; below 0 until it has decided
    done: Bools
    tied: Bools
    hurt: Bools  # in this phase, their condition has changed
    rebound: Bools  # or one of their bonds has
    fleeing: Bools
    # A row for each actor and target, or none while there are no bonds.
    bonds: NDArray[np.int16]
    read_bonds: NDArray[np.int16]
    # Under the paired schedule, for each fighter, some bytes with a bit for each other one.
    engaged: Bytes
    leads: Bytes
    exchanged: Bytes
    # One row.
    acting: Ints
    foe: Ints  # whom the one on turn faces
    moves: Ints  # how many they have made
    round: Ints
    in_phase: Bools
    # How it came about, which is no part of the position.
    origin: Ints
    hits: Ints
    chance: Floats

    def __len__(self) -> int:
        return len(self.acting)

    def cells(self, rows: Ints, columns: Ints) -> Ints:
        cells = rows * len(self.acting)
        cells += columns
        return cells

    def take_turns(self) -> Turns:
        columns = (self.acting != NOBODY).nonzero()[0]
        turns = Turns(
            columns, *(part.take(columns) for part in (self.acting, self.foe, self.moves))
        )
        self.acting[:], self.foe[:], self.moves[:] = NOBODY, NOBODY, 0
        return turns

    def keep_turns(self, turns: Turns) -> None:
        columns, self.acting[columns], self.foe[columns], self.moves[columns] = turns

    def at(self, columns: Ints) -> Self:
        return type(self)(*[part.take(columns, axis=-1) for part in vars(self).values()])

    @classmethod
    def joined(cls, boards: Sequence[Self]) -> Self:
        parts = zip(*(vars(board).values() for board in boards), strict=True)
        return cls(*(np.concatenate(part, axis=-1) for part in parts))

    def branch(self, columns: Ints, chances: Floats | None) -> Ints:
        """Gives each mention of a column a column of its own, with that share of its chance."""
        if chances is None:
            return columns
        last = np.empty(len(self), np.int64)
        last[columns] = mentions = np.arange(len(columns))
        copies = (last[columns] != mentions).nonzero()[0]
        places, width = columns.copy(), len(self)
        places[copies] = np.arange(width, width + len(copies))
        vars(self).update(vars(self.at(np.concatenate([np.arange(width), columns[copies]]))))
        self.chance[places] *= chances
        return places

    def _parts(self) -> list[NDArray[Any]]:
        """Of the position, as matrices. The flags of a fighter are the bits of one byte."""
        flags = np.zeros(self.now.shape, np.uint8)
        for name in _FLAGS:
            flags += flags
            flags += getattr(self, name).view(np.uint8)
        return [flags, *(np.atleast_2d(getattr(self, name)) for name in _NUMBERS)]

    def alike(self) -> tuple[Ints, Ints]:
        """Some columns, and for each column which of those holds the same position."""
        return alike((row for part in self._parts() for row in part), len(self))

    def packed(self) -> Ints:
        return np.concatenate(self._parts(), dtype=np.int64)

    def unpacked(self, matrix: Ints, origin: Ints) -> Self:
        """Other positions of the same fight."""
        flags = matrix[: (first := len(self.now))].astype(np.uint8)
        parts: dict[str, Any] = {name: flags & 1 << n != 0 for n, name in enumerate(_FLAGS[::-1])}
        for name in _NUMBERS:
            like = getattr(self, name)
            rows = matrix[first] if like.ndim == 1 else matrix[first : first + len(like)]
            parts[name] = rows.astype(like.dtype, order="C")
            first += 1 if like.ndim == 1 else len(like)
        hits, chance = np.zeros_like(origin), np.ones(len(origin))
        return type(self)(**parts, origin=origin, hits=hits, chance=chance)


_FLAGS = "standing", "can_act", "done", "tied", "hurt", "rebound", "fleeing"
_NUMBERS = [field.name for field in fields(Board)[:-3] if field.name not in _FLAGS]


def are_due(board: Board) -> Bools:
    """Under the paired schedule, who is owed an exchange, or engaged with nobody."""
    count, width = board.standing.shape
    bits = board.standing.view(np.uint8) * _masks(count)
    standing = np.array([np.bitwise_or.reduce(bits[n : n + 8]) for n in range(0, count, 8)])
    shape = count, bytes_for(count), width
    opponents = np.bitwise_or.reduce(board.engaged.reshape(shape) & standing, axis=1)
    owed = np.bitwise_or.reduce((board.leads & ~board.exchanged).reshape(shape) & standing, axis=1)
    return np.asarray((owed != 0) | (opponents == 0))


@cache
def _masks(fighters: int) -> Bytes:
    """A column with the bit of each."""
    return _BITS.take(np.arange(fighters) & 7)[:, None]


def bytes_for(fighters: int) -> int:
    return (fighters + 7) // 8


def bytes_of(bits: Bytes, fighters: int, rows: Ints, columns: Ints) -> Bytes:
    """Those of one fighter in each of these columns."""
    count, width = bytes_for(fighters), bits.shape[1]
    cells = rows * (count * width) + columns
    return np.array([bits.take(cells + n * width if n else cells) for n in range(count)])


def spread(bits: Bytes, fighters: int) -> Bools:
    """From bytes to a row for each fighter."""
    return np.asarray(bits.repeat(8, axis=0)[:fighters] & _masks(fighters) != 0)


def bit_at(
    bits: Bytes, fighters: int, rows: Ints, others: Ints, columns: Ints
) -> tuple[Ints, Bytes]:
    """The cell and the mask."""
    if fighters > 8:
        rows, others = rows * bytes_for(fighters) + (others >> 3), others & 7
    return rows * bits.shape[1] + columns, _BITS.take(others)
