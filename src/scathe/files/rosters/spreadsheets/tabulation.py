"""Fighters laid out as rows under heads, in the way that the spreadsheet reader takes them back."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from scathe.files.rosters.spreadsheets.heads import Keys, Slot, meanings
from scathe.files.vocabulary import label_in
from scathe.play.roster import Copies, Identity, Roster
from scathe.rules import Part, Parts, Record, System
from scathe.rules.records import inline_toml

Value = str | int | bool

_ALWAYS_SHOWN = 2  # of a part in a list: its name and its main value, to be filled in if lacking


class Tabulation(Struct, frozen=True):
    """The last column names the rules, and has no slot."""

    system: System
    slots: list[Slot]
    heads: list[str]
    rows: list[list[Value | None]]


def tabulate(roster: Roster) -> Tabulation:
    """The columns that are in use, under their English keys. The options are in the first row."""
    rows = _rows(roster)
    used = {slot for row in rows for slot in row}
    for slot in [slot for slot in used if slot.is_listed]:
        shown = list(_inner(slot.keys[0]).keys.values())[:_ALWAYS_SHOWN]
        used |= {Slot((slot.keys[0], key), slot.number) for key in shown}
    used |= {
        Slot((k,)) for r in (Identity, roster.system.profile) for k in r.keys.values() if k.required
    }
    slots = _ordered(roster.system, used)
    return _tabulation(roster.system, slots, [_head(roster.system, s, "en") for s in slots], rows)


def tabulate_template(examples: Roster, language: str) -> Tabulation:
    """A column for every key, headed in that language, over the examples."""
    system, rows = examples.system, _rows(examples)
    used = {slot for row in rows for slot in row}
    for key in _keys(system):
        if isinstance(key, Part | Parts):
            number = int(isinstance(key, Parts))
            used |= {Slot((key, inner), number) for inner in key.of.keys.values()}
        else:
            used.add(Slot((key,)))
    slots = _ordered(system, used)
    return _tabulation(system, slots, [_head(system, s, language) for s in slots], rows)


def _tabulation(
    system: System, slots: list[Slot], heads: list[str], rows: Sequence[Mapping[Slot, Value]]
) -> Tabulation:
    cells = [[*map(row.get, slots), system.id] for row in rows]
    return Tabulation(system, slots, [*heads, "rules"], cells)


def _keys(system: System) -> list[Any]:
    """Who it is, then the numbers, then what is rarely set."""
    first = [Identity.name, Identity.side, Copies.count]
    return list(dict.fromkeys([*first, *system.profile.keys.values(), *Identity.keys.values()]))


def _inner(key: object) -> type[Record]:
    return key.of if isinstance(key, Part | Parts) else Record


def _rows(roster: Roster) -> list[dict[Slot, Value]]:
    keys = {key.name: key for key in _keys(roster.system)}
    rows = [
        {
            slot: cell
            for name, value in entrant.plain().items()
            for slot, cell in _cells((keys[name],), value)
        }
        for entrant in roster.entrants
    ] or [{}]
    for name, value in roster.options.plain().items():
        rows[0][Slot((roster.options.keys[name],), is_option=True)] = _cell(value)
    return rows


def _cells(keys: Keys, value: object, number: int = 0) -> Iterator[tuple[Slot, Value]]:
    if isinstance(keys[-1], Parts) and isinstance(value, list) and value and len(keys) == 1:
        for place, part in enumerate(value, 1):
            yield from _cells(keys, part, place)
    elif isinstance(value, dict) and value and value.keys() <= _inner(keys[-1]).keys.keys():
        for name, inner in value.items():
            yield from _cells((*keys, _inner(keys[-1]).keys[name]), inner, number)
    else:
        yield Slot(keys, number or int(isinstance(keys[0], Parts))), _cell(value)


def _cell(value: object) -> Value:
    if isinstance(value, str | int):
        return value
    if isinstance(value, list) and value and all(isinstance(item, str | int) for item in value):
        return ", ".join(map(str, value))
    return inline_toml(value)


def _ordered(system: System, slots: set[Slot]) -> list[Slot]:
    outermost = [*_keys(system), *system.options.keys.values()]

    def position(slot: Slot) -> tuple[int, ...]:
        pairs = zip(slot.keys, slot.keys[1:], strict=False)
        within = (list(_inner(outer).keys).index(inner.name) for outer, inner in pairs)
        return (slot.is_option, outermost.index(slot.keys[0]), slot.number, *within)

    return sorted(slots, key=position)


def _head(system: System, slot: Slot, language: str) -> str:
    """The first wording that the reader takes for this very slot: labels, else English keys."""
    wordings = [slot.head]
    if slot.number == 1:
        wordings.insert(0, replace(slot, number=0).head)
    if language != "en" and not slot.is_option:
        first, *inner = (label_in(system, key.label, language) for key in slot.keys)
        wordings.insert(0, " ".join([first, *[str(slot.number)] * slot.is_listed, *inner]))
    for head in wordings:
        meant = meanings(system, head)[:1]
        if slot in meant or (slot.number == 1 and replace(slot, number=0) in meant):
            return head
    return slot.head
