"""The campaign clock, and what passing time does to fighters."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from scathe import limits
from scathe.dice import Dice
from scathe.dice.entered import EnteredDice
from scathe.errors import BadInput, unknown
from scathe.play.campaign import Campaign, Member, naming
from scathe.recovery.party import Patient, Rest
from scathe.rules import DAY, HOUR, MINUTE, Record, Span, System
from scathe.rules.fighter import AnyFighter
from scathe.text import Text
from scathe.turns.time import elapse

Unit = Literal["rounds", "minutes", "hours", "days"]


class Regimen(Struct, frozen=True):
    """How one fighter spends the time."""

    care: Record
    healer: Member | None = None


def seconds_of(system: System, amount: int, unit: Unit) -> int:
    round_seconds = system.schedule.round_seconds
    lengths = {"rounds": round_seconds, "minutes": MINUTE, "hours": HOUR, "days": DAY}
    if unit not in lengths:
        raise unknown(Text("value"), unit, lengths)
    seconds = amount * lengths[unit]
    if amount < 1:
        raise BadInput("must be at least {least}, not {number}", least=1, number=amount)
    if seconds > limits.YEARS_IN_ONE_ACTION * 365.25 * DAY + DAY:
        raise BadInput(
            "past the limit of {limit} years in one action", limit=limits.YEARS_IN_ONE_ACTION
        )
    return seconds


def duration(amount: int, unit: Unit) -> Text:
    return {
        "rounds": Text("{n} {n:round|rounds}", n=amount),
        "minutes": Text("{n} {n:minute|minutes}", n=amount),
        "hours": Text("{n} {n:hour|hours}", n=amount),
        "days": Text("{n} {n:day|days}", n=amount),
    }[unit]


def roughly(system: System, seconds: int) -> Text:
    """A length of time, rounded up in the largest unit of which it has just one, or two or more."""
    units: tuple[Unit, ...] = ("days", "hours", "minutes")
    counts = {unit: seconds / seconds_of(system, 1, unit) for unit in units}
    unit: Unit = next((u for u, count in counts.items() if count == 1 or count >= 2), "rounds")
    return duration(-(-seconds // seconds_of(system, 1, unit)), unit)


def time_of(clock: int) -> Text:
    """The clock as people read it."""
    day, seconds = divmod(clock, DAY)
    time = f"{seconds // HOUR:02}:{seconds % HOUR // MINUTE:02}:{seconds % MINUTE:02}"
    return Text("day {day}, {time}", day=day + 1, time=time)


def pass_time(
    campaign: Campaign,
    seconds: int,
    regimens: Mapping[int, Regimen],
    dice: EnteredDice,
) -> Campaign:
    """Time passes for all who are present; without a regimen, with the default care."""
    with naming(*campaign.members.values()):
        rested = party_at_rest(campaign, regimens).over(seconds, dice)
    fighters = {member.id: rested[member.id] for member in campaign.present()}
    return campaign.with_fighters(fighters).but(clock=campaign.clock + seconds)


def party_at_rest(campaign: Campaign, regimens: Mapping[int, Regimen]) -> Rest:
    """All who are present, and their healers."""
    system, party = campaign.system, {}
    ordinary = Regimen(system.recovery.care())
    for member in [*campaign.present(), *(r.healer for r in regimens.values() if r.healer)]:
        regimen = regimens.get(member.id, ordinary)
        healer = regimen.healer.id if regimen.healer else None
        party[member.id] = Patient(member.fighter, regimen.care, healer)

    def tend(who: int, fighter: AnyFighter, span: Span[Record], dice: Dice) -> AnyFighter:
        member = campaign.members[who]
        healer = regimens.get(who, ordinary).healer or member
        if isinstance(dice, EnteredDice):
            dice = dice.between(healer.person, member.person)
        try:
            return elapse(system, fighter, span, dice)
        except BadInput:
            with naming(member, healer):
                raise

    return Rest(system, party, campaign.clock, tend)
