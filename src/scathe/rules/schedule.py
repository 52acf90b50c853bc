"""Turn order, written once for the table and the odds. A system never loops over fighters.

*Ranked:* in each round everyone who can act gets one turn, the highest rank first. Ranks are read
anew after every turn, and nobody acts twice.

*Paired:* the same, but a turn is due only to one who leads a pair or is engaged with nobody, and
a pair has one exchange a round. Whoever loses an opening has not used their turn. A turn spent on
no exchange hands the lead to the opponent. At the table, one who is engaged with nobody may take
their turn early.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Generic, TypeVar

from scathe.dice import Dice
from scathe.rules.scene import F

K = TypeVar("K")
Rank = tuple[int, ...]  # compared item by item; the first is the number that people see


class Ties(Enum):
    SIMULTANEOUS = "simultaneous"
    LOT_EACH_ROUND = "lot each round"
    LOT_ONCE = "lot once a fight"


def _unchanged(fighter: F, *_: object) -> F:
    return fighter


@dataclass(frozen=True, slots=True, kw_only=True)
class Schedule(Generic[F]):
    rank: Callable[[F], Rank]
    ties: Ties
    round_seconds: int
    paired: bool = False
    enter: Callable[[F, bool, Dice], F] = _unchanged
    """(fighter, whether surprised, dice) -> the fighter ready for their first round"""
    upkeep: Callable[[F, Dice], F] = _unchanged
    """(fighter, dice) -> the fighter ready for each later round; for those in state `OK`"""
    can_act: Callable[[F], bool] = lambda fighter: True
    """Whether a fighter in state `OK` gets a turn in this round."""
    is_holding: Callable[[F], bool] = lambda fighter: False
    """Whether the fighter has held their action back, and may take it at any moment."""
    begin_turn: Callable[[F], F] = _unchanged
    """Ends what lasts "until their next turn"."""
    reroll: Callable[[F, Dice], F] | None = None
    """(fighter, dice) -> the fighter with a new initiative, when the game master calls for one"""
    leave: Callable[[F], F] = _unchanged
    """What the end of the fight does to the condition. The turn is forgotten anyway."""

    @property
    def has_begin_turn(self) -> bool:
        return self.begin_turn is not _unchanged

    def in_order(self, ranks: Mapping[K, Rank], lots: Mapping[K, float]) -> list[K]:
        """Highest rank first; ties by the higher lot, or if simultaneous, as given."""
        if self.ties is Ties.SIMULTANEOUS:
            return sorted(ranks, key=ranks.__getitem__, reverse=True)
        return sorted(ranks, key=lambda who: (ranks[who], lots[who]), reverse=True)

    def next_phase(self, waiting: Mapping[K, Rank], lots: Mapping[K, float]) -> tuple[K, ...]:
        """Who acts next: one fighter, or several at the same time, or nobody."""
        order = self.in_order(waiting, lots)
        if self.ties is Ties.SIMULTANEOUS:
            return tuple(who for who in order if waiting[who] == waiting[order[0]])
        return tuple(order[:1])
