"""The initiative within a pair: who takes it at first, and how it passes."""

from scathe.dice import HOUSE, WRITTEN, Dice, Role, Sum, Term, tally, written
from scathe.systems.parlefer.condition import Fighter, penalty
from scathe.systems.parlefer.options import Options
from scathe.systems.parlefer.rolls import INITIATIVE, LOT, margin
from scathe.text import Text


def speed_of(fighter: Fighter) -> Sum:
    effects = *fighter.modifiers(INITIATIVE.name), *fighter.bonuses("initiative")
    return tally(written("speed", fighter.profile.speed), penalty(fighter), *effects)


def is_faster(mine: Sum, theirs: Sum, options: Options, dice: Dice) -> bool:
    """Each rolls under their score. The higher margin wins, and a tie goes by lot."""
    own, other = (
        _margin(mine, options, dice.of(Role.ACTOR)),
        _margin(theirs, options, dice.of(Role.TARGET)),
    )
    dice.note(WRITTEN, "Margins: {actor} {own}, {target} {other}.", own=own, other=other)
    if own != other:
        return own > other
    dice.note(HOUSE, "A tie goes by lot: 1 for {actor}, 2 for {target}.")
    return dice.total(LOT, 1, 2) == 1


def _margin(score: Sum, options: Options, dice: Dice) -> int:
    return margin(INITIATIVE, dice.show(Text("Score for the initiative"), score), options, dice)


def keeps_lead(attack: int, speed: int, defence: int, defence_speed: Term, dice: Dice) -> bool:
    """After a defence that succeeded, each adds their speed to the margin just rolled."""
    label = Text("For the next attack")
    mine = dice.show(label, tally(written("margin", attack), written("weapon speed", speed)))
    theirs = dice.show(label, tally(written("margin", defence), defence_speed), Role.TARGET)
    if mine == theirs:
        dice.note(HOUSE, "On a tie, {actor} keeps the initiative.")
    elif mine > theirs:
        dice.note(WRITTEN, "{actor} keeps the initiative.")
    else:
        dice.note(WRITTEN, "{target} takes the initiative.")
    return mine >= theirs
