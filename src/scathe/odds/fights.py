"""The odds of a fight, by the best method that its size allows."""

from contextlib import suppress

from scathe.dice.enumerated import TooManyPaths
from scathe.odds.chain import TooLarge
from scathe.odds.contest import Contest, Simulation
from scathe.odds.duel import Duel
from scathe.odds.results import FightOdds, Progress, Sampling
from scathe.odds.simulation import simulate
from scathe.rules import System


def fight_odds(
    system: System, contest: Contest, simulation: Simulation, progress: Progress
) -> FightOdds:
    """The simulation must have its seed."""
    assert simulation.seed is not None
    tried = 0.0  # the share of the work that went into an exact answer

    def trying(done: float) -> None:
        nonlocal tried
        progress(tried := max(tried, done / 2))

    if contest.is_duel and not simulation.always:
        fighters = [contender.fighter for contender in contest.contenders]
        with suppress(TooLarge, TooManyPaths):
            return Duel(system, fighters, trying).tally().odds(system, contest, None)
    sampling = Sampling(simulation.runs, simulation.seed)
    tally = simulate(
        system, contest, sampling, simulation.cores, lambda d: progress(tried + d * (1 - tried))
    )
    return tally.odds(system, contest, sampling)
