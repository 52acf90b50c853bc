"""A small list of weapons, so that a name is enough in a roster. Its numbers are house values,
but for the reloading and range bands, which are readings.
"""

from scathe.rules import Choice, Listed

_BARE_HANDS = {"non_lethal": True, "natural": True, "reach": "H"}
_TWO_HANDED = {"two_handed": True}
_LONG = _TWO_HANDED | {"reach": "S"}
_THROWN = {"thrown": True}


def _weapon(damage: str, strength_bonus: str) -> dict[str, object]:
    return {"damage": damage, "strength_bonus": strength_bonus}


def _missile(damage: str, reload: int, ranges: str) -> dict[str, object]:
    return _weapon(damage, "") | {"missile": True, "reload": reload, "ranges": ranges}


_CROSSBOW = _missile("1W6+6", 15, "10/15/25/40/60") | _TWO_HANDED

WEAPONS: Listed = {
    Choice("Fists", "Fists", "Fäuste", "Faust", "Raufen", "waffenlos", "poings"):
        _weapon("1W6", "10/3") | _BARE_HANDS,
    Choice("Dagger", "Dagger", "Dolch", "dague"): _weapon("1W6+1", "12/5") | {"reach": "H"},
    Choice("Club", "Club", "Keule", "gourdin"): _weapon("1W6+2", "11/3"),
    Choice("Short sword", "Short sword", "Kurzschwert", "épée courte"): _weapon("1W6+2", "11/4"),
    Choice("Sabre", "Sabre", "Säbel", "saber"): _weapon("1W6+3", "12/4"),
    Choice("Sword", "Sword", "Schwert", "épée"): _weapon("1W6+4", "11/4"),
    Choice("Long sword", "Long sword", "Langschwert", "épée longue"): _weapon("1W6+4", "11/4"),
    Choice("Mace", "Mace", "Streitkolben", "masse"): _weapon("1W6+4", "11/3"),
    Choice("Battle axe", "Battle axe", "Streitaxt", "hache"): _weapon("1W6+4", "13/2"),
    Choice("Staff", "Staff", "Kampfstab", "bâton"): _weapon("1W6+1", "12/4") | _TWO_HANDED,
    Choice("Spear", "Spear", "Speer", "lance"): _weapon("1W6+5", "12/4") | _LONG,
    Choice("Greatsword", "Greatsword", "Zweihänder", "espadon"):
        _weapon("2W6+4", "12/3") | _TWO_HANDED,
    Choice("Short bow", "Short bow", "Kurzbogen", "arc court"):
        _missile("1W6+4", 2, "5/15/25/40/60") | _TWO_HANDED,
    Choice("Longbow", "Longbow", "Langbogen", "arc long"):
        _missile("1W6+6", 4, "10/25/50/100/200") | _TWO_HANDED,
    Choice("Crossbow", "Crossbow", "Armbrust", "arbalète"): _CROSSBOW,
    Choice("Light crossbow", "Light crossbow", "Leichte Armbrust", "arbalète légère"): _CROSSBOW,
    Choice("Throwing knife", "Throwing knife", "Wurfmesser", "couteau de lancer"):
        _missile("1W6", 0, "2/4/6/8/15") | _THROWN,
    Choice("Javelin", "Javelin", "Wurfspeer", "javelot"):
        _missile("1W6+4", 0, "5/10/15/25/40") | _THROWN,
    Choice("Blowpipe", "Blowpipe", "Blasrohr", "sarbacane"): _missile("1W6-1", 2, "2/5/10/20/40"),
    Choice("Sling", "Sling", "Schleuder", "fronde"): _missile("1W6+2", 2, "0/5/15/25/40"),
}  # fmt: skip
