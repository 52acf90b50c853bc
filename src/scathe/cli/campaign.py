"""Starting a campaign, looking at it, and moving along its history."""

from collections.abc import Sequence
from pathlib import Path

import click

from scathe.cli.campaign_session import CampaignSession
from scathe.cli.command import (
    FILE,
    Number,
    assignments,
    campaign_argument,
    command,
    option,
    rules_option,
    set_option,
)
from scathe.cli.terminal import Terminal
from scathe.errors import BadInput
from scathe.play.options import SetOptions, under_options
from scathe.render.terminal import campaign as drawn
from scathe.render.terminal import reference
from scathe.render.terminal.layout import glyphs_for, indented
from scathe.rules import games
from scathe.rules.registry import file_of, load_system
from scathe.services import serialise
from scathe.services.loading import assemble, read_rosters
from scathe.services.table import Table
from scathe.text import Text

MOST_CARDS = 30


@command(
    Text("Start a campaign. It never overwrites one."),
    "scathe new saga.scathe --from party.toml --from orcs.xlsx",
    "scathe new saga.scathe --rules oblivion --example",
)
@campaign_argument
@option(
    "--from",
    "files",
    multiple=True,
    type=FILE,
    metavar="FILE",
    about=Text("A roster, a spreadsheet or a hero file. Repeatable."),
)
@rules_option
@option("--example", is_flag=True, about=Text("With the example fighters of those rules."))
@set_option
def new(
    terminal: Terminal,
    campaign: Path,
    files: Sequence[Path],
    rules: str | None,
    example: bool,
    options: dict[str, str],
) -> None:
    if example:
        if not rules:
            raise BadInput("a value is needed").at("--rules")
        files = [load_system(rules).example, *files]
    rosters = read_rosters(files, rules)
    state = assemble(rosters, rules, options)
    language, table = terminal.use(state.system), Table.create(campaign, state)
    for remark in (remark for roster in rosters for remark in roster.remarks):
        terminal.warn(remark)
    if (game := file_of(state.system)) and game.parent != games.folder().resolve():
        hint = Text(
            "Give --rules {file} with each command, or copy that file into {folder}",
            file=str(game),
            folder=str(games.folder()),
        )
        terminal.warn(hint)
    count = len(state.members)
    terminal.show(
        Text("Started {file} with {n} {n:fighter|fighters}.", file=str(campaign), n=count)
    )
    if terminal.json:
        terminal.emit(serialise.snapshot(table.read(), language))
    elif 0 < count <= MOST_CARDS:
        terminal.show("", *drawn.overview(state, language, glyphs_for(terminal.console)))


@command(
    Text("Show the order and everyone's wounds."),
    "scathe status saga.scathe",
    "scathe status saga.scathe Mira",
)
@campaign_argument
@click.argument("names", nargs=-1)
@set_option
def status(
    terminal: Terminal, campaign: Path, names: Sequence[str], options: dict[str, str]
) -> None:
    snapshot = Table(campaign).read()
    state = under_options(snapshot.campaign, options)
    language, named = terminal.use(state.system), state.group(names)
    if terminal.json:
        answer = {"revision": snapshot.revision, **serialise.status(state, language)}
        only = {"fighters": [serialise.fighter(state, member, language) for member in named]}
        terminal.emit(answer | only if named else answer)
        return
    glyphs = glyphs_for(terminal.console)
    if not named:
        terminal.show(*drawn.overview(state, language, glyphs))
    hurt = [member for member in state.present() if state.system.health(member.fighter) < 1]
    for member in named or hurt[:MOST_CARDS]:
        terminal.show(drawn.card(state, member, language, glyphs))
        if named:
            terminal.show(drawn.stats(state, member, language))
        if named and member.identity.note:
            terminal.show(indented(member.identity.note))


@command(
    Text("Show what has happened, with every roll and sum."),
    "scathe log saga.scathe",
    "scathe log saga.scathe --last 50 --brief",
)
@campaign_argument
@option("--last", type=Number(1, 10**9), about=Text("Only the last entries."))
@option("--brief", is_flag=True, about=Text("Without the working."))
def log(terminal: Terminal, campaign: Path, last: int | None, brief: bool) -> None:
    entries, language = (
        CampaignSession(terminal, campaign).table.store.entries(last),
        terminal.language,
    )
    if terminal.json:
        terminal.emit({"entries": [serialise.entry(entry, language) for entry in entries]})
        return
    for entry in entries:
        terminal.show(*drawn.entry(entry, language, brief))
    if not entries:
        terminal.show(Text("Nothing has happened yet."))


@command(Text("Take back the last action. There is no limit."), "scathe undo saga.scathe")
@campaign_argument
def undo(terminal: Terminal, campaign: Path) -> None:
    session = CampaignSession(terminal, campaign)
    entry = session.table.store.undo()
    terminal.show(Text("Undone: {title}", title=entry.title))
    session.tell(entry)


@command(Text("Bring back what was undone, without rolling again."), "scathe redo saga.scathe")
@campaign_argument
def redo(terminal: Terminal, campaign: Path) -> None:
    session = CampaignSession(terminal, campaign)
    entry = session.table.store.redo()
    terminal.show(Text("Redone: {title}", title=entry.title))
    session.tell(entry)


@command(
    Text("Show a campaign's options, or change them from now on."),
    "scathe options saga.scathe",
    "scathe options saga.scathe --set shock=true",
)
@campaign_argument
@click.argument("changes", nargs=-1, metavar="[OPTION=VALUE]...")
@set_option
def options(
    terminal: Terminal, campaign: Path, changes: Sequence[str], options: dict[str, str]
) -> None:
    session = CampaignSession(terminal, campaign)
    if values := dict(assignments(changes)) | options:
        session.do(SetOptions(values))
    else:
        terminal.show(reference.options(session.campaign.options, terminal.language))
        terminal.emit({"options": session.campaign.options.plain(defaults=True)})
