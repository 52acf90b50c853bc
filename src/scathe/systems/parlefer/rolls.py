"""The rolls. A test is 2d5 at or under a score; its margin is the score less the roll."""

from scathe.dice import Dice, Role, Roll
from scathe.systems.parlefer.options import Options
from scathe.text import Text

ATTACK_ROLL = Roll("attack", Text("Attack"), aliases=("attaque", "Angriff"))
DEFENCE = Roll("defence", Text("Defence"), Role.TARGET, ("defense", "Abwehr"))
# Entered under one of these names, a defence's roll also says which defence it is.
PARRY = Roll("parry", Text("Parry"), Role.TARGET, ("parade",))
DODGE = Roll("dodge", Text("Dodge"), Role.TARGET, ("esquive", "Ausweichen"))
INITIATIVE = Roll("initiative", Text("Initiative"), aliases=("speed", "rapidité", "vitesse"))
LOT = Roll("lot", Text("Lot"), aliases=("sort", "Los"))
STABILISING = Roll(
    "stabilising",
    Text("Stabilising"),
    Role.TARGET,
    ("stabilise", "stabilizing", "stabilisation", "healing", "Stabilisieren"),
)
SURGERY = Roll("surgery", Text("Surgery"), aliases=("chirurgie",))

ROLLS = (ATTACK_ROLL, DEFENCE, PARRY, DODGE, INITIATIVE, LOT, STABILISING, SURGERY)


def margin(roll: Roll, score: int, options: Options, dice: Dice) -> int:
    """Of a contest, in which even a failure counts."""
    return score - dice.total(roll, options.test_dice.count, options.test_dice.sides)


def success(roll: Roll, score: int, options: Options, dice: Dice) -> int | None:
    """The margin of a test that succeeds, as it does from 0; else None."""
    count, sides = options.test_dice.count, options.test_dice.sides
    return dice.read(roll, count, sides, lambda total: score - total if total <= score else None)


def can_succeed(score: int, options: Options) -> bool:
    return score >= options.test_dice.count
