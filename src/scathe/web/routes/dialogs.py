"""The forms that open over a page."""

from dataclasses import replace

from fastapi import APIRouter
from starlette.responses import HTMLResponse

from scathe.errors import unknown
from scathe.play.order import places
from scathe.play.roster import Copies, Identity
from scathe.rules import Equipment, Part, Parts, Record
from scathe.rules.own.definitions import OwnEffect, called, counters_of, effects_of
from scathe.text import Text
from scathe.web import board
from scathe.web.context import CampaignDep, CampaignRequest
from scathe.web.fields import Field, fields, picked_fields, stored_fields

router = APIRouter(prefix="/dialogs")


@router.get("/fighter")
def fighter(
    context: CampaignDep, edit: int | None = None, like: int | None = None, encounter: str = ""
) -> HTMLResponse:
    campaign, who = context.campaign, edit or like
    model = campaign.member(who) if who else None
    identity: dict[str, object] = {"encounter": encounter}
    if model:
        identity = model.identity.plain()
    elif encounter or campaign.fight:
        foes = (m.identity.side for m in campaign.members.values() if not m.identity.is_hero)
        identity["side"] = next(foes, "foes")
    drawn = stored_fields if edit else fields
    general = {
        field.key.name: field
        for field in (*drawn(Identity, "values", identity), *fields(Copies, "values"))
    }
    general["side"] = _with_sides(general["side"], context)
    general["encounter"] = replace(general["encounter"], suggestions=tuple(campaign.encounters()))
    return context.page(
        "dialogs/fighter.html",
        model=model,
        edited=model if edit else None,
        general=general,
        profile=drawn(
            campaign.system.profile, "values", model.fighter.profile.plain() if model else {}
        ),
    )


def _with_sides(field: Field, context: CampaignRequest) -> Field:
    """Sides are shown and offered as the headings call them."""

    def called(side: str) -> str:
        return context.language(board.side_label(side))

    used = (member.identity.side for member in context.campaign.members.values())
    offered = tuple(dict.fromkeys(map(called, (*used, "heroes", "foes"))))
    return replace(field, value=called(field.value), hint=called(field.hint), suggestions=offered)


@router.get("/equipment")
def equipment(context: CampaignDep, field: str, name: str = "", was: str = "") -> HTMLResponse:
    """For the fighter's form, when a name has been entered in this field."""
    record: type[Record] = context.campaign.system.profile
    prefix = field.removesuffix(".name")
    for word in prefix.split(".")[1:]:
        if isinstance(key := record.keys.get(word), Part | Parts):
            record = key.of
    picked = picked_fields(record, prefix, name, was) if issubclass(record, Equipment) else []
    return context.page("parts/equipment.html", fields=picked)


@router.get("/start-fight")
def start_fight(context: CampaignDep, encounter: str = "") -> HTMLResponse:
    """Who is to start the fight, or to join it."""
    campaign = context.campaign
    waiting = [m for m in campaign.members.values() if encounter == m.identity.encounter != ""]
    return context.page(
        "dialogs/start_fight.html",
        sides=board.sides(campaign, places(campaign)),
        encounter=encounter,
        waiting=waiting,
    )


@router.get("/effect")
def effect(context: CampaignDep, fighter: int | None = None) -> HTMLResponse:
    asked = ("name", "modifier", "roll", "lasts")  # by the dialog's first fields
    return context.page(
        "dialogs/effect.html",
        chosen=fighter,
        known=effects_of(context.campaign.options),
        more=[field for field in fields(OwnEffect, "details") if field.key.name not in asked],
    )


@router.get("/counter")
def counter(context: CampaignDep, fighter: int, name: str) -> HTMLResponse:
    member = context.campaign.member(fighter)
    if (found := called(name, known := counters_of(member.fighter.profile))) is None:
        raise unknown(Text("counter"), name, map(str, known))
    return context.page("dialogs/counter.html", member=member, counter=found)


@router.get("/move")
def move(context: CampaignDep, fighter: int) -> HTMLResponse:
    campaign = context.campaign
    return context.page(
        "dialogs/move.html", member=campaign.member(fighter), order=places(campaign)
    )


@router.get("/sheet")
def sheet(context: CampaignDep, fighter: int) -> HTMLResponse:
    return context.page("dialogs/sheet.html", member=context.campaign.member(fighter))


@router.get("/keys")
def keys(context: CampaignDep) -> HTMLResponse:
    return context.page("dialogs/keys.html")
