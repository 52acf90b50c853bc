"""Keeps the gettext catalogues in step with the source.

    python -m tools.catalogues missing HOME        the messages without a translation, as JSON
    python -m tools.catalogues update HOME [FILE]  rewrites HOME/locale/*.po, and takes in FILE:
                                                   {"English": ["German", "French"], ...}

A HOME is a folder with a `locale` folder in it; it owns the source below it that no other home
owns. A message that has left the source is kept as obsolete if old logs may hold it.
"""

import ast
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import polib

PACKAGE = Path(__file__).parents[1] / "src" / "scathe"
LANGUAGES = ("de", "fr")
RELEASED = Path(__file__).parents[1] / "tests" / "fixtures" / "released-messages.txt"

# The calls that take a message, and at which position.
CALLS = {"note": 1, "Choice": 1} | dict.fromkeys(
    (
        *("Text", "say", "written", "reading", "house"),
        *("BadInput", "Forbidden", "Stale", "StorageError", "__init__"),
        *("Section", "Figures", "_dice", "_row", "_line", "_faces", "_cost"),
        *("NotFound", "CrossSite", "Unauthorized", "NotAllowed", "TooFast", "TooManyDice"),
        *("Whole", "Wholes", "Flag", "Words", "Pick", "Code", "OneOf", "SomeOf", "Part", "Parts"),
        *("Definitions", "Ranges"),
    ),
    0,
)
IN_TEMPLATE = re.compile(r"""\bsay\(\s*(?:"([^"]*)"|'([^']*)')""")
FOE_NAMES = re.compile(r'^name = "(.*)"|name = "([^"]*)", damage', re.MULTILINE)
PLACEHOLDER = re.compile(r"\{(\w+)(?::[^{}]*)?\}")
FRENCH_SPACE = re.compile(r" (?=[:;?!»%])|(?<=«) ")


def homes() -> list[Path]:
    return sorted(folder.parent for folder in PACKAGE.rglob("locale"))


def messages(home: Path) -> list[str]:
    """Those of the home's source that have words in them, in order of appearance."""
    inner = [folder.parent for folder in home.rglob("locale") if folder.parent != home]
    files = [f for f in sorted(home.rglob("*")) if not any(map(f.is_relative_to, inner))]
    found = dict.fromkeys(message for file in files for message in _extracted(file))
    return [m for m in found if re.search(r"[^\W\d]", PLACEHOLDER.sub("", m)) or "|" in m]


def _extracted(file: Path) -> Iterator[str]:
    if file.suffix == ".html":
        yield from (a or b for a, b in IN_TEMPLATE.findall(file.read_text("utf-8")))
    if file.name == "foes.toml":
        yield from (a or b for a, b in FOE_NAMES.findall(file.read_text("utf-8")))
    if file.suffix == ".py":
        calls = [n for n in ast.walk(ast.parse(file.read_bytes())) if isinstance(n, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            called = call.func.value if isinstance(call.func, ast.Subscript) else call.func
            position = CALLS.get(getattr(called, "id", None) or getattr(called, "attr", ""))
            if position is not None and len(call.args) > position:
                yield from _literals(call.args[position])


def _literals(node: ast.expr) -> Iterator[str]:
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    if isinstance(node, ast.IfExp):
        yield from (*_literals(node.body), *_literals(node.orelse))


def translations(home: Path, language: str) -> dict[str, str]:
    path = home / "locale" / f"{language}.po"
    entries = polib.pofile(str(path), encoding="utf-8") if path.exists() else []
    return {entry.msgid: entry.msgstr for entry in entries if entry.msgstr}


def missing(home: Path) -> list[str]:
    known = [translations(home, language) for language in LANGUAGES]
    return [message for message in messages(home) if not all(message in k for k in known)]


def released() -> list[str]:
    return RELEASED.read_text("utf-8").splitlines() if RELEASED.exists() else []


def typeset(french: str) -> str:
    """With one kind of apostrophe, and no line that begins with a colon or ends with «."""
    return FRENCH_SPACE.sub("\N{NO-BREAK SPACE}", french.replace("'", "’"))


def update(home: Path, new: dict[str, list[str]]) -> None:
    (home / "locale").mkdir(exist_ok=True)
    wanted, kept = messages(home), set(released())
    for index, language in enumerate(LANGUAGES):
        known = translations(home, language) | {m: texts[index] for m, texts in new.items()}
        if language == "fr":
            known = {message: typeset(text) for message, text in known.items()}
        catalogue = polib.POFile(wrapwidth=100)
        catalogue.header = "Model-written translations."
        catalogue.metadata = {"Language": language, "Content-Type": "text/plain; charset=UTF-8"}
        catalogue += [polib.POEntry(msgid=m, msgstr=known.get(m, "")) for m in wanted]
        retired = [m for m in known if m in kept and m not in wanted]
        catalogue += [polib.POEntry(msgid=m, msgstr=known[m], obsolete=True) for m in retired]
        catalogue.save(str(home / "locale" / f"{language}.po"))


def main(verb: str, folder: str, file: str | None = None) -> None:
    home = Path(folder).resolve()
    if verb == "update":
        update(home, json.loads(Path(file).read_text("utf-8")) if file else {})
    print(json.dumps(missing(home), ensure_ascii=False, indent=0))


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4) or sys.argv[1] not in ("missing", "update"):
        sys.exit(__doc__)
    main(*sys.argv[1:])
