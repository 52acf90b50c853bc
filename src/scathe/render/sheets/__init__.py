"""Wound sheets as PDF.

`blocks` puts a system's shapes into words, and `pages.typ` lays them out. They reach
Typst as JSON, so that nothing a user wrote is ever read as markup.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from scathe import limits
from scathe.errors import BadInput, unknown
from scathe.play.campaign import Campaign, Member, Who, naming
from scathe.render import wording
from scathe.render.language import Language
from scathe.render.odds.settings import setting
from scathe.render.sheets.blocks import Block, bands, typeset
from scathe.rules import State
from scathe.rules.options import changed
from scathe.rules.own.wording import shapes as own_shapes
from scathe.text import Text, Value

PAPERS = {"a4": "a4", "letter": "us-letter"}  # with their names in Typst

# Typst holds a whole document in memory, at up to 8 MB for a page.
MOST_PAGES, MOST_CARDS = 100, limits.FIGHTERS_IN_FIGHT

_OPTIONS_IN_FOOTER = 6
_LONG_WORD = re.compile(r'[^\s"]{32}')
_BEYOND_OUR_FONTS = re.compile("[^\0-\u052f\u1e00-\u22ff]")


def sheets(
    campaign: Campaign,
    language: Language,
    fighters: Sequence[Who] = (),
    *,
    paper: str = "a4",
    blank: bool = False,
    compact: bool = False,
) -> bytes:
    """A PDF with a page for each of these fighters or sides, or for all.

    `blank` leaves the present harm off. `compact` gives each a small card in place of a page.
    """
    members = chosen(campaign, fighters)
    if len(members) > (limit := MOST_CARDS if compact else MOST_PAGES):
        raise BadInput(
            "past the limit of {limit} fighters in one PDF; name some, or a side", limit=limit
        )
    language = language.of(campaign.system, campaign.options)
    document = {
        "compact": compact,
        "title": language.say("Wound sheets"),
        "rules": language(campaign.system.title),
        "options": language(tuple(_options(campaign))),
        "notes": language.say("Notes"),
        "fighters": [_fighter(campaign, m, language, blank, compact) for m in members],
    }
    return compiled("pages.typ", document, language, paper)


def compiled(
    template: str, document: Mapping[str, object], language: Language, paper: str
) -> bytes:
    import typst

    if paper not in PAPERS:
        raise unknown(Text("paper size"), paper, PAPERS)
    page = {"paper": PAPERS[paper], "language": language.code}
    data = json.dumps({**document, **page}, ensure_ascii=False)
    return typst.compile(
        str(Path(__file__).with_name(template)),
        sys_inputs={"document": data, "long-words": "yes" if _LONG_WORD.search(data) else "no"},
        pdf_tags=False,  # which would make the file seven times as large
        # Typst's own fonts have Latin, Greek and Cyrillic. Other scripts borrow the computer's.
        ignore_system_fonts=not _BEYOND_OUR_FONTS.search(data),
    )


def chosen(campaign: Campaign, fighters: Sequence[Who]) -> list[Member]:
    """Those who get a sheet."""
    members = campaign.group(fighters) if fighters else list(campaign.members.values())
    if not members:
        raise BadInput("there is no fighter to print a sheet for")
    return members


def _options(campaign: Campaign) -> Iterator[Value]:
    """Those that differ from their default, as the numbers on the sheet depend on them."""
    options = campaign.options
    names = list(changed(options))
    for name in names[:_OPTIONS_IN_FOOTER]:
        yield setting(type(options), name, options.keys[name].typed(getattr(options, name)))
    if rest := names[_OPTIONS_IN_FOOTER:]:
        yield Text("and {n} more house {n:rule|rules}", n=len(rest))


def _fighter(
    campaign: Campaign, member: Member, language: Language, blank: bool, compact: bool
) -> Block:
    system, fighter = campaign.system, member.fighter
    if blank:
        fighter = system.fighter(fighter.profile, fighter.options)
    with naming(member):
        if compact:
            shapes = [*system.portrait.picture(fighter), *system.portrait.crib(fighter)]
            shapes += own_shapes(fighter)
        else:
            shapes = [*system.sheet(fighter)]
    state, is_hurt = system.state(fighter), system.health(fighter) < 1
    remarks = (
        [typeset(system.portrait.summary(fighter), language)] if is_hurt and not compact else []
    )
    remarks += [language(wording.effect(effect, campaign)) for effect in fighter.effects]
    return {
        "name": member.name,
        "state": "" if state is State.OK else language(state.label),
        "remarks": " · ".join(remarks),
        "bands": bands(shapes, language, pair=not compact),
    }
