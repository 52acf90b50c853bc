"""From names to contests: who fights whom, and with which values changed."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from scathe import limits
from scathe.errors import BadInput, excerpt, unknown
from scathe.odds.contest import Contender, Contest
from scathe.odds.results import Change
from scathe.play.campaign import Campaign, Member
from scathe.play.definitions import check_definitions
from scathe.play.encounters import parse_count, stem, with_copies
from scathe.play.fights import checked_approach, current
from scathe.play.log import listed
from scathe.play.options import under_options
from scathe.play.roster import Copies, Identity, side_key
from scathe.play.tactics import plans_of
from scathe.rules import Equipment, Parts, Record, State
from scathe.rules.fighter import AnyFighter
from scathe.rules.records import Key
from scathe.text import Text, folded
from scathe.turns.lines import Plan, Targeting
from scathe.turns.order import without
from scathe.turns.position import Fight
from scathe.turns.time import from_clock

LASTING_ROUNDS = 100  # an effect with more rounds left is taken to outlast the fight


def without_fight(campaign: Campaign) -> Campaign:
    """The fighters with their wounds and effects, as if no fight were going on."""
    turn, members = campaign.system.turn(), campaign.members.values()
    fighters = {member.id: replace(member.fighter, turn=turn) for member in members}
    return campaign.with_fighters(fighters).but(fight=None)


def named(campaign: Campaign, words: str) -> list[Member]:
    """A fighter, their numbered copies, a side, an encounter, or several apart by commas."""
    members = campaign.members.values()
    try:
        return campaign.group([words])
    except BadInput:
        waiting = [m for m in members if not m.is_present]
        if found := [m for m in waiting if folded(words) in _groups(m)]:
            return found
        if found := [m for m in members if folded(words) == folded(stem(m))]:
            return [m for m in found if m.is_present] or found
    groups = [name for m in members for name in (m.identity.side, m.identity.encounter) if name]
    known = dict.fromkeys([*groups, *(member.name for member in members)])
    parts = _apart(words, known)
    if "," not in words or parts in ([], [words]):
        raise unknown(Text("fighter or side"), words, known)
    return list({m.id: m for part in parts for m in named(campaign, part)}.values())


def among(campaign: Campaign, cast: Sequence[Member], words: str) -> list[Member]:
    """Those of the cast who are meant. A name without a number means all copies."""
    if copies := [member for member in cast if folded(stem(member)) == folded(words)]:
        return copies
    meant = {member.id for member in named(campaign, words)}
    if found := [member for member in cast if member.id in meant]:
        return found
    raise BadInput("not in the fight: {names}", names=excerpt(words))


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


class Setup(Struct, frozen=True, kw_only=True):
    """How a fight whose odds are asked begins, and how it is fought."""

    tactics: Sequence[tuple[str, str]] = ()  # a fighter or a side, and one line
    surprised: Sequence[str] = ()
    approach: int | None = None  # rounds in which only missiles reach
    from_here: bool = False  # go on with the campaign's fight


def with_tactics(campaign: Campaign, tactics: Sequence[tuple[str, str]]) -> Campaign:
    """The lines replace those that the fighters had. A fighter's own come before their side's."""
    given: dict[tuple[int, ...], list[str]] = {}
    for who, line in tactics:
        given.setdefault(tuple(member.id for member in named(campaign, who)), []).append(line)
    for ids in sorted(given, key=len, reverse=True):
        campaign = _with_tactic(campaign, ids, given[ids])
    return campaign


def _with_tactic(campaign: Campaign, ids: Sequence[int], lines: object) -> Campaign:
    members = [campaign.members[who] for who in ids]
    try:
        return campaign.with_members(
            replace(member, identity=member.identity.but(tactic=lines)) for member in members
        )
    except BadInput as fault:
        raise fault.at(members[0].name) from None


def duel_of(campaign: Campaign, names: Sequence[str], setup: Setup) -> Contest:
    members = [campaign.member(name) for name in names]
    for member in members:
        if (state := _state(campaign, member, setup)) is not State.OK:
            raise BadInput(
                "{name} is {state}, and cannot fight", name=member.name, state=state.label
            )
    return contest_of(campaign, [(member, member.name) for member in members], None, setup)


def _state(campaign: Campaign, member: Member, setup: Setup) -> State:
    """One who has fallen in a simultaneous phase still has their part in it."""
    fighter = campaign.position.as_read(member.id) if setup.from_here else member.fighter
    return campaign.system.state(fighter)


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
    spellings: tuple[str, ...] = (identity.side, identity.encounter, identity.name)
    spellings += (stem(members[0]),) * (len(members) > 1)
    exact = next((name for name in spellings if side_key(name) == side_key(words)), None)
    return exact or (identity.name if len(members) == 1 else words.strip())


def battle_of(
    campaign: Campaign, sides: Mapping[str, Sequence[Member]], targeting: Targeting, setup: Setup
) -> Contest:
    """Those who are down already stay out of it, unless they fell in the fight that goes on."""
    cast = [(m, side) for side, members in sides.items() for m in members]
    if setup.from_here:
        cast = [(member, side) for member, side in cast if member.id in current(campaign).lots]
    able = [(member, side) for member, side in cast if _state(campaign, member, setup) is State.OK]
    if len({side for _, side in able}) < 2:
        raise BadInput(
            "a battle needs two sides that can fight; name them, or give the fighters a “side”"
        )
    return contest_of(campaign, cast if setup.from_here else able, targeting, setup)


def as_it_stands(campaign: Campaign) -> Contest:
    """The fight in progress: a duel if no more than two are in it."""
    members = [campaign.members[who] for who in current(campaign).lots]
    cast = [(member, member.identity.side) for member in members]
    targeting = None if len(cast) == 2 else Targeting.RANDOM
    return contest_of(campaign, cast, targeting, Setup(from_here=True))


def contest_of(
    campaign: Campaign,
    cast: Sequence[tuple[Member, str]],
    targeting: Targeting | None,
    setup: Setup,
) -> Contest:
    """Of these fighters, each on that side."""
    if len(cast) > limits.FIGHTERS_IN_FIGHT:
        raise BadInput(
            "past the limit of {limit} fighters in one fight", limit=limits.FIGHTERS_IN_FIGHT
        )
    members = [member for member, _ in cast]
    plans, approach = plans_of(campaign, members), checked_approach(setup.approach or 0)
    surprised = {member.id for who in setup.surprised for member in named(campaign, who)}
    if surprised and surprised.isdisjoint(member.id for member in members):
        raise BadInput("not in the fight: {names}", names=(*setup.surprised,)).under("surprised")
    if not setup.from_here:
        campaign = without_fight(campaign)
    contenders = tuple(
        Contender(
            m.id, m.name, side, _fighter(campaign, m.id), plans.get(m.id, Plan()), m.id in surprised
        )
        for m, side in cast
    )
    if not setup.from_here:
        return Contest(contenders, targeting, approach)
    fight = _going_on(campaign, members, setup)
    # Whoever has fled counts against the side of their former companions.
    sides = {member.identity.side: side for member, side in cast}
    gone = (campaign.members[who].identity.side for who in fight.fled if who in campaign.members)
    fled = tuple(sides[side] for side in gone if side in sides and targeting)
    return Contest(contenders, targeting, fight.approach, fight, fled)


def _going_on(campaign: Campaign, members: Sequence[Member], setup: Setup) -> Fight:
    fight = current(campaign)
    if outside := [member for member in members if member.id not in fight.lots]:
        raise BadInput("not in the fight: {names}", names=listed(outside))
    if setup.surprised or setup.approach:
        raise BadInput("a fight that goes on has its own surprise and approach")
    return without(campaign.position, {*fight.lots} - {member.id for member in members}).fight


def _fighter(campaign: Campaign, who: int) -> AnyFighter:
    fighter = from_clock(campaign.members[who].fighter, campaign.clock)
    horizon = LASTING_ROUNDS * campaign.system.schedule.round_seconds
    effects = (replace(e, until=None) if (e.until or 0) > horizon else e for e in fighter.effects)
    return replace(fighter, effects=tuple(effects))


def key_of(campaign: Campaign, word: str, who: str) -> Key[Any]:
    """The option that a word means, or with `who` the key of a fighter."""
    record: type[Record] = campaign.system.profile if who else campaign.system.options
    if key := record.find(word):
        return key
    if who and Identity.find(word) is Identity.tactic:
        return Identity.tactic
    if who and Copies.find(word):
        return Copies.count
    if not who and (campaign.system.profile.find(word) or Copies.find(word)):
        raise BadInput("say whose value it is, as in NAME:{key}", key=excerpt(word))
    raise unknown(Text("key") if who else Text("option"), word, record.keys)


def changed(campaign: Campaign, changes: Iterable[Change]) -> Campaign:
    """All changes are made at once, since one value may fit only with another."""
    options: dict[str, str] = {}
    profiles: dict[int, dict[str, object]] = {}
    for change in changes:
        name = (key := key_of(campaign, change.key, change.who)).name
        if key is Identity.tactic:
            campaign = with_tactics(campaign, [(change.who, change.value)])
            continue
        if key is Copies.count:
            continue  # `recounted` sees to it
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
    varied = under_options(campaign.with_fighters(fighters), options)
    check_definitions(varied, campaign)
    return varied


def _own_or_typed(member: Member, key: str, words: str) -> object:
    """The name of a weapon that the fighter has means that very one, with its values."""
    profile = member.fighter.profile
    if not isinstance(profile.keys[key], Parts) or not profile.has(key):
        return words
    own = (part for part in getattr(profile, key) if isinstance(part, Equipment))
    return next(([part] for part in own if part.is_called(words)), words)


def recounted(
    campaign: Campaign,
    sides: Mapping[str, Sequence[Member]],
    changes: Iterable[Change],
    setup: Setup,
) -> tuple[Campaign, dict[str, list[Member]], Setup]:
    """With so many of each name as the changes of `count` say. Copies are surprised as they are."""
    cast = {side: list(members) for side, members in sides.items()}
    for change in filter(is_count, changes):
        if setup.from_here:
            raise BadInput("a fight that goes on has its own fighters").under("count")
        count, everybody = parse_count(change.value), [m for all_ in cast.values() for m in all_]
        meant = among(campaign, everybody, change.who)
        unready = {member.id for who in setup.surprised for member in named(campaign, who)}
        for members in cast.values():
            for name in dict.fromkeys(stem(member) for member in members if member in meant):
                kind = [member for member in members if member in meant and stem(member) == name]
                model = campaign.members[kind[0].id]
                campaign, copies = with_copies(campaign, model, count - len(kind))
                members[:] = [m for m in (*members, *copies) if m not in kind[count:]]
                if model.id in unready:
                    setup = replace(setup, surprised=[*setup.surprised, *(m.name for m in copies)])
    return campaign, cast, setup


def is_count(change: Change) -> bool:
    return bool(change.who and Copies.find(change.key))
