"""Reading a roster from a file of any format, which is known by its content."""

from pathlib import Path

from scathe import limits
from scathe.errors import BadInput
from scathe.files.database import explained
from scathe.files.rosters.decoding import decoded, opening
from scathe.files.rosters.refusals import check_size, no_roster
from scathe.files.rosters.toml import looks_like_toml, read_toml
from scathe.play.roster import Roster

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def read_roster(path: Path, rules: str | None = None) -> Roster:
    with explained(path), path.open("rb") as file:
        content = file.read(limits.FILE_BYTES + 1)
    return parse_roster(content, str(path), rules)


def parse_roster(content: bytes, name: str, rules: str | None = None) -> Roster:
    """`name` is only for messages. `rules` is needed where the file does not name its system."""
    try:
        return _parsed(content, rules).at(name)
    except BadInput as fault:
        raise fault.at(name) from None


def _parsed(content: bytes, rules: str | None) -> Roster:
    """Each reader is imported when it is needed, so that a TOML roster opens quickly."""
    check_size(len(content))
    if content.startswith(b"PK") and content[2:4] in (b"\x03\x04", b"\x05\x06"):
        return _from_archive(content, rules)
    if content.startswith(_OLD_OFFICE):
        raise BadInput("it is an old Excel file, or has a password; save it as XLSX or CSV")
    if content.startswith(b"%PDF"):
        raise no_roster()
    if opening(content) in ("<", "{"):
        from scathe.files.rosters.foreign import read_foreign

        return read_foreign({"": content}, rules)
    text = decoded(content)
    if not text.strip():
        raise BadInput("the file is empty")
    if looks_like_toml(text):
        return read_toml(text, rules)
    from scathe.files.rosters.spreadsheets.csv import read_csv
    from scathe.files.rosters.spreadsheets.reading import read_sheets

    return read_sheets([read_csv(text)], rules)


def _from_archive(content: bytes, rules: str | None) -> Roster:
    from scathe.files.rosters.archives import unpacked
    from scathe.files.rosters.foreign import read_foreign
    from scathe.files.rosters.spreadsheets.reading import read_sheets
    from scathe.files.rosters.spreadsheets.xlsx_reading import WORKBOOK, read_xlsx

    files = unpacked(content)
    if WORKBOOK in files:
        return read_sheets(read_xlsx(files), rules)
    if b"spreadsheet" in files.get("mimetype", b"") or "xl/workbook.bin" in files:
        raise BadInput("this kind of spreadsheet cannot be read; save it as XLSX or CSV")
    return read_foreign(files, rules)
