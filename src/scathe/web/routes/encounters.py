"""The page for preparing encounters."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import Literal, NamedTuple
from urllib.parse import urlencode

from fastapi import APIRouter
from starlette.responses import HTMLResponse, JSONResponse

from scathe.odds.danger import RISKS
from scathe.play import encounters
from scathe.play.campaign import Campaign, Member
from scathe.play.grades import Thresholds
from scathe.play.log import Command
from scathe.play.roster import Copies, Identity
from scathe.render.odds import danger as worded
from scathe.rules import Whole
from scathe.services import fitting, library
from scathe.services.odds import Change
from scathe.text import Text, folded
from scathe.web.context import CampaignDep, CampaignRequest
from scathe.web.estimates import Question
from scathe.web.fields import Field, fields, stored_fields
from scathe.web.forms import Form, Sent
from scathe.web.routes.commands import done
from scathe.web.routes.danger import Asked

router = APIRouter(prefix="/encounters")

FIGHTS_OFFERED = 4


class Kind(NamedTuple):
    name: str
    members: list[Member]
    numbers: list[Field]  # their count first


class Estimate(NamedTuple):
    """Where a page asks for it, and a mark that changes whenever the answer may."""

    query: str
    stamp: str


def _kind(members: list[Member]) -> Kind:
    profile = members[0].fighter.profile
    given = fields(type(profile), "values", profile.plain())
    numbers = [field for field in given if isinstance(field.key, Whole) and field.is_given]
    copies = fields(Copies, "values", {"count": len(members)})
    return Kind(encounters.stem(members[0]), members, [*copies, *numbers])


def _estimate(campaign: Campaign, question: Question) -> Estimate:
    sent = [
        *(("foes[]", name) for name in question.fights),
        *((f"care.{key}", value) for key, value in question.care.items()),
        *(("unhurt", "yes"),) * question.unhurt,
        *((key, getattr(question, key)) for key in ("amount", "unit", "healer")),
        *((key, getattr(question, key)) for key in ("risk", "that", "vary")),
    ]
    return Estimate(urlencode(sent), question.stamp(campaign))


def unused_name(context: CampaignRequest, name: str = "") -> str:
    taken = set(map(folded, context.campaign.encounters()))
    names = (
        f"{name} ({n + 1})" if name else context.language(Text("Encounter {number}", number=n))
        for n in count(1)
    )
    return next(name for name in names if folded(name) not in taken)


@router.get("")
def page(context: CampaignDep, asked: Asked, chosen: str = "") -> HTMLResponse:
    campaign, names = context.campaign, context.campaign.encounters()
    chosen = next((name for name in names if folded(name) == folded(chosen)), [*names, ""][0])
    kinds = {
        n: list(map(_kind, encounters.kinds(encounters.waiting_in(campaign, n)))) for n in names
    }
    foes = (m.identity.side for m in campaign.present() if not m.identity.is_hero)
    party = [member for member in campaign.present() if member.identity.is_hero]
    sides = [side for side in dict.fromkeys(foes) if all(m.identity.side != side for m in party)]
    alone = {name: Question([name], asked.unhurt) for name in names}
    row: Sequence[str] = [*(asked.fights or names[:2]), *[""] * FIGHTS_OFFERED]
    wish = (
        replace(alone[chosen], risk=asked.risk, that=asked.that, vary=asked.vary) if names else None
    )
    return context.page(
        "pages/encounters.html",
        chosen=chosen,
        asked=asked,
        kinds=kinds,
        estimates={name: _estimate(campaign, question) for name, question in alone.items()},
        fit=wish and asked.risk and _estimate(campaign, wish),
        series=asked.fights and _estimate(campaign, replace(asked, risk="", that="falls", vary="")),
        row=row[: max(FIGHTS_OFFERED, len(asked.fights) + 1)],
        sides=sides,
        party=party,
        care=fields(campaign.system.recovery.care, "care", asked.care),
        thresholds=stored_fields(Thresholds, "values", campaign.thresholds.plain(defaults=True)),
        risks=RISKS,
        worded=worded,
    )


@router.get("/name")
def name_form(
    context: CampaignDep, encounter: str, verb: Literal["rename", "copy"]
) -> HTMLResponse:
    offered = unused_name(context, encounter) if verb == "copy" else encounter
    return context.page("dialogs/encounter.html", encounter=encounter, verb=verb, offered=offered)


@router.get("/foes")
def foes_form(context: CampaignDep, kind: int) -> HTMLResponse:
    member = context.campaign.member(kind)
    profile, identity = member.fighter.profile, member.identity
    general = stored_fields(Identity, "values", identity.plain())
    return context.page(
        "dialogs/foes.html",
        member=member,
        stem=encounters.stem(member),
        general=[field for field in general if field.key.name in ("tactic", "note")],
        profile=stored_fields(type(profile), "values", profile.plain()),
    )


def _showing(context: CampaignRequest, form: Form, command: Command, name: str) -> JSONResponse:
    """Carries it out, and leads to that encounter."""
    entry = context.table.do(command, revision=form.revision)
    view = urlencode({"chosen": name} | ({"unhurt": "yes"} if form.words("unhurt") else {}))
    return done(
        context, entry.title, go=f"{context.site.master_path(context.name)}encounters?{view}"
    )


@router.post("/rename")
def rename(context: CampaignDep, form: Sent) -> JSONResponse:
    return _showing(context, form, form.read(encounters.RenameEncounter), form.words("name"))


@router.post("/copy")
def copy(context: CampaignDep, form: Sent) -> JSONResponse:
    return _showing(context, form, form.read(encounters.CopyEncounter), form.words("name"))


@router.post("/fitted")
def fitted(context: CampaignDep, form: Sent) -> JSONResponse:
    foes, axis = form.words("encounter"), fitting.parse_axis(form.words("vary"))
    change, name = Change(axis.key, form.words("value"), axis.who), unused_name(context, foes)
    return _showing(context, form, fitting.preparing(context.campaign, [foes], change, name), name)


@router.post("/add")
def add(context: CampaignDep, form: Sent) -> JSONResponse:
    """A foe from the library. Without an encounter, they are there at once."""
    foes, name = library.Library(context.campaign.system, context.language), form.words("encounter")
    known = (each for each in context.campaign.encounters() if folded(each) == folded(name))
    values = {"count": form.words("count"), "encounter": next(known, name)}
    command = library.adding(foes, form.words("foe"), values, join=not name)
    if name:
        return _showing(context, form, command, name)
    return done(context, context.table.do(command, revision=form.revision).title)
