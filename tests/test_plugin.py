"""A fifth system, of which Scathe knows nothing but its entry point, gets the whole product."""

import json
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest
from pypdf import PdfReader

import scathe
from scathe.cli.main import run
from tests.web.serving import serving


def test_scathe_does_not_mention_it():
    sources = Path(scathe.__file__).parent.rglob("*.py")
    assert [path for path in sources if '"brawl"' in path.read_text("utf-8")] == []


def test_it_has_spreadsheets_a_command_line_odds_a_sheet_and_the_web_table(
    tmp_path, monkeypatch, capsys
):
    def shell(line):
        assert run([*line.split(), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    monkeypatch.chdir(tmp_path)
    Path("inn.csv").write_text("Name;HP;Skill;Damage\nAda;1;10;1d4\nBo;1;5;1d4\nCy;9;5;1d4\n")
    shell("new inn.scathe --from inn.csv --rules brawl")
    hit = shell("attack inn.scathe Ada Cy --roll attack=10 --roll damage=3")
    assert hit["fighters"][2]["hit_points_left"] == 6

    # Ada strikes first and hits with 1/2; both miss with 1/2 * 3/4.
    assert shell("duel inn.scathe Ada Bo")["wins"]["Ada"] == pytest.approx(1 / 2 / (1 - 3 / 8))

    shell("sheet inn.scathe -o inn.pdf")
    assert "6 hit points left" in PdfReader("inn.pdf").pages[2].extract_text()

    with serving(tmp_path / "home") as served:
        served.site.campaigns.named = tmp_path / "inn.scathe"
        with build_opener(ProxyHandler({})).open(served.site.master_link()) as page:
            assert "Hit points" in page.read().decode()
