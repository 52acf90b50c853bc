"""Reading a roster from a file."""

import tomllib
from pathlib import Path

from scathe.errors import BadInput, Faults
from scathe.files.database import explained
from scathe.play.roster import Roster, read_entrant
from scathe.rules.registry import load_system


def read_roster(path: Path, rules: str | None = None) -> Roster:
    with explained(path):
        content = path.read_bytes()
    return parse_roster(content, str(path), rules)


def parse_roster(content: bytes, name: str, rules: str | None = None) -> Roster:
    """`name` is only for messages. `rules` is needed where the file does not name its system."""
    document = tomllib.loads(content.decode("utf-8-sig"))
    system = load_system(str(document.get("rules", rules)))
    entrants, faults = [], []
    for values in document.get("fighter", []):
        try:
            entrants.append(read_entrant(system, values))
        except BadInput as fault:
            faults.append(fault.at(name, str(values.get("name"))))
    if faults:
        raise Faults(faults)
    return Roster(system, system.options(**document.get("options", {})), tuple(entrants))
