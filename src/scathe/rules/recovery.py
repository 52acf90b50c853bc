"""The passing of time, for one fighter."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from msgspec import Struct

from scathe.dice import Dice
from scathe.rules.records import Record

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR

R = TypeVar("R", bound=Record)


class Span(Struct, Generic[R], frozen=True):
    """A stretch of time. For its dice, the healer is the actor and the patient the target."""

    start: int  # seconds since the campaign began
    seconds: int
    care: R
    healer: Any = None  # the fighter who tends the patient, if one is named
    fighting: bool = False  # a round of a fight that the patient is in; `care` does not apply


@dataclass(frozen=True, slots=True, kw_only=True)
class Recovery:
    elapse: Callable[[Any, Span[Any], Dice], Any]
    """(fighter, span, dice) -> fighter. Two spans in a row come to the same as one of both, so the
    condition keeps the seconds left over. A span may be ten years: stop once nothing changes."""
    care: type[Record] = Record
    """How one fighter spends the time. The defaults are ordinary rest with no healer."""
