"""The rulebook's numbers, the readings that matter, and every table that it has lost."""

from bisect import bisect_right
from collections.abc import Iterator
from enum import IntEnum
from functools import cached_property

from scathe.dice import HOUSE, READING, WRITTEN
from scathe.errors import BadInput, Faults, unknown
from scathe.rules import (
    Choice,
    Code,
    Figures,
    Flag,
    OneOf,
    OptionSet,
    Parts,
    Section,
    Whole,
    Wholes,
)
from scathe.systems.zones.body import Limb, part_called
from scathe.systems.zones.tables import (
    Threshold,
    Zone,
    check_chart,
    parse_share,
    short_threshold,
    short_zone,
)
from scathe.text import Text, folded


class Grade(IntEnum):
    """The class of a wound, which is its row in the wound table."""

    SCRATCH = 0
    LIGHT = 1
    SEVERE = 2
    VERY_SEVERE = 3

    @property
    def label(self) -> Text:
        return _FROM_GRADE[self].label


_GRADES = tuple(Grade)
_FROM_GRADE = (
    Choice("scratch", "scratch", "Kratzer", "égratignure"),
    Choice("light", "light wound", "leicht", "leichte Wunde", "légère"),
    Choice("severe", "severe wound", "schwer", "schwere Wunde", "grave"),
    Choice("very-severe", "very severe wound", "sehr schwer", "sehr schwere Wunde", "très grave"),
    Choice("never", "never", "nie", "jamais"),
)
_ROWS = {choice.name: row for row, choice in enumerate(_FROM_GRADE)}

_CHART = (
    "1 head", "2-3 chest", "4-5 belly", "6 heart",
    "7-8 right upper arm", "9 right forearm", "10-11 left upper arm", "12 left forearm",
    "13-14 right thigh", "15-16 right shin", "17-18 left thigh", "19-20 left shin",
)  # fmt: skip


class Options(OptionSet):
    _checks = Section("Checks and attacks")
    target_number = Whole(
        "Target number",
        "Zielwert",
        "difficulté",
        least=1,
        default=14,
        basis=READING,
        help=Text("What a normal attack or check must reach."),
    )
    step = Whole(
        "One step of a check",
        least=1,
        default=7,
        basis=WRITTEN,
        help=Text("A hard check needs one more; a treatment heals 1 LP for each to spare."),
    )
    aim_penalties = Figures(
        "Aimed attacks",
        most=0,
        default=(-7, -14),
        basis=WRITTEN,
        help=Text("For a zone with two numbers, and for a zone with one."),
    )
    defence_rule = OneOf(
        "Defence",
        "Abwehr",
        "défense",
        among=(
            Choice("reach", "must reach the attack", "erreichen", "égaler"),
            Choice("beat", "must beat the attack", "übertreffen", "dépasser"),
            Choice("check", "is a normal check", "Probe", "test"),
        ),
        default="reach",
        basis=HOUSE,
        help=Text("When d20 + defence modifier wards off an attack."),
    )
    default_zp = Whole(
        "Usual ZP",
        "übliche ZP",
        "ZP habituels",
        least=1,
        default=10,
        basis=HOUSE,
        help=Text("For fighters who have no ZP of their own."),
    )

    _damage = Section("Damage")
    bonus_above = Whole("Bonus for an attack above", least=0, default=15, basis=WRITTEN)
    bonus_from = OneOf(
        "Bonus for a high attack",
        "Bonus aus",
        among=(
            Choice("die", "from the die", "Würfel", "dé"),
            Choice("total", "from the total", "Summe"),
        ),
        default="die",
        basis=READING,
        help=Text("Whether its points are read from the die or from the attack's total."),
    )
    lacking_strength = Whole("Each level of strength lacking", most=0, default=-2, basis=WRITTEN)
    exhaustion_share = Whole(
        "Exhaustion, in per cent of the constant", least=0, most=1000, default=50, basis=WRITTEN
    )
    exploding_damage = Flag(
        "Damage dice explode",
        basis=WRITTEN,
        help=Text("A die that shows its highest face is rolled again and added."),
    )
    zones = Parts(
        "Hit zones",
        "chart",
        "Trefferzonen",
        "localisations",
        of=Zone,
        short=short_zone,
        default=_CHART,
        basis=HOUSE,
        help=Text("The chart must cover 1 to 20 once, with one or two numbers a zone."),
    )

    _wounds = Section("Wounds")
    wound_sizes = Wholes(
        "Sizes of wounds",
        "Wundgrößen",
        "tailles des blessures",
        default=(4, 8, 13),
        basis=HOUSE,
        help=Text("The LP from which a wound is light, severe and very severe."),
    )
    zp_lost = Wholes(
        "ZP lost",
        "ZP-Verlust",
        "ZP perdus",
        default=(0, 1, 3, 6),
        basis=HOUSE,
        help=Text("For a scratch, a light, a severe and a very severe wound."),
    )
    arm_penalties = Wholes(
        "Arm wounds: penalty to attacks",
        "Armmalus",
        "malus au bras",
        default=(0, 0, -2, -4),
        basis=HOUSE,
        help=Text("For a scratch, a light, a severe and a very severe wound."),
    )
    leg_penalties = Wholes(
        "Leg wounds: penalty to defence",
        "Beinmalus",
        "malus à la jambe",
        default=(0, 0, -2, -4),
        basis=HOUSE,
        help=Text("For a scratch, a light, a severe and a very severe wound."),
    )
    knockout_from = OneOf(
        "Head and heart: unconscious from",
        "ohnmächtig ab",
        "inconscient dès",
        among=_FROM_GRADE,
        default="severe",
        basis=HOUSE,
        help=Text("The least wound to the head or heart that knocks out."),
    )
    fatal_from = OneOf(
        "Head and heart: dead from",
        "tödlich ab",
        "mortel dès",
        among=_FROM_GRADE,
        default="very-severe",
        basis=HOUSE,
        help=Text("The least wound to the head or heart that kills."),
    )
    knockout_minutes = Whole(
        "Minutes of unconsciousness",
        "Minuten der Ohnmacht",
        "minutes d'inconscience",
        least=1,
        default=60,
        basis=HOUSE,
        help=Text("How long a wound knocks out, unless it is treated."),
    )
    thresholds = Parts(
        "Thresholds",
        "Grenzwerte",
        "seuils",
        of=Threshold,
        short=short_threshold,
        default=("1/2: -2", "1/4: -4"),
        basis=HOUSE,
        help=Text("The penalty on all checks at or below a share of the LP, rounded down."),
    )
    death_at = Code(
        "Death by wounds",
        "Tod bei",
        "mort à",
        read=parse_share,
        example="3/2",
        default="3/2",
        basis=HOUSE,
        help=Text("Dead when wounds alone reach this multiple of the LP, rounded down."),
    )

    _healing = Section("Healing")
    own_healing = Whole("LP a day that a light wound heals", least=0, default=1, basis=WRITTEN)
    tended_healing = Whole("LP a day that tending adds", least=0, default=1, basis=WRITTEN)
    worsening = Whole("LP a day that a very severe wound grows", least=0, default=1, basis=WRITTEN)
    untreated_heals = Flag(
        "Severe wounds heal without a first treatment",
        basis=READING,
        help=Text("If so, a tended one heals 1 LP on each day on which a normal check succeeds."),
    )
    hard_check_needed = Flag(
        "Very severe wounds need the hard check",
        "schwere Probe nötig",
        "test difficile requis",
        basis=READING,
        help=Text("If so, a physician cannot heal a wound that first aid has merely stabilised."),
    )
    sleep_rate = Whole(
        "Exhaustion lost in an hour of sleep", least=0, most=20, default=4, basis=WRITTEN
    )
    rest_rate = Whole(
        "Exhaustion lost in an hour of rest", least=0, most=20, default=1, basis=WRITTEN
    )

    def check(self) -> None:
        if faults := list(self._faults()):
            raise Faults(faults)

    def _faults(self) -> Iterator[BadInput]:
        try:
            check_chart(self.zones)
        except BadInput as fault:
            yield fault.under("zones")
        sizes = self.wound_sizes
        if len(sizes) != len(Grade) - 1 or not 1 <= sizes[0] < sizes[1] < sizes[2]:
            yield BadInput("give three rising sizes, like 4,8,13").under("wound_sizes")
        if len(self.zp_lost) != len(Grade) or min(self.zp_lost) < 0:
            yield BadInput("give four numbers of 0 or more, like 0,1,3,6").under("zp_lost")
        for name in ("arm_penalties", "leg_penalties"):
            if len(row := getattr(self, name)) != len(Grade) or max(row) > 0:
                yield BadInput("give four numbers of 0 or less, like 0,0,-2,-4").under(name)
        if len({threshold.share for threshold in self.thresholds}) < len(self.thresholds):
            yield BadInput("two thresholds have the same share").under("thresholds")
        if self.death_at < 1:
            too_low = BadInput(
                "must be at least {least}, not {number}", least=1, number=self.death_at
            )
            yield too_low.under("death_at")

    def grade(self, size: int) -> Grade:
        return _GRADES[bisect_right(self.wound_sizes, size)]

    def least_size(self, grade: int) -> int:
        return (1, *self.wound_sizes)[grade]

    def penalties(self, limb: Limb) -> tuple[int, ...]:
        """For each class of wound to an arm, or else to a leg."""
        return self.arm_penalties if limb is Limb.ARM else self.leg_penalties

    def knocks_out(self, grade: Grade) -> bool:
        """Whether such a wound to the head or heart does."""
        return grade >= _ROWS[self.knockout_from]

    def kills(self, grade: Grade) -> bool:
        """Whether such a wound to the head or heart does."""
        return grade >= _ROWS[self.fatal_from]

    @cached_property
    def lowest_first(self) -> list[Threshold]:
        return sorted(self.thresholds, key=lambda threshold: threshold.share)

    def find_zone(self, word: str) -> Zone | None:
        """By its name, or by one of its numbers."""
        wanted = folded(part_called(word) or word)
        for zone in self.zones:
            if wanted in (folded(zone.site.key), *map(str, zone.numbers)):
                return zone
        return None

    def zone(self, word: str) -> Zone:
        if zone := self.find_zone(word):
            return zone
        raise unknown(Text("zone"), word, (zone.site.key for zone in self.zones))
