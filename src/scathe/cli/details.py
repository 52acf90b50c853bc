"""Flags that a system declares: each key of a record is `--key VALUE`, or `key=VALUE`."""

from collections.abc import Sequence

from scathe.errors import BadInput, excerpt, unknown
from scathe.render.terminal.reference import flag
from scathe.rules import Flag, Record, System
from scathe.text import Text


def read_details(words: Sequence[str], *records: type[Record]) -> dict[str, object]:
    """The values under their keys' names, as typed. Nothing else may be among the words."""
    others, details = split_details(words, *records)
    refuse_extra(others)
    return details


def refuse_extra(words: Sequence[str]) -> None:
    if words:
        raise BadInput("“{found}” is not expected here", found=excerpt(words[0]))


def read_attack(words: Sequence[str], system: System) -> tuple[str, str, dict[str, object]]:
    """The attacker, the target and the details."""
    names, details = split_details(words, system.action("attack").details)
    if len(names) != 2:
        raise BadInput("name the attacker and the target; put a name with spaces in quotes")
    return names[0], names[1], details


def split_details(
    words: Sequence[str], *records: type[Record]
) -> tuple[list[str], dict[str, object]]:
    """The words that are no flags, and the values under their keys' names, as typed."""
    others: list[str] = []
    details: dict[str, object] = {}
    rest = list(words)
    while rest:
        word = rest.pop(0)
        name, equals, value = word.removeprefix("--").partition("=")
        key = next(filter(None, (record.find(name) for record in records)), None) if name else None
        if not word.startswith("--") and not (equals and key):
            others.append(word)
            continue
        if key is None:
            known = [flag(key) for record in records for key in record.keys.values()]
            raise unknown(Text("flag"), "--" + name, known)
        if key.name in details:
            raise BadInput("given twice").at(flag(key))
        if equals:
            details[key.name] = value
        elif isinstance(key, Flag):
            details[key.name] = rest.pop(0) if rest and _is_yes_or_no(key, rest[0]) else True
        elif rest and not rest[0].startswith("--"):
            details[key.name] = rest.pop(0)
        else:
            raise BadInput("a value is needed").at(flag(key))
    return others, details


def _is_yes_or_no(key: Flag, word: str) -> bool:
    """A single letter or digit after a flag is more likely a name or an amount."""
    try:
        key.parse(word)
    except BadInput:
        return False
    return len(word) > 1
