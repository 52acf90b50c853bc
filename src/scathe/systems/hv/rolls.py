"""Every roll of the game, and the d20 test that most of them are."""

from scathe.dice import Dice, Role, Roll
from scathe.text import Text

INITIATIVE = Roll("initiative", Text("Initiative"), aliases=("INI",))
ATTACK = Roll("attack", Text("Attack"), aliases=("AT", "Attacke", "FK", "attaque"))
ATTACK_AGAIN = Roll(
    "confirm", Text("Second roll"), aliases=("Prüfwurf", "Bestätigung", "confirmation")
)
DEFENCE = Roll(
    "defence", Text("Parry"), Role.TARGET, ("defense", "parry", "dodge", "PA", "Parade", "PRD")
)
DODGE = Roll(DEFENCE.name, Text("Dodge"), Role.TARGET, DEFENCE.aliases)
DEFENCE_AGAIN = Roll(
    "confirm-defence",
    Text("Second roll of the parry"),
    Role.TARGET,
    ("confirm-parry", "Prüfwurf der Parade", "Parade-Bestätigung"),
)
ZONE = Roll("zone", Text("Zone"), aliases=("Trefferzone", "localisation"))
DAMAGE = Roll("damage", Text("Damage"), aliases=("TP", "Schaden", "dégâts"))
FUMBLE = Roll("fumble", Text("Fumble"), aliases=("Patzer", "maladresse"))
OWN_ZONE = Roll("own-zone", Text("Zone of the fumble"), aliases=("Eigentrefferzone",))
OWN_DAMAGE = Roll("own-damage", Text("Damage of the fumble"), aliases=("Eigentreffer",))
WOUND_DAMAGE = Roll("wound-damage", Text("Extra damage"), Role.TARGET, ("Zusatzschaden",))
DAZE = Roll("daze", Text("Initiative lost"), Role.TARGET, ("INI-Verlust",))
COUNTDOWN = Roll(
    "countdown", Text("Countdown"), Role.TARGET, ("Sterbefrist", "agonie"), secret=True
)
STEADINESS = Roll("steadiness", Text("KK test to stay upright"), Role.TARGET, ("KK",))
REGENERATION_TEST = Roll("regeneration", Text("KO test to regenerate"), Role.TARGET, ("KO",))
HEALING = Roll("healing", Text("Healing"), Role.TARGET, ("Heilung", "guérison"))
WOUND_HEALING = Roll("wound-healing", Text("KO test for a wound"), Role.TARGET, ("Wundheilung",))

ROLLS = (
    INITIATIVE, ATTACK, ATTACK_AGAIN, DEFENCE, DEFENCE_AGAIN, ZONE, DAMAGE,
    FUMBLE, OWN_ZONE, OWN_DAMAGE, WOUND_DAMAGE, DAZE, COUNTDOWN, STEADINESS,
    REGENERATION_TEST, HEALING, WOUND_HEALING,
)  # fmt: skip


def succeeds(face: int, value: int) -> bool:
    """At or under the value; a 1 always succeeds, and a 20 always fails."""
    return face == 1 or face <= min(value, 19)


def passes(roll: Roll, value: int, dice: Dice) -> bool:
    return dice.read(roll, 1, 20, lambda face: succeeds(face, value))
