"""How the heroes' chance to win moved in the last fight, and which actions moved it most."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from math import hypot

from msgspec import Struct

from scathe.errors import BadInput
from scathe.odds.contest import Simulation
from scathe.odds.results import Estimate, Progress, Sampling, unwatched
from scathe.play.campaign import Campaign
from scathe.play.log import Entry
from scathe.services import danger
from scathe.services.odds import sampling_of
from scathe.text import Text

DEFAULT_RUNS = 1_000
MOST_TURNING_POINTS = 5


class Moment(Struct, frozen=True):
    """Just after an entry of the log."""

    step: int  # how many entries of the fight came before it
    number: int  # in the log
    round: int
    title: Text
    wins: Estimate


class TurningPoint(Struct, frozen=True):
    moment: Moment
    shift: Estimate  # by this entry alone


class Recap(Struct, frozen=True):
    sampling: Sampling
    moments: tuple[Moment, ...]  # the first, the last, and each that changed somebody
    turning_points: tuple[TurningPoint, ...]  # the greatest first, and all beyond the noise
    rounds: tuple[tuple[int, int], ...]  # each round's number, and the step that begins it
    tactic: Text


def recap(
    history: Sequence[tuple[Entry, Campaign]],
    simulation: Simulation,
    progress: Progress = unwatched,
) -> Recap:
    """`history` has each entry of a fight with the campaign after it."""
    from scathe.odds.series import quickly  # NumPy takes a tenth of a second to import

    if not history:
        raise BadInput("there has been no fight")
    if not (history := [(entry, state) for entry, state in history if _heroes(state)]):
        raise BadInput("no hero is in the fight")
    sampling, last = sampling_of(simulation), len(history) - 1
    casts = [_cast(state) for _, state in history]
    steps = [n for n in range(last + 1) if n in (0, last) or casts[n] != casts[n - 1]]
    done: list[int] = []

    def overall(share: float) -> None:
        progress(min(1, (len(done) + share) / (len(steps) + 2 * MOST_TURNING_POINTS)))

    @cache
    def moment(step: int) -> Moment:
        entry, state = history[step]
        if danger.is_decided(state):
            standing = (state.members[who] for who in state.position.standing())
            party = danger.party_of(state, "")
            wins = Estimate.exactly(float(any(member in party for member in standing)))
        else:
            with danger.naming_all(series := danger.as_it_stands(state)):
                wins = quickly(state.system, series, sampling, overall).share("wins")
        done.append(step)
        return Moment(step, entry.number, entry.round, entry.title, wins)

    def shift(before: int, after: int) -> Estimate:
        old, new = moment(before).wins, moment(after).wins
        change, margin = new.value - old.value, hypot(old.high - old.low, new.high - new.low) / 2
        return Estimate(change, change - margin, change + margin)

    moments = tuple(map(moment, steps))
    # What lies between two of them changed nobody, but it did use up turns.
    jumps = sorted(pairwise(steps), key=lambda two: -abs(shift(*two).value))
    likely = [step for _, step in jumps[: 2 * MOST_TURNING_POINTS]]
    points = [TurningPoint(moment(step), shift(step - 1, step)) for step in likely]
    points = [point for point in points if not point.shift.low <= 0 <= point.shift.high]
    points.sort(key=lambda point: -abs(point.shift.value))
    rounds = {entry.round: step for step, (entry, _) in reversed(list(enumerate(history)))}
    return Recap(
        sampling,
        moments,
        tuple(points[:MOST_TURNING_POINTS]),
        tuple(sorted(rounds.items())),
        history[0][1].system.tactic.description,
    )


def _heroes(campaign: Campaign) -> list[int]:
    lots = campaign.fight.lots if campaign.fight else {}
    return [who for who in lots if campaign.members[who].identity.is_hero]


def _cast(campaign: Campaign) -> object:
    """Who is in the fight, and how they fare."""
    system, fighters = campaign.system, campaign.position.fighters
    return [
        (who, fighter.profile, fighter.effects, system.state(fighter), system.health(fighter))
        for who in campaign.position.fight.lots
        for fighter in [fighters[who]]
    ]
