"""The options of what DSA 4.1 adds to attack and parry. A surcharge makes a test harder."""

from scathe.dice import HOUSE, READING, Basis, Term
from scathe.errors import BadInput
from scathe.rules import Figures, Flag, OptionSet, Section, Whole
from scathe.text import Text

_BY_POSTURE = Text("Their own AT and PA are harder, and then the foe's AT and PA easier.")
_BY_ZONE = Text("For head, chest, belly, sword arm, shield arm and a leg.")
_BY_PART = Text("For head, chest, belly and each of four limbs, from 20 downwards.")
_SHAPES = ("four_legged_faces", "winged_faces", "limbless_faces")


def _cost(
    label: str, default: int, least: int = 0, most: int = 100, basis: Basis = READING
) -> Whole:
    return Whole(label, least=least, most=most, default=default, basis=basis)


def _row(label: str, default: tuple[int, ...], help: Text | None = None) -> Figures:
    return Figures(label, least=-100, most=100, default=default, basis=READING, help=help)


def _faces(label: str, default: tuple[int, ...]) -> Figures:
    return Figures(label, least=0, most=20, default=default, basis=HOUSE, help=_BY_PART)


class MoveOptions(OptionSet):
    _further = Section("Further rules of DSA 4.1")
    posture = Flag(
        "Lying on the ground counts", "Liegend", "à terre", basis=READING,
        help=Text("The fallen fight on with penalties, and getting up takes two actions."),
    )  # fmt: skip
    outnumbering = Flag(
        "Being outnumbered counts", "Überzahl", "surnombre", basis=READING,
        help=Text("By how many have struck at a fighter in this round or the last (house)."),
    )  # fmt: skip
    target_size = Flag(
        "The size of a target counts", "Zielgröße", "taille de la cible", basis=READING,
        help=Text("For every shot. Without it, only a size that is declared counts."),
    )  # fmt: skip
    reloading = Flag(
        "Reloading takes actions", "Ladezeit", "rechargement", basis=READING,
        help=Text("Attack and parry are the two actions of a round."),
    )  # fmt: skip
    lying = _row("Lying", (3, 3, 3, 5), _BY_POSTURE)
    kneeling = _row("Kneeling", (1, 1, 1, 3), _BY_POSTURE)
    outnumbered_parry = _cost("Outnumbered: PA harder for each extra foe", 1)
    outnumbered_most = _cost("Outnumbered: PA harder by at most", 2)
    outnumbering_attack = _cost("Outnumbering: AT easier", 1)

    _manoeuvres = Section("Manoeuvres")
    aimed_blow = _row("Aimed blow: surcharge", (4, 6, 4, 4, 6, 2), _BY_ZONE)
    thrust_surcharge = _cost("Aimed thrust: surcharge", 4)
    thrust_threshold = _cost("Aimed thrust: wound threshold lowered", 2)
    thrust_wounds = _cost("Aimed thrust: extra wounds", 1, most=4)
    knock_down_surcharge = _cost("Knock down: surcharge", 4)
    fallen_dice = _cost("Knock down: d6 of INI lost by falling", 2, most=5)
    upright_dice = _cost("Knock down: d6 of INI lost if upright", 1, most=5)
    charge_surcharge = _cost("Charge: surcharge", 4)
    charge_damage = _cost("Charge: more TP", 4)
    hammer_surcharge = _cost("Hammer blow: surcharge", 8)
    hammer_damage = _cost("Hammer blow: times the TP", 3, least=1, most=10)
    passing_surcharge = _cost("Passing blow: surcharge", 4)
    passing_alertness = _cost("Passing blow: more against Alertness", 4)
    passing_combat_sense = _cost("Passing blow: more against Combat sense", 2)
    passing_dice = _cost("Passing blow: d6 of INI lost", 1, most=5)
    master_parry_encumbrance = _cost("Master parry: highest BE", 4)

    _dodging = Section("Dodging")
    dodge_step = _cost("Dodge: gain for each of I to III", 3)
    dodge_distance = _row("Dodge: surcharge at distance H, N, S and P", (4, 2, 1, 0))
    dodge_per_foe = _cost("Dodge: surcharge for each extra foe", 2)
    dodge_most_foes = _cost("Dodge: most foes", 3, least=1, most=10)
    dodge_initiative = _cost("Free dodge: INI lost", 4)
    aimed_dodge_initiative = _cost("Aimed dodge: INI lost by a failure", 2)
    dodge_thrown = _cost("Dodge: surcharge against a throw", 4)
    dodge_shot = _cost("Dodge: surcharge against a shot", 8)
    dodge_very_near = _cost("Dodge: more from very near", 2)

    _initiative = Section("Actions and initiative")
    conversion_surcharge = _cost("Converted action: surcharge", 4)
    second_attack_delay = _cost("Second attack: INI later", 8)
    creature_delay = _cost("Three or more actions: INI between attacks", 4)
    reflexes_initiative = _cost("Combat reflexes: more INI", 4)
    reflexes_encumbrance = _cost("Combat reflexes: highest BE", 4)
    combat_sense_initiative = _cost("Combat sense: more INI", 2)
    blade_dancer_encumbrance = _cost("Blade dancer: highest BE", 2)

    _shooting = Section("Shooting")
    band_surcharges = _row("Range: from very near to very far", (-2, 0, 4, 8, 12))
    size_surcharges = _row("Size: from tiny to very large", (8, 6, 4, 2, 0, -2))
    aimed_shot = _row("Aimed shot: surcharge", (10, 6, 6, 10, 10, 8), _BY_ZONE)
    into_melee = _cost("Into a melee: for each fighter", 2)
    into_grapple = _cost("Into a melee at distance H: for each fighter", 3)
    engaged_shot = _cost("Shooting while engaged: surcharge", 0, basis=HOUSE)

    _bodies = Section("Other bodies")
    four_legged_faces = _faces("Four-legged: faces of the d20", (3, 5, 4, 2, 2, 2, 2))
    winged_faces = _faces("Winged: faces of the d20", (2, 5, 3, 4, 4, 1, 1))
    limbless_faces = _faces("Limbless: faces of the d20", (4, 8, 8, 0, 0, 0, 0))

    def check(self) -> None:
        for name in _SHAPES:
            if sum(getattr(self, name)) != 20:
                raise BadInput("the numbers must add up to 20").under(name)

    def harder(self, key: Figures, place: int, label: Text, times: int = 1) -> Term:
        """One surcharge of a row, as a part of the value to roll under."""
        return Term(label, -times * getattr(self, key.name)[place], self.basis_of(key))
