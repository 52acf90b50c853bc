"""A double click, with a stand-in for the server. tools/unpacked.py runs the real one."""

import socket

import pytest

from scathe.cli import launcher
from scathe.web.site import Site


@pytest.fixture
def busy(monkeypatch):
    """Another program has the usual port."""
    with socket.create_server(("127.0.0.1", 0)) as other:
        monkeypatch.setattr(launcher, "_PORTS", [other.getsockname()[1]])
        yield other.getsockname()[1]


def test_a_second_double_click_opens_the_running_table(busy, tmp_path, monkeypatch):
    ports, opened = [], []

    def serve(flag, port):
        ports.append(int(port))
        with socket.create_server(("127.0.0.1", int(port))):
            launcher.launch(tmp_path)

    monkeypatch.setattr(launcher, "_serve", serve)
    monkeypatch.setattr("webbrowser.open", opened.append)
    for _ in range(2):  # once the table has ended, it is started anew
        launcher.launch(tmp_path)
    assert len(ports) == 2
    assert busy not in ports
    assert opened == [f"http://127.0.0.1:{p}{Site.at(tmp_path).master_path()}" for p in ports]
