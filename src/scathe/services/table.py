"""The table: a campaign file, and commands carried out on it."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Self

from msgspec import Struct

from scathe.dice.entered import Answer, Ask, EnteredDice
from scathe.dice.seeded import fresh_seed
from scathe.dice.steps import Step
from scathe.errors import BadInput
from scathe.files.store import Snapshot, Store
from scathe.files.vocabulary import roll_called
from scathe.play.campaign import Campaign
from scathe.play.log import Command, Entry, run
from scathe.rules import System, Worked

Rolls = Sequence[tuple[str, str]]
"""Entered rolls in order, as (`NAME` or `FIGHTER:NAME`, what was rolled)."""


class DiceInput(Struct, frozen=True):
    """How the dice of one command fall.

    To answer a `Question`, run the command again with the same seed and one more answer.
    """

    seed: int | None = None
    rolls: Rolls = ()
    answers: Sequence[Answer] = ()
    ask: Ask = "nobody"
    overrule: bool = False


class Table:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.store = Store(path)

    @classmethod
    def create(cls, path: Path, campaign: Campaign) -> Self:
        Store.create(path, campaign)
        return cls(path)

    def read(self) -> Snapshot:
        return self.store.read()

    def do(
        self, command: Command, dice_input: DiceInput | None = None, revision: int | None = None
    ) -> Entry:
        """Carries out the command and stores it. If it raises, nothing has changed."""
        return self.store.commit(lambda campaign: play(campaign, command, dice_input), revision)


def play(
    campaign: Campaign, command: Command, dice_input: DiceInput | None = None
) -> tuple[Campaign, Entry]:
    """Carries out the command in memory."""
    dice_input = dice_input or DiceInput()
    seed = fresh_seed() if dice_input.seed is None else dice_input.seed
    dice = EnteredDice(
        seed, answers_of(campaign, dice_input), ask=dice_input.ask, overrule=dice_input.overrule
    )
    return run(command, campaign, dice)


def work_out(
    system: System,
    details: Mapping[str, object],
    options: Mapping[str, object],
    seed: int | None = None,
) -> tuple[Worked, list[Step]]:
    """One hit from its numbers, with its working."""
    if system.hit is None:
        raise BadInput("these rules work out hits only in a campaign")
    dice = EnteredDice(fresh_seed() if seed is None else seed)
    worked = system.hit.work_out(system.hit.details(**details), system.options(**options), dice)
    return worked, dice.steps


def answers_of(campaign: Campaign, dice_input: DiceInput) -> tuple[Answer, ...]:
    return (*_answers(campaign, dice_input.rolls), *dice_input.answers)


def _answers(campaign: Campaign, rolls: Rolls) -> Iterable[Answer]:
    for key, words in rolls:
        who, _, name = key.rpartition(":")
        if not words.strip():
            raise BadInput("a value is needed").under(name)
        roll = roll_called(campaign.system, name)
        yield Answer(roll.name, words, campaign.member(who).id if who else None)
