"""The program's dice: random faces that repeat with their seed."""

from collections.abc import Mapping
from math import inf
from random import Random, SystemRandom
from typing import Self

from scathe import limits
from scathe.dice.notation import USUAL_DIE, PoolDie, check_dice, check_sum
from scathe.dice.protocol import Dice, EndlessRule, Roll, T


def fresh_seed() -> int:
    return SystemRandom().randrange(10**9)


class SeededDice(Dice):
    """Keeps no working: for fights and recoveries that nobody reads line by line."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed)
        self._rolls_left = inf

    def for_one_rule(self) -> Self:
        """The same dice, which from now on refuse a rule that does not stop rolling."""
        self._rolls_left = limits.ROLLS_IN_RULE
        return self

    def count(self, roll: Roll) -> None:
        self._rolls_left -= 1
        if self._rolls_left < 0:
            raise EndlessRule(roll, limits.ROLLS_IN_RULE)

    def faces(self, count: int, sides: int, explodes: bool = False) -> tuple[int, ...]:
        check_dice(count, sides, explodes)
        # Of Random's methods, only random() promises the same stream in every Python.
        faces = last = tuple([int(self._random.random() * sides) + 1 for _ in range(count)])
        for _ in range(limits.EXPLOSIONS if explodes else 0):
            if not (last := self.faces(last.count(sides), sides)):
                break
            faces += last
        return faces

    def face_among(self, rows: Mapping[int, object]) -> int:
        return sorted(rows)[int(self._random.random() * len(rows))]

    def lot(self) -> float:
        return self._random.random()

    def total(self, roll: Roll, count: int, sides: int, explodes: bool = False) -> int:
        self.count(roll)
        check_sum(count, sides, explodes)
        return sum(self.faces(count, sides, explodes))

    def row(self, roll: Roll, sides: int, rows: Mapping[int, T]) -> T:
        self.count(roll)
        return rows[self.face_among(rows)]

    def successes(
        self, roll: Roll, pool: int, limit: int | None = None, die: PoolDie = USUAL_DIE
    ) -> int:
        self.count(roll)
        hits = die.successes(self.faces(pool, die.sides, die.explodes))
        return hits if limit is None else min(hits, limit)
