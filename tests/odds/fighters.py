"""Frail fighters, so that fights are short, and ties, lost rounds and changes of lead frequent."""

from tests.playing import campaign_of

MANOEUVRES = [
    {"name": "Finte", "dice": -1, "opponent_dice": -2},
    {"name": "Riposte", "defensive": True, "dice": 1},
]


def oblivion(strength, *weapons, armour=0, **more):
    attributes = dict.fromkeys(("agility", "dexterity", "attention", "constitution"), 2)
    values = {"strength": strength, "melee": 3, "ranged": 2, "willpower": 2, "armour": armour}
    return {**attributes, **values, "weapons": weapons, **more}


def zones(life, *weapons, **more):
    values = {"life": life, "attack": 6, "defence": 0, "strength": 2, "first_aid": 3}
    return {**values, "heal_wounds": 3, "weapons": weapons, **more}


def parlefer(skill, *weapons, **more):
    frame = {"strength": 13, "resistance": 1, "health": 1, "will": 1}
    return {**frame, "skill": skill, "dodge": 4, "surgery": 5, "weapons": weapons, **more}


def hv(attack, *weapons, **more):
    values = {"constitution": 20, "life": 10, "initiative": 2, "attack": attack, "parry": 8}
    values |= {"dodge": 9, "attributes": ["IN 12", "GE 12"]}
    return {**values, "ranged": 12, "weapons": weapons, **more}


FIGHTERS = {
    "oblivion": (
        oblivion(3, {"name": "Spear", "damage": "[St]M", "reach": 2}, armour=3),
        oblivion(3, {"name": "Club", "damage": "[St]M", "mental": True}, armour=2),
        oblivion(3, "Dagger", {"name": "Sword", "off_hand": True}, tricks=1, free_actions=2),
        oblivion(2, "Crossbow", "Sword"),
    ),
    "zones": (
        zones(12, "1W6+5", armour=3),
        zones(14, "2W4+2"),
        zones(10, "1W6+3", zp=3),
        zones(12, {"name": "Sling", "damage": "1W4+2", "ranged": True}, "1W6+2", zp=11),
    ),
    "parlefer": (
        parlefer(8, "war axe"),
        parlefer(6, "long sword", speed=8),
        parlefer(7, "long sword", "dagger"),
        parlefer(7, "bow", "short sword"),
    ),
    "hv": (
        hv(14, "1W4"),
        hv(11, "1W4+1"),
        hv(12, "1W6+4", constitution=12, life=14, armour=1, shield=True),
        hv(13, "Short bow", "1W6+3", constitution=12, life=14),
    ),
}


def four(rules, sides=("heroes", "foes", "heroes", "foes")):
    """A, B, C and D."""
    named = (
        values | {"name": name, "side": side}
        for values, name, side in zip(FIGHTERS[rules], "ABCD", sides, strict=True)
    )
    return campaign_of(rules, *named, **({"manoeuvres": MANOEUVRES} if rules == "oblivion" else {}))
