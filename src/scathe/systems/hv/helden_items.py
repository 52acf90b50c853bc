"""What Helden-Software knows of its standard items, and so does not write into a hero's file.

The figures are a reading: two fan tools agree on them, but they were not checked in the books.
"""

import re

from msgspec import Struct

from scathe.systems.hv.helden_keys import ZONES
from scathe.text import folded, spellings

HEAD = ("head",)
_ARMS, _LEGS = ("sword_arm", "shield_arm"), ("right_leg", "left_leg")
_EVERYWHERE = tuple(ZONES.values())


class ListedArmour(Struct, frozen=True):
    encumbrance: int  # as in play without zones
    head: int = 0
    chest: int = 0
    belly: int = 0
    arms: int = 0
    legs: int = 0

    @property
    def zones(self) -> dict[str, int]:
        trunk = {"head": self.head, "chest": self.chest, "belly": self.belly}
        return trunk | dict.fromkeys(_ARMS, self.arms) | dict.fromkeys(_LEGS, self.legs)


_ARMOUR = {
    ("Gambeson",): ListedArmour(2, chest=2, belly=2, arms=1, legs=1),
    ("Krötenhaut",): ListedArmour(2, chest=3, belly=2, arms=1),
    ("Lederharnisch",): ListedArmour(3, chest=3, belly=3),
    ("Kettenhemd, Halbarm", "Kettenhemd, 1/2 Arm"): ListedArmour(
        3, chest=4, belly=4, arms=2, legs=1
    ),
    ("Langes Kettenhemd", "Kettenhemd, lang"): ListedArmour(4, chest=4, belly=4, arms=3, legs=2),
    ("Schuppenpanzer",): ListedArmour(5, chest=5, belly=5, arms=3, legs=3),
    ("Kürass",): ListedArmour(2, chest=5, belly=2),
    ("Garether Platte",): ListedArmour(4, chest=6, belly=6, arms=5, legs=4),
    ("Lederhelm",): ListedArmour(1, head=2),
    ("Sturmhaube",): ListedArmour(1, head=3),
    ("Topfhelm",): ListedArmour(2, head=5),
}
_ARMOUR_BY_SPELLING = {
    form: armour for names, armour in _ARMOUR.items() for name in names for form in spellings(name)
}
_WORN_ON = {
    r"(helm|haube|hut|kappe|schaller|morion|visier)\b": HEAD,
    r"armschiene|handschuh|armzeug": _ARMS,
    r"beinschiene|beinling|beinzeug|hose\b|stiefel|schuh": _LEGS,
}

# A talent is named after its weapons, so `Kriegsbogen` is shot as `Kurzbogen` is.
_MISSILE_TALENTS = {
    r"bogen\b": "Bogen",
    r"armbrust\b": "Armbrust",
    r"wurfspeer\b|^speer\b": "Wurfspeere",
    r"wurf(messer|dolch|stern|scheibe)\b|^dolch\b": "Wurfmesser",
    r"wurf(beil|axt|keule)\b": "Wurfbeile",
    r"blasrohr\b": "Blasrohr",
    r"(?<!speer)schleuder\b": "Schleuder",
    r"diskus\b": "Diskus",
}
_TWO_HANDED_TALENTS = ("Zweihand", "Anderthalbhänder")  # how their names begin
_MOSTLY_TWO_HANDED = ("Infanteriewaffen",)
SOMETIMES_TWO_HANDED = (*_MOSTLY_TWO_HANDED, "Stäbe", "Kettenstäbe", "Speere")


def listed_armour(name: str) -> ListedArmour | None:
    return next(filter(None, map(_ARMOUR_BY_SPELLING.get, spellings(name))), None)


def worn_on(name: str) -> tuple[str, ...]:
    """The zones that a piece covers, as far as its name tells."""
    words = folded(name)
    zones = next((z for word, z in _WORN_ON.items() if re.search(word, words)), _EVERYWHERE)
    if zones in (_ARMS, _LEGS) and (side := re.search(r"\b(?:(link)|recht)", words)):
        return zones[1:] if side[1] else zones[:1]
    return zones


def missile_talent(name: str) -> str:
    words = folded(name)
    return next((talent for word, talent in _MISSILE_TALENTS.items() if re.search(word, words)), "")


def is_two_handed(talent: str) -> bool:
    return talent.startswith(_TWO_HANDED_TALENTS + _MOSTLY_TWO_HANDED)


def is_thrown(talent: str) -> bool:
    return talent.startswith(("Wurf", "Diskus"))
