"""From names to contests: who fights whom, and with which values changed."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from scathe import limits
from scathe.errors import BadInput, excerpt, unknown
from scathe.odds.contest import Contender, Contest
from scathe.odds.results import Change, Targeting
from scathe.play.campaign import Campaign, Member
from scathe.play.options import under_options
from scathe.play.roster import side_key
from scathe.rules import Equipment, Parts, Record, State
from scathe.rules.records import Key
from scathe.text import Text, folded

LASTING_ROUNDS = 100  # an effect with more rounds left is taken to outlast the fight


def without_fight(campaign: Campaign) -> Campaign:
    """The fighters with their wounds and effects, as if no fight were going on."""
    turn, members = campaign.system.turn(), campaign.members.values()
    fighters = {member.id: replace(member.fighter, turn=turn) for member in members}
    return campaign.with_fighters(fighters).but(fight=None)


def named(campaign: Campaign, words: str) -> list[Member]:
    """A fighter, a side, a prepared encounter, or several of these apart by commas."""
    members = campaign.members.values()
    try:
        return campaign.group([words])
    except BadInput:
        waiting = [m for m in members if not m.is_present]
        if found := [m for m in waiting if folded(words) in _groups(m)]:
            return found
    groups = [name for m in members for name in (m.identity.side, m.identity.encounter) if name]
    known = dict.fromkeys([*groups, *(member.name for member in members)])
    parts = _apart(words, known)
    if "," not in words or parts in ([], [words]):
        raise unknown(Text("fighter or side"), words, known)
    return list({m.id: m for part in parts for m in named(campaign, part)}.values())


def _apart(words: str, names: Iterable[str]) -> list[str]:
    """Split at the commas, but for those within one of the names."""
    whole = sorted((name for name in names if "," in name), key=len, reverse=True)
    patterns = [*(rf"{re.escape(name)}(?=\s*(?:,|$))" for name in whole), r"[^,\s][^,]*"]
    return [part.strip() for part in re.findall("|".join(patterns), words, re.IGNORECASE)]


def _groups(member: Member) -> set[str]:
    return {folded(member.identity.side), folded(member.identity.encounter)}


def with_duellists(campaign: Campaign, first: Member, second: Member) -> tuple[Campaign, list[str]]:
    """Their names. One who is named twice meets a double, who is added to the campaign."""
    if first is second:
        name = f"{first.name[: limits.NAME_LENGTH - 4]} (2)"
        second = Member(campaign.next_id, first.identity.but(name=name), first.fighter)
    return campaign.with_members([second]), [first.name, second.name]


def duel_of(campaign: Campaign, names: Sequence[str]) -> Contest:
    members = [campaign.member(name) for name in names]
    for member in members:
        if (state := campaign.state(member)) is not State.OK:
            raise BadInput(
                "{name} is {state}, and cannot fight", name=member.name, state=state.label
            )
    return Contest(tuple(_contender(campaign, member, member.name) for member in members))


def sides_of(campaign: Campaign, names: Sequence[str]) -> dict[str, list[Member]]:
    """Each name makes a side; with none, the sides are those of all who are present."""
    sides: dict[str, list[Member]] = {}
    if not names:
        spelt: dict[str, str] = {}
        for member in campaign.present():
            side = member.identity.side
            sides.setdefault(spelt.setdefault(folded(side), side), []).append(member)
    taken: set[int] = set()
    for words in names:
        members = named(campaign, words)
        if twice := [member.name for member in members if member.id in taken]:
            raise BadInput("{name} is on two sides", name=twice[0])
        taken |= {member.id for member in members}
        sides[_title(words, members)] = members
    return sides


def _title(words: str, members: Sequence[Member]) -> str:
    """The words as the roster spells them."""
    identity = members[0].identity
    spellings = (identity.side, identity.encounter, identity.name)
    exact = next((name for name in spellings if side_key(name) == side_key(words)), None)
    return exact or (identity.name if len(members) == 1 else words.strip())


def battle_of(campaign: Campaign, names: Sequence[str], targeting: Targeting) -> Contest:
    """Those who are down already stay out of it."""
    contenders = tuple(
        _contender(campaign, member, side)
        for side, members in sides_of(campaign, names).items()
        for member in members
        if campaign.state(member) is State.OK
    )
    contest = Contest(contenders, targeting)
    if len(contest.sides) < 2:
        raise BadInput(
            "a battle needs two sides that can fight; name them, or give the fighters a “side”"
        )
    if len(contenders) > limits.FIGHTERS_IN_FIGHT:
        raise BadInput(
            "past the limit of {limit} fighters in one fight", limit=limits.FIGHTERS_IN_FIGHT
        )
    return contest


def _contender(campaign: Campaign, member: Member, side: str) -> Contender:
    horizon = campaign.clock + LASTING_ROUNDS * campaign.system.schedule.round_seconds
    effects = tuple(
        replace(e, until=None if e.until is None or e.until > horizon else e.until - campaign.clock)
        for e in member.fighter.effects
    )
    fighter = replace(member.fighter, turn=campaign.system.turn(), effects=effects)
    return Contender(member.name, side, fighter)


def key_of(campaign: Campaign, word: str, who: str) -> Key[Any]:
    """The option that a word means, or with `who` the key of a fighter."""
    record: type[Record] = campaign.system.profile if who else campaign.system.options
    if key := record.find(word):
        return key
    if not who and campaign.system.profile.find(word):
        raise BadInput("say whose value it is, as in NAME:{key}", key=excerpt(word))
    raise unknown(Text("key") if who else Text("option"), word, record.keys)


def changed(campaign: Campaign, changes: Iterable[Change]) -> Campaign:
    """All changes are made at once, since one value may fit only with another."""
    options: dict[str, str] = {}
    profiles: dict[int, dict[str, object]] = {}
    for change in changes:
        name = key_of(campaign, change.key, change.who).name
        if not change.who:
            options[name] = change.value
        for member in named(campaign, change.who) if change.who else ():
            profiles.setdefault(member.id, {})[name] = _own_or_typed(member, name, change.value)
    fighters = {}
    for who, values in profiles.items():
        member = campaign.members[who]
        try:
            fighters[who] = replace(member.fighter, profile=member.fighter.profile.but(**values))
        except BadInput as fault:
            raise fault.at(member.name) from None
    return under_options(campaign.with_fighters(fighters), options)


def _own_or_typed(member: Member, key: str, words: str) -> object:
    """The name of a weapon that the fighter has means that very one, with its values."""
    profile = member.fighter.profile
    if not isinstance(profile.keys[key], Parts) or not profile.has(key):
        return words
    own = (part for part in getattr(profile, key) if isinstance(part, Equipment))
    return next(([part] for part in own if part.is_called(words)), words)
