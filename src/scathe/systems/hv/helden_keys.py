"""Helden-Software's words as roster keys, the same in all its kinds of file."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from xml.etree.ElementTree import Element

from scathe import limits
from scathe.errors import BadInput, excerpt
from scathe.rules import Found, parse_whole
from scathe.text import Text

Keys = dict[str, object]

# The back has no place on the table of hit zones.
ZONES = {
    "kopf": "head",
    "brust": "chest",
    "bauch": "belly",
    "rechterarm": "sword_arm",
    "linkerarm": "shield_arm",
    "rechtesbein": "right_leg",
    "linkesbein": "left_leg",
}
_ADVANTAGES = {"iron": "Eisern", "brittle": "Glasknochen", "tough": "Zäher Hund"}


def advantages(names: Collection[str]) -> Keys:
    """All are always given, so that importing again takes away what was lost."""
    return {key: word in names for key, word in _ADVANTAGES.items()} | {"threshold_modifier": ""}


def number(words: str | None) -> int | None:
    """None for a blank or a `*`."""
    with suppress(BadInput):
        return parse_whole(words, -(10**9), 10**9)  # the key that gets it holds it to the limit
    return None


def needed(words: str | None, what: str, hero: str) -> int:
    if words is None:
        raise BadInput("a value is needed").at(excerpt(hero) or "?", what)
    try:
        return parse_whole(words)
    except BadInput as fault:
        raise fault.at(excerpt(hero) or "?", what) from None


def skill(value: int | None, modifier: int | None = 0) -> int | None:
    """An AT, PA or FK. The program lets them fall below 0, where a roll fares as at 0."""
    return None if value is None else max(0, value + (modifier or 0))


def check_count(things: Sequence[object]) -> None:
    if len(things) > limits.LIST_LENGTH:
        raise BadInput("past the limit of {limit} items in a list", limit=limits.LIST_LENGTH)


def value_at(parent: Element, path: str, attribute: str = "value") -> int | None:
    found = parent.find(path)
    return None if found is None else number(found.get(attribute))


class Remarks:
    """What the game master should know of one hero."""

    def __init__(self) -> None:
        self._asks: dict[Text, Sequence[tuple[str, ...]]] = {}

    def tell(self, remark: Text) -> None:
        self._asks[remark] = ()

    def ask(self, remark: Text, *paths: tuple[str, ...]) -> None:
        """For a remark that is settled once the values at these paths are entered by hand."""
        self._asks[remark] = paths

    def ask_for(self, values: Keys, **words: str) -> None:
        """Names those of the keys that have no value."""
        if missing := {key: word for key, word in words.items() if values.get(key) is None}:
            self.ask(lacking(*missing.values()), *((key,) for key in missing))

    def found(self, values: Keys) -> Found:
        self.ask_for(values, initiative="INI", attack="AT", parry="PA")
        return Found(values, list(self._asks), self._asks)


def lacking(*words: str) -> Text:
    return Text("the file lacks {values}; please fill that in", values=words)
