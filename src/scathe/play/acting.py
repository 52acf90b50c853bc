"""Carrying out a system's action: who may, on what scene, and what it leaves behind."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec import Struct

from scathe.dice.entered import EnteredDice, named
from scathe.errors import BadInput
from scathe.play.campaign import Campaign, Member, Who, naming
from scathe.play.free_rolls import with_amount_rolled
from scathe.play.log import Entry, Named, Topic, listed
from scathe.play.positions import TableDice
from scathe.rules import Action, Kind, Record, Scene, Then
from scathe.rules.fighter import AnyFighter
from scathe.text import Text
from scathe.turns import acting
from scathe.turns.acting import carry_on, changed, objections, perform, read_details
from scathe.turns.own import actions_of


@dataclass(frozen=True)
class Act:
    """A fighter's action, reaction or treatment, by its id or the game's own name.

    `others` are further targets, or sides of them, for an action that can have several.
    """

    actor: Who
    action: str = "attack"
    target: Who | None = None
    details: Mapping[str, Any] = field(default_factory=dict)
    others: Sequence[Who] = ()

    def apply(self, campaign: Campaign, dice: EnteredDice) -> tuple[Campaign, Entry]:
        action, actor, target = self.cast(campaign)
        others = self._others(campaign, action, actor, target)
        position, own = campaign.position, dice.between(actor.person, target.person)
        with naming(actor, target):
            details = read_details(action, self.details, scene_of(campaign, actor, target))
            position, after = perform(position, actor.id, action, target.id, details, own)
        results = list(after.results)
        for other in others:
            assert action.onward
            own = dice.between(actor.person, other.person)
            own.remark(Text("{actor} → {target}: {deed}", deed=action.label))
            with naming(actor, other):
                position, further = perform(
                    position, actor.id, action.onward, other.id, Record(), own
                )
            results += further.results
        if after.then is Then.WAIT and not campaign.system.schedule.paired:
            position = position.with_fight(groups=position.fight.ungrouped([actor.id]).groups)
        with naming(*campaign.members.values()):
            campaign = campaign.at(carry_on(position, after, TableDice(campaign, dice)))
        if action.targeted:
            title = Text(
                "{actor} → {target}: {deed}",
                actor=actor.name,
                target=listed([target, *others]) if others else target.name,
                deed=action.label,
            )
        else:
            title = Text("{actor}: {deed}", actor=actor.name, deed=action.label)
        targets = tuple(map(Named.of, [target, *others])) if action.targeted else ()
        outcomes = tuple(result.outcome for result in results)
        return campaign, Entry(
            Topic.ACTION, title, action.label, Named.of(actor), targets, outcomes
        )

    def cast(self, campaign: Campaign) -> tuple[Action, Member, Member]:
        """The action, its actor and its target, who is the actor again if it has none."""
        action, actor = campaign.action(self.actor, self.action), campaign.member(self.actor)
        target = actor if self.target is None else campaign.member(self.target)
        if action.kind is Kind.RULING:
            raise BadInput("“{deed}” is the game master's ruling, not an action", deed=action.label)
        if not action.targeted and target is not actor:
            raise BadInput("“{deed}” has no target", deed=action.label).under("target")
        if action.targeted and target is actor and action.kind is not Kind.TREATMENT:
            needed = BadInput("“{deed}” needs another fighter as target", deed=action.label)
            raise needed.under("target")
        return action, actor, target

    def _others(
        self, campaign: Campaign, action: Action, actor: Member, target: Member
    ) -> list[Member]:
        spared = (target.id, actor.id) if action.is_hostile else (target.id,)
        others = [other for other in campaign.group(self.others) if other.id not in spared]
        if len(others) >= action.most_targets:
            raise BadInput(
                "“{deed}” has at most {n} {n:target|targets}",
                deed=action.label,
                n=action.most_targets,
            ).under("others")
        return others


@dataclass(frozen=True)
class Ruling:
    """The game master's `damage`, `heal` or `correct`, on fighters or sides, at once.

    An `amount` may be dice, such as `4W6`. They are rolled once for all.
    """

    action: str
    targets: Sequence[Who]
    details: Mapping[str, Any] = field(default_factory=dict)

    def apply(self, campaign: Campaign, dice: EnteredDice) -> tuple[Campaign, Entry]:
        action, targets = campaign.system.action(self.action), campaign.group(self.targets)
        if action.kind is not Kind.RULING:
            raise BadInput("“{deed}” needs an actor", deed=action.label)
        if not targets:
            raise BadInput("name at least one fighter").under("targets")
        fighters: dict[int, AnyFighter] = {}
        position, written = campaign.position, with_amount_rolled(action, self.details, dice)
        for target in targets:
            before = acting.scene_of(position, target.id, target.id).but(earlier=None)
            with naming(target):
                details = read_details(action, written, before)
                after = action.perform(before, details, dice.between(target.person))
            fighters |= changed(position, before, after)
        campaign = at_once(campaign, fighters)
        title = Text("{deed}: {names}", deed=action.label, names=listed(targets))
        deed = None if action.secret else action.label
        return campaign, Entry(Topic.RULING, title, deed, targets=tuple(map(Named.of, targets)))


class Offer(Struct, frozen=True):
    """An action, and why the fighter cannot take it now, if so."""

    action: Action
    bar: Text | None


def offers(campaign: Campaign, actor: Member) -> list[Offer]:
    """All that a fighter might do, the common actions first."""
    found, position = [], campaign.position
    for action in sorted(
        actions_of(campaign.system, actor.fighter), key=lambda action: not action.common
    ):
        if action.kind is not Kind.RULING:
            try:
                reasons = objections(position, actor.id, action)
            except BadInput as missing:
                reasons = [missing.message]
            found.append(Offer(action, named(reasons[0], actor.name, "") if reasons else None))
    return found


def scene_of(campaign: Campaign, actor: Member, target: Member) -> Scene[Any]:
    return acting.scene_of(campaign.position, actor.id, target.id)


def at_once(campaign: Campaign, fighters: Mapping[int, AnyFighter]) -> Campaign:
    """Changes fighters outside any simultaneous phase: one whose rank changes is tied no more."""
    position, rank = campaign.position, campaign.system.schedule.rank
    fight = position.fight
    parted = {
        who
        for who in fight.tied
        if who in fighters
        and who != fight.acting
        and rank(fighters[who]) != rank(position.as_read(who))
    }
    position = position.with_fighters(fighters).with_fight(
        tied=tuple(who for who in fight.tied if who not in parted),
        earlier={who: was for who, was in fight.earlier.items() if who not in fighters},
    )
    return campaign.at(position)
