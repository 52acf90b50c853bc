"""The tables of the game, written or house, and the readings that a group may change."""

from functools import cached_property

from scathe.dice import HOUSE, READING, WRITTEN, Basis, Formula, parse_formula
from scathe.errors import BadInput
from scathe.rules import (
    Choice,
    Code,
    Figures,
    Flag,
    OneOf,
    OptionSet,
    Section,
    Whole,
)
from scathe.systems.parlefer.severity import Row, Severity
from scathe.text import Text

_WRITTEN_BLEEDING = {Severity.GRAVE: 4, Severity.VERY_GRAVE: 6}


def _parse_test_dice(words: str) -> Formula:
    if (formula := parse_formula(words)).constant or not formula.count:
        raise BadInput("give dice with nothing added, like 2d5")
    return formula


class Options(OptionSet):
    _wounds = Section("Wounds")
    thresholds = Figures(
        "Severity thresholds", "seuils", default=(100, 200, 300, 400, 500), basis=HOUSE,
        least=1, rising=True,
        help=Text(
            "The net damage from which a wound is light, serious, grave, very grave and critical, "
            "in per cent of vigour."
        ),
    )  # fmt: skip
    losses = Figures(
        "PV lost at once", "pertes", default=(2, 3, 4, 6, 8), basis=HOUSE,
        least=0,
        help=Text("From light to critical. The game gives 2 and 3, for the head only."),
    )  # fmt: skip
    penalties = Figures(
        "Wound penalties", "malus", default=(-1, -2, -3, -4, -5), basis=HOUSE,
        most=0,
        help=Text("From light to critical. That of the worst wound applies to every roll."),
    )  # fmt: skip
    death = Whole(
        "Death", "mort", least=0, default=100, basis=HOUSE,
        help=Text("How far below 0 PV a fighter dies, in per cent of vitality."),
    )  # fmt: skip

    _attacks = Section("Attacks")
    test_dice = Code[Formula](
        "Dice of a test", read=_parse_test_dice, example="2d6", default="2d5", basis=WRITTEN
    )
    blow_modifiers = Figures(
        "Modifiers of the blows", "coups", default=(1, 0, -1), basis=HOUSE,
        help=Text("To the attack, for a weak, a normal and a powerful blow."),
    )  # fmt: skip
    range_modifiers = Figures(
        "Modifiers of the ranges", "portées", default=(0, -1, -2, -3, -4), basis=HOUSE,
        help=Text("To the attack, for the five range bands, the nearest first."),
    )  # fmt: skip
    charge_modifier = Whole("Modifier of a charge", default=-2, basis=WRITTEN)

    _damage = Section("Damage")
    blow_strength = Figures(
        "Power in a blow, in per cent",
        least=0,
        default=(0, 50, 100),
        basis=WRITTEN,
        help=Text("For a weak, a normal and a powerful blow."),
    )
    range_strength = Figures(
        "Power in a shot, in per cent",
        least=0,
        default=(100, 75, 50, 25, 0),
        basis=WRITTEN,
        help=Text("For the five range bands, the nearest first."),
    )
    charge_damage = Figures(
        "Damage of a charge",
        least=0,
        default=(10, 20),
        basis=WRITTEN,
        help=Text("At medium and at full speed."),
    )
    unarmed_protection = Whole(
        "Times that protection counts against bare hands", least=1, default=2, basis=WRITTEN
    )

    _defence = Section("Defence")
    every_defence = Whole("Modifier of every defence", default=0, basis=HOUSE)
    parry_against_charge = Whole("Parry against a charge", default=-3, basis=WRITTEN)
    dodge_against_charge = Whole("Dodge against a charge", default=-1, basis=WRITTEN)
    against_riposte = Whole("Defence against a riposte", default=-2, basis=WRITTEN)
    further_opponent = Whole("Defence, for each further opponent", default=-1, basis=WRITTEN)
    dodge_hindrance = Whole(
        "Times that hindrance counts in a dodge", least=0, default=2, basis=WRITTEN
    )
    weak_parry = Whole(
        "Margin up to which a powerful blow breaks a parry", least=-1, default=1, basis=WRITTEN
    )
    dodge_shots = Flag(
        "Shots can be dodged", default=True, basis=HOUSE,
        help=Text("If not, there is no defence against a shot or a throw."),
    )  # fmt: skip

    _initiative = Section("Initiative")
    undeclared = Whole("For one who did not declare the attack", default=-2, basis=WRITTEN)
    dodge_speed = Whole(
        "Speed of a dodge", "vitesse d’esquive", least=-6, most=-1, default=-2, basis=HOUSE,
        help=Text("What a dodge counts for the initiative, unless an attack says otherwise."),
    )  # fmt: skip
    longest_lead = Whole(
        "Most attacks in a row",
        least=0,
        most=10,
        default=0,
        basis=HOUSE,
        help=Text("After so many, the initiative passes to the opponent. 0 for no limit."),
    )

    _healing = Section("Bleeding and healing")
    bleeding = Figures(
        "PV lost a minute", "hémorragie", default=(0, 2, 4, 6, 8), basis=HOUSE,
        least=0,
        help=Text("From light to critical. The game gives 4 for grave and 6 for very grave."),
    )  # fmt: skip
    stabilising = Figures(
        "Modifiers to stabilising", "stabilisation", default=(0, -2, -4, -6, -8), basis=WRITTEN,
        help=Text("By the level of bleeding, from light to critical."),
    )  # fmt: skip
    stabilising_penalty = Flag(
        "Wound penalty on stabilising", default=True, basis=HOUSE,
        help=Text("With it, an ordinary person cannot stop a serious bleeding without surgery."),
    )  # fmt: skip
    roll_first = Flag(
        "Stabilise before the loss", basis=HOUSE,
        help=Text("In each minute the rolls come first, and only then are PV lost."),
    )  # fmt: skip
    wounds_bleed = OneOf(
        "Several wounds",
        among=(
            Choice("each", "each bleeds", "chacune"),
            Choice("worst", "the worst bleeds", "pire"),
        ),
        default="each", basis=READING,
        help=Text("Whether each wound costs PV and has its own roll, or only the worst."),
    )  # fmt: skip
    surgery = OneOf(
        "Surgery", "chirurgie",
        among=(
            Choice("test", "a test of the skill"),
            Choice("hard", "a test with the modifier of the bleeding", "difficile"),
            Choice("certain", "no test", "automatique"),
        ),
        default="test", basis=HOUSE,
        help=Text("What it takes for surgery to stop the bleeding."),
    )  # fmt: skip
    exertion = OneOf(
        "Heavy exertion in a fight", "effort",
        among=(
            Choice("powerful", "powerful blows and charges", "puissant"),
            Choice("any", "any attack", "tout"),
            Choice("never", "no attack at all", "jamais"),
        ),
        default="powerful", basis=READING,
        help=Text("Which attacks make the attacker's wounds bleed again."),
    )  # fmt: skip
    healing_days = Figures(
        "Days to heal", "guérison", default=(5, 20, 30, 40, 60), basis=WRITTEN,
        least=1,
        help=Text("From light to critical."),
    )  # fmt: skip

    @cached_property
    def table(self) -> tuple[Row, ...]:
        """By `Severity`."""
        columns = (self.thresholds, self.losses, self.bleeding, self.penalties, self.stabilising)
        return (Row(), Row(), *map(Row, *columns, self.healing_days))

    def basis_of_bleeding(self, *levels: Severity) -> Basis:
        """The game gives the PV a minute of two levels only."""
        is_written = all(self.table[one].bleeding == _WRITTEN_BLEEDING.get(one) for one in levels)
        return WRITTEN if is_written else HOUSE
