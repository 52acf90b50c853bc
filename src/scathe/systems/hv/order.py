"""What an attacker declares."""

from scathe import rules
from scathe.rules import Choice, Flag, OneOf, Whole
from scathe.systems.hv.condition import Scene
from scathe.systems.hv.profile import FISTS, Weapon
from scathe.systems.hv.weapons import in_hand
from scathe.text import Text


def _weapons(scene: Scene) -> dict[str, Text]:
    arsenal = Weapon.arsenal(scene.actor.profile.weapons, (FISTS,))
    names = (in_hand(scene.actor), *arsenal)
    return {name: Weapon.label_of(name) for name in names}


class Order(rules.Order):
    weapon = Weapon.pick(
        _weapons, lambda scene: in_hand(scene.actor), help=Text("If left out, the one in hand.")
    )
    defence = OneOf(
        "Defence", "defense", "Abwehr", "Verteidigung",
        among=(
            Choice("auto", "a parry, if there is one"),
            Choice("parry", "Parry", "Parade", "PA"),
            Choice("shield", "Parry with the shield", "Schild", "bouclier"),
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
    non_lethal = Flag("Non-lethal, TP(A)", "TP(A)", "nichttödlich", "non létal")
    off_hand = Flag(
        "With the shield arm", "Schildarm", "mit links", "main gauche",
        help=Text("Its wounds count instead of those of the sword arm."),
    )  # fmt: skip
    recover = Flag(
        "Recover if need be", "aufraffen", "se reprendre",
        help=Text("One who is down or disarmed gets up or readies a weapon instead."),
    )  # fmt: skip
