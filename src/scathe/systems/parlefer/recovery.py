"""Time: bleeding by the minute, then PV by the day and wounds by their healing times."""

from msgspec import Struct
from msgspec.structs import replace

from scathe.dice import HOUSE, WRITTEN, Dice
from scathe.rules import DAY, MINUTE, Aftermath, Choice, OneOf, Record, Recovery, Span, State, Whole
from scathe.systems.parlefer.bleeding import (
    exert,
    operate,
    reopened,
    stabilise,
    stabilising_score,
    surgery_score,
)
from scathe.systems.parlefer.condition import (
    Fighter,
    bleeding_levels,
    days_to_heal,
    death_at,
    loss_a_minute,
    minutes_until,
    penalty,
    seconds_to_heal,
    state,
    vitality_left,
    with_wounds,
)
from scathe.systems.parlefer.harm import lose, regain
from scathe.systems.parlefer.options import Options
from scathe.systems.parlefer.rolls import can_succeed
from scathe.text import Text


class Care(Record):
    rest = OneOf(
        "Activity",
        "activity",
        "activité",
        "Tätigkeit",
        among=(
            Choice("rest", "at rest", "repos", "Ruhe"),
            Choice("active", "up and about", "actif", "aktiv"),
            Choice("exertion", "heavy exertion", "effort", "effort violent", "Anstrengung"),
        ),
        default="rest",
        help=Text("Only rest stabilises and restores PV. Heavy exertion brings bleeding back."),
    )
    modifier = Whole("Modifier to stabilising and surgery", "modificateur", default=0)


class _Bedside(Struct, frozen=True):
    care: Care
    healer: Fighter | None
    tends_self: bool

    def is_resting(self, patient: Fighter) -> bool:
        return self.care.rest == "rest" or state(patient) is not State.OK

    def is_straining(self, patient: Fighter) -> bool:
        return self.care.rest == "exertion" and state(patient) is State.OK

    def surgeon(self, patient: Fighter) -> Fighter | None:
        healer = patient if self.tends_self else self.healer
        can_operate = healer and state(healer) is State.OK and not self.is_straining(patient)
        return healer if can_operate else None


def elapse(fighter: Fighter, span: Span[Care], dice: Dice) -> Fighter:
    if span.fighting or not (fighter.condition.lost or fighter.condition.wounds):
        return fighter
    bedside, passed = _Bedside(span.care, span.healer, span.healer is fighter), 0
    while passed < span.seconds and state(fighter) is not State.DEAD:
        if bedside.is_straining(fighter):
            fighter = exert(fighter, dice)
        if loss_a_minute(fighter):
            seconds = min(span.seconds - passed, _bleeds_for(fighter, bedside))
            fighter = _bleed(fighter, seconds, bedside, dice)
        else:
            seconds = min(span.seconds - passed, _lies_for(fighter, span.care) or span.seconds)
            fighter = _rest(fighter, seconds, dice) if bedside.is_resting(fighter) else fighter
        passed += seconds
        fighter = _age(fighter, seconds, span.elapsed + passed, dice)
    return fighter


def next_change(fighter: Fighter, span: Span[Care]) -> int | None:
    bedside, condition = _Bedside(span.care, span.healer, tends_self=False), fighter.condition
    if bedside.is_straining(fighter):
        fighter = reopened(fighter)
    if loss_a_minute(fighter):
        falls = minutes_until(0, fighter) * MINUTE - condition.bled
        return min(_bleeds_for(fighter, bedside), falls if state(fighter) is State.OK else DAY)
    moments = [seconds_to_heal(fighter, wound) for wound in condition.wounds]
    recovery = fighter.profile.performances.recovery
    if condition.lost and recovery and bedside.is_resting(fighter):
        lacking = condition.lost if state(fighter) is State.OK else 1 - vitality_left(fighter)
        moments.append(-(-lacking // recovery) * DAY - condition.rested)
    return min(moments, default=None)


def _has_hope(fighter: Fighter, bedside: _Bedside) -> bool:
    """Whether anything can lower the bleeding in this minute."""
    surgeon, modifier = bedside.surgeon(fighter), bedside.care.modifier
    if surgeon and (
        fighter.options.surgery == "certain"
        or can_succeed(surgery_score(surgeon, fighter, modifier), fighter.options)
    ):
        return True
    scores = (stabilising_score(fighter, level, modifier) for level in bleeding_levels(fighter))
    return bedside.is_resting(fighter) and any(can_succeed(s, fighter.options) for s in scores)


def _bleeds_for(fighter: Fighter, bedside: _Bedside) -> int:
    """The seconds until the next roll, or without one, until they fall, die or a wound heals."""
    minutes = 1
    if not _has_hope(fighter, bedside):
        minutes = minutes_until(death_at(fighter) if bedside.is_resting(fighter) else 0, fighter)
    healing = min(seconds_to_heal(fighter, wound) for wound in fighter.condition.wounds)
    return min(minutes * MINUTE - fighter.condition.bled, healing)


def _bleed(fighter: Fighter, seconds: int, bedside: _Bedside, dice: Dice) -> Fighter:
    minutes, bled = divmod(fighter.condition.bled + seconds, MINUTE)
    if bedside.is_resting(fighter):
        # These minutes count towards a day of rest, but no day restores PV while they bleed.
        fighter = fighter.with_condition(rested=(fighter.condition.rested + seconds) % DAY)
    if not minutes:
        return fighter.with_condition(bled=bled)
    if not _has_hope(fighter, bedside):
        if bedside.is_resting(fighter):
            basis = HOUSE if fighter.options.stabilising_penalty else WRITTEN
            dice.note(basis, "No roll can lower the bleeding of {target}: it takes a surgeon.")
        fighter = _lose_blood(fighter, minutes, dice)
    elif fighter.options.roll_first:
        fighter = _lose_blood(_tend(fighter, bedside, dice), minutes, dice)
    else:
        fighter = _tend(_lose_blood(fighter, minutes, dice), bedside, dice)
    return fighter.with_condition(bled=bled, has_rolled=False, was_operated=False)


def _lose_blood(fighter: Fighter, minutes: int, dice: Dice) -> Fighter:
    if not (loss := loss_a_minute(fighter)):
        return fighter
    dice.note(
        fighter.options.basis_of_bleeding(*bleeding_levels(fighter)),
        "{target} bleeds for {minutes} {minutes:minute|minutes}, at {loss} PV a minute.",
        minutes=minutes,
        loss=loss,
    )
    return lose(fighter, minutes * loss, dice)


def _tend(fighter: Fighter, bedside: _Bedside, dice: Dice) -> Fighter:
    """The minute's surgery and stabilising, unless they were tried earlier in it."""
    if state(fighter) is State.DEAD:
        return fighter
    if (surgeon := bedside.surgeon(fighter)) and not fighter.condition.was_operated:
        fighter = operate(surgeon, fighter, bedside.care.modifier, dice)
    if bedside.is_resting(fighter) and not fighter.condition.has_rolled:
        fighter = stabilise(fighter, bedside.care.modifier, dice)
    return fighter


def _lies_for(fighter: Fighter, care: Care) -> int | None:
    """The seconds until one who rests only while unconscious comes round, and gets up."""
    recovery = fighter.profile.performances.recovery
    if care.rest == "rest" or state(fighter) is State.OK or not recovery:
        return None
    return (-vitality_left(fighter) // recovery + 1) * DAY - fighter.condition.rested


def _rest(fighter: Fighter, seconds: int, dice: Dice) -> Fighter:
    if not fighter.condition.lost:
        return fighter
    recovery = fighter.profile.performances.recovery
    days, rested = divmod(fighter.condition.rested + seconds, DAY)
    fighter = fighter.with_condition(rested=rested)
    if days and not recovery:
        dice.note(HOUSE, "With a recovery of 0, rest restores no PV to {target}.")
    elif days:
        days = min(days, -(-fighter.condition.lost // recovery))
        dice.note(
            HOUSE,
            "{target} rests for {days} {days:day|days}, at {recovery} PV a day.",
            days=days,
            recovery=recovery,
        )
    return regain(fighter, days * recovery, dice)


def _age(fighter: Fighter, seconds: int, passed: int, dice: Dice) -> Fighter:
    """`passed` is the time of the whole rest so far, these seconds included."""
    if state(fighter) is State.DEAD:
        return fighter
    wounds = []
    for wound in sorted(fighter.condition.wounds, key=lambda w: seconds_to_heal(fighter, w)):
        if seconds < seconds_to_heal(fighter, wound):
            wounds.append(replace(wound, age=wound.age + seconds))
        else:
            dice.note(
                fighter.options.basis_of(Options.healing_days),
                "Day {day}: the {severity} wound of {target} has healed.",
                day=days_to_heal(fighter, replace(wound, age=wound.age + seconds - passed)),
                severity=wound.severity.label,
            )
    return with_wounds(fighter, wounds)


def _surgery(healer: Fighter) -> int | None:
    return (
        healer.profile.surgery + penalty(healer).amount if healer.profile.has("surgery") else None
    )


AFTERMATH = Aftermath(
    help=Text(
        "All rest at once and roll to stabilise. The best surgeon who stands tries each minute to "
        "stop everybody's bleeding."
    ),
    skill=_surgery,
    may_die=lambda fighter: loss_a_minute(fighter) > 0,
    treatments={"surgery": "", "stabilise": ""},
)
RECOVERY = Recovery(
    elapse=elapse,
    care=Care,
    next_change=next_change,
    handicap=lambda healer: penalty(healer).amount,
    aftermath=AFTERMATH,
)
