"""Flags for one value within a weapon or another part, named as a spreadsheet's column is."""

from collections.abc import Mapping, Sequence
from typing import Any

from scathe.errors import BadInput, excerpt
from scathe.files.rosters.spreadsheets.heads import Slot, meanings
from scathe.rules import Parts, Record, System
from scathe.rules.records import Key


def split_inner(words: Sequence[str], system: System) -> tuple[list[str], dict[Slot, str]]:
    """The other words, and the values of flags such as `--weapon-2-damage 1W6+3` or `TP=1W`."""
    others, inner, rest = [], {}, list(words)
    while rest:
        word = rest.pop(0)
        head, equals, value = word.partition("=")
        meant = meanings(system, head) if equals or word.startswith("--") else []
        if not meant or len(meant[0].keys) == 1:
            others.append(word)
        elif len(meant) > 1:
            heads = tuple("--" + slot.head.replace(" ", "-").replace("_", "-") for slot in meant)
            raise BadInput("this is ambiguous; write one of: {heads}", heads=heads).at(
                excerpt(head)
            )
        elif equals or (rest and not rest[0].startswith("--")):
            inner[meant[0]] = value if equals else rest.pop(0)
        else:
            raise BadInput("a value is needed").at(excerpt(head))
    return others, inner


def with_inner(
    model: Record | None, given: Mapping[str, object], inner: Mapping[Slot, str]
) -> dict[str, Any]:
    """The keys that hold those values, each with all else that is `given`, or the model holds."""
    outer = {slot.keys[0] for slot in inner}
    held = model.plain() if model else {}
    held |= {key.name: _whole(key, given[key.name]) for key in outer if key.name in given}
    for slot, value in sorted(inner.items(), key=lambda item: item[0].number):
        first, *between, last = (key.name for key in slot.keys)
        part = held.setdefault(first, [] if slot.is_listed else {})
        if slot.is_listed:
            index = max(slot.number - 1, 0)
            if index > len(part):
                raise BadInput(
                    "must be at most {most}, not {number}", most=len(part) + 1, number=slot.number
                ).at(slot.head)
            part += [{}] * (index == len(part))
            part = part[index]
        for name in between:
            part = part.setdefault(name, {})
        part[last] = value
    return {slot.keys[0].name: held[slot.keys[0].name] for slot in inner}


def _whole(key: Key[Any], raw: object) -> object:
    """A word that is no part by itself names the one that the other flags describe."""
    try:
        return key.plain(key.parse(raw))
    except BadInput:
        return [{"name": raw}] if isinstance(key, Parts) else {"name": raw}
