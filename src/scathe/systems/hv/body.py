"""The hit zones of DSA 4.1, and what their wounds do."""

from msgspec import Struct

from scathe.rules import Choice, Figure
from scathe.text import Text

MOST_WOUNDS = 3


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


class Zone(Struct, frozen=True):
    choice: Choice
    faces: tuple[int, ...]
    figure: Figure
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
)  # fmt: skip
_CHEST = Effects(
    each=Text("AT, PA, KO, KK -1; 1d6 more damage"),
    third=Text("unconscious, bleeding"),
    vital=True, combat=1, constitution=1, strength=1, damage_dice=1,
)  # fmt: skip
_BELLY = Effects(
    each=Text("AT, PA, KO, KK, GS, INI -1; 1d6 more damage"),
    third=Text("unconscious, bleeding"),
    vital=True, combat=1, constitution=1, strength=1, initiative=1, damage_dice=1,
)  # fmt: skip
_ARM = Effects(
    each=Text("AT, PA, KK, FF -2 with that arm"),
    third=Text("arm unusable"),
    combat=2, strength=2,
)  # fmt: skip
_LEG = Effects(
    each=Text("AT, PA, GE, INI -2; GS -1"),
    third=Text("falls, out of the fight"),
    combat=2, initiative=2,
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

# Everywhere else a zone is its place in ZONES.
HEAD, CHEST, BELLY, SWORD_ARM, SHIELD_ARM, RIGHT_LEG, LEFT_LEG = range(len(ZONES))
VITALS, ARMS, LEGS = (HEAD, CHEST, BELLY), (SWORD_ARM, SHIELD_ARM), (RIGHT_LEG, LEFT_LEG)
BY_FACE = {face: place for place, zone in enumerate(ZONES) for face in zone.faces}
BY_NAME = {zone.name: place for place, zone in enumerate(ZONES)}
CHOICES = tuple(zone.choice for zone in ZONES)
