"""Tactics from the command line, in files, at the table, and from Python."""

import pytest

import scathe

ROSTER = """rules = "oblivion"
[[fighter]]
name = "Mira"
side = "heroes"
{values}
tactic = ["flee if health <= 40%", "quick-attack"]
[[fighter]]
name = "Ork"
side = "foes"
{values}
""".format(
    values="ST = 4\nBE = 3\nGE = 4\nAU = 3\nKO = 3\nNahkampf = 4\nRS = 2\n"
    'weapon = { name = "Sword", damage = "[St-1]M", reach = 1 }'
)


@pytest.fixture(autouse=True)
def _roster(tmp_path):
    (tmp_path / "two.toml").write_text(ROSTER)


def test_a_flag_replaces_the_rosters_tactic_in_each_study(shell):
    own = shell.json("duel two.toml Mira Ork")
    plain = shell.json("duel two.toml Mira Ork --tactic heroes:attack")
    assert own["fighters"][0]["flees"] > 0.2
    assert plain["wins"]["Mira"] == pytest.approx(plain["wins"]["Ork"])
    cases = shell.json("compare two.toml Mira Ork --variant Mira:tactic=attack")["variants"]
    assert [case["wins"] for case in cases] == [own["wins"], plain["wins"]]
    assert scathe.duel("two.toml", "Mira", "Ork", tactics={"Mira": "attack"}).wins == plain["wins"]


def test_advice_is_said_in_the_readers_language(shell):
    line = "duel two.toml Mira Ork --tactic 'Mira:best of attack, quick-attack'"
    assert "Quick attack" in shell(line)
    assert "Quick attack" not in shell(f"{line} --lang de")


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "toml"])
def test_a_tactic_makes_the_round_trip_through_a_file(shell, suffix):
    shell("new a.scathe --from two.toml")
    shell(f"export a.scathe --output out.{suffix}")
    there = shell.json(f"duel out.{suffix} Mira Ork --rules oblivion")
    assert there["wins"] == shell.json("duel two.toml Mira Ork")["wins"]


def test_a_turn_by_the_tactic_is_one_entry_that_can_be_undone(shell):
    shell("new a.scathe --from two.toml")
    shell("start a.scathe --roll Mira:initiative=6 --roll Ork:initiative=1")
    before = shell.fighters("a.scathe")
    assert "Mira → Ork: Quick attack" in shell("do a.scathe Mira tactic --seed 3")
    shell("undo a.scathe")
    assert shell.fighters("a.scathe") == before
    shell("damage a.scathe Mira 6")
    assert "Mira: Flight" in shell("do a.scathe Mira tactic --seed 3")


def test_odds_from_here_know_whose_turn_it_is_and_change_nothing(shell, tmp_path):
    shell("new a.scathe --from two.toml")
    assert "no fight" in shell.refusal("duel a.scathe Mira Ork --from-here").lower()
    shell("start a.scathe --roll Mira:initiative=6 --roll Ork:initiative=1")
    line = "duel a.scathe Mira Ork --from-here --tactic Mira:attack"
    stored = shell.json("status a.scathe")
    first = shell.json(line)["wins"]["Mira"]
    assert shell.json("status a.scathe") == stored
    shell("next a.scathe")
    assert shell.json(line)["wins"]["Mira"] < 0.5 < first


def test_a_variant_that_cannot_matter_says_so(shell):
    shell("example oblivion -o party.toml")
    line = "compare party.toml Mira 'Ork 1' --variant"
    assert "None of these changes has any bearing" in shell(f"{line} Jorinde:strength=6")
    assert "bearing" not in shell(f"{line} Mira:strength=6")
