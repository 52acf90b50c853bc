"""A player's link that sends too much is slowed, before any work is done for it."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable

from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from scathe import limits
from scathe.errors import BadInput, ScatheError

LONGEST_WAIT = 1  # seconds; a request that would have to wait longer is refused


class TooFast(ScatheError):
    """A link is past one of its limits."""


class Pace:
    """Each request uses up a share of a second. A link may be a burst ahead of the clock."""

    def __init__(self) -> None:
        self._used_until: dict[str, float] = {}

    def wait(self, token: str, now: float) -> float:
        share = 1 / limits.PLAYER_REQUESTS
        until = max(now, self._used_until.get(token, now)) + share
        wait = until - now - limits.PLAYER_BURST * share
        if wait > LONGEST_WAIT:
            raise TooFast(
                "past the limit of {limit} requests a second for one link; wait a moment",
                limit=limits.PLAYER_REQUESTS,
            )
        self._used_until = {t: used for t, used in self._used_until.items() if used > now}
        self._used_until[token] = until
        return max(0, wait)


class Throttle:
    """It stands behind the guard, which hands on a body in one piece."""

    def __init__(self, app: ASGIApp, refusal: Callable[[Request, ScatheError], Response]) -> None:
        self.app, self.refusal, self.pace = app, refusal, Pace()
        self._open = Counter[str]()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or (token := _players_token(Request(scope))) is None:
            return await self.app(scope, receive, send)
        arrived = [await receive()]
        try:
            await asyncio.sleep(self.pace.wait(token, time.monotonic()))
            if self._open[token] >= limits.PLAYER_PAGES:
                raise TooFast(
                    "past the limit of {limit} open pages for one link", limit=limits.PLAYER_PAGES
                )
            if len(arrived[0].get("body", b"")) > limits.PLAYER_BYTES:
                raise BadInput("past the limit of {limit} bytes", limit=limits.PLAYER_BYTES)
        except ScatheError as error:
            answer = self.refusal(Request(scope), error)
            if isinstance(error, TooFast):
                answer.headers["Retry-After"] = str(LONGEST_WAIT)
            return await answer(scope, receive, send)

        async def replay() -> Message:
            return arrived.pop() if arrived else await receive()

        self._open[token] += 1
        try:
            return await self.app(scope, replay, send)
        finally:
            self._open -= Counter([token])


def _players_token(request: Request) -> str | None:
    path: str = request.scope["path"]
    if path.startswith("/p/"):
        return path.split("/")[2]
    if path.startswith("/api/view"):
        return request.headers.get("authorization", "").partition(" ")[2].strip()
    return None
