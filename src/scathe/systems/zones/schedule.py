"""The order of a round: the highest ZP first, ties by lot."""

from msgspec.structs import replace

from scathe.dice import HOUSE, Dice
from scathe.rules import Schedule, Ties
from scathe.systems.zones.condition import Fighter, Turn, full_zp, zp_left
from scathe.text import Text


def enter(fighter: Fighter, surprised: bool, dice: Dice) -> Fighter:
    if surprised:
        dice.note(HOUSE, "{actor} is surprised and has no ZP in this round.")
    return replace(fighter, turn=Turn(fighting=True, zp_lost=full_zp(fighter) if surprised else 0))


def upkeep(fighter: Fighter, dice: Dice) -> Fighter:
    """Each round starts with the full ZP."""
    return replace(fighter, turn=Turn(fighting=True))


def spent(actor: Fighter) -> Text | None:
    if actor.turn.acted:
        return Text("{actor} has used their action in this round.")
    return None if zp_left(actor) else Text("{actor} has no ZP left in this round.")


SCHEDULE = Schedule(
    rank=lambda fighter: (zp_left(fighter) + fighter.bonus("initiative"),),
    ties=Ties.LOT_EACH_ROUND,
    round_seconds=3,
    enter=enter,
    upkeep=upkeep,
    can_act=lambda fighter: zp_left(fighter) > 0,
)
