"""The rolls, and the check: d20 + modifier against a target."""

from dataclasses import dataclass, field

from scathe.dice import Dice, Role, Roll, Sum, Term, tally
from scathe.systems.zones.tables import D20
from scathe.text import Text

TO_HIT = Roll("attack", Text("Attack"), aliases=("Angriff", "attaque"))
DEFENCE = Roll(
    "defence", Text("Defence"), Role.TARGET, ("defense", "parry", "dodge", "Abwehr", "Parade")
)
ZONE = Roll("zone", Text("Hit zone"), aliases=("Trefferzone", "localisation"))
DAMAGE = Roll("damage", Text("Damage"), aliases=("Schaden", "dégâts"))
HEALING = Roll(
    "healing",
    Text("Healing"),
    aliases=("first-aid", "heal-wounds", "Heilung", "Heilen", "Erste Hilfe", "soins"),
    secret=True,
)
ROLLS = (TO_HIT, DEFENCE, ZONE, DAMAGE, HEALING)

_DIE = Text("d20")


@dataclass(frozen=True, slots=True)
class _Face:
    """For the odds, all faces that pass are one, and so are all that fail."""

    passes: bool
    shown: int = field(compare=False)


def with_die(face: int, modifier: Sum) -> Sum:
    return tally(Term(_DIE, face), modifier)


def passes(roll: Roll, label: Text, modifier: Sum, target: int, dice: Dice) -> bool:
    face = dice.read(roll, 1, D20, lambda face: _Face(face + modifier >= target, face))
    dice.show(label, with_die(face.shown, modifier), roll.by)
    return face.passes
