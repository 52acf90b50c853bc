"""The forms that open over a page."""

from dataclasses import replace

from fastapi import APIRouter
from starlette.responses import HTMLResponse

from scathe.play.order import places
from scathe.play.roster import Copies, Identity
from scathe.web import board
from scathe.web.context import CampaignDep, CampaignRequest
from scathe.web.fields import Field, fields

router = APIRouter(prefix="/dialogs")


@router.get("/fighter")
def fighter(
    context: CampaignDep, edit: int | None = None, like: int | None = None, encounter: str = ""
) -> HTMLResponse:
    campaign, who = context.campaign, edit or like
    model = campaign.member(who) if who else None
    identity: dict[str, object] = {"encounter": encounter}
    if model:
        identity = model.identity.plain()
    elif encounter or campaign.fight:
        foes = (m.identity.side for m in campaign.members.values() if not m.identity.is_hero)
        identity["side"] = next(foes, "foes")
    general = {
        field.key.name: field
        for field in (*fields(Identity, "values", identity), *fields(Copies, "values"))
    }
    general["side"] = _with_sides(general["side"], context)
    general["encounter"] = replace(general["encounter"], suggestions=tuple(campaign.encounters()))
    return context.page(
        "dialogs/fighter.html",
        edited=model if edit else None,
        general=general,
        profile=fields(
            campaign.system.profile, "values", model.fighter.profile.plain() if model else None
        ),
    )


def _with_sides(field: Field, context: CampaignRequest) -> Field:
    """Sides are shown and offered as the headings call them."""

    def called(side: str) -> str:
        return context.language(board.side_label(side))

    used = (member.identity.side for member in context.campaign.members.values())
    offered = tuple(dict.fromkeys(map(called, (*used, "heroes", "foes"))))
    return replace(field, value=called(field.value), hint=called(field.hint), suggestions=offered)


@router.get("/start-fight")
def start_fight(context: CampaignDep, encounter: str = "") -> HTMLResponse:
    """Who is to start the fight, or to join it."""
    campaign = context.campaign
    waiting = [m for m in campaign.members.values() if encounter == m.identity.encounter != ""]
    return context.page(
        "dialogs/start_fight.html",
        sides=board.sides(campaign, places(campaign)),
        encounter=encounter,
        waiting=waiting,
    )


@router.get("/effect")
def effect(context: CampaignDep, fighter: int | None = None) -> HTMLResponse:
    return context.page("dialogs/effect.html", chosen=fighter)


@router.get("/move")
def move(context: CampaignDep, fighter: int) -> HTMLResponse:
    campaign = context.campaign
    return context.page(
        "dialogs/move.html", member=campaign.member(fighter), order=places(campaign)
    )


@router.get("/sheet")
def sheet(context: CampaignDep, fighter: int) -> HTMLResponse:
    return context.page("dialogs/sheet.html", member=context.campaign.member(fighter))


@router.get("/keys")
def keys(context: CampaignDep) -> HTMLResponse:
    return context.page("dialogs/keys.html")
