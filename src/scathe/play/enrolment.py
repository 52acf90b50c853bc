"""New members of a campaign, and the numbers that namesakes get."""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from scathe.play.campaign import Campaign, Member
from scathe.play.definitions import check_members
from scathe.play.roster import Entrant, Roster, check_fighters, side_key
from scathe.play.tactics import checked
from scathe.text import folded

_NUMBERED = re.compile(r"(.+) ([0-9]{1,6})")


def enrol(campaign: Campaign, entrants: Sequence[Entrant]) -> tuple[Campaign, list[Member]]:
    """The campaign with new members. Namesakes are numbered on from the highest number in use."""
    check_fighters(len(campaign.members) + sum(entrant.count for entrant in entrants))
    taken = {folded(member.name) for member in campaign.members.values()}
    highest: Counter[str] = Counter()
    for stem, number in map(stem_and_number, taken):
        highest[stem] = max(highest[stem], number)
    wanted = Counter(highest.keys())
    for entrant in entrants:
        wanted[folded(entrant.identity.name)] += entrant.count
    added: list[Member] = []
    for entrant in entrants:
        fighter = campaign.system.fighter(entrant.profile, campaign.options)
        for _ in range(entrant.count):
            identity, name = entrant.identity, entrant.identity.name
            if wanted[folded(name)] > 1 or folded(name) in taken:
                stem = stem_and_number(name)[0] if folded(name) in taken else name
                identity = identity.but(name=f"{stem} {highest[folded(stem)] + 1}")
            taken.add(folded(identity.name))
            stem, number = stem_and_number(folded(identity.name))
            highest[stem] = max(highest[stem], number)
            added.append(Member(campaign.next_id + len(added), identity, fighter))
    added = on_known_sides(campaign, added)
    check_members(campaign, added)
    checked(campaign, added)
    return campaign.with_members(added).but(next_id=campaign.next_id + len(added)), added


def on_known_sides(campaign: Campaign, members: Sequence[Member]) -> list[Member]:
    """New or changed members, with their sides spelt as the others on them spell it.

    One who is alone on a side may respell it, but its translated name is no new spelling.
    """
    changing = {m.id for m in members if side_key(m.identity.side) == folded(m.identity.side)}
    others = (m.identity.side for m in campaign.members.values() if m.id not in changing)
    written = dict.fromkeys((*others, *(member.identity.side for member in members)))
    first: dict[str, str] = {}
    known = {side: first.setdefault(side_key(side), side) for side in written}
    return [
        member
        if (side := known[member.identity.side]) == member.identity.side
        else replace(member, identity=member.identity.but(side=side))
        for member in members
    ]


def roster_of(campaign: Campaign) -> Roster:
    """The fighters without their wounds, and the options."""
    entrants = (Entrant(m.identity, m.fighter.profile) for m in campaign.members.values())
    return Roster(campaign.system, campaign.options, tuple(entrants))


def stem_and_number(name: str) -> tuple[str, int]:
    """`Ork 3` is Ork number 3, and `Ork` is number 1."""
    numbered = _NUMBERED.fullmatch(name)
    return (numbered[1], int(numbered[2])) if numbered else (name, 1)
