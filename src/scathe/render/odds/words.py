"""Chances in words and figures, the same in a terminal, a page and a chart."""

from scathe.odds.results import (
    MOST_ROUNDS,
    AttackOdds,
    Comparison,
    Estimate,
    FightOdds,
    Odds,
    Sampling,
    Sweep,
    Worth,
)
from scathe.render import wording
from scathe.render.language import Language
from scathe.text import Text, Value

_LEAST_SHOWN = 0.001
_LONGEST_VALUE = 30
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
        (Text("Both down" if odds.is_duel else "All down"), odds.all_down),
        (Text("Undecided" if odds.sampling else "Stalemate"), odds.stalemate),
    ]


def notes(result: Odds, language: Language) -> list[str]:
    """How the result was found, and what it assumes."""
    if isinstance(result, AttackOdds):
        declared = [f"{key}={value}" for key, value in result.details.items()]
        rolled = [f"{name}={words}" for name, words in result.rolls.items()]
        lines = [
            _method(result.sampling, language),
            Text("Declared: {details}.", details=tuple(declared))
            if declared
            else Text("Tactic: a plain attack, against the target's usual defence."),
            *[Text("Taken as rolled: {rolls}.", rolls=tuple(rolled))] * bool(rolled),
        ]
        return list(map(language, lines))
    fights = fights_of(result)
    first, samplings = fights[0], [fight.sampling for fight in fights if fight.sampling]
    lines = [_method(samplings[0] if samplings else None, language)]
    if 0 < len(samplings) < len(fights):
        lines.append(Text("The figures without an interval are exact."))
    if any(fight.sampling and fight.stalemate.value for fight in fights):
        rounds = _counted(MOST_ROUNDS, language)
        lines.append(Text("A fight is undecided after {rounds} rounds.", rounds=rounds))
    lines.append(Text("Tactic: {tactic}", tactic=first.tactic))
    if first.targeting:
        lines.append(Text("Each attacks {whom}.", whom=first.targeting.label))
    if first.hurt:
        lines.append(Text("Counted with their present wounds: {names}.", names=first.hurt))
    if shared := [
        f"{key}={value}" if len(value) <= _LONGEST_VALUE else language(wording.own_values(key))
        for key, value in first.options.items()
        if all(fight.options.get(key) == value for fight in fights)
    ]:
        lines.append(Text("Options: {options}.", options="; ".join(shared)))
    return list(map(language, lines))


def _method(sampling: Sampling | None, language: Language) -> Text:
    if sampling is None:
        return Text("Exact: every way in which the dice can fall is counted.")
    return Text(
        "Simulated: {runs} runs, seed {seed}. The intervals hold the true value with 95 % "
        "confidence.",
        runs=_counted(sampling.runs, language),
        seed=str(sampling.seed),
    )


def _counted(number: int, language: Language) -> str:
    return f"{number:,}".replace(",", _THOUSANDS[language.code])
