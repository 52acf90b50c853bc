"""Long work never holds up the table, short work, or the end of the server."""

import asyncio
import json
import os
import signal
import subprocess
import sys
import time
from functools import partial

import httpx
import pytest

from scathe.errors import BadInput
from scathe.services.table import Table
from scathe.web import jobs as scheduling
from scathe.web.jobs import Jobs
from tests.playing import example

ENDLESS = {"kind": "battle", "first": ["heroes"], "second": ["foes"], "runs": 10_000_000}


class Client:
    """A request, as far as the jobs know it."""

    def __init__(self):
        self.gone = asyncio.Event()

    async def receive(self):
        await self.gone.wait()
        return {"type": "http.disconnect"}


def deaf(progress):
    progress(0.5)
    time.sleep(600)


def attentive(progress):
    while True:
        progress(0.5)
        time.sleep(0.01)


def process_id(progress):
    return os.getpid()


def moment(progress):
    return time.monotonic_ns()


def with_jobs(scenario):
    async def run():
        jobs = Jobs()
        try:
            await asyncio.wait_for(scenario(jobs), 90)
        finally:
            await jobs.stop()

    asyncio.run(run())


async def under_way(jobs, key):
    await asyncio.sleep(0)
    while not jobs.find(key).progress:
        await asyncio.sleep(0.01)


def test_short_work_passes_any_amount_of_long_work():
    async def scenario(jobs):
        long = [asyncio.create_task(jobs.run(attentive, Client())) for _ in range(20)]
        await asyncio.sleep(0)
        assert await jobs.run(process_id, Client()) != os.getpid()
        assert not any(task.done() for task in long)
        await jobs.stop()
        faults = await asyncio.gather(*long, return_exceptions=True)
        assert {str(fault) for fault in faults} == {"the work was stopped"}

    with_jobs(scenario)


@pytest.mark.parametrize(("work", "keeps_its_process"), [(attentive, True), (deaf, False)])
def test_work_is_dropped_when_its_client_goes(monkeypatch, work, keeps_its_process):
    monkeypatch.setattr(scheduling, "OLDEST", 0)
    monkeypatch.setattr(scheduling, "NEWEST", 1)

    async def scenario(jobs):
        before, client = await jobs.run(process_id, Client()), Client()
        waiting = asyncio.create_task(jobs.run(work, client, "key"))
        await under_way(jobs, "key")
        client.gone.set()
        with pytest.raises(BadInput):
            await waiting
        await jobs.find("key").outcome
        assert (await jobs.run(process_id, Client()) == before) is keeps_its_process

    with_jobs(scenario)


def test_a_study_that_no_page_asks_about_is_dropped(monkeypatch):
    monkeypatch.setattr(scheduling, "PATIENCE_SECONDS", 0.05)

    async def scenario(jobs):
        job = jobs.start(attentive)
        assert not await jobs.ends_within(job, 0.2)
        assert (await job.outcome).faults

    with_jobs(scenario)


def test_requests_with_one_key_share_the_work_while_any_of_them_waits():
    async def scenario(jobs):
        leaving = Client()
        leaving.gone.set()
        run = partial(jobs.run, moment, key="odds")
        _, found = await asyncio.gather(run(leaving), run(Client()), return_exceptions=True)
        assert await run(Client()) == found != await jobs.run(moment, Client())

    with_jobs(scenario)


def test_the_table_answers_while_more_requests_wait_than_there_are_threads(served):
    served.open(example("oblivion"))
    headers = {"Authorization": f"Bearer {served.site.links.master}"}

    async def scenario():
        async with httpx.AsyncClient(base_url=served.origin, trust_env=False, timeout=60) as client:
            ask = partial(client.post, "/api/campaigns/night/study", headers=headers, json=ENDLESS)
            waiting = [asyncio.create_task(ask()) for _ in range(45)]
            await asyncio.sleep(1)
            assert (await client.get(served.base)).is_success
            assert not any(task.done() for task in waiting)
            for task in waiting:
                task.cancel()

    asyncio.run(scenario())
    assert served.send("forecast").is_success


@pytest.mark.skipif(sys.platform == "win32", reason="sends Ctrl-C to a process group")
def test_ctrl_c_ends_the_server_in_mid_work_without_a_traceback(tmp_path):
    Table.create(tmp_path / "night.scathe", example("oblivion"))
    command = ["-m", "scathe", "serve", "night.scathe", "--port", "0", "--no-browser", "--json"]
    with subprocess.Popen(
        [sys.executable, *command],
        cwd=tmp_path,
        env=os.environ | {"SCATHE_HOME": str(tmp_path)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as server:
        try:
            printed = ""
            while not printed.rstrip().endswith("}"):
                printed += server.stdout.readline() or "}"
            base = json.loads(printed)["game_master"]
            with httpx.Client(base_url=base, trust_env=False, timeout=60) as client:
                job = client.post("lab/start", data=ENDLESS).json()["job"]
                while not client.get(job).json()["progress"]:
                    pass
                client.post("lab/start", data=ENDLESS)  # its process is just starting up
            os.killpg(server.pid, signal.SIGINT)
            assert "Traceback" not in server.communicate(timeout=30)[1]
        finally:
            server.kill()
    assert server.returncode == 0
