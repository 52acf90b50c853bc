"""The working of an entry and the state of a campaign, laid out for a terminal."""

from collections.abc import Iterable, Iterator, Sequence

from rich.console import Group, RenderableType
from rich.text import Text as Ink

from scathe.dice.steps import Step
from scathe.play.campaign import Campaign, Member
from scathe.play.clock import time_of
from scathe.play.log import Entry, Report, Topic
from scathe.play.order import Place, pair_tags, places
from scathe.render import wording
from scathe.render.language import Language
from scathe.render.terminal.layout import Glyphs, Hanging, grid, indented
from scathe.render.terminal.shapes import draw
from scathe.rules import Stat, State
from scathe.rules.own.wording import stock
from scathe.text import Text, Value

_STATE_STYLES = {State.OK: "", State.DYING: "bold red", State.DEAD: "bold red"}


def state(of: State, language: Language) -> Ink:
    return Ink(language(of.label), _STATE_STYLES.get(of, "bold yellow"))


def working(steps: Sequence[Step], language: Language) -> RenderableType:
    """One line a step, with the rolls and sums aligned."""
    rows: list[tuple[Ink | None, Ink]] = []
    for step in steps:
        heading, marks = wording.heading(step, language), wording.marks(step, language)
        words = Ink(heading if step.result is None else wording.calculation(step, language))
        if step.result is not None:
            words.highlight_regex(r"\[[^\]]*\]", "cyan")
            words.highlight_regex(r"(?<=[=:] )[^=:]*$", "bold")
        words.append(f" {marks}".rstrip(), "cyan")
        rows.append((None if step.result is None else Ink(heading, "dim"), words))
    return Hanging(rows)


def entry(logged: Entry, language: Language, brief: bool = False) -> Iterator[RenderableType]:
    place = f"  #{logged.number}, {language(wording.when(logged))}"
    title = _headline(logged, language)
    overruled = f" [{language(Text('overruled'))}]" * logged.is_overruled
    yield Ink.assemble((title, "bold"), (overruled, "cyan"), (place, "dim"))
    if logged.steps and not brief:
        yield working(logged.steps, language)
    for part in logged.parts[logged.topic is Topic.FIGHT_ENDS :]:
        yield indented(Ink(_headline(part, language)))
    if logged.reports:
        yield Hanging(_report(report, logged.topic, language) for report in logged.reports)
    for notice in logged.notices:
        yield indented(Ink(language(notice), "yellow"))


def _headline(logged: Entry, language: Language) -> str:
    outcomes = language(tuple(outcome.label for outcome in logged.outcomes))
    return language(logged.title) + (f" ({outcomes})" if outcomes else "")


def _report(report: Report, topic: Topic, language: Language) -> tuple[Ink, Ink]:
    condition = wording.condition(report)
    if topic is Topic.TIME:
        harm = report.summary if report.state is State.DEAD else condition
        condition = Text("{what}: {value}", what=wording.trend(report), value=harm)
    style = _STATE_STYLES.get(report.state, "bold yellow")
    return Ink(report.who.name, "bold"), Ink(language(condition), style)


def card(campaign: Campaign, member: Member, language: Language, glyphs: Glyphs) -> RenderableType:
    """One fighter's picture of harm."""
    name = Ink.assemble((member.name, "bold"), "  ", state(campaign.state(member), language))
    picture = draw(campaign.system.portrait.picture(member.fighter), language, glyphs)
    return Group(Ink(), name, indented(picture))


def stats(campaign: Campaign, member: Member, language: Language) -> RenderableType:
    """What one fighter fights with, each number with its sum."""

    def shown(stat: Stat) -> Ink:
        value = " ".join(filter(None, (language(stat.value), language(stat.remark))))
        terms = (f" {amount} ({language(t.label)})" for amount, t in wording.signed(stat.terms))
        return Ink.assemble(value, ("  =" * bool(stat.terms) + "".join(terms), "dim"))

    found = campaign.system.portrait.stats(member.fighter)
    return Hanging((Ink(language(stat.label), "dim"), shown(stat)) for stat in found)


def overview(campaign: Campaign, language: Language, glyphs: Glyphs) -> Iterator[RenderableType]:
    """The clock, the order of the fight, and everyone else."""
    when: tuple[Value, ...] = (time_of(campaign.clock),)
    if campaign.fight:
        when += (Text("round {round}", round=campaign.fight.round),)
    yield Ink.assemble((language(campaign.system.title), "bold"), "  ", language(when))
    if order := places(campaign):
        yield _fighters(campaign, [(_place(p, glyphs), p.member) for p in order], language)
        if any(place.tied for place in order):
            yield Ink(language.say("= marks a tie."), "dim")
    if others := [m for m in campaign.present() if not campaign.is_fighting(m)]:
        if order:
            yield Ink("\n" + language.say("Not in the fight"), "bold")
        yield _fighters(campaign, [("", member) for member in others], language)
    for encounter in campaign.encounters():
        names = tuple(
            m.name for m in campaign.members.values() if m.identity.encounter == encounter
        )
        waiting = Text("Encounter “{name}”: {names}", name=encounter, names=names)
        yield Ink(language(waiting), "dim")


def _place(place: Place, glyphs: Glyphs) -> str:
    return f"{glyphs.acting if place.acting else ' '} {place.rank:>2}{'=' * place.tied}"


def _fighters(
    campaign: Campaign, rows: Iterable[tuple[str, Member]], language: Language
) -> RenderableType:
    heads = (Text("Name"), Text("Side"), Text("State"), Text("Harm"))
    table, fight = grid("", *map(language, heads)), campaign.fight
    for place, member in rows:
        fighter, portrait = member.fighter, campaign.system.portrait
        tags: list[Text] = [Text("hidden")] if member.identity.hidden else []
        if campaign.is_fighting(member) and campaign.state(member) is State.OK:
            tags += [*portrait.tags(fighter), *pair_tags(campaign, member)]
        tags += [stock(counter, left) for counter, left in fighter.counters()]
        tags += [wording.effect(effect, campaign) for effect in fighter.effects]
        harm = Ink(language(portrait.summary(fighter)))
        if tags:
            harm.append(language.say("{harm}; {tags}", harm="", tags=tuple(tags)), "dim")
        is_acting = fight is not None and fight.acting == member.id
        table.add_row(
            Ink(place),
            Ink(member.name, "bold" if is_acting else ""),
            Ink(language(wording.side(member.identity.side))),
            state(campaign.state(member), language),
            harm,
        )
    return table
