"""Advancing the clock for the whole party, and forecasting when each will be fit."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf
from typing import Any

from msgspec import Struct

from scathe.dice.entered import EnteredDice
from scathe.errors import BadInput, MissingValue
from scathe.play import fights
from scathe.play.campaign import Campaign, Member, Who, naming
from scathe.play.clock import Regimen, Unit, duration, party_at_rest, pass_time, roughly, seconds_of
from scathe.play.log import Entry, Named, Topic, listed
from scathe.recovery.fates import Fate, fates
from scathe.rules import DAY, HOUR, State
from scathe.text import Text
from scathe.turns.own.effects import is_ailing

FORECAST_RUNS = 200
FORECAST_DAYS = 365


@dataclass(frozen=True)
class Nursing:
    """The care and the healer for these fighters or sides, or if none are named, for all."""

    fighters: Sequence[Who] = ()
    care: Mapping[str, Any] = field(default_factory=dict)
    healer: Who | None = None


@dataclass(frozen=True)
class PassTime:
    """Advances the clock for all who are present. Later nursing adds to earlier.

    An hour or more ends a fight that is still going on.
    """

    amount: int
    unit: Unit = "days"
    nursing: Sequence[Nursing] = ()

    def seconds(self, campaign: Campaign) -> int:
        try:
            return seconds_of(campaign.system, self.amount, self.unit)
        except BadInput as fault:
            raise fault.under("amount") from None

    def apply(self, campaign: Campaign, dice: EnteredDice) -> tuple[Campaign, Entry]:
        seconds = self.seconds(campaign)
        if campaign.fight and seconds >= HOUR:
            dice.remark(Text("The fight ends"))
            campaign = fights.end(campaign)
        plans = regimens(campaign, self.nursing)
        for healer in {p.healer.id: p.healer for p in plans.values() if p.healer}.values():
            if (state := campaign.state(healer)) is not State.OK:
                dice.between(healer.person).forbid(Text("{actor} is {state}.", state=state.label))
            if campaign.system.recovery.handicap is None:
                dice.remark(Text("Under these rules, naming a healer makes no difference."))
        party = tuple(Named.of(member) for member in _patients(campaign))
        time = duration(self.amount, self.unit)
        after = pass_time(campaign, seconds, plans, dice)
        notices = _still_waiting(campaign, after, plans) if seconds >= HOUR else ()
        title = Text("Time passes: {time}", time=time)
        return after, Entry(Topic.TIME, title, time, targets=party, notices=notices)


def _still_waiting(
    before: Campaign, after: Campaign, plans: Mapping[int, Regimen]
) -> tuple[Text, ...]:
    """For those whom the rest has brought nothing, how much longer it would have had to be."""
    system, rest = after.system, party_at_rest(after, plans)
    if not system.recovery.next_change:
        return ()
    fighters = {who: member.fighter for who, member in after.members.items()}
    waiting = defaultdict(list)
    for member in _patients(after):
        who, fighter = member.id, member.fighter
        if system.health(before.members[who].fighter) == system.health(fighter) < 1:
            with suppress(MissingValue):
                if (wait := rest.wait(who, fighter, rest.healer_of(who, fighters), 0)) < inf:
                    waiting[roughly(system, int(wait))].append(member)
    return tuple(
        Text(
            "{names}: no change yet; rest still needed: at least {time}.",
            names=listed(members),
            time=time,
        )
        for time, members in waiting.items()
    )


def regimens(campaign: Campaign, nursing: Sequence[Nursing]) -> dict[int, Regimen]:
    ordinary = Regimen(campaign.system.recovery.care())
    plans: dict[int, Regimen] = {}
    for item in nursing:
        healer = None if item.healer is None else campaign.member(item.healer)
        for member in campaign.group(item.fighters) or campaign.present():
            earlier = plans.get(member.id, ordinary)
            try:
                care = earlier.care.but(**item.care)
            except BadInput as fault:
                raise (fault.at(member.name) if item.fighters else fault) from None
            plans[member.id] = Regimen(care, healer or earlier.healer)
    return plans


def _patients(campaign: Campaign) -> list[Member]:
    """The living heroes, and whoever else is alive and hurt."""
    return [
        member
        for member in campaign.present()
        if campaign.state(member) is not State.DEAD
        and (member.identity.is_hero or is_ailing(campaign.system, member.fighter))
    ]


class Forecast(Struct, frozen=True):
    """Shares of `runs` simulated recoveries: fit, dead, or neither within `FORECAST_DAYS`.

    The times are in seconds, among the runs that end fit: a tenth are fit by `soonest`, half by
    `likely`, and nine tenths by `latest`. Half of those that end dead are dead by `death`.
    Where no dice come into it, one run is exact.
    """

    member: Member
    runs: int
    fit: float
    dead: float
    lingering: float
    soonest: int | None = None
    likely: int | None = None
    latest: int | None = None
    death: int | None = None
    deaths: tuple[int, ...] = ()  # the time of each, from the soonest

    def deaths_within(self, seconds: int) -> tuple[int, ...]:
        return self.deaths[: bisect(self.deaths, seconds)]


def forecast(campaign: Campaign, nursing: Sequence[Nursing] = (), seed: int = 0) -> list[Forecast]:
    campaign = fights.end(campaign) if campaign.fight else campaign
    rest, patients = party_at_rest(campaign, regimens(campaign, nursing)), _patients(campaign)
    with naming(*campaign.members.values()):
        ends = fates(rest, [m.id for m in patients], FORECAST_DAYS * DAY, FORECAST_RUNS, seed)
    return [_summed_up(member, ends[member.id]) for member in patients]


def _summed_up(member: Member, ends: Sequence[Fate]) -> Forecast:
    fit, dead, lingering = (
        sorted(time for end, time in ends if end is state) for state in (State.OK, State.DEAD, None)
    )
    shares = len(fit) / len(ends), len(dead) / len(ends), len(lingering) / len(ends)
    quantiles = (_by_when(fit, 1), _by_when(fit, 5), _by_when(fit, 9), _by_when(dead, 5))
    return Forecast(member, len(ends), *shares, *quantiles, tuple(dead))


def _by_when(times: Sequence[int], tenths: int) -> int | None:
    return times[len(times) * tenths // 10] if times else None
