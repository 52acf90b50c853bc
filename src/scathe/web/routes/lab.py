"""The lab: the page starts a study, asks how far it is, and then shows the result."""

import json
from dataclasses import replace
from functools import partial

from fastapi import APIRouter
from starlette.responses import HTMLResponse, JSONResponse, Response

from scathe.odds.contest import DEFAULT_RUNS
from scathe.play.acting import scene_of
from scathe.render import charts
from scathe.render.odds.csv import as_csv
from scathe.render.odds.tables import report
from scathe.rules import Record, State, Whole
from scathe.services import lineups, odds
from scathe.web import studies
from scathe.web.context import CampaignDep
from scathe.web.fields import NEW_ROW, Field, fields
from scathe.web.forms import Sent
from scathe.web.pages import render
from scathe.web.routes.files import download

router = APIRouter(prefix="/lab")

# A chart is an image that styles itself, and may do nothing else.
_CHART_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox"


@router.get("")
def lab(context: CampaignDep, kind: studies.Kind = "duel", first: str = "") -> HTMLResponse:
    campaign = lineups.without_fight(context.campaign)
    members = list(campaign.members.values())
    if not members:
        return context.page("pages/lab.html", kind=kind, members=members)
    likeliest = sorted(members, key=lambda m: (campaign.state(m) != State.OK, not m.is_present))
    one = next((member for member in members if member.name == first), likeliest[0])
    other = next((m for m in likeliest if m.identity.side != one.identity.side), likeliest[-1])
    order = campaign.system.action("attack").details
    sides = dict.fromkeys(member.identity.side for member in campaign.present())
    return context.page(
        "pages/lab.html",
        kind=kind,
        members=members,
        groups=[*sides, *campaign.encounters()],
        one=one,
        other=other,
        details=fields(order, "details", scene=scene_of(campaign, one, other)),
        options=_options(campaign.options, "options"),
        variants={n: _options(campaign.options, f"variants.{n}.options") for n in (0, NEW_ROW)},
        first_axis=_first_axis(one.fighter.profile),
        targetings=list(odds.Targeting),
        runs=DEFAULT_RUNS,
    )


def _first_axis(profile: Record) -> studies.Axis | None:
    """The fighter's first number, a little either way, so that a sweep runs as it is offered."""
    for name, key in profile.keys.items():
        if isinstance(key, Whole) and profile.has(name):
            now = getattr(profile, name)
            return studies.Axis(name, f"{max(key.least, now - 2)}..{min(key.most, now + 2)}")
    return None


def _options(options: Record, prefix: str) -> list[Field]:
    """All are filled in, for the study to see which were changed. Their tables stay folded."""
    filled = fields(type(options), prefix, options.plain(defaults=True))
    return [replace(field, is_given=False) for field in filled]


@router.post("/start")
def start(context: CampaignDep, form: Sent) -> JSONResponse:
    work = partial(studies.answer, context.table.path, form.read(studies.Study))
    return JSONResponse({"job": f"lab/{context.site.jobs.start(work).id}/"})


@router.get("/{job_id}/")
def outcome(context: CampaignDep, job_id: str, unhurt: bool = False) -> JSONResponse:
    jobs, language = context.site.jobs, context.language
    job = jobs.find(job_id)
    if not job.future.done():
        return JSONResponse({"progress": jobs.progress(job)})
    found = report(job.result(), language)
    html = render("parts/study.html", language, report=found, job=job_id, unhurt=unhurt)
    return JSONResponse({"html": html})


@router.post("/{job_id}/stop")
def stop(context: CampaignDep, job_id: str) -> JSONResponse:
    context.site.jobs.cancel(context.site.jobs.find(job_id))
    return JSONResponse({})


@router.get("/{job_id}/chart.{form}")
def chart(context: CampaignDep, job_id: str, form: charts.Format) -> Response:
    jobs, rules = context.site.jobs, context.campaign.system.id
    work = partial(studies.chart, jobs.find(job_id).result(), context.language.code, rules, form)
    response = download(jobs.start(work).result(), f"{context.name}.{form}")
    response.headers["Content-Security-Policy"] = _CHART_POLICY
    return response


@router.get("/{job_id}/figures.csv")
def figures_csv(context: CampaignDep, job_id: str) -> Response:
    result = context.site.jobs.find(job_id).result()
    return download(as_csv(result, context.language), f"{context.name}.csv")


@router.get("/{job_id}/figures.json")
def figures_json(context: CampaignDep, job_id: str) -> Response:
    figures = odds.as_json(context.site.jobs.find(job_id).result())
    content = json.dumps(figures, ensure_ascii=False, indent=2).encode()
    return download(content, f"{context.name}.json")
