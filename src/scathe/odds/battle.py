"""Many fights in lockstep, with dice. In one step, every fight with a turn left takes it."""

import gc
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from scathe.errors import BadInput
from scathe.odds.arrays import (
    NOTHING,
    Bools,
    Ints,
    Lists,
    distinct,
    keep_memory_warm,
    most,
    some,
    where,
)
from scathe.odds.blows import Bonds
from scathe.odds.board import NOBODY, Board, Lots
from scathe.odds.contest import Contest, Forgetting
from scathe.odds.fighters import Branches, Stage
from scathe.odds.moving import Mover
from scathe.odds.plans import Plans
from scathe.odds.results import MOST_ROUNDS, Progress
from scathe.odds.rolling import Roller
from scathe.odds.rounds import Rounds
from scathe.odds.scripts import Scripts
from scathe.odds.stages import Stages
from scathe.odds.tally import Tally
from scathe.rules import System

MOST_TABLE_BYTES = 220_000_000
_FIGHTER_BYTES = 1_400
_MOST_TURNS_EACH = 20  # in one round; one who waits is called again


class Tables:
    """The rules as far as they have been met. They serve one batch after another."""

    def __init__(self, system: System, forgetting: Forgetting) -> None:
        keep_memory_warm()
        self.system, self.forgetting, self._bonds = system, forgetting, Bonds(system)
        self._start_afresh()

    def _start_afresh(self) -> None:
        self.stages = Stages(self.system, self.forgetting, self._bonds)
        self.scripts = Scripts(self.stages)
        self.plans = Plans(self.stages, self.scripts)
        self.rollers: dict[Stage, Roller] = {}

    def trim(self, board: Board) -> bool:
        """Between two rounds, drops the tables if they are past their cap, and says so."""
        owners = self.stages, self.stages.blows, self.scripts, self.plans
        parts = (part for owner in owners for part in vars(owner).values())
        weight = sum(getattr(part, "weight", 0) for part in (*parts, *self.rollers.values()))
        if weight + _FIGHTER_BYTES * len(self.stages.fighters) <= MOST_TABLE_BYTES:
            return False
        kept = distinct(board.now.ravel())
        fighters = [self.stages.fighters[number] for number in kept.tolist()]
        self._start_afresh()
        gc.collect()  # the stages and their memos refer to each other
        board.now = np.array([*map(self.stages.fighters, fighters)])[kept.searchsorted(board.now)]
        facts = self.stages.facts_of(board.now.ravel()).reshape(board.now.shape)
        board.read, board.facts = board.now.copy(), facts * (board.facts > 0)
        return True


class _Random:
    is_exact = False

    def __init__(self, tables: Tables, random: "np.random.Generator") -> None:
        self._tables, self._random = tables, random

    def __call__(self, stage: Stage, *keys: Ints) -> Branches:
        rollers = self._tables.rollers
        if stage not in rollers:
            rollers[stage] = Roller(stage)
        return Branches(rollers[stage](keys, self._random))

    def in_turn(self, stage: Stage, lists: Lists[Any], keys: Ints, start: int) -> Branches:
        found = np.full(len(keys), start)
        while most(keys) != NOTHING:
            items, keys = lists.split(keys)
            found = self(stage, items, found).outcomes
        return Branches(found)

    def bookmark(self) -> Callable[[], None]:
        bits = self._random.bit_generator
        return partial(setattr, bits, "state", bits.state)

    def noise(self, count: int) -> Lots:
        return self._random.bit_generator.random_raw((count + 1) // 2).view(np.uint32)[:count]

    def break_ties(self, board: Board, is_first: Bools) -> bool:
        return False


class Batch:
    def __init__(
        self, tables: Tables, contest: Contest, fights: int, random: "np.random.Generator"
    ) -> None:
        self._tables, self._contest, self._luck = tables, contest, _Random(tables, random)
        self.rounds = Rounds(tables.stages, contest, self._luck)
        self.mover = Mover(self.rounds, tables.scripts, tables.plans)
        self.board = self.rounds.opened(fights)

    def fight(self, progress: Progress) -> Tally:
        tally, fights = Tally(self.rounds.side), len(self.board)
        for number, ended in self.endings(progress):
            tally.add(self._tables.stages.facts, ended.facts, ended.chance)
            if number:
                tally.rounds[number - 1] += len(ended)
                tally.length += len(ended) * number, len(ended) * number**2
                tally.hits[:2] += np.bincount(ended.hits, minlength=3)[1:3]
        tally.hits[2], tally.taken = fights - tally.hits.sum(), self.mover.taken
        return tally

    def endings(self, progress: Progress) -> Iterator[tuple[int, Board]]:
        """The fights that end in each round; and at last, as round 0, those that never do."""
        fights = len(self.board)
        for number in range(1, MOST_ROUNDS + 1):
            if number > 1:
                self._begin_round()
            done = max(1 - len(self.board) / fights, (number - 1) / MOST_ROUNDS)
            self._play_round(partial(progress, done))
            if some(is_over := self.rounds.is_over(self.board)):
                yield number, self.board.at(where(is_over))
                self.board = self.board.at(where(~is_over))
            if not len(self.board):
                break
        if len(self.board):
            yield 0, self.board
        progress(1)

    def _begin_round(self) -> None:
        tables = self._tables
        if tables.trim(self.board):
            taken = self.mover.taken
            self.rounds = Rounds(tables.stages, self._contest, self._luck)
            self.mover = Mover(self.rounds, tables.scripts, tables.plans)
            self.mover.taken = taken
        self.rounds.new_round(self.board)

    def take_turns(self) -> None:
        while most(self.board.acting) != NOBODY:
            self.mover.move(self.board)

    def _play_round(self, report: Callable[[], None]) -> None:
        board = self.board
        for _ in range(_MOST_TURNS_EACH * self.rounds.count):
            report()
            self.rounds.call_next(board)
            if most(board.acting) == NOBODY:
                return
            self.take_turns()
        raise BadInput("with these tactics, the fighters wait for each other for ever")
