"""`scathe house-rules`: a group's house rules, shown, passed on, printed or taken over."""

from collections.abc import Sequence
from pathlib import Path

import click

from scathe.cli.campaign_session import CampaignSession
from scathe.cli.command import FILE, Among, command, option, rules_option, set_option
from scathe.cli.outputs import check_output, ending_of, force_option, write_output
from scathe.cli.terminal import Terminal
from scathe.errors import BadInput
from scathe.play.options import SetOptions
from scathe.render.sheets import PAPERS
from scathe.render.sheets.handout import handout
from scathe.render.terminal import reference
from scathe.rules.options import changed
from scathe.services import house_rules
from scathe.services.loading import load
from scathe.text import Text


@command(
    Text(
        "Show, export, print or take over house rules. "
        "FILE is a campaign, a roster or a file of house rules."
    ),
    "scathe house-rules saga.scathe -o ours.toml -o handout.pdf",
    "scathe house-rules saga.scathe --apply theirs.toml",
    name="house-rules",
)
@click.argument("file", type=FILE)
@option(
    "--apply",
    "source",
    type=FILE,
    metavar="FILE",
    about=Text("From now on, the campaign plays by the house rules of this file."),
)
@option(
    "-o",
    "--output",
    "outputs",
    type=FILE,
    multiple=True,
    metavar="OUT",
    about=Text("Write them as a file to pass on (.toml) or as a handout (.pdf). Repeatable."),
)
@option("--paper", type=Among(PAPERS), default="a4", about=Text("The paper size; by default, A4."))
@force_option
@rules_option
@set_option
def show_or_apply(
    terminal: Terminal,
    file: Path,
    source: Path | None,
    outputs: Sequence[Path],
    paper: str,
    force: bool,
    rules: str | None,
    options: dict[str, str],
) -> None:
    endings = {output: ending_of(output, [".toml", ".pdf"]) for output in outputs}
    for output in outputs:
        check_output(output, file, force, lambda first_line: first_line.startswith(b"%PDF-"))
    if source and options:
        raise BadInput("give either --apply or --set")
    if source:
        session = CampaignSession(terminal, file)
        session.do(SetOptions(house_rules.read(source, session.campaign)))
    campaign = load(file, rules, options)
    language = terminal.use(campaign.system, campaign.options)
    for output, ending in endings.items():
        is_pdf = ending == ".pdf"
        content = handout(campaign, language, paper) if is_pdf else house_rules.as_toml(campaign)
        write_output(terminal, output, content)
    if source:
        return
    if not (ours := changed(campaign.options)):
        terminal.show(Text("No option differs from its default."))
    elif not outputs:
        terminal.show(reference.options(campaign.options, language, only=ours))
    terminal.emit({"rules": campaign.system.id, "options": ours, "files": [*map(str, outputs)]})
