"""Letting time pass, and asking when each will be fit."""

from collections.abc import Sequence
from pathlib import Path

from scathe.cli.campaign_session import CampaignSession, campaign_keys, with_campaign_session
from scathe.cli.command import campaign_argument, command, seed_option, set_option, words_argument
from scathe.cli.details import refuse_extra, split_details
from scathe.cli.durations import read_duration
from scathe.cli.terminal import Terminal
from scathe.play import rest as resting
from scathe.render import wording
from scathe.render.terminal.layout import pairs
from scathe.rules import Record, System, Words
from scathe.services import serialise
from scathe.services.loading import load
from scathe.text import Text


class _Healer(Record):
    healer = Words("Healer", "Heiler", "soigneur", help=Text("The fighter who tends them."))


class _For(Record):
    patient = Words(
        "Patient", help=Text("The flags after this are for that fighter or side alone.")
    )


_care_keys = campaign_keys(lambda system, words: [system.recovery.care, _Healer, _For])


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
@with_campaign_session
@words_argument("AMOUNT rounds|minutes|hours|days [--KEY VALUE]...")
def rest(session: CampaignSession, words: Sequence[str]) -> None:
    time, nursing = _read_nursing(session.system, words)
    session.do(resting.PassTime(*read_duration(" ".join(time)), nursing))


@command(
    Text("Say when each fighter will be fit. It takes the flags of “rest”, and changes nothing."),
    "scathe forecast saga.scathe --healer Mira",
    details=_care_keys,
)
@campaign_argument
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
    refuse_extra(others)
    forecasts = resting.forecast(state, nursing, seed or 0)
    outlooks = [(f.member.name, language(wording.outlook(f, state.system))) for f in forecasts]
    terminal.show(pairs(outlooks) if outlooks else Text("Nobody has anything to recover from."))
    terminal.emit({"seed": seed or 0, "fighters": [serialise.forecast(f) for f in forecasts]})
