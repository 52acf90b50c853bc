"""The game master's say in pending actions: accepting, changing, answering for others, ending."""

from collections.abc import Iterator
from contextlib import contextmanager

from fastapi import APIRouter
from starlette.responses import HTMLResponse, JSONResponse

from scathe.play import player_commands
from scathe.play.acting import Act, scene_of
from scathe.text import Text
from scathe.web import targets
from scathe.web.context import CampaignDep, CampaignRequest
from scathe.web.fields import fields
from scathe.web.forms import Sent
from scathe.web.pending.queue import Queue, over
from scathe.web.pending.state import Ending
from scathe.web.routes.commands import done, summed_up
from scathe.web.routes.phones import reply_of

router = APIRouter(prefix="/pending")


@contextmanager
def opened(context: CampaignRequest) -> Iterator[Queue]:
    with context.site.queues.open(context.table) as queue:
        yield queue


def _answer(context: CampaignRequest, queue: Queue) -> JSONResponse:
    return done(context, summed_up(queue.done) if queue.done else Text("The action waits."))


@router.get("/{number}/change")
def change(context: CampaignDep, number: int) -> HTMLResponse:
    queue = context.site.queues.read(context.table)
    campaign, act = queue.campaign, queue.find(number).command
    if not isinstance(act, Act):
        raise over()
    action, actor, target = act.cast(campaign)
    given = action.details(**act.details).plain()
    return context.page(
        "dialogs/proposal.html",
        number=number,
        title=player_commands.title(campaign, act),
        target=target,
        targets=targets.candidates(campaign, actor, action) if action.targeted else (),
        fields=fields(action.details, "details", given, scene_of(campaign, actor, target)),
    )


@router.post("/{number}/accept")
def accept(context: CampaignDep, number: int, form: Sent) -> JSONResponse:
    with opened(context) as queue:
        if form.words("changed"):
            target = form.words("target")
            queue.change(number, int(target) if target.isdecimal() else None, form.details)
        queue.accept(number, overrule=form.words("overrule") == "yes")
    return _answer(context, queue)


@router.post("/reply/{who}")
def reply(context: CampaignDep, who: int, form: Sent) -> JSONResponse:
    with opened(context) as queue:
        queue.reply(who, form.words("ticket"), reply_of(form, who), by_phone=False)
    return _answer(context, queue)


@router.post("/{number}/roll")
def roll_the_rest(context: CampaignDep, number: int) -> JSONResponse:
    with opened(context) as queue:
        queue.roll_the_rest(number)
    return _answer(context, queue)


@router.post("/{number}/cancel")
def cancel(context: CampaignDep, number: int) -> JSONResponse:
    with opened(context) as queue:
        queue.drop(queue.find(number).pending, Ending.DECLINED)
    return done(context, Text("The action is called off."))
