"""The page for rest: the care, its forecast, and a warning if someone may not live through it."""

from collections.abc import Sequence
from functools import partial

from fastapi import APIRouter
from starlette.responses import HTMLResponse

from scathe.errors import BadInput
from scathe.play import fights
from scathe.play.acting import offers
from scathe.play.after_fight import beaten, outsiders
from scathe.play.campaign import Campaign, Member
from scathe.play.first_aid import healers, needs
from scathe.play.log import Topic
from scathe.play.rest import FORECAST_DAYS, Forecast, PassTime
from scathe.render import wording
from scathe.rules import DAY, Kind, State
from scathe.text import Text
from scathe.web import board, studies
from scathe.web.context import CampaignDep
from scathe.web.fields import fields
from scathe.web.forms import Sent

router = APIRouter()

MOST_HEALERS = 60  # each patient's row lists them all


@router.get("/rest")
def rest(context: CampaignDep) -> HTMLResponse:
    campaign = context.campaign
    care, last = campaign.system.recovery.care, context.snapshot.last
    patients = [
        (card, fields(care, f"nursing.{card.member.id}.care"), _healers(campaign, card.member))
        for side in board.sides(campaign)
        for card in side.cards
        if card.state is not State.DEAD and (card.member.identity.is_hero or card.health < 1)
    ]
    return context.page(
        "pages/rest.html",
        patients=patients,
        healers=_healers(campaign),
        perils=_dying(campaign),
        for_all=fields(care, "all"),
        report=last if last and last.topic is Topic.TIME else None,
    )


@router.post("/forecast")
async def outlook(context: CampaignDep, form: Sent) -> HTMLResponse:
    seconds = _length(context.campaign, form)
    form.values["amount"] = "1"  # the forecast holds however long the rest is to be
    work = partial(studies.outlook, context.table.path, form.read(PassTime).nursing)
    forecasts = await context.site.jobs.run(work, context.request)
    perils = _foretold(context.campaign, forecasts, seconds)
    return context.page("parts/forecast.html", forecasts=forecasts, perils=perils)


def _length(campaign: Campaign, form: Sent) -> int:
    """The seconds of the rest; while they are not typed out, those of the whole forecast."""
    try:
        return form.read(PassTime).seconds(campaign)
    except BadInput:
        return FORECAST_DAYS * DAY


def _dying(campaign: Campaign) -> list[tuple[Member, Text]]:
    dying = (member for member in campaign.present() if campaign.state(member) is State.DYING)
    return [(member, Text("{name} is dying.", name=member.name)) for member in dying]


def _foretold(
    campaign: Campaign, forecasts: Sequence[Forecast], seconds: int
) -> list[tuple[Member, Text]]:
    """Whoever dies within the rest in any run of the forecast, and the others who are dying."""
    threats = {member.id: (member, threat) for member, threat in _dying(campaign)}
    for forecast in forecasts:
        if peril := wording.peril(forecast, seconds, campaign.system):
            threats[forecast.member.id] = forecast.member, peril
    return list(threats.values())


@router.get("/dialogs/treat")
def treat(context: CampaignDep, patient: int) -> HTMLResponse:
    campaign = context.campaign
    able = []
    for member in _healers(campaign, campaign.member(patient)):
        open_now = (offer.action for offer in offers(campaign, member) if not offer.bar)
        if treatments := [action for action in open_now if action.kind is Kind.TREATMENT]:
            able.append((member, treatments))
    return context.page("dialogs/treat.html", patient=campaign.member(patient), healers=able)


def _healers(campaign: Campaign, patient: Member | None = None) -> list[Member]:
    return healers(campaign, patient)[:MOST_HEALERS]


@router.get("/dialogs/after-fight")
def after_fight(context: CampaignDep) -> HTMLResponse:
    campaign = context.campaign
    ended = fights.end(campaign)
    return context.page(
        "dialogs/after_fight.html",
        needs=needs(ended, ended.party()),
        others=outsiders(campaign),
        beaten=[member.id for member in beaten(campaign)],
    )
