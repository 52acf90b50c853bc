"""What a hero's own player reads of the log besides the news, and of the days to come."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from scathe.dice.steps import Step
from scathe.errors import BadInput
from scathe.play.campaign import Campaign, Member
from scathe.play.log import Entry, Topic, Trend
from scathe.play.players import News, with_news
from scathe.play.rest import Forecast, forecast
from scathe.play.roster import Identity
from scathe.rules import State, System
from scathe.rules.fighter import AnyFighter
from scathe.text import Text

NEWS_SHOWN = 12
NEWS_SEARCHED = 200  # for the hits of a fight
ROLLS_SHOWN = 3  # actions

Recent = Sequence[tuple[Entry, News | None]]


class Suffered(Struct, frozen=True):
    """One hit on the hero. That of a hidden fighter has no `source`, and no `round`."""

    round: int
    source: str
    zone: Text | None
    harm: Text


class OwnRolls(Struct, frozen=True):
    headline: Text
    steps: tuple[Step, ...]


def recent(campaign: Campaign, backwards: Iterable[Entry]) -> Recent:
    """The latest first, back to the start of the last fight.

    It counts news, not entries: else unseen entries would push the oldest news off the page.
    """
    found, count, has_begun = [], 0, False
    singly = (part for entry in backwards for part in reversed(entry.singly))
    for entry, told in with_news(campaign, singly):
        found.append((entry, told))
        count += told is not None
        has_begun |= told is not None and told.topic is Topic.FIGHT_STARTS
        if count >= (NEWS_SHOWN if has_begun else NEWS_SEARCHED):
            break
    return found


def latest_news(entries: Recent) -> tuple[News, ...]:
    """The oldest first."""
    return tuple(reversed([told for _, told in entries if told][:NEWS_SHOWN]))


def hits(hero: Member, entries: Recent) -> Iterator[Suffered]:
    """Since the last fight began, the latest first."""
    # An entry has the round that it leaves behind, which may be the next.
    rounds = [entry.round for entry, _ in (*entries[1:], *entries[-1:])]
    for (entry, told), number in zip(entries, rounds, strict=True):
        if told and told.topic is Topic.FIGHT_STARTS:
            return
        source = entry.actor.name if told and entry.actor else ""
        harms = [(hit.zone, hit.harm) for hit in entry.hits if hit.who == hero.id]
        if not harms and told and entry.topic is Topic.RULING:
            own = (r for r in entry.reports if r.who.id == hero.id and r.trend is Trend.WORSE)
            deed = entry.deed or ""
            harms = [
                (None, Text("{deed}, and then {harm}", deed=deed, harm=r.summary)) for r in own
            ]
        for zone, harm in reversed(harms):
            yield Suffered(number if told else 0, source, zone, harm)


def is_by(entry: Entry, hero: Member) -> bool:
    return entry.actor is not None and entry.actor.id == hero.id


def rolls(system: System, hero: Member, entries: Recent) -> tuple[OwnRolls, ...]:
    found = []
    for entry, told in entries:
        if told and entry.topic in (Topic.ACTION, Topic.FIGHT_STARTS, Topic.ROUND):
            named = (entry.actor, *entry.targets)
            name = next((one.name for one in named if one and one.id == hero.id), hero.name)
            if steps := own_steps(system, name, entry.steps):
                found.append(OwnRolls(told.headline, steps))
        if len(found) == ROLLS_SHOWN:
            break
    return tuple(found)


def own_steps(system: System, name: str, steps: Sequence[Step], due: str = "") -> tuple[Step, ...]:
    """The open rolls of one fighter, with those sums that hold no value of another's.

    `due` is the roll that comes after the last step.
    """
    own = [step.rolled if step.who == name else None for step in steps]
    names = ["", *(rolled.name if rolled and not rolled.secret else "" for rolled in own), due]
    before, after = system.players.sums_before, system.players.sums_after
    return tuple(
        replace(step, who="")
        for last, roll, coming, step in zip(names, names[1:], names[2:], steps, strict=False)
        if roll or (step.who == name and step.terms and (coming in before or last in after))
    )


def outlook(campaign: Campaign, hero: Member, now: int) -> Forecast | None:
    """With ordinary rest, from what the hero knows. For the dying, that is too little."""
    as_known = campaign.system.players.as_known
    if as_known is None or campaign.state(hero) in (State.DYING, State.DEAD):
        return None
    fighter = replace(as_known(hero.fighter), turn=campaign.system.turn())
    return _outlook(campaign.system, fighter, now if fighter.effects else 0)


@lru_cache(maxsize=64)
def _outlook(system: System, fighter: AnyFighter, clock: int) -> Forecast | None:
    alone = {1: Member(1, Identity(name="Hero"), fighter)}
    try:
        return forecast(Campaign(system, fighter.options, alone, clock=clock))[0]
    except BadInput:
        return None
