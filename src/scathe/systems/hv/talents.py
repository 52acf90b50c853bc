"""A hero's talents: a long list, kept as one text such as `Klettern 7, Sinnenschärfe 10`."""

import re

from scathe.errors import BadInput, excerpt
from scathe.rules import Words, parse_whole
from scathe.text import spellings

_APART = re.compile(r"[,;\n]")
_VALUE = re.compile(r"[+−-]?[0-9]+")


class Talents(Words):
    def parse(self, raw: object) -> str:
        words = super().parse(", ".join(map(str, raw)) if isinstance(raw, list) else raw)
        values_in(words)
        return words


def values_in(words: str) -> dict[str, int]:
    """Under each spelling of each name."""
    found: dict[str, int] = {}
    for entry in filter(str.strip, _APART.split(words)):
        name, _, value = entry.strip().rpartition(" ")
        if not (name and _VALUE.fullmatch(value)):
            raise BadInput(
                "“{found}” is no name with a number, such as “Klettern 7”", found=excerpt(entry)
            )
        found |= dict.fromkeys(spellings(name), parse_whole(value))
    return found
