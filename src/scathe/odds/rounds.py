"""Who is next, and how rounds follow, in many positions at once: `turns.order`, in arrays."""

from typing import Protocol

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from scathe.odds.arrays import Bools, Ints, among, at, either, groups, some, where
from scathe.odds.board import (
    NOBODY,
    Board,
    Lots,
    Turns,
    are_due,
    bit_at,
    bytes_for,
    bytes_of,
    spread,
)
from scathe.odds.contest import Contest
from scathe.odds.fighters import Chance, Rolling
from scathe.odds.stages import FLED, Stages
from scathe.odds.tally import sides_standing
from scathe.rules import Ties
from scathe.turns.position import pair

# Of those with the highest rank, the highest lot is next. A lot ends in the row, counted down.
ROW, LOT_SHIFT = 1023, 10
_ROW_OF = np.array([NOBODY, *reversed(range(ROW))])
_ABOVE_ALL, _UNSEEN = 1 << 30, -1

Heights = NDArray[np.integer]


class Luck(Chance, Protocol):
    def noise(self, count: int) -> Lots:
        """Random bits; for exact odds, none is set."""

    def break_ties(self, board: Board, is_first: Bools) -> bool:
        """For exact odds, draws the lots that would decide now, and says whether it did."""


class Rounds:
    def __init__(self, stages: Stages, contest: Contest, luck: Luck) -> None:
        self.stages, self.contest, self.luck = stages, contest, luck
        self._schedule, self.count = stages.system.schedule, len(contest.contenders)
        self.is_paired = self._schedule.paired
        self.side = np.array([contest.sides.index(c.side) for c in contest.contenders])
        self.rows = np.arange(self.count)[:, None]
        self.small = np.min_scalar_type(-self.count - 1)  # enough for a row, and quick to work on
        self._countdown = (ROW - self.rows).astype(np.uint16)
        self._row_of = {contender.id: row for row, contender in enumerate(contest.contenders)}
        self._horizon = contest.horizon

    def opened(self, width: int) -> Board:
        """So many fights as they begin, before anybody is called."""
        stages, contest, count = self.stages, self.contest, self.count
        pairs = count**2 * (len(stages.bonds.values) > 1)  # else `bind` makes room
        bits = count * bytes_for(count) * self.is_paired
        now = np.repeat([[stages.fighters(c.fighter)] for c in contest.contenders], width, axis=1)
        board = Board(
            now=now,
            read=now.copy(),
            facts=np.full_like(now, _UNSEEN),
            standing=np.zeros(now.shape, bool),
            can_act=np.zeros(now.shape, bool),
            lots=self._lots(width),
            choice=np.full(now.shape, -1, np.int8),
            done=np.zeros(now.shape, bool),
            tied=np.zeros(now.shape, bool),
            hurt=np.zeros(now.shape, bool),
            rebound=np.zeros(now.shape, bool),
            fleeing=np.zeros(now.shape, bool),
            bonds=np.zeros((pairs, width), np.int16),
            read_bonds=np.zeros((pairs * stages.is_simultaneous, width), np.int16),
            engaged=np.zeros((bits, width), np.uint8),
            leads=np.zeros((bits, width), np.uint8),
            exchanged=np.zeros((bits, width), np.uint8),
            acting=np.full(width, NOBODY),
            foe=np.full(width, NOBODY),
            moves=np.zeros(width, np.int64),
            round=np.ones(width, np.int64),
            in_phase=np.zeros(width, bool),
            origin=np.arange(width),
            hits=np.zeros(width, np.int64),
            chance=np.ones(width),
        )
        if contest.fight:
            self._resume(board)
        else:
            for row, contender in enumerate(contest.contenders):
                self._apply(board, slice(row, row + 1), stages.enter, int(contender.surprised))
        return board

    def substitute(self, board: Board, row: int, fighters: Ints) -> None:
        """Before the fight, puts in each position another state of that contender."""
        board.now[row], surprised = fighters, self.contest.contenders[row].surprised
        self._apply(board, slice(row, row + 1), self.stages.enter, int(surprised))

    def _resume(self, board: Board) -> None:
        stages, row_of = self.stages, self._row_of
        position = self.contest.position(stages.system)
        fight, columns = position.fight, np.arange(len(board))
        lots = sorted(fight.lots.values())
        board.round[:], board.in_phase[:] = min(fight.round, self._horizon), bool(fight.tied)
        board.acting[:] = NOBODY if fight.acting is None else row_of[fight.acting]
        for who, row in row_of.items():
            fighters = position.fighters[who], position.as_read(who)
            kept = fighters if fight.tied else map(stages.essence, fighters)
            board.now[row], board.read[row] = map(stages.fighters, kept)
            board.done[row] = who in fight.done
            board.tied[row] = who in fight.tied and who not in fight.done
            board.fleeing[row] = who in fight.fleeing
            if not stages.is_simultaneous:
                board.lots[row] = 1 + lots.index(fight.lots[who]) << LOT_SHIFT | ROW - row
        board.hurt = board.now != board.read
        self.note(board, slice(None), board.read.ravel())
        for (one, other), bond in fight.bonds.items():
            rows = np.full_like(columns, row_of[one]), np.full_like(columns, row_of[other])
            board.in_phase[:] = False
            earlier = fight.earlier_bonds.get((one, other), bond)
            self.bind(board, columns, *rows, np.full_like(columns, stages.bonds.number(earlier)))
            board.in_phase[:] = bool(fight.tied)
            self.bind(board, columns, *rows, np.full_like(columns, stages.bonds.number(bond)))
            if pair(one, other) in fight.exchanged:
                self.exchange(board, columns, *rows)

    def _lots(self, width: int) -> Lots:
        if self.stages.is_simultaneous:
            return self._countdown.repeat(width, axis=1)
        lots = self.luck.noise(self.count * width).reshape(self.count, width)
        lots <<= LOT_SHIFT
        lots |= self._countdown
        return lots

    def _apply(self, board: Board, rows: slice, rule: Rolling, key: int = 0) -> None:
        """To these fighters in every position, between two phases. Exact odds take one row."""
        places = among(board.facts[rows].ravel() != FLED)
        branches, _ = rule(self.luck, key, at(board.now[rows].ravel(), places))
        if branches.places is not None:
            places = board.branch(
                branches.places if places is None else places[branches.places], branches.chances
            )
        first, end = rows.start * len(board), rows.stop * len(board)
        cells = slice(first, end) if places is None else first + places
        board.now.ravel()[cells] = branches.outcomes
        self.note(board, cells, branches.outcomes)

    def note(self, board: Board, cells: Ints | slice, fighters: Ints) -> None:
        """How these fighters are read from now on."""
        board.read.ravel()[cells] = fighters
        facts, known = self.stages.facts_of(fighters), self.stages.facts
        if not isinstance(cells, slice):
            changed = (board.facts.take(cells) != facts).nonzero()[0]
            cells, facts = cells.take(changed), facts.take(changed)
        board.facts.ravel()[cells] = facts
        board.standing.ravel()[cells] = known.standing.take(facts)
        board.can_act.ravel()[cells] = known.can_act.take(facts)

    def count_of(self, chosen: Bools) -> NDArray[np.signedinteger]:
        """In each column."""
        count: NDArray[np.signedinteger] = np.add.reduce(chosen.view(np.int8), 0, self.small)
        return count

    def is_over(self, board: Board) -> Bools:
        sides = self.count_of(sides_standing(self.side, board.standing))
        is_over: Bools = (sides <= 1) & ~board.in_phase
        return is_over

    def earlier(self, board: Board, columns: Ints, cells: Ints) -> Ints:
        """These fighters' conditions from before a simultaneous phase; outside one, 0."""
        conditions = self.stages.condition_of(board.read.take(cells))
        conditions *= board.in_phase.take(columns)
        return conditions

    def put(self, board: Board, columns: Ints, rows: Ints, fighters: Ints) -> None:
        """Changes one fighter in each of these positions."""
        cells = board.cells(rows, columns)
        self.change(board, columns, cells, board.now.take(cells), fighters)

    def change(self, board: Board, columns: Ints, cells: Ints, was: Ints, fighters: Ints) -> None:
        """As `put`, for a caller who has looked already."""
        stages, changed = self.stages, among(was != fighters)
        if changed is not None and not len(changed):
            return
        cells, read = at(cells, changed), (fighters := at(fighters, changed))
        if stages.is_simultaneous:
            earlier = self.earlier(board, at(columns, changed), cells)
            fighters = either(earlier != 0, fighters, stages.essence_of(fighters))
            read = stages.as_read(earlier, fighters)
            board.hurt.ravel()[cells.take(where(read != fighters))] = True
        board.now.ravel()[cells] = fighters
        self.note(board, cells, read)

    def bind(self, board: Board, columns: Ints, actors: Ints, targets: Ints, bond: Ints) -> None:
        bonds, count = self.stages.bonds, self.count
        if not len(board.bonds):
            board.bonds = np.zeros((count**2, len(board)), np.int16)
            board.read_bonds = board.bonds[: count**2 * self.stages.is_simultaneous].copy()
        later, at_once = where(in_phase := board.in_phase.take(columns)), where(~in_phase)
        for one, other, seen in ((actors, targets, bond), (targets, actors, bonds.flipped[bond])):
            cells = (one * count + other) * len(board) + columns
            board.bonds.ravel()[cells] = seen
            if len(board.read_bonds):
                board.read_bonds.ravel()[cells[at_once]] = seen[at_once]
                board.rebound.ravel()[board.cells(one[later], columns[later])] = True
            if self.is_paired:
                lead = bonds.lead.take(seen)
                cells, mask = bit_at(board.leads, count, one, other, columns)
                for bits, is_set in ((board.engaged, lead != 0), (board.leads, lead > 0)):
                    bits.ravel()[cells] = bits.take(cells) & ~mask | mask * is_set

    def exchange(self, board: Board, columns: Ints, actors: Ints, targets: Ints) -> None:
        for one, other in ((actors, targets), (targets, actors)):
            cells, mask = bit_at(board.exchanged, self.count, one, other, columns)
            board.exchanged.ravel()[cells] = board.exchanged.take(cells) | mask

    def partners(self, board: Board, columns: Ints, rows: Ints, *, owed: bool = False) -> Bools:
        """With a row for each fighter: who is an opponent of the one in `rows`, or owed by them."""
        bits = bytes_of(board.leads if owed else board.engaged, self.count, rows, columns)
        if owed:
            bits &= ~bytes_of(board.exchanged, self.count, rows, columns)
        return spread(bits, self.count) & board.standing.take(columns, axis=1)

    def end_turn(self, board: Board, turns: Turns, fighters: Ints | None = None) -> None:
        """With the actors as they are now, if the board does not show that yet."""
        stages, cells = self.stages, board.cells(turns.actors, turns.columns)
        board.done.ravel()[cells] = True
        if stages.is_simultaneous:
            board.tied.ravel()[cells] = False
        was = board.now.take(cells)
        fighters = was if fighters is None else fighters
        if stages.forgetting.after_turn:
            fighters = stages.after_turn(fighters)
        self.change(board, turns.columns, cells, was, fighters)

    def give_way(self, board: Board, turns: Turns) -> None:
        """These turns held no exchange."""
        if self.is_paired and len(turns.columns):
            others, places = self.partners(board, turns.columns, turns.actors, owed=True).nonzero()
            yielded = self.stages.bonds.number(replace(self.stages.system.bond(), lead=False))
            for other, own in groups(others):
                idle = turns.at(at(places, own))
                same = np.ones_like(idle.columns)
                self.bind(board, idle.columns, idle.actors, other * same, yielded * same)

    def step_back(self, board: Board, turns: Turns) -> None:
        """Their turn is not used."""
        board.tied.ravel()[board.cells(turns.actors, turns.columns)] = False

    def call_next(self, board: Board) -> None:
        """Wherever nobody is on turn, gives it to whoever is due in this round, if anybody is."""
        stages, is_idle = self.stages, board.acting == NOBODY
        if stages.is_simultaneous and some(board.in_phase):
            goes_on = (board.tied & self._waiting(board)).any(axis=0)
            self._end_phase(board, is_idle & board.in_phase & ~goes_on)
        if some(board.fleeing):
            self._flee(board, is_idle & ~board.in_phase)
        if not some(is_waiting := self._waiting(board) & ~self.is_over(board)):
            return
        is_first, lots = self._first(board, is_waiting)
        if self.luck.break_ties(board, is_first):
            self.call_next(board)
            return
        if stages.is_simultaneous:
            is_first &= ~board.in_phase
            lots = board.lots  # a phase is played in the order of joining
            begins = (self.count_of(is_first) > 1) & is_idle
            board.in_phase |= begins
            board.tied |= is_first & begins
            is_first |= board.tied & is_waiting
        highest = (lots * is_first).max(axis=0)
        columns = (is_idle & (highest > 0)).nonzero()[0]
        board.acting[columns] = actors = _ROW_OF.take(highest.take(columns) & ROW)
        if self._schedule.has_begin_turn:
            fighters = board.now.take(cells := board.cells(actors, columns))
            self.change(board, columns, cells, fighters, stages.begin_turn(fighters))

    def _end_phase(self, board: Board, is_through: Bools) -> None:
        stages = self.stages
        board.in_phase &= ~is_through
        board.tied &= board.in_phase
        board.choice |= -is_through.view(np.int8)
        cells = where(board.hurt & is_through)
        board.hurt &= board.in_phase
        board.now.ravel()[cells] = fighters = stages.essence_of(board.now.take(cells))
        self.note(board, cells, fighters)
        if len(board.bonds):
            cells = where(board.rebound & is_through)
            board.rebound &= board.in_phase
            rows, columns = np.divmod(cells, len(board))
            theirs = (rows * self.count + self.rows) * len(board) + columns
            board.read_bonds.ravel()[theirs] = board.bonds.take(theirs)

    def _flee(self, board: Board, is_due: Bools) -> None:
        is_gone = board.fleeing & is_due & board.standing
        board.facts[is_gone] = FLED
        board.standing[is_gone] = board.can_act[is_gone] = False
        board.fleeing &= ~is_due

    def _waiting(self, board: Board) -> Bools:
        is_waiting = board.can_act & ~board.done
        return is_waiting & are_due(board) if self.is_paired else is_waiting

    def _first(self, board: Board, is_waiting: Bools) -> tuple[Bools, Lots]:
        """Of those who are waiting, who has the highest rank; and the lots to decide among them."""
        fight = self.contest.fight
        heights, lots = self.stages.heights().take(board.facts), board.lots
        if fight and fight.moves:
            heights, lots = self._moved(board, heights, is_waiting)
        if fight and fight.groups:
            self._follow(board, heights := heights.astype(np.int32))
        heights *= is_waiting
        return (heights == heights.max(axis=0)) & is_waiting, lots

    def _follow(self, board: Board, heights: Heights) -> None:
        """Where one of a group has had their turn, its others outrank all, one after another."""
        assert self.contest.fight
        height = _ABOVE_ALL
        for group in self.contest.fight.groups:
            rows = [self._row_of[who] for who in group]
            has_begun = (board.done[rows] & (board.facts[rows] != FLED)).any(axis=0)
            for row in rows:
                heights[row, has_begun] = (height := height - 1)

    def _moved(self, board: Board, heights: Heights, is_waiting: Bools) -> tuple[Heights, Lots]:
        """With the game master's moves made. One who is moved is tied with nobody."""
        assert self.contest.fight
        keys = heights.astype(np.int64) << 32 | board.lots
        places, is_moved = (-keys).argsort(axis=0).argsort(axis=0), np.zeros(keys.shape, bool)
        for who, before in self.contest.fight.moves:
            row, other = self._row_of[who], self._row_of.get(before or 0)
            applies = board.facts[row if other is None else other] != FLED
            places -= applies & (places > places[row])
            wanted = self.count - 1 if other is None else places[other].copy()
            places += applies & (places >= wanted)
            places[row], is_moved[row] = np.where(applies, wanted, places[row]), applies
        # Those of one rank stay level as long as no moved fighter is waiting between them.
        first = np.where(is_waiting, places, self.count).argmin(axis=0)[None]
        level = heights == np.take_along_axis(heights, first, 0)
        level &= places < np.where(is_waiting & is_moved, places, self.count).min(axis=0)
        np.put_along_axis(level, first, True, 0)
        lots = self.count - places << LOT_SHIFT | self._countdown
        return level.astype(np.int32), lots.astype(np.uint32)

    def new_round(self, board: Board) -> None:
        """In every position."""
        at_once = 1 if self.luck.is_exact else self.count
        for row in range(0, self.count, at_once):
            self._apply(board, slice(row, row + at_once), self.stages.upkeep)
        if self._schedule.ties is Ties.LOT_EACH_ROUND:
            board.lots = self._lots(len(board))
        board.done[:], board.exchanged[:] = False, 0
        np.minimum(board.round + 1, self._horizon, out=board.round)
