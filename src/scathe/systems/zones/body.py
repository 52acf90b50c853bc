"""The parts of the body. They tie a zone of any chart to its effects, its armour and the figure."""

from collections.abc import Iterable
from enum import Enum
from typing import cast

from msgspec import Struct

from scathe.rules import Choice, Figure
from scathe.text import Text, spellings, verbatim


class Limb(Enum):
    """The column of the wound table that applies to a part."""

    VITAL = "vital"
    TRUNK = "trunk"
    ARM = "arm"
    LEG = "leg"


_PARTS = {
    Limb.VITAL: (
        Choice("head", "head", "Kopf", "tête"),
        Choice("heart", "heart", "Herz", "cœur"),
    ),
    Limb.TRUNK: (
        Choice("chest", "chest", "Brust", "poitrine"),
        Choice("belly", "belly", "Bauch", "ventre"),
    ),
    Limb.ARM: (
        Choice("right-upper-arm", "right upper arm", "rechter Oberarm", "haut du bras droit"),
        Choice("right-forearm", "right forearm", "rechter Unterarm", "avant-bras droit"),
        Choice("left-upper-arm", "left upper arm", "linker Oberarm", "haut du bras gauche"),
        Choice("left-forearm", "left forearm", "linker Unterarm", "avant-bras gauche"),
        Choice("right-arm", "right arm", "rechter Arm", "bras droit"),
        Choice("left-arm", "left arm", "linker Arm", "bras gauche"),
    ),
    Limb.LEG: (
        Choice("right-thigh", "right thigh", "rechter Oberschenkel", "cuisse droite"),
        Choice("right-shin", "right shin", "rechter Unterschenkel", "tibia droit"),
        Choice("left-thigh", "left thigh", "linker Oberschenkel", "cuisse gauche"),
        Choice("left-shin", "left shin", "linker Unterschenkel", "tibia gauche"),
        Choice("right-leg", "right leg", "rechtes Bein", "jambe droite"),
        Choice("left-leg", "left leg", "linkes Bein", "jambe gauche"),
    ),
}
PARTS = {part.name: part for parts in _PARTS.values() for part in parts}
LIMBS = {part.name: limb for limb, parts in _PARTS.items() for part in parts}

AREAS = (
    Choice("torso", "torso", "body", "Körper", "Rumpf", "torse"),
    Choice("arms", "arms", "Arme", "bras"),
    Choice("legs", "legs", "Beine", "jambes"),
    Choice("upper-arms", "upper arms", "Oberarme", "haut des bras"),
    Choice("forearms", "forearms", "Unterarme", "avant-bras"),
    Choice("thighs", "thighs", "Oberschenkel", "cuisses"),
    Choice("shins", "shins", "Unterschenkel", "tibias"),
    *PARTS.values(),
)
"""What armour can cover, and what can be out of reach."""

_MADE_OF = {
    "torso": ("chest", "heart", "belly"),
    "arms": ("right-arm", "left-arm"),
    "legs": ("right-leg", "left-leg"),
    "upper-arms": ("right-upper-arm", "left-upper-arm"),
    "forearms": ("right-forearm", "left-forearm"),
    "thighs": ("right-thigh", "left-thigh"),
    "shins": ("right-shin", "left-shin"),
    "right-arm": ("right-upper-arm", "right-forearm"),
    "left-arm": ("left-upper-arm", "left-forearm"),
    "right-leg": ("right-thigh", "right-shin"),
    "left-leg": ("left-thigh", "left-shin"),
}


class Site(Struct, frozen=True, omit_defaults=True):
    """Where a wound sits. It outlasts a change of the chart. The default is nowhere special."""

    part: str = ""
    name: str = ""  # the group's own name for the zone

    @property
    def limb(self) -> Limb:
        return LIMBS.get(self.part, Limb.TRUNK)

    @property
    def figure(self) -> Figure | None:
        return cast(Figure, self.part) if self.part else None

    @property
    def key(self) -> str:
        """What one types to name it."""
        return (part_called(self.name) or self.name) if self.name else self.part

    @property
    def label(self) -> Text:
        if self.name:
            return verbatim(self.name)
        return PARTS[self.part].label if self.part else Text("no zone")

    def lies_in(self, areas: Iterable[str]) -> bool:
        return _smallest_parts([self.part]) <= _smallest_parts(areas)


def part_called(word: str) -> str | None:
    forms = spellings(word)
    return next((name for name, part in PARTS.items() if forms & part.spellings), None)


def _smallest_parts(areas: Iterable[str]) -> set[str]:
    parts = set()
    for area in areas:
        parts |= _smallest_parts(_MADE_OF[area]) if area in _MADE_OF else {area}
    return parts
