import json

import pytest
from pypdf import PdfReader

from scathe.cli.main import run
from tests.storing import files, new_table

ROSTER = """
[[fighter]]
name = "Jörg"
KO = 15
LeP = 34

[[fighter]]
name = "Ork"
side = "foes"
count = 3
KO = 14
LeP = 30
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "party.toml").write_text(ROSTER, "utf-8")
    new_table(tmp_path / "night.scathe", scratches=3)
    return tmp_path


def sheet(line):
    return run(["sheet", "--lang", "en", *line.split()])


def texts(file):
    return [page.extract_text() for page in PdfReader(file).pages]


def test_a_roster_gives_a_page_a_fighter_in_a_pdf_of_its_own_name(capsys):
    assert sheet("party.toml --rules hv --json") == 0
    names = ["Jörg", "Ork 1", "Ork 2", "Ork 3"]
    assert json.loads(capsys.readouterr().out) == {"file": "party.pdf", "fighters": names}
    assert [text.splitlines()[0] for text in texts("party.pdf")] == names


def test_the_flags_choose_fighters_form_and_options():
    flags = "-f foes --compact --paper Letter --set tracking=life-points"
    assert sheet(f"party.toml --rules hv -o foes.pdf {flags}") == 0
    (page,) = texts("foes.pdf")
    assert ("Ork 3" in page, "Jörg" in page, "plain DSA" in page) == (True, False, True)
    assert PdfReader("foes.pdf").pages[0].mediabox.width == 612


def test_a_campaign_gives_the_present_harm_and_an_older_pdf_is_replaced():
    assert sheet("night.scathe -o out.pdf -f greta") == 0
    assert "9997 / 10000" in texts("out.pdf")[0]
    assert sheet("night.scathe -o out.pdf -f greta --blank") == 0
    assert "9997" not in texts("out.pdf")[0]


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("party.toml", "never overwritten"),
        ("night.scathe", "never overwritten"),
        ("night.scathe.backups", "a folder"),
        (".", "a folder"),
        ("nowhere/out.pdf", "its folder does not exist"),
    ],
)
def test_a_bad_output_is_named_and_nothing_is_written(folder, capsys, output, cause):
    before = files(folder)
    assert sheet(f"party.toml --rules hv -o {output}") == 2
    refusal = capsys.readouterr().err
    assert refusal.startswith(output)
    assert cause in refusal
    assert files(folder) == before
