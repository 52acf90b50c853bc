"""The order of a round: the highest ZP first, ties by lot."""

from msgspec.structs import replace

from scathe.dice import HOUSE, Dice
from scathe.rules import Schedule, Ties
from scathe.systems.zones.condition import Fighter, Turn, full_zp, zp_left


def enter(fighter: Fighter, surprised: bool, dice: Dice) -> Fighter:
    if surprised:
        dice.note(HOUSE, "{actor} is surprised and has no ZP in this round.")
    return replace(fighter, turn=Turn(fighting=True, zp_lost=full_zp(fighter) if surprised else 0))


def upkeep(fighter: Fighter, dice: Dice) -> Fighter:
    """Each round starts with the full ZP."""
    return replace(fighter, turn=Turn(fighting=True))


SCHEDULE = Schedule(
    rank=lambda fighter: (zp_left(fighter),),
    ties=Ties.LOT_EACH_ROUND,
    round_seconds=3,
    enter=enter,
    upkeep=upkeep,
    can_act=lambda fighter: zp_left(fighter) > 0,
)
