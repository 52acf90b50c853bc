"""The JSON API for a player's token, and the game master's for what players send."""

from typing import Any

import msgspec
from fastapi import APIRouter, Request
from pydantic import Field
from starlette.background import BackgroundTask
from starlette.responses import Response

from scathe.dice import Sum
from scathe.dice.entered import Answer, Ask
from scathe.errors import NotAllowed
from scathe.play import player_commands
from scathe.play.acting import Act
from scathe.play.campaign import Who
from scathe.play.shared_dice import Defence
from scathe.text import Value
from scathe.web.context import CampaignRequest, language_of, site_of, speak_of
from scathe.web.links import Mode
from scathe.web.pending import waiting
from scathe.web.pending.state import Ending
from scathe.web.routes.api import CAMPAIGN, CampaignDep, Refusal, Reply, Strict, Token
from scathe.web.routes.pending import opened
from scathe.web.routes.phones import known, outlook, playing, seat_of
from scathe.web.routes.sharing import allow

router = APIRouter(prefix="/api", responses={"4XX": {"model": Refusal}})


class ViewRevision(Strict):
    revision: int = Field(description="That of `/api/view`. Sent twice or too late: 409.")


class Planned(Strict):
    command: Act


class PlayersOrder(ViewRevision, Planned):
    rolls: dict[str, str | int] = Field({}, description="The hero's own dice, by `NAME`.")
    answers: list[Reply] = Field([], description="The same, one by one.")
    ask: Ask = Field("nobody", description="Whether the hero's missing rolls are asked for.")
    propose: bool = Field(False, description="Has the game master look at it first.")
    seed: int | None = Field(None, description="Not for players: 403.")
    overrule: bool = Field(False, description="Not for players: 403.")


class Replying(Strict):
    ticket: str = Field(description="That of what is asked.")
    words: str = Field("", description="For a roll or a choice; empty to have the program roll.")
    details: dict[str, Any] = Field({}, description="For a defence: `defence` and the like.")
    own_dice: bool = Field(False, description="Whether the rolls of that defence are asked for.")

    def reply(self, who: int) -> Answer | Defence:
        if self.details or self.own_dice:
            return Defence(who, self.details, self.own_dice)
        return Answer("", self.words, who)


class Accepting(Strict):
    target: Who | None = Field(None, description="In place of the proposed one.")
    details: dict[str, Any] = Field({}, description="These are added to the proposed ones.")
    overrule: bool = False


class Allowing(Strict):
    mode: Mode | None = Field(description="For a hero, null means as the whole table.")
    hero: Who | None = None


def _json(request: Request, value: object, status: int = 200) -> Response:
    language = language_of(request)

    def spelt(value: Value) -> int | str:
        return int(value) if isinstance(value, Sum) else language(value)

    answer = Response(msgspec.json.encode(value, enc_hook=spelt), status, None, "application/json")
    if request.method == "POST":
        answer.background = BackgroundTask(site_of(request).broadcast.announce)
    return answer


def _view(request: Request, token: str) -> Response:
    site = site_of(request)
    path, identity = seat_of(site, token)
    if (found := known(site, path)) is None:
        return _json(request, {})
    speak_of(request, found.campaign)
    own = found.of_hero(identity)
    view = {"revision": found.revision(found.hero(identity)), "scene": found.scene}
    view |= {"sheet": None, "news": found.news} | (msgspec.structs.asdict(own) if own else {})
    is_waiting = request.method == "POST" and own and own.controls and own.controls.sent
    return _json(request, view, 202 if is_waiting else 200)


@router.get("/view", tags=["players"])
def players_view(request: Request, token: Token) -> Response:
    """What the players see. This takes a player's token, as do all routes below it.

    Each command there answers with the new view: 200, or 202 while the player's action waits.
    """
    return _view(request, token)


@router.get("/view/outlook", tags=["players"])
def when_fit(request: Request, token: Token) -> Response:
    """When the hero will be fit with ordinary rest, as far as they could know."""
    return _json(request, {"outlook": outlook(request, token)})


@router.post("/view/act", tags=["players"])
def act(request: Request, token: Token, body: PlayersOrder) -> Response:
    """An action of the token's hero. What that hero may not do: 403."""
    with playing(request, token) as player:
        if body.seed is not None or body.overrule:
            raise NotAllowed("this is not yours to choose").under(
                "overrule" if body.overrule else "seed"
            )
        rolls: list[tuple[Who | None, Answer]] = []
        for key, words in body.rolls.items():
            who, _, name = key.rpartition(":")
            rolls.append((who or None, Answer(name, str(words))))
        rolls += [(given.who, Answer(given.roll, given.words)) for given in body.answers]
        has_dice = body.ask == "real-dice" and player.hero.identity.real_dice
        own_dice = has_dice or body.ask == "everybody"
        player.act(body.command, body.revision, rolls, own_dice=own_dice, propose=body.propose)
    return _view(request, token)


@router.post("/view/end-turn", tags=["players"])
def end_turn(request: Request, token: Token, body: ViewRevision) -> Response:
    """Ends the turn of the token's hero."""
    with playing(request, token) as player:
        player.end_turn(body.revision)
    return _view(request, token)


@router.post("/view/reply", tags=["players"])
def reply(request: Request, token: Token, body: Replying) -> Response:
    """Answers what the view has under `controls.asked`."""
    with playing(request, token) as player:
        player.reply(body.ticket, body.reply(player.hero.id))
    return _view(request, token)


@router.post("/view/line-up", tags=["players"])
def line_up(request: Request, token: Token, body: Planned) -> Response:
    """Keeps an action ready, for the phone to offer on the hero's turn."""
    with playing(request, token) as player:
        player.line_up(body.command)
    return _view(request, token)


@router.post("/view/withdraw", tags=["players"])
def withdraw(request: Request, token: Token) -> Response:
    """Takes back an action for which no die has fallen, or else the one that is lined up."""
    with playing(request, token) as player:
        player.withdraw()
    return _view(request, token)


def _pending(context: CampaignRequest) -> Response:
    queue = context.site.queues.read(context.table)
    pending = [
        {
            "number": item.number,
            "stage": item.stage,
            "title": item.title,
            "command": queue.waiting[item.number].pending.command,
            "refusal": item.refusal and item.refusal.message,
            "awaited": [
                {"who": one.who, "name": one.name, "on_phone": one.is_on_phone, "asked": one.asked}
                for one in item.awaited
            ],
        }
        for item in waiting.items(queue)
    ]
    heroes = (member for member in queue.campaign.present() if member.identity.is_hero)
    modes = {hero.name: queue.mode(hero.id) for hero in heroes}
    answer = {"revision": queue.snapshot.revision, "pending": pending, "players": modes}
    return _json(context.request, answer)


@router.get(CAMPAIGN + "/pending", tags=["pending"])
def pending(context: CampaignDep) -> Response:
    """The actions that wait and for whom, and what each hero's link may do.

    The commands below answer with the same.
    """
    return _pending(context)


@router.post(CAMPAIGN + "/players", tags=["pending"])
def players(context: CampaignDep, body: Allowing) -> Response:
    """Says whether the heroes' links watch, propose or act."""
    allow(context, body.mode, body.hero)
    return _pending(context)


@router.post(CAMPAIGN + "/pending/{number}/accept", tags=["pending"])
def accept(context: CampaignDep, number: int, body: Accepting) -> Response:
    """Accepts a proposal, changed or not."""
    with opened(context) as queue:
        proposed = queue.find(number).command
        if isinstance(proposed, Act) and (body.target or body.details):
            record = queue.campaign.action(proposed.actor, proposed.action).details
            changes = player_commands.own_details(record, record.keys, body.details)
            queue.change(number, body.target or proposed.target, {**proposed.details, **changes})
        queue.accept(number, overrule=body.overrule)
    return _pending(context)


@router.post(CAMPAIGN + "/pending/reply/{who}", tags=["pending"])
def reply_for(context: CampaignDep, who: int, body: Replying) -> Response:
    """Answers what the fighter with this id is asked."""
    with opened(context) as queue:
        queue.reply(who, body.ticket, body.reply(who), by_phone=False)
    return _pending(context)


@router.post(CAMPAIGN + "/pending/{number}/roll", tags=["pending"])
def roll_the_rest(context: CampaignDep, number: int) -> Response:
    """Has the program roll and choose all that is still open."""
    with opened(context) as queue:
        queue.roll_the_rest(number)
    return _pending(context)


@router.post(CAMPAIGN + "/pending/{number}/cancel", tags=["pending"])
def cancel(context: CampaignDep, number: int) -> Response:
    """Declines a proposal, or calls off an action that waits."""
    with opened(context) as queue:
        queue.drop(queue.find(number).pending, Ending.DECLINED)
    return _pending(context)
