"""Letting time pass, and asking when each will be fit."""

import re
from collections.abc import Sequence
from pathlib import Path

import click

from scathe.api import plain
from scathe.api.loading import load
from scathe.cli.details import read_details, split_details
from scathe.cli.frame import FILE, command, seed_option, set_option, words_argument
from scathe.cli.seat import Seat, campaign_keys, seated
from scathe.cli.terminal import Terminal
from scathe.errors import BadInput, excerpt
from scathe.play import rest as resting
from scathe.play.clock import Unit
from scathe.render import wording
from scathe.render.terminal.layout import pairs
from scathe.rules import Choice, OneOf, Record, System, Words
from scathe.text import Text, typed

_UNIT = OneOf(
    "Unit",
    among=[
        Choice("rounds", "rounds", "round", "r", "Runde", "Runden", "KR", "tour", "tours"),
        Choice("minutes", "minutes", "minute", "m", "min", "Minuten"),
        Choice("hours", "hours", "hour", "h", "Stunde", "Stunden", "Std", "heure", "heures"),
        Choice("days", "days", "day", "d", "Tag", "Tage", "t", "jour", "jours", "j"),
        Choice("weeks", "weeks", "week", "w", "Woche", "Wochen", "semaine", "semaines"),
        Choice("years", "years", "year", "y", "Jahr", "Jahre", "an", "ans"),
    ],
)
_UNITS: dict[str, tuple[int, Unit]] = {
    "rounds": (1, "rounds"),
    "minutes": (1, "minutes"),
    "hours": (1, "hours"),
    "days": (1, "days"),
    "weeks": (7, "days"),
    "years": (365, "days"),
}


class _Healer(Record):
    healer = Words("Healer", "Heiler", "soigneur", help=Text("The fighter who tends them."))


class _For(Record):
    patient = Words(
        "Patient", help=Text("The flags after this are for that fighter or side alone.")
    )


_care_keys = campaign_keys(lambda system, words: [system.recovery.care, _Healer, _For])


def read_duration(words: str) -> tuple[int, Unit]:
    match = re.fullmatch(r"([0-9]{1,12})(\D+)", typed(words))
    if not match:
        raise BadInput("“{found}” is not a time; write it like “3 days”", found=excerpt(words))
    factor, unit = _UNITS[_UNIT.parse(match[2])]
    return int(match[1]) * factor, unit


def _read_nursing(system: System, words: Sequence[str]) -> tuple[list[str], list[resting.Nursing]]:
    """The words that are no flags; the care for all, and then that after each `--patient`."""
    groups: list[list[str]] = [[]]
    for word in words:
        if word.partition("=")[0] == "--patient":
            groups.append([])
        groups[-1].append(word)
    others, nursing = [], []
    for group in groups:
        rest, care = split_details(group, system.recovery.care, _Healer, _For)
        patient, healer = care.pop("patient", None), care.pop("healer", None)
        patients = [str(patient)] if patient else []
        nursing.append(resting.Nursing(patients, care, str(healer) if healer else None))
        others += rest
    return others, nursing


@command(
    Text("Let time pass for everyone, each with their own rest and care."),
    "scathe rest saga.scathe 8 hours",
    "scathe rest saga.scathe 3 days --patient Bran --healer Mira",
    "scathe rest saga.scathe --help",
    details=_care_keys,
)
@seated
@words_argument("AMOUNT rounds|minutes|hours|days [--KEY VALUE]...")
def rest(seat: Seat, words: Sequence[str]) -> None:
    time, nursing = _read_nursing(seat.system, words)
    seat.do(resting.PassTime(*read_duration(" ".join(time)), nursing))


@command(
    Text("Say when each fighter will be fit. It takes the flags of “rest”, and changes nothing."),
    "scathe forecast saga.scathe --healer Mira",
    details=_care_keys,
)
@click.argument("campaign", type=FILE)
@words_argument("[--KEY VALUE]...")
@seed_option
@set_option
def forecast(
    terminal: Terminal,
    campaign: Path,
    words: Sequence[str],
    seed: int | None,
    options: dict[str, str],
) -> None:
    state = load(campaign, options=options)
    language = terminal.use(state.system)
    others, nursing = _read_nursing(state.system, words)
    read_details(others)
    forecasts = resting.forecast(state, nursing, seed or 0)
    outlooks = [(f.member.name, language(wording.outlook(f, state.system))) for f in forecasts]
    terminal.show(pairs(outlooks) if outlooks else Text("Nobody has anything to recover from."))
    terminal.emit({"seed": seed or 0, "fighters": [plain.forecast(f) for f in forecasts]})
