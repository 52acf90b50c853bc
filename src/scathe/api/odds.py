"""The odds, for scripts. `file` is a roster, or a campaign with its present wounds."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from os import PathLike
from pathlib import Path
from typing import Any, Literal, TypedDict, Unpack

from scathe.api.campaign import File, Rolls, Values, as_typed
from scathe.errors import unknown
from scathe.rules import Outcome
from scathe.services import house_rules, odds
from scathe.services.loading import load
from scathe.text import Text
from scathe.turns.lines import HOSTILE
from scathe.turns.syntax import write_line

Targeting = Literal["random", "weakest", "strongest", "focused"]


class Setup(TypedDict, total=False):
    """The further keywords of each function that counts a fight."""

    tactics: Mapping[str, str | Sequence[str]]
    """A line or several, for each fighter or side."""
    surprised: str | Sequence[str]
    approach: int
    from_here: bool


@dataclass(frozen=True)
class AttackOdds:
    """One attack. The chances are fractions if `exact`."""

    exact: bool
    outcomes: Mapping[str, Fraction | float]
    """`miss`, `warded`, `absorbed` and `hit`"""
    harms: Mapping[str, Fraction | float]
    """The hits, from the lightest."""
    out_of_fight: Fraction | float
    details: Mapping[str, Any] = field(repr=False)
    """All that `scathe odds --json` prints."""


@dataclass(frozen=True)
class FightOdds:
    """A duel or a battle. If it is not `exact`, `details` has its runs, seed and intervals."""

    exact: bool
    wins: Mapping[str, float]
    """By the fighter's name in a duel, and by side in a battle."""
    both_down: float
    stalemate: float
    mean_rounds: float | None
    falls: Mapping[str, float]
    dies: Mapping[str, float]
    """Each fighter's risk of ending up dying or dead."""
    details: Mapping[str, Any] = field(repr=False)
    """All that `scathe duel --json` or `scathe battle --json` prints."""
    flees: Mapping[str, float] = field(default_factory=dict, repr=False)
    advice: Mapping[str, Sequence[str]] = field(default_factory=dict, repr=False)
    """For each fighter who plays `best`, lines that come close to it."""


def attack_odds(
    file: File,
    attacker: str,
    target: str,
    /,
    *,
    options: Values | None = None,
    rolls: Rolls | None = None,
    **details: object,
) -> AttackOdds:
    """`rolls` are taken as already rolled."""
    given = {name: as_typed(rolled) for name, rolled in (rolls or {}).items()}
    found = odds.attack(load(Path(file), options=options), attacker, target, details, rolls=given)
    usual = {outcome.value: Fraction(0) for outcome in Outcome if outcome is not Outcome.NO_ATTACK}
    return AttackOdds(
        exact=found.sampling is None,
        outcomes={**usual, **{o.value: _chance(chance) for o, chance in found.outcomes.items()}},
        harms={str(harm.label): _chance(chance) for harm, chance in found.harms},
        out_of_fight=_chance(found.out),
        details=odds.as_json(found),
    )


def duel(
    file: File,
    first: str,
    second: str,
    /,
    *,
    options: Values | None = None,
    runs: int | None = None,
    seed: int | None = None,
    **setup: Unpack[Setup],
) -> FightOdds:
    """Exact, unless it has too many states; only then do `runs` and `seed` matter."""
    campaign = load(Path(file), options=options)
    return _fight(
        odds.duel(
            campaign, first, second, setup=read_setup(setup), simulation=read_simulation(runs, seed)
        )
    )


def battle(
    file: File,
    /,
    *sides: str,
    options: Values | None = None,
    runs: int | None = None,
    seed: int | None = None,
    targeting: Targeting = "random",
    cores: int = 1,
    **setup: Unpack[Setup],
) -> FightOdds:
    """Simulated: these sides against each other, or else all sides."""
    simulation = read_simulation(runs, seed, targeting, cores)
    return _fight(
        odds.battle(
            load(Path(file), options=options), sides, setup=read_setup(setup), simulation=simulation
        )
    )


def compare(
    file: File,
    /,
    *between: str,
    variants: Sequence[Values | File],
    options: Values | None = None,
    runs: int | None = None,
    seed: int | None = None,
    **setup: Unpack[Setup],
) -> list[FightOdds]:
    """The fight between two fighters or sides as it is, and then under each variant.

    A variant's keys are options, or `FIGHTER:KEY` for a value of a fighter or of a side.
    A file of house rules is a variant too.
    """
    campaign, simulation = load(Path(file), options=options), read_simulation(runs, seed)
    changed = [
        house_rules.as_variant(Path(variant), campaign)
        if isinstance(variant, str | PathLike)
        else odds.Variant(
            tuple(odds.Change(_key(k), as_typed(v), _whose(k)) for k, v in variant.items())
        )
        for variant in variants
    ]
    found = odds.compare(campaign, changed, between, setup=read_setup(setup), simulation=simulation)
    return [_fight(case.odds) for case in found.cases]


def sweep(
    file: File,
    /,
    *between: str,
    vary: Mapping[str, Iterable[object]],
    options: Values | None = None,
    runs: int | None = None,
    seed: int | None = None,
    **setup: Unpack[Setup],
) -> list[FightOdds]:
    """The fight for each value of one key as in `compare`, or for each pair of values of two,
    in the order of `itertools.product`."""
    axes = [odds.Axis(_key(k), tuple(map(as_typed, v)), _whose(k)) for k, v in vary.items()]
    campaign, simulation = load(Path(file), options=options), read_simulation(runs, seed)
    found = odds.sweep(campaign, axes, between, setup=read_setup(setup), simulation=simulation)
    return [_fight(case.odds) for case in found.cases]


def read_setup(given: Setup, known: type = Setup) -> odds.Setup:
    if unexpected := given.keys() - known.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unexpected)!r}")
    tactics = given.get("tactics", {}).items()
    return odds.Setup(
        tactics=[(who, line) for who, lines in tactics for line in _listed(lines) or [""]],
        surprised=_listed(given.get("surprised", ())),
        approach=given.get("approach"),
        from_here=given.get("from_here", False),
    )


def _listed(words: str | Sequence[str]) -> Sequence[str]:
    return [words] if isinstance(words, str) else words


def _key(words: str) -> str:
    return words.rpartition(":")[2]


def _whose(words: str) -> str:
    return words.rpartition(":")[0]


def read_simulation(
    runs: int | None, seed: int | None, targeting: str = "random", cores: int = 1
) -> odds.Simulation:
    if targeting not in HOSTILE:
        raise unknown(Text("value"), targeting, HOSTILE).under("targeting")
    runs = odds.Simulation().runs if runs is None else runs
    return odds.Simulation(runs=runs, seed=seed, targeting=odds.Targeting(targeting), cores=cores)


def _chance(estimate: odds.Estimate) -> Fraction | float:
    return estimate.value if estimate.fraction is None else estimate.fraction


def _fight(found: odds.FightOdds) -> FightOdds:
    return FightOdds(
        exact=found.sampling is None,
        wins={side: chance.value for side, chance in found.wins.items()},
        both_down=found.all_down.value,
        stalemate=found.stalemate.value,
        mean_rounds=found.mean_rounds.value if found.mean_rounds else None,
        falls={fate.name: fate.falls.value for fate in found.fates},
        dies={fate.name: fate.dies.value for fate in found.fates},
        flees={fate.name: fate.flees.value for fate in found.fates},
        advice={n: [*map(write_line, a.advised.lines)] for a in found.advice for n in a.names},
        details=odds.as_json(found),
    )
