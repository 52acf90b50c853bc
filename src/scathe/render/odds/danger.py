"""Danger in words and tables, the same in a terminal and on a page."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import inf

from scathe.odds.danger import RISKS, Convalescence, Danger
from scathe.odds.results import Estimate
from scathe.play.clock import roughly
from scathe.play.grades import Grade, Thresholds
from scathe.render import wording
from scathe.render.language import Language
from scathe.render.odds import words
from scathe.render.odds.settings import setting
from scathe.render.odds.tables import Cell, Grid, OddsReport
from scathe.services.danger import Rating
from scathe.services.fitting import Fit
from scathe.services.recap import Recap
from scathe.text import Text, Value

_WINS = Text("The heroes win")


def chance(estimate: Estimate, language: Language, *, bar: bool = False) -> Cell:
    figures = words.percent(estimate, language), words.interval(estimate, language)
    return Cell(*figures, estimate.value if bar else None)


def doubt(rating: Rating) -> Text | None:
    """Where the intervals reach over a threshold."""
    mildest, worst = rating.bounds
    if mildest is worst:
        return None
    return Text("from {mildest} to {worst}", mildest=mildest.label, worst=worst.label)


def report(rating: Rating, language: Language) -> OddsReport:
    danger = rating.danger
    title = Text("{what}: {value}", what=_title(danger), value=_word(rating))
    notes = [*findings(danger), *_notes(rating, language)]
    return _report(title, _tables(danger, language), notes, language)


def side_by_side(ratings: Sequence[Rating], language: Language) -> OddsReport:
    rows = [
        (_foes(rating.danger), _figures(rating, language, [rating.danger.any_falls]))
        for rating in ratings
    ]
    heads = "", Text("Danger"), RISKS["falls"], RISKS["dies"], _WINS
    table = _grid("", heads, rows, language)
    return _report(Text("Danger"), [table], _notes(ratings[0], language), language)


def fit_report(fit: Fit, language: Language) -> OddsReport:
    risk = fit.wish.risk
    rows = [
        (found.value, _figures(found.rating, language, [found.chance] * (risk != "dies")))
        for found in fit.settings
    ]
    heads = varied(fit), Text("Danger"), *[RISKS[risk]] * (risk != "dies"), RISKS["dies"], _WINS
    notes = [verdict(fit, language), *_notes(fit.nearest.rating, language)]
    notes.insert(1, Text("The risk is taken to move one way only as the value grows."))
    title = Text(
        "{fight}, fitted to {chance}: {risk}",
        fight=_title(fit.nearest.rating.danger),
        chance=words.percent(Estimate.exactly(fit.wish.chance), language),
        risk=RISKS[risk],
    )
    return _report(title, [_grid("", heads, rows, language)], notes, language)


def varied(fit: Fit) -> Text:
    return Text("{key} of {who}", key=fit.label, who=fit.wish.axis.who)


def verdict(fit: Fit, language: Language) -> Text:
    nearest, values = fit.nearest, fit.wish.axis.values
    closest = Text("{what}: {value}", what=varied(fit), value=nearest.value)
    if fit.is_reached:
        return Text("The nearest is {setting}.", setting=closest)
    return Text(
        "No setting from {first} to {last} reaches this risk. The nearest is {setting}.",
        first=values[0],
        last=values[-1],
        setting=closest,
    )


def recap_report(recap: Recap, language: Language) -> OddsReport:
    rows = [
        (
            Text("{n}. Round {round}: {what}", n=n, round=p.moment.round, what=p.moment.title),
            [
                Cell(words.points(p.shift, language), words.margin(p.shift, 1, language, 100)),
                chance(p.moment.wins, language),
            ],
        )
        for n, p in enumerate(recap.turning_points, 1)
    ]
    first, last = recap.moments[0].wins, recap.moments[-1].wins
    ends = [(Text("At the start"), first), (Text("At the end"), last)]
    tables = [_grid(_WINS, (), _bars(ends, language), language)]
    if rows:
        heads = "", Text("Percentage points"), Text("Afterwards")
        tables.append(_grid(Text("What moved it most"), heads, rows, language))
    notes = [
        words.method(recap.sampling, language),
        Text("Each moment is counted from the fight as it stood, with everybody's tactic."),
        Text("Tactic: {tactic}", tactic=recap.tactic),
    ]
    return _report(Text("How the heroes' chance moved"), tables, notes, language)


def findings(danger: Danger) -> Iterator[Text]:
    if (hero := danger.most_at_risk) and len(danger.heroes) > 1:
        yield Text("Most at risk: {name}.", name=hero.name)
    if (fight := danger.breaking_point) and len(danger.fights) > 1:
        yield Text(
            "If the party breaks, it is most often in fight {n}: {foes}.",
            n=1 + danger.fights.index(fight),
            foes=_called(fight.title),
        )


def scale(thresholds: Thresholds) -> Text:
    steps = tuple(
        Text("{word} from {falls} % or {dies} %", word=grade.label, falls=falls, dies=dies)
        for grade, falls, dies in zip(
            list(Grade)[1:], thresholds.falls, thresholds.dies, strict=True
        )
    )
    return Text(
        "The word goes by the chances that a hero falls, or dies (house thresholds): {steps}.",
        steps=steps,
    )


def _report(
    title: Text, tables: Iterable[Grid], notes: Iterable[Text], language: Language
) -> OddsReport:
    return OddsReport(language(title), tuple(tables), tuple(map(language, notes)))


def _grid(
    title: Value,
    heads: Iterable[Value],
    rows: Iterable[tuple[Value, Iterable[Cell]]],
    language: Language,
) -> Grid:
    cells = tuple((Cell(language(name)), *row) for name, row in rows)
    return Grid(language(title), tuple(map(language, heads)), cells)


def _bars(
    lines: Iterable[tuple[Text, Estimate]], language: Language
) -> list[tuple[Value, Iterable[Cell]]]:
    return [(label, [chance(estimate, language, bar=True)]) for label, estimate in lines]


def _called(title: str) -> Value:
    return wording.side(title) if title else Text("the fight as it stands")


def _foes(danger: Danger) -> Value:
    return tuple(_called(fight.title) for fight in danger.fights)


def _title(danger: Danger) -> Text:
    return Text("Danger of {foes}", foes=_foes(danger))


def _word(rating: Rating) -> Text:
    if span := doubt(rating):
        return Text("{what} ({who})", what=rating.grade.label, who=span)
    return rating.grade.label


def _figures(rating: Rating, language: Language, risks: Sequence[Estimate]) -> list[Cell]:
    estimates = *risks, rating.danger.any_dead, rating.danger.wins_all
    word = Cell(language(rating.grade.label), language(doubt(rating) or ""))
    return [word, *(chance(estimate, language) for estimate in estimates)]


def _rounds(mean: Estimate | None, language: Language) -> Cell:
    if mean is None:
        return Cell("–")
    return Cell(words.decimal(mean.value, 1, language), words.margin(mean, 1, language))


def _tables(danger: Danger, language: Language) -> Iterator[Grid]:
    is_series = len(danger.fights) > 1
    lines = [
        (Text("The heroes win every fight") if is_series else _WINS, danger.wins_all),
        *((RISKS[risk], danger.chance(risk)) for risk in ("falls", "dying", "dies", "all-fall")),
        *[(Text("Undecided"), danger.undecided)] * bool(danger.undecided.value),
    ]
    rounds = Text("Mean rounds"), [_rounds(danger.mean_rounds, language)]
    yield _grid(Text("Outcome"), (), [*_bars(lines, language), rounds], language)
    heroes = [
        (hero.name, [chance(c, language) for c in (hero.falls, hero.dying_or_dead, hero.dead)])
        for hero in danger.heroes
    ]
    heads: tuple[Value, ...] = "", Text("falls"), Text("dying or dead"), Text("dies")
    yield _grid(Text("The heroes"), heads, heroes, language)
    if is_series:
        fights = [
            (
                Text("{n}. {what}", n=n, what=_called(fight.title)),
                [
                    *(chance(c, language) for c in (fight.reached, fight.breaks, fight.any_falls)),
                    _rounds(fight.mean_rounds, language),
                ],
            )
            for n, fight in enumerate(danger.fights, 1)
        ]
        breaks = Text("The party breaks")
        heads = "", Text("It comes to it"), breaks, RISKS["falls"], Text("Mean rounds")
        yield _grid(Text("Fights in a row"), heads, fights, language)
    if danger.convalescence:
        rows = _convalescence(danger.convalescence, language)
        yield _grid(Text("After a win: days until all survivors are fit"), (), rows, language)


def _convalescence(days: Convalescence, language: Language) -> list[tuple[Value, Iterable[Cell]]]:
    def cell(estimate: Estimate | None) -> Cell:
        if estimate is None:
            return Cell("–")
        value, low, high = (
            "?" if number == inf else str(int(number))
            for number in (estimate.value, estimate.low, estimate.high)
        )
        return Cell(value, f"{low}–{high}")

    rows: list[tuple[Value, Iterable[Cell]]] = [
        (Text("in half of the cases"), [cell(days.median)]),
        (Text("in nine of ten"), [cell(days.latest)]),
    ]
    if days.lingering.value:
        rows.append(
            (Text("one is never fit, without better help"), [chance(days.lingering, language)])
        )
    return rows


def _notes(rating: Rating, language: Language) -> Iterator[Text]:
    yield scale(rating.thresholds)
    yield from assumptions(rating.danger, language)


def assumptions(danger: Danger, language: Language) -> Iterator[Text]:
    yield words.method(danger.sampling, language)
    if danger.convalescence:
        yield Text(
            "The days are from {n} won {n:run|runs}, leaving out those with no end.",
            n=danger.convalescence.runs,
        )
    yield from _aftermath(danger, language)
    sharing = defaultdict[tuple[str, ...], list[str]](list)
    for name, lines in danger.tactics.items():
        sharing[lines].append(name)
    for lines, names in sharing.items():
        yield Text("Tactic of {names}: {lines}.", names=(*names,), lines="; ".join(lines))
    yield Text(
        "Where no line applies: {tactic}" if sharing else "Tactic: {tactic}", tactic=danger.tactic
    )
    yield Text(
        "Unless a line says otherwise, each attacks {whom}." if sharing else "Each attacks {whom}.",
        whom=danger.targeting.label,
    )
    yield from _circumstances(danger, language)


def _aftermath(danger: Danger, language: Language) -> Iterator[Text]:
    respite, system = danger.respite, language.system
    yield Text(
        "Death includes what follows the fight. Foes do not finish off the fallen, but after a "
        "lost fight nobody helps them."
    )
    if danger.help:
        yield Text("Help: {help}", help=danger.help)
    else:
        yield Text("Nobody helps the hurt.")
    if danger.healer:
        yield Text("While they stand, the healer is {name}.", name=danger.healer)
    if respite.seconds and system:
        yield Text("Between the fights: {time} of rest.", time=roughly(system, respite.seconds))
    elif len(danger.fights) > 1:
        yield Text("Between the fights there is no time, not even for first aid.")
    if care := respite.care:
        given = (setting(type(care), key, value) for key, value in care.plain().items())
        yield Text("Care: {care}.", care="; ".join(map(language, given)))


def _circumstances(danger: Danger, language: Language) -> Iterator[Text]:
    if danger.from_round:
        yield Text(
            "From the fight as it stands in round {n}, which counts as the first.",
            n=danger.from_round,
        )
    if danger.surprised:
        yield Text("Surprised: {names}.", names=danger.surprised)
    if danger.approach:
        yield Text("For {n} {n:round|rounds}, only missiles reach.", n=danger.approach)
    if danger.allies:
        yield Text("They fight along, and are not counted as heroes: {names}.", names=danger.allies)
    if danger.left_out:
        yield Text("Out of it from the start, and not counted: {names}.", names=danger.left_out)
    if danger.hurt:
        yield Text("Counted with their present wounds: {names}.", names=danger.hurt)
    options = language.system.options if language.system else None
    if given := [setting(options, key, value) for key, value in danger.options.items()]:
        yield Text("Options: {options}.", options="; ".join(map(language, given)))
    yield Text("Left out: ground, cover and who stands where.")
