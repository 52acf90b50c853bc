"""Estimates of danger, for the game master alone. A page asks again while `more` is to come."""

from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query
from starlette.responses import HTMLResponse, JSONResponse, Response

from scathe.odds.danger import Series
from scathe.render import charts
from scathe.render.odds import danger as worded
from scathe.services import danger
from scathe.services.recap import Recap
from scathe.web import estimates
from scathe.web.context import CampaignDep, CampaignRequest
from scathe.web.forms import Form
from scathe.web.pages import render
from scathe.web.routes.files import download
from scathe.web.routes.lab import CHART_POLICY

router = APIRouter()

Step = Annotated[int, Query(ge=0)]


def _question(context: CampaignDep) -> estimates.Question:
    return Form(context.request.query_params.multi_items()).read(estimates.Question)


Asked = Annotated[estimates.Question, Depends(_question)]


def _answer(context: CampaignRequest, part: str, more: bool = False, **values: object) -> Response:
    html = render(f"parts/{part}.html", context.language, worded=worded, more=more, **values)
    return JSONResponse({"html": html, "more": more})


def _version(context: CampaignRequest) -> object:
    return context.table.store.identity, context.snapshot.revision


async def _rating(
    context: CampaignRequest, series: Series, runs: int, heals: bool, key: object
) -> danger.Rating:
    work = partial(estimates.rated, context.campaign.system.id, series, runs, heals)
    found = await context.site.jobs.run(work, context.request, key=("danger", key, runs))
    return danger.Rating(found, context.campaign.thresholds)


def _series(context: CampaignDep, question: Asked) -> Series:
    return question.series(context.campaign)


@router.get("/danger/estimate")
async def estimate(
    context: CampaignDep,
    series: Annotated[Series, Depends(_series)],
    step: Step = 0,
    view: Literal["word", "report"] = "report",
) -> Response:
    runs, *later = estimates.STEPS[step:] or estimates.STEPS[-1:]
    rating = await _rating(context, series, runs, step > 0, series)
    return _answer(context, f"danger_{view}", bool(later), rating=rating)


@router.get("/danger/fit")
async def fit(context: CampaignDep, question: Asked) -> Response:
    work = partial(estimates.fitted, context.table.path, question)
    key = "fit", _version(context), repr(question)
    found = await context.site.jobs.run(work, context.request, key)
    return _answer(context, "danger_fit", fit=found, question=question)


def _as_it_stands(context: CampaignDep) -> Series:
    return danger.as_it_stands(context.campaign)


@router.get("/danger/live")
async def live(
    context: CampaignDep, series: Annotated[Series, Depends(_as_it_stands)], step: Step = 0
) -> Response:
    runs, *later = estimates.LIVE_STEPS[step:] or estimates.LIVE_STEPS[-1:]
    rating = await _rating(context, series, runs, False, _version(context))
    is_decided = danger.is_decided(context.campaign)
    return _answer(context, "danger_live", bool(later), rating=rating, is_decided=is_decided)


async def _recap(context: CampaignDep) -> Recap:
    work = partial(estimates.recapped, context.table.path)
    found: Recap = await context.site.jobs.run(work, context.request, ("recap", _version(context)))
    return found


Recapped = Annotated[Recap, Depends(_recap)]


@router.get("/recap")
def recap_page(context: CampaignDep) -> HTMLResponse:
    return context.page("pages/recap.html")


@router.get("/danger/recap")
def recap(context: CampaignDep, found: Recapped) -> Response:
    return _answer(context, "danger_recap", recap=found, revision=context.snapshot.revision)


@router.get("/danger/recap.{form}")
async def chart(context: CampaignDep, found: Recapped, form: charts.Format) -> Response:
    code = context.language.code
    work = partial(estimates.chart, found, code, context.campaign.system.id, form)
    image = await context.site.jobs.run(work, context.request, (_version(context), code, form))
    response = download(image, f"{context.name}.{form}")
    response.headers["Content-Security-Policy"] = CHART_POLICY
    return response
