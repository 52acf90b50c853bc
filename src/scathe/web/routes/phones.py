"""The players' pages, and what their forms send. All that they show comes from `Known`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fastapi import APIRouter, Request
from markupsafe import Markup
from starlette.background import BackgroundTask
from starlette.responses import HTMLResponse, JSONResponse, Response

from scathe.dice.entered import Answer
from scathe.errors import NotAllowed, ScatheError, StorageError
from scathe.files.store import Version
from scathe.play import hero_log, players
from scathe.play.acting import Act
from scathe.play.shared_dice import Defence
from scathe.render import wording
from scathe.render.language import Language
from scathe.rules import Kind
from scathe.services.table import Table
from scathe.text import Text
from scathe.web.context import language_of, no_such_link, page, site_of, speak_of
from scathe.web.forms import Form, Sent
from scathe.web.links import PlayerLink
from scathe.web.live import HEAD_START, Moment
from scathe.web.pages import render
from scathe.web.pending.player import Player
from scathe.web.pending.queue import over
from scathe.web.pending.view import Known
from scathe.web.phone_page import PhonePages, phone_form
from scathe.web.site import Site

router = APIRouter()


def seat_of(site: Site, token: str) -> tuple[Path | None, str | None]:
    """The campaign and the hero's identity. The lobby has none until a campaign is opened."""
    path, link = _linked(site, token)
    return path, _hero_of(link, site.versions.current(path) if path and link else None)


def _linked(site: Site, token: str) -> tuple[Path | None, PlayerLink | None]:
    if not site.campaigns.named and site.links.is_lobby(token):
        return site.opened, None
    link = site.links.player_link(token)
    if link is None or (path := site.campaigns.located(link.campaign)) is None:
        raise no_such_link()
    if link.identity is None:
        site.links.bind([path])
        link = site.links.player_link(token) or link
    return path, link


def _hero_of(link: PlayerLink | None, found: Version | None) -> str | None:
    """Refuses a link whose campaign has been replaced by another."""
    if link and found and found.identity != link.identity:
        raise no_such_link()
    return link.hero_identity if link else None


def known(site: Site, path: Path | None) -> Known | None:
    """None while there is nothing to show. The reason might name a fighter, so it is dropped."""
    if path is None:
        return None
    try:
        return Known(site.queues.read(Table(path)))
    except ScatheError:
        return None


@contextmanager
def playing(request: Request, token: str) -> Iterator[Player]:
    site = site_of(request)
    path, hero = seat_of(site, token)
    if path is None or hero is None:
        raise NotAllowed("this link only watches; the game master can allow more")
    player = None
    try:
        with site.queues.open(Table(path)) as queue:
            speak_of(request, queue.campaign)
            yield (player := Player(queue, hero))
    except ScatheError as error:
        if isinstance(error, StorageError) or not (player or isinstance(error, NotAllowed)):
            raise StorageError("the campaign cannot be reached; tell the game master") from None
        raise


def outlook(request: Request, token: str) -> Text | None:
    site = site_of(request)
    path, identity = seat_of(site, token)
    if not (found := known(site, path)) or not (hero := found.hero(identity)):
        return None
    speak_of(request, found.campaign)
    forecast = hero_log.outlook(found.campaign, hero, players.clock(found.campaign, found.news))
    return wording.outlook(forecast, found.campaign.system) if forecast else None


def _pages(site: Site, path: Path | None) -> PhonePages | None:
    return PhonePages(found) if (found := known(site, path)) else None


def _view(pages: PhonePages | None, hero: str | None, code: str) -> str:
    return pages.view(hero, code) if pages else render("parts/waiting.html", Language(code))


@router.get("/")
def phone(request: Request, token: str) -> HTMLResponse:
    site = site_of(request)
    path, hero = seat_of(site, token)
    view = _view(_pages(site, path), hero, language_of(request).code)
    return page(request, "pages/phone.html", view=Markup(view), is_shared=hero is None)


@router.get("/events")
def events(request: Request, token: str) -> Response:
    site, code = site_of(request), language_of(request).code
    seat_of(site, token)

    async def view(moment: Moment) -> str:
        await moment.after_the_screen()
        path, link = await moment.once(_linked, site, token)
        hero = _hero_of(link, await moment.watch(path) if path else None)
        return _view(await moment.once(_pages, site, path), hero, code)

    return site.broadcast.stream(view)


@router.get("/outlook")
def when_fit(request: Request, token: str) -> HTMLResponse:
    return page(request, "parts/outlook.html", outlook=outlook(request, token))


@router.get("/form")
def action_form(request: Request, token: str, action: str) -> HTMLResponse:
    with playing(request, token) as player:
        found, hero = player.known, player.hero
    chosen = found.campaign.action(hero.id, action)
    if chosen.kind is Kind.RULING:
        raise NotAllowed("“{deed}” is the game master's ruling, not an action", deed=chosen.label)
    controls = found.controls(hero)
    return page(
        request,
        "dialogs/phone_action.html",
        form=phone_form(found, hero, chosen),
        controls=controls,
        own_dice=hero.identity.real_dice,
    )


def _announced(request: Request) -> JSONResponse:
    """The phone gets its new view as all others do."""
    announcing = BackgroundTask(site_of(request).broadcast.announce, HEAD_START)
    return JSONResponse({}, background=announcing)


def reply_of(form: Form, who: int) -> Answer | Defence:
    if details := form.details:
        return Defence(who, details, form.words("dice") == "own")
    words = form.words("words")
    return Answer("", f"={words}" if words.isdecimal() and form.words("sum") else words, who)


@router.post("/act")
def act(request: Request, token: str, form: Sent) -> JSONResponse:
    with playing(request, token) as player:
        target, how = form.words("target") or None, form.words("how")
        deed = form.words("action"), target, form.details, form.others
        chosen: Act | None = Act(player.hero.id, *deed)
        if form.words("lined_up"):
            chosen = player.known.lined_up(player.hero)
        if chosen is None:
            raise over()
        if how == "later":
            player.line_up(chosen)
        else:
            own_dice = form.words("dice") == "own"
            player.act(chosen, form.revision, own_dice=own_dice, propose=how == "propose")
    return _announced(request)


@router.post("/end-turn")
def end_turn(request: Request, token: str, form: Sent) -> JSONResponse:
    with playing(request, token) as player:
        player.end_turn(form.revision)
    return _announced(request)


@router.post("/reply")
def reply(request: Request, token: str, form: Sent) -> JSONResponse:
    with playing(request, token) as player:
        player.reply(form.words("ticket"), reply_of(form, player.hero.id))
    return _announced(request)


@router.post("/withdraw")
def withdraw(request: Request, token: str) -> JSONResponse:
    with playing(request, token) as player:
        player.withdraw()
    return _announced(request)


@router.post("/take-note")
def take_note(request: Request, token: str) -> JSONResponse:
    with playing(request, token) as player:
        player.take_note()
    return _announced(request)
