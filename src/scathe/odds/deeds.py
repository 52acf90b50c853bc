"""An action in many positions, from the board and back onto it: `turns.acting`, in arrays."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scathe.odds.arrays import Bools, Ints, among, at, groups, most, some, where
from scathe.odds.board import Board, Turns, bit_at
from scathe.odds.performing import Paths, Performance, Phase, Setting
from scathe.odds.rounds import Rounds
from scathe.odds.scripts import ATTACKED, REFUSAL, WAIT, Scripts
from scathe.rules import Action, Record


class Done(NamedTuple):
    """Actions that have ended. The board shows all that they did, but for the `actor`: mostly
    the end of the turn takes back what was spent, and then nothing needs to be written."""

    columns: Ints
    end: Ints
    actor: Ints
    has_spent: Bools
    is_exchange: Bools
    origin: Ints | None  # the place of each among those that were begun, unless it is the same

    @property
    def places(self) -> Ints:
        return np.arange(len(self.end)) if self.origin is None else self.origin

    def at(self, places: Ints) -> "Done":
        return Done._make(part.take(places) for part in (*self[:-1], self.places))

    def turns(self, begun: Turns) -> Turns:
        return begun.at(self.origin)._replace(columns=self.columns)

    @classmethod
    def joined(cls, parts: Sequence["Done"]) -> "Done":
        arrays = ((*part[:-1], part.places) for part in parts)
        return cls._make(map(np.concatenate, zip(*arrays, strict=True)))


class Deeds:
    def __init__(self, rounds: Rounds, scripts: Scripts) -> None:
        self._rounds, self._scripts, self._stages = rounds, scripts, rounds.stages
        self._ids = np.array([contender.id for contender in rounds.contest.contenders])

    def perform(
        self, board: Board, columns: Ints, actors: Ints, targets: Ints, nodes: Ints
    ) -> Done:
        rounds, stages, none = self._rounds, self._stages, np.zeros(len(columns), np.int64)
        actor = board.now.take(board.cells(actors, columns))
        target = board.now.take(board.cells(targets, columns))
        bond = self._between(board.bonds, columns, actors, targets)
        setting = self._setting(board, columns, actors, targets)
        begun = Paths(nodes, actor, target, bond, none)
        paths = Performance(stages, self._scripts, rounds.luck, setting).run(begun)

        actor, target, bond = (at(part, paths.origin) for part in (actor, target, bond))
        columns = board.branch(at(columns, paths.origin), paths.chance)
        actors, targets = at(actors, paths.origin), at(targets, paths.origin)
        if most(paths.node) == REFUSAL:
            refused = where(paths.node == REFUSAL)
            paths.actor[refused], paths.target[refused] = actor[refused], target[refused]
            paths.bond[refused], paths.marks[refused] = bond[refused], 0
        rounds.change(board, columns, board.cells(targets, columns), target, paths.target)
        np.add.at(board.hits, columns, paths.marks & ATTACKED - 1)
        if some(is_changed := paths.bond != bond):
            parts, changed = (columns, actors, targets, paths.bond), among(is_changed)
            rounds.bind(board, *(at(part, changed) for part in parts))
        is_exchange = np.zeros(len(columns), bool)
        if rounds.is_paired:
            is_engaged = stages.bonds.lead.take(paths.bond) != 0
            had = among(is_exchange := (paths.marks > 0) & is_engaged & (paths.node != WAIT))
            rounds.exchange(board, at(columns, had), at(actors, had), at(targets, had))
        has_spent = stages.fighters.turn.take(paths.actor) != stages.fighters.turn.take(actor)
        return Done(columns, paths.node, paths.actor, has_spent, is_exchange, paths.origin)

    def _between(self, bonds: NDArray[np.int16], columns: Ints, one: Ints, other: Ints) -> Ints:
        if not len(bonds):
            return np.zeros(len(columns), np.int64)
        cells: Ints = (one * self._rounds.count + other) * bonds.shape[1] + columns
        return bonds.take(cells).astype(np.int64)

    def _setting(self, board: Board, columns: Ints, actors: Ints, targets: Ints) -> Setting:
        rounds, is_alone = self._rounds, actors == targets
        phase, exchanged, opponents = None, None, None
        if self._stages.is_simultaneous and some(board.in_phase):
            phase = Phase(
                board.in_phase.take(columns),
                rounds.earlier(board, columns, board.cells(actors, columns)),
                rounds.earlier(board, columns, board.cells(targets, columns)),
                self._between(board.read_bonds, columns, actors, targets),
            )
        if rounds.is_paired:
            cells, mask = bit_at(board.exchanged, rounds.count, actors, targets, columns)
            exchanged = (board.exchanged.take(cells) & mask != 0).astype(np.int64)
            facing = rounds.partners(board, columns, targets)
            facing |= rounds.rows.astype(rounds.small) == actors.astype(rounds.small)
            opponents = rounds.count_of(facing).astype(np.int64)
            opponents[is_alone] = 1
        alone = is_alone if some(is_alone) else None
        now = board.round.take(columns)
        return Setting(self._ids, actors, targets, now, alone, phase, exchanged, opponents)

    def follow_up(self, board: Board, done: Done, actors: Ints, targets: Ints, nodes: Ints) -> Done:
        """Own actions count as spent, and reach their further targets."""
        parts = []
        for node, places in groups(at(nodes, done.origin)):
            part = done if places is None else done.at(places)
            if node > REFUSAL and (action := self._scripts.declared(node)[0]).is_own:
                part = part._replace(has_spent=np.ones_like(part.has_spent))
                part = self._onward(board, part, action, actors, targets) if action.onward else part
            parts.append(part)
        return Done.joined(parts) if parts else done

    def _onward(self, board: Board, done: Done, action: Action, rows: Ints, firsts: Ints) -> Done:
        """As `turns.acting.further_targets`."""
        assert action.onward
        rounds, node = self._rounds, self._scripts.start(action.onward, Record())
        rounds.put(board, done.columns, at(rows, done.origin), done.actor)
        reached = np.ones_like(done.end)
        for row in range(rounds.count):
            actors = at(rows, done.origin)
            is_next = (rounds.side[actors] != rounds.side[row]) == action.is_hostile
            is_next &= board.standing[row, done.columns]
            is_next &= (at(firsts, done.origin) != row) & (reached < action.most_targets)
            if len(own := where(is_next)):
                same = np.ones_like(own)
                more = self.perform(board, done.columns[own], actors[own], row * same, node * same)
                rounds.put(board, more.columns, at(actors[own], more.origin), more.actor)
                places = np.concatenate([spared := where(~is_next), at(own, more.origin)])
                columns = np.concatenate([done.columns[spared], more.columns])
                done = done.at(places)._replace(columns=columns)
                reached = (reached + is_next).take(places)
        return done._replace(actor=board.now[at(rows, done.origin), done.columns])
