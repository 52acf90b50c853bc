"""Commands, and the entries that they leave in the log."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from scathe.dice.entered import EnteredDice
from scathe.dice.steps import Landed, Step
from scathe.play.campaign import Campaign, Member
from scathe.play.definitions import check_definitions
from scathe.rules import Outcome, State
from scathe.text import Text


class Topic(StrEnum):
    ACTION = "action"
    RULING = "ruling"
    FIGHT_STARTS = "fight-starts"
    FIGHT_ENDS = "fight-ends"
    ROUND = "round"
    TURN = "turn"
    TIME = "time"
    BOOKKEEPING = "bookkeeping"
    ROLL = "roll"
    NOTE = "note"


class Trend(StrEnum):
    BETTER = "better"
    SAME = "same"
    WORSE = "worse"


class Named(Struct, frozen=True):
    """A fighter as they were called, and seen or not, at the time."""

    id: int
    name: str
    seen: bool

    @classmethod
    def of(cls, member: Member) -> "Named":
        return cls(member.id, member.name, member.is_seen)


class Report(Struct, frozen=True):
    """How one fighter came out of an entry."""

    who: Named
    was: State
    state: State
    health: float  # the apparent one
    trend: Trend
    summary: Text
    is_altered: bool = False  # the summary is a new one, though it may be no better or worse


class Entry(Struct, frozen=True, omit_defaults=True):
    topic: Topic
    title: Text
    deed: Text | None = None  # for players: an action's label, the time, an open roll or note
    actor: Named | None = None
    targets: tuple[Named, ...] = ()
    outcomes: tuple[Outcome, ...] = ()
    steps: tuple[Step, ...] = ()
    reports: tuple[Report, ...] = ()
    round: int = 0
    clock: int = 0
    number: int = 0  # its place in the log
    unseen_fight: bool = False  # made in a fight of none but hidden fighters
    notices: tuple[Text, ...] = ()  # what must be seen even where the working is folded away
    hits: tuple[Landed, ...] = ()
    sender: str = ""  # the hero whose player sent it, if not the game master
    parts: tuple["Entry", ...] = ()  # where one command did the work of several

    @property
    def singly(self) -> tuple["Entry", ...]:
        """The entries that the log would hold if each part had been a command of its own."""
        return self.parts or (self,)

    @property
    def is_overruled(self) -> bool:
        return any(step.overruled for step in self.steps)


class Command(Protocol):
    def apply(self, campaign: Campaign, dice: EnteredDice) -> tuple[Campaign, Entry]:
        """The campaign afterwards, and an entry that `run` completes."""


def run(command: Command, campaign: Campaign, dice: EnteredDice) -> tuple[Campaign, Entry]:
    after, entry = command.apply(campaign, dice)
    check_definitions(after, campaign)
    if unused := tuple(campaign.system.roll(answer.roll).label for answer in dice.unused):
        dice.remark(Text("Entered, but not needed: {rolls}", rolls=unused))
    return after, _completed(entry, campaign, after, dice.steps, dice.hits)


def run_part(command: Command, campaign: Campaign, dice: EnteredDice) -> tuple[Campaign, Entry]:
    """One of an entry's `parts`, with its own share of the working."""
    steps, hits = len(dice.steps), len(dice.hits)
    after, entry = command.apply(campaign, dice)
    return after, _completed(entry, campaign, after, dice.steps[steps:], dice.hits[hits:])


def _completed(
    entry: Entry, campaign: Campaign, after: Campaign, steps: Sequence[Step], hits: Sequence[Landed]
) -> Entry:
    mentioned = {named.id for named in entry.targets} if entry.topic is Topic.TIME else set()
    return replace(
        entry,
        steps=tuple(steps),
        hits=tuple(hits),
        reports=tuple(_reports(campaign, after, mentioned)),
        round=after.fight.round if after.fight else 0,
        clock=after.clock,
        unseen_fight=_is_unseen_fight(after if after.fight else campaign),
    )


def _is_unseen_fight(campaign: Campaign) -> bool:
    fight = campaign.fight
    return fight is not None and not any(campaign.members[who].is_seen for who in fight.lots)


def _reports(before: Campaign, after: Campaign, mentioned: set[int]) -> Iterable[Report]:
    system, gravity = after.system, list(State).index
    for member in after.members.values():
        earlier = before.members.get(member.id)
        if earlier is None or (earlier is member and member.id not in mentioned):
            continue
        old, new = earlier.fighter, member.fighter
        was, state, health = system.state(old), system.state(new), system.apparent_health(new)
        change = gravity(was) - gravity(state) or system.health(new) - system.health(old)
        summary = system.portrait.summary(new)
        is_altered = summary != system.portrait.summary(old)
        if change or is_altered or member.id in mentioned:
            trend = Trend.SAME if not change else Trend.BETTER if change > 0 else Trend.WORSE
            yield Report(Named.of(member), was, state, health, trend, summary, is_altered)


def side_effects(
    before: Campaign, after: Campaign, dice: EnteredDice, confirm: bool
) -> tuple[Text, ...]:
    """Whose state a change of numbers has changed, with no harm done.

    With `confirm`, a change for the worse needs the game master's word.
    """
    notices, worse, gravity = [], [], list(State).index
    for who, member in after.members.items():
        was, state = before.state(before.members[who]), after.state(member)
        if state is not was:
            notices.append(Text("{name} is then {state}", name=member.name, state=state.label))
            if confirm and gravity(state) > gravity(was):
                worse.append(notices[-1])
    if worse:
        dice.forbid(_warning(worse))
    return (_warning(notices),) if notices else ()


def _warning(changes: Sequence[Text]) -> Text:
    return Text("This changes the state of those who are hurt: {changes}.", changes=tuple(changes))


def listed(members: Sequence[Member]) -> Text:
    """Their names, for a title."""
    names = tuple(member.name for member in members[:8])
    if len(members) > len(names):
        return Text("{names} and {more} more", names=names, more=len(members) - len(names))
    return Text("{names}", names=names)
