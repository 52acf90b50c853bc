"""What holds for all commands alike: their output files, their refusals and their words."""

from pathlib import Path

import pytest

from scathe.render.language import Language
from scathe.rules.registry import load_system

WRITERS = [
    ("example oblivion", "out.toml"),
    ("template oblivion", "out.csv"),
    ("export party.toml", "out.xlsx"),
    ("sheet party.toml -f Goblin", "out.pdf"),
    ("battle party.toml --runs 5 --seed 1", "out.csv"),
]


@pytest.fixture(autouse=True)
def _party(shell):
    shell("example oblivion -o party.toml")


@pytest.mark.parametrize(("line", "output"), WRITERS)
def test_a_file_of_the_users_is_overwritten_only_by_force(shell, line, output):
    Path(output).write_bytes(b"mine")
    assert "--force" in shell.refusal(f"{line} -o {output}")
    assert Path(output).read_bytes() == b"mine"
    assert f"Written: {output}" in shell(f"{line} -o {output} --force")
    assert Path(output).read_bytes() != b"mine"


@pytest.mark.parametrize(("line", "output"), WRITERS)
def test_not_even_force_overwrites_a_campaign(shell, line, output):
    shell(f"new {output} --rules hv")
    assert "is a campaign" in shell.refusal(f"{line} -o {output} --force")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("sheet party.toml --paper leter", "--paper: "),
        ("battle party.toml --targeting x", "weakest"),
        ("completion csh", "SHELL: "),
        ("serve --port 70000", "65535"),
        ("rules hv zones", "„zones“"),
        ("new saga.scathe --from party.toml --example", "--rules: "),
    ],
)
def test_a_misused_command_is_refused_in_the_users_language(shell, line, cause):
    german, english = (shell.refusal(f"{line} --lang {code}") for code in ("de", "en"))
    assert cause in german
    assert german.splitlines()[0] != english.splitlines()[0]


def test_the_help_marks_a_needed_flag_in_the_users_language(shell):
    assert "(needed)" in shell("export --help")
    assert "required" not in shell("export --help --lang fr")


def test_an_export_takes_other_options(shell):
    shell("export party.toml -o long.toml --set monitor_boxes=16")
    assert shell.json("show long.toml")["options"]["monitor_boxes"] == 16


@pytest.mark.parametrize("code", ["en", "de", "fr"])
def test_a_roll_and_an_action_are_known_by_the_label_that_was_shown(shell, code):
    system = load_system("oblivion")
    say = Language(code, system)
    shell("new saga.scathe --from party.toml")
    attack, roll = say(system.action("attack").label), say(system.roll("attack").label)
    done = shell.json(f'do saga.scathe Goblin "{attack}" "Ork 1" --roll "{roll}=0" --seed 1')
    assert done["entry"]["outcomes"] == ["miss"]
    odds = shell.json(f'odds party.toml Goblin "Ork 1" --roll "{roll}=0"')
    assert odds["rolls"] == {"attack": "0"}


def test_a_lone_name_among_full_rows_is_remarked_on_as_it_may_be_a_heading(shell):
    Path("a.csv").write_text("name;vigour\nAnne;7\nGegner\n# Tiere\nLoup;5\n", "utf-8")
    shown = shell.json("show a.csv --rules parlefer")
    assert [fighter["name"] for fighter in shown["fighters"]] == ["Anne", "Gegner", "Loup"]
    assert "row 3 (Gegner): it has only a name" in shown["remarks"][0]
