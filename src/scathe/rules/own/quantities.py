"""The notations of definitions: `2W6+quality`, `3*level rounds`, `7 AsP`, `KL/IN/CH`.

A quantity is a sum of products. It is read into these structs, and never run as code.
"""

import re
from collections.abc import Callable, Iterable
from math import prod

from msgspec import Struct
from msgspec.structs import replace

from scathe import limits
from scathe.dice import Dice, Roll
from scathe.dice.notation import check_sum, most_dice
from scathe.errors import BadInput, excerpt, unknown
from scathe.rules.keys import parse_whole
from scathe.text import Text, spellings, typed

LEVEL, SKILL, QUALITY, AMOUNT = "level", "skill", "quality", "amount"
TIMES = "times"

_KEYWORDS = {
    LEVEL: ("Stufe", "niveau"),
    SKILL: ("Fertigkeit", "ZfW", "TaW", "compétence"),
    QUALITY: ("Qualität", "ZfP", "TaP", "successes", "Erfolge", "qualité", "succès"),
    AMOUNT: ("Menge", "quantité"),
}
_UNITS = {
    "rounds": ("round", "Runde", "Runden", "KR", "tour", "tours"),
    "minutes": ("minute", "min", "Minuten"),
    "hours": ("hour", "h", "Stunde", "Stunden", "heure", "heures"),
    "days": ("day", "Tag", "Tage", "night", "Nacht", "jour", "jours", "nuit"),
    TIMES: ("time", "Mal", "fois"),
}
_SECONDS = {"minutes": 60, "hours": 3_600, "days": 86_400}
_DICE = re.compile(r"([0-9]{0,9})[wd]([0-9]{0,9})(!?)", re.IGNORECASE)
_NAME = re.compile(r"[^\W\d_]\w*")
_SUMMAND = re.compile(r"([+-])([^+/-]+)(?:/([0-9]{1,9}))?")


def _meant(word: str, known: dict[str, tuple[str, ...]]) -> str | None:
    forms = spellings(word)
    return next((n for n in known if any(forms & spellings(w) for w in (n, *known[n]))), None)


def is_keyword(word: str) -> bool:
    return _meant(word, _KEYWORDS) is not None or bool(_DICE.fullmatch(word))


class Summand(Struct, frozen=True):
    """`times * names / over`, rounded towards 0: a number, or with `sides`, so many dice."""

    times: int
    names: tuple[str, ...] = ()
    over: int = 1
    sides: int = 0
    explodes: bool = False

    def __str__(self) -> str:
        size = abs(self.times)
        factors = [*[str(size)] * (size != 1 or not self.names), *self.names]
        die = f"{'*' * bool(self.names)}W{self.sides}{'!' * self.explodes}" if self.sides else ""
        over = f"/{self.over}" if self.over > 1 else ""
        return f"{'-' if self.times < 0 else '+'}{'*'.join(factors)}{die}{over}"

    def bound(self, value: Callable[[str], int]) -> "Summand":
        product = self.times * prod(map(value, self.names))
        size = min(abs(product) // self.over, limits.NUMBER)
        if self.sides:
            check_sum(size, self.sides, self.explodes)
        return replace(self, times=size if product > 0 else -size, names=(), over=1)


class Quantity(Struct, frozen=True):
    summands: tuple[Summand, ...]

    def __str__(self) -> str:
        return "".join(map(str, self.summands)).removeprefix("+")

    @property
    def names(self) -> list[str]:
        return [name for summand in self.summands for name in summand.names]

    @property
    def has_dice(self) -> bool:
        return any(summand.sides for summand in self.summands)

    def bound(self, value: Callable[[str], int]) -> "Quantity":
        """With numbers in place of its names."""
        return Quantity(tuple(summand.bound(value) for summand in self.summands))

    @property
    def constant(self) -> int:
        """Of one that is bound, as are `highest` and `roll`."""
        return sum(summand.times for summand in self.summands if not summand.sides)

    @property
    def highest(self) -> int:
        dice = (most_dice(s.times, s.explodes) * s.sides for s in self.summands if s.times > 0)
        return self.constant + sum(dice)

    def roll(self, roll: Roll, dice: Dice) -> int:
        total = self.constant
        for summand in self.summands:
            if summand.sides and summand.times:
                rolled = dice.total(roll, abs(summand.times), summand.sides, summand.explodes)
                total += rolled if summand.times > 0 else -rolled
        return max(-limits.NUMBER, min(total, limits.NUMBER))


def parse_quantity(words: str) -> Quantity:
    plain = typed(words).replace("×", "*")
    plain = plain if plain[:1] in "+-" else "+" + plain
    found = list(_SUMMAND.finditer(plain))
    if not found or "".join(m[0] for m in found) != plain or re.search(r"\d\s+\w", words):
        raise _no_quantity(words)
    if len(found) + plain.count("*") > limits.PARTS_IN_QUANTITY:
        raise BadInput("past the limit of {limit} parts in a sum", limit=limits.PARTS_IN_QUANTITY)
    return Quantity(tuple(_summand(match, words) for match in found))


def _summand(match: re.Match[str], words: str) -> Summand:
    summand = Summand(-1 if match[1] == "-" else 1, over=parse_whole(match[3] or 1, least=1))
    for factor in match[2].split("*"):
        if factor.isdecimal():
            summand = replace(summand, times=parse_whole(summand.times * parse_whole(factor)))
        elif (die := _DICE.fullmatch(factor)) and not summand.sides:
            times, sides = summand.times * int(die[1] or 1), int(die[2] or 6)
            check_sum(1, sides, bool(die[3]))
            summand = replace(summand, times=parse_whole(times), sides=sides, explodes=bool(die[3]))
        elif _NAME.fullmatch(factor) and not die:
            summand = replace(summand, names=(*summand.names, _meant(factor, _KEYWORDS) or factor))
        else:
            raise _no_quantity(words)
    if summand.sides and summand.over > 1 and not summand.names:
        raise BadInput("“{found}”: what dice show cannot be divided", found=excerpt(words))
    summand.bound(lambda name: 1)  # refuses too many dice
    return summand


def _no_quantity(words: str) -> BadInput:
    return BadInput(
        "“{found}” is not a quantity; write it like 2W6+3, level*W6 or 4+quality/2",
        found=excerpt(words),
    )


def parse_without_dice(words: str) -> Quantity:
    if (quantity := parse_quantity(words)).has_dice:
        raise BadInput("“{found}”: no dice are rolled here", found=excerpt(words))
    return quantity


def _counted(words: str) -> tuple[str, str]:
    """A quantity, by default 1, and the words that follow it."""
    first, _, rest = re.sub(r"(?<=\w)\s*([-−+*×/])\s*", r"\1", words.strip()).partition(" ")
    return (first, rest.strip()) if rest else ("1", words.strip())


class Duration(Struct, frozen=True):
    quantity: Quantity
    unit: str  # `times` counts an effect's intervals

    def __str__(self) -> str:
        is_one = str(self.quantity) == "1"
        return f"{self.quantity} {self.unit.removesuffix('s' * is_one)}"

    def unit_seconds(self, round_seconds: int) -> int:
        return _SECONDS.get(self.unit, round_seconds)

    def seconds(self, round_seconds: int) -> int:
        """Of an interval."""
        return self.quantity.constant * self.unit_seconds(round_seconds)


def parse_duration(words: str) -> Duration:
    quantity, word = _counted(words)
    if (unit := _meant(word, _UNITS)) is None:
        if word[:1].isdigit():
            raise BadInput("“{found}” is not a time; write it like “3 days”", found=excerpt(words))
        raise unknown(Text("value"), word, _UNITS)
    return Duration(parse_quantity(quantity), unit)


def parse_interval(words: str) -> Duration:
    found = parse_duration(words)
    quantity = found.quantity
    if found.unit == TIMES or quantity.names or quantity.has_dice or quantity.constant < 1:
        raise BadInput("“{found}” is not a time; write it like “3 days”", found=excerpt(words))
    return found


class Cost(Struct, frozen=True):
    """How much of which counters."""

    items: tuple[tuple[Quantity, str], ...] = ()

    def __str__(self) -> str:
        return ", ".join(f"{quantity} {counter}" for quantity, counter in self.items)


def parse_cost(words: str) -> Cost:
    items = [_counted(item) for item in _split(words, r"[,;]", limits.COUNTERS_IN_COST)]
    for _, name in items:
        if not name[0].isalpha():
            raise BadInput("“{found}” is not a cost; write it like “7 AsP”", found=excerpt(words))
    return Cost(tuple((parse_without_dice(quantity), name) for quantity, name in items))


class Check(Struct, frozen=True):
    """The values that a test is made on. What is rolled against them is the game's affair."""

    values: tuple[Quantity, ...]

    def __str__(self) -> str:
        return "/".join(map(str, self.values))


def parse_check(words: str) -> Check:
    return Check(tuple(map(parse_without_dice, _split(words, "/", limits.VALUES_IN_TEST))))


def _split(words: str, separator: str, most: int) -> Iterable[str]:
    parts = [part for part in re.split(separator, words) if part.strip()]
    if not parts:
        raise BadInput("a value is needed")
    if len(parts) > most:
        raise BadInput("past the limit of {limit} items in a list", limit=most)
    return parts
