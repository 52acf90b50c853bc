"""A fight whose odds are wanted, and how to simulate it."""

from collections.abc import Mapping
from math import floor
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from scathe.rules import Kind, Record, System
from scathe.rules.fighter import AnyFighter
from scathe.rules.own.definitions import FRIEND, OwnAction, OwnEffect
from scathe.turns.lines import COMMON_NUMBERS, DEFEND, FLEE, ROUND, Plan, Targeting
from scathe.turns.own.actions import at_work
from scathe.turns.position import NO_FIGHT, Fight, Position

DEFAULT_RUNS = 10_000


class Contender(Struct, frozen=True):
    """The `until` of their effects counts from the beginning of the contest's first round."""

    id: int
    name: str
    side: str
    fighter: AnyFighter
    plan: Plan = Plan()
    surprised: bool = False


class Forgetting(Struct, frozen=True):
    """Which of a system's ways to forget hold in a contest."""

    essence: bool = False
    after_turn: bool = False
    duellists: bool = False
    follows_the_fallen: bool = False
    whole: frozenset[Record] = frozenset()  # profiles of those whose wounds have a future


class Contest(Struct, frozen=True):
    """In the order of joining the fight. Without a targeting, it is a duel."""

    contenders: tuple[Contender, ...]
    targeting: Targeting | None = None
    approach: int = 0  # up to this round, only missiles reach
    fight: Fight | None = None  # if it is under way already
    fled: tuple[str, ...] = ()  # the side of each who has left it

    @property
    def is_duel(self) -> bool:
        return self.targeting is None

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(contender.side for contender in self.contenders))

    @property
    def horizon(self) -> int:
        """From this round on, all rounds are alike."""
        tests = (test for contender in self.contenders for test in contender.plan.tests())
        return 1 + max([self.approach, *(floor(t.value) for t in tests if t.number == ROUND.name)])

    def position(self, system: System) -> Position:
        fighters = {contender.id: contender.fighter for contender in self.contenders}
        sides = {contender.id: contender.side for contender in self.contenders}
        return Position(system, fighters, sides, self.fight or NO_FIGHT)

    def with_plans(self, plans: Mapping[int, Plan]) -> Self:
        """By the contenders' places."""
        contenders = (replace(c, plan=plans.get(n, c.plan)) for n, c in enumerate(self.contenders))
        return replace(self, contenders=tuple(contenders))

    def forgetting(self, system: System) -> Forgetting:
        tactic, plans = system.tactic, {contender.plan for contender in self.contenders}
        moves = {move for plan in plans for move in plan.moves()}
        own = [found for c in self.contenders for found in at_work(c.fighter, c.plan.moves())]
        heals = any(isinstance(rule, OwnAction | OwnEffect) and rule.has("heal") for rule in own)
        if heals or any(isinstance(rule, OwnEffect) and rule.has("initiative") for rule in own):
            return Forgetting(follows_the_fallen=heals)
        if (moves and tactic.usual is None) or (self.fight and self.fight.moves):
            return Forgetting()
        kept = {number.name for number in (*COMMON_NUMBERS, *tactic.numbers)}
        actions = {move.action for move in moves if system.has_action(move.action)} - {FLEE, DEFEND}
        targets = {line.target for plan in plans for line in plan.lines if line.target}
        essence = (
            all(test.number in kept for plan in plans for test in plan.tests())
            and all(system.action(action).kind is not Kind.TREATMENT for action in actions)
            and not any(isinstance(rule, OwnAction) and rule.aim == FRIEND for rule in own)
            and not any(map(tactic.spoils_essence, moves))
            and not any(target.rule.is_friendly for target in targets)
        )
        is_simple = essence and not own and all(map(tactic.is_simple, moves))
        return Forgetting(essence, is_simple, is_simple and self.is_duel and not self.fight)


class Simulation(Struct, frozen=True, kw_only=True):
    """How to simulate whatever is not exact. The result is the same on any number of cores."""

    runs: int = DEFAULT_RUNS
    seed: int | None = None  # by default a fresh one, which the result states
    targeting: Targeting = Targeting.RANDOM
    cores: int | None = 1  # None for all that a long run can use
    always: bool = False  # even a duel that could be exact
