"""A process that does one piece of work after another, and can be called off at any moment."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator, MutableSequence, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from typing import Any, NamedTuple, cast

from scathe.errors import BadInput, Faults, ScatheError
from scathe.odds.results import Progress

GRACE_SECONDS = 0.5  # work that does not notice by then that it is called off loses its process

Work = Callable[[Progress], object]
"""Must be picklable, as must its result. It may be broken off and begun again."""

# The places in the memory that a worker shares with the server.
_DONE, _CALLED_OFF = range(2)
_NOT_BEGUN = -1.0


class Outcome(NamedTuple):
    """Errors are copied, as not every kind can be pickled."""

    value: object = None
    faults: Sequence[BadInput] = ()
    crash: str = ""

    @classmethod
    def stopped(cls) -> "Outcome":
        return cls(faults=[BadInput("the work was stopped")])

    def unwrap(self) -> Any:
        if self.crash:
            raise RuntimeError(self.crash)
        if self.faults:
            raise Faults(self.faults)
        return self.value


class Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._shared = cast(MutableSequence[float], context.RawArray("d", 2))
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end, self._shared))
        self._listener = ThreadPoolExecutor(1)  # on Windows, an event loop cannot wait for a pipe
        with far_end, _deaf_to_ctrl_c():
            self._process.start()

    @property
    def is_alive(self) -> bool:
        return self._process.is_alive()

    @property
    def progress(self) -> float:
        return max(0.0, self._shared[_DONE])

    async def do(self, work: Work) -> Outcome:
        """If this is cancelled, it ends once the worker is free again, or dead."""
        self._shared[_DONE], self._shared[_CALLED_OFF] = _NOT_BEGUN, False
        answer = asyncio.wrap_future(self._listener.submit(self._exchange, work))
        try:
            return await asyncio.shield(answer)
        finally:
            self._shared[_CALLED_OFF] = True
            while not answer.done():
                had_begun = self._shared[_DONE] != _NOT_BEGUN  # else it is still starting up
                await asyncio.wait([answer], timeout=GRACE_SECONDS)
                if had_begun and not answer.done():
                    self.kill()

    def kill(self) -> None:
        if sys.platform != "win32" and self._process.pid and self.is_alive:
            with suppress(OSError):  # a simulation may have processes of its own
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.join()

    def _exchange(self, work: Work) -> Outcome:
        try:
            self._pipe.send(work)
            return cast(Outcome, self._pipe.recv())
        except (EOFError, OSError):
            return Outcome.stopped()


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A process inherits this, so that it prints no traceback even while it starts up."""
    if sys.platform == "win32":
        yield
    else:
        resource_tracker.ensure_running()  # which would lift the block
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: Connection, shared: MutableSequence[float]) -> None:
    """A worker yields to the table, leaves Ctrl-C to the server, and does not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(10)
        os.setpgrp()
    threading.Thread(target=_end_with_server, daemon=True).start()

    def progress(done: float) -> None:
        if shared[_CALLED_OFF]:
            raise BadInput("the work was stopped")
        shared[_DONE] = done

    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send(_outcome(pipe.recv(), progress))


def _end_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        if sys.platform != "win32":
            os.killpg(os.getpid(), signal.SIGKILL)
        os._exit(0)


def _outcome(work: Work, progress: Progress) -> Outcome:
    try:
        progress(0)
        return Outcome(work(progress))
    except ScatheError as error:
        faults = [BadInput("") for _ in error.faults]
        for copy, fault in zip(faults, error.faults, strict=True):
            copy.cause, copy.place, copy.path = fault.cause, fault.place, fault.path
        return Outcome(faults=faults)
    except Exception:
        return Outcome(crash=traceback.format_exc())
