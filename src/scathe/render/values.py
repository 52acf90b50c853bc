"""The values of a record, in the reader's words."""

from typing import Any

from scathe.rules import Flag, OneOf, Part, Parts, Record, SomeOf, Wholes
from scathe.rules.records import Key
from scathe.text import Text, Value


def given(record: Record) -> dict[Key[Any], Value]:
    keys = [key for name, key in record.keys.items() if record.has(name)]
    return {key: shown(key, getattr(record, key.name)) for key in keys}


def shown(key: Key[Any], value: Any) -> Value:
    if isinstance(key, Flag):
        return Text("yes") if value else Text("no")
    if isinstance(key, OneOf):
        return key.choices[value].label
    if isinstance(key, Part | Parts):
        parts = [given(part).items() for part in (value if isinstance(key, Parts) else [value])]
        lists = [tuple(Text("{k} {v}", k=k.label, v=v) for k, v in part) for part in parts]
        return tuple(Text("({values})", values=values) for values in lists)
    return key.typed(value)


def lines(key: Key[Any], value: Any) -> list[Value]:
    """An option's value: one line, or one for each row of a table."""
    if value in (None, ()):
        return ["–"]
    if isinstance(key, Part | Parts):
        rows = [given(row).items() for row in (value if isinstance(key, Parts) else [value])]
        return [
            tuple(v if k.name == "name" else Text("{k} {v}", k=k.label, v=v) for k, v in row)
            for row in rows
        ]
    if isinstance(key, SomeOf):
        return [tuple(key.choices[name].label for name in value)]
    return [value if isinstance(key, Wholes) else shown(key, value)]


def default(key: Key[Any]) -> Value:
    """In few words."""
    found = lines(key, key.default)
    return found[0] if len(found) == 1 else Text("(a table)")
