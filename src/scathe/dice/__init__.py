"""Dice: their notation, the `Dice` argument of every rule, and the three sources behind it.

`seeded` rolls, `entered` takes what people rolled and keeps the working, and `enumerated` visits
every outcome. Values here and in every package above are immutable, the sources excepted.
"""

from scathe.dice.enumerated import outcomes
from scathe.dice.notation import (
    Formula,
    PoolDie,
    check_dice,
    check_faces,
    parse_exploding_formula,
    parse_formula,
    parse_pool_die,
)
from scathe.dice.protocol import Dice, Role, Roll
from scathe.dice.steps import (
    HOUSE,
    READING,
    WRITTEN,
    Basis,
    Sum,
    Term,
    house,
    reading,
    tally,
    written,
)

__all__ = [
    "HOUSE",
    "READING",
    "WRITTEN",
    "Basis",
    "Dice",
    "Formula",
    "PoolDie",
    "Role",
    "Roll",
    "Sum",
    "Term",
    "check_dice",
    "check_faces",
    "house",
    "outcomes",
    "parse_exploding_formula",
    "parse_formula",
    "parse_pool_die",
    "reading",
    "tally",
    "written",
]
