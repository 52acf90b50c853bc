from pathlib import Path

import pytest

import scathe


@pytest.fixture(autouse=True)
def _campaign(shell, monkeypatch, tmp_path):
    monkeypatch.setenv("SCATHE_HOME", str(tmp_path / "home"))
    shell("example oblivion -o party.toml")
    shell("new saga.scathe --from party.toml")


def waiting(shell):
    fighters = shell.json("show saga.scathe")["fighters"]
    return [(f["encounter"], f["name"], f.get("armour", 0)) for f in fighters if f["encounter"]]


def test_asking_changes_nothing_and_gives_intervals(shell):
    before = Path("saga.scathe").read_bytes()
    line = 'danger saga.scathe Taverne "Ork 1,Goblin" --rest "8 hours" --runs 60 --seed 1'
    found = shell.json(line)
    assert found == shell.json(line)
    assert [fight["foes"] for fight in found["fights"]][1] == ["Ork 1", "Goblin"]
    for key in ("wins_all", "any_falls", "any_dying_or_dead", "any_dead"):
        low, high = found["intervals"][key]
        assert low <= found[key] <= high > low
    assert "Kämpfe in Folge" in shell(f"{line} --lang de")
    rated = shell.json("danger saga.scathe --runs 30")["encounters"]
    assert [each["fights"][0]["name"] for each in rated] == ["foes", "Taverne"]
    shell("fit saga.scathe Taverne --risk 20 --runs 30")
    assert Path("saga.scathe").read_bytes() == before


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("danger saga.scathe Tavern", "did you mean “Taverne”"),
        ("danger saga.scathe Mira", "Mira is on two sides"),
        ("danger saga.scathe ''", "unknown fighter"),
        ("danger saga.scathe --from-here", "no fight is going on"),
        ("danger saga.scathe foes --rest 1h", "name a second"),
        ("danger saga.scathe foes --threshold dies=5,1", "four rising percentages"),
        ("fit saga.scathe Taverne --risk 120", "from 0 to 100"),
        ("fit saga.scathe Taverne --risk often", "is no chance"),
        ("fit saga.scathe Taverne --risk 20 --vary Goblin", "not in the fight: Goblin"),
        ("fit saga.scathe Taverne --risk 20 --vary Raufbold:weapon", "is no number"),
        ("fit party.toml Taverne --risk 20 --prepare New", "not in a roster"),
        ("sweep saga.scathe Mira Goblin --vary Goblin:count=0,1", "two sides"),
        ("recap saga.scathe", "there has been no fight"),
        ("encounter saga.scathe Taverne --copy taverne", "another encounter is called"),
        ("encounter saga.scathe Taverne --add Dragon", "unknown foe in the library"),
        ("library oblivion --remove Wolf", "comes with the game"),
    ],
)
def test_bad_input_names_its_cause(shell, line, cause):
    assert cause in shell.refusal(line)


def test_an_empty_side_is_refused(shell):
    shell("damage saga.scathe foes 12")
    assert "foes: no foe can fight" in shell.refusal("danger saga.scathe foes")
    assert shell.json("danger saga.scathe foes --unhurt --runs 5")["hurt"] == []
    shell("damage saga.scathe heroes 12")
    assert "no hero can fight" in shell.refusal("danger saga.scathe Taverne")


def test_a_fit_becomes_an_encounter_with_that_danger(shell):
    found = shell.json("fit saga.scathe Taverne --risk 1/5 --runs 200 --seed 1 --prepare Brawl")
    assert [name for name, *_ in waiting(shell)].count("Brawl") == int(found["nearest"])
    chances = {found[side]["value"]: found[side]["chance"] for side in ("safer", "riskier")}
    again = shell.json("danger saga.scathe Brawl --runs 200 --seed 1")
    assert again["any_falls"] == chances[found["nearest"]]


def test_a_campaign_keeps_its_thresholds(shell):
    line = "danger saga.scathe foes --runs 20 --seed 1"
    assert shell.json(line)["word"] == "deadly"
    shell("thresholds saga.scathe falls=1,2,3,4")
    assert shell.json(line)["thresholds"] == {"falls": [1, 2, 3, 4], "dies": [1, 2, 5, 10]}


def test_encounters_are_filled_changed_copied_renamed_and_deleted(shell):
    shell("encounter saga.scathe Wald --add wolf --count 2")
    shell("encounter saga.scathe wald --change Wolf count=3 armour=4")
    shell("encounter saga.scathe Wald --copy Nacht")
    shell("encounter saga.scathe Nacht --change Wolf --count 1")
    shell("encounter saga.scathe Wald --rename Forst")
    shell("encounter saga.scathe Taverne --delete")
    forest = [("Forst", f"Wolf {n}", 4) for n in (1, 2, 3)]
    assert waiting(shell) == [*forest, ("Nacht", "Wolf 4", 4)]
    shell("undo saga.scathe")
    assert len(waiting(shell)) == 6


def test_the_library_outlives_the_campaign_and_travels_as_a_file(shell):
    shell("library saga.scathe --save Ork --save Grimbart")
    shell("library oblivion -o foes.xlsx")
    shell("library oblivion --remove Grimbart")
    shell("new other.scathe --rules oblivion")
    assert "unknown foe" in shell.refusal("add other.scathe --from-library Grimbart")
    assert "Grimbart; replaced: Ork" in shell("library oblivion --import foes.xlsx")
    shell("add other.scathe --from-library Grimbart --count 2 --armour 1")
    added = shell.json("show other.scathe")["fighters"]
    assert [(f["name"], f["side"], f["armour"]) for f in added][1] == ("Grimbart 2", "foes", 1)
    found = shell.json("library oblivion ork")["foes"]
    assert [(foe["name"], foe["house"]) for foe in found] == [("Ork", False), ("Orc", True)]


@pytest.mark.parametrize("rules", ["oblivion", "zones", "parlefer", "hv"])
def test_each_game_ships_ten_house_foes_who_can_fight(shell, rules):
    foes = shell.json(f"library {rules} --lang de")["foes"]
    assert [(foe["house"], foe["note"]) for foe in foes] == [(True, "Werte nach Hausregel.")] * 10
    shell(f"example {rules} -o heroes.toml")
    shell("new other.scathe --from heroes.toml")
    for foe in foes:
        shell(f"encounter other.scathe All --add '{foe['name']}' --lang de")
    assert shell.json("danger other.scathe All --runs 3 --seed 1")["any_falls"] == 1


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("foes.csv", "Name;KO;LeP;AuP;MR\nLuchs;11;20;12;4"),
        ("foes.toml", '[[fighter]]\nname="Luchs"\nside="foes"\nKO=11\nLeP=20\nAuP=12\nMR=4'),
    ],
)
def test_unknown_stats_are_kept_as_notes(shell, name, content):
    Path(name).write_text(content, "utf-8")
    shell(f"library hv --import {name}")
    assert "AuP 12, MR 4" in shell("library hv luchs")


def test_stats_that_are_imported_again_leave_the_users_own_note(shell):
    Path("foes.csv").write_text("Name;MR\nGoblin;6", "utf-8")
    shell("edit saga.scathe Goblin --note 'Has the key.'")
    for _ in range(2):
        shell("import saga.scathe foes.csv")
    notes = {f["name"]: f["note"] for f in shell.json("show saga.scathe")["fighters"]}
    assert notes["Goblin"] == "Has the key.\nMR 6"


def test_live_odds_count_the_dying_and_a_recap_is_drawn(shell):
    shell("start saga.scathe Mira Fenn Grimbart --seed 1")
    shell("damage saga.scathe Fenn 13")  # no overflow is left, and four successes are needed
    assert shell.json("danger saga.scathe --from-here --runs 50")["any_dead"] == 1
    shell("damage saga.scathe Grimbart 10")
    shell("end saga.scathe")
    found = shell.json("recap saga.scathe --runs 400 --seed 1 -o fight.svg")
    assert found["moments"][-1]["wins"] == 1
    assert "What moved it most" in Path("fight.svg").read_text("utf-8")


def test_the_python_api_gives_the_same(shell):
    found = scathe.danger("saga.scathe", "foes", heroes=["Mira", "Fenn"], runs=30, seed=1)
    assert found.details == shell.json(
        "danger saga.scathe foes --heroes Mira,Fenn --runs 30 --seed 1"
    )
    with pytest.raises(TypeError, match="resting"):
        scathe.danger("saga.scathe", "foes", resting=1)
    library = scathe.Library("oblivion")
    library.save("party.toml", "Goblin")
    library.export("foes.csv")
    assert [foe["house"] for foe in library.search("goblin")] == [False, True]


def test_a_foe_takes_own_actions_along_into_another_campaign(shell):
    roster = Path(__file__).parents[2] / "examples" / "own-actions" / "hv.toml"
    name = next(f["name"] for f in shell.json(f"show '{roster}'")["fighters"] if f["own_actions"])
    shell(f"library hv --import '{roster}'")
    shell("new other.scathe --rules hv")
    shell(f"add other.scathe --from-library '{name}'")
    options = [shell.json(f"show '{file}'")["options"] for file in (roster, "other.scathe")]
    assert options[0]["own_actions"] == options[1]["own_actions"] != []
