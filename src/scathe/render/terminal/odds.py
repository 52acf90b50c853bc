"""A report of odds, laid out for a terminal, with bars."""

from collections.abc import Iterator, Sequence
from math import ceil

from rich.cells import cell_len
from rich.console import RenderableType
from rich.text import Text as Ink

from scathe.render.odds.tables import Cell, Grid, OddsReport
from scathe.render.terminal.layout import UNICODE, Glyphs, grid, indented

BAR_WIDTH, NARROW_BAR_WIDTH = 30, 16
_EIGHTHS = " ▏▎▍▌▋▊▉"


def draw(report: OddsReport, glyphs: Glyphs, width: int) -> Iterator[RenderableType]:
    yield Ink(report.title, "bold")
    for table in report.tables:
        yield Ink()
        if table.title:
            yield Ink(table.title, "bold")
        for number, part in enumerate(_fitted(table, glyphs, width)):
            yield indented(*[Ink()] * bool(number), part)
    yield Ink()
    yield from (Ink(note, "dim") for note in report.notes)


def _fitted(table: Grid, glyphs: Glyphs, width: int) -> Iterator[RenderableType]:
    """A table that is too wide goes on below, with the names of its rows again."""
    names, *others = zip(*table.rows, strict=True)
    heads = table.heads or ("",) * (1 + len(others))
    name_width = min(width // 2, max(map(cell_len, [heads[0], *(name.text for name in names)])))
    room = width - name_width - 2
    bar_width = BAR_WIDTH if len(others) == 1 else NARROW_BAR_WIDTH
    parts: list[list[tuple[str, list[Ink]]]] = [[]]
    used = 0
    for head, cells in zip(heads[1:], others, strict=True):
        column = _column(cells, glyphs, bar_width, room - 2)
        needed = 2 + max([*(ink.cell_len for ink in column), *map(cell_len, head.split())])
        if parts[-1] and used + needed > room:
            parts.append([])
            used = 0
        parts[-1].append((head, column))
        used += needed
    for part in parts:
        drawn = grid(heads[0], *(head for head, _ in part))
        for place, (_, column) in zip(drawn.columns[1:], part, strict=True):
            place.min_width = max(ink.cell_len for ink in column)
        for name, *inks in zip(names, *(column for _, column in part), strict=True):
            drawn.add_row(Ink(name.text), *inks)
        yield drawn


def _column(cells: Sequence[Cell], glyphs: Glyphs, bar_width: int, room: int) -> list[Ink]:
    text_width = max(len(cell.text) for cell in cells)
    aside_width = max(len(cell.aside) for cell in cells)
    bar_width = max(4, min(bar_width, room - text_width - aside_width - 4))
    inks = []
    for cell in cells:
        ink = Ink(cell.text.rjust(text_width))
        if aside_width:
            ink.append(f"  {cell.aside:{aside_width}}", "dim")
        if cell.bar:
            ink.append(f"  {_bar(cell.bar, bar_width, glyphs)}", "cyan")
        inks.append(ink)
    return inks


def _bar(share: float, width: int, glyphs: Glyphs) -> str:
    full, eighths = divmod(ceil(8 * width * share), 8)
    return glyphs.full * full + (_EIGHTHS[eighths] if glyphs is UNICODE else "").strip()
