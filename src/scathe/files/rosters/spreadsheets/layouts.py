"""Where in a sheet the fighters stand: below which row of heads, and under which rules."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from scathe import limits
from scathe.errors import BadInput, excerpt
from scathe.files.rosters.spreadsheets.grids import Grid, Row
from scathe.files.rosters.spreadsheets.heads import (
    NAME_WORDS,
    OTHER_NAME_WORDS,
    Heads,
    names_fighters,
    names_rules,
    read_heads,
)
from scathe.rules import System
from scathe.rules.registry import system_ids
from scathe.text import Text, folded

_ROWS_SEARCHED = 50


class Layout(Struct, frozen=True):
    grid: Grid
    index: int  # of the row of heads among the grid's rows
    name_column: int

    @property
    def header(self) -> Row:
        return self.grid.rows[self.index]

    @property
    def body(self) -> list[Row]:
        return self.grid.rows[self.index + 1 :]

    @property
    def rules_columns(self) -> list[int]:
        return [column for column, head in self.header.cells.items() if names_rules(head)]

    def named_rules(self) -> Iterator[str]:
        """From a column of their own, or from above the heads: `rules: hv`, in one cell or two."""
        for row in self.grid.rows[: self.index]:
            cells = " ".join(excerpt(cell) for cell in list(row.cells.values())[:2])
            words = re.split(r"[\s:=]+", cells)
            if len(words) == 2 and names_rules(words[0]) and folded(words[1]) in system_ids():
                yield words[1]
        for column in self.rules_columns:
            yield from (excerpt(row.cells[column]) for row in self.body if column in row.cells)

    def heads(self, system: System) -> Heads:
        above = self.grid.rows[self.index - 1] if self.index else None
        groups = above.cells if above and above.number == self.header.number - 1 else {}
        wordings = {
            column: [f"{groups[column]} {head}", head] if column in groups else [head]
            for column, head in self.header.cells.items()
            if isinstance(head, str)
        }
        return read_heads(system, wordings, self.name_column)

    def column_name(self, column: int) -> Text:
        name = self.grid.column_name(column)
        if column not in self.header.cells:
            return name
        return Text("{column} ({head})", column=name, head=excerpt(self.header.cells[column]))


class Fit(Struct, frozen=True):
    """How well a layout suits a system."""

    layout: Layout
    system: System
    heads: Heads

    @property
    def given(self) -> set[str]:
        """The keys of the profile that have a column."""
        keys = {slot.keys[0] for slot in self.heads.slots.values()}
        return {name for name, key in self.system.profile.keys.items() if key in keys}

    @property
    def missing(self) -> list[str]:
        required = (name for name, key in self.system.profile.keys.items() if key.required)
        return [name for name in required if name not in self.given]

    @property
    def is_sound(self) -> bool:
        return bool(self.given) and not self.missing

    @property
    def merit(self) -> tuple[bool, int]:
        return self.is_sound, len(self.heads.slots)


def layouts(grid: Grid) -> list[Layout]:
    """The sheet as it stands, and turned if it could be meant so."""
    upright = _layout(grid)
    if upright and len(upright.header.cells) > limits.COLUMNS:
        raise BadInput("past the limit of {limit} columns", limit=limits.COLUMNS)
    could_turn = upright and len(grid.rows) <= limits.COLUMNS
    return [layout for layout in (upright, could_turn and _layout(grid.turned())) if layout]


def _layout(grid: Grid) -> Layout | None:
    """The heads are the fullest row that has one for the name."""
    for words in (NAME_WORDS, OTHER_NAME_WORDS):
        found = [
            Layout(grid, index, column)
            for index, row in enumerate(grid.rows[:_ROWS_SEARCHED])
            for column, cell in sorted(row.cells.items())[: limits.COLUMNS]
            if names_fighters(cell, words)
        ]
        if found:
            return max(found, key=lambda layout: len(layout.header.cells))
    return None


def best_fit(candidates: Sequence[Layout], system: System) -> Fit:
    fits = (Fit(layout, system, layout.heads(system)) for layout in candidates)
    return max(fits, key=lambda fit: fit.merit)
