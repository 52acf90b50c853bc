"""Where a command writes: for people, or as one JSON object for scripts."""

import json
from collections.abc import Mapping

from rich.console import Console, RenderableType
from rich.segment import Segment, SegmentLines, Segments

from scathe.render.language import Language
from scathe.rules import Record, System
from scathe.text import Text


class Terminal:
    """Users' text is never read as markup."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self.json = False
        self.console = Console(markup=False, emoji=False, highlight=False)
        self.aside = Console(markup=False, emoji=False, highlight=False, stderr=True)
        if not self.console.is_terminal:
            self.console.width = max(self.console.width, 120)

    def use(self, system: System, options: Record | None = None) -> Language:
        """From now on, speak in that system's terms."""
        self.language = self.language.of(system, options)
        return self.language

    def show(self, *things: RenderableType | Text) -> None:
        """For people; silent under `--json`."""
        for thing in () if self.json else things:
            if isinstance(thing, Text):
                self.console.print(self.language(thing), soft_wrap=True)
            elif isinstance(thing, Segments):  # laid out already
                self.console.print(thing, crop=False)
            else:
                lines = self.console.render_lines(thing, pad=False)
                self.console.print(SegmentLines(map(_trimmed, lines), new_lines=True), crop=False)

    def emit(self, answer: Mapping[str, object]) -> None:
        """For scripts; silent without `--json`.

        A pipe gets pure ASCII, which no shell can garble: PowerShell decodes by a DOS code page.
        """
        if self.json:
            is_legible = self.console.file.isatty() and self.console.encoding == "utf-8"
            print(json.dumps(answer, ensure_ascii=not is_legible, indent=2), flush=True)

    def warn(self, text: Text) -> None:
        self.aside.print(self.language(text), style="yellow", soft_wrap=True)


def _trimmed(line: list[Segment]) -> list[Segment]:
    """Without the padding at its end, which would wrap when pasted into a forum."""
    while line and not line[-1].text.strip():
        line.pop()
    return [*line[:-1], line[-1]._replace(text=line[-1].text.rstrip())] if line else line
