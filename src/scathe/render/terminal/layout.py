"""What all terminal output is laid out with: glyphs, grids and indents."""

from collections.abc import Iterable
from typing import NamedTuple

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.padding import Padding
from rich.table import Table as Grid
from rich.text import Text as Ink


class Glyphs(NamedTuple):
    struck: str
    circled: str
    full: str
    empty: str
    acting: str


UNICODE, ASCII = Glyphs("[✗]", "(○)", "█", "░", "▶"), Glyphs("[X]", "(O)", "#", ".", ">")


def glyphs_for(console: Console) -> Glyphs:
    return UNICODE if console.encoding.startswith("utf") else ASCII


def grid(*heads: str) -> Grid:
    """Columns with no lines between them. Long words fold, and are never cut."""
    table = Grid(box=None, show_header=any(heads), header_style="dim", pad_edge=False)
    for head in heads:
        table.add_column(Ink(head), overflow="fold")
    return table


def pairs(rows: Iterable[tuple[str, str]]) -> RenderableType:
    table = grid("", "")
    for term, meaning in rows:
        table.add_row(Ink(term, "bold"), Ink(meaning))
    return table


def indented(*things: RenderableType) -> RenderableType:
    return Padding(Group(*things), (0, 0, 0, 2), expand=False)


class Hanging:
    """Lines of a heading and words, aligned, whose words wrap under themselves.

    A log has thousands of them, and a table for each would take minutes.
    """

    def __init__(self, rows: Iterable[tuple[Ink | None, Ink]]) -> None:
        self._rows = list(rows)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        widths = [heading.cell_len for heading, _ in self._rows if heading]
        column = min(max(widths, default=0), options.max_width // 2) + 4
        for heading, words in self._rows:
            lead = Ink.assemble("  ", heading or "")
            if heading and lead.cell_len + 2 > column:
                yield lead
                lead = Ink()
            indent = column if heading else 2
            room = max(10, options.max_width - indent)
            for line in words.wrap(console, room) if words.cell_len > room else [words]:
                yield Ink.assemble(lead, " " * (indent - lead.cell_len), line)
                lead = Ink()
