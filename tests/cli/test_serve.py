"""`scathe serve`, as a process."""

import os
import signal
import socket
import subprocess
import sys

import httpx
import pytest

from scathe.cli.main import run
from scathe.services.table import Table
from tests.playing import example


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("SCATHE_HOME", str(tmp_path / "home"))


@pytest.mark.skipif(os.name == "nt", reason="Ctrl-C cannot be sent to one process on Windows")
def test_it_prints_both_links_and_stops_cleanly_with_a_phone_connected(tmp_path):
    path = Table.create(tmp_path / "night.scathe", example("brawl")).path
    line = [sys.executable, "-m", "scathe", "serve", path, "--port", "0", "--no-browser"]
    with subprocess.Popen(
        line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            master, players = (server.stdout.readline().split()[-1] for _ in range(2))
            with httpx.Client(trust_env=False, timeout=60) as client:
                assert master.startswith("http://127.0.0.1:")
                assert "data-post" in client.get(master).text
                assert "data-post" not in client.get(players).text
                with client.stream("GET", players + "events") as events:
                    server.send_signal(signal.SIGINT)
                    events.read()
            assert server.wait(60) == 0
            assert "Traceback" not in server.stderr.read()
        finally:
            server.kill()


def test_it_says_so_if_the_port_is_taken(capsys):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert run(["serve", "--port", str(port), "--no-browser", "--lang", "en"]) == 2
    assert f"port {port} is taken" in capsys.readouterr().err


def test_it_names_a_campaign_that_is_not_there(tmp_path, capsys):
    assert run(["serve", str(tmp_path / "lost.scathe"), "--no-browser"]) == 2
    assert "lost.scathe" in capsys.readouterr().err
