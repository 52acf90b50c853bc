"""Best play boiled down to a few lines that a player can follow."""

from collections.abc import Iterator

import numpy as np

from scathe.odds.arrays import Bools, Floats, Ints, distinct
from scathe.odds.best import BestPlay
from scathe.turns.lines import HEALTH, ROUND, Rule, Test, own_number

MOST_RULES = 3
_LEAST_GAIN = 0.0005  # in the chance to win, for one more line to be worth remembering
_PLAINER = 1.1  # a number that comes later in the list must gain this much more

_Numbers = dict[tuple[str, bool], Floats]  # each number, one's own or the foe's, in each position


def fixed_moves(play: BestPlay, row: int) -> list[tuple[int, float]]:
    """Each choice with the chance to win by always preferring it, the best first."""
    count, choices = len(play.positions), range(play.duel.contest.contenders[row].plan.choices)
    wins = {k: play.wins_with(row, play.pure(row, np.full(count, k))) for k in choices}
    return sorted(wins.items(), key=lambda item: -round(item[1], 12))


def advised(play: BestPlay, row: int, choice: int, wins: float) -> tuple[list[Rule], float]:
    """Rules that do better than always preferring that choice, with the chance that they give.

    Each further rule goes first, and is the one that makes up for the most of what is still lost.
    """
    gains = play.worth(row) * play.course.visits[play.positions, None]
    numbers, found = _numbers(play, row), [Rule((), choice)]
    for default in dict.fromkeys((choice, int(gains.sum(axis=0).argmax()))):
        rules, chosen = [Rule((), default)], np.full(len(gains), default)
        for count in range(1, MOST_RULES + 1):
            if (step := _best_rule(gains, chosen, numbers)) is None:
                break
            rules = [step[0], *rules]
            chosen = np.where(step[1], step[0].choice, chosen)
            chance = play.wins_with(row, play.pure(row, chosen))
            if chance > wins + _LEAST_GAIN * max(0, count + 1 - len(found)):
                found, wins = rules, chance
    return found, wins


def _numbers(play: BestPlay, row: int) -> _Numbers:
    stages, board = play.duel.stages, play.duel.graph.positions.at(play.positions)
    numbers: _Numbers = {}
    for number in (*stages.system.tactic.numbers, HEALTH):
        for of_foe in (True, False):
            known = distinct(fighters := board.read[row ^ of_foe])
            each = (stages.fighters[fighter] for fighter in known.tolist())
            values = np.array([own_number(stages.system, f, number.name) for f in each], float)
            numbers[number.name, of_foe] = values[known.searchsorted(fighters)]
    return numbers | {(ROUND.name, False): board.round.astype(float)}


def _best_rule(gains: Floats, chosen: Ints, numbers: _Numbers) -> tuple[Rule, Bools] | None:
    better = gains - np.take_along_axis(gains, chosen[:, None], axis=1)
    most, found = _LEAST_GAIN / _PLAINER, None
    for key, values in numbers.items():
        tests = list(_tests(*key, values))
        holding = np.array([test.holds(values) for test in tests]).reshape(len(tests), len(values))
        if tests and (totals := holding @ better).max() > most * _PLAINER:
            place, choice = divmod(int(totals.argmax()), gains.shape[1])
            most, found = totals.max(), (Rule((tests[place],), choice), holding[place])
    return found


def _tests(name: str, of_foe: bool, values: Floats) -> Iterator[Test]:
    """Shares are cut at whole percentages, so that the advice can be typed as it is shown."""
    scale = 100 if name == HEALTH.name else 1
    cuts = np.unique(np.ceil((values[~np.isnan(values)] * scale).round(6)) / scale).tolist()
    for cut in cuts[:-1]:
        yield Test(name, "<=", cut, of_foe)
    for cut in cuts[1:]:
        yield Test(name, ">=", cut, of_foe)
