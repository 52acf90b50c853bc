"""A game in one file: where it may come from, where it works, and how its faults are told."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import scathe
from scathe.cli.main import run
from scathe.rules.registry import load_system, system_ids
from scathe.services import checking, odds
from scathe.services.import_export import parse_roster
from scathe.services.loading import load
from tests.test_manual import tutorial_game
from tests.web.serving import serving

GAME = tutorial_game()
TELLTALE = 'open("ran", "w").close()\n' + GAME


@pytest.fixture(autouse=True)
def _at_home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SCATHE_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(checking, "GAMES", 1)
    monkeypatch.setattr(checking, "COMMANDS", 30)
    (tmp_path / "home" / "games").mkdir(parents=True)


def written(source=GAME, name="mine.py"):
    Path(name).write_text(source, "utf-8")
    return Path(name)


def line_of(source, words):
    return source[: source.index(words)].count("\n") + 1


def test_a_campaign_whose_game_is_missing_names_the_file_and_stays_untouched():
    game = written(TELLTALE)
    assert run(["new", "a.scathe", "--rules", "mine.py", "--example"]) == 0
    Path("ran").unlink()
    del os.environ["SCATHE_GAME_FILES"]
    before = Path("a.scathe").read_bytes()
    command = [sys.executable, "-m", "scathe", "damage", "a.scathe", "Ada", "1"]
    refused = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert refused.returncode == 2
    assert "the game “skirmish” from the file mine.py" in " ".join(refused.stderr.split())
    assert Path("a.scathe").read_bytes() == before
    assert not Path("ran").exists()
    game.rename("home/games/mine.py")
    assert run(command[3:]) == 0


@pytest.mark.parametrize("roster", ['rules = "{}"', "rules;name\n{};Ada"])
def test_a_path_in_a_roster_is_never_run(roster):
    path = written(TELLTALE).resolve().as_posix()
    with pytest.raises(scathe.BadInput):
        parse_roster(roster.format(path).encode(), "roster")
    assert not Path("ran").exists()


@pytest.mark.slow
def test_the_api_takes_the_path_and_workers_find_the_game():
    assert scathe.load_game(written()) == "skirmish"
    example = load_system("skirmish").example
    assert len(scathe.Campaign.create("a.scathe", example, rules="mine.py").fighters()) == 2
    simulations = (odds.Simulation(runs=20_000, seed=1, cores=cores) for cores in (1, 2))
    campaign = load(example)
    alone, shared = (odds.battle(campaign, simulation=s) for s in simulations)
    assert alone.sampling
    assert odds.as_json(alone) == odds.as_json(shared)


def test_the_browser_has_the_folders_games_and_runs_no_path_that_it_is_sent(tmp_path):
    written(name="home/games/skirmish.py")
    written("def broken(:", "home/games/draft.py")
    with serving(tmp_path / "home") as served:
        page = served.client.get(served.home).text
        assert "Skirmish" in page
        assert "draft.py, line 1: SyntaxError" in page
        served.open(load(load_system("skirmish").example))
        assert "fit now" in served.send("forecast", {"unit": "days"}).text
        foe = served.campaign.present()[-1].name
        assert "A hero dies" in served.get("danger/estimate", params={"foes[]": foe}).text
        assert "No foe is found" in served.get("library").text
        sent = {"rules": str(written(TELLTALE).resolve())}
        assert served.client.post(served.home + "example", data=sent).is_client_error
    assert not Path("ran").exists()


def test_a_file_cannot_take_the_place_of_an_installed_system():
    with pytest.raises(scathe.BadInput, match="that of an installed system"):
        scathe.load_game(written(GAME.replace('id="skirmish"', 'id="hv"')))


def test_a_file_that_is_changed_is_run_anew():
    scathe.load_game(written())
    written(GAME.replace('Text("Skirmish")', 'Text("Second edition")'))
    assert str(load_system("skirmish").title) == "Second edition"


@pytest.mark.slow
@pytest.mark.parametrize("rules", system_ids())
def test_the_installed_systems_pass_the_check(rules):
    assert scathe.check_system(rules) == []


@pytest.mark.parametrize(
    ("right", "wrong", "place", "cause"),
    [
        ("hits - armour)", "hits - armor)", None, "NameError"),
        ("return Result(Outcome.MISS)", "return None", None, "AttributeError"),
        (
            "if hits == 0:",
            "while dice.total(HITS, 1, 6): pass\n    if 0:",
            None,
            "rolling “attack”",
        ),
        ("left(fighter) / fighter.profile.toughness", "left(fighter) * 1", None, "from 0 to 1"),
        ("rolls=(HITS,)", "rolls=()", "SYSTEM =", "“attack” is missing"),
        ("-nights, dice", "-nights / 300, dice", "SYSTEM =", "cannot be stored"),
        ("hits - armour)", '__import__("os").urandom(1)[0] % 4 + 1)', "SYSTEM =", "same dice"),
    ],
)
def test_the_check_gives_a_fault_with_its_line(right, wrong, place, cause, monkeypatch):
    monkeypatch.setattr("scathe.limits.ROLLS_IN_RULE", 300)
    source = GAME.replace(right, wrong)
    faults = scathe.check_system(written(source))
    at = f"mine.py, line {line_of(GAME, place or right)}"
    assert [fault for fault in faults if at in fault and cause in fault], faults


def test_a_fault_in_play_is_told_with_its_line_and_no_traceback(capsys):
    written(GAME.replace("hits - armour)", "hits // 0)"))
    run(["new", "a.scathe", "--rules", "mine.py", "--example"])
    assert run(["attack", "a.scathe", "Ada", "Ogre", "--roll", "attack=3"]) == 2
    said = " ".join(capsys.readouterr().err.split())
    assert f"line {line_of(GAME, 'hits - armour)')}: ZeroDivisionError" in said


@pytest.mark.parametrize("rolls", [{}, {"attack": "1"}])
def test_the_odds_refuse_a_rule_that_never_stops_rolling(rolls):
    endless = "while dice.total(HITS, 1, 6) == 1: pass\n    hits = dice"
    example = load_system(scathe.load_game(written(GAME.replace("hits = dice", endless)))).example
    with pytest.raises(scathe.BadInput, match="does not stop rolling “attack”"):
        scathe.attack_odds(example, "Ada", "Ogre", rolls=rolls)
