"""A fight whose odds are wanted, and how to simulate it."""

from msgspec import Struct

from scathe.odds.results import Targeting
from scathe.rules.fighter import AnyFighter

DEFAULT_RUNS = 10_000


class Contender(Struct, frozen=True):
    """A fighter in no fight yet. The `until` of their effects counts from the first round."""

    name: str
    side: str
    fighter: AnyFighter


class Contest(Struct, frozen=True):
    """In the order of joining the fight. Without a targeting, it is a duel."""

    contenders: tuple[Contender, ...]
    targeting: Targeting | None = None

    @property
    def is_duel(self) -> bool:
        return self.targeting is None

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(contender.side for contender in self.contenders))


class Simulation(Struct, frozen=True, kw_only=True):
    """How to simulate whatever is not exact. The result is the same on any number of cores."""

    runs: int = DEFAULT_RUNS
    seed: int | None = None  # by default a fresh one, which the result states
    targeting: Targeting = Targeting.RANDOM
    cores: int | None = 1  # None for all that a long run can use
    always: bool = False  # even a duel that could be exact
