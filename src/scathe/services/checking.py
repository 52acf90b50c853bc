"""Tries out a rule system, and puts each fault at a line of its author's own code."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from types import FrameType
from typing import NamedTuple, TypeVar

from scathe.dice.protocol import EndlessRule
from scathe.errors import BadInput, Forbidden, ScatheError
from scathe.play.acting import Ruling
from scathe.play.campaign import Campaign
from scathe.play.log import Command, Entry
from scathe.play.rest import PassTime, forecast
from scathe.rules import State, System, games
from scathe.rules.registry import file_of
from scathe.services import odds
from scathe.services.improvising import a_command
from scathe.services.loading import load
from scathe.services.table import DiceInput, Table, play
from scathe.text import Text

T = TypeVar("T")

GAMES, COMMANDS = 3, 80
_MOST_FAULTS = 20
_SIMULATION = odds.Simulation(runs=200, seed=0)


class Proofs(NamedTuple):
    """How to print a campaign, which only the packages above this one know."""

    on_screen: Callable[[Campaign, Entry], None]
    on_paper: Callable[[Campaign], None]


def check(system: System, proofs: Proofs, seed: int = 0) -> tuple[int, list[ScatheError]]:
    """How many commands were carried out, and the faults, each once."""
    trial = _Trial(system, proofs)
    for action in ("attack", "damage", "heal"):
        if all(declared.id != action for declared in system.actions):
            trial.blame(None, BadInput("it lacks the action “{id}”", id=action))
    example = trial.attempt(partial(_example, system))
    if example and not trial.faults:
        for number in range(GAMES):
            with TemporaryDirectory() as folder:
                trial.play(example, Random(seed + number), Path(folder, "trial.scathe"))
        trial.count_odds(example)
    return trial.played, list(trial.faults.values())


def _example(system: System) -> Campaign:
    campaign = load(system.example, system.id)
    if len(campaign.present()) < 2:
        raise BadInput("its example needs at least two fighters")
    return campaign


class _Trial:
    def __init__(self, system: System, proofs: Proofs) -> None:
        self.system, self.proofs = system, proofs
        self.source = file_of(system) or system.home
        self.faults: dict[str, ScatheError] = {}
        self.played = 0

    def play(self, example: Campaign, random: Random, path: Path) -> None:
        table, history = self.attempt(partial(Table.create, path, example)), [example]
        hurt = Ruling("damage", [example.present()[0].id], {"amount": 1})
        for planned in (hurt, PassTime(30, "days"), *[None] * COMMANDS):
            if not table or len(self.faults) >= _MOST_FAULTS:
                return
            command = planned or self.attempt(partial(a_command, random, history[-1]))
            dice = DiceInput(random.getrandbits(32), overrule=random.random() < 0.1)
            if command and (after := self._carry_out(table, history[-1], command, dice)):
                history.append(after)
        for campaign in (example, history[len(history) // 2]):
            self.attempt(partial(self.proofs.on_paper, campaign), may_refuse=True)
        self.attempt(partial(forecast, history[len(history) // 2]), may_refuse=True)
        if table:
            self.attempt(partial(_undo_all, table, history), once=True)

    def _carry_out(
        self, table: Table, before: Campaign, command: Command, dice: DiceInput
    ) -> Campaign | None:
        if not (done := self.attempt(partial(play, before, command, dice), may_refuse=True)):
            return None
        after, entry = done
        self.played += 1
        self.attempt(partial(self.proofs.on_screen, after, entry))
        self.attempt(partial(self._look_over, after, entry))
        if not self.attempt(partial(_store, table, after, entry), once=True):
            return None
        self.attempt(partial(_repeat, partial(play, before, command, dice), after))
        return after

    def _look_over(self, campaign: Campaign, entry: Entry) -> None:
        system = self.system
        for fighter in (member.fighter for member in campaign.members.values()):
            health, state = system.health(fighter), system.state(fighter)
            if not isinstance(state, State):
                self.blame(system.state, BadInput("“state” must give a rules.State"))
            elif not 0 <= health <= 1 or (health == 1 and state is not State.OK):
                fault = BadInput("“health” must be from 0 to 1, and below 1 for one who is down")
                self.blame(system.health, fault)
        declared = {roll.name for roll in system.rolls}
        for name in {step.rolled.name for step in entry.steps if step.rolled} - declared:
            self.blame(None, BadInput("the roll “{roll}” is missing from “rolls”", roll=name))

    def count_odds(self, example: Campaign) -> None:
        first, *_, last = (member.id for member in example.present())
        counts: list[Callable[..., object]] = [
            partial(odds.attack, example, last, first),
            partial(odds.duel, example, first, last),
        ]
        if len({member.identity.side for member in example.present()}) > 1:
            counts.append(partial(odds.battle, example))
        for count in counts:
            self.attempt(partial(count, simulation=_SIMULATION))

    def attempt(
        self, work: Callable[[], T], *, may_refuse: bool = False, once: bool = False
    ) -> T | None:
        """None where it is refused or at fault. Unless it can be done only `once`, work that fails
        outside the author's code is run again, to see which of their functions came last."""
        try:
            return work()
        except Exception as error:
            is_refusal = isinstance(error, Forbidden | BadInput)
            if may_refuse and is_refusal and not isinstance(error, EndlessRule):
                return None
            if fault := games.fault_in(error, [self.source]):
                self._note(fault)
            else:
                line = None if once or is_refusal else self._last_line(work)
                fault = BadInput("{reason}", reason=games.told(error))
                if line:
                    fault.at(Text("after what is returned here"))
                self._note(fault.at(*(line or [self._declaration()])))
        return None

    def blame(self, function: object, fault: BadInput) -> None:
        """At the function, or else at the declaration of the system."""
        code = getattr(function, "__code__", None)
        own = code and games.place(code.co_filename, code.co_firstlineno)
        self._note(fault.at(*(own or [self._declaration()])))

    def _declaration(self) -> Text:
        for file in [self.source] if self.source.is_file() else self.source.rglob("*.py"):
            for number, line in enumerate(file.read_bytes().splitlines(), 1):
                if line.startswith(b"SYSTEM"):
                    return Text("{place}", place=games.place(str(file), number))
        return Text("{place}", place=str(self.source))

    def _note(self, fault: ScatheError) -> None:
        """The numbers in a message may differ from one meeting with a fault to the next."""
        self.faults.setdefault(re.sub(r"-?\d+", "", str(fault.cause)) + str(fault.place), fault)

    def _last_line(self, work: Callable[[], object]) -> tuple[str, Text] | None:
        last = None

        def watch(frame: FrameType, event: str, value: object) -> None:
            nonlocal last
            if event == "return" and frame.f_code.co_filename.startswith(str(self.source)):
                last = games.place(frame.f_code.co_filename, frame.f_lineno)

        with _profiled(watch), suppress(Exception):
            work()
        return last


@contextmanager
def _profiled(watch: Callable[[FrameType, str, object], None]) -> Iterator[None]:
    earlier = sys.getprofile()
    sys.setprofile(watch)
    try:
        yield
    finally:
        sys.setprofile(earlier)


def _store(table: Table, after: Campaign, entry: Entry) -> bool:
    table.store.commit(lambda _: (after, entry), None)
    if table.read().campaign != after:
        raise BadInput("a fighter is not the same when stored and read again; check the types")
    return True


def _repeat(carry_out: Callable[[], tuple[Campaign, Entry]], after: Campaign) -> None:
    if carry_out()[0] != after:
        raise BadInput("the same dice gave another result; a rule may roll only with “dice”")


def _undo_all(table: Table, history: list[Campaign]) -> None:
    for earlier in reversed(history[:-1]):
        table.store.undo()
        if table.read().campaign != earlier:
            raise BadInput("undo does not bring back what was; a rule may change nothing in place")
