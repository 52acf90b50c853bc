"""One command, with its rolls and choices spread over several people.

As at one keyboard, the command is run again from its start, with the same seed, after each reply.
"""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from scathe.dice import Role, Roll
from scathe.dice.entered import Answer, Ask, EnteredDice, Parsed, Person, Question
from scathe.dice.steps import Step
from scathe.errors import BadInput, ScatheError
from scathe.play.campaign import Campaign
from scathe.play.fights import JoinFight, NewInitiative, ShareInitiative, StartFight
from scathe.play.log import Command, Entry, run
from scathe.rules import Action, OneOf, Record, Scene, State
from scathe.text import Text
from scathe.turns.acting import Consulting, read_details

DEFENCE = "defence"  # the key of an attack that says how it is met
INITIATIVES = (StartFight, JoinFight, NewInitiative, ShareInitiative)


class Defence(Struct, frozen=True):
    """The target's details of one attack, and whether they roll real dice from there on."""

    who: int
    details: Mapping[str, Any] = {}
    own_dice: bool = False


class Replies(Struct, frozen=True):
    """All that decides how the dice of a command fall. `ask` is about those without a phone."""

    seed: int
    ask: Ask = "real-dice"
    overrule: bool = False
    answers: tuple[Answer, ...] = ()
    defences: tuple[Defence, ...] = ()
    own_dice: Mapping[int, bool] = {}  # for those who have said so beforehand

    def plus(self, reply: Answer | Defence) -> "Replies":
        if isinstance(reply, Defence):
            return replace(self, defences=(*self.defences, reply))
        return replace(self, answers=(*self.answers, reply))

    def count(self, who: int) -> int:
        given: tuple[Answer | Defence, ...] = (*self.answers, *self.defences)
        return sum(reply.who == who for reply in given)


class Prompt(Struct, frozen=True):
    """What one person is asked: a `question`, or else how they meet an attack."""

    person: Person
    is_on_phone: bool
    deed: Text | None  # the latest action, if players may know of it
    question: Question | None = None
    details: type[Record] = Record
    defences: Mapping[str, Text] = {}
    since: int = 0  # the step of the working at which that action began


class Attempt(Struct, frozen=True):
    """How far a command gets: to its `result`, to `prompts`, or to a `refusal`.

    `faults` are those of typed dice, which are passed over and asked for again.
    """

    steps: tuple[Step, ...]
    faults: tuple[BadInput, ...]
    result: tuple[Campaign, Entry] | None = None
    prompts: tuple[Prompt, ...] = ()
    refusal: ScatheError | None = None

    @property
    def has_rolled(self) -> bool:
        return any(step.rolled for step in self.steps)


class _Asked(Exception):
    def __init__(self, prompt: Prompt) -> None:
        self.prompt = prompt


class _Rolling(Struct):
    """What all views of the dice share."""

    defences: list[Defence]
    own_dice: dict[int, bool]
    is_trial: bool  # it stops at the first roll after the last defence
    called: set[int]  # they are asked even if the program usually rolls for them
    unaware: set[int] = set()  # a hidden fighter acts on them
    withheld: set[str] = set()  # the choices that are the game master's
    faults: list[BadInput] = []
    deed: Text | None = None
    since: int = 0


class _SharedDice(EnteredDice, Consulting):
    def __init__(self, shared: "SharedCommand", replies: Replies, is_trial: bool) -> None:
        super().__init__(replies.seed, replies.answers, ask=replies.ask, overrule=replies.overrule)
        self._campaign = shared.campaign
        self._phones = () if replies.ask == "nobody" else shared.phones
        called = set(self._phones) if isinstance(shared.command, INITIATIVES) else set()
        self.state = _Rolling(list(replies.defences), dict(replies.own_dice), is_trial, called)

    def consult(self, action: Action, scene: Scene[Any], details: Record) -> Record:
        state, system = self.state, self._campaign.system
        actor, target = (self._campaign.members[self._people[role].id] for role in Role)
        if not (actor.is_seen and target.is_seen):
            state.unaware.add(target.id)
            return details
        state.unaware.discard(target.id)
        state.since = len(self.steps)
        wording = "{actor} → {target}: {deed}" if action.targeted else "{actor}: {deed}"
        state.deed = self._named(Text(wording, deed=action.label))
        key = action.details.keys.get(DEFENCE)
        if target is actor or not isinstance(key, OneOf):
            return details
        state.called.add(target.id)
        if details.has(DEFENCE) or system.state(scene.as_read().target) is not State.OK:
            return details
        if given := next((d for d in state.defences if d.who == target.id), None):
            state.defences.remove(given)
            state.own_dice[target.id] = given.own_dice
            details = read_details(action, {**given.details, **details.plain()}, scene)
            if not system.players.may_defend(scene, details):
                raise closed_defence()
        elif target.id in self._phones:
            labels = {name: choice.label for name, choice in key.choices.items()}
            raise _Asked(Prompt(target.person, True, state.deed, None, action.details, labels))
        return details

    def choose(self, roll: Roll, choices: Mapping[str, Text], tactic: str) -> str:
        if roll.name not in self._campaign.system.players.choices:
            self.state.withheld.add(roll.name)
        return super().choose(roll, choices, tactic)

    def _is_on_phone(self, who: int, roll: Roll) -> bool:
        is_secret = roll.secret or roll.name in self.state.withheld
        return who in self._phones and who not in self.state.unaware and not is_secret

    def _is_asked(self, person: Person, roll: Roll) -> bool:
        state, who = self.state, person.id
        if state.is_trial and not state.defences:
            return True
        if not self._is_on_phone(who, roll):
            return super()._is_asked(person, roll)
        return roll.always_ask or state.own_dice.get(who, who in state.called or person.real_dice)

    def _answer(
        self, roll: Roll, parse: Callable[[str], Parsed], *more: Any, **named: Any
    ) -> Parsed | None:
        person, state, before = self._people[roll.by], self.state, len(self.unused)
        try:
            given = super()._answer(roll, parse, *more, **named)
        except BadInput as fault:
            state.faults.append(fault)
            state.own_dice[person.id] = True
            return self._answer(roll, parse, *more, **named)
        except Question as question:
            is_on_phone = self._is_on_phone(person.id, roll)
            prompt = Prompt(person, is_on_phone, state.deed, question, since=state.since)
            raise _Asked(prompt) from None
        if given is None and len(self.unused) < before:  # left to the program, as is the rest
            state.own_dice[person.id] = False
        return given


def closed_defence() -> BadInput:
    return BadInput("this defence is not open now").under(DEFENCE)


class SharedCommand(Struct, frozen=True):
    """`phones` are the heroes whose players make their own rolls and choices."""

    campaign: Campaign
    command: Command
    phones: Collection[int]

    def attempt(self, replies: Replies) -> Attempt:
        first = self._run(replies)
        if not first.prompts:
            return first
        if question := first.prompts[0].question:
            return self._with_others(first, question.roll, replies)
        return self._with_open_defences(first, replies)

    def is_open(self, defence: Defence, replies: Replies) -> bool:
        """Whether the rules allow it, even where the game master has overruled them."""
        trial, plain = (
            self._run(replies.plus(tried), is_trial=True)
            for tried in (defence, Defence(defence.who))
        )
        overruled = [sum(step.overruled for step in each.steps) for each in (trial, plain)]
        return trial.refusal is None and overruled[0] <= overruled[1]

    def _run(self, replies: Replies, is_trial: bool = False) -> Attempt:
        dice, end = _SharedDice(self, replies, is_trial), dict[str, Any]()
        try:
            end["result"] = run(self.command, self.campaign, dice)
        except _Asked as asked:
            end["prompts"] = (asked.prompt,)
        except ScatheError as refusal:
            end["refusal"] = refusal
        return Attempt(tuple(dice.steps), tuple(dice.state.faults), **end)

    def _with_others(self, first: Attempt, roll: Roll, replies: Replies) -> Attempt:
        """Those who make the same roll one after another, such as initiative, are asked at once."""
        prompts, last = dict[int, Prompt](), first
        while (prompt := next(iter(last.prompts), None)) and prompt.question:
            is_alike = prompt.question.roll == roll and prompt.since == first.prompts[0].since
            if not is_alike or prompt.person.id in prompts:
                break
            prompts[prompt.person.id] = prompt
            replies = replies.plus(Answer(roll.name, "", prompt.person.id))
            last = self._run(replies)
        return replace(first, prompts=tuple(prompts.values()), faults=last.faults)

    def _with_open_defences(self, first: Attempt, replies: Replies) -> Attempt:
        """If there is none, it is the attack that the rules refuse."""
        prompt, who = first.prompts[0], first.prompts[0].person.id
        defences = {
            name: label
            for name, label in prompt.defences.items()
            if self.is_open(Defence(who, {DEFENCE: name}), replies)
        }
        if not defences:
            return self._run(replies.plus(Defence(who)), is_trial=True)
        return replace(first, prompts=(replace(prompt, defences=defences),))
