"""What actions cost: a round has two simple actions or a complex one, and a free one."""

from dataclasses import replace
from enum import Enum

from scathe.dice import WRITTEN, Dice
from scathe.rules import Action, Record
from scathe.systems.oblivion.condition import Fighter, Scene, has_lost_round
from scathe.text import Text


class Cost(Enum):
    """The value is the cost in simple actions."""

    FREE = 0
    SIMPLE = 1
    COMPLEX = 2

    @property
    def label(self) -> Text:
        return _LABELS[self]


_LABELS = {
    Cost.FREE: Text("free action"),
    Cost.SIMPLE: Text("simple action"),
    Cost.COMPLEX: Text("complex action"),
}


def simple_left(fighter: Fighter) -> int:
    return max(0, fighter.profile.simple_actions - fighter.turn.simple_spent)


def free_left(fighter: Fighter) -> int:
    turn = fighter.turn
    return 0 if turn.flustered else max(0, fighter.profile.free_actions - turn.free_spent)


def lacks(fighter: Fighter, cost: Cost) -> Text | None:
    """Why the fighter cannot pay this, if so."""
    if has_lost_round(fighter):
        if fighter.turn.shocked:
            return Text("{actor} is in shock, and loses this round.")
        return Text("{actor} is at an initiative of 0 or less, and loses this round.")
    if cost is Cost.FREE:
        return None if free_left(fighter) else Text("{actor} has no free action left.")
    if not simple_left(fighter):
        return Text("{actor} has no action left in this round.")
    if simple_left(fighter) < cost.value:
        return Text("{actor} has only a simple action left, and this is a complex one.")
    return None


def note_if_round_lost(before: Fighter, after: Fighter, dice: Dice) -> None:
    """For the target of the dice."""
    if not dice.is_silent and has_lost_round(after) and not has_lost_round(before):
        dice.note(WRITTEN, "{target} is at an initiative of 0 or less, and loses this round.")


def spend(fighter: Fighter, cost: Cost, dice: Dice) -> Fighter:
    """Any but a free action also breaks off a long action that allows no pause."""
    turn = fighter.turn
    if cost is Cost.FREE:
        return fighter.with_turn(free_spent=turn.free_spent + 1)
    if turn.task and not turn.task.pausable:
        dice.note(WRITTEN, "{actor} breaks off the long action.")
        fighter = fighter.with_turn(task=None)
    return fighter.with_turn(simple_spent=turn.simple_spent + cost.value)


def costing(cost: Cost, action: Action) -> Action:
    """The action, barred to whoever cannot pay, and paid for once it is done."""

    def perform(scene: Scene, details: Record, dice: Dice) -> Scene:
        after = action.perform(scene, details, dice)
        return after.but(actor=spend(after.actor, cost, dice))

    def bar(actor: Fighter) -> Text | None:
        return action.bar(actor) or lacks(actor, cost)

    return replace(action, cost=cost.label, perform=perform, bar=bar)
