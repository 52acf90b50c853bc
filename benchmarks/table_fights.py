"""Fights played one at a time through the table's own engine, in memory, by the odds' tactic.

They are the reference both for the simulator's results and for its speed.
"""

from random import Random
from typing import NamedTuple

from scathe.dice.entered import EnteredDice
from scathe.odds.results import MOST_ROUNDS, Targeting
from scathe.play.acting import Act
from scathe.play.campaign import pair, seen_from
from scathe.play.fights import NextTurn, StartFight
from scathe.play.log import run
from scathe.play.order import as_read, is_waiting
from scathe.rules import Outcome, State


class Ending(NamedTuple):
    sides: set[str]  # those left standing
    fallen: dict[str, State]  # each in the state they fell in
    rounds: int
    hits: int


def play_fight(campaign, sides, random: Random, targeting=Targeting.RANDOM):
    """`sides` gives each fighter's name with their side, in the order of joining."""

    def do(command):
        return run(command, campaign, EnteredDice(random.getrandbits(60)))

    system, fallen, hits = campaign.system, {}, 0
    side = {campaign.member(name).id: sides[name] for name in sides}
    campaign, _ = do(StartFight(list(side)))
    while (before := campaign.fight).round <= MOST_ROUNDS:
        actor = before.acting
        if actor and (target := _target(campaign, side, random, targeting)):
            order = system.tactical_order(as_read(before, campaign.members[actor]))
            campaign, entry = do(Act(actor, "attack", target, order.plain()))
            hits += entry.outcomes.count(Outcome.HIT)
        fight = campaign.fight
        if not any(is_waiting(campaign, fight, who) for who in fight.tied if who != actor):
            for member in map(campaign.members.get, side):
                if member.name not in fallen and system.has_lost(member.fighter):
                    fallen[member.name] = campaign.state(member)
            if len({sides[name] for name in sides if name not in fallen}) <= 1:
                break
        if (fight.round, fight.acting) == (before.round, actor):
            campaign, _ = do(NextTurn())
    return Ending({sides[name] for name in sides if name not in fallen}, fallen, before.round, hits)


def _target(campaign, side, random, targeting):
    system, fight, actor = campaign.system, campaign.fight, campaign.fight.acting
    seen = {who: as_read(fight, campaign.members[who]) for who in side}
    foes = [who for who in side if side[who] != side[actor] and not system.has_lost(seen[who])]
    if not foes or system.has_lost(seen[actor]):
        return None
    if system.schedule.paired:
        bonds = {who: fight.bonds.get(pair(actor, who), system.bond()) for who in foes}
        if any(bond.lead is not None for bond in bonds.values()):
            led = [who for who in foes if seen_from(actor, who, bonds[who]).lead]
            foes = [who for who in led if pair(actor, who) not in fight.exchanged]
    if targeting is Targeting.WEAKEST:
        least = min(system.health(seen[who]) for who in foes)
        foes = [who for who in foes if system.health(seen[who]) == least]
    return foes[0] if targeting is Targeting.FOCUSED else random.choice(foes)
