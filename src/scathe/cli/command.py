"""What all commands share: translated help with an example, and the common flags."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

from scathe import limits
from scathe.cli.details import refuse_extra
from scathe.cli.terminal import Terminal
from scathe.errors import BadInput, excerpt, unknown
from scathe.render.language import LANGUAGES
from scathe.render.terminal.reference import flags
from scathe.rules import Record, System
from scathe.rules.keys import parse_whole
from scathe.rules.registry import named_system
from scathe.text import Text

Decorated = TypeVar("Decorated", bound=Callable[..., Any])

FoundKeys = tuple[System, Record, Sequence[type[Record]]] | None
KeyFinder = Callable[[Sequence[str]], FoundKeys]
"""From the words typed so far, the system, its options, and the records of further flags."""

FILE = click.Path(path_type=Path, readable=False)


class Number(click.ParamType[int]):
    """A whole number, read and refused as in a roster."""

    name = "n"

    def __init__(self, least: int = -limits.NUMBER, most: int = limits.NUMBER) -> None:
        self.least, self.most = least, most

    def convert(self, value: object, param: click.Parameter | None, ctx: object) -> int:
        try:
            return parse_whole(value, self.least, self.most)
        except BadInput as fault:
            raise fault.at(*place_of(param)) from None


class Among(click.Choice[str]):
    """One of a few words, in any letter case."""

    def __init__(self, words: Iterable[str]) -> None:
        super().__init__(words, case_sensitive=False)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        try:
            return super().convert(value, param, ctx)
        except click.BadParameter:
            raise unknown(Text("value"), value, self.choices).at(*place_of(param)) from None


def place_of(param: click.Parameter | None) -> tuple[str, ...]:
    """How a refusal names a flag or an argument."""
    if param is None:
        return ()
    return (param.opts[-1] if isinstance(param, click.Option) else param.human_readable_name,)


def _rules_id(ctx: click.Context, param: click.Parameter, word: str | None) -> str | None:
    """Completion runs no game's file."""
    return named_system(word).id if word and not ctx.resilient_parsing else word


class Option(click.Option):
    def __init__(self, *names: Any, about: Text, **settings: Any) -> None:
        super().__init__(*names, **settings)
        self.about = about

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        language, record = ctx.obj.language, super().get_help_record(ctx)
        needed = f" ({language.say('needed')})" * self.required
        return record and (record[0], language(self.about) + needed)


class Command(click.Command):
    """Its function takes the `Terminal`, and then its arguments and options."""

    def __init__(
        self, *, about: Text, examples: Sequence[str], details: KeyFinder | bool, **settings: Any
    ) -> None:
        super().__init__(help=str(about), **settings)
        self.about, self.examples, self.details = about, examples, details
        if all(param.name != "rules" for param in self.params):
            about = Text("The file of a game that is not in your folder of games.")
            self.params.append(
                Option(
                    ["--rules"],
                    metavar="GAME.py",
                    callback=_rules_id,
                    expose_value=False,
                    about=about,
                )
            )
        self.params += [
            Option(["--json"], is_flag=True, about=Text("Print one JSON object.")),
            Option(
                ["--lang"],
                type=Among(LANGUAGES),
                about=Text("The language; by default, that of the locale."),
            ),
        ]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta["words"] = [word for word in args if word not in ctx.help_option_names]
        left_over = super().parse_args(ctx, args)
        if not ctx.resilient_parsing:
            refuse_extra(left_over)
        return left_over

    def invoke(self, ctx: click.Context) -> None:
        terminal: Terminal = ctx.obj
        terminal.json = ctx.params.pop("json")
        del ctx.params["lang"]  # read before all else, so that help and errors are in it too
        assert self.callback
        self.callback(terminal, **ctx.params)

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        say = ctx.obj.language.say
        usage = " ".join(self.collect_usage_pieces(ctx))
        formatter.write_usage(ctx.command_path, usage, prefix=say("Usage:") + " ")
        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_text(ctx.obj.language(self.about))
        records = [param.get_help_record(ctx) for param in self.params if isinstance(param, Option)]
        with formatter.section(say("Options")):
            formatter.write_dl([*filter(None, records), ("-h, --help", say("Show this help."))])
        if callable(self.details) and (found := self.details(ctx.meta["words"])):
            system, options, further = found
            language = ctx.obj.language.of(system, options)
            with formatter.section(language(system.title)):
                formatter.write_dl([row for record in further for row in flags(record, language)])
        elif callable(self.details):
            formatter.write_paragraph()
            formatter.write_text(say("With the first argument before it, --help lists more flags."))
        with formatter.section(say("Examples")):
            formatter.write("".join(f"  {example}\n" for example in self.examples))


def command(
    about: Text, *examples: str, name: str | None = None, details: KeyFinder | bool = False
) -> Callable[[Callable[..., None]], Command]:
    """Declares a command. With `details`, flags that it does not know are left for it to read."""

    def declare(function: Callable[..., None]) -> Command:
        return Command(
            name=name or function.__name__,
            callback=function,
            params=list(reversed(getattr(function, "__click_params__", []))),
            about=about,
            examples=examples,
            details=details,
            context_settings={"ignore_unknown_options": bool(details), "allow_extra_args": True},
        )

    return declare


def option(*names: str, about: Text, **settings: Any) -> Callable[[Decorated], Decorated]:
    return click.option(*names, cls=Option, about=about, **settings)


def words_argument(metavar: str) -> Callable[[Decorated], Decorated]:
    """The rest of the line, for `split_details`."""
    return click.argument("words", nargs=-1, type=click.UNPROCESSED, metavar=metavar)


def assignments(words: Sequence[str]) -> list[tuple[str, str]]:
    """Each `NAME=VALUE` as a pair."""
    for word in words:
        if "=" not in word:
            raise BadInput("“{found}” is not of the form NAME=VALUE", found=excerpt(word))
    return [(name.strip(), value) for name, _, value in (word.partition("=") for word in words)]


set_option = option(
    "--set",
    "options",
    multiple=True,
    metavar="OPTION=VALUE",
    callback=lambda ctx, param, words: dict(assignments(words)),
    about=Text("Set an option of the rules. Repeatable."),
)
seed_option = option(
    "--seed",
    type=Number(0, 2**63 - 1),
    about=Text("Make the program's dice repeatable."),
)
rules_option = option(
    "--rules",
    metavar="ID|GAME.py",
    callback=_rules_id,
    about=Text("The rule system, where the file does not name it, or a game's own file."),
)
overrule_option = option(
    "--overrule", is_flag=True, about=Text("Do it even if the rules forbid it.")
)
surprised_option = option(
    "--surprised",
    multiple=True,
    metavar="NAME",
    about=Text("A fighter or side that is ambushed. Repeatable."),
)
approach_option = option(
    "--approach",
    type=Number(0, limits.APPROACH_ROUNDS),
    metavar="ROUNDS",
    about=Text("For so many rounds at first, only missiles reach."),
)
campaign_argument = click.argument("campaign", type=FILE)
