"""A system's shapes, drawn in a terminal."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rich.console import Group, RenderableType
from rich.text import Text as Ink

from scathe.render.language import Language
from scathe.render.terminal.layout import Glyphs, grid
from scathe.rules import Body, Facts, Gauge, Mark, Shape, Table, Track
from scathe.text import Text

GAUGE_WIDTH = 20
BOXES_IN_A_LINE = 20


def draw(shapes: Sequence[Shape], language: Language, glyphs: Glyphs) -> RenderableType:
    drawn: list[RenderableType] = []
    for is_line, run in groupby(shapes, lambda shape: isinstance(shape, Track | Gauge | Facts)):
        if is_line:
            lines = grid("", "")
            for row in (row for shape in run for row in _rows(shape, language, glyphs)):
                lines.add_row(*row)
            drawn.append(lines)
        else:
            drawn += [part for shape in run for part in _listed(shape, language)]
    return Group(*drawn)


def _title(shape: Shape, language: Language) -> Ink:
    return Ink(language(shape.title) + f" [{language(Text('secret'))}]" * shape.secret, "dim")


def _rows(shape: Shape, language: Language, glyphs: Glyphs) -> Iterator[tuple[Ink, Ink]]:
    title = _title(shape, language)
    if isinstance(shape, Track):
        yield title, _track(shape, language, glyphs)
    elif isinstance(shape, Gauge):
        full = min(GAUGE_WIDTH, max(0, -(-GAUGE_WIDTH * shape.left // max(1, shape.maximum))))
        bar = glyphs.full * full + glyphs.empty * (GAUGE_WIDTH - full)
        yield title, Ink(f"{bar} {shape.left}/{shape.maximum}")
    elif isinstance(shape, Facts) and shape.facts:
        facts = (Text("{what}: {value}", what=what, value=value) for what, value in shape.facts)
        yield title, Ink(language.clauses(facts))


def _track(track: Track, language: Language, glyphs: Glyphs) -> Ink:
    looks = {
        Mark.EMPTY: ("[ ]", ""),
        Mark.STRUCK: (glyphs.struck, "bold red"),
        Mark.CIRCLED: (glyphs.circled, "bold yellow"),
    }
    lines = []
    for start in range(0, max(1, len(track.boxes)), BOXES_IN_A_LINE):
        boxes = track.boxes[start : start + BOXES_IN_A_LINE]
        lines.append(Ink.assemble(*(looks[box.mark] for box in boxes)) if boxes else Ink("-"))
        if any(box.caption for box in boxes):
            lines.append(Ink("".join(f"{box.caption:^3}" for box in boxes).rstrip(), "dim"))
    if remark := language(track.remark):
        lines[0].append(f"  {remark}")
    return Ink("\n").join(lines)


def _listed(shape: Shape, language: Language) -> list[RenderableType]:
    if isinstance(shape, Table):
        heads, rows = shape.heads, shape.rows
    elif isinstance(shape, Body):
        heads = (shape.title, Text("Wounds"))
        rows = tuple((region.title, region.wounds) for region in shape.regions if region.wounds)
    else:
        return []
    table = grid(*map(language, heads))
    for row in rows:
        table.add_row(*(Ink(language(cell)) for cell in row))
    title = [_title(shape, language)] if isinstance(shape, Table) else []
    return [*title, table] if rows else []
