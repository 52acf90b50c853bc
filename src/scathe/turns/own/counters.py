"""Counters are spent, and come back with time."""

from scathe.dice import HOUSE, Dice
from scathe.rules import Record, Span, System
from scathe.rules.fighter import AnyFighter
from scathe.rules.own.definitions import Counter
from scathe.rules.own.hooks import REGAIN
from scathe.turns.own.values import values_of


def spend(fighter: AnyFighter, counter: Counter, amount: int, dice: Dice) -> AnyFighter:
    """For the actor of the dice. No counter falls below 0."""
    if not (amount := min(amount, left := fighter.left(counter))):
        return fighter
    dice.note(
        HOUSE,
        "{actor} spends {n} {counter}, and has {left} left.",
        n=amount,
        counter=counter.name,
        left=left - amount,
    )
    return fighter.with_left(counter, left - amount)


def regain(system: System, fighter: AnyFighter, span: Span[Record], dice: Dice) -> AnyFighter:
    """The time towards the next regain counts only while something is spent."""
    for counter, left in fighter.counters():
        is_resting = not span.fighting or counter.every.unit == "rounds"
        if left == counter.most or not (counter.has("regains") and is_resting):
            continue
        waited = next(spent.waited for spent in fighter.spent if counter.is_called(spent.name))
        times, waited = divmod(
            waited + span.seconds, counter.every.seconds(system.schedule.round_seconds)
        )
        regains, now = counter.regains.bound(values_of(fighter)), left
        for _ in range(times if regains.highest > 0 else 0):
            now = min(counter.most, now + max(0, regains.roll(REGAIN, dice)))
            if now == counter.most:
                break
        if now > left:
            dice.note(
                HOUSE,
                "{target} regains {n} {counter}, and has {left}.",
                n=now - left,
                counter=counter.name,
                left=now,
            )
        fighter = fighter.with_left(counter, now, waited)
    return fighter
