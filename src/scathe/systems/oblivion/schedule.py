"""Initiative: rolled once a fight, worn down by wounds, and rolled anew at 0."""

from scathe.dice import WRITTEN, Dice, tally, written
from scathe.rules import Rank, Schedule, Ties
from scathe.systems.oblivion import rolls
from scathe.systems.oblivion.condition import Fighter, has_lost_round, initiative, shield
from scathe.systems.oblivion.costs import Cost
from scathe.systems.oblivion.pools import value, wounds
from scathe.text import Text


def rank(fighter: Fighter) -> Rank:
    """The phase; and of two in one phase, the higher initiative goes first."""
    own = initiative(fighter)
    return min(own, fighter.turn.delayed_to or own), own


def enter(fighter: Fighter, surprised: bool, dice: Dice) -> Fighter:
    die = roll_die(fighter, dice)
    if surprised:
        dice.note(WRITTEN, "{actor} is surprised: the die counts from the next round.")
    fighter = fighter.with_turn(die=0, next_die=die) if surprised else fighter.with_turn(die=die)
    return _checked_for_shock(_announced(fighter, dice), die, dice)


def upkeep(fighter: Fighter, dice: Dice) -> Fighter:
    fighter = fighter.with_turn(
        delayed_to=0, simple_spent=0, free_spent=0, flustered=False, defences=0, disoriented=False
    )
    turn = fighter.turn
    if turn.shocked:
        fighter = reroll(fighter, dice)
        return _checked_for_shock(fighter, fighter.turn.die, dice)
    if turn.next_die:
        fighter = _with_die(fighter, turn.next_die, turn.deduction - turn.shaken_off)
        return _announced(fighter, dice)
    if has_lost_round(fighter):
        dice.note(WRITTEN, "{actor} spends a simple action on a new initiative.")
        return reroll(fighter, dice).with_turn(simple_spent=Cost.SIMPLE.value)
    return fighter


def begin_turn(fighter: Fighter) -> Fighter:
    """The delayed rest of a turn is not the next turn."""
    if fighter.turn.delayed_to:
        return fighter
    return fighter.with_turn(full_defence=False, two_weapons=False)


def reroll(fighter: Fighter, dice: Dice) -> Fighter:
    """The deductions from cover and tricks go with the old roll."""
    return _announced(_with_die(fighter, roll_die(fighter, dice), deduction=0), dice)


def roll_die(fighter: Fighter, dice: Dice) -> int:
    return dice.total(rolls.INITIATIVE, 1, fighter.options.initiative_sides)


def _with_die(fighter: Fighter, die: int, deduction: int) -> Fighter:
    return fighter.with_turn(die=die, deduction=deduction, next_die=0, shaken_off=0)


def _checked_for_shock(fighter: Fighter, die: int | None, dice: Dice) -> Fighter:
    shocked = fighter.options.shock and die == 1
    if shocked:
        dice.note(WRITTEN, "{actor} is in shock, and loses this round.")
    return fighter.with_turn(shocked=shocked)


def _announced(fighter: Fighter, dice: Dice) -> Fighter:
    if dice.is_silent:
        return fighter
    profile, turn, carried = fighter.profile, fighter.turn, shield(fighter)
    total = tally(
        value(fighter, "agility"),
        value(fighter, "attention"),
        value(fighter, "initiative_bonus"),
        written("die", turn.die or 0),
        written("armour", -profile.armour),
        *([carried.term(-abs(carried.initiative))] if carried else []),
        wounds(fighter),
        *fighter.bonuses("initiative"),
        written("cover and tricks", -turn.deduction),
    )
    if dice.show(Text("Initiative"), total) <= 0:
        dice.note(WRITTEN, "{actor} is at an initiative of 0 or less, and loses this round.")
    return fighter


SCHEDULE = Schedule(
    rank=rank,
    ties=Ties.SIMULTANEOUS,
    round_seconds=3,
    enter=enter,
    upkeep=upkeep,
    can_act=lambda fighter: not has_lost_round(fighter),
    begin_turn=begin_turn,
    reroll=reroll,
)
