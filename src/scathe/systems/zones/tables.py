"""The rows of the lost tables, as a group writes them into its roster."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property

from scathe.errors import BadInput, Faults, excerpt
from scathe.rules import Code, OneOf, Record, Whole, Wholes, Words
from scathe.systems.zones.body import PARTS, Site, part_called
from scathe.text import Text, folded, typed

D20 = 20

_RANGE = re.compile(r"([0-9]{1,2})-([0-9]{1,2})")
_ZONE = re.compile(r"([0-9]+(?:\s*[-–−,]\s*[0-9]+)*)[\s:=]+(\D.*)")
_SHARE = re.compile(r"([0-9]{1,4}(?:\.[0-9]{1,6})?)(?:/([1-9][0-9]{0,9})|(%))?")
_MOST_SHARE = 100


class Faces(Wholes):
    """Faces of the zone die: `6`, `[2, 3]` or `2-3`."""

    def __init__(self, *, required: bool = False, help: Text | None = None) -> None:
        aliases = ("number", "Zahlen", "W20", "d20", "numéros")
        super().__init__("Numbers on the d20", *aliases, required=required, help=help)

    def parse(self, raw: object) -> tuple[int, ...]:
        if isinstance(raw, str) and (ends := _RANGE.fullmatch(typed(raw))):
            first, last = sorted(map(int, ends.groups()))
            raw = list(range(first, last + 1))
        faces = super().parse(raw)
        for face in faces:
            if not 1 <= face <= D20:
                raise BadInput("a die of {sides} sides cannot show {face}", sides=D20, face=face)
        return tuple(sorted(faces))


class Zone(Record):
    numbers = Faces(required=True)
    part = OneOf(
        "Part of the body",
        "Körperteil",
        "partie",
        among=tuple(PARTS.values()),
        help=Text("It decides the effects of a wound, and which armour counts."),
    )
    name = Words("Name", "nom", default="")

    def check(self) -> None:
        if len(self.numbers) not in (1, 2):
            fault = BadInput("a zone has one or two numbers, not {count}", count=len(self.numbers))
            raise fault.under("numbers")
        if not self.has("part") and not part_called(self.name):
            fault = BadInput("say which part of the body it is: {parts}", parts=tuple(PARTS))
            raise fault.under("part")

    @cached_property
    def site(self) -> Site:
        return Site(self.part if self.has("part") else str(part_called(self.name)), self.name)

    @property
    def caption(self) -> str:
        first, last = self.numbers[0], self.numbers[-1]
        return ("–" if last == first + 1 else ", ").join(map(str, self.numbers))


def short_zone(raw: object) -> Mapping[str, object]:
    """`2-3 chest`"""
    if not (match := _ZONE.fullmatch(str(raw).strip()[:300])):
        raise BadInput("“{found}” is not a zone; write it like 2-3 chest", found=excerpt(raw))
    return {"numbers": match[1], "part": match[2]}


def check_chart(chart: Sequence[Zone]) -> None:
    """A chart covers 1 to 20 once, and its zones can be told apart."""
    faces = Counter(face for zone in chart for face in zone.numbers)
    names = Counter(folded(zone.site.key) for zone in chart)
    faults = []
    if unused := tuple(face for face in range(1, D20 + 1) if face not in faces):
        faults.append(BadInput("no zone has the numbers: {numbers}", numbers=unused))
    if doubled := tuple(sorted(face for face, count in faces.items() if count > 1)):
        faults.append(BadInput("numbers that are given twice: {numbers}", numbers=doubled))
    if alike := tuple(name for name, count in names.items() if count > 1):
        faults.append(BadInput("several zones are called {names}; give each a name", names=alike))
    if faults:
        raise Faults(faults)


def parse_share(words: str) -> Fraction:
    """`1/2`, `0.5`, `0,5` or `50 %`."""
    match = _SHARE.fullmatch(typed(words).replace(",", ".").replace("⁄", "/"))
    if not match or re.search(r"\d\s+\d|\d[¼-¾⅐-⅞]", words):
        raise BadInput("“{found}” is not a share; write it like 1/2", found=excerpt(words))
    share = Fraction(match[1]) / (100 if match[3] else int(match[2] or 1))
    if share > _MOST_SHARE:
        raise BadInput("must be at most {most}, not {number}", most=_MOST_SHARE, number=share)
    return share.limit_denominator(_MOST_SHARE)


def share_of(life: int, share: Fraction) -> int:
    """Thresholds are always rounded down."""
    return life * share.numerator // share.denominator


class Threshold(Record):
    share = Code(
        "Share of LP left", "Anteil", "part", read=parse_share, example="1/2", required=True
    )
    penalty = Whole("Penalty", "Malus", most=0, required=True)

    def check(self) -> None:
        if not 0 < self.share < 1:
            raise BadInput("must lie between 0 and 1, not {share}", share=self.share).under("share")


def short_threshold(raw: object) -> Mapping[str, object]:
    """`1/2: -2`"""
    share, colon, penalty = str(raw).partition(":")
    if not colon:
        raise BadInput("“{found}” is not a threshold; write it like 1/2: -2", found=excerpt(raw))
    return {"share": share, "penalty": penalty}
