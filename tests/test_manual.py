"""The examples in the README and the docs run, and print what they show."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

from scathe.cli.main import run

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
CONSOLE = re.compile(r"^```console\n(.*?)^```", re.MULTILINE | re.DOTALL)
SOURCE = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)
PYTHON = re.compile(r"^```pycon\n(.*?)^```", re.MULTILINE | re.DOTALL)


def pages_with(pattern):
    found = [page for page in PAGES if pattern.search(page.read_text("utf-8"))]
    return pytest.mark.parametrize("page", found, ids=lambda page: page.name)


def tutorial_game():
    return "\n\n".join(SOURCE.findall((ROOT / "docs" / "tutorial.md").read_text("utf-8")))


def squeezed(words):
    return " ".join(words.split())


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    (tmp_path / "skirmish.py").write_text(tutorial_game(), "utf-8")
    monkeypatch.chdir(tmp_path)


@pages_with(CONSOLE)
def test_commands_print_the_lines_shown(page, capsys):
    """In a `console` block, `$ ` starts a command, and `…` stands for what is left out."""
    for session in CONSOLE.findall(page.read_text("utf-8")):
        for example in re.split(r"^\$ ", session.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
            line, _, shown = example.partition("\n")
            program, *arguments = shlex.split(line, comments=True)
            assert program == "scathe"
            status = run(arguments)
            printed = squeezed("".join(capsys.readouterr()))
            assert status == (2 if "# refused" in line else 0), (line, printed)
            for part in re.split(r"[\n…]", shown):
                assert squeezed(part) in printed, line


@pages_with(PYTHON)
def test_python_examples_give_the_results_shown(page):
    source = "\n".join(PYTHON.findall(page.read_text("utf-8")))
    test = doctest.DocTestParser().get_doctest(source, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test).failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
