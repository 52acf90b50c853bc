"""Who needs first aid, how urgently, and who is best placed to give it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from math import inf
from statistics import fmean

from msgspec import Struct

from scathe.dice.entered import EnteredDice
from scathe.errors import MissingValue, ScatheError
from scathe.play.acting import Act
from scathe.play.campaign import Campaign, Member
from scathe.play.clock import Regimen, party_at_rest
from scathe.recovery.aftermath import may_die
from scathe.recovery.fates import fates
from scathe.rules import DAY, Kind, State, System

_RUNS = 30
_HORIZON = 14 * DAY


class Need(Struct, frozen=True):
    patient: Member
    is_in_danger: bool
    helpers: tuple[Member, ...]  # who can do something for them, the best first


def healers(campaign: Campaign, patient: Member | None = None) -> list[Member]:
    """The living of the party, and of the patient's own side; heroes first."""
    own = [m for m in campaign.present() if patient and m.identity.side == patient.identity.side]
    found = {member.id: member for member in (*campaign.party(), *own)}.values()
    living = [member for member in found if campaign.state(member) is not State.DEAD]
    return sorted(living, key=lambda member: not member.identity.is_hero)


def needs(campaign: Campaign, members: Sequence[Member]) -> list[Need]:
    """Those in danger, whoever would die soonest first; then all whom first aid would help."""
    system, found = campaign.system, []
    for member in members:
        is_in_danger = may_die(system, member.fighter)
        if campaign.state(member) is State.DEAD:
            continue
        acts = (
            attempts(campaign, member) if system.health(member.fighter) < 1 or is_in_danger else ()
        )
        helpers = tuple(map(campaign.member, dict.fromkeys(act.actor for act in acts)))
        if helpers or is_in_danger:
            found.append(Need(member, is_in_danger, helpers))
    lives = lifetimes(campaign, [need.patient for need in found if need.is_in_danger], _HORIZON)

    def urgency(need: Need) -> tuple[bool, float, float]:
        life = fmean(min(time, _HORIZON) for time in lives.get(need.patient.id, [inf]))
        return not need.is_in_danger, life, system.health(need.patient.fighter)

    return sorted(found, key=urgency)


def lifetimes(
    campaign: Campaign,
    patients: Sequence[Member],
    seconds: int,
    regimens: Mapping[int, Regimen] | None = None,
) -> dict[int, list[float]]:
    """When each dies in some simulated rests of that length; infinite where they live."""
    if not patients:
        return {}
    rest = party_at_rest(campaign, regimens or {})
    try:
        ends = fates(rest, [patient.id for patient in patients], seconds, _RUNS, 0)
    except MissingValue:  # the rest itself will name it
        return {}
    return {
        who: [time if end is State.DEAD else inf for end, time in runs]
        for who, runs in ends.items()
    }


def attempts(campaign: Campaign, patient: Member, helper: Member | None = None) -> Iterator[Act]:
    """The first aid that the rules allow now, by that helper or else by the best at each first."""
    standing = [m for m in healers(campaign, patient) if campaign.state(m) is State.OK]
    for action, key in _treatments(campaign.system).items():
        ranked = sorted(standing, key=lambda m: _aptitude(campaign, m, key), reverse=True)
        for member in [helper] if helper else ranked:
            if _is_allowed(campaign, act := Act(member.id, action, patient.id)):
                yield act


def best_healer(campaign: Campaign) -> Member | None:
    """Of the party, for the care while time passes."""
    system, skill = campaign.system, campaign.system.recovery.aftermath.skill
    if system.recovery.handicap is None or skill is None:
        return None
    standing = (m for m in healers(campaign) if campaign.state(m) is State.OK)
    able = [member for member in standing if _aptitude(campaign, member, "")[0] > -inf]
    return max(able, key=lambda member: _aptitude(campaign, member, ""), default=None)


def _treatments(system: System) -> Mapping[str, str]:
    if (named := system.recovery.aftermath.treatments) is not None:
        return named
    return {a.id: "" for a in system.actions if a.kind is Kind.TREATMENT and a.common}


def _aptitude(campaign: Campaign, member: Member, key: str) -> tuple[float, float]:
    system, fighter = campaign.system, member.fighter
    skill, value = system.recovery.aftermath.skill, None
    with suppress(MissingValue):
        value = getattr(fighter.profile, key) if key else skill(fighter) if skill else None
    return -inf if value is None else value, system.health(fighter)


def _is_allowed(campaign: Campaign, act: Act) -> bool:
    try:
        act.apply(campaign, EnteredDice(0))
    except ScatheError:
        return False
    return True
