"""How fighters behave when no person decides for them, and what of them still matters then."""

from collections.abc import Iterator
from operator import le

from scathe.dice import Role
from scathe.rules import Choice, Move, Parting, Situation, State, Tactic
from scathe.systems.oblivion.attacking import is_shot
from scathe.systems.oblivion.condition import (
    Condition,
    Fighter,
    Turn,
    hands,
    has_lost_round,
    initiative,
    reloading_left,
    state,
    weapon_in_hand,
)
from scathe.systems.oblivion.costs import Cost, simple_left
from scathe.systems.oblivion.defence import DIVES
from scathe.text import Text

_NO_TURN = Turn()
_ATTACK, _QUICK_ATTACK, _RELOAD = Move("attack"), Move("quick-attack"), Move("reload")
_SIMPLE_ACTIONS = ("attack", "quick-attack", "full-defence", "defend", "flee")


def usual(fighter: Fighter, situation: Situation) -> Iterator[Move]:
    if not weapon_in_hand(fighter).ranged:
        if fighter.turn.simple_spent < Cost.COMPLEX.value:
            yield _ATTACK if simple_left(fighter) >= Cost.COMPLEX.value else _QUICK_ATTACK
        return
    if situation.pressure is not None:
        arsenal = fighter.profile.arsenal
        blades = [name for name, weapon in arsenal.items() if not (weapon.ranged or weapon.unarmed)]
        yield from (Move.of("draw", weapon=name) for name in blades[:1])
    yield _RELOAD if reloading_left(fighter, hands(fighter)[0]) else _ATTACK


def pressure(foe: Fighter) -> int | None:
    """The Melee skill, which a shooter in melee loses in dice."""
    if weapon_in_hand(foe).ranged:
        return None
    return foe.profile.melee if foe.profile.has("melee") else 0


def adapt(fighter: Fighter, move: Move, situation: Situation) -> Move:
    shoots = move.action == "ranged-attack" or (
        move.action == "attack" and is_shot(fighter, move.given("weapon") or "")
    )
    return move.by_default(in_melee=situation.pressure) if shoots and situation.pressure else move


def menu(fighter: Fighter) -> Iterator[Move]:
    profile, arsenal = fighter.profile, fighter.profile.arsenal
    armed = {name: weapon for name, weapon in arsenal.items() if not weapon.unarmed}
    light = sum(weapon.is_light for weapon in armed.values())
    attacks = [
        "attack",
        *["quick-attack"] * (light > 0 or not armed),
        *["double-attack"] * (light > 1),
    ]
    for action in attacks:
        yield Move(action)
        for manoeuvre in fighter.options.manoeuvres:
            if not manoeuvre.defensive:
                yield Move.of(action, manoeuvre=manoeuvre.name)
    yield Move("full-defence")
    if len(armed) > 1:
        yield from (Move.of("draw", weapon=name) for name in armed)
    if any(weapon.ranged for weapon in armed.values()):
        yield from map(Move, ("reload", "aim", "sight"))
    if profile.tricks:
        effects = ("outmanoeuvre", "all-initiative", "free-actions", "armour")
        yield from (Move.of("trick", effect=effect) for effect in effects)


def essence(fighter: Fighter) -> Fighter:
    now, boxes = state(fighter), fighter.options.monitor_boxes
    if now is State.OK:
        if fighter.condition.treated:
            fighter = fighter.with_condition(treated=0)
        if fighter.turn.defences and has_lost_round(fighter):
            return fighter.with_turn(defences=0, free_spent=0)
        return fighter
    if now is State.UNCONSCIOUS:
        fallen = Condition(mental=boxes)
    else:
        fallen = Condition(physical=boxes, dead=now is State.DEAD)
    return type(fighter)(fighter.profile, fighter.options, fallen, _NO_TURN)


def is_simple(move: Move) -> bool:
    """It changes no initiative but by wounds from the weapon in hand, and nobody dives."""
    is_usual_blow = move.given("weapon") is None and move.given("manner") is None
    return move.action in _SIMPLE_ACTIONS and is_usual_blow and move.given("defence") not in DIVES


def duellists(first: Fighter, second: Fighter) -> tuple[Fighter, Fighter]:
    """If wounds can bring neither to an initiative of 0, the dice matter only for the lead of one
    over the other, and only as far as wounds can undo it."""
    pair = first, second
    losses = _most_lost(first, second), _most_lost(second, first)
    own, other = initiatives = initiative(first), initiative(second)
    if any(map(_is_unsettled, pair)) or any(map(le, initiatives, losses)):
        return pair
    lead, safe = max(-losses[1] - 1, min(own - other, losses[0] + 1)), 2 * max(losses) + 3
    # One moves in steps of three and the other makes up the rest, so each has few initiatives.
    coarse = safe + (lead + 1) // 3 * 3
    return _with_initiative(first, coarse), _with_initiative(second, coarse - lead)


def _is_unsettled(fighter: Fighter) -> bool:
    """Their initiative, or their weapon and with it their shield, is still to change."""
    return has_lost_round(fighter) or fighter.turn.next_die > 0 or weapon_in_hand(fighter).ranged


def _most_lost(fighter: Fighter, foe: Fighter) -> int:
    """The initiative that this foe's weapon can still take from a fighter who stays standing."""
    condition, options = fighter.condition, fighter.options
    marked = condition.mental if weapon_in_hand(foe).mental else condition.physical
    return options.dice_lost(options.monitor_boxes - 1) - options.dice_lost(marked)


def _with_initiative(fighter: Fighter, wanted: int) -> Fighter:
    return fighter.with_turn(die=(fighter.turn.die or 0) + wanted - initiative(fighter))


TACTIC = Tactic(
    description=Text(
        "Each round, one ordinary attack with the weapon in hand, or a quick one if only a simple "
        "action is left. Shooters reload, and do not sight; in melee they lose their foe's Melee "
        "in dice, and draw a melee weapon if they have one. Everyone defends whenever they can, "
        "in their usual way or else the more promising one."
    ),
    usual=usual,
    pressure=pressure,
    adapt=adapt,
    menu=menu,
    named={
        "cautious": ("flee if health <= 30%", "full-defence if health <= 50% and allies >= 1"),
        "all-out": ("target=weakest", "double-attack", "quick-attack if foe.penalty <= -2"),
        "archer": ("target=first", "sight", "ranged-attack", "reload"),
    },
    numbers=(
        Choice("penalty", "wound modifier", "Wundmodifikator", "Abzug", "malus"),
        Choice("physical", "physical boxes", "körperlich", "physique"),
        Choice("mental", "mental boxes", "geistig"),
    ),
    defender_keys=("defence", "counter"),
    partings=(Parting(Move("passing-blow"), by=Role.TARGET),),
    essence=essence,
    duellists=duellists,
    after_turn=lambda fighter: fighter.with_turn(simple_spent=0),
    after_foes_turn=lambda fighter: fighter.with_turn(defences=0, free_spent=0),
    is_simple=is_simple,
)
