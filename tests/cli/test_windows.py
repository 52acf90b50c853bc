"""What Windows' shells do to a command, imitated."""

import io
import json
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from scathe.cli import main
from tests.filing import helden, saved_hero


def test_patterns_and_the_home_folder_are_expanded_where_the_shell_does_not(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in ("b.xml", "a.xml", "SL"):
        Path(name).touch()
    typed, passed = ["*.xml", "~/a.*", "[St]L", "*", "~Ork", "*.csv"], []
    windows = SimpleNamespace(platform="win32", argv=["scathe", *typed], exit=lambda status: None)
    windows.stdout = windows.stderr = None
    monkeypatch.setattr(main, "sys", windows)
    monkeypatch.setattr(main, "run", passed.extend)
    monkeypatch.setattr(main, "_tune_process", lambda: None)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    main.main()
    assert passed[:2] + passed[3:] == ["a.xml", "b.xml", *typed[2:]]
    assert Path(passed[2]) == tmp_path / "a.xml"


def test_json_survives_a_pipe_that_is_decoded_by_a_dos_code_page(shell):
    Path("a.xml").write_text(helden(saved_hero("Jörg Łoś")), "utf-8")
    piped = shell("show a.xml --json").encode().decode("cp850")
    assert json.loads(piped)["fighters"][0]["name"] == "Jörg Łoś"


def test_the_completion_script_gets_no_carriage_returns(monkeypatch):
    written = io.BytesIO()
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(written, "utf-8", newline="\r\n"))
    assert main.run(["completion", "bash"]) == 0
    assert b"\n" in written.getvalue()
    assert b"\r" not in written.getvalue()


@pytest.mark.skipif(not os.path.lexists("/dev/full"), reason="there is no device that is full")
def test_output_to_a_full_disk_is_no_crash():
    with Path("/dev/full").open("wb") as full:
        command = [sys.executable, "-m", "scathe", "--version"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
