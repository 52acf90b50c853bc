"""What an action sees and changes: an actor, a target, and the bond between them."""

from enum import Enum, StrEnum
from typing import Any, Generic, Self

from msgspec import Struct
from msgspec.structs import replace
from typing_extensions import TypeVar

from scathe.rules.fighter import AnyFighter, Blank
from scathe.text import Text

F = TypeVar("F", bound=AnyFighter, default=Any)  # a system's own kind of fighter
ImpactT = TypeVar("ImpactT", default=Any, covariant=True)


class Bond(Struct, frozen=True):
    """What lies between two fighters, as the actor sees it.

    `mine` and `theirs` are the system's `stance` of each towards the other. Under the paired
    schedule, `lead` says whether the actor holds the initiative; None until they are engaged.
    """

    mine: Any = Blank()
    theirs: Any = Blank()
    lead: bool | None = None

    def flipped(self) -> "Bond":
        return Bond(self.theirs, self.mine, None if self.lead is None else not self.lead)


class Outcome(StrEnum):
    MISS = "miss"
    WARDED = "warded"
    ABSORBED = "absorbed"
    HIT = "hit"
    NO_ATTACK = "no-attack"

    @property
    def label(self) -> Text:
        return _LABELS[self]


_LABELS = {
    Outcome.MISS: Text("miss"),
    Outcome.WARDED: Text("warded off"),
    Outcome.ABSORBED: Text("stopped by armour or shrugged off"),
    Outcome.HIT: Text("hit"),
    Outcome.NO_ATTACK: Text("no attack"),
}


class Result(Struct, Generic[ImpactT], frozen=True):
    """What one attack comes to: an impact for each fighter to suffer, and their new bond.

    Impacts are the system's own hashable values. None means that nothing changes.
    """

    outcome: Outcome
    on_target: ImpactT | None = None
    on_actor: ImpactT | None = None
    bond: Bond | None = None


class Then(Enum):
    """What becomes of the actor's turn after an action."""

    GO_ON = "go on"
    END = "end"
    WAIT = "wait"  # give way for now, and be ranked again in this round


class Earlier(Struct, frozen=True):
    """The two conditions and the bond as they were before a simultaneous phase."""

    actor: Any
    target: Any
    bond: Bond


class Scene(Struct, Generic[F], frozen=True):
    """An action takes a scene and returns one. With no target, `target` is the actor again.

    Where one fighter has both roles, change either, not both.
    """

    actor: F
    target: F
    bond: Bond = Bond()
    actor_id: int = 0
    target_id: int = 0
    round: int = 0  # 0 outside a fight
    clock: int = 0  # seconds since the campaign began
    exchanged: bool = False  # under the paired schedule: this pair has had its exchange this round
    earlier: Earlier | None = None
    results: tuple[Result, ...] = ()
    then: Then = Then.GO_ON

    def but(self, **changes: object) -> Self:
        return replace(self, **changes)

    def as_read(self) -> Self:
        """The scene to take numbers from.

        In a simultaneous phase, wounds and the bond are read from before it, so that both can
        fall; spent actions count at once.
        """
        if self.earlier is None:
            return self
        return self.but(
            actor=replace(self.actor, condition=self.earlier.actor),
            target=replace(self.target, condition=self.earlier.target),
            bond=self.earlier.bond,
        )
