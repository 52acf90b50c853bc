"""First treatment: one attempt for each wound and skill, rolled by the game master."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from scathe.dice import READING, WRITTEN, Dice, Sum, Term, house, tally
from scathe.errors import BadInput
from scathe.rules import Action, Kind, Pick, Record, State, Whole, situation
from scathe.systems.zones.condition import (
    Fighter,
    Scene,
    Treatment,
    Wound,
    described,
    state,
    threshold_penalty,
    wounds_of_target,
)
from scathe.systems.zones.harm import settled
from scathe.systems.zones.options import Grade, Options
from scathe.systems.zones.rolls import HEALING, with_die
from scathe.systems.zones.schedule import spent
from scathe.systems.zones.tables import D20
from scathe.text import Text


class Check(Struct, frozen=True):
    steps: int = 0  # harder than normal
    achieves: Treatment = Treatment.TREATED


class Skill(Struct, frozen=True):
    name: str
    key: str  # in the profile
    label: Text
    checks: Mapping[Grade, Check]


FIRST_AID = Skill(
    "first-aid",
    "first_aid",
    Text("First Aid"),
    {
        Grade.SCRATCH: Check(),
        Grade.LIGHT: Check(),
        Grade.VERY_SEVERE: Check(achieves=Treatment.STABILISED),
    },
)
HEAL_WOUNDS = Skill(
    "heal-wounds",
    "heal_wounds",
    Text("Heal Wounds"),
    {Grade.SEVERE: Check(), Grade.VERY_SEVERE: Check(steps=1)},
)


class Dressing(Record):
    wound = Pick(
        "Wound",
        "Wunde",
        "blessure",
        among=wounds_of_target,
        help=Text("By its number. If empty, the worst that this skill can still treat."),
    )
    modifier = Whole("Modifier", "Modifikator", "modificateur", default=0)


def skill_of(healer: Fighter, skill: Skill) -> Sum:
    value = Term(skill.label, getattr(healer.profile, skill.key), READING)
    return tally(value, house("low LP", threshold_penalty(healer)), *healer.modifiers(HEALING.name))


def treat(
    healer: Fighter, patient: Fighter, skill: Skill, details: Dressing, dice: Dice
) -> Fighter:
    options, wounds = patient.options, patient.condition.wounds
    if not wounds:
        raise BadInput("there is no wound to treat, and no skill heals exhaustion").under("target")
    if state(patient) is State.DEAD:
        dice.forbid(Text("{target} is dead."))
    index = int(details.wound) - 1 if details.has("wound") else _most_urgent(patient, skill)
    wound = wounds[index]
    if objection := _objection(wound, skill, options):
        dice.forbid(objection)
    modifier = tally(skill_of(healer, skill), situation(details.modifier))
    wound = _attempt(wound, skill, modifier, options, dice)
    return settled(patient, with_wound(patient, index, wound), dice)


def first_treatment(patient: Fighter, helpers: Sequence[Fighter], dice: Dice) -> Fighter:
    """Every attempt that is still open, each by the helper who is best at it."""
    before, options = patient, patient.options
    for skill in (HEAL_WOUNDS, FIRST_AID):
        if able := [skill_of(helper, skill) for helper in helpers if helper.profile.has(skill.key)]:
            for index, wound in reversed(list(enumerate(patient.condition.wounds))):
                if _objection(wound, skill, options) is None:
                    treated = _attempt(wound, skill, max(able), options, dice)
                    patient = with_wound(patient, index, treated)
    return settled(before, patient, dice)


def with_wound(patient: Fighter, index: int, wound: Wound) -> Fighter:
    """That wound in the place of the former, or gone if it has closed."""
    wounds = patient.condition.wounds
    kept = (wound,) if wound.size > 0 else ()
    return patient.with_condition(wounds=(*wounds[:index], *kept, *wounds[index + 1 :]))


def _most_urgent(patient: Fighter, skill: Skill) -> int:
    def urgency(index: int) -> tuple[bool, bool, int]:
        wound = patient.condition.wounds[index]
        suits = patient.options.grade(wound.size) in skill.checks
        return _objection(wound, skill, patient.options) is None, suits, wound.size

    return max(range(len(patient.condition.wounds)), key=urgency)


def _objection(wound: Wound, skill: Skill, options: Options) -> Text | None:
    which = described(wound, options)
    if options.grade(wound.size) not in skill.checks:
        other = HEAL_WOUNDS if skill is FIRST_AID else FIRST_AID
        return Text("This calls for {skill}: {wound}.", skill=other.label, wound=which)
    if skill.name in wound.tried:
        return Text("{skill} has had its one attempt: {wound}.", skill=skill.label, wound=which)
    if wound.treatment is Treatment.TREATED:
        return Text("This has had its first treatment: {wound}.", wound=which)
    return None


def _attempt(wound: Wound, skill: Skill, modifier: Sum, options: Options, dice: Dice) -> Wound:
    check = skill.checks.get(options.grade(wound.size), Check())
    needed = options.target_number + options.step * check.steps
    dice.note(
        READING,
        "A hard check against {needed}: {wound}."
        if check.steps
        else "A normal check against {needed}: {wound}.",
        needed=needed,
        wound=described(wound, options),
    )
    total = dice.show(skill.label, with_die(dice.total(HEALING, 1, D20), modifier))
    wound = replace(wound, tried=tuple(sorted({*wound.tried, skill.name})))
    if total < needed:
        dice.note(READING, "The treatment fails, and this skill has no second attempt.")
        return wound
    if check.achieves is Treatment.STABILISED and wound.treatment is not Treatment.TREATED:
        dice.note(WRITTEN, "The wound is stabilised: it no longer worsens.")
        return replace(wound, treatment=Treatment.STABILISED, knockout=0)
    steps = (total - needed) // options.step if check.achieves is Treatment.TREATED else 0
    if healed := min(steps, wound.size):
        dice.note(
            options.basis_of(Options.step),
            "The treatment succeeds, and heals 1 LP for each full {n} above: {before} → {after}.",
            n=options.step,
            before=wound.size,
            after=wound.size - healed,
        )
    else:
        dice.note(WRITTEN, "The treatment succeeds.")
    return replace(wound, size=wound.size - healed, treatment=Treatment.TREATED, knockout=0)


def _acted(scene: Scene) -> Scene:
    if scene.actor_id == scene.target_id:
        return scene.but(target=scene.target.with_turn(acted=True))
    return scene.but(actor=scene.actor.with_turn(acted=True))


def _treatment(skill: Skill, term: str, alias: str, help: Text) -> Action:
    def perform(scene: Scene, details: Dressing, dice: Dice) -> Scene:
        return _acted(scene.but(target=treat(scene.actor, scene.target, skill, details, dice)))

    return Action(
        id=skill.name,
        label=skill.label,
        term=term,
        aliases=(alias,),
        help=help,
        basis=WRITTEN,
        kind=Kind.TREATMENT,
        targeted=True,
        cost=Text("in a fight, the round's action"),
        details=Dressing,
        perform=perform,
        bar=spent,
    )


TREATMENTS = (
    _treatment(
        FIRST_AID,
        "Erste Hilfe",
        "premiers soins",
        Text("First treatment of a scratch or light wound. Stops a very severe one worsening."),
    ),
    _treatment(
        HEAL_WOUNDS,
        "Heilen von Wunden",
        "soin des blessures",
        Text("First treatment of a severe wound, or with a hard check of a very severe one."),
    ),
)
