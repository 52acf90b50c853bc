"""The odds of a fight, by the best method that its size allows."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from scathe.dice.enumerated import TooManyPaths
from scathe.odds.advice import advised, fixed_moves
from scathe.odds.arrays import TooLarge
from scathe.odds.battle import Tables
from scathe.odds.best import BestPlay
from scathe.odds.contest import Contest, Simulation
from scathe.odds.duel import Duel
from scathe.odds.positions import Explorer
from scathe.odds.results import (
    Advice,
    Candidate,
    Estimate,
    FightOdds,
    Progress,
    Sampling,
    unwatched,
)
from scathe.odds.simulation import simulate
from scathe.odds.stages import Stages
from scathe.rules import System
from scathe.turns.lines import HEALTH, Plan, Rule, Test

MOST_RUNS_FOR_RANKING = 4_000  # for each candidate
_HALF_DEAD = [Test(HEALTH.name, "<=", 0.5, of_foe) for of_foe in (True, False)]


class FightSolver:
    """Works out one fight, or several that are much alike, and learns from each for the next."""

    def __init__(self, system: System, simulation: Simulation, sampling: Sampling) -> None:
        self._system, self._sampling, self._cores = system, sampling, simulation.cores
        self._tables: Tables | None = None
        self._tries_exact = not simulation.always

    def simulates(self, contest: Contest) -> bool:
        """Whether it will without trying to be exact."""
        return not (contest.is_duel and self._tries_exact)

    def odds(self, contest: Contest, progress: Progress) -> FightOdds:
        tried = 0.0  # the share of the work that went into an exact answer

        def trying(done: float) -> None:
            nonlocal tried
            progress(tried := max(tried, done / 2))

        def simulating(done: float) -> None:
            progress(tried + done * (1 - tried))

        if not self.simulates(contest):
            with suppress(TooLarge, TooManyPaths):
                return self._exact(contest, trying)
            self._tries_exact = False  # the next would spend seconds to find the same
        return self._ranked(contest, simulating)

    def best_choice(self, contest: Contest, row: int) -> Sequence[float] | Plan:
        """For one who is on turn: the chance with which best play takes each of their choices,
        or if that is too large to solve, the plan that does best in a simulation."""
        if not self.simulates(contest):
            with suppress(TooLarge, TooManyPaths):
                play = BestPlay(Duel(self._explorer(contest, unwatched), contest))
                is_now = play.duel.graph.start[play.positions] > 0
                return play.strategies[row][is_now][0].tolist() if is_now.any() else [1.0]
        return self._ranking(contest, [row], unwatched)[0].contenders[row].plan

    def advised(self, contest: Contest, progress: Progress) -> Contest:
        """With the plan that does best in a simulation in place of each `best`."""
        for rows in _choosers(contest):
            contest = self._ranking(contest, rows, progress)[0]
        return contest

    def _explorer(self, contest: Contest, progress: Progress) -> Explorer:
        return Explorer(Stages(self._system, contest.forgetting(self._system)), progress)

    def _exact(self, contest: Contest, progress: Progress) -> FightOdds:
        explorer = self._explorer(contest, progress)
        duel = Duel(explorer, contest)
        choosers = [row for row in (0, 1) if contest.contenders[row].plan.choices > 1]
        if not choosers:
            return duel.played().tally().odds(self._system, contest, None)
        play = BestPlay(duel)
        odds = play.course.tally().odds(self._system, contest, None)

        def candidate(row: int, rules: Sequence[Rule], wins: float) -> Candidate:
            """Where a move is refused, a line falls back otherwise than best play does."""
            plan = contest.contenders[row].plan
            if len(choosers) == 1:
                followed = Duel(explorer, contest.with_plans({row: plan.following(rules)}))
                wins = float(followed.played().visits @ followed.wins(row))
            return Candidate(plan.advice(rules), Estimate.exactly(wins))

        advice = []
        for row in choosers:
            choice, wins = fixed_moves(play, row)[0]
            fixed = candidate(row, [Rule((), choice)], wins)
            rules, wins = advised(play, row, choice, wins)
            lines = candidate(row, rules, wins) if len(rules) > 1 else fixed
            lines = max(fixed, lines, key=lambda found: found.wins.value)
            who = contest.contenders[row]
            advice.append(
                Advice((who.name,), who.side, lines, fixed, has_standoff=play.has_standoff)
            )
        return replace(odds, advice=tuple(advice))

    def _simulated(self, contest: Contest, sampling: Sampling, progress: Progress) -> FightOdds:
        forgetting = replace(contest.forgetting(self._system), duellists=False)
        if self._tables is None or self._tables.forgetting != forgetting:
            self._tables = Tables(self._system, forgetting)
        tally = simulate(self._tables, contest, sampling, self._cores, progress)
        return tally.odds(self._system, contest, sampling)

    def _ranked(self, contest: Contest, progress: Progress) -> FightOdds:
        """Each group of choosers in turn takes the candidate that does best in a simulation.

        The result has dice of its own, so that the luck of the winner does not flatter it.
        """
        alike, written = _choosers(contest), contest
        advice, parts = [], 3 * len(alike) + 1

        def part(first: int, length: int) -> Progress:
            return lambda done: progress((first + length * done) / parts)

        for number, rows in enumerate(alike):
            contest, found = self._ranking(contest, rows, part(3 * number, 3))
            advice.append(found)
        odds = self._simulated(contest, self._sampling, part(parts - 1, 1))
        tactics = {c.name: c.plan.words for c in written.contenders if c.plan.words}
        return replace(odds, advice=tuple(advice), tactics=tactics)

    def _ranking(
        self, contest: Contest, rows: Sequence[int], progress: Progress
    ) -> tuple[Contest, Advice]:
        first = contest.contenders[rows[0]]
        runs = min(self._sampling.runs, MOST_RUNS_FOR_RANKING)
        sampling, plan = Sampling(runs, self._sampling.seed + 1), first.plan
        tried: dict[tuple[Rule, ...], Candidate] = {}
        written = {line.words for line in plan.lines if line.is_best}
        idle = set[tuple[Rule, ...]]()  # never allowed, so the usual tactic fought in their place

        def following(rules: Sequence[Rule]) -> Contest:
            return contest.with_plans(dict.fromkeys(rows, plan.following(rules)))

        def overall(done: float) -> None:
            progress((len(tried) + done) / (plan.choices + 2 * len(_HALF_DEAD)))

        def rank(candidates: Sequence[tuple[Rule, ...]]) -> list[tuple[Rule, ...]]:
            for rules in candidates:
                odds = self._simulated(following(rules), sampling, overall)
                tried[rules] = Candidate(plan.advice(rules), odds.wins[first.side])
                if written <= odds.untaken.keys():
                    idle.add(rules)
            return sorted(tried, key=lambda rules: (rules in idle, -tried[rules].wins.value))

        (best,), (second,), *_ = rank([(Rule((), choice),) for choice in range(plan.choices)])
        pairs = (best, second), (second, best)
        order = rank([(Rule((t,), a.choice), b) for t in _HALF_DEAD for a, b in pairs])
        # A further line must be worth more than the noise of the dice.
        fixed = tried[best,]
        chosen = order[0] if tried[order[0]].wins.value > fixed.wins.high else (best,)
        names = tuple(contest.contenders[row].name for row in rows)
        ranking = tuple(tried[rules] for rules in order if rules not in idle or rules == chosen)
        return following(chosen), Advice(names, first.side, tried[chosen], fixed, ranking, sampling)


def _choosers(contest: Contest) -> list[list[int]]:
    """The rows of those who play their best, in groups of one side and plan."""
    alike = defaultdict[tuple[str, Plan], list[int]](list)
    for row, contender in enumerate(contest.contenders):
        if contender.plan.choices > 1:
            alike[contender.side, contender.plan].append(row)
    return list(alike.values())
