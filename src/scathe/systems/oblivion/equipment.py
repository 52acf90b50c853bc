"""A small list of weapons and shields.

The game's equipment tables are lost to us. The sword's code, the power of club and greatsword, and
the reaches are the rulebook's; every other number is a house value.
"""

from collections.abc import Mapping

from scathe.errors import unknown
from scathe.text import Text, spellings

Values = Mapping[str, object]
Catalogue = Mapping[tuple[str, ...], Values]

SWORD: Values = {"damage": "[St-1]M"}
WEAPONS: Catalogue = {
    ("Unarmed", "Waffenlos", "Mains nues", "Fists", "Fäuste", "Poings"):
        {"damage": "[St-1]L", "reach": 0, "mental": True, "unarmed": True},
    ("Dagger", "Dolch", "Dague"): {"damage": "[St]L", "reach": 0},
    ("Short sword", "Kurzschwert", "Épée courte"): {"damage": "[St-2]M", "reach": 0},
    ("Sword", "Schwert", "Épée"): SWORD,
    ("Axe", "Axt", "Hache"): {"damage": "[St]M"},
    ("Club", "Keule", "Massue"): {"damage": "[St+1]L"},
    ("Cudgel", "Knüppel", "Gourdin"): {"damage": "[St+1]L", "mental": True},
    ("Staff", "Kampfstab", "Bâton"):
        {"damage": "[St-1]M", "reach": 2, "two_handed": True, "mental": True},
    ("Spear", "Speer", "Lance"): {"damage": "[St-1]M", "reach": 2, "two_handed": True},
    ("Greatsword", "Zweihandschwert", "Espadon"):
        {"damage": "[St+3]M", "reach": 2, "two_handed": True},
    ("Throwing knife", "Wurfmesser", "Couteau de lancer"): {"damage": "[St]L", "ranged": True},
    ("Bow", "Bogen", "Arc"): {"damage": "[St]M", "ranged": True, "reload": 1, "two_handed": True},
    ("Crossbow", "Armbrust", "Arbalète"):
        {"damage": "3S", "ranged": True, "reload": 3, "two_handed": True},
    ("Pistol", "Pistole", "Pistolet"): {"damage": "4S", "ranged": True, "reload": 8},
}  # fmt: skip

SHIELDS: Catalogue = {
    ("Buckler", "Faustschild", "Bocle"): {"parry": 1, "missile_parry": -3},
    ("Round shield", "Rundschild", "Rondache"):
        {"parry": 2, "missile_parry": -1, "attack": -1, "initiative": -1},
    ("Tower shield", "Turmschild", "Pavois"):
        {"parry": 3, "missile_parry": 1, "attack": -2, "initiative": -2},
}  # fmt: skip


def find(catalogue: Catalogue, name: str) -> Values | None:
    """The values of the item of this name, in any of the three languages."""
    forms = spellings(name)
    for names, values in catalogue.items():
        if any(forms & spellings(known) for known in names):
            return values
    return None


def listed(catalogue: Catalogue, what: Text, name: str) -> Values:
    if (values := find(catalogue, name)) is None:
        raise unknown(what, name, [known for names in catalogue for known in names])
    return values
