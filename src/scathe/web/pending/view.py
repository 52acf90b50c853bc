"""What a phone is shown, with its prompts. All that a player gets is drawn from here."""

from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from zlib import crc32

import msgspec
from msgspec import Struct

from scathe.dice.steps import Rolled, Step
from scathe.errors import ScatheError
from scathe.play import hero_log, player_commands, players
from scathe.play.acting import Act, offers
from scathe.play.campaign import Campaign, Member
from scathe.play.log import Entry, Topic
from scathe.play.shared_dice import Prompt
from scathe.rules import Kind
from scathe.text import Text
from scathe.web.links import Mode
from scathe.web.pending.queue import Queue, Stage, Waiting

LOG_STRIDE = 50
_PART = 1 << 20  # a revision has three parts, and stays a number that JavaScript can hold


class Asked(Struct, frozen=True):
    """A roll of these `dice`, or one of these `choices`, or of these `defences`."""

    ticket: str
    label: Text
    deed: Text | None
    dice: Rolled | None = None
    choices: Mapping[str, Text] = {}
    defences: Mapping[str, Text] = {}
    steps: tuple[Step, ...] = ()


class Possible(Struct, frozen=True):
    """An action, and why the hero cannot take it now, if so."""

    id: str
    label: Text
    kind: Kind
    cost: Text | None
    common: bool
    bar: Text | None


class Sent(Struct, frozen=True):
    """The player's own action, while it waits for somebody."""

    title: Text
    is_proposed: bool
    may_withdraw: bool


class Controls(Struct, frozen=True):
    mode: Mode
    is_turn: bool
    is_fighting: bool
    actions: tuple[Possible, ...]
    asked: Asked | None
    sent: Sent | None
    lined_up: Text | None
    ending: Text | None


class HeroView(Struct, frozen=True):
    sheet: players.Sheet
    hits: tuple[hero_log.Suffered, ...]
    rolls: tuple[hero_log.OwnRolls, ...]
    controls: Controls | None  # None for one who only watches


def asked(waiting: Waiting, prompt: Prompt, steps: tuple[Step, ...] = ()) -> Asked:
    ticket, question = waiting.pending.ticket(prompt.person.id), prompt.question
    if question is None:
        return Asked(ticket, Text("Defence"), prompt.deed, defences=prompt.defences)
    dice = Rolled(
        question.roll.name,
        int(question.count),
        question.sides,
        (),
        question.is_pool,
        success_on=question.success_on,
        explodes=question.explodes,
    )
    roll = None if question.choices else dice
    return Asked(ticket, question.roll.label, prompt.deed, roll, question.choices, steps=steps)


def title(campaign: Campaign, waiting: Waiting) -> Text:
    """Of what a player has sent."""
    if isinstance(waiting.command, Act):
        return player_commands.title(campaign, waiting.command)
    actor = campaign.member(waiting.pending.actor or 0).name
    return Text("{actor}: {deed}", actor=actor, deed=Text("End the turn"))


class Known:
    """What all phones share of one reading of the campaign."""

    def __init__(self, queue: Queue) -> None:
        self._queue, self.campaign = queue, queue.campaign
        self._ids = {identity: who for who, identity in queue.snapshot.identities.items()}
        self._recent = hero_log.recent(self.campaign, self._backwards())
        self.news = hero_log.latest_news(self._recent)
        self.scene = players.scene(self.campaign, self.news)
        self.of_hero = cache(self._of_hero)

    def _backwards(self) -> Iterator[Entry]:
        last = self._queue.snapshot.last
        before = last.number + 1 if last else 0
        while entries := self._queue.table.store.entries(LOG_STRIDE, before):
            yield from reversed(entries)
            before = entries[0].number

    @cached_property
    def seen(self) -> Campaign:
        return players.as_seen(self.campaign)

    def hero(self, identity: str | None) -> Member | None:
        return players.hero_of(self.campaign, self._ids.get(identity or ""))

    def revision(self, hero: Member | None) -> int:
        """From the top: the commands that the player has sent, the table, and the hero's turn."""
        sent = self._queue.held.sent.get(hero.id, 0) % 8000 if hero else 0
        return (sent * _PART + self._table_part) * _PART + self._turn_part(hero)

    def is_stale(self, hero: Member, revision: int) -> bool:
        """What others have done in the same round does not count."""
        now = self.revision(hero)
        return (revision // _PART**2, revision % _PART) != (now // _PART**2, now % _PART)

    @cached_property
    def _table_part(self) -> int:
        return _digest((self.scene, self.news))

    def _turn_part(self, hero: Member | None) -> int:
        deeds = [
            told.clock
            for entry, told in self._recent
            if told and entry.topic is Topic.ACTION and hero and hero_log.is_by(entry, hero)
        ]
        return _digest((self.scene.round, deeds[:1], deeds.count(deeds[0]) if deeds else 0))

    def last_target(self, hero: Member) -> int | None:
        attacks = (e for e, told in self._recent if told and e.outcomes and hero_log.is_by(e, hero))
        return next((entry.targets[0].id for entry in attacks if entry.targets), None)

    def _of_hero(self, identity: str | None) -> HeroView | None:
        if (hero := self.hero(identity)) is None:
            return None
        campaign = self.campaign
        return HeroView(
            players.sheet(campaign, hero, players.clock(campaign, self.news)),
            tuple(hero_log.hits(hero, self._recent)),
            hero_log.rolls(campaign.system, hero, self._recent),
            self.controls(hero),
        )

    def controls(self, hero: Member) -> Controls | None:
        if (mode := self._queue.mode(hero.id)) == "watch":
            return None
        seen, ending = self.seen, self._queue.held.endings.get(hero.id)
        actions = tuple(
            Possible(a.id, a.label, a.kind, a.cost, a.common, offer.bar)
            for offer in offers(seen, hero)
            for a in [offer.action]
        )
        lined_up = self.lined_up(hero)
        return Controls(
            mode,
            is_turn=seen.position.fight.acting == hero.id,
            is_fighting=seen.is_fighting(hero),
            actions=actions,
            asked=self._asked(hero),
            sent=self._sent(hero),
            lined_up=player_commands.title(seen, lined_up) if lined_up else None,
            ending=ending.label if ending else None,
        )

    def prompt(self, hero: Member) -> tuple[Waiting, Prompt] | None:
        for waiting in self._queue.waiting.values():
            if (prompt := waiting.prompt_for(hero.id)) and prompt.is_on_phone:
                return waiting, prompt
        return None

    def _asked(self, hero: Member) -> Asked | None:
        if (found := self.prompt(hero)) is None:
            return None
        waiting, prompt = found
        if prompt.question is None:
            return asked(waiting, prompt)
        # Past the first open roll, the dice have not fallen yet.
        due = prompt.question.roll.name if prompt is waiting.attempt.prompts[0] else ""
        working = waiting.attempt.steps[prompt.since :]
        steps = hero_log.own_steps(self.campaign.system, hero.name, working, due)
        return asked(waiting, prompt, steps)

    def own(self, hero: Member) -> Waiting | None:
        sent = (w for w in self._queue.waiting.values() if w.pending.is_players)
        return next((waiting for waiting in sent if waiting.pending.actor == hero.id), None)

    def _sent(self, hero: Member) -> Sent | None:
        if (waiting := self.own(hero)) is None:
            return None
        is_proposed = waiting.stage is Stage.PROPOSED
        return Sent(title(self.seen, waiting), is_proposed, self.may_withdraw(hero, waiting))

    def may_withdraw(self, hero: Member, waiting: Waiting) -> bool:
        """Only while no die has fallen, or the player could roll again."""
        prompt = waiting.prompt_for(hero.id)
        is_untouched = bool(prompt and prompt.is_on_phone) and not waiting.attempt.has_rolled
        return waiting.stage is Stage.PROPOSED or is_untouched

    def lined_up(self, hero: Member) -> Act | None:
        """While it can still be read, and its target be seen."""
        if (plain := self._queue.held.lined_up.get(hero.id)) is None:
            return None
        try:
            return player_commands.own_act(self.seen, hero, msgspec.convert(plain, Act))
        except ScatheError:
            return None


def _digest(value: object) -> int:
    return crc32(msgspec.json.encode(value, enc_hook=str)) % _PART
