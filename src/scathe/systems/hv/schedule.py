"""Initiative, once a fight; then one attack and one parry a round."""

from scathe.dice import HOUSE, Dice, Sum, reading, tally, written
from scathe.rules import Rank, Schedule, Ties
from scathe.systems.hv import rolls, traits
from scathe.systems.hv.condition import ROUND, Fighter, initiative, wound_penalties
from scathe.systems.hv.options import Options
from scathe.text import Text


def initiative_dice(fighter: Fighter) -> int:
    profile = fighter.profile
    is_light = profile.encumbrance <= fighter.options.blade_dancer_encumbrance
    return max(profile.initiative_dice, 2 * (is_light and profile.knows(traits.BLADE_DANCER)))


def initiative_with(fighter: Fighter, rolled: int) -> Sum:
    """Before what wounds take from it."""
    profile, options = fighter.profile, fighter.options
    is_quick = (
        profile.knows(traits.REFLEXES) and profile.encumbrance <= options.reflexes_encumbrance
    )
    has_sense = profile.knows(traits.COMBAT_SENSE)
    return tally(
        written("INI", profile.initiative),
        options.term(Options.reflexes_initiative, traits.REFLEXES.label, is_quick),
        options.term(Options.combat_sense_initiative, traits.COMBAT_SENSE.label, has_sense),
        written("dice", rolled),
        reading("encumbrance", -profile.encumbrance),
    )


def roll_initiative(fighter: Fighter, dice: Dice) -> Fighter:
    rolled = initiative_with(fighter, dice.total(rolls.INITIATIVE, initiative_dice(fighter), 6))
    dice.show(Text("Initiative"), tally(rolled, *wound_penalties(fighter, "initiative")))
    return fighter.with_turn(initiative=int(rolled))


def enter(fighter: Fighter, surprised: bool, dice: Dice) -> Fighter:
    if surprised:
        dice.note(HOUSE, "{actor} is surprised: no attack and no parry in this round.")
    return roll_initiative(fighter, dice).with_turn(attacked=surprised, parried=surprised)


def rank(fighter: Fighter) -> Rank:
    """Those who wait come last, in the order of their initiative."""
    profile, turn, now = fighter.profile, fighter.turn, initiative(fighter)
    if turn.waiting:
        return 0, -1, now
    return max(0, now - turn.delay), profile.initiative if profile.has("initiative") else 0


def upkeep(fighter: Fighter, dice: Dice) -> Fighter:
    if fighter.options.outnumbering:
        fighter = fighter.with_turn(assailants=0, former_assailants=fighter.turn.assailants)
    return fighter.with_turn(
        attacked=False,
        parried=False,
        waiting=False,
        delay=0,
        converted=False,
        second_parry=False,
        attacks_made=0,
        parries_made=0,
    )


SCHEDULE = Schedule(
    rank=rank,
    ties=Ties.LOT_ONCE,
    round_seconds=ROUND,
    enter=enter,
    upkeep=upkeep,
    can_act=lambda fighter: not fighter.turn.attacked,
    is_holding=lambda fighter: fighter.turn.waiting,
    reroll=roll_initiative,
    leave=lambda fighter: fighter.with_condition(rested=0),
)
