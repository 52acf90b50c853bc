"""Helden-Software's computed export (`daten`), in which the values are final."""

import re
from contextlib import suppress
from xml.etree.ElementTree import Element

from scathe.errors import BadInput
from scathe.rules import Found
from scathe.systems.hv import helden_keys as keys
from scathe.systems.hv import helden_talents as talents
from scathe.systems.hv.attributes import NAMES
from scathe.systems.hv.helden_items import is_thrown
from scathe.systems.hv.helden_keys import Keys, Remarks, number, skill
from scathe.systems.hv.helden_weapons import Carried, armament
from scathe.systems.hv.profile import Weapon
from scathe.systems.hv.traits import COMBAT_SENSE, REFLEXES
from scathe.text import typed

_DICE = re.compile(r"[0-9]*[WD][0-9]*(?:[+-][0-9]+)?(?=[*(A]|$)", re.IGNORECASE)


def computed_hero(hero: Element) -> Found:
    def attribute(name: str) -> str | None:
        return hero.findtext(f"eigenschaften/{name}/akt")

    name, outfit = hero.findtext("angaben/name", "").strip(), _outfit(hero)
    traits = {(trait.text or "").strip() for trait in hero.iterfind("vorteile/vorteil/bezeichner")}
    weapons = [
        *map(_melee_weapon, outfit.iterfind("nahkampfwaffen/nahkampfwaffe")),
        *map(_missile_weapon, outfit.iterfind("fernkampfwaffen/fernkampfwaffe")),
    ]
    base: Keys = {
        "attack": number(attribute("attacke")),
        "parry": number(attribute("parade")),
        "ranged": number(attribute("fernkampf-basis")),
    }
    unarmed, remarks = next(map(_skills, outfit.iterfind("raufen")), Keys()), Remarks()
    learnt = hero.iterfind("sonderfertigkeiten/sonderfertigkeit")
    abilities = talents.abilities({ability.findtext("name", "").strip() for ability in learnt})
    values: Keys = {
        "name": name,
        "constitution": keys.needed(attribute("konstitution"), "Konstitution", name),
        "life": keys.needed(attribute("lebensenergie"), "Lebensenergie", name),
        "strength": number(attribute("koerperkraft")),
        "initiative": _initiative(number(attribute("initiative")), outfit, abilities),
        "speed": skill(number(outfit.findtext("geschwindigkeitinklbe"))),
        "parry_base": skill(number(attribute("parade"))),
        "dodge": skill(number(outfit.findtext("ausweichen"))),
        **talents.talents(_talents(hero)),
        "abilities": abilities,
        **talents.further(
            {short: number(attribute(name.lower())) for short, name in NAMES.items()},
            {"AsP": number(attribute("astralenergie")), "KaP": number(attribute("karmaenergie"))},
        ),
        **keys.advantages(traits),
        **armament(weapons, base, unarmed, remarks),
        **_armour(outfit),
        **_shield(outfit),
    }
    remarks.ask_for(values, armour="RS", encumbrance="BE")
    if unknown := _unknown_zones(outfit):
        remarks.ask(keys.lacking(*unknown), ("armour",))
    return remarks.found(values)


def _initiative(base: int | None, outfit: Element, abilities: list[str]) -> int | None:
    """That of the outfit has Kampfreflexe and Kampfgespür in it, which the roll adds here."""
    final = number(outfit.findtext("ini"))
    is_quickened = REFLEXES.name in abilities or COMBAT_SENSE.name in abilities
    return base if final is None or is_quickened else final


def _talents(hero: Element) -> dict[str, int | None]:
    found = hero.iterfind("talente/talent")
    return {one.findtext("name", "").strip(): number(one.findtext("wert")) for one in found}


def _outfit(hero: Element) -> Element:
    """The first set of equipment that is in use, as worked out for armour by zone."""
    return max(
        hero.iterfind("kampfsets/kampfset"),
        key=lambda outfit: (outfit.get("inbenutzung") == "true", outfit.get("tzm") == "true"),
        default=Element("kampfset"),
    )


def _skills(weapon: Element) -> Keys:
    return {
        "attack": skill(number(weapon.findtext("at"))),
        "parry": skill(number(weapon.findtext("pa"))),
    }


def _melee_weapon(weapon: Element) -> Carried:
    values = _weapon(weapon, weapon.findtext("tpinkl", "")) | _skills(weapon)
    classes = [name for name in "NHSP" if name in weapon.findtext("dk", "")[:10]]
    values["reach"] = classes[0] if classes else None
    return Carried(values, weapon.findtext("talent", "").strip())


def _missile_weapon(weapon: Element) -> Carried:
    ranged = skill(number(weapon.findtext("at")))
    values = _weapon(weapon, weapon.findtext("tp", "")) | {"missile": True, "ranged": ranged}
    values["thrown"] = is_thrown(weapon.findtext("kampftalent", "").strip()) or None
    values["reload"] = skill(number(weapon.findtext("ladezeit")))
    with suppress(BadInput):
        values["ranges"] = list(Weapon.ranges.parse(weapon.findtext("reichweite", "")[:100]))
    return Carried(values)


def _weapon(weapon: Element, damage: str) -> Keys:
    """Damage that only exhausts is written `1W+1(A)`."""
    dice = _DICE.match(damage := typed(damage[:100]))
    return {
        "name": weapon.findtext("name", "").strip(),
        "damage": dice and dice[0],
        "non_lethal": "A" in damage or None,
    }


def _armour(outfit: Element) -> Keys:
    if (zoned := outfit.find("ruestungzonen")) is not None:
        zones = {zone: number(zoned.findtext(tag)) for tag, zone in keys.ZONES.items()}
        return {"armour": zones, "encumbrance": number(zoned.findtext("behinderung"))}
    return {
        "armour": number(outfit.findtext("ruestungeinfach/gesamt")),
        "encumbrance": number(outfit.findtext("ruestungeinfach/behinderung")),
    }


def _unknown_zones(outfit: Element) -> tuple[str, ...]:
    return tuple(
        f"RS {tag}"
        for zoned in outfit.findall("ruestungzonen")[:1]
        for tag in keys.ZONES
        if number(zoned.findtext(tag)) is None
    )


def _shield(outfit: Element) -> Keys:
    """A parrying weapon is listed among the shields, but stops no arrow."""
    shields = [s for s in outfit.iterfind("schilder/schild") if s.findtext("typ") != "Paradewaffe"]
    parry = skill(number(shields[0].findtext("pa"))) if shields else ""
    return {"shield": bool(shields), "shield_parry": parry}
