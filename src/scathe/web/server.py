"""Runs the application under uvicorn until it is interrupted."""

import socket
from collections.abc import Callable

import uvicorn

from scathe.web.app import create_app
from scathe.web.site import Site


class Server(uvicorn.Server):
    def __init__(self, site: Site, when_ready: Callable[[], None]) -> None:
        # No access log: the paths hold the tokens.
        config = uvicorn.Config(
            create_app(site),
            log_level="error",
            access_log=False,
            server_header=False,
            proxy_headers=False,
            ws="none",
            timeout_graceful_shutdown=5,
        )
        super().__init__(config)
        self._site, self._when_ready = site, when_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._when_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Uvicorn waits for open answers, and a stream of events never ends by itself."""
        await self._site.jobs.stop()
        await self._site.broadcast.close()
        await super().shutdown(sockets)
