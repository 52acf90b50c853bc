"""Who is asking, in what language, and about which campaign."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request
from starlette.responses import HTMLResponse

from scathe.files import backups
from scathe.files.store import Snapshot
from scathe.play.campaign import Campaign
from scathe.render.language import LANGUAGES, Language
from scathe.services.table import Table
from scathe.web.campaigns import NotFound
from scathe.web.pages import render
from scathe.web.site import Site

THEMES = ("light", "dark")


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


def language_of(request: Request) -> Language:
    """The reader's own choice, then the server's, then the browser's; in the system's terms."""
    server = site_of(request).language
    wanted = (
        request.query_params.get("lang"),
        request.cookies.get("scathe-lang"),
        None if server == "en" else server,
        *(tag.strip()[:2].lower() for tag in request.headers.get("accept-language", "").split(",")),
    )
    code = next((code for code in wanted if code and code in LANGUAGES), "en")
    state = request.state
    return Language(code, getattr(state, "system", None), getattr(state, "options", None))


def speak_of(request: Request, campaign: Campaign) -> None:
    """From here on, the answer uses the terms and the options of this campaign's rules."""
    request.state.system, request.state.options = campaign.system, campaign.options


def page(request: Request, template: str, status: int = 200, /, **values: object) -> HTMLResponse:
    theme = request.cookies.get("scathe-theme")
    values["theme"] = theme if theme in THEMES else ""
    return HTMLResponse(render(template, language_of(request), **values), status)


def no_such_link() -> NotFound:
    return NotFound("this link opens nothing; ask the game master for the present one")


@dataclass
class MasterRequest:
    """A request from the game master."""

    request: Request
    site: Site

    @property
    def language(self) -> Language:
        return language_of(self.request)

    def page(self, template: str, /, **values: object) -> HTMLResponse:
        return page(self.request, template, home=self.site.master_path(), **values)


@dataclass
class CampaignRequest(MasterRequest):
    """A request from the game master about one campaign."""

    name: str
    table: Table
    snapshot: Snapshot

    @property
    def campaign(self) -> Campaign:
        return self.snapshot.campaign

    def note_backup(self) -> None:
        """After an action: if its backup failed, the pages say so until one is made."""
        if warning := self.table.store.backup_warning:
            self.site.backup_warnings[self.table.path] = warning

    def page(self, template: str, /, **values: object) -> HTMLResponse:
        path, warnings = self.table.path, self.site.backup_warnings
        return super().page(
            template,
            backup_warning=path in warnings and backups.is_due(path) and warnings[path],
            replaced=self.site.replaced.get((path, self.snapshot.revision)),
            name=self.name,
            base=self.site.master_path(self.name),
            snapshot=self.snapshot,
            campaign=self.campaign,
            system=self.campaign.system,
            **values,
        )


async def _from_master(request: Request, token: str) -> MasterRequest:
    site = site_of(request)
    if not site.links.is_master(token):
        raise no_such_link()
    request.state.home = site.master_path()
    return MasterRequest(request, site)


MasterDep = Annotated[MasterRequest, Depends(_from_master)]


def open_campaign(context: MasterDep, campaign: str) -> CampaignRequest:
    table = context.site.versions.table(context.site.campaigns.path(campaign))
    snapshot = table.read()
    speak_of(context.request, snapshot.campaign)
    return CampaignRequest(context.request, context.site, campaign, table, snapshot)


CampaignDep = Annotated[CampaignRequest, Depends(open_campaign)]
