"""What a roster says of a fighter: characteristics or performances, skills, weapons, armour."""

import re
from collections.abc import Mapping
from functools import cached_property

from msgspec import Struct

from scathe.errors import BadInput
from scathe.rules import (
    Abilities,
    Code,
    Equipment,
    Flag,
    OneOf,
    Part,
    Parts,
    Whole,
    parse_whole,
)
from scathe.systems.parlefer.equipment import (
    ARMOUR,
    FIST,
    KICK,
    WEAPONS,
)
from scathe.systems.parlefer.notation import TYPES, parse_damage, type_called
from scathe.text import Text

ORDINARY = 5
POWER_OVER_STRENGTH = 5

# By a characteristic, or a mean of them, from 1 to 15.
VIGOUR = (5, 5, 6, 6, 7, 7, 8, 8, 9, 10, 11, 12, 13, 14, 15)
VITALITY = (6, 8, 10, 12, 14, 16, 18, 22, 26, 30, 34, 38, 42, 46, 50)
RECOVERY = (1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8)


def mean_half_up(*values: int) -> int:
    return (2 * sum(values) + len(values)) // (2 * len(values))


class Weapon(Equipment):
    listed = WEAPONS
    damage = Code("Damage", "dégâts", "Schaden", read=parse_damage, example="P 4(3)")
    type = OneOf(
        "Type of damage",
        *("Art", "Schadensart"),
        among=TYPES,
        help=Text("Only for a damage code that has no letter."),
    )
    skill = Whole(
        "Skill",
        "compétence",
        "Fertigkeit",
        least=0,
        help=Text("If it differs from the fighter's weapon skill."),
    )
    speed = Whole("Weapon speed", "vitesse", "rapidité", "Tempo", default=0)
    modifier = Whole("Modifier to the attack", "attack", "modificateur", "attaque", default=0)
    parry = Whole("Modifier to the parry", "parade", default=0)
    ranged = Flag("Thrown or shot", "à distance", "jet", "Fernkampf")
    draw = Whole(
        "Draw",
        "tension",
        "Zugkraft",
        least=0,
        help=Text("A bow's own strength, which takes the place of power."),
    )
    lance = Flag("Lance", "Lanze", help=Text("It charges without a penalty."))
    unarmed = Flag(
        "Unarmed", "mains nues", "waffenlos", help=Text("Protection counts double against it.")
    )

    def __str__(self) -> str:
        return self.name or str(self.damage)

    def check(self) -> None:
        self.needs(Text("weapon"), "damage")
        if self.has("type") and self.damage.type not in ("", self.type):
            fault = BadInput("the damage code {code} names another type", code=str(self.damage))
            raise fault.under("type")

    def type_against(self, armour: "Armour") -> str:
        """A weapon needs no type against armour that is the same against all three."""
        if self.damage.type or (armour.is_even and not self.has("type")):
            return self.damage.type
        return self.type

    @cached_property
    def is_ranged(self) -> bool:
        return self.ranged or self.has("draw")


class Armour(Equipment):
    listed = ARMOUR
    blunt = Whole("Against blunt blows (C)", "C", "contondant", "stumpf", least=0, default=0)
    slashing = Whole("Against slashing blows (T)", "T", "tranchant", "Hieb", least=0, default=0)
    piercing = Whole("Against piercing blows (P)", "P", "perforant", "Stich", least=0, default=0)
    hindrance = Whole("Hindrance", "gêne", "encombrement", "Behinderung", least=0, default=0)

    def check(self) -> None:
        if self.name and not self.look_up(self.name):
            self.needs(Text("armour"), "blunt", "slashing", "piercing", "hindrance")

    @property
    def is_even(self) -> bool:
        return self.blunt == self.slashing == self.piercing

    def against(self, damage_type: str) -> int:
        return {"T": self.slashing, "P": self.piercing}.get(damage_type, self.blunt)


def short_weapon(raw: object) -> Mapping[str, object]:
    """A name from the list, a damage code, or both, as in `rapière P 3(4)`."""
    text = str(raw)
    figures = re.search(r"[\d(,]", text)
    if not figures or figures[0] == ",":
        return {"name": raw}
    words = text[: figures.start()].replace(":", " ").split()
    has_type = words and (len(words[-1]) == 1 or type_called(words[-1]))
    kind = words.pop() if has_type else ""
    return {"name": " ".join(words), "damage": f"{kind} {text[figures.start() :]}"}


def _short_armour(raw: object) -> Mapping[str, object]:
    """A name from the list, one protection against all, or `C/T/P` such as `5/12/8`."""
    if not re.search(r"\d", str(raw)):
        return {"name": raw}
    figures = str(raw).split("," if str(raw).count(",") == 2 else "/")
    if len(figures) == 1:
        figures = [str(parse_whole(raw, least=0))] * 3
    if len(figures) != 3 or not all(map(str.strip, figures)):
        raise BadInput("give one protection, or three for C, T and P, like 5/12/8")
    return dict(zip(("blunt", "slashing", "piercing"), figures, strict=True))


BARE_HANDS = (Weapon(name=FIST.name), Weapon(name=KICK.name))


class Performances(Struct, frozen=True):
    power: int
    vigour: int
    vitality: int
    recovery: int


class Profile(Abilities):
    strength = Whole("Strength (FO)", "FO", "force", "Stärke", least=1, most=15, default=ORDINARY)
    resistance = Whole("Resistance (RE)", "RE", "Widerstand", least=1, most=15, default=ORDINARY)
    health = Whole("Health (SA)", "SA", "santé", "Gesundheit", least=1, most=15, default=ORDINARY)
    will = Whole("Will (VO)", "VO", "volonté", "Wille", least=1, most=15, default=ORDINARY)
    speed = Whole("Speed", "rapidité", "vitesse", "Schnelligkeit", least=0, default=ORDINARY)
    skill = Whole(
        "Weapon skill",
        "weapon skill",
        "compétence",
        "Fertigkeit",
        least=0,
        help=Text("For attack and parry, with any weapon that has no skill of its own."),
    )
    dodge = Whole("Dodge", "esquive", "Ausweichen", least=0, default=ORDINARY)
    weapons = Parts(
        "Weapons", "weapon", "Waffe", "Waffen", "arme", "armes",
        of=Weapon, short=short_weapon, default=(),
        help=Text("The first is in hand. Everybody also has fist and kick."),
    )  # fmt: skip
    armour = Part(
        "Armour", "armor", "armure", "protection", "RS", "Rüstung", "Rüstungsschutz",
        of=Armour, short=_short_armour, default={},
    )  # fmt: skip
    brawling = Whole(
        "Brawling",
        "bagarre",
        "Raufen",
        least=0,
        help=Text("For fist and kick, if it differs from the weapon skill."),
    )
    surgery = Whole("Surgery", "chirurgie", least=0)
    power = Whole("Power", "puissance", "Kraft", least=0, help=Text("If left out, FO + 5."))
    vigour = Whole(
        "Vigour", "vigor", "vigueur", "Robustheit", least=1, help=Text("If left out, by RE.")
    )
    vitality = Whole(
        "Vitality (PV)",
        "PV",
        "vitalité",
        "Vitalität",
        least=1,
        help=Text("If left out, by (3 RE + SA + VO) / 5."),
    )
    recovery = Whole(
        "Recovery",
        "récupération",
        "Erholung",
        least=0,
        help=Text("PV for a day of rest. If left out, by (3 SA + VO) / 4."),
    )

    @cached_property
    def performances(self) -> Performances:
        """As given, or else from the characteristics."""
        resistance, health, will = self.resistance, self.health, self.will
        derived = {
            "power": self.strength + POWER_OVER_STRENGTH,
            "vigour": VIGOUR[resistance - 1],
            "vitality": VITALITY[mean_half_up(*[resistance] * 3, health, will) - 1],
            "recovery": RECOVERY[mean_half_up(*[health] * 3, will) - 1],
        }
        return Performances(**{name: self._or(name, value) for name, value in derived.items()})

    def _or(self, name: str, otherwise: int) -> int:
        return int(getattr(self, name)) if self.has(name) else otherwise

    @cached_property
    def arsenal(self) -> Mapping[str, Weapon]:
        """Their weapons by name, and then their bare hands."""
        return Weapon.arsenal(self.weapons, BARE_HANDS)

    def name_of(self, weapon: Weapon) -> str:
        """Its name in the arsenal, where namesakes are numbered."""
        return next(name for name, own in self.arsenal.items() if own is weapon)

    def skill_with(self, weapon: Weapon) -> int:
        if weapon.has("skill"):
            return weapon.skill
        return self.brawling if weapon.unarmed and self.has("brawling") else self.skill

    def has_skill_with(self, weapon: Weapon) -> bool:
        return weapon.has("skill") or self.has("skill") or (weapon.unarmed and self.has("brawling"))
