"""The engaged pairs of a fight under the paired schedule, and who leads each."""

from msgspec.structs import replace

from scathe.dice.entered import EnteredDice
from scathe.play.campaign import Campaign, Fight, Member, pair
from scathe.text import Text


def opponents(campaign: Campaign, fight: Fight, who: int) -> dict[int, bool]:
    """Each standing opponent who is engaged with this fighter, and whether the fighter leads."""
    return {
        other: bond.lead == (who == both[0])
        for both, bond in fight.bonds.items()
        if who in both
        and bond.lead is not None
        and not campaign.system.has_lost(campaign.members[other := sum(both) - who].fighter)
    }


def engagements(campaign: Campaign, fight: Fight, who: int) -> list[tuple[bool, bool]]:
    """Each pair with a standing opponent: (`who` leads it, it has had its exchange)."""
    engaged = opponents(campaign, fight, who)
    return [(leads, pair(who, other) in fight.exchanged) for other, leads in engaged.items()]


def give_way(campaign: Campaign, fight: Fight, who: int, dice: EnteredDice) -> Fight:
    """A turn spent on no exchange hands over each lead that could have been used.

    Otherwise an opponent would never get a turn against one who does not attack.
    """
    member, bonds = campaign.members[who], dict(fight.bonds)
    for other, leads in opponents(campaign, fight, who).items():
        both = pair(who, other)
        if leads and both not in fight.exchanged:
            bonds[both] = replace(campaign.system.bond(), lead=other == both[0])
            dice.between(member.person, campaign.members[other].person).remark(
                Text("{actor} does not attack, and {target} takes the initiative.")
            )
    return fight.but(bonds=bonds)


def pair_tags(campaign: Campaign, member: Member) -> tuple[Text, ...]:
    """Whom a fighter is engaged with, for the game master: it may name hidden fighters."""
    engaged = opponents(campaign, campaign.fight, member.id) if campaign.fight else {}
    if not engaged or campaign.system.has_lost(member.fighter):
        return ()
    led = tuple(campaign.members[other].name for other, leads in engaged.items() if leads)
    leading = tuple(campaign.members[other].name for other, leads in engaged.items() if not leads)
    tags = [Text("has the initiative against {names}", names=led)] if led else []
    return (*tags, *([Text("defends against {names}", names=leading)] if leading else []))
