"""Steps, reports and forecasts in words, the same in a terminal, a page and a diary."""

from collections.abc import Sequence

from scathe.dice import WRITTEN, Basis, Term
from scathe.dice.entered import Question
from scathe.dice.notation import USUAL_DIE
from scathe.dice.steps import Rolled, Step
from scathe.play.campaign import Campaign
from scathe.play.clock import roughly, time_of
from scathe.play.log import Entry, Report, Trend
from scathe.play.rest import FORECAST_DAYS, Forecast
from scathe.render.language import Language
from scathe.rules import State, System
from scathe.rules.fighter import Effect
from scathe.rules.own.wording import doings
from scathe.text import Text, Value, verbatim

_TRENDS = {Trend.BETTER: Text("better"), Trend.SAME: Text("unchanged"), Trend.WORSE: Text("worse")}
_SIDES = {"heroes": Text("heroes"), "foes": Text("foes")}
_SCOPES = {"attack": Text("on attacks"), "defence": Text("on defences")}


def basis_mark(basis: Basis | None, language: Language) -> str:
    """What the rulebook says goes unmarked; our readings and house values never do."""
    return "" if basis in (None, WRITTEN) else f"[{language(basis.label)}]"


def dice(rolled: Rolled | Question) -> Text:
    """`2d6`, `2d6!` where they explode, and `5d6≥4` for a pool with other successes."""
    plain = Text("{count}d{sides}", count=rolled.count, sides=rolled.sides)
    is_usual = (rolled.sides, rolled.success_on) == (USUAL_DIE.sides, USUAL_DIE.success_on)
    marks = "!" * rolled.explodes + f"≥{rolled.success_on}" * (rolled.is_pool and not is_usual)
    return Text("{dice}{marks}", dice=plain, marks=marks) if marks else plain


def signed(terms: Sequence[Term]) -> list[tuple[str, Term]]:
    """Each term with its amount as it stands in the sum: `4`, `+ 3`, `- 1`."""
    return [
        (f"{'-' if term.amount < 0 else '+'} {abs(term.amount)}" if n else f"{term.amount:d}", term)
        for n, term in enumerate(terms)
    ]


def roll(rolled: Rolled, result: int, language: Language) -> str:
    """`2d6: 4 2 = 6`, or `5d6: 6 5 3 1 1 = 2 successes`."""
    total = Text("{n} {n:success|successes}", n=result) if rolled.is_pool else result
    faces = " ".join(map(str, rolled.faces))
    shown = f"{faces} = " if len(rolled.faces) > 1 or (faces and rolled.is_pool) else ""
    return language.say("{what}: {value}", what=dice(rolled), value=shown + language(total))


def marks(step: Step, language: Language) -> str:
    """What a reader must know of a step beside its words."""
    flags = [
        (step.overruled, Text("overruled")),
        (step.rolled and step.rolled.entered, Text("entered")),
        (step.rolled and step.rolled.secret, Text("secret")),
    ]
    words = [f"[{language(flag)}]" for is_set, flag in flags if is_set]
    return " ".join(filter(None, [basis_mark(step.basis, language), *words]))


def calculation(step: Step, language: Language) -> str:
    """The dice or the sum of a step; nothing for a remark."""
    if step.result is None:
        return ""
    if step.rolled:
        return roll(step.rolled, step.result, language)
    parts = [
        f"{amount} ({language(term.label)}) {basis_mark(term.basis, language)}".rstrip()
        for amount, term in signed(step.terms)
    ]
    if len(parts) == 1:
        return parts[0]
    return " ".join([*parts, "=", str(step.result)]) if parts else str(step.result)


def heading(step: Step, language: Language) -> str:
    """Whose roll or sum it is, and of what."""
    return " · ".join(filter(None, (step.who, language(step.text))))


def line(step: Step, language: Language) -> str:
    """A whole step on one line."""
    words = heading(step, language)
    if worked := calculation(step, language):
        words = language.say("{what}: {value}", what=words, value=worked)
    return f"{words} {marks(step, language)}".rstrip()


def when(entry: Entry) -> Text:
    return Text("round {round}", round=entry.round) if entry.round else time_of(entry.clock)


def trend(report: Report) -> Text:
    if report.state is State.DEAD and report.was is not State.DEAD:
        return Text("has died")
    if report.health >= 1 and report.trend is Trend.BETTER:
        return Text("fully healed")
    if report.is_altered and report.trend is Trend.SAME:
        return Text("changed")
    return _TRENDS[report.trend]


def condition(report: Report) -> Text:
    """The harm, after the state if that is not `OK`."""
    if report.state is State.OK:
        return report.summary
    return Text("{state}; {harm}", state=report.state.label, harm=report.summary)


def effect(lasting: Effect, campaign: Campaign) -> Text:
    details = [_SCOPES[lasting.scope]] if lasting.scope in _SCOPES else []
    if lasting.modifier and lasting.scope not in ("all", *_SCOPES):
        rolls = {roll.name: roll.label for roll in campaign.system.rolls}
        details.append(Text("on {roll}", roll=rolls.get(lasting.scope, lasting.scope)))
    details += doings(lasting)
    if lasting.until is not None:
        left = roughly(campaign.system, lasting.until - campaign.clock)
        details.append(Text("{time} left", time=left))
    named = Text("{name} {modifier:+}", name=lasting.name, modifier=lasting.modifier)
    what = named if lasting.modifier else verbatim(lasting.name)
    return Text("{what} ({details})", what=what, details=tuple(details)) if details else what


def side(name: str) -> Value:
    """`heroes` and `foes` are the program's words; any other side is the user's."""
    return _SIDES.get(name, name)


def own_values(option: Value) -> Text:
    """For a footer, where an option's table is too long to spell out."""
    return Text("{option} (own values)", option=option)


def prompt(question: Question) -> Text:
    """What to roll, and how to enter it."""
    rolled = dice(question)
    if question.is_pool:
        return Text("{dice}: the successes, or all faces", dice=rolled)
    if question.count > 1 or question.explodes:
        return Text("{dice}: the faces, or “=” and their sum", dice=rolled)
    return rolled


def outlook(forecast: Forecast, system: System) -> Text:
    """When the fighter will be fit, and what else may become of them."""
    parts: list[Text] = []
    if forecast.likely == 0:
        return Text("fit now")
    if forecast.soonest and forecast.likely and forecast.latest:
        soonest, likely, latest = (
            roughly(system, seconds)
            for seconds in (forecast.soonest, forecast.likely, forecast.latest)
        )
        if soonest == latest:
            parts.append(Text("time until fit: {time}", time=likely))
        else:
            parts.append(
                Text(
                    "time until fit: about {time} (in 8 of 10 cases, {soonest} to {latest})",
                    time=likely,
                    soonest=soonest,
                    latest=latest,
                )
            )
    if forecast.death:
        dies = Text("dies ({time} left)", time=roughly(system, forecast.death))
        parts.append(_in_runs(dies, forecast.dead, forecast.runs))
    if forecast.lingering:
        never = Text("is not fit within {days} days with this care", days=FORECAST_DAYS)
        parts.append(_in_runs(never, forecast.lingering, forecast.runs))
    return Text("{parts}", parts=tuple(parts))


def peril(forecast: Forecast, seconds: int, system: System) -> Text | None:
    """A warning, if the fighter dies within so many seconds in any of the runs."""
    if not (deaths := forecast.deaths_within(seconds)):
        return None
    dies = Text("dies ({time} left)", time=roughly(system, deaths[len(deaths) // 2]))
    fate = _in_runs(dies, len(deaths) / forecast.runs, forecast.runs)
    return Text("This rest may kill {name}: {fate}", name=forecast.member.name, fate=fate)


def _in_runs(fate: Text, share: float, runs: int) -> Text:
    if runs == 1:
        return fate
    return Text(
        "{fate} in {count} of {runs} simulations", fate=fate, count=round(share * runs), runs=runs
    )
