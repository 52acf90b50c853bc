"""The commands that give and end named effects."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, get_args

from msgspec.structs import replace

from scathe.dice.entered import EnteredDice
from scathe.errors import BadInput, unknown
from scathe.play.acting import at_once
from scathe.play.campaign import Campaign, Member, Who, naming
from scathe.play.clock import Unit, seconds_of
from scathe.play.log import Entry, Topic, listed
from scathe.rules import Record, Whole, Words
from scathe.rules.fighter import AnyFighter, Effect, Scope
from scathe.rules.own.definitions import OwnEffect, called, effects_of
from scathe.text import Text, folded
from scathe.turns.own.checks import check_effect
from scathe.turns.own.effects import lay


class _EffectDetails(Record):
    name = Words("Name", required=True)
    modifier = Whole("Modifier", default=0)


@dataclass(frozen=True)
class AddEffect:
    """Gives fighters or sides a named effect, for a time or until it is ended.

    The name of one of the group's own effects brings all that it does. `details` has further keys
    of such an effect, such as `harm`.
    """

    fighters: Sequence[Who]
    name: str
    modifier: int = 0
    scope: str = "all"
    lasts: int | None = None
    unit: Unit = "rounds"
    details: Mapping[str, Any] = field(default_factory=dict)

    def apply(self, campaign: Campaign, dice: EnteredDice) -> tuple[Campaign, Entry]:
        details, until = _EffectDetails(name=self.name, modifier=self.modifier), None
        if self.lasts is not None:
            try:
                until = campaign.clock + seconds_of(campaign.system, self.lasts, self.unit)
            except BadInput as fault:
                raise fault.under("lasts") from None
        effect = Effect(details.name, details.modifier, self.scope, until)
        members = campaign.group(self.fighters)
        if not members:
            raise BadInput("name at least one fighter").under("fighters")
        if rule := self._rule(campaign, effect.name):
            fighters = {m.id: _laid(campaign, m, rule, dice) for m in members}
            title = Text("{effect} on {names}", effect=rule.name, names=listed(members))
            return at_once(campaign, fighters), Entry(Topic.BOOKKEEPING, title)
        fighters = {
            m.id: replace(
                m.fighter, effects=(*_other_effects(m, effect.name), self._for(m, effect, campaign))
            )
            for m in members
        }
        title = Text(
            "{effect} ({modifier:+}) on {names}",
            effect=effect.name,
            modifier=effect.modifier,
            names=listed(members),
        )
        return campaign.with_fighters(fighters), Entry(Topic.BOOKKEEPING, title)

    def _rule(self, campaign: Campaign, name: str) -> OwnEffect | None:
        """None for a bare modifier."""
        model = called(name, effects_of(campaign.options))
        written = {word: raw for word, raw in self.details.items() if raw not in ("", None)}
        if not (model or written) and self.scope in get_args(Scope):
            return None
        given: dict[str, object] = {"modifier": self.modifier} if self.modifier else {}
        given |= {"roll": self.scope} if self.scope != "all" else {}
        given |= {"lasts": f"{self.lasts} {self.unit}"} if self.lasts else {}
        rule = (model or OwnEffect(name=name)).but(**given | written)
        check_effect(campaign.system, campaign.options, rule)
        return rule

    def _for(self, member: Member, effect: Effect, campaign: Campaign) -> Effect:
        """Each of its rounds holds a turn: for one who has had theirs, they count from the next."""
        has_acted = campaign.fight is not None and member.id in campaign.fight.done
        if effect.until is None or self.unit != "rounds" or not has_acted:
            return effect
        return replace(effect, until=effect.until + campaign.system.schedule.round_seconds)


@dataclass(frozen=True)
class EndEffect:
    """Ends a named effect before its time."""

    fighters: Sequence[Who]
    name: str

    def apply(self, campaign: Campaign, dice: EnteredDice) -> tuple[Campaign, Entry]:
        members = campaign.group(self.fighters)
        bearers = [m for m in members if _other_effects(m, self.name) != m.fighter.effects]
        if not bearers:
            known = {effect.name: None for m in members for effect in m.fighter.effects}
            raise unknown(Text("effect"), self.name, known)
        fighters = {m.id: replace(m.fighter, effects=_other_effects(m, self.name)) for m in bearers}
        title = Text("{effect} ends on {names}", effect=self.name, names=listed(bearers))
        return campaign.with_fighters(fighters), Entry(Topic.BOOKKEEPING, title)


def _laid(campaign: Campaign, member: Member, rule: OwnEffect, dice: EnteredDice) -> AnyFighter:
    """For one who has had their turn, its time counts from the next round."""
    system, has_acted = campaign.system, campaign.fight and member.id in campaign.fight.done
    start = campaign.clock + (system.schedule.round_seconds if has_acted else 0)
    with naming(member):
        return lay(system, member.fighter, rule, start, dice.between(member.person))


def _other_effects(member: Member, name: str) -> tuple[Effect, ...]:
    return tuple(e for e in member.fighter.effects if folded(e.name) != folded(name))
