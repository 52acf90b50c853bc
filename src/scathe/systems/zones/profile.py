"""What a roster says of a fighter: values, weapons and armour."""

from collections.abc import Mapping
from functools import cached_property
from typing import ClassVar

from scathe.dice import parse_formula
from scathe.errors import BadInput, unknown
from scathe.rules import Choice, Code, OneOf, Parts, Record, SomeOf, Whole, Words
from scathe.systems.zones import equipment
from scathe.systems.zones.body import AREAS
from scathe.systems.zones.equipment import Listing
from scathe.systems.zones.tables import Faces, Zone
from scathe.text import Text, nearest, verbatim

DAMAGE_TYPES = {
    choice.name: choice
    for choice in (
        Choice("point", "point", "Punkt", "pointe"),
        Choice("line", "line", "Linie", "ligne"),
        Choice("area", "area", "Fläche", "surface"),
    )
}


class _Gear(Record):
    """A thing whose values come from the equipment list, if it has a name but none of its own."""

    listing: ClassVar[Listing]
    own_values: ClassVar[frozenset[str]]

    name = Words("Name", "nom", default="")

    def __init__(self, /, **written: object) -> None:
        given = {
            key.name: raw
            for word, raw in written.items()
            if (key := self.find(word)) and raw not in (None, "")
        }
        if self.own_values.isdisjoint(given) and isinstance(name := given.get("name"), str):
            if (values := equipment.listed(self.listing, name[:200])) is None:
                names = [name for names in self.listing for name in names]
                english = [names[0] for names in self.listing]
                raise unknown(Text("equipment"), name, names if nearest(name, names) else english)
            written = written | {key: raw for key, raw in values.items() if key not in given}
        super().__init__(**written)

    @staticmethod
    def is_number(raw: object) -> bool:
        return any(map(str.isdigit, str(raw)[:200]))


class Weapon(_Gear):
    listing = equipment.WEAPONS
    own_values = frozenset({"damage"})

    damage = Code("Damage", "Schaden", "dégâts", read=parse_formula, example="2W6+3", required=True)
    type = OneOf(
        "Type of damage", "Schadensart", "Art", among=tuple(DAMAGE_TYPES.values()), default="line"
    )
    strength = Whole("Strength needed (STK)", "STK", "Stärkeklasse", "force", least=0, default=0)
    attack = Whole(
        "Attack",
        "Angriff",
        "attaque",
        default=0,
        help=Text("Added to the fighter's attack modifier."),
    )

    @classmethod
    def short(cls, raw: object) -> Mapping[str, object]:
        return {"damage" if cls.is_number(raw) else "name": raw}

    @property
    def key(self) -> str:
        return self.name or str(self.damage)

    @cached_property
    def label(self) -> Text:
        return Text("fist") if self is FIST else verbatim(self.key)


FIST = Weapon(name="fist")


class Armour(_Gear):
    listing = equipment.ARMOUR
    own_values = frozenset({"value", *DAMAGE_TYPES})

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

    @classmethod
    def short(cls, raw: object) -> Mapping[str, object]:
        return {"value" if cls.is_number(raw) else "name": raw}

    def check(self) -> None:
        if not any(map(self.has, self.own_values)):
            raise BadInput("a value is needed").under("value")

    def against(self, damage_type: str) -> int:
        value: int = getattr(self, damage_type if self.has(damage_type) else "value")
        return value

    def protects(self, zone: Zone) -> bool:
        areas = self.covers if self.has("covers") else ()
        numbers = self.numbers if self.has("numbers") else ()
        if not areas and not numbers:
            return True
        return zone.site.lies_in(areas) or any(number in numbers for number in zone.numbers)


def armour_at(pieces: tuple[Armour, ...], zone: Zone, damage_type: str) -> int:
    """Of several pieces on one zone, the best counts."""
    return max((piece.against(damage_type) for piece in pieces if piece.protects(zone)), default=0)


class Profile(Record):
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
        help=Text("Each level short of the weapon's STK costs 2 points of damage."),
    )
    zp = Whole("ZP", least=1, help=Text("The highest acts first. If empty, the usual ZP."))
    weapons = Parts(
        "Weapons", "weapon", "Waffe", "Waffen", "arme", "armes",
        of=Weapon,
        short=Weapon.short,
        default=(),
        help=Text("A name from the equipment list, or a damage code. The first is in hand."),
    )  # fmt: skip
    armour = Parts(
        "Armour", "armor", "RS", "Rüstung", "armure",
        of=Armour,
        short=Armour.short,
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

    @cached_property
    def arsenal(self) -> dict[str, Weapon]:
        """The weapons by name, the one in hand first and the bare fist last."""
        arsenal: dict[str, Weapon] = {}
        for number, weapon in enumerate(self.weapons, 1):
            arsenal[f"{weapon.key} {number}" if weapon.key in arsenal else weapon.key] = weapon
        arsenal.setdefault(FIST.key, FIST)
        return arsenal
