"""Advancing the clock for the whole party, and forecasting when each will be fit."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec import Struct

from scathe.dice.entered import EnteredDice
from scathe.dice.seeded import SeededDice
from scathe.errors import BadInput
from scathe.play import fights
from scathe.play.campaign import Campaign, Member, Who, naming
from scathe.play.clock import Regimen, Unit, duration, elapse, pass_time, seconds_of
from scathe.play.log import Entry, Named, Topic
from scathe.rules import DAY, HOUR, MINUTE, Span, State
from scathe.text import Text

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

    def apply(self, campaign: Campaign, dice: EnteredDice) -> tuple[Campaign, Entry]:
        try:
            seconds = seconds_of(campaign.system, self.amount, self.unit)
        except BadInput as fault:
            raise fault.under("amount") from None
        if campaign.fight and seconds >= HOUR:
            dice.remark(Text("The fight ends"))
            campaign = fights.end(campaign)
        plans = regimens(campaign, self.nursing)
        for healer in {p.healer.id: p.healer for p in plans.values() if p.healer}.values():
            if (state := campaign.state(healer)) is not State.OK:
                dice.between(healer.person).forbid(Text("{actor} is {state}.", state=state.label))
        party = tuple(Named.of(member) for member in _patients(campaign))
        time = duration(self.amount, self.unit)
        entry = Entry(Topic.TIME, Text("Time passes: {time}", time=time), time, targets=party)
        return pass_time(campaign, seconds, plans, dice), entry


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
        and (member.identity.is_hero or campaign.system.health(member.fighter) < 1)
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


def forecast(campaign: Campaign, nursing: Sequence[Nursing] = (), seed: int = 0) -> list[Forecast]:
    plans, ordinary = regimens(campaign, nursing), Regimen(campaign.system.recovery.care())
    return [_forecast(campaign, m, plans.get(m.id, ordinary), seed) for m in _patients(campaign)]


def _forecast(campaign: Campaign, member: Member, regimen: Regimen, seed: int) -> Forecast:
    dice, untouched = SeededDice(seed), SeededDice(seed)
    with naming(member, regimen.healer or member):
        ends = [_recover(campaign, member, regimen, dice)]
        if dice.lot() != untouched.lot():
            ends += [_recover(campaign, member, regimen, dice) for _ in range(FORECAST_RUNS - 1)]
    fit, dead, lingering = (
        sorted(time for end, time in ends if end is state) for state in (State.OK, State.DEAD, None)
    )
    shares = len(fit) / len(ends), len(dead) / len(ends), len(lingering) / len(ends)
    quantiles = (_by_when(fit, 1), _by_when(fit, 5), _by_when(fit, 9), _by_when(dead, 5))
    return Forecast(member, len(ends), *shares, *quantiles)


def _by_when(times: Sequence[int], tenths: int) -> int | None:
    return times[len(times) * tenths // 10] if times else None


def _recover(
    campaign: Campaign, member: Member, regimen: Regimen, dice: SeededDice
) -> tuple[State | None, int]:
    """Whether the fighter ends fit (`OK`), `DEAD` or neither, and after how many seconds."""
    system, fighter, passed = campaign.system, member.fighter, 0
    healer = regimen.healer.fighter if regimen.healer else None
    while (state := system.state(fighter)) is not State.DEAD:
        if state is State.OK and system.health(fighter) >= 1:
            return State.OK, passed
        if passed >= FORECAST_DAYS * DAY:
            return None, passed
        step = MINUTE if passed < HOUR else HOUR if passed < 2 * DAY else DAY
        span = Span(campaign.clock + passed, step, regimen.care, healer)
        fighter, passed = elapse(system, fighter, span, dice), passed + step
    return State.DEAD, passed
