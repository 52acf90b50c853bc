"""Server-sent events: open pages follow a campaign, whichever program changes it."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from starlette.concurrency import run_in_threadpool
from starlette.responses import StreamingResponse

from scathe.files.store import Version
from scathe.web.campaigns import NotFound
from scathe.web.versions import Versions

T = TypeVar("T")

POLL_SECONDS = 0.25
HEAD_START = 0.06  # seconds in which the game master's page is drawn, before all phones are
BEAT_SECONDS = 5  # live.js gives up on a stream that misses two


class Moment:
    """The time between two changes. What is worked out within it is shared by all pages."""

    def __init__(self, versions: Versions, head_start: float = 0) -> None:
        self._phones_from = time.monotonic() + head_start
        self.over, self._versions = asyncio.Event(), versions
        self.watched: dict[Path, Version | None] = {}
        self._work: dict[Hashable, asyncio.Future[Any]] = {}

    async def once(self, work: Callable[..., T], *arguments: Hashable) -> T:
        key = (work, *arguments)
        if key not in self._work:
            self._work[key] = asyncio.ensure_future(run_in_threadpool(work, *arguments))
        done: T = await asyncio.shield(self._work[key])
        return done

    async def after_the_screen(self) -> None:
        await asyncio.sleep(max(0, self._phones_from - time.monotonic()))

    async def watch(self, path: Path) -> Version | None:
        """The moment is over once the file has another."""
        return self.watched.setdefault(path, await self.once(self._versions.current, path))


class Broadcast:
    def __init__(self, versions: Versions) -> None:
        self._versions, self._moment = versions, Moment(versions)
        self._is_closed = False

    async def announce(self, head_start: float = 0) -> None:
        """Has every stream look again; those of the phones only after the `head_start`."""
        past, self._moment = self._moment, Moment(self._versions, head_start)
        past.over.set()

    async def close(self) -> None:
        self._is_closed = True
        await self.announce()

    async def poll(self) -> None:
        """Notices what the command line changes."""
        while True:
            await asyncio.sleep(POLL_SECONDS)
            await self._catch_up()

    async def _catch_up(self) -> None:
        for path, known in list(self._moment.watched.items()):
            if await run_in_threadpool(self._versions.current, path) != known:
                return await self.announce()
        return None

    def stream(self, view: Callable[[Moment], Awaitable[object]]) -> StreamingResponse:
        """Sends the view at once, and then whenever it differs, until it raises `NotFound`."""
        return StreamingResponse(self._events(view), media_type="text/event-stream")

    async def _events(self, view: Callable[[Moment], Awaitable[object]]) -> AsyncIterator[str]:
        # Beats keep their own time, so that their rhythm tells nothing of unseen changes.
        sent, next_beat = "", time.monotonic() + BEAT_SECONDS
        await self._catch_up()
        while not self._is_closed:
            moment = self._moment
            try:
                event = _event("view", await view(moment))
            except NotFound:
                yield _event("gone", None)
                return
            if event != sent:
                yield (sent := event)
            with suppress(TimeoutError):
                await asyncio.wait_for(moment.over.wait(), next_beat - time.monotonic())
            if time.monotonic() >= next_beat:
                next_beat = time.monotonic() + BEAT_SECONDS
                yield _event("beat", None)


def _event(name: str, data: object) -> str:
    return f"event: {name}\ndata: {json.dumps(data, ensure_ascii=False)}\n\n"
