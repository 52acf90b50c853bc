"""What a system leaves to a player who acts from a phone, and what it shows them.

Each field lists what is allowed, so a system that says nothing gives nothing away.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any, Generic

from scathe.rules.actions import Action
from scathe.rules.scene import F, Scene


@dataclass(frozen=True, slots=True, kw_only=True)
class Players(Generic[F]):
    details: Collection[str] = ("weapon",)
    """The keys that the acting player chooses, as `KEY` or as `ACTION.KEY`. The tactic's
    `defender_keys` are the target's, and all others the game master's."""
    judged: Collection[str] = ()
    """Actions that rest on the game master's word, and so can only be proposed."""
    may_defend: Callable[[Scene[F], Any], bool] = lambda scene, details: True
    """Whether the defence in the details is open to a player, where the attack would let the game
    master declare more."""
    choices: Collection[str] = ()
    """The choices in mid-action whose alternatives tell nothing of the other fighter."""
    sums_before: Collection[str] = ()
    """Rolls for which the roller's own score or pool is shown just before."""
    sums_after: Collection[str] = ()
    """Rolls whose total, of the roller's own values alone, is shown just after."""
    as_known: Callable[[F], F] | None = None
    """The fighter without what only the game master knows. With it, a player gets a forecast."""

    def keys(self, action: Action) -> list[str]:
        """Those of the action's details that the acting player chooses."""
        names = action.details.keys
        own = ("level", *self.details) if action.is_own else self.details
        return [n for n in names if n in own or f"{action.id}.{n}" in self.details]
