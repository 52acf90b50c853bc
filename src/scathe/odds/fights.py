"""The odds of a fight, by the best method that its size allows."""

from contextlib import suppress

from scathe.dice.enumerated import TooManyPaths
from scathe.odds.battle import Tables
from scathe.odds.chain import TooLarge
from scathe.odds.contest import Contest, Simulation
from scathe.odds.duel import Duel
from scathe.odds.results import FightOdds, Progress, Sampling
from scathe.odds.simulation import simulate
from scathe.rules import System


class FightSolver:
    """Works out one fight, or several that are much alike, and learns from each for the next."""

    def __init__(self, system: System, simulation: Simulation, sampling: Sampling) -> None:
        self._system, self._sampling, self._cores = system, sampling, simulation.cores
        self._tables = Tables(system)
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
            fighters = [contender.fighter for contender in contest.contenders]
            with suppress(TooLarge, TooManyPaths):
                return (
                    Duel(self._system, fighters, trying).tally().odds(self._system, contest, None)
                )
            self._tries_exact = False  # the next would spend seconds to find the same
        tally = simulate(self._tables, contest, self._sampling, self._cores, simulating)
        return tally.odds(self._system, contest, self._sampling)
