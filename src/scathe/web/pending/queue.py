"""The pending actions of one campaign: each is taken as far as it can go, whenever it is read."""

from collections.abc import Mapping
from copy import deepcopy
from enum import StrEnum
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from scathe.dice.entered import Answer
from scathe.errors import Stale
from scathe.files.store import Snapshot
from scathe.play.acting import Act, scene_of
from scathe.play.after_fight import AfterFight
from scathe.play.campaign import Campaign, Who
from scathe.play.fights import NextTurn
from scathe.play.log import Command, Entry, Topic
from scathe.play.player_commands import own_details
from scathe.play.players import hero_of
from scathe.play.shared_dice import (
    INITIATIVES,
    Attempt,
    Defence,
    Prompt,
    Replies,
    SharedCommand,
    closed_defence,
)
from scathe.services.table import Table
from scathe.services.tactics import PlayFoes, PlayTactic
from scathe.text import Text
from scathe.turns.acting import read_details
from scathe.web.forms import VERBS
from scathe.web.links import Mode, Rights, write_private
from scathe.web.pending.state import Ending, Mark, Pending, read_held

SHARED = (Act, PlayTactic, PlayFoes, AfterFight, NextTurn, *INITIATIVES)
"""The game master's commands that may wait for a phone."""


class Stage(StrEnum):
    PROPOSED = "proposed"
    BEHIND = "behind"  # it only seemed to be the hero's turn: a hidden fighter comes first
    ASKING = "asking"
    REFUSED = "refused"  # for a reason that only the game master may know


class Waiting(Struct, frozen=True):
    pending: Pending
    command: Command
    stage: Stage
    attempt: Attempt = Attempt((), ())

    def prompt_for(self, who: int) -> Prompt | None:
        return next((prompt for prompt in self.attempt.prompts if prompt.person.id == who), None)


def over() -> Stale:
    return Stale("this has been answered or called off in the meantime")


class Queue:
    def __init__(self, table: Table, snapshot: Snapshot, rights: Rights, place: Path) -> None:
        self.table, self.rights, self._place = table, rights, place
        self._snapshot: Snapshot | None = snapshot
        self.held = read_held(place, table.store.identity)
        self._saved = deepcopy(self.held)
        self.waiting: dict[int, Waiting] = {}
        self.done: Entry | None = None  # the last action that came to its end

    @property
    def snapshot(self) -> Snapshot:
        if self._snapshot is None:
            self._snapshot = self.table.read()
        return self._snapshot

    @property
    def campaign(self) -> Campaign:
        return self.snapshot.campaign

    def mode(self, who: int | None) -> Mode:
        if who is None or not hero_of(self.campaign, who):
            return "watch"
        return self.rights.heroes.get(self.snapshot.identities.get(who, ""), self.rights.table)

    def phones(self) -> list[int]:
        return [who for who in self.campaign.members if self.mode(who) != "watch"]

    def save(self) -> None:
        if self.held != self._saved:
            write_private(self._place, self.held)
            self._saved = deepcopy(self.held)

    def review(self) -> None:
        """One that comes to its end changes the campaign for the others."""
        if not self.campaign.fight:
            self.held.lined_up = {}
        revision = None
        while revision != self.snapshot.revision:
            revision = self.snapshot.revision
            for pending in list(self.held.pending):
                self.advance(pending)

    def draft(self, verb: str, command: Command, replies: Replies) -> Pending:
        actor = None if isinstance(command, INITIATIVES) else self.campaign.position.fight.acting
        if isinstance(command, Act):
            action, member, target = command.cast(self.campaign)
            actor, other = member.id, target.id if action.targeted else None
            command = Act(actor, action.id, other, command.details, command.others)
        plain, mark = msgspec.to_builtins(command), Mark.of(self.snapshot, actor)
        return Pending(self.held.issued + 1, verb, plain, replies, mark, actor)

    def attempt(self, command: Command, replies: Replies) -> Attempt:
        return SharedCommand(self.campaign, command, self.phones()).attempt(replies)

    def hold(self, verb: str, command: Command, replies: Replies) -> bool:
        """Takes over a command of the game master's, if the next word in it is a phone's."""
        if not isinstance(command, SHARED) or not self.phones():
            return False
        attempt = self.attempt(command, replies)
        if attempt.faults or not any(prompt.is_on_phone for prompt in attempt.prompts):
            return False
        pending = self.draft(verb, command, replies)
        for earlier in list(self.held.pending):
            if earlier.actor == pending.actor and not earlier.is_players:
                self.drop(earlier, None)
        self.advance(pending)
        return True

    def advance(self, pending: Pending) -> None:
        """Carries it out, or keeps it with what it waits for, or drops it if its time is past."""
        if self._is_gone(pending):
            return self.drop(pending, Ending.GONE)
        command: Command = msgspec.convert(pending.command, VERBS[pending.verb])
        if pending.is_proposed:
            return self._keep(Waiting(pending, command, Stage.PROPOSED))
        if pending.is_players and self._is_behind(pending, command):
            return self._keep(Waiting(pending, command, Stage.BEHIND))
        if isinstance(command, NextTurn) and Mark.of(self.snapshot, pending.actor).turn is None:
            return self.drop(pending, Ending.GONE if pending.is_players else None)
        attempt = self.attempt(command, pending.replies)
        if attempt.result:
            return self._finish(pending, *attempt.result)
        stage = Stage.REFUSED if attempt.refusal else Stage.ASKING
        return self._keep(Waiting(pending, command, stage, attempt))

    def find(self, number: int) -> Waiting:
        if number not in self.waiting:
            raise over()
        return self.waiting[number]

    def reply(
        self, who: int, ticket: str, reply: Answer | Defence | None = None, *, by_phone: bool
    ) -> None:
        """To the prompt that has this ticket for `who`. No reply leaves it to the program."""
        waiting, prompt = self.prompted(who, ticket, by_phone=by_phone)
        pending, question = waiting.pending, prompt.question
        if question:
            reply = Answer(
                question.roll.name, reply.words if isinstance(reply, Answer) else "", who
            )
        else:
            reply = self._defence(waiting, prompt, reply if isinstance(reply, Defence) else None)
        replies = pending.replies.plus(reply)
        faults = self.attempt(waiting.command, replies).faults
        if len(faults) > len(waiting.attempt.faults):
            raise faults[-1]
        answered = tuple(dict.fromkeys((*pending.answered, *[who] * by_phone)))
        asked = tuple(other for other in pending.asked if other != who)
        self.advance(replace(pending, replies=replies, answered=answered, asked=asked))

    def prompted(self, who: int, ticket: str, *, by_phone: bool) -> tuple[Waiting, Prompt]:
        for waiting in self.waiting.values():
            prompt = waiting.prompt_for(who)
            is_theirs = prompt and (prompt.is_on_phone or not by_phone)
            if prompt and is_theirs and waiting.pending.ticket(who) == ticket:
                return waiting, prompt
        raise over()

    def _defence(self, waiting: Waiting, prompt: Prompt, given: Defence | None) -> Defence:
        keys = self.campaign.system.tactic.defender_keys
        details = own_details(prompt.details, keys, given.details if given else {})
        defence = Defence(prompt.person.id, details, bool(given and given.own_dice))
        shared = SharedCommand(self.campaign, waiting.command, self.phones())
        if details and not shared.is_open(defence, waiting.pending.replies):
            raise closed_defence()
        return defence

    def change(self, number: int, target: Who | None, details: Mapping[str, Any]) -> None:
        """Before any die is asked for."""
        waiting = self.find(number)
        if not isinstance(act := waiting.command, Act) or waiting.stage is Stage.ASKING:
            raise over()
        action, actor, other = Act(act.actor, act.action, target).cast(self.campaign)
        given = read_details(action, details, scene_of(self.campaign, actor, other)).plain()
        changed = Act(actor.id, action.id, other.id if action.targeted else None, given, act.others)
        self.advance(
            replace(waiting.pending, command=msgspec.to_builtins(changed), is_proposed=True)
        )

    def accept(self, number: int, overrule: bool = False) -> None:
        pending = self.find(number).pending
        replies = replace(pending.replies, overrule=pending.replies.overrule or overrule)
        self.advance(replace(pending, replies=replies, is_proposed=False, was_accepted=True))

    def roll_the_rest(self, number: int) -> None:
        pending = self.find(number).pending
        replies = replace(pending.replies, ask="nobody")
        self.advance(replace(pending, replies=replies, is_proposed=False))

    def drop(self, pending: Pending, ending: Ending | None) -> None:
        self.held.pending = [kept for kept in self.held.pending if kept.number != pending.number]
        self.waiting.pop(pending.number, None)
        if ending:
            sender = [pending.actor] if pending.is_players and pending.actor else []
            self.held.endings |= dict.fromkeys((*sender, *pending.asked), ending)

    def _keep(self, waiting: Waiting) -> None:
        asked = tuple(p.person.id for p in waiting.attempt.prompts if p.is_on_phone)
        mark = Mark.of(self.snapshot, waiting.pending.actor)
        pending = replace(waiting.pending, asked=asked, mark=mark)
        others = [kept for kept in self.held.pending if kept.number != pending.number]
        self.held.pending = sorted([*others, pending], key=lambda kept: kept.number)
        self.held.issued = max(self.held.issued, pending.number)
        self.waiting[pending.number] = replace(waiting, pending=pending)
        for who in asked:
            self.held.endings.pop(who, None)

    def _is_gone(self, pending: Pending) -> bool:
        """After an undo, in another turn, or once its actor has done something else."""
        was, now = pending.mark, Mark.of(self.snapshot, pending.actor)
        added = now.head - was.head
        named = [who for who in (pending.actor, pending.command.get("target")) if who]
        if now.revision - was.revision != added or now.round != was.round:
            return True
        if was.turn not in (None, now.turn) or pending.verb not in VERBS:
            return True
        if pending.is_players and self.mode(pending.actor) == "watch":
            return True
        if any(who not in self.campaign.members for who in named):
            return True
        if pending.is_players and not all(_is_seen(self.campaign, who) for who in named):
            return True
        since = self.table.store.entries(added) if added else []
        return any(
            e.topic is Topic.ACTION and e.actor and e.actor.id == pending.actor for e in since
        )

    def _is_behind(self, pending: Pending, command: Command) -> bool:
        campaign, acting = self.campaign, self.campaign.position.fight.acting
        if acting is None or _is_seen(campaign, acting):
            return False
        if not isinstance(command, Act):
            return True
        if not campaign.action(command.actor, command.action).needs_turn:
            return False
        return self.attempt(command, pending.replies).refusal is not None

    def _finish(self, pending: Pending, after: Campaign, entry: Entry) -> None:
        signed = _signed(self.campaign, pending, entry)
        try:
            self.done = self.table.store.commit(lambda _: (after, signed), self.snapshot.revision)
        except Stale:  # another program was quicker
            self._snapshot = None
            return self.advance(pending)
        self._snapshot = None
        return self.drop(pending, None)


def _is_seen(campaign: Campaign, who: Any) -> bool:
    return who in campaign.members and campaign.members[who].is_seen


def _signed(campaign: Campaign, pending: Pending, entry: Entry) -> Entry:
    """With who sent it, and whose phones had a say."""
    sender = campaign.members[pending.actor].name if pending.is_players and pending.actor else ""
    others = [who for who in pending.answered if not (sender and who == pending.actor)]
    names = tuple(campaign.members[who].name for who in others if who in campaign.members)
    notices = []
    if sender and pending.was_accepted:
        notices.append(Text("Proposed by the player of {name}, and accepted.", name=sender))
    elif sender:
        notices.append(Text("Sent by the player of {name}.", name=sender))
    if names:
        notices.append(Text("Answered by phone: {names}", names=names))
    typed = tuple(
        Text("{what} ({who})", what=step.text, who=step.who)
        for step in entry.steps
        if step.rolled and step.rolled.entered
    )
    if typed:
        notices.append(Text("Typed dice: {rolls}", rolls=typed))
    return replace(entry, sender=sender, notices=(*entry.notices, *notices))
