"""How fighters behave when odds are counted."""

from operator import le

from scathe.rules import State, Tactic
from scathe.systems.oblivion.condition import (
    Condition,
    Fighter,
    Turn,
    has_lost_round,
    initiative,
    state,
)
from scathe.systems.oblivion.order import Order
from scathe.systems.oblivion.strike import plan
from scathe.text import Text

_ROUTINE = Order(manner="routine")
_NO_TURN = Turn()


def essence(fighter: Fighter) -> Fighter:
    now, boxes = state(fighter), fighter.options.monitor_boxes
    if now is State.OK:
        if fighter.turn.defences and has_lost_round(fighter):
            return fighter.with_turn(defences=0, free_spent=0)
        return fighter
    if now is State.UNCONSCIOUS:
        fallen = Condition(mental=boxes)
    else:
        fallen = Condition(physical=boxes, dead=now is State.DEAD)
    return type(fighter)(fighter.profile, fighter.options, fallen, _NO_TURN)


def duellists(first: Fighter, second: Fighter) -> tuple[Fighter, Fighter]:
    """If wounds can bring neither to an initiative of 0, the dice matter only for the lead of one
    over the other, and only as far as wounds can undo it."""
    pair = first, second
    losses = _most_lost(first, second), _most_lost(second, first)
    own, other = initiatives = initiative(first), initiative(second)
    if any(map(has_lost_round, pair)) or any(map(le, initiatives, losses)):
        return pair
    lead, safe = max(-losses[1] - 1, min(own - other, losses[0] + 1)), 2 * max(losses) + 3
    # One moves in steps of three and the other makes up the rest, so each has few initiatives.
    coarse = safe + (lead + 1) // 3 * 3
    return _with_initiative(first, coarse), _with_initiative(second, coarse - lead)


def _most_lost(fighter: Fighter, foe: Fighter) -> int:
    """The initiative that this foe's weapon can still take from a fighter who stays standing."""
    condition, options = fighter.condition, fighter.options
    marked = condition.mental if plan(foe, _ROUTINE).weapon.mental else condition.physical
    return options.dice_lost(options.monitor_boxes - 1) - options.dice_lost(marked)


def _with_initiative(fighter: Fighter, wanted: int) -> Fighter:
    return fighter.with_turn(die=(fighter.turn.die or 0) + wanted - initiative(fighter))


TACTIC = Tactic(
    description=Text(
        "Each round, one ordinary attack with the first weapon, or a quick one if only a simple "
        "action is left. Shooters reload, and do not sight. Everyone defends whenever they can, "
        "in their usual way or else the more promising one."
    ),
    order=lambda fighter: _ROUTINE,
    essence=essence,
    duellists=duellists,
)
