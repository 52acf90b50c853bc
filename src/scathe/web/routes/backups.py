"""Going back to a backup. These pages are for a campaign that does not open, too."""

from contextlib import suppress
from pathlib import Path

from fastapi import APIRouter
from msgspec import Struct
from starlette.background import BackgroundTask
from starlette.responses import HTMLResponse, JSONResponse

from scathe.errors import BadInput, ScatheError
from scathe.files import backups
from scathe.play.campaign import Campaign
from scathe.render.backups import holding
from scathe.render.language import Language
from scathe.services.table import Table
from scathe.web.context import MasterDep
from scathe.web.forms import Sent

router = APIRouter()


class Offered(Struct, frozen=True):
    backup: backups.Backup
    holds: str
    campaign: Campaign | None = None  # if it opens


@router.get("/backups")
def backup_list(context: MasterDep, campaign: str, chosen: str = "") -> HTMLResponse:
    path, now = context.site.campaigns.path(campaign), None
    with suppress(ScatheError):
        now = holding(Table(path).read(), context.language)
    return context.page(
        "dialogs/backups.html",
        offers=[_offered(backup, context.language) for backup in backups.restorable(path)],
        chosen=chosen,
        now=now,
        base=context.site.master_path(campaign),
    )


def _offered(backup: backups.Backup, language: Language) -> Offered:
    try:
        snapshot = backup.read()
    except ScatheError as error:
        return Offered(backup, language(error.cause))
    return Offered(backup, holding(snapshot, language), snapshot.campaign)


@router.post("/restore")
def restore(context: MasterDep, campaign: str, form: Sent) -> JSONResponse:
    site, path = context.site, context.site.campaigns.path(campaign)
    kept = backups.restore(path, _chosen(path, form.words("backup")).path)
    if kept and kept in (backup.path for backup in backups.restorable(path)):
        site.replaced[path, site.versions.table(path).store.revision()] = kept.name
    announcing = BackgroundTask(site.broadcast.announce)
    return JSONResponse({"go": site.master_path(campaign)}, background=announcing)


def _chosen(path: Path, name: str) -> backups.Backup:
    for backup in backups.restorable(path):
        if backup.path.name == name:
            return backup
    raise BadInput("choose one of the backups").under("backup")
