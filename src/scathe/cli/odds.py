"""The rule designer's commands: `odds`, `duel`, `battle`, `compare` and `sweep`."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import click
from msgspec.structs import replace

from scathe.cli.command import (
    FoundKeys,
    assignments,
    command,
    option,
    overrule_option,
    words_argument,
)
from scathe.cli.details import read_attack
from scathe.cli.odds_session import (
    OddsSession,
    cores_option,
    simulate_option,
    targeting_option,
    with_odds_session,
    with_setup,
)
from scathe.errors import BadInput, ScatheError, excerpt
from scathe.play.campaign import Campaign
from scathe.services import house_rules
from scathe.services import odds as questions
from scathe.services.loading import load
from scathe.services.odds import Axis, Change, Variant, parse_values
from scathe.services.tactics import TACTIC
from scathe.text import Text

_NEXT_CHANGE = re.compile(r";\s*(?=[^=;]+=)|\s(?=[^\s=;]+=)")
_AFTER_TACTIC = re.compile(r";\s*(?=[^=;:]+:[^=;:]+=|\w+=)|\s(?=[^\s=;:]+:[^\s=;]+=)")


def _order_keys(words: Sequence[str]) -> FoundKeys:
    with suppress(ScatheError, IndexError):
        campaign = load(Path(words[0]))
        return campaign.system, campaign.options, [campaign.system.action("attack").details]
    return None


@command(
    Text("The exact chances of one attack. FILE is a roster or a campaign."),
    "scathe odds party.toml Mira Ork",
    "scathe odds saga.scathe Mira Ork --modifier -2 -o attack.png",
    "scathe odds party.toml Mira Ork --roll attack=3",
    details=_order_keys,
)
@with_odds_session
@words_argument("ATTACKER TARGET [--KEY VALUE]...")
@option(
    "--roll",
    multiple=True,
    metavar="NAME=VALUE",
    about=Text("Take this roll as made, and count only the others. Repeatable."),
)
@overrule_option
def odds(session: OddsSession, words: Sequence[str], roll: Sequence[str], overrule: bool) -> None:
    attack = read_attack(words, session.campaign.system)
    session.answer(questions.attack, *attack, rolls=dict(assignments(roll)), overrule=overrule)


@command(
    Text("Who wins a duel, how soon, and at what cost. Exact unless it has too many states."),
    "scathe duel party.toml Mira Ork",
    "scathe duel party.toml Mira Ork --set monitor_boxes=16 -o duel.png",
    'scathe duel party.toml Mira Ork --tactic "Mira:best of attack, quick-attack"',
)
@with_setup
@with_odds_session
@click.argument("first", metavar="A")
@click.argument("second", metavar="B")
@simulate_option
@cores_option
def duel(session: OddsSession, first: str, second: str) -> None:
    session.answer(questions.duel, first, second)


@command(
    Text(
        "Simulate side against side. Each SIDE is a side, an encounter, or fighters apart by "
        "commas; by default, all who are present fight for their own side."
    ),
    "scathe battle party.toml",
    'scathe battle saga.scathe heroes "Ork 1,Ork 2" --targeting weakest --runs 100000 --seed 1',
)
@with_setup
@with_odds_session
@click.argument("sides", nargs=-1, metavar="[SIDE]...")
@targeting_option
@cores_option
def battle(session: OddsSession, sides: Sequence[str]) -> None:
    session.answer(questions.battle, sides)


@command(
    Text(
        "The same fight under other options or values, side by side. "
        "Two fighters make it a duel; sides, or no names, a battle."
    ),
    "scathe compare party.toml Mira Ork --variant combat_value=average",
    'scathe compare party.toml --variant "monitor_boxes=16 wound_steps=2,6,10" --label "16 boxes"',
    "scathe compare party.toml Mira Ork --variant Mira:armour=4 -o armour.png",
    "scathe compare party.toml Mira Ork --variant ours.toml --variant theirs.toml",
)
@with_setup
@with_odds_session
@click.argument("sides", nargs=-1, metavar="[A B | SIDE...]")
@option(
    "--variant",
    "variants",
    multiple=True,
    metavar="[NAME:]KEY=VALUE...|FILE",
    about=Text(
        "One more column: options, or values of a fighter or side, apart by spaces or "
        "semicolons; or a file of house rules. Repeatable."
    ),
)
@option(
    "--label",
    "labels",
    multiple=True,
    metavar="TEXT",
    about=Text("A heading for each variant, in their order. Repeatable."),
)
@targeting_option
@simulate_option
@cores_option
def compare(
    session: OddsSession, sides: Sequence[str], variants: Sequence[str], labels: Sequence[str]
) -> None:
    if not variants:
        raise BadInput("a value is needed").at("--variant")
    if len(labels) > len(variants):
        raise BadInput("there are more labels than variants").at("--label")
    names = [*labels, *[""] * (len(variants) - len(labels))]
    read = (_variant(words, session.campaign) for words in variants)
    named = [replace(one, name=name or one.name) for one, name in zip(read, names, strict=True)]
    session.answer(questions.compare, named, sides)


def _variant(words: str, campaign: Campaign) -> Variant:
    if os.path.lexists(words) or ("=" not in words and Path(words).suffix):
        return house_rules.as_variant(Path(words), campaign)
    return Variant(_changes(words))


@command(
    Text(
        "The same fight over a range of one or two values. "
        "Without --vary: what one more point of each value is worth."
    ),
    "scathe sweep party.toml Mira Ork --vary Mira:strength=2..8 -o strength.png",
    "scathe sweep party.toml Mira Ork --vary monitor_boxes=10..20/2 --vary Ork:armour=0,2,4",
    "scathe sweep party.toml Mira Ork --worth Mira",
)
@with_setup
@with_odds_session
@click.argument("sides", nargs=-1, metavar="[A B | SIDE...]")
@option(
    "--vary",
    multiple=True,
    metavar="[NAME:]KEY=VALUES",
    about=Text(
        "An option, or a value of a fighter or side, and a range (2..8, in steps 10..30/5) "
        "or a list. Once or twice."
    ),
)
@option(
    "--worth",
    metavar="NAME",
    default="",
    about=Text("The fighter or side that gets one more point; by default, the first."),
)
@targeting_option
@simulate_option
@cores_option
def sweep(session: OddsSession, sides: Sequence[str], vary: Sequence[str], worth: str) -> None:
    if vary and worth:
        raise BadInput("give either --vary or --worth")
    if vary:
        axes = [Axis(c.key, parse_values(c.value), c.who) for c in map(_change, vary)]
        session.answer(questions.sweep, axes, sides)
    else:
        session.answer(questions.worth, worth, sides)


def _changes(words: str) -> tuple[Change, ...]:
    """A value goes on to the next `KEY=` that stands outside all quotes and brackets."""
    masked, starts = _masked(words), [0]
    while (equals := masked.find("=", starts[-1] + 1)) > 0 and (
        found := _next_change(masked[starts[-1] : equals]).search(masked, equals)
    ):
        starts.append(found.end())
    ends = [*starts[1:], len(words)]
    return tuple(_change(words[a:b].strip().rstrip(";")) for a, b in zip(starts, ends, strict=True))


def _next_change(key: str) -> re.Pattern[str]:
    """A tactic has keys of its own, so after it a change must name its fighter."""
    is_tactic = ":" in key and TACTIC.is_called(key.rpartition(":")[2])
    return _AFTER_TACTIC if is_tactic else _NEXT_CHANGE


def _masked(words: str) -> str:
    letters, depth, is_quoted = [], 0, False
    for letter in words:
        is_quoted ^= letter == '"'
        depth += 0 if is_quoted else (letter in "[{") - (letter in "]}")
        letters.append("_" if depth > 0 or is_quoted else letter)
    return "".join(letters)


def _change(words: str) -> Change:
    """`KEY=VALUE` or `NAME:KEY=VALUE`. A name may start with an equals sign."""
    if (equals := words.find("=", 1)) < 0:
        raise BadInput("“{found}” is not of the form NAME=VALUE", found=excerpt(words))
    name = words[:equals]
    who, _, key = name.rpartition(":" if ":" in name else ".")
    return Change(key.strip(), words[equals + 1 :].strip(), who.strip())
