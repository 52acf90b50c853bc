"""The odds as CSV, with English heads and chances from 0 to 1.

One result is a list of figures, named as in its JSON. A study has a row for each case.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from scathe.files.rosters.spreadsheets.csv import write_csv
from scathe.odds.results import (
    AttackOdds,
    Case,
    Comparison,
    Estimate,
    FightOdds,
    Odds,
    Sweep,
    Worth,
)
from scathe.odds.serialise import attack_figures, fight_figures
from scathe.render.language import Language
from scathe.render.odds.words import fights_of

Row = dict[str, object]
_OF_ONE_FIGHT_ONLY = ("ends_in_round", "ends_later", "health_from")


def as_csv(result: Odds, language: Language) -> bytes:
    """For German and French spreadsheets, with semicolons and decimal commas."""
    rows = list(
        _figure_rows(result) if isinstance(result, AttackOdds | FightOdds) else _case_rows(result)
    )
    heads = list(dict.fromkeys(head for row in rows for head in row))
    lines = ([row.get(head, "") for head in heads] for row in rows)
    return write_csv([heads, *lines], language.code)


def is_ours(first_line: bytes) -> bool:
    """Whether a file that starts so was made by `as_csv`."""
    return b"method" in re.split(rb"[,;\r\n]", first_line)


def _figure_rows(odds: AttackOdds | FightOdds) -> Iterator[Row]:
    figures = attack_figures(odds) if isinstance(odds, AttackOdds) else fight_figures(odds)
    for path, figure in _flat(figures):
        row: Row = {"figure": path[0], "of": " ".join(path[1:])} | _bounds("value", figure)
        if isinstance(odds, AttackOdds):
            # With spaces, a spreadsheet does not take 1/12 for a date.
            fraction = "" if figure.fraction is None else str(figure.fraction)
            row["fraction"] = fraction.replace("/", " / ")
        yield row | _method(odds)


def _case_rows(result: Comparison | Sweep | Worth) -> Iterator[Row]:
    is_sampled = any(fight.sampling for fight in fights_of(result))
    if isinstance(result, Worth):
        yield {"key": "", "gain": 0.0} | _summary(result.base, is_sampled)
    for case in result.cases:
        yield _changes(result, case) | _summary(case.odds, is_sampled)


def _changes(result: Odds, case: Case) -> Row:
    if isinstance(result, Worth):
        return {"key": case.changes[0].key, "gain": result.gain(case).value}
    if isinstance(result, Sweep):
        return {str(c).removesuffix(f"={c.value}"): _typed(c.value) for c in case.changes}
    return {"variant": str(case.label)}


def _typed(value: str) -> int | str:
    digits = value.removeprefix("-")
    return int(value) if digits.isascii() and digits.isdigit() else value


def _summary(odds: FightOdds, is_sampled: bool) -> Row:
    row: Row = {}
    for path, figure in _flat(fight_figures(odds)):
        if path[0] not in _OF_ONE_FIGHT_ONLY:
            name = " ".join(path)
            row |= _bounds(name, figure) if is_sampled else {name: figure.value}
    return row | _method(odds)


def _bounds(name: str, figure: Estimate) -> Row:
    prefix = "" if name == "value" else f"{name} "
    return {name: figure.value, f"{prefix}low": figure.low, f"{prefix}high": figure.high}


def _method(odds: AttackOdds | FightOdds) -> Row:
    row: Row = {"method": "simulated" if odds.sampling else "exact"}
    if odds.sampling:
        row |= {"runs": odds.sampling.runs, "seed": odds.sampling.seed}
    if isinstance(odds, FightOdds):
        row |= {"targeting": odds.targeting.value} if odds.targeting else {}
        row["tactic"] = str(odds.tactic)
        tactics = [f"{name}:{line}" for name, lines in odds.tactics.items() for line in lines]
        beginning = {"approach": odds.approach, "from_round": odds.from_round}
        stated = beginning | {"tactics": "; ".join(tactics), "surprised": "; ".join(odds.surprised)}
        row |= {head: value for head, value in stated.items() if value}
    else:
        row |= {"details": _settings(odds.details), "rolls": _settings(odds.rolls)}
    return row | {"options": _settings(odds.options), "hurt": "; ".join(odds.hurt)}


def _settings(values: Mapping[str, object]) -> str:
    return "; ".join(f"{key}={value}" for key, value in values.items())


def _flat(figures: Mapping[str, Any]) -> Iterator[tuple[Sequence[str], Estimate]]:
    """Each figure with the keys that lead to it, such as `wins`, `Mira` or `falls`, `Mira`."""
    for key, value in figures.items():
        if isinstance(value, Estimate):
            yield (key,), value
        elif isinstance(value, Mapping):
            yield from (((key, *path), figure) for path, figure in _flat(value))
        elif key == "harms":
            yield from (((key, harm["label"]), harm["chance"]) for harm in value)
        elif key == "fighters":
            for fighter in value:
                for (name, *rest), figure in _flat(fighter):
                    yield (name, fighter["name"], *rest), figure
