"""What a player may send for their hero.

All is judged on the campaign `as_seen`, and against a stand-in for the target, so that no refusal
tells of a hidden fighter or of a foe's values. What only those would refuse is put to the game
master.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from scathe.dice import Role
from scathe.dice.entered import Answer, EnteredDice, Question
from scathe.dice.notation import TooManyDice
from scathe.errors import BadInput, Forbidden, MissingValue, NotAllowed, ScatheError
from scathe.play.acting import Act, offers, scene_of
from scathe.play.campaign import Campaign, Member, Who
from scathe.play.roster import side_key
from scathe.rules import Action, Kind, Pick, Record, Scene, State
from scathe.text import Text
from scathe.turns.acting import read_details


def own_act(seen: Campaign, hero: Member, act: Act) -> Act:
    """The action by ids and English keys, if it is one for this player to send at some time."""
    if _found(seen, act.actor) is not seen.members[hero.id]:
        raise NotAllowed("a player acts only for their own hero").under("actor")
    action = seen.action(hero.id, act.action)
    if action.kind is Kind.RULING:
        raise NotAllowed("“{deed}” is the game master's ruling, not an action", deed=action.label)
    target = None if act.target is None else _found(seen, act.target)
    if act.target is not None and target is None:
        raise NotAllowed("no such fighter is to be seen").under("target")
    details = own_details(action.details, own_keys(seen, hero, action, target), act.details)
    others = [_found(seen, who) for who in act.others]
    if None in others:
        raise NotAllowed("no such fighter is to be seen").under("others")
    ids = [other.id for other in others if other]
    vetted = Act(hero.id, action.id, target.id if target else None, details, ids or ())
    vetted.cast(seen)
    return vetted


def _found(seen: Campaign, who: Who) -> Member | None:
    with suppress(BadInput):
        return seen.member(who)
    return None


def own_keys(seen: Campaign, hero: Member, action: Action, target: Member | None) -> list[str]:
    """A choice among another's wounds would show them."""
    names = seen.system.players.keys(action)
    if action.kind is Kind.TREATMENT and not (target and target.id == hero.id):
        return [name for name in names if not isinstance(action.details.keys[name], Pick)]
    return names


def own_details(
    record: type[Record], allowed: Iterable[str], written: Mapping[str, Any]
) -> dict[str, Any]:
    details = {}
    for word, raw in written.items():
        key = record.find(word)
        if raw not in ("", None):
            if key and key.name not in allowed:
                raise NotAllowed("this is not yours to choose").under(key.name)
            details[key.name if key else word] = raw
    return details


def check_now(seen: Campaign, act: Act) -> None:
    """Refuses what the rules do not allow at this moment, as far as a player could tell."""
    action, hero, target = act.cast(seen)
    if bar := next(offer.bar for offer in offers(seen, hero) if offer.action.id == action.id):
        raise NotAllowed("{reason}", reason=bar)
    if action.kind is Kind.TREATMENT:
        read_details(action, act.details, scene_with_stand_in(seen, hero, target))
        return
    try:
        with suppress(Question, MissingValue, TooManyDice):
            act.apply(_with_stand_in(seen, hero, target), EnteredDice(0, ask="everybody"))
    except Forbidden as refusal:
        raise NotAllowed("{reason}", reason=refusal.message) from None


def may_roll(seen: Campaign, hero: Member, action: Action) -> bool:
    """False only where the action is known to need no dice."""
    if action.targeted:
        return True
    try:
        Act(hero.id, action.id).apply(seen, EnteredDice(0, ask="everybody"))
    except Question as question:
        return question.person.id == hero.id
    except ScatheError:
        return True
    return False


def _with_stand_in(seen: Campaign, hero: Member, target: Member) -> Campaign:
    if target.id == hero.id or seen.state(target) is not State.OK:
        return seen
    double = seen.system.fighter(hero.fighter.profile, seen.options)
    fight = seen.fight and seen.fight.but(
        earlier={who: was for who, was in seen.fight.earlier.items() if who != target.id}
    )
    return seen.with_members([replace(target, fighter=double)]).but(fight=fight)


def scene_with_stand_in(seen: Campaign, hero: Member, target: Member) -> Scene[Any]:
    """For the choices of a form."""
    scene = scene_of(seen, hero, hero)
    if target.id == hero.id:
        return scene
    return scene.but(target=seen.system.fighter(hero.fighter.profile, seen.options), earlier=None)


def own_answer(seen: Campaign, act: Act, answer: Answer, who: Who | None = None) -> Answer:
    """A roll that is typed beforehand, if it is the hero's."""
    roll, hero = seen.system.roll(answer.roll), seen.member(act.actor)
    is_own = roll.by is Role.ACTOR or act.target in (None, hero.id)
    if not is_own or roll.secret or roll.always_ask or (who and _found(seen, who) is not hero):
        raise NotAllowed("this roll is not yours to enter").under(roll.name)
    return Answer(roll.name, answer.words, hero.id)


def are_friends(one: Member, other: Member) -> bool:
    return side_key(one.identity.side) == side_key(other.identity.side)


def targets(seen: Campaign, hero: Member, action: Action) -> list[Member]:
    """The likeliest first, by nothing but what can be seen."""
    leads, members = seen.position.opponents(hero.id), seen.members.values()

    def need(member: Member) -> tuple[bool, bool]:
        return not are_friends(hero, member), seen.state(member) is State.OK

    def threat(member: Member) -> tuple[bool, bool, bool]:
        is_down = seen.state(member) is not State.OK
        return are_friends(hero, member), is_down, not leads.get(member.id)

    if action.kind is Kind.TREATMENT:
        return sorted(members, key=need)
    near = (m for m in members if seen.is_fighting(m) == seen.is_fighting(hero) and m.id != hero.id)
    return sorted(near, key=threat)


def title(campaign: Campaign, act: Act) -> Text:
    action, actor, target = act.cast(campaign)
    if action.targeted:
        wording = "{actor} → {target}: {deed}"
        return Text(wording, actor=actor.name, target=target.name, deed=action.label)
    return Text("{actor}: {deed}", actor=actor.name, deed=action.label)
