"""The small equipment list, as roster keys.

The game gives the fist, the kick, the short sword's damage, and the speeds of the long sword and
the war axe. All other figures are house.
"""

from scathe.rules import Choice, Listed

FIST = Choice("fist", "fist", "poing", "coup de poing", "Faust")
KICK = Choice("kick", "kick", "pied", "coup de pied", "Tritt")

WEAPONS: Listed = {
    FIST: {"damage": "C 1(1)", "unarmed": True},
    KICK: {"damage": "C 2(1.5)", "speed": -1, "unarmed": True},
    Choice("dagger", "dagger", "dague", "Dolch"): {"damage": "P 2(2)", "speed": 1, "parry": -2},
    Choice("short sword", "short sword", "épée courte", "Kurzschwert"): {"damage": "P 4(3)"},
    Choice("long sword", "long sword", "épée longue", "Langschwert"): {
        "damage": "T 6(3)", "speed": -1,
    },
    Choice("war axe", "war axe", "hache de guerre", "Streitaxt"): {"damage": "T 8(3)", "speed": -2},
    Choice("mace", "mace", "masse", "masse d’armes", "Streitkolben"): {
        "damage": "C 6(2)", "speed": -1,
    },
    Choice("staff", "staff", "bâton", "Stab"): {"damage": "C 3(2)", "parry": 1},
    Choice("lance", "lance", "Lanze"): {"damage": "P 6(3)", "speed": -2, "lance": True},
    Choice("javelin", "javelin", "javelot", "Wurfspeer"): {
        "damage": "P 4(2)", "speed": -1, "ranged": True,
    },
    Choice("bow", "bow", "arc", "Bogen"): {"damage": "P 4(3)", "speed": -2, "draw": 10},
}  # fmt: skip

ARMOUR: Listed = {
    Choice("none", "no armour", "no armour", "aucune", "keine"): {},
    Choice("leather", "leather", "leather armour", "cuir", "armure de cuir", "Leder",
           "Lederrüstung"): {"blunt": 3, "slashing": 5, "piercing": 4},
    Choice("mail", "mail", "chain mail", "mailles", "cotte de mailles", "Kette", "Kettenhemd"): {
        "blunt": 5, "slashing": 12, "piercing": 8, "hindrance": 1,
    },
    Choice("plate", "plate", "plates", "armure de plates", "Platte"): {
        "blunt": 10, "slashing": 18, "piercing": 14, "hindrance": 2,
    },
}  # fmt: skip
