"""The designer's commands, as they are typed."""

import csv
import re
import shlex
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from matplotlib.font_manager import FontProperties
from pypdf import PdfReader

from benchmarks.duel import ROSTER
from scathe.cli.main import run
from scathe.odds.battle import Batch

NAMES = ["Jörg Weißdorn", "Éloïse d’Œuvre", "Ork <Chef> & Söhne", "=1+1", "#panic()", "_$x^$ [red]"]
SIXTEEN = "monitor_boxes=16 wound_steps=2,6,10"


@pytest.fixture(autouse=True)
def _rosters(shell):
    shutil.copy(ROSTER, "duel.toml")
    write_roster("brawl.toml", ("Ann", "left", 10), ("Big Bob", "right", 5))


def write_roster(path, *fighters):
    """Each has one hit point, and hits with a chance of skill / 20."""
    tables = (
        f"[[fighter]]\nname = '{name}'\nside = '{side}'\nhit_points = 1\nskill = {skill}\n"
        for name, side, skill in fighters
    )
    Path(path).write_text('rules = "brawl"\n' + "".join(tables), "utf-8")


def rows(path, delimiter=","):
    lines = Path(path).read_text("utf-8-sig").splitlines()
    return list(csv.DictReader(lines, delimiter=delimiter))


def squeezed(words):
    return " ".join(words.split())


def ann_wins(own, other):
    """With the higher skill, she strikes first."""
    return own / 20 / (1 - (1 - own / 20) * (1 - other / 20))


def test_odds_show_percentages_fractions_and_bars(shell):
    words = squeezed(shell("odds brawl.toml ann 'big bob' --modifier 5"))
    assert "miss 25.0 % 1/4 ███████▌" in words
    found = shell.json("odds brawl.toml Ann 'Big Bob' --roll attack=3")
    assert (found["out_of_fight"], found["fractions"]["mean_harm"]) == (1, "5/2")


def test_a_duel_has_the_fixed_keys(shell):
    found = shell.json("duel duel.toml mira ork --set monitor_boxes=16 --set wound_steps=2,6,10")
    assert found["wins"] == pytest.approx(
        {"Mira": 0.213012248483, "Ork": 0.782514065453}, abs=1e-11
    )
    assert (found["exact"], found["stalemate"]) == (True, 0)
    assert found["both_down"] == pytest.approx(0.004473686064, abs=1e-11)
    assert found["mean_rounds"] == pytest.approx(7.788915353291, abs=1e-10)


def test_a_campaign_counts_with_its_present_wounds(shell):
    shell("new saga.scathe --from duel.toml")
    shell("start saga.scathe --seed 1")
    assert shell.json("duel saga.scathe Mira Ork")["wins"]["Mira"] == pytest.approx(0.282103714394)
    shell("damage saga.scathe Ork 6 --seed 1")
    assert shell.json("duel saga.scathe Mira Ork")["wins"]["Mira"] > 0.8
    shell("damage saga.scathe Ork 4 --seed 1")
    assert "Ork is dying" in shell.refusal("duel saga.scathe Mira Ork")


def test_a_simulation_states_runs_seed_interval_and_tactic(shell):
    words = squeezed(shell("battle brawl.toml --runs 2000 --seed 7"))
    assert re.search(r"Win for left \d\d\.\d % \d\d\.\d–\d\d\.\d", words)
    assert all(part in words for part in ("2,000 runs", "seed 7", "Tactic: One attack a round."))
    found = shell.json("battle brawl.toml --runs 2000 --seed 7")
    assert (found["runs"], found["seed"], list(found["wins"])) == (2000, 7, ["left", "right"])
    low, high = found["intervals"]["wins"]["left"]
    assert low < found["wins"]["left"] < high
    assert found == shell.json("battle brawl.toml --runs 2000 --seed 7")


@pytest.mark.parametrize("runs", [1, 10, 5000])
def test_a_simulation_never_claims_that_anything_is_impossible_or_certain(shell, runs):
    write_roster("uneven.toml", ("Ann", "left", 20), ("Bob", "right", 0))
    words = squeezed(shell(f"duel uneven.toml Ann Bob --simulate --runs {runs} --seed 1"))
    assert not re.search(r"(?<![\d.])(0|100)(\.0)? %", words)
    assert "Ann wins >" in words


def test_only_the_impossible_is_shown_as_an_exact_0(shell):
    words = squeezed(shell("sweep duel.toml --vary Mira:strength=2"))
    assert re.search(r"2 < 0.1 % . > 99.9 %", words)
    assert "Stalemate 0 %" in squeezed(shell("duel duel.toml Mira Ork"))
    assert "7 physical boxes < 0.1 %" in squeezed(shell("odds duel.toml Mira Ork"))


def test_sides_may_be_named_or_listed(shell):
    shell("example oblivion -o party.toml")
    found = shell.json("battle party.toml HEROES 'ork 1, goblin' --runs 10 --seed 1")
    assert list(found["wins"]) == ["heroes", "ork 1, goblin"]
    assert [fighter["name"] for fighter in found["fighters"]][-2:] == ["Ork 1", "Goblin"]


def test_a_comparison_starts_with_the_fight_as_it_is(shell):
    line = f"compare duel.toml --variant '{SIXTEEN}' --variant combat_value=average --label long"
    variants = shell.json(line)["variants"]
    assert [v["label"] for v in variants] == ["as it is", "long", "combat_value=average"]
    assert [v["wins"]["Mira"] for v in variants] == pytest.approx([0.2821037, 0.2130122, 0.6408950])


@pytest.mark.parametrize(
    ("variant", "changes"),
    [
        ("Ork:ST=4; Mira.armour=1", [("Ork", "ST", "4"), ("Mira", "armour", "1")]),
        ("wound_steps=2, 6, 9 shock=ja", [(None, "wound_steps", "2, 6, 9"), (None, "shock", "ja")]),
        (
            'foes:weapon={name = "a b=c", damage = "3M"} shock=no',
            [("foes", "weapon", '{name = "a b=c", damage = "3M"}'), (None, "shock", "no")],
        ),
    ],
)
def test_a_variant_may_hold_several_changes(shell, variant, changes):
    found = shell.json(f"compare duel.toml --variant '{variant}'")["variants"][1]["changes"]
    assert [tuple(change.values()) for change in found] == changes


def test_a_sweep_runs_over_every_pair_of_values(shell):
    line = "sweep brawl.toml --vary Ann:skill=10..20/5 --vary 'Big Bob:skill=2,8' -o grid.csv"
    wanted = [ann_wins(own, other) for own in (10, 15, 20) for other in (2, 8)]
    assert [point["wins"]["Ann"] for point in shell.json(line)["points"]] == pytest.approx(wanted)
    assert [float(row["wins Ann"]) for row in rows("grid.csv")] == pytest.approx(wanted)
    assert [row["Big Bob:skill"] for row in rows("grid.csv")] == ["2", "8"] * 3


def test_one_more_point_is_worth_the_difference_that_it_makes(shell):
    gains = {point["key"]: point["gain"] for point in shell.json("sweep brawl.toml")["worth"]}
    assert gains["skill"] == pytest.approx(ann_wins(11, 5) - ann_wins(10, 5))
    assert gains["hit_points"] > 0


def test_a_german_table_has_semicolons_and_decimal_commas(shell):
    assert "Ann siegt 80,0 %" in squeezed(shell("duel brawl.toml Ann 'Big Bob' --lang de -o d.csv"))
    first = rows("d.csv", ";")[0]
    assert (first["figure"], first["of"], first["value"]) == ("wins", "Ann", "0,8")


def test_names_come_out_as_typed_and_as_text(shell):
    write_roster("names.toml", *((name, name, 10) for name in NAMES))
    printed = shell("battle names.toml --runs 50 --seed 1 -o n.svg -o n.pdf -o n.png -o n.csv")
    in_svg = list(ElementTree.parse("n.svg").getroot().itertext())
    in_pdf = "".join(PdfReader("n.pdf").pages[0].extract_text().split())
    for name in NAMES:
        assert name in printed
        assert name in in_svg
        assert "".join(name.split()) in in_pdf
    in_csv = [row["of"] for row in rows("n.csv") if row["figure"] == "wins"]
    assert in_csv == [f"'{name}" if name == "=1+1" else name for name in NAMES]
    assert Path("n.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("odds brawl.toml Ann 'Big Bob'", "50.0 %"),
        ("duel brawl.toml Ann 'Big Bob'", "80.0 %"),
        ("compare brawl.toml --variant Ann:skill=15", "92.3 %"),
        ("sweep brawl.toml --vary Ann:skill=10..12", "Skill of Ann"),
        ("sweep brawl.toml --vary Ann:skill=10,15 --vary right:skill=5,6", "92.3 %"),
        ("sweep brawl.toml --worth Ann", "Skill +1"),
    ],
)
def test_every_chart_has_its_figures_and_its_method(shell, line, shown):
    shell(f"{line} -o chart.svg")
    words = squeezed(" ".join(ElementTree.parse("chart.svg").getroot().itertext()))
    assert all(part in words for part in (shown, "Exact", "Tactic"))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("duel duel.toml Mira Orc", "did you mean “Ork”"),
        ("battle duel.toml heroes heros", "did you mean “heroes”"),
        ("battle duel.toml heroes Mira", "Mira is on two sides"),
        ("battle duel.toml heroes", "two sides"),
        ("battle duel.toml --runs 10000001", "10000000"),
        ("battle duel.toml --runs 0", "--runs"),
        ("compare duel.toml", "--variant"),
        ("compare duel.toml --variant shock", "NAME=VALUE"),
        ("compare duel.toml --variant strength=5", "NAME:strength"),
        ("sweep duel.toml --vary Mira:strenght=1..3", "did you mean “strength”"),
        ("sweep duel.toml --vary Mira:strength=3,x", "Mira"),
        ("sweep duel.toml --vary Mira:strength=", "one or two"),
        ("sweep duel.toml --vary Mira:strength=1..999999999", "limit of 400"),
        ("sweep duel.toml --vary Mira:ST=1..2 --vary mira:strength=3", "twice"),
        ("sweep duel.toml --vary Mira:ST=1..3 --simulate --runs 4000000", "10000000"),
        ("sweep duel.toml --worth Mira,Ork", "one side"),
        ("duel duel.toml Mira Ork -o out.txt", ".png"),
        ("duel duel.toml Mira Ork -o nowhere/out.png", "folder"),
    ],
)
def test_bad_input_is_refused_with_its_cause(shell, line, cause):
    assert cause in shell.refusal(line)


def test_an_earlier_result_is_replaced_but_no_other_file(shell):
    Path("party.csv").write_text("name,side\n", "utf-8")
    assert "--force" in shell.refusal("duel duel.toml Mira Ork -o party.csv")
    shell("odds duel.toml Mira Ork -o result.csv")
    shell("duel duel.toml Mira Ork -o result.csv")
    assert rows("result.csv")[0]["figure"] == "wins"


def test_ctrl_c_stops_with_a_word_and_no_result(monkeypatch, capsys):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Batch, "fight", interrupt)
    assert run(shlex.split("battle duel.toml --json -o out.csv")) == 130
    out, err = capsys.readouterr()
    assert (out, err.strip(), Path("out.csv").exists()) == ("", "Stopped.", False)


def test_the_footer_names_an_option_that_is_too_long_to_spell_out(shell):
    shell("example zones -o zones.toml")
    table = '[{share = "1/2", penalty = -1}, {share = "1/4", penalty = -3}]'
    words = shell(f"battle zones.toml --runs 1 --seed 1 --set 'thresholds={table}'")
    assert "Thresholds (own values)" in words


def test_odds_from_a_campaign_say_whose_wounds_they_count_unless_told_to_leave_them_out(shell):
    shell("new saga.scathe --rules oblivion --example")
    fresh = shell.json("duel saga.scathe Mira Goblin")
    shell("damage saga.scathe Mira 6")
    assert "present wounds: Mira." in shell("duel saga.scathe Mira Goblin")
    assert shell.json("duel saga.scathe Mira Goblin")["wins"]["Mira"] < fresh["wins"]["Mira"]
    assert shell.json("duel saga.scathe Mira Goblin --unhurt") == fresh


def test_charts_name_their_font_weights_as_older_matplotlib_needs(shell, monkeypatch):
    weights = []
    set_weight = FontProperties.set_weight
    monkeypatch.setattr(
        FontProperties, "set_weight", lambda font, w: (weights.append(w), set_weight(font, w))
    )
    shell("duel brawl.toml Ann 'Big Bob' -o chart.svg")
    assert "bold" in weights
    assert not [weight for weight in weights if isinstance(weight, int)]
