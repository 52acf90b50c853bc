"""Actions as trees of steps, which grow where the fights go.

A *node* is an action with its details, and the answers that its steps have had so far. To learn
what comes next, the action's script is run again with those answers, until it asks for another.
"""

from collections.abc import Callable, Hashable, Mapping
from enum import IntEnum
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from scathe.dice import Dice, Role
from scathe.errors import ScatheError
from scathe.odds.arrays import Columns, Ints, Numbering, Rows, columns, memo
from scathe.odds.blows import OUTCOMES, unless_refused
from scathe.odds.fighters import Rolling, Stage
from scathe.odds.stages import Stages
from scathe.rules import Action, Attack, Bond, Outcome, Record, Scene, Steps, Then
from scathe.rules.fighter import AnyFighter
from scathe.rules.scene import Earlier
from scathe.rules.steps import Script
from scathe.turns.tactics import is_refusal


class Step(IntEnum):
    END = 0
    ACTOR = 1  # all steps in a row that concern the actor alone
    TARGET = 2
    BLOW = 3
    BOND = 4
    REBIND = 5
    EXCHANGED = 6
    TARGET_ID = 7
    SCENE = 8  # an action without steps, as a whole
    # Where phases are simultaneous, a fighter is read otherwise than they are changed.
    READ_ACTOR = 9
    READ_TARGET = 10


# The first nodes end any action.
GO_ON, END, WAIT, REFUSAL = range(4)
_ENDS = {None: GO_ON, Then.GO_ON: GO_ON, Then.END: END, Then.WAIT: WAIT}
_STEP_OF = {Role.ACTOR: Step.ACTOR, Role.TARGET: Step.TARGET}
_READING = {Role.ACTOR: Step.READ_ACTOR, Role.TARGET: Step.READ_TARGET}
ATTACKED = 1 << 16  # each result counts this, and a hit 1 more


class Nodes(NamedTuple):
    step: Ints
    argument: Ints  # the blow, or the new bond
    attack: Ints


class SceneKey(NamedTuple):
    """All that an action without steps gets to see."""

    node: Any
    actor: Any
    target: Any
    earlier_actor: Any
    earlier_target: Any
    bond: Any
    earlier_bond: Any
    actor_id: Any
    target_id: Any
    exchanged: Any
    opponents: Any
    round: Any


class _Node(NamedTuple):
    action: Action
    details: Record
    answers: tuple[Hashable, ...]


class _Pause(Exception):
    """The script has come to a step whose answer is not at hand."""


class _Replay(Steps[Any]):
    """Gives the answers so far. Then it takes the steps about the fighter at hand, if any."""

    def __init__(self, answers: tuple[Hashable, ...], reading: Mapping[Role, Step]) -> None:
        self.answers, self._taken, self._reading = answers, 0, reading
        self._step: Step | None = None
        self.pending: tuple[Any, ...] = ()

    def at_hand(self, step: Step, fighter: AnyFighter, dice: Dice) -> None:
        self._step, self.fighter, self._dice = step, fighter, dice

    def run(self, script: Script[Any], details: Record) -> int | None:
        """The node that ends the action, if it comes to an end."""
        try:
            return _ENDS[script(self, details)]
        except _Pause:
            return None
        except ScatheError as error:
            if is_refusal(error):
                return REFUSAL
            raise

    def _answer(self, *step: object) -> Any:
        if self._taken == len(self.answers):
            self.pending = step
            raise _Pause
        self._taken += 1
        return self.answers[self._taken - 1]

    def read(self, role: Role, view: Callable[..., Any], *arguments: object) -> Any:
        if (step := self._reading[role]) is self._step and self._taken == len(self.answers):
            self.answers += (view(self.fighter, *arguments, self._dice),)
        return self._answer(step)

    def change(self, role: Role, rule: Callable[..., Any], *arguments: object) -> None:
        if (step := _STEP_OF[role]) is self._step and self._taken == len(self.answers):
            self.fighter = rule(self.fighter, *arguments, self._dice)
            self.answers += (None,)
        self._answer(step)

    def blow(self, attack: Attack, order: Record) -> Any:
        return self._answer(Step.BLOW, attack, order)

    def bond(self) -> Any:
        return self._answer(Step.BOND)

    def rebind(self, bond: Bond) -> None:
        self._answer(Step.REBIND, bond)

    def have_exchanged(self) -> Any:
        return self._answer(Step.EXCHANGED)

    def target_id(self) -> Any:
        return self._answer(Step.TARGET_ID)


class Scripts:
    def __init__(self, stages: Stages) -> None:
        self._stages, self._system = stages, stages.system
        self._numbers: dict[_Node, int] = {}
        self._nodes: list[Any] = [None] * 4
        self._steps = [Step.END] * 4
        self._columns = Columns(Nodes, "i8", "i8", "i8")
        self._columns.extend([(Step.END, 0, 0)] * 4)
        self._scenes = Columns(columns, *["i8"] * 5)
        self._scene_outcomes = Numbering[tuple[int, ...]]()
        self._reading = _READING if stages.is_simultaneous else _STEP_OF

        self.scene_keys = Rows(len(SceneKey._fields))
        self.scene = Stage(self._scene, self._scene_outcome)  # the number of a `SceneKey`
        self.after = memo(self._after)  # a node, the number of its answer
        self.own = Rolling(stages.fighters, self._own, self._onward)  # a node about one fighter

    @property
    def nodes(self) -> Nodes:
        return self._columns.read()

    @property
    def scenes(self) -> tuple[Ints, ...]:
        """For each outcome of `scene`, the node, the two fighters, the bond and the marks."""
        found: tuple[Ints, ...] = self._scenes.read()
        return found

    def start(self, action: Action, details: Record) -> int:
        return self._number(_Node(action, details, ()))

    def declared(self, node: int) -> tuple[Action, Record]:
        action, details, _ = self._nodes[node]
        return action, details

    def _number(self, node: _Node) -> int:
        if node not in self._numbers:
            self._numbers[node] = self._new(node)
        return self._numbers[node]

    def _new(self, node: _Node) -> int:
        script, stages = self._system.script(node.action), self._stages
        replay, row = _Replay(node.answers, self._reading), (Step.SCENE, 0, 0)
        if script:
            if (end := replay.run(script, node.details)) is not None:
                return end
            step, *arguments = replay.pending
            row = step, 0, 0
            if step is Step.BLOW:
                attack = stages.blows.attacks(arguments[0])
                row = step, stages.blows.orders((attack, arguments[1])), attack
            elif step is Step.REBIND:
                row = step, stages.bonds.number(arguments[0]), 0
        self._nodes.append(node)
        self._steps.append(row[0])
        self._columns.add(*row)
        return len(self._nodes) - 1

    def _after(self, number: int, answer: int) -> int:
        node, step = self._nodes[number], self._steps[number]
        meanings: dict[int, Any] = {
            Step.BLOW: OUTCOMES,
            Step.BOND: self._stages.bonds.values,
            Step.REBIND: [None],
            Step.EXCHANGED: [False, True],
        }
        meaning = meanings[step][answer] if step in meanings else answer
        return self._number(node._replace(answers=(*node.answers, meaning)))

    def _own(self, number: int, fighter: AnyFighter, dice: Dice) -> tuple[AnyFighter, int | _Node]:
        node = self._nodes[number]
        replay, script = _Replay(node.answers, self._reading), self._system.script(node.action)
        assert script
        replay.at_hand(self._steps[number], fighter, dice)
        end, after = replay.run(script, node.details), replay.fighter
        hash(replay.answers)  # an answer that holds the whole turn has read it
        if after.condition is not fighter.condition:
            after = self._stages.changed(after)
        return after, _Node(node.action, node.details, replay.answers) if end is None else end

    def _onward(self, found: int | _Node) -> int:
        return found if isinstance(found, int) else self._number(found)

    def _scene(self, number: int) -> Callable[[Dice], Any]:
        key = SceneKey(*self.scene_keys.values[:, number].tolist())
        fighters, bonds = self._stages.fighters, self._stages.bonds.values
        actor, target = fighters[key.actor], replace(fighters[key.target], opponents=key.opponents)
        scene = Scene(actor, target, bonds[key.bond], key.actor_id, key.target_id, key.round)
        conditions = fighters[key.earlier_actor].condition, fighters[key.earlier_target].condition
        earlier = Earlier(*conditions, bonds[key.earlier_bond])
        is_changed = earlier != Earlier(actor.condition, target.condition, scene.bond)
        scene = scene.but(exchanged=bool(key.exchanged), earlier=earlier if is_changed else None)
        action, details = self.declared(key.node)

        def rule(dice: Dice) -> tuple[Any, ...]:
            after = action.perform(scene, details, dice)
            one, other = after.actor, replace(after.target, opponents=1)
            if key.actor_id == key.target_id:
                one = other = one if other == actor else other
            marks = sum(ATTACKED + (result.outcome is Outcome.HIT) for result in after.results)
            return _ENDS[after.then], one, other, after.bond, marks

        return partial(unless_refused, rule)

    def _scene_outcome(self, found: tuple[Any, ...] | None) -> int:
        stages = self._stages
        outcome: tuple[int, ...] = REFUSAL, 0, 0, 0, 0
        if found:
            end, actor, target, bond, marks = found
            fighters = (stages.fighters(stages.changed(one)) for one in (actor, target))
            outcome = end, *fighters, stages.bonds.number(bond), marks
        if (number := self._scene_outcomes(outcome)) == len(self._scenes):
            self._scenes.add(*outcome)
        return number
