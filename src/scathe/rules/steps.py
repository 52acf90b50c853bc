"""An action as a row of small steps, each about one fighter, the bond, or one blow.

An action that is written against `Steps` never holds both fighters at once. At the table the steps
change a scene. The odds remember each step for each fighter that it meets, so their work grows
with the states of one fighter, and not with those of two.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar

from scathe.dice import Basis, Dice, Role, Roll
from scathe.errors import Forbidden
from scathe.rules.attack import Attack, OrderT
from scathe.rules.scene import Bond, F, Outcome, Result, Scene, Then
from scathe.text import Text, Value

T = TypeVar("T", bound=Hashable)


class Steps(ABC, Generic[F]):
    """Whatever a step gives must be hashable, and the less it tells, the faster the odds."""

    is_in_fight = True
    clock = 0  # the odds count from the beginning of each round

    @abstractmethod
    def read(self, role: Role, view: Callable[..., T], *arguments: object) -> T:
        """`view(fighter, *arguments, dice)`, with the wounds from before a simultaneous phase.

        It may roll, note and object.
        """

    @abstractmethod
    def change(self, role: Role, rule: Callable[..., F], *arguments: object) -> None:
        """The fighter becomes `rule(fighter, *arguments, dice)`."""

    @abstractmethod
    def blow(self, attack: Attack[F, OrderT], order: OrderT) -> Outcome | None:
        """One attack through its stages. None if the actor loses the opening, and must wait."""

    @abstractmethod
    def bond(self) -> Bond: ...

    @abstractmethod
    def rebind(self, bond: Bond) -> None: ...

    @abstractmethod
    def have_exchanged(self) -> bool:
        """Under the paired schedule, whether this pair has had its exchange in this round."""

    @abstractmethod
    def target_id(self) -> int: ...

    def hold(self) -> None:
        """Records that the attack which was declared is not made."""

    def note(self, basis: Basis, template: str, /, **values: Value) -> None:
        """As `Dice.note`."""

    def forbid(self, reason: Text) -> None:
        """As `Dice.forbid`."""
        raise Forbidden("{reason}", reason=reason)

    def is_entered(self, roll: Roll) -> bool:
        """As `Dice.is_entered`."""
        return False


Script = Callable[[Steps[F], Any], Then | None]
"""(steps, details) -> what becomes of the actor's turn; by default it goes on."""


def perform(script: Script[F], scene: Scene[F], details: object, dice: Dice) -> Scene[F]:
    steps = _OnScene(scene, dice)
    then = script(steps, details)
    return steps.scene.but(then=then or Then.GO_ON)


class _OnScene(Steps[F]):
    def __init__(self, scene: Scene[F], dice: Dice) -> None:
        self.scene, self._dice, self.is_in_fight = scene, dice, scene.round > 0
        self.clock = scene.clock

    def _place(self, role: Role) -> str:
        """One who has both roles is kept as the actor."""
        scene = self.scene
        return "actor" if 0 < scene.actor_id == scene.target_id else role.value

    def read(self, role: Role, view: Callable[..., T], *arguments: object) -> T:
        return view(getattr(self.scene.as_read(), self._place(role)), *arguments, self._dice)

    def change(self, role: Role, rule: Callable[..., F], *arguments: object) -> None:
        place = self._place(role)
        changed = rule(getattr(self.scene, place), *arguments, self._dice)
        self.scene = self.scene.but(**{place: changed})

    def blow(self, attack: Attack[F, OrderT], order: OrderT) -> Outcome | None:
        self.scene = attack.exchange(self.scene, order, self._dice)
        return None if self.scene.then is Then.WAIT else self.scene.results[-1].outcome

    def bond(self) -> Bond:
        return self.scene.bond

    def rebind(self, bond: Bond) -> None:
        self.scene = self.scene.but(bond=bond)

    def have_exchanged(self) -> bool:
        return self.scene.exchanged

    def target_id(self) -> int:
        return self.scene.target_id

    def hold(self) -> None:
        self.scene = self.scene.but(results=(*self.scene.results, Result(Outcome.NO_ATTACK)))

    def note(self, basis: Basis, template: str, /, **values: Value) -> None:
        self._dice.note(basis, template, **values)

    def forbid(self, reason: Text) -> None:
        self._dice.forbid(reason)

    def is_entered(self, roll: Roll) -> bool:
        return self._dice.is_entered(roll)
