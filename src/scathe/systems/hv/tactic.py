"""How fighters behave when odds are counted, and what of them still matters then."""

from msgspec.structs import replace

from scathe.rules import State, Tactic
from scathe.systems.hv.body import LEFT_LEG, MOST_WOUNDS, RIGHT_LEG, SHIELD_ARM, SWORD_ARM
from scathe.systems.hv.condition import (
    CIRCLED,
    STRUCK,
    Condition,
    Fighter,
    Turn,
    is_injured,
    least_alive,
    state,
    wound_loss,
)
from scathe.systems.hv.harm import with_wounds
from scathe.systems.hv.order import Order
from scathe.systems.hv.weapons import serviceable
from scathe.text import Text

_ORDER = Order(recover=True)
_LOSERS = {
    State.OK: Condition(severed=(SWORD_ARM,)),
    State.INCAPACITATED: Condition(severed=(RIGHT_LEG,)),
    State.UNCONSCIOUS: Condition(senseless=True),
    State.DEAD: Condition(dead=True),
}


def gives_up(fighter: Fighter) -> bool:
    return not serviceable(fighter)


def essence(fighter: Fighter) -> Fighter:
    now = state(fighter)
    if now is not State.OK or gives_up(fighter):
        return replace(fighter, condition=_LOSERS.get(now) or _dying(fighter), turn=Turn())
    was, turn = fighter.condition, fighter.turn
    # Only healing tells where a circled box is, or needs more of the condition than this.
    marked = "".join(sorted(was.marks))
    condition = Condition(marked, was.lost, was.wounds, was.severed, destroyed=was.destroyed)
    if is_injured(fighter) and not _needs_shield_arm(fighter):
        condition = replace(with_wounds(condition, SHIELD_ARM, 0), severed=())
    if _next_wound_fells(fighter):
        condition = _with_legs_pooled(condition)
    if turn.initiative is not None:
        # An initiative of 0 stays 0.
        initiative = max(turn.initiative, wound_loss(fighter, "initiative"))
        turn = replace(turn, initiative=initiative, dazed=0)
    return replace(fighter, condition=condition, turn=turn)


def _needs_shield_arm(fighter: Fighter) -> bool:
    profile = fighter.profile
    return profile.has_shield or any(weapon.complete.two_handed for weapon in profile.weapons)


def _next_wound_fells(fighter: Fighter) -> bool:
    """No wound comes with fewer than two injuries."""
    left = fighter.profile.bearable - len(fighter.condition.marks)
    return left <= 2 and not fighter.options.counts_points


def _with_legs_pooled(condition: Condition) -> Condition:
    """With the same penalties, for one whom a third wound would not find standing."""
    wounds = condition.wounds[RIGHT_LEG] + condition.wounds[LEFT_LEG]
    right = min(wounds, MOST_WOUNDS - 1)
    return with_wounds(with_wounds(condition, RIGHT_LEG, right), LEFT_LEG, wounds - right)


def _dying(fighter: Fighter) -> Condition:
    if fighter.options.counts_points:
        return Condition(lost=fighter.profile.life - least_alive(fighter.profile), stable=True)
    mark = STRUCK if fighter.options.knock_out == "covered" else CIRCLED
    boxes = fighter.profile.bearable + 1
    marked = mark * boxes if fighter.profile.rows[-1] > 1 else fighter.condition.marks
    return Condition(marked, stable=True)


TACTIC = Tactic(
    description=Text(
        "One ordinary attack a round with the first weapon that will do, and a parry whenever "
        "one is possible. Getting up or readying a weapon costs the next attack. A fighter who "
        "cannot attack any more, for want of a weapon or of the arm for it, has lost."
    ),
    order=lambda fighter: _ORDER,
    gives_up=gives_up,
    essence=essence,
)
