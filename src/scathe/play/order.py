"""The order of a fight in progress: who is due, whose turn it is, and how rounds follow."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from scathe.dice.entered import EnteredDice
from scathe.play.campaign import Campaign, Fight, Member, naming
from scathe.play.clock import pass_round
from scathe.play.pairs import engagements, give_way
from scathe.rules import Rank, State, Ties
from scathe.rules.fighter import AnyFighter
from scathe.rules.schedule import is_due
from scathe.text import Text


class Place(Struct, frozen=True):
    """One line of the order, as it is shown."""

    member: Member
    rank: int
    acting: bool
    done: bool
    due: bool  # has a turn to come in this round
    tied: bool
    moved: bool


def as_read(fight: Fight, member: Member) -> AnyFighter:
    """The fighter with their condition from before a simultaneous phase."""
    if member.id in fight.earlier:
        return replace(member.fighter, condition=fight.earlier[member.id])
    return member.fighter


def at_once(campaign: Campaign, fighters: Mapping[int, AnyFighter]) -> Campaign:
    """Changes fighters outside any simultaneous phase: one whose rank changes is tied no more."""
    fight, rank = campaign.fight, campaign.system.schedule.rank
    if fight is None:
        return campaign.with_fighters(fighters)
    parted = {
        who
        for who in fight.tied
        if who in fighters
        and who != fight.acting
        and rank(fighters[who]) != rank(as_read(fight, campaign.members[who]))
    }
    fight = fight.but(
        tied=tuple(who for who in fight.tied if who not in parted),
        earlier={who: was for who, was in fight.earlier.items() if who not in fighters},
    )
    return campaign.with_fighters(fighters).but(fight=fight)


def is_waiting(campaign: Campaign, fight: Fight, who: int) -> bool:
    """Whether the fighter has a turn to come in this round, or to finish."""
    system, fighter = campaign.system, as_read(fight, campaign.members[who])
    return (
        who not in fight.done
        and system.state(fighter) is State.OK
        and system.schedule.can_act(fighter)
        and (not system.schedule.paired or is_due(engagements(campaign, fight, who)))
    )


def _ranked(campaign: Campaign, fight: Fight) -> dict[int, Rank]:
    """Everyone's rank, in order, with the game master's moves made."""
    schedule = campaign.system.schedule
    members = [campaign.members[who] for who in fight.lots]
    with naming(*members):
        ranks = {member.id: schedule.rank(as_read(fight, member)) for member in members}
    order = schedule.in_order(ranks, fight.lots)
    for who, before in fight.moves:
        order.remove(who)
        order.insert(len(order) if before is None else order.index(before), who)
    return {who: ranks[who] for who in order}


def places(campaign: Campaign) -> list[Place]:
    """Those who have acted, then whose turn it is, then the rest in order."""
    fight = campaign.fight
    if fight is None:
        return []
    ranks, moved = _ranked(campaign, fight), dict(fight.moves)
    shared = [rank for who, rank in ranks.items() if who not in moved]
    acting = () if fight.acting is None else (fight.acting,)
    return [
        Place(
            campaign.members[who],
            rank=ranks[who][0],
            acting=who == fight.acting,
            done=who in fight.done,
            due=who != fight.acting and is_waiting(campaign, fight, who),
            tied=who not in moved and shared.count(ranks[who]) > 1,
            moved=who in moved,
        )
        for who in dict.fromkeys((*fight.done, *acting, *fight.tied, *ranks))
    ]


def call_next(campaign: Campaign, fight: Fight) -> Campaign:
    """Gives the turn to whoever is due in this round, or to nobody."""
    phase = [who for who in fight.tied if is_waiting(campaign, fight, who)]
    if not phase:
        fight = fight.but(tied=(), earlier={}, earlier_bonds={})
        phase = _next_phase(campaign, fight)
        fight = fight.but(tied=tuple(phase) if len(phase) > 1 else ())
    if not phase:
        return campaign.but(fight=fight.but(acting=None))
    fighter = campaign.system.schedule.begin_turn(campaign.members[phase[0]].fighter)
    return campaign.with_fighters({phase[0]: fighter}).but(fight=fight.but(acting=phase[0]))


def _next_phase(campaign: Campaign, fight: Fight) -> list[int]:
    moved = dict(fight.moves)
    waiting: dict[int, Rank] = {}
    for who, rank in _ranked(campaign, fight).items():
        if is_waiting(campaign, fight, who):
            if who in moved and not waiting:
                return [who]
            if who in moved:
                break
            waiting[who] = rank
    return list(campaign.system.schedule.next_phase(waiting, fight.lots))


def end_turn(campaign: Campaign, fight: Fight, dice: EnteredDice) -> Campaign:
    """On to the next turn, in a new round if need be."""
    if fight.acting is not None:
        fight = give_way(campaign, fight, fight.acting, dice).but(done=(*fight.done, fight.acting))
    return move_on(campaign, fight, dice)


def move_on(campaign: Campaign, fight: Fight, dice: EnteredDice) -> Campaign:
    """As `end_turn`, but nobody's turn counts as used."""
    campaign = call_next(campaign, fight)
    assert campaign.fight
    if campaign.fight.acting is None:
        return _new_round(campaign, campaign.fight, dice)
    return campaign


def _new_round(campaign: Campaign, fight: Fight, dice: EnteredDice) -> Campaign:
    schedule = campaign.system.schedule
    campaign = pass_round(campaign, dice)
    dice.remark(Text("Round {round} begins.", round=fight.round + 1))
    fighters = {}
    for member in map(campaign.members.__getitem__, fight.lots):
        if campaign.state(member) is State.OK:
            with naming(member):
                fighters[member.id] = schedule.upkeep(member.fighter, dice.between(member.person))
    if schedule.ties is Ties.LOT_EACH_ROUND:
        fight = fight.but(lots={who: dice.lot() for who in fight.lots})
    fight = fight.but(round=fight.round + 1, done=(), exchanged=())
    return call_next(campaign.with_fighters(fighters), fight)
