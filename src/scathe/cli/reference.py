"""The commands that need no campaign: one hit, the rules, the examples, and what a file holds."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import click
from rich.text import Text as Ink

from scathe.cli.command import (
    FILE,
    FoundKeys,
    command,
    option,
    rules_option,
    seed_option,
    set_option,
    words_argument,
)
from scathe.cli.details import read_details
from scathe.cli.outputs import check_output, force_option, write_output
from scathe.cli.terminal import Terminal
from scathe.errors import BadInput, ScatheError
from scathe.render.terminal import campaign as drawn
from scathe.render.terminal import reference
from scathe.render.terminal.layout import glyphs_for, indented, pairs
from scathe.render.terminal.shapes import draw
from scathe.rules import games
from scathe.rules.registry import broken_games, load_system, named_system, system_ids
from scathe.services import serialise
from scathe.services.loading import assemble, read_rosters
from scathe.services.table import work_out
from scathe.text import Text


def _hit_keys(words: Sequence[str]) -> FoundKeys:
    with suppress(ScatheError, IndexError):
        system = named_system(words[0])
        return system, system.options(), [system.hit.details] if system.hit else []
    return None


@command(
    Text("Work out one hit from its numbers, with no campaign."),
    "scathe hit zones --weapon 2W6+3 --attack-roll 17 --damage-dice 4,4 --armour 3",
    "scathe hit hv --ko 15 --damage 10",
    "scathe hit oblivion --help",
    details=_hit_keys,
)
@click.argument("system_id", metavar="SYSTEM")
@words_argument("[--KEY VALUE]...")
@seed_option
@set_option
def hit(
    terminal: Terminal,
    system_id: str,
    words: Sequence[str],
    seed: int | None,
    options: dict[str, str],
) -> None:
    system = named_system(system_id)
    language = terminal.use(system)
    details = read_details(words, *([system.hit.details] if system.hit else []))
    try:
        worked, steps = work_out(system, details, options, seed)
    except BadInput as error:
        for fault in error.faults:
            if system.hit and fault.path and fault.path[0] in system.hit.details.keys:
                fault.place = (reference.flag(system.hit.details.keys[fault.path[0]]),)
        raise
    terminal.show(drawn.working(steps, language), Ink(language(worked.verdict), "bold"))
    if worked.shapes:
        terminal.show(indented(draw(worked.shapes, language, glyphs_for(terminal.console))))
    verdict = language(worked.verdict)
    terminal.emit({**worked.figures, "verdict": verdict, "steps": serialise.steps(steps, language)})


@command(
    Text("List the rule systems, or one system's actions, options, keys and rolls."),
    "scathe rules",
    "scathe rules oblivion",
)
@click.argument("system_id", required=False, metavar="[SYSTEM]")
@set_option
def rules(terminal: Terminal, system_id: str | None, options: dict[str, str]) -> None:
    if system_id is None:
        systems = map(load_system, system_ids())
        titles = [(s.id, terminal.language.of(s)(s.title)) for s in systems]
        terminal.show(pairs(titles))
        terminal.warn(Text("Your own games go into {folder}", folder=str(games.folder())))
        for fault in broken_games():
            terminal.warn(fault.message)
        terminal.emit({"systems": [{"id": name, "title": title} for name, title in titles]})
        return
    system = named_system(system_id)
    values = system.options(**options)
    language = terminal.use(system, values)
    terminal.show(*reference.rules(system, values, language))
    terminal.emit(serialise.rules(system, language) | {"values": values.plain(defaults=True)})


@command(
    Text("Write out a system's example roster, to edit as your own."),
    "scathe example oblivion -o party.toml",
)
@click.argument("system_id", metavar="SYSTEM")
@option("-o", "--output", type=FILE, metavar="OUT", about=Text("A new file; else it is printed."))
@force_option
def example(terminal: Terminal, system_id: str, output: Path | None, force: bool) -> None:
    source = named_system(system_id).example
    roster = source.read_text("utf-8")
    if output:
        check_output(output, source, force)
        write_output(terminal, output, roster.encode())
    elif not terminal.json:
        click.echo(roster, nl=False)
    terminal.emit({"roster": roster, "file": output and str(output)})


@command(
    Text("Show the fighters that are read from rosters, spreadsheets or hero files."),
    "scathe show party.toml",
    "scathe show Alrik.xml --rules hv",
)
@click.argument("files", nargs=-1, required=True, type=FILE, metavar="FILE...")
@rules_option
@set_option
def show(
    terminal: Terminal, files: Sequence[Path], rules: str | None, options: dict[str, str]
) -> None:
    rosters = read_rosters(files, rules)
    campaign = assemble(rosters, rules, options)
    language = terminal.use(campaign.system)
    remarks = [remark for roster in rosters for remark in roster.remarks]
    if terminal.json:
        terminal.emit(
            {
                "rules": campaign.system.id,
                "options": campaign.options.plain(defaults=True),
                "fighters": [serialise.profile(member) for member in campaign.members.values()],
                "remarks": [language(remark) for remark in remarks],
            }
        )
    else:
        terminal.show(
            reference.profiles(campaign.members.values(), language, terminal.console.width)
        )
    for remark in remarks:
        terminal.warn(remark)
