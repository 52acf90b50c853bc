"""A weapon's damage as the game writes it: `P 4(3)`, or with a fraction `C 2(1,5)`."""

import re
from fractions import Fraction

from msgspec import Struct

from scathe import limits
from scathe.errors import BadInput, excerpt
from scathe.rules import Choice
from scathe.text import spellings, typed

TYPES = (
    Choice("C", "blunt", "blunt", "contondant", "stumpf"),
    Choice("T", "slashing", "slashing", "tranchant", "Hieb"),
    Choice("P", "piercing", "piercing", "perforant", "Stich"),
)

_CODE = re.compile(r"([^\W\d]*)([0-9]{1,9})\(([0-9]{1,9}(?:[.,][0-9]{1,2})?)\)")


class Damage(Struct, frozen=True):
    type: str  # one of TYPES, or empty if the code does not say
    fixed: int
    variable: Fraction

    def __str__(self) -> str:
        return f"{self.type} {self.fixed}({float(self.variable):g})".lstrip()


def type_called(word: str) -> str | None:
    forms = spellings(word)
    return next((kind.name for kind in TYPES if forms & kind.spellings), None)


def parse_damage(words: str) -> Damage:
    match = _CODE.fullmatch(typed(words))
    kind = type_called(match[1]) if match and match[1] else ""
    if not match or kind is None or re.search(r"\d\s+\d", words):
        raise BadInput(
            "“{found}” is not a damage code; write the type (C, T or P), the fixed part and "
            "the variable figure, like P 4(3)",
            found=excerpt(words),
        )
    damage = Damage(kind, int(match[2]), Fraction(match[3].replace(",", ".")))
    if damage.fixed > limits.NUMBER or damage.variable > limits.NUMBER:
        raise BadInput("past the limit of {limit} for a number", limit=limits.NUMBER)
    return damage
