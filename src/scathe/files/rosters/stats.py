"""Stats that a game's rules here do not know, such as GS and MR, are kept in the note."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from scathe.play.roster import Entrant

_ABBREVIATION = re.compile(r"[A-ZÄÖÜ](?:[a-zäöü]?[A-ZÄÖÜ]){1,3}")
_NOTHING = ("-", "–", "—")


def is_abbreviation(word: str) -> bool:
    return _ABBREVIATION.fullmatch(word) is not None


def with_stats(entrant: Entrant, stats: Mapping[str, object]) -> Entrant:
    line = ", ".join(f"{name} {value}" for name, value in stats.items() if value not in _NOTHING)
    if not line:
        return entrant
    note = "\n".join(filter(None, (entrant.identity.note, line)))
    return replace(entrant, identity=entrant.identity.but(note=note))
