"""One row of a spreadsheet as a fighter's roster keys, and each fault traced back to its cell."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from scathe.errors import BadInput, excerpt
from scathe.files.rosters.spreadsheets.heads import Slot
from scathe.files.vocabulary import chosen
from scathe.rules import OneOf, Part, Parts, SomeOf, System, Words
from scathe.rules.records import Key
from scathe.text import folded

_NOTHING = {"-", "–", "—", "−", "--", "n/a", "N/A"}
_OWN = ""  # within a part, the cell of the part itself, as against those of its keys

Path = tuple[str, ...]


class Gathering:
    """Takes cells one by one, and gives them nested as a TOML roster has them."""

    def __init__(self, system: System) -> None:
        self._system = system
        self._tree: dict[str, Any] = {}
        self._cells: dict[Slot, tuple[int, str]] = {}

    def __bool__(self) -> bool:
        return bool(self._cells)

    def take(self, slot: Slot, column: int, cell: str) -> None:
        key = slot.keys[-1]
        if cell in _NOTHING and not isinstance(key, Words):
            return
        earlier = self._cells.setdefault(slot, (column, cell))[1]
        if earlier != cell and folded(earlier) != folded(cell):
            raise BadInput(
                "“{found}” contradicts “{earlier}”, given before",
                found=excerpt(cell),
                earlier=excerpt(earlier),
            )
        *outer, last = _path(slot, str(slot.number)) + (_OWN,) * isinstance(key, Part | Parts)
        node = self._tree
        for name in outer:
            node = node.setdefault(name, {})
        node.setdefault(
            last, chosen(self._system, key, cell) if isinstance(key, OneOf | SomeOf) else cell
        )

    def values(self) -> dict[str, object]:
        values: dict[str, object] = {}
        for slot in {slot.keys[0]: slot for slot in self._cells}.values():
            key = slot.keys[0]
            node = self._tree[key.name]
            if slot.is_listed:
                parts = [_value(key, node[number]) for number in sorted(node, key=int)]
                # A single cell may list several, so it is not put in a list.
                values[key.name] = parts[0] if len(parts) == 1 else parts
            else:
                values[key.name] = _value(key, node)
        return values

    def has_cell(self, fault: Path) -> bool:
        """Whether a fault's path leads to a value that a cell gives, and not to a whole part."""
        keys = tuple(step for step in fault if not step.isdigit())
        return any(
            keys == tuple(key.name for key in slot.keys)
            and not isinstance(slot.keys[-1], Part | Parts)
            for slot in self._cells
        )

    def column_of(self, fault: Path) -> int | None:
        """The column that a fault's path leads to, or to the part that it lies in."""
        columns: dict[Path, int] = {}
        for slot, (column, _) in sorted(self._cells.items(), key=lambda item: len(item[0].keys)):
            numbers = (
                sorted(map(int, self._tree[slot.keys[0].name])) if slot.is_listed else [slot.number]
            )
            path = _path(slot, str(numbers.index(slot.number) + 1))
            for length in range(1, len(path) + 1):
                columns.setdefault(path[:length], column)
        return next(
            (columns[fault[:n]] for n in range(len(fault), 0, -1) if fault[:n] in columns), None
        )


def _path(slot: Slot, number: str) -> Path:
    first, *inner = [key.name for key in slot.keys]
    return (first, number, *inner) if slot.is_listed else (first, *inner)


def _value(key: Key[Any], node: Any) -> object:
    if not isinstance(key, Part | Parts):
        return node
    details = {name: _value(key.of.keys[name], inner) for name, inner in node.items() if name}
    if _OWN not in node:
        return details
    return {**_beside_details(key, node[_OWN], details), **details} if details else node[_OWN]


def _beside_details(
    key: Part[Any] | Parts[Any], cell: str, details: Mapping[str, object]
) -> Mapping[str, object]:
    """What a part's own cell adds to its other columns: a bare value if it is one, or its name."""
    if key.short and ("name" in details or "name" not in key.of.keys):
        try:
            return key.short(cell)
        except BadInput as fault:
            raise fault.under(key.name) from None
    with suppress(BadInput):
        bare = key.short(cell) if key.short else {}
        if "name" not in bare and bare.keys() - details.keys():
            return bare
    return {"name": cell}
