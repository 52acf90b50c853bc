"""Fighters from and to other files: import, export and templates."""

from collections.abc import Sequence
from pathlib import Path

import click

from scathe.cli.campaign_session import CampaignSession
from scathe.cli.command import FILE, campaign_argument, command, option, rules_option, set_option
from scathe.cli.outputs import check_output, ending_of, force_option, write_output
from scathe.cli.terminal import Terminal
from scathe.errors import BadInput
from scathe.files import database
from scathe.render.diary import diary
from scathe.rules.registry import named_system
from scathe.services import import_export
from scathe.services.loading import assemble, load, read_rosters
from scathe.services.table import Table
from scathe.text import Text

_ROSTERS = {f".{form}": form for form in import_export.FORMATS}

_output = option(
    "-o",
    "--output",
    type=FILE,
    required=True,
    metavar="OUT",
    about=Text("The file to write. Its ending chooses the format."),
)


@command(
    Text(
        "Add fighters from rosters, spreadsheets or hero files. "
        "A namesake takes the new values, and keeps their wounds."
    ),
    "scathe import saga.scathe orcs.xlsx",
    "scathe import saga.scathe Alrik.xml Yasinde.xml",
    name="import",
)
@campaign_argument
@click.argument("files", nargs=-1, required=True, type=FILE, metavar="FILE...")
@option("--add", is_flag=True, about=Text("Add namesakes as further fighters instead."))
def import_fighters(terminal: Terminal, campaign: Path, files: Sequence[Path], add: bool) -> None:
    session = CampaignSession(terminal, campaign)
    intake = import_export.intake(
        session.campaign, read_rosters(files, session.system.id), update=not add
    )
    session.do(intake.command)
    for remark in intake.remarks:
        terminal.warn(remark)


@command(
    Text(
        "Write fighters (.toml .csv .xlsx), the diary (.md) or everything (.json). "
        "FILE is a campaign, a roster or a hero file."
    ),
    "scathe export saga.scathe -o party.xlsx",
    "scathe export saga.scathe -o diary.md --players",
    "scathe export Alrik.xml -o alrik.toml",
)
@click.argument("file", type=FILE)
@_output
@option("--players", is_flag=True, about=Text("A diary with only what the players may know."))
@force_option
@rules_option
@set_option
def export(
    terminal: Terminal,
    file: Path,
    output: Path,
    players: bool,
    force: bool,
    rules: str | None,
    options: dict[str, str],
) -> None:
    ending = ending_of(output, [*_ROSTERS, ".json", ".md"])
    if players and ending != ".md":
        raise BadInput("only the diary (.md) has a players' version").at("--players")
    check_output(output, file, force)
    if database.is_database(file):
        campaign = load(file, rules, options)
        entries = [] if ending in _ROSTERS else Table(file).store.entries()
    elif ending == ".md":
        raise BadInput("only a campaign has a diary").at(str(file))
    else:
        rosters = read_rosters([file], rules)
        campaign, entries = assemble(rosters, options=options), []
        terminal.use(campaign.system)
        for remark in rosters[0].remarks:
            terminal.warn(remark)
    language = terminal.use(campaign.system)
    if ending == ".md":
        content = diary(file.stem, campaign, entries, language, players).encode("utf-8", "replace")
    elif ending == ".json":
        content = import_export.export_campaign(campaign, entries, language)
    else:
        content = import_export.export_fighters(campaign, _ROSTERS[ending], language.code, language)
    write_output(terminal, output, content)
    terminal.emit({"file": str(output)})


@command(
    Text("Write a spreadsheet or roster to fill in (.xlsx .csv .toml)."),
    "scathe template hv -o heroes.xlsx",
    "scathe template parlefer -o groupe.csv --lang fr",
)
@click.argument("system_id", metavar="SYSTEM")
@_output
@force_option
def template(terminal: Terminal, system_id: str, output: Path, force: bool) -> None:
    system, form = named_system(system_id), _ROSTERS[ending_of(output, _ROSTERS)]
    language = terminal.use(system)
    check_output(output, system.example, force)
    write_output(terminal, output, import_export.template(system, form, language.code, language))
    terminal.emit({"file": str(output)})
