"""The files that commands write, and the one rule for what they may overwrite."""

import os
from collections.abc import Callable, Collection
from pathlib import Path

from scathe import limits
from scathe.cli.command import option
from scathe.cli.terminal import Terminal
from scathe.errors import BadInput
from scathe.files import database
from scathe.text import Text

force_option = option("--force", is_flag=True, about=Text("Overwrite OUT if it exists."))


def ending_of(output: Path, known: Collection[str]) -> str:
    if (ending := output.suffix.lower()) not in known:
        raise BadInput("its ending must be one of: {endings}", endings=(*known,)).at(str(output))
    return ending


def check_output(
    output: Path,
    source: Path,
    force: bool,
    is_earlier_result: Callable[[bytes], bool] = lambda first_line: False,
) -> None:
    """Call it before the work. Only an empty file or an earlier result is replaced unasked."""
    with database.explained(output):
        if not output.absolute().parent.is_dir():
            fault = BadInput("its folder does not exist")
        elif not os.path.lexists(output):
            return
        elif output.is_dir():
            fault = BadInput("this is a folder, not a file")
        elif not output.is_file():
            fault = BadInput("it is not an ordinary file, and is never overwritten")
        elif source.exists() and output.samefile(source):
            fault = BadInput("it is the file that is read, and is never overwritten")
        elif database.is_database(output):
            fault = BadInput("it is a campaign, and is never overwritten")
        elif force or not (line := _first_line(output)) or is_earlier_result(line):
            return
        else:
            fault = BadInput("it exists already; add --force to overwrite it")
    raise fault.at(str(output))


def _first_line(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.readline(limits.FILE_BYTES)


def write_output(terminal: Terminal, output: Path, content: bytes) -> None:
    """Whole or not at all."""
    with database.draft(output) as beside:
        beside.write_bytes(content)
        beside.replace(output)
    terminal.show(Text("Written: {file}", file=str(output)))
