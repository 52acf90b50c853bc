"""What every request must pass, and the headers that every answer carries."""

import ipaddress
import socket
from collections.abc import Callable

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from scathe import limits
from scathe.errors import BadInput, ScatheError

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "font-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class CrossSite(ScatheError):
    """The request comes from another site, or is addressed to one."""


class RequestTooLarge(BadInput):
    def __init__(self) -> None:
        super().__init__(
            "past the limit of {limit} MB for a request", limit=limits.FILE_BYTES // 1_000_000
        )


class Guard:
    def __init__(
        self,
        app: ASGIApp,
        lan: Callable[[], bool],
        refusal: Callable[[Request, ScatheError], Response],
    ) -> None:
        self.app, self.lan, self.refusal = app, lan, refusal
        machine = socket.gethostname().lower()
        self.names = {machine, f"{machine}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                is_public = scope["path"].startswith("/static/")
                headers["Cache-Control"] = "no-cache" if is_public else "no-store"
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        request = Request(scope, receive)
        try:
            self._check(request)
            arrived = [await _whole_body(request.headers, receive)]
        except ScatheError as error:
            return await self.refusal(request, error)(scope, receive, send_guarded)

        async def replay() -> Message:
            return arrived.pop() if arrived else await receive()

        return await self.app(scope, replay, send_guarded)

    def _check(self, request: Request) -> None:
        if is_from_elsewhere(request) and not self.lan():
            raise CrossSite("only the game master's computer can connect at present")
        method, headers = request.method, request.headers
        host = headers.get("host", "").lower()
        is_followed_link = method == "GET" and headers.get("sec-fetch-mode") == "navigate"
        is_own_site = headers.get("sec-fetch-site", "none") in ("none", "same-origin")
        is_own_origin = headers.get("origin", f"http://{host}").lower() == f"http://{host}"
        if not (self._is_own(host) and is_own_origin and (is_own_site or is_followed_link)):
            raise CrossSite("requests from other sites are refused")

    def _is_own(self, host: str) -> bool:
        """Another site can point its own name at this machine, but cannot own a bare address."""
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        try:
            return ipaddress.ip_address(name).is_loopback or self.lan()
        except ValueError:
            return name == "localhost" or (self.lan() and name in self.names)


def is_from_elsewhere(request: Request) -> bool:
    """Whether it comes from another device."""
    try:
        return not ipaddress.ip_address(request.client.host if request.client else "").is_loopback
    except ValueError:
        return False


async def _whole_body(headers: Headers, receive: Receive) -> Message:
    """Counts what arrives, as the stated length may be absent or untrue."""
    stated = headers.get("content-length", "0")
    if not stated.isdecimal() or len(stated) > 18 or int(stated) > limits.FILE_BYTES:
        raise RequestTooLarge
    body = bytearray()
    while (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")
        if len(body) > limits.FILE_BYTES:
            raise RequestTooLarge
        if not message.get("more_body"):
            return {"type": "http.request", "body": bytes(body)}
    return message
