"""Damage codes: a level and a power, written `[St-1]M`, `M+St-1`, `3M` or `M+3`."""

import re

from msgspec import Struct

from scathe.errors import BadInput, excerpt
from scathe.rules import parse_whole
from scathe.text import typed

LEVELS = {"L": 1, "M": 3, "S": 6, "T": 10}

_LEVEL_WORDS = {
    "L": ("l", "leicht", "light", "léger"),
    "M": ("m", "mittel", "medium", "moyen"),
    "S": ("s", "schwer", "serious", "grave"),
    "T": ("t", "d", "tödlich", "toedlich", "deadly", "mortel"),
}
_LETTERS = {word: letter for letter, words in _LEVEL_WORDS.items() for word in words}
_LEVEL = f"(?P<level>{'|'.join(_LETTERS)})"
_STRENGTH = "(?P<strength>st|str|stärke|staerke|strength|for|force)"
_POWER = rf"[\[(]?(?:{_STRENGTH}(?P<bonus>[+-][0-9]{{1,9}})?|(?P<fixed>[+-]?[0-9]{{1,9}}))[\])]?"
_FORMS = (re.compile(_POWER + _LEVEL), re.compile(rf"{_LEVEL}(?:(?:\+|(?=-)){_POWER})?"))


class DamageCode(Struct, frozen=True):
    level: str
    power: int
    adds_strength: bool

    @property
    def boxes(self) -> int:
        return LEVELS[self.level]

    def __str__(self) -> str:
        if not self.adds_strength:
            return f"{self.power}{self.level}"
        return f"[St{self.power:+}]{self.level}" if self.power else f"[St]{self.level}"


def parse_damage(words: str) -> DamageCode:
    code = typed(words).casefold()
    match = next(filter(None, (form.fullmatch(code) for form in _FORMS)), None)
    if not match or re.search(r"\d\s+\d", words):
        raise BadInput(
            "“{found}” is not a damage code; write it like [St-1]M, 3M or M+3, "
            "with the level L, M, S or T",
            found=excerpt(words),
        )
    power = parse_whole(match["bonus"] or match["fixed"] or 0)
    return DamageCode(_LETTERS[match["level"]], power, bool(match["strength"]))
