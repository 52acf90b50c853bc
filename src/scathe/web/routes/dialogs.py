"""The forms that open over a page."""

from dataclasses import replace

from fastapi import APIRouter
from starlette.responses import HTMLResponse

from scathe.errors import BadInput, unknown
from scathe.play.campaign import Member
from scathe.play.groups import of_a_kind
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
    return replace(
        field, value=called(field.value), hint=called(str(field.hint)), suggestions=offered
    )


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
        largest_kind=max(map(len, of_a_kind(waiting or campaign.present())), default=0),
    )


@router.get("/effect")
def effect(context: CampaignDep, fighter: str = "") -> HTMLResponse:
    asked = ("name", "modifier", "roll", "lasts")  # by the dialog's first fields
    return context.page(
        "dialogs/effect.html",
        chosen=[member.id for member in _chosen(context, fighter)],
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
    member = context.campaign.member(fighter)
    stats = tuple(context.campaign.system.portrait.stats(member.fighter))
    return context.page("dialogs/sheet.html", member=member, stats=stats)


@router.get("/fighters")
def fighters(context: CampaignDep, chosen: str = "") -> HTMLResponse:
    """For several at once. It shows the values that they have in common."""
    members = _chosen(context, chosen)
    if not members:
        raise BadInput("name at least one fighter")

    def common(records: list[Record]) -> dict[str, object]:
        first, *others = (record.plain() for record in records)
        return {name: v for name, v in first.items() if all(o.get(name) == v for o in others)}

    shared = stored_fields(Identity, "values", common([m.identity for m in members]))
    general = {field.key.name: field for field in shared}
    general["side"] = replace(_with_sides(general["side"], context), hint="")
    profile = common([member.fighter.profile for member in members])
    return context.page(
        "dialogs/fighters.html",
        members=members,
        general=general,
        profile=stored_fields(context.campaign.system.profile, "values", profile),
    )


def _chosen(context: CampaignRequest, ids: str) -> list[Member]:
    """From their ids, apart by commas."""
    wanted = ids.split(",")
    return [member for member in context.campaign.members.values() if str(member.id) in wanted]


@router.get("/roll")
def roll(context: CampaignDep) -> HTMLResponse:
    return context.page("dialogs/roll.html")


@router.get("/note")
def note(context: CampaignDep) -> HTMLResponse:
    return context.page("dialogs/note.html")


@router.get("/keys")
def keys(context: CampaignDep) -> HTMLResponse:
    return context.page("dialogs/keys.html")
