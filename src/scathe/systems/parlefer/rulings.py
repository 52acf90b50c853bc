"""The game master's rulings: harm and healing from outside the rules, and corrections."""

from collections.abc import Mapping

from msgspec.structs import replace

from scathe.dice import HOUSE, Dice
from scathe.errors import BadInput
from scathe.rules import DAY, Action, Amount, Choice, Flag, Kind, OneOf, Parts, Record, State, Whole
from scathe.systems.parlefer.bleeding import staunched
from scathe.systems.parlefer.condition import (
    Fighter,
    Scene,
    Wound,
    days_to_heal,
    loss_a_minute,
    state,
    vitality_left,
    with_wounds,
)
from scathe.systems.parlefer.damage import severity_of
from scathe.systems.parlefer.harm import injury, lose, regain, suffer
from scathe.systems.parlefer.severity import CHOICES, Severity
from scathe.text import Text


class Hurting(Amount):
    kind = OneOf(
        "Kind",
        "type",
        "Art",
        among=(
            Choice("wound", "net damage, which makes a wound", "blessure", "Wunde"),
            Choice("vitality", "PV, without a wound", "PV", "vitalité", "Vitalität"),
        ),
        default="wound",
    )


def damage(scene: Scene, details: Hurting, dice: Dice) -> Scene:
    target = scene.target
    if details.kind == "vitality":
        return scene.but(target=lose(target, details.amount, dice))
    vigour = target.profile.performances.vigour
    severity = severity_of(details.amount, vigour, target.options, dice)
    if severity is Severity.NONE:
        return scene
    return scene.but(target=suffer(target, injury(severity, target.options), dice))


class Healing(Amount):
    wounds = Whole(
        "Wounds to heal",
        "blessures",
        "Wunden",
        least=0,
        default=0,
        help=Text("So many wounds are gone, the worst first."),
    )
    stop_bleeding = Flag("Stop the bleeding", "arrêter l’hémorragie", "Blutung stillen")


def heal(scene: Scene, details: Healing, dice: Dice) -> Scene:
    target, wounds = scene.target, list(scene.target.condition.wounds)
    if state(target) is State.DEAD:
        dice.forbid(Text("{target} is dead."))
    for wound in wounds[: details.wounds]:
        dice.note(HOUSE, "The {severity} wound of {target} is gone.", severity=wound.severity.label)
    target = with_wounds(target, wounds[details.wounds :])
    if details.stop_bleeding and loss_a_minute(target):
        dice.note(HOUSE, "{target} bleeds no more.")
        target = staunched(target)
    return scene.but(target=regain(target, details.amount, dice))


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
    vitality = Whole("PV left", "PV", "vitalité", "Vitalität")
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
    return {"vitality": vitality_left(fighter), "wounds": wounds}


def correct(scene: Scene, details: Correction, dice: Dice) -> Scene:
    target = scene.target
    if details.has("vitality"):
        most = target.profile.performances.vitality
        if details.vitality > most:
            fault = BadInput(
                "must be at most {most}, not {number}", most=most, number=details.vitality
            )
            raise fault.under("vitality")
        target = target.with_condition(lost=most - details.vitality)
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


RULINGS = (
    Action(
        id="damage",
        label=Text("Damage"),
        term="dégâts",
        basis=HOUSE,
        help=Text("Past armour: net damage that is compared with vigour, or a bare loss of PV."),
        cost=Text("free"),
        perform=damage,
        details=Hurting,
        kind=Kind.RULING,
    ),
    Action(
        id="heal",
        label=Text("Heal"),
        term="soins",
        basis=HOUSE,
        help=Text("Gives back PV, and may take away wounds or their bleeding."),
        cost=Text("free"),
        perform=heal,
        details=Healing,
        kind=Kind.RULING,
    ),
    Action(
        id="correct",
        label=Text("Correct"),
        term="corriger",
        basis=HOUSE,
        help=Text("Sets the PV and the wounds outright."),
        cost=Text("free"),
        perform=correct,
        details=Correction,
        kind=Kind.RULING,
        prefill=present,
    ),
)
