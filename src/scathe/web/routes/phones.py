"""The players' pages. They only read, and are drawn from `play.players` and nothing else."""

from functools import cache
from pathlib import Path

from fastapi import APIRouter, Request
from markupsafe import Markup
from starlette.concurrency import run_in_threadpool
from starlette.responses import HTMLResponse, Response

from scathe.errors import ScatheError
from scathe.play import players
from scathe.play.campaign import Campaign
from scathe.render.language import Language
from scathe.services.table import Table
from scathe.web.context import language_of, no_such_link, page, site_of
from scathe.web.live import Moment
from scathe.web.pages import render
from scathe.web.site import Site

router = APIRouter()

NEWS_SHOWN = 12
LOG_STRIDE = 40


class Known:
    """What all phones share of one reading of the campaign. Each view of it is drawn once."""

    def __init__(self, table: Table) -> None:
        snapshot = table.read()
        self.campaign = snapshot.campaign
        self._ids = {identity: who for who, identity in snapshot.identities.items()}
        self.news = _latest_news(table, self.campaign)
        self.scene = players.scene(self.campaign, self.news)
        self.sheet, self.view = cache(self._sheet), cache(self._view)

    def _sheet(self, hero: str | None) -> players.Sheet | None:
        return players.own_sheet(self.campaign, self._ids.get(hero or ""))

    def _view(self, hero: str | None, code: str) -> str:
        language = Language(code, self.campaign.system, self.campaign.options)
        values = {"scene": self.scene, "sheet": self.sheet(hero), "news": tuple(self.news)}
        return render("parts/phone.html", language, **values)


def seat_of(site: Site, token: str) -> tuple[Path | None, str | None]:
    """The campaign and the hero's identity. The lobby has none until a campaign is opened."""
    if site.links.is_lobby(token) and not site.campaigns.named:
        return site.opened, None
    link = site.links.player_link(token)
    if link is None or (path := site.campaigns.located(link.campaign)) is None:
        raise no_such_link()
    if link.identity is None:
        site.links.bind([path])
        link = site.links.player_link(token) or link
    if (version := site.versions.current(path)) and version.identity != link.identity:
        raise no_such_link()
    return path, link.hero_identity


def known(path: Path | None) -> Known | None:
    """None while there is nothing to show. The reason might name a fighter, so it is dropped."""
    if path is None:
        return None
    try:
        return Known(Table(path))
    except ScatheError:
        return None


def _latest_news(table: Table, campaign: Campaign) -> list[players.News]:
    """Counts news, not entries: else unseen entries would push the oldest news off the page."""
    news: list[players.News] = []
    before = None
    while len(news) < NEWS_SHOWN and (entries := table.store.entries(LOG_STRIDE, before)):
        news[:0] = players.news(campaign, entries)
        before = entries[0].number
    return news[-NEWS_SHOWN:]


def _view(found: Known | None, hero: str | None, code: str) -> str:
    return found.view(hero, code) if found else render("parts/waiting.html", Language(code))


@router.get("/")
def phone(request: Request, token: str) -> HTMLResponse:
    path, hero = seat_of(site_of(request), token)
    view = _view(known(path), hero, language_of(request).code)
    return page(request, "pages/phone.html", view=Markup(view))


@router.get("/events")
def events(request: Request, token: str) -> Response:
    site, code = site_of(request), language_of(request).code
    seat_of(site, token)

    async def view(moment: Moment) -> str:
        path, hero = await run_in_threadpool(seat_of, site, token)
        if path:
            await moment.watch(path)
        return _view(await moment.once(known, path), hero, code)

    return site.broadcast.stream(view)
