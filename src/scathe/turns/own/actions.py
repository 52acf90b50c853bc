"""All that one fighter can do: the game's actions, and their own."""

from collections.abc import Iterable
from functools import cache, lru_cache

from scathe.dice import HOUSE
from scathe.errors import BadInput, unknown
from scathe.rules import Action, Kind, Move, Record, System
from scathe.rules.fighter import AnyFighter
from scathe.rules.own import wording
from scathe.rules.own.definitions import (
    FOE,
    FRIEND,
    SELF,
    Named,
    OwnAction,
    OwnEffect,
    called,
    counters_of,
    effects_of,
    known_actions,
    same_name,
    shared_actions,
)
from scathe.text import Text, nearest, verbatim
from scathe.turns.own.performing import Deed, Details
from scathe.turns.own.weapons import armed, is_specially_armed


def own_actions(system: System, fighter: AnyFighter) -> list[Action]:
    rules = known_actions(fighter.profile, fighter.options)
    return [_action(system, rule, effects_of(fighter.options)) for rule in rules]


def actions_of(system: System, fighter: AnyFighter) -> list[Action]:
    usual = system.actions
    if is_specially_armed(fighter):
        usual = [armed(system, action.id) for action in usual]
    return [*usual, *own_actions(system, fighter)]


def action_of(system: System, fighter: AnyFighter, word: str) -> Action:
    """By its id or any other of its words. After the game's ids, the own actions come first."""
    if not system.has_action(word):
        own = own_actions(system, fighter)
        if found := next((action for action in own if same_name(action.id, word)), None):
            return found
        try:
            word = system.action(word).id
        except BadInput:
            if any(same_name(rule.name, word) for rule in shared_actions(fighter.options)):
                raise BadInput("“{deed}” is not among their own actions", deed=word) from None
            if nearest(word, names := [action.id for action in own]):
                raise unknown(Text("action"), word, names) from None
            raise
    return armed(system, word) if is_specially_armed(fighter) else system.action(word)


@lru_cache(maxsize=1024)
def _action(system: System, rule: OwnAction, effects: tuple[OwnEffect, ...]) -> Action:
    deed, label = Deed(system, rule), verbatim(rule.name)
    about = wording.what_it_does(rule, effects)
    if rule.has("test"):
        about = Text("Test on {test}: {what}", test=wording.test_of(rule), what=about)
    onward = Action(
        id=rule.name,
        label=label,
        basis=HOUSE,
        steps=deed.onward,
        kind=Kind.REACTION if rule.aim == FOE else Kind.TREATMENT,
        targeted=True,
        while_down=True,
        reaches=lambda actor, details: True,
    )
    return Action(
        id=rule.name,
        label=label,
        basis=HOUSE,
        help=about,
        cost=wording.what_it_costs(rule),
        steps=deed.script,
        details=_details(rule.has("test"), rule.has("levels")),
        kind=Kind.TREATMENT if rule.aim == FRIEND else Kind.ACTION,
        is_own=True,
        targeted=rule.aim != SELF,
        common=True,
        bar=deed.bar,
        reaches=lambda actor, details: rule.ranged,
        most_targets=rule.targets,
        onward=onward if rule.targets > 1 else None,
    )


class _Tested(Record):
    modifier = Details.modifier


class _Graded(Record):
    level = Details.level


@cache
def _details(has_test: bool, has_levels: bool) -> type[Record]:
    return ((Record, _Graded), (_Tested, Details))[has_test][has_levels]


def own_moves(system: System, fighter: AnyFighter) -> list[Move]:
    """For `best`: each own action, and where it has levels, at half the highest too."""
    moves = []
    for rule in known_actions(fighter.profile, fighter.options):
        moves.append(Move(rule.name))
        if half := Deed(system, rule).highest_level(fighter) // 2:
            moves.append(Move.of(rule.name, level=half))
    return moves


def at_work(fighter: AnyFighter, moves: Iterable[Move]) -> list[Named]:
    """The definitions that can come into a fight through this fighter, with these moves."""
    words = {move.action for move in moves}
    known = known_actions(fighter.profile, fighter.options)
    actions = [rule for rule in known if any(map(rule.is_called, words))]
    effects = [effect.rule for effect in fighter.effects if effect.rule]
    names = [rule.effect for rule in actions if rule.has("effect")]
    names += [name for rule in effects for name in rule.causes.values()]
    for name in names:
        if (rule := called(name, effects_of(fighter.options))) and rule not in effects:
            effects.append(rule)
            names += rule.causes.values()
    ammunition = [counter for counter in counters_of(fighter.profile) if counter.is_ammunition]
    return [*actions, *effects, *ammunition]
