"""Damage codes: a level and a power, written `[St-1]M`, `M+St-1`, `3M` or `M+3`.

The power may hold any attribute, or a share of one: `[St/2]M`, `[2GE/3+1]L`.
"""

import re
from fractions import Fraction

from msgspec import Struct

from scathe.errors import BadInput, excerpt
from scathe.rules import parse_whole
from scathe.text import typed

LEVELS = ("L", "M", "S", "T")

_LEVEL_WORDS = {
    "L": ("l", "leicht", "light", "léger"),
    "M": ("m", "mittel", "medium", "moyen"),
    "S": ("s", "schwer", "serious", "grave"),
    "T": ("t", "d", "tödlich", "toedlich", "deadly", "mortel"),
}
_LETTERS = {word: letter for letter, words in _LEVEL_WORDS.items() for word in words}
_LEVEL = f"(?P<level>{'|'.join(_LETTERS)})"
# Each as it is written in a code, and its other names.
_ATTRIBUTE_WORDS = {
    "strength": ("St", "str", "stärke", "staerke", "for", "force"),
    "dexterity": ("GE", "dex", "geschick", "geschicklichkeit", "dextérité"),
    "agility": ("BE", "agi", "beweglichkeit", "agilité"),
    "attention": ("AU", "aufmerksamkeit"),
    "constitution": ("KO", "con", "konstitution"),
    "willpower": ("WK", "wi", "willenskraft", "volonté"),
}
_ATTRIBUTES = {w.casefold(): name for name, ws in _ATTRIBUTE_WORDS.items() for w in (name, *ws)}
_SHARE = (
    rf"(?:(?P<before>[1-9][0-9]?)[*x×]?)?(?P<attribute>{'|'.join(_ATTRIBUTES)})"
    r"(?:[*x×](?P<after>[1-9][0-9]?))?(?:/(?P<part>[1-9][0-9]?))?"
)
_POWER = rf"[\[(]?(?:{_SHARE}(?P<bonus>[+-][0-9]{{1,9}})?|(?P<fixed>[+-]?[0-9]{{1,9}}))[\])]?"
_FORMS = (re.compile(_POWER + _LEVEL), re.compile(rf"{_LEVEL}(?:(?:\+|(?=-)){_POWER})?"))


class DamageCode(Struct, frozen=True):
    level: str
    power: int
    attribute: str = ""
    share: Fraction = Fraction(1)

    def __str__(self) -> str:
        if not self.attribute:
            return f"{self.power}{self.level}"
        times, part = self.share.as_integer_ratio()
        added = (
            f"{times}" * (times > 1) + _ATTRIBUTE_WORDS[self.attribute][0] + f"/{part}" * (part > 1)
        )
        return f"[{added}{self.power:+}]{self.level}" if self.power else f"[{added}]{self.level}"


def parse_damage(words: str) -> DamageCode:
    code = typed(words).casefold()
    match = next(filter(None, (form.fullmatch(code) for form in _FORMS)), None)
    if not match or (match["before"] and match["after"]) or re.search(r"\d\s+\d", words):
        raise BadInput(
            "“{found}” is not a damage code; write it like [St-1]M, 3M or M+3, "
            "with the level L, M, S or T",
            found=excerpt(words),
        )
    power = parse_whole(match["bonus"] or match["fixed"] or 0)
    share = Fraction(int(match["before"] or match["after"] or 1), int(match["part"] or 1))
    return DamageCode(
        _LETTERS[match["level"]], power, _ATTRIBUTES.get(match["attribute"], ""), share
    )
