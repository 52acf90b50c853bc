"""Rounds of 2 seconds, in which those who hold an initiative act by the speed of their weapon."""

from scathe.dice import HOUSE, Dice
from scathe.rules import Rank, Schedule, Ties
from scathe.systems.parlefer.condition import Fighter, melee_weapon, weapon_in_hand


def rank(fighter: Fighter) -> Rank:
    weapon = weapon_in_hand(fighter) if fighter.turn.weapon else melee_weapon(fighter)
    return (weapon.speed,)


def enter(fighter: Fighter, surprised: bool, dice: Dice) -> Fighter:
    if not surprised:
        return fighter
    dice.note(HOUSE, "{actor} is surprised: no turn and no initiative in this round.")
    return fighter.with_turn(surprised=True)


def upkeep(fighter: Fighter, dice: Dice) -> Fighter:
    return fighter.with_turn(surprised=False, tried_to_flee=False)


SCHEDULE = Schedule(
    rank=rank,
    ties=Ties.LOT_EACH_ROUND,
    round_seconds=2,
    paired=True,
    enter=enter,
    upkeep=upkeep,
    can_act=lambda fighter: not fighter.turn.surprised,
)
