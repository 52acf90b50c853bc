"""What passing time does to one fighter: at rest, at the table and in the odds."""

from msgspec.structs import replace

from scathe.dice import Dice
from scathe.rules import HOUR, Record, Span, State, System
from scathe.rules.fighter import AnyFighter
from scathe.text import Text


def elapse(system: System, fighter: AnyFighter, span: Span[Record], dice: Dice) -> AnyFighter:
    """The fighter after the span, which is cut wherever one of their effects runs out."""
    if not fighter.effects:
        return _recovered(system, fighter, span, dice)
    end = span.start + span.seconds
    cuts = {e.until for e in fighter.effects if e.until is not None and span.start < e.until < end}
    for cut in sorted({*cuts, end}):
        fighter = _recovered(system, fighter, replace(span, seconds=cut - span.start), dice)
        lasting = tuple(e for e in fighter.effects if e.until is None or e.until > cut)
        for effect in fighter.effects:
            if effect not in lasting:
                dice.remark(Text("{effect} ends on {target}.", effect=effect.name))
        fighter, span = replace(fighter, effects=lasting), replace(span, start=cut)
    return fighter


def _recovered(system: System, fighter: AnyFighter, span: Span[Record], dice: Dice) -> AnyFighter:
    if system.state(fighter) is not State.DEAD:
        fighter = system.recovery.elapse(fighter, span, dice)
    return fighter


def one_round(system: System, clock: int, *, fighting: bool = True) -> Span[Record]:
    return Span(clock, system.schedule.round_seconds, system.recovery.care(), None, fighting)


def is_steady(system: System, fighter: AnyFighter, span: Span[Record]) -> bool:
    """Whether nothing is due within the hour, so that a few rounds make no difference."""
    if fighter.effects or system.recovery.next_change is None:
        return False
    change = system.recovery.next_change(fighter, span)
    return change is None or change >= HOUR


def from_clock(fighter: AnyFighter, clock: int) -> AnyFighter:
    """The fighter as if the clock, which shows this time, showed 0."""
    if not fighter.effects:
        return fighter
    effects = (e if e.until is None else replace(e, until=e.until - clock) for e in fighter.effects)
    return replace(fighter, effects=tuple(effects))
