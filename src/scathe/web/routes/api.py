"""The JSON API, for bots and scripts. Its description is at `/openapi.json`."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, Generic, TypeVar

from fastapi import APIRouter, BackgroundTasks, Depends, Query, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from msgspec.structs import replace
from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt
from starlette.responses import JSONResponse

from scathe.dice.entered import Answer, Ask
from scathe.dice.seeded import fresh_seed
from scathe.play.acting import Act, offers
from scathe.play.likely import ENTRIES_SEARCHED, likely_act
from scathe.play.log import Command, Entry
from scathe.services import odds, serialise
from scathe.services.serialise import Plain
from scathe.services.table import DiceInput
from scathe.web import studies
from scathe.web.context import CampaignRequest, MasterRequest, open_campaign, site_of
from scathe.web.forms import VERBS
from scathe.web.refusals import Unauthorized
from scathe.web.routes.commands import is_held

C = TypeVar("C")


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Fault(BaseModel):
    message: str
    cause: str
    place: list[str]
    path: list[str] = Field(description="The keys that lead to the value at fault.")


class Refusal(BaseModel):
    """Nothing has changed."""

    error: str = Field(description="bad-input, stale, forbidden, question, not-found and so on.")
    faults: list[Fault]
    question: dict[str, Any] | None = Field(None, description="The roll or choice that is needed.")
    seed: int | None = Field(None, description="Send it again, with one more of `answers`.")


class Revision(Strict):
    revision: int = Field(description="As last read. If the campaign has changed since: 409.")


class Reply(Strict):
    roll: str
    words: str = Field(description="Faces `4,2`, a sum `=6`, or successes; empty to roll it.")
    who: int | None = None


class Order(Revision, Generic[C]):
    command: C
    seed: int | None = Field(None, ge=0)
    rolls: dict[str, str | int] = Field({}, description="By `NAME` or `FIGHTER:NAME`.")
    ask: Ask = Field("nobody", description="Whose missing rolls are asked for, and not rolled.")
    answers: list[Reply] = []
    overrule: bool = False
    phones: bool = Field(
        False, description="Asks the phones of players who act; 202 if it waits under `/pending`."
    )


class Stored(BaseModel):
    revision: int
    entry: dict[str, Any] = Field(description="As in the log, with its working and its reports.")
    warning: str | None = Field(None, description="Why no backup was made, if one was due.")


_bearer = HTTPBearer(auto_error=False, description="The token in the link, after /gm/ or /p/.")


async def _token(given: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]) -> str:
    return given.credentials if given else ""


Token = Annotated[str, Depends(_token)]


async def _from_master(request: Request, token: Token) -> MasterRequest:
    if not site_of(request).links.is_master(token):
        raise Unauthorized("this needs the game master's token, as “Authorization: Bearer TOKEN”")
    return MasterRequest(request, site_of(request))


MasterDep = Annotated[MasterRequest, Depends(_from_master)]


def _sitting(context: MasterDep, campaign: str) -> CampaignRequest:
    return open_campaign(context, campaign)


CampaignDep = Annotated[CampaignRequest, Depends(_sitting)]

router = APIRouter(prefix="/api", responses={"4XX": {"model": Refusal}})
CAMPAIGN = "/campaigns/{campaign}"


@router.get("/campaigns", tags=["reading"])
def campaigns(context: MasterDep) -> Plain:
    """Every campaign in the folder, with its rules, or why it does not open."""
    return {
        "campaigns": [
            {
                "name": file.name,
                "rules": file.campaign and file.campaign.system.id,
                "fault": file.fault and context.language(file.fault),
            }
            for file in context.site.campaigns.files()
        ]
    }


@router.get(CAMPAIGN, tags=["reading"])
def status(context: CampaignDep) -> Plain:
    """The revision, the options, the clock, the fight and every fighter."""
    return serialise.snapshot(context.snapshot, context.language)


@router.get(CAMPAIGN + "/log", tags=["reading"])
def log(
    context: CampaignDep,
    last: Annotated[int, Query(ge=1, le=1000)] = 50,
    before: NonNegativeInt | None = None,
) -> Plain:
    """The `last` entries `before` the one of that number, oldest first."""
    language, entries = context.language, context.table.store.entries(last, before)
    return {"entries": [serialise.entry(entry, language) for entry in entries]}


@router.get(CAMPAIGN + "/rules", tags=["reading"])
def rules(context: CampaignDep) -> Plain:
    """The actions with their details, the options, a fighter's keys, and the names of rolls."""
    return serialise.rules(context.campaign.system, context.language)


@router.get(CAMPAIGN + "/fighters/{fighter}", tags=["reading"])
def fighter(context: CampaignDep, fighter: int) -> Plain:
    """One fighter with their roster keys, and what bars each action now, and the `likely` one."""
    campaign, language = context.campaign, context.language
    member = campaign.member(fighter)
    actions = {o.action.id: o.bar and language(o.bar) for o in offers(campaign, member)}
    described = serialise.fighter(campaign, member, language)
    act = likely_act(campaign, member, reversed(context.table.store.entries(ENTRIES_SEARCHED)))
    likely = serialise.likely(campaign, act)
    return described | {"profile": serialise.profile(member), "actions": actions, "likely": likely}


@router.post(CAMPAIGN + "/odds", tags=["reading"])
def action_odds(context: CampaignDep, act: Act) -> Plain:
    """The odds of an attack as the table now stands. Nothing is rolled or changed."""
    found = odds.preview(context.campaign, act)
    return odds.as_json(found) if found else {}


@router.post(CAMPAIGN + "/study", tags=["reading"])
async def study(context: CampaignDep, question: studies.Study) -> Plain:
    """What the lab works out, with the keys of the command line's `--json`. It may take a while."""
    work = partial(studies.answer, context.table.path, question)
    return odds.as_json(await context.site.jobs.run(work, context.request))


def _stored(
    context: CampaignRequest, entry: Entry, was: Revision, later: BackgroundTasks
) -> Stored:
    later.add_task(context.site.broadcast.announce)
    context.note_backup()
    warning = context.table.store.backup_warning
    return Stored(
        revision=was.revision + 1,
        entry=serialise.entry(entry, context.language),
        warning=context.language(warning) if warning else None,
    )


@router.post(CAMPAIGN + "/undo", tags=["commands"])
def undo(context: CampaignDep, body: Revision, later: BackgroundTasks) -> Stored:
    """Takes back the last entry, and gives it."""
    return _stored(context, context.table.store.undo(body.revision), body, later)


@router.post(CAMPAIGN + "/redo", tags=["commands"])
def redo(context: CampaignDep, body: Revision, later: BackgroundTasks) -> Stored:
    """Puts back the entry last undone, without rolling again."""
    return _stored(context, context.table.store.redo(body.revision), body, later)


def _endpoint(verb: str, command: type[Command]) -> Callable[..., Any]:
    def carry_out(context: CampaignDep, body: Order[Any], later: BackgroundTasks) -> Any:
        context.request.state.seed = seed = fresh_seed() if body.seed is None else body.seed
        rolls = [(name, str(words)) for name, words in body.rolls.items()]
        system = context.campaign.system
        answers = [Answer(system.roll(a.roll).name, a.words, a.who) for a in body.answers]
        dice_input = DiceInput(seed, rolls, answers, body.ask, body.overrule)
        asking = replace(dice_input, ask="real-dice") if body.ask == "nobody" else dice_input
        if body.phones and is_held(context, verb, body.command, asking, body.revision):
            later.add_task(context.site.broadcast.announce)
            return JSONResponse({"revision": body.revision}, 202)
        return _stored(
            context, context.table.do(body.command, dice_input, body.revision), body, later
        )

    carry_out.__annotations__["body"] = Order[command]  # type: ignore[valid-type]
    return carry_out


for _verb, _command in VERBS.items():
    router.add_api_route(
        f"{CAMPAIGN}/{_verb}",
        _endpoint(_verb, _command),
        response_model=Stored,
        methods=["POST"],
        name=_verb.replace("-", " "),
        description=_command.__doc__,
        tags=["commands"],
    )
