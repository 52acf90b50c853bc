"""Tending a bleeding: the patient's own roll to stabilise, and surgery."""

from scathe.dice import WRITTEN, Dice
from scathe.rules import Action, Kind, Record, State, Then, Whole
from scathe.systems.parlefer import bleeding
from scathe.systems.parlefer.condition import (
    Fighter,
    Scene,
    loss_a_minute,
    state,
)
from scathe.text import Text


class Treatment(Record):
    modifier = Whole("Modifier", "Modifikator", "modificateur", default=0)


def stabilise(scene: Scene, details: Treatment, dice: Dice) -> Scene:
    patient = scene.target
    if not _needs_treatment(patient, dice):
        return scene
    if scene.actor_id != scene.target_id and state(scene.actor) is not State.OK:
        dice.forbid(Text("{actor} is {state}.", state=state(scene.actor).label))
    if patient.condition.has_rolled:
        dice.forbid(Text("{target} has rolled to stabilise in this minute; let a minute pass."))
    patient = bleeding.stabilise(patient.with_condition(has_rolled=True), details.modifier, dice)
    return scene.but(target=patient, then=Then.END)


def operate(scene: Scene, details: Treatment, dice: Dice) -> Scene:
    patient = scene.target
    if not _needs_treatment(patient, dice):
        return scene
    if patient.condition.was_operated:
        dice.forbid(Text("Surgery on {target} was tried in this minute; let a minute pass."))
    patient = patient.with_condition(was_operated=True)
    patient = bleeding.operate(scene.actor, patient, details.modifier, dice)
    return scene.but(target=patient, then=Then.END)


def _needs_treatment(patient: Fighter, dice: Dice) -> bool:
    if state(patient) is State.DEAD:
        dice.forbid(Text("{target} is dead."))
    elif not loss_a_minute(patient):
        dice.forbid(Text("{target} is not bleeding."))
    return loss_a_minute(patient) > 0


TREATMENTS = (
    Action(
        id="stabilise",
        label=Text("Stabilise"),
        term="stabilisation",
        aliases=("Stabilisieren", "Stabiliser", "stabilize"),
        basis=WRITTEN,
        help=Text(
            "The patient rests and makes this minute's roll now, under the mean of RE and SA. "
            "A success lowers the bleeding by one level."
        ),
        cost=Text("once a minute; in a fight, the turn"),
        perform=stabilise,
        details=Treatment,
        kind=Kind.TREATMENT,
        targeted=True,
        while_down=True,
        bar=lambda actor: Text("{actor} is dead.") if state(actor) is State.DEAD else None,
    ),
    Action(
        id="surgery",
        label=Text("Surgery"),
        term="chirurgie",
        basis=WRITTEN,
        help=Text(
            "Stops all the patient's bleeding; the test of the skill is a house rule. "
            "Wounds and their penalty stay."
        ),
        cost=Text("once a minute; in a fight, the turn"),
        perform=operate,
        details=Treatment,
        kind=Kind.TREATMENT,
        targeted=True,
        common=True,
    ),
)
