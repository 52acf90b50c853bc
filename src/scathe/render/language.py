"""The reader's language, from gettext catalogues.

Each package keeps `locale/LANGUAGE.po` for its own messages. A system's catalogue is asked first,
so that it can give a shared word the game's own term. Catalogues are read only when needed.
"""

import locale
import os
import re
from collections.abc import Iterable
from pathlib import Path

from scathe.files.catalogues import catalogue
from scathe.rules import Record, System
from scathe.rules.options import as_played
from scathe.text import Text, Value, spell

LANGUAGES = {"en": "English", "de": "Deutsch", "fr": "Français"}

_ROOT = Path(__file__).parents[1]
_HOMES = (_ROOT, _ROOT / "render", _ROOT / "cli", _ROOT / "files", _ROOT / "odds", _ROOT / "web")
_WINDOWS_NAMES = {"ge": "de"}  # "German_Germany"; "French_France" needs no help


class Language:
    """Call it on a `Text`, a number, or a tuple of them. A plain `str` comes back as it is.

    Given the `options` in play, it quotes their values and not the defaults.
    """

    def __init__(
        self, code: str = "en", system: System | None = None, options: Record | None = None
    ) -> None:
        self.code, self.system = code, system
        self.options = options if options and options.plain() else None
        self._homes = (system.home, *_HOMES) if system else _HOMES

    def __call__(self, value: Value) -> str:
        return spell(
            as_played(value, self.options) if self.options else value, self.code, self.gettext
        )

    def say(self, template: str, /, **values: Value) -> str:
        return self(Text(template, **values))

    def clauses(self, values: Iterable[Value]) -> str:
        """Apart by semicolons, for values that have commas of their own."""
        return self.say("{a}; {b}", a="", b="").join(map(self, values))

    def gettext(self, template: str) -> str:
        if self.code != "en":
            for home in self._homes:
                if translation := catalogue(home, self.code).get(template):
                    return translation
        if self.code == "fr":  # a bare pattern, such as "{what}: {value}"
            return re.sub(r"(?<=\})(?=[:;] )", "\N{NO-BREAK SPACE}", template)
        return template

    def of(self, system: System, options: Record | None = None) -> "Language":
        """The same language, with that system's terms."""
        return Language(self.code, system, options)


def default_language() -> str:
    """From the environment as gettext reads it, or else from the system's locale."""
    names = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    setting = next(filter(None, map(os.environ.get, names)), None)
    if setting is None:
        try:
            setting = locale.getlocale()[0] or ""
        except ValueError:
            setting = ""
    codes = (_WINDOWS_NAMES.get(name[:2].lower(), name[:2].lower()) for name in setting.split(":"))
    return next((code for code in codes if code in LANGUAGES), "en")
