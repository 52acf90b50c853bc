"""One action: what speaks against it, the scene that it gets, and what it leaves behind."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from scathe.dice import Dice
from scathe.errors import unknown
from scathe.rules import Action, Pick, Record, Scene, State, System, Then
from scathe.rules.fighter import AnyFighter
from scathe.rules.scene import Earlier
from scathe.text import Text, folded, spellings
from scathe.turns.order import give_way, is_waiting, move_on
from scathe.turns.position import FightDice, Position, pair, seen_from


class Consulting(ABC):
    """Dice that let a person on the target's side have their say in an action."""

    @abstractmethod
    def consult(self, action: Action, scene: Scene[Any], details: Record) -> Record:
        """The details with the target's choices in them."""


def objections(position: Position, actor: int, action: Action) -> list[Text]:
    """What speaks against the action, whatever its target and details."""
    system, fight, fighter = position.system, position.fight, position.as_read(actor)
    state, is_fighting = system.state(fighter), actor in fight.lots
    reasons = []
    if state is not State.OK and not action.while_down:
        reasons.append(Text("{actor} is {state}.", state=state.label))
    if action.fight_only and not is_fighting:
        reasons.append(Text("This is done only in a fight."))
    if not action.while_down and (effect := fighter.stunned_by()):
        reasons.append(Text("{actor} cannot act: {effect}.", effect=effect.name))
    if bar := action.bar(fighter):
        reasons.append(bar)
    if is_fighting and action.needs_turn and fight.acting != actor and state is State.OK:
        if actor in fight.done:
            reasons.append(Text("{actor} has had their turn in this round."))
        elif not _is_free(position, actor):
            reasons.append(Text("It is not the turn of {actor}."))
    return reasons


def _is_free(position: Position, who: int) -> bool:
    """One who holds their action may take it at once, and under the paired schedule, so may one
    who is engaged with nobody."""
    schedule = position.system.schedule
    is_unengaged = schedule.paired and not position.opponents(who)
    is_early = is_unengaged or schedule.is_holding(position.fighters[who])
    return is_early and is_waiting(position, who)


def falls_short(action: Action, actor: AnyFighter, details: Record) -> bool:
    """Whether the action needs its target close, and so must wait until the approach is over."""
    return action.is_hostile and not action.reaches(actor, details)


def scene_of(position: Position, actor: int, target: int) -> Scene[Any]:
    system, fight, fighters = position.system, position.fight, position.fighters
    scene = Scene(fighters[actor], fighters[target], system.bond(), actor, target)
    if not (actor in fight.lots and target in fight.lots):
        return scene.but(clock=position.clock)
    both, bond = pair(actor, target), position.bond(actor, target)
    scene = scene.but(
        bond=bond, round=fight.round, clock=position.clock, exchanged=both in fight.exchanged
    )
    if system.schedule.paired and target != actor:
        facing = len({*position.opponents(target), actor})
        scene = scene.but(target=replace(scene.target, opponents=facing))
    if fight.tied:
        if both in fight.earlier_bonds:
            bond = seen_from(actor, target, fight.earlier_bonds[both])
        conditions = position.as_read(actor).condition, position.as_read(target).condition
        scene = scene.but(earlier=Earlier(*conditions, bond))
    return scene


def read_details(action: Action, written: Mapping[str, object], scene: Scene[Any]) -> Record:
    """The action's details, with each `Pick` matched against what is on offer."""
    details = action.details(**written)
    for name, key in action.details.keys.items():
        if isinstance(key, Pick) and details.has(name):
            word = getattr(details, name)
            if (meant := picked(key, word, scene)) is None:
                raise unknown(Text("value"), word, key.among(scene)).under(name)
            if meant != word:
                details = details.but(**{name: meant})
    return details


def picked(key: Pick, word: str, scene: Scene[Any]) -> str | None:
    offered = key.among(scene)
    if word in offered:
        return word
    alike = [choice for choice in offered if folded(choice) == folded(word)] or [
        choice for choice in offered if spellings(choice) & spellings(word)
    ]
    return alike[0] if alike else key.meaning(scene, word)


def alone(system: System, fighter: AnyFighter) -> Scene[Any]:
    """A scene in a fight with the fighter in both roles."""
    return Scene(fighter, fighter, system.bond(), round=1)


def perform(
    position: Position, actor: int, action: Action, target: int, details: Record, own: Dice
) -> tuple[Position, Scene[Any]]:
    """The position after the action, still in the same turn, and the scene that it ended with."""
    fight = position.fight
    for reason in objections(position, actor, action):
        own.forbid(reason)
    if actor in fight.lots and target not in fight.lots:
        own.forbid(Text("{target} is not in the fight."))
    if target in fight.lots and actor not in fight.lots:
        own.forbid(Text("{actor} is not in the fight."))
    before = scene_of(position, actor, target)
    if before.round and fight.is_distant and falls_short(action, before.actor, details):
        own.forbid(Text("During the approach, only missiles reach."))
    if isinstance(own, Consulting):
        details = own.consult(action, before, details)
    after = action.perform(before, details, own)
    return _settled(position, before, after), after


def further_targets(position: Position, actor: int, action: Action, first: int) -> list[int]:
    """Whom a tactic adds: the first who stand among the foes, or for help, the actor's own side."""
    sides = position.sides
    others = (who for who in position.standing() if who != first)
    fitting = [who for who in others if (sides[who] != sides[actor]) == action.is_hostile]
    return fitting[: action.most_targets - 1]


def changed(position: Position, before: Scene[Any], after: Scene[Any]) -> dict[int, AnyFighter]:
    """The fighters that an action changed. Outside a fight, a turn leaves no trace."""
    return {
        who: replace(new, turn=new.turn if who in position.fight.lots else old.turn, opponents=1)
        for who, old, new in (
            (before.actor_id, before.actor, after.actor),
            (before.target_id, before.target, after.target),
        )
        if new != old
    }


def _settled(position: Position, before: Scene[Any], after: Scene[Any]) -> Position:
    fighters, fight = changed(position, before, after), position.fight
    both = pair(before.actor_id, before.target_id)
    if before.round and fight.tied:
        conditions = {who: position.fighters[who].condition for who in fighters}
        position = position.with_fight(
            earlier={**conditions, **fight.earlier},
            earlier_bonds={both: position.bond(*both), **fight.earlier_bonds},
        )
    if before.round and after.bond != before.bond:
        position = position.with_bond(before.actor_id, before.target_id, after.bond)
    if before.round and is_exchange(after):
        position = position.with_fight(exchanged=(*fight.exchanged, both))
    return position.with_fighters(fighters)


def is_exchange(after: Scene[Any]) -> bool:
    return bool(after.results) and after.bond.lead is not None and after.then is not Then.WAIT


def carry_on(position: Position, after: Scene[Any], dice: FightDice) -> Position:
    """On to the next turn, if the action has ended the present one."""
    actor = after.actor_id
    if actor not in position.fight.lots:
        return position
    if after.then is Then.END and actor not in position.fight.done:
        if not is_exchange(after):
            position = give_way(position, actor, dice)
        position = position.with_fight(done=(*position.fight.done, actor))
    fight = position.fight
    if fight.acting == actor and after.then is Then.WAIT:
        return move_on(position.with_fight(tied=tuple(w for w in fight.tied if w != actor)), dice)
    if fight.acting in fight.done or _has_lost_turn(position):
        return move_on(position, dice)
    return position


def _has_lost_turn(position: Position) -> bool:
    """Under the paired schedule, another's action may take the initiative from the one on turn."""
    acting = position.fight.acting
    return (
        position.system.schedule.paired and acting is not None and not is_waiting(position, acting)
    )
