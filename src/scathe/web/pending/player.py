"""What a hero's link can do to the pending actions."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from scathe.dice.entered import Answer
from scathe.dice.seeded import fresh_seed
from scathe.errors import NotAllowed, Stale
from scathe.play import player_commands
from scathe.play.acting import Act
from scathe.play.campaign import Who
from scathe.play.fights import NextTurn
from scathe.play.log import Command
from scathe.play.shared_dice import Defence, Replies
from scathe.rules import Kind, State
from scathe.web.pending.queue import Queue, over
from scathe.web.pending.view import Known


class Player:
    def __init__(self, queue: Queue, identity: str | None) -> None:
        self._queue, self.known = queue, Known(queue)
        hero = self.known.hero(identity)
        if hero is None or queue.mode(hero.id) == "watch":
            raise NotAllowed("this link only watches; the game master can allow more")
        self.hero = hero

    def act(
        self,
        act: Act,
        revision: int,
        rolls: Sequence[tuple[Who | None, Answer]] = (),
        *,
        own_dice: bool = False,
        propose: bool = False,
    ) -> None:
        seen = self.known.seen
        act = player_commands.own_act(seen, self.hero, act)
        answers = tuple(player_commands.own_answer(seen, act, roll, who) for who, roll in rolls)
        self._check_free(revision)
        action, _, target = act.cast(seen)
        is_hostile = action.targeted and action.kind is not Kind.TREATMENT
        has_fallen = is_hostile and seen.state(target) is not State.OK
        if has_fallen and revision != self.known.revision(self.hero):
            raise Stale("{name} is down by now; look again", name=target.name)
        player_commands.check_now(seen, act)
        replies = Replies(fresh_seed(), answers=answers, own_dice={self.hero.id: own_dice})
        if answers:
            self._check_typed(act, replies)
        self._send("act", act, replies, propose or action.id in seen.system.players.judged)

    def _check_typed(self, act: Act, replies: Replies) -> None:
        """Once the program has rolled, the action stands, and a slip is asked for again."""
        attempt = self._queue.attempt(act, replies)
        is_own = any(prompt.is_on_phone for prompt in attempt.prompts)
        has_rolled = any(step.rolled and not step.rolled.entered for step in attempt.steps)
        if attempt.faults and is_own and not has_rolled:
            raise attempt.faults[0]

    def end_turn(self, revision: int) -> None:
        self._check_free(revision)
        if self.known.seen.position.fight.acting != self.hero.id:
            raise NotAllowed("It is not the turn of {actor}.", actor=self.hero.name)
        self._send("next-turn", NextTurn(), Replies(fresh_seed()), False)

    def _check_free(self, revision: int) -> None:
        if self.known.is_stale(self.hero, revision):
            raise Stale("the campaign has changed since, or this was sent twice; look again")
        if self.known.own(self.hero) or self.known.prompt(self.hero):
            raise Stale("another action is still waiting; see that through first")

    def _send(self, verb: str, command: Command, replies: Replies, is_proposed: bool) -> None:
        queue, who = self._queue, self.hero.id
        pending = replace(
            queue.draft(verb, command, replies),
            actor=who,
            is_players=True,
            is_proposed=is_proposed or queue.mode(who) == "propose",
        )
        queue.held.sent[who] = queue.held.sent.get(who, 0) + 1
        queue.held.endings.pop(who, None)
        if self.known.seen.position.fight.acting == who:
            queue.held.lined_up.pop(who, None)
        queue.save()  # first, so that it cannot be sent again even if the server stops now
        queue.advance(pending)

    def reply(self, ticket: str, reply: Answer | Defence) -> None:
        self._queue.reply(self.hero.id, ticket, reply, by_phone=True)

    def line_up(self, act: Act) -> None:
        """It is offered again on the hero's turn. Nothing is rolled until the player sends it."""
        act = player_commands.own_act(self.known.seen, self.hero, act)
        self.known.seen.action(act.actor, act.action).details(**act.details)
        self._queue.held.lined_up[self.hero.id] = msgspec.to_builtins(act)

    def withdraw(self) -> None:
        """What was sent, while no die has fallen for it; else what is lined up."""
        if (waiting := self.known.own(self.hero)) is None:
            if self._queue.held.lined_up.pop(self.hero.id, None) is None:
                raise over()
        elif self.known.may_withdraw(self.hero, waiting):
            self._queue.drop(waiting.pending, None)
        else:
            raise NotAllowed("only the game master can call it off now")

    def take_note(self) -> None:
        self._queue.held.endings.pop(self.hero.id, None)
