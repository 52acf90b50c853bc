"""The game master's rulings: harm from any cause, healing, and correcting the monitors."""

from scathe.dice import HOUSE, WRITTEN, Dice
from scathe.errors import BadInput
from scathe.rules import Action, Amount, Choice, Flag, Kind, OneOf, Record, State, Whole
from scathe.systems.oblivion.condition import Fighter, Scene, state
from scathe.systems.oblivion.harm import hurt, with_boxes
from scathe.text import Text


class Boxes(Amount):
    kind = OneOf(
        "Monitor", "Art", "type", default="physical",
        among=(
            Choice("physical", "physical", "körperlich", "physique"),
            Choice("mental", "mental", "geistig", "stun", "Betäubung", "Ausdauer"),
        ),
    )  # fmt: skip


class Correction(Record):
    physical = Whole(
        "Physical boxes", "körperlich", "physique", least=0, help=Text("With any overflow.")
    )
    mental = Whole("Mental boxes", "geistig", least=0)
    stable = Flag("Stabilised", "stabilised", "stabil", "stabilisiert", "stabilisé")


def damage(scene: Scene, details: Boxes, dice: Dice) -> Scene:
    is_mental = details.kind == "mental"
    return scene.but(target=hurt(scene.target, details.amount, dice, mental=is_mental))


def heal(scene: Scene, details: Boxes, dice: Dice) -> Scene:
    target = scene.target
    if state(target) is State.DEAD:
        dice.forbid(Text("{target} is dead."))
    physical, mental = target.condition.physical, target.condition.mental
    if details.kind == "mental":
        healed = min(details.amount, mental)
        mental -= healed
        dice.note(HOUSE, "{target} recovers {n} mental {n:box|boxes}.", n=healed)
    else:
        healed = min(details.amount, physical)
        physical -= healed
        dice.note(HOUSE, "{target} heals {n} physical {n:box|boxes}.", n=healed)
    return scene.but(target=_set(target, physical, mental))


def correct(scene: Scene, details: Correction, dice: Dice) -> Scene:
    wanted = Correction(**(present(scene.target) | details.plain()))
    boxes = scene.target.options.monitor_boxes
    if details.has("mental") and details.mental > boxes:
        raise BadInput("the monitor has only {boxes} boxes", boxes=boxes).under("mental")
    target = scene.target.with_condition(stable=wanted.stable)
    return scene.but(target=_set(target, wanted.physical, wanted.mental))


def _set(fighter: Fighter, physical: int, mental: int) -> Fighter:
    """The boxes alone say whether the fighter lives."""
    fighter = with_boxes(fighter, physical, mental).with_condition(dead=False)
    return fighter.with_condition(dead=state(fighter) is State.DEAD)


def present(fighter: Fighter) -> dict[str, object]:
    condition = fighter.condition
    mental = min(condition.mental, fighter.options.monitor_boxes)
    return {"physical": condition.physical, "mental": mental, "stable": condition.stable}


RULINGS = (
    Action(
        id="damage", label=Text("Damage"), term="Schaden", basis=WRITTEN, kind=Kind.RULING,
        aliases=("Dégâts",),
        help=Text("Boxes from a fall, a fire or any other cause, past armour and resistance."),
        details=Boxes, perform=damage,
    ),
    Action(
        id="heal", label=Text("Heal"), term="Heilen", basis=HOUSE, kind=Kind.RULING,
        aliases=("Guérir",),
        help=Text("Clears boxes at once, as a potion or a spell might."),
        details=Boxes, perform=heal,
    ),
    Action(
        id="correct", label=Text("Correct"), term="Korrigieren", basis=HOUSE, kind=Kind.RULING,
        aliases=("Corriger",),
        help=Text("Sets the monitors outright."),
        details=Correction, perform=correct, prefill=present,
    ),
)  # fmt: skip
