"""The tactics of a campaign's fighters, read from their words."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from scathe.errors import BadInput
from scathe.play.campaign import Campaign, Member, naming
from scathe.turns.lines import Plan
from scathe.turns.syntax import completed, read_plan


def checked(campaign: Campaign, members: Iterable[Member]) -> dict[str, Plan]:
    """The plan for each of their tactics. Those who have the same words share their weapons."""
    sharing = defaultdict[str, list[Member]](list)
    for member in members:
        if member.identity.tactic:
            sharing[member.identity.tactic].append(member)
    plans = {}
    for words, those in sharing.items():
        profiles = dict.fromkeys(member.fighter.profile for member in those)
        fighters = [campaign.system.fighter(profile, campaign.options) for profile in profiles]
        try:
            plans[words] = read_plan(campaign.system, words, fighters)
        except BadInput as fault:
            raise fault.under("tactic").at(those[0].name) from None
    return plans


def plans_of(campaign: Campaign, members: Sequence[Member]) -> dict[int, Plan]:
    """For those who have a tactic of their own."""
    tactics = {member.identity.tactic for member in members}
    read = checked(campaign, (m for m in campaign.members.values() if m.identity.tactic in tactics))

    def named(name: str) -> list[int]:
        return [member.id for member in campaign.group([name])]

    plans = {}
    for member in members:
        if plan := read.get(member.identity.tactic):
            try:
                with naming(member):
                    plans[member.id] = completed(campaign.system, plan, member.fighter, named)
            except BadInput as fault:
                raise (fault if fault.place else fault.under("tactic").at(member.name)) from None
    return plans
