"""Strikes and guards as numbers, and the results that the dice make of them."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from scathe.dice import Dice
from scathe.errors import ScatheError
from scathe.odds.arrays import NOTHING, Bools, Columns, Ints, Lists, Numbering, column, memo
from scathe.odds.fighters import NO_DICE, Branches, Chance, Fighters, Stage, viewing
from scathe.rules import Attack, Bond, Outcome, Piece, Piecewise, Record, Result, System
from scathe.rules.fighter import AnyFighter
from scathe.turns.tactics import is_refusal

T = TypeVar("T")

UNCHANGED = -1  # the bond of a result that leaves it as it is
REFUSED = 0  # the result of a blow that the rules do not allow
_BEGUN = 1  # what the first piece of a blow gets
OUTCOMES = (None, *Outcome)
_NO_RESULT = 0, NOTHING, NOTHING, UNCHANGED, False


class Results(NamedTuple):
    outcome: Ints
    on_target: Ints
    on_actor: Ints
    bond: Ints
    is_hit: Bools


def unless_refused(rule: Callable[[Dice], T], dice: Dice) -> T | None:
    try:
        return rule(dice)
    except ScatheError as error:
        if is_refusal(error):
            return None
        raise


class Bonds:
    """The numbers of bonds; 0 is that of two who have not met. They outlive any `Stages`."""

    def __init__(self, system: System) -> None:
        self.values: list[Bond] = []
        self._numbers: dict[Bond, int] = {}
        self._flipped, self._lead = column(), column()
        self.number(system.bond())

    @property
    def flipped(self) -> Ints:
        return self._flipped.read()

    @property
    def lead(self) -> Ints:
        """1 if the actor leads, -1 if the target does, and 0 if they are not engaged."""
        return self._lead.read()

    def number(self, bond: Bond) -> int:
        if bond not in self._numbers:
            views = list(dict.fromkeys((bond, bond.flipped())))
            self._numbers |= {view: len(self.values) + n for n, view in enumerate(views)}
            self.values += views
            for view in views:
                self._flipped.add(self._numbers[view.flipped()])
                self._lead.add({None: 0, True: 1, False: -1}[view.lead])
        return self._numbers[bond]


class Blows:
    def __init__(self, fighters: Fighters, bonds: Bonds) -> None:
        self._bonds = bonds
        self.attacks, self.orders = Numbering[Attack](), Numbering[tuple[int, Record]]()
        self._strikes, self._guards = Numbering[tuple[Attack, Hashable]](), Numbering[Hashable]()
        self.impacts, self._pieces = Lists[tuple[Attack, Hashable]](), Lists[tuple[Attack, Piece]]()
        self._results = Numbering[Any](None, ())  # and what pieces give on the way to one
        self._columns = Columns(Results, "i8", "i8", "i8", "i8", "?")
        self._columns.extend([_NO_RESULT] * 2)

        self.strike = viewing(fighters, self._strike)  # an order, a fighter
        self.guard = viewing(fighters, self._guard)  # an attack, the opponents, a fighter
        self.rebind = memo(self._rebind)  # an attack, the present bond, that of a result
        # These two take a bond, a strike and a guard.
        self.opening = Stage(self._opening, bonds.number)
        self._pieces_of = memo(self._in_pieces)
        # A piece, and what the one before it gave.
        self._piece = Stage(self._run, self._result, self._is_small)

    @property
    def results(self) -> Results:
        return self._columns.read()

    def resolve(self, chance: Chance, *keys: Ints) -> Branches:
        return chance.in_turn(self._piece, self._pieces, self._pieces_of(*keys), _BEGUN)

    def _strike(self, number: int, fighter: AnyFighter) -> int:
        place, order = self.orders.values[number]
        attack = self.attacks.values[place]
        return self._strikes((attack, attack.strike(fighter, order)))

    def _guard(self, attack: int, opponents: int, fighter: AnyFighter) -> int:
        if opponents != 1:
            fighter = replace(fighter, opponents=opponents)
        return self._guards(self.attacks.values[attack].guard(fighter))

    def _read(self, bond: int, strike: int, guard: int) -> tuple[Attack, tuple[Any, Any, Bond]]:
        attack, struck = self._strikes.values[strike]
        return attack, (struck, self._guards.values[guard], self._bonds.values[bond])

    def _opening(self, *key: int) -> Callable[[Dice], Bond]:
        attack, (strike, guard, bond) = self._read(*key)
        opening = attack.opening
        return lambda dice: replace(bond, lead=opening(strike, guard, dice)) if opening else bond

    def _in_pieces(self, *key: int) -> int:
        """A blow that is refused at once is one piece, which is refused in its turn."""
        attack, arguments = self._read(*key)
        pieces = None
        if isinstance(attack.resolve, Piecewise):
            pieces = unless_refused(partial(attack.resolve.pieces, *arguments), NO_DICE)
        return self._pieces((attack, piece) for piece in pieces or [(attack.resolve, *arguments)])

    def _is_small(self, piece: int, before: int) -> bool:
        return piece > 0 and isinstance(self._pieces.items[piece][0].resolve, Piecewise)

    def _run(self, piece: int, before: int) -> Callable[[Dice], Any]:
        found = self._results.values[before]
        if not piece or before == REFUSED:
            return lambda dice: found
        attack, (rule, *arguments) = self._pieces.items[piece]
        return partial(unless_refused, lambda dice: (attack, rule(*arguments, *found[1:], dice)))

    def _result(self, found: tuple[Attack, Hashable] | None) -> int:
        if (number := self._results(found)) == len(self._columns):
            assert found
            self._columns.add(*(self._row(*found) if isinstance(found[1], Result) else _NO_RESULT))
        return number

    def _row(self, attack: Attack, result: Any) -> tuple[int, ...]:
        def in_turn(impact: Hashable) -> int:
            parts = () if impact is None else attack.apart(impact)
            return self.impacts((attack, part) for part in parts)

        return (
            OUTCOMES.index(result.outcome),
            in_turn(result.on_target),
            in_turn(result.on_actor),
            UNCHANGED if result.bond is None else self._bonds.number(result.bond),
            result.outcome is Outcome.HIT,
        )

    def _rebind(self, attack: int, present: int, new: int) -> int:
        bonds = self._bonds.values
        return self._bonds.number(self.attacks.values[attack].rebind(bonds[present], bonds[new]))
