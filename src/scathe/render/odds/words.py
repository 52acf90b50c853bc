"""Chances in words and figures, the same in a terminal, a page and a chart."""

from collections.abc import Iterator, Sequence

from scathe.odds.results import (
    MOST_ROUNDS,
    AttackOdds,
    Axis,
    Case,
    Change,
    Comparison,
    Estimate,
    FightOdds,
    Odds,
    Sampling,
    Sweep,
    Worth,
)
from scathe.play.roster import Copies
from scathe.render import wording
from scathe.render.language import Language
from scathe.render.odds import tactics
from scathe.render.odds.settings import setting, value_of
from scathe.rules import System
from scathe.text import Text, Value, verbatim

_LEAST_SHOWN = 0.001
_THOUSANDS = {"en": ",", "de": ".", "fr": "\u202f"}


def decimal(number: float, places: int, language: Language) -> str:
    digits = f"{number:z.{places}f}"
    return digits if language.code == "en" else digits.replace(".", ",")


def percent(chance: Estimate, language: Language) -> str:
    """Only what cannot happen is 0 %, and only what must is 100 %."""
    if chance.high == 0 or chance.low == 1:
        return f"{chance.value:.0%}".replace("%", "\u00a0%")
    if chance.value < _LEAST_SHOWN:
        bound = _thousandths_up(chance.high)
        return f"<\u00a0{decimal(bound / 10, 1, language)}\u00a0%"
    if chance.value > 1 - _LEAST_SHOWN:
        bound = 1000 - _thousandths_up(1 - chance.low)
        return f">\u00a0{decimal(bound / 10, 1, language)}\u00a0%"
    return f"{decimal(100 * chance.value, 1, language)}\u00a0%"


def _thousandths_up(share: float) -> int:
    return max(1, int(-(-1000 * share // 1)))


def interval(chance: Estimate, language: Language) -> str:
    """In percent; nothing for an exact chance, or for one that `percent` gives as a bound."""
    if chance.low == chance.high or not _LEAST_SHOWN <= chance.value <= 1 - _LEAST_SHOWN:
        return ""
    low = max(1, int(1000 * chance.low))
    high = min(999, _thousandths_up(chance.high))
    return f"{decimal(low / 10, 1, language)}–{decimal(high / 10, 1, language)}"


def margin(mean: Estimate, places: int, language: Language, scale: int = 1) -> str:
    width = scale * (mean.high - mean.value)
    return f"±\u00a0{decimal(max(width, 10**-places), places, language)}" if width else ""


def points(gain: Estimate, language: Language) -> str:
    """A difference of chances, in percentage points."""
    digits = decimal(100 * gain.value, 1, language)
    return digits if digits.startswith("-") or abs(gain.value) < 0.0005 else f"+{digits}"


def fights_of(result: Odds) -> list[FightOdds]:
    match result:
        case AttackOdds():
            return []
        case FightOdds():
            return [result]
        case Worth():
            return [result.base, *(case.odds for case in result.cases)]
        case Comparison() | Sweep():
            return [case.odds for case in result.cases]


def title(result: Odds) -> Text:
    if isinstance(result, AttackOdds):
        return Text(
            "{actor} → {target}: {deed}", actor=result.actor, target=result.target, deed=result.deed
        )
    fight = fights_of(result)[0]
    first, *others = (_party(name, fight) for name in fight.wins)
    sides = Text("{one} against {others}", one=first, others=tuple(others))
    if isinstance(result, Worth):
        return Text("{sides}: one more point for {who}", who=result.who, sides=sides)
    return Text("Duel: {sides}" if fight.is_duel else "Battle: {sides}", sides=sides)


def victory(side: str, odds: FightOdds) -> Text:
    return Text("{name} wins" if odds.is_duel else "Win for {name}", name=_party(side, odds))


def _party(name: str, odds: FightOdds) -> Value:
    return name if odds.is_duel else wording.side(name)


def verdicts(odds: FightOdds) -> list[tuple[Text, Estimate]]:
    """Each way in which the fight can come out."""
    return [
        *((victory(side, odds), chance) for side, chance in odds.wins.items()),
        (_nobody_left(odds), odds.all_down),
        (Text("Undecided" if odds.sampling else "Stalemate"), odds.stalemate),
    ]


def _nobody_left(odds: FightOdds) -> Text:
    if any(fate.flees.value for fate in odds.fates):
        return Text("Nobody left standing")
    return Text("Both down" if odds.is_duel else "All down")


def notes(result: Odds, language: Language) -> list[str]:
    """How the result was found, and what it assumes."""
    if isinstance(result, AttackOdds):
        lines = [method(result.sampling, language), *_declarations(result, language)]
        lines += _circumstances([result], language)
        return list(map(language, lines))
    fights = fights_of(result)
    samplings = [fight.sampling for fight in fights if fight.sampling]
    lines = [method(samplings[0] if samplings else None, language)]
    if 0 < len(samplings) < len(fights):
        lines.append(Text("The figures without an interval are exact."))
    if any(fight.sampling and fight.stalemate.value for fight in fights):
        rounds = _counted(MOST_ROUNDS, language)
        lines.append(Text("A fight is undecided after {rounds} rounds.", rounds=rounds))
    lines += [*_without_effect(result, language), *tactics.notes(fights)]
    return list(map(language, [*lines, *_circumstances(fights, language)]))


def _without_effect(result: Odds, language: Language) -> Iterator[Text]:
    cases = result.cases if isinstance(result, Comparison | Sweep) else ()
    if not (alike := [case for case in cases if case.changes_nothing]):
        return
    if len(alike) == len(cases) - 1:
        yield Text("None of these changes has any bearing on this fight.")
    elif isinstance(result, Comparison):
        labels = language.clauses(case_label(case, language) for case in alike)
        yield Text("Without any bearing on this fight: {variants}.", variants=labels)


def _declarations(odds: AttackOdds, language: Language) -> Iterator[Text]:
    system = language.system
    order = system.action("attack").details if system else None
    if declared := [setting(order, key, value) for key, value in odds.details.items()]:
        yield Text("Declared: {details}.", details=language.clauses(declared))
    else:
        yield Text("Tactic: a plain attack, against the target's usual defence.")
    if rolled := [
        Text("{what}: {value}", what=system.roll(name).label if system else name, value=words)
        for name, words in odds.rolls.items()
    ]:
        yield Text("Taken as rolled: {rolls}.", rolls=language.clauses(rolled))


def _circumstances(results: Sequence[AttackOdds | FightOdds], language: Language) -> Iterator[Text]:
    first, options = results[0], language.system.options if language.system else None
    if first.hurt:
        yield Text("Counted with their present wounds: {names}.", names=first.hurt)
    if shared := [
        setting(options, key, value)
        for key, value in first.options.items()
        if all(result.options.get(key) == value for result in results)
    ]:
        yield Text("Options: {options}.", options=language.clauses(shared))


def case_label(case: Case, language: Language) -> Value:
    """A variant's name, or else what it changes."""
    system = language.system
    if system is None or str(case.label) != " ".join(map(str, case.changes)):
        return case.label
    return tuple(
        Text("{what} ({who})", what=_own_setting(system, c), who=c.who)
        if c.who
        else setting(system.options, c.key, c.value)
        for c in case.changes
    )


def _own_setting(system: System, change: Change) -> Text:
    if Copies.find(change.key):
        return setting(Copies, change.key, change.value)
    if not system.profile.find(change.key):
        return verbatim(change.value)  # a tactic
    return setting(system.profile, change.key, change.value)


def axis_values(axis: Axis, language: Language) -> list[str]:
    system = language.system
    key = (system.profile if axis.who else system.options).find(axis.key) if system else None
    return [language(value_of(key, value)) for value in axis.values]


def method(sampling: Sampling | None, language: Language) -> Text:
    if sampling is None:
        return Text("Exact: every way in which the dice can fall is counted.")
    return Text(
        "Simulated: {runs} {count:run|runs}, seed {seed}. The intervals hold the true value with "
        "95 % confidence.",
        count=sampling.runs,
        runs=_counted(sampling.runs, language),
        seed=str(sampling.seed),
    )


def _counted(number: int, language: Language) -> str:
    return f"{number:,}".replace(",", _THOUSANDS[language.code])
