"""Medicine: stabilising the dying, and treating wounds."""

from scathe.dice import WRITTEN, Dice, PoolDie, Sum, Term, tally, written
from scathe.rules import DAY, HOUR, Action, Kind, Record, State, Whole, situation
from scathe.systems.oblivion import rolls
from scathe.systems.oblivion.condition import Fighter, Scene, overflow, state
from scathe.systems.oblivion.costs import Cost, lacks, spend
from scathe.systems.oblivion.harm import with_boxes
from scathe.systems.oblivion.pools import Pool, attentive
from scathe.text import Text


class Aid(Record):
    modifier = Whole("Modifier", "Modifikator", "modificateur", least=-50, most=50, default=0)


class Treatment(Aid):
    hospital = Whole(
        "Dice for a hospital", "Krankenhaus", "Unterbringung", "hôpital", least=0, most=50,
        default=0, help=Text("What proper lodging adds to a treatment."),
    )  # fmt: skip


def hospital(dice: int) -> Term:
    return written("hospital", dice)


def needed_to_stabilise(patient: Fighter) -> int:
    return overflow(patient) + 1


def needed_to_treat(patient: Fighter) -> int:
    """The physical monitor's modifier; a wound below the first step still needs a success."""
    return max(1, patient.options.dice_lost(patient.condition.physical))


def medicine(dice: Sum, die: PoolDie, needed: int) -> Pool:
    return Pool(Text("Dice for Medicine on {target} ({needed} needed)", needed=needed), dice, die)


def stabilised(patient: Fighter, skill: Sum, dice: Dice) -> Fighter:
    """Stops the dying, and heals nothing."""
    needed = needed_to_stabilise(patient)
    if medicine(skill, patient.options.die, needed).roll(rolls.MEDICINE, dice) < needed:
        dice.note(WRITTEN, "{target} is still dying.")
        return patient
    dice.note(WRITTEN, "{target} is stabilised.")
    return patient.with_condition(stable=True, bled=0)


def boxes_healed(patient: Fighter, successes: int, needed: int) -> int:
    """One box, and one for each success to spare."""
    return min(patient.condition.physical, max(0, 1 + successes - needed))


def healed(patient: Fighter, boxes: int) -> Fighter:
    return with_boxes(patient, patient.condition.physical - boxes, patient.condition.mental)


def _stabilise(scene: Scene, details: Aid, dice: Dice) -> Scene:
    if state(scene.target) is not State.DYING:
        dice.forbid(Text("{target} is not dying."))
        return scene
    skill = tally(attentive(scene.as_read().actor, "medicine"), situation(details.modifier))
    if scene.target.options.most_successes(skill) < needed_to_stabilise(scene.target):
        dice.note(WRITTEN, "With so few dice, this cannot succeed.")
    patient = stabilised(scene.target, skill, dice)
    if scene.actor_id == scene.target_id:
        return scene.but(target=patient)
    healer = spend(scene.actor, Cost.COMPLEX, dice).with_turn(outmanoeuvred=0)
    return scene.but(actor=healer, target=patient)


def _treat(scene: Scene, details: Treatment, dice: Dice) -> Scene:
    patient = scene.target
    if reason := _untreatable(patient):
        dice.forbid(reason)
    if state(patient) is State.DEAD or not patient.condition.physical:
        return scene
    needed = needed_to_treat(patient)
    own = attentive(scene.actor, "medicine")
    skill = tally(own, hospital(details.hospital), situation(details.modifier))
    if patient.options.most_successes(skill) < needed:
        dice.note(WRITTEN, "With so few dice, this cannot succeed.")
    boxes = boxes_healed(
        patient, medicine(skill, patient.options.die, needed).roll(rolls.MEDICINE, dice), needed
    )
    if boxes:
        dice.note(WRITTEN, "{target} heals {n} physical {n:box|boxes}.", n=boxes)
    else:
        dice.note(WRITTEN, "The treatment fails. The next is possible in a day.")
    return scene.but(target=healed(patient, boxes).with_condition(treated=DAY, mended=0, tended=0))


def _untreatable(patient: Fighter) -> Text | None:
    condition = patient.condition
    if state(patient) is State.DEAD:
        return Text("{target} is dead.")
    if state(patient) is State.DYING:
        return Text("{target} must be stabilised first.")
    if not condition.physical:
        return Text("{target} has no physical wound.")
    if condition.treated:
        hours = -(-condition.treated // HOUR)
        return Text("{target} can be treated again in {n} {n:hour|hours}.", n=hours)
    return None


def _in_a_fight(actor: Fighter) -> Text | None:
    is_fighting = actor.turn.die is not None
    return Text("A treatment takes an hour; end the fight first.") if is_fighting else None


TREATMENTS = (
    Action(
        id="stabilise", label=Text("Stabilise"), term="Erste Hilfe", basis=WRITTEN,
        aliases=("stabilize", "stabilisieren", "stabiliser"),
        cost=Cost.COMPLEX.label, kind=Kind.TREATMENT, targeted=True,
        help=Text("Stops the dying with one success more than the overflow. It may be retried."),
        details=Aid, perform=_stabilise, bar=lambda actor: lacks(actor, Cost.COMPLEX),
    ),
    Action(
        id="treat", label=Text("Treat wounds"), term="Behandlung", basis=WRITTEN,
        aliases=("behandeln", "Wunden behandeln", "soigner", "soigner les blessures"),
        cost=Text("an hour, once a day"), kind=Kind.TREATMENT, targeted=True,
        help=Text(
            "Needs the physical modifier in successes. Heals a box, and one for each to spare."
        ),
        details=Treatment, perform=_treat, bar=_in_a_fight,
    ),
)  # fmt: skip
