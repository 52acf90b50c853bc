"""The odds of one action, by running it once for each way in which its dice can fall."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from scathe import limits
from scathe.dice import Dice, PoolDie, Roll
from scathe.dice.entered import Answer, EnteredDice
from scathe.dice.enumerated import TooManyPaths, outcomes
from scathe.dice.notation import USUAL_DIE
from scathe.dice.protocol import EndlessRule, T
from scathe.dice.seeded import SeededDice
from scathe.errors import BadInput
from scathe.odds.results import AttackOdds, Estimate, Progress, Sampling
from scathe.rules import Action, Harm, Outcome, Record, Scene, State, System
from scathe.text import Text

_FROM_WORST = (Outcome.NO_ATTACK, Outcome.MISS, Outcome.WARDED, Outcome.ABSORBED, Outcome.HIT)
_RUNS_BETWEEN_REPORTS = 500


class Attempt(NamedTuple):
    """An action about to be taken. `rolls` are taken as rolled; with `overrule`, none objects."""

    names: tuple[str, str]
    scene: Scene[Any]
    action: Action
    details: Record
    rolls: Mapping[str, str]
    overrule: bool


class _Ending(NamedTuple):
    outcome: Outcome
    impacts: tuple[object, ...]  # of the hits
    state: State
    is_out: bool


def attack_odds(
    system: System, attempt: Attempt, most_paths: int, sampling: Sampling, progress: Progress
) -> AttackOdds:
    """Exact if the action has at most that many paths, and else simulated."""
    runs, given = 0, set[str]()

    def perform(dice: Dice) -> _Ending:
        nonlocal runs
        if (runs := runs + 1) % _RUNS_BETWEEN_REPORTS == 0:
            progress(runs / (most_paths + sampling.runs))
        if attempt.rolls or attempt.overrule:
            dice = _Steered(dice, attempt, given)
        after = attempt.action.perform(attempt.scene, attempt.details, dice)
        seen = [result.outcome for result in after.results]
        return _Ending(
            max(seen, key=_FROM_WORST.index, default=Outcome.NO_ATTACK),
            tuple([r.on_target for r in after.results if r.outcome is Outcome.HIT]),
            system.state(after.target),
            system.has_lost(after.target),
        )

    try:
        weights, sampled = outcomes(perform, most_paths), None
    except TooManyPaths:
        dice, sampled = SeededDice(sampling.seed), sampling
        counts = Counter(perform(dice.for_one_rule()) for _ in range(sampling.runs))
        weights = {ending: Fraction(count) for ending, count in counts.items()}
    rolls = {name: words for name, words in attempt.rolls.items() if name in given}
    return _summed_up(system, attempt._replace(rolls=rolls), weights, sampled)


def _summed_up(
    system: System, attempt: Attempt, weights: Mapping[_Ending, Fraction], sampling: Sampling | None
) -> AttackOdds:
    sampled, whole = sampling is not None, sum(weights.values())
    by_outcome, by_state = dict.fromkeys(_FROM_WORST, Fraction()), dict.fromkeys(State, Fraction())
    by_harm: dict[Harm, Fraction] = defaultdict(Fraction)
    for ending, weight in weights.items():
        by_outcome[ending.outcome] += weight
        by_state[ending.state] += weight
        if ending.impacts:
            by_harm[_harm(system, ending.impacts)] += weight

    def chance(part: Fraction, among: Fraction | int = whole) -> Estimate:
        return Estimate.share(part, among - part, sampled=sampled)

    landed = by_outcome[Outcome.ABSORBED] + by_outcome[Outcome.HIT]
    out = sum((weight for ending, weight in weights.items() if ending.is_out), Fraction())
    total = sum((harm.amount * part for harm, part in by_harm.items()), Fraction())
    squares = float(sum(harm.amount**2 * part for harm, part in by_harm.items()))
    mean_harm = Estimate.mean(whole, total, squares, sampled=sampled)
    assert mean_harm
    return AttackOdds(
        actor=attempt.names[0],
        target=attempt.names[1],
        deed=attempt.action.label,
        details=attempt.details.plain(),
        rolls=attempt.rolls,
        sampling=sampling,
        outcomes={o: chance(p) for o, p in by_outcome.items() if p or o is not Outcome.NO_ATTACK},
        harms=tuple(
            (harm, chance(by_harm[harm]))
            for harm in sorted(by_harm, key=lambda harm: (harm.amount, str(harm.label)))
        ),
        states={state: chance(part) for state, part in by_state.items() if part},
        out=chance(out),
        mean_harm=mean_harm,
        absorbed_once_landed=chance(by_outcome[Outcome.ABSORBED], landed) if landed else None,
        mean_harm_once_landed=Estimate.mean(landed, total, squares, sampled=sampled),
    )


def _harm(system: System, impacts: tuple[object, ...]) -> Harm:
    harms = sorted(map(system.harm_of, impacts), key=lambda harm: -harm.amount)
    if len(harms) == 1:
        return harms[0]
    labels = tuple(harm.label for harm in harms)
    return Harm(sum(harm.amount for harm in harms), Text("{harms}", harms=labels))


class _Steered(Dice):
    """Other dice, but for the attempt's own rolls, whose names it adds to `given` when used."""

    def __init__(self, dice: Dice, attempt: Attempt, given: set[str]) -> None:
        self._dice, self._attempt, self._given = dice, attempt, given
        self._repeats = 0

    def _source(self, roll: Roll) -> Dice:
        words = self._attempt.rolls.get(roll.name)
        if words is None:
            return self._dice
        if not words.strip():
            raise BadInput("a value is needed").under(roll.name)
        self._repeats += 1
        if self._repeats > limits.ROLLS_IN_ODDS:
            raise EndlessRule(roll, limits.ROLLS_IN_ODDS)
        self._given.add(roll.name)
        return EnteredDice(0, [Answer(roll.name, words)])

    def total(self, roll: Roll, count: int, sides: int, explodes: bool = False) -> int:
        return self._source(roll).total(roll, count, sides, explodes)

    def read(self, roll: Roll, count: int, sides: int, into: Callable[[int], T]) -> T:
        return self._source(roll).read(roll, count, sides, into)

    def row(self, roll: Roll, sides: int, rows: Mapping[int, T]) -> T:
        return self._source(roll).row(roll, sides, rows)

    def successes(
        self, roll: Roll, pool: int, limit: int | None = None, die: PoolDie = USUAL_DIE
    ) -> int:
        return self._source(roll).successes(roll, pool, limit, die)

    def is_entered(self, roll: Roll) -> bool:
        return roll.name in self._attempt.rolls

    def choose(self, roll: Roll, choices: Mapping[str, Text], tactic: str) -> str:
        return self._source(roll).choose(roll, choices, tactic)

    def forbid(self, reason: Text) -> None:
        if not self._attempt.overrule:
            super().forbid(reason)
