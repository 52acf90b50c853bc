"""The entry point: finds the command, loads no other, and turns refusals into messages."""

import atexit
import gc
import io
import os
import re
import sys
from collections.abc import Sequence
from glob import glob
from importlib import import_module
from itertools import pairwise
from pathlib import Path

import click

from scathe.cli.command import Among, Command, place_of
from scathe.cli.terminal import Terminal
from scathe.errors import BadInput, Forbidden, ScatheError, excerpt, unknown
from scathe.render.language import LANGUAGES, Language, default_language
from scathe.rules import games
from scathe.text import Text

MOST_FAULTS_SHOWN = 200
REFUSED, INTERRUPTED = 2, 130

# Each heading of the help, with its modules and their commands.
SECTIONS = {
    Text("Getting started"): {
        "serve": ["serve"],
        "reference": ["hit", "rules", "example", "show"],
    },
    Text("A campaign"): {
        "campaign": ["new", "status", "log", "undo", "redo", "options"],
        "house_rules": ["house-rules"],
        "campaign_file": ["restore", "rename", "archive"],
        "fighters": ["add", "edit", "remove", "effect", "counter"],
    },
    Text("A fight"): {
        "fight": ["start", "next", "foes", "join", "leave", "move", "group", "initiative", "end"],
        "acting": ["attack", "do", "actions", "damage", "heal", "correct"],
        "asides": ["roll", "note"],
    },
    Text("Afterwards"): {"recovery": ["rest", "forecast"]},
    Text("Danger"): {
        "preparing": ["library", "encounter"],
        "danger": ["danger", "fit", "thresholds", "recap"],
    },
    Text("Odds"): {"odds": ["odds", "duel", "battle", "compare", "sweep"]},
    Text("Files and paper"): {
        "import_export": ["import", "export", "template"],
        "sheet": ["sheet"],
        "completion": ["completion"],
    },
    Text("Your own game"): {"checking": ["check-system"]},
}
_MODULES = {
    name: module
    for modules in SECTIONS.values()
    for module, names in modules.items()
    for name in names
}


def _load(name: str) -> Command:
    members = vars(import_module(f"scathe.cli.{_MODULES[name]}")).values()
    return next(found for found in members if isinstance(found, Command) and found.name == name)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> Command | None:
        if cmd_name in _MODULES:
            return _load(cmd_name)
        if ctx.resilient_parsing:
            return None
        raise unknown(Text("command"), cmd_name, _MODULES)

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        language = ctx.obj.language
        usage = "[--version] [--lang en|de|fr] COMMAND ..."
        formatter.write_usage(ctx.command_path, usage, prefix=language.say("Usage:") + " ")
        formatter.write_paragraph()
        formatter.write_text(
            language.say(
                "Combat, wounds and healing for house-ruled role-playing games. "
                "“scathe COMMAND --help” explains a command and shows an example."
            )
        )
        for heading, modules in SECTIONS.items():
            names = [name for names in modules.values() for name in names]
            with formatter.section(language(heading)):
                formatter.write_dl(
                    [
                        (f"{n:10}", language(_load(n).about).partition(". ")[0].rstrip("."))
                        for n in names
                    ]
                )


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="scathe", message="scathe %(version)s")
@click.option("--lang", type=Among(LANGUAGES), expose_value=False)
@click.pass_context
def scathe(ctx: click.Context) -> None:
    if ctx.invoked_subcommand is None:
        click.echo(ctx.get_help())


def run(arguments: Sequence[str]) -> int:
    """Runs one command line, and gives its exit status."""
    terminal = Terminal(Language(_language(arguments)))
    try:
        scathe.main(arguments, "scathe", standalone_mode=False, obj=terminal)
    except click.UsageError as error:
        _refuse(terminal, _in_our_words(error))
        path = error.ctx.command_path if error.ctx else "scathe"
        terminal.warn(Text("See “{command} --help”.", command=path))
    except ScatheError as error:
        _refuse(terminal, error)
    except click.Abort:
        terminal.warn(Text("Stopped."))
        return INTERRUPTED
    except Exception as error:
        if not (fault := games.fault_in(error, games.files())):
            raise
        _refuse(terminal, fault)
    else:
        return 0
    return REFUSED


def main() -> None:
    _tune_process()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe or file gets UTF-8 whatever the locale; a terminal, what it can show.
            is_free = not stream.isatty() and "PYTHONIOENCODING" not in os.environ
            stream.reconfigure(encoding="utf-8" if is_free else None, errors="replace")
    arguments = [_decoded(argument) for argument in sys.argv[1:]]
    if sys.platform == "win32":
        arguments = [found for argument in arguments for found in _expanded(argument)]
    try:
        sys.exit(run(arguments))
    except OSError as error:  # such as output to a full disk
        sys.stdout = None  # or Python tries again on its way out
        sys.exit(f"scathe: {error}")


def _tune_process() -> None:
    """Saves a fifth of the time of a duel or a large roster. A library must not do this."""
    # Our matrices are too small for NumPy's own threads, which would only take time to start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Fighters and tables are many small objects that last; searching them for garbage finds none.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)


def _decoded(argument: str) -> str:
    """In the C locale, Python keeps typed UTF-8 as stray bytes. A file's name must stay so."""
    if argument.isprintable() or os.path.lexists(argument):
        return argument
    return os.fsencode(argument).decode("utf-8", "surrogateescape")


def _expanded(argument: str) -> list[str]:
    """Windows' shells leave `~` and `*.xml` to the program. `[St]L` and a lone `*` are no files."""
    if argument == "~" or argument.startswith(("~/", "~\\")):
        argument = str(Path.home()) + argument[1:]
    if re.search(r"[*?]", argument) and re.search(r"[./\\]", argument):
        return sorted(glob(argument.replace("[", "[[]"))) or [argument]  # noqa: PTH207
    return [argument]


def _language(arguments: Sequence[str]) -> str:
    words = [word.lower() for argument in arguments for word in argument.split("=", 1)]
    chosen = [code for flag, code in pairwise(words) if flag == "--lang"]
    return chosen[-1] if chosen and chosen[-1] in LANGUAGES else default_language()


def _in_our_words(error: click.UsageError) -> ScatheError:
    if isinstance(error, click.NoSuchOption):
        params = error.ctx.command.params if error.ctx else []
        flags = [flag for param in params for flag in param.opts if flag.startswith("--")]
        return unknown(Text("flag"), error.option_name, flags)
    if isinstance(error, click.MissingParameter):
        return BadInput("a value is needed").at(*place_of(error.param))
    if isinstance(error, click.BadOptionUsage):
        return BadInput("a value is missing, or none is taken").at(excerpt(error.option_name))
    return BadInput("{reason}", reason=error.format_message())


def _refuse(terminal: Terminal, error: ScatheError) -> None:
    for fault in error.faults[:MOST_FAULTS_SHOWN]:
        terminal.aside.print(terminal.language(fault.message), style="red", soft_wrap=True)
    if (more := len(error.faults) - MOST_FAULTS_SHOWN) > 0:
        terminal.warn(Text("… and {more} more.", more=more))
    if isinstance(error, Forbidden):
        terminal.warn(Text("The game master can allow it with --overrule."))
