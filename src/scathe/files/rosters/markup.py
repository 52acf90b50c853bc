"""XML from strangers: walked with no entities, and no deeper than the limit."""

import re
from collections.abc import Callable
from xml.parsers import expat

from scathe import limits
from scathe.errors import BadInput
from scathe.files.rosters.refusals import damaged, too_deep
from scathe.text import Text

_DECLARATION = re.compile(r"\A\s*+(?:<\?xml\s[^>]*+>)?")
_LONG_NAMESPACE = re.compile(rb"""xmlns[^=]{0,200}=\s*+(?:"[^"]{1000}|'[^']{1000})""")

Visit = Callable[[str, dict[str, str], str], None]
"""Takes an element as it ends: its name without a prefix, its attributes and its last text."""


def walk(content: bytes, visit: Visit) -> None:
    open_elements: list[dict[str, str]] = []
    text: list[str] = []

    def start(name: str, attributes: dict[str, str]) -> None:
        if len(open_elements) >= limits.NESTING:
            raise too_deep()
        if len(attributes) > limits.LIST_LENGTH:
            raise BadInput("past the limit of {limit} items in a list", limit=limits.LIST_LENGTH)
        open_elements.append(attributes)
        text.clear()

    def end(name: str) -> None:
        visit(name.rpartition(":")[2], open_elements.pop(), "".join(text))
        text.clear()

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = text.append
    parser.StartDoctypeDeclHandler = _refuse_declarations
    try:
        parser.Parse(content, True)
    except (expat.ExpatError, LookupError, ValueError):  # also what `visit` can make nothing of
        line = Text("line {number}", number=parser.CurrentLineNumber)
        raise damaged().at(line) from None


def _refuse_declarations(name: str, system: str | None, public: str | None, subset: int) -> None:
    if subset:
        raise BadInput("it declares XML entities or a document type, which are never expanded")


def check_tags(count: int, limit: int) -> None:
    if count > limit:
        raise BadInput("past the limit of {limit} XML tags in a file", limit=limit)


def harmless(text: str) -> bytes:
    """The document in UTF-8, whatever it declares, once any XML parser may safely build it."""
    content = _DECLARATION.sub(lambda gone: "\n" * gone[0].count("\n"), text, count=1).encode()
    if _LONG_NAMESPACE.search(content):
        raise damaged()
    walk(content, lambda name, attributes, text: None)
    return content
