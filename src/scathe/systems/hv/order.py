"""What an attacker declares."""

from enum import Enum, auto
from functools import cached_property
from typing import ClassVar

from scathe import rules
from scathe.errors import BadInput
from scathe.rules import Choice, Flag, OneOf, Whole
from scathe.systems.hv import body, traits
from scathe.systems.hv.condition import Scene
from scathe.systems.hv.profile import FISTS, Weapon
from scathe.systems.hv.weapons import in_hand
from scathe.text import Text

DODGE, AIMED_DODGE, SECOND_PARRY = "dodge", "aimed-dodge", "second-parry"
DODGES = DODGE, AIMED_DODGE
_PARTICULARS = ("aim", "master_parry", "foes", "range", "band", "size", "melee", "engaged")


class Manoeuvre(Enum):
    THRUST = auto()
    KNOCK_DOWN = auto()
    CHARGE = auto()
    HAMMER_BLOW = auto()
    PASSING_BLOW = auto()


def _weapons(scene: Scene) -> dict[str, Text]:
    arsenal = Weapon.arsenal(scene.actor.profile.weapons, (FISTS,))
    names = (in_hand(scene.actor), *arsenal)
    return {name: Weapon.label_of(name) for name in names}


class Order(rules.Order):
    manoeuvre: ClassVar[Manoeuvre | None] = None
    weapon = Weapon.pick(
        _weapons, lambda scene: in_hand(scene.actor), help=Text("If left out, the one in hand.")
    )
    defence = OneOf(
        "Defence", "defense", "Abwehr", "Verteidigung",
        among=(
            Choice("auto", "a parry, if there is one"),
            Choice("parry", "Parry", "Parade", "PA"),
            Choice("shield", "Parry with the shield", "Schild", "bouclier"),
            Choice(SECOND_PARRY, "a parry, if need be converted", "zweite Parade", "umwandeln"),
            Choice(DODGE, "Dodge", "Ausweichen", "freies Ausweichen", "esquive"),
            Choice(AIMED_DODGE, "Aimed dodge", "gezieltes Ausweichen", "esquive ciblée"),
            Choice("none", "no parry", "keine", "aucune"),
        ),
        default="auto",
    )  # fmt: skip
    power = Whole(
        "Power attack", "Wuchtschlag", "attaque en puissance", least=0, default=0,
        help=Text("Harder to hit by this much, and as much more damage."),
    )  # fmt: skip
    feint = Whole(
        "Feint", "Finte", "feinte", least=0, default=0,
        help=Text("Harder to hit by this much, and as much harder to parry."),
    )  # fmt: skip
    difficulty = Whole(
        "Difficulty", "Erschwernis", "difficulté", default=0,
        help=Text("The modifier as DSA writes it: +4 is harder by 4, such as for range."),
    )  # fmt: skip
    aim = OneOf("Aim at", "Zielzone", "gezielt", "viser", among=body.CHOICES)
    master_parry = Whole(
        "Master parry", "Meisterparade", "parade de maître", least=0, default=0,
        help=Text("The parry is harder by this much, and the next attack or parry as much easier."),
    )  # fmt: skip
    foes = Whole(
        "Foes of the target", "Gegner", "Überzahl", "adversaires", least=1,
        help=Text("How many fight the target in melee, with this one."),
    )  # fmt: skip
    distance = OneOf(
        "Distance class (DK)", "DK", "Distanzklasse", among=traits.DISTANCES,
        help=Text("For a dodge, or a shot into a melee. If left out, that of the weapon."),
    )  # fmt: skip
    range = Whole("Range in Schritt", "Entfernung", "Schritt", "portée", least=0)
    band = OneOf("Range band", "Entfernungsklasse", "zone de portée", among=traits.BANDS)
    size = OneOf("Size of the target", "Zielgröße", "Größe", "taille", among=traits.SIZES)
    melee = Whole(
        "Fighters in the melee that is shot into", "Getümmel", "mêlée", least=0, default=0
    )
    engaged = Flag("The shooter is in melee", "bedrängt", "engagé")
    non_lethal = Flag("Non-lethal, TP(A)", "TP(A)", "nichttödlich", "non létal")
    off_hand = Flag(
        "With the shield arm", "Schildarm", "mit links", "main gauche",
        help=Text("Its wounds count instead of those of the sword arm."),
    )  # fmt: skip
    recover = Flag(
        "Recover if need be", "aufraffen", "se reprendre",
        help=Text("One who is down or disarmed gets up or readies a weapon instead."),
    )  # fmt: skip

    def __init_subclass__(cls, leading: tuple[str, ...] = ()) -> None:
        """Forms show the first few keys, so the `leading` ones follow weapon and defence."""
        super().__init_subclass__()
        cls.keys = {name: cls.keys[name] for name in ("weapon", "defence", *leading, *cls.keys)}

    def check(self) -> None:
        if self.has("range") and self.has("band"):
            raise BadInput("give a range or a band, not both").under("band")

    @property
    def announced(self) -> int:
        """What a manoeuvre adds to its surcharge by choice."""
        return 0

    @cached_property
    def is_plain(self) -> bool:
        return not (self.manoeuvre or self.defence in DODGES or any(map(self.has, _PARTICULARS)))
