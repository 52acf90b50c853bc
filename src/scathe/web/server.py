"""Runs the application under uvicorn until it is interrupted."""

import asyncio
import socket
from collections.abc import Callable

import uvicorn

from scathe.errors import BadInput, Faults
from scathe.web import network
from scathe.web.app import create_app
from scathe.web.site import Site


class Server(uvicorn.Server):
    def __init__(self, site: Site, when_ready: Callable[[], None]) -> None:
        app = create_app(site)
        app.state.admit_phones = self.admit_phones
        # No access log: the paths hold the tokens.
        config = uvicorn.Config(
            app,
            log_level="error",
            access_log=False,
            server_header=False,
            proxy_headers=False,
            ws="none",
            timeout_graceful_shutdown=5,
        )
        super().__init__(config)
        self._site, self._when_ready = site, when_ready
        self._listens_everywhere = site.lan
        self._for_phones: dict[str, asyncio.Server] = {}
        self._changing = asyncio.Lock()

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        """Windows' own loop closes the listening socket if one phone drops out as it connects."""
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(self.serve(sockets))

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._when_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Uvicorn waits for open answers, and a stream of events never ends by itself."""
        self.servers += self._for_phones.values()
        await self._site.jobs.stop()
        await self._site.broadcast.close()
        await super().shutdown(sockets)

    async def admit_phones(self, allowed: bool) -> None:
        """Opens the computer's present addresses in the network, or closes them all."""
        async with self._changing:
            addresses = await asyncio.to_thread(network.lan_addresses) if allowed else []
            for address in self._for_phones.keys() - addresses:
                self._for_phones.pop(address).close()
            if not self._listens_everywhere:
                addresses = await self._opened(addresses)
            self._site.lan, self._site.addresses = allowed, addresses
            if not allowed:
                self._hang_up_on_phones()

    async def _opened(self, addresses: list[str]) -> list[str]:
        """One adapter that cannot be opened does not keep the others shut."""
        faults = []
        for address in addresses:
            try:
                if address not in self._for_phones:
                    self._for_phones[address] = await asyncio.get_running_loop().create_server(
                        self._protocol, sock=network.listen_on(address, self._site.port)
                    )
            except BadInput as fault:
                faults.append(fault.at(address))
        if faults and not self._for_phones:
            raise Faults(faults)
        return [address for address in addresses if address in self._for_phones]

    def _protocol(self) -> asyncio.Protocol:
        """As uvicorn makes one for each connection to the sockets that it started with."""
        make: Callable[..., asyncio.Protocol] = self.config.http_protocol_class
        return make(self.config, self.server_state, self.lifespan.state)

    def _hang_up_on_phones(self) -> None:
        for connection in list(self.server_state.connections):
            if connection.transport.get_extra_info("sockname")[0] != network.LOOPBACK:
                connection.transport.close()
