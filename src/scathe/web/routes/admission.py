"""Letting phones in the network connect, and shutting them out, while the server runs."""

from fastapi import APIRouter, Request
from starlette.responses import JSONResponse

from scathe.errors import BadInput
from scathe.text import Text
from scathe.web.context import CampaignDep
from scathe.web.guard import is_from_elsewhere
from scathe.web.routes.commands import done

router = APIRouter()


@router.post("/phones/allow")
async def allow(context: CampaignDep, request: Request) -> JSONResponse:
    await request.app.state.admit_phones(True)
    return done(context, Text("Phones in this network may connect."), go="players")


@router.post("/phones/refuse")
async def refuse(context: CampaignDep, request: Request) -> JSONResponse:
    if is_from_elsewhere(request):
        raise BadInput("this would shut you out too; do it on the computer that runs Scathe")
    await request.app.state.admit_phones(False)
    return done(context, Text("Only this computer can connect now."), go="players")
