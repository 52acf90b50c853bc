"""Shell completion."""

import click
from click.shell_completion import get_completion_class

from scathe.cli.command import Among, command
from scathe.cli.terminal import Terminal
from scathe.text import Text


@command(
    Text("Print the script that completes commands and flags in your shell."),
    "scathe completion bash >> ~/.bashrc",
    "scathe completion fish > ~/.config/fish/completions/scathe.fish",
)
@click.argument("shell", type=Among(["bash", "zsh", "fish"]))
def completion(terminal: Terminal, shell: str) -> None:
    completer = get_completion_class(shell)
    assert completer
    root = click.get_current_context().find_root().command
    script = completer(root, {}, "scathe", "_SCATHE_COMPLETE").source()
    if not terminal.json:
        click.echo(script.encode())  # as text it would get Windows' line ends, which no shell takes
    terminal.emit({"script": script})
