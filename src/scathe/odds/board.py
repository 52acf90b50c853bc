"""Many positions of one fight in arrays, with a column for each position."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from scathe.odds.arrays import Bools, Floats, Ints

NOBODY = -1
Bytes = NDArray[np.uint8]


@dataclass
class Board:
    """A *cell* is a place in a flattened array: the row times the width, plus the column."""

    # A row for each fighter.
    now: Ints
    read: Ints  # with the condition from before a simultaneous phase
    facts: Ints  # of the fighter as read
    lots: Ints
    choice: NDArray[np.int8]  # the move that best play prefers; below 0 until it has decided
    done: Bools
    tied: Bools
    fleeing: Bools
    # A row for each actor and target, unless the system has no bonds.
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

    def at(self, columns: Ints) -> Self:
        return type(self)(*(part.take(columns, axis=-1) for part in vars(self).values()))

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

    def _position(self) -> list[NDArray[Any]]:
        return list(vars(self).values())[:-3]

    def packed(self) -> Ints:
        return np.vstack(self._position(), dtype=np.int64)

    def unpacked(self, matrix: Ints, origin: Ints) -> Self:
        """Other positions of the same fight."""
        parts, first = [], 0
        for like in self._position():
            rows = matrix[first] if like.ndim == 1 else matrix[first : first + len(like)]
            parts.append(rows.astype(like.dtype, order="C"))
            first += 1 if like.ndim == 1 else len(like)
        return type(self)(*parts, origin, np.zeros_like(origin), np.ones(len(origin)))  # type: ignore[call-arg]


class Engagements:
    """The paired schedule: `Position.opponents` and `Position.owed`, as bits."""

    def __init__(self, board: Board, standing: Bools) -> None:
        self._count = len(standing)
        self._standing = np.zeros((bytes_for(self._count), standing.shape[1]), np.uint8)
        for row, stands in enumerate(standing.view(np.uint8)):
            self._standing[row >> 3] |= stands << (row & 7)
        shape = self._count, *self._standing.shape
        self.opponents = board.engaged.reshape(shape) & self._standing
        self.owed = (board.leads & ~board.exchanged).reshape(shape) & self._standing

    def are_due(self) -> Bools:
        """A row for each fighter."""
        return np.asarray(self.owed.any(axis=1) | ~self.opponents.any(axis=1))


def bytes_for(fighters: int) -> int:
    return (fighters + 7) // 8


def bytes_of(bits: Bytes, fighters: int, rows: Ints, columns: Ints) -> Bytes:
    """Those of one fighter in each of these columns."""
    count, width = bytes_for(fighters), bits.shape[1]
    cells: Ints = (rows * count + np.arange(count)[:, None]) * width + columns
    return bits.take(cells)


def spread(bits: Bytes, fighters: int) -> Bools:
    """From bytes to a row for each fighter."""
    rows = np.arange(fighters)
    return np.asarray(bits[rows >> 3] & (1 << (rows & 7)).astype(np.uint8)[:, None] != 0)


def bit_at(
    bits: Bytes, fighters: int, rows: Ints, others: Ints, columns: Ints
) -> tuple[Ints, Bytes]:
    """The cell and the mask."""
    cells = (rows * bytes_for(fighters) + (others >> 3)) * bits.shape[1] + columns
    return cells, (1 << (others & 7)).astype(np.uint8)
