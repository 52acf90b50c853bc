"""Who is next, and how rounds follow, in many positions at once: `turns.order`, in arrays."""

from collections.abc import Iterable
from typing import Protocol

import numpy as np
from msgspec.structs import fields, replace

from scathe.odds.arrays import Bools, Ints, where
from scathe.odds.board import NOBODY, Board, Engagements, bit_at, bytes_for, bytes_of, spread
from scathe.odds.contest import Contest
from scathe.odds.fighters import Chance, Rolling
from scathe.odds.stages import FLED, Stages
from scathe.rules import Ties
from scathe.turns.position import pair

# Whoever has the highest key is next. From the top, a key holds whether they are in the present
# simultaneous phase, their rank, their lot, and their row counted down from `ROW`.
ROW, LOT_SHIFT, RANK_SHIFT, _TIED = 1023, 10, 40, 1 << 62


class Luck(Chance, Protocol):
    is_exact: bool

    def noise(self, rows: int, columns: int) -> Ints | int:
        """Random numbers of 30 bits; for exact odds, 0."""

    def break_ties(self, board: Board, keys: Ints) -> bool:
        """For exact odds, draws the lots that would decide now, and says whether it did."""


class Rounds:
    def __init__(self, stages: Stages, contest: Contest, luck: Luck) -> None:
        self.stages, self.contest, self.luck = stages, contest, luck
        self._schedule, self.count = stages.system.schedule, len(contest.contenders)
        self.is_paired = self._schedule.paired
        self.side = np.array([contest.sides.index(c.side) for c in contest.contenders])
        self.rows = np.arange(self.count)[:, None]
        self._row_of = {contender.id: row for row, contender in enumerate(contest.contenders)}
        self._horizon = contest.horizon

    def opened(self, width: int) -> Board:
        """So many fights as they begin, before anybody is called."""
        stages, contest, count = self.stages, self.contest, self.count
        has_bonds = self.is_paired or bool(fields(stages.system.stance))
        pairs, bits = count**2 * has_bonds, count * bytes_for(count) * self.is_paired
        now = np.repeat([[stages.fighters(c.fighter)] for c in contest.contenders], width, axis=1)
        board = Board(
            now=now,
            read=now.copy(),
            facts=np.ones_like(now),
            lots=self._lots(width),
            choice=np.full(now.shape, -1, np.int8),
            done=np.zeros(now.shape, bool),
            tied=np.zeros(now.shape, bool),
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
                self._apply(board, row, stages.enter, int(contender.surprised))
        return board

    def substitute(self, board: Board, row: int, fighters: Ints) -> None:
        """Before the fight, puts in each position another state of that contender."""
        board.now[row], surprised = fighters, self.contest.contenders[row].surprised
        self._apply(board, row, self.stages.enter, int(surprised))

    def _resume(self, board: Board) -> None:
        stages, position, row_of = (
            self.stages,
            self.contest.position(self.stages.system),
            self._row_of,
        )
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
        board.facts = stages.facts_of(board.read.ravel()).reshape(board.read.shape)
        for (one, other), bond in fight.bonds.items():
            rows = np.full_like(columns, row_of[one]), np.full_like(columns, row_of[other])
            board.in_phase[:] = False
            earlier = fight.earlier_bonds.get((one, other), bond)
            self.bind(board, columns, *rows, np.full_like(columns, stages.bonds.number(earlier)))
            board.in_phase[:] = bool(fight.tied)
            self.bind(board, columns, *rows, np.full_like(columns, stages.bonds.number(bond)))
            if pair(one, other) in fight.exchanged:
                self.exchange(board, columns, *rows)

    def _lots(self, width: int) -> Ints:
        noise = 0 if self.stages.is_simultaneous else self.luck.noise(self.count, width)
        return np.zeros(width, np.int64) + (noise << LOT_SHIFT | ROW - self.rows)

    def _apply(self, board: Board, rows: int | slice, rule: Rolling, key: int = 0) -> None:
        """To these fighters in every position, between two phases. Exact odds take one row."""
        cells = where(board.facts[rows] != FLED)
        branches, _ = rule(self.luck, key, board.now[rows].take(cells))
        if branches.places is not None:
            cells = board.branch(cells[branches.places], branches.chances)
        board.now[rows].ravel()[cells] = board.read[rows].ravel()[cells] = branches.outcomes
        board.facts[rows].ravel()[cells] = self.stages.facts_of(branches.outcomes)

    def standing(self, board: Board, columns: Ints | None = None) -> Bools:
        facts = board.facts if columns is None else board.facts.take(columns, axis=1)
        return self.stages.facts.standing.take(facts)

    def sides_standing(self, board: Board) -> Bools:
        standing = self.standing(board)
        return np.array([standing[self.side == n].any(axis=0) for n in range(self.side.max() + 1)])

    def is_over(self, board: Board) -> Bools:
        is_over: Bools = (self.sides_standing(board).sum(axis=0) <= 1) & ~board.in_phase
        return is_over

    def put(self, board: Board, columns: Ints, rows: Ints, fighters: Ints) -> None:
        """Changes one fighter in each of these positions."""
        stages, cells = self.stages, rows * len(board) + columns
        changed = where(board.now.take(cells) != fighters)
        if len(changed) < len(cells):
            columns, cells, fighters = columns[changed], cells[changed], fighters[changed]
        read = fighters
        if stages.is_simultaneous:
            read, in_phase = stages.essence_of(fighters), where(board.in_phase.take(columns))
            exactly, fighters = fighters[in_phase], read.copy()
            fighters[in_phase] = exactly
            read[in_phase] = stages.as_read(board.read.take(cells[in_phase]), exactly)
        board.now.ravel()[cells], board.read.ravel()[cells] = fighters, read
        board.facts.ravel()[cells] = stages.facts_of(read)

    def bind(self, board: Board, columns: Ints, actors: Ints, targets: Ints, bond: Ints) -> None:
        bonds, count = self.stages.bonds, self.count
        for one, other, seen in ((actors, targets, bond), (targets, actors, bonds.flipped[bond])):
            cells = (one * count + other) * len(board) + columns
            board.bonds.ravel()[cells] = seen
            if len(board.read_bonds):
                at_once = where(~board.in_phase[columns])
                board.read_bonds.ravel()[cells[at_once]] = seen[at_once]
            if self.is_paired:
                lead, (cells, mask) = (
                    bonds.lead[seen],
                    bit_at(board.leads, count, one, other, columns),
                )
                for bits, is_set in ((board.engaged, lead != 0), (board.leads, lead > 0)):
                    bits.ravel()[cells] = bits.take(cells) & ~mask | mask * is_set

    def exchange(self, board: Board, columns: Ints, actors: Ints, targets: Ints) -> None:
        for one, other in ((actors, targets), (targets, actors)):
            cells, mask = bit_at(board.exchanged, self.count, one, other, columns)
            board.exchanged.ravel()[cells] |= mask

    def partners(self, board: Board, columns: Ints, rows: Ints, *, owed: bool = False) -> Bools:
        """With a row for each fighter: who is an opponent of the one in `rows`, or owed by them."""
        bits = bytes_of(board.leads if owed else board.engaged, self.count, rows, columns)
        if owed:
            bits &= ~bytes_of(board.exchanged, self.count, rows, columns)
        return spread(bits, self.count) & self.standing(board, columns)

    def end_turn(self, board: Board, columns: Ints, giving_way: Ints | None = None) -> None:
        """In the `giving_way` ones of these columns, by default all, it held no exchange."""
        stages, actors = self.stages, board.acting.take(columns)
        giving_way = columns if giving_way is None else giving_way
        if self.is_paired and len(giving_way):
            yielded = stages.bonds.number(replace(stages.system.bond(), lead=False))
            idle = board.acting[giving_way]
            for other, is_owed in enumerate(self.partners(board, giving_way, idle, owed=True)):
                if len(places := where(is_owed)):
                    same = np.ones_like(places)
                    self.bind(board, giving_way[places], idle[places], other * same, yielded * same)
        cells = actors * len(board) + columns
        board.done.ravel()[cells] = True
        if stages.forgetting.after_turn:
            self.put(board, columns, actors, stages.after_turn(board.now.take(cells)))
        self.step_back(board, columns)

    def step_back(self, board: Board, columns: Ints) -> None:
        if self.stages.is_simultaneous:
            board.tied.ravel()[board.acting.take(columns) * len(board) + columns] = False
        board.acting[columns] = board.foe[columns] = NOBODY
        board.moves[columns] = 0

    def call_next(self, board: Board) -> None:
        """Wherever nobody is on turn, gives it to whoever is due in this round, if anybody is."""
        stages, is_idle = self.stages, board.acting == NOBODY
        if stages.is_simultaneous and board.in_phase.any():
            is_through = is_idle & board.in_phase
            is_through &= ~(board.tied & stages.facts.can_act.take(board.facts)).any(axis=0)
            self._end_phase(board, is_through)
        if board.fleeing.any():
            self._flee(board, is_idle & ~board.in_phase)
        keys = self._keys(board)
        if self.luck.break_ties(board, keys):
            keys, is_idle = self._keys(board), board.acting == NOBODY
        if stages.is_simultaneous:
            keys = self._with_phases(board, keys, is_idle)
        highest = keys.max(axis=0)
        columns = where(is_idle & (highest > 0))
        board.acting[columns] = actors = ROW - (highest.take(columns) & ROW)
        if self._schedule.has_begin_turn:
            fighters = board.now.take(actors * len(board) + columns)
            self.put(board, columns, actors, stages.begin_turn(fighters))

    def _end_phase(self, board: Board, is_through: Bools) -> None:
        stages, columns = self.stages, where(is_through)
        board.in_phase &= ~is_through
        board.tied &= board.in_phase
        board.choice[:, columns] = -1
        cells = where((board.now != board.read) & is_through)
        board.now.ravel()[cells] = fighters = stages.essence_of(board.now.take(cells))
        board.read.ravel()[cells], board.facts.ravel()[cells] = fighters, stages.facts_of(fighters)
        if len(stages.bonds.values) > 1:
            cells = where((board.read_bonds != board.bonds) & is_through)
            board.read_bonds.ravel()[cells] = board.bonds.take(cells)

    def _flee(self, board: Board, is_due: Bools) -> None:
        board.facts[board.fleeing & is_due & self.standing(board)] = FLED
        board.fleeing &= ~is_due

    def _keys(self, board: Board) -> Ints:
        """0 for those who are not waiting."""
        stages, fight = self.stages, self.contest.fight
        is_waiting = stages.facts.can_act.take(board.facts) & ~board.done
        if self.is_paired:
            is_waiting &= Engagements(board, self.standing(board)).are_due()
        keys = (stages.heights() << RANK_SHIFT).take(board.facts)
        keys |= board.lots
        if fight and fight.moves:
            keys = self._moved(board, keys, is_waiting)
        if fight and fight.groups:
            self._follow(board, keys)
        keys *= is_waiting
        return keys

    def _follow(self, board: Board, keys: Ints) -> None:
        """Where one of a group has had their turn, its others outrank all, one after another."""
        assert self.contest.fight
        height = _TIED >> RANK_SHIFT
        for group in self.contest.fight.groups:
            rows = [self._row_of[who] for who in group]
            has_begun = (board.done[rows] & (board.facts[rows] != FLED)).any(axis=0)
            for row in rows:
                height -= 1
                keys[row, has_begun] = height << RANK_SHIFT | ROW - row

    def _moved(self, board: Board, keys: Ints, is_waiting: Bools) -> Ints:
        """With the game master's moves made. One who is moved is tied with nobody."""
        assert self.contest.fight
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
        level = keys >> RANK_SHIFT == np.take_along_axis(keys, first, 0) >> RANK_SHIFT
        level &= places < np.where(is_waiting & is_moved, places, self.count).min(axis=0)
        np.put_along_axis(level, first, True, 0)
        moved: Ints = 1 + level << RANK_SHIFT | self.count - places << LOT_SHIFT | ROW - self.rows
        return moved

    def _with_phases(self, board: Board, keys: Ints, is_idle: Bools) -> Ints:
        """Begins the simultaneous phases that are next. Those who are in one go first."""
        is_level = keys >= np.maximum(keys.max(axis=0) >> RANK_SHIFT << RANK_SHIFT, 1)
        begins = (is_level.sum(axis=0, dtype=np.int16) > 1) & is_idle & ~board.in_phase
        board.in_phase |= begins
        board.tied |= is_level & begins
        cells = where(board.tied & (keys > 0))
        keys.ravel()[cells] = _TIED | board.lots.take(cells)
        return keys

    def new_round(self, board: Board) -> None:
        """In every position."""
        apart: Iterable[int | slice] = range(self.count) if self.luck.is_exact else [slice(None)]
        for rows in apart:
            self._apply(board, rows, self.stages.upkeep)
        if self._schedule.ties is Ties.LOT_EACH_ROUND:
            board.lots = self._lots(len(board))
        board.done[:], board.exchanged[:] = False, 0
        np.minimum(board.round + 1, self._horizon, out=board.round)
