"""The dice at the table: what people rolled, the program's dice for the rest, and the working.

When a person's roll is missing, `Question` is raised. The front end asks, adds the answer, and
runs the rule again with the same seed, so every earlier roll falls as it did.
"""

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from typing import Literal, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from scathe.dice.notation import (
    USUAL_DIE,
    PoolDie,
    check_dice,
    check_faces,
    check_sum,
    most_dice,
    parse_faces,
)
from scathe.dice.protocol import Dice, Role, Roll, T
from scathe.dice.seeded import SeededDice
from scathe.dice.steps import Basis, Landed, Rolled, Step, Sum
from scathe.errors import BadInput, Forbidden, ScatheError, unknown
from scathe.text import Text, Value, spellings

Parsed = TypeVar("Parsed")
Ask = Literal["nobody", "real-dice", "everybody"]

_NO_DICE = Rolled("", 0, 0, ())


class Person(Struct, frozen=True):
    id: int = 0
    name: str = ""
    real_dice: bool = False


class Answer(Struct, frozen=True):
    """A roll as entered: faces `4,2`, a sum `=6`, a pool's successes `3`, or a choice.

    Without `who` it serves whoever makes that roll first. Empty words leave it to the program.
    """

    roll: str
    words: str
    who: int | None = None


class Question(ScatheError):
    """The rule needs a roll or a choice from a person. `steps` is the working so far."""

    def __init__(
        self,
        roll: Roll,
        person: Person,
        steps: Iterable[Step],
        dice: Rolled = _NO_DICE,
        choices: Mapping[str, Text] | None = None,
        tactic: str = "",
    ) -> None:
        super().__init__("an answer is needed: {roll}", roll=roll.label)
        self.roll, self.person, self.steps = roll, person, tuple(steps)
        self.count, self.sides, self.is_pool = dice.count, dice.sides, dice.is_pool
        self.success_on, self.explodes = dice.success_on, dice.explodes
        self.choices, self.tactic = dict(choices or {}), tactic


class EnteredDice(Dice):
    def __init__(
        self,
        seed: int,
        answers: Iterable[Answer] = (),
        *,
        ask: Ask = "nobody",
        overrule: bool = False,
    ) -> None:
        self.steps: list[Step] = []
        self.hits: list[Landed] = []
        self._zones: dict[int, Text] = {}
        self.unused = list(answers)
        self._program = SeededDice(seed).for_one_rule()
        self._ask, self._overrule = ask, overrule
        self._people = dict.fromkeys(Role, Person())

    def between(self, actor: Person, target: Person | None = None) -> Self:
        """The same dice and working, with these people in the two roles of a new rule."""
        self._program.for_one_rule()
        return self._view(actor, target)

    def _view(self, actor: Person, target: Person | None = None) -> Self:
        view = copy(self)
        view._people = {Role.ACTOR: actor, Role.TARGET: target or actor}
        return view

    def of(self, role: Role) -> Self:
        return self._view(self._people[role])

    def reversed(self) -> Self:
        return self._view(self._people[Role.TARGET], self._people[Role.ACTOR])

    def lot(self) -> float:
        return self._program.lot()

    def total(self, roll: Roll, count: int, sides: int, explodes: bool = False) -> int:
        def parse(words: str) -> tuple[tuple[int, ...], int]:
            faces = parse_faces(words.removeprefix("="))
            if not words.startswith("="):
                check_faces(faces, count, sides, explodes)
                return faces, sum(faces)
            most = most_dice(count, explodes) * sides
            if len(faces) > 1 or not count <= faces[0] <= most:
                raise BadInput("the sum must be from {least} to {most}", least=count, most=most)
            return (), faces[0]

        self._program.count(roll)
        if count <= 0:
            return 0
        check_sum(count, sides, explodes)
        dice = Rolled(roll.name, count, sides, (), explodes=explodes)
        given = self._answer(roll, parse, dice)
        faces = given[0] if given else self._program.faces(count, sides, explodes)
        total = given[1] if given else sum(faces)
        self._record(roll, total, dice, faces, entered=bool(given))
        return total

    def row(self, roll: Roll, sides: int, rows: Mapping[int, T]) -> T:
        def parse(words: str) -> int:
            faces = parse_faces(words)
            check_faces(faces, 1, sides)
            if faces[0] not in rows:
                raise BadInput("{face} is ruled out here; roll again", face=faces[0])
            return faces[0]

        self._program.count(roll)
        dice = Rolled(roll.name, 1, sides, ())
        given = self._answer(roll, parse, dice)
        face = given or self._program.face_among(rows)
        self._record(roll, face, dice, (face,), entered=bool(given))
        return rows[face]

    def successes(
        self, roll: Roll, pool: int, limit: int | None = None, die: PoolDie = USUAL_DIE
    ) -> int:
        def parse(words: str) -> tuple[tuple[int, ...], int]:
            numbers = parse_faces(words.removeprefix("="))
            if len(numbers) > 1:
                check_faces(numbers, pool, die.sides, die.explodes)
                return numbers, die.successes(numbers)
            if numbers[0] > most_dice(pool, die.explodes):
                raise BadInput(
                    "{pool} {pool:die|dice} cannot give {hits} successes",
                    pool=pool,
                    hits=numbers[0],
                )
            return (), numbers[0]

        self._program.count(roll)
        pool = max(0, pool)
        check_dice(pool)
        dice = Rolled(
            roll.name, pool, die.sides, (), True, success_on=die.success_on, explodes=die.explodes
        )
        given = self._answer(roll, parse, dice) if pool else None
        faces = given[0] if given else self._program.faces(pool, die.sides, die.explodes)
        hits = given[1] if given else die.successes(faces)
        self._record(roll, hits, dice, faces, entered=bool(given))
        return hits if limit is None else self._limited(hits, limit)

    def _limited(self, hits: int, limit: int) -> int:
        if hits > limit:
            self.remark(Text("The limit lets only {limit} of them count.", limit=limit))
        return min(hits, limit)

    def choose(self, roll: Roll, choices: Mapping[str, Text], tactic: str) -> str:
        def parse(words: str) -> str:
            known = {names[0]: names for names in roll.synonyms}
            for choice in choices:
                if any(spellings(name) & spellings(words) for name in known.get(choice, [choice])):
                    return choice
            raise unknown(Text("choice"), words, choices)

        if len(choices) < 2:
            return tactic
        return self._answer(roll, parse, choices=choices, tactic=tactic) or tactic

    def is_entered(self, roll: Roll) -> bool:
        whose = (self._people[roll.by].id, None)
        return any(answer.roll == roll.name and answer.who in whose for answer in self.unused)

    def note(self, basis: Basis, template: str, /, **values: Value) -> None:
        self.steps.append(Step(self._named(Text(template, **values)), basis))

    def remark(self, text: Text) -> None:
        self.steps.append(Step(self._named(text)))

    def locate(self, zone: Text) -> None:
        self._zones[self._people[Role.TARGET].id] = zone

    def land(self, harm: Text) -> None:
        who = self._people[Role.TARGET].id
        self.hits.append(Landed(who, harm, self._zones.pop(who, None)))

    def show(self, label: Text, total: Sum, by: Role = Role.ACTOR) -> int:
        name, label = self._people[by].name, self._named(label)
        self.steps.append(Step(label, who=name, result=int(total), terms=total.terms))
        return int(total)

    def forbid(self, reason: Text) -> None:
        if not self._overrule:
            raise Forbidden("{reason}", reason=self._named(reason))
        self.steps.append(Step(self._named(reason), overruled=True))

    def _named(self, text: Text) -> Text:
        return named(text, *(self._people[role].name for role in Role))

    def _answer(
        self,
        roll: Roll,
        parse: Callable[[str], Parsed],
        dice: Rolled = _NO_DICE,
        choices: Mapping[str, Text] | None = None,
        tactic: str = "",
    ) -> Parsed | None:
        """What was entered for this roll, or None where it is left to the program."""
        person = self._people[roll.by]
        for who in (person.id, None):
            for answer in self.unused:
                if answer.roll == roll.name and answer.who == who:
                    self.unused.remove(answer)
                    try:
                        return parse(answer.words.strip()) if answer.words.strip() else None
                    except BadInput as error:
                        raise error.under(roll.name).at(*filter(None, [person.name])) from None
        if self._is_asked(person, roll):
            raise Question(roll, person, self.steps, dice, choices, tactic)
        return None

    def _is_asked(self, person: Person, roll: Roll) -> bool:
        has_say = person.real_dice or roll.always_ask
        return self._ask == "everybody" or (self._ask == "real-dice" and has_say)

    def _record(
        self, roll: Roll, result: int, dice: Rolled, faces: tuple[int, ...], *, entered: bool
    ) -> None:
        rolled = replace(dice, faces=faces, entered=entered, secret=roll.secret)
        name = self._people[roll.by].name
        self.steps.append(Step(roll.label, who=name, result=result, rolled=rolled))


def named(text: Text, actor: str, target: str) -> Text:
    """The text with `{actor}` and `{target}` filled in, where it mentions them."""
    names: dict[str, Value] = {
        "actor": actor or Text("Attacker"),
        "target": target or Text("Target"),
    }
    mentioned = {role: name for role, name in names.items() if f"{{{role}}}" in text.template}
    return Text(text.template, **(mentioned | text.values))
