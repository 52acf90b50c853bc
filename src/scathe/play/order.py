"""The order of a fight in progress, as it is shown."""

from msgspec import Struct

from scathe.play.campaign import Campaign, Member, naming
from scathe.text import Text
from scathe.turns.order import is_waiting, ranked


class Place(Struct, frozen=True):
    """One line of the order, as it is shown."""

    member: Member
    rank: int
    acting: bool
    done: bool
    due: bool  # has a turn to come in this round
    tied: bool
    moved: bool
    group: int = 0  # from 1, of those who share an initiative


def places(campaign: Campaign) -> list[Place]:
    """Those who have acted, then whose turn it is, then the rest in order."""
    fight = campaign.fight
    if fight is None:
        return []
    position, moved = campaign.position, dict(fight.moves)
    with naming(*map(campaign.members.__getitem__, fight.lots)):
        ranks = ranked(position)
    shared = [rank for who, rank in ranks.items() if who not in moved]
    acting = () if fight.acting is None else (fight.acting,)
    numbers = {who: number for number, group in enumerate(fight.groups, 1) for who in group}
    begun = [group for group in fight.groups if {*group} & {*fight.done, *acting}]
    following = [who for group in begun for who in group]
    gathered = [
        other
        for who in ranks
        for other in (who, *(fight.groups[numbers[who] - 1] if who in numbers else ()))
    ]
    return [
        Place(
            campaign.members[who],
            rank=ranks[who][0],
            acting=who == fight.acting,
            done=who in fight.done,
            due=who != fight.acting and is_waiting(position, who),
            tied=who not in moved and shared.count(ranks[who]) > 1,
            moved=who in moved,
            group=numbers.get(who, 0),
        )
        for who in dict.fromkeys((*fight.done, *acting, *fight.tied, *following, *gathered))
    ]


def pair_tags(campaign: Campaign, member: Member) -> tuple[Text, ...]:
    """Whom a fighter is engaged with, for the game master: it may name hidden fighters."""
    engaged = opponents(campaign, member)
    if not engaged or campaign.system.has_lost(member.fighter):
        return ()
    led = tuple(campaign.members[other].name for other, leads in engaged.items() if leads)
    leading = tuple(campaign.members[other].name for other, leads in engaged.items() if not leads)
    tags = [Text("has the initiative against {names}", names=led)] if led else []
    return (*tags, *([Text("defends against {names}", names=leading)] if leading else []))


def opponents(campaign: Campaign, member: Member) -> dict[int, bool]:
    """Under the paired schedule, those engaged with the fighter, and whether the fighter leads."""
    is_paired = campaign.system.schedule.paired and campaign.is_fighting(member)
    return campaign.position.opponents(member.id) if is_paired else {}
