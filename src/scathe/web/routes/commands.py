"""Where the pages send commands.

The answer says what was done, or holds a dialog that asks for a roll or offers to overrule the
rules. That dialog sends all of the form again, with the same seed, so the server keeps nothing,
unless the next word is a phone's: from then on the command is a pending action.
"""

from dataclasses import replace

from fastapi import APIRouter
from starlette.background import BackgroundTask
from starlette.responses import JSONResponse

from scathe.dice.entered import Question
from scathe.errors import Forbidden, unknown
from scathe.play.fighters import EditFighter, EditFighters
from scathe.play.log import Command, Entry
from scathe.play.options import SetOptions
from scathe.play.shared_dice import Replies
from scathe.render.wording import condition
from scathe.services.table import DiceInput, answers_of
from scathe.text import Text
from scathe.web.context import CampaignDep, CampaignRequest
from scathe.web.forms import VERBS, Sent
from scathe.web.pages import render

router = APIRouter()


def done(context: CampaignRequest, said: Text, **more: object) -> JSONResponse:
    """The game master has the answer before the other pages are drawn."""
    context.note_backup()
    announcing = BackgroundTask(context.site.broadcast.announce)
    return JSONResponse({"said": context.language(said), **more}, background=announcing)


@router.post("/undo")
def undo(context: CampaignDep, form: Sent) -> JSONResponse:
    entry = context.table.store.undo(form.revision)
    return done(context, Text("Undone: {what}", what=entry.title), aloud=True)


@router.post("/redo")
def redo(context: CampaignDep, form: Sent) -> JSONResponse:
    entry = context.table.store.redo(form.revision)
    return done(context, Text("Redone: {what}", what=entry.title), aloud=True)


@router.post("/options")
def set_options(context: CampaignDep, form: Sent) -> JSONResponse:
    """The form shows the default tables filled in. Left alone, they stay defaults."""
    values = form.read(SetOptions).values
    options = context.campaign.options.but(**values)
    usual = type(options)().plain(defaults=True)
    unchanged = {name: "" for name, value in options.plain().items() if value == usual.get(name)}
    return carry_out(context, "set-options", SetOptions({**values, **unchanged}), form)


@router.post("/do/{verb}")
def do(context: CampaignDep, verb: str, form: Sent) -> JSONResponse:
    if verb not in VERBS:
        raise unknown(Text("command"), verb, VERBS)
    return carry_out(context, verb, form.read(VERBS[verb]), form)


def carry_out(context: CampaignDep, verb: str, command: Command, form: Sent) -> JSONResponse:
    language, dice_input = context.language, form.dice_input()
    if isinstance(command, SetOptions | EditFighter | EditFighters):
        command = replace(command, confirm=True)
    if is_held(context, verb, command, dice_input, form.revision):
        return done(context, Text("The action waits."))
    try:
        entry = context.table.do(command, dice_input, form.revision)
    except (Question, Forbidden) as pause:
        template = "question" if isinstance(pause, Question) else "overrule"
        values = {"verb": verb, "sent": form.sent, "dice_input": dice_input, "pause": pause}
        return JSONResponse({"dialog": render(f"dialogs/{template}.html", language, **values)})
    return done(context, summed_up(entry))


def is_held(
    context: CampaignRequest, verb: str, command: Command, given: DiceInput, revision: int
) -> bool:
    """Whether the command needs a phone, and now waits for it."""
    queues = context.site.queues
    if given.seed is None or not queues.has_players(context.table):
        return False
    with queues.open(context.table, context.snapshot) as queue:
        replies = Replies(given.seed, given.ask, given.overrule, answers_of(queue.campaign, given))
        return revision == queue.snapshot.revision and queue.hold(verb, command, replies)


def summed_up(entry: Entry) -> Text:
    reports = entry.reports if len(entry.reports) <= 2 else ()
    results = (
        *(outcome.label for outcome in entry.outcomes),
        *(Text("{what}: {value}", what=r.who.name, value=condition(r)) for r in reports),
    )
    return Text("{what} ({who})", what=entry.title, who=results) if results else entry.title
