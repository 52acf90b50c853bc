"""`scathe sheet`: wound sheets as PDF."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import click

from scathe.api.loading import load
from scathe.cli.frame import FILE, command, option, rules_option, set_option
from scathe.cli.terminal import Terminal
from scathe.errors import BadInput
from scathe.files import database
from scathe.render.sheets import PAPERS, chosen, sheets
from scathe.text import Text


@command(
    Text("Print wound sheets as PDF. FILE is a roster, a hero file or a campaign."),
    "scathe sheet party.toml -o party.pdf",
    "scathe sheet night.scathe -o jorg.pdf --fighter Jörg --blank --paper letter",
    "scathe sheet night.scathe -o foes.pdf --fighter foes --compact",
)
@click.argument("file", type=FILE)
@option(
    "-o",
    "--output",
    type=FILE,
    metavar="OUT.pdf",
    about=Text("The PDF to write; by default, FILE with the ending .pdf."),
)
@option(
    "-f",
    "--fighter",
    "fighters",
    multiple=True,
    metavar="NAME",
    about=Text("Only this fighter or side. Repeatable."),
)
@option(
    "--paper",
    type=click.Choice(list(PAPERS), case_sensitive=False),
    default="a4",
    about=Text("The paper size; by default, A4."),
)
@option("--blank", is_flag=True, about=Text("Leave the present harm off."))
@option("--compact", is_flag=True, about=Text("Many fighters on a page, as small cards."))
@rules_option
@set_option
def sheet(
    terminal: Terminal,
    file: Path,
    output: Path | None,
    fighters: Sequence[str],
    paper: str,
    blank: bool,
    compact: bool,
    rules: str | None,
    options: Mapping[str, str],
) -> None:
    campaign = load(file, rules, options)
    language = terminal.use(campaign.system)
    output = output or file.with_suffix(".pdf")
    _check_replaceable(output)
    names = [member.name for member in chosen(campaign, fighters)]
    pdf = sheets(campaign, language, fighters, paper=paper, blank=blank, compact=compact)
    with database.draft(output) as beside:
        beside.write_bytes(pdf)
        beside.replace(output)
    terminal.show(
        Text(
            "Wrote {file}, with {count} {count:fighter|fighters}.",
            file=str(output),
            count=len(names),
        )
    )
    terminal.emit({"file": str(output), "fighters": names})


def _check_replaceable(output: Path) -> None:
    """Only a PDF or an empty file is, so a slip never costs a roster or a campaign."""
    with database.explained(output):
        if not output.exists():
            return
        if not database.is_database(output) and output.is_file():
            with output.open("rb") as file:
                if file.read(5) in (b"%PDF-", b""):
                    return
    raise BadInput("it exists and is not a PDF, so it is not overwritten").at(str(output))
