"""The ruling `correct`: PV and wounds, set outright."""

from collections.abc import Mapping, Sequence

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
        target = with_wounds(target, _wounds(target, details.wounds))
    return scene.but(target=target)


def _wounds(fighter: Fighter, entries: Sequence[WoundEntry]) -> list[Wound]:
    """A wound whose days stay the same is one of the earlier ones, and keeps its hours."""
    earlier, wounds, others = list(fighter.condition.wounds), [], []
    for entry in entries:
        same = [w for w in _with_days(fighter, earlier, entry) if w.severity.key == entry.severity]
        if same:
            earlier.remove(same[0])
            wounds.append(replace(same[0], bleeding=_bleeding(entry)))
        else:
            others.append(entry)
    return wounds + [_changed(fighter, entry, earlier) for entry in others]


def _with_days(fighter: Fighter, wounds: Sequence[Wound], entry: WoundEntry) -> list[Wound]:
    return [w for w in wounds if entry.has("days") and days_to_heal(fighter, w) == entry.days]


def _changed(fighter: Fighter, entry: WoundEntry, earlier: list[Wound]) -> Wound:
    """Where only the severity of an earlier wound is another, its bleeding and days follow it."""
    severity = _severity(entry.severity)
    for wound in _with_days(fighter, earlier, entry):
        if entry.has("bleeding") and entry.bleeding == wound.bleeding.key:
            earlier.remove(wound)
            is_fresh = wound.bleeding is wound.severity
            return Wound(
                severity, severity if is_fresh else min(severity, wound.bleeding), wound.age
            )
    days_past = fighter.options.table[severity].days - entry.days if entry.has("days") else 0
    return Wound(severity, _bleeding(entry), days_past * DAY)


def _bleeding(entry: WoundEntry) -> Severity:
    bleeding = _severity(entry.bleeding if entry.has("bleeding") else entry.severity)
    if bleeding > _severity(entry.severity):
        raise BadInput("the bleeding cannot be worse than its wound").under("wounds")
    return bleeding
