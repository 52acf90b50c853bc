"""What the odds commands share: their flags, a progress bar, and the ways out for a result."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from time import monotonic
from typing import Any

import click

from scathe import limits
from scathe.cli.command import (
    FILE,
    Among,
    Number,
    approach_option,
    option,
    rules_option,
    seed_option,
    set_option,
    surprised_option,
)
from scathe.cli.outputs import check_output, ending_of, force_option, write_output
from scathe.cli.terminal import Terminal
from scathe.errors import BadInput, excerpt
from scathe.odds.contest import DEFAULT_RUNS
from scathe.play.campaign import Campaign
from scathe.render.charts import FORMATS, chart
from scathe.render.odds.csv import as_csv, is_ours
from scathe.render.odds.tables import report
from scathe.render.terminal.layout import glyphs_for
from scathe.render.terminal.odds import draw
from scathe.services.loading import load
from scathe.services.odds import Odds, Progress, Setup, Simulation, Targeting, as_json
from scathe.text import Text
from scathe.turns.lines import HOSTILE

MOST_CORES = 61  # as many processes as Windows can wait for
_QUIET_SECONDS = 0.7  # work that is done by then shows no bar
_CHARTS = {f".{form}": form for form in FORMATS}


class OddsSession:
    """The designer at a roster or a campaign, with the simulation as the flags have set it."""

    def __init__(
        self,
        terminal: Terminal,
        campaign: Campaign,
        simulation: Simulation,
        outputs: Sequence[Path],
        setup: Setup | None,
    ) -> None:
        self._settings = {"setup": setup} if setup else {}
        self.campaign, self._simulation = campaign, simulation
        self._terminal, self._outputs = terminal, outputs
        self._language = terminal.use(campaign.system)

    def answer(self, question: Callable[..., Odds], *arguments: object, **more: object) -> None:
        """Puts one of the questions of `services.odds`, and gives out its result."""
        terminal, language = self._terminal, self._language
        more |= self._settings
        with watched(terminal) as progress:
            result = question(
                self.campaign, *arguments, simulation=self._simulation, progress=progress, **more
            )
        console = terminal.console
        terminal.show(*draw(report(result, language), glyphs_for(console), console.width))
        for output in self._outputs:
            form = _CHARTS.get(output.suffix.lower())
            content = chart(result, language, form) if form else as_csv(result, language)
            write_output(terminal, output, content)
        terminal.emit(as_json(result))


@contextmanager
def watched(terminal: Terminal) -> Iterator[Progress]:
    if not terminal.aside.is_terminal:
        yield lambda done: None
        return
    from rich import progress as bars

    columns = "{task.description}", bars.BarColumn(), bars.TaskProgressColumn()
    bar = bars.Progress(
        *columns, bars.TimeRemainingColumn(), console=terminal.aside, transient=True
    )
    task = bar.add_task(terminal.language.say("Counting (Ctrl-C stops)"), total=1)
    quiet_until = monotonic() + _QUIET_SECONDS

    def show(done: float) -> None:
        if monotonic() > quiet_until:
            bar.start()
            bar.update(task, completed=done)

    try:
        yield show
    finally:
        bar.stop()


def _check_output(output: Path, source: Path, force: bool) -> None:
    is_chart = ending_of(output, [*_CHARTS, ".csv"]) in _CHARTS
    check_output(output, source, force, lambda first_line: is_chart or is_ours(first_line))


def with_odds_session(function: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the file argument, the shared flags and an `OddsSession`."""

    @wraps(function)
    def run(
        terminal: Terminal,
        file: Path,
        rules: str | None,
        options: Mapping[str, object],
        outputs: Sequence[Path],
        force: bool,
        unhurt: bool,
        runs: int,
        seed: int | None,
        targeting: str = Targeting.RANDOM,
        cores: int | None = None,
        simulate: bool = False,
        setup: Setup | None = None,
        **others: Any,
    ) -> None:
        campaign = load(file, rules, options, unhurt=unhurt)
        for output in outputs:
            _check_output(output, file, force)
        simulation = Simulation(
            runs=runs, seed=seed, targeting=Targeting(targeting), cores=cores, always=simulate
        )
        function(OddsSession(terminal, campaign, simulation, outputs, setup), **others)

    flags = [
        click.argument("file", type=FILE),
        set_option,
        option("--unhurt", is_flag=True, about=Text("Leave out a campaign's present wounds.")),
        option(
            "-o",
            "--output",
            "outputs",
            type=FILE,
            multiple=True,
            metavar="OUT",
            about=Text("Also write a chart (.png .svg .pdf) or a table (.csv). Repeatable."),
        ),
        force_option,
        option(
            "--runs",
            type=Number(1, limits.SIMULATED_FIGHTS),
            default=DEFAULT_RUNS,
            about=Text("How often to simulate what is not exact; by default {n}.", n=DEFAULT_RUNS),
        ),
        seed_option,
        rules_option,
    ]
    for add in reversed(flags):
        add(run)
    return run


def with_setup(function: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the flags for tactics and for how the fight begins, as one `setup`."""

    @wraps(function)
    def run(
        *arguments: Any,
        tactic: Sequence[str],
        surprised: Sequence[str],
        approach: int | None,
        from_here: bool,
        **others: Any,
    ) -> None:
        if from_here and others.get("unhurt"):
            raise BadInput("give either --from-here or --unhurt")
        tactics = tuple(map(_tactic, tactic))
        setup = Setup(tactics=tactics, surprised=surprised, approach=approach, from_here=from_here)
        function(*arguments, setup=setup, **others)

    flags = [
        option(
            "--tactic",
            multiple=True,
            metavar="NAME:LINE",
            about=Text(
                "One line of the tactic of a fighter or side, such as “Mira:quick-attack if "
                "foe.penalty <= -2”, “foes:flee if health <= 40%” or “Mira:best”. Repeatable."
            ),
        ),
        surprised_option,
        approach_option,
        option(
            "--from-here",
            is_flag=True,
            about=Text("Go on from the campaign's fight as it stands."),
        ),
    ]
    for add in reversed(flags):
        add(run)
    return run


def _tactic(words: str) -> tuple[str, str]:
    who, colon, line = words.partition(":")
    if not (colon and who.strip()):
        raise BadInput("“{found}” is not of the form NAME:LINE", found=excerpt(words)).at(
            "--tactic"
        )
    return who.strip(), line


targeting_option = option(
    "--targeting",
    type=Among([targeting.value for targeting in HOSTILE]),
    default=Targeting.RANDOM.value,
    about=Text(
        "Whom each attacks in a battle, unless their tactic says: any foe, the weakest, "
        "the strongest, or the first in the list."
    ),
)
cores_option = option(
    "--cores",
    type=Number(1, MOST_CORES),
    about=Text("How many cores to use; by default, all for a long run. The result is the same."),
)
simulate_option = option(
    "--simulate", is_flag=True, about=Text("Simulate a duel even where it could be exact.")
)
