"""A campaign in memory, for tests that read like play."""

import pytest

from scathe.play.acting import Act, Ruling
from scathe.play.fighters import roster_values
from scathe.play.order import places
from scathe.play.rest import Nursing, PassTime
from scathe.play.roster import Roster, read_entrant
from scathe.rules.registry import load_system
from scathe.services.loading import assemble, load
from scathe.services.table import DiceInput, play


def sized(name, quick, full):
    """Runs a test at a small size, and among the slow tests at its full one."""
    return pytest.mark.parametrize(name, [quick, pytest.param(full, marks=pytest.mark.slow)])


def slow(*values):
    """One case of a parametrised test."""
    return pytest.param(*values, marks=pytest.mark.slow)


def campaign_of(rules, *fighters, **options):
    system = load_system(rules)
    entrants = tuple(read_entrant(system, values) for values in fighters)
    return assemble([Roster(system, system.options(**options), entrants)])


def example(rules, **options):
    return load(load_system(rules).example, options=options)


def no_house_rules(rules):
    """Options that put those of the example back to their defaults."""
    return dict.fromkeys(example(rules).options.plain(), "")


def against(rules, count):
    """The example's four heroes, and so many goblins with the values of its first foe."""
    members = example(rules).present()
    heroes = [roster_values(m) for m in members if m.identity.is_hero]
    foe = next(roster_values(m) for m in members if not m.identity.is_hero)
    return campaign_of(rules, *heroes[:4], {**foe, "name": "Goblin", "count": count, "tactic": ""})


class Game:
    """`rolls` maps `NAME` or `FIGHTER:NAME` to what was rolled, or to a list of such rolls."""

    def __init__(self, rules, *fighters, **options):
        self.campaign = (
            campaign_of(rules, *fighters, **options) if fighters else example(rules, **options)
        )
        self.system = self.campaign.system
        self.log = []

    def do(self, command, rolls=None, overrule=False):
        entered = [
            (name, str(words))
            for name, given in (rolls or {}).items()
            for words in (given if isinstance(given, list) else [given])
        ]
        dice_input = DiceInput(seed=len(self.log), rolls=entered, overrule=overrule)
        self.campaign, entry = play(self.campaign, command, dice_input)
        self.log.append(entry)
        return entry

    def act(self, actor, action, target=None, /, rolls=None, overrule=False, **details):
        return self.do(Act(actor, action, target, details), rolls, overrule)

    def attack(self, actor, target, /, rolls=None, overrule=False, **details):
        return self.do(Act(actor, "attack", target, details), rolls, overrule)

    def rule(self, action, target, /, rolls=None, **details):
        return self.do(Ruling(action, [target], details), rolls)

    def rest(self, amount, unit="days", /, rolls=None, healer=None, **care):
        return self.do(PassTime(amount, unit, [Nursing(care=care, healer=healer)]), rolls)

    def __getitem__(self, name):
        return self.campaign.member(name).fighter

    def state(self, name):
        return self.system.state(self[name])

    def figures(self, name):
        return self.system.portrait.figures(self[name])

    @property
    def order(self):
        return [place.member.name for place in places(self.campaign)]

    @property
    def acting(self):
        fight = self.campaign.fight
        return fight and fight.acting and self.campaign.members[fight.acting].name
