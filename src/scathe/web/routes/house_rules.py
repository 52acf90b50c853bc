"""The Rules page, and the group's house rules as a file and as a handout."""

from copy import copy
from dataclasses import replace
from functools import partial
from typing import Literal

from fastapi import APIRouter
from starlette.responses import HTMLResponse, JSONResponse, Response

from scathe.dice import HOUSE
from scathe.errors import BadInput
from scathe.play.campaign import Campaign
from scathe.play.options import SetOptions
from scathe.render import values
from scathe.rules.options import basis_as_played, changed
from scathe.services import house_rules
from scathe.text import Text
from scathe.web import studies
from scathe.web.context import CampaignDep
from scathe.web.fields import Field, in_sections, stored_fields
from scathe.web.forms import Sent
from scathe.web.routes.commands import carry_out
from scathe.web.routes.files import download

router = APIRouter()


@router.get("/rules")
def rules(context: CampaignDep) -> HTMLResponse:
    options = context.campaign.options
    record, ours = type(options), changed(options)
    fields = (
        _as_house_rule(field) if field.key.name in ours else field
        for field in stored_fields(record, "values", options.plain())
    )
    return context.page(
        "pages/rules.html",
        sections=in_sections(record, fields),
        defaults={name: values.default(record.keys[name]) for name in ours},
        basis_of=partial(basis_as_played, options=options),
    )


def _as_house_rule(field: Field) -> Field:
    key = copy(field.key)
    key.basis = HOUSE
    return replace(field, key=key)


@router.get("/dialogs/house-rules")
def choose(context: CampaignDep) -> HTMLResponse:
    offered = changed(context.campaign.system.options(**_of_example(context.campaign)))
    return context.page("dialogs/house_rules.html", has_example=bool(offered))


@router.post("/house-rules")
def adopt(context: CampaignDep, form: Sent) -> JSONResponse:
    campaign = context.campaign
    if form.words("source") == "defaults":
        wanted = house_rules.replacing(campaign.options, {})
    elif form.words("source") == "example":
        wanted = _of_example(campaign)
    elif len(form.files) == 1:
        ((name, content),) = form.files
        wanted = house_rules.parse(content, name, campaign)
    else:
        raise BadInput("choose one file").under("files")
    # If it must be confirmed, the dialog sends these fields in place of the file.
    typed = house_rules.differences(campaign.options, wanted)
    form.sent = [("revision", str(form.revision)), *((f"values.{n}", v) for n, v in typed.items())]
    return carry_out(context, "set-options", SetOptions(wanted), form)


def _of_example(campaign: Campaign) -> dict[str, object]:
    return house_rules.read(campaign.system.example, campaign)


def _file_name(context: CampaignDep, ending: str) -> str:
    return f"{context.name} ({context.language(Text('House rules'))}).{ending}"


@router.get("/house-rules.toml")
def export(context: CampaignDep) -> Response:
    return download(house_rules.as_toml(context.campaign), _file_name(context, "toml"))


@router.get("/house-rules.pdf")
async def handout(context: CampaignDep, paper: Literal["a4", "letter"] = "a4") -> Response:
    work = partial(studies.house_rules_handout, context.table.path, context.language.code, paper)
    return download(await context.site.jobs.run(work, context.request), _file_name(context, "pdf"))
