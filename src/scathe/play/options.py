"""The commands that change the options of a campaign's rules."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from scathe.dice.entered import EnteredDice
from scathe.play.campaign import Campaign
from scathe.play.definitions import check_definitions
from scathe.play.log import Command, Entry, Topic, side_effects
from scathe.rules import Record
from scathe.text import Text


@dataclass(frozen=True)
class SetOptions:
    """Changes options from now on. An empty value goes back to the default.

    With `confirm`, it is refused until overruled if someone would be the worse for it.
    """

    values: Mapping[str, Any]
    confirm: bool = False

    def apply(self, campaign: Campaign, dice: EnteredDice) -> tuple[Campaign, Entry]:
        after = under_options(campaign, self.values)
        old, new = campaign.options.plain(defaults=True), after.options.plain(defaults=True)
        for name, key in campaign.options.keys.items():
            if old.get(name) != new.get(name):
                value = key.typed(getattr(after.options, name)) if name in new else "–"
                dice.remark(Text("{option}: {value}", option=key.label, value=value))
        notices = side_effects(campaign, after, dice, self.confirm)
        return after, Entry(Topic.BOOKKEEPING, Text("The options are changed"), notices=notices)


@dataclass(frozen=True)
class UnderOptions:
    """Carries out one command under other options, and leaves the campaign's as they are."""

    values: Mapping[str, Any]
    command: Command

    def apply(self, campaign: Campaign, dice: EnteredDice) -> tuple[Campaign, Entry]:
        dice.remark(Text("For this action only:"))
        changed, _ = SetOptions(self.values).apply(campaign, dice)
        after, entry = self.command.apply(changed, dice)
        return with_options(after, campaign.options), entry


def under_options(campaign: Campaign, values: Mapping[str, object]) -> Campaign:
    """With these options changed, and the others as they are."""
    if not values:
        return campaign
    changed = with_options(campaign, campaign.options.but(**values))
    check_definitions(changed, campaign)
    return changed


def with_options(campaign: Campaign, options: Record) -> Campaign:
    fighters = {m.id: replace(m.fighter, options=options) for m in campaign.members.values()}
    return campaign.with_fighters(fighters).but(options=options)
