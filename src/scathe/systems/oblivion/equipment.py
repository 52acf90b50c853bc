"""A small list of weapons and shields.

The game's equipment tables are lost to us. The sword's code, the power of club and greatsword, and
the reaches are the rulebook's; every other number is a house value.
"""

from scathe.rules import Choice, Listed

UNARMED = Choice("unarmed", "unarmed", "Waffenlos", "Mains nues", "Fists", "Fäuste", "Poings")
SWORD = Choice("Sword", "Sword", "Schwert", "Épée")

WEAPONS: Listed = {
    UNARMED: {"damage": "[St-1]L", "reach": 0, "mental": True, "unarmed": True},
    Choice("Dagger", "Dagger", "Dolch", "Dague"): {"damage": "[St]L", "reach": 0},
    Choice("Short sword", "Short sword", "Kurzschwert", "Épée courte"):
        {"damage": "[St-2]M", "reach": 0},
    SWORD: {"damage": "[St-1]M"},
    Choice("Axe", "Axe", "Axt", "Hache"): {"damage": "[St]M"},
    Choice("Club", "Club", "Keule", "Massue"): {"damage": "[St+1]L"},
    Choice("Cudgel", "Cudgel", "Knüppel", "Gourdin"): {"damage": "[St+1]L", "mental": True},
    Choice("Staff", "Staff", "Kampfstab", "Bâton"):
        {"damage": "[St-1]M", "reach": 2, "two_handed": True, "mental": True},
    Choice("Spear", "Spear", "Speer", "Lance"):
        {"damage": "[St-1]M", "reach": 2, "two_handed": True},
    Choice("Greatsword", "Greatsword", "Zweihandschwert", "Espadon"):
        {"damage": "[St+3]M", "reach": 2, "two_handed": True},
    Choice("Throwing knife", "Throwing knife", "Wurfmesser", "Couteau de lancer"):
        {"damage": "[St]L", "ranged": True},
    Choice("Bow", "Bow", "Bogen", "Arc"):
        {"damage": "[St]M", "ranged": True, "reload": 1, "two_handed": True},
    Choice("Crossbow", "Crossbow", "Armbrust", "Arbalète"):
        {"damage": "3S", "ranged": True, "reload": 3, "two_handed": True},
    Choice("Pistol", "Pistol", "Pistole", "Pistolet"):
        {"damage": "4S", "ranged": True, "reload": 8},
}  # fmt: skip

SHIELDS: Listed = {
    Choice("Buckler", "Buckler", "Faustschild", "Bocle"): {"parry": 1, "missile_parry": -3},
    Choice("Round shield", "Round shield", "Rundschild", "Rondache"):
        {"parry": 2, "missile_parry": -1, "attack": -1, "initiative": -1},
    Choice("Tower shield", "Tower shield", "Turmschild", "Pavois"):
        {"parry": 3, "missile_parry": 1, "attack": -2, "initiative": -2},
}  # fmt: skip
