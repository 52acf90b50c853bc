"""Time: bleeding and the countdown by the round, and healing by the night."""

from scathe.dice import (
    HOUSE,
    READING,
    WRITTEN,
    Dice,
    Formula,
    Role,
    Sum,
    house,
    parse_formula,
    reading,
    tally,
    written,
)
from scathe.rules import DAY, HOUR, Aftermath, Code, Flag, Record, Recovery, Span, State, Whole
from scathe.systems.hv import healing, rolls
from scathe.systems.hv.blows import Blow, describe
from scathe.systems.hv.condition import (
    ROUND,
    Fighter,
    is_injured,
    row_penalty,
    state,
    wound_penalties,
    zones_of,
)
from scathe.systems.hv.harm import injure, settle, tell
from scathe.text import Text

NIGHT = 8 * HOUR


class Care(Record):
    first_aid = Flag(
        "First aid", "Erste Hilfe", "premiers soins",
        help=Text("Bleeding and the countdown are stopped before the time passes."),
    )  # fmt: skip
    points = Whole(
        "Points left from Treat Wounds", "TaP", "Heilkunde Wunden", least=0, default=0,
        help=Text("A treatment as the rest begins, unless one as good still holds."),
    )  # fmt: skip
    bad_conditions = Flag(
        "Poor conditions", "poor", "schlechte Bedingungen", "mauvaises conditions",
        help=Text("Nothing heals without a night in reasonable conditions."),
    )  # fmt: skip
    regeneration = Code[Formula](
        "Regeneration", "régénération", read=parse_formula, example="1W6+2", default="1W6",
        help=Text("What a night heals in DSA: for the dice variant, and for life points."),
    )  # fmt: skip


def elapse(fighter: Fighter, span: Span[Care], dice: Dice) -> Fighter:
    """Whoever bleeds or is dying finds no rest: unhelped, both end in death."""
    fighter = settle(fighter, dice)
    if span.care.first_aid and not span.fighting:
        fighter = healing.first_aid(fighter, dice)
    if span.care.points > fighter.condition.treatment and not span.fighting:
        fighter = healing.treat(fighter, span.care.points, dice)
    if healing.is_in_danger(fighter):
        return _ebb(fighter, span.seconds, dice)
    if span.fighting or not _ails(fighter):
        return fighter.with_condition(rested=0)
    if span.care.bad_conditions:
        dice.note(WRITTEN, "{target} cannot heal in poor conditions.")
        return fighter.with_condition(rested=0)
    return _rest(fighter, span, dice)


def next_change(fighter: Fighter, span: Span[Care]) -> int | None:
    condition, care = fighter.condition, span.care
    in_danger = healing.is_in_danger(fighter)
    lacks_countdown = state(fighter) is State.DYING and not (condition.stable or in_danger)
    awaits_treatment = care.points > condition.treatment and any(condition.wounds)
    if lacks_countdown or awaits_treatment or (in_danger and care.first_aid):
        return ROUND  # these come first in any span
    if in_danger:
        interval = fighter.options.bleeding_rounds * ROUND
        bleeds = None if condition.bleeding is None else interval - condition.bleeding
        return min(wait for wait in (bleeds, condition.countdown) if wait is not None)
    return _until_morning(fighter) if _ails(fighter) and not care.bad_conditions else None


def _until_morning(fighter: Fighter) -> int:
    """The first night is over after 8 hours of rest, and each further one a day later."""
    return (NIGHT - fighter.condition.rested - 1) % DAY + 1


def _ebb(fighter: Fighter, seconds: int, dice: Dice) -> Fighter:
    before, interval, bled = fighter, fighter.options.bleeding_rounds * ROUND, 0
    countdown = fighter.condition.countdown
    while seconds and healing.is_in_danger(fighter):
        bleeding, countdown = fighter.condition.bleeding, fighter.condition.countdown
        step = min(seconds, seconds if countdown is None else countdown)
        if bleeding is not None:
            step = min(step, max(0, interval - bleeding))
            bleeding += step
        seconds -= step
        countdown = None if countdown is None else countdown - step
        fighter = fighter.with_condition(
            bleeding=bleeding, countdown=countdown, dead=countdown == 0
        )
        if bleeding is not None and bleeding >= interval and countdown != 0:
            fighter = injure(fighter.with_condition(bleeding=0), _blood(fighter, 1), dice)
            bled += 1
        fighter = settle(fighter, dice)
    if bled:
        dice.note(HOUSE, "{target} bleeds: {harm}.", harm=describe(_blood(fighter, bled)))
    if countdown == 0:
        dice.note(WRITTEN, "The countdown of {target} has run out.")
    tell(before, fighter, dice)
    return fighter


def _blood(fighter: Fighter, times: int) -> Blow:
    in_points = fighter.options.counts_points
    return Blow(points=times * fighter.options.bled_points) if in_points else Blow(times)


def _ails(fighter: Fighter) -> bool:
    condition = fighter.condition
    return not condition.dead and (
        is_injured(fighter) or condition.senseless or any(condition.wounds)
    )


def _rest(fighter: Fighter, span: Span[Care], dice: Dice) -> Fighter:
    rested, nightfall = fighter.condition.rested, _until_morning(fighter)
    nights = range(nightfall, span.seconds + 1, DAY)
    tested: Sum | None = None
    for number in range(1, len(nights) + 1):
        dice.note(WRITTEN, "Night {number} for {target}:", number=number)
        fighter, tested = _night(fighter, span.care, tested, dice)
        if not _ails(fighter):
            return fighter.with_condition(rested=0)
    if not nights and span.seconds >= HOUR:
        hours = -(-(nightfall - span.seconds) // HOUR)
        dice.note(READING, "{target} heals next after {n} more {n:hour|hours} of rest.", n=hours)
        if rested >= NIGHT:
            dice.note(READING, "Nights are 24 hours apart: let 1 day pass for each further one.")
    return fighter.with_condition(rested=(rested + span.seconds) % DAY)


def _night(
    fighter: Fighter, care: Care, tested: Sum | None, dice: Dice
) -> tuple[Fighter, Sum | None]:
    """Also gives the value of the KO test for a wound, which is shown only when it changes."""
    if is_injured(fighter):
        fighter = healing.heal(fighter, _regeneration(fighter, care.regeneration, dice), dice)
    if (place := healing.worst_zone(fighter)) is not None:
        last, tested = tested, _against_wound(fighter, place)
        if last is None or last.terms != tested.terms:
            dice.show(Text("KO for a wound"), tested, Role.TARGET)
            if tested <= 1:
                dice.note(READING, "Only a 1 can heal it without better treatment.")
        if rolls.passes(rolls.WOUND_HEALING, tested, dice):
            fighter = healing.heal_wound(fighter, place, dice)
    if fighter.condition.senseless:
        dice.note(HOUSE, "A night's rest ends the unconsciousness of a third wound.")
    return fighter.with_condition(senseless=False, tended=False), tested


def _regeneration(fighter: Fighter, formula: Formula, dice: Dice) -> int:
    """A fixed number of injuries; or what DSA gives, which is one point more on a KO test."""
    options = fighter.options
    if options.healing == "simple" and not options.counts_points:
        return options.nightly_injuries
    value = dice.show(Text("KO to regenerate"), _constitution(fighter), Role.TARGET)
    extra = int(rolls.passes(rolls.REGENERATION_TEST, value, dice))
    if not options.counts_points:
        return healing.injuries_for_dice(formula.count, formula.constant + extra, dice)
    points = tally(
        written("dice", dice.total(rolls.HEALING, formula.count, formula.sides)),
        written("regeneration", formula.constant),
        reading("KO test", extra),
    )
    return max(0, dice.show(Text("Regeneration"), points, Role.TARGET))


def _against_wound(fighter: Fighter, place: int) -> Sum:
    difficulty = healing.wound_difficulty(fighter, place)
    return tally(
        _constitution(fighter),
        house("worst zone: {zone}", -difficulty, zone=zones_of(fighter)[place].label),
        reading("treatment", fighter.condition.treatment),
    )


def _constitution(fighter: Fighter) -> Sum:
    return tally(
        written("KO", fighter.profile.constitution),
        row_penalty(fighter),
        *wound_penalties(fighter, "constitution"),
        *fighter.modifiers(rolls.REGENERATION_TEST.name),
    )


def _may_die(fighter: Fighter) -> bool:
    is_dying = state(fighter) is State.DYING and not fighter.condition.stable
    return is_dying or healing.is_in_danger(fighter)


AFTERMATH = Aftermath(
    help=Text(
        "If anybody stands, first aid stops all bleeding and every countdown at once: these rules "
        "have no roll for it, so it is taken to succeed. No wound is treated, and no magic heals."
    ),
    first_aid=lambda patient, standing, dice: healing.first_aid(settle(patient, dice), dice),
    may_die=_may_die,
    treatments={"first-aid": ""},
)
RECOVERY = Recovery(
    elapse=elapse, care=Care, next_change=next_change, handicap=None, aftermath=AFTERMATH
)
