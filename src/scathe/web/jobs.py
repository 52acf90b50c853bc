"""Long work, in other processes, so that it never holds up the table."""

import multiprocessing
import os
import secrets
import signal
import sys
import threading
from collections.abc import Callable, MutableSequence
from concurrent.futures import BrokenExecutor, CancelledError, Future, ProcessPoolExecutor
from dataclasses import dataclass
from typing import Any, cast

from scathe.errors import BadInput, Faults, ScatheError
from scathe.odds.results import Progress
from scathe.web.campaigns import NotFound

WORKERS = 2
SLOTS = 256  # so many jobs are remembered

Work = Callable[[Progress], object]
"""Must be picklable, as must its result."""

# Two numbers for each slot, in memory that the workers share: the share done, and whether to stop.
_shared: MutableSequence[float] = []


@dataclass(frozen=True)
class Job:
    id: str
    slot: int
    future: Future[Any]

    def result(self) -> Any:
        """Waits for it, and raises what it raised."""
        try:
            result, faults = self.future.result()
        except (CancelledError, BrokenExecutor):
            raise BadInput("the work was stopped") from None
        if faults:
            raise Faults(faults)
        return result


class Jobs:
    def __init__(self) -> None:
        self._context = multiprocessing.get_context("spawn")
        self._shared = cast(MutableSequence[float], self._context.RawArray("d", 2 * SLOTS))
        self._jobs: dict[str, Job] = {}
        self._pool: ProcessPoolExecutor | None = None
        self._lock = threading.Lock()

    def start(self, work: Work) -> Job:
        with self._lock:
            slot = self._free_slot()
            self._shared[2 * slot] = self._shared[2 * slot + 1] = 0
            try:
                future = self._workers().submit(_run, work, slot)
            except BrokenExecutor:  # a worker was killed
                self._pool = None
                future = self._workers().submit(_run, work, slot)
            job = Job(secrets.token_urlsafe(8), slot, future)
            self._jobs[job.id] = job
            return job

    def find(self, job_id: str) -> Job:
        if (job := self._jobs.get(job_id)) is None:
            raise NotFound("this result is no longer kept; work it out again")
        return job

    def progress(self, job: Job) -> float:
        return self._shared[2 * job.slot]

    def cancel(self, job: Job) -> None:
        job.future.cancel()
        self._shared[2 * job.slot + 1] = 1

    def stop(self) -> None:
        for job in list(self._jobs.values()):
            self.cancel(job)
        if self._pool:
            self._pool.shutdown()
            self._pool = None

    def _free_slot(self) -> int:
        if len(self._jobs) < SLOTS:
            return len(self._jobs)
        oldest = next((job for job in self._jobs.values() if job.future.done()), None)
        if oldest is None:
            raise BadInput("too much work is waiting; try again in a moment")
        return self._jobs.pop(oldest.id).slot

    def _workers(self) -> ProcessPoolExecutor:
        if self._pool is None:
            self._pool = ProcessPoolExecutor(WORKERS, self._context, _settle_in, (self._shared,))
        return self._pool


def _settle_in(shared: MutableSequence[float]) -> None:
    """A worker yields to the table, leaves Ctrl-C to the server, and does not outlive it."""
    global _shared
    _shared = shared
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(10)
    threading.Thread(target=_end_with_server, daemon=True).start()


def _end_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


def _run(work: Work, slot: int) -> tuple[object, list[BadInput]]:
    """Gives the result or else the faults, copied, as not every kind of error can be pickled."""

    def progress(done: float) -> None:
        if _shared[2 * slot + 1]:
            raise BadInput("the work was stopped")
        _shared[2 * slot] = done

    try:
        progress(0)
        return work(progress), []
    except ScatheError as error:
        faults = [BadInput("") for _ in error.faults]
        for copy, fault in zip(faults, error.faults, strict=True):
            copy.cause, copy.place, copy.path = fault.cause, fault.place, fault.path
        return None, faults
