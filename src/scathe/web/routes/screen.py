"""The game master's pages of one campaign."""

from collections.abc import Iterator
from contextlib import suppress
from math import ceil
from pathlib import Path

from fastapi import APIRouter, BackgroundTasks
from pydantic import NonNegativeInt
from starlette.responses import HTMLResponse, Response

from scathe.errors import ScatheError
from scathe.play.acting import Act
from scathe.play.log import Entry
from scathe.play.order import places
from scathe.rules import Kind
from scathe.services import odds
from scathe.services.table import Table
from scathe.web import board
from scathe.web.context import CampaignDep, no_such_link
from scathe.web.forms import Sent
from scathe.web.live import Moment
from scathe.web.pending import waiting
from scathe.web.site import Site

router = APIRouter()

LOG_ON_SCREEN = 30
LOG_PAGE = 100
MOST_PAGES_SEARCHED = 10
CARDS_IN_ROW = 4
MOST_FULL_ROWS = 2  # more would not fit a small laptop's screen


@router.get("/")
def table(context: CampaignDep, later: BackgroundTasks) -> HTMLResponse:
    queue = context.site.queues.read(context.table, context.snapshot)
    context.snapshot = queue.snapshot  # an action that was waiting may have come to its end
    campaign, request = context.campaign, context.request
    order, log = places(campaign), context.table.store.entries(last=LOG_ON_SCREEN)
    sides = board.sides(campaign, order)
    action_form = board.action_form(campaign, request.query_params, _history(context, log))
    is_crowded = sum(ceil(len(side.cards) / CARDS_IN_ROW) for side in sides) > MOST_FULL_ROWS
    cards = request.cookies.get("scathe-cards")
    if context.site.opened != context.table.path:
        context.site.open(context.table.path)
        later.add_task(context.site.broadcast.announce)
    return context.page(
        "pages/table.html",
        order=order,
        sides=sides,
        has_small_cards=cards == "small" or (is_crowded and cards != "full"),
        action_form=action_form,
        actor_tags=board.tags(campaign, action_form.actor) if action_form.actor else (),
        rulings=[action for action in campaign.system.actions if action.kind is Kind.RULING],
        is_decided=sum(side.fights_on for side in sides) < 2 <= len(sides),
        has_moved_on=board.has_moved_on(campaign, log),
        log=log,
        shows_odds=request.cookies.get("scathe-odds") != "off",
        pending=waiting.items(queue),
        lined_up=waiting.lined_up(queue),
        pending_stamp=waiting.stamp(queue),
    )


def _history(context: CampaignDep, entries: list[Entry]) -> Iterator[Entry]:
    """The log backwards from these newest entries, read only as far as it is needed."""
    for _ in range(MOST_PAGES_SEARCHED):
        if not entries:
            return
        yield from reversed(entries)
        entries = context.table.store.entries(LOG_PAGE, entries[0].number)


@router.post("/preview")
def preview(context: CampaignDep, form: Sent) -> HTMLResponse:
    return context.page("parts/preview.html", odds=odds.preview(context.campaign, form.read(Act)))


@router.get("/events")
def events(context: CampaignDep, token: str) -> Response:
    async def revision(moment: Moment) -> int | str | None:
        if not context.site.links.is_master(token):
            raise no_such_link()
        version = await moment.watch(context.table.path)
        now = version.revision if version else None
        stamp = await moment.once(_pending_stamp, context.site, context.table.path)
        return f"{now}{stamp}" if stamp else now

    return context.site.broadcast.stream(revision)


def _pending_stamp(site: Site, path: Path) -> str:
    with suppress(ScatheError):
        if not site.queues.is_idle(path):
            return waiting.stamp(site.queues.read(Table(path)))
    return ""


@router.get("/log")
def log(context: CampaignDep, before: NonNegativeInt | None = None) -> HTMLResponse:
    return context.page("pages/log.html", log=context.table.store.entries(LOG_PAGE, before))


@router.get("/fighters")
def fighters(context: CampaignDep) -> HTMLResponse:
    campaign = context.campaign
    encounters = {
        name: [
            board.card(campaign, member)
            for member in campaign.members.values()
            if member.identity.encounter == name
        ]
        for name in campaign.encounters()
    }
    return context.page(
        "pages/fighters.html",
        sides=board.sides(campaign),
        encounters=encounters,
    )
