"""What the game master's screen shows: the cards, and the form in which one action is made up."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from scathe.errors import BadInput
from scathe.play.acting import Offer, offers, scene_of
from scathe.play.campaign import Campaign, Member, naming
from scathe.play.log import Entry, Topic
from scathe.play.order import Place
from scathe.play.pairs import opponents, pair_tags
from scathe.play.roster import side_key
from scathe.rules import Action, Kind, State
from scathe.text import Text, verbatim
from scathe.web.fields import Field, fields


@dataclass(frozen=True, slots=True)
class Card:
    member: Member
    state: State
    health: float
    summary: Text
    tags: Sequence[Text]
    place: Place | None


@dataclass(frozen=True, slots=True)
class Side:
    name: str
    is_party: bool
    cards: list[Card]

    @property
    def standing(self) -> int:
        return sum(card.state is State.OK for card in self.cards)

    @property
    def fights_on(self) -> bool:
        return any(card.place and card.state is State.OK for card in self.cards)


def side_label(side: str) -> Text:
    """The two usual sides are the program's words. Any other is the user's."""
    usual = {"heroes": Text("The heroes"), "foes": Text("The foes")}
    return usual.get(side_key(side)) or verbatim(side)


def tags(campaign: Campaign, member: Member) -> tuple[Text, ...]:
    if not campaign.is_fighting(member):
        return ()
    return (*campaign.system.portrait.tags(member.fighter), *pair_tags(campaign, member))


def card(campaign: Campaign, member: Member, place: Place | None = None) -> Card:
    system, fighter = campaign.system, member.fighter
    return Card(
        member,
        system.state(fighter),
        system.apparent_health(fighter),
        system.portrait.summary(fighter),
        tags(campaign, member),
        place,
    )


def sides(campaign: Campaign, order: Sequence[Place] = ()) -> list[Side]:
    """The party first. Cards keep their spot whatever the order does, so the eye finds them."""
    placed = {place.member.id: place for place in order}
    grouped: dict[str, list[Card]] = {}
    for member in campaign.present():
        cards = grouped.setdefault(side_key(member.identity.side), [])
        cards.append(card(campaign, member, placed.get(member.id)))
    found = [
        Side(cards[0].member.identity.side, any(c.member.identity.is_hero for c in cards), cards)
        for cards in grouped.values()
    ]
    return sorted(found, key=lambda side: not side.is_party)


def has_moved_on(campaign: Campaign, log: Sequence[Entry]) -> bool:
    """Whether the last action ended its turn by itself, so that “next” would skip someone."""
    fight, system = campaign.fight, campaign.system
    aside = (Topic.RULING, Topic.BOOKKEEPING)
    last = next((entry for entry in reversed(log) if entry.topic not in aside), None)
    if not (fight and fight.acting and last and last.actor and last.topic is Topic.ACTION):
        return False
    if system.schedule.paired:
        return True
    on_turn = [action.label for action in system.actions if action.kind is Kind.ACTION]
    was_their_turn = last.deed in on_turn and last.actor.id in fight.lots and not last.is_overruled
    return was_their_turn and last.actor.id != fight.acting


@dataclass(frozen=True, slots=True)
class ActionForm:
    """The chosen actor with all they might do, and the form of the chosen action, if any."""

    actor: Member | None
    offers: Sequence[Offer] = ()
    action: Action | None = None
    bar: Text | None = None
    target: Member | None = None
    targets: Sequence[Member] = ()
    fields: Sequence[Field] = ()
    is_chosen: bool = False  # by the game master, rather than by the order
    shows_tools: bool = False

    def view(self, **changes: object) -> str:
        """The query for this actor's form, with an action, a target, or another actor."""
        return "?" + urlencode(({"actor": self.actor.id} if self.actor else {}) | changes)

    @property
    def attack_bar(self) -> Text | None:
        return next((offer.bar for offer in self.offers if offer.action.id == "attack"), None)

    @property
    def is_ruling(self) -> bool:
        return self.action is not None and self.action.kind is Kind.RULING


def action_form(campaign: Campaign, query: Mapping[str, str], log: Sequence[Entry]) -> ActionForm:
    """What the query names may have gone since; the form then falls back on whose turn it is."""
    present = {str(member.id): member for member in campaign.present()}
    acting = campaign.fight.acting if campaign.fight else None
    is_chosen = query.get("actor") in present
    actor = present.get(query["actor"] if is_chosen else str(acting))
    action = next((a for a in campaign.system.actions if a.id == query.get("action")), None)
    target = present.get(query.get("target", ""))
    if action and action.kind is Kind.RULING:
        if target:
            details = _details(campaign, action, target, target)
            return ActionForm(actor, (), action, None, target, list(present.values()), details)
        action = None
    if actor is None:
        return ActionForm(None)
    offered = offers(campaign, actor)
    if action is None:
        return ActionForm(actor, offered, is_chosen=is_chosen, shows_tools="tools" in query)
    targets = _targets(campaign, actor, action) if action.targeted else []
    if target not in targets:
        target = _likely_target(campaign, actor, action, targets, log)
    bar = next(offer.bar for offer in offered if offer.action is action)
    details = _details(campaign, action, actor, target or actor)
    return ActionForm(actor, offered, action, bar, target, targets, details)


def _details(campaign: Campaign, action: Action, actor: Member, target: Member) -> Sequence[Field]:
    scene: Any = scene_of(campaign, actor, target)
    try:
        with naming(actor, target):
            return fields(action.details, "details", action.prefill(target.fighter), scene)
    except BadInput:  # a value is missing; the action itself will name it
        return fields(action.details, "details")


def _targets(campaign: Campaign, actor: Member, action: Action) -> list[Member]:
    """The likeliest first: the worst hurt friend for a treatment, else a standing opponent."""
    leads = opponents(campaign, campaign.fight, actor.id) if campaign.fight else {}

    def is_friend(member: Member) -> bool:
        return side_key(member.identity.side) == side_key(actor.identity.side)

    def need(member: Member) -> tuple[bool, bool, float]:
        is_dead = campaign.state(member) is State.DEAD
        return is_dead, not is_friend(member), campaign.system.health(member.fighter)

    def threat(member: Member) -> tuple[bool, ...]:
        is_down = campaign.state(member) is not State.OK
        is_apart = campaign.is_fighting(member) != campaign.is_fighting(actor)
        return not leads.get(member.id), is_friend(member), is_down, is_apart

    if action.kind is Kind.TREATMENT:
        return sorted(campaign.present(), key=need)
    return sorted((m for m in campaign.present() if m.id != actor.id), key=threat)


def _likely_target(
    campaign: Campaign,
    actor: Member,
    action: Action,
    targets: Sequence[Member],
    log: Sequence[Entry],
) -> Member | None:
    """Whom the actor last did this to, or who last did it to them, while that one stands."""
    standing = {member.id: member for member in targets if campaign.state(member) is State.OK}
    is_led = campaign.fight and any(opponents(campaign, campaign.fight, actor.id).values())
    for entry in () if is_led or action.kind is Kind.TREATMENT else reversed(log):
        if entry.deed == action.label and entry.actor and entry.targets:
            both = {entry.actor.id, entry.targets[0].id}
            if actor.id in both and (other := sum(both) - actor.id) in standing:
                return standing[other]
    return next(iter(targets), None)
