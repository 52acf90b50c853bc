"""A simulation in batches, on one core or several.

Each batch has its own random numbers, made from the seed and its place, and the batches are added
up in order. So the result does not depend on who works out which.
"""

import os
import signal
import threading
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import cache, partial
from math import ceil

import numpy as np

from scathe.errors import ScatheError
from scathe.odds.battle import Batch, Tables
from scathe.odds.contest import Contest, Forgetting
from scathe.odds.results import Progress, Sampling, unwatched
from scathe.odds.tally import Tally, side_numbers
from scathe.rules.registry import load_system

MOST_FIGHTS_IN_BATCH = 32_768
_MOST_CELLS, _MOST_PAIRS = 2**18, 2**24  # fighters and pairs of fighters, in all fights of a batch
# A further process must start and fill its own tables, which pays only with this many batches.
_BATCHES_PER_CORE = 3
_MOST_CORES = 8
_SECONDS_BETWEEN_REPORTS = 0.1

_Job = tuple[int, int, int]  # the seed, a batch's place, and its number of fights


def batch_size(contest: Contest, runs: int = 0) -> int:
    """The last few fights of a batch are dear, so a long run takes batches of twice the size."""
    rows = len(contest.contenders)
    size = min(MOST_FIGHTS_IN_BATCH, _MOST_CELLS // rows)
    return min(size * (2 if runs >= 2 * _MOST_CORES * size else 1), _MOST_PAIRS // rows**2)


def simulate(
    tables: Tables, contest: Contest, sampling: Sampling, cores: int | None, progress: Progress
) -> Tally:
    size = batch_size(contest, sampling.runs)
    starts = enumerate(range(0, sampling.runs, size))
    jobs = [(sampling.seed, place, min(size, sampling.runs - start)) for place, start in starts]
    if cores is None:
        worthwhile = ceil(sampling.runs / batch_size(contest)) // _BATCHES_PER_CORE
        cores = min(os.cpu_count() or 1, _MOST_CORES, worthwhile)
    tally, done = Tally(side_numbers(contest)), 0

    def report(share: float) -> None:
        progress(min(1, (done + share * min(size, sampling.runs - done)) / sampling.runs))

    if (cores := min(cores, len(jobs))) > 1:
        batches = _in_parallel(tables, contest, jobs, cores, report)
    else:
        batches = (_fight(tables, contest, job, report) for job in jobs)
    with closing(batches):
        for (_, _, fights), batch in zip(jobs, batches, strict=True):
            tally += batch
            done += fights
    return tally


def _fight(tables: Tables, contest: Contest, job: _Job, progress: Progress) -> Tally:
    seed, place, fights = job
    random = np.random.Generator(np.random.PCG64([place, seed]))
    return Batch(tables, contest, fights, random).fight(progress)


def _in_parallel(
    tables: Tables, contest: Contest, jobs: Sequence[_Job], cores: int, progress: Progress
) -> Generator[Tally, None, None]:
    import multiprocessing

    with _deaf_to_interrupts():
        pool = multiprocessing.get_context("spawn").Pool(cores)
    with pool:
        results = pool.imap(partial(_work, tables.system.id, tables.forgetting, contest), jobs)
        for job in jobs:
            while True:
                progress(0)
                with suppress(multiprocessing.TimeoutError):
                    tally = results.next(_SECONDS_BETWEEN_REPORTS)
                    break
            yield tally or _fight(tables, contest, job, progress)


@contextmanager
def _deaf_to_interrupts() -> Iterator[None]:
    """Processes started meanwhile ignore Ctrl-C from their first moment; we end them ourselves."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


@cache
def _tables_of(system_id: str, forgetting: Forgetting) -> Tables:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    return Tables(load_system(system_id), forgetting)


def _work(system_id: str, forgetting: Forgetting, contest: Contest, job: _Job) -> Tally | None:
    """None for a refusal: the caller meets it again, where it knows the fighters' names."""
    try:
        return _fight(_tables_of(system_id, forgetting), contest, job, unwatched)
    except ScatheError:
        return None
