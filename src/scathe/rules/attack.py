"""An attack in three stages, which the table runs in turn and the odds memoise one by one.

*Prepare:* each fighter becomes a small hashable record of numbers, a strike and a guard.
*Resolve:* those, the bond and the dice become a `Result`.
*Suffer:* a fighter and an impact become a new fighter.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from msgspec import Struct
from msgspec.structs import replace
from typing_extensions import TypeVar

from scathe.dice import Dice, Role, Term
from scathe.rules.keys import Whole
from scathe.rules.records import Record
from scathe.rules.scene import Bond, F, ImpactT, Outcome, Result, Scene, Then
from scathe.text import Text


class Order(Record):
    """What an attacker declares. A system adds its own keys; all have defaults."""

    modifier = Whole("Modifier to the attack", "Modifikator", "modificateur", default=0)
    defence_modifier = Whole("Modifier to the defence", default=0)

    def __init_subclass__(cls) -> None:
        """Forms show the first few keys, so the modifiers come after `weapon` and `defence`."""
        super().__init_subclass__()
        names = [name for name in cls.keys if name not in Order.keys]
        place = max((names.index(n) + 1 for n in ("weapon", "defence") if n in names), default=0)
        names[place:place] = Order.keys
        cls.keys = {name: cls.keys[name] for name in names}


def situation(modifier: int) -> Term:
    """The game master's modifier for one roll."""
    return Term(Text("situation"), modifier)


class Harm(Struct, frozen=True):
    """How much an impact hurts, in the system's own unit, for the table of odds."""

    amount: int
    label: Text


OrderT = TypeVar("OrderT", bound=Order, default=Any)
StrikeT = TypeVar("StrikeT", bound=Hashable, default=Any)
GuardT = TypeVar("GuardT", bound=Hashable, default=Any)


Piece = tuple[Callable[..., Hashable], *tuple[Hashable, ...]]
"""A rule and its first arguments. It also gets what the piece before it gave, and the dice."""


@dataclass(frozen=True, slots=True)
class Piecewise(Generic[StrikeT, GuardT, ImpactT]):
    """A `resolve` in pieces, of which the last gives the `Result`.

    The odds work out a piece once for all attacks that share it, so it should take no more than
    it needs. To list them, `pieces` may note and object, but not roll.
    """

    pieces: Callable[[StrikeT, GuardT, Bond, Dice], Sequence[Piece]]

    def __call__(self, strike: StrikeT, guard: GuardT, bond: Bond, dice: Dice) -> Result[ImpactT]:
        given: tuple[Any, ...] = ()
        for rule, *arguments in self.pieces(strike, guard, bond, dice):
            given = (dice.part(rule, *arguments, *given),)
        result: Result[ImpactT] = given[0]
        return result


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Attack(Generic[F, OrderT, StrikeT, GuardT, ImpactT]):
    strike: Callable[[F, OrderT], StrikeT]
    guard: Callable[[F], GuardT]
    resolve: Callable[[StrikeT, GuardT, Bond, Dice], Result[ImpactT]]
    suffer: Callable[[F, ImpactT, Dice], F]
    harm: Callable[[Any], Harm]
    """Measures the impact on the target of a `HIT`."""
    opening: Callable[[StrikeT, GuardT, Dice], bool | None] | None = None
    """Paired schedule, before a pair's first exchange: whether the actor takes the lead, or
    None for an attack that engages nobody, such as a shot."""
    apart: Callable[[ImpactT], Sequence[ImpactT]] = lambda impact: (impact,)
    """Impacts that, suffered in turn, come to the same. The odds remember each one by itself."""
    rebind: Callable[[Bond, Bond], Bond] = lambda present, resolved: resolved
    """The bond after a result that has one. In a simultaneous phase that was resolved from the
    bond before the phase, and this may keep what has changed since."""

    def exchange(self, scene: Scene[F], order: OrderT, dice: Dice) -> Scene[F]:
        """One attack from roll to condition."""
        read = scene.as_read()
        strike, guard = self.strike(read.actor, order), self.guard(read.target)
        if self.opening and scene.round and scene.bond.lead is None:
            lead = self.opening(strike, guard, dice)
            read = scene = scene.but(bond=replace(scene.bond, lead=lead))
            if lead is False:
                results = (*scene.results, Result(Outcome.NO_ATTACK))
                return scene.but(results=results, then=Then.WAIT)
        result = self.resolve(strike, guard, read.bond, dice)
        if result.outcome is Outcome.HIT and result.on_target is not None:
            dice.land(self.harm(result.on_target).label)
        elif result.outcome is Outcome.ABSORBED:
            dice.land(result.outcome.label)
        return scene.but(
            target=self._suffered(scene.target, result.on_target, dice.of(Role.TARGET)),
            actor=self._suffered(scene.actor, result.on_actor, dice.of(Role.ACTOR)),
            bond=self.rebind(scene.bond, result.bond) if result.bond else scene.bond,
            results=(*scene.results, result),
        )

    def _suffered(self, fighter: F, impact: ImpactT | None, dice: Dice) -> F:
        return fighter if impact is None else self.suffer(fighter, impact, dice)
