"""What the odds commands share: their flags, a progress bar, and the ways out for a result."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from time import monotonic
from typing import Any

import click

from scathe import limits
from scathe.cli.command import FILE, Among, Number, option, rules_option, seed_option, set_option
from scathe.cli.outputs import check_output, ending_of, force_option, write_output
from scathe.cli.terminal import Terminal
from scathe.odds.contest import DEFAULT_RUNS
from scathe.play.campaign import Campaign
from scathe.render.charts import FORMATS, chart
from scathe.render.odds.csv import as_csv, is_ours
from scathe.render.odds.tables import report
from scathe.render.terminal.layout import glyphs_for
from scathe.render.terminal.odds import draw
from scathe.services.loading import load
from scathe.services.odds import Odds, Progress, Simulation, Targeting, as_json
from scathe.text import Text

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
    ) -> None:
        self.campaign, self._simulation = campaign, simulation
        self._terminal, self._outputs = terminal, outputs
        self._language = terminal.use(campaign.system)

    def answer(self, question: Callable[..., Odds], *arguments: object, **more: object) -> None:
        """Puts one of the questions of `api.odds`, and gives out its result."""
        terminal, language = self._terminal, self._language
        with self._watched() as progress:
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
    def _watched(self) -> Iterator[Progress]:
        if not self._terminal.aside.is_terminal:
            yield lambda done: None
            return
        from rich import progress as bars

        columns = "{task.description}", bars.BarColumn(), bars.TaskProgressColumn()
        bar = bars.Progress(
            *columns, bars.TimeRemainingColumn(), console=self._terminal.aside, transient=True
        )
        task = bar.add_task(self._language.say("Counting (Ctrl-C stops)"), total=1)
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
    """Gives a command the file argument and the shared flags, and calls it with a `OddsSession`."""

    @wraps(function)
    def sit(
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
        **others: Any,
    ) -> None:
        campaign = load(file, rules, options, unhurt=unhurt)
        for output in outputs:
            _check_output(output, file, force)
        simulation = Simulation(
            runs=runs, seed=seed, targeting=Targeting(targeting), cores=cores, always=simulate
        )
        function(OddsSession(terminal, campaign, simulation, outputs), **others)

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
        add(sit)
    return sit


targeting_option = option(
    "--targeting",
    type=Among([targeting.value for targeting in Targeting]),
    default=Targeting.RANDOM.value,
    about=Text("Whom each attacks in a battle: any foe, the weakest, or the first in the list."),
)
cores_option = option(
    "--cores",
    type=Number(1, MOST_CORES),
    about=Text("How many cores to use; by default, all for a long run. The result is the same."),
)
simulate_option = option(
    "--simulate", is_flag=True, about=Text("Simulate a duel even where it could be exact.")
)
