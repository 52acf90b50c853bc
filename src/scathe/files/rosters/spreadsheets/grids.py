"""A sheet of cells, whichever format it came in. Only cells that hold something are kept."""

from collections import defaultdict

from msgspec import Struct

from scathe.text import Text

Cell = str | Text
"""What a cell shows, or why that is of no use: it is an error, or was turned into a date."""


class Row(Struct, frozen=True):
    number: int  # from 1, as the spreadsheet shows it; columns likewise
    cells: dict[int, Cell]
    width: int = 0  # in a CSV file, the number of fields, empty ones too


class Grid(Struct, frozen=True):
    rows: list[Row]
    title: str = ""
    is_hidden: bool = False
    is_turned: bool = False

    def turned(self) -> "Grid":
        """With rows for columns, for a sheet that gives each fighter a column."""
        columns: defaultdict[int, dict[int, Cell]] = defaultdict(dict)
        for row in self.rows:
            for column, cell in row.cells.items():
                columns[column][row.number] = cell
        rows = [Row(number, columns[number]) for number in sorted(columns)]
        return Grid(rows, self.title, self.is_hidden, not self.is_turned)

    def row_name(self, number: int) -> Text:
        return _column(number) if self.is_turned else _row(number)

    def column_name(self, number: int) -> Text:
        return _row(number) if self.is_turned else _column(number)


def _row(number: int) -> Text:
    return Text("row {number}", number=number)


def _column(number: int) -> Text:
    return Text("column {letters}", letters=column_letters(number))


def column_letters(number: int) -> str:
    """1 is A, and 27 is AA."""
    before, last = divmod(number - 1, 26)
    return (column_letters(before) if before else "") + chr(ord("A") + last)
