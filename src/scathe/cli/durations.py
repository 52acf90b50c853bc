"""A length of time as it is typed: `3 days`, `8h`, `2 Wochen`."""

import re

from scathe.errors import BadInput, excerpt
from scathe.play.clock import Unit
from scathe.rules import Choice, OneOf
from scathe.text import typed

_UNIT = OneOf(
    "Unit",
    among=[
        Choice("rounds", "rounds", "round", "r", "Runde", "Runden", "KR", "tour", "tours"),
        Choice("minutes", "minutes", "minute", "m", "min", "Minuten"),
        Choice("hours", "hours", "hour", "h", "Stunde", "Stunden", "Std", "heure", "heures"),
        Choice("days", "days", "day", "d", "Tag", "Tage", "t", "jour", "jours", "j"),
        Choice("weeks", "weeks", "week", "w", "Woche", "Wochen", "semaine", "semaines"),
        Choice("years", "years", "year", "y", "Jahr", "Jahre", "an", "ans"),
    ],
)
_UNITS: dict[str, tuple[int, Unit]] = {
    "rounds": (1, "rounds"),
    "minutes": (1, "minutes"),
    "hours": (1, "hours"),
    "days": (1, "days"),
    "weeks": (7, "days"),
    "years": (365, "days"),
}


def read_duration(words: str) -> tuple[int, Unit]:
    match = re.fullmatch(r"([0-9]{1,100})(\D+)", typed(words))
    if not match:
        raise BadInput("“{found}” is not a time; write it like “3 days”", found=excerpt(words))
    factor, unit = _UNITS[_UNIT.parse(match[2])]
    return int(match[1]) * factor, unit
