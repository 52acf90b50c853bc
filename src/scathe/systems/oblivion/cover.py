"""Cover: what it gives, and what it costs."""

from scathe.dice import Dice, Term
from scathe.rules import Figures
from scathe.systems.oblivion.condition import Cover, Fighter
from scathe.systems.oblivion.costs import Cost, note_if_round_lost, spend
from scathe.systems.oblivion.options import Options
from scathe.text import Text

SHELTERS: dict[str, Text] = {"half": Text("half cover"), "full": Text("full cover")}


def by_cover(options: Options, key: Figures, cover: str, label: Text) -> Term:
    """That cover's number in one of the options."""
    return Term(label, getattr(options, key.name)[cover == "full"], options.basis_of(key))


def take_cover(fighter: Fighter, cover: Cover, dice: Dice) -> Fighter:
    change = fighter.options.cover_initiative[cover == "full"]
    dice.note(
        fighter.options.basis_of(Options.cover_initiative),
        "{actor} takes {cover}: initiative {change:+}, and no target stays sighted.",
        cover=SHELTERS[cover],
        change=change,
    )
    sheltered = spend(fighter, Cost.SIMPLE, dice).with_turn(
        cover=cover,
        deduction=fighter.turn.deduction - change,
        sighted=None,
        disoriented=fighter.turn.disoriented or cover == "full",
    )
    note_if_round_lost(fighter, sheltered, dice)
    return sheltered
