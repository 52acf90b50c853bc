"""The application: its routes, behind the guard."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from mimetypes import add_type
from pathlib import Path

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.staticfiles import StaticFiles

from scathe.errors import ScatheError
from scathe.web.guard import Guard
from scathe.web.refusals import refusal
from scathe.web.routes import (
    admission,
    api,
    backups,
    campaigns,
    commands,
    danger,
    dialogs,
    encounters,
    files,
    home,
    house_rules,
    lab,
    library,
    pending,
    phones,
    players_api,
    recovery,
    screen,
    sharing,
    tactics,
)
from scathe.web.site import Site
from scathe.web.throttle import Throttle

MASTER = "/gm/{token}"
CAMPAIGN = MASTER + "/c/{campaign}"
STATIC = Path(__file__).parent / "static"
# Windows' registry may say otherwise, and the browser would then refuse the file.
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def create_app(site: Site) -> FastAPI:
    @asynccontextmanager
    async def running(app: FastAPI) -> AsyncIterator[None]:
        polling = asyncio.create_task(site.broadcast.poll())
        yield
        polling.cancel()
        await site.jobs.stop()

    app = FastAPI(
        title="Scathe",
        version=version("scathe"),
        lifespan=running,
        docs_url=None,  # both pages would load scripts from other hosts
        redoc_url=None,
    )
    app.state.site = site
    for prefix, modules in {
        CAMPAIGN: (
            commands,
            pending,
            recovery,
            screen,
            dialogs,
            sharing,
            admission,
            files,
            backups,
            lab,
            tactics,
            encounters,
            library,
            danger,
            house_rules,
        ),
        MASTER: (home, campaigns),
        "/p/{token}": (phones,),
    }.items():
        for module in modules:
            app.include_router(module.router, prefix=prefix, include_in_schema=False)
    app.include_router(api.router)
    app.include_router(players_api.router)
    for ending, media_type in _MEDIA_TYPES.items():
        add_type(media_type, ending)
    app.mount("/static", StaticFiles(directory=STATIC))
    for error in (ScatheError, RequestValidationError, HTTPException):
        app.add_exception_handler(error, refusal)
    app.add_middleware(Throttle, refusal=refusal)
    app.add_middleware(Guard, lan=lambda: site.lan, refusal=refusal)
    return app
