"""The tables of the game, written or house, and the readings that a group may change."""

from functools import cached_property
from itertools import pairwise

from scathe import limits
from scathe.dice import HOUSE, READING, WRITTEN, Basis
from scathe.errors import BadInput, Faults
from scathe.rules import Choice, Flag, OneOf, Record, Whole, Wholes, parse_whole
from scathe.systems.parlefer.severity import Row, Severity
from scathe.text import Text

# The least and the most that each figure of a table may be.
_BOUNDS = {
    "thresholds": (1, limits.NUMBER),
    "losses": (0, limits.NUMBER),
    "bleeding": (0, limits.NUMBER),
    "penalties": (-limits.NUMBER, 0),
    "stabilising": (-limits.NUMBER, limits.NUMBER),
    "healing_days": (1, limits.NUMBER),
    "blow_modifiers": (-limits.NUMBER, limits.NUMBER),
    "range_modifiers": (-limits.NUMBER, limits.NUMBER),
}
_WRITTEN_BLEEDING = {Severity.GRAVE: 4, Severity.VERY_GRAVE: 6}


class Options(Record):
    thresholds = Wholes(
        "Severity thresholds", "seuils", default=(100, 200, 300, 400, 500), basis=HOUSE,
        help=Text(
            "The net damage from which a wound is light, serious, grave, very grave and critical, "
            "in per cent of vigour."
        ),
    )  # fmt: skip
    losses = Wholes(
        "PV lost at once", "pertes", default=(2, 3, 4, 6, 8), basis=HOUSE,
        help=Text("From light to critical. The game gives 2 and 3, for the head only."),
    )  # fmt: skip
    bleeding = Wholes(
        "PV lost a minute", "hémorragie", default=(0, 2, 4, 6, 8), basis=HOUSE,
        help=Text("From light to critical. The game gives 4 for grave and 6 for very grave."),
    )  # fmt: skip
    penalties = Wholes(
        "Wound penalties", "malus", default=(-1, -2, -3, -4, -5), basis=HOUSE,
        help=Text("From light to critical. That of the worst wound applies to every roll."),
    )  # fmt: skip
    stabilising = Wholes(
        "Modifiers to stabilising", "stabilisation", default=(0, -2, -4, -6, -8), basis=WRITTEN,
        help=Text("By the level of bleeding, from light to critical."),
    )  # fmt: skip
    healing_days = Wholes(
        "Days to heal", "guérison", default=(5, 20, 30, 40, 60), basis=WRITTEN,
        help=Text("From light to critical."),
    )  # fmt: skip
    death = Whole(
        "Death", "mort", least=0, default=100, basis=HOUSE,
        help=Text("How far below 0 PV a fighter dies, in per cent of vitality."),
    )  # fmt: skip
    blow_modifiers = Wholes(
        "Modifiers of the blows", "coups", default=(1, 0, -1), basis=HOUSE,
        help=Text("To the attack, for a weak, a normal and a powerful blow."),
    )  # fmt: skip
    range_modifiers = Wholes(
        "Modifiers of the ranges", "portées", default=(0, -1, -2, -3, -4), basis=HOUSE,
        help=Text("To the attack, for the five range bands, the nearest first."),
    )  # fmt: skip
    dodge_speed = Whole(
        "Speed of a dodge", "vitesse d’esquive", least=-6, most=-1, default=-2, basis=HOUSE,
        help=Text("What a dodge counts for the initiative, unless an attack says otherwise."),
    )  # fmt: skip
    dodge_shots = Flag(
        "Shots can be dodged", default=True, basis=HOUSE,
        help=Text("If not, there is no defence against a shot or a throw."),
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
    roll_first = Flag(
        "Stabilise before the loss", basis=HOUSE,
        help=Text("In each minute the rolls come first, and only then are PV lost."),
    )  # fmt: skip
    stabilising_penalty = Flag(
        "Wound penalty on stabilising", default=True, basis=HOUSE,
        help=Text("With it, an ordinary person cannot stop a serious bleeding without surgery."),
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

    def check(self) -> None:
        faults = []
        for name in filter(self.has, _BOUNDS):
            try:
                self._check_table(name)
            except BadInput as fault:
                faults.append(fault.under(name))
        if faults:
            raise Faults(faults)

    def _check_table(self, name: str) -> None:
        figures, count = getattr(self, name), len(self.keys[name].default or ())
        if len(figures) != count:
            raise BadInput(
                "{count} numbers are needed, not {given}", count=count, given=len(figures)
            )
        for figure in figures:
            parse_whole(figure, *_BOUNDS[name])
        if name == "thresholds" and any(low >= high for low, high in pairwise(figures)):
            raise BadInput("each threshold must be higher than the one before")

    @cached_property
    def table(self) -> tuple[Row, ...]:
        """By `Severity`."""
        columns = (self.thresholds, self.losses, self.bleeding, self.penalties, self.stabilising)
        return (Row(), Row(), *map(Row, *columns, self.healing_days))

    def basis_of(self, name: str) -> Basis:
        """A written table that a group has changed is their house rule."""
        key = self.keys[name]
        return key.basis if key.basis and getattr(self, name) == key.default else HOUSE

    def basis_of_bleeding(self, *levels: Severity) -> Basis:
        """The game gives the PV a minute of two levels only."""
        is_written = all(self.table[one].bleeding == _WRITTEN_BLEEDING.get(one) for one in levels)
        return WRITTEN if is_written else HOUSE
