"""The danger of fights, for scripts. `file` is a roster, or a campaign with its present wounds."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Unpack

from scathe.api.campaign import File, Values, as_typed
from scathe.api.odds import Setup, Targeting, read_setup, read_simulation
from scathe.errors import unknown
from scathe.files.store import Store
from scathe.odds.danger import RISKS, Risk
from scathe.play.campaign import Campaign
from scathe.play.clock import Unit
from scathe.render import charts
from scathe.render.language import Language
from scathe.rules import System
from scathe.services import danger as rating
from scathe.services import danger_json, fitting
from scathe.services import recap as recapping
from scathe.services.loading import load
from scathe.services.odds import Axis, Simulation
from scathe.text import Text


class Outing(Setup, total=False):
    """The further keywords of `danger` and `fit`."""

    heroes: str | Sequence[str]
    unhurt: bool
    rest: tuple[int, Unit]
    """Between two fights, such as `(8, "hours")`."""
    care: Values
    healer: str
    helps: bool
    thresholds: Mapping[str, Sequence[int]]
    options: Values
    targeting: Targeting
    runs: int
    seed: int


@dataclass(frozen=True)
class Danger:
    """For the heroes, over all the fights and what follows them. `details` has the intervals."""

    word: str
    """`trivial`, `easy`, `risky`, `hard` or `deadly`"""
    wins_all: float
    any_falls: float
    any_dying_or_dead: float
    any_dead: float
    all_fall: float
    most_at_risk: str | None
    details: Mapping[str, Any] = field(repr=False)
    """All that `scathe danger --json` prints."""


@dataclass(frozen=True)
class Fit:
    reached: bool
    nearest: str
    settings: Mapping[str, Danger]
    """The nearest values on both sides of the wanted risk, the safer first."""
    details: Mapping[str, Any] = field(repr=False)
    """All that `scathe fit --json` prints."""


@dataclass(frozen=True)
class Recap:
    chances: Sequence[float]
    """That the heroes win: at the start, after each entry that changed somebody, and at the end."""
    details: Mapping[str, Any] = field(repr=False)
    """All that `scathe recap --json` prints."""
    _found: recapping.Recap = field(repr=False)
    _system: System = field(repr=False)

    def chart(self, form: charts.Format = "png", language: str = "en") -> bytes:
        return charts.recap_chart(self._found, Language(language, self._system), form)


def danger(file: File, /, *foes: str, **outing: Unpack[Outing]) -> Danger:
    """Against each of `foes` in turn: an encounter, a side, or fighters apart by commas."""
    campaign, how, simulation = _read(file, outing, rating.DEFAULT_RUNS)
    return _danger(rating.rate(campaign, foes, how, simulation))


def fit(
    file: File,
    /,
    *foes: str,
    risk: float,
    that: Risk = "falls",
    vary: str = "",
    values: Iterable[object] = (),
    **outing: Unpack[Outing],
) -> Fit:
    """The value of `vary`, such as `Wolf:count`, that comes nearest to a `risk` from 0 to 1."""
    if that not in RISKS:
        raise unknown(Text("value"), that, RISKS).under("that")
    campaign, how, simulation = _read(file, outing, fitting.DEFAULT_RUNS)
    axis = fitting.parse_axis(vary)
    axis = Axis(axis.key, tuple(map(as_typed, values)) or axis.values, axis.who)
    found = fitting.fit(campaign, foes, fitting.Wish(risk, that, axis), how, simulation)
    settings = {setting.value: _danger(setting.rating) for setting in found.settings}
    return Fit(found.is_reached, found.nearest.value, settings, danger_json.fit(found))


def recap(file: File, /, *, runs: int = recapping.DEFAULT_RUNS, seed: int | None = None) -> Recap:
    """Of a campaign's last fight."""
    store = Store(Path(file))
    found = recapping.recap(store.last_fight(), read_simulation(runs, seed))
    chances = [moment.wins.value for moment in found.moments]
    return Recap(chances, danger_json.recap(found), found, store.read().campaign.system)


def _read(file: File, given: Outing, runs: int) -> tuple[Campaign, rating.Outing, Simulation]:
    campaign, heroes = load(Path(file), options=given.get("options")), given.get("heroes", "")
    campaign = campaign.but(thresholds=campaign.thresholds.but(**given.get("thresholds", {})))
    outing = rating.Outing(
        heroes=heroes if isinstance(heroes, str) else ",".join(heroes),
        rest=given.get("rest"),
        care=given.get("care", {}),
        healer=given.get("healer", ""),
        helps=given.get("helps", True),
        setup=read_setup(given, Outing),
    )
    targeting = given.get("targeting", "random")
    simulation = read_simulation(given.get("runs", runs), given.get("seed"), targeting)
    return rating.unhurt(campaign) if given.get("unhurt") else campaign, outing, simulation


def _danger(found: rating.Rating) -> Danger:
    details = danger_json.rating(found)
    names = (name for name in Danger.__annotations__ if name != "details")
    return Danger(**{name: details[name] for name in names}, details=details)
