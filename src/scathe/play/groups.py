"""Fighters who share an initiative: one roll for all, and their turns in a row."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import TypeVar

from scathe.dice.entered import Answer, EnteredDice
from scathe.dice.steps import Rolled, Step
from scathe.errors import BadInput
from scathe.play.campaign import Member
from scathe.play.enrolment import stem_and_number
from scathe.text import folded

T = TypeVar("T")
Group = tuple[int, ...]


def of_a_kind(members: Iterable[Member]) -> tuple[Group, ...]:
    """Those who are no heroes, and have one name but for its number, on one side."""
    found: dict[object, list[int]] = {}
    for member in members:
        if not (identity := member.identity).is_hero:
            kind = folded(stem_and_number(member.name)[0]), identity.side, identity.hidden
            found.setdefault(kind, []).append(member.id)
    return tuple(tuple(group) for group in found.values() if len(group) > 1)


class SharedRolls:
    """Runs a rule for one fighter after another. A group's first rolls for all of it."""

    def __init__(self, groups: Sequence[Group], dice: EnteredDice) -> None:
        self._groups: Mapping[int, Group] = {who: group for group in groups for who in group}
        self._dice, self._rolled = dice, dict[Group, list[Answer]]()

    def run(self, member: Member, rule: Callable[[EnteredDice], T]) -> T:
        dice, group = self._dice, self._groups.get(member.id, (member.id,))
        if group in self._rolled:
            again = EnteredDice(int(dice.lot() * 10**9), self._rolled[group])
            with suppress(BadInput):  # they have other dice, and so roll their own
                result = rule(again)
                dice.steps += [s for s in again.steps if not (s.rolled and s.rolled.entered)]
                return result
        before = len(dice.steps)
        result = rule(dice)
        rolls = [_as_entered(step, step.rolled) for step in dice.steps[before:] if step.rolled]
        self._rolled.setdefault(group, rolls)
        return result


def _as_entered(step: Step, rolled: Rolled) -> Answer:
    is_one_face = rolled.count == 1 and not rolled.explodes
    if is_one_face or rolled.is_pool or not rolled.faces:
        return Answer(rolled.name, f"{'=' * (not is_one_face)}{step.result}")
    return Answer(rolled.name, ",".join(map(str, rolled.faces)))
