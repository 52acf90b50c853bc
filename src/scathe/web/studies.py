"""The work that is handed to `jobs`: a study for the lab, its chart, the forecast, and sheets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from scathe.errors import BadInput
from scathe.odds.contest import DEFAULT_RUNS
from scathe.play.campaign import Campaign
from scathe.play.options import with_options
from scathe.play.rest import Forecast, Nursing, forecast
from scathe.play.roster import Copies, Identity
from scathe.render import charts
from scathe.render.language import Language
from scathe.render.sheets import sheets
from scathe.render.sheets.handout import handout
from scathe.rules.registry import load_system
from scathe.services import odds
from scathe.services.house_rules import differences
from scathe.services.lineups import Setup
from scathe.services.loading import assemble, load, read_rosters
from scathe.turns.syntax import split_lines

Kind = Literal["attack", "duel", "battle", "compare", "sweep", "worth"]

OPTION_MARK = "option:"
_TACTIC = Identity.tactic.name
_OF_ANY_FIGHTER = (_TACTIC, Copies.count.name)


@dataclass(frozen=True)
class Variant:
    """Other options, or another tactic for `who`, to compare with."""

    options: Mapping[str, Any] = field(default_factory=dict)
    name: str = ""
    who: str = ""
    tactic: str = ""


@dataclass(frozen=True)
class Tactic:
    """The lines by which a fighter or a side fights, in place of their own."""

    who: str = ""
    tactic: str = ""


@dataclass(frozen=True)
class Axis:
    """An option, or a key of `who`, and its values: `2..8`, `10..30/5`, or a list.

    Where both have that name, `option:NAME` means the option, whoever is named.
    For the key `tactic`, each line of `tactic` is a value.
    """

    key: str = ""
    values: str = ""
    who: str = ""
    tactic: str = ""


@dataclass(frozen=True)
class Study:
    """`first` against `second`, each of them names of fighters, sides or encounters.

    An `attack` takes `details`, `compare` takes `variants`, and `sweep` one or two `axes`.
    `worth` is that of one more point in each value of `first`. With `from_here` the fight in
    progress goes on, and `unhurt` has no bearing.
    """

    kind: Kind
    first: Sequence[str]
    second: Sequence[str]
    details: Mapping[str, Any] = field(default_factory=dict)
    variants: Sequence[Variant] = ()
    axes: Sequence[Axis] = ()
    options: Mapping[str, Any] = field(default_factory=dict)
    unhurt: bool = False
    runs: int = DEFAULT_RUNS
    seed: int | None = None
    targeting: Literal["random", "weakest", "strongest", "focused"] = "random"
    tactics: Sequence[Tactic] = ()
    surprised: Sequence[str] = ()
    approach: int = 0
    from_here: bool = False


def answer(path: Path, study: Study, progress: odds.Progress) -> odds.Odds:
    is_unhurt = study.unhurt and not study.from_here
    campaign = assemble(read_rosters([path])) if is_unhurt else load(path)
    changed = differences(campaign.options, study.options)
    campaign = with_options(campaign, campaign.options.but(**changed))
    first, second = between = ", ".join(study.first), ", ".join(study.second)
    targeting = odds.Targeting(study.targeting)
    simulation = odds.Simulation(runs=study.runs, seed=study.seed, targeting=targeting)
    how: dict[str, Any] = {"simulation": simulation, "progress": progress}
    if study.kind == "attack":
        return odds.attack(campaign, first, second, study.details, **how)
    how["setup"] = Setup(
        tactics=[(each.who, each.tactic) for each in study.tactics if each.tactic],
        surprised=study.surprised,
        approach=study.approach,
        from_here=study.from_here,
    )
    match study.kind:
        case "duel":
            return odds.duel(campaign, first, second, **how)
        case "battle":
            return odds.battle(campaign, between, **how)
        case "compare":
            return odds.compare(campaign, _variants(campaign, study.variants), between, **how)
        case "sweep":
            return odds.sweep(campaign, _axes(campaign, study.axes), between, **how)
        case "worth":
            return odds.worth(campaign, first, between, **how)


def _variants(campaign: Campaign, variants: Sequence[Variant]) -> list[odds.Variant]:
    found = []
    for number, variant in enumerate(variants, 1):
        try:
            changed = differences(campaign.options, variant.options)
            if not (changed or variant.tactic):
                raise BadInput("change at least one option, or give a tactic")
        except BadInput as fault:
            raise fault.under(str(number)).under("variants") from None
        changes = [odds.Change(name, value) for name, value in changed.items()]
        if variant.tactic:
            changes.append(
                odds.Change(_TACTIC, "; ".join(split_lines(variant.tactic)), variant.who)
            )
        found.append(odds.Variant(tuple(changes), variant.name))
    return found


def _axes(campaign: Campaign, axes: Sequence[Axis]) -> list[odds.Axis]:
    found = []
    for number, axis in enumerate(axes, 1):
        if not axis.key:
            continue
        try:
            lines = split_lines(axis.tactic) if axis.key == _TACTIC else ()
            if not (values := tuple(lines) or odds.parse_values(axis.values)):
                raise BadInput("a value is needed")
        except BadInput as fault:
            raise fault.under("values").under(str(number)).under("axes") from None
        is_personal = axis.key in _OF_ANY_FIGHTER or campaign.system.profile.find(axis.key)
        key = axis.key.removeprefix(OPTION_MARK)
        found.append(odds.Axis(key, values, axis.who if is_personal and key == axis.key else ""))
    return found


def chart(result: odds.Odds, code: str, rules: str, form: charts.Format, _: odds.Progress) -> bytes:
    return charts.chart(result, Language(code, load_system(rules)), form)


def wound_sheets(
    path: Path, code: str, fighters: Sequence[int], layout: Mapping[str, Any], _: odds.Progress
) -> bytes:
    campaign = load(path)
    return sheets(campaign, Language(code, campaign.system), fighters, **layout)


def house_rules_handout(path: Path, code: str, paper: str, _: odds.Progress) -> bytes:
    return handout(load(path), Language(code), paper)


def outlook(path: Path, nursing: Sequence[Nursing], _: odds.Progress) -> list[Forecast]:
    return forecast(load(path), nursing)
