"""The passing of time, for one fighter."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from msgspec import Struct

from scathe.dice import Dice
from scathe.rules.records import Record
from scathe.rules.scene import F
from scathe.text import Text

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR

R = TypeVar("R", bound=Record)


class Span(Struct, Generic[R], frozen=True):
    """A stretch of time. For its dice, the healer is the actor and the patient the target."""

    start: int  # seconds since the campaign began
    seconds: int
    care: R
    healer: Any = None  # the fighter who tends the patient, while one is named and able
    fighting: bool = False  # a round of a fight that the patient is in; `care` does not apply
    began: int | None = None  # when the rest began, if this span is only a part of it

    @property
    def elapsed(self) -> int:
        """The seconds of the rest before this span, for a working that counts its days."""
        return 0 if self.began is None else self.start - self.began


@dataclass(frozen=True, slots=True, kw_only=True)
class Aftermath(Generic[F]):
    """What follows a fight whose danger is rated, where no person decides it."""

    help: Text = Text("The healthiest of those who stand tends all the others.")
    skill: Callable[[F], float | None] | None = None
    """Whoever stands and has the most is everybody's healer; None for one who cannot be."""
    first_aid: Callable[[F, Sequence[F], Dice], F] = lambda patient, standing, dice: patient
    """What those who stand, if any do, do for a living patient before time passes."""
    may_die: Callable[[F], bool] | None = None
    """False if no rest, however long and lonely, can kill this living fighter."""
    treatments: Mapping[str, str] | None = None
    """The ids of the treatments that are first aid at the table, in the order to try them, each
    with the key of the profile in which its giver should be best. By default, the common ones."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Recovery(Generic[F]):
    elapse: Callable[[F, Span[Any], Dice], F]
    """(fighter, span, dice) -> fighter. Two spans in a row come to the same as one of both, so the
    condition keeps the seconds left over. A span may be ten years: stop once nothing changes."""
    care: type[Record] = Record
    """How one fighter spends the time. The defaults are ordinary rest with no healer."""
    next_change: Callable[[Any, Span[Any]], int | None] | None = None
    """(fighter, span) -> the seconds until the next roll, or until state or `handicap` may change
    or the fighter be fit; None for never. Too few do no harm. Whoever gives it promises that the
    time on the clock makes no difference to `elapse`. Without it, a fighter who is hurt is looked
    at each minute for an hour, each hour for two days, and then each day."""
    handicap: Callable[[Any], Hashable] | None = lambda healer: healer.condition
    """All of a healer's condition that bears on their care. None where healers play no part."""
    aftermath: Aftermath[F] = field(default_factory=Aftermath)
