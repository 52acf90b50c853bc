"""The working of a rule: sums, rolls and remarks, each with the basis it rests on."""

from enum import StrEnum

from msgspec import Struct

from scathe.dice.notation import USUAL_DIE
from scathe.text import Text, Value


class Basis(StrEnum):
    WRITTEN = "written"  # the rulebook says so
    READING = "reading"  # the text is open, and we chose
    HOUSE = "house"  # the text is missing, and we supply it

    @property
    def label(self) -> Text:
        return _LABELS[self]


WRITTEN, READING, HOUSE = Basis.WRITTEN, Basis.READING, Basis.HOUSE
_LABELS = {WRITTEN: Text("written"), READING: Text("reading"), HOUSE: Text("house")}


class Term(Struct, frozen=True):
    """One part of a sum. The user's own modifiers have no basis."""

    label: Text
    amount: int
    basis: Basis | None = None


def written(label: str, amount: int, /, **values: Value) -> Term:
    return Term(Text(label, **values), amount, WRITTEN)


def reading(label: str, amount: int, /, **values: Value) -> Term:
    return Term(Text(label, **values), amount, READING)


def house(label: str, amount: int, /, **values: Value) -> Term:
    return Term(Text(label, **values), amount, HOUSE)


class Sum(int):
    """A number that remembers its terms. It compares and hashes as the bare number."""

    terms: tuple[Term, ...]


def tally(*parts: Term | Sum) -> Sum:
    """Adds up terms and earlier sums. Terms of 0 are left out of the working."""
    terms: list[Term] = []
    for part in parts:
        if isinstance(part, Sum):
            terms += part.terms
        elif part.amount:
            terms.append(part)
    total = Sum(sum([term.amount for term in terms]))
    total.terms = tuple(terms)
    return total


class Rolled(Struct, frozen=True, omit_defaults=True):
    """Dice on the table. `faces` is empty where only their result was entered."""

    name: str
    count: int
    sides: int
    faces: tuple[int, ...]
    is_pool: bool = False
    entered: bool = False
    secret: bool = False
    success_on: int = USUAL_DIE.success_on  # in a pool
    explodes: bool = False


class Landed(Struct, frozen=True, omit_defaults=True):
    """A hit on the fighter with this id."""

    who: int
    harm: Text
    zone: Text | None = None


class Step(Struct, frozen=True, omit_defaults=True):
    """One line of the working: a remark, a sum of `terms`, or dice `rolled`."""

    text: Text
    basis: Basis | None = None
    who: str = ""
    result: int | None = None
    terms: tuple[Term, ...] = ()
    rolled: Rolled | None = None
    overruled: bool = False
