"""The game master's questions: `danger`, `fit` and `recap`."""

from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from pathlib import Path
from typing import Any, NamedTuple

import click

from scathe import limits
from scathe.cli.campaign_session import CampaignSession
from scathe.cli.command import (
    FILE,
    Among,
    Number,
    assignments,
    campaign_argument,
    command,
    option,
    rules_option,
    seed_option,
    set_option,
)
from scathe.cli.durations import read_duration
from scathe.cli.odds_session import targeting_option, watched, with_setup
from scathe.cli.outputs import check_output, ending_of, force_option, write_output
from scathe.cli.terminal import Terminal
from scathe.errors import BadInput
from scathe.files.database import is_database
from scathe.files.store import Store
from scathe.odds.danger import RISKS, Risk
from scathe.play.campaign import Campaign
from scathe.play.encounters import SetThresholds
from scathe.render import charts
from scathe.render.odds import danger as worded
from scathe.render.odds.tables import OddsReport
from scathe.render.terminal.layout import glyphs_for
from scathe.render.terminal.odds import draw
from scathe.services import danger as rating
from scathe.services import danger_json, fitting
from scathe.services import recap as recapping
from scathe.services.loading import load
from scathe.services.odds import Change, Setup, Simulation, Targeting
from scathe.text import Text

_CHARTS = {f".{form}": form for form in charts.FORMATS}
_Function = Callable[..., None]


class _Question(NamedTuple):
    file: Path
    campaign: Campaign
    outing: rating.Outing
    simulation: Simulation


def _runs_option(default: int) -> Callable[[_Function], _Function]:
    about = Text("How often to simulate; by default {n}.", n=default)
    return option("--runs", type=Number(1, limits.SIMULATED_FIGHTS), default=default, about=about)


def _with_question(function: _Function) -> _Function:
    """Gives a command the file argument, the flags about the party, and a `_Question`."""

    @wraps(function)
    def run(
        terminal: Terminal,
        file: Path,
        rules: str | None,
        options: Mapping[str, object],
        unhurt: bool,
        heroes: str,
        rest: str | None,
        care: Sequence[str],
        healer: str,
        no_help: bool,
        threshold: Sequence[str],
        setup: Setup,
        runs: int,
        seed: int | None,
        targeting: str,
        **others: Any,
    ) -> None:
        campaign = load(file, rules, options)
        terminal.use(campaign.system)
        campaign = campaign.but(thresholds=campaign.thresholds.but(**dict(assignments(threshold))))
        outing = rating.Outing(
            heroes=heroes,
            rest=None if rest is None else read_duration(rest),
            care=dict(assignments(care)),
            healer=healer,
            helps=not no_help,
            setup=setup,
        )
        simulation = Simulation(runs=runs, seed=seed, targeting=Targeting(targeting))
        campaign = rating.unhurt(campaign) if unhurt else campaign
        function(terminal, _Question(file, campaign, outing, simulation), **others)

    flags = [
        click.argument("file", type=FILE),
        option(
            "--heroes",
            default="",
            metavar="NAMES",
            about=Text("A side, or fighters apart by commas; by default, all heroes."),
        ),
        option("--unhurt", is_flag=True, about=Text("Leave out a campaign's present wounds.")),
        option(
            "--rest",
            metavar="TIME",
            about=Text("First aid and a rest between two fights, such as “8 hours”."),
        ),
        option(
            "--care",
            multiple=True,
            metavar="KEY=VALUE",
            about=Text("For that rest, with the keys of “scathe rest”. Repeatable."),
        ),
        option(
            "--healer",
            default="",
            metavar="NAME",
            about=Text("Who tends the hurt; by default, the best of those who stand."),
        ),
        option("--no-help", is_flag=True, about=Text("Nobody helps the hurt.")),
        option(
            "--threshold",
            multiple=True,
            metavar="falls|dies=A,B,C,D",
            about=Text("The percentages from which it is easy, risky, hard and deadly."),
        ),
        set_option,
        targeting_option,
        seed_option,
        rules_option,
    ]
    for add in reversed(flags):
        add(run)
    return run


def _show(terminal: Terminal, report: OddsReport) -> None:
    terminal.show(*draw(report, glyphs_for(terminal.console), terminal.console.width))


@command(
    Text(
        "How dangerous a fight is for the heroes, or several in a row. Each FOES is an encounter, "
        "a side, or fighters apart by commas. Without any, all are rated side by side."
    ),
    "scathe danger saga.scathe Ford",
    'scathe danger party.toml Ford "Ork 1,Grimbart" --rest "8 hours" --heroes Mira,Fenn',
    "scathe danger saga.scathe --from-here",
)
@with_setup
@_with_question
@click.argument("foes", nargs=-1, metavar="[FOES]...")
@_runs_option(rating.DEFAULT_RUNS)
def danger(terminal: Terminal, question: _Question, foes: Sequence[str]) -> None:
    _, campaign, outing, simulation = question
    if foes or outing.setup.from_here:
        with watched(terminal) as progress:
            found = rating.rate(campaign, foes, outing, simulation, progress)
        _show(terminal, worded.report(found, terminal.language))
        terminal.emit(danger_json.rating(found))
    else:
        with watched(terminal) as progress:
            ratings = rating.rate_each(campaign, outing, simulation, progress)
        _show(terminal, worded.side_by_side(ratings, terminal.language))
        terminal.emit({"encounters": [danger_json.rating(found) for found in ratings]})


@command(
    Text("Find how many foes, or what value of theirs, bring the heroes a wanted risk."),
    "scathe fit saga.scathe Wolves --risk 20",
    "scathe fit saga.scathe Ford --vary Ork:melee=1..9 --risk 1/20 --that dies",
    'scathe fit saga.scathe Wolves --risk 20 --prepare "The pack"',
)
@with_setup
@_with_question
@click.argument("foes", nargs=-1, required=True, metavar="FOES...")
@option("--risk", required=True, metavar="PERCENT", about=Text("The wanted chance, such as 20."))
@option(
    "--that",
    type=Among(RISKS),
    default="falls",
    about=Text("What it is the chance of; by default, that a hero falls."),
)
@option(
    "--vary",
    default="",
    metavar="NAME[:KEY[=VALUES]]",
    about=Text("Whose value to vary; by default, the count of the most numerous foes."),
)
@option(
    "--prepare",
    metavar="NAME",
    about=Text("Add the nearest setting to the campaign, as an encounter of this name."),
)
@_runs_option(fitting.DEFAULT_RUNS)
def fit(
    terminal: Terminal,
    question: _Question,
    foes: Sequence[str],
    risk: str,
    that: Risk,
    vary: str,
    prepare: str | None,
) -> None:
    file, campaign, outing, simulation = question
    if prepare is not None and not is_database(file):
        raise BadInput("an encounter is prepared in a campaign, not in a roster").at("--prepare")
    wish = fitting.Wish(fitting.parse_chance(risk), that, fitting.parse_axis(vary))
    with watched(terminal) as progress:
        found = fitting.fit(campaign, foes, wish, outing, simulation, progress)
    _show(terminal, worded.fit_report(found, terminal.language))
    if prepare is not None:
        if not found.is_reached:
            raise BadInput("no setting reaches this risk, so none is prepared").at("--prepare")
        change = Change(found.wish.axis.key, found.nearest.value, found.wish.axis.who)
        session = CampaignSession(terminal, file)
        entry = session.table.do(fitting.preparing(session.campaign, foes, change, prepare))
        terminal.show("", entry.title)
    terminal.emit(danger_json.fit(found))


@command(
    Text("Set the percentages from which an encounter is easy, risky, hard and deadly."),
    "scathe thresholds saga.scathe falls=10,30,60,90 dies=1,3,10,25",
)
@campaign_argument
@click.argument("values", nargs=-1, metavar="[falls|dies=A,B,C,D]...")
def thresholds(terminal: Terminal, campaign: Path, values: Sequence[str]) -> None:
    session = CampaignSession(terminal, campaign)
    if values:
        session.table.do(SetThresholds(dict(assignments(values))))
    now = session.table.read().campaign.thresholds
    terminal.show(worded.scale(now))
    terminal.emit(now.plain(defaults=True))


@command(
    Text("How the heroes' chance to win moved in the last fight, and what moved it most."),
    "scathe recap saga.scathe -o fight.png",
)
@campaign_argument
@option(
    "-o",
    "--output",
    "outputs",
    type=FILE,
    multiple=True,
    metavar="OUT",
    about=Text("Also write a chart (.png .svg .pdf). Repeatable."),
)
@force_option
@_runs_option(recapping.DEFAULT_RUNS)
@seed_option
def recap(
    terminal: Terminal,
    campaign: Path,
    outputs: Sequence[Path],
    force: bool,
    runs: int,
    seed: int | None,
) -> None:
    store, forms = Store(campaign), [_CHARTS[ending_of(output, _CHARTS)] for output in outputs]
    language = terminal.use(store.read().campaign.system)
    for output in outputs:
        check_output(output, campaign, force, lambda first_line: True)
    with watched(terminal) as progress:
        found = recapping.recap(store.last_fight(), Simulation(runs=runs, seed=seed), progress)
    _show(terminal, worded.recap_report(found, language))
    for output, form in zip(outputs, forms, strict=True):
        write_output(terminal, output, charts.recap_chart(found, language, form))
    terminal.emit(danger_json.recap(found))
