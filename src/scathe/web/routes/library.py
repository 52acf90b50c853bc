"""The library of foes, which all campaigns of a game share."""

from fastapi import APIRouter
from starlette.responses import HTMLResponse, JSONResponse, Response

from scathe.errors import BadInput
from scathe.play.encounters import stem
from scathe.render.terminal.reference import described
from scathe.services import import_export, library
from scathe.text import Text, folded
from scathe.web.context import CampaignDep, CampaignRequest
from scathe.web.forms import Sent
from scathe.web.pages import render
from scathe.web.routes.commands import done
from scathe.web.routes.encounters import unused_name
from scathe.web.routes.files import download, uploaded_rosters

router = APIRouter()


def _library(context: CampaignRequest) -> library.Library:
    return library.Library(context.campaign.system, context.language)


def _listing(context: CampaignRequest) -> list[tuple[library.Foe, object]]:
    """Each foe with a line of their values."""
    foes = _library(context).foes()
    members = library.as_members(context.campaign.system, foes)
    return [(foe, described(member)[0]) for foe, member in zip(foes, members, strict=True)]


@router.get("/library")
def page(context: CampaignDep) -> HTMLResponse:
    return context.page(
        "pages/library.html",
        foes=_listing(context),
        formats=import_export.FORMATS,
        file=str(_library(context).path),
    )


@router.get("/library/pick")
def pick(context: CampaignDep, encounter: str = "", new: bool = False) -> HTMLResponse:
    encounter = unused_name(context) if new else encounter
    return context.page(
        "dialogs/library.html", foes=_listing(context), encounter=encounter, new=new
    )


@router.post("/library/save")
def save(context: CampaignDep, form: Sent) -> JSONResponse:
    """It asks before a namesake with other values is replaced."""
    word, own = form.words("fighter"), _library(context)
    member = context.campaign.member(int(word) if word.isdecimal() and len(word) < 19 else word)
    if not form.words("replace") and any(
        folded(foe.name) == folded(stem(member)) and foe.entrant.profile != member.fighter.profile
        for foe in own.foes()
        if not foe.is_house
    ):
        values = {"fighter": member.id, "foe": stem(member)}
        return JSONResponse({"dialog": render("dialogs/replace.html", context.language, **values)})
    return done(context, library.save(own, [member]), aloud=True)


@router.post("/library/remove")
def remove(context: CampaignDep, form: Sent) -> JSONResponse:
    name = _library(context).remove(form.words("foe"))
    return done(context, Text("Removed: {names}", names=name))


@router.post("/library/upload")
def upload(context: CampaignDep, form: Sent) -> JSONResponse:
    if not form.files:
        raise BadInput("choose at least one file").under("files")
    rosters = uploaded_rosters(form.files, context.campaign.system.id)
    said = library.take_in(_library(context), rosters)
    remarks = [remark for roster in rosters for remark in roster.remarks]
    report = render("dialogs/remarks.html", context.language, title=said, remarks=remarks)
    return done(context, said, report=report if remarks else None)


@router.get("/library.{form}")
def export(context: CampaignDep, form: import_export.Format) -> Response:
    language, foes = context.language, library.as_campaign(_library(context))
    content = import_export.export_fighters(foes, form, language.code, language)
    return download(content, f"{language.say('Library')} {foes.system.id}.{form}")
