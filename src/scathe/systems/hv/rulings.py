"""The game master's word: damage from any cause, healing, and correcting the sheet."""

from msgspec.structs import replace

from scathe.dice import HOUSE, WRITTEN, Dice
from scathe.rules import Action, Amount, Choice, Kind, OneOf
from scathe.systems.hv import healing, rolls
from scathe.systems.hv.blows import build_of, measure
from scathe.systems.hv.body import (
    BY_NAME,
    CHOICES,
)
from scathe.systems.hv.condition import (
    Fighter,
    Scene,
)
from scathe.systems.hv.correction import Correction, correct, present
from scathe.systems.hv.harm import take
from scathe.text import Text


class Damage(Amount):
    kind = OneOf(
        "Kind", "Art", "type",
        among=(
            Choice("lethal", "lethal", "tödlich", "TP", "SP", "létal"),
            Choice("non-lethal", "non-lethal, TP(A)", "nichttödlich", "TP(A)", "non létal"),
        ),
        default="lethal",
    )  # fmt: skip
    zone = OneOf(
        "Zone", "Trefferzone",
        among=(
            Choice("roll", "rolled", "würfeln", "au hasard"),
            *CHOICES,
            Choice("none", "none, and no wounds", "keine", "aucune"),
        ),
        default="roll", help=Text("Poison or hunger strikes no zone."),
    )  # fmt: skip


class Healing(Amount):
    kind = OneOf(
        "Kind", "Art", "type",
        among=(
            Choice("injuries", "injuries, or life points if those are counted", "Verletzungen"),
            Choice("wounds", "wounds", "Wunden", "blessures"),
            Choice("points", "points of magic", "Punkte", "AsP", "LeP"),
        ),
        default="injuries",
    )  # fmt: skip
    zone = OneOf(
        "Zone", "Trefferzone", among=CHOICES, help=Text("For wounds; by default, the worst.")
    )


def damage(scene: Scene, details: Damage, dice: Dice) -> Scene:
    target = scene.target
    blow = measure(details.amount, build_of(target).scale, details.kind == "non-lethal", dice)
    if blow.wounds and details.zone == "none":
        dice.note(HOUSE, "Without a zone there are no wounds.")
        blow = replace(blow, wounds=0)
    elif blow.wounds:
        is_rolled = details.zone == "roll"
        zone = (
            dice.row(rolls.ZONE, 20, target.options.zone_by_face[target.profile.body])
            if is_rolled
            else BY_NAME[details.zone]
        )
        blow = replace(blow, zone=zone)
    return scene.but(target=take(target, blow, dice))


def heal(scene: Scene, details: Healing, dice: Dice) -> Scene:
    patient = scene.target
    if healing.is_past_help(patient, dice):
        return scene
    if details.kind == "wounds" or details.has("zone"):
        return scene.but(target=_heal_wounds(patient, details, dice))
    if details.kind == "points":
        use_remainder = patient.options.healing == "dice"
        return scene.but(target=healing.heal_points(patient, details.amount, use_remainder, dice))
    return scene.but(target=healing.heal(patient, details.amount, dice))


def _heal_wounds(patient: Fighter, details: Healing, dice: Dice) -> Fighter:
    for healed in range(details.amount):
        place = BY_NAME[details.zone] if details.has("zone") else healing.worst_zone(patient)
        if place is None or not patient.condition.wounds[place]:
            if not healed:
                dice.note(WRITTEN, "{target} heals nothing.")
            break
        patient = healing.heal_wound(patient, place, dice)
    return patient


RULINGS = (
    Action(
        id="damage", label=Text("Damage"), term="Schaden", basis=WRITTEN,
        aliases=("Dégâts",),
        help=Text("Damage past armour from any cause, measured against the thresholds."),
        kind=Kind.RULING, details=Damage, perform=damage,
    ),
    Action(
        id="heal", label=Text("Heal"), term="Heilen", basis=WRITTEN,
        aliases=("Soigner",),
        help=Text("Erases injuries from the lowest row up, or heals wounds."),
        kind=Kind.RULING, details=Healing, perform=heal,
    ),
    Action(
        id="correct", label=Text("Correct"), term="Korrigieren", basis=HOUSE,
        aliases=("Corriger",),
        help=Text("Sets boxes, wounds and their consequences outright."),
        kind=Kind.RULING, details=Correction, perform=correct, prefill=present,
    ),
)  # fmt: skip
