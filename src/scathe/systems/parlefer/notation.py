"""A weapon's damage as the game writes it: `P 4(3)`, or with a fraction `C 2(1,5)`."""

import re
from fractions import Fraction

from msgspec import Struct

from scathe import limits
from scathe.errors import BadInput, excerpt
from scathe.text import typed

_CODE = re.compile(r"([CTP])([0-9]{1,9})\(([0-9]{1,9}(?:[.,][0-9]{1,2})?)\)")


class Damage(Struct, frozen=True):
    type: str  # C blunt, T slashing, P piercing
    fixed: int
    variable: Fraction

    def __str__(self) -> str:
        return f"{self.type} {self.fixed}({float(self.variable):g})"


def parse_damage(words: str) -> Damage:
    match = _CODE.fullmatch(typed(words).upper())
    if not match or re.search(r"\d\s+\d", words):
        raise BadInput(
            "“{found}” is not a damage code; write the type (C, T or P), the fixed part and "
            "the variable figure, like P 4(3)",
            found=excerpt(words),
        )
    damage = Damage(match[1], int(match[2]), Fraction(match[3].replace(",", ".")))
    if damage.fixed > limits.NUMBER or damage.variable > limits.NUMBER:
        raise BadInput("past the limit of {limit} for a number", limit=limits.NUMBER)
    return damage
