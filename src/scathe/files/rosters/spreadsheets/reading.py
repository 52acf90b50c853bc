"""Rosters from spreadsheets: a row of heads, and below it a fighter a row."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import pairwise

from msgspec.structs import replace

from scathe import limits
from scathe.errors import BadInput, ScatheError, excerpt
from scathe.files.rosters.builder import RosterBuilder, UnknownRules, agreed_system
from scathe.files.rosters.spreadsheets.cells import Gathering
from scathe.files.rosters.spreadsheets.grids import Grid, Row
from scathe.files.rosters.spreadsheets.layouts import Fit, Layout, best_fit, layouts
from scathe.files.rosters.stats import is_abbreviation, with_stats
from scathe.play.roster import Entrant, Roster, check_fighters, fighter_records, read_entrant
from scathe.rules import System
from scathe.rules.registry import load_system, system_ids
from scathe.text import Text, folded

_TOTALS = {"total", "totals", "sum", "summe", "gesamt", "insgesamt", "somme"}
_MOST_HINTS = 20
_MOST_READINGS = 4
_MISTYPED = 0.8  # most extra columns are meant, so only a close likeness is worth a hint

Place = tuple[Text | str, ...]


def read_sheets(grids: Sequence[Grid], rules: str | None) -> Roster:
    """The fighters of every visible sheet that lists any."""
    builder, grids = RosterBuilder(), [grid for grid in grids if grid.rows]
    sheets = [found for grid in grids if not grid.is_hidden and (found := layouts(grid))]
    if not sheets:
        raise BadInput("no row of column heads was found; one of them must be “name”")
    if sum(len(layout.header.cells) for sheet in sheets for layout in sheet) > 5 * limits.COLUMNS:
        raise BadInput("past the limit of {limit} columns", limit=limits.COLUMNS)
    system = _named_system(sheets, rules) or _fitting_system(sheets, builder)
    fits = [best_fit(sheet, system) for sheet in sheets]
    fits = [fit for fit in fits if fit.is_sound] or [max(fits, key=lambda fit: fit.merit)]
    for grid in grids:
        if all(fit.layout.grid.title != grid.title for fit in fits):
            why = Text("it is hidden") if grid.is_hidden else Text("it has no columns for fighters")
            builder.remark(Text("passed over: {why}", why=why), _sheet_name(grid))
    options = Gathering(system)
    for fit in fits:
        place = (_sheet_name(fit.layout.grid),) if len(grids) > 1 else ()
        _SheetReader(fit, place, options, builder).read()
    try:
        chosen = system.options(**options.values())
    except BadInput as fault:
        builder.refuse(fault.at(Text("Options")))
        chosen = system.options()
    return builder.roster(system, chosen)


def _sheet_name(grid: Grid) -> Text:
    return Text("sheet “{title}”", title=grid.title)


def _named_system(sheets: Sequence[Sequence[Layout]], rules: str | None) -> System | None:
    """`rules` wins over a word that is no system's, since a column “System” may hold anything."""
    named = {folded(word) for sheet in sheets for layout in sheet for word in layout.named_rules()}
    known = sorted(named.intersection(system_ids()))
    if len(known) > 1:
        raise BadInput("it names several rule systems: {ids}", ids=tuple(known))
    if known or rules:
        return agreed_system(next(iter(known), None), rules)
    return next((load_system(word) for sheet in sheets for word in sheet[0].named_rules()), None)


def _fitting_system(sheets: Sequence[Sequence[Layout]], builder: RosterBuilder) -> System:
    """The one that has all it needs, and understands more of the heads than any other."""
    systems = {name: load_system(name) for name in system_ids()}
    merits = {n: max(best_fit(sheet, s).merit for sheet in sheets) for n, s in systems.items()}
    best = max(merits.values())
    fitting = tuple(name for name, merit in merits.items() if merit == best and merit[0])
    if len(fitting) != 1:
        raise UnknownRules(fitting)
    builder.remark(Text("its columns fit the rules “{rules}”, so these are used", rules=fitting[0]))
    return systems[fitting[0]]


class _SheetReader:
    def __init__(self, fit: Fit, place: Place, options: Gathering, builder: RosterBuilder) -> None:
        self._fit, self._layout, self._slots = fit, fit.layout, fit.heads.slots
        self._place, self._options, self._builder = place, options, builder
        self._covers = frozenset(tuple(k.name for k in slot.keys) for slot in self._slots.values())
        self._covers |= {(key,) for slot in self._slots.values() for key in slot.keys[0].implies}
        self._rules_columns = set(self._layout.rules_columns)
        self._stats: dict[int, str] = {}
        self._has_values = any(len(row.cells) > 1 for row in self._layout.body)

    def read(self) -> None:
        rows = self._layout.body
        check_fighters(
            sum(self._layout.name_column in row.cells for row in rows) - limits.OTHER_ROWS
        )
        if not self._check_columns(rows):
            return
        for row in rows:
            if why := self._why_no_fighter(row, rows):
                where = self._layout.grid.row_name(row.number)
                self._builder.remark(Text("passed over: {why}", why=why), *self._place, where)
            elif not self._slots.keys().isdisjoint(row.cells) and self._is_aligned(row):
                self._read_row(row)

    def _check_columns(self, rows: Sequence[Row]) -> bool:
        """Reports those that are passed over, and says whether the rows are worth reading."""
        layout, heads = self._layout, self._fit.heads
        filled = {column for row in rows for column in row.cells}
        for column in sorted(heads.ambiguous.keys() & filled):
            meant = tuple(slot.head for slot in heads.ambiguous[column])
            fault = BadInput("this is ambiguous; write one of: {heads}", heads=meant)
            self._builder.refuse(fault.at(*self._place, layout.column_name(column)))
        used = self._slots.keys() | heads.ambiguous.keys() | self._rules_columns
        extra = sorted((filled | layout.header.cells.keys()) - used)[: limits.COLUMNS]
        for number, column in enumerate(extra):
            why = self._why_extra(column, hint=number < _MOST_HINTS)
            where = (*self._place, layout.column_name(column))
            if self._fit.missing:
                self._builder.refuse(BadInput("passed over: {why}", why=why).at(*where))
            elif self._is_stat(column, rows, is_mistyped="meant" in why.values):
                self._stats[column] = str(layout.header.cells[column])
                self._builder.remark(Text("kept as a note: {why}", why=why), *where)
            else:
                self._builder.remark(Text("passed over: {why}", why=why), *where)
        for name in self._fit.missing:
            label = self._fit.system.profile.keys[name].label
            fault = BadInput("a column for {label} ({key}) is needed", label=label, key=name)
            self._builder.refuse(fault.at(*self._place, layout.grid.row_name(layout.header.number)))
        return not self._fit.missing

    def _is_stat(self, column: int, rows: Sequence[Row], is_mistyped: bool) -> bool:
        """By its head, or by the numbers below it."""
        if not isinstance(head := self._layout.header.cells.get(column), str):
            return False
        cells = [str(row.cells[column]).lstrip("+-") for row in rows if column in row.cells]
        has_numbers = any(cells) and all(cell.isdigit() for cell in cells if cell)
        return is_abbreviation(head) or (has_numbers and head[:1].isalpha() and not is_mistyped)

    def _why_extra(self, column: int, hint: bool) -> Text:
        if column not in self._layout.header.cells:
            return Text("it has no head")
        keys = (key for record in fighter_records(self._fit.system) for key in record.keys.values())
        words = {folded(word): word for key in keys for word in (key.name, *key.aliases)}
        head = folded(excerpt(self._layout.header.cells[column]))
        if hint and (close := get_close_matches(head, words, n=1, cutoff=_MISTYPED)):
            meant = words[close[0]]
            return Text("it is no key of these rules; did you mean “{meant}”?", meant=meant)
        return Text("it is no key of these rules")

    def _why_no_fighter(self, row: Row, rows: Sequence[Row]) -> Text | None:
        cells, name = list(row.cells.values()), row.cells.get(self._layout.name_column)
        if row.cells == self._layout.header.cells:
            return Text("it repeats the heads")
        if not self._rules_columns.isdisjoint(row.cells):
            return None
        is_merged = len(cells) > 2 and len(set(cells)) == 1 and not str(cells[0]).isdigit()
        is_comment = len(cells) == 1 and str(cells[0]).startswith(("# ", "// "))
        if is_merged or is_comment or (row is rows[-1] and _ends_in_footnote(rows)):
            return Text("it is a heading or a comment")
        if row is rows[-1] and folded(excerpt(name)).rstrip(": ") in _TOTALS:
            return Text("it holds totals")
        return None

    def _is_aligned(self, row: Row) -> bool:
        """In a CSV file, one separator too many moves every cell after it."""
        width = self._layout.header.width
        if row.width <= width or (max(row.cells) <= width and not any(_split_decimals(row))):
            return True
        fault = BadInput(
            "it has {count} cells, but there are {width} heads; put quotation marks around a "
            "cell that holds the separator",
            count=row.width,
            width=width,
        )
        self._builder.refuse(fault.at(*self._where(row)))
        return False

    def _read_row(self, row: Row) -> None:
        """A bad cell may hide another, so the row is read again without those that were found."""
        bad: set[int] = set()
        for _ in range(_MOST_READINGS):
            fighter = self._gathered(row, bad)
            if not fighter:
                return
            try:
                entrant = read_entrant(self._fit.system, fighter.values())
            except BadInput as error:
                if not self._refuse(error, row, fighter, bad):
                    return
            else:
                if not bad:
                    self._add(entrant, row)
                return

    def _gathered(self, row: Row, bad: set[int]) -> Gathering:
        fighter = Gathering(self._fit.system)
        for column, cell in row.cells.items():
            if column in bad or (slot := self._slots.get(column)) is None:
                continue
            try:
                if isinstance(cell, Text):
                    raise BadInput("{reason}", reason=cell)
                (self._options if slot.is_option else fighter).take(slot, column, cell)
            except BadInput as fault:
                self._builder.refuse(fault.at(*self._where(row, column)))
                bad.add(column)
        return fighter

    def _add(self, entrant: Entrant, row: Row) -> None:
        cells = ((head, row.cells.get(column)) for column, head in self._stats.items())
        try:
            entrant = with_stats(entrant, {h: cell for h, cell in cells if isinstance(cell, str)})
        except BadInput as fault:
            self._builder.refuse(fault.at(*self._where(row)))
        self._builder.add(replace(entrant, covers=self._covers))
        if len(row.cells) == 1 and self._has_values:
            why = Text("it has only a name; if it is a heading, put “# ” before it")
            self._builder.remark(why, *self._where(row))

    def _refuse(self, error: ScatheError, row: Row, fighter: Gathering, bad: set[int]) -> bool:
        """Adds the faults' columns to `bad`, and says whether to read again.

        What is only missing because a bad cell was left out is no further fault.
        """
        emptied, before = {self._slots[column].keys[0].name for column in bad}, len(bad)
        for fault in error.faults:
            own = (c for c, slot in self._slots.items() if (slot.keys[0].name,) == fault.path)
            column = fighter.column_of(fault.path) or next(own, None)
            if not emptied.isdisjoint(fault.path[:1]) and not fighter.has_cell(fault.path):
                bad |= {c for c, slot in self._slots.items() if slot.keys[0].name == fault.path[0]}
                continue
            if column:
                fault.place = ()
                bad.add(column)
            self._builder.refuse(fault.at(*self._where(row, column)))
        return len(bad) > before

    def _where(self, row: Row, column: int | None = None) -> Place:
        where: Text = self._layout.grid.row_name(row.number)
        if isinstance(name := row.cells.get(self._layout.name_column), str):
            where = Text("{row} ({name})", row=where, name=excerpt(name))
        return (*self._place, where, *([self._layout.column_name(column)] if column else []))


def _ends_in_footnote(rows: Sequence[Row]) -> bool:
    """Whether a few words in a single cell stand apart below the table."""
    *above, last = rows[-2:]
    is_apart = any(row.number + 1 < last.number and len(row.cells) > 1 for row in above)
    return is_apart and [len(str(cell).split()) > 2 for cell in last.cells.values()] == [True]


def _split_decimals(row: Row) -> Iterator[bool]:
    """Whether each pair of cells could be the halves of `15,0`."""
    for whole, fraction in pairwise(map(str, row.cells.values())):
        yield whole.lstrip("+-").isdigit() and fraction in ("0", "00")
