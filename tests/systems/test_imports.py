"""The systems that come with Scathe use only what any other system may."""

import ast
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SYSTEMS = [
    *sorted(path.parent for path in (ROOT / "src/scathe/systems").glob("*/system.py")),
    ROOT / "examples/brawl/src/brawl",
]
PACKAGES = ("scathe.rules", "scathe.dice")
MODULES = ("scathe.text", "scathe.errors", "scathe.limits")


def exported():
    names = {f"{home}.{name}" for home in PACKAGES for name in import_module(home).__all__}
    for home in MODULES:
        names |= {f"{home}.{name}" for name in dir(import_module(home)) if name[0] != "_"}
    return names | {*PACKAGES, *MODULES}


def used(file):
    """What it imports from Scathe, and what it takes from `rules.` and `limits.`."""
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Attribute) and ast.unparse(node.value) in ("rules", "limits"):
            yield f"scathe.{ast.unparse(node)}"


@pytest.mark.parametrize("home", SYSTEMS, ids=lambda home: home.name)
def test_a_system_imports_only_what_is_exported(home):
    names = {name for file in home.rglob("*.py") for name in used(file)}
    own = f"scathe.systems.{home.name}."
    foreign = {name for name in names if name.startswith("scathe") and not name.startswith(own)}
    assert foreign
    assert foreign - exported() == set()
