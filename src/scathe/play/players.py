"""All that players may know, built from the fields listed here and from no others.

Nothing of a hidden fighter gets through, not even that it is their turn. Of anyone else players
get a word for their health and no number; a hero's own player also gets the hero's sheet.
"""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from scathe.play.campaign import Campaign, Member
from scathe.play.clock import roughly, time_of
from scathe.play.log import Entry, Named, Topic, Trend
from scathe.play.order import Place, places
from scathe.rules import Gauge, Outcome, Shape, Stat, State
from scathe.text import Text, verbatim
from scathe.turns.order import without


class Figure(Struct, frozen=True):
    name: str
    side: str
    is_hero: bool
    state: State
    health: Text
    fighting: bool
    acting: bool


class TableView(Struct, frozen=True):
    """The table as players see it. The round is 0 outside a fight."""

    round: int
    time: Text
    figures: tuple[Figure, ...]


class Sheet(Struct, frozen=True):
    name: str
    state: State
    summary: Text
    tags: tuple[Text, ...]
    effects: tuple[tuple[str, int], ...]
    time_left: tuple[Text | None, ...]  # for each of the effects
    stats: tuple[Stat, ...]
    counters: tuple[Gauge, ...]
    picture: tuple[Shape, ...]
    shapes: tuple[Shape, ...]


class News(Struct, frozen=True):
    """One entry of the log, as players read it."""

    topic: Topic
    clock: int
    headline: Text
    lines: tuple[Text, ...]


def health_word(state: State, health: float) -> Text:
    if state is not State.OK:
        return state.label
    if health >= 1:
        return Text("unhurt")
    if health > 2 / 3:
        return Text("lightly hurt")
    return Text("hurt") if health > 1 / 3 else Text("badly hurt")


def health_of(campaign: Campaign, member: Member) -> Text:
    return health_word(campaign.state(member), campaign.system.apparent_health(member.fighter))


def on_turn(campaign: Campaign) -> int | None:
    """While a hidden fighter acts, the marker rests on the next seen one, or else on the last."""
    return _marked([place for place in places(campaign) if place.member.is_seen])


def _marked(order: Sequence[Place]) -> int | None:
    coming = [place for place in order if place.acting or place.due]
    marked = coming[:1] or [place for place in order if place.done][-1:]
    return marked[0].member.id if marked else None


def as_seen(campaign: Campaign) -> Campaign:
    """The campaign as if its hidden fighters had never been."""
    position = campaign.position
    if unseen := [who for who in position.fight.lots if not campaign.members[who].is_seen]:
        position = without(position, unseen)
        if position.fight.lots and (marked := on_turn(campaign)):
            done = tuple(who for who in position.fight.done if who != marked)
            position = position.with_fight(acting=marked, done=done)
        campaign = campaign.at(position)
    return campaign.but(members={m.id: m for m in campaign.members.values() if m.is_seen})


def clock(campaign: Campaign, latest: Sequence[News] | None = None) -> int:
    """With the `latest` news, it does not run on while only hidden fighters fight."""
    is_fight_seen = any(m.is_seen and campaign.is_fighting(m) for m in campaign.members.values())
    if latest is None or is_fight_seen:
        return campaign.clock
    return max((told.clock for told in latest), default=0)


def scene(campaign: Campaign, latest: Sequence[News] | None = None) -> TableView:
    order = [place for place in places(campaign) if place.member.is_seen]
    acting = _marked(order)
    others = [m for m in campaign.members.values() if m.is_seen and not campaign.is_fighting(m)]
    figures = tuple(
        Figure(
            name=member.name,
            side=member.identity.side,
            is_hero=member.identity.is_hero,
            state=campaign.state(member),
            health=health_of(campaign, member),
            fighting=campaign.is_fighting(member),
            acting=member.id == acting,
        )
        for member in [place.member for place in order] + others
    )
    number = campaign.fight.round if campaign.fight and order else 0
    return TableView(number, time_of(clock(campaign, latest)), figures)


def hero_of(campaign: Campaign, who: int | None) -> Member | None:
    """Nobody once that fighter is gone, hidden, or no hero."""
    hero = campaign.members.get(who or 0)
    return hero if hero and hero.identity.is_hero and hero.is_seen else None


def sheet(campaign: Campaign, hero: Member, now: int | None = None) -> Sheet:
    """For a hero's own player. `now` is the `clock` that they see."""
    system, fighter = campaign.system, hero.fighter
    now = campaign.clock if now is None else now
    return Sheet(
        name=hero.name,
        state=campaign.state(hero),
        summary=system.portrait.summary(fighter),
        tags=tuple(system.portrait.tags(fighter)) if campaign.is_fighting(hero) else (),
        effects=tuple((effect.name, effect.modifier) for effect in fighter.effects),
        time_left=tuple(
            None if effect.until is None else roughly(system, max(1, effect.until - now))
            for effect in fighter.effects
        ),
        stats=tuple(system.portrait.stats(fighter)),
        counters=tuple(Gauge(verbatim(c.name), left, c.most) for c, left in fighter.counters()),
        picture=tuple(shape for shape in system.portrait.picture(fighter) if not shape.secret),
        shapes=tuple(shape for shape in system.sheet(fighter) if not shape.secret),
    )


def news(campaign: Campaign, entries: Iterable[Entry]) -> list[News]:
    singly = (part for entry in entries for part in entry.singly)
    return [told for _, told in with_news(campaign, singly) if told]


def with_news(campaign: Campaign, entries: Iterable[Entry]) -> Iterator[tuple[Entry, News | None]]:
    """Each entry with what players may read of it. Whoever was hidden then, or is now, is left
    out."""
    unseen = {member.id for member in campaign.members.values() if not member.is_seen}
    unseen.update(campaign.removed_unseen)

    def is_seen(named: Named) -> bool:
        return named.seen and named.id not in unseen

    for entry in entries:
        targets = tuple(named.name for named in entry.targets if is_seen(named))
        lines = tuple(
            Text("{name}: {health}", name=r.who.name, health=health_word(r.state, r.health))
            for r in entry.reports
            if is_seen(r.who) and not (r.trend is Trend.BETTER and _has_secret_outcome(entry))
        )
        if entry.topic is not Topic.ACTION:
            headline = _headline(entry, targets)
        elif entry.actor and is_seen(entry.actor) and len(targets) == len(entry.targets):
            headline = _deed(entry, entry.actor.name, targets)
        else:
            headline = None
        yield entry, News(entry.topic, entry.clock, headline, lines) if headline else None


def _has_secret_outcome(entry: Entry) -> bool:
    """Such as a treatment, where a line about the patient would say that it worked."""
    return entry.topic is Topic.ACTION and any(s.rolled and s.rolled.secret for s in entry.steps)


def _headline(entry: Entry, targets: tuple[str, ...]) -> Text | None:
    match entry.topic:
        case Topic.FIGHT_STARTS | Topic.FIGHT_ENDS | Topic.ROUND if entry.unseen_fight:
            return None
        case Topic.FIGHT_STARTS:
            return Text("The fight begins")
        case Topic.FIGHT_ENDS:
            return Text("The fight ends")
        case Topic.ROUND:
            return Text("Round {round} begins.", round=entry.round)
        case Topic.TIME if entry.deed:
            return Text("Time passes: {time}", time=entry.deed)
        case Topic.ROLL | Topic.NOTE:
            return entry.deed
        case Topic.RULING if entry.deed and targets:
            return Text("{deed}: {names}", deed=entry.deed, names=targets)
    return None


def _deed(entry: Entry, actor: str, targets: tuple[str, ...]) -> Text | None:
    if entry.deed is None:
        return None
    if not targets:
        return Text("{actor}: {deed}", actor=actor, deed=entry.deed)
    deed = Text("{actor} → {target}: {deed}", actor=actor, target=targets, deed=entry.deed)
    if not entry.outcomes:
        return deed
    # That armour stopped a blow would tell of the armour.
    labels = tuple((Outcome.HIT if o is Outcome.ABSORBED else o).label for o in entry.outcomes)
    return Text("{deed} ({outcomes})", deed=deed, outcomes=labels)
