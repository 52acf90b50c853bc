"""A system's shapes in words, as the blocks that `shapes.typ` draws.

Widths are reckoned here, in letters, since measuring in Typst costs several times the drawing.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from scathe.render import figure
from scathe.render.language import Language
from scathe.rules import Body, Facts, Gauge, Mark, Shape, Table, Track
from scathe.text import Value

MOST_BOXES = 150  # nobody ticks off more; a longer row becomes a number and cells to count in

_PAGE_WIDTH = 104
_WIDEST_COLUMN, _ROOM_TO_WRITE, _PADDING = 45, 8, 3
_WIDEST_TILE, _TILE, _BOX = 14, 13, 5
_MOST_UNEVEN_ROWS = 5
_GREYS = ("#fff", "#ddd", "#b4b4b4", "#888")  # by gravity
_HYPHEN_AS_MINUS = re.compile(r"\B-(?=\d)")
_WORD = re.compile(r"[^\W\d]{4}")

Block = dict[str, Any]


def bands(shapes: Sequence[Shape], language: Language, *, pair: bool) -> list[list[Block]]:
    """All that is not secret, from the top. With `pair`, narrow blocks stand side by side."""
    laid: list[list[Block]] = []
    for block in _blocks([shape for shape in shapes if not shape.secret], language):
        if pair and laid and _has_room(laid[-1], block):
            laid[-1].append(block)
        else:
            laid.append([block])
    return [[_beside(band, block) for block in band] for band in laid]


def _has_room(band: Sequence[Block], block: Block) -> bool:
    if sum(one["width"] for one in (*band, block)) > _PAGE_WIDTH:
        return False
    return bool(abs(band[-1]["lines"] - block["lines"]) <= _MOST_UNEVEN_ROWS)


def _beside(band: Sequence[Block], block: Block) -> Block:
    """A strip of tiles would leave a hole beside a tall table, which a list of them fills."""
    if block["kind"] != "facts":
        return block
    facts = block["facts"]
    is_dwarfed = any(one["lines"] >= len(facts) for one in band if one is not block)
    return block | {"tiles": [], "listed": facts} if is_dwarfed else block


def _blocks(shapes: Sequence[Shape], language: Language) -> Iterator[Block]:
    """Tracks and gauges that follow each other make one block, so that they are aligned."""
    for is_row, run in groupby(shapes, lambda shape: isinstance(shape, Track | Gauge)):
        blocks = [
            {"title": language(shape.title)} | contents
            for shape in run
            if (contents := _contents(shape, language))
        ]
        yield from [_rows(blocks)] if is_row else blocks


def _rows(rows: list[Block]) -> Block:
    words = sum(max(len(row[key]) for row in rows) + _PADDING for key in ("title", "remark"))
    boxes = max(len(row["boxes"]) if "boxes" in row else MOST_BOXES for row in rows)
    return {"kind": "rows", "rows": rows, "width": words + _BOX * boxes, "lines": 2 * len(rows)}


def _contents(shape: Shape, language: Language) -> Block | None:
    match shape:
        case Track():
            return _track(shape, language)
        case Gauge():
            return _gauge(shape, language)
        case Facts():
            return _facts(shape, language) if shape.facts else None
        case Table():
            return _table(shape, language) if shape.rows or shape.blank_rows else None
        case Body():
            return _body(shape, language) if shape.regions else None


def typeset(value: Value, language: Language) -> str:
    """With true minus signs, unless it may be the user's own text."""
    words = language(value)
    return words if _WORD.search(words) and isinstance(value, str) else _signed(words)


def _signed(words: str) -> str:
    return _HYPHEN_AS_MINUS.sub("−", words)


def _track(track: Track, language: Language) -> Block:
    remark = typeset(track.remark, language)
    if len(track.boxes) <= MOST_BOXES:
        boxes = [(box.mark, _signed(box.caption)) for box in track.boxes]
        return {"kind": "track", "remark": remark, "boxes": boxes}
    marks = [box.mark for box in track.boxes]
    made = [(mark, str(marks.count(mark))) for mark in (Mark.STRUCK, Mark.CIRCLED) if mark in marks]
    return {"kind": "tally", "remark": remark, "count": str(len(marks)), "marks": made}


def _gauge(gauge: Gauge, language: Language) -> Block:
    """Its boxes count down, so that the first open one tells what is left."""
    count = str(gauge.maximum)
    if gauge.left != gauge.maximum:
        count = f"{typeset(gauge.left, language)} / {count}"
    if gauge.maximum > MOST_BOXES:
        return {"kind": "tally", "remark": "", "count": count, "marks": []}
    boxes = [
        (Mark.STRUCK if points > gauge.left else Mark.EMPTY, str(points))
        for points in range(gauge.maximum, 0, -1)
    ]
    return {"kind": "gauge", "remark": count, "boxes": boxes}


def _facts(facts: Facts, language: Language) -> Block:
    """Short values are set as tiles, and the rest as a list below them."""
    pairs = [(language(what), typeset(value, language)) for what, value in facts.facts]
    tiles = [pair for pair in pairs if len(pair[1]) <= _WIDEST_TILE]
    listed = [pair for pair in pairs if len(pair[1]) > _WIDEST_TILE]
    tile = max([_TILE, *(len(word) + 1 for what, _ in tiles for word in what.split())])
    widths = [len(what) + len(value) + 2 * _PADDING for what, value in listed]
    return {
        "kind": "facts",
        "facts": pairs,
        "tiles": tiles,
        "tile": tile,
        "listed": listed,
        "width": max(len(language(facts.title)), tile * len(tiles), *widths),
        "lines": 2 * bool(tiles) + len(listed),
    }


def _table(table: Table, language: Language) -> Block:
    heads = [language(head) for head in table.heads]
    columns = [
        [typeset(row[x], language) if x < len(row) else "" for row in table.rows]
        for x in range(len(heads))
    ]
    least = _ROOM_TO_WRITE if table.blank_rows else 1
    widths = [
        min(_WIDEST_COLUMN, max(least, _narrowest(head), *map(len, column))) + _PADDING
        for head, column in zip(heads, columns, strict=True)
    ]
    return {
        "kind": "table",
        "heads": heads,
        "rows": list(zip(*columns, strict=True)),
        "blank": table.blank_rows,
        "widths": widths,
        "centred": [not any(map(_WORD.search, column)) for column in columns],
        "width": max(len(language(table.title)), sum(widths)),
        "lines": 1 + len(table.rows) + table.blank_rows,
    }


def _narrowest(head: str) -> int:
    """A column's head may take two lines."""
    return max([len(head) * 2 // 3, *map(len, head.split())])


def _body(body: Body, language: Language) -> Block:
    placed = {region.figure: region for region in body.regions if region.figure}
    gravities = dict.fromkeys(figure.WHOLE, 0) | {name: r.gravity for name, r in placed.items()}
    paths = "".join(
        f'<path d="{part.path}" fill="{_GREYS[min(gravities[name], len(_GREYS) - 1)]}"/>'
        for name, part in figure.PARTS.items()
        if name in gravities
    )
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{figure.VIEW_BOX}" stroke="#000" '
        f'stroke-width="1.1" stroke-linejoin="round">{paths}</svg>'
    )
    return {
        "kind": "body",
        "figure": svg if placed else "",
        "size": (figure.WIDTH, figure.HEIGHT),
        "labels": [(*figure.PARTS[name].anchor, r.numbers) for name, r in placed.items()],
        "heads": [language.say("Roll"), language.say("Zone"), language.say("Armour")],
        "wounds": language.say("Wounds"),
        "regions": [
            (region.numbers, language(region.title), region.armour, language(region.wounds))
            for region in body.regions
        ],
        "width": _PAGE_WIDTH,
    }
