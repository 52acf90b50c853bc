"""Cells from an XLSX workbook.

Its XML is walked directly. A spreadsheet library would fill in every gap of a sparse sheet before
a limit could apply, and cannot tell an empty cell from a formula that was never worked out.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

from scathe import limits
from scathe.errors import BadInput, excerpt
from scathe.files.rosters.markup import check_tags, walk
from scathe.files.rosters.refusals import check_lines, check_unpacked_size, check_values, damaged
from scathe.files.rosters.spreadsheets.grids import Cell, Grid, Row
from scathe.text import Text

WORKBOOK = "xl/workbook.xml"

_DATE_FORMATS = {str(number) for number in (*range(14, 23), 45, 46, 47)}
_LITERAL_IN_FORMAT = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|General|Standard', re.IGNORECASE)
_ESCAPED = re.compile(r"_x([0-9A-Fa-f]{4})_")
_RANGE = re.compile(r"([A-Z]{1,3})([0-9]{1,7}):([A-Z]{1,3})([0-9]{1,7})")


def read_xlsx(files: Mapping[str, bytes]) -> list[Grid]:
    parts = {name: part for name, part in files.items() if name.endswith((".xml", ".rels"))}
    check_tags(sum(part.count(b"<") for part in parts.values()), limits.TAGS_IN_WORKBOOK)
    return _Workbook(parts).grids()


class _Workbook:
    def __init__(self, parts: dict[str, bytes]) -> None:
        self._parts = parts
        self._cells = self._characters = 0
        self._links = self._elements("xl/_rels/workbook.xml.rels", "Relationship")
        self.strings = _strings(self._linked("/sharedStrings"))
        self.date_styles = _date_styles(self._linked("/styles"))

    def grids(self) -> list[Grid]:
        targets = {link.get("Id"): link.get("Target", "") for link in self._links}
        sheets = self._elements(WORKBOOK, "sheet")
        if len(sheets) > limits.LIST_LENGTH:
            raise BadInput("past the limit of {limit} sheets", limit=limits.LIST_LENGTH)
        grids = []
        for sheet in sheets:
            link = next((value for name, value in sheet.items() if name.endswith(":id")), None)
            rows = _Sheet(self).read(self._take(targets.get(link, "")))
            is_hidden = sheet.get("state", "visible") != "visible"
            grids.append(Grid(rows, excerpt(sheet.get("name", "")), is_hidden))
        return grids

    def count(self, cell: Cell) -> None:
        """Shared strings and merged cells make much of little, so the limits count the outcome."""
        self._cells += 1
        self._characters += len(cell) if isinstance(cell, str) else 0
        check_values(self._cells)
        check_unpacked_size(self._characters)

    def _take(self, target: str) -> bytes:
        name = posixpath.normpath(posixpath.join("/xl", target)).lstrip("/")
        if name not in self._parts:
            raise damaged()
        return self._parts.pop(name)

    def _linked(self, kind: str) -> bytes:
        links = [link for link in self._links if link.get("Type", "").endswith(kind)]
        return self._take(links[0].get("Target", "")) if links else b"<none/>"

    def _elements(self, part: str, wanted: str) -> list[dict[str, str]]:
        found: list[dict[str, str]] = []
        walk(
            self._take("/" + part), lambda name, at, _: found.append(at) if name == wanted else None
        )
        return found


def _strings(part: bytes) -> dict[str, str]:
    """The shared strings, by the number that a cell gives."""
    strings: dict[str, str] = {}
    runs: list[str] = []

    def visit(name: str, attributes: dict[str, str], text: str) -> None:
        if name == "t":
            runs.append(text)
        elif name == "rPh":  # a reading aid, not part of the text
            del runs[-1:]
        elif name == "si":
            strings[str(len(strings))] = _unescaped("".join(runs))
            runs.clear()

    walk(part, visit)
    return strings


def _unescaped(text: str) -> str:
    return (
        _ESCAPED.sub(lambda code: chr(int(code[1], 16)), text) if "_x" in text else text
    ).strip()


def _date_styles(part: bytes) -> set[str]:
    """The numbers of the styles that show a number as a date or time."""
    dates, formats, styles = set(_DATE_FORMATS), list[str](), set[str]()

    def visit(name: str, attributes: dict[str, str], text: str) -> None:
        if name == "numFmt":
            code = _LITERAL_IN_FORMAT.sub("", attributes.get("formatCode", "")[:255])
            if re.search("[dmyhs]", code, re.IGNORECASE):
                dates.add(attributes.get("numFmtId", ""))
        elif name == "xf":
            formats.append(attributes.get("numFmtId", "0"))
        elif name in ("cellXfs", "cellStyleXfs"):
            if name == "cellXfs":
                styles.update(str(n) for n, format in enumerate(formats) if format in dates)
            formats.clear()

    walk(part, visit)
    return styles


class _Sheet:
    def __init__(self, book: _Workbook) -> None:
        self._book = book
        self._rows: defaultdict[int, dict[int, Cell]] = defaultdict(dict)
        self._row = self._column = 0
        self._cells: dict[int, Cell] = {}
        self._texts: list[str] = []
        self._has_formula = False

    def read(self, part: bytes) -> list[Row]:
        walk(part, self._visit)
        return [Row(number, self._rows[number]) for number in sorted(self._rows)]

    def _visit(self, name: str, attributes: dict[str, str], text: str) -> None:
        if name in ("v", "t"):
            self._texts.append(text)
        elif name == "c":
            letters = attributes.get("r", "").rstrip("0123456789")
            self._column = _column_number(letters) if letters else self._column + 1
            if (self._texts or self._has_formula) and (cell := self._cell(attributes)):
                self._book.count(cell)
                self._cells[self._column] = cell
            self._texts, self._has_formula = [], False
        elif name == "f":
            self._has_formula = True
        elif name == "row":
            self._row = int(attributes.get("r", self._row + 1))
            check_lines(self._row)
            if self._cells:
                self._rows[self._row] |= self._cells
            self._cells, self._column = {}, 0
        elif name == "mergeCell":
            self._spread(attributes.get("ref", ""))

    def _cell(self, attributes: dict[str, str]) -> Cell:
        kind, text = attributes.get("t", "n"), "".join(self._texts)
        if kind in ("str", "inlineStr") and self._texts:
            return _unescaped(text)
        if not text:
            never = Text("its formula was never worked out; open the file and save it again")
            return never if self._has_formula else ""
        if kind == "s":
            return self._book.strings[text.strip()]
        if kind == "b":
            return "true" if text == "1" else "false"
        if kind == "e":
            return Text("the cell shows the error {error}", error=excerpt(text))
        if kind == "d" or attributes.get("s") in self._book.date_styles:
            return Text(
                "the spreadsheet has made a date of it; format the cell as text and retype it"
            )
        return text if text.isdigit() else f"{float(text):.15g}"  # the digits that Excel shows

    def _spread(self, merged: str) -> None:
        """A merged cell holds for all its rows, or if it has only one, for all its columns."""
        if not (corners := _RANGE.fullmatch(merged)):
            return
        left, right = _column_number(corners[1]), _column_number(corners[3])
        top, bottom = int(corners[2]), int(corners[4])
        if cell := self._rows.get(top, {}).get(left):
            down = ((row, left) for row in range(top + 1, bottom + 1))
            across = ((top, column) for column in range(left + 1, right + 1))
            for row, column in down if bottom > top else across:
                self._book.count(cell)
                if row in self._rows:
                    self._rows[row].setdefault(column, cell)


@lru_cache(maxsize=1024)
def _column_number(letters: str) -> int:
    if not re.fullmatch("[A-Z]{1,3}", letters):
        raise damaged()
    return sum((ord(letter) - ord("A") + 1) * 26**n for n, letter in enumerate(reversed(letters)))
