"""Cells from and to CSV, with commas, semicolons, tabs or bars between them."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO

from scathe import limits
from scathe.errors import BadInput
from scathe.files.rosters.refusals import check_lines, check_values
from scathe.files.rosters.spreadsheets.grids import Cell, Grid, Row
from scathe.files.rosters.spreadsheets.heads import NAME_WORDS, names_fighters
from scathe.play.roster import check_fighters
from scathe.text import Text

_DELIMITERS = ";\t,|"
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[;,\t]*\n', re.IGNORECASE)
_FORMULA = re.compile(r"'*[=+\-@]")  # what a spreadsheet would work out, unless a ' comes first
_TEXT_FORMULA = re.compile(r'="([^"]*)"')


def read_csv(text: str) -> Grid:
    if hint := _EXCEL_HINT.match(text):
        text = text[hint.end() :]
    delimiter = hint[1] if hint and hint[1] in _DELIMITERS else _delimiter(text)
    rows, count = [], 0
    for number, fields in _records(text, delimiter):
        check_lines(number)
        count += len(fields) - fields.count("")
        check_values(count)
        if any(fields):
            cells = {
                n: cell for n, field in enumerate(fields, 1) if field and (cell := _cell(field))
            }
            if cells:
                rows.append(Row(number, cells, len(fields)))
                check_fighters(len(rows) - limits.OTHER_ROWS)
    return Grid(rows)


def _delimiter(text: str) -> str:
    """The one that splits the row of heads into the most cells."""
    lines = [line for line in text[:200_000].split("\n") if line.strip(_DELIMITERS + ' "')][:50]

    def merit(delimiter: str) -> tuple[int, int]:
        rows = [line.split(delimiter)[: limits.COLUMNS] for line in lines]
        heads = (len(row) for row in rows if any(names_fighters(c, NAME_WORDS) for c in row))
        return max(heads, default=0), sum(map(len, rows))

    return max(_DELIMITERS, key=merit)


def _records(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    apart = re.escape(delimiter)
    padded = re.compile(rf'(?<![^{apart}\n])([ \xa0]*+"(?:[^"]++|"")*+")[ \xa0]++(?![^{apart}\n])')
    lines = StringIO(padded.sub(r"\1", text) if re.search('"[ \xa0]', text) else text)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, fields in enumerate(reader, 1):
            yield number, fields
    except csv.Error as error:
        fault = (
            BadInput("past the limit of {limit} characters", limit=limits.NOTE_LENGTH)
            if "limit" in str(error)
            else BadInput("a cell begins with a quotation mark, but does not end with one")
        )
        raise fault.at(Text("row {number}", number=number + 1)) from None


def _cell(field: str) -> Cell:
    field = field.strip()
    if field.startswith("'") and _FORMULA.match(field):
        return field[1:]
    return text[1] if field.startswith("=") and (text := _TEXT_FORMULA.fullmatch(field)) else field


def write_csv(rows: Iterable[Sequence[object]], language: str) -> bytes:
    """As Excel expects it: with a byte-order mark, and with semicolons beside decimal commas."""
    delimiter, point = (",", ".") if language == "en" else (";", ",")
    file = StringIO()
    csv.writer(file, delimiter=delimiter).writerows([_field(v, point) for v in row] for row in rows)
    return file.getvalue().encode("utf-8-sig")


def _field(value: object, point: str) -> object:
    if isinstance(value, float):
        return f"{value:.12g}".replace(".", point)
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value
