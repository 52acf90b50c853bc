"""The attributes that tests are rolled on, as wounds have left them."""

from scathe.dice import READING, Dice, Roll, Sum, Term, tally
from scathe.errors import MissingValue
from scathe.systems.hv import rolls
from scathe.systems.hv.body import BELLY, HEAD, SWORD_ARM
from scathe.systems.hv.condition import Fighter, legs_of, row_penalty, wound_penalties
from scathe.text import Text, verbatim

NAMES = {
    "MU": "Mut",
    "KL": "Klugheit",
    "IN": "Intuition",
    "CH": "Charisma",
    "FF": "Fingerfertigkeit",
    "GE": "Gewandtheit",
}
_LOST_BY_WOUND = 2


def attribute(fighter: Fighter, name: str) -> Sum:
    """One of `NAMES`, from the fighter's further attributes."""
    for own in fighter.profile.attributes:
        if own.is_called(name) or own.is_called(NAMES[name]):
            felt = {"CH": (), "FF": (SWORD_ARM,), "GE": legs_of(fighter)}.get(name, (HEAD,))
            wounds = sum(fighter.condition.wounds[place] for place in felt)
            lost = Term(Text("Wounds"), -_LOST_BY_WOUND * wounds, READING)
            return tally(Term(verbatim(name), own.value), lost)
    raise MissingValue(fighter.profile, "attributes", verbatim(name))


def strength(fighter: Fighter) -> Sum:
    """KO stands in where no KK is given, as for most beasts (house)."""
    profile = fighter.profile
    name, key = ("KK", "strength") if profile.has("strength") else ("KO", "constitution")
    return tally(Term(verbatim(name), getattr(profile, key)), *wound_penalties(fighter, key))


def speed(fighter: Fighter) -> int:
    """GS, less 1 for each wound in belly or legs."""
    wounds = sum(fighter.condition.wounds[place] for place in (BELLY, *legs_of(fighter)))
    return max(1, fighter.profile.speed - wounds)


def passes_test(fighter: Fighter, value: Sum, roll: Roll, dice: Dice) -> bool:
    total = tally(value, row_penalty(fighter), *fighter.modifiers())
    return rolls.passes(roll, dice.show(roll.label, total, roll.by), dice)
