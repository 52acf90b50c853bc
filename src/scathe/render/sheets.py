"""Wound sheets as PDF.

This module puts a system's shapes into words, and `sheet_pages.typ` lays them out. They reach
Typst as JSON, so that nothing a user wrote is ever read as markup.
"""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any, assert_never

from scathe import limits
from scathe.errors import BadInput, unknown
from scathe.play.campaign import Campaign, Member, Who, naming
from scathe.render import figure, wording
from scathe.render.language import Language
from scathe.rules import Body, Facts, Gauge, Mark, Shape, State, Table, Track
from scathe.text import Text, Value

PAPERS = {"a4": "a4", "letter": "us-letter"}  # with their names in Typst

MOST_FIGHTERS = limits.FIGHTERS_IN_FIGHT
MOST_BOXES = 150  # nobody ticks off more; a longer row becomes a number and cells to count in
LONGEST_OPTION = 24

_TEMPLATE = Path(__file__).with_name("sheet_pages.typ")
_GREYS = ("#fff", "#ddd", "#b4b4b4", "#888")  # by gravity
_BEYOND_OUR_FONTS = re.compile("[^\0-\u052f\u1e00-\u22ff]")

Block = dict[str, Any]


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
    import typst

    members = chosen(campaign, fighters)
    if paper not in PAPERS:
        raise unknown(Text("paper size"), paper, PAPERS)
    language = language.of(campaign.system)
    document = {
        "paper": PAPERS[paper],
        "language": language.code,
        "compact": compact,
        "title": language.say("Wound sheets"),
        "rules": language(campaign.system.title),
        "options": language(tuple(_options(campaign))),
        "notes": language.say("Notes"),
        "fighters": [_fighter(campaign, m, language, blank, compact) for m in members],
    }
    data = json.dumps(document, ensure_ascii=False)
    return typst.compile(
        str(_TEMPLATE),
        sys_inputs={"document": data},
        # Typst's own fonts have Latin, Greek and Cyrillic. Other scripts borrow the computer's.
        ignore_system_fonts=not _BEYOND_OUR_FONTS.search(data),
    )


def chosen(campaign: Campaign, fighters: Sequence[Who]) -> list[Member]:
    """Those who get a sheet."""
    members = campaign.group(fighters) if fighters else list(campaign.members.values())
    if not members:
        raise BadInput("there is no fighter to print a sheet for")
    if len(members) > MOST_FIGHTERS:
        raise BadInput(
            "past the limit of {limit} fighters in one PDF; name some, or a side",
            limit=MOST_FIGHTERS,
        )
    return members


def _options(campaign: Campaign) -> Iterator[Value]:
    """Those that differ from their default, as the numbers on the sheet depend on them."""
    options, defaults = campaign.options, campaign.system.options().plain(defaults=True)
    for name, value in options.plain().items():
        if value != defaults.get(name):
            key = options.keys[name]
            typed = key.typed(getattr(options, name))
            is_short = len(typed) <= LONGEST_OPTION
            yield Text("{what}: {value}", what=key.label, value=typed if is_short else "…")


def _fighter(
    campaign: Campaign, member: Member, language: Language, blank: bool, compact: bool
) -> Block:
    system, fighter = campaign.system, member.fighter
    if blank:
        fighter = system.fighter(fighter.profile, fighter.options)
    with naming(member):
        shapes = system.portrait.picture(fighter) if compact else system.sheet(fighter)
    state, is_hurt = system.state(fighter), system.health(fighter) < 1
    remarks = [system.portrait.summary(fighter)] if is_hurt and not compact else []
    remarks += [wording.effect(effect, campaign) for effect in fighter.effects]
    return {
        "name": member.name,
        "state": "" if state is State.OK else language(state.label),
        "remarks": " · ".join(map(language, remarks)),
        "blocks": list(_blocks([s for s in shapes if not s.secret], language, is_hurt)),
    }


def _blocks(shapes: Sequence[Shape], language: Language, is_hurt: bool) -> Iterator[Block]:
    """Tracks and gauges that follow each other make one block, so that they are aligned."""
    for is_row, run in groupby(shapes, lambda shape: isinstance(shape, Track | Gauge)):
        blocks = [
            {"title": language(shape.title)} | _contents(shape, language, is_hurt)
            for shape in run
            if not _is_empty(shape)
        ]
        yield from [{"kind": "rows", "rows": blocks}] if is_row else blocks


def _is_empty(shape: Shape) -> bool:
    if isinstance(shape, Table):
        return not shape.rows and not shape.blank_rows
    return isinstance(shape, Facts) and not shape.facts


def _contents(shape: Shape, language: Language, is_hurt: bool) -> Block:
    match shape:
        case Track():
            return _track(shape, language)
        case Gauge():
            return _gauge(shape, is_hurt)
        case Facts():
            return {"kind": "facts", "facts": [list(map(language, fact)) for fact in shape.facts]}
        case Table():
            return {
                "kind": "table",
                "heads": list(map(language, shape.heads)),
                "rows": [list(map(language, row)) for row in shape.rows],
                "blank": shape.blank_rows,
            }
        case Body():
            return _body(shape, language)
    assert_never(shape)


def _track(track: Track, language: Language) -> Block:
    row = {"kind": "track", "remark": language(track.remark)}
    if len(track.boxes) <= MOST_BOXES:
        return row | {"boxes": [(box.mark, box.caption) for box in track.boxes]}
    marks = [box.mark for box in track.boxes]
    return row | {
        "kind": "tally",
        "count": f"{len(marks)}",
        "marks": [(m, f"{marks.count(m)}") for m in (Mark.STRUCK, Mark.CIRCLED) if m in marks],
    }


def _gauge(gauge: Gauge, is_hurt: bool) -> Block:
    """Its boxes count down, so that the first open one tells what is left."""
    count = f"{gauge.left} / {gauge.maximum}" if is_hurt else f"{gauge.maximum}"
    if gauge.maximum > MOST_BOXES:
        return {"kind": "tally", "remark": "", "count": count, "marks": []}
    boxes = [
        (Mark.STRUCK if points > gauge.left else Mark.EMPTY, f"{points}")
        for points in range(gauge.maximum, 0, -1)
    ]
    return {"kind": "gauge", "remark": count, "boxes": boxes}


def _body(body: Body, language: Language) -> Block:
    placed = {region.figure: region for region in body.regions if region.figure}
    gravities = dict.fromkeys(figure.WHOLE, 0) | {
        name: placed[name].gravity for name in figure.PARTS if name in placed
    }
    paths = "".join(
        f'<path d="{part.path}" fill="{_GREYS[min(gravities[name], len(_GREYS) - 1)]}"/>'
        for name, part in figure.PARTS.items()
        if name in gravities
    )
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{figure.VIEW_BOX}" stroke="#000" '
        f'stroke-width="1.1" stroke-linejoin="round">{paths}</svg>'
    )
    return {
        "kind": "body",
        "figure": svg if placed else "",
        "size": (figure.WIDTH, figure.HEIGHT),
        "labels": [(*figure.PARTS[name].anchor, r.numbers) for name, r in placed.items()],
        "heads": [language.say("Roll"), language.say("Zone"), language.say("Armour")],
        "wounds": language.say("Wounds"),
        "regions": [
            (region.numbers, language(region.title), region.armour, language(region.wounds))
            for region in body.regions
        ],
    }
