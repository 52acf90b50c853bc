"""The game master's rulings: harm and healing from outside the rules, and corrections."""

from scathe.dice import HOUSE, Dice
from scathe.rules import Action, Amount, Choice, Flag, Kind, OneOf, State, Whole
from scathe.systems.parlefer.bleeding import staunched
from scathe.systems.parlefer.condition import (
    Scene,
    loss_a_minute,
    state,
    with_wounds,
)
from scathe.systems.parlefer.correction import Correction, correct, present
from scathe.systems.parlefer.damage import severity_of
from scathe.systems.parlefer.harm import injury, lose, regain, suffer
from scathe.systems.parlefer.severity import Severity
from scathe.text import Text


class Damage(Amount):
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


def damage(scene: Scene, details: Damage, dice: Dice) -> Scene:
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


RULINGS = (
    Action(
        id="damage",
        label=Text("Damage"),
        term="dégâts",
        aliases=("Schaden",),
        basis=HOUSE,
        help=Text("Past armour: net damage that is compared with vigour, or a bare loss of PV."),
        perform=damage,
        details=Damage,
        kind=Kind.RULING,
    ),
    Action(
        id="heal",
        label=Text("Heal"),
        term="soins",
        aliases=("Heilen", "Soigner"),
        basis=HOUSE,
        help=Text("Gives back PV, and may take away wounds or their bleeding."),
        perform=heal,
        details=Healing,
        kind=Kind.RULING,
    ),
    Action(
        id="correct",
        label=Text("Correct"),
        term="corriger",
        aliases=("Korrigieren",),
        basis=HOUSE,
        help=Text("Sets the PV and the wounds outright."),
        perform=correct,
        details=Correction,
        kind=Kind.RULING,
        prefill=present,
    ),
)
