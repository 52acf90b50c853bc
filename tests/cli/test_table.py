"""Game nights on the command line."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

NAMES = [
    "Jörg Weißdorn",
    "Éloïse d’Œuvre",
    "Ork <Chef> & Söhne",
    "=1+1",
    "#panic()",
    "[red]x[/red]",
]

ZONES = """
rules = "zones"
[[fighter]]
name = "Bulwei"
LP = 30
attack = 0
defence = 0
strength = 2
zp = 12
weapon = { name = "Axt", damage = "2W6+3", type = "line", strength = 2 }
[[fighter]]
name = "Räuber"
side = "foes"
LP = 30
attack = 0
defence = 0
armour = 3
"""
BLOW = "attack z.scathe Bulwei Räuber --roll attack=15 --roll defence=1 --roll zone=2"


@pytest.fixture
def zones(shell):
    Path("z.toml").write_text(ZONES, "utf-8")
    shell("new z.scathe --from z.toml")


@pytest.fixture
def oblivion(shell):
    shell("new o.scathe --rules oblivion --example")


def harm(shell):
    robber = shell.fighters("z.scathe")["Räuber"]
    return [wound["size"] for wound in robber["wounds"]], robber["exhaustion"]


def order(shell, campaign):
    return [(p["name"], p["rank"]) for p in shell.json(f"status {campaign}")["fight"]["order"]]


def process(*arguments, **environment):
    command = [sys.executable, "-m", "scathe", *arguments]
    return subprocess.run(command, capture_output=True, env=os.environ | environment, check=False)


@pytest.mark.usefixtures("oblivion")
def test_undo_with_overflow_restores_the_boxes_the_initiative_and_the_place(shell):
    def mira():
        return [shell.fighters("o.scathe")["Mira"][k] for k in ("mental", "physical", "state")]

    shell("start o.scathe --seed 1")
    shell("damage o.scathe Mira 8 --kind mental")
    before = order(shell, "o.scathe")
    shell("damage o.scathe Mira 6 --kind mental")
    assert mira() == [10, 4, "unconscious"]
    assert process("undo", "o.scathe").returncode == 0
    assert mira() == [8, 0, "ok"]
    assert shell.fighters("o.scathe")["Mira"]["penalty"] == -3
    assert order(shell, "o.scathe") == before
    assert process("redo", "o.scathe").returncode == 0
    assert mira() == [10, 4, "unconscious"]


@pytest.mark.usefixtures("zones")
def test_round_actor_and_separate_wounds_are_there_on_the_next_night(shell):
    shell("start z.scathe")
    for _ in range(4):
        shell("next z.scathe")
    shell("damage z.scathe Räuber 2")
    shell("damage z.scathe Räuber 1 --kind exhaustion")
    shell(f"{BLOW} --roll damage=4,2")
    fight = json.loads(process("status", "z.scathe", "--json").stdout)["fight"]
    assert (fight["round"], fight["acting"]) == (3, "Bulwei")
    shell("end z.scathe")
    shell("start z.scathe")
    assert harm(shell) == ([2, 6], 1)


@pytest.mark.usefixtures("zones")
def test_a_truncated_campaign_is_named_and_left_and_the_good_one_opens(shell):
    cut = Path("z.scathe").read_bytes()[:5000]
    Path("cut.scathe").write_bytes(cut)
    assert "cut.scathe" in shell.refusal("status cut.scathe")
    assert Path("cut.scathe").read_bytes() == cut
    assert "Bulwei" in shell("status z.scathe")


def test_three_orcs(shell):
    shell("new o.scathe --rules oblivion")
    shell("add o.scathe Ork --count 3 --side foes KO=4")
    shell("damage o.scathe 'ork 3' 2")
    shell("remove o.scathe 'Ork 2'")
    shell("add o.scathe Ork KO=4")
    shell("add o.scathe Troll")
    boxes = {name: fighter["physical"] for name, fighter in shell.fighters("o.scathe").items()}
    assert boxes == {"Ork 1": 0, "Ork 3": 2, "Ork 4": 0, "Troll": 0}


@pytest.mark.usefixtures("oblivion")
def test_a_move_in_the_order_survives_a_restart(shell):
    shell("start o.scathe --seed 1")
    names = [name for name, _ in order(shell, "o.scathe")]
    assert process("move", "o.scathe", names[-1], "--before", names[1]).returncode == 0
    assert shell.json("next o.scathe")["fight"]["acting"] == names[-1]


@pytest.mark.usefixtures("zones")
def test_real_dice_are_marked_in_the_log(shell):
    shell(f"{BLOW} --roll damage=4,2")
    shell(f"{BLOW} --roll Schaden=1,2")
    assert harm(shell) == ([6], 1)
    assert "2d6: 4 2 = 6 [entered]" in shell("log z.scathe")


@pytest.mark.usefixtures("zones")
@pytest.mark.parametrize("roll", ["damage=7,1", "damage=1,2,3", "damage=7", "damge=4,2", "damage"])
def test_impossible_dice_are_refused_and_nothing_changes(shell, roll):
    before = Path("z.scathe").read_bytes()
    assert "damage" in shell.refusal(f"{BLOW} --roll {roll}")
    assert Path("z.scathe").read_bytes() == before


@pytest.mark.usefixtures("zones")
def test_ask_asks_for_each_roll_in_turn_and_again_after_a_slip(shell):
    prompts = shell.prompts("attack z.scathe Bulwei Räuber --ask", "15\n1\n2\n7 1\n4 2\n")
    assert prompts.count(" > ") == 5
    assert "cannot show 7" in prompts
    assert harm(shell) == ([6], 0)


@pytest.mark.usefixtures("zones")
def test_an_unanswered_question_changes_nothing(shell):
    assert "no answer" in shell.refusal("attack z.scathe Bulwei Räuber --ask", "15\n")
    assert shell.json("log z.scathe")["entries"] == []


@pytest.mark.usefixtures("oblivion")
def test_a_seed_repeats_an_attack_and_redo_does_not_roll(shell):
    first = shell.json("attack o.scathe Mira Goblin --seed 5")["entry"]
    shell("undo o.scathe")
    assert shell.json("redo o.scathe")["entry"] == first
    shell("undo o.scathe")
    assert shell.json("attack o.scathe Mira Goblin --seed 5")["entry"] == first


@pytest.mark.usefixtures("zones")
def test_an_illegal_action_says_why_and_an_overruling_shows_in_the_log(shell):
    shell("start z.scathe")
    shell(BLOW)
    assert "--overrule" in shell.refusal(BLOW)
    shell(f"{BLOW} --overrule")
    assert [e["overruled"] for e in shell.json("log z.scathe")["entries"]] == [False, False, True]


@pytest.mark.usefixtures("oblivion")
def test_set_holds_for_one_action_and_options_for_the_campaign(shell):
    shell("attack o.scathe Mira Goblin --set success_limit=none")
    assert shell.json("options o.scathe")["options"]["success_limit"] == "lower"
    shell("options o.scathe --set monitor_boxes=16 wound_steps=2,6,10")
    shell("damage o.scathe Mira 12")
    assert shell.fighters("o.scathe")["Mira"]["state"] == "ok"


@pytest.mark.usefixtures("zones")
def test_each_patient_has_their_own_care(shell):
    shell("damage z.scathe Bulwei Räuber 10 --kind exhaustion")
    shell("rest z.scathe 2 Stunden --rest sleep --patient Räuber --rest rest")
    assert [f["exhaustion"] for f in shell.fighters("z.scathe").values()] == [2, 8]
    outlook = shell.json("forecast z.scathe --rest sleep")["fighters"]
    assert [f["likely_seconds"] for f in outlook] == [1800, 7200]


@pytest.mark.usefixtures("zones")
def test_new_never_overwrites(shell):
    shell("damage z.scathe Räuber 2")
    assert "z.scathe" in shell.refusal("new z.scathe --from z.toml")
    assert harm(shell) == ([2], 0)


@pytest.mark.parametrize("language", ["en", "de", "fr"])
def test_names_come_out_as_typed_in_every_language(shell, language):
    shell("new n.scathe --rules oblivion")
    for name in NAMES:
        shell(f"add n.scathe '{name}' KO=3")
    shell("damage n.scathe jo\u0308rg 1")
    for command in ("status", "log"):
        shown = shell(f"{command} n.scathe --lang {language}")
        assert [name for name in NAMES if name not in shown] == []
    fighters = shell.json(f"status n.scathe --lang {language}")["fighters"]
    assert [(f["name"], f["physical"], f["state"]) for f in fighters][:2] == [
        (NAMES[0], 1, "ok"),
        (NAMES[1], 0, "ok"),
    ]


def test_names_survive_a_pipe_in_a_locale_without_utf_8(shell):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    shell("new n.scathe --rules oblivion")
    assert process("add", "n.scathe", NAMES[1], "KO=3", **ascii_only).returncode == 0
    assert process("damage", "n.scathe", NAMES[1], "2", **ascii_only).returncode == 0
    assert NAMES[1] in process("status", "n.scathe", **ascii_only).stdout.decode()
    assert b"[X][X][ ]" in process("status", "n.scathe", PYTHONIOENCODING="cp1252").stdout
