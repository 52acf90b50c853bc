"""A rule system: plain functions and records, gathered in one declaration."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, TypeVar

from msgspec import Struct

from scathe.dice import Dice, Roll
from scathe.errors import BadInput, unknown
from scathe.rules.actions import Action, Rule
from scathe.rules.attack import Attack, Harm, Order
from scathe.rules.fighter import AnyFighter, Blank, Fighter, State
from scathe.rules.own import hooks, wording
from scathe.rules.own.definitions import Abilities
from scathe.rules.own.hooks import OwnRules
from scathe.rules.players import Players
from scathe.rules.records import Record
from scathe.rules.recovery import Recovery
from scathe.rules.scene import Bond, F, Then
from scathe.rules.schedule import Schedule
from scathe.rules.shapes import Shape, Stat
from scathe.rules.steps import Script, Steps
from scathe.rules.tactic import Tactic
from scathe.text import Text, nearest, spellings

T = TypeVar("T")


@dataclass(frozen=True, slots=True, kw_only=True)
class Portrait(Generic[F]):
    """How a fighter is shown. Each function takes the fighter, and copes with missing values."""

    summary: Callable[[F], Text]
    """The harm in a few words, for lists and reports. Nothing secret."""
    picture: Callable[[F], Sequence[Shape]]
    """The harm and its penalties, small enough for a card."""
    sheet: Callable[[F], Sequence[Shape]] | None = None
    """The whole wound sheet, if it holds more than the picture."""
    crib: Callable[[F], Sequence[Shape]] = lambda fighter: ()
    """The few values that it takes to run a foe on paper, printed below the picture."""
    stats: Callable[[F], Iterable[Stat]] = lambda fighter: ()
    """The weapon in hand, attack, defences and armour as they stand now. Nothing secret."""
    figures: Callable[[F], Mapping[str, object]] = lambda fighter: {}
    """The harm under English keys, for JSON."""
    tags: Callable[[F], Sequence[Text]] = lambda fighter: ()
    """The turn state in a fight: actions left, prone, in cover."""
    gravity: Callable[[F], float] = lambda fighter: 0
    """How bad the harm looks, from 0 to 1, where `health` alone would make light of it. Players
    read “hurt” from a third on, and “badly hurt” from two thirds."""


class Worked(Struct, frozen=True):
    """One hit worked out: its JSON keys, its verdict in words, and a picture if there is one."""

    figures: Mapping[str, object]
    verdict: Text
    shapes: Sequence[Shape] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Hit:
    """`scathe hit`: one hit from bare numbers, with no campaign. The keys become flags."""

    details: type[Record]
    work_out: Callable[[Any, Any, Dice], Worked]
    """(details, options, dice) -> worked"""
    example: str


class Found(Struct, frozen=True):
    """A fighter from another program's file, as roster keys, and what the file lacks.

    A value of None is one that the file does not tell; an empty text, one that the fighter has not.
    `asks` has, for a remark that asks for values, the keys that lead to each, such as
    `("weapons", "Rapier", "damage")`. Once the user has entered them, it is not made again.
    """

    values: Mapping[str, object]
    remarks: Sequence[Text] = ()
    asks: Mapping[Text, Sequence[tuple[str, ...]]] = {}


@dataclass(frozen=True, kw_only=True, eq=False)
class System(Generic[F]):
    id: str
    title: Text
    home: Path
    """The folder that holds `example.toml` and `locale/LANGUAGE.po`."""
    profile: type[Record]
    condition: type[Struct]
    options: type[Record] = Record
    turn: type[Struct] = Blank
    stance: type[Struct] = Blank
    state: Callable[[F], State]
    health: Callable[[F], float]
    """From 0 to 1, and 1 only when nothing is left to heal."""
    attack: Attack[F]
    schedule: Schedule[F]
    recovery: Recovery[F]
    actions: Sequence[Action[F]]
    rolls: Sequence[Roll]
    portrait: Portrait[F]
    tactic: Tactic[F]
    defences: Sequence[Rule] = ()
    """The reactions that are made within an attack."""
    players: Players[F] = field(default_factory=Players)
    own: OwnRules[F] = field(default_factory=OwnRules)
    """For a game whose profile is one of `Abilities`."""
    hit: Hit | None = None
    read_foreign: Callable[[bytes], Sequence[Found] | None] | None = None
    """Reads another program's file, already checked for size. None if it is not of that kind."""
    migrations: Sequence[Callable[[str, dict[str, Any]], dict[str, Any]]] = ()
    """Each takes stored state one version on: (part, values) -> values. The part is `options`,
    `profile`, `condition`, `turn` or `stance`."""

    def __post_init__(self) -> None:
        common = hooks.ROLLS if issubclass(self.profile, Abilities) else (hooks.AMOUNT,)
        names = {roll.name for roll in self.rolls}
        object.__setattr__(
            self, "rolls", (*self.rolls, *(r for r in common if r.name not in names))
        )

    @property
    def version(self) -> int:
        return 1 + len(self.migrations)

    @property
    def example(self) -> Path:
        return self.home / "example.toml"

    def fighter(self, profile: Record, options: Record) -> AnyFighter:
        """Unhurt, and in no fight."""
        return Fighter(profile, options, self.condition(), self.turn())

    def bond(self) -> Bond:
        """Between two who have not met."""
        return Bond(self.stance(), self.stance())

    def apparent_health(self, fighter: F) -> float:
        """The health as an onlooker would judge it."""
        return min(self.health(fighter), 1 - self.portrait.gravity(fighter))

    def has_lost(self, fighter: F) -> bool:
        return self.state(fighter) is not State.OK or self.tactic.gives_up(fighter)

    def tactical_order(self, fighter: F) -> Record:
        return self.tactic.order(fighter) if self.tactic.order else self.action("attack").details()

    def sheet(self, fighter: F) -> Sequence[Shape]:
        return [*(self.portrait.sheet or self.portrait.picture)(fighter), *wording.shapes(fighter)]

    def harm_of(self, impact: object) -> Harm:
        """An own action may deal a bare `Harm`, or bring nothing but an effect."""
        if impact is None:
            return Harm(0, Text("no harm"))
        return impact if isinstance(impact, Harm) else self.attack.harm(impact)

    @property
    def scopes(self) -> list[str]:
        """What an effect's modifier can be limited to, beside an own action."""
        return ["all", "attack", "defence", *(roll.name for roll in self.own.rolls)]

    def scope(self, word: str) -> str:
        """By any word for that roll."""
        rolls = [(r.name, (r.name, *r.aliases)) for r in self.rolls if r.name in self.scopes]
        return _named(word, [("all", ("all", "alle", "tous")), *rolls]) or word

    @cached_property
    def _actions(self) -> dict[str, Action[F]]:
        return {action.id: action for action in reversed(self.actions)}

    def has_action(self, action_id: str) -> bool:
        return action_id in self._actions

    def script(self, action: Action[F] | str) -> Script[F] | None:
        """The steps of an action, if it has any or is a bare exchange."""
        action = self._actions[action] if isinstance(action, str) else action
        return self._one_blow if action.perform == self.attack.exchange else action.steps

    def _one_blow(self, steps: Steps[F], order: Order) -> Then | None:
        return None if steps.blow(self.attack, order) else Then.WAIT

    def action(self, word: str) -> Action:
        """By its id, or any other of its words."""
        if word in self._actions:
            return self._actions[word]
        names = [(action, (action.id,)) for action in self.actions]
        worded = [(action, action.words) for action in self.actions]
        if action := _named(word, names + worded):
            return action
        if defence := _named(word, [(rule, rule.words) for rule in self.defences]):
            raise BadInput(
                "“{deed}” is no action of its own: defences are made within “attack”, "
                "whose key “defence” chooses one",
                deed=defence.label,
            )
        raise _unknown(Text("action"), word, names + worded)

    def roll(self, word: str) -> Roll:
        names = [(roll, (roll.name, *roll.aliases)) for roll in self.rolls]
        if roll := _named(word, names):
            return roll
        raise _unknown(Text("roll"), word, names)


def _named(word: str, things: Sequence[tuple[T, Sequence[str]]]) -> T | None:
    for thing, names in things:
        if word and word in names:
            return thing
    forms = spellings(word) - {""}
    for thing, names in things:
        if any(forms & spellings(name) for name in names):
            return thing
    return None


def _unknown(what: Text, word: str, things: Sequence[tuple[object, Sequence[str]]]) -> BadInput:
    """A near miss is suggested among all words; else each thing is listed by its first."""
    words = [name for _, names in things for name in names if name]
    firsts = {id(thing): names[0] for thing, names in reversed(things)}
    return unknown(what, word, words if nearest(word, words) else sorted(firsts.values()))
