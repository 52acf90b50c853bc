"""Fights in a row, and the danger that they come to. Nothing here needs NumPy."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from scathe.odds.contest import Contest
from scathe.odds.results import Estimate, Sampling
from scathe.rules import Record
from scathe.text import Text
from scathe.turns.lines import Targeting

Risk = Literal["falls", "dying", "dies", "defeat", "all-fall"]

RISKS: dict[Risk, Text] = {
    "falls": Text("A hero falls"),
    "dying": Text("A hero is dying or dead"),
    "dies": Text("A hero dies"),
    "defeat": Text("The heroes do not win"),
    "all-fall": Text("All heroes fall"),
}


class Respite(Struct, frozen=True, kw_only=True):
    """What the party has between two fights, and after the last."""

    seconds: int = 0  # between two fights; with none, not even first aid is given
    care: Record | None = None  # during that time
    healer: int | None = None  # while they stand; else whoever is best at it
    helps: bool = True


class Series(Struct, frozen=True):
    """The party is in every contest, and carries its wounds on. Only its heroes are counted."""

    contests: tuple[Contest, ...]
    titles: tuple[str, ...]
    party: tuple[int, ...]
    heroes: tuple[int, ...]
    respite: Respite = Respite()
    left_out: tuple[str, ...] = ()  # heroes who are down already


class Peril(Struct, frozen=True, kw_only=True):
    """One hero's, over all the fights. Whoever dies afterwards counts as fallen and dying too."""

    name: str
    falls: Estimate
    dying_or_dead: Estimate
    dead: Estimate


class Bout(Struct, frozen=True, kw_only=True):
    """One of the fights. Each chance is among all runs, also those that never get here."""

    title: str
    foes: tuple[str, ...]
    reached: Estimate
    breaks: Estimate  # this is the first that the party does not win
    any_falls: Estimate  # in this one
    mean_rounds: Estimate | None


class Convalescence(Struct, frozen=True, kw_only=True):
    """The days until all who survive are fit, in so many runs that were won.

    The quantiles are among those in which that day comes. With few, an interval has no upper end.
    """

    runs: int
    median: Estimate | None
    latest: Estimate | None  # nine in ten are fit by then
    lingering: Estimate  # a year does not do it


class Danger(Struct, frozen=True, kw_only=True):
    sampling: Sampling
    wins_all: Estimate
    any_falls: Estimate
    any_dying_or_dead: Estimate
    any_dead: Estimate
    all_fall: Estimate  # in one fight
    undecided: Estimate
    mean_rounds: Estimate | None  # of all the fights of a run together
    heroes: tuple[Peril, ...]
    fights: tuple[Bout, ...]
    convalescence: Convalescence | None
    # What it assumes.
    tactic: Text
    tactics: Mapping[str, tuple[str, ...]]
    targeting: Targeting
    help: Text | None
    respite: Respite
    healer: str | None
    allies: tuple[str, ...]
    options: Mapping[str, str]
    hurt: tuple[str, ...]
    left_out: tuple[str, ...]
    surprised: tuple[str, ...]
    approach: int
    from_round: int | None

    @property
    def most_at_risk(self) -> Peril | None:
        worst = max(self.heroes, key=lambda hero: (hero.dead.value, hero.falls.value))
        return worst if worst.falls.value else None

    @property
    def breaking_point(self) -> Bout | None:
        worst = max(self.fights, key=lambda fight: fight.breaks.value)
        return worst if worst.breaks.value else None

    def chance(self, risk: Risk) -> Estimate:
        wins = self.wins_all
        chances: dict[Risk, Estimate] = {
            "falls": self.any_falls,
            "dying": self.any_dying_or_dead,
            "dies": self.any_dead,
            "defeat": Estimate(round(1 - wins.value, 12), 1 - wins.high, 1 - wins.low),
            "all-fall": self.all_fall,
        }
        return chances[risk]
