"""Each result as JSON holds it: English keys, chances from 0 to 1, and intervals beside them."""

from collections.abc import Callable, Mapping
from typing import Any

from scathe.odds.results import (
    BANDS,
    CONFIDENCE,
    Advice,
    AttackOdds,
    Candidate,
    Case,
    Comparison,
    Estimate,
    FightOdds,
    Odds,
    Sampling,
    Sweep,
    Worth,
)
from scathe.turns.syntax import write_line

Plain = dict[str, Any]


def as_json(result: Odds) -> Plain:
    """A simulated result repeats its figures under `intervals`, each as [low, high], and an
    exact attack repeats them under `fractions`."""
    match result:
        case AttackOdds():
            return _attack(result)
        case FightOdds():
            return _fight(result)
        case Comparison():
            return {"variants": [_case(case) for case in result.cases]}
        case Sweep():
            axes = [
                {"fighter": axis.who or None, "key": axis.key, "values": list(axis.values)}
                for axis in result.axes
            ]
            return {"axes": axes, "points": [_case(case) for case in result.cases]}
        case Worth():
            points = [
                {"key": case.changes[0].key, "gain": result.gain(case).value} | _case(case)
                for case in result.cases
            ]
            return {"fighter": result.who, "base": _fight(result.base), "worth": points}


def attack_figures(odds: AttackOdds) -> Plain:
    return {
        "outcomes": {outcome.value: chance for outcome, chance in odds.outcomes.items()},
        "harms": [
            {"label": str(harm.label), "amount": harm.amount, "chance": chance}
            for harm, chance in odds.harms
        ],
        "states": {state.value: chance for state, chance in odds.states.items()},
        "out_of_fight": odds.out,
        "mean_harm": odds.mean_harm,
        "once_landed": {
            "absorbed": odds.absorbed_once_landed,
            "mean_harm": odds.mean_harm_once_landed,
        },
    }


def fight_figures(odds: FightOdds) -> Plain:
    return {
        "wins": dict(odds.wins),
        "both_down": odds.all_down,
        "stalemate": odds.stalemate,
        "mean_rounds": odds.mean_rounds,
        "ended_by_first_hit": odds.first_hit,
        "ended_by_second_hit": odds.second_hit,
        "ends_in_round": {str(number): chance for number, chance in enumerate(odds.rounds, 1)},
        "ends_later": odds.later,
        "fighters": [
            {
                "name": fate.name,
                "side": fate.side,
                "falls": fate.falls,
                "dying_or_dead": fate.dies,
                "dead": fate.dead,
                "flees": fate.flees,
                "health_as_winner": fate.health,
                "health_from": dict(zip(map(str, BANDS), fate.bands, strict=False)),
            }
            for fate in odds.fates
        ],
    }


def is_same_fight(one: FightOdds, other: FightOdds) -> bool:
    """Whether all figures agree. With one seed, simulations do so only if no roll differs."""
    own, others = (_each(fight_figures(o), lambda e: round(e.value, 11)) for o in (one, other))
    return bool(own == others)


def _attack(odds: AttackOdds) -> Plain:
    figures = attack_figures(odds)
    plain: Plain = {"attacker": odds.actor, "target": odds.target}
    plain |= {"details": dict(odds.details), "rolls": dict(odds.rolls)}
    plain |= _stated(figures, odds.sampling)
    if odds.sampling is None:
        plain["fractions"] = _each(figures, lambda figure: str(figure.fraction))
    return plain


def _fight(odds: FightOdds) -> Plain:
    plain = _stated(fight_figures(odds), odds.sampling)
    plain |= {"tactic": str(odds.tactic), "options": dict(odds.options), "hurt": [*odds.hurt]}
    plain |= {
        "tactics": {name: list(lines) for name, lines in odds.tactics.items()},
        "never_taken": [{"line": line, "fighters": [*who]} for line, who in odds.untaken.items()],
        "advice": [_advice(advice, odds) for advice in odds.advice],
        "approach": odds.approach,
        "surprised": list(odds.surprised),
        "from_round": odds.from_round,
    }
    return plain | ({"targeting": odds.targeting.value} if odds.targeting else {})


def _advice(advice: Advice, odds: FightOdds) -> Plain:
    def candidate(found: Candidate) -> Plain:
        wins = found.wins
        lines = [write_line(line) for line in found.lines]
        return {"lines": lines, "wins": wins.value, "interval": [wins.low, wins.high]}

    best = advice.advised.wins if advice.sampling else odds.wins[advice.side]
    return {
        "fighters": list(advice.names),
        "exact": advice.sampling is None,
        "advised": candidate(advice.advised),
        "best_fixed": candidate(advice.fixed),
        "gain": max(0.0, best.value - advice.fixed.wins.value),
        "ranking": [candidate(found) for found in advice.ranking],
    }


def _case(case: Case) -> Plain:
    changes = [{"fighter": c.who or None, "key": c.key, "value": c.value} for c in case.changes]
    stated = {"label": str(case.label), "changes": changes, "changes_nothing": case.changes_nothing}
    return stated | _fight(case.odds)


def _stated(figures: Plain, sampling: Sampling | None) -> Plain:
    values: Plain = _each(figures, lambda figure: figure.value)
    if sampling is None:
        return {"exact": True} | values
    intervals = _each(figures, lambda figure: [figure.low, figure.high])
    method: Plain = {"exact": False, "runs": sampling.runs, "seed": sampling.seed}
    return method | values | {"confidence": CONFIDENCE, "intervals": intervals}


def _each(figures: object, form: Callable[[Estimate], object]) -> Any:
    if isinstance(figures, Mapping):
        return {key: _each(figure, form) for key, figure in figures.items()}
    if isinstance(figures, list):
        return [_each(figure, form) for figure in figures]
    return form(figures) if isinstance(figures, Estimate) else figures
