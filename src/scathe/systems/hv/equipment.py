"""A small list of weapons, so that a name is enough in a roster. Its numbers are house values."""

from scathe.rules import Choice, Listed

_BARE_HANDS = {"non_lethal": True, "natural": True}
_TWO_HANDED = {"two_handed": True}
_BOW = {"missile": True, "two_handed": True}


def _weapon(damage: str, strength_bonus: str) -> dict[str, object]:
    return {"damage": damage, "strength_bonus": strength_bonus}


WEAPONS: Listed = {
    Choice("Fists", "Fists", "Fäuste", "Faust", "Raufen", "waffenlos", "poings"):
        _weapon("1W6", "10/3") | _BARE_HANDS,
    Choice("Dagger", "Dagger", "Dolch", "dague"): _weapon("1W6+1", "12/5"),
    Choice("Club", "Club", "Keule", "gourdin"): _weapon("1W6+2", "11/3"),
    Choice("Short sword", "Short sword", "Kurzschwert", "épée courte"): _weapon("1W6+2", "11/4"),
    Choice("Sabre", "Sabre", "Säbel", "saber"): _weapon("1W6+3", "12/4"),
    Choice("Sword", "Sword", "Schwert", "épée"): _weapon("1W6+4", "11/4"),
    Choice("Long sword", "Long sword", "Langschwert", "épée longue"): _weapon("1W6+4", "11/4"),
    Choice("Mace", "Mace", "Streitkolben", "masse"): _weapon("1W6+4", "11/3"),
    Choice("Battle axe", "Battle axe", "Streitaxt", "hache"): _weapon("1W6+4", "13/2"),
    Choice("Staff", "Staff", "Kampfstab", "bâton"): _weapon("1W6+1", "12/4") | _TWO_HANDED,
    Choice("Spear", "Spear", "Speer", "lance"): _weapon("1W6+5", "12/4") | _TWO_HANDED,
    Choice("Greatsword", "Greatsword", "Zweihänder", "espadon"):
        _weapon("2W6+4", "12/3") | _TWO_HANDED,
    Choice("Short bow", "Short bow", "Kurzbogen", "arc court"): _weapon("1W6+4", "") | _BOW,
    Choice("Longbow", "Longbow", "Langbogen", "arc long"): _weapon("1W6+6", "") | _BOW,
    Choice("Crossbow", "Crossbow", "Armbrust", "arbalète"): _weapon("1W6+6", "") | _BOW,
    Choice("Light crossbow", "Light crossbow", "Leichte Armbrust", "arbalète légère"):
        _weapon("1W6+6", "") | _BOW,
}  # fmt: skip
