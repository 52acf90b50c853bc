import io
import json
import shlex
from random import Random

import pytest

from scathe.cli.main import run


class Shell:
    """Runs `scathe` command lines in an empty folder."""

    def __init__(self, capsys, monkeypatch):
        self._capsys, self._monkeypatch = capsys, monkeypatch

    def _run(self, line, typed, status):
        self._monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        found = run(shlex.split(line))
        out, err = self._capsys.readouterr()
        assert found == status, err
        return out, err

    def __call__(self, line, typed=""):
        return self._run(line, typed, 0)[0]

    def json(self, line, typed=""):
        return json.loads(self(f"{line} --json", typed))

    def prompts(self, line, typed):
        return self._run(line, typed, 0)[1]

    def refusal(self, line, typed=""):
        out, err = self._run(line, typed, 2)
        assert out == ""
        return err

    def fighters(self, campaign):
        return {fighter["name"]: fighter for fighter in self.json(f"status {campaign}")["fighters"]}


@pytest.fixture(autouse=True)
def _same_dice(monkeypatch):
    """No test depends on luck: a command without --seed draws the same one in every run."""
    dice = Random(0)
    monkeypatch.setattr("scathe.dice.seeded.SystemRandom", lambda: dice)


@pytest.fixture
def shell(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    return Shell(capsys, monkeypatch)
