"""Reading a roster from a file of any format, which is known by its content."""

from pathlib import Path

from msgspec.structs import replace

from scathe import limits
from scathe.errors import BadInput
from scathe.files.database import explained
from scathe.files.decoding import decoded
from scathe.files.toml_rosters import read_toml
from scathe.play.roster import Roster
from scathe.text import Text


def read_roster(path: Path, rules: str | None = None) -> Roster:
    with explained(path), path.open("rb") as file:
        content = file.read(limits.FILE_BYTES + 1)
    return parse_roster(content, str(path), rules)


def parse_roster(content: bytes, name: str, rules: str | None = None) -> Roster:
    """`name` is only for messages. `rules` is needed where the file does not name its system."""
    try:
        roster = _parsed(content, rules)
    except BadInput as fault:
        raise fault.at(name) from None
    remarks = (Text("{place}: {cause}", place=name, cause=cause) for cause in roster.remarks)
    return replace(roster, remarks=tuple(remarks))


def _parsed(content: bytes, rules: str | None) -> Roster:
    if len(content) > limits.FILE_BYTES:
        raise BadInput("past the limit of {limit} MB for a file", limit=limits.FILE_BYTES // 10**6)
    return read_toml(decoded(content), rules)
