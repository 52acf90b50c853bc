"""The first page: the user's campaigns, a new one, and an example fight for each system."""

import re
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi import APIRouter
from markupsafe import Markup
from starlette.responses import HTMLResponse, JSONResponse

from scathe.errors import BadInput, ScatheError
from scathe.files import backups
from scathe.play.acting import Act
from scathe.play.fights import StartFight
from scathe.render.language import Language
from scathe.rules import System, games
from scathe.rules.fighter import AnyFighter
from scathe.rules.registry import broken_games, load_system, system_ids
from scathe.services.loading import assemble, load
from scathe.services.table import DiceInput, Table, play
from scathe.text import Text
from scathe.web.campaigns import name_of, readable
from scathe.web.context import MasterDep
from scathe.web.forms import Sent
from scathe.web.pages import render
from scathe.web.routes.files import uploaded_rosters

router = APIRouter()

_MOST_SAMPLE_BLOWS = 40


@router.get("/")
def home(context: MasterDep) -> HTMLResponse:
    systems = [load_system(system_id) for system_id in system_ids()]
    return context.page(
        "pages/home.html",
        files=context.site.campaigns.files(),
        examples=[(system, _picture(system, context.language.of(system))) for system in systems],
        put_away=context.site.campaigns.put_away(),
        strays=tuple(context.site.campaigns.strays()),
        folder=readable(context.site.campaigns.folder),
        games_folder=readable(games.folder()),
        broken_games=broken_games(),
    )


def _picture(system: System, language: Language) -> Markup:
    fighter = _wounded_example(system)
    return Markup(render("parts/picture.html", language, fighter=fighter) if fighter else "")


@cache
def _wounded_example(system: System) -> AnyFighter | None:
    """The example's first fighter after some blows from its last, to show how harm looks."""
    try:
        campaign = load(system.example)
        victim, *_, attacker = (member.id for member in campaign.present())
        blow = Act(attacker, "attack", victim)
        for seed in range(_MOST_SAMPLE_BLOWS):
            if system.health(campaign.members[victim].fighter) < 3 / 4:
                break
            campaign, _ = play(campaign, blow, DiceInput(seed, overrule=True))
    except Exception:  # one system's poor example must not cost the whole page
        return None
    return campaign.members[victim].fighter


@router.post("/example")
def example(context: MasterDep, form: Sent) -> JSONResponse:
    system, campaigns = load_system(form.words("rules")), context.site.campaigns
    language = context.language.of(system)
    short_title = re.split(r"\s*[:(]", language(system.title))[0]
    name = campaigns.free_name(language.say("{game} example", game=short_title))
    table = Table.create(campaigns.place_for(name), load(system.example))
    table.do(StartFight())
    return JSONResponse({"go": context.site.master_path(name)})


@router.post("/new")
def new(context: MasterDep, form: Sent) -> JSONResponse:
    name, rules = form.words("name"), form.words("rules") or None
    if form.files and not name:
        name = context.site.campaigns.free_name(name_of(form.files[0][0]))
    path, remarks = context.site.campaigns.place_for(name), list[Text]()
    if len(form.files) == 1 and form.files[0][1].startswith(b"SQLite"):
        _adopt(path, *form.files[0])
    elif rules or form.files:
        rosters = uploaded_rosters(form.files, rules)
        Table.create(path, assemble(rosters, rules))
        remarks = [remark for roster in rosters for remark in roster.remarks]
    else:
        raise BadInput("choose the rules, or a file that names them").under("rules")
    page = context.site.master_path(name)
    if not remarks:
        return JSONResponse({"go": page})
    language = context.language.of(rosters[0].system)
    report = render("dialogs/remarks.html", language, title=name, remarks=remarks, onward=page)
    return JSONResponse({"report": report})


def _adopt(path: Path, name: str, content: bytes) -> None:
    """Puts a downloaded campaign in the folder, once it is known to open."""
    with TemporaryDirectory() as folder:
        arrived = Path(folder, "arrived")
        arrived.write_bytes(content)
        try:
            backups.restore(path, arrived)
        except ScatheError as error:
            raise BadInput("{reason}", reason=error.cause).at(name) from None
