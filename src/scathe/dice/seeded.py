"""The program's dice: random faces that repeat with their seed."""

import secrets
from collections.abc import Mapping
from random import Random

from scathe.dice.notation import check_dice
from scathe.dice.protocol import POOL_SIDES, POOL_SUCCESS, Dice, Roll, T


def fresh_seed() -> int:
    return secrets.randbelow(10**9)


def count_successes(faces: tuple[int, ...]) -> int:
    return sum(face >= POOL_SUCCESS for face in faces)


class SeededDice(Dice):
    """Keeps no working: for fights and recoveries that nobody reads line by line."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed)

    def faces(self, count: int, sides: int) -> tuple[int, ...]:
        check_dice(count, sides)
        # Of Random's methods, only random() promises the same stream in every Python.
        return tuple(int(self._random.random() * sides) + 1 for _ in range(count))

    def face_among(self, rows: Mapping[int, object]) -> int:
        return sorted(rows)[int(self._random.random() * len(rows))]

    def lot(self) -> float:
        return self._random.random()

    def total(self, roll: Roll, count: int, sides: int) -> int:
        return sum(self.faces(count, sides))

    def row(self, roll: Roll, sides: int, rows: Mapping[int, T]) -> T:
        return rows[self.face_among(rows)]

    def successes(self, roll: Roll, pool: int, limit: int | None = None) -> int:
        hits = count_successes(self.faces(pool, POOL_SIDES))
        return hits if limit is None else min(hits, limit)
