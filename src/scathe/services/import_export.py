"""Files in and out: importing fighters, and exports and templates as bytes."""

import json
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, get_args

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from scathe.errors import BadInput
from scathe.files.rosters import parse_roster, read_roster
from scathe.files.rosters.templates import annotated_toml, translated
from scathe.files.rosters.toml import write_toml
from scathe.play.campaign import Campaign
from scathe.play.enrolment import roster_of
from scathe.play.importing import Import
from scathe.play.log import Entry
from scathe.play.roster import Entrant, Roster
from scathe.rules import System
from scathe.rules.own.definitions import Lore, with_definitions
from scathe.services import serialise
from scathe.services.serialise import Say
from scathe.text import Text, spell

if TYPE_CHECKING:
    from scathe.files.rosters.spreadsheets.tabulation import Tabulation

__all__ = [
    "FORMATS",
    "MEDIA_TYPES",
    "Format",
    "Intake",
    "export_campaign",
    "export_fighters",
    "intake",
    "parse_roster",
    "template",
]

Format = Literal["toml", "csv", "xlsx"]
FORMATS: tuple[Format, ...] = get_args(Format)
MEDIA_TYPES = {
    "toml": "application/toml",
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "json": "application/json",
    "md": "text/markdown; charset=utf-8",
}


class Intake(Struct, frozen=True):
    """The command that imports some files, and what the user should know of them."""

    command: Import
    remarks: tuple[Text, ...]


def intake(campaign: Campaign, rosters: Sequence[Roster], update: bool = True) -> Intake:
    """The campaign's options stay as they are; a file that has others is remarked on."""
    entrants = [entrant for roster in rosters for entrant in roster.entrants]
    if not entrants:
        raise BadInput("there is no fighter to import")
    command = Import(entrants, update, [roster.options for roster in rosters])
    settled = command.settled(campaign)
    remarks = [remark for roster in rosters for remark in roster.remarks if remark not in settled]
    ours = with_definitions(campaign.options, command.options).plain(defaults=True)
    theirs = [option for roster in rosters for option in roster.options.plain().items()]
    if other := {name: None for name, value in theirs if not _has(ours, name, value)}:
        kept = Text("The campaign keeps its own options; not taken over: {names}", names=(*other,))
        remarks.append(kept)
    return Intake(command, tuple(remarks))


def _has(ours: Mapping[str, Any], name: str, value: Any) -> bool:
    if name in Lore.keys and name in ours:
        return all(definition in ours[name] for definition in value)
    return bool(ours.get(name) == value)


def export_fighters(
    campaign: Campaign, form: Format, language: str = "en", say: Say = spell
) -> bytes:
    """The fighters without their wounds, and the options. They read back unchanged.

    The language chooses the separator of a CSV file, and `say` words the notes in a workbook.
    """
    roster = roster_of(campaign)
    if form == "toml":
        return write_toml(roster)
    from scathe.files.rosters.spreadsheets.tabulation import tabulate

    return _spreadsheet(tabulate(roster), form, language, say)


def template(system: System, form: Format, language: str = "en", say: Say = spell) -> bytes:
    """A roster to start from. A spreadsheet has every column, and one example for each side."""
    if form == "toml" and language == "en":
        return system.example.read_bytes()
    from scathe.files.rosters.spreadsheets.tabulation import tabulate_template

    example = read_roster(system.example)
    if language != "en":
        example = translated(example, say)
    if form == "toml":
        return annotated_toml(example, say)
    firsts: dict[str, Entrant] = {}
    for entrant in example.entrants:
        firsts.setdefault(entrant.identity.side, entrant)
    examples = replace(example, entrants=tuple(firsts.values()), options=system.options())
    return _spreadsheet(tabulate_template(examples, language), form, language, say)


def _spreadsheet(table: "Tabulation", form: Format, language: str, say: Say) -> bytes:
    if form == "xlsx":
        from scathe.files.rosters.spreadsheets.xlsx_writing import write_xlsx

        return write_xlsx(table, say)
    from scathe.files.rosters.spreadsheets.csv import write_csv

    return write_csv([table.heads, *table.as_text(say(Text("yes")), say(Text("no")))], language)


def export_campaign(campaign: Campaign, entries: Sequence[Entry] = (), say: Say = spell) -> bytes:
    """Everything as JSON, secrets too: options, clock, fight, fighters with wounds, and the log."""
    whole = serialise.status(campaign, say)
    for described, member in zip(whole["fighters"], campaign.members.values(), strict=True):
        described["profile"] = serialise.profile(member)
        described["condition"] = msgspec.to_builtins(member.fighter.condition, enc_hook=int)
    whole["log"] = [serialise.entry(entry, say) for entry in entries]
    return (json.dumps(whole, ensure_ascii=False, indent=2) + "\n").encode()
