"""A campaign, for scripts."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any, Self

from scathe.errors import unknown
from scathe.files.vocabulary import action_called
from scathe.play import encounters, fights
from scathe.play.acting import Act, Ruling
from scathe.play.afflictions import afflictions
from scathe.play.after_fight import AfterFight
from scathe.play.campaign import Member
from scathe.play.clock import Unit
from scathe.play.counters import SetCounter
from scathe.play.effects import AddEffect, EndEffect
from scathe.play.fighters import AddFighter, EditFighter, EditFighters, RemoveFighters
from scathe.play.free_rolls import FreeRoll
from scathe.play.likely import ENTRIES_SEARCHED, likely_act
from scathe.play.log import Command
from scathe.play.log import Entry as Logged
from scathe.play.notes import AddNote
from scathe.play.options import SetOptions
from scathe.play.rest import Nursing, PassTime
from scathe.render import wording
from scathe.render.language import LANGUAGES, Language
from scathe.rules.registry import named_system
from scathe.services import house_rules, library, serialise
from scathe.services.loading import assemble, read_rosters
from scathe.services.table import DiceInput, Table, work_out
from scathe.services.tactics import PlayFoes, PlayTactic
from scathe.text import Text
from scathe.web.moving import move

File = str | PathLike[str]
Values = Mapping[str, object]
Rolls = Mapping[str, int | str | Sequence[int]]
"""Real rolls under `NAME` or `FIGHTER:NAME`: one face or a pool's successes, or all the faces."""


@dataclass(frozen=True)
class Fighter:
    """A fighter at the moment of asking."""

    name: str
    side: str
    state: str
    """`ok`, `incapacitated`, `unconscious`, `dying` or `dead`"""
    summary: str
    harm: Mapping[str, Any]
    """The system's own figures, as in `scathe status --json`."""
    values: Mapping[str, Any]
    """The roster keys, as in `scathe show --json`."""
    counters: Mapping[str, int] = field(default_factory=dict)
    """What is left of each."""
    effects: tuple[str, ...] = ()
    stats: Mapping[str, int | str] = field(default_factory=dict)
    """The weapon in hand, attack, defences and armour as they stand now, under their labels."""
    afflictions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Entry:
    """One entry of the log."""

    number: int
    title: str
    outcomes: tuple[str, ...]
    """Of each attack in it: `miss`, `warded`, `absorbed`, `hit` or `no-attack`."""
    lines: tuple[str, ...]
    """The working, and then any warnings."""

    def __str__(self) -> str:
        return "\n  ".join((self.title, *self.lines))


class Campaign:
    """A campaign file. Each method stores one entry of the log, or raises and changes nothing.

    It needs no closing, and other programs may use the file meanwhile.
    """

    def __init__(self, path: File, *, language: str = "en") -> None:
        check_language(language)
        self._table = Table(Path(path))
        self._system = self._table.read().campaign.system
        self._language = Language(language, self._system)

    @classmethod
    def create(
        cls,
        path: File,
        *rosters: File,
        rules: File | None = None,
        options: Values | None = None,
        language: str = "en",
    ) -> Self:
        """From rosters, spreadsheets or hero files. It never overwrites a file."""
        check_language(language)
        chosen = named_system(rules).id if rules else None
        read = read_rosters([Path(roster) for roster in rosters], chosen)
        Table.create(Path(path), assemble(read, chosen, options))
        return cls(path, language=language)

    def fighters(self) -> list[Fighter]:
        campaign = self._table.read().campaign
        return [self._fighter(member) for member in campaign.members.values()]

    def fighter(self, name: str) -> Fighter:
        return self._fighter(self._table.read().campaign.member(name))

    def acting(self) -> str | None:
        """The name of the fighter whose turn it is."""
        campaign = self._table.read().campaign
        who = campaign.fight and campaign.fight.acting
        return campaign.members[who].name if who else None

    def log(self, last: int | None = None) -> list[Entry]:
        return [self._entry(entry) for entry in self._table.store.entries(last)]

    def add(self, name: str, /, **values: object) -> Entry:
        """With any roster keys."""
        return self._do(AddFighter({**values, "name": name}))

    def edit(self, name: str, /, *others: str, **values: object) -> Entry:
        """Of one fighter, or the same of several or of a side."""
        members = self._table.read().campaign.group([name, *others])
        if len(members) > 1:
            return self._do(EditFighters([name, *others], values))
        return self._do(EditFighter(members[0].id, values))

    def remove(self, *names: str) -> Entry:
        return self._do(RemoveFighters(names))

    def add_from_library(self, foe: str, /, **values: object) -> Entry:
        """With any roster keys changed, such as `count` and `encounter`."""
        return self._do(library.adding(library.Library(self._system, self._language), foe, values))

    def change_foes(self, encounter: str, name: str, /, **values: object) -> Entry:
        """Roster keys, `count` too, of all of that name in a prepared encounter."""
        return self._do(encounters.ChangeFoes(encounter, name, values))

    def rename_encounter(self, encounter: str, name: str) -> Entry:
        return self._do(encounters.RenameEncounter(encounter, name))

    def copy_encounter(self, encounter: str, name: str) -> Entry:
        return self._do(encounters.CopyEncounter(encounter, name))

    def delete_encounter(self, encounter: str) -> Entry:
        return self._do(encounters.DeleteEncounter(encounter))

    def set_thresholds(self, **percentages: Sequence[int]) -> Entry:
        """From which chances that a hero `falls` or `dies` it is easy, risky, hard and deadly."""
        return self._do(encounters.SetThresholds(percentages))

    def attack(
        self,
        attacker: str,
        target: str,
        /,
        *,
        rolls: Rolls | None = None,
        seed: int | None = None,
        overrule: bool = False,
        **details: object,
    ) -> Entry:
        """Rolls that are not given are rolled."""
        return self._do(Act(attacker, "attack", target, details), rolls, seed, overrule)

    def act(
        self,
        actor: str,
        action: str,
        target: str | None = None,
        /,
        *others: str,
        rolls: Rolls | None = None,
        seed: int | None = None,
        overrule: bool = False,
        **details: object,
    ) -> Entry:
        """Whatever `scathe actions` lists, with any further targets."""
        fighter = self._table.read().campaign.member(actor).fighter
        action = action_called(self._system, action, [fighter]).id
        return self._do(Act(actor, action, target, details, others), rolls, seed, overrule)

    def add_effect(
        self,
        effect: str,
        /,
        *names: str,
        rolls: Rolls | None = None,
        seed: int | None = None,
        **keys: object,
    ) -> Entry:
        """One of the group's own effects, or a new one with these keys, on fighters or sides."""
        return self._do(AddEffect(names, effect, details=keys), rolls, seed)

    def end_effect(self, effect: str, /, *names: str) -> Entry:
        return self._do(EndEffect(names, effect))

    def set_counter(
        self, counter: str, /, *names: str, by: int | None = None, to: int | None = None
    ) -> Entry:
        """Without a number, it is filled."""
        return self._do(SetCounter(names, counter, by, to))

    def damage(
        self,
        name: str,
        amount: int | str,
        /,
        *,
        rolls: Rolls | None = None,
        seed: int | None = None,
        **details: object,
    ) -> Entry:
        """To a fighter or a side, past armour. The amount may be dice, such as `"4W6"`."""
        return self._do(Ruling("damage", [name], {**details, "amount": amount}), rolls, seed)

    def heal(
        self,
        name: str,
        amount: int | str,
        /,
        *,
        rolls: Rolls | None = None,
        seed: int | None = None,
        **details: object,
    ) -> Entry:
        return self._do(Ruling("heal", [name], {**details, "amount": amount}), rolls, seed)

    def roll(
        self, dice: str, reason: str = "", /, *, secret: bool = False, seed: int | None = None
    ) -> Entry:
        """Such as `"2W6+3"`, or `"8W6>=5"` to count successes."""
        return self._do(FreeRoll(dice, reason, secret), seed=seed)

    def note(self, text: str, /, *, public: bool = False) -> Entry:
        """In the diary. Players read it only if it is public."""
        return self._do(AddNote(text, public))

    def start_fight(
        self,
        *names: str,
        encounter: str = "",
        surprised: Sequence[str] = (),
        approach: int = 0,
        in_groups: bool = False,
        rolls: Rolls | None = None,
        seed: int | None = None,
    ) -> Entry:
        """Of these fighters or sides, or else of all who are there."""
        unready = [surprised] if isinstance(surprised, str) else surprised
        command = fights.StartFight(names, encounter, unready, approach, in_groups)
        return self._do(command, rolls, seed)

    def share_initiative(
        self, *names: str, apart: bool = False, rolls: Rolls | None = None, seed: int | None = None
    ) -> Entry:
        """One roll for these fighters or sides, and their turns in a row."""
        return self._do(fights.ShareInitiative(names, apart), rolls, seed)

    def likely_action(self) -> Mapping[str, Any] | None:
        """The `action`, `target` and `details` that the fighter on turn needs now, if any."""
        campaign = self._table.read().campaign
        if not (who := campaign.position.fight.acting):
            return None
        history = reversed(self._table.store.entries(ENTRIES_SEARCHED))
        return serialise.likely(campaign, likely_act(campaign, campaign.members[who], history))

    def play_foes(self, *, rolls: Rolls | None = None, seed: int | None = None) -> Entry:
        """All who are no heroes, by their tactics, up to the next hero's turn."""
        return self._do(PlayFoes(), rolls, seed)

    def play_tactic(
        self,
        name: str | None = None,
        /,
        *lines: str,
        rolls: Rolls | None = None,
        seed: int | None = None,
    ) -> Entry:
        """The turn of that fighter, or of the one on turn, by their tactic or by these lines."""
        return self._do(PlayTactic(name, "; ".join(lines)), rolls, seed)

    def next_turn(self, *, rolls: Rolls | None = None, seed: int | None = None) -> Entry:
        return self._do(fights.NextTurn(), rolls, seed)

    def end_fight(
        self,
        *,
        first_aid: bool = False,
        clear_foes: bool = False,
        minutes: int = 0,
        rolls: Rolls | None = None,
        seed: int | None = None,
    ) -> Entry:
        """With first aid for the party, the foes removed, and the time that then passes."""
        if not (first_aid or clear_foes or minutes):
            return self._do(fights.EndFight())
        return self._do(AfterFight(first_aid, clear_foes, minutes), rolls, seed)

    def rest(
        self,
        amount: int,
        unit: Unit = "days",
        /,
        *,
        healer: str | None = None,
        rolls: Rolls | None = None,
        seed: int | None = None,
        **care: object,
    ) -> Entry:
        """Lets time pass for everyone, with that care."""
        return self._do(PassTime(amount, unit, [Nursing((), care, healer)]), rolls, seed)

    def set_options(self, **values: object) -> Entry:
        """From now on. An empty text means the default."""
        return self._do(SetOptions(values))

    def apply_house_rules(self, file: File) -> Entry:
        """The options of that file, roster or campaign take the place of the present ones."""
        return self._do(SetOptions(house_rules.read(Path(file), self._table.read().campaign)))

    def undo(self) -> Entry:
        return self._entry(self._table.store.undo())

    def redo(self) -> Entry:
        return self._entry(self._table.store.redo())

    def rename(self, path: File) -> None:
        """Moves the file, never over another. Its backups and the players' links go with it."""
        self._table.store.version()  # refuses if another campaign has taken its place
        move(self._table.path, Path(path))
        self._table = Table(Path(path))

    def _do(
        self,
        command: Command,
        rolls: Rolls | None = None,
        seed: int | None = None,
        overrule: bool = False,
    ) -> Entry:
        entered = [(name, as_typed(rolled)) for name, rolled in (rolls or {}).items()]
        entry = self._table.do(command, DiceInput(seed, entered, overrule=overrule))
        if warning := self._table.store.backup_warning:
            warnings.warn(self._language(warning), RuntimeWarning, stacklevel=3)
        return self._entry(entry)

    def _entry(self, entry: Logged) -> Entry:
        outcomes = tuple(outcome.value for part in entry.singly for outcome in part.outcomes)
        lines = tuple(wording.line(step, self._language) for step in entry.steps)
        lines += tuple(map(self._language, entry.notices))
        return Entry(entry.number, self._language(entry.title), outcomes, lines)

    def _fighter(self, member: Member) -> Fighter:
        system, fighter = self._system, member.fighter
        return Fighter(
            name=member.name,
            side=member.identity.side,
            state=system.state(fighter).value,
            summary=self._language(system.portrait.summary(fighter)),
            harm=system.portrait.figures(fighter),
            values=serialise.profile(member),
            counters={counter.name: left for counter, left in fighter.counters()},
            effects=tuple(effect.name for effect in fighter.effects),
            stats={
                self._language(stat.label): (
                    int(stat.value) if isinstance(stat.value, int) else self._language(stat.value)
                )
                for stat in system.portrait.stats(fighter)
            },
            afflictions=tuple(map(self._language, afflictions(system, fighter))),
        )


def hit(
    rules: str, /, *, options: Values | None = None, seed: int | None = None, **details: object
) -> dict[str, Any]:
    """One hit from its numbers: the flags and the JSON keys of `scathe hit`."""
    return dict(work_out(named_system(rules), details, options or {}, seed)[0].figures)


def check_language(language: str) -> None:
    if language not in LANGUAGES:
        raise unknown(Text("value"), language, LANGUAGES).under("language")


def as_typed(value: object) -> str:
    """As on the command line."""
    return ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
