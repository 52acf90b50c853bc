"""What the pages ask about danger, and the work that is handed to `jobs` for it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from scathe.errors import BadInput
from scathe.files.store import Store
from scathe.odds.danger import Danger, Risk, Series
from scathe.odds.results import Sampling
from scathe.play.campaign import Campaign
from scathe.play.clock import Unit
from scathe.render import charts
from scathe.render.language import Language
from scathe.rules.registry import load_system
from scathe.services import danger, fitting, recap
from scathe.services.loading import load
from scathe.services.odds import Progress, Simulation, Targeting

SEED = 1  # so that a figure changes only with the fight
STEPS = (30, 500, 3_000)  # the runs of an estimate, as it is refined
LIVE_STEPS = (60, 1_000)
RECAP_RUNS = 500


@dataclass(frozen=True)
class Question:
    """The heroes against each of `foes` in turn. A fit also has a `risk`, in per cent."""

    foes: Sequence[str] = ()
    unhurt: bool = False
    amount: int = 0
    unit: Unit = "hours"
    healer: str = ""
    care: Mapping[str, Any] = field(default_factory=dict)
    risk: str = ""
    that: Risk = "falls"
    vary: str = ""

    @property
    def fights(self) -> list[str]:
        return [name for name in self.foes if name]

    def of(self, campaign: Campaign) -> Campaign:
        return danger.unhurt(campaign) if self.unhurt else campaign

    @property
    def outing(self) -> danger.Outing:
        care = {key: value for key, value in self.care.items() if value}
        rest = (self.amount, self.unit) if self.amount else None
        return danger.Outing(rest=rest, care=care, healer=self.healer)

    def series(self, campaign: Campaign) -> Series:
        return danger.series_of(self.of(campaign), self.fights, self.outing, Targeting.RANDOM)

    def stamp(self, campaign: Campaign) -> str:
        """Changes whenever the answer may."""
        try:
            grounds: object = self.series(campaign), campaign.thresholds
        except BadInput as fault:
            grounds = str(fault)
        return f"{hash((grounds, repr(self))) % 2**64:x}"


def rated(rules: str, series: Series, runs: int, heals: bool, progress: Progress) -> Danger:
    return danger.danger_of(load_system(rules), series, Sampling(runs, SEED), progress, heals=heals)


def fitted(path: Path, question: Question, progress: Progress) -> fitting.Fit:
    chance, axis = fitting.parse_chance(question.risk), fitting.parse_axis(question.vary)
    wish = fitting.Wish(chance, question.that, axis)
    campaign, simulation = question.of(load(path)), Simulation(runs=fitting.DEFAULT_RUNS, seed=SEED)
    return fitting.fit(campaign, question.fights, wish, question.outing, simulation, progress)


def recapped(path: Path, progress: Progress) -> recap.Recap:
    simulation = Simulation(runs=RECAP_RUNS, seed=SEED)
    return recap.recap(Store(path).last_fight(), simulation, progress)


def chart(found: recap.Recap, code: str, rules: str, form: charts.Format, _: Progress) -> bytes:
    return charts.recap_chart(found, Language(code, load_system(rules)), form)
