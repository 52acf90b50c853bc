"""Dice as people write them: `2W6+3`, `2d6 + 3`, `2W+3`, `W6`; and the faces they rolled.

`2W6!` explodes: each highest face adds one more die, up to `limits.EXPLOSIONS` times for one die.
That limit holds at the table too, so the odds leave nothing out. `W10>=8` is a die of a pool.
"""

import re

from msgspec import Struct

from scathe import limits
from scathe.errors import BadInput, excerpt
from scathe.text import typed

_FORMULA = re.compile(r"([0-9]{0,9})[wd]([0-9]{0,9})(!?)([+-][0-9]{1,9})?", re.IGNORECASE)
_POOL_DIE = re.compile(r"[wd]([0-9]{0,9})(!?)(?:>=|≥)([0-9]{1,9})(!?)", re.IGNORECASE)
_CONSTANT_FIRST = re.compile(r"([+-]?[0-9]{1,9})\+([0-9]{0,9}[wd][0-9]{0,9}!?)", re.IGNORECASE)
_FACE = re.compile(r"[0-9]{1,9}")


class TooManyDice(BadInput):
    """One roll has more dice than the limit."""


class Formula(Struct, frozen=True):
    count: int
    sides: int
    constant: int = 0
    explodes: bool = False

    def __str__(self) -> str:
        dice = f"{self.count}W{self.sides}{'!' * self.explodes}"
        return dice + (f"{self.constant:+}" if self.constant else "")


class PoolDie(Struct, frozen=True):
    """What a pool is made of. Every face from `success_on` up is a success."""

    sides: int = 6
    success_on: int = 5
    explodes: bool = False

    def __post_init__(self) -> None:
        check_dice(1, self.sides, self.explodes)
        check_faces((self.success_on,), 1, self.sides)

    def __str__(self) -> str:
        return f"W{self.sides}{'!' * self.explodes}>={self.success_on}"

    def successes(self, faces: tuple[int, ...]) -> int:
        return sum(face >= self.success_on for face in faces)


def parse_pool_die(words: str) -> PoolDie:
    """`W6>=4`, or `d10!>=8` for one that explodes."""
    if not (match := _POOL_DIE.fullmatch(typed(words))):
        raise BadInput(
            "“{found}” is not a die of a pool; write it like W6>=5", found=excerpt(words)
        )
    return PoolDie(int(match[1] or 6), int(match[3]), bool(match[2] or match[4]))


def parse_formula(words: str) -> Formula:
    """Dice that do not explode. A missing count is one die, and missing sides are six.

    The constant may lead: `9+2d6`.
    """
    formula = parse_exploding_formula(words)
    if formula.explodes:
        raise BadInput("“{found}”: dice do not explode here", found=excerpt(words))
    return formula


def parse_exploding_formula(words: str) -> Formula:
    """Also takes `2W6!+3`, for a rule that hands `explodes` on to `Dice.total`."""
    plain = typed(words)
    if turned := _CONSTANT_FIRST.fullmatch(plain):
        plain = f"{turned[2]}{int(turned[1]):+}"
    match = _FORMULA.fullmatch(plain)
    if not match or re.search(r"\d\s+\d", words):
        raise BadInput("“{found}” is not dice; write them like 2W6+3", found=excerpt(words))
    formula = Formula(int(match[1] or 1), int(match[2] or 6), int(match[4] or 0), bool(match[3]))
    check_sum(formula.count, formula.sides, formula.explodes)
    if formula.count == 0:
        raise BadInput("“{found}” has no dice", found=excerpt(words))
    if abs(formula.constant) > limits.NUMBER:
        raise BadInput("past the limit of {limit} for a number", limit=limits.NUMBER)
    return formula


def check_dice(count: int, sides: int = 6, explodes: bool = False) -> None:
    if count > limits.DICE:
        raise TooManyDice(
            "{count} dice are past the limit of {limit} in one roll", count=count, limit=limits.DICE
        )
    if not 1 <= sides <= limits.SIDES:
        raise BadInput(
            "a die has from 1 side to the limit of {limit}, not {sides}",
            sides=sides,
            limit=limits.SIDES,
        )
    if explodes and sides == 1:
        raise BadInput("a die of one side cannot explode")


def check_sum(count: int, sides: int, explodes: bool) -> None:
    check_dice(count, sides, explodes)
    if explodes and count * sides > limits.EXPLODING_SIDES:
        raise TooManyDice(
            "exploding dice are past the limit of {limit} sides in one roll",
            limit=limits.EXPLODING_SIDES,
        )


def most_dice(count: int, explodes: bool) -> int:
    """How many faces a roll of so many dice can come to."""
    return count * (1 + limits.EXPLOSIONS * explodes)


def parse_faces(words: str) -> tuple[int, ...]:
    """Numbers apart by commas, spaces or plus signs."""
    parts = [typed(part) for part in re.split(r"[\s,;+]+", words) if part]
    if not parts or not all(map(_FACE.fullmatch, parts)):
        raise BadInput("“{found}” is not a roll; write faces like 4,2", found=excerpt(words))
    return tuple(map(int, parts))


def check_faces(faces: tuple[int, ...], count: int, sides: int, explodes: bool = False) -> None:
    """Exploding dice bring one more face for each highest one, in any order."""
    if explodes:
        highest = faces.count(sides)
        spent = highest // most_dice(1, explodes)  # dice that may have reached the limit
        count = min(
            max(len(faces), count + highest - spent), count + highest, most_dice(count, True)
        )
    if len(faces) != count:
        raise BadInput(
            "{count} {count:die is|dice are} rolled, but {given} {given:face was|faces were} given",
            count=count,
            given=len(faces),
        )
    for face in faces:
        if not 1 <= face <= sides:
            raise BadInput("a die of {sides} sides cannot show {face}", sides=sides, face=face)


USUAL_DIE = PoolDie()
