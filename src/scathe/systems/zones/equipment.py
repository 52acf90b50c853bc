"""A small equipment list. The rulebook gives the axe's damage and STK, the long sword, mail
against line, and leather; all else is house.
"""

from collections.abc import Mapping

from scathe.rules import Choice, Listed

Values = Mapping[str, object]


def _weapon(damage: str, kind: str, strength: int) -> Values:
    return {"damage": damage, "type": kind, "strength": strength}


def _missile(damage: str, strength: int) -> Values:
    return {**_weapon(damage, "point", strength), "ranged": True}


def _armour(point: int, line: int, area: int, *covers: str) -> Values:
    return {"point": point, "line": line, "area": area, "covers": covers}


WEAPONS: Listed = {
    Choice("battle axe", "battle axe", "Streitaxt", "hache de bataille"):
        _weapon("2W6+3", "line", 2),
    Choice("long sword", "long sword", "Langschwert", "épée longue"): _weapon("1W6+5", "line", 1),
    Choice("short sword", "short sword", "Kurzschwert", "épée courte"): _weapon("1W6+3", "line", 0),
    Choice("dagger", "dagger", "Dolch", "dague"): _weapon("1W6+1", "point", 0),
    Choice("spear", "spear", "Speer", "lance"): _weapon("2W4+3", "point", 1),
    Choice("club", "club", "Keule", "gourdin"): _weapon("1W6+2", "area", 0),
    Choice("mace", "mace", "Streitkolben", "masse", "masse d’armes"): _weapon("1W8+4", "area", 1),
    Choice("war hammer", "war hammer", "Kriegshammer", "marteau de guerre"):
        _weapon("2W6+4", "area", 3),
    Choice("bow", "bow", "Bogen", "arc"): _missile("2W4+2", 1),
    Choice("crossbow", "crossbow", "Armbrust", "arbalète"): _missile("2W6+2", 0),
    Choice("fist", "fist", "Faust", "poing"): _weapon("1W3", "area", 0),
}  # fmt: skip

ARMOUR: Listed = {
    Choice("none", "no armour", "no armour", "keine", "aucune"): _armour(0, 0, 0),
    Choice("leather", "leather", "leather armour", "Lederrüstung", "Leder", "cuir",
           "armure de cuir"): _armour(3, 3, 3, "torso", "arms", "legs"),
    Choice("gambeson", "gambeson", "Steppwams", "gambison"): _armour(1, 2, 3, "torso", "arms"),
    Choice("mail", "mail", "chain mail", "Kettenhemd", "mailles", "cotte de mailles"):
        _armour(4, 6, 3, "torso", "arms", "thighs"),
    Choice("breastplate", "breastplate", "Brustpanzer", "cuirasse"): _armour(7, 8, 6, "torso"),
    Choice("leather cap", "leather cap", "Lederkappe", "coiffe de cuir"): _armour(3, 3, 3, "head"),
    Choice("helmet", "helmet", "Helm", "casque"): _armour(6, 7, 5, "head"),
    Choice("greaves", "greaves", "Beinschienen", "jambières"): _armour(5, 6, 4, "shins"),
}  # fmt: skip
