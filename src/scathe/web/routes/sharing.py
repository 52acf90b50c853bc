"""The players' links as the game master hands them out, what they may do, and their renewal."""

from dataclasses import dataclass
from itertools import zip_longest
from typing import get_args

import segno
from fastapi import APIRouter
from markupsafe import Markup
from starlette.responses import HTMLResponse, JSONResponse

from scathe.errors import unknown
from scathe.play.campaign import Who
from scathe.text import Text
from scathe.web.context import CampaignDep, CampaignRequest
from scathe.web.forms import Sent
from scathe.web.links import Mode
from scathe.web.routes.commands import done

router = APIRouter()

MOST_CODES = 40  # further heroes get the bare link


@router.get("/players")
def players(context: CampaignDep, address: str | None = None) -> HTMLResponse:
    site, members = context.site, context.campaign.members.values()
    heroes = [member for member in members if member.identity.is_hero and member.is_seen]
    tokens = site.links.tokens(context.table.path, [None, *(hero.id for hero in heroes)])
    links = [site.seat_link(token, address) for token in tokens]
    return context.page(
        "pages/players.html",
        links=list(zip_longest([None, *heroes], links, map(_qr_code, links[:MOST_CODES]))),
        lobby=not site.campaigns.named and site.seat_link(site.links.lobby, address),
        addresses=site.addresses,
        lan=site.lan,
        rights=site.queues.rights(context.table),
    )


@dataclass(frozen=True)
class Allowing:
    mode: str = ""
    hero: Who | None = None


def allow(context: CampaignRequest, mode: Mode | None, hero: Who | None) -> None:
    identity = (
        None if hero is None else context.snapshot.identities[context.campaign.member(hero).id]
    )
    context.site.queues.allow(context.table, mode, identity)


@router.post("/allow")
def allow_players(context: CampaignDep, form: Sent) -> JSONResponse:
    chosen, modes = form.read(Allowing), {mode: mode for mode in get_args(Mode)}
    if chosen.mode and chosen.mode not in modes:
        raise unknown(Text("value"), chosen.mode, modes).under("mode")
    allow(context, modes.get(chosen.mode), chosen.hero)
    return done(context, Text("The phones have been told."))


def _qr_code(link: str) -> Markup:
    return Markup(segno.make(link, micro=False).svg_inline(omitsize=True, light="#fff", border=3))


@router.post("/renew/players")
def renew_players(context: CampaignDep) -> JSONResponse:
    context.site.links.renew_players(context.table.path)
    return done(context, Text("The players have new links."), aloud=True)


@router.post("/renew/lobby")
def renew_lobby(context: CampaignDep) -> JSONResponse:
    context.site.links.renew_lobby()
    return done(context, Text("The link for all campaigns is new."), aloud=True)


@router.post("/renew/master")
def renew_master(context: CampaignDep) -> JSONResponse:
    context.site.links.renew_master()
    page = context.site.master_path(context.name) + "players"
    return done(context, Text("You have a new link."), go=page)
