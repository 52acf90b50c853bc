"""The rolls, and the choices made between them."""

from scathe.dice import Role, Roll
from scathe.systems.oblivion import profile
from scathe.text import Text

ATTACK = Roll("attack", Text("Attack"), aliases=("Angriff", "AT", "attaque"))
DEFENCE = Roll("defence", Text("Defence"), Role.TARGET, aliases=("defense", "Abwehr"))
# The same roll, under a name that also says which defence was made.
PARRY = Roll("parry", Text("Parry"), Role.TARGET, aliases=("Parade", "PA"))
DODGE = Roll("dodge", Text("Dodge"), Role.TARGET, aliases=("Ausweichen", "esquive"))
RESISTANCE = Roll("resistance", Text("Resistance"), Role.TARGET, aliases=("Widerstand", "soak"))
INITIATIVE = Roll("initiative", Text("Initiative"), aliases=("INI",))
TRICK = Roll("trick", Text("Dirty trick"), aliases=("tricks", "ruse"))
PERCEPTION = Roll("perception", Text("Perception"), aliases=("Wahrnehmung",))
MEDICINE = Roll(
    "medicine", Text("Medicine"), aliases=("treatment", "stabilise", "Heilkunde", "médecine")
)
HEALING = Roll("healing", Text("Natural healing"), Role.TARGET, ("Regeneration", "guérison"))

REACTION = Roll(
    "reaction", Text("Choice of defence"), Role.TARGET, aliases=("Reaktion",),
    synonyms=tuple(choice.words for choice in (profile.PARRY, profile.DODGE, profile.NO_DEFENCE)),
)  # fmt: skip
EFFECT = Roll(
    "effect", Text("Effect of the trick"), aliases=("Wirkung", "effet"), always_ask=True,
    synonyms=(
        ("initiative", "INI"),
        ("all-initiative", "alles Initiative", "tout initiative"),
        ("free-actions", "freie Aktionen", "actions libres"),
        ("armour", "armor", "RS", "Rüstung", "Rüstungsschutz", "armure"),
        ("knock-down", "zu Boden", "umwerfen", "à terre", "mise à terre"),
        ("distract", "ablenken", "distraire"),
        ("outmanoeuvre", "outmaneuver", "ausmanövrieren", "déborder", "débordement"),
    ),
)  # fmt: skip

ROLLS = (
    ATTACK, DEFENCE, PARRY, DODGE, RESISTANCE, INITIATIVE, TRICK, PERCEPTION, MEDICINE, HEALING,
    REACTION, EFFECT,
)  # fmt: skip
