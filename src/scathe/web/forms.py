"""From what a form sends to a command.

A field's name is a path: `values.weapons.0.name`. Numbers in it are rows, and a name that ends in
`[]` collects a list. Of two fields with one name the later counts, which lets a checkbox follow
the value that it has when it is off.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from fastapi import Depends, Request

from scathe.dice.entered import Answer, Ask
from scathe.dice.seeded import fresh_seed
from scathe.errors import BadInput, Faults, excerpt, unknown
from scathe.play import acting, encounters, fights, rest
from scathe.play.after_fight import AfterFight
from scathe.play.counters import SetCounter
from scathe.play.effects import AddEffect, EndEffect
from scathe.play.fighters import AddFighter, EditFighter, EditFighters, RemoveFighters
from scathe.play.free_rolls import FreeRoll
from scathe.play.log import Command
from scathe.play.notes import AddNote
from scathe.play.options import SetOptions
from scathe.rules.keys import parse_whole
from scathe.services.table import DiceInput
from scathe.services.tactics import PlayFoes, PlayTactic
from scathe.text import Text

T = TypeVar("T")

MOST_FIELDS = 100_000
MOST_DEPTH = 12
LARGEST = 10**18 - 1
EMPTIED = "\x18"  # a blank that the user made, which counts even among nothing but blanks

VERBS: dict[str, type[Command]] = {
    "act": acting.Act,
    "ruling": acting.Ruling,
    "tactic": PlayTactic,
    "start-fight": fights.StartFight,
    "join-fight": fights.JoinFight,
    "leave-fight": fights.LeaveFight,
    "next-turn": fights.NextTurn,
    "play-foes": PlayFoes,
    "move-in-order": fights.MoveInOrder,
    "new-initiative": fights.NewInitiative,
    "share-initiative": fights.ShareInitiative,
    "end-fight": fights.EndFight,
    "after-fight": AfterFight,
    "pass-time": rest.PassTime,
    "add-fighter": AddFighter,
    "edit-fighter": EditFighter,
    "edit-fighters": EditFighters,
    "remove-fighters": RemoveFighters,
    "change-foes": encounters.ChangeFoes,
    "rename-encounter": encounters.RenameEncounter,
    "copy-encounter": encounters.CopyEncounter,
    "delete-encounter": encounters.DeleteEncounter,
    "set-thresholds": encounters.SetThresholds,
    "add-effect": AddEffect,
    "end-effect": EndEffect,
    "set-counter": SetCounter,
    "roll": FreeRoll,
    "note": AddNote,
    "set-options": SetOptions,
}


class Form:
    def __init__(
        self, sent: Iterable[tuple[str, str]], files: Iterable[tuple[str, bytes]] = ()
    ) -> None:
        self.sent, self.files = list(sent), list(files)
        self.values: dict[str, Any] = {n: _pruned(v) for n, v in _tree(self.sent).items()}

    def words(self, name: str) -> str:
        value = self.values.get(name, "")
        return " ".join(value.split()) if isinstance(value, str) else ""

    def read(self, kind: type[T]) -> T:
        """A dataclass, with each field converted as its annotation says."""
        for name in self._value("needed", Sequence[str]) or ():  # or none would mean all
            if not self.values.get(name):
                raise BadInput("name at least one fighter").under(excerpt(name))
        filled: T = _converted(kind, self.values)
        return filled

    @property
    def revision(self) -> int:
        return self._value("revision", int, required=True)  # type: ignore[no-any-return]

    @property
    def details(self) -> dict[str, Any]:
        """Those of an action."""
        return dict(self._value("details", Mapping[str, Any]) or {})

    @property
    def others(self) -> list[str]:
        """An action's further targets, by name."""
        return list(self._value("others", Sequence[str]) or ())

    def dice_input(self) -> DiceInput:
        answers = [
            Answer(str(row.get("roll")), str(row.get("words")), _converted(int, row.get("who")))
            for row in self._value("answers", Sequence[Mapping[str, str]]) or ()
        ]
        seed = self._value("seed", int)
        return DiceInput(
            seed=fresh_seed() % LARGEST if seed is None else seed,
            answers=answers,
            ask=self._value("ask", Ask) or "real-dice",
            overrule=bool(self._value("overrule", bool)),
        )

    def _value(self, name: str, kind: Any, required: bool = False) -> Any:
        return _member(self.values, name, kind, required)


async def _receive(request: Request) -> Form:
    async with request.form(max_fields=MOST_FIELDS) as sent:
        items = sent.multi_items()
        files = [
            (excerpt(upload.filename), await upload.read())
            for _, upload in items
            if not isinstance(upload, str) and upload.filename
        ]
    return Form([(name, words) for name, words in items if isinstance(words, str)], files)


Sent = Annotated[Form, Depends(_receive)]


def _tree(sent: Iterable[tuple[str, str]]) -> dict[str, Any]:
    tree: dict[str, Any] = {}
    for name, words in sent:
        *branches, leaf = name.removesuffix("[]").split(".", MOST_DEPTH)
        node = tree
        for branch in branches:
            if not isinstance(node.get(branch), dict):
                node[branch] = {}
            node = node[branch]
        if not name.endswith("[]"):
            node[leaf] = words
        elif isinstance(node.get(leaf), list):
            node[leaf].append(words)
        else:
            node[leaf] = [words]
    return tree


def _pruned(node: object, depth: int = 0) -> object:
    """Rows become a list, without the empty ones. A part with nothing in it is left blank."""
    if not isinstance(node, dict):
        return "" if isinstance(node, str) and node.strip() in ("", EMPTIED) else node
    pruned = {name: _pruned(value, depth + 1) for name, value in node.items()}
    if all(map(str.isdecimal, pruned)):
        return [row for row in pruned.values() if row] or ""
    return pruned if depth == 0 or any(pruned.values()) or EMPTIED in node.values() else ""


def _member(values: Mapping[str, object], name: str, kind: Any, required: bool) -> Any:
    try:
        if values.get(name, "") != "":
            return _converted(kind, values[name])
        if required and get_origin(kind) is Mapping:  # of changes, and there were none
            return {}
        if required:
            raise BadInput("a value is needed")
    except BadInput as fault:
        raise fault.under(name) from None
    return None


@cache
def _members(kind: Any) -> list[tuple[str, Any, bool]]:
    hints = get_type_hints(kind)
    return [
        (f.name, hints[f.name], f.default is MISSING and f.default_factory is MISSING)
        for f in fields(kind)
    ]


def _filled(kind: Any, values: Mapping[str, object]) -> object:
    given, faults = {}, []
    for name, hint, required in _members(kind):
        try:
            if (value := _member(values, name, hint, required)) is not None:
                given[name] = value
        except BadInput as fault:
            faults.append(fault)
    if faults:
        raise Faults(faults)
    return kind(**given)


def _converted(kind: Any, raw: object) -> Any:
    """Pages name fighters by their ids, so whatever may be a number is one."""
    origin, inner = get_origin(kind), get_args(kind)
    if origin is Sequence:
        return [_converted(inner[0], item) for item in (raw if isinstance(raw, list) else [raw])]
    if is_dataclass(kind) and isinstance(raw, dict):
        return _filled(kind, raw)
    if origin is Mapping and isinstance(raw, dict):
        return raw
    if origin is Mapping or is_dataclass(kind) or not isinstance(raw, str):
        raise BadInput("this is not what the form sends; load the page again")
    if origin is Literal and raw not in inner:
        raise unknown(Text("value"), raw, inner)
    if int in (kind, *inner):
        return parse_whole(raw, -LARGEST, LARGEST)
    return raw == "yes" if kind is bool else raw
