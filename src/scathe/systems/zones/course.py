"""The course of a recovery, told in few lines: like days of one wound are told together."""

from collections.abc import Sequence

from msgspec import Struct

from scathe.dice import Basis, Dice
from scathe.systems.zones.condition import Fighter, Wound
from scathe.systems.zones.options import Grade
from scathe.text import Text


class Rate(Struct, frozen=True):
    """Points of exhaustion an hour, and why."""

    points: int
    why: Text
    basis: Basis


class _Days(Struct):
    zone: Text
    grade: Grade
    why: Text
    basis: Basis
    first: int
    last: int
    before: int
    after: int


class _Stretch(Struct):
    rate: Rate
    before: int
    after: int


class Course:
    def __init__(self, patient: Fighter) -> None:
        self._options = patient.options
        self._stretches: list[_Stretch] = []
        self._days: list[_Days] = []
        self._latest: list[_Days | None] = [None for _ in patient.condition.wounds]

    def rest(self, rate: Rate, before: int, after: int) -> None:
        """Exhaustion has gone from `before` to `after`."""
        if self._stretches and self._stretches[-1].rate == rate:
            self._stretches[-1].after = after
        elif after < before:
            self._stretches.append(_Stretch(rate, before, after))

    def days(
        self, index: int, wound: Wound, size: int, why: Text, basis: Basis, count: int, last: int
    ) -> None:
        """`count` days, up to day `last` of the span, have brought that wound to `size`."""
        grade, latest = self._options.grade(wound.size), self._latest[index]
        if latest and (latest.grade, latest.why) == (grade, why):
            latest.last, latest.after = last, size
        else:
            first = last - count + 1
            days = _Days(wound.site.label, grade, why, basis, first, last, wound.size, size)
            self._latest[index] = days
            self._days.append(days)

    def close(self, closed: Sequence[bool]) -> None:
        """Which of the wounds are gone, so that the others move up."""
        self._latest = [days for days, gone in zip(self._latest, closed, strict=True) if not gone]

    def tell(self, dice: Dice) -> None:
        for stretch in self._stretches:
            dice.note(
                stretch.rate.basis,
                "{target}: exhaustion {before} → {after}, at {rate} an hour ({why}).",
                before=stretch.before,
                after=stretch.after,
                rate=stretch.rate.points,
                why=stretch.rate.why,
            )
        for days in sorted(self._days, key=lambda days: days.first):
            dice.note(
                days.basis,
                "{target}, {when}: {grade} ({zone}; {why}) {change}.",
                when=_when(days.first, days.last),
                grade=days.grade.label,
                zone=days.zone,
                why=days.why,
                change=_change(days.before, days.after),
            )


def _when(first: int, last: int) -> Text:
    if first == last:
        return Text("day {day}", day=first)
    return Text("days {first}–{last}", first=first, last=last)


def _change(before: int, after: int) -> Text:
    if after == before:
        return Text("stays at {size} LP", size=before)
    if after > before:
        return Text("worsens from {before} to {after} LP", before=before, after=after)
    if after:
        return Text("heals from {before} to {after} LP", before=before, after=after)
    return Text("heals from {before} LP and is gone", before=before)
