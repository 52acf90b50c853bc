"""Tactics as people write them, in any of the languages: `ACTION [KEY=VALUE]... [if TEST...]`."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache

from msgspec.structs import replace

from scathe import limits
from scathe.errors import BadInput, Faults, excerpt, unknown
from scathe.rules import Action, Choice, Kind, Move, OneOf, Pick, System
from scathe.rules.fighter import AnyFighter
from scathe.rules.own.definitions import called, counters_of, effects_of, same_name
from scathe.rules.records import Key
from scathe.text import Text, nearest, spellings, typed
from scathe.turns.acting import alone, picked
from scathe.turns.lines import (
    COMMON_NUMBERS,
    COMPARISONS,
    COUNTER,
    DEFEND,
    EFFECT,
    FLEE,
    SHARES,
    TARGETINGS,
    Line,
    Plan,
    Target,
    Test,
)
from scathe.turns.own import action_of, own_actions
from scathe.turns.own.actions import own_moves

FLEEING = Choice(FLEE, "Flee", "fliehen", "Flucht", "fuir", "fuite")
DEFENDING = Choice(DEFEND, "Defend", "abwehren", "verteidigen", "se défendre", "défendre")
_TARGET = Choice("target", "Target", "Ziel", "cible")
_FOE = Choice("foe", "Foe", "target", "Gegner", "Ziel", "adversaire", "ennemi", "cible")

_IF = re.compile(r"\s(?:if|wenn|falls|si)(?:\s|$)", re.IGNORECASE)
_AND = re.compile(r"\s(?:and|und|et)\s", re.IGNORECASE)
_BEST = re.compile(r"(?:best|bestes?|meilleure?)(?:$|\s+(?:of|von|aus|de|parmi)\b)", re.IGNORECASE)
_KEY = re.compile(r"(?:^|\s)-{0,2}([^\s=]+)\s?=")
_TEST = re.compile(r"([^<>=!]+?)\s?(<=|>=|!=|==?|<|>)(.*)")
_OWN_NUMBERS = {
    COUNTER: Choice("counter", "counter", "Zähler", "compteur"),
    EFFECT: Choice("effect", "effect", "Effekt", "effet"),
}
_NUMBER = re.compile(r"([+-]?[0-9]{0,9}[.,]?[0-9]{1,9})(%?)")
_SIGNS = str.maketrans({"≤": "<=", "≥": ">=", "≠": "!="})
_QUOTES = "\"'“”„«» "


_NAMES = (
    Choice("cautious", "cautious", "vorsichtig", "prudent"),
    Choice("all-out", "all-out", "draufgängerisch", "Draufgänger", "à outrance"),
    Choice("archer", "archer", "Schütze", "tireur"),
)
_TIMID = {
    Choice("timid", "timid", "ängstlich", "peureux"): (
        "flee if health <= 50%",
        "flee if losses >= 50%",
    )
}


@cache
def named_tactics(system: System) -> Mapping[Choice, Sequence[str]]:
    known = {choice.name: choice for choice in _NAMES}
    own = system.tactic.named.items()
    return {known.get(name) or Choice(name, name): lines for name, lines in own} | _TIMID


def tactic_called(system: System, word: str) -> Choice | None:
    return next((name for name in named_tactics(system) if name.is_called(word)), None)


def split_lines(words: str) -> list[str]:
    """Lines are apart by line breaks or semicolons."""
    lines = [" ".join(line.split()) for line in re.split(r"[;\n]", words) if line.strip()]
    if len(lines) > limits.TACTIC_LINES:
        raise BadInput("past the limit of {limit} lines in a tactic", limit=limits.TACTIC_LINES)
    return lines


def read_plan(system: System, words: str, fighters: Sequence[AnyFighter]) -> Plan:
    """For these fighters, of whom one at least must have each weapon or the like that is named."""
    lines, faults, target = list[Line](), [], None
    written = split_lines(words)
    for number, line in enumerate(written, 1):
        try:
            for found in read_line(system, line, fighters):
                if found.moves or found.is_best:
                    lines.append(found)
                else:
                    target = found.target
        except BadInput as fault:
            faults.append(fault.at(Text("line {n}", n=number)))
    if faults:
        raise Faults(faults)
    return Plan(tuple(lines), target, tuple(written))


def read_line(system: System, words: str, fighters: Sequence[AnyFighter]) -> list[Line]:
    """Several, if it names a whole tactic."""
    reader = _Reader(system, fighters)
    if name := tactic_called(system, words):
        return [reader.line(line) for line in named_tactics(system)[name]]
    return [replace(reader.line(words), words=words)]


def completed(
    system: System, plan: Plan, fighter: AnyFighter, named: Callable[[str], Iterable[int]]
) -> Plan:
    """With this fighter's menu for a bare `best`, and the ids that the names of targets mean."""

    def found(target: Target | None) -> Target | None:
        if target and target.name:
            return replace(target, ids=frozenset(named(target.name)))
        return target

    lines = (
        replace(line, moves=line.moves or menu(system, fighter), target=found(line.target))
        for line in plan.lines
    )
    return replace(plan, lines=tuple(lines), target=found(plan.target))


def menu(system: System, fighter: AnyFighter) -> tuple[Move, ...]:
    own = own_moves(system, fighter)
    if system.tactic.menu:
        return (*system.tactic.menu(fighter), *own)
    usual = (
        Move(action.id)
        for action in system.actions
        if action.kind is Kind.ACTION and not any(k.required for k in action.details.keys.values())
    )
    return (*usual, *own)


def numbers(system: System, fighters: Sequence[AnyFighter]) -> list[Choice]:
    """All that a test may read, those with a label first."""
    known = {choice.name: choice for choice in (*COMMON_NUMBERS, *system.tactic.numbers)}
    figures = system.portrait.figures(fighters[0])
    known |= {n: known.get(n) or Choice(n, n) for n in figures if not isinstance(figures[n], str)}
    return [
        number for number in known.values() if number in COMMON_NUMBERS or number.name in figures
    ]


def groups(system: System, fighters: Sequence[AnyFighter]) -> set[str]:
    """The figures that hold several numbers, each under a name."""
    figures = system.portrait.figures(fighters[0])
    return {name for name, figure in figures.items() if isinstance(figure, Mapping)}


def defender_keys(system: System) -> dict[str, Key[object]]:
    keys = system.action("attack").details.keys
    return {name: keys[name] for name in system.tactic.defender_keys if name in keys}


def write_move(move: Move) -> str:
    return " ".join([move.action, *map("=".join, move.details)])


def write_line(line: Line) -> str:
    """In English, so that it reads back."""
    moves = ", ".join(map(write_move, line.moves))
    if line.target:
        moves += f" target={line.target.name or line.target.rule}"
    words = f"best of {moves}" if line.is_best else moves
    tests = (
        f"{'foe.' * t.of_foe}{t.number} {t.comparison} "
        + (f"{100 * t.value:g}%" if t.number in SHARES else f"{t.value:g}")
        for t in line.tests
    )
    return " if ".join(filter(None, (words, " and ".join(tests))))


class _Reader:
    def __init__(self, system: System, fighters: Sequence[AnyFighter]) -> None:
        self._system, self._fighters = system, fighters

    def line(self, words: str) -> Line:
        if len(words) > limits.TACTIC_LINE_LENGTH:
            raise BadInput("past the limit of {limit} characters", limit=limits.TACTIC_LINE_LENGTH)
        deed, *conditions = _IF.split(words, 1)
        tests = tuple(self._test(test) for part in conditions for test in _AND.split(part))
        best = _BEST.match(deed)
        parts = deed[best.end() :].split(",") if best else [deed]
        if best and best.end() == len(deed) == len(deed.split()[0]):
            return Line((), tests, is_best=True)
        if len(parts) > limits.TACTIC_CHOICES:
            raise BadInput("past the limit of {limit} items in a list", limit=limits.TACTIC_CHOICES)
        moves, targets = zip(*map(self._move, parts), strict=True)
        target = next(filter(None, targets), None)
        if None in moves and (best or tests or not target or target.rule.is_friendly):
            raise BadInput("an action is needed")
        if len({*filter(None, targets)}) > 1 or (
            target and target.rule.is_friendly and not all(targets)
        ):
            raise BadInput("all choices of “best of” must have the same target")
        if best and any(move.action == DEFEND for move in moves):
            raise BadInput("“best of” chooses among actions, not among defences")
        return Line(tuple(dict.fromkeys(filter(None, moves))), tests, target, bool(best))

    def _move(self, words: str) -> tuple[Move | None, Target | None]:
        name, *rest = (part.strip(_QUOTES) for part in _KEY.split(words.strip()))
        written = list(zip(rest[::2], rest[1::2], strict=True))
        target = next((_target(value) for key, value in written if _TARGET.is_called(key)), None)
        details = {key: value for key, value in written if not _TARGET.is_called(key)}
        if not name:
            return (self._defence(details) if details else None), target
        if FLEEING.is_called(name):
            self._details(None, {}, details)
            return Move(FLEE), target
        if DEFENDING.is_called(name):
            return self._defence(details), target
        try:
            action = self._action(name)
        except BadInput:
            if defence := self._defence_called(name):
                return self._defence({"defence": defence} | details), target
            raise self._unknown_action(name) from None
        if action.kind is Kind.RULING:
            raise BadInput("“{deed}” is the game master's ruling, not an action", deed=action.label)
        if target and target.rule.is_friendly and action.is_hostile:
            raise BadInput("“{deed}” needs a foe as target", deed=action.label)
        found = self._details(action, action.details.keys, details)
        action.details(**dict(found))
        return Move(action.id, found), target

    def _action(self, word: str) -> Action:
        """An own action, if one of the fighters at least has it."""
        for fighter in self._fighters:
            if any(same_name(own.id, word) for own in own_actions(self._system, fighter)):
                return action_of(self._system, fighter, word)
        return self._system.action(word)

    def _unknown_action(self, word: str) -> BadInput:
        system = self._system
        actions = [action for action in system.actions if action.kind is not Kind.RULING]
        actions += [own for fighter in self._fighters for own in own_actions(system, fighter)]
        ids = [*(action.id for action in actions), FLEE, DEFEND, "best"]
        ids += [choice.name for choice in named_tactics(system)]
        meant = nearest(word, [*ids, *(word for action in actions for word in action.words)])
        return BadInput(
            "unknown action “{word}”{hint}; choose from: {names}",
            word=excerpt(word),
            hint=Text(" (did you mean “{meant}”?)", meant=meant) if meant else "",
            names=tuple(dict.fromkeys(ids)),
        )

    def _defence_called(self, word: str) -> str | None:
        key = defender_keys(self._system).get("defence")
        choices = key.choices.values() if isinstance(key, OneOf) else ()
        return next((choice.name for choice in choices if choice.is_called(word)), None)

    def _defence(self, details: Mapping[str, str]) -> Move:
        attack = self._system.action("attack")
        return Move(DEFEND, self._details(attack, defender_keys(self._system), details))

    def _details(
        self, action: Action | None, keys: Mapping[str, Key[object]], written: Mapping[str, str]
    ) -> tuple[tuple[str, str], ...]:
        details = {}
        for word, raw in written.items():
            key = action.details.find(word) if action else None
            if key is None or key.name not in keys:
                raise _not_among(Text("key"), word, [*keys, _TARGET.name])
            try:
                if not raw:
                    raise BadInput("a value is needed")
                details[key.name] = key.typed(key.parse(raw)).replace(",", "+")
                if isinstance(key, Pick):
                    is_to_come = action and action.kind is Kind.TREATMENT  # such as a wound
                    details[key.name] = raw if is_to_come else self._picked(key, raw)
            except BadInput as fault:
                raise fault.at(excerpt(word)) from None
        return tuple(details.items())

    def _picked(self, key: Pick, word: str) -> str:
        """What is on offer changes in a fight, so any action's key of that name may know it."""
        records, names = [a.details for a in self._system.actions], (key.name, *key.aliases)
        alike = {key, *(record.keys.get(name) for record in records for name in names)}
        offers = [
            (known, alone(self._system, fighter))
            for fighter in self._fighters
            for known in alike
            if isinstance(known, Pick)
        ]
        offered = sorted({name for known, scene in offers for name in known.among(scene)})
        if not any(picked(known, word, scene) for known, scene in offers):
            raise _not_among(Text("value"), word, offered)
        return word

    def _test(self, words: str) -> Test:
        found = _TEST.fullmatch(words.strip().translate(_SIGNS))
        value = found and _NUMBER.fullmatch(typed(found[3]))
        if not (found and value):
            raise BadInput(
                "“{found}” is not a test; write it like “health <= 40%”, with one of: {signs}",
                found=excerpt(words),
                signs=tuple(COMPARISONS),
            )
        whose, dot, rest = found[1].partition(".")
        of_foe = bool(dot) and _FOE.is_called(whose)
        name = self._number(rest if of_foe else found[1])
        number = float(value[1].replace(",", ".")) / (100 if value[2] else 1)
        if name in SHARES and not 0 <= number <= 1:
            raise BadInput("“{name}” is a share; write it like 40%", name=name)
        if name not in SHARES and value[2]:
            raise BadInput("“{name}” is no share; write it without %", name=name)
        return Test(name, found[2].replace("==", "="), round(number, 9), of_foe)

    def _number(self, word: str) -> str:
        outer, dot, inner = word.strip().partition(".")
        known = numbers(self._system, self._fighters)
        name = next((choice.name for choice in known if choice.is_called(outer)), None)
        if name is None and (own := self._own_number(word.strip())):
            return own
        grouped = groups(self._system, self._fighters)
        if name is None or bool(dot) != (name in grouped):
            names = [choice.name + ".NAME" * (choice.name in grouped) for choice in known]
            names += dict.fromkeys(c.name for f in self._fighters for c in counters_of(f.profile))
            raise _not_among(Text("number"), word, names)
        return name + dot + inner

    def _own_number(self, word: str) -> str | None:
        """`AsP` or `Poison`, if it is known. `counter.AsP` and `effect.Poison` need not be."""
        outer, _, inner = word.partition(".")
        for prefix, choice in _OWN_NUMBERS.items():
            if inner and choice.is_called(outer):
                return prefix + inner
        for fighter in self._fighters:
            if counter := called(word, counters_of(fighter.profile)):
                return COUNTER + counter.name
            if effect := called(word, effects_of(fighter.options)):
                return EFFECT + effect.name
        return None


def _target(word: str) -> Target:
    if not spellings(word) - {""}:
        raise BadInput("a value is needed").at(_TARGET.name)
    rule = next((rule for rule, choice in TARGETINGS.items() if choice.is_called(word)), None)
    return Target(rule) if rule else Target(name=word)


def _not_among(what: Text, word: str, known: Sequence[str]) -> BadInput:
    if not known:
        return unknown(what, word, known)
    return BadInput(
        "unknown {what} “{word}”; choose from: {names}",
        what=what,
        word=excerpt(word),
        names=tuple(known),
    )
