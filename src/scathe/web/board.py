"""What the game master's screen shows: the cards, and the form in which one action is made up."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import tee
from typing import Any
from urllib.parse import urlencode

from scathe.errors import BadInput
from scathe.play.acting import Act, Offer, offers, scene_of
from scathe.play.afflictions import afflictions
from scathe.play.campaign import Campaign, Member, naming
from scathe.play.free_rolls import takes_dice
from scathe.play.likely import likely_act
from scathe.play.log import Entry, Topic
from scathe.play.order import Place, pair_tags
from scathe.play.roster import side_key
from scathe.rules import Action, Kind, Pick, Stat, State, System
from scathe.rules.fighter import AnyFighter
from scathe.text import Text, verbatim
from scathe.turns.own import actions_of
from scathe.web import targets
from scathe.web.fields import Field, fields, stored_fields


@dataclass(frozen=True, slots=True)
class Card:
    member: Member
    state: State
    health: float
    summary: Text
    tags: Sequence[Text]
    place: Place | None
    system: System

    @property
    def afflictions(self) -> tuple[Text, ...]:
        return () if self.state is State.DEAD else _afflictions(self.system, self.member.fighter)


@lru_cache(maxsize=512)
def stats_of(system: System, fighter: AnyFighter) -> tuple[Stat, ...]:
    return tuple(system.portrait.stats(fighter))


@lru_cache(maxsize=512)
def _afflictions(system: System, fighter: AnyFighter) -> tuple[Text, ...]:
    return tuple(afflictions(system, fighter))


@dataclass(frozen=True, slots=True)
class Side:
    name: str
    is_party: bool
    cards: list[Card]

    def counted(self, in_fight: bool) -> list[Card]:
        return [card for card in self.cards if card.place or not in_fight]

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
        system,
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
    aside = (Topic.RULING, Topic.BOOKKEEPING, Topic.ROLL, Topic.NOTE)
    last = next((entry.singly[-1] for entry in reversed(log) if entry.topic not in aside), None)
    if not (fight and fight.acting and last and last.actor and last.topic is Topic.ACTION):
        return False
    if system.schedule.paired:
        return True
    actor = campaign.members.get(last.actor.id)
    known = actions_of(system, actor.fighter) if actor else system.actions
    if last.deed in [action.label for action in known if not action.needs_turn]:
        return False
    was_their_turn = last.actor.id in (*fight.lots, *fight.fled) and not last.is_overruled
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
    attack_bar: Text | None = None  # why a plain attack on any foe would be forbidden
    barred_foes: frozenset[int] = frozenset()
    likely: Act | None = None
    likely_weapon: Text | None = None
    also: Sequence[int] = ()  # further fighters whom a ruling is meant for

    @property
    def first(self) -> Offer | None:
        """What is needed now, or else the attack."""
        wanted = self.likely.action if self.likely else "attack"
        return next((offer for offer in self.offers if offer.action.id == wanted), None)

    def query_of_likely(self) -> str:
        assert self.likely
        details = {f"details.{name}": value for name, value in self.likely.details.items()}
        return urlencode({"actor": self.likely.actor, "action": self.likely.action, **details})

    def view(self, **changes: object) -> str:
        """The query for this actor's form, with an action, a target, or another actor."""
        return "?" + urlencode(({"actor": self.actor.id} if self.actor else {}) | changes)

    @property
    def is_ruling(self) -> bool:
        return self.action is not None and self.action.kind is Kind.RULING


def action_form(
    campaign: Campaign, query: Mapping[str, str], history: Iterable[Entry]
) -> ActionForm:
    """What the query names may have gone since; the form then falls back on whose turn it is."""
    present = {str(member.id): member for member in campaign.present()}
    acting = campaign.fight.acting if campaign.fight else None
    is_chosen = query.get("actor") in present
    actor = present.get(query["actor"] if is_chosen else str(acting))
    known = actions_of(campaign.system, actor.fighter) if actor else campaign.system.actions
    action = next((a for a in known if a.id == query.get("action")), None)
    named = [present[who] for who in query.get("target", "").split(",") if who in present]
    target = next(iter(named), None)
    if action and action.kind is Kind.RULING:
        if target:
            details = _details(campaign, action, target, target)
            form = ActionForm(actor, (), action, None, target, list(present.values()), details)
            return replace(form, also=[member.id for member in named[1:]])
        action = None
    if actor is None:
        return ActionForm(None)
    offered = offers(campaign, actor)
    history, again = tee(history)
    likely = likely_act(campaign, actor, again, target.id if target else None)
    form = replace(_choice_of_actions(campaign, actor, offered), likely=likely)
    if likely and likely.action == "attack":  # with another weapon, perhaps
        form = replace(form, attack_bar=None)
    form = replace(form, likely_weapon=_weapon(campaign, actor, likely) if likely else None)
    if action is None:
        return replace(form, is_chosen=is_chosen, shows_tools="tools" in query)
    among = targets.candidates(campaign, actor, action) if action.targeted else []
    if action.kind is Kind.TREATMENT:
        target = target if target and among else next(iter(among), None)
    elif action.targeted:
        among = targets.allowed(actor, among, targets.objections(campaign, actor, action, among))
        if target is None and likely and likely.action == action.id and likely.target:
            target = campaign.member(likely.target)
        if target is None or target is actor:
            target = targets.likeliest(campaign, actor, among, history)
        elif target not in among:  # the game master may mean to overrule
            among.append(target)
    else:
        target = None
    is_likely = likely and (likely.action, likely.target) == (action.id, target and target.id)
    given = likely.details if likely and is_likely else {}
    return replace(
        form,
        action=action,
        bar=next(offer.bar for offer in offered if offer.action.id == action.id),
        target=target,
        targets=among,
        fields=_details(campaign, action, actor, target or actor, given),
    )


def _weapon(campaign: Campaign, actor: Member, act: Act) -> Text | None:
    key = campaign.action(actor.id, act.action).details.keys.get("weapon")
    among = key.among(scene_of(campaign, actor, actor)) if isinstance(key, Pick) else {}
    return among.get(act.details.get("weapon", ""))


def _choice_of_actions(campaign: Campaign, actor: Member, offered: Sequence[Offer]) -> ActionForm:
    attack = campaign.system.action("attack")
    if bar := next((offer.bar for offer in offered if offer.action.id == attack.id), None):
        return ActionForm(actor, offered, attack_bar=bar)
    foes = [
        member
        for member in targets.candidates(campaign, actor, attack)
        if campaign.state(member) is State.OK and not targets.are_friends(actor, member)
    ]
    barred = targets.objections(campaign, actor, attack, foes)
    is_hindered = barred and len(barred) == min(len(foes), targets.MOST_TRIED)
    bar = barred[foes[0].id] if is_hindered else None
    return ActionForm(actor, offered, attack_bar=bar, barred_foes=frozenset(barred))


def _details(
    campaign: Campaign,
    action: Action,
    actor: Member,
    target: Member,
    given: Mapping[str, object] | None = None,
) -> Sequence[Field]:
    scene: Any = scene_of(campaign, actor, target)
    drawn = stored_fields if action.id == "correct" else fields
    try:
        with naming(actor, target):
            values = {**action.prefill(target.fighter), **(given or {})}
            found = drawn(action.details, "details", values, scene)
    except BadInput:  # a value is missing; the action itself will name it
        found = fields(action.details, "details")
    is_ruling = action.kind is Kind.RULING
    return [replace(field, takes_dice=is_ruling and takes_dice(field.key)) for field in found]
