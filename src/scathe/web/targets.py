"""Whom an action is offered against, and who is most likely meant."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

from scathe.dice.entered import EnteredDice
from scathe.errors import Forbidden, ScatheError
from scathe.play.acting import Act
from scathe.play.campaign import Campaign, Member
from scathe.play.likely import last_opponent
from scathe.play.log import Entry
from scathe.play.order import opponents
from scathe.play.roster import side_key
from scathe.rules import Action, Kind, State
from scathe.text import Text

MOST_TRIED = 60  # targets against whom an action is tried for one page


def candidates(campaign: Campaign, actor: Member, action: Action) -> list[Member]:
    """The likeliest first: the worst hurt friend for a treatment, else a standing opponent."""
    leads = opponents(campaign, actor)

    def need(member: Member) -> tuple[bool, bool, float]:
        is_dead = campaign.state(member) is State.DEAD
        return is_dead, not are_friends(actor, member), campaign.system.health(member.fighter)

    def threat(member: Member) -> tuple[bool, ...]:
        is_down = campaign.state(member) is not State.OK
        return not leads.get(member.id), are_friends(actor, member), is_down

    if action.kind is Kind.TREATMENT:
        return sorted(campaign.present(), key=need)
    others = [member for member in campaign.present() if member.id != actor.id]
    within_reach = [m for m in others if campaign.is_fighting(m) == campaign.is_fighting(actor)]
    return sorted(within_reach or others, key=threat)


def are_friends(one: Member, other: Member) -> bool:
    return side_key(one.identity.side) == side_key(other.identity.side)


def objections(
    campaign: Campaign, actor: Member, action: Action, targets: Sequence[Member]
) -> dict[int, Text]:
    """What the rules would say to the plain action, before any die is rolled, for each target."""
    found = {}
    for target in targets[:MOST_TRIED]:
        with suppress(ScatheError):  # it has come to a roll, or needs more details
            try:
                Act(actor.id, action.id, target.id).apply(campaign, EnteredDice(0, ask="everybody"))
            except Forbidden as objection:
                reason = objection.cause.values.get("reason")
                found[target.id] = reason if isinstance(reason, Text) else objection.cause
    return found


def allowed(actor: Member, targets: Sequence[Member], barred: Mapping[int, Text]) -> list[Member]:
    """If no opponent is allowed, another weapon may be all it takes, and so all stay on offer."""
    left = [member for member in targets if member.id not in barred]
    return list(targets) if all(are_friends(actor, member) for member in left) else left


def likeliest(
    campaign: Campaign, actor: Member, targets: Sequence[Member], history: Iterable[Entry]
) -> Member | None:
    """Whom the actor last attacked, or else who last attacked them, while that one stands.

    The history runs backwards from the present.
    """
    standing = {member.id: member for member in targets if campaign.state(member) is State.OK}
    is_led = any(opponents(campaign, actor).values())
    last = last_opponent(actor, standing, () if is_led else history)
    return standing[last] if last else next(iter(targets), None)
