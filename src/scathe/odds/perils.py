"""What happened to the heroes in each run of a series, added up."""

from collections import Counter
from math import ceil, floor, inf, sqrt
from typing import NamedTuple, Self

import numpy as np

from scathe.odds.arrays import Bools, Ints
from scathe.odds.danger import Bout, Convalescence, Danger, Peril, Series
from scathe.odds.results import Estimate, Sampling
from scathe.rules import System
from scathe.turns.lines import Targeting


class Runs(NamedTuple):
    """Each array has a column for each run."""

    # A row for each fight.
    reached: Bools
    won: Bools
    rounds: Ints  # 0 if it was not fought, or never ended
    falls: Bools  # and within that, a row for each of the party
    # A row for each of the party.
    down: Bools  # when the last fight ended
    dying: Bools
    dead: Bools
    days: list[float]  # until fit, for a few of the runs that were won

    @classmethod
    def empty(cls, party: int, fights: int, runs: int) -> Self:
        reached, won = np.zeros((2, fights, runs), bool)
        down, dying, dead = np.zeros((3, party, runs), bool)
        falls, rounds = np.zeros((fights, party, runs), bool), np.zeros((fights, runs), np.int64)
        return cls(reached, won, rounds, falls, down, dying, dead, [])


class Perils:
    """Counts by name, and for a hero or a fight also by its place."""

    def __init__(self, series: Series) -> None:
        self._series, self._counts = series, Counter[tuple[str, int | None]]()
        self._rows = [series.party.index(hero) for hero in series.heroes]
        self._lengths = np.zeros((len(series.contests) + 1, 3))  # sums of 1, rounds and squares
        self._runs, self._days = 0, list[float]()

    def add(self, runs: Runs) -> None:
        rows = self._rows
        dead, dying = runs.dead[rows], (runs.dead | runs.dying)[rows]
        falls = runs.falls[:, rows].any(axis=0) | dying
        never_ends = (runs.reached & (runs.rounds == 0)).any(axis=0, keepdims=True)
        for name, events in {
            "falls": falls,
            "dying": dying,
            "dies": dead,
            "reached": runs.reached,
            "defeat": runs.reached & ~runs.won,
            "felling": runs.falls[:, rows].any(axis=1),
            "wins": runs.won[-1:],
            "all-fall": runs.down[rows].all(axis=0, keepdims=True),
            "undecided": never_ends,
        }.items():
            self._counts[name, None] += int(events.any(axis=0).sum())
            self._counts.update({(name, n): int(row.sum()) for n, row in enumerate(events)})
        rounds = np.vstack([runs.rounds, runs.rounds.sum(axis=0) * ~never_ends])
        self._lengths += np.array([rounds > 0, rounds, rounds**2]).sum(axis=2).T
        self._runs += never_ends.size
        self._days += runs.days

    def share(self, name: str, place: int | None = None) -> Estimate:
        """Each `Risk` is such a name."""
        count = self._counts[name, place]
        return Estimate.share(count, self._runs - count, sampled=True)

    def danger(self, system: System, sampling: Sampling) -> Danger:
        series, first, share = self._series, self._series.contests[0], self.share
        names = {contender.id: contender.name for contender in first.contenders}
        everybody = {c.id: c for contest in series.contests for c in contest.contenders}.values()
        options, respite = first.contenders[0].fighter.options, series.respite
        *lengths, total = (Estimate.mean(*sums, sampled=True) for sums in self._lengths.tolist())
        return Danger(
            sampling=sampling,
            wins_all=share("wins"),
            any_falls=share("falls"),
            any_dying_or_dead=share("dying"),
            any_dead=share("dies"),
            all_fall=share("all-fall"),
            undecided=share("undecided"),
            mean_rounds=total,
            heroes=tuple(
                Peril(
                    name=names[hero],
                    falls=share("falls", n),
                    dying_or_dead=share("dying", n),
                    dead=share("dies", n),
                )
                for n, hero in enumerate(series.heroes)
            ),
            fights=tuple(
                Bout(
                    title=series.titles[n],
                    foes=tuple(c.name for c in contest.contenders if c.id not in series.party),
                    reached=share("reached", n) if n else Estimate.exactly(1),
                    breaks=share("defeat", n),
                    any_falls=share("felling", n),
                    mean_rounds=lengths[n],
                )
                for n, contest in enumerate(series.contests)
            ),
            convalescence=_convalescence(sorted(self._days)) if self._days else None,
            tactic=system.tactic.description,
            tactics={c.name: c.plan.words for c in everybody if c.plan.words},
            targeting=first.targeting or Targeting.RANDOM,
            help=system.recovery.aftermath.help if respite.helps else None,
            respite=respite,
            healer=None if respite.healer is None else names[respite.healer],
            allies=tuple(names[who] for who in series.party if who not in series.heroes),
            options={k: options.keys[k].typed(getattr(options, k)) for k in options.plain()},
            hurt=tuple(c.name for c in everybody if system.health(c.fighter) < 1),
            left_out=series.left_out,
            surprised=tuple(c.name for c in everybody if c.surprised),
            approach=max(0, first.approach + 1 - (first.fight.round if first.fight else 1)),
            from_round=first.fight.round if first.fight else None,
        )


def _convalescence(days: list[float]) -> Convalescence:
    ending = [count for count in days if count < inf]
    return Convalescence(
        runs=len(days),
        median=_quantile(ending, 0.5) if ending else None,
        latest=_quantile(ending, 0.9) if ending else None,
        lingering=Estimate.share(len(days) - len(ending), len(ending), sampled=True),
    )


def _quantile(rising: list[float], share: float) -> Estimate:
    """How many values lie below the true quantile is binomial, which gives the interval's ranks."""
    middle, margin = share * len(rising), 1.96 * sqrt(len(rising) * share * (1 - share))
    padded = [0.0, *rising, inf]
    low, high = max(0, floor(middle - margin)), min(len(rising), ceil(middle + margin)) + 1
    return Estimate(padded[ceil(middle)], padded[low], padded[high])
