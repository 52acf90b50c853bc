"""Files in and out: uploads, templates, exports, sheets, and the whole campaign."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Literal
from urllib.parse import quote

from fastapi import APIRouter, Query
from starlette.responses import HTMLResponse, JSONResponse, Response

from scathe.errors import BadInput, Faults
from scathe.files import backups
from scathe.play.doubles import without_doubles
from scathe.play.roster import Roster
from scathe.render.diary import diary
from scathe.rules.registry import load_system
from scathe.services import import_export
from scathe.text import Text
from scathe.web import studies
from scathe.web.campaigns import SUFFIX
from scathe.web.context import CampaignDep
from scathe.web.forms import Sent
from scathe.web.pages import render
from scathe.web.routes.commands import done

router = APIRouter()

_MEDIA_TYPES = import_export.MEDIA_TYPES | {
    "pdf": "application/pdf",
    "png": "image/png",
    "svg": "image/svg+xml",
}


def download(content: bytes, name: str) -> Response:
    return Response(
        content,
        media_type=_MEDIA_TYPES.get(name.rpartition(".")[2], "application/octet-stream"),
        headers={"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"},
    )


def uploaded_rosters(files: Sequence[tuple[str, bytes]], rules: str | None) -> list[Roster]:
    """All of one system: the one named, or else that of the first file."""
    rosters, faults = [], []
    for name, content in files:
        try:
            roster = import_export.parse_roster(content, name, rules)
            if rules and roster.system is not load_system(rules):
                raise BadInput(
                    "it is for the rules “{found}”, not “{rules}”",
                    found=roster.system.id,
                    rules=rules,
                ).at(name)
            rules = roster.system.id
            rosters.append(roster)
        except BadInput as fault:
            faults.append(fault)
    if faults:
        raise Faults(faults)
    return without_doubles(rosters)


@router.get("/files")
def files(context: CampaignDep) -> HTMLResponse:
    members = context.campaign.present()
    sides = {m.identity.side: None for m in members}
    return context.page("pages/files.html", formats=import_export.FORMATS, sides=sides)


@router.get("/dialogs/upload")
def upload_form(context: CampaignDep) -> HTMLResponse:
    return context.page("dialogs/upload.html", formats=import_export.FORMATS)


@router.post("/upload")
def upload(context: CampaignDep, form: Sent) -> JSONResponse:
    campaign = context.campaign
    if not form.files:
        raise BadInput("choose at least one file").under("files")
    rosters = uploaded_rosters(form.files, campaign.system.id)
    intake = import_export.intake(campaign, rosters, update=form.words("update") == "yes")
    entry = context.table.do(intake.command, revision=form.revision)
    remarks = [*(step.text for step in entry.steps), *intake.remarks]
    report = render("dialogs/remarks.html", context.language, title=entry.title, remarks=remarks)
    return done(context, entry.title, report=report if remarks else None)


@router.get("/template.{form}")
def template(context: CampaignDep, form: import_export.Format) -> Response:
    system, language = context.campaign.system, context.language
    return download(
        import_export.template(system, form, language.code, language), f"{system.id}.{form}"
    )


@router.get("/fighters.{form}")
def fighters(context: CampaignDep, form: import_export.Format) -> Response:
    language = context.language
    content = import_export.export_fighters(context.campaign, form, language.code, language)
    return download(content, f"{context.name}.{form}")


@router.get("/diary.md")
def story(context: CampaignDep, players: bool = False) -> Response:
    entries, language = context.table.store.entries(), context.language
    words = diary(context.name, context.campaign, entries, language, for_players=players)
    reader = language(Text("Players") if players else Text("Game master"))
    return download(words.encode(), f"{context.name} ({reader}).md")


@router.get("/sheets.pdf")
async def wound_sheets(
    context: CampaignDep,
    fighter: Annotated[list[int], Query(default_factory=list)],
    side: str = "",
    paper: Literal["a4", "letter"] = "a4",
    blank: bool = False,
    compact: bool = False,
) -> Response:
    campaign = context.campaign
    chosen = fighter or [m.id for m in campaign.present() if m.identity.side == side]
    layout = {"paper": paper, "blank": blank, "compact": compact}
    work = partial(studies.wound_sheets, context.table.path, context.language.code, chosen, layout)
    return download(await context.site.jobs.run(work, context.request), f"{context.name}.pdf")


@router.get("/campaign.json")
def as_json(context: CampaignDep) -> Response:
    entries = context.table.store.entries()
    content = import_export.export_campaign(context.campaign, entries, context.language)
    return download(content, f"{context.name}.json")


@router.get("/campaign.scathe")
def whole(context: CampaignDep) -> Response:
    with TemporaryDirectory() as folder:
        copy = Path(folder, "copy")
        backups.copy(context.table.path, copy)
        return download(copy.read_bytes(), context.name + SUFFIX)
