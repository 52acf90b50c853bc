"""The heroes' chance to win over one fight, with the actions that moved it most."""

from matplotlib.axes import Axes

from scathe.render.charts.page import FAINT, RULE, SIDES, Page, styled, wrapped
from scathe.render.language import Language
from scathe.render.odds import words
from scathe.render.odds.danger import recap_report
from scathe.services.recap import Recap

_MOST_ROUND_MARKS = 20
_LINE = 0.24  # inches


def drawn(recap: Recap, language: Language, form: str) -> bytes:
    report, points = recap_report(recap, language), recap.turning_points
    subtitle = language(language.system.title) if language.system else ""
    with styled():
        page = Page(report.title, subtitle, report.notes)
        course, *below = page.panels((3.2, [1]), *[(0.5 + _LINE * len(points), [1])] * bool(points))
        _course(course, recap, language)
        for axes in below:
            _turning_points(axes, recap, language)
        return page.saved(form)


def _colour(shift: float) -> str:
    return SIDES[0] if shift > 0 else SIDES[1]


def _course(axes: Axes, recap: Recap, language: Language) -> None:
    turning = {point.moment.step: point.moment for point in recap.turning_points}
    moments = sorted({*recap.moments, *turning.values()}, key=lambda moment: moment.step)
    steps, chances = [m.step for m in moments], [m.wins for m in moments]
    lows, highs = [c.low for c in chances], [c.high for c in chances]
    axes.fill_between(steps, lows, highs, step="post", color=SIDES[0], alpha=0.18, linewidth=0)
    axes.step(steps, [c.value for c in chances], where="post", color=SIDES[0], clip_on=False)
    for number, point in enumerate(recap.turning_points, 1):
        place = point.moment.step, point.moment.wins.value
        axes.scatter(*place, s=170, color=_colour(point.shift.value), zorder=3, clip_on=False)
        axes.text(
            *place, str(number), color="white", weight="bold", ha="center", va="center_baseline"
        )
    rounds = recap.rounds[:: 1 + len(recap.rounds) // _MOST_ROUND_MARKS]
    axes.set_xticks([step for _, step in rounds], [str(number) for number, _ in rounds])
    axes.set_yticks([n / 4 for n in range(5)], [f"{25 * n}\u00a0%" for n in range(5)])
    axes.set(xlim=(0, max(1, steps[-1]) * 1.02), ylim=(-0.03, 1.03), xlabel=language.say("Round"))
    axes.set_title(language.say("The heroes win"), pad=10)
    axes.grid(color=RULE)


def _turning_points(axes: Axes, recap: Recap, language: Language) -> None:
    axes.set_title(language.say("What moved it most"))
    axes.set(xlim=(0, 1), ylim=(len(recap.turning_points) + 0.5, 0.5))
    axes.set_axis_off()
    for number, point in enumerate(recap.turning_points, 1):
        shift, colour = point.shift, _colour(point.shift.value)
        axes.text(0, number, str(number), color=colour, weight="bold", va="center")
        axes.text(0.03, number, wrapped(language(point.moment.title), 70, 1), va="center")
        axes.text(
            0.92, number, words.points(shift, language), color=colour, ha="right", va="center"
        )
        axes.text(0.93, number, words.margin(shift, 1, language, 100), color=FAINT, va="center")
