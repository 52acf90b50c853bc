"""A system's example as a roster to start from, in the user's language."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec.structs import replace

from scathe.files.rosters.toml import write_toml
from scathe.play.roster import Entrant, Roster, fighter_records
from scathe.rules import Equipment, Part, Parts, Record
from scathe.rules.records import Key
from scathe.text import Text, Value

_SIDES = {"heroes": Text("heroes"), "foes": Text("foes")}

Say = Callable[[Value], str]


def translated(example: Roster, say: Say) -> Roster:
    """With the usual sides and the listed equipment under their names in that language."""
    return replace(example, entrants=tuple(_entrant(e, say) for e in example.entrants))


def _entrant(entrant: Entrant, say: Say) -> Entrant:
    side, profile = entrant.identity.side, entrant.profile
    values = {
        name: [_item(part, say) for part in value] if isinstance(key, Parts) else _item(value, say)
        for name, key in profile.keys.items()
        if isinstance(key, Part | Parts) and profile.has(name)
        for value in [getattr(profile, name)]
    }
    identity = entrant.identity.but(side=say(_SIDES.get(side, side)))
    return replace(entrant, identity=identity, profile=profile.but(**values))


def _item(part: Record, say: Say) -> Record:
    if isinstance(part, Equipment) and (item := part.look_up(part.name)):
        name = say(item.label)
        return part.but(name=name) if part.look_up(name) is item else part
    return part


def annotated_toml(example: Roster, say: Say) -> bytes:
    """Below a comment that explains each key."""
    keys = (key for record in fighter_records(example.system) for key in record.keys.values())
    lines = [line for key in keys for line in _explained(key, say)]
    return "".join(f"# {line}\n" for line in lines).encode() + b"\n" + write_toml(example)


def _explained(key: Key[Any], say: Say) -> Iterator[str]:
    meaning = ". ".join(filter(None, (say(key.label), say(key.help or ""))))
    yield f"{key.name} = {meaning}"
    if isinstance(key, Part | Parts):
        yield from (f"    {line}" for k in key.of.keys.values() for line in _explained(k, say))
