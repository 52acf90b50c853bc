"""What the odds come to. Nothing here needs NumPy, so front ends can import it freely."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from math import nextafter, sqrt
from typing import Self

from msgspec import Struct

from scathe.rules import Harm, Outcome, State
from scathe.text import Text
from scathe.turns.lines import Line, Targeting

CONFIDENCE = 0.95
_Z = 1.959964  # the standard deviations that hold that share of a normal distribution

MOST_ROUNDS = 1_000  # a simulated fight that lasts longer is undecided
BANDS = (1.0, 0.75, 0.5, 0.25, 0.0)  # the least health in each band of `Fate.bands`

Progress = Callable[[float], None]
"""Is told, many times a second, what share of the work is done. To cancel the work, it raises."""


def unwatched(done: float) -> None:
    """The `Progress` of work that nobody watches."""


class Sampling(Struct, frozen=True):
    """How a result was simulated. The same seed gives it again."""

    runs: int
    seed: int


class Estimate(Struct, frozen=True):
    """A chance or a mean with its 95 % interval, which has no width if the value is exact."""

    value: float
    low: float
    high: float
    fraction: Fraction | None = None

    @classmethod
    def exactly(cls, value: float | Fraction) -> Self:
        number = float(value)
        return cls(number, number, number, value if isinstance(value, Fraction) else None)

    @classmethod
    def share(cls, yes: float | Fraction, no: float | Fraction, *, sampled: bool) -> Self:
        """Wilson's interval if the weights count runs; it is never empty, even for none of them."""
        runs, share = yes + no, yes / (yes + no)
        if not sampled:
            return cls.exactly(nextafter(1, 0) if no and share == 1 else share)
        middle = (yes + _Z**2 / 2) / (runs + _Z**2)
        margin = _Z * sqrt(yes * no / runs + _Z**2 / 4) / (runs + _Z**2)
        return cls(float(share), middle - margin if yes else 0.0, middle + margin if no else 1.0)

    @classmethod
    def mean(
        cls, weight: float | Fraction, total: float | Fraction, squares: float, *, sampled: bool
    ) -> Self | None:
        """From the weighted sums of 1, of the values and of their squares. None without weight."""
        if not weight:
            return None
        mean = total / weight
        if not sampled:
            return cls.exactly(mean)
        margin = _Z * sqrt(max(0, squares / weight - mean**2) / max(1, weight - 1))
        return cls(float(mean), max(0.0, mean - margin), mean + margin)


class AttackOdds(Struct, frozen=True, kw_only=True):
    """One action. If it holds several attacks, the best outcome counts and the harm adds up."""

    actor: str
    target: str
    deed: Text
    details: Mapping[str, object]
    rolls: Mapping[str, str]  # those taken as given
    sampling: Sampling | None
    outcomes: Mapping[Outcome, Estimate]
    harms: tuple[tuple[Harm, Estimate], ...]  # the hits, from the lightest
    states: Mapping[State, Estimate]  # of the target afterwards
    out: Estimate  # the target is out of the fight afterwards
    mean_harm: Estimate
    # Among the attacks that neither miss nor are warded off; None if there are none.
    absorbed_once_landed: Estimate | None
    mean_harm_once_landed: Estimate | None
    options: Mapping[str, str] = {}  # those that were set, as typed
    hurt: tuple[str, ...] = ()  # which of the two had wounds before


class Fate(Struct, frozen=True, kw_only=True):
    """How one fighter comes out of a fight. The fallen are counted in the state they fell in."""

    name: str
    side: str
    falls: Estimate
    dies: Estimate  # dying or dead
    dead: Estimate
    flees: Estimate
    # Among the fights that they win on their feet; None and empty if there are none.
    health: Estimate | None
    bands: tuple[Estimate, ...]


class Candidate(Struct, frozen=True):
    """Lines in place of `best`, and the chance to win by them."""

    lines: tuple[Line, ...]
    wins: Estimate


class Advice(Struct, frozen=True):
    """How to play well. If that is not exact, it has all that was tried, the best first."""

    names: tuple[str, ...]
    side: str
    advised: Candidate
    fixed: Candidate  # the best of the moves that are always the same
    ranking: tuple[Candidate, ...] = ()
    sampling: Sampling | None = None
    has_standoff: bool = False  # so that there is more than one way for both to play their best


class FightOdds(Struct, frozen=True, kw_only=True):
    """A duel, whose sides bear their fighters' names, or a battle, which has a `targeting`."""

    sampling: Sampling | None
    tactic: Text
    targeting: Targeting | None
    options: Mapping[str, str]  # those that were set, as typed
    hurt: tuple[str, ...]  # the fighters who start with wounds
    wins: Mapping[str, Estimate]
    all_down: Estimate
    stalemate: Estimate
    mean_rounds: Estimate | None  # of the fights that end
    rounds: tuple[Estimate, ...]  # it ends in round 1, 2 and so on
    later: Estimate  # it ends after the last of those
    first_hit: Estimate  # it ends with the first hit that harms anyone
    second_hit: Estimate
    two_hits: Estimate  # with either
    fates: tuple[Fate, ...]
    tactics: Mapping[str, tuple[str, ...]] = {}  # the lines of those who have their own
    untaken: Mapping[str, tuple[str, ...]] = {}  # each line that nobody took, and who has it
    advice: tuple[Advice, ...] = ()
    approach: int = 0  # the rounds of it that are to come
    surprised: tuple[str, ...] = ()
    from_round: int | None = None  # of the fight that it goes on with

    @property
    def is_duel(self) -> bool:
        return self.targeting is None


class Change(Struct, frozen=True):
    """A value for an option, or with `who` for a key of a fighter or of a whole side."""

    key: str
    value: str
    who: str = ""

    def __str__(self) -> str:
        return f"{self.who}:" * bool(self.who) + f"{self.key}={self.value}"


class Variant(Struct, frozen=True):
    changes: tuple[Change, ...]
    name: str = ""


class Axis(Struct, frozen=True):
    """The values that an option takes in turn, or with `who` a key of a fighter or of a side."""

    key: str
    values: tuple[str, ...]
    who: str = ""


class Case(Struct, frozen=True):
    """The fight with some changes."""

    label: Text
    changes: tuple[Change, ...]
    odds: FightOdds
    changes_nothing: bool = False  # of this fight, as against the first case


class Comparison(Struct, frozen=True):
    cases: tuple[Case, ...]  # the first has no changes


class Sweep(Struct, frozen=True):
    axes: tuple[Axis, ...]
    labels: tuple[Text, ...]  # of the axes
    cases: tuple[Case, ...]  # the last axis turns fastest


class Worth(Struct, frozen=True):
    """What one more point of each value is worth to a fighter, or to all of a side."""

    who: str
    side: str
    base: FightOdds
    cases: tuple[Case, ...]

    def gain(self, case: Case) -> Estimate:
        """In the chance to win. The interval treats the two simulations as independent."""
        old, new = self.base.wins[self.side], case.odds.wins[self.side]
        gain = round(new.value - old.value, 12)  # less the noise of floating point
        margin = sqrt((old.high - old.low) ** 2 + (new.high - new.low) ** 2) / 2
        return Estimate(gain, gain - margin, gain + margin)


Odds = AttackOdds | FightOdds | Comparison | Sweep | Worth
