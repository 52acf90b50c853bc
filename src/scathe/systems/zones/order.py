"""What an attacker declares."""

from scathe import rules
from scathe.rules import Choice, OneOf, Pick, SomeOf, Whole, quoted
from scathe.systems.zones.body import AREAS
from scathe.systems.zones.condition import (
    Scene,
    zone_called,
    zones_of_target,
)
from scathe.systems.zones.options import Options
from scathe.systems.zones.profile import Weapon
from scathe.text import Text


def _weapons(scene: Scene) -> dict[str, Text]:
    return {
        name: Text("{weapon} ({damage})", weapon=Weapon.label_of(name), damage=str(weapon.damage))
        if weapon.name
        else Weapon.label_of(name)
        for name, weapon in scene.actor.profile.arsenal.items()
    }


class Order(rules.Order):
    weapon = Weapon.pick(
        _weapons,
        lambda scene: next(iter(scene.actor.profile.arsenal)),
        help=Text("If left out, the first."),
    )
    aim = Pick(
        "Aim at",
        *("zone", "gezielt", "Trefferzone", "viser"),
        among=zones_of_target,
        meaning=zone_called,
        help=Text(
            "{two} for a zone with two numbers, {one} for a zone with one.",
            two=quoted(Options.aim_penalties, 0),
            one=quoted(Options.aim_penalties, 1),
        ),
    )
    defence = OneOf(
        "Defence",
        *("defense", "Abwehr"),
        among=(
            Choice("auto", "defends", "defend", "yes", "parry", "dodge", "abwehren", "ja", "oui"),
            Choice("none", "cannot defend", "no", "keine", "nein", "aucune", "non"),
        ),
        default="auto",
    )
    out_of_reach = SomeOf(
        "Out of reach",
        *("unerreichbar", "hors d'atteinte"),
        among=AREAS,
        default=(),
        help=Text("Such as a rider's head, or legs behind a wall. The zone is one of the rest."),
    )
    bonus = Whole(
        "Bonus from a special action",
        "Spezialaktion",
        default=0,
        help=Text("Added to the variable part of the damage."),
    )
