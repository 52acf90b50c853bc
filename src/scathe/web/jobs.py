"""Long work, in other processes, so that it never holds up the table.

Requests wait for a job on the event loop, and a job that nobody waits for is dropped. The oldest
jobs run, so that long work ends, and so do the newest, so that short work never queues behind it.
Any between them stand back, and begin afresh when their turn comes.
"""

import asyncio
import secrets
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import Any

from starlette.requests import Request

from scathe.web.campaigns import NotFound
from scathe.web.workers import GRACE_SECONDS, Outcome, Work, Worker

OLDEST, NEWEST = 3, 2
IDLE_WORKERS = 2
RESULTS_KEPT = 256
PATIENCE_SECONDS = 10.0  # for a page to ask again how far its job is


class Job:
    def __init__(self, key: Hashable, work: Work, patience: float) -> None:
        self.key, self.work, self.patience = key, work, patience
        self.outcome: asyncio.Future[Outcome] = asyncio.get_running_loop().create_future()
        self.attempt: asyncio.Task[None] | None = None
        self.worker: Worker | None = None
        self.waiters = 0
        self.expiry: asyncio.TimerHandle | None = None

    @property
    def progress(self) -> float:
        return self.worker.progress if self.worker else 0.0


class Jobs:
    """To be used from the event loop only."""

    def __init__(self) -> None:
        self._known: dict[Hashable, Job] = {}
        self._unfinished: list[Job] = []
        self._places = asyncio.Semaphore(OLDEST + NEWEST)
        self._idle: list[Worker] = []
        self._busy: set[Worker] = set()
        self._is_stopped = False

    async def run(self, work: Work, request: Request, key: Hashable = None) -> Any:
        """The result, unless the client goes away first. Raises what the work raised.

        Requests with the same `key` share one job, and its result is kept.
        """
        job = self._known.get(key)
        if job is None or (job.outcome.done() and job.outcome.result().value is None):
            job = self._add(Job(key, work, patience=0))
        return await self.result(job, request)

    def start(self, work: Work) -> Job:
        """Work that a page follows under the job's key. It lasts as long as the page asks."""
        job = self._add(Job(secrets.token_urlsafe(8), work, PATIENCE_SECONDS))
        self._expire_later(job)
        return job

    def find(self, key: str) -> Job:
        if (job := self._known.get(key)) is None:
            raise NotFound("this result is no longer kept; work it out again")
        return job

    async def ends_within(self, job: Job, seconds: float) -> bool:
        with self._awaited(job):
            await asyncio.wait([job.outcome], timeout=seconds)
        return job.outcome.done()

    async def result(self, job: Job, request: Request) -> Any:
        gone = asyncio.create_task(_disconnection(request))
        either: list[asyncio.Future[Any]] = [job.outcome, gone]
        try:
            with self._awaited(job):
                await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        finally:
            gone.cancel()
        return (job.outcome.result() if job.outcome.done() else Outcome.stopped()).unwrap()

    def cancel(self, job: Job) -> None:
        _stand_back(job)
        self._finish(job, Outcome.stopped())

    async def stop(self) -> None:
        """For good. Whoever waits is told."""
        self._is_stopped = True
        attempts = [job.attempt for job in self._unfinished if job.attempt]
        for job in list(self._unfinished):
            self.cancel(job)
        if attempts:
            await asyncio.wait(attempts, timeout=GRACE_SECONDS)
        for worker in (*self._idle, *self._busy):
            worker.kill()

    def _add(self, job: Job) -> Job:
        if job.key is not None:
            self._known[job.key] = job
            finished = [key for key, known in self._known.items() if known.outcome.done()]
            for key in finished[:-RESULTS_KEPT]:
                del self._known[key]
        self._unfinished.append(job)
        if self._is_stopped:
            self.cancel(job)
        self._schedule()
        return job

    def _finish(self, job: Job, outcome: Outcome) -> None:
        if not job.outcome.done():
            job.outcome.set_result(outcome)
            self._unfinished.remove(job)
            self._schedule()

    def _schedule(self) -> None:
        standing_back = self._unfinished[OLDEST:-NEWEST]
        for job in self._unfinished:
            if job in standing_back:
                _stand_back(job)
            elif job.attempt is None:
                job.attempt = asyncio.create_task(self._attempt(job))

    async def _attempt(self, job: Job) -> None:
        try:
            async with self._places:
                with self._worker() as job.worker:
                    outcome = await job.worker.do(job.work)
        except Exception as error:  # no process could be started, or the work cannot be pickled
            outcome = Outcome(crash=repr(error))
        job.attempt = job.worker = None
        self._finish(job, outcome)

    @contextmanager
    def _worker(self) -> Iterator[Worker]:
        self._idle = [worker for worker in self._idle if worker.is_alive]
        worker = self._idle.pop() if self._idle else Worker()
        self._busy.add(worker)
        try:
            yield worker
        finally:
            self._busy.remove(worker)
            if len(self._idle) < IDLE_WORKERS or self._unfinished[1:]:
                self._idle.append(worker)
            else:
                worker.kill()

    @contextmanager
    def _awaited(self, job: Job) -> Iterator[None]:
        job.waiters += 1
        if job.expiry:
            job.expiry.cancel()
        try:
            yield
        finally:
            job.waiters -= 1
            if not job.waiters:
                self._expire_later(job)

    def _expire_later(self, job: Job) -> None:
        job.expiry = asyncio.get_running_loop().call_later(job.patience, self.cancel, job)


def _stand_back(job: Job) -> None:
    if job.attempt:
        job.attempt.cancel()
    job.attempt = job.worker = None


async def _disconnection(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
