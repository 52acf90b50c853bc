"""What an attacker declares."""

from collections.abc import Mapping

from scathe import rules
from scathe.rules import Choice, Flag, OneOf, Whole, quoted
from scathe.systems.parlefer.condition import Scene, melee_weapon, weapon_in_hand
from scathe.systems.parlefer.damage import BLOWS, CHARGES, RANGES
from scathe.systems.parlefer.options import Options
from scathe.systems.parlefer.profile import Weapon
from scathe.text import Text

_DEFENCES = (
    Choice("auto", "the better one", "best", "meilleure", "beste"),
    Choice("parry", "parry", "parade", "parer", "parieren"),
    Choice("dodge", "dodge", "esquive", "esquiver", "ausweichen"),
    Choice("none", "no defence", "no", "aucune", "non", "keine", "nein"),
)


def weapons_of_actor(scene: Scene) -> Mapping[str, Text]:
    return {name: Weapon.label_of(name) for name in scene.actor.profile.arsenal}


def usual_weapon(scene: Scene) -> str:
    """The one in hand, except that an engaged shooter strikes with a melee weapon."""
    actor, is_engaged = scene.actor, scene.bond.lead is not None
    return actor.profile.name_of(melee_weapon(actor) if is_engaged else weapon_in_hand(actor))


class Order(rules.Order):
    weapon = Weapon.pick(
        weapons_of_actor, usual_weapon, default="", help=Text("If left out, the one in hand.")
    )
    blow = OneOf("Blow", "coup", "Schlag", among=BLOWS, default="normal")
    defence = OneOf("Defence", "defense", "Abwehr", among=_DEFENCES, default="auto")
    charge = OneOf("Charge", "Ansturm", among=CHARGES, default="none")
    range = OneOf(
        "Range",
        "portée",
        "Entfernung",
        among=RANGES,
        default="point-blank",
        help=Text("For a shot or a throw."),
    )
    both_declare = Flag(
        "Both declare the attack",
        "les deux attaquent",
        help=Text(
            "Otherwise the target has {n:+} on the first roll for the initiative.",
            n=quoted(Options.undeclared),
        ),
    )
    dodge_speed = Whole(
        "Speed of a dodge",
        "vitesse d’esquive",
        least=-6,
        most=0,
        default=0,
        help=Text("From -1 to -6. At 0, the option of that name applies."),
    )
    opponents = Whole(
        "Opponents of the target",
        "adversaires",
        "Gegner",
        least=0,
        default=0,
        help=Text("At 0, those who are engaged with the target are counted."),
    )
