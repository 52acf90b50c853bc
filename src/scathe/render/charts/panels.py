"""Which panels each kind of result gets, and how they are drawn."""

from collections.abc import Sequence
from itertools import cycle, islice

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import Patch
from matplotlib.ticker import FuncFormatter, MaxNLocator

from scathe.odds.results import AttackOdds, Comparison, Estimate, FightOdds, Odds, Sweep, Worth
from scathe.render.charts.page import DARK, FAINT, INK, NEUTRAL, SIDES, Page, styled, wrapped
from scathe.render.language import Language
from scathe.render.odds import words
from scathe.render.odds.tables import attack_lines, usual_rounds
from scathe.rules import Outcome
from scathe.text import Text, Value

MOST_BARS = 40
_BAR, _AROUND = 0.27, 0.65  # inches for one bar, and for a panel's title and axis
_LEAST_LABELLED = 0.12  # of a stacked bar
_MOST_TICKS, _LEAST_ROUNDS = 16, 5
_NAN = float("nan")


def drawn(result: Odds, language: Language, form: str) -> bytes:
    system = language(language.system.title) if language.system else ""
    notes = words.notes(result, language)
    if _count_of_bars(result) > MOST_BARS:
        notes.append(language.say("Only the first {count} are drawn.", count=MOST_BARS))
    with styled():
        page = Page(language(words.title(result)), system, notes)
        _Painter(page, language).paint(result)
        return page.saved(form)


def _count_of_bars(result: Odds) -> int:
    if isinstance(result, Comparison | Worth):
        return len(result.cases)
    return len(result.fates) if isinstance(result, FightOdds) else 0


def _colours(odds: FightOdds) -> list[str]:
    """Of each verdict."""
    return [*islice(cycle(SIDES), len(odds.wins)), DARK, NEUTRAL]


class _Painter:
    def __init__(self, page: Page, language: Language) -> None:
        self._page, self._say = page, language
        self._label_room = 40, 1  # letters and lines

    def paint(self, result: Odds) -> None:
        match result:
            case AttackOdds():
                self._attack(result)
            case FightOdds():
                self._fight(result)
            case Comparison():
                self._comparison(result)
            case Sweep() if len(result.axes) == 1:
                self._line(result)
            case Sweep():
                self._grid(result)
            case Worth():
                self._worth(result)

    def _attack(self, odds: AttackOdds) -> None:
        lines = attack_lines(odds)
        harmless = len(lines) - len(odds.harms)
        if len(lines) > MOST_BARS:
            (panel, harms) = self._page.panels((_AROUND + _BAR * harmless, [1]), (2.6, [1]))
            lines = lines[:harmless]
            by_amount: dict[int, float] = {}
            for harm, chance in odds.harms:
                by_amount[harm.amount] = by_amount.get(harm.amount, 0) + chance.value
            harms.bar(list(by_amount), list(by_amount.values()), color=SIDES[1])
            self._chance_axis(harms, Text("Harm"))
        else:
            (panel,) = self._page.panels((_AROUND + _BAR * len(lines), [1]))
        colours = [NEUTRAL if n < harmless else SIDES[1] for n in range(len(lines))]
        self._chances(panel, [label for label, _ in lines], [c for _, c in lines], colours)
        title = Text(
            "Harmed: {hit}. Out of the fight: {out}.",
            hit=words.percent(odds.outcomes[Outcome.HIT], self._say),
            out=words.percent(odds.out, self._say),
        )
        panel.set_title(self._say(title))

    def _fight(self, odds: FightOdds) -> None:
        fates = odds.fates[:MOST_BARS]
        verdicts, *lengths, falls, dies = self._page.panels(
            (_AROUND + _BAR * len(words.verdicts(odds)), [1]),
            *[(2.1, [1])] * bool(odds.rounds),
            (_AROUND + _BAR * len(fates), [1, 1]),
        )
        labels, chances = zip(*words.verdicts(odds), strict=True)
        self._chances(verdicts, labels, chances, _colours(odds))
        verdicts.set_title(self._say(Text("Outcome")))
        for panel in lengths:
            self._length(panel, odds)

        by_side = dict(zip(odds.wins, _colours(odds), strict=False))
        colours, names = [by_side[fate.side] for fate in fates], [fate.name for fate in fates]
        self._chances(falls, names, [fate.falls for fate in fates], colours, most=1)
        self._chances(dies, [""] * len(fates), [fate.dies for fate in fates], colours, most=1)
        falls.set_title(self._say(Text("Falls")))
        dies.set_title(self._say(Text("Dying or dead")))

    def _length(self, panel: Axes, odds: FightOdds) -> None:
        shares = [chance.value for chance in odds.rounds[: usual_rounds(odds)]]
        panel.bar(range(1, len(shares) + 1), shares, 0.8 if len(shares) < 60 else 1, color=NEUTRAL)
        self._chance_axis(panel, Text("The round in which it ends"))
        panel.set_xlim(0.4, max(_LEAST_ROUNDS, len(shares)) + 0.6)
        assert odds.mean_rounds
        figures = [Text("mean {mean}", mean=words.decimal(odds.mean_rounds.value, 1, self._say))]
        if odds.is_duel:
            chance = words.percent(odds.two_hits, self._say)
            figures.append(Text("over within two hits: {chance}", chance=chance))
        panel.set_title(
            self._say(tuple(figures)), loc="right", color=FAINT, size=9.5, weight="normal"
        )

    def _comparison(self, comparison: Comparison) -> None:
        cases = comparison.cases[:MOST_BARS]
        fights = [case.odds for case in cases]
        labels = [words.case_label(case, self._say) for case in cases]
        self._label_room = 26, 3
        height = _AROUND + 1.9 * _BAR * len(cases)
        widths = [1, 1] if fights[0].is_duel else [1]
        verdicts, length, *hits = self._page.panels((height + 0.3, [1]), (height, widths))
        self._stacked(verdicts, labels, fights)
        means = [odds.mean_rounds or Estimate.exactly(0) for odds in fights]
        figures = [words.decimal(mean.value, 1, self._say) if mean.value else "–" for mean in means]
        self._bars(length, labels, means, figures, [NEUTRAL])
        length.set_title(self._say(Text("Mean rounds")))
        for panel in hits:
            self._chances(panel, [""] * len(cases), [odds.two_hits for odds in fights], [NEUTRAL])
            panel.set_title(self._say(Text("Over within two hits")))

    def _line(self, sweep: Sweep) -> None:
        fights, values = words.fights_of(sweep), words.axis_values(sweep.axes[0], self._say)
        wins, length = self._page.panels((3.2, [1]), (1.8, [1]))
        labels, colours = [label for label, _ in words.verdicts(fights[0])], _colours(fights[0])
        lines = zip(*([c for _, c in words.verdicts(odds)] for odds in fights), strict=True)
        legend = []
        for number, (chances, marker) in enumerate(zip(lines, cycle("osD^v"))):
            if number < len(fights[0].wins) or any(chance.value > 0.01 for chance in chances):
                legend.append((self._curve(wins, chances, colours[number], marker), labels[number]))
        self._legend(wins, legend)
        self._chance_axis(wins, "")
        wins.set_yticks([quarter / 4 for quarter in range(5)])
        wins.set_ylim(-0.02, 1.02)
        unending = Estimate.exactly(_NAN)
        self._curve(length, [odds.mean_rounds or unending for odds in fights], NEUTRAL, "o")
        length.set(title=self._say(Text("Mean rounds")), xlabel=self._axis_label(sweep, 0))
        length.set_ylim(0, 1.15 * length.get_ylim()[1])
        length.yaxis.set_major_formatter(FuncFormatter(lambda y, _: self._say(float(y))))
        length.grid(axis="y")
        for panel in (wins, length):
            panel.set_xticks(*_ticks(values))
            panel.set_xlim(-0.3, len(values) - 0.7)

    def _grid(self, sweep: Sweep) -> None:
        fights = words.fights_of(sweep)
        down, across = (words.axis_values(axis, self._say) for axis in sweep.axes)
        side = next(iter(fights[0].wins))
        (panel,) = self._page.panels((1 + min(6.5, 0.45 * len(down)), [1]))
        chances = [odds.wins[side] for odds in fights]
        rows = [chances[n : n + len(across)] for n in range(0, len(chances), len(across))]
        shades = LinearSegmentedColormap.from_list("odds", [SIDES[1], "#f6f4f0", SIDES[0]])
        shares = [[chance.value for chance in row] for row in rows]
        edges = ([n - 0.5 for n in range(len(values) + 1)] for values in (across, down))
        panel.pcolormesh(*edges, shares, cmap=shades, vmin=0, vmax=1, edgecolors="white", lw=0.8)
        size = min(9.5, 85 / len(across), 300 / len(down))
        for y, row in enumerate(rows):
            for x, chance in enumerate(row):
                figure = words.percent(chance, self._say)
                colour = "white" if abs(chance.value - 0.5) > 0.38 else INK
                panel.text(x, y, figure, ha="center", va="center", size=size, color=colour)
        panel.set_xticks(*_ticks(across))
        panel.set_yticks(*_ticks(down))
        panel.set(xlabel=self._axis_label(sweep, 1), ylabel=self._axis_label(sweep, 0))
        panel.set_title(wrapped(self._say(words.victory(side, fights[0])), 70, 1))
        panel.spines[:].set_visible(False)

    def _worth(self, worth: Worth) -> None:
        cases = worth.cases[:MOST_BARS]
        (panel,) = self._page.panels((_AROUND + 0.2 + _BAR * max(1, len(cases)), [1]))
        gains = [worth.gain(case) for case in cases]
        labels = [Text("{key} +1", key=case.label) for case in cases]
        colours = [SIDES[gain.value < 0] for gain in gains]
        self._bars(panel, labels, gains, [words.points(g, self._say) for g in gains], colours)
        title = Text(
            "Percentage points added to a chance of {chance} to win",
            chance=words.percent(worth.base.wins[worth.side], self._say),
        )
        panel.set_title(self._say(title))

    def _chances(
        self,
        panel: Axes,
        labels: Sequence[Value],
        chances: Sequence[Estimate],
        colours: Sequence[str],
        most: float = 0,
    ) -> None:
        figures = [words.percent(chance, self._say) for chance in chances]
        self._bars(panel, labels, chances, figures, colours, most)

    def _bars(
        self,
        panel: Axes,
        labels: Sequence[Value],
        values: Sequence[Estimate],
        figures: Sequence[str],
        colours: Sequence[str],
        most: float = 0,
    ) -> None:
        """Lying bars, each with its interval and its figure."""
        panel.barh(range(len(values)), [value.value for value in values], 0.68, color=colours)
        for y, (value, figure) in enumerate(zip(values, figures, strict=True)):
            if value.low < value.high:
                panel.plot([value.low, value.high], [y, y], color=INK, lw=1, solid_capstyle="butt")
            end = max(0, value.high), y
            panel.annotate(figure, end, (4, 0), textcoords="offset points", va="center")
        least = min([0, *(value.low for value in values)])
        most = max([most, 1e-9, *(value.high for value in values)])
        panel.set_xlim(least, most + 0.24 * (most - least))
        self._name_bars(panel, labels)
        panel.spines["left"].set_visible(least == 0)

    def _name_bars(self, panel: Axes, labels: Sequence[Value]) -> None:
        names = [wrapped(self._say(label), *self._label_room) for label in labels]
        panel.set_yticks(range(len(labels)), names)
        panel.set_ylim(max(1, len(labels)) - 0.5, -0.5)
        panel.set_xticks([])
        panel.spines["bottom"].set_visible(False)

    def _stacked(self, panel: Axes, labels: Sequence[Value], fights: Sequence[FightOdds]) -> None:
        legend = {}
        for y, odds in enumerate(fights):
            left = 0.0
            for (label, chance), colour in zip(words.verdicts(odds), _colours(odds), strict=True):
                if chance.value:
                    panel.barh(y, chance.value, 0.68, left, color=colour, edgecolor="white", lw=0.6)
                    legend[label] = Patch(color=colour), label
                if chance.value >= _LEAST_LABELLED:
                    figure, x = words.percent(chance, self._say), left + chance.value / 2
                    panel.text(x, y, figure, ha="center", va="center", color="white", weight="bold")
                left += chance.value
            if odds.sampling:
                first = next(iter(odds.wins.values()))
                panel.plot([first.low, first.high], [y, y], color=INK, lw=1, solid_capstyle="butt")
        panel.set_xlim(0, 1)
        self._name_bars(panel, labels)
        self._legend(panel, list(legend.values()))

    def _curve(self, panel: Axes, values: Sequence[Estimate], colour: str, marker: str) -> Artist:
        places = range(len(values))
        lows, highs = [value.low for value in values], [value.high for value in values]
        panel.fill_between(places, lows, highs, color=colour, alpha=0.2, lw=0)
        size = 5 if len(values) <= MOST_BARS else 0
        (line,) = panel.plot(
            places, [v.value for v in values], color=colour, marker=marker, ms=size
        )
        return line

    def _legend(self, panel: Axes, entries: Sequence[tuple[Artist, Value]]) -> None:
        handles = [handle for handle, _ in entries]
        names = [wrapped(self._say(label), 26, 2) for _, label in entries]
        panel.legend(
            handles, names, loc="lower left", bbox_to_anchor=(0, 1), ncols=3, borderpad=0,
            borderaxespad=0.2, columnspacing=1.2, handlelength=1.4,
        )  # fmt: skip

    def _chance_axis(self, panel: Axes, title: Value) -> None:
        panel.set_title(self._say(title))
        panel.xaxis.set_major_locator(
            MaxNLocator(_MOST_TICKS, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1)
        )
        panel.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 2.5, 5, 10]))
        panel.yaxis.set_major_formatter(FuncFormatter(lambda y, _: f"{self._say(100 * y)} %"))
        panel.set_ylim(bottom=0)
        panel.grid(axis="y")

    def _axis_label(self, sweep: Sweep, number: int) -> str:
        return wrapped(self._say(sweep.labels[number]), 60, 2)


def _ticks(values: Sequence[str]) -> tuple[range, list[str]]:
    step = -(-len(values) // _MOST_TICKS)
    return range(0, len(values), step), [wrapped(value, 14) for value in values[::step]]
