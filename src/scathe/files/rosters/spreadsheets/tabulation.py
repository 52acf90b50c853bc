"""Fighters laid out as rows under heads, in the way that the spreadsheet reader takes them back."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from scathe.errors import BadInput
from scathe.files.rosters.spreadsheets.heads import Keys, Slot, meanings
from scathe.files.vocabulary import chosen, label_in
from scathe.play.roster import Copies, Identity, Roster
from scathe.rules import Code, OneOf, Part, Parts, Record, SomeOf, System
from scathe.rules.own.definitions import Definitions
from scathe.rules.records import inline_toml

Value = str | int | bool

_RATIO = re.compile(r"^([0-9]+)/([0-9]+)$")
_RULES_HEADS = {"en": "rules", "de": "Regeln", "fr": "Règles"}
_ALWAYS_SHOWN = 2  # of a part in a list: its name and its main value, to be filled in if lacking


class Tabulation(Struct, frozen=True):
    """The last column names the rules, and has no slot."""

    system: System
    slots: list[Slot]
    heads: list[str]
    rows: list[list[Value | None]]

    def as_text(self, yes: str, no: str) -> Iterator[list[Value | None]]:
        """The rows for CSV, which cannot mark a cell as text: of `14/2`, Excel makes a date."""
        codes = {n for n, slot in enumerate(self.slots) if isinstance(slot.keys[-1], Code)}

        def text(column: int, cell: Value | None) -> Value | None:
            if isinstance(cell, bool):
                return yes if cell else no
            return _RATIO.sub(r"\1 / \2", str(cell)) if column in codes and cell else cell

        return ([text(*numbered) for numbered in enumerate(row)] for row in self.rows)


def tabulate(roster: Roster) -> Tabulation:
    """The columns that are in use, under their English keys. The options are in the first row."""
    rows = _rows(roster)
    used = {slot for row in rows for slot in row}
    for slot in [slot for slot in used if slot.is_listed]:
        if isinstance(slot.keys[0], Definitions):
            continue
        shown = list(_inner(slot.keys[0]).keys.values())[:_ALWAYS_SHOWN]
        used |= {Slot((slot.keys[0], key), slot.number) for key in shown}
    used |= {
        Slot((k,)) for r in (Identity, roster.system.profile) for k in r.keys.values() if k.required
    }
    slots = _ordered(roster.system, used)
    return _tabulation(roster.system, slots, rows, "en")


def tabulate_template(examples: Roster, language: str) -> Tabulation:
    """A column for every key over the examples, with heads and choices in that language."""
    system = examples.system
    rows = [
        {slot: _choice_in(system, slot, cell, language) for slot, cell in row.items()}
        for row in _rows(examples)
    ]
    used = {slot for row in rows for slot in row}
    for key in _keys(system):
        if isinstance(key, Definitions):  # one cell holds them all in short: `AsP 30, Arrows 20`
            used.add(Slot((key,), 1))
        elif isinstance(key, Part | Parts):
            number = int(isinstance(key, Parts))
            used |= {Slot((key, inner), number) for inner in key.of.keys.values()}
        else:
            used.add(Slot((key,)))
    slots = _ordered(system, used)
    return _tabulation(system, slots, rows, language)


def _choice_in(system: System, slot: Slot, cell: Value, language: str) -> Value:
    """Choices under their labels, if those read back as the same."""
    key = slot.keys[-1]
    if language == "en" or not isinstance(key, OneOf | SomeOf) or cell == "[]":
        return cell
    names = str(cell).split(", ")
    words = ", ".join(label_in(system, key.choices[name].label, language) for name in names)
    with suppress(BadInput):
        if key.parse(chosen(system, key, words)) == key.parse(cell):
            return words
    return cell


def _tabulation(
    system: System, slots: list[Slot], rows: Sequence[Mapping[Slot, Value]], language: str
) -> Tabulation:
    heads = [_head(system, slot, language) for slot in slots]
    cells = [[*map(row.get, slots), system.id] for row in rows]
    return Tabulation(system, slots, [*heads, _RULES_HEADS[language]], cells)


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
        numbered = " ".join([first, *[str(slot.number)] * slot.is_listed, *inner])
        wordings[:0] = [numbered, " ".join([first, *inner])]
    for head in wordings:
        meant = meanings(system, head)[:1]
        if slot in meant or (slot.number == 1 and replace(slot, number=0) in meant):
            return head
    return slot.head
