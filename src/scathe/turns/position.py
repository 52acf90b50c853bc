"""A position: the fighters, the fight between them, and the clock."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, Protocol, Self

from msgspec import Struct
from msgspec.structs import replace

from scathe.dice import Dice
from scathe.rules import Bond, System
from scathe.rules.fighter import AnyFighter

Pair = tuple[int, int]  # the lower id first, and seen from that fighter


class Fight(Struct, frozen=True):
    lots: Mapping[int, float] = {}  # everyone in the fight, as they joined, with their lot for ties
    round: int = 1
    acting: int | None = None
    done: tuple[int, ...] = ()
    moves: tuple[tuple[int, int | None], ...] = ()  # the game master's: who, before whom or last
    bonds: Mapping[Pair, Bond] = {}
    exchanged: tuple[Pair, ...] = ()
    # A simultaneous phase: who is in it, and what it has changed as it was before.
    tied: tuple[int, ...] = ()
    earlier: Mapping[int, Any] = {}
    earlier_bonds: Mapping[Pair, Bond] = {}
    approach: int = 0  # up to this round, only missiles reach
    fleeing: tuple[int, ...] = ()  # they are gone when the phase ends
    fled: tuple[int, ...] = ()
    groups: tuple[tuple[int, ...], ...] = ()  # once one has had their turn, the others follow

    def but(self, **changes: object) -> Self:
        return replace(self, **changes)

    def ungrouped(self, ids: Collection[int]) -> Self:
        left = (tuple(who for who in group if who not in ids) for group in self.groups)
        return replace(self, groups=tuple(group for group in left if len(group) > 1))

    @property
    def is_distant(self) -> bool:
        return 0 < self.round <= self.approach


NO_FIGHT = Fight(round=0)


def pair(one: int, other: int) -> Pair:
    return (one, other) if one < other else (other, one)


def seen_from(one: int, other: int, bond: Bond) -> Bond:
    """Turns a stored bond to `one`'s point of view, and back."""
    return bond if one < other else bond.flipped()


class Position(Struct, frozen=True):
    """Time passes for those who have a side."""

    system: System
    fighters: Mapping[int, AnyFighter]
    sides: Mapping[int, str]
    fight: Fight = NO_FIGHT
    clock: int = 0

    def with_fight(self, **changes: object) -> Self:
        return replace(self, fight=replace(self.fight, **changes))

    def with_fighters(self, fighters: Mapping[int, AnyFighter]) -> Self:
        return replace(self, fighters={**self.fighters, **fighters})

    def as_read(self, who: int) -> AnyFighter:
        """The fighter with their condition from before a simultaneous phase."""
        if who in self.fight.earlier:
            return replace(self.fighters[who], condition=self.fight.earlier[who])
        return self.fighters[who]

    def bond(self, actor: int, target: int) -> Bond:
        stored = self.fight.bonds.get(pair(actor, target), self.system.bond())
        return seen_from(actor, target, stored)

    def with_bond(self, actor: int, target: int, bond: Bond) -> Self:
        stored = seen_from(actor, target, bond)
        return self.with_fight(bonds={**self.fight.bonds, pair(actor, target): stored})

    def standing(self) -> list[int]:
        """Those in the fight who have not lost, as they joined it."""
        return [who for who in self.fight.lots if not self.system.has_lost(self.as_read(who))]

    def opponents(self, who: int) -> dict[int, bool]:
        """Under the paired schedule, each standing opponent who is engaged with this fighter,
        and whether the fighter leads."""
        return {
            other: bond.lead == (who == both[0])
            for both, bond in self.fight.bonds.items()
            if who in both
            and bond.lead is not None
            and not self.system.has_lost(self.fighters[other := sum(both) - who])
        }

    def owed(self, who: int) -> list[int]:
        """The opponents whom the fighter leads, and has had no exchange with in this round."""
        engaged, exchanged = self.opponents(who), self.fight.exchanged
        return [o for o, leads in engaged.items() if leads and pair(who, o) not in exchanged]


class FightDice(Protocol):
    def between(self, actor: int, target: int | None = None) -> Dice:
        """For a rule with these fighters in its two roles."""

    def lots(self, ids: Sequence[int]) -> dict[int, float]: ...

    def one_of(self, ids: Sequence[int]) -> int:
        """At random."""
