"""The likely next thing: what the game's usual tactic would have the fighter on turn do now."""

from collections.abc import Iterable

from scathe.dice.entered import EnteredDice
from scathe.errors import ScatheError
from scathe.play.acting import Act
from scathe.play.campaign import Campaign, Member
from scathe.play.log import Entry, Topic
from scathe.play.positions import TableDice
from scathe.turns.lines import Target
from scathe.turns.tactics import Turn, candidates

ENTRIES_SEARCHED = 200


def last_opponent(actor: Member, among: Iterable[int], history: Iterable[Entry]) -> int | None:
    """Whom of these the actor last attacked in this fight, or else who last attacked them.

    The history runs backwards from the present.
    """
    standing, attacker = set(among), None
    for entry in (part for whole in history for part in reversed(whole.singly)):
        if entry.topic is Topic.FIGHT_STARTS:
            break
        if entry.outcomes and entry.actor and entry.targets:
            one, other = entry.actor.id, entry.targets[0].id
            if one == actor.id and other in standing:
                return other
            if other == actor.id and one in standing:
                attacker = attacker or one
    return attacker


def likely_act(
    campaign: Campaign, actor: Member, history: Iterable[Entry] = (), target: int | None = None
) -> Act | None:
    """Such as reloading, standing up, or an attack on a foe whom the rules allow.

    None out of turn, and once the turn is used up.
    """
    position = campaign.position
    if position.fight.acting != actor.id:
        return None
    foes = candidates(position, actor.id, Target())
    last = target or last_opponent(actor, foes, history)
    turn = Turn(position, {}, TableDice(campaign, EnteredDice(0)))
    for foe in sorted(foes, key=lambda who: (who != last, not campaign.members[who].is_seen)):
        try:
            found = turn.next_move(foe)
        except ScatheError:  # a value is missing; the action itself will name it
            continue
        if found and (action := found[0].action):
            details = found[0].details.plain() if campaign.system.tactic.usual else {}
            return Act(actor.id, action.id, found[1] if action.targeted else None, details)
    return None
