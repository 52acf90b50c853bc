"""Initiative, once a fight; then one attack and one parry a round."""

from scathe.dice import HOUSE, Dice, reading, tally, written
from scathe.rules import Rank, Schedule, Ties
from scathe.systems.hv import rolls
from scathe.systems.hv.condition import ROUND, Fighter, initiative, wound_penalties
from scathe.text import Text


def roll_initiative(fighter: Fighter, dice: Dice) -> Fighter:
    rolled = tally(
        written("INI", fighter.profile.initiative),
        written("dice", dice.total(rolls.INITIATIVE, fighter.profile.initiative_dice, 6)),
        reading("encumbrance", -fighter.profile.encumbrance),
    )
    dice.show(Text("Initiative"), tally(rolled, *wound_penalties(fighter, "initiative")))
    return fighter.with_turn(initiative=int(rolled))


def enter(fighter: Fighter, surprised: bool, dice: Dice) -> Fighter:
    if surprised:
        dice.note(HOUSE, "{actor} is surprised: no attack and no parry in this round.")
    return roll_initiative(fighter, dice).with_turn(attacked=surprised, parried=surprised)


def rank(fighter: Fighter) -> Rank:
    profile = fighter.profile
    return initiative(fighter), profile.initiative if profile.has("initiative") else 0


SCHEDULE = Schedule(
    rank=rank,
    ties=Ties.LOT_ONCE,
    round_seconds=ROUND,
    enter=enter,
    upkeep=lambda fighter, dice: fighter.with_turn(attacked=False, parried=False),
    can_act=lambda fighter: not fighter.turn.attacked,
    reroll=roll_initiative,
    leave=lambda fighter: fighter.with_condition(rested=0),
)
