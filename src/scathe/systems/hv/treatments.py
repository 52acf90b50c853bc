"""What one hero can do for another: first aid, treating wounds, and healing by magic."""

from scathe.dice import HOUSE, READING, WRITTEN, Dice, Term, tally
from scathe.errors import BadInput
from scathe.rules import Action, Flag, Kind, Record, Whole, quoted
from scathe.systems.hv import healing
from scathe.systems.hv.attributes import attribute
from scathe.systems.hv.condition import (
    ROWS,
    Fighter,
    Scene,
    counting_basis,
    is_injured,
    life_lost,
    marks,
    row,
    row_penalty,
)
from scathe.systems.hv.harm import settle
from scathe.systems.hv.options import Options
from scathe.systems.hv.own import talent_test
from scathe.systems.hv.profile import Profile
from scathe.text import Text, verbatim


class Treatment(Record):
    points = Whole(
        "Points left from Treat Wounds", "TaP", least=0,
        help=Text("If left out, the healer's talent is rolled on KL, CH and FF."),
    )  # fmt: skip
    difficulty = Whole("Difficulty", "Erschwernis", "difficulté", default=0)


class Magic(Record):
    injuries = Whole(
        "Injuries", "Verletzungen", "lésions", least=1,
        help=Text("How many to heal; by default, all. The cost is worked out."),
    )  # fmt: skip
    points = Whole(
        "Points", "Punkte", "AsP", "LeP", least=1,
        help=Text("Or the life points that the spell or potion would give back."),
    )  # fmt: skip
    remainder = Flag(
        "Roll for the remainder", "Rest", "reste",
        help=Text("Points left over may heal one more injury, by the dice variant."),
    )  # fmt: skip

    def check(self) -> None:
        if self.has("injuries") and self.has("points"):
            raise BadInput("give injuries or points, not both").under("points")


def _first_aid(scene: Scene, details: Record, dice: Dice) -> Scene:
    if healing.is_past_help(scene.target, dice):
        return scene
    patient = settle(scene.target, dice)
    if not healing.is_in_danger(patient):
        dice.forbid(Text("{target} needs no first aid."))
    return scene.but(target=healing.first_aid(patient, dice))


def _treat(scene: Scene, treatment: Treatment, dice: Dice) -> Scene:
    if healing.is_past_help(scene.target, dice):
        return scene
    patient = scene.target
    if not any(patient.condition.wounds):
        dice.forbid(Text("{target} has no wound."))
    elif patient.condition.tended:
        dice.forbid(Text("The wounds of {target} have been treated since the last night."))
    if treatment.has("points"):
        return scene.but(target=healing.treat(patient, treatment.points, dice))
    if points := _heilkunde(scene.actor, treatment.difficulty, dice):
        dice.note(READING, "The test succeeds with {n} TaP*.", n=points)
        return scene.but(target=healing.treat(patient, points, dice))
    dice.note(HOUSE, "The test fails, and can be tried again after the next night.")
    return scene.but(target=patient.with_condition(tended=True))


def _heilkunde(healer: Fighter, difficulty: int, dice: Dice) -> int:
    skill, place = healer.profile.treat_wounds, row(healer)
    values = [dice.show(verbatim(name), attribute(healer, name)) for name in ("KL", "CH", "FF")]
    points = tally(
        Term(Profile.treat_wounds.label, skill),
        Term(ROWS[place], -healer.options.penalties[place][1], row_penalty(healer).basis),
        *healer.modifiers(),
        Term(Text("difficulty"), -difficulty),
    )
    return talent_test(tuple(values), dice.show(Text("Points to spend"), points), skill, dice)


def _magic(scene: Scene, magic: Magic, dice: Dice) -> Scene:
    if healing.is_past_help(scene.target, dice):
        return scene
    patient = scene.target
    if not is_injured(patient):
        dice.forbid(Text("{target} has no injury."))
        return scene
    if magic.has("points"):
        use_remainder = magic.remainder or patient.options.healing == "dice"
        healed = healing.heal_points(patient, magic.points, use_remainder, dice)
        return _paid(scene.but(target=healed), magic.points, dice)
    if patient.options.counts_points:
        amount = cost = life_lost(patient)
        if magic.has("injuries"):
            amount = cost = min(cost, healing.magic_cost(magic.injuries, patient.options))
    else:
        amount = len(marks(patient))
        amount = min(amount, magic.injuries) if magic.has("injuries") else amount
        cost = healing.magic_cost(amount, patient.options)
    basis = patient.options.basis(counting_basis(patient), Options.magic_points)
    dice.note(basis, "That costs {cost} AsP.", cost=cost)
    return _paid(scene.but(target=healing.heal(patient, amount, dice)), cost, dice)


def _paid(scene: Scene, cost: int, dice: Dice) -> Scene:
    """From the healer's counter `AsP`, if they have one."""
    role = "target" if scene.actor_id == scene.target_id else "actor"
    healer: Fighter = getattr(scene, role)
    for counter, left in healer.counters():
        if counter.is_called("AsP"):
            if cost > left:
                dice.forbid(Text("{actor} has only {left} AsP.", left=left))
            return scene.but(**{role: healer.with_left(counter, max(0, left - cost))})
    return scene


TREATMENTS = (
    Action(
        id="first-aid", label=Text("First aid"), term="Erste Hilfe", basis=HOUSE,
        aliases=("Premiers soins",),
        cost=Text("as the game master rules"),
        help=Text("Enter it once it has succeeded. It stops the countdown and any bleeding."),
        kind=Kind.TREATMENT, perform=_first_aid, targeted=True, common=True,
    ),
    Action(
        id="treat", label=Text("Treat wounds"), term="Heilkunde Wunden", basis=HOUSE,
        aliases=("Wunden behandeln", "Soigner les blessures"),
        cost=Text("once a day for each patient"),
        help=Text("The points left ease the nightly KO tests; enough heal a wound at once."),
        kind=Kind.TREATMENT, details=Treatment, perform=_treat, targeted=True,
    ),
    Action(
        id="magic", label=Text("Magical healing"), term="Magische Heilung", basis=WRITTEN,
        aliases=("Guérison magique",),
        cost=Text("{n} points for two injuries", n=quoted(Options.magic_points)),
        help=Text("A spell such as Balsam, or a potion."),
        kind=Kind.TREATMENT, details=Magic, perform=_magic, targeted=True,
    ),
)  # fmt: skip
