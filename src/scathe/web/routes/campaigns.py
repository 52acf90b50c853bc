"""Renaming a campaign, putting it away and getting it back. A damaged one too."""

from pathlib import Path

from fastapi import APIRouter
from starlette.background import BackgroundTask
from starlette.responses import HTMLResponse, JSONResponse

from scathe.errors import BadInput
from scathe.files.folders import archived
from scathe.web.campaigns import SUFFIX, unused_name
from scathe.web.context import MasterDep, MasterRequest
from scathe.web.forms import Sent

router = APIRouter()


@router.get("/c/{campaign}/dialogs/campaign")
def campaign_form(context: MasterDep, campaign: str) -> HTMLResponse:
    campaigns = context.site.campaigns
    return context.page(
        "dialogs/campaign.html",
        name=campaign,
        base=context.site.master_path(campaign),
        is_listed=campaigns.path(campaign) != campaigns.named,
    )


@router.post("/c/{campaign}/rename")
def rename(context: MasterDep, campaign: str, form: Sent) -> JSONResponse:
    campaigns, name = context.site.campaigns, form.words("name")
    path = campaigns.path(campaign)
    campaigns.check_name(name, but=campaign)
    return _moved(context, {path: path.with_name(name + SUFFIX)} if name != campaign else {})


@router.post("/c/{campaign}/put-away")
def put_away(context: MasterDep, campaign: str) -> JSONResponse:
    campaigns = context.site.campaigns
    if (path := campaigns.path(campaign)) == campaigns.named:
        raise BadInput("the server was started for this campaign, so it stays")
    name = unused_name(campaign, campaigns.put_away())
    return _moved(context, {path: archived(path).with_name(name + SUFFIX)})


@router.post("/get-back")
def get_back(context: MasterDep, form: Sent) -> JSONResponse:
    campaigns, name = context.site.campaigns, form.words("name")
    path = campaigns.path(name, among=campaigns.put_away())
    return _moved(context, {path: campaigns.new_path(unused_name(name, campaigns.paths()))})


@router.post("/gather")
def gather(context: MasterDep) -> JSONResponse:
    """From the folders of earlier releases."""
    campaigns = context.site.campaigns
    moves = {path: campaigns.new_path(name) for name, path in campaigns.strays().items()}
    return _moved(context, moves)


def _moved(context: MasterRequest, moves: dict[Path, Path]) -> JSONResponse:
    for path, to in moves.items():
        context.site.move(path, to)
    announcing = BackgroundTask(context.site.broadcast.announce)
    return JSONResponse({"go": context.site.master_path()}, background=announcing)
