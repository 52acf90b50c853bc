"""What passing time does to one fighter: at rest, at the table and in the odds."""

from msgspec.structs import replace

from scathe.dice import Dice
from scathe.rules import HOUR, Record, Span, State, System
from scathe.rules.fighter import NOTHING_UNDERWAY, AnyFighter, Effect, Underway
from scathe.turns.own.counters import regain
from scathe.turns.own.effects import at_moment, next_moment


def elapse(system: System, fighter: AnyFighter, span: Span[Record], dice: Dice) -> AnyFighter:
    """The fighter after the span, which is cut wherever one of their effects acts or runs out."""
    if fighter.underway != NOTHING_UNDERWAY:
        fighter = replace(fighter, underway=_carried_over(fighter.underway, span))
    if fighter.spent and system.state(fighter) is not State.DEAD:
        fighter = regain(system, fighter, span, dice)
    if not fighter.effects:
        return _recovered(system, fighter, span, dice)
    now, end = span.start, span.start + span.seconds
    while True:
        moment = next_moment(system, fighter, now)
        cut = end if moment is None else max(now, min(moment, end))
        fighter = _recovered(system, fighter, replace(span, start=now, seconds=cut - now), dice)
        fighter = at_moment(system, fighter, now, cut, span.fighting, dice)
        if (now := cut) == end:
            return fighter


def _carried_over(underway: Underway, span: Span[Record]) -> Underway:
    """A long action is lost unless it is kept up in every round."""
    if not (span.fighting and underway.is_kept_up):
        return NOTHING_UNDERWAY
    return Underway(preparing=underway.preparing, rounds=underway.rounds)


def _recovered(system: System, fighter: AnyFighter, span: Span[Record], dice: Dice) -> AnyFighter:
    if system.state(fighter) is not State.DEAD:
        fighter = system.recovery.elapse(fighter, span, dice)
    return fighter


def one_round(system: System, clock: int, *, fighting: bool = True) -> Span[Record]:
    return Span(clock, system.schedule.round_seconds, system.recovery.care(), None, fighting)


def is_steady(system: System, fighter: AnyFighter, span: Span[Record]) -> bool:
    """Whether nothing is due within the hour, so that a few rounds make no difference."""
    if fighter.effects or fighter.underway != NOTHING_UNDERWAY or not system.recovery.next_change:
        return False
    if any(c.every.unit == "rounds" and left < c.most for c, left in fighter.counters()):
        return False
    change = system.recovery.next_change(fighter, span)
    return change is None or change >= HOUR


def from_clock(fighter: AnyFighter, clock: int) -> AnyFighter:
    """The fighter as if the clock, which shows this time, showed 0."""
    if not fighter.effects:
        return fighter

    def shifted(effect: Effect) -> Effect:
        until, due = (None if at is None else at - clock for at in (effect.until, effect.due))
        return replace(effect, until=until, due=due)

    return replace(fighter, effects=tuple(map(shifted, fighter.effects)))
