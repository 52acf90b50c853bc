from pathlib import Path

import pytest

from tests.filing import helden, in_hand, saved_hero


@pytest.fixture
def saga(shell):
    shell("new saga.scathe --rules hv --example")
    return shell


def write(name, text):
    Path(name).write_text(text, "utf-8")


def profile(shell, name):
    return next(f for f in shell.json("show saga.scathe")["fighters"] if f["name"] == name)


def test_a_hero_is_imported_completed_by_hand_and_imported_again(saga):
    write("a.xml", helden(saved_hero(more=in_hand("Dolch", "Rapier"))))
    assert "Rapier: the file lacks its TP" in saga.prompts("import saga.scathe a.xml", "")
    saga("edit saga.scathe Alrike --weapon-2-damage 1W6+3 --RS-Kopf=2")
    write("a.xml", helden(saved_hero(ko=14, more=in_hand("Rapier"))))
    assert "kept what was entered by hand" in saga("import saga.scathe a.xml")
    hero = profile(saga, "Alrike")
    assert hero["weapons"] == [{"name": "Rapier", "damage": "1W6+3", "attack": 14, "parry": 12}]
    assert (hero["constitution"], hero["armour"]["head"]) == (14, 2)


def test_a_failed_import_changes_nothing(saga):
    write("good.csv", "name;KO;LeP\nA;12;30")
    write("bad.csv", "name;KO;LeP\nB;12;30\nC;x;30")
    before = Path("saga.scathe").read_bytes()
    assert "bad.csv, row 3 (C), column B" in saga.refusal("import saga.scathe good.csv bad.csv")
    assert Path("saga.scathe").read_bytes() == before


def test_namesakes_are_added_only_on_request(saga):
    write("a.csv", "name;KO;LeP\nTroll;20;60")
    for flag in ("", "", "--add"):
        saga(f"import saga.scathe a.csv {flag}")
    assert [n for n in saga.fighters("saga.scathe") if "Troll" in n] == ["Troll", "Troll 2"]


@pytest.mark.parametrize("output", ["out.toml", "out.csv", "OUT.XLSX"])
def test_the_ending_chooses_the_format(saga, output):
    saga(f"export saga.scathe -o {output} --lang de")
    assert saga.json(f"show {output}") == saga.json("show saga.scathe")


def test_a_template_starts_a_campaign(shell):
    shell("template zones -o t.xlsx --lang fr")
    assert shell.json("new saga.scathe --from t.xlsx")["rules"] == "zones"


def test_only_force_overwrites_and_never_an_input_or_a_campaign(saga):
    write("diary.md", "mine")
    assert "--force" in saga.refusal("export saga.scathe -o diary.md")
    assert Path("diary.md").read_text("utf-8") == "mine"
    saga("export saga.scathe -o diary.md --force --players")
    assert Path("diary.md").read_text("utf-8").startswith("# saga")
    saga("export saga.scathe -o a.csv")
    assert "is the file that is read" in saga.refusal("export a.csv -o ./a.csv --force")
    saga("new other.json --rules hv")
    assert "is a campaign" in saga.refusal("export saga.scathe -o other.json --force")


def test_there_is_no_players_version_of_a_file_that_holds_secrets(saga):
    assert "only the diary" in saga.refusal("export saga.scathe -o all.json --players")
    assert not Path("all.json").exists()


def test_a_second_import_does_not_ask_for_what_was_filled_in(saga):
    write("a.xml", helden(saved_hero(more=in_hand("Rapier", "Degen"))))
    saga("import saga.scathe a.xml")
    saga("edit saga.scathe Alrike TP=1W+3")
    asked = saga.prompts("import saga.scathe a.xml", "")
    assert ("Rapier: the file lacks" in asked, "Degen: the file lacks" in asked) == (False, True)


def test_a_hero_in_two_files_is_one_hero(saga):
    write("old.xml", helden(saved_hero(ko=12)))
    write("new.xml", helden(saved_hero(ko=14)))
    assert "Alrike is in several files" in saga.prompts("import saga.scathe old.xml new.xml", "")
    assert [name for name in saga.fighters("saga.scathe") if "Alrike" in name] == ["Alrike"]
    assert profile(saga, "Alrike")["constitution"] == 14


@pytest.mark.parametrize(
    ("words", "weapon"),
    [
        ("KO=9 LeP=20 TP=1W+4", {"damage": "1W6+4"}),
        ("KO=9 LeP=20 Waffe=Biss --TP 2W", {"name": "Biss", "damage": "2W6"}),
        ("--like Mirhiban TP=1W", {"name": "Staff", "damage": "1W6"}),
    ],
)
def test_a_new_fighter_takes_the_keys_of_a_weapon_too(saga, words, weapon):
    saga(f"add saga.scathe Neu {words}")
    assert profile(saga, "Neu")["weapons"] == [weapon]


def test_a_variant_may_name_one_of_the_fighters_own_weapons(saga):
    saga("edit saga.scathe Alrik --weapon-3-name 'Der Zorn' --weapon-3-TP 3W --weapon-3-AT 19")
    line = "compare saga.scathe Alrik 'Ork 1' --simulate --runs 200 --seed 1 --variant "
    own, spelt = (
        saga.json(f"""{line} 'Alrik:weapon={weapon}'""")["variants"][1]["wins"]
        for weapon in ("der zorn", '{TP="3W",AT=19}')
    )
    assert own == spelt
