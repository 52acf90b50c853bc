"""Cover: what it gives, and what it costs."""

from msgspec import Struct

from scathe.dice import WRITTEN, Dice
from scathe.systems.oblivion.condition import Cover, Fighter
from scathe.systems.oblivion.costs import Cost, note_if_round_lost, spend
from scathe.text import Text


class Shelter(Struct, frozen=True):
    label: Text
    dodge: int  # for diving into it
    initiative: int
    shot_from: int


SHELTERS: dict[str, Shelter] = {
    "half": Shelter(Text("half cover"), dodge=+2, initiative=-3, shot_from=-1),
    "full": Shelter(Text("full cover"), dodge=+4, initiative=-6, shot_from=-6),
}
SHOT_AT_HALF_COVER = -2


def take_cover(fighter: Fighter, cover: Cover, dice: Dice) -> Fighter:
    shelter = SHELTERS[cover]
    dice.note(
        WRITTEN,
        "{actor} takes {cover}: initiative {change:+}, and no target stays sighted.",
        cover=shelter.label,
        change=shelter.initiative,
    )
    sheltered = spend(fighter, Cost.SIMPLE, dice).with_turn(
        cover=cover,
        deduction=fighter.turn.deduction - shelter.initiative,
        sighted=None,
        disoriented=fighter.turn.disoriented or cover == "full",
    )
    note_if_round_lost(fighter, sheltered, dice)
    return sheltered
