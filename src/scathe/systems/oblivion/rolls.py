"""The rolls, and the choices made between them."""

from scathe.dice import Role, Roll
from scathe.text import Text

ATTACK = Roll("attack", Text("Attack"), aliases=("Angriff", "AT", "attaque"))
DEFENCE = Roll(
    "defence",
    Text("Defence"),
    Role.TARGET,
    aliases=("defense", "parry", "dodge", "Abwehr", "Parade", "PA", "Ausweichen", "esquive"),
)
RESISTANCE = Roll("resistance", Text("Resistance"), Role.TARGET, aliases=("Widerstand", "soak"))
INITIATIVE = Roll("initiative", Text("Initiative"), aliases=("INI",))
TRICK = Roll("trick", Text("Dirty trick"), aliases=("tricks", "ruse"))
PERCEPTION = Roll("perception", Text("Perception"), aliases=("Wahrnehmung",))
MEDICINE = Roll(
    "medicine", Text("Medicine"), aliases=("treatment", "stabilise", "Heilkunde", "médecine")
)
HEALING = Roll("healing", Text("Natural healing"), Role.TARGET, ("Regeneration", "guérison"))

REACTION = Roll("reaction", Text("Choice of defence"), Role.TARGET, aliases=("Reaktion",))
EFFECT = Roll("effect", Text("Effect of the trick"), aliases=("Wirkung", "effet"), always_ask=True)

ROLLS = (
    ATTACK, DEFENCE, RESISTANCE, INITIATIVE, TRICK, PERCEPTION, MEDICINE, HEALING, REACTION, EFFECT,
)  # fmt: skip
