"""Who is due, whose turn it is, how rounds follow, and how one enters and leaves a fight."""

from collections.abc import Collection

from msgspec.structs import replace

from scathe.rules import Rank, State, Ties
from scathe.rules.fighter import NOTHING_UNDERWAY
from scathe.text import Text
from scathe.turns.position import NO_FIGHT, FightDice, Position
from scathe.turns.time import elapse, one_round


def is_waiting(position: Position, who: int) -> bool:
    """Whether the fighter has a turn to come in this round, or to finish."""
    system, fighter = position.system, position.as_read(who)
    return (
        who not in position.fight.done
        and system.state(fighter) is State.OK
        and system.schedule.can_act(fighter)
        and (not system.schedule.paired or bool(position.owed(who) or not position.opponents(who)))
    )


def ranked(position: Position) -> dict[int, Rank]:
    """Everyone's rank, in order, with the game master's moves made."""
    schedule, fight = position.system.schedule, position.fight
    ranks = {who: schedule.rank(position.as_read(who)) for who in fight.lots}
    order = schedule.in_order(ranks, fight.lots)
    for who, before in fight.moves:
        order.remove(who)
        order.insert(len(order) if before is None else order.index(before), who)
    return {who: ranks[who] for who in order}


def call_next(position: Position, dice: FightDice) -> Position:
    """Gives the turn to whoever is due in this round, or to nobody."""
    phase = [who for who in position.fight.tied if is_waiting(position, who)]
    if not phase:
        position = _end_phase(position, dice)
        phase = _next_phase(position)
        position = position.with_fight(tied=tuple(phase) if len(phase) > 1 else ())
    if not phase:
        return position.with_fight(acting=None)
    fighter = position.system.schedule.begin_turn(position.fighters[phase[0]])
    return position.with_fighters({phase[0]: fighter}).with_fight(acting=phase[0])


def _end_phase(position: Position, dice: FightDice) -> Position:
    fleeing = position.fight.fleeing
    position = position.with_fight(tied=(), earlier={}, earlier_bonds={}, fleeing=())
    if gone := [who for who in fleeing if not position.system.has_lost(position.fighters[who])]:
        for who in gone:
            dice.between(who).remark(Text("{actor} has fled."))
        return without(position.with_fight(fled=(*position.fight.fled, *gone)), gone)
    return position


def _next_phase(position: Position) -> list[int]:
    for group in position.fight.groups:
        has_begun = any(who in position.fight.done for who in group)
        if has_begun and (following := [who for who in group if is_waiting(position, who)]):
            return following[:1]
    moved = dict(position.fight.moves)
    waiting: dict[int, Rank] = {}
    for who, rank in ranked(position).items():
        if is_waiting(position, who):
            if who in moved and not waiting:
                return [who]
            if who in moved:
                break
            waiting[who] = rank
    return list(position.system.schedule.next_phase(waiting, position.fight.lots))


def give_way(position: Position, who: int, dice: FightDice) -> Position:
    """A turn spent on no exchange hands over each lead that could have been used.

    Otherwise an opponent would never get a turn against one who does not attack.
    """
    for other in position.owed(who):
        position = position.with_bond(who, other, replace(position.system.bond(), lead=False))
        taken = Text("{actor} does not attack, and {target} takes the initiative.")
        dice.between(who, other).remark(taken)
    return position


def end_turn(position: Position, dice: FightDice) -> Position:
    """On to the next turn, in a new round if need be."""
    fight = position.fight
    if fight.acting is not None:
        position = give_way(position, fight.acting, dice)
        position = position.with_fight(done=(*fight.done, fight.acting))
    return move_on(position, dice)


def move_on(position: Position, dice: FightDice) -> Position:
    """As `end_turn`, but nobody's turn counts as used."""
    position = call_next(position, dice)
    if position.fight.acting is None and position.fight.lots:
        return call_next(new_round(position, dice), dice)
    return position


def new_round(position: Position, dice: FightDice) -> Position:
    system, fight, fighters = position.system, position.fight, {}
    spans = {is_in: one_round(system, position.clock, fighting=is_in) for is_in in (False, True)}
    for who in position.sides:
        span = spans[who in fight.lots]
        fighters[who] = elapse(system, position.fighters[who], span, dice.between(who))
    begins = Text("Round {round} begins.", round=fight.round + 1)
    dice.between(next(iter(fight.lots))).remark(begins)
    if fight.round == fight.approach:
        dice.between(next(iter(fight.lots))).remark(Text("The approach is over."))
    for who in fight.lots:
        if system.state(fighters[who]) is State.OK:
            fighters[who] = system.schedule.upkeep(fighters[who], dice.between(who))
    lots = dice.lots([*fight.lots]) if system.schedule.ties is Ties.LOT_EACH_ROUND else fight.lots
    position = replace(position, clock=position.clock + system.schedule.round_seconds)
    return position.with_fighters(fighters).with_fight(
        round=fight.round + 1, done=(), exchanged=(), lots=lots
    )


def enter(position: Position, who: int, surprised: bool, dice: FightDice) -> Position:
    """Makes the fighter ready for the fight. They are in it once they have a lot."""
    schedule = position.system.schedule
    fighter = schedule.enter(position.fighters[who], surprised, dice.between(who))
    schedule.rank(fighter)  # names a missing value at once
    fled = tuple(other for other in position.fight.fled if other != who)
    return position.with_fighters({who: fighter}).with_fight(fled=fled)


def without(position: Position, ids: Collection[int]) -> Position:
    """With these out of the fight, and all that they had of it forgotten."""
    system, fight, gone = position.system, position.fight, set(ids)
    at_ease = {"turn": system.turn(), "underway": NOTHING_UNDERWAY}
    position = position.with_fighters(
        {who: replace(system.schedule.leave(position.fighters[who]), **at_ease) for who in gone}
    )
    if gone >= fight.lots.keys():
        return replace(position, fight=NO_FIGHT)
    return position.with_fight(
        groups=fight.ungrouped(gone).groups,
        lots={who: lot for who, lot in fight.lots.items() if who not in gone},
        acting=None if fight.acting in gone else fight.acting,
        done=tuple(who for who in fight.done if who not in gone),
        tied=tuple(who for who in fight.tied if who not in gone),
        fleeing=tuple(who for who in fight.fleeing if who not in gone),
        moves=tuple(move for move in fight.moves if gone.isdisjoint(move)),
        earlier={who: was for who, was in fight.earlier.items() if who not in gone},
        bonds={both: b for both, b in fight.bonds.items() if gone.isdisjoint(both)},
        earlier_bonds={both: b for both, b in fight.earlier_bonds.items() if gone.isdisjoint(both)},
    )
