"""A record's keys as the fields of a form. `forms` reads back what they send."""

from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import dataclass, replace
from typing import Any, Literal
from zlib import crc32

from scathe.rules import (
    Code,
    Equipment,
    Flag,
    OneOf,
    Part,
    Parts,
    Pick,
    Record,
    Scene,
    SomeOf,
    Whole,
    Words,
)
from scathe.rules.options import sections
from scathe.rules.records import Key
from scathe.text import Text

Kind = Literal["text", "number", "note", "flag", "one", "some", "part", "parts"]

NONE = "[]"  # an emptied list, where a blank would mean "as it was"
NEW_ROW = "#"  # stands for the number of a row that the page has yet to add


@dataclass(frozen=True, slots=True)
class Alternative:
    value: str
    label: Text
    chosen: bool


@dataclass(frozen=True, slots=True)
class Field:
    """A field that is left at its default sends an empty value, so the default stays a default."""

    name: str
    key: Key[Any]
    kind: Kind
    value: str = ""
    hint: str | Text = ""  # shown while it is empty
    is_given: bool = False
    alternatives: tuple[Alternative, ...] = ()  # a flag's are off and on
    rows: tuple[tuple["Field", ...], ...] = ()
    new_row: tuple["Field", ...] = ()
    suggestions: tuple[Text | str, ...] = ()  # anything else may be typed too
    stamp: str = ""  # of the stored value that it shows; changes.js tells what follows from it
    is_always_sent: bool = False
    names_equipment: bool = False
    takes_dice: bool = False  # in place of its number


def fields(
    record: type[Record],
    prefix: str,
    given: Mapping[str, object] | None = None,
    scene: Scene[Any] | None = None,
) -> tuple[Field, ...]:
    """`given` is as `Record.plain` has it. A `Pick` needs the scene to offer its choices."""
    values = given or {}
    keys = record.keys | _with_listed_defaults(record, str(values.get("name", "")))
    found = {
        name: _field(key, f"{prefix}.{name}", values.get(name), scene) for name, key in keys.items()
    }
    if issubclass(record, Equipment):
        listed = tuple(item.label for item in record.listed)
        found["name"] = replace(found["name"], suggestions=listed, names_equipment=True)
    return tuple(found.values())


def stored_fields(
    record: type[Record], prefix: str, stored: Mapping[str, object], scene: Scene[Any] | None = None
) -> tuple[Field, ...]:
    """Fields that change stored values. Only those that the user changes are sent."""
    return tuple(
        replace(
            field,
            stamp=f"{crc32(repr(stored.get(field.key.name)).encode()):x}",
            is_always_sent=scene is not None and _cannot_be_left_out(field.key),
        )
        for field in fields(record, prefix, stored, scene)
    )


def in_sections(record: type[Record], found: Iterable[Field]) -> dict[Text, list[Field]]:
    by_name = {field.key.name: field for field in found}
    return {h: [by_name[key.name] for key in keys] for h, keys in sections(record).items()}


def _cannot_be_left_out(key: Key[Any]) -> bool:
    """An action's details are read afresh, so such a key would not stay as it is."""
    return key.required or not (key.default is None or isinstance(key, Flag))


def picked_fields(record: type[Equipment], prefix: str, name: str, was: str) -> list[Field]:
    """Those that the list speaks of, when the item `name` takes the place of `was`."""
    new, old = record.look_up(name), record.look_up(was)
    if new is None or new is old:
        return []
    spoken_of = {*_with_listed_defaults(record, name), *_with_listed_defaults(record, was)}
    item = fields(record, prefix, record(name=name).plain())
    return [field for field in item if field.key.name in spoken_of]


def _with_listed_defaults(record: type[Record], name: str) -> dict[str, Key[Any]]:
    """For an item of the equipment list, a blank means the list's value, and shows it."""
    keys: dict[str, Key[Any]] = {}
    if issubclass(record, Equipment) and (item := record.look_up(name)):
        for word, raw in record.listed[item].items():
            if raw != "" and (key := copy(record.find(word))):
                key.default = key.parse(raw)
                keys[key.name] = key
    return keys


def _field(key: Key[Any], name: str, raw: object, scene: Scene[Any] | None) -> Field:
    is_given = raw is not None and raw != ""
    value = key.parse(raw) if is_given and isinstance(key, Part | Parts | Flag | SomeOf) else raw
    if isinstance(key, Part | Parts):
        return _nested(key, name, value if is_given else key.default, is_given, scene)
    if isinstance(key, Flag):
        return _flag(key, name, bool(value) if is_given else None)
    if isinstance(key, SomeOf):
        chosen = value if isinstance(value, tuple) else key.default or ()
        some = tuple(Alternative(n, c.label, n in chosen) for n, c in key.choices.items())
        none = NONE if key.default or (is_given and scene) else ""
        return Field(name, key, "some", none, "", is_given, some)
    if isinstance(key, OneOf):
        return _one(key, name, {n: choice.label for n, choice in key.choices.items()}, raw)
    if isinstance(key, Pick) and scene:
        labels = key.among(scene)
        usual = labels.get(key.in_hand(scene))
        return _one(key, name, labels, raw, usual and Text("{weapon} (in hand)", weapon=usual))
    kind: Kind = "number" if isinstance(key, Whole) else "text"
    if isinstance(key, Words) and key.long:
        kind = "note"
    hint = key.example if isinstance(key, Code) else ""
    if key.default is not None and key.typed(key.default) != str(hint):
        hint = key.typed(key.default)
    return Field(name, key, kind, _typed(raw) if is_given else "", hint, is_given)


def _typed(raw: object) -> str:
    return ", ".join(map(str, raw)) if isinstance(raw, list | tuple) else str(raw)


def _flag(key: Flag, name: str, given: bool | None) -> Field:
    shown = key.default if given is None else given
    alternatives = tuple(
        Alternative("" if given is None and state == key.default else word, label, state == shown)
        for state, word, label in ((False, "no", Text("no")), (True, "yes", Text("yes")))
    )
    return Field(name, key, "flag", is_given=given is not None, alternatives=alternatives)


def _one(
    key: Key[str], name: str, labels: Mapping[str, Text], raw: object, blank: Text | None = None
) -> Field:
    given = raw if isinstance(raw, str) and raw in labels else None
    alternatives = [
        Alternative(
            "" if choice == key.default != given else choice,
            label,
            choice == (given or key.default),
        )
        for choice, label in labels.items()
    ]
    if key.default not in labels and not key.required:
        alternatives.insert(0, Alternative("", blank or Text("–"), given is None))
    return Field(name, key, "one", is_given=given is not None, alternatives=tuple(alternatives))


def _nested(
    key: Part[Any] | Parts[Any], name: str, value: Any, is_given: bool, scene: Scene[Any] | None
) -> Field:
    """A default is filled in, as it would give way whole to anything that is typed."""
    if isinstance(key, Part):
        row = fields(key.of, name, value.plain() if value else None, scene)
        return Field(name, key, "part", is_given=is_given, rows=(row,))
    rows = tuple(
        fields(key.of, f"{name}.{number}", record.plain(), scene)
        for number, record in enumerate(value or ())
    )
    new_row = fields(key.of, f"{name}.{NEW_ROW}", None, scene)
    none = NONE if is_given and scene else ""
    return Field(name, key, "parts", none, is_given=is_given, rows=rows, new_row=new_row)
