"""The few things that a game says of own actions and effects. Each has a default."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic

from msgspec import Struct

from scathe.dice import Dice, Role, Roll, Sum, Term, tally
from scathe.rules.equipment import Equipment
from scathe.rules.scene import F, Result
from scathe.text import Text

TEST = Roll("test", Text("Test"), aliases=("Probe", "épreuve"))
AMOUNT = Roll("amount", Text("Amount"), aliases=("Menge", "quantité"))
STRENGTH = Roll("potency", Text("Strength of the effect"), aliases=("Wirkstärke", "intensité"))
LASTS = Roll("lasts", Text("Duration"), aliases=("Dauer", "durée"))
PULSE = Roll("over-time", Text("Amount of the effect"), Role.TARGET, ("Wirkungswurf",))
REGAIN = Roll("regain", Text("Counter regained"), Role.TARGET, ("Auffrischung", "récupéré"))
ROLLS = (TEST, AMOUNT, STRENGTH, LASTS, PULSE, REGAIN)


class Trial(Struct, frozen=True):
    """A test on one to three `values`. `modifiers` holds the effects and the situation."""

    values: tuple[Term, ...]
    skill: Term
    modifiers: Sum

    @property
    def total(self) -> Sum:
        return tally(*self.values, self.skill, self.modifiers)


class Onslaught(Struct, frozen=True):
    """What an own action or effect brings upon one target."""

    amount: int
    kind: str  # `wounding`, `plain` or `stunning`
    armour_counts: bool = False
    quality: int = 0  # what a defence is up against, from 1; 0 where there is no defence
    is_ranged: bool = False


def _under_on_a_d20(fighter: object, trial: Trial, dice: Dice) -> int:
    needed = dice.show(TEST.label, trial.total)
    return dice.read(TEST, 1, 20, lambda face: max(0, needed - face + 1))


@dataclass(frozen=True, slots=True, kw_only=True)
class OwnRules(Generic[F]):
    test: Callable[[F, Trial, Dice], int] = _under_on_a_d20
    """The quality of the test: 0 for a failure, and from 1 for a success."""
    lacks: Callable[[F, str], Text | None] = lambda fighter, time: None
    """Why the fighter cannot spare this time, which is `free`, `short` or `full`; else None."""
    pay: Callable[[F, str, Dice], F] | None = None
    """Spends that time. Without it, any but a free action ends the turn."""
    meet: Callable[[F, Onslaught, Dice], Result[Any]] | None = None
    """Defence and armour. The impact is one for the game's `Attack.suffer`, or a `Harm`, which
    the ruling `damage` deals. Without it, there is neither, and all is dealt by that ruling."""
    damage: Mapping[str, str] = field(default_factory=dict)
    """Further details for that ruling."""
    heal: Mapping[str, str] = field(default_factory=dict)
    """The same for the ruling `heal`."""
    missile: Callable[[F, Any], Equipment | None] | None = None
    """(actor, order) -> the weapon, if the blow is a shot. Ammunition needs it."""
    pressed: Hashable = None
    """The pressure under which `Tactic` takes up a melee weapon, as one does with no shot left."""
    bonuses: Sequence[str] = ()
    """Which of `armour`, `initiative` and `weapon_damage` the rules ask `Fighter.bonus` for."""
    rolls: Sequence[Roll] = ()
    """Those that the rules ask `Fighter.modifiers` for by name, beside attack and defence."""
