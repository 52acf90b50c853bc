"""`scathe check-system`: tries out a game for its author."""

import click

from scathe.cli.command import command, seed_option
from scathe.cli.terminal import Terminal
from scathe.errors import Faults
from scathe.render.proofs import PROOFS
from scathe.rules.registry import named_system
from scathe.services.checking import check
from scathe.text import Text


@command(
    Text("Try out a game. It is played at random, undone, printed, and its odds are counted."),
    "scathe check-system skirmish.py",
    "scathe check-system oblivion",
    name="check-system",
)
@click.argument("game", metavar="ID|GAME.py")
@seed_option
def check_system(terminal: Terminal, game: str, seed: int | None) -> None:
    system = named_system(game)
    terminal.use(system)
    played, faults = check(system, PROOFS, seed or 0)
    if faults:
        raise Faults(faults)
    terminal.show(
        Text("No fault found in {n} commands, their undoing, the sheets and the odds.", n=played)
    )
    terminal.emit({"rules": system.id, "commands": played, "faults": []})
