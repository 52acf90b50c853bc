"""What a system tells of how its fighters behave when no person decides for them."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic

from msgspec import Struct

from scathe.dice import Role
from scathe.rules.attack import Order
from scathe.rules.keys import Choice
from scathe.rules.scene import F
from scathe.text import Text


class Move(Struct, frozen=True, cache_hash=True):
    """An action's id, and its details under their English keys, as one would type them."""

    action: str
    details: tuple[tuple[str, str], ...] = ()

    @classmethod
    def of(cls, action: str, /, **details: object) -> "Move":
        return cls(action, tuple((key, str(value)) for key, value in details.items()))

    def given(self, key: str) -> str | None:
        return dict(self.details).get(key)

    def by_default(self, **details: object) -> "Move":
        """With these details too, where it has none of its own."""
        more = ((key, str(value)) for key, value in details.items() if self.given(key) is None)
        return Move(self.action, (*self.details, *more))


class Situation(Struct, frozen=True):
    """What a fighter minds of the foe whom they face."""

    is_distant: bool = False  # during the approach
    pressure: Hashable = None  # as `Tactic.pressure` gives it; None while distant


class Parting(Struct, frozen=True):
    """A move between one who flees, who is the actor, and each foe, if the rules allow it."""

    move: Move
    by: Role


def _as_it_is(fighter: F) -> F:
    return fighter


@dataclass(frozen=True, slots=True, kw_only=True)
class Tactic(Generic[F]):
    """The usual tactic, what users' own tactics can draw on, and what the odds may forget."""

    description: Text
    usual: Callable[[F, Situation], Iterable[Move]] | None = None
    """Of these moves, a fighter takes the first that the rules allow, until none is left.
    Without it, a turn is one `attack` action with the `order`."""
    order: Callable[[F], Order] | None = None
    gives_up: Callable[[F], bool] = lambda fighter: False
    """Whether a fighter in state `OK` has lost all the same."""

    pressure: Callable[[F], Hashable] = lambda foe: None
    """What of a foe bears on one who is engaged with them; None if they press nobody."""
    adapt: Callable[[F, Move, Situation], Move | None] = lambda fighter, move, situation: move
    """A line's move with what a game master would add to it; None if it would be pointless."""
    menu: Callable[[F], Iterable[Move]] | None = None
    """What `best` chooses from; by default, each action that needs no details."""
    named: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Whole tactics under a name. `cautious`, `all-out` and `archer` are known in all languages."""
    numbers: Sequence[Choice] = ()
    """Those of the portrait's `figures` that advice and menus use. `essence` keeps them."""
    defender_keys: Sequence[str] = ("defence",)
    """The details of an action that are its target's to choose."""
    partings: Sequence[Parting] = ()

    essence: Callable[[F], F] = _as_it_is
    """The fighter with all forgotten that no longer matters to the fight, so that more of them
    are equal. Rank, strike, guard, state and health must stay the same, now and after any move
    but a treatment; for one who has lost, only the state. Without `usual`, it is used only where
    nobody has a tactic of their own."""
    spoils_essence: Callable[[Move], bool] = lambda move: False
    """Whether this move could tell apart what `essence` forgets, so that it must not be used."""
    duellists: Callable[[F, F], tuple[F, F]] = lambda first, second: (first, second)
    """As `essence`, for two who have just entered a fight with nobody else. Of their ranks, only
    who goes first must stay the same, now and later."""
    after_turn: Callable[[F], F] = _as_it_is
    """As `essence`, for one who has had their turn in this round."""
    after_foes_turn: Callable[[F], F] = _as_it_is
    """As `duellists`, for one of them whose foe has had their turn in this round."""
    is_simple: Callable[[Move], bool] = lambda move: False
    """Whether the last three hold under this move, as under the usual ones."""
