"""The log as a campaign diary in Markdown: the game master's, or one for the players."""

import re
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from scathe.play import players
from scathe.play.campaign import Campaign
from scathe.play.log import Entry, Topic
from scathe.render import wording
from scathe.render.language import Language
from scathe.rules import DAY
from scathe.text import Text

# Whatever Markdown, HTML or a forum's extensions could take for markup.
_INLINE = re.compile(r"[\\`*_\[\]<>&~|$#^{}]|=(?==)|:(?=[\w/+-]+:|//)|(?<=www)\.|@")
_LEADING = re.compile(r"^(\d*)([-+.)=])(?=[\s=-]|$)")


class _Passage(Struct, frozen=True):
    topic: Topic
    clock: int
    headline: str
    lines: Sequence[str]


def diary(
    title: str,
    campaign: Campaign,
    entries: Sequence[Entry],
    language: Language,
    for_players: bool = False,
) -> str:
    """The players' version holds only what their own screens show."""
    language = language.of(campaign.system)
    if for_players:
        passages, standing = _players(campaign, entries, language)
    else:
        passages, standing = _game_master(campaign, entries, language)
    blocks = [f"# {escaped(title)}", *_story(passages, language)]
    if standing:
        blocks += [f"## {language.say('How everyone stands')}", _items(standing)]
    return "\n\n".join(blocks) + "\n"


def escaped(words: str) -> str:
    """The words on one line, such that Markdown shows them as they are."""
    return _LEADING.sub(r"\1\\\2", _INLINE.sub(r"\\\g<0>", " ".join(words.split())))


def _game_master(
    campaign: Campaign, entries: Sequence[Entry], language: Language
) -> tuple[list[_Passage], list[str]]:
    def told(entry: Entry) -> _Passage:
        lines = [wording.line(step, language) for step in entry.steps]
        lines += [_named(r.who.name, wording.condition(r), language) for r in entry.reports]
        lines += map(language, entry.notices)
        return _Passage(entry.topic, entry.clock, language(entry.title), lines)

    summary = campaign.system.portrait.summary
    standing = [
        _named(
            member.name,
            Text(
                "{state}; {harm}", state=campaign.state(member).label, harm=summary(member.fighter)
            ),
            language,
        )
        for member in campaign.present()
    ]
    singly = (part for entry in entries for part in _told_singly(entry))
    is_told = (e for e in singly if e.topic is not Topic.TURN or e.steps or e.reports)
    return list(map(told, is_told)), standing


def _told_singly(entry: Entry) -> Sequence[Entry]:
    """What is noticed of the whole follows its last part."""
    *first, last = entry.singly
    return [*(replace(part, notices=()) for part in first), replace(last, notices=entry.notices)]


def _players(
    campaign: Campaign, entries: Sequence[Entry], language: Language
) -> tuple[list[_Passage], list[str]]:
    passages = [
        _Passage(news.topic, news.clock, language(news.headline), list(map(language, news.lines)))
        for news in players.news(campaign, entries)
    ]
    figures = players.scene(campaign).figures
    return passages, [_named(figure.name, figure.health, language) for figure in figures]


def _named(name: str, words: Text, language: Language) -> str:
    return language.say("{what}: {value}", what=name, value=words)


def _story(passages: Iterable[_Passage], language: Language) -> Iterator[str]:
    """A heading for each day, fight and round, and a paragraph for all else."""
    day = None
    for passage in passages:
        if day != (day := passage.clock // DAY + 1):
            yield f"## {language.say('Day {day}', day=day)}"
        level = {Topic.FIGHT_STARTS: "###", Topic.ROUND: "####"}.get(passage.topic)
        headline = escaped(passage.headline)
        yield f"{level} {headline}" if level else f"**{headline}**"
        if passage.lines:
            yield _items(passage.lines)


def _items(lines: Iterable[str]) -> str:
    return "\n".join(f"- {escaped(line)}" for line in lines)
