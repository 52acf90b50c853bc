"""The named kinds of DSA 4.1: special abilities, sizes, distances and range bands.

Where an option has a figure for each of a kind, they are in the order given here.
"""

from scathe.rules import Choice

ALERT = Choice("alertness", "Alertness", "Aufmerksamkeit", "Vigilance")
REFLEXES = Choice("combat_reflexes", "Combat reflexes", "Kampfreflexe", "Réflexes de combat")
COMBAT_SENSE = Choice("combat_sense", "Combat sense", "Kampfgespür", "Sens du combat")
BLADE_DANCER = Choice("blade_dancer", "Blade dancer", "Klingentänzer", "Danseur de lames")
DODGING = (
    Choice("dodge_1", "Dodge I", "Ausweichen I", "Esquive I"),
    Choice("dodge_2", "Dodge II", "Ausweichen II", "Esquive II"),
    Choice("dodge_3", "Dodge III", "Ausweichen III", "Esquive III"),
)
MASTER_PARRY = Choice("master_parry", "Master parry", "Meisterparade", "Parade de maître")
THRUST = Choice("aimed_thrust", "Aimed thrust", "Gezielter Stich", "Estocade précise")
KNOCK_DOWN = Choice("knock_down", "Knock down", "Niederwerfen", "Renverser")
CHARGE = Choice("charge", "Charge", "Sturmangriff")
HAMMER_BLOW = Choice("hammer_blow", "Hammer blow", "Hammerschlag", "Coup de marteau")
OPEN_TO_ALL = (
    Choice("power_attack", "Power attack", "Wuchtschlag", "Attaque en puissance"),
    Choice("feint", "Feint", "Finte", "Feinte"),
)
ABILITIES = (
    *(ALERT, REFLEXES, COMBAT_SENSE, BLADE_DANCER, *DODGING),
    *(*OPEN_TO_ALL, MASTER_PARRY, THRUST, KNOCK_DOWN, CHARGE, HAMMER_BLOW),
)

SIZES = (
    Choice("tiny", "tiny (a coin)", "winzig", "minuscule"),
    Choice("very_small", "very small (a raven)", "sehr klein", "très petit"),
    Choice("small", "small (a wolf)", "klein", "petit"),
    Choice("medium", "medium (a human)", "mittel", "moyen"),
    Choice("large", "large (a horse)", "groß", "grand"),
    Choice("very_large", "very large (a barn door)", "sehr groß", "très grand"),
)
DISTANCES = (
    Choice("H", "H: grappling", "Handgemenge"),
    Choice("N", "N: sword", "Nahkampf"),
    Choice("S", "S: pole arm", "Stangenwaffe"),
    Choice("P", "P: pike", "Pike"),
)
BANDS = (
    Choice("very_near", "very near", "sehr nah", "très proche"),
    Choice("near", "near", "nah", "proche"),
    Choice("medium", "middle distance", "mittel", "moyenne"),
    Choice("far", "far", "weit", "loin"),
    Choice("very_far", "very far", "extrem weit", "très loin"),
)


def place_of(name: str, kinds: tuple[Choice, ...]) -> int:
    return [kind.name for kind in kinds].index(name)
