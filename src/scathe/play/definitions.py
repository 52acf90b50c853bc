"""No command leaves a campaign with own actions, effects or counters that do not fit together."""

from collections.abc import Iterable

from scathe.errors import BadInput
from scathe.play.campaign import Campaign, Member
from scathe.turns.own.checks import check_fighter, check_options


def check_definitions(campaign: Campaign, before: Campaign) -> None:
    """Those that have changed, and those that rest on them."""
    members: Iterable[Member] = campaign.members.values()
    if campaign.options is before.options:
        known = {id(member.fighter.profile) for member in before.members.values()}
        members = [member for member in members if id(member.fighter.profile) not in known]
        if not members:
            return
    check_members(campaign, members)


def check_members(campaign: Campaign, members: Iterable[Member]) -> None:
    check_options(campaign.system, campaign.options)
    for member in members:
        try:
            check_fighter(campaign.system, member.fighter.profile, campaign.options)
        except BadInput as fault:
            raise fault.at(member.name) from None
