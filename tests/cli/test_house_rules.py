import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest

import scathe

OURS = """rules = "oblivion"
[options]
monitor_boxes = 16
wound_steps = [2, 6, 10]
manoeuvres = [{ name = "#Finte *x*", dice = -2 }]
"""


@pytest.fixture
def ours(shell):
    Path("ours.toml").write_text(OURS, "utf-8")
    shell("new c.scathe --rules oblivion --set shock=yes --set success_limit=lower")
    return tomllib.loads(OURS)


def test_a_file_replaces_the_options_in_one_step_and_is_exported_as_it_came(shell, ours):
    shell("house-rules c.scathe --apply ours.toml -o again.toml")
    assert tomllib.loads(Path("again.toml").read_text("utf-8")) == ours
    shell("undo c.scathe")
    assert shell.json("house-rules c.scathe")["options"] == {"shock": True}


def test_a_groups_own_lists_outlast_a_file_that_has_none(shell, ours):
    Path("plain.toml").write_text('rules = "oblivion"')
    shell("house-rules c.scathe --apply ours.toml")
    shell("house-rules c.scathe --apply plain.toml")
    assert [*shell.json("house-rules c.scathe")["options"]] == ["manoeuvres"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [('rules = "hv"', "“hv”"), (OURS.replace("16", "5"), "wound_steps"), ("", "empty")],
)
def test_a_bad_file_is_refused_by_name_and_changes_nothing(shell, ours, text, cause):
    Path("bad.toml").write_text(text, "utf-8")
    refusal = shell.refusal("house-rules c.scathe --apply bad.toml")
    assert "bad.toml" in refusal
    assert cause in refusal
    assert shell.json("log c.scathe")["entries"] == []


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")
def test_the_handout_names_each_change_beside_its_default(shell, ours):
    shell("house-rules ours.toml -o handout.pdf")
    words = subprocess.check_output(["pdftotext", "handout.pdf", "-"], text=True)
    assert all(part in words for part in ("2, 6, 10", "Default: 1, 3, 6", "#Finte *x*"))
    assert "Shock" not in words


def test_a_file_is_a_variant_just_as_its_options_are(shell, ours):
    shell("example oblivion -o party.toml")
    typed = '--variant "monitor_boxes=16 wound_steps=2,6,10"'
    found = shell.json(f'compare party.toml Mira "Ork 1" --variant ours.toml {typed}')
    before, from_file, from_words = found["variants"]
    assert from_file["label"] == "ours"
    assert before["wins"] != from_file["wins"] == from_words["wins"]
    by_script = scathe.compare("party.toml", "Mira", "Ork 1", variants=[Path("ours.toml")])
    assert by_script[1].wins == pytest.approx(from_file["wins"])
    assert "lost.toml" in shell.refusal("compare party.toml --variant lost.toml")


def test_a_script_takes_house_rules_over_and_passes_them_on(shell, ours):
    campaign = scathe.Campaign("c.scathe")
    campaign.apply_house_rules("ours.toml")
    campaign.set_options(monitor_boxes=15)
    scathe.export_house_rules("c.scathe", "out.toml")
    options = tomllib.loads(Path("out.toml").read_text("utf-8"))["options"]
    assert options == ours["options"] | {"monitor_boxes": 15}
    with pytest.raises(scathe.BadInput, match="exists already"):
        scathe.export_house_rules("c.scathe", "ours.toml")


def test_help_quotes_the_campaigns_own_numbers(shell, ours):
    shell("options c.scathe called_shot_dice=-7")
    assert "-7 dice" in " ".join(shell("attack c.scathe --help").split())
