"""Many fights in lockstep: the schedules of `rules.schedule`, mirrored in arrays.

Each array has a row for each fighter and a column for each fight that is still going on. In one
step, every fight with a turn left in the round takes it. A *cell* is a place in a flattened array.
"""

import gc

import numpy as np
from numpy.typing import NDArray

from scathe.odds.arrays import Bools, Ints, distinct, keep_memory_warm
from scathe.odds.contest import Contest
from scathe.odds.pairs import Engagements, Pairs
from scathe.odds.results import MOST_ROUNDS, Progress, Targeting
from scathe.odds.rolling import Roller
from scathe.odds.stages import NOTHING, UNCHANGED, Bonds, Stages, packed
from scathe.odds.tally import Tally, side_numbers, sides_standing
from scathe.rules import System, Ties

MOST_TABLE_BYTES = 220_000_000
_FIGHTER_BYTES = 900

# Whoever has the highest key is next. From the top, a key holds whether they are in the present
# simultaneous phase, their rank, their lot, and their row counted down from `_ROW`.
_ROW, _LOT_SHIFT, _RANK_SHIFT, _TIED = 1023, 10, 40, 1 << 62


class Tables:
    """The stages as far as they have been met. They serve one batch after another."""

    def __init__(self, system: System) -> None:
        keep_memory_warm()
        self.system, self.bonds = system, Bonds(system)
        self._start_afresh()

    def _start_afresh(self) -> None:
        self.stages = stages = Stages(self.system, self.bonds)
        rolled = stages.enter, stages.upkeep, stages.opening, stages.resolve, stages.suffer
        self._rollers = list(map(Roller, rolled))
        self.enter, self.upkeep, self.opening, self.resolve, self.suffer = self._rollers

    def trimmed(self, numbers: Ints) -> Ints:
        """Past their cap, the tables are dropped. Gives these fighters' numbers from now on."""
        weight = _FIGHTER_BYTES * len(self.stages) + sum(r.weight for r in self._rollers)
        if weight <= MOST_TABLE_BYTES:
            return numbers
        kept = distinct(numbers.ravel())
        fighters = list(map(self.stages.fighter, kept.tolist()))
        self._start_afresh()
        gc.collect()  # the stages and their memos refer to each other
        return np.array(list(map(self.stages.number, fighters)))[np.searchsorted(kept, numbers)]


class Batch:
    def __init__(
        self, tables: Tables, contest: Contest, fights: int, random: "np.random.Generator"
    ) -> None:
        self._tables, self._targeting, self._random = tables, contest.targeting, random
        self._schedule, self._side = tables.system.schedule, side_numbers(contest)
        rows = len(self._side)
        self._rows = np.arange(rows)[:, None]
        self._pairs = Pairs(tables.bonds, rows, fights)
        self._engagements = Engagements(rows, fights) if self._schedule.paired else None
        self._fights, self._hits = np.arange(fights), np.zeros(fights, np.int64)
        self._phases_begun = 0
        numbers = [tables.stages.number(contender.fighter) for contender in contest.contenders]
        self._now = tables.enter(np.repeat(numbers, fights), random).reshape(rows, fights)
        self._lots = self._drawn_lots()

    def fight(self, progress: Progress) -> Tally:
        tally, fights = Tally(self._side), len(self._fights)
        for number in range(1, MOST_ROUNDS + 1):
            self._begin_round(is_first=number == 1)
            done = max(1 - len(self._fights) / fights, (number - 1) / MOST_ROUNDS)
            progress(done)
            while self._take_turns():
                progress(done)
            is_over = sides_standing(self._side, self._standing).sum(axis=0) <= 1
            ended = np.count_nonzero(is_over)
            tally.rounds[number - 1] += ended
            tally.length += ended * number, ended * number**2
            tally.hits[:2] += np.bincount(self._hits[is_over], minlength=3)[1:3]
            self._retire(is_over, tally)
            if not len(self._fights):
                break
        self._retire(np.ones(len(self._fights), bool), tally)
        tally.hits[2] = fights - tally.hits.sum()
        progress(1)
        return tally

    def _retire(self, is_over: Bools, tally: Tally) -> None:
        if is_over.any():
            ended, left = np.flatnonzero(is_over), np.flatnonzero(~is_over)
            tally.add(self._stages.fighters, self._now.take(ended, axis=1), np.ones(len(ended)))
            self._fights, self._hits = self._fights[left], self._hits[left]
            self._now, self._lots = self._now.take(left, axis=1), self._lots.take(left, axis=1)

    @property
    def _stages(self) -> Stages:
        return self._tables.stages

    def _essence(self, numbers: Ints) -> Ints:
        return self._stages.fighters.essence[numbers]

    def _noise(self, fights: int) -> NDArray[np.uint32]:
        cells = len(self._side) * fights
        bits = self._random.bit_generator.random_raw((cells + 1) // 2)
        return bits.view(np.uint32)[:cells].reshape(-1, fights)

    def _drawn_lots(self) -> Ints:
        fights = len(self._fights)
        if self._schedule.ties is Ties.SIMULTANEOUS:
            return np.repeat(_ROW - self._rows, fights, axis=1)
        return (self._noise(fights) >> 2).astype(np.int64) << _LOT_SHIFT | _ROW - self._rows

    def _begin_round(self, is_first: bool) -> None:
        self._now = self._tables.trimmed(self._now)
        shape = self._now.shape
        if not is_first:
            self._now = self._tables.upkeep(self._now.ravel(), self._random).reshape(shape)
            if self._schedule.ties is Ties.LOT_EACH_ROUND:
                self._lots = self._drawn_lots()
        # During a simultaneous phase, `_read` has the conditions from before it.
        self._read = self._now.copy() if self._schedule.ties is Ties.SIMULTANEOUS else self._now
        self._phase = np.zeros(shape[1], np.int64)
        self._tied, self._touched = np.zeros((2, *shape), bool)  # who acts in it, and who suffers
        self._waiting = np.ones(shape, bool)
        self._standing = self._stages.fighters.standing[self._now]
        self._rank_all()
        if self._engagements:
            self._engagements.new_round(self._fights)

    def _rank_all(self) -> None:
        self._heights = self._stages.heights() << _RANK_SHIFT
        self._keys = self._keys_of(slice(None)).reshape(self._now.shape)

    def _keys_of(self, cells: Ints | slice) -> Ints:
        height = self._heights[self._stages.fighters.rank[self._read.ravel()[cells]]]
        is_waiting = self._waiting.ravel()[cells] & (height > 0)
        if self._schedule.ties is Ties.SIMULTANEOUS:
            height = np.where(self._tied.ravel()[cells], _TIED, height)
        keys: Ints = (height | self._lots.ravel()[cells]) * is_waiting
        return keys

    def _reread(self, cells: Ints) -> None:
        """Takes note of a change to these fighters."""
        self._standing.ravel()[cells] = self._stages.fighters.standing[self._read.ravel()[cells]]
        if len(self._heights) == len(self._stages.ranks):
            self._keys.ravel()[cells] = self._keys_of(cells)
        else:
            self._rank_all()

    def _highest(self) -> Ints:
        keys = self._keys
        if self._engagements:
            keys = keys * self._engagements.is_due(self._fights)
        highest: Ints = keys.max(axis=0)
        return highest

    def _take_turns(self) -> bool:
        """One turn in each fight, if any has one left in this round."""
        highest = self._highest()
        if self._schedule.ties is Ties.SIMULTANEOUS:
            highest = self._change_phases(highest)
        columns = np.flatnonzero(highest)
        if not len(columns):
            return False
        actors = _ROW - (highest[columns] & _ROW)
        scores = self._score_targets(columns, actors)
        if not scores.all():  # one who has no foe left has won, and so have those still to come
            won, going_on = columns[scores == 0], np.flatnonzero(scores)
            self._waiting[:, won] = self._keys[:, won] = 0
            columns, actors, scores = columns[going_on], actors[going_on], scores[going_on]
        self._attack(columns, actors, _ROW - (scores & _ROW).astype(np.int64))
        return True

    def _change_phases(self, highest: Ints) -> Ints:
        """Ends the simultaneous phases that are through, and begins those that are next."""
        is_through = (self._phase > 0) & (highest < _TIED)
        if is_through.any():
            self._phase[is_through] = 0
            cells = np.flatnonzero(self._touched & is_through)
            self._tied &= ~is_through
            self._touched &= ~is_through
            now = self._now.ravel()
            now[cells] = self._read.ravel()[cells] = self._essence(now[cells])
            self._reread(cells)
            highest = self._highest()
        lowest_equal = np.maximum(highest >> _RANK_SHIFT << _RANK_SHIFT, 1)
        is_level = self._keys >= lowest_equal
        begins = (is_level.sum(axis=0, dtype=np.int16) > 1) & (self._phase == 0)
        self._phases_begun += 1
        self._phase[begins] = self._phases_begun
        cells = np.flatnonzero(is_level & begins)
        self._tied.ravel()[cells] = True
        self._keys.ravel()[cells] = _TIED | self._lots.ravel()[cells]
        return highest

    def _score_targets(self, columns: Ints, actors: Ints) -> NDArray[np.integer]:
        """For each actor the best score of a foe, which ends in their row; 0 if there is none."""
        side = self._side.astype(np.int16)
        foes = self._standing.take(columns, axis=1) & (side[:, None] != side[actors])
        if self._engagements:
            foes &= self._engagements.open_to(self._fights[columns], actors)
        scores: NDArray[np.integer] = (_ROW - self._rows).astype(np.uint32)
        if self._targeting in (Targeting.RANDOM, Targeting.WEAKEST):
            scores = self._noise(len(columns)) & ~np.uint32(_ROW) | scores
        if self._targeting is Targeting.WEAKEST:
            harm = 1 - self._stages.fighters.health[self._read.take(columns, axis=1)]
            scores = np.rint(harm * 2**24).astype(np.int64) << 32 | scores
        best: NDArray[np.integer] = (scores * foes).max(axis=0)
        return best

    def _attack(self, columns: Ints, actors: Ints, targets: Ints) -> None:
        stages, engagements, fights = self._stages, self._engagements, self._fights[columns]
        read, width = self._read.ravel(), len(self._fights)
        actor_cells, target_cells = actors * width + columns, targets * width + columns
        strike = stages.fighters.strike[read[actor_cells]]
        if engagements:
            opponents = engagements.opponents(fights, actors, targets)
            guard = stages.guard_among(packed(read[target_cells], opponents))
        else:
            guard = stages.fighters.guard[read[target_cells]]
        bond = self._pairs.as_read(self._pairs.cells(fights, actors, targets), self._phase[columns])

        if stages.system.attack.opening:
            meeting = np.flatnonzero(stages.bonds.lead[bond] == 0)
            blows = packed(strike[meeting], guard[meeting], bond[meeting])
            bond[meeting] = self._tables.opening(blows, self._random)
            self._bind(columns[meeting], actors[meeting], targets[meeting], bond[meeting])
            leading = np.ones(len(columns), bool)  # a lost opening does not use the turn
            leading[meeting] = stages.bonds.lead[bond[meeting]] >= 0
            columns, actors, targets = columns[leading], actors[leading], targets[leading]
            strike, guard, bond = strike[leading], guard[leading], bond[leading]
        result = self._tables.resolve(packed(strike, guard, bond), self._random)
        self._settle(columns, actors, targets, result)

    def _settle(self, columns: Ints, actors: Ints, targets: Ints, result: Ints) -> None:
        results, width = self._stages.results, len(self._fights)
        self._hits[columns] += results.is_hit[result]
        actor_cells = actors * width + columns
        self._waiting.ravel()[actor_cells] = self._keys.ravel()[actor_cells] = 0
        bond = results.bond[result]
        if len(changing := np.flatnonzero(bond != UNCHANGED)):
            self._bind(columns[changing], actors[changing], targets[changing], bond[changing])
        if self._engagements:
            self._engagements.exchange(self._fights[columns], actors, targets)
        for victims, impacts in ((targets, results.on_target), (actors, results.on_actor)):
            impact = impacts[result]
            if len(struck := np.flatnonzero(impact != NOTHING)):
                self._suffer(columns[struck], victims[struck], impact[struck])

    def _bind(self, columns: Ints, actors: Ints, targets: Ints, bond: Ints) -> None:
        fights = self._fights[columns]
        self._pairs.set(fights, actors, targets, bond, self._phase[columns])
        if self._engagements:
            self._engagements.set(fights, actors, targets, self._stages.bonds.lead[bond])

    def _suffer(self, columns: Ints, victims: Ints, impacts: Ints) -> None:
        now, read = self._now.ravel(), self._read.ravel()
        cells = victims * len(self._fights) + columns
        suffered = self._tables.suffer(packed(now[cells], impacts), self._random)
        in_phase = np.flatnonzero(self._phase[columns] > 0)
        earlier = read[cells[in_phase]]
        now[cells] = read[cells] = after = self._essence(suffered)
        if len(in_phase):
            self._touched.ravel()[cells[in_phase]] = True
            now[cells[in_phase]] = suffered[in_phase]
            read[cells[in_phase]] = self._stages.as_read(packed(earlier, suffered[in_phase]))
        self._reread(cells)
        if self._engagements:
            fallen = np.flatnonzero(~self._stages.fighters.standing[after])
            self._engagements.part(self._fights[columns[fallen]], victims[fallen])
