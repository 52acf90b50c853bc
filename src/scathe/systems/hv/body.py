"""The hit zones of DSA 4.1, and what their wounds do."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from scathe.dice import HOUSE, READING, Basis
from scathe.rules import Choice, Figure
from scathe.text import Text

MOST_WOUNDS = 3
COSTS = (
    "combat",
    "initiative",
    "constitution",
    "strength",
    "damage_dice",
    "third_damage_dice",
    "daze_dice",
)
_KNOCKED_OUT = Text("unconscious, bleeding")


class Effects(Struct, frozen=True, kw_only=True):
    """What each wound takes away, and the d6 that it adds."""

    each: Text
    third: Text
    vital: bool = False  # the third wound knocks out and bleeds, and the fourth kills
    combat: int = 0  # AT and PA
    initiative: int = 0
    constitution: int = 0
    strength: int = 0
    damage_dice: int = 0
    third_damage_dice: int = 0
    daze_dice: int = 0  # a further loss of initiative
    untracked: tuple[Text, ...] = ()  # the part of `each` that no rule here reads
    basis: Basis = READING

    def with_costs(self, costs: Mapping[str, int]) -> "Effects":
        """With a group's own numbers, and words for them."""
        if all(getattr(self, name) == cost for name, cost in costs.items()):
            return self
        ours = replace(self, basis=HOUSE, **costs)
        losses = (
            (ours.combat, Text("AT, PA -{n}", n=ours.combat)),
            (ours.constitution, Text("KO -{n}", n=ours.constitution)),
            (ours.strength, Text("KK -{n}", n=ours.strength)),
            (ours.initiative, Text("INI -{n}", n=ours.initiative)),
            (ours.daze_dice, Text("a further {n}d6 INI", n=ours.daze_dice)),
            (ours.damage_dice, Text("{n}d6 more damage", n=ours.damage_dice)),
        )
        each = (*self.untracked, *(words for amount, words in losses if amount))
        third: tuple[Text, ...] = (_KNOCKED_OUT if self.vital else self.third,)
        if ours.third_damage_dice:
            third = (Text("{n}d6 more damage", n=ours.third_damage_dice), *third)
        return replace(
            ours, each=Text("{parts}", parts=each or "–"), third=Text("{parts}", parts=third)
        )


class Zone(Struct, frozen=True):
    choice: Choice
    faces: tuple[int, ...]
    figure: Figure | None
    effects: Effects

    @property
    def name(self) -> str:
        return self.choice.name

    @property
    def label(self) -> Text:
        return self.choice.label


_HEAD = Effects(
    each=Text("MU, KL, IN, INI -2; a further 2d6 INI"),
    third=Text("2d6 more damage, unconscious, bleeding"),
    vital=True, initiative=2, daze_dice=2, third_damage_dice=2,
    untracked=(Text("MU, KL, IN -2"),),
)  # fmt: skip
_CHEST = Effects(
    each=Text("AT, PA, KO, KK -1; 1d6 more damage"),
    third=_KNOCKED_OUT,
    vital=True, combat=1, constitution=1, strength=1, damage_dice=1,
)  # fmt: skip
_BELLY = Effects(
    each=Text("AT, PA, KO, KK, GS, INI -1; 1d6 more damage"),
    third=_KNOCKED_OUT,
    vital=True, combat=1, constitution=1, strength=1, initiative=1, damage_dice=1,
    untracked=(Text("GS -1"),),
)  # fmt: skip
_ARM = Effects(
    each=Text("AT, PA, KK, FF -2 with that arm"),
    third=Text("arm unusable"),
    combat=2, strength=2, untracked=(Text("FF -2"),),
)  # fmt: skip
_LEG = Effects(
    each=Text("AT, PA, GE, INI -2; GS -1"),
    third=Text("falls, out of the fight"),
    combat=2, initiative=2, untracked=(Text("GE -2"), Text("GS -1")),
)  # fmt: skip

ZONES = (
    Zone(Choice("head", "Head", "Kopf", "tête"), (19, 20), "head", _HEAD),
    Zone(Choice("chest", "Chest", "Brust", "torse"), (15, 16, 17, 18), "chest", _CHEST),
    Zone(Choice("belly", "Belly", "Bauch", "ventre"), (7, 8), "belly", _BELLY),
    Zone(
        Choice("sword_arm", "Sword arm", "Schwertarm", "right arm", "rechter Arm", "bras droit"),
        (10, 12, 14), "right-arm", _ARM,
    ),
    Zone(
        Choice("shield_arm", "Shield arm", "Schildarm", "left arm", "linker Arm", "bras gauche"),
        (9, 11, 13), "left-arm", _ARM,
    ),
    Zone(
        Choice("right_leg", "Right leg", "rechtes Bein", "jambe droite"),
        (2, 4, 6), "right-leg", _LEG,
    ),
    Zone(
        Choice("left_leg", "Left leg", "linkes Bein", "jambe gauche"),
        (1, 3, 5), "left-leg", _LEG,
    ),
)  # fmt: skip

# Everywhere else a zone is its place in ZONES. The rules read faces and effects in `Options.zones`.
HEAD, CHEST, BELLY, SWORD_ARM, SHIELD_ARM, RIGHT_LEG, LEFT_LEG = range(len(ZONES))
VITALS, ARMS, LEGS = (HEAD, CHEST, BELLY), (SWORD_ARM, SHIELD_ARM), (RIGHT_LEG, LEFT_LEG)
KINDS = (HEAD, CHEST, BELLY, SWORD_ARM, RIGHT_LEG)  # both arms are alike, and both legs
KIND_OF = (0, 1, 2, 3, 3, 4, 4)
BY_NAME = {zone.name: place for place, zone in enumerate(ZONES)}
CHOICES = tuple(zone.choice for zone in ZONES)

HUMAN = "human"
BODIES = (
    Choice(HUMAN, "like a human", "Mensch", "menschlich", "humain"),
    Choice("four_legged", "four-legged", "Vierbeiner", "vierbeinig", "quadrupède"),
    Choice("winged", "winged", "geflügelt", "ailé"),
    Choice("limbless", "limbless", "Schlange", "ohne Gliedmaßen", "serpent"),
)
_LIMBS = {
    "four_legged": {
        SWORD_ARM: Choice("sword_arm", "Right foreleg"),
        SHIELD_ARM: Choice("shield_arm", "Left foreleg"),
        RIGHT_LEG: Choice("right_leg", "Right hind leg"),
        LEFT_LEG: Choice("left_leg", "Left hind leg"),
    },
    "winged": {
        SWORD_ARM: Choice("sword_arm", "Right wing"),
        SHIELD_ARM: Choice("shield_arm", "Left wing"),
    },
}


def reshaped(zones: tuple[Zone, ...], body: str, counts: tuple[int, ...]) -> tuple[Zone, ...]:
    """A human's zones for another body, with so many faces each. All its limbs count as legs."""
    shaped, top = [], 20
    for place, (zone, count) in enumerate(zip(zones, counts, strict=True)):
        choice = _LIMBS.get(body, {}).get(place, zone.choice)
        effects = zones[RIGHT_LEG].effects if place in ARMS else zone.effects
        shaped.append(Zone(choice, tuple(range(top - count + 1, top + 1)), None, effects))
        top -= count
    return tuple(shaped)
