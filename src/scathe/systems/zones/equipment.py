"""A small equipment list. The rulebook gives the axe's damage and STK, the long sword, mail
against line, and leather; all else is house.
"""

from collections.abc import Mapping
from functools import cache

from scathe.text import spellings

Values = Mapping[str, object]
Listing = Mapping[tuple[str, ...], Values]


def _weapon(damage: str, kind: str, strength: int) -> Values:
    return {"damage": damage, "type": kind, "strength": strength}


def _armour(point: int, line: int, area: int, *covers: str) -> Values:
    return {"point": point, "line": line, "area": area, "covers": covers}


WEAPONS: Listing = {
    ("battle axe", "Streitaxt", "hache de bataille"): _weapon("2W6+3", "line", 2),
    ("long sword", "Langschwert", "épée longue"): _weapon("1W6+5", "line", 1),
    ("short sword", "Kurzschwert", "épée courte"): _weapon("1W6+3", "line", 0),
    ("dagger", "Dolch", "dague"): _weapon("1W6+1", "point", 0),
    ("spear", "Speer", "lance"): _weapon("2W4+3", "point", 1),
    ("club", "Keule", "gourdin"): _weapon("1W6+2", "area", 0),
    ("mace", "Streitkolben", "masse"): _weapon("1W8+4", "area", 1),
    ("war hammer", "Kriegshammer", "marteau de guerre"): _weapon("2W6+4", "area", 3),
    ("bow", "Bogen", "arc"): _weapon("2W4+2", "point", 1),
    ("crossbow", "Armbrust", "arbalète"): _weapon("2W6+2", "point", 0),
    ("fist", "Faust", "poing"): _weapon("1W3", "area", 0),
}

ARMOUR: Listing = {
    ("leather", "Lederrüstung", "Leder", "cuir"): _armour(3, 3, 3, "torso", "arms", "legs"),
    ("gambeson", "Steppwams", "gambison"): _armour(1, 2, 3, "torso", "arms"),
    ("mail", "Kettenhemd", "cotte de mailles"): _armour(4, 6, 3, "torso", "arms", "thighs"),
    ("breastplate", "Brustpanzer", "cuirasse"): _armour(7, 8, 6, "torso"),
    ("leather cap", "Lederkappe", "coiffe de cuir"): _armour(3, 3, 3, "head"),
    ("helmet", "Helm", "casque"): _armour(6, 7, 5, "head"),
    ("greaves", "Beinschienen", "jambières"): _armour(5, 6, 4, "shins"),
}


def listed(listing: Listing, name: str) -> Values | None:
    forms = spellings(name)
    return next((values for names, values in listing.items() if forms & _spelt(names)), None)


@cache
def _spelt(names: tuple[str, ...]) -> set[str]:
    return {form for name in names for form in spellings(name)}
