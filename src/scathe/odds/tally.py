"""How fights end, added up: chances from the duel solver, or counts from the simulator."""

import numpy as np

from scathe.odds.arrays import Bools, Floats, Ints, most
from scathe.odds.contest import Contest
from scathe.odds.results import BANDS, MOST_ROUNDS, Estimate, Fate, FightOdds, Sampling
from scathe.odds.stages import FLED, STATES, Facts
from scathe.rules import State, System

_ALL_DOWN, _STALEMATE = -2, -1  # after the sides, among the verdicts
_STANDS, _FALLEN, _DYING, _DEAD, _FLED = _FATES = range(5)
_TOLERANCE = 1e-9


def side_numbers(contest: Contest) -> Ints:
    return np.array([contest.sides.index(contender.side) for contender in contest.contenders])


def sides_standing(side: Ints, standing: Bools) -> Bools:
    """From a row for each fighter to a row for each side."""
    sides = np.zeros((most(side) + 1, standing.shape[1]), bool)
    for number, row in zip(side.tolist(), standing, strict=True):
        sides[number] |= row
    return sides


class Tally:
    def __init__(self, side: Ints) -> None:
        self._side = side
        self.verdicts = np.zeros(side.max() + 3)
        self.fates = np.zeros((len(side), len(_FATES)))
        self.bands = np.zeros((len(side), len(BANDS)))
        self.health = np.zeros((len(side), 2))  # of winners: its sum, and that of its squares
        self.rounds = np.zeros(MOST_ROUNDS + 1)  # ending in round 1, 2 and so on; then later
        self.length = np.zeros(2)  # of the fights that end: its sum, and that of its squares
        self.hits = np.zeros(3)  # ending with the first hit, with the second, or otherwise
        self.taken = set[tuple[int, str]]()  # lines of tactics, each with the place of who took it

    def __iadd__(self, other: "Tally") -> "Tally":
        for name in ("verdicts", "fates", "bands", "health", "rounds", "length", "hits"):
            getattr(self, name)[:] += getattr(other, name)
        self.taken |= other.taken
        return self

    def add(self, fighters: Facts, numbers: Ints, weights: Floats) -> None:
        """Fights as they stay for good, each a column of fighters' facts with its weight."""
        sides = sides_standing(self._side, fighters.standing.take(numbers))
        left = sides.sum(axis=0)
        verdict = np.select([left == 0, left > 1], [_ALL_DOWN, _STALEMATE], sides.argmax(axis=0))
        np.add.at(self.verdicts, verdict, weights)

        # From here on, by the number of the facts.
        standing, state, health = fighters.standing, fighters.state, fighters.health
        fate = np.select(
            [standing, state == STATES[State.DYING], state == STATES[State.DEAD]],
            [_STANDS, _DYING, _DEAD],
            _FALLEN,
        )
        fate[FLED], if_decided = _FLED, weights * (left == 1)
        band = (health[:, None] < np.array(BANDS[:-1]) - _TOLERANCE).sum(axis=1)
        for who, row in enumerate(numbers):
            self.fates[who] += np.bincount(fate.take(row), weights, len(_FATES))
            won, own = if_decided * standing.take(row), health.take(row)
            self.bands[who] += np.bincount(band.take(row), won, len(BANDS))
            self.health[who] += (won * own).sum(), (won * own**2).sum()

    def odds(self, system: System, contest: Contest, sampling: Sampling | None) -> FightOdds:
        sampled = sampling is not None

        def share(weights: Floats, *parts: int) -> Estimate:
            yes, no = weights[list(parts)].sum(), np.delete(weights, parts).sum()
            return Estimate.share(float(yes), float(no), sampled=sampled)

        def mean(weight: float, sums: Floats) -> Estimate | None:
            return Estimate.mean(float(weight), *sums.tolist(), sampled=sampled)

        def fate(who: int) -> Fate:
            fates, bands, contender = self.fates[who], self.bands[who], contest.contenders[who]
            return Fate(
                name=contender.name,
                side=contender.side,
                falls=share(fates, _FALLEN, _DYING, _DEAD),
                dies=share(fates, _DYING, _DEAD),
                dead=share(fates, _DEAD),
                flees=share(fates, _FLED),
                health=mean(bands.sum(), self.health[who]),
                bands=tuple(share(bands, band) for band in range(len(BANDS)) if bands.any()),
            )

        rounds = np.append(self.rounds, self.verdicts[_STALEMATE])
        last = np.flatnonzero(self.rounds[:MOST_ROUNDS]).max(initial=-1)
        options = contest.contenders[0].fighter.options
        return FightOdds(
            sampling=sampling,
            tactic=system.tactic.description,
            targeting=contest.targeting,
            options={k: options.keys[k].typed(getattr(options, k)) for k in options.plain()},
            hurt=tuple(c.name for c in contest.contenders if system.health(c.fighter) < 1),
            wins={side: share(self.verdicts, number) for number, side in enumerate(contest.sides)},
            all_down=share(self.verdicts, _ALL_DOWN),
            stalemate=share(self.verdicts, _STALEMATE),
            mean_rounds=mean(self.verdicts[:_STALEMATE].sum(), self.length),
            rounds=tuple(share(rounds, number) for number in range(last + 1)),
            later=share(rounds, MOST_ROUNDS),
            first_hit=share(self.hits, 0),
            second_hit=share(self.hits, 1),
            two_hits=share(self.hits, 0, 1),
            fates=tuple(map(fate, range(len(contest.contenders)))),
            tactics={c.name: c.plan.words for c in contest.contenders if c.plan.words},
            untaken=self._untaken(contest),
            approach=max(0, contest.approach + 1 - (contest.fight.round if contest.fight else 1)),
            surprised=tuple(c.name for c in contest.contenders if c.surprised),
            from_round=contest.fight.round if contest.fight else None,
        )

    def _untaken(self, contest: Contest) -> dict[str, tuple[str, ...]]:
        """A line that a side shares counts as taken if any of them took it."""
        contenders, untaken = contest.contenders, dict[str, tuple[str, ...]]()
        taken = {
            (contenders[row].plan.words, contenders[row].side, line) for row, line in self.taken
        }
        for who in contenders:
            for line in dict.fromkeys(line.words for line in who.plan.lines if line.words):
                if (who.plan.words, who.side, line) not in taken:
                    untaken[line] = (*untaken.get(line, ()), who.name)
        return untaken
