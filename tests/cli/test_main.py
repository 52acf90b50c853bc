import os
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from scathe.cli.main import SECTIONS
from scathe.rules.registry import load_system, system_ids

COMMANDS = [name for modules in SECTIONS.values() for names in modules.values() for name in names]


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help_with_an_example(shell, command):
    assert f"  {command} " in shell("--help")
    assert f"\n  scathe {command}" in shell(f"{command} --help --lang de").partition("Beispiele")[2]


def test_the_version_is_the_installed_one(shell):
    assert shell("--version") == f"scathe {version('scathe')}\n"


def test_the_shell_completes_commands(shell):
    assert "_SCATHE_COMPLETE" in shell("completion bash")
    asked = {"_SCATHE_COMPLETE": "bash_complete", "COMP_WORDS": "scathe sta", "COMP_CWORD": "1"}
    offered = subprocess.check_output([sys.executable, "-m", "scathe"], env=os.environ | asked)
    assert offered.split() == [b"plain,status", b"plain,start"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("statsu x", "did you mean “status”"),
        ("status", "CAMPAIGN: a value is needed"),
        ("status missing.scathe", "missing.scathe"),
        ("status . ", "folder"),
        ("log x --lsat 3", "did you mean “--last”"),
        ("rules oblivon", "did you mean “oblivion”"),
        ("rules oblivion --set shok=true", "did you mean “shock”"),
        ("hit hv --ko 15", "--damage: a value is needed"),
        ("hit hv --ko 15 --damage 3 --armor-x 2", "--armour"),
        ("hit hv --ko 15 --damage 10001", "limit of 10000"),
        ("hit hv --ko 15 --damage 3 --seed x", "--seed"),
        ("hit hv --ko x --damage 3 --lang de", "keine ganze Zahl"),
    ],
)
def test_bad_input_is_refused_with_place_and_cause(shell, line, cause):
    assert cause in shell.refusal(line)


@pytest.mark.parametrize(
    ("line", "key", "value"),
    [
        ("parlefer --weapon 'P 4(3)' --power 9 --margin 2 --vigour 7", "gross", 15),
        ("parlefer --weapon 'P 4(3)' --power 11 --margin -1 --vigour 7", "gross", 10),
        ("zones --weapon 2W6+3 --attack-roll 15 --damage-dice 4,2 --armour 3", "wound", 6),
        ("hv --ko 15 --damage 10 --non-lethal", "non_lethal", 1),
    ],
)
def test_a_hit_needs_no_campaign(shell, line, key, value):
    assert shell.json(f"hit {line}")[key] == value


@pytest.mark.parametrize("rules", system_ids())
def test_rules_lists_every_action_and_option(shell, rules):
    system, listed = load_system(rules), shell(f"rules {rules} --lang fr")
    words = [w for action in system.actions for w in (action.id, *action.term.split())]
    assert [word for word in (*words, *system.options.keys) if word not in listed] == []
    assert len(shell.json(f"rules {rules}")["actions"]) == len(system.actions)


@pytest.mark.parametrize("rules", system_ids())
def test_the_example_is_written_out_once_and_shown(shell, rules):
    shell(f"example {rules} -o party.toml")
    assert Path("party.toml").read_text("utf-8") == load_system(rules).example.read_text("utf-8")
    assert "exists" in shell.refusal(f"example {rules} -o party.toml")
    shown = shell("show party.toml")
    assert all(fighter["name"] in shown for fighter in shell.json("show party.toml")["fighters"])
