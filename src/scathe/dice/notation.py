"""Dice as people write them: `2W6+3`, `2d6 + 3`, `2W+3`, `W6`; and the faces they rolled."""

import re

from msgspec import Struct

from scathe import limits
from scathe.errors import BadInput, excerpt
from scathe.text import typed

_FORMULA = re.compile(r"([0-9]{0,9})[wd]([0-9]{0,9})([+-][0-9]{1,9})?", re.IGNORECASE)
_CONSTANT_FIRST = re.compile(r"([+-]?[0-9]{1,9})\+([0-9]{0,9}[wd][0-9]{0,9})", re.IGNORECASE)
_FACE = re.compile(r"[0-9]{1,9}")


class Formula(Struct, frozen=True):
    count: int
    sides: int
    constant: int = 0

    def __str__(self) -> str:
        return f"{self.count}W{self.sides}" + (f"{self.constant:+}" if self.constant else "")


def parse_formula(words: str) -> Formula:
    """A missing count is one die, and missing sides are six. The constant may lead: `9+2d6`."""
    plain = typed(words)
    if turned := _CONSTANT_FIRST.fullmatch(plain):
        plain = f"{turned[2]}{int(turned[1]):+}"
    match = _FORMULA.fullmatch(plain)
    if not match or re.search(r"\d\s+\d", words):
        raise BadInput("“{found}” is not dice; write them like 2W6+3", found=excerpt(words))
    formula = Formula(int(match[1] or 1), int(match[2] or 6), int(match[3] or 0))
    check_dice(formula.count, formula.sides)
    if formula.count == 0:
        raise BadInput("“{found}” has no dice", found=excerpt(words))
    if abs(formula.constant) > limits.NUMBER:
        raise BadInput("past the limit of {limit} for a number", limit=limits.NUMBER)
    return formula


def check_dice(count: int, sides: int = 6) -> None:
    if count > limits.DICE:
        raise BadInput(
            "{count} dice are past the limit of {limit} in one roll", count=count, limit=limits.DICE
        )
    if not 1 <= sides <= limits.SIDES:
        raise BadInput(
            "a die has from 1 side to the limit of {limit}, not {sides}",
            sides=sides,
            limit=limits.SIDES,
        )


def parse_faces(words: str) -> tuple[int, ...]:
    """Numbers apart by commas, spaces or plus signs."""
    parts = [typed(part) for part in re.split(r"[\s,;+]+", words) if part]
    if not parts or not all(map(_FACE.fullmatch, parts)):
        raise BadInput("“{found}” is not a roll; write faces like 4,2", found=excerpt(words))
    return tuple(map(int, parts))


def check_faces(faces: tuple[int, ...], count: int, sides: int) -> None:
    if len(faces) != count:
        raise BadInput(
            "{count} {count:die is|dice are} rolled, but {given} {given:face was|faces were} given",
            count=count,
            given=len(faces),
        )
    for face in faces:
        if not 1 <= face <= sides:
            raise BadInput("a die of {sides} sides cannot show {face}", sides=sides, face=face)
