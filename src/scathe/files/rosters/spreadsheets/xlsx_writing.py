"""A workbook of one sheet, in which text stays text and each head explains its column."""

import re
from collections.abc import Callable
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.comments import Comment
from openpyxl.drawing.spreadsheet_drawing import SpreadsheetDrawing
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet
from openpyxl.writer.excel import ExcelWriter

from scathe import limits
from scathe.files.rosters.spreadsheets.grids import column_letters
from scathe.files.rosters.spreadsheets.heads import Slot
from scathe.files.rosters.spreadsheets.tabulation import Tabulation
from scathe.rules import Code, Flag, OneOf, SomeOf, Whole
from scathe.text import Text, Value

_AS_TEXT = "@"  # or Excel makes a date of 11/4
_LIKE_AN_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")
_LONGEST_LIST = 250  # Excel's limit for the choices of a drop-down list


def write_xlsx(table: Tabulation, say: Callable[[Value], str]) -> bytes:
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = say(Text("Fighters")), "B2"
    for column, head in enumerate(table.heads, 1):
        cell = sheet.cell(1, column, head)
        cell.font, cell.fill = Font(bold=True), PatternFill("solid", fgColor="E8E4DA")
        cell.alignment = Alignment(wrap_text=True, vertical="top")
        words = [*head.split(), *(str(row[column - 1] or "") for row in table.rows[:50])]
        width = min(30, max(8, len(head) // 2, *map(len, words))) + 3
        sheet.column_dimensions[column_letters(column)].width = width
    sheet.row_dimensions[1].height = 32
    for column, slot in enumerate(table.slots, 1):
        _explain(sheet, column, slot, say)
    for number, row in enumerate(table.rows, 2):
        for column, value in enumerate(row, 1):
            if isinstance(value, str):
                cell = sheet.cell(number, column, _LIKE_AN_ESCAPE.sub("_x005F_", value))
                cell.data_type, cell.number_format = "s", _AS_TEXT
            elif value is not None:
                sheet.cell(number, column, value)
    file = BytesIO()
    _InMemory(book, ZipFile(file, "w", ZIP_DEFLATED)).save()
    return file.getvalue()


class _InMemory(ExcelWriter):
    """openpyxl would draft each sheet in a temporary file, and so fail on a full disk."""

    def write_worksheet(self, ws: Any) -> None:
        ws._drawing, draft = SpreadsheetDrawing(), BytesIO()
        writer = WorksheetWriter(ws, draft)
        writer.write()
        ws._rels = writer._rels  # type: ignore[attr-defined]
        self._archive.writestr(ws.path[1:], draft.getvalue())  # type: ignore[attr-defined]
        self.manifest.append(ws)


def _explain(sheet: Worksheet, column: int, slot: Slot, say: Callable[[Value], str]) -> None:
    key, letters = slot.keys[-1], column_letters(column)
    lines = [": ".join(say(outer.label) for outer in slot.keys), say(key.help or "")]
    if key.required:
        lines.append(say(Text("A value is needed.")))
    if isinstance(key, Flag):
        lines.append(say(Text("Write yes or no.")))
    if isinstance(key, Code):
        lines.append(say(Text("For example: {example}", example=key.example)))
    if isinstance(key, OneOf | SomeOf):
        lines += [f"{name} = {say(choice.label)}" for name, choice in key.choices.items()]
    note = Comment("\n".join(filter(None, lines)), "Scathe", height=60 + 24 * len(lines), width=320)
    sheet.cell(1, column).comment = note
    if not isinstance(key, Whole | Flag):
        sheet.column_dimensions[letters].number_format = _AS_TEXT
    if isinstance(key, OneOf) and len(choices := ",".join(key.choices)) <= _LONGEST_LIST:
        offer = DataValidation("list", formula1=f'"{choices}"', allow_blank=True)
        offer.add(f"{letters}2:{letters}{limits.FIGHTERS_IN_ROSTER + 1}")
        sheet.add_data_validation(offer)
