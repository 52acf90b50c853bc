"""The passing of time: wounds heal side by side by the day, and exhaustion by the hour."""

from msgspec import Struct
from msgspec.structs import replace

from scathe.dice import HOUSE, READING, WRITTEN, Basis, Dice, Sum, reading, tally
from scathe.rules import (
    DAY,
    HOUR,
    Aftermath,
    Choice,
    Flag,
    OneOf,
    Record,
    Recovery,
    Span,
    State,
    Whole,
    quoted,
)
from scathe.systems.zones.condition import (
    Fighter,
    Treatment,
    Wound,
    life_left,
    state,
    threshold_penalty,
)
from scathe.systems.zones.course import Course, Rate
from scathe.systems.zones.harm import is_fatal, settled
from scathe.systems.zones.options import Grade, Options
from scathe.systems.zones.rolls import HEALING, passes
from scathe.systems.zones.tables import D20, share_of
from scathe.systems.zones.treatments import HEAL_WOUNDS, first_treatment, skill_of
from scathe.text import Text

_RATES = {"sleep": Options.sleep_rate, "rest": Options.rest_rate}
WHILE_UNCONSCIOUS = Rate(1, Text("unconscious"), READING)


class Care(Record):
    rest = OneOf(
        "Rest",
        *("Ruhe", "repos"),
        among=(
            Choice("sleep", "good sleep", "good sleep", "Schlaf", "guter Schlaf",
                   "erholsamer Schlaf", "sommeil", "sommeil réparateur"),
            Choice("poor-sleep", "poor sleep", "schlechter Schlaf", "mauvais sommeil"),
            Choice("rest", "resting awake", "awake", "Ruhe", "repos"),
            Choice("active", "no rest", "none", "no rest", "keine", "keine Ruhe", "aktiv", "aucun"),
        ),
        default="rest",
        basis=WRITTEN,
        help=Text(
            "Good sleep removes {sleep} exhaustion an hour, and resting awake {rest}.",
            sleep=quoted(Options.sleep_rate), rest=quoted(Options.rest_rate),
        ),
    )  # fmt: skip
    tended = Flag(
        "Wounds tended daily",
        *("versorgt", "soigné"),
        basis=WRITTEN,
        help=Text("Fresh bandages, with no check. A healer who is named sees to it."),
    )
    bad_conditions = Flag(
        "Bad conditions",
        *("schlechte Bedingungen", "mauvaises conditions"),
        basis=READING,
        help=Text("In heat, cold or rain, light wounds heal 1 LP less a day."),
    )
    physician = Whole(
        "Hired physician",
        *("Arzt", "médecin"),
        basis=WRITTEN,
        help=Text("The Heal Wounds modifier of a physician who is not among the fighters."),
    )
    poor_sleep_rate = Whole(
        "Points an hour in poor sleep",
        *("Punkte pro Stunde", "points par heure"),
        least=0,
        most=3,
        default=2,
        basis=READING,
        help=Text("The game master decides, from 0 to 3."),
    )


class Ward(Struct, frozen=True):
    """What the patient has during a span. The defaults are those of a fight."""

    rest: Rate = Rate(0, Text("no rest"), READING)
    tended: bool = False
    bad_conditions: bool = False
    physician: Sum | None = None


class Prospect(Struct, frozen=True):
    """What one day does to a wound, and why. A physician's check may heal 1 LP more."""

    heals: int
    why: Text
    basis: Basis = READING
    physician: Sum | None = None


def ward_of(span: Span[Care], options: Options) -> Ward:
    if span.fighting:
        return Ward()
    care, healer, physician = span.care, span.healer, None
    if care.has("physician"):
        physician = tally(reading("physician", care.physician))
    elif healer and healer.profile.has("heal_wounds"):
        physician = skill_of(healer, HEAL_WOUNDS)
    tended = care.tended or healer is not None or physician is not None
    return Ward(_rate(care, options), tended, care.bad_conditions, physician)


def _rate(care: Care, options: Options) -> Rate:
    why = Care.rest.choices[care.rest].label
    if key := _RATES.get(care.rest):
        return Rate(getattr(options, key.name), why, options.basis_of(key))
    if care.rest == "active":
        return Rate(0, why, WRITTEN)
    return Rate(care.poor_sleep_rate, why, READING)


def prospect(wound: Wound, ward: Ward, options: Options) -> Prospect:
    """A day uses the class that the wound has before it heals."""
    grade = options.grade(wound.size)
    is_treated = wound.treatment is Treatment.TREATED or (
        wound.treatment is Treatment.STABILISED and not options.hard_check_needed
    )
    if grade is Grade.VERY_SEVERE:
        day = _very_severe(wound, is_treated, ward.physician, options)
    else:
        day = _lesser(grade, is_treated, ward, options)
    if wound.infection:
        why = Text("{why}, infected", why=day.why)
        return replace(day, heals=day.heals - wound.infection, why=why, basis=READING)
    return day


def _lesser(grade: Grade, is_treated: bool, ward: Ward, options: Options) -> Prospect:
    """Below severe, a wound heals by itself. Tending heals more, after a first treatment."""
    by_itself = grade < Grade.SEVERE
    if options.untreated_heals and ward.tended and not (by_itself or is_treated):
        skill = tally() if ward.physician is None else ward.physician
        if skill + D20 >= options.target_number:
            return Prospect(0, Text("tended, without a first treatment"), HOUSE, skill)
    heals = options.own_healing * by_itself + options.tended_healing * (ward.tended and is_treated)
    if not is_treated and (ward.tended or not by_itself):
        why, basis = Text("no successful first treatment"), READING
    else:
        why = Text("tended") if ward.tended else Text("not tended")
        basis = READING if grade is Grade.SCRATCH else WRITTEN
    rates = Options.own_healing, Options.tended_healing
    if ward.bad_conditions and by_itself:
        why = Text("{why}, bad conditions", why=why)
        return Prospect(max(0, heals - 1), why, options.basis(READING, *rates))
    return Prospect(heals, why, options.basis(basis, *rates))


def _very_severe(
    wound: Wound, is_treated: bool, physician: Sum | None, options: Options
) -> Prospect:
    if wound.treatment is Treatment.NONE:
        return Prospect(
            -options.worsening,
            Text("no successful first treatment"),
            options.basis(READING, Options.worsening),
        )
    if not is_treated:
        return Prospect(0, Text("merely stabilised"), WRITTEN)
    if physician is None:
        return Prospect(0, Text("no physician"), WRITTEN)
    if physician + D20 < options.target_number:
        return Prospect(0, Text("the physician's check cannot succeed"))
    return Prospect(0, Text("under a physician's care"), WRITTEN, physician)


def elapse(fighter: Fighter, span: Span[Care], dice: Dice) -> Fighter:
    """From one moment at which something changes to the next."""
    if state(fighter) is State.DEAD or not (
        fighter.condition.wounds or fighter.condition.exhaustion
    ):
        return fighter
    ward, course, before = ward_of(span, fighter.options), Course(fighter), fighter
    passed, fatal = 0, None
    while passed < span.seconds and not fatal and state(fighter) is not State.DEAD:
        rate = _rate_of(fighter, ward)
        seconds = min([span.seconds - passed, *_next_changes(fighter, ward)])
        passed += seconds
        rested = _rested(fighter, rate.points, seconds)
        course.rest(rate, fighter.condition.exhaustion, rested.condition.exhaustion)
        fighter, fatal = _aged(rested, ward, seconds, span.elapsed + passed, course, dice)
    course.tell(dice)
    return settled(before, fighter, dice, grown=fatal)


def next_change(fighter: Fighter, span: Span[Care]) -> int | None:
    """Exhaustion counts where it is gone, or where a penalty for low LP ends."""
    ward, exhaustion = ward_of(span, fighter.options), fighter.condition.exhaustion
    moments = _next_changes(fighter, ward)
    if exhaustion and (rate := _rate_of(fighter, ward).points):
        shares = (threshold.share for threshold in fighter.options.lowest_first)
        lacking = (share_of(fighter.profile.life, s) + 1 - life_left(fighter) for s in shares)
        points = min([exhaustion, *(points for points in lacking if points > 0)])
        moments.append(points * (HOUR // rate) - _so_far(fighter, rate))
    return min(moments, default=None)


def _rate_of(fighter: Fighter, ward: Ward) -> Rate:
    return ward.rest if state(fighter) is State.OK else WHILE_UNCONSCIOUS


def _next_changes(fighter: Fighter, ward: Ward) -> list[int]:
    """The seconds until each wound's day ends, if it can change, and until the fighter may wake."""
    condition, moments = fighter.condition, []
    for wound in condition.wounds:
        day = prospect(wound, ward, fighter.options)
        if day.heals or day.physician is not None:
            moments.append(DAY - wound.seconds)
        if wound.knockout:
            moments.append(wound.knockout)
    if 0 < (lacking := 1 - life_left(fighter)) <= condition.exhaustion:
        rate = WHILE_UNCONSCIOUS.points
        moments.append(lacking * HOUR // rate - _so_far(fighter, rate))
    return moments


def _so_far(fighter: Fighter, rate: int) -> int:
    """Another rate is another stretch, and what was begun in the last one is lost."""
    return fighter.condition.rested if fighter.condition.rest_rate == rate else 0


def _rested(fighter: Fighter, rate: int, seconds: int) -> Fighter:
    points, rested = divmod(_so_far(fighter, rate) + seconds, HOUR // rate) if rate else (0, 0)
    if points >= fighter.condition.exhaustion:
        return fighter.with_condition(exhaustion=0, rest_rate=0, rested=0)
    exhaustion = fighter.condition.exhaustion - points
    return fighter.with_condition(exhaustion=exhaustion, rest_rate=rate, rested=rested)


def _aged(
    fighter: Fighter, ward: Ward, seconds: int, passed: int, course: Course, dice: Dice
) -> tuple[Fighter, Wound | None]:
    """The fighter with every wound that much older, and one that has grown to kill, if any."""
    options, wounds, fatal = fighter.options, [], None
    for index, wound in enumerate(fighter.condition.wounds):
        days, into_day = divmod(wound.seconds + seconds, DAY)
        aged = replace(wound, seconds=into_day, knockout=max(0, wound.knockout - seconds))
        if days:  # several only for a wound that does not change
            day, last = prospect(wound, ward, options), -(-(passed - into_day) // DAY)
            heals = day.heals + _physician_heals(day.physician, last, options, dice)
            aged = replace(aged, size=max(0, wound.size - heals))
            course.days(index, wound, aged.size, day.why, day.basis, days, last)
            fatal = aged if heals < 0 and is_fatal(aged, options) else fatal
        wounds.append(aged)
    course.close([wound.size == 0 for wound in wounds])
    return fighter.with_condition(wounds=tuple(w for w in wounds if w.size)), fatal


def _physician_heals(skill: Sum | None, day: int, options: Options, dice: Dice) -> bool:
    if skill is None:
        return False
    needed = options.target_number
    label = Text("Care of {target}, day {day}, against {needed}", day=day, needed=needed)
    return passes(HEALING, label, skill, needed, dice)


def _physician(healer: Fighter) -> int:
    """Anybody can change bandages."""
    return skill_of(healer, HEAL_WOUNDS) if healer.profile.has("heal_wounds") else -D20


def _may_die(fighter: Fighter) -> bool:
    wounds = fighter.condition.wounds
    return any(prospect(wound, Ward(), fighter.options).heals < 0 for wound in wounds)


AFTERMATH = Aftermath(
    help=Text(
        "Those who stand and are best at Heal Wounds and at First Aid each have their one attempt "
        "at every wound. Then all wounds are tended daily."
    ),
    skill=_physician,
    first_aid=first_treatment,
    may_die=_may_die,
    treatments={"heal-wounds": "heal_wounds", "first-aid": "first_aid"},
)
RECOVERY = Recovery(
    elapse=elapse,
    care=Care,
    next_change=next_change,
    handicap=threshold_penalty,
    aftermath=AFTERMATH,
)
