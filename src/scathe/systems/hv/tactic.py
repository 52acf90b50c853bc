"""How fighters behave when no person decides for them, and what of them still matters then."""

from collections.abc import Iterator

from msgspec.structs import replace

from scathe.dice import Role
from scathe.rules import Choice, Move, Parting, Situation, State, Tactic, by_condition
from scathe.systems.hv import traits
from scathe.systems.hv.body import ARMS, HUMAN, LEFT_LEG, MOST_WOUNDS, RIGHT_LEG
from scathe.systems.hv.condition import (
    CIRCLED,
    STRUCK,
    Condition,
    Fighter,
    Turn,
    initiative_loss,
    least_alive,
    state,
)
from scathe.systems.hv.economy import loading_left
from scathe.systems.hv.harm import with_wounds
from scathe.systems.hv.order import SECOND_PARRY, Order
from scathe.systems.hv.weapons import in_hand, serviceable, weapon_named
from scathe.text import Text

_USUAL = Move("stand-up"), Move("position"), Move("pick-up"), Move("attack")
_MANOEUVRES = {
    "thrust": traits.THRUST,
    "knock-down": traits.KNOCK_DOWN,
    "hammer-blow": traits.HAMMER_BLOW,
}
_BLOWS = ("attack", "power-attack", "feint", "aimed-blow", "charge", *_MANOEUVRES)
_CONVERTS = Order.defence.choices[SECOND_PARRY]
_NO_TURN = Turn()
_LOSERS = {
    State.OK: Condition(severed=ARMS),
    State.INCAPACITATED: Condition(severed=(RIGHT_LEG,)),
    State.UNCONSCIOUS: Condition(senseless=True),
    State.DEAD: Condition(dead=True),
}


def usual(fighter: Fighter, situation: Situation) -> tuple[Move, ...]:
    turn = fighter.turn
    must_rally = turn.prone or turn.disarmed or turn.kneeling or turn.off_balance
    moves = _USUAL if must_rally else _USUAL[-1:]
    is_unloaded = fighter.options.reloading and loading_left(fighter, in_hand(fighter))
    if is_unloaded and not _draws(fighter, situation):
        return (*moves, Move("reload"))
    return moves


def _draws(fighter: Fighter, situation: Situation) -> bool:
    """Whether a shooter turns to a melee weapon."""
    weapons = (weapon_named(fighter, name) for name in serviceable(fighter))
    return bool(situation.pressure) and not all(weapon.is_missile for weapon in weapons)


def gives_up(fighter: Fighter) -> bool:
    return not serviceable(fighter)


def _holds_missile(fighter: Fighter) -> bool:
    return weapon_named(fighter, in_hand(fighter)).is_missile


def adapt(fighter: Fighter, move: Move, situation: Situation) -> Move | None:
    """A missile weapon during the approach, and a melee weapon once engaged."""
    if move.action == "passing-blow":
        return None  # no move of one's own turn
    is_shot = move.action == "ranged-attack" or move.action in _BLOWS
    if is_shot and situation.pressure and fighter.options.engaged_shot:
        move = move.by_default(engaged=True)
    is_due = move.action in _BLOWS and (situation.is_distant or situation.pressure)
    if is_due and _holds_missile(fighter) != situation.is_distant:
        for name in serviceable(fighter):
            if weapon_named(fighter, name).is_missile == situation.is_distant:
                return move.by_default(weapon=name)
    return move


def menu(fighter: Fighter) -> Iterator[Move]:
    yield Move("attack")
    for amount in (2, 4, 6):
        yield from (Move.of("power-attack", power=amount), Move.of("feint", feint=amount))
    yield from (Move.of("attack", weapon=name) for name in [*fighter.profile.arsenal][1:])
    yield from (
        Move(action) for action, known in _MANOEUVRES.items() if fighter.profile.knows(known)
    )


def is_simple(move: Move) -> bool:
    """An attack can be converted only by one who remembers whether it was made."""
    return not any(key == "defence" and _CONVERTS.is_called(word) for key, word in move.details)


def essence(fighter: Fighter) -> Fighter:
    (condition, stands), turn = _remembered(fighter), fighter.turn
    if not stands:
        turn = _NO_TURN
    elif (turn.dazed or turn.attacked) and turn.initiative is not None:
        # A daze or a fumble may have lowered the initiative, and one of 0 stays 0.
        turn = replace(turn, initiative=max(turn.initiative, initiative_loss(fighter)), dazed=0)
    return replace(fighter, condition=condition, turn=turn)


@by_condition
def _remembered(fighter: Fighter) -> tuple[Condition, bool]:
    """What still matters of the condition, and whether the fighter stands."""
    now, was = state(fighter), fighter.condition
    if now is State.OK and fighter.profile.body != HUMAN and gives_up(fighter):
        return was, False
    if now is not State.OK or gives_up(fighter):
        return _LOSERS.get(now) or _dying(fighter), False
    # Only healing tells where a circled box is, or needs the rest that is forgotten here.
    condition = replace(was, marks="".join(sorted(was.marks)), rested=0, treatment=0, tended=False)
    return _with_legs_pooled(condition) if _next_wound_fells(fighter) else condition, True


def _next_wound_fells(fighter: Fighter) -> bool:
    """With its injuries alone, even as TP(A), and whichever leg it strikes."""
    options, leg = fighter.options, fighter.options.zones[LEFT_LEG].effects
    if options.counts_points or leg.damage_dice or leg.third_damage_dice:
        return False
    left = fighter.profile.bearable - len(fighter.condition.marks)
    return all(left <= injuries // 2 * 2 for injuries, wounds in options.damage_lines if wounds)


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
        "one is possible. Getting up or readying a weapon costs the next attack. Once engaged, a "
        "shooter takes a melee weapon; no penalty is known for one who shoots on. With a useless "
        "sword arm one fights with the other; without any weapon or arm for it, one has lost."
    ),
    usual=usual,
    gives_up=gives_up,
    pressure=lambda foe: None if _holds_missile(foe) else True,
    adapt=adapt,
    menu=menu,
    named={
        "cautious": ("flee if penalty <= -2", "flee if wounds >= 3"),
        "all-out": ("target=weakest", "power-attack power=4 if penalty = 0"),
        "archer": ("target=weakest", "ranged-attack"),
    },
    numbers=(
        Choice("penalty", "penalty", "Abzug", "Erschwernis", "malus"),
        Choice("wounds", "wounds", "Wunden", "blessures"),
        Choice("injuries", "injuries", "Verletzungen", "lésions"),
        Choice("life_left", "LeP left", "LeP", "Lebenspunkte"),
    ),
    essence=essence,
    spoils_essence=lambda move: move.action == "thrust",  # it wounds without felling
    after_turn=lambda fighter: fighter.with_turn(attacked=False),
    is_simple=is_simple,
    defender_keys=("defence", "master_parry"),
    partings=(Parting(Move("passing-blow"), by=Role.TARGET),),
)
