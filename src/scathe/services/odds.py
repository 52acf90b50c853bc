"""The odds of an attack, a duel or a battle, and how they move with the rules and the fighters.

Each function takes a campaign, as `loading.load` gives it from a roster or a campaign file, and
counts with the fighters' present wounds and effects. `as_json` takes any of the results.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import product
from math import prod

from msgspec.structs import replace

from scathe import limits
from scathe.dice.entered import named
from scathe.dice.seeded import fresh_seed
from scathe.errors import BadInput, Forbidden, excerpt
from scathe.files.vocabulary import roll_called
from scathe.odds.attack import Attempt, attack_odds
from scathe.odds.contest import Contest, Simulation
from scathe.odds.results import (
    AttackOdds,
    Axis,
    Case,
    Change,
    Comparison,
    Estimate,
    FightOdds,
    Odds,
    Progress,
    Sampling,
    Sweep,
    Variant,
    Worth,
    unwatched,
)
from scathe.odds.serialise import as_json, is_same_fight
from scathe.play.acting import Act, scene_of
from scathe.play.campaign import Campaign, Who, naming
from scathe.rules import Outcome, Whole
from scathe.services import lineups
from scathe.services.lineups import Setup
from scathe.text import Text, typed, verbatim
from scathe.turns.acting import read_details
from scathe.turns.lines import Targeting

__all__ = [
    "AttackOdds",
    "Axis",
    "Change",
    "Comparison",
    "Estimate",
    "FightOdds",
    "Odds",
    "Progress",
    "Setup",
    "Simulation",
    "Sweep",
    "Targeting",
    "Variant",
    "Worth",
    "as_json",
    "attack",
    "battle",
    "compare",
    "duel",
    "parse_values",
    "preview",
    "sweep",
    "worth",
]

MOST_CASES = 400
_ATTACK_PATHS, _PREVIEW_PATHS = 100_000, 4_000
_PREVIEW = Sampling(runs=1_000, seed=0)
_RANGE = re.compile(r"([+-]?[0-9]{1,9})(?:\.{2,3}|(?<=[0-9])-)([+-]?[0-9]{1,9})(?:/([0-9]{1,9}))?")
_BY_DEFAULT, _PLAINLY = Simulation(), Setup()


def attack(
    campaign: Campaign,
    attacker: Who,
    target: Who,
    details: Mapping[str, object] | None = None,
    *,
    rolls: Mapping[str, str] | None = None,
    overrule: bool = False,
    simulation: Simulation = _BY_DEFAULT,
    progress: Progress = unwatched,
) -> AttackOdds:
    """One attack outside any fight. `rolls` are taken as rolled, such as {"attack": "15"}."""
    campaign = lineups.without_fight(campaign)
    campaign, names = lineups.with_duellists(campaign, *map(campaign.member, (attacker, target)))
    given = {
        roll_called(campaign.system, name).name: words for name, words in (rolls or {}).items()
    }
    with _attempted(campaign, Act(names[0], "attack", names[1], details or {})) as attempt:
        attempt = attempt._replace(rolls=given, overrule=overrule)
        odds = attack_odds(
            campaign.system, attempt, _ATTACK_PATHS, sampling_of(simulation), progress
        )
    options, health = campaign.options, campaign.system.health
    return replace(
        odds,
        options={k: options.keys[k].typed(getattr(options, k)) for k in options.plain()},
        hurt=tuple(name for name in names if health(campaign.member(name).fighter) < 1),
    )


def preview(campaign: Campaign, act: Act) -> AttackOdds | None:
    """That very action as the table now stands, at once; None if it attacks nobody.

    It counts as if the game master overruled whatever the rules have against it.
    """
    with _attempted(campaign, act) as attempt:
        odds = attack_odds(campaign.system, attempt, _PREVIEW_PATHS, _PREVIEW, unwatched)
    no_attack = odds.outcomes.get(Outcome.NO_ATTACK)
    return None if no_attack and no_attack.value == 1 else odds


@contextmanager
def _attempted(campaign: Campaign, act: Act) -> Iterator[Attempt]:
    action, actor, target = act.cast(campaign)
    names, scene = (actor.name, target.name), scene_of(campaign, actor, target)
    try:
        with naming(actor, target):
            yield Attempt(names, scene, action, read_details(action, act.details, scene), {}, True)
    except Forbidden as objection:
        reason = objection.cause.values.get("reason")
        reason = named(reason if isinstance(reason, Text) else objection.cause, *names)
        raise Forbidden("{reason}", reason=reason) from None


def duel(
    campaign: Campaign,
    first: Who,
    second: Who,
    *,
    setup: Setup = _PLAINLY,
    simulation: Simulation = _BY_DEFAULT,
    progress: Progress = unwatched,
) -> FightOdds:
    """Exact unless it has too many states. One who is named twice meets their double."""
    campaign, names = lineups.with_duellists(campaign, *map(campaign.member, (first, second)))
    campaign = lineups.with_tactics(campaign, setup.tactics)
    return _fought([(campaign, lineups.duel_of(campaign, names, setup))], simulation, progress)[0]


def battle(
    campaign: Campaign,
    sides: Sequence[str] = (),
    *,
    setup: Setup = _PLAINLY,
    simulation: Simulation = _BY_DEFAULT,
    progress: Progress = unwatched,
) -> FightOdds:
    """Each of `sides` is a side's name, an encounter, or fighters apart by commas.

    By default, all who are present fight for their own sides.
    """
    campaign = lineups.with_tactics(campaign, setup.tactics)
    contest = lineups.battle_of(
        campaign, lineups.sides_of(campaign, sides), simulation.targeting, setup
    )
    return _fought([(campaign, contest)], simulation, progress)[0]


def compare(
    campaign: Campaign,
    variants: Sequence[Variant],
    between: Sequence[str] = (),
    *,
    setup: Setup = _PLAINLY,
    simulation: Simulation = _BY_DEFAULT,
    progress: Progress = unwatched,
) -> Comparison:
    """The fight as it is, and then under each variant.

    It is a duel if `between` comes to one fighter against one, and else a battle of those sides.
    """
    if not variants:
        raise BadInput("name at least one variant to compare").under("variant")
    labels = [verbatim(v.name or " ".join(map(str, v.changes))) for v in variants]
    changes = [(), *(variant.changes for variant in variants)]
    odds = _Study(campaign, between, setup).run(changes, simulation, progress)
    return Comparison(_cases([Text("as it is"), *labels], changes, odds))


def sweep(
    campaign: Campaign,
    axes: Sequence[Axis],
    between: Sequence[str] = (),
    *,
    setup: Setup = _PLAINLY,
    simulation: Simulation = _BY_DEFAULT,
    progress: Progress = unwatched,
) -> Sweep:
    """The fight, as in `compare`, for every value on one axis or every pair of values on two."""
    if not 1 <= len(axes) <= 2 or not all(axis.values for axis in axes):
        raise BadInput("vary one or two values").under("vary")
    _check_count(prod(len(axis.values) for axis in axes))
    study, labels, spelt = _Study(campaign, between, setup), [], []
    for axis in axes:
        key, who = lineups.key_of(campaign, axis.key, axis.who), axis.who and study.spelt(axis.who)
        labels.append(Text("{key} of {who}", key=key.label, who=who) if who else key.label)
        spelt.append(Axis(key.name, axis.values, who))
    if len({(axis.who, axis.key) for axis in spelt}) < len(spelt):
        raise BadInput("the same value is varied twice").under("vary")
    grid = list(product(*([Change(a.key, value, a.who) for value in a.values] for a in spelt)))
    titles = [verbatim(" ".join(map(str, changes))) for changes in grid]
    cases = _cases(titles, grid, study.run(grid, simulation, progress))
    return Sweep(tuple(spelt), tuple(labels), cases)


def worth(
    campaign: Campaign,
    who: str = "",
    between: Sequence[str] = (),
    *,
    setup: Setup = _PLAINLY,
    simulation: Simulation = _BY_DEFAULT,
    progress: Progress = unwatched,
) -> Worth:
    """One more point in each number that the roster gives for a fighter, or for all of a side.

    By default that is the first side of the fight. The most valuable point comes first.
    """
    study = _Study(campaign, between, setup)
    sides = lineups.sides_of(study.campaign, study.between)
    members = lineups.named(study.campaign, who) if who else next(iter(sides.values()), [])
    side = next((side for side, all_ in sides.items() if all(m in all_ for m in members)), None)
    if side is None:
        raise BadInput("“{who}” is not on one side of this fight", who=excerpt(who))
    points: dict[Text, tuple[Change, ...]] = {}
    for name, key in campaign.system.profile.keys.items():
        having = [member for member in members if member.fighter.profile.has(name)]
        if isinstance(key, Whole) and having:
            more = [Change(name, str(getattr(m.fighter.profile, name) + 1), m.name) for m in having]
            if study.allows(more):
                points[key.label] = tuple(more)
    base, *odds = study.run([(), *points.values()], simulation, progress)
    if side not in base.wins:
        raise BadInput("“{who}” is not on one side of this fight", who=excerpt(who or side))
    cases = tuple(map(Case, points, points.values(), odds))
    found = Worth(study.spelt(who) if who else side, side, base, cases)
    return replace(found, cases=tuple(sorted(cases, key=lambda case: -found.gain(case).value)))


def _cases(
    labels: Sequence[Text], changes: Sequence[tuple[Change, ...]], found: Sequence[FightOdds]
) -> tuple[Case, ...]:
    alike = [False, *(is_same_fight(found[0], odds) for odds in found[1:])]
    return tuple(map(Case, labels, changes, found, alike))


def parse_values(words: str) -> tuple[str, ...]:
    """The values of an axis: `2..8`, in steps `10..30/5`, or a list. Where the values have commas
    of their own, semicolons part them."""
    if span := _RANGE.fullmatch(typed(words)):
        first, last, step = int(span[1]), int(span[2]), max(1, int(span[3] or 1))
        numbers = range(first, last + 1, step) if first <= last else range(first, last - 1, -step)
        _check_count(len(numbers))
        return tuple(map(str, numbers))
    values = (value.strip() for value in words.split(";" if ";" in words else ","))
    return tuple(dict.fromkeys(filter(None, values)))


class _Study:
    """One fight, to be run under several sets of changes."""

    def __init__(self, campaign: Campaign, between: Sequence[str], setup: Setup) -> None:
        groups = [lineups.named(campaign, words) for words in between]
        groups = groups or list(lineups.sides_of(campaign, ()).values())
        self.is_duel = [len(members) for members in groups] == [1, 1]
        if self.is_duel:
            campaign, between = lineups.with_duellists(campaign, groups[0][0], groups[1][0])
        self.campaign = lineups.with_tactics(campaign, setup.tactics)
        self.between, self._setup = between, setup

    def spelt(self, who: str) -> str:
        return next(iter(lineups.sides_of(self.campaign, [who])))

    def allows(self, changes: Sequence[Change]) -> bool:
        try:
            lineups.changed(self.campaign, changes)
        except BadInput:
            return False
        return True

    def run(
        self, cases: Sequence[Sequence[Change]], simulation: Simulation, progress: Progress
    ) -> list[FightOdds]:
        _check_count(len(cases))
        is_duel = self.is_duel and not any(lineups.is_count(c) for case in cases for c in case)
        contests = [self._contest(changes, is_duel, simulation.targeting) for changes in cases]
        if len({tuple(contest.sides) for _, contest in contests}) > 1:
            raise BadInput("with some of these values, a whole side is down before the fight")
        return _fought(contests, simulation, progress)

    def _contest(
        self, changes: Sequence[Change], is_duel: bool, targeting: Targeting
    ) -> tuple[Campaign, Contest]:
        campaign = lineups.changed(self.campaign, changes)
        if is_duel:
            return campaign, lineups.duel_of(campaign, self.between, self._setup)
        sides = lineups.sides_of(campaign, self.between)
        campaign, sides, setup = lineups.recounted(campaign, sides, changes, self._setup)
        return campaign, lineups.battle_of(campaign, sides, targeting, setup)


def _fought(
    contests: Sequence[tuple[Campaign, Contest]], simulation: Simulation, progress: Progress
) -> list[FightOdds]:
    from scathe.odds.fights import FightSolver  # NumPy takes a tenth of a second to import

    solver = FightSolver(contests[0][0].system, simulation, sampling_of(simulation))
    found: list[FightOdds] = []

    def overall(done: float) -> None:
        progress((len(found) + done) / len(contests))

    for campaign, contest in contests:
        if solver.simulates(contest):
            check_runs(simulation.runs * (len(contests) - len(found)))
        with naming(*campaign.members.values()):
            found.append(solver.odds(contest, overall))
    return found


def sampling_of(simulation: Simulation) -> Sampling:
    check_runs(simulation.runs)
    if simulation.seed is not None and simulation.seed < 0:
        fault = BadInput("must be at least {least}, not {number}", least=0, number=simulation.seed)
        raise fault.under("seed")
    return Sampling(simulation.runs, fresh_seed() if simulation.seed is None else simulation.seed)


def check_runs(runs: int) -> None:
    if runs < 1:
        raise BadInput("must be at least {least}, not {number}", least=1, number=runs).under("runs")
    if runs > limits.SIMULATED_FIGHTS:
        raise BadInput(
            "past the limit of {limit} simulated fights in one call", limit=limits.SIMULATED_FIGHTS
        ).under("runs")


def _check_count(cases: int) -> None:
    if cases > MOST_CASES:
        raise BadInput("past the limit of {limit} cases in one study", limit=MOST_CASES)
