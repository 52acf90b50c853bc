"""Games in one file, from Python."""

from os import PathLike
from pathlib import Path

from scathe.rules.registry import named_system


def load_game(file: str | PathLike[str], /) -> str:
    """Runs a game's file, so that its rosters and campaigns open in this program. Gives its id."""
    return named_system(Path(file)).id


def check_system(rules: str | PathLike[str], /, *, seed: int = 0) -> list[str]:
    """The faults that `scathe check-system` finds in a system or a game's file."""
    from scathe.render.proofs import PROOFS
    from scathe.services.checking import check

    return [str(fault) for fault in check(named_system(rules), PROOFS, seed)[1]]
