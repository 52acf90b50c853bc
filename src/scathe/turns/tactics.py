"""A turn that is played by a tactic."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from scathe import limits
from scathe.dice import Role
from scathe.dice.seeded import SeededDice
from scathe.errors import BadInput, Forbidden, ScatheError
from scathe.rules import Action, Kind, Move, Pick, Record, Scene, Situation, State, System, Then
from scathe.rules.fighter import AnyFighter
from scathe.text import Text
from scathe.turns.acting import alone, carry_on, falls_short, further_targets, perform, read_details
from scathe.turns.lines import (
    ALLIES,
    DIGITS,
    FLEE,
    FOES,
    LOSSES,
    ROUND,
    Line,
    Plan,
    Target,
    Targeting,
    own_number,
)
from scathe.turns.order import end_turn
from scathe.turns.own import action_of
from scathe.turns.own.weapons import is_out_of_shots
from scathe.turns.position import FightDice, Position

USUAL = Line(())


class Option(NamedTuple):
    """A move that a fighter could make, as far as they alone decide it. None flees."""

    line: Line
    choice: Move  # as the line has it
    action: Action | None
    details: Record


def is_refusal(error: ScatheError) -> bool:
    """Whether the error only says that a move cannot be made, so that the next one is tried."""
    return type(error) in (Forbidden, BadInput)


def options(
    system: System, plan: Plan, fighter: AnyFighter, situation: Situation
) -> Iterator[Option]:
    """The moves of the lines, whatever their tests say, and then the usual ones."""
    if system.has_lost(fighter) or (fighter.effects and fighter.stunned_by()):
        return
    tactic = system.tactic
    if situation == Situation() and is_out_of_shots(fighter):
        situation = replace(situation, pressure=system.own.pressed)
    lines = [(line, move) for line in plan.lines if not line.is_defence for move in line.moves]
    if tactic.usual:
        lines += [(USUAL, move) for move in tactic.usual(fighter, situation)]
    for line, move in lines:
        if move.action == FLEE:
            yield Option(line, move, None, Record())
        elif (adapted := tactic.adapt(fighter, move, situation)) and (
            found := open_to(system, fighter, adapted, situation.is_distant)
        ):
            yield Option(line, move, *found)
    if not tactic.usual and not situation.is_distant:
        attack = action_of(system, fighter, "attack")
        if not attack.bar(fighter):
            yield Option(USUAL, Move(attack.id), attack, system.tactical_order(fighter))


def open_to(
    system: System, fighter: AnyFighter, move: Move, is_distant: bool
) -> tuple[Action, Record] | None:
    """The action and its details, unless the fighter's own state or the distance bars it."""
    try:
        action = action_of(system, fighter, move.action)
        if action.bar(fighter) or (fighter.effects and fighter.stunned_by()):
            return None
        details = _unpicked(action, move) or read_details(
            action, dict(move.details), alone(system, fighter)
        )
    except BadInput as error:
        if is_refusal(error):
            return None
        raise
    return None if is_distant and falls_short(action, fighter, details) else (action, details)


@lru_cache(maxsize=1024)
def _unpicked(action: Action, move: Move) -> Record | None:
    """The details, if they are the same for every fighter."""
    record = action.details
    if any(isinstance(record.keys[name], Pick) for name, _ in move.details):
        return None
    return record(**dict(move.details))


def defended(action: Action, details: Record, defence: Move) -> Record:
    """With the target's choices, as far as the action has them and leaves them open."""
    keys = action.details.keys
    chosen = {key: word for key, word in defence.details if key in keys and not details.has(key)}
    return details.but(**chosen) if chosen else details


def target_of(option: Option) -> Target | None:
    """None for the foe whom the fighter faces."""
    is_treatment = option.action is not None and option.action.kind is Kind.TREATMENT
    return option.line.target or (Target(Targeting.ALLY) if is_treatment else None)


def may_go_on(system: System, line: Line, action: Action) -> bool:
    """Whether a turn can hold more after this move, provided that it has spent something.

    Where a system keeps no count of actions, each one is the whole turn.
    """
    return system.tactic.usual is not None or (line is not USUAL and action.can_be_barred)


def situation_of(system: System, foe: AnyFighter, is_distant: bool) -> Situation:
    return Situation(is_distant, None if is_distant else system.tactic.pressure(foe))


def number(position: Position, who: int, name: str) -> float:
    if name == ROUND.name:
        return position.fight.round
    if name not in (ALLIES.name, FOES.name, LOSSES.name):
        return own_number(position.system, position.as_read(who), name)
    sides, fight, standing = position.sides, position.fight, position.standing()
    own = [other for other in standing if sides[other] == sides[who]]
    if name == LOSSES.name:
        began = sum(sides.get(other) == sides[who] for other in (*fight.lots, *fight.fled))
        return round(1 - len(own) / began, DIGITS)
    return len(standing) - len(own) if name == FOES.name else len({*own} - {who})


def candidates(position: Position, actor: int, target: Target) -> list[int]:
    """Those among whom the lot decides."""
    system, sides = position.system, position.sides

    def health(who: int) -> float:
        return round(system.health(position.as_read(who)), DIGITS)

    if target.rule is Targeting.SELF:
        return [actor]
    if target.rule is Targeting.ALLY:
        own = [who for who in position.fight.lots if sides[who] == sides[actor]]
        living = (who for who in own if system.state(position.as_read(who)) is not State.DEAD)
        found = [who for who in living if health(who) < 1]
    else:
        found = [who for who in position.standing() if sides[who] != sides[actor]]
        if position.opponents(actor):
            found = [who for who in found if who in position.owed(actor)]
        if target.name:
            found = [who for who in found if who in target.ids]
    if target.rule is Targeting.FOCUSED or not found:
        return found[:1]
    if target.rule is Targeting.RANDOM:
        return found
    wanted = (max if target.rule is Targeting.STRONGEST else min)(map(health, found))
    return [who for who in found if health(who) == wanted]


Chooser = Callable[[Position], Plan]
"""Gives the plan of the fighter on turn, with their choices settled for this position."""


class Turn:
    """The turn of the fighter who is acting, played out by their plan."""

    def __init__(
        self,
        position: Position,
        plans: Mapping[int, Plan],
        dice: FightDice,
        targeting: Targeting = Targeting.RANDOM,
    ) -> None:
        assert position.fight.acting is not None
        self.position, self.actor, self.taken = (
            position,
            position.fight.acting,
            list[tuple[Action, Scene[Any]]](),
        )
        self.has_fled = False  # or has tried to
        self._plans, self._dice, self._targeting = plans, dice, targeting

    def play(self, choose: Chooser | None = None) -> Position:
        plan = preferred = self._plans.get(self.actor, Plan())
        foe = None
        for count in range(limits.MOVES_IN_TURN):
            if foe not in candidates(self.position, self.actor, Target()):
                foe = self._chosen(plan.target) or self._chosen(Target(self._targeting))
            if foe is None:
                break
            if choose and plan.choices > 1 and not (count and self.position.fight.tied):
                preferred = choose(self.position)
            if (found := self._first_allowed(preferred, foe, may_flee=count == 0)) is None:
                break
            option, target = found
            if option.action is None:
                self._flee()
                break
            before = self.position.fighters[self.actor].turn
            after = self._perform(self.actor, option.action, target, option.details)
            has_spent = option.action.is_own or self.position.fighters[self.actor].turn != before
            goes_on = has_spent and may_go_on(self.position.system, option.line, option.action)
            if after.then is not Then.GO_ON or not goes_on:
                then = Then.WAIT if after.then is Then.WAIT else Then.END
                return carry_on(self.position, after.but(then=then), self._dice)
        return end_turn(self.position, self._dice)

    def next_move(self, foe: int) -> tuple[Option, int] | None:
        """The move that the fighter would make now against this foe, with its target."""
        return self._first_allowed(self._plans.get(self.actor, Plan()), foe, may_flee=False)

    def _chosen(self, target: Target | None) -> int | None:
        found = candidates(self.position, self.actor, target) if target else []
        return self._dice.one_of(found) if found else None

    def _first_allowed(self, plan: Plan, foe: int, may_flee: bool) -> tuple[Option, int] | None:
        position, system = self.position, self.position.system
        situation = situation_of(system, position.as_read(foe), position.fight.is_distant)
        for option in options(system, plan, position.as_read(self.actor), situation):
            other = self._chosen(wanted) if (wanted := target_of(option)) else foe
            if other is None or not self._holds(option.line, self.actor, other):
                continue
            if option.action is None:
                if may_flee:
                    return option, other
                continue
            target = other if option.action.targeted else self.actor
            for details in self._with_defences(option.action, option.details, target):
                if self._is_allowed(self.actor, option.action, target, details):
                    return option._replace(details=details), target
        return None

    def _holds(self, line: Line, own: int, other: int) -> bool:
        return all(
            test.holds(number(self.position, other if test.of_foe else own, test.number))
            for test in line.tests
        )

    def _with_defences(self, action: Action, details: Record, target: int) -> Iterator[Record]:
        if target != self.actor:
            for line in self._plans.get(target, Plan()).lines:
                if line.is_defence and self._holds(line, target, self.actor):
                    yield defended(action, details, line.moves[0])
        yield details

    def _is_allowed(self, actor: int, action: Action, target: int, details: Record) -> bool:
        try:
            perform(self.position, actor, action, target, details, SeededDice(0).for_one_rule())
        except ScatheError as error:
            if is_refusal(error):
                return False
            raise
        return True

    def _perform(self, actor: int, action: Action, target: int, details: Record) -> Scene[Any]:
        dice, deed = self._dice.between(actor, target), action.label
        dice.remark(
            Text("{actor} → {target}: {deed}" if action.targeted else "{actor}: {deed}", deed=deed)
        )
        self.position, after = perform(self.position, actor, action, target, details, dice)
        self.taken.append((action, after))
        if onward := action.onward:
            for other in further_targets(self.position, actor, action, target):
                self._perform(actor, onward, other, Record())
        return after

    def _flee(self) -> None:
        system, sides, actor = self.position.system, self.position.sides, self.actor
        self._dice.between(actor).remark(Text("{actor} tries to flee."))
        self.has_fled = True
        for foe in [who for who in self.position.fight.lots if sides[who] != sides[actor]]:
            for parting in system.tactic.partings:
                one, other = (actor, foe) if parting.by is Role.ACTOR else (foe, actor)
                fighter, is_distant = self.position.as_read(one), self.position.fight.is_distant
                if {actor, foe} <= {*self.position.standing()} and (
                    found := open_to(system, fighter, parting.move, is_distant)
                ):
                    action, details = found
                    if self._is_allowed(one, action, other, details):
                        self._perform(one, action, other, details)
        if not self.position.opponents(actor):
            self.position = self.position.with_fight(fleeing=(*self.position.fight.fleeing, actor))
