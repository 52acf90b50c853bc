"""Options and details, which a result holds as they were typed, in the reader's language."""

from contextlib import suppress
from typing import Any

from scathe.errors import BadInput
from scathe.render import wording
from scathe.rules import Flag, OneOf, Record, SomeOf
from scathe.rules.records import Key, inline_toml
from scathe.text import Text, Value

_LONGEST_VALUE = 30


def setting(record: type[Record] | None, word: str, raw: object) -> Text:
    key = record.find(word) if record else None
    label, value = key.label if key else word, value_of(key, raw)
    if isinstance(value, str) and len(value) > _LONGEST_VALUE:
        return wording.own_values(label)
    return Text("{what}: {value}", what=label, value=value)


def value_of(key: Key[Any] | None, raw: object) -> Value:
    with suppress(BadInput):
        match key:
            case Flag():
                return Text("yes") if key.parse(raw) else Text("no")
            case OneOf():
                return key.choices[key.parse(raw)].label
            case SomeOf():
                return tuple(key.choices[name].label for name in key.parse(raw)) or "–"
    return raw if isinstance(raw, str) else inline_toml(raw)
