"""`scathe sheet`: wound sheets as PDF."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import click

from scathe.cli.command import FILE, Among, command, option, rules_option, set_option
from scathe.cli.outputs import check_output, force_option, write_output
from scathe.cli.terminal import Terminal
from scathe.render.sheets import PAPERS, chosen, sheets
from scathe.services.loading import load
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
    type=Among(PAPERS),
    default="a4",
    about=Text("The paper size; by default, A4."),
)
@option("--blank", is_flag=True, about=Text("Leave the present harm off."))
@option("--compact", is_flag=True, about=Text("Many fighters on a page, as small cards."))
@force_option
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
    force: bool,
    rules: str | None,
    options: Mapping[str, str],
) -> None:
    campaign = load(file, rules, options)
    language = terminal.use(campaign.system)
    output = output or file.with_suffix(".pdf")
    check_output(output, file, force, lambda first_line: first_line.startswith(b"%PDF-"))
    names = [member.name for member in chosen(campaign, fighters)]
    pdf = sheets(campaign, language, fighters, paper=paper, blank=blank, compact=compact)
    write_output(terminal, output, pdf)
    terminal.emit({"file": str(output), "fighters": names})
