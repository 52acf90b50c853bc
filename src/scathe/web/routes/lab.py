"""The lab: the page starts a study, asks how far it is, and then shows the result."""

import json
from dataclasses import replace
from functools import partial
from pathlib import PurePath
from typing import Annotated

from fastapi import APIRouter, Depends
from starlette.responses import HTMLResponse, JSONResponse, Response

from scathe.errors import BadInput
from scathe.odds.contest import DEFAULT_RUNS
from scathe.play.acting import scene_of
from scathe.play.campaign import Campaign
from scathe.play.roster import Copies, Identity
from scathe.render import charts
from scathe.render.odds.csv import as_csv
from scathe.render.odds.tables import report
from scathe.rules import Record, State, Whole
from scathe.rules.options import sections
from scathe.services import house_rules, lineups, odds
from scathe.text import Text
from scathe.turns.lines import HOSTILE
from scathe.web import studies
from scathe.web.context import CampaignDep
from scathe.web.fields import NEW_ROW, Field, fields, in_sections, stored_fields
from scathe.web.forms import Sent
from scathe.web.pages import render
from scathe.web.routes.files import download

router = APIRouter(prefix="/lab")

PROGRESS_SECONDS = 0.2  # so long is the question held how far a study is

# A chart is an image that styles itself, and may do nothing else.
CHART_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox"


@router.get("")
def lab(
    context: CampaignDep, kind: studies.Kind = "duel", first: str = "", second: str = ""
) -> HTMLResponse:
    campaign = lineups.without_fight(context.campaign)
    members = list(campaign.members.values())
    if not members:
        return context.page("pages/lab.html", kind=kind, members=members)
    likeliest = sorted(members, key=lambda m: (campaign.state(m) != State.OK, not m.is_present))
    one = next((member for member in members if member.name == first), likeliest[0])
    foe = next((m for m in likeliest if m.identity.side != one.identity.side), likeliest[-1])
    other = next((member for member in members if member.name == second), foe)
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
        targetings=HOSTILE,
        runs=DEFAULT_RUNS,
        personal_keys=[*campaign.system.profile.keys.values(), Copies.count, Identity.tactic],
        option_sections=sections(campaign.system.options),
        option_mark=studies.OPTION_MARK,
    )


def _first_axis(profile: Record) -> studies.Axis | None:
    """The fighter's first number, a little either way, so that a sweep runs as it is offered."""
    for name, key in profile.keys.items():
        if isinstance(key, Whole) and profile.has(name):
            now = getattr(profile, name)
            return studies.Axis(name, f"{max(key.least, now - 2)}..{min(key.most, now + 2)}")
    return None


def _options(options: Record, prefix: str) -> dict[Text, list[Field]]:
    """Their tables stay folded."""
    filled = stored_fields(type(options), prefix, options.plain(defaults=True))
    return in_sections(type(options), (replace(field, is_given=False) for field in filled))


@router.post("/start")
async def start(context: CampaignDep, form: Sent) -> JSONResponse:
    study = form.read(studies.Study)
    uploaded = [_variant(context.campaign, name, content) for name, content in form.files]
    study = replace(study, variants=[*study.variants, *uploaded])
    work = partial(studies.answer, context.table.path, study)
    return JSONResponse({"job": f"lab/{context.site.jobs.start(work).key}/"})


def _variant(campaign: Campaign, name: str, content: bytes) -> studies.Variant:
    """From a file of house rules."""
    values = house_rules.parse(content, name, campaign)
    if not house_rules.differences(campaign.options, values):
        raise BadInput("these rules are in force already").at(name)
    return studies.Variant(values, PurePath(name).stem)


@router.get("/{job_id}/")
async def outcome(context: CampaignDep, job_id: str, unhurt: bool = False) -> JSONResponse:
    jobs, language = context.site.jobs, context.language
    job = jobs.find(job_id)
    if not await jobs.ends_within(job, PROGRESS_SECONDS):
        return JSONResponse({"progress": job.progress})
    found = report(await _result(context, job_id), language)
    html = render("parts/study.html", language, report=found, job=job_id, unhurt=unhurt)
    return JSONResponse({"html": html})


@router.post("/{job_id}/stop")
async def stop(context: CampaignDep, job_id: str) -> JSONResponse:
    context.site.jobs.cancel(context.site.jobs.find(job_id))
    return JSONResponse({})


async def _result(context: CampaignDep, job_id: str) -> odds.Odds:
    jobs = context.site.jobs
    found: odds.Odds = await jobs.result(jobs.find(job_id), context.request)
    return found


Result = Annotated[odds.Odds, Depends(_result)]


@router.get("/{job_id}/chart.{form}")
async def chart(context: CampaignDep, job_id: str, result: Result, form: charts.Format) -> Response:
    code = context.language.code
    work = partial(studies.chart, result, code, context.campaign.system.id, form)
    image = await context.site.jobs.run(work, context.request, key=(job_id, code, form))
    response = download(image, f"{context.name}.{form}")
    response.headers["Content-Security-Policy"] = CHART_POLICY
    return response


@router.get("/{job_id}/figures.csv")
def figures_csv(context: CampaignDep, result: Result) -> Response:
    return download(as_csv(result, context.language), f"{context.name}.csv")


@router.get("/{job_id}/figures.json")
def figures_json(context: CampaignDep, result: Result) -> Response:
    content = json.dumps(odds.as_json(result), ensure_ascii=False, indent=2).encode()
    return download(content, f"{context.name}.json")
