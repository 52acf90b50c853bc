"""One move by their tactic of whoever is on turn, in many positions: `turns.tactics`, in arrays."""

from typing import NamedTuple

import numpy as np

from scathe import limits
from scathe.dice import Role
from scathe.odds.arrays import Bools, Ints, Key, groups, where
from scathe.odds.board import NOBODY, Board, bit_at
from scathe.odds.choosing import chosen, holds, open_foes
from scathe.odds.performing import Paths, Performance, Setting
from scathe.odds.plans import FLIGHT, NO_OPTION, Plans
from scathe.odds.rounds import Rounds
from scathe.odds.scripts import ATTACKED, GO_ON, REFUSAL, WAIT, Scripts
from scathe.rules import Action, Record
from scathe.turns.lines import Line, Target, Targeting


class _Done(NamedTuple):
    """Actions that have ended. `origin` is the place of each among those that were begun."""

    origin: Ints
    columns: Ints
    end: Ints
    has_spent: Bools
    is_exchange: Bools

    def at(self, places: Ints) -> "_Done":
        return _Done._make(part[places] for part in self)


class Mover:
    def __init__(self, rounds: Rounds, scripts: Scripts, plans: Plans) -> None:
        self._rounds, self._scripts, self._plans, self._stages = (
            rounds,
            scripts,
            plans,
            rounds.stages,
        )
        self._contest, contenders = rounds.contest, rounds.contest.contenders
        self._ids = np.array([contender.id for contender in contenders])
        most = max(contender.plan.choices for contender in contenders)
        # The last place serves a choice of -1.
        self._variants = np.array(
            [[plans.plans(c.plan.preferring(k)) for k in (*range(most), 0)] for c in contenders]
        )
        self._has_lines = any(contender.plan.lines for contender in contenders)
        self._defences = [
            (row, plans.lines((line, None)))
            for row, contender in enumerate(contenders)
            for line in contender.plan.lines
            if line.is_defence
        ]
        self.taken: set[tuple[int, str]] = set()
        """The words of each line that was taken, with the row of who took it."""

    def move(self, board: Board) -> None:
        """Wherever somebody is on turn. Their turn ends unless they could do more."""
        rounds, plans = self._rounds, self._plans
        columns = where(board.acting != NOBODY)
        self._face(board, columns)
        is_over = (board.foe.take(columns) == NOBODY) | (
            board.moves.take(columns) >= limits.MOVES_IN_TURN
        )
        if is_over.any():
            rounds.end_turn(board, columns[is_over])
            columns = columns[~is_over]
        for place in range(limits.TACTIC_LINES * limits.TACTIC_CHOICES):
            if not len(columns):
                break
            actors = board.acting.take(columns)
            outlook = self.outlook(board, columns, actors, board.foe.take(columns))
            fighters = board.read.take(actors * len(board) + columns)
            option = plans.option(outlook, place, fighters)
            if (is_over := option == NO_OPTION).any():
                rounds.end_turn(board, columns[is_over])
                columns, actors, option = columns[~is_over], actors[~is_over], option[~is_over]
            columns = self._try(board, columns, actors, option)

    def outlook(self, board: Board, columns: Ints, actors: Ints, foes: Ints) -> Ints:
        plans, width = self._plans, len(board)
        situation = plans.situation(
            self._is_distant(board, columns), board.read.take(foes * width + columns)
        )
        if self._variants.shape[1] == 2:
            return plans.outlook(self._variants[:, 0].take(actors), situation)
        choices = board.choice.take(actors * width + columns)
        return plans.outlook(self._variants[actors, choices], situation)

    def _is_distant(self, board: Board, columns: Ints) -> Key:
        approach = self._contest.approach
        return approach and (board.round.take(columns) <= approach).astype(np.int64)

    def _face(self, board: Board, columns: Ints) -> None:
        """Each keeps their foe throughout a turn, as long as they may attack them."""
        rounds, foes = self._rounds, board.foe.take(columns)
        if len(facing := where(foes != NOBODY)):
            at = columns[facing]
            is_open = open_foes(rounds, board, at, board.acting[at])
            board.foe[at[~is_open[foes[facing], np.arange(len(at))]]] = NOBODY
        for row, contender in enumerate(self._contest.contenders):
            if target := contender.plan.target:
                at = columns[(board.acting[columns] == row) & (board.foe[columns] == NOBODY)]
                board.foe[at] = chosen(rounds, board, at, board.acting[at], target)
        at = columns[board.foe.take(columns) == NOBODY]
        usual = Target(self._contest.targeting or Targeting.FOCUSED)
        board.foe[at] = chosen(rounds, board, at, board.acting.take(at), usual)

    def _try(self, board: Board, columns: Ints, actors: Ints, option: Ints) -> Ints:
        """Gives the columns in which this option is not the one."""
        rounds, plans, options = self._rounds, self._plans, self._plans.options
        others, passed = board.foe.take(columns), [columns[:0]]
        if self._has_lines or len(plans.lines) > 1:
            applies = np.ones(len(columns), bool)
            for number, places in groups(options.line.take(option)):
                line, target = plans.lines.values[number]
                at = slice(None) if places is None else places
                if target:
                    others[at] = chosen(rounds, board, columns[at], actors[at], target)
                applies[at] = holds(rounds, plans, board, line, columns[at], actors[at], others[at])
            is_flight = options.node.take(option) == FLIGHT
            applies &= ~is_flight | (board.moves.take(columns) == 0)
            passed.append(columns[~applies])
            if len(fleeing := where(applies & is_flight)):
                self._note(actors[fleeing], options.line[option[fleeing]])
                self._flee(board, columns[fleeing])
            at = where(applies & ~is_flight)
            columns, actors, others, option = columns[at], actors[at], others[at], option[at]
        if len(columns):
            targets = np.where(options.is_targeted.take(option), others, actors)
            done = self._attempt(board, columns, actors, targets, options.node.take(option))
            if (is_refused := done.end == REFUSAL).any():
                passed.append(done.columns[is_refused])
                done = _Done(*(part[~is_refused] for part in done))
            option = option.take(done.origin)
            if self._has_lines:
                self._note(actors.take(done.origin), options.line.take(option))
                done = self._follow_up(board, done, options.node.take(option), targets)
                option = option.take(done.origin)
            self._carry_on(board, done, options.may_go_on.take(option))
        return np.concatenate(passed)

    def _follow_up(self, board: Board, done: _Done, nodes: Ints, targets: Ints) -> _Done:
        """Own actions count as spent, and reach their further targets. The `origin` of each that
        this gives is its place among those that were done."""
        targets, parts = targets.take(done.origin), []
        done = done._replace(origin=np.arange(len(nodes)))
        for node, places in groups(nodes):
            part = done if places is None else done.at(places)
            if node > REFUSAL and (action := self._scripts.declared(node)[0]).is_own:
                part = part._replace(has_spent=np.ones_like(part.has_spent))
                part = self._onward(board, part, action, targets) if action.onward else part
            parts.append(part)
        return _Done(*map(np.concatenate, zip(*parts, strict=True))) if parts else done

    def _onward(self, board: Board, done: _Done, action: Action, firsts: Ints) -> _Done:
        """As `turns.acting.further_targets`."""
        assert action.onward
        rounds, node = self._rounds, self._scripts.start(action.onward, Record())
        reached = np.ones_like(done.origin)
        for row in range(rounds.count):
            actors = board.acting.take(done.columns)
            is_next = (rounds.side[actors] != rounds.side[row]) == action.is_hostile
            is_next &= rounds.standing(board, done.columns)[row]
            is_next &= (firsts.take(done.origin) != row) & (reached < action.most_targets)
            if len(at := where(is_next)):
                same = np.ones_like(at)
                more = self._perform(board, done.columns[at], actors[at], row * same, node * same)
                places = np.concatenate([spared := where(~is_next), at[more.origin]])
                columns = np.concatenate([done.columns[spared], more.columns])
                done = done.at(places)._replace(columns=columns)
                reached = (reached + is_next).take(places)
        return done

    def _note(self, rows: Ints, lines: Ints) -> None:
        count, known = self._rounds.count, self._plans.lines.values
        for found in where(np.bincount(lines * count + rows) > 0).tolist():
            line: Line = known[found // count][0]
            self.taken.add((found % count, line.words))

    def _carry_on(self, board: Board, done: _Done, may_go_on: Bools) -> None:
        rounds, columns, is_exchange = self._rounds, done.columns, done.is_exchange
        goes_on = (done.end == GO_ON) & done.has_spent & may_go_on
        if goes_on.any():
            # Most turns are used up now. To see that at once spares them another pass.
            places = where(goes_on)
            at = columns.take(places)
            actors, foes = board.acting.take(at), board.foe.take(at)
            fighters = board.read.take(actors * len(board) + at)
            first = self._plans.option(self.outlook(board, at, actors, foes), 0, fighters)
            stands = self._stages.facts.standing.take(board.facts.take(foes * len(board) + at))
            goes_on[places] = (first != NO_OPTION) | ~stands
            board.moves[columns[goes_on]] += 1
        if (is_waiting := done.end == WAIT).any():
            rounds.step_back(board, columns[is_waiting])
        is_over = ~(goes_on | is_waiting)
        rounds.end_turn(board, columns[is_over], columns[is_over & ~is_exchange])

    def _attempt(
        self, board: Board, columns: Ints, actors: Ints, targets: Ints, nodes: Ints, first: int = 0
    ) -> _Done:
        """With the first of the target's lines of defence that holds, and that the rules allow."""
        if not self._defences:
            return self._perform(board, columns, actors, targets, nodes)
        rounds, plans, declared = self._rounds, self._plans, nodes.copy()
        following, lines = np.zeros_like(columns), np.zeros_like(columns)
        for number, (row, line) in enumerate(self._defences[first:], first + 1):
            at = where((targets == row) & (actors != row) & (following == 0) & (nodes > REFUSAL))
            written = plans.lines.values[line][0]
            at = at[holds(rounds, plans, board, written, columns[at], targets[at], actors[at])]
            following[at], lines[at] = number, line
            declared[at] = plans.defended(nodes[at], lines[at])
        done = self._perform(board, columns, actors, targets, declared)
        is_allowed = done.end != REFUSAL
        self._note(targets[done.origin[is_allowed]], lines[done.origin[is_allowed]])
        again = following[done.origin] * ~is_allowed
        parts = [_Done(*(part[again == 0] for part in done))]
        for number in np.unique(again[again > 0]).tolist():
            at, origin = done.columns[again == number], done.origin[again == number]
            more = self._attempt(board, at, actors[origin], targets[origin], nodes[origin], number)
            parts.append(more._replace(origin=origin[more.origin]))
        return _Done(*map(np.concatenate, zip(*parts, strict=True)))

    def _perform(
        self, board: Board, columns: Ints, actors: Ints, targets: Ints, nodes: Ints
    ) -> _Done:
        rounds, stages, width = self._rounds, self._stages, len(board)
        cells = actors * width + columns, targets * width + columns
        actor, target = board.now.take(cells[0]), board.now.take(cells[1])
        between, bond = (actors * rounds.count + targets) * width + columns, np.zeros_like(columns)
        if len(stages.bonds.values) > 1:
            bond = board.bonds.take(between).astype(np.int64)
        setting = self._setting(board, columns, actors, targets, bond, between)
        begun = Paths(np.arange(len(columns)), nodes, actor, target, bond, 0 * nodes, None)
        paths = Performance(stages, self._scripts, rounds.luck, setting).run(begun)

        origin, end = paths.origin, paths.node
        all_columns = board.branch(columns.take(origin), paths.chance)
        has_spent, is_exchange = np.zeros((2, len(end)), bool)
        kept = where(end != REFUSAL) if end.max() == REFUSAL else None
        paths, at = paths.at(kept), slice(None) if kept is None else kept
        columns, actors, targets = all_columns[at], actors[paths.origin], targets[paths.origin]
        turn = stages.fighters.turn
        has_spent[at] = turn.take(paths.actor) != turn.take(actor.take(paths.origin))
        rounds.put(board, columns, actors, paths.actor)
        rounds.put(board, columns, targets, paths.target)
        board.hits[columns] += paths.marks & ATTACKED - 1
        if len(changing := where(paths.bond != bond.take(paths.origin))):
            rows = actors[changing], targets[changing]
            rounds.bind(board, columns[changing], *rows, paths.bond[changing])
        if rounds.is_paired:
            is_engaged = stages.bonds.lead.take(paths.bond) != 0
            is_exchange[at] = had = (paths.marks > 0) & is_engaged & (paths.node != WAIT)
            rounds.exchange(board, columns[had], actors[had], targets[had])
        return _Done(origin, all_columns, end, has_spent, is_exchange)

    def _setting(
        self, board: Board, columns: Ints, actors: Ints, targets: Ints, bond: Ints, between: Ints
    ) -> Setting:
        rounds, width, is_alone = self._rounds, len(board), actors == targets
        in_phase, earlier, exchanged, opponents = None, (bond, bond, bond), None, None
        if self._stages.is_simultaneous and board.in_phase.any():
            in_phase = board.in_phase.take(columns)
            earlier = (
                board.read.take(actors * width + columns),
                board.read.take(targets * width + columns),
                board.read_bonds.take(between).astype(np.int64) if len(board.bonds) else bond,
            )
        if rounds.is_paired:
            cells, mask = bit_at(board.exchanged, rounds.count, actors, targets, columns)
            exchanged = (board.exchanged.take(cells) & mask != 0).astype(np.int64)
            facing = rounds.partners(board, columns, targets)
            facing[actors, np.arange(len(columns))] = True
            opponents = np.where(is_alone, 1, facing.sum(axis=0, dtype=np.int16)).astype(np.int64)
        ids = self._ids.take(actors), self._ids.take(targets)
        alone = is_alone if is_alone.any() else None
        return Setting(
            *ids, board.round.take(columns), alone, in_phase, earlier, exchanged, opponents
        )

    def _flee(self, board: Board, columns: Ints) -> None:
        rounds, partings = self._rounds, self._stages.system.tactic.partings
        for foe in range(rounds.count):
            for number, parting in enumerate(partings):
                actors, standing = board.acting[columns], rounds.standing(board, columns)
                both_stand = standing[foe] & standing[actors, np.arange(len(columns))]
                at = where(both_stand & (rounds.side[actors] != rounds.side[foe]))
                roles = actors[at], np.full_like(at, foe)
                one, other = roles if parting.by is Role.ACTOR else roles[::-1]
                fighters = board.read.take(one * len(board) + columns[at])
                nodes = self._plans.parting(number, self._is_distant(board, columns[at]), fighters)
                if (can := nodes != FLIGHT).any():
                    at = at[can]
                    done = self._perform(board, columns[at], one[can], other[can], nodes[can])
                    columns = np.concatenate([np.delete(columns, at), done.columns])
        actors, free = board.acting[columns], np.ones(len(columns), bool)
        if rounds.is_paired:
            free &= ~rounds.partners(board, columns, actors).any(axis=0)
        board.fleeing[actors[free], columns[free]] = True
        rounds.end_turn(board, columns)
