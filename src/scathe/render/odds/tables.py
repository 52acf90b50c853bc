"""The odds as tables of finished words, for a terminal or a page to lay out."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from scathe.odds.results import (
    Advice,
    AttackOdds,
    Candidate,
    Comparison,
    Estimate,
    Fate,
    FightOdds,
    Odds,
    Sweep,
    Worth,
)
from scathe.render.language import Language
from scathe.render.odds import words
from scathe.render.tactics import in_words
from scathe.rules import Outcome, State
from scathe.text import Text, Value

MOST_LENGTHS = 12
_USUAL = 0.99  # of the fights that end; the longest others share one line
_LONGEST_FRACTION = 41
_BANDS = (
    Text("unhurt"),
    Text("75 % and more"),
    Text("50 to 75 %"),
    Text("25 to 50 %"),
    Text("under 25 %"),
)


class Cell(NamedTuple):
    text: str
    aside: str = ""  # the interval, or the exact fraction
    bar: float | None = None  # from 0 to 1


class Grid(NamedTuple):
    """The first cell of each row names it. `heads` are empty where the title says it all."""

    title: str
    heads: tuple[str, ...]
    rows: tuple[tuple[Cell, ...], ...]


class OddsReport(NamedTuple):
    title: str
    tables: tuple[Grid, ...]
    notes: tuple[str, ...]


def report(result: Odds, language: Language) -> OddsReport:
    """Give it the language with the system's terms."""
    tables, notes = _Tables(language).of(result), words.notes(result, language)
    return OddsReport(language(words.title(result)), tuple(tables), tuple(notes))


def attack_lines(odds: AttackOdds) -> list[tuple[Text, Estimate]]:
    """All that an attack can come to; together they are certain."""
    harmless = [(o.label, c) for o, c in odds.outcomes.items() if o is not Outcome.HIT]
    return harmless + [(harm.label, chance) for harm, chance in odds.harms]


def usual_rounds(odds: FightOdds) -> int:
    """Nearly all fights that end do so within this many rounds."""
    enough = _USUAL * (1 - odds.stalemate.value)
    totals = accumulate(chance.value for chance in odds.rounds)
    return next((n for n, total in enumerate(totals, 1) if total >= enough), len(odds.rounds))


def together(chances: Sequence[Estimate], odds: FightOdds) -> Estimate:
    """The chance of any of several endings that rule each other out."""
    total = min(1.0, sum(chance.value for chance in chances))
    if odds.sampling is None:
        return Estimate.exactly(total)
    runs = odds.sampling.runs
    return Estimate.share(count := round(total * runs), runs - count, sampled=True)


class _Tables:
    def __init__(self, language: Language) -> None:
        self._language = language

    def of(self, result: Odds) -> Iterator[Grid]:
        match result:
            case AttackOdds():
                return self._attack(result)
            case FightOdds():
                return self._fight(result)
            case Comparison():
                return self._comparison(result)
            case Sweep():
                return self._grid(result) if len(result.axes) > 1 else self._line(result)
            case Worth():
                return self._worth(result)

    def _table(
        self, title: Value, heads: Iterable[Value], rows: Iterable[tuple[Value, Iterable[Cell]]]
    ) -> Grid:
        say = self._language
        cells = tuple((Cell(say(name)), *row) for name, row in rows)
        return Grid(say(title), tuple(map(say, heads)), cells)

    def _chance(self, chance: Estimate, *, bar: bool = False) -> Cell:
        aside = _fraction(chance) or words.interval(chance, self._language)
        return Cell(words.percent(chance, self._language), aside, chance.value if bar else None)

    def _mean(self, mean: Estimate | None) -> Cell:
        if mean is None:
            return Cell("–")
        aside = _fraction(mean) or words.margin(mean, 2, self._language)
        return Cell(words.decimal(mean.value, 2, self._language), aside)

    def _health(self, fate: Fate) -> Cell:
        if (health := fate.health) is None:
            return Cell("–")
        if health.value == 1:  # it is at least the chance of being unhurt, which has its bound
            return self._chance(fate.bands[0])
        margin = words.margin(health, 1, self._language, scale=100)
        return Cell(words.percent(Estimate.exactly(health.value), self._language), margin)

    def _bars(
        self, lines: Iterable[tuple[Value, Estimate]]
    ) -> Iterator[tuple[Value, Iterable[Cell]]]:
        return ((label, [self._chance(chance, bar=True)]) for label, chance in lines)

    def _attack(self, odds: AttackOdds) -> Iterator[Grid]:
        yield self._table(Text("Outcome"), (), self._bars(attack_lines(odds)))
        down = [(s.label, chance) for s, chance in odds.states.items() if s is not State.OK]
        totals = [
            *self._bars([(Text("harmed"), odds.outcomes[Outcome.HIT])]),
            *self._bars([(Text("out of the fight"), odds.out), *down]),
            (Text("mean harm"), [self._mean(odds.mean_harm)]),
        ]
        yield self._table(Text("For {name}", name=odds.target), (), totals)
        if odds.absorbed_once_landed:
            landed = [
                *self._bars([(Outcome.ABSORBED.label, odds.absorbed_once_landed)]),
                (Text("mean harm"), [self._mean(odds.mean_harm_once_landed)]),
            ]
            yield self._table(Text("If it neither misses nor is warded off"), (), landed)

    def _fight(self, odds: FightOdds) -> Iterator[Grid]:
        yield self._table(Text("Outcome"), (), self._bars(words.verdicts(odds)))
        for advice in odds.advice:
            yield from self._advice(advice, odds)
        if odds.mean_rounds:
            hits = [
                (Text("The first hit ends it"), odds.first_hit),
                (Text("The second hit ends it"), odds.second_hit),
            ]
            lines = [*_lengths(odds), *hits * odds.is_duel]
            mean = Text("Mean rounds"), [self._mean(odds.mean_rounds)]
            yield self._table(Text("Length"), (), [mean, *self._bars(lines)])
        heads = "", Text("falls"), Text("dying or dead"), State.DEAD.label, Text("health as winner")
        flight = any(fate.flees.value for fate in odds.fates)
        fates = (
            (
                f.name,
                [*map(self._chance, (f.falls, f.dies, f.dead)), self._health(f)]
                + [self._chance(f.flees)] * flight,
            )
            for f in odds.fates
        )
        yield self._table(Text("The fighters"), (*heads, *[Text("flees")] * flight), fates)
        if odds.is_duel and (winners := [fate for fate in odds.fates if fate.bands]):
            bands = (
                (label, [self._chance(fate.bands[band]) for fate in winners])
                for band, label in enumerate(_BANDS)
            )
            yield self._table(Text("The winner's health"), ("", *(f.name for f in winners)), bands)

    def _advice(self, advice: Advice, odds: FightOdds) -> Iterator[Grid]:
        foe = next((f.name for f in odds.fates if odds.is_duel and f.side != advice.side), None)

        def row(candidate: Candidate) -> tuple[Text, Estimate]:
            return in_words(candidate.lines, foe, self._language), candidate.wins

        best = odds.wins[advice.side] if advice.sampling is None else advice.advised.wins
        if advice.sampling:
            title, rows = (
                Text("Tactics for {names}, ranked by simulation", names=advice.names),
                [*map(row, advice.ranking)],
            )
        else:
            title = Text("Best play for {names}", names=advice.names)
            rows = [(Text("The best move in every position"), best)]
            rows += map(row, dict.fromkeys((advice.advised, advice.fixed)))
        fixed = advice.fixed.wins.value
        gains = (words.points(Estimate.exactly(w.value - fixed), self._language) for _, w in rows)
        cells = (
            (n, [self._chance(w), Cell(gain)]) for (n, w), gain in zip(rows, gains, strict=True)
        )
        heads = "", words.victory(advice.side, odds), Text("Points over the best fixed move")
        yield self._table(title, heads, cells)

    def _figures(self, odds: FightOdds, names: Iterable[str]) -> list[tuple[Text, Cell]]:
        figures = [(label, self._chance(chance)) for label, chance in words.verdicts(odds)]
        figures.append((Text("Mean rounds"), self._mean(odds.mean_rounds)))
        if odds.is_duel:
            figures.append((Text("The first hit ends it"), self._chance(odds.first_hit)))
            figures.append((Text("The second hit ends it"), self._chance(odds.second_hit)))
        dies = {fate.name: self._chance(fate.dies) for fate in odds.fates}
        for name in names:
            figures.append((Text("{name} dying or dead", name=name), dies.get(name, Cell("–"))))
        return figures

    def _comparison(self, comparison: Comparison) -> Iterator[Grid]:
        names = dict.fromkeys(fate.name for case in comparison.cases for fate in case.odds.fates)
        columns = [self._figures(case.odds, names) for case in comparison.cases]
        rows = ((row[0][0], [cell for _, cell in row]) for row in zip(*columns, strict=True))
        labels = (words.case_label(case, self._language) for case in comparison.cases)
        yield self._table("", ("", *labels), rows)

    def _line(self, sweep: Sweep) -> Iterator[Grid]:
        fights = words.fights_of(sweep)
        first, sides = fights[0], len(fights[0].wins)
        verdicts = [words.verdicts(odds) for odds in fights]
        shown = [n for n in range(sides + 2) if n < sides or any(v[n][1].value for v in verdicts)]
        heads = [sweep.labels[0], *(verdicts[0][n][0] for n in shown), Text("Mean rounds")]
        rows, values = [], words.axis_values(sweep.axes[0], self._language)
        for value, odds, verdict in zip(values, fights, verdicts, strict=True):
            cells = [self._chance(verdict[n][1], bar=n == 0) for n in shown]
            hits = [self._chance(odds.two_hits)] * first.is_duel
            rows.append((value, [*cells, self._mean(odds.mean_rounds), *hits]))
        yield self._table("", heads + [Text("Over within two hits")] * first.is_duel, rows)

    def _grid(self, sweep: Sweep) -> Iterator[Grid]:
        fights = words.fights_of(sweep)
        down, across = (words.axis_values(axis, self._language) for axis in sweep.axes)
        side, width = next(iter(fights[0].wins)), len(across)
        figures = {
            words.victory(side, fights[0]): [self._chance(odds.wins[side]) for odds in fights],
            Text("Mean rounds"): [self._mean(odds.mean_rounds) for odds in fights],
        }
        for what, cells in figures.items():
            title = Text("{what}; across: {across}", what=what, across=sweep.labels[1])
            rows = ((v, cells[n * width : (n + 1) * width]) for n, v in enumerate(down))
            yield self._table(title, (sweep.labels[0], *across), rows)

    def _worth(self, worth: Worth) -> Iterator[Grid]:
        say, gains = self._language, [worth.gain(case) for case in worth.cases]
        most = max([1e-9, *(gain.value for gain in gains)])
        rows = [(Text("as it is"), [self._chance(worth.base.wins[worth.side]), Cell("")])]
        for case, gain in zip(worth.cases, gains, strict=True):
            margin = words.margin(gain, 1, say, scale=100)
            points = Cell(words.points(gain, say), margin, max(0, gain.value) / most)
            name = Text("{key} +1", key=case.label)
            rows.append((name, [self._chance(case.odds.wins[worth.side]), points]))
        heads = "", words.victory(worth.side, worth.base), Text("Percentage points")
        yield self._table("", heads, rows)


def _fraction(figure: Estimate) -> str:
    if figure.fraction is None or figure.fraction.denominator == 1:
        return ""
    return str(figure.fraction) if len(str(figure.fraction)) <= _LONGEST_FRACTION else ""


def _lengths(odds: FightOdds) -> Iterator[tuple[Text, Estimate]]:
    step = max(1, -(-usual_rounds(odds) // MOST_LENGTHS))
    last = 0
    for first in range(1, usual_rounds(odds) + 1, step):
        last = first + step - 1
        label = (
            Text("Ends in round {n}", n=first)
            if step == 1
            else Text("Ends in rounds {first} to {last}", first=first, last=last)
        )
        yield label, together(odds.rounds[first - 1 : last], odds)
    if (later := together([*odds.rounds[last:], odds.later], odds)).value:
        yield Text("Ends later"), later
