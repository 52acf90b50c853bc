"""Foes fitted to a wanted risk, by one of their numbers or by how many they are."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from scathe.errors import BadInput, MissingValue, excerpt
from scathe.odds.contest import Simulation
from scathe.odds.danger import Risk, Series
from scathe.odds.results import Axis, Change, Estimate, Progress, Sampling, unwatched
from scathe.play.campaign import Campaign
from scathe.play.encounters import PrepareEncounter, kinds, stem
from scathe.play.roster import Copies
from scathe.rules import Whole
from scathe.services import danger, lineups
from scathe.services.danger import Opposition, Outing, Rating
from scathe.services.lineups import Setup
from scathe.services.odds import MOST_CASES, parse_values, sampling_of
from scathe.text import Text, typed

DEFAULT_RUNS = 800
MOST_COPIES = 40  # unless the user gives a range
_SEARCH_RUNS = 250
_PERCENT = re.compile(r"([+-]?[0-9]{1,9}(?:[.,][0-9]{1,9})?)(?:%?|/([0-9]{1,9}))")
_WITHIN_THE_FIGHT = ("falls", "defeat", "all-fall")


class Wish(Struct, frozen=True):
    """Without a `who`, the most numerous foes are varied; without values, a wide range."""

    chance: float
    risk: Risk = "falls"
    axis: Axis = Axis("count", ())


class Setting(Struct, frozen=True):
    value: str
    chance: Estimate
    rating: Rating


class Fit(Struct, frozen=True):
    """The nearest settings on both sides. If one is missing, none reaches the wanted chance."""

    wish: Wish  # with the values that were open to it
    label: Text  # of the key
    safer: Setting | None
    riskier: Setting | None

    @property
    def settings(self) -> list[Setting]:
        return [setting for setting in (self.safer, self.riskier) if setting]

    @property
    def nearest(self) -> Setting:
        return min(self.settings, key=lambda found: abs(found.chance.value - self.wish.chance))

    @property
    def is_reached(self) -> bool:
        chance = self.nearest.chance
        return len(self.settings) == 2 or chance.low <= self.wish.chance <= chance.high


def parse_chance(words: str) -> float:
    """In per cent, or as a fraction: `20`, `20 %` or `1/5`."""
    found = _PERCENT.fullmatch(typed(words))
    if not found or not (whole := int(found[2] or 100)):
        fault = BadInput("“{found}” is no chance; write it like 20 % or 1/5", found=excerpt(words))
        raise fault.under("risk")
    return float(found[1].replace(",", ".")) / whole


def parse_axis(words: str) -> Axis:
    """`NAME`, `NAME:KEY` or `NAME:KEY=VALUES`."""
    name, _, values = words.partition("=")
    who, colon, key = name.rpartition(":")
    who, key = (who, key) if colon else (key, "count")
    return Axis(key.strip(), parse_values(values), who.strip())


def fit(
    campaign: Campaign,
    foes: Sequence[str],
    wish: Wish,
    outing: Outing,
    simulation: Simulation,
    progress: Progress = unwatched,
) -> Fit:
    """It takes the risk to move one way with the value. Few runs search, and all then confirm."""
    from scathe.odds.series import quickly  # NumPy takes a tenth of a second to import

    if not 0 <= wish.chance <= 1:
        raise BadInput("a risk must be from 0 to 100 %").under("risk")
    if outing.setup.from_here:
        raise BadInput("foes are fitted before a fight, not from the middle of one")
    campaign = lineups.with_tactics(campaign, outing.setup.tactics)
    variation = _Variation(campaign, danger.oppositions(campaign, foes, outing), wish.axis)
    system, sampling = campaign.system, sampling_of(simulation)
    choices = _choices(variation, wish.axis.values, outing, simulation)
    values, tried = tuple(choices), list[int]()

    def watching(done: float) -> None:
        progress(1 - 0.8 ** (len(tried) + done))

    @cache
    def roughly(place: int) -> float:
        series = choices[values[place]]
        few = Sampling(min(_SEARCH_RUNS, sampling.runs), sampling.seed + 1)
        if wish.risk in _WITHIN_THE_FIGHT and len(series.contests) == 1:
            with danger.naming_all(series):
                chance = quickly(system, series, few, watching).share(wish.risk)
        else:
            chance = danger.danger_of(system, series, few, watching, heals=False).chance(wish.risk)
        tried.append(place)
        return chance.value

    @cache
    def setting(place: int) -> Setting:
        series = choices[values[place]]
        found = danger.danger_of(system, series, sampling, watching, heals=False)
        tried.append(place)
        return Setting(values[place], found.chance(wish.risk), Rating(found, campaign.thresholds))

    def reaches(chance: float) -> bool:
        return chance >= wish.chance and chance > 0

    def confirmed(place: int) -> bool:
        return reaches(setting(place).chance.value)

    def closest(chance: Callable[[int], float], places: Sequence[int]) -> int:
        def distance(place: int) -> tuple[float, int]:
            return abs(chance(place) - wish.chance), place if reaches(chance(place)) else -place

        return min(places, key=distance)

    rising = (1,) if variation.key is Copies.count and not wish.axis.values else (1, -1)
    pair = _crossing(lambda at: reaches(roughly(at)), variation.start(values), len(values), rising)
    best, searched = closest(roughly, pair or tried), len(tried)
    if pair or confirmed(best) != reaches(roughly(best)):
        pair = _crossing(confirmed, best, len(values), (pair[1] - pair[0],) if pair else rising)
    spelt = replace(wish, axis=Axis(variation.key.name, values, variation.who))
    if pair:
        return Fit(spelt, variation.key.label, *map(setting, pair))
    only = setting(closest(lambda place: setting(place).chance.value, tried[searched:]))
    both = (None, only) if reaches(only.chance.value) else (only, None)
    return Fit(spelt, variation.key.label, *both)


def preparing(
    campaign: Campaign, foes: Sequence[str], change: Change, name: str
) -> PrepareEncounter:
    """The command that makes an encounter of the first of the fights that this changes."""
    fights = [Opposition(*danger.foes_called(campaign, words), Setup()) for words in foes]
    variation = _Variation(campaign, fights, Axis(change.key, (), change.who))
    campaign, changed = variation.changed(change.value)
    first = next(new for old, new in zip(fights, changed, strict=True) if variation.concerns(old))
    if not first.foes:
        raise BadInput("no foe can fight")
    return PrepareEncounter(name, [campaign.members[foe.id] for foe in first.foes])


def _choices(
    variation: "_Variation", values: Sequence[str], outing: Outing, simulation: Simulation
) -> dict[str, Series]:
    """For each of the values; by default, for all of a wide range that the rules allow."""
    found, faults = {}, []
    for value in values or variation.usual_values():
        try:
            campaign, fights = variation.changed(value)
            found[value] = danger.series_against(campaign, fights, outing, simulation.targeting)
        except BadInput as fault:
            faults.append(fault)
    if faults and (values or not found):
        raise faults[-1]
    return found


def _crossing(
    reaches: Callable[[int], bool], start: int, count: int, rising: Sequence[int]
) -> tuple[int, int] | None:
    """Two neighbours, of which only the second reaches it.

    The risk may grow in the directions of `rising`. Steps double until they cross, and then halve.
    """
    here = reaches(start)
    for direction in (-way if here else way for way in rising):
        near, step = start, 1
        while (far := max(0, min(count - 1, near + direction * step))) != near:
            if reaches(far) != here:
                while abs(far - near) > 1:
                    middle = (near + far) // 2
                    near, far = (middle, far) if reaches(middle) == here else (near, middle)
                return (far, near) if here else (near, far)
            near, step = far, 2 * step
    return None


class _Variation:
    """The fights, with one key of some of their foes open."""

    def __init__(self, campaign: Campaign, fights: Sequence[Opposition], axis: Axis) -> None:
        self._campaign, self._fights = campaign, fights
        everybody = list({foe.id: foe for fight in self._fights for foe in fight.foes}.values())
        self.who = axis.who or stem(max(kinds(everybody), key=len)[0])
        self._varied = lineups.among(campaign, everybody, self.who)
        self.key = lineups.key_of(campaign, axis.key, self.who)

    def concerns(self, fight: Opposition) -> bool:
        return not {foe.id for foe in fight.foes}.isdisjoint(foe.id for foe in self._varied)

    def changed(self, value: str) -> tuple[Campaign, Sequence[Opposition]]:
        campaign, fights = self._campaign, []
        if self.key is not Copies.count:
            changes = (Change(self.key.name, value, foe.name) for foe in self._varied)
            return lineups.changed(campaign, changes), self._fights
        for fight in self._fights:
            if self.concerns(fight):
                campaign, sides, setup = lineups.recounted(
                    campaign, {"": fight.foes}, [Change("count", value, self.who)], fight.setup
                )
                fight = Opposition(fight.title, sides[""], setup)
            fights.append(fight)
        return campaign, fights

    def usual_values(self) -> list[str]:
        if not isinstance(key := self.key, Whole):
            fault = BadInput("{key} is no number; list the values to try", key=key.label)
            raise fault.under("vary")
        now = self._present()
        least, most = min(0, now - 10), max(now + 20, 4 * now)
        if key is Copies.count:
            least, most = 1, max(now, MOST_COPIES)
        numbers = range(max(key.least, least), min(key.most, most) + 1)
        return list(map(str, numbers[:: 1 + len(numbers) // MOST_CASES]))

    def start(self, values: Sequence[str]) -> int:
        now = str(self._present())
        return values.index(now) if now in values else 0

    def _present(self) -> int:
        first = self._varied[0]
        if self.key is Copies.count:
            return len(kinds(self._varied)[0])
        with suppress(MissingValue, AttributeError):
            if isinstance(value := getattr(first.fighter.profile, self.key.name), int):
                return value
        return max(0, self.key.least) if isinstance(self.key, Whole) else 0
