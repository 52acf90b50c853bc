"""The game master's pages of one campaign."""

from fastapi import APIRouter, BackgroundTasks
from pydantic import NonNegativeInt
from starlette.responses import HTMLResponse, Response

from scathe.play.acting import Act
from scathe.play.order import places
from scathe.rules import Kind
from scathe.services import odds
from scathe.web import board
from scathe.web.fields import fields
from scathe.web.forms import Sent
from scathe.web.live import Moment
from scathe.web.visits import Seated, no_such_link

router = APIRouter()

LOG_ON_SCREEN = 30
LOG_PAGE = 100
CROWD = 8  # a larger side gets small cards


@router.get("/")
def table(sitting: Seated, later: BackgroundTasks) -> HTMLResponse:
    campaign, request = sitting.campaign, sitting.request
    order, log = places(campaign), sitting.table.store.entries(last=LOG_ON_SCREEN)
    sides = board.sides(campaign, order)
    desk = board.desk(campaign, request.query_params, log)
    is_crowded = any(len(side.cards) > CROWD for side in sides)
    cards = request.cookies.get("scathe-cards")
    if sitting.site.opened != sitting.table.path:
        sitting.site.opened = sitting.table.path
        later.add_task(sitting.site.broadcast.announce)
    return sitting.page(
        "pages/table.html",
        order=order,
        sides=sides,
        largest_full_side={"small": 0, "full": len(campaign.members)}.get(cards or "", CROWD),
        has_small_cards=cards == "small" or (is_crowded and cards != "full"),
        desk=desk,
        actor_tags=board.tags(campaign, desk.actor) if desk.actor else (),
        rulings=[action for action in campaign.system.actions if action.kind is Kind.RULING],
        attack=campaign.system.action("attack"),
        is_decided=sum(side.fights_on for side in sides) < 2 <= len(sides),
        has_moved_on=board.has_moved_on(campaign, log),
        log=log,
    )


@router.post("/preview")
def preview(sitting: Seated, form: Sent) -> HTMLResponse:
    return sitting.page("parts/preview.html", odds=odds.preview(sitting.campaign, form.read(Act)))


@router.get("/events")
def events(sitting: Seated, token: str) -> Response:
    async def revision(moment: Moment) -> int | None:
        if not sitting.site.links.is_master(token):
            raise no_such_link()
        return await moment.watch(sitting.table.path)

    return sitting.site.broadcast.stream(revision)


@router.get("/log")
def log(sitting: Seated, before: NonNegativeInt | None = None) -> HTMLResponse:
    return sitting.page("pages/log.html", log=sitting.table.store.entries(LOG_PAGE, before))


@router.get("/fighters")
def fighters(sitting: Seated) -> HTMLResponse:
    campaign = sitting.campaign
    encounters = {
        name: [
            board.card(campaign, member)
            for member in campaign.members.values()
            if member.identity.encounter == name
        ]
        for name in campaign.encounters()
    }
    return sitting.page("pages/fighters.html", sides=board.sides(campaign), encounters=encounters)


@router.get("/rules")
def rules(sitting: Seated) -> HTMLResponse:
    options = sitting.campaign.options
    return sitting.page(
        "pages/rules.html", options=fields(type(options), "values", options.plain())
    )
