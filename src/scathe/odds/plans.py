"""Fighters' tactics as functions of integers."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from scathe.odds.arrays import Bools, Columns, Ints, Memo, Numbering, memo
from scathe.odds.fighters import viewing
from scathe.odds.scripts import Scripts
from scathe.odds.stages import Stages
from scathe.rules import Situation
from scathe.rules.fighter import AnyFighter
from scathe.turns.lines import Line, Plan, Target, Test, own_number
from scathe.turns.tactics import (
    USUAL,
    Option,
    defended,
    may_go_on,
    open_to,
    options,
    situation_of,
    target_of,
)

NO_OPTION, FLIGHT = 0, -1  # among the options, and in place of a node


class Options(NamedTuple):
    node: Ints
    line: Ints  # with its target; 0 for one that has neither tests nor a target of its own
    is_targeted: Bools
    may_go_on: Bools


class Plans:
    """An *outlook* is a plan in a situation. A fighter's options in it are counted from 0."""

    def __init__(self, stages: Stages, scripts: Scripts) -> None:
        self._system, self._scripts = stages.system, scripts
        self.plans, self.tests = Numbering[Plan](), Numbering[Test]()
        self.lines = Numbering[tuple[Line, Target | None]]((USUAL, None))
        self._situations, self._outlooks = Numbering[Situation](), Numbering[tuple[int, int]]()
        self._options = Numbering[tuple[int, int, bool, bool] | None](None)
        self._columns = Columns(Options, "i8", "i8", "?", "?")
        self._columns.add(0, 0, False, False)

        fighters = stages.fighters
        situation = viewing(fighters, self._situation)
        outlook = memo(lambda plan, situation: self._outlooks((plan, situation)))
        self.defended = memo(self._defended)  # a node, a line
        # The last argument of each of these is a fighter.
        self.outlook = Memo(  # a plan, whether distant, the foe
            lambda plans, distant, foes: outlook(plans, situation(distant, foes))
        )
        self.option = viewing(fighters, self._option)  # an outlook, which of their options
        self.prefers = viewing(fighters, self._prefers)  # an outlook
        self.holds = viewing(fighters, self._holds)  # a test
        self.parting = viewing(fighters, self._parting)  # which of them, whether distant

    @property
    def options(self) -> Options:
        return self._columns.read()

    def _situation(self, is_distant: int, foe: AnyFighter) -> int:
        found = situation_of(self._system, foe, bool(is_distant))
        return self._situations(found)

    def _all_options(self, outlook: int, fighter: AnyFighter) -> Iterator[Option]:
        plan, situation = self._outlooks.values[outlook]
        seen = fighter, self._situations.values[situation]
        return options(self._system, self.plans.values[plan], *seen)

    def _option(self, outlook: int, place: int, fighter: AnyFighter) -> int:
        option = next(islice(self._all_options(outlook, fighter), place, None), None)
        if option is None:
            return NO_OPTION
        line, action = self.lines((option.line, target_of(option))), option.action
        row = FLIGHT, line, False, False
        if action:
            node = self._scripts.start(action, option.details)
            row = node, line, action.targeted, may_go_on(self._system, option.line, action)
        if (number := self._options(row)) == len(self._columns):
            self._columns.add(*row)
        return number

    def _prefers(self, outlook: int, fighter: AnyFighter) -> int:
        """Whether the move that the plan puts first among its choices is open to the fighter."""
        found = self._all_options(outlook, fighter)
        return any(
            option.line.is_best and option.choice == option.line.moves[0] for option in found
        )

    def _holds(self, number: int, fighter: AnyFighter) -> int:
        test = self.tests.values[number]
        found = own_number(self._system, fighter, test.number)
        return int(test.holds(found))

    def _defended(self, node: int, line: int) -> int:
        action, details = self._scripts.declared(node)
        defence = self.lines.values[line][0].moves[0]
        return self._scripts.start(action, defended(action, details, defence))

    def _parting(self, place: int, is_distant: int, fighter: AnyFighter) -> int:
        """The node, or `FLIGHT` if there is no such move."""
        move = self._system.tactic.partings[place].move
        found = open_to(self._system, fighter, move, bool(is_distant))
        return self._scripts.start(*found) if found else FLIGHT
