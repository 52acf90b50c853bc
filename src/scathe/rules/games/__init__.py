"""Games in one file: those in the user's folder of games, and those that the user has named.

No other file is ever run. Campaigns, rosters and uploads give only an id, which is looked up among
these. Each game is a module of this package, so that a worker process finds it when it unpickles
a fighter; the named ones reach such a process through its environment.
"""

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from importlib import import_module
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType

from scathe.errors import BadInput, ScatheError
from scathe.rules.system import System
from scathe.text import Text, verbatim

NAMED = "SCATHE_GAME_FILES"


@dataclass(frozen=True, kw_only=True, eq=False)
class FileGame(System):
    file: Path
    roster: str | None  # the file's `EXAMPLE`

    @cached_property
    def example(self) -> Path:
        if self.roster is None:
            if not (beside := super().example).is_file():
                raise BadInput("it has no example; give it a roster as EXAMPLE").at(str(self.file))
            return beside
        import atexit
        from tempfile import TemporaryDirectory

        folder = TemporaryDirectory()
        atexit.register(folder.cleanup)
        path = Path(folder.name, f"{self.file.stem}.toml")
        path.write_text(self.roster, "utf-8")
        return path


def folder() -> Path:
    """Beside the campaigns."""
    from platformdirs import user_documents_path  # late: most commands never ask

    return Path(os.environ.get("SCATHE_HOME") or user_documents_path() / "Scathe", "games")


def named_files() -> list[Path]:
    return [Path(path) for path in os.environ.get(NAMED, "").split(os.pathsep) if path]


def files() -> list[Path]:
    """Of two with one id, the earlier counts."""
    kept = (path for path in sorted(folder().glob("*.py")) if not path.name.startswith("."))
    return list(dict.fromkeys(p.resolve() for p in (*named_files(), *kept) if p.is_file()))


def name_file(path: Path) -> None:
    """From now on, this process and those that it starts may run that file."""
    if not path.is_file():
        raise BadInput("there is no such file or folder").at(str(path))
    paths = dict.fromkeys([path.resolve(), *named_files()])
    os.environ[NAMED] = os.pathsep.join(map(str, paths))


_loaded: dict[ModuleType, FileGame] = {}


def load(path: Path) -> FileGame:
    """One of the `files`. It is run again only when it has been changed."""
    try:
        module = import_module(_module_name(path))
    except (Exception, SystemExit) as error:
        raise fault_in(error, [path]) or BadInput("{reason}", reason=told(error)).at(
            str(path)
        ) from None
    if module not in _loaded:
        system, roster = getattr(module, "SYSTEM", None), getattr(module, "EXAMPLE", None)
        if not isinstance(system, System):
            raise BadInput("it does not set SYSTEM to a rules.System").at(str(path))
        declared = {field.name: getattr(system, field.name) for field in fields(System)}
        _loaded[module] = FileGame(**declared, file=path, roster=roster and str(roster))
    return _loaded[module]


def fault_in(error: BaseException, sources: Sequence[Path]) -> BadInput | None:
    """The error, at the last line that it passed in these files or folders, if it passed any."""
    from traceback import extract_tb

    places = [(frame.filename, frame.lineno) for frame in extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno))
    for file, line in reversed(places):
        if any(map(Path(file).is_relative_to, sources)):
            return BadInput("{reason}", reason=told(error)).at(*place(file, line))
    return None


def place(file: str, line: int | None) -> tuple[str, Text]:
    return file, Text("line {number}", number=str(line or 1))


def told(error: BaseException) -> Text:
    if isinstance(error, ScatheError):
        return error.faults[0].message
    words = error.msg if isinstance(error, SyntaxError) else str(error)
    return verbatim(f"{type(error).__name__}: {words}")


def _module_name(path: Path) -> str:
    from hashlib import sha256

    status = path.stat()
    version = repr((str(path), status.st_mtime_ns, status.st_size))
    return f"{__name__}.game_{sha256(version.encode()).hexdigest()[:16]}"


class _Loader(SourceFileLoader):
    """Leaves no compiled copy in the user's folder."""

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)


class _Finder:
    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        for file in files() if name.startswith(f"{__name__}.") else ():
            if _module_name(file) == name:
                return spec_from_file_location(name, file, loader=_Loader(name, str(file)))
        return None


sys.meta_path.append(_Finder())
