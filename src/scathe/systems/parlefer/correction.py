"""The ruling `correct`: PV and wounds, set outright."""

from collections.abc import Mapping

from msgspec.structs import replace

from scathe.dice import Dice
from scathe.errors import BadInput
from scathe.rules import DAY, OneOf, Parts, Record, Whole
from scathe.systems.parlefer.condition import (
    Fighter,
    Scene,
    Wound,
    days_to_heal,
    vitality_left,
    with_wounds,
)
from scathe.systems.parlefer.severity import CHOICES, Severity
from scathe.text import Text


class WoundEntry(Record):
    severity = OneOf(
        "Severity", "gravité", "Schwere", among=CHOICES[Severity.LIGHT :], required=True
    )
    bleeding = OneOf(
        "Bleeding",
        "hémorragie",
        "Blutung",
        among=CHOICES,
        help=Text("If left out, that of a fresh wound."),
    )
    days = Whole("Days to heal", "jours", "Tage", least=1)

    def check(self) -> None:
        if self.has("bleeding") and _severity(self.bleeding) > _severity(self.severity):
            raise BadInput("the bleeding cannot be worse than its wound").under("bleeding")


class Correction(Record):
    vitality_left = Whole("PV left", "vitality", "PV", "vitalité", "Vitalität")
    wounds = Parts(
        "Wounds",
        "blessures",
        "Wunden",
        of=WoundEntry,
        short=lambda severity: {"severity": severity},
        help=Text("All the wounds, such as “grave; light”, or [] for none."),
    )


def _severity(key: str) -> Severity:
    return Severity[key.upper()]


def present(fighter: Fighter) -> Mapping[str, object]:
    wounds = [
        {"severity": w.severity.key, "bleeding": w.bleeding.key, "days": days_to_heal(fighter, w)}
        for w in fighter.condition.wounds
    ]
    return {"vitality_left": vitality_left(fighter), "wounds": wounds}


def correct(scene: Scene, details: Correction, dice: Dice) -> Scene:
    target = scene.target
    if details.has("vitality_left"):
        most = target.profile.performances.vitality
        if details.vitality_left > most:
            fault = BadInput(
                "must be at most {most}, not {number}", most=most, number=details.vitality_left
            )
            raise fault.under("vitality_left")
        target = target.with_condition(lost=most - details.vitality_left)
    if details.has("wounds"):
        earlier = list(target.condition.wounds)
        target = with_wounds(target, [_wound(target, entry, earlier) for entry in details.wounds])
    return scene.but(target=target)


def _wound(fighter: Fighter, entry: WoundEntry, earlier: list[Wound]) -> Wound:
    """A wound whose days stay the same is taken from the `earlier` ones, and keeps its hours."""
    severity = _severity(entry.severity)
    bleeding = _severity(entry.bleeding) if entry.has("bleeding") else severity
    if not entry.has("days"):
        return Wound(severity, bleeding)
    for wound in earlier:
        if wound.severity is severity and days_to_heal(fighter, wound) == entry.days:
            earlier.remove(wound)
            return replace(wound, bleeding=bleeding)
    return Wound(severity, bleeding, (fighter.options.table[severity].days - entry.days) * DAY)
