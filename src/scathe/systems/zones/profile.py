"""What a roster says of a fighter: values, weapons and armour."""

import re
from collections.abc import Mapping
from functools import cached_property

from scathe import limits
from scathe.dice import parse_formula
from scathe.errors import BadInput
from scathe.rules import (
    Abilities,
    Choice,
    Code,
    Equipment,
    Flag,
    OneOf,
    Parts,
    SomeOf,
    Whole,
    quoted,
)
from scathe.systems.zones.body import AREAS
from scathe.systems.zones.equipment import ARMOUR, WEAPONS
from scathe.systems.zones.options import Options
from scathe.systems.zones.tables import Faces, Zone
from scathe.text import Text

DAMAGE_TYPES = {
    choice.name: choice
    for choice in (
        Choice("point", "point", "piercing", "Punkt", "Punktschaden", "Stich", "pointe",
               "perforant"),
        Choice("line", "line", "slashing", "Linie", "Linienschaden", "Hieb", "ligne", "tranchant"),
        Choice("area", "area", "blunt", "Fläche", "Flächenschaden", "stumpf", "surface",
               "contondant"),
    )
}  # fmt: skip

_SHORT_WEAPON = re.compile(
    r"(?:(?P<name>[^\d,]+) )?(?P<damage>(?:\d+[wd]\d*|[wd]\d+)(?: ?[-+−–] ?\d+)?)"
    r"(?:,? (?P<type>[^\W\d]+))?(?:,? STK ?(?P<strength>\d+))?",
    re.IGNORECASE,
)


class Weapon(Equipment):
    listed = WEAPONS

    damage = Code(
        "Damage",
        *("Schaden", "Schadenswert", "Schadenscode", "dégâts"),
        read=parse_formula,
        example="2W6+3",
    )
    type = OneOf(
        "Type of damage",
        *("Schadensart", "Art", "Typ"),
        among=tuple(DAMAGE_TYPES.values()),
        default="line",
    )
    strength = Whole("Strength needed (STK)", "STK", "Stärkeklasse", "force", least=0, default=0)
    attack = Whole(
        "Attack",
        "Angriff",
        "attaque",
        default=0,
        help=Text("Added to the fighter's attack modifier."),
    )
    ranged = Flag(
        "Ranged weapon",
        *("Fernkampf", "Fernkampfwaffe", "à distance"),
        help=Text("It reaches during an approach."),
    )

    def check(self) -> None:
        self.needs(Text("weapon"), "damage")

    def __str__(self) -> str:
        return self.name or str(self.damage)


def short_weapon(raw: object) -> Mapping[str, object]:
    """A name from the list, a damage code, or as much as `pike 2W6+2 point STK 2`."""
    text = str(raw)
    if len(text) <= limits.NAME_LENGTH:
        words = " ".join(re.sub(r"[():]", " ", text).split())
        if match := _SHORT_WEAPON.fullmatch(words):
            return match.groupdict()
    return {"damage" if re.search(r"\d", text) else "name": raw}


FIST = Weapon(name="fist")


class Armour(Equipment):
    listed = ARMOUR

    value = Whole(
        "Armour value",
        "RS",
        "Rüstungswert",
        "valeur",
        least=0,
        default=0,
        help=Text("Against every type of damage that has no value of its own."),
    )
    point = Whole("Against point", "Punkt", "pointe", least=0)
    line = Whole("Against line", "Linie", "ligne", least=0)
    area = Whole("Against area", "Fläche", "surface", least=0)
    covers = SomeOf(
        "Covers",
        "zones",
        "Zonen",
        "bedeckt",
        "couvre",
        among=AREAS,
        help=Text("With no parts and no numbers, it covers the whole body."),
    )
    numbers = Faces(help=Text("Further zones that it covers, by their numbers."))

    @staticmethod
    def from_list(values: dict[str, object], given: dict[str, object]) -> dict[str, object]:
        """One value stands for all three types, and numbers for the parts that are covered."""
        replaced = set(DAMAGE_TYPES) if "value" in given else set()
        if "numbers" in given:
            replaced.add("covers")
        return {key: value for key, value in values.items() if key not in replaced}

    def check(self) -> None:
        self.needs(Text("armour"), "value", *DAMAGE_TYPES)

    def against(self, damage_type: str) -> int:
        value: int = getattr(self, damage_type if self.has(damage_type) else "value")
        return value

    def protects(self, zone: Zone) -> bool:
        areas = self.covers if self.has("covers") else ()
        numbers = self.numbers if self.has("numbers") else ()
        if not areas and not numbers:
            return True
        return zone.site.lies_in(areas) or any(number in numbers for number in zone.numbers)


def _short_armour(raw: object) -> Mapping[str, object]:
    """A name from the list, one value against all, or point/line/area such as `4/6/3`."""
    if not re.search(r"\d", str(raw)):
        return {"name": raw}
    figures = str(raw).split("/")
    if len(figures) == 1:
        return {"value": raw}
    if len(figures) != len(DAMAGE_TYPES) or not all(map(str.strip, figures)):
        raise _one_or_three()
    return dict(zip(DAMAGE_TYPES, figures, strict=True))


def _one_or_three() -> BadInput:
    return BadInput("give one value, or three for point, line and area, like 4/6/3")


def armour_at(pieces: tuple[Armour, ...], zone: Zone, damage_type: str) -> int:
    """Of several pieces on one zone, the best counts."""
    return max((piece.against(damage_type) for piece in pieces if piece.protects(zone)), default=0)


class Profile(Abilities):
    life = Whole(
        "Life points (LP)",
        *("LP", "life points", "Lebenspunkte", "PV", "points de vie"),
        least=1,
        required=True,
    )
    attack = Whole("Attack", "Angriff", "attaque", help=Text("Added to the d20."))
    defence = Whole("Defence", "defense", "Abwehr", "Verteidigung", help=Text("Added to the d20."))
    strength = Whole(
        "Strength (STK)",
        *("STK", "ST", "Stärke", "Stärkeklasse", "force"),
        least=0,
        help=Text(
            "Each level short of the weapon's STK gives {n:+} to the damage.",
            n=quoted(Options.lacking_strength),
        ),
    )
    zp = Whole("ZP", least=1, help=Text("The highest acts first. If empty, the usual ZP."))
    weapons = Parts(
        "Weapons", "weapon", "Waffe", "Waffen", "arme", "armes",
        of=Weapon,
        short=short_weapon,
        default=(),
        help=Text("A name from the equipment list, or a damage code. The first is in hand."),
    )  # fmt: skip
    armour = Parts(
        "Armour", "armor", "RS", "Rüstung", "Rüstungsschutz", "Rüstungswert", "armure",
        of=Armour,
        short=_short_armour,
        default=(),
        help=Text("One number for the whole body, or pieces. On each zone the best one counts."),
    )  # fmt: skip
    first_aid = Whole("First Aid", "Erste Hilfe", "premiers soins", help=Text("Added to the d20."))
    heal_wounds = Whole(
        "Heal Wounds",
        "Heilen von Wunden",
        "soin des blessures",
        help=Text("Added to the d20. Whoever has this skill is a physician."),
    )

    def check(self) -> None:
        """`[4, 6, 3]` would be three suits of armour, of which only the best counts."""
        if sum(piece.plain().keys() == {"value"} for piece in self.armour) > 1:
            raise _one_or_three().under("armour")

    @cached_property
    def arsenal(self) -> dict[str, Weapon]:
        """The weapons by name, the one in hand first and the bare fist last."""
        return Weapon.arsenal(self.weapons, (FIST,))
