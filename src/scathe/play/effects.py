"""The commands that give and end named effects."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from scathe.dice.entered import EnteredDice
from scathe.errors import BadInput, unknown
from scathe.play.campaign import Campaign, Member, Who
from scathe.play.clock import Unit, seconds_of
from scathe.play.log import Entry, Topic, listed
from scathe.rules import Record, Whole, Words
from scathe.rules.fighter import Effect, Scope
from scathe.text import Text, folded


class _EffectDetails(Record):
    name = Words("Name", required=True)
    modifier = Whole("Modifier", default=0)


@dataclass(frozen=True)
class AddEffect:
    """Gives fighters or sides a named modifier, for a time or until it is ended."""

    fighters: Sequence[Who]
    name: str
    modifier: int = 0
    scope: Scope = "all"
    lasts: int | None = None
    unit: Unit = "rounds"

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


def _other_effects(member: Member, name: str) -> tuple[Effect, ...]:
    return tuple(e for e in member.fighter.effects if folded(e.name) != folded(name))
