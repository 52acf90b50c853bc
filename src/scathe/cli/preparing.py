"""Preparing encounters, and the library of foes."""

from collections.abc import Sequence
from pathlib import Path

import click

from scathe.cli.campaign_session import CampaignSession
from scathe.cli.command import FILE, assignments, campaign_argument, command, option
from scathe.cli.outputs import check_output, ending_of, force_option, write_output
from scathe.cli.terminal import Terminal
from scathe.errors import BadInput
from scathe.play import encounters
from scathe.play.log import Command
from scathe.render.terminal import reference
from scathe.rules.registry import named_system
from scathe.services import import_export, lineups
from scathe.services import library as foes
from scathe.services.loading import assemble, load, read_rosters
from scathe.text import Text

_ROSTERS = {f".{form}": form for form in import_export.FORMATS}


@command(
    Text(
        "Add foes from the library to a prepared encounter, or change, rename, copy or delete it."
    ),
    "scathe encounter saga.scathe Ford --add Wolf --count 3",
    "scathe encounter saga.scathe Ford --change Wolf count=5 armour=2",
    'scathe encounter saga.scathe Ford --copy "Ford by night"',
)
@campaign_argument
@click.argument("name", metavar="ENCOUNTER")
@click.argument("values", nargs=-1, metavar="[KEY=VALUE]...")
@option("--add", metavar="FOE", about=Text("Add this foe from the library."))
@option("--change", metavar="FOE", about=Text("Change these values of all foes of this name."))
@option("--count", metavar="N", about=Text("How many of them there are to be."))
@option("--rename", metavar="NAME", about=Text("Give it this name."))
@option("--copy", metavar="NAME", about=Text("Make a copy with this name."))
@option("--delete", is_flag=True, about=Text("Remove it, with all who wait in it."))
def encounter(
    terminal: Terminal,
    campaign: Path,
    name: str,
    values: Sequence[str],
    add: str | None,
    change: str | None,
    count: str | None,
    rename: str | None,
    copy: str | None,
    delete: bool,
) -> None:
    session, wanted = CampaignSession(terminal, campaign), list[Command]()
    given = dict(assignments(values)) | ({} if count is None else {"count": count})
    if add is not None:
        library = foes.Library(session.system, terminal.language)
        wanted.append(foes.adding(library, add, {**given, "encounter": name}))
    if change is not None:
        wanted.append(encounters.ChangeFoes(name, change, given))
    if rename is not None:
        wanted.append(encounters.RenameEncounter(name, rename))
    if copy is not None:
        wanted.append(encounters.CopyEncounter(name, copy))
    if delete:
        wanted.append(encounters.DeleteEncounter(name))
    if len(wanted) != 1:
        flags = ("--add", "--change", "--rename", "--copy", "--delete")
        raise BadInput("give exactly one of: {flags}", flags=flags)
    if add is None and bool(given) == (change is None):
        raise BadInput("values go with --add or --change, and --change needs at least one")
    session.do(wanted[0])


@command(
    Text(
        "Search your library of foes, which all campaigns of a game share, or change it. "
        "RULES is a rule system, a campaign or a roster."
    ),
    "scathe library hv wolf",
    "scathe library saga.scathe --save Grimbart",
    "scathe library hv --import foes.xlsx",
    "scathe library hv -o foes.toml",
)
@click.argument("source", metavar="RULES")
@click.argument("words", nargs=-1, metavar="[WORD]...")
@option(
    "--save",
    multiple=True,
    metavar="NAME",
    about=Text("Save this fighter, side or encounter of the campaign or roster. Repeatable."),
)
@option(
    "--import",
    "files",
    multiple=True,
    type=FILE,
    metavar="FILE",
    about=Text("Save all fighters of a roster, spreadsheet or hero file. Repeatable."),
)
@option("--remove", metavar="NAME", about=Text("Take one of your own foes out."))
@option(
    "-o",
    "--output",
    type=FILE,
    metavar="OUT",
    about=Text("Write your own foes, or those that are searched for (.toml .csv .xlsx)."),
)
@force_option
def library(
    terminal: Terminal,
    source: str,
    words: Sequence[str],
    save: Sequence[str],
    files: Sequence[Path],
    remove: str | None,
    output: Path | None,
    force: bool,
) -> None:
    is_file = bool(save) or (Path(source).suffix not in ("", ".py"))
    campaign = load(Path(source)) if is_file else assemble([], named_system(source).id)
    language, search = terminal.use(campaign.system), " ".join(words)
    own = foes.Library(campaign.system, language)
    if sum(map(bool, (save, files, remove, output))) > 1:
        flags = ("--save", "--import", "--remove", "--output")
        raise BadInput("give exactly one of: {flags}", flags=flags)
    if save:
        terminal.show(foes.save(own, [m for who in save for m in lineups.named(campaign, who)]))
    elif files:
        rosters = read_rosters(files, campaign.system.id)
        terminal.show(foes.take_in(own, rosters))
        for remark in (remark for roster in rosters for remark in roster.remarks):
            terminal.warn(remark)
    elif remove:
        terminal.show(Text("Removed: {names}", names=own.remove(remove)))
    elif output:
        form = _ROSTERS[ending_of(output, _ROSTERS)]
        check_output(output, own.path, force)
        found = foes.as_campaign(own, search)
        write_output(
            terminal, output, import_export.export_fighters(found, form, language.code, language)
        )
    elif members := foes.as_members(own.system, own.foes(search)):
        terminal.show(reference.profiles(members, language, terminal.console.width))
    else:
        terminal.show(Text("No foe is found."))
    listed = [foe.entrant.plain() | {"house": foe.is_house} for foe in own.foes(search)]
    terminal.emit({"rules": campaign.system.id, "file": str(own.path), "foes": listed})
