"""A campaign as a file: its backups, its name and its place."""

from pathlib import Path

import click

from scathe.cli.command import FILE, campaign_argument, command, option
from scathe.cli.terminal import Terminal
from scathe.errors import BadInput, ScatheError
from scathe.files import backups
from scathe.files.folders import archived
from scathe.render.backups import holding
from scathe.render.terminal.layout import pairs
from scathe.text import Text
from scathe.web.moving import move


@command(
    Text("List a campaign's backups, or go back to one. What is replaced is kept."),
    "scathe restore saga.scathe",
    "scathe restore saga.scathe 1",
)
@campaign_argument
@click.argument("backup", required=False, metavar="[NUMBER|FILE]")
def restore(terminal: Terminal, campaign: Path, backup: str | None) -> None:
    rotating_first = sorted(backups.restorable(campaign), key=lambda found: bool(found.prefix))
    found = {str(number): made for number, made in enumerate(rotating_first, 1)}
    if backup is None:
        if not found:
            raise BadInput("it has no backups").at(str(campaign))
        terminal.show(pairs([(n, _described(terminal, b)) for n, b in found.items()]))
        listed: dict[str, object] = {
            key: [
                {"file": str(b.path), "made": b.made.isoformat()}
                for b in found.values()
                if bool(b.prefix) is is_kept
            ]
            for key, is_kept in (("backups", False), ("kept", True))
        }
        terminal.emit(listed)
        return
    source = found[backup].path if backup in found else Path(backup)
    kept = backups.restore(campaign, source)
    terminal.show(Text("Restored from {file}.", file=str(source)))
    if kept:
        terminal.show(Text("What it replaced is kept as {file}.", file=str(kept)))
    terminal.emit({"restored": str(source), "kept": kept and str(kept)})


def _described(terminal: Terminal, backup: backups.Backup) -> str:
    language = terminal.language
    try:
        holds = holding(backup.read(), language)
    except ScatheError as error:
        holds = language(error.cause)
    occasion = f" ({language(backup.occasion)})" if backup.occasion else ""
    return f"{backup.made.astimezone():%Y-%m-%d %H:%M}{occasion} · {holds}"


@command(
    Text("Rename or move a campaign. Its backups and the players' links go with it."),
    "scathe rename saga.scathe winter.scathe",
)
@campaign_argument
@click.argument("to", type=FILE, metavar="NEW")
def rename(terminal: Terminal, campaign: Path, to: Path) -> None:
    _move(terminal, campaign, to / campaign.name if to.is_dir() else to)


@command(
    Text("Put a campaign away, into the folder “archive” beside it."),
    "scathe archive saga.scathe",
    "scathe archive saga.scathe --back",
)
@campaign_argument
@option("--back", is_flag=True, about=Text("Get it back."))
def archive(terminal: Terminal, campaign: Path, back: bool) -> None:
    if back:
        _move(terminal, archived(campaign), campaign)
    else:
        _move(terminal, campaign, archived(campaign))


def _move(terminal: Terminal, campaign: Path, to: Path) -> None:
    move(campaign, to)
    terminal.show(Text("The campaign is now {file}.", file=str(to)))
    terminal.emit({"file": str(to)})
