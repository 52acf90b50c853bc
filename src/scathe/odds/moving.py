"""One move by their tactic of whoever is on turn, in many positions: `turns.tactics`, in arrays."""

import numpy as np

from scathe import limits
from scathe.dice import Role
from scathe.odds.arrays import Bools, Ints, Key, among, at, either, groups, least, most, some, where
from scathe.odds.board import NOBODY, Board, Turns
from scathe.odds.choosing import chosen, holds, may_attack
from scathe.odds.deeds import Deeds, Done
from scathe.odds.plans import FLIGHT, NO_OPTION, Plans
from scathe.odds.rounds import Rounds
from scathe.odds.scripts import GO_ON, REFUSAL, WAIT, Scripts
from scathe.turns.lines import Line, Target, Targeting


class Mover:
    def __init__(self, rounds: Rounds, scripts: Scripts, plans: Plans) -> None:
        self._rounds, self._plans, self._deeds = rounds, plans, Deeds(rounds, scripts)
        self._contest, contenders = rounds.contest, rounds.contest.contenders
        choices = max(contender.plan.choices for contender in contenders)
        self._variants = np.array(
            [[plans.plans(c.plan.preferring(k)) for k in range(choices)] for c in contenders]
        )
        is_shared = self._variants.min() == self._variants.max()
        self._plan: Key | None = self._variants.item(0) if is_shared else None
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
        turns = self._facing(board, board.take_turns())
        if least(turns.foes) == NOBODY:
            self._pass(board, turns.at(where(turns.foes == NOBODY)))
            turns = turns.at(where(turns.foes != NOBODY))
        for place in range(limits.TACTIC_LINES * limits.TACTIC_CHOICES):
            if not len(turns.columns):
                return
            fighters = board.read.take(board.cells(turns.actors, turns.columns))
            option = self._plans.option(self.outlook(board, *turns[:3]), place, fighters)
            if least(option) == NO_OPTION:
                self._pass(board, turns.at(where(option == NO_OPTION)))
                turns, option = turns.at(left := where(option != NO_OPTION)), option.take(left)
            turns = self._try(board, turns, option)
        self._pass(board, turns)

    def outlook(self, board: Board, columns: Ints, actors: Ints, foes: Ints) -> Ints:
        plans, plan = self._plans, self._plan
        foe = board.read.take(board.cells(foes, columns))
        if plan is None:
            choices = board.choice.take(board.cells(actors, columns))
            plan = self._variants.take(actors * self._variants.shape[1] + np.maximum(choices, 0))
        return plans.outlook(plan, self._is_distant(board, columns), foe)

    def _is_distant(self, board: Board, columns: Ints) -> Key:
        approach = self._contest.approach
        return approach and (board.round.take(columns) <= approach).astype(np.int64)

    def _facing(self, board: Board, turns: Turns) -> Turns:
        """Those who face nobody choose a foe, if there is one."""
        rounds, (columns, actors, foes, _) = self._rounds, turns

        def choose(places: Ints | None, target: Target) -> None:
            if places is None or len(places):
                found = chosen(rounds, board, at(columns, places), at(actors, places), target)
                foes[slice(None) if places is None else places] = found

        for row, contender in enumerate(self._contest.contenders):
            if contender.plan.target:
                choose(where((actors == row) & (foes == NOBODY)), contender.plan.target)
        choose(among(foes == NOBODY), Target(self._contest.targeting or Targeting.FOCUSED))
        return turns

    def _pass(self, board: Board, turns: Turns) -> None:
        self._rounds.give_way(board, turns)
        self._rounds.end_turn(board, turns)

    def _try(self, board: Board, turns: Turns, option: Ints) -> Turns:
        """Gives the turns in which this option is not the one."""
        options, others, passed = self._plans.options, turns.foes, []
        if self._has_lines or len(self._plans.lines) > 1:
            others, applies = self._applies(board, turns, options.line.take(option))
            is_flight = options.node.take(option) == FLIGHT
            applies &= ~is_flight | (turns.moves == 0)
            passed.append(turns.at(where(~applies)))
            if len(fleeing := where(applies & is_flight)):
                self._note(turns.actors[fleeing], options.line[option[fleeing]])
                self._flee(board, turns.at(fleeing))
            places = among(applies & ~is_flight)
            turns, others, option = turns.at(places), at(others, places), at(option, places)
        if len(option):
            targets, nodes = others, options.node.take(option)
            if some(~options.is_targeted[1:]):
                targets = np.where(options.is_targeted.take(option), others, turns.actors)
            done = self._attempt(board, turns.columns, turns.actors, targets, nodes)
            if most(done.end) == REFUSAL:
                passed.append(done.at(where(done.end == REFUSAL)).turns(turns))
                done = done.at(where(done.end != REFUSAL))
            if self._has_lines:
                self._note(at(turns.actors, done.origin), options.line[at(option, done.origin)])
                done = self._deeds.follow_up(board, done, turns.actors, targets, nodes)
            may_go_on = options.may_go_on.take(at(option, done.origin))
            self._carry_on(board, done.turns(turns), done, may_go_on)
        return Turns.joined(passed) if passed else turns.at(option[:0])

    def _applies(self, board: Board, turns: Turns, lines: Ints) -> tuple[Ints, Bools]:
        """Whom each line is about, and whether its tests hold."""
        rounds, plans = self._rounds, self._plans
        others, applies = turns.foes.copy(), np.ones(len(lines), bool)
        for number, places in groups(lines):
            (line, target), (columns, actors, foes, _) = (
                plans.lines.values[number],
                turns.at(places),
            )
            own = slice(None) if places is None else places
            if target:
                others[own] = foes = chosen(rounds, board, columns, actors, target)
            applies[own] = holds(rounds, plans, board, line, columns, actors, foes)
        return others, applies

    def _note(self, rows: Ints, lines: Ints) -> None:
        count, known = self._rounds.count, self._plans.lines.values
        for found in where(np.bincount(lines * count + rows) > 0).tolist():
            line: Line = known[found // count][0]
            self.taken.add((found % count, line.words))

    def _carry_on(self, board: Board, turns: Turns, done: Done, may_go_on: Bools) -> None:
        rounds, is_over = self._rounds, done.end != WAIT
        if some(is_open := (done.end == GO_ON) & done.has_spent & may_go_on):
            places = among(is_open)
            is_going = self._go_on(board, turns.at(places), at(done.actor, places))
            is_over[slice(None) if places is None else places] = ~is_going
        if (over := among(is_over)) is not None:
            left = where(~is_over)
            rounds.put(board, turns.columns[left], turns.actors[left], done.actor[left])
            rounds.step_back(board, turns.at(where(done.end == WAIT)))
        rounds.end_turn(board, turns.at(over), at(done.actor, over))
        if rounds.is_paired:
            rounds.give_way(board, turns.at(where(is_over & (is_open | ~done.is_exchange))))

    def _go_on(self, board: Board, turns: Turns, fighters: Ints) -> Bools:
        """Keeps the turns that have a foe and an option left, and says which they are.

        Each keeps their foe throughout a turn, as long as they may attack them.
        """
        rounds, (columns, actors, foes, moves) = self._rounds, turns
        foes = either(may_attack(rounds, board, columns, actors, foes), foes, NOBODY)
        turns = self._facing(board, Turns(columns, actors, foes, moves + 1))
        if rounds.stages.is_simultaneous:
            earlier = rounds.earlier(board, columns, board.cells(actors, columns))
            fighters = rounds.stages.as_read(earlier, fighters)
        first = self._plans.option(self.outlook(board, columns, actors, foes), 0, fighters)
        is_going: Bools = first != NO_OPTION
        if some(is_going):
            is_going &= (foes != NOBODY) & (turns.moves < limits.MOVES_IN_TURN)
            board.keep_turns(turns.at(where(is_going)))
        return is_going

    def _attempt(
        self, board: Board, columns: Ints, actors: Ints, targets: Ints, nodes: Ints, first: int = 0
    ) -> Done:
        """With the first of the target's lines of defence that holds, and that the rules allow."""
        if not self._defences:
            return self._deeds.perform(board, columns, actors, targets, nodes)
        rounds, plans, declared = self._rounds, self._plans, nodes.copy()
        following, lines = np.zeros_like(columns), np.zeros_like(columns)
        for number, (row, line) in enumerate(self._defences[first:], first + 1):
            own = where((targets == row) & (actors != row) & (following == 0) & (nodes > REFUSAL))
            written = plans.lines.values[line][0]
            own = own[holds(rounds, plans, board, written, columns[own], targets[own], actors[own])]
            following[own], lines[own] = number, line
            declared[own] = plans.defended(nodes[own], lines[own])
        done = self._deeds.perform(board, columns, actors, targets, declared)
        allowed = done.at(where(done.end != REFUSAL))
        self._note(at(targets, allowed.origin), at(lines, allowed.origin))
        again = at(following, done.origin) * (done.end == REFUSAL)
        parts = [done.at(where(again == 0))]
        for number in np.unique(again[again > 0]).tolist():
            refused = done.at(where(again == number))
            own, left = refused.places, refused.columns
            more = self._attempt(board, left, actors[own], targets[own], nodes[own], number)
            parts.append(more._replace(origin=at(own, more.origin)))
        return Done.joined(parts)

    def _flee(self, board: Board, turns: Turns) -> None:
        rounds, partings = self._rounds, self._rounds.stages.system.tactic.partings
        for foe in range(rounds.count):
            for number, parting in enumerate(partings):
                columns, actors = turns.columns, turns.actors
                both_stand = board.standing[foe, columns] & board.standing[actors, columns]
                own = where(both_stand & (rounds.side[actors] != rounds.side[foe]))
                roles = actors[own], np.full_like(own, foe)
                one, other = roles if parting.by is Role.ACTOR else roles[::-1]
                fighters = board.read.take(board.cells(one, columns[own]))
                nodes = self._plans.parting(number, self._is_distant(board, columns[own]), fighters)
                if some(can := nodes != FLIGHT):
                    own, one = own[can], one[can]
                    done = self._deeds.perform(board, columns[own], one, other[can], nodes[can])
                    rounds.put(board, done.columns, at(one, done.origin), done.actor)
                    spared = turns.at(np.delete(np.arange(len(columns)), own))
                    turns = Turns.joined([spared, done.turns(turns.at(own))])
        columns, actors, free = turns.columns, turns.actors, np.ones(len(turns.columns), bool)
        if rounds.is_paired:
            free &= ~rounds.partners(board, columns, actors).any(axis=0)
        board.fleeing[actors[free], columns[free]] = True
        self._pass(board, turns)
