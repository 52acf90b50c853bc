"""The one argument through which a rule rolls, asks, explains and objects."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping
from enum import Enum
from typing import TypeVar

from msgspec import Struct

from scathe.dice.notation import USUAL_DIE, PoolDie
from scathe.dice.steps import Basis, Sum
from scathe.errors import BadInput, Forbidden
from scathe.text import Text, Value

T = TypeVar("T", bound=Hashable)


class Role(Enum):
    ACTOR = "actor"
    TARGET = "target"


class Roll(Struct, frozen=True):
    """A roll or a choice that a system declares. People enter it under `name` or an alias."""

    name: str
    label: Text
    by: Role = Role.ACTOR
    aliases: tuple[str, ...] = ()
    secret: bool = False  # the game master rolls it behind the screen
    always_ask: bool = False  # a choice that is put to a person even if the program rolls
    synonyms: tuple[tuple[str, ...], ...] = ()  # each answer to a choice, then the game's words


class EndlessRule(BadInput):
    def __init__(self, roll: Roll, limit: int) -> None:
        super().__init__(
            "the rule does not stop rolling “{roll}”: it is past the limit of {limit} rolls",
            roll=roll.name,
            limit=limit,
        )


class Dice(ABC):
    """A rule asks for no more than it needs, which keeps the paths of the odds few."""

    is_silent = False
    """Whether all notes are dropped, so that a rule need not work out what to tell."""

    @abstractmethod
    def total(self, roll: Roll, count: int, sides: int, explodes: bool = False) -> int:
        """The sum of the faces. Where they explode, each highest face adds one more die."""

    def read(self, roll: Roll, count: int, sides: int, into: Callable[[int], T]) -> T:
        """What the sum of the faces means, such as pass or fail. `into` must be pure."""
        return into(self.total(roll, count, sides))

    @abstractmethod
    def row(self, roll: Roll, sides: int, rows: Mapping[int, T]) -> T:
        """The row for the face of one die. A face without a row is rolled again."""

    @abstractmethod
    def successes(
        self, roll: Roll, pool: int, limit: int | None = None, die: PoolDie = USUAL_DIE
    ) -> int:
        """Those among `pool` dice, at most `limit`: the fives and sixes of d6, unless `die` says
        otherwise. No dice, no successes."""

    def part(self, rule: Callable[..., T], *arguments: Hashable) -> T:
        """`rule(*arguments, dice)`. The odds count its outcomes once, and take them as one roll."""
        return rule(*arguments, self)

    def choose(self, roll: Roll, choices: Mapping[str, Text], tactic: str) -> str:
        """A choice in mid-action, made by a person, or else by the tactic."""
        return tactic

    def is_entered(self, roll: Roll) -> bool:
        """Whether a person has entered this roll beforehand, which may tell what they chose."""
        return False

    def note(self, basis: Basis, template: str, /, **values: Value) -> None:  # noqa: B027
        """Adds a line to the working. `{actor}` and `{target}` are filled in with the names."""

    def remark(self, text: Text) -> None:  # noqa: B027
        """Adds a line that is no rule of the game, such as the start of a round."""

    def locate(self, zone: Text) -> None:  # noqa: B027
        """Says where the blow that is being resolved lands on the target."""

    def land(self, harm: Text) -> None:  # noqa: B027
        """Records a hit on the target, for their player's list."""

    def show(self, label: Text, total: Sum, by: Role = Role.ACTOR) -> int:
        """Adds a sum to the working, term by term, and gives its total."""
        return int(total)

    def forbid(self, reason: Text) -> None:
        """Refuses the action. If the game master overrules, the rule must carry on sensibly."""
        raise Forbidden("{reason}", reason=reason)

    def of(self, role: Role) -> "Dice":
        """The same dice for a rule about one fighter, who then has both roles."""
        return self

    def reversed(self) -> "Dice":
        """The same dice with the two roles exchanged, as for a blow in return."""
        return self
