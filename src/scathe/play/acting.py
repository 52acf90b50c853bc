"""Carrying out a system's action: who may, on what scene, and what it leaves behind."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from scathe.dice.entered import EnteredDice, named
from scathe.errors import BadInput, unknown
from scathe.play.campaign import Campaign, Fight, Member, Who, naming, pair, seen_from
from scathe.play.log import Entry, Named, Topic, listed
from scathe.play.order import as_read, at_once, is_waiting, move_on
from scathe.play.pairs import give_way, opponents
from scathe.rules import Action, Kind, Pick, Record, Scene, State, Then
from scathe.rules.fighter import AnyFighter
from scathe.rules.scene import Earlier
from scathe.text import Text, folded, spellings


@dataclass(frozen=True)
class Act:
    """A fighter's action, reaction or treatment, by its id or the game's own name."""

    actor: Who
    action: str = "attack"
    target: Who | None = None
    details: Mapping[str, Any] = field(default_factory=dict)

    def apply(self, campaign: Campaign, dice: EnteredDice) -> tuple[Campaign, Entry]:
        action, actor, target = self.cast(campaign)
        own = dice.between(actor.person, target.person)
        with naming(actor, target):
            for reason in objections(campaign, actor, action):
                own.forbid(reason)
            if campaign.is_fighting(actor) and not campaign.is_fighting(target):
                own.forbid(Text("{target} is not in the fight."))
            if campaign.is_fighting(target) and not campaign.is_fighting(actor):
                own.forbid(Text("{actor} is not in the fight."))
            before = scene_of(campaign, actor, target)
            after = action.perform(before, read_details(action, self.details, before), own)
        campaign = _settle(campaign, before, after)
        if campaign.fight and campaign.is_fighting(actor):
            campaign = _carry_on(campaign, campaign.fight, after, dice)
        if action.targeted:
            title = Text(
                "{actor} → {target}: {deed}",
                actor=actor.name,
                target=target.name,
                deed=action.label,
            )
        else:
            title = Text("{actor}: {deed}", actor=actor.name, deed=action.label)
        targets = (Named.of(target),) if action.targeted else ()
        outcomes = tuple(result.outcome for result in after.results)
        return campaign, Entry(
            Topic.ACTION, title, action.label, Named.of(actor), targets, outcomes
        )

    def cast(self, campaign: Campaign) -> tuple[Action, Member, Member]:
        """The action, its actor and its target, who is the actor again if it has none."""
        action, actor = campaign.system.action(self.action), campaign.member(self.actor)
        target = actor if self.target is None else campaign.member(self.target)
        if action.kind is Kind.RULING:
            raise BadInput("“{deed}” is the game master's ruling, not an action", deed=action.label)
        if not action.targeted and target is not actor:
            raise BadInput("“{deed}” has no target", deed=action.label).under("target")
        if action.targeted and target is actor and action.kind is not Kind.TREATMENT:
            needed = BadInput("“{deed}” needs another fighter as target", deed=action.label)
            raise needed.under("target")
        return action, actor, target


@dataclass(frozen=True)
class Ruling:
    """The game master's `damage`, `heal` or `correct`, on fighters or sides, at once."""

    action: str
    targets: Sequence[Who]
    details: Mapping[str, Any] = field(default_factory=dict)

    def apply(self, campaign: Campaign, dice: EnteredDice) -> tuple[Campaign, Entry]:
        action, targets = campaign.system.action(self.action), campaign.group(self.targets)
        if action.kind is not Kind.RULING:
            raise BadInput("“{deed}” needs an actor", deed=action.label)
        if not targets:
            raise BadInput("name at least one fighter").under("targets")
        fighters: dict[int, AnyFighter] = {}
        for target in targets:
            before = scene_of(campaign, target, target).but(earlier=None)
            with naming(target):
                details = read_details(action, self.details, before)
                after = action.perform(before, details, dice.between(target.person))
            fighters |= _changed(campaign, before, after)
        campaign = at_once(campaign, fighters)
        title = Text("{deed}: {names}", deed=action.label, names=listed(targets))
        deed = None if action.secret else action.label
        return campaign, Entry(Topic.RULING, title, deed, targets=tuple(map(Named.of, targets)))


class Offer(Struct, frozen=True):
    """An action, and why the fighter cannot take it now, if so."""

    action: Action
    bar: Text | None


def offers(campaign: Campaign, actor: Member) -> list[Offer]:
    """All that a fighter might do, the common actions first."""
    found = []
    for action in sorted(campaign.system.actions, key=lambda action: not action.common):
        if action.kind is not Kind.RULING:
            try:
                reasons = objections(campaign, actor, action)
            except BadInput as missing:
                reasons = [missing.message]
            found.append(Offer(action, named(reasons[0], actor.name, "") if reasons else None))
    return found


def objections(campaign: Campaign, actor: Member, action: Action) -> list[Text]:
    """What speaks against the action, whatever its target and details."""
    fight = campaign.fight if campaign.is_fighting(actor) else None
    fighter = as_read(fight, actor) if fight else actor.fighter
    state = campaign.system.state(fighter)
    reasons = []
    if state is not State.OK and not action.while_down:
        reasons.append(Text("{actor} is {state}.", state=state.label))
    if action.fight_only and not fight:
        reasons.append(Text("This is done only in a fight."))
    if bar := action.bar(fighter):
        reasons.append(bar)
    if fight and action.kind is Kind.ACTION and fight.acting != actor.id and state is State.OK:
        if actor.id in fight.done:
            reasons.append(Text("{actor} has had their turn in this round."))
        elif not _is_free(campaign, fight, actor.id):
            reasons.append(Text("It is not the turn of {actor}."))
    return reasons


def _is_free(campaign: Campaign, fight: Fight, who: int) -> bool:
    """Under the paired schedule, one who is engaged with nobody may declare an attack at once."""
    is_engaged = bool(opponents(campaign, fight, who))
    return campaign.system.schedule.paired and not is_engaged and is_waiting(campaign, fight, who)


def scene_of(campaign: Campaign, actor: Member, target: Member) -> Scene[Any]:
    bond, fight = campaign.system.bond(), campaign.fight
    scene = Scene(actor.fighter, target.fighter, bond, actor.id, target.id, clock=campaign.clock)
    if not (fight and campaign.is_fighting(actor) and campaign.is_fighting(target)):
        return scene
    both = pair(actor.id, target.id)
    bond = fight.bonds.get(both, bond)
    scene = scene.but(
        bond=seen_from(actor.id, target.id, bond),
        round=fight.round,
        exchanged=both in fight.exchanged,
    )
    if campaign.system.schedule.paired and target is not actor:
        facing = len({*opponents(campaign, fight, target.id), actor.id})
        scene = scene.but(target=replace(target.fighter, opponents=facing))
    if fight.tied:
        bond = seen_from(actor.id, target.id, fight.earlier_bonds.get(both, bond))
        conditions = (as_read(fight, actor).condition, as_read(fight, target).condition)
        scene = scene.but(earlier=Earlier(*conditions, bond))
    return scene


def read_details(action: Action, written: Mapping[str, object], scene: Scene[Any]) -> Record:
    """The action's details, with each `Pick` matched against what is on offer."""
    details = action.details(**written)
    for name, key in action.details.keys.items():
        if isinstance(key, Pick) and details.has(name):
            word, offered = getattr(details, name), key.among(scene)
            alike = [choice for choice in offered if folded(choice) == folded(word)] or [
                choice for choice in offered if spellings(choice) & spellings(word)
            ]
            if (meant := alike[0] if alike else key.meaning(scene, word)) is None:
                raise unknown(Text("value"), word, offered).under(name)
            details = details.but(**{name: meant})
    return details


def _changed(campaign: Campaign, before: Scene[Any], after: Scene[Any]) -> dict[int, AnyFighter]:
    """The fighters that an action changed. Outside a fight, a turn leaves no trace."""
    changed = {}
    for who, old, new in (
        (before.actor_id, before.actor, after.actor),
        (before.target_id, before.target, after.target),
    ):
        if new != old:
            turn = new.turn if campaign.is_fighting(campaign.members[who]) else old.turn
            changed[who] = replace(new, turn=turn, opponents=1)
    return changed


def _settle(campaign: Campaign, before: Scene[Any], after: Scene[Any]) -> Campaign:
    changed, fight = _changed(campaign, before, after), campaign.fight
    if fight and before.round:
        both = pair(before.actor_id, before.target_id)
        if fight.tied:
            conditions = {who: campaign.members[who].fighter.condition for who in changed}
            bonds = {both: fight.bonds.get(both, campaign.system.bond())}
            fight = fight.but(
                earlier={**conditions, **fight.earlier},
                earlier_bonds={**bonds, **fight.earlier_bonds},
            )
        if after.bond != before.bond:
            bond = seen_from(before.actor_id, before.target_id, after.bond)
            fight = fight.but(bonds={**fight.bonds, both: bond})
        if _is_exchange(after):
            fight = fight.but(exchanged=(*fight.exchanged, both))
    return campaign.with_fighters(changed).but(fight=fight)


def _is_exchange(after: Scene[Any]) -> bool:
    return bool(after.results) and after.bond.lead is not None and after.then is not Then.WAIT


def _carry_on(campaign: Campaign, fight: Fight, after: Scene[Any], dice: EnteredDice) -> Campaign:
    actor = after.actor_id
    if after.then is Then.END and actor not in fight.done:
        if not _is_exchange(after):
            fight = give_way(campaign, fight, actor, dice)
        fight = fight.but(done=(*fight.done, actor))
    if fight.acting == actor and after.then is Then.WAIT:
        return move_on(campaign, fight.but(tied=tuple(w for w in fight.tied if w != actor)), dice)
    if fight.acting in fight.done or _has_lost_turn(campaign, fight):
        return move_on(campaign, fight, dice)
    return campaign.but(fight=fight)


def _has_lost_turn(campaign: Campaign, fight: Fight) -> bool:
    """Under the paired schedule, another's action may take the initiative from the one on turn."""
    paired = campaign.system.schedule.paired
    return paired and fight.acting is not None and not is_waiting(campaign, fight, fight.acting)
