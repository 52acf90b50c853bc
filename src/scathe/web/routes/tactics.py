"""A tactic put together from menus: the menus, the line that they come to, and its reading."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from fastapi import APIRouter
from starlette.responses import HTMLResponse, JSONResponse

from scathe.errors import BadInput
from scathe.play.campaign import Campaign
from scathe.render.tactics import line_in_words, move_in_words
from scathe.rules import Kind, Move, Part, Parts
from scathe.rules.fighter import AnyFighter
from scathe.rules.own.definitions import counters_of
from scathe.services import lineups
from scathe.text import Text, Value
from scathe.turns import lines, syntax
from scathe.turns.acting import alone
from scathe.turns.own import action_of, actions_of
from scathe.web.context import CampaignDep
from scathe.web.fields import Field, fields
from scathe.web.forms import Sent

router = APIRouter(prefix="/tactics")

BEST = "best"


@dataclass(frozen=True)
class Condition:
    number: str = ""
    comparison: str = "<="
    value: str = ""

    def __str__(self) -> str:
        is_share = self.number.removeprefix("foe.") in lines.SHARES
        value = self.value.strip(" %") + "%" if is_share else self.value
        return f"{self.number} {self.comparison} {value}"


@dataclass(frozen=True)
class Picked:
    """What the menus say. `among` is what best play chooses from."""

    who: str
    deed: str = ""
    details: Mapping[str, Any] = field(default_factory=dict)
    among: Sequence[str] = ()
    target: str = ""
    tests: Sequence[Condition] = ()

    def __str__(self) -> str:
        details = {key: value for key, value in self.details.items() if value}
        written = tuple((k, "+".join(v) if isinstance(v, list) else v) for k, v in details.items())
        deed = syntax.write_move(Move(self.deed, written))
        if self.among:
            deed = f"{BEST} of {', '.join(self.among)}"
        tests = " and ".join(str(test) for test in self.tests if test.number)
        return f"{deed}{f' target={self.target}' * bool(self.target)}{f' if {tests}' * bool(tests)}"


def _fighters(campaign: Campaign, who: str) -> list[AnyFighter]:
    return [member.fighter for member in lineups.named(campaign, who)]


@router.get("/menus")
def menus(context: CampaignDep, who: str, deed: str = "attack") -> HTMLResponse:
    campaign, system = context.campaign, context.campaign.system
    fighters = _fighters(campaign, who)
    actions = {
        a.id: a for f in fighters for a in actions_of(system, f) if a.kind is not Kind.RULING
    }
    moves = dict.fromkeys(move for fighter in fighters for move in syntax.menu(system, fighter))
    numbers: dict[str, Value] = {n.name: n.label for n in syntax.numbers(system, fighters)}
    numbers = {
        name: n for name, n in numbers.items() if name not in syntax.groups(system, fighters)
    }
    numbers |= {lines.COUNTER + c.name: c.name for f in fighters for c in counters_of(f.profile)}
    named = list(syntax.named_tactics(system))
    return context.page(
        "dialogs/tactic.html",
        who=who,
        deed=deed,
        named=named,
        is_named=any(choice.name == deed for choice in named),
        actions=actions.values(),
        can_defend=bool(syntax.defender_keys(system)),
        details=_details(campaign, fighters, deed) if deed in (*actions, lines.DEFEND) else (),
        moves={syntax.write_move(m): move_in_words(system, m) for m in moves if deed == BEST},
        targetings=list(lines.Targeting),
        numbers=numbers,
        of_the_fight=lines.OF_THE_FIGHT,
        shares=lines.SHARES,
        comparisons=lines.COMPARISONS,
    )


def _details(campaign: Campaign, fighters: Sequence[AnyFighter], deed: str) -> list[Field]:
    """The attacker says nothing of the defence, and the defender nothing else.

    The keys by which the moves of the game's menu differ come first.
    """
    system, is_defence = campaign.system, deed == lines.DEFEND
    word = "attack" if is_defence else deed
    fighter = next(f for f in fighters if any(a.id == word for a in actions_of(system, f)))
    found = fields(
        action_of(system, fighter, word).details, "details", scene=alone(system, fighter)
    )
    telling = {key for move in syntax.menu(system, fighter) for key, _ in move.details}
    return [
        each
        for each in sorted(found, key=lambda each: each.key.name not in telling)
        if (each.key.name in system.tactic.defender_keys) == is_defence
        and not isinstance(each.key, Part | Parts)
    ]


@router.post("/line")
def line(context: CampaignDep, form: Sent) -> JSONResponse:
    picked = form.read(Picked)
    if not (words := str(picked).strip()):
        raise BadInput("a value is needed").under("target")
    syntax.read_line(context.campaign.system, words, _fighters(context.campaign, picked.who))
    return JSONResponse({"line": words})


@router.get("/reading")
def reading(context: CampaignDep, who: str, tactic: str = "") -> HTMLResponse:
    """Each line in the reader's words, or what is wrong with it."""
    system, fighters = context.campaign.system, _fighters(context.campaign, who)

    def read(words: str) -> tuple[str, list[Text], Text | None]:
        try:
            found = syntax.read_line(system, words, fighters)
        except BadInput as fault:
            return words, [], fault.cause
        name = syntax.tactic_called(system, words)
        said = [line_in_words(system, each, context.language) for each in found]
        return words, [name.label, *said] if name else said, None

    return context.page("parts/tactic_lines.html", lines=[*map(read, syntax.split_lines(tactic))])
