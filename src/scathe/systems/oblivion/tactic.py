"""How fighters behave when odds are counted."""

from scathe.rules import State, Tactic
from scathe.systems.oblivion.condition import Condition, Fighter, Turn, has_lost_round, state
from scathe.systems.oblivion.order import Order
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


TACTIC = Tactic(
    description=Text(
        "Each round, one ordinary attack with the first weapon, or a quick one if only a simple "
        "action is left. Shooters reload, and do not sight. Everyone defends whenever they can, "
        "in their usual way or else the more promising one."
    ),
    order=lambda fighter: _ROUTINE,
    essence=essence,
)
