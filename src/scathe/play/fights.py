"""The commands that begin, steer and end a fight."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from scathe import limits
from scathe.dice.entered import EnteredDice
from scathe.errors import BadInput, unknown
from scathe.play.campaign import Campaign, Member, Who, naming
from scathe.play.groups import SharedRolls, of_a_kind
from scathe.play.log import Entry, Named, Topic, listed
from scathe.play.positions import TableDice, advanced
from scathe.rules import State, parse_whole
from scathe.rules.fighter import AnyFighter
from scathe.text import Text, folded
from scathe.turns.order import call_next, end_turn, enter, is_waiting, move_on, ranked, without
from scathe.turns.position import Fight, Position


@dataclass(frozen=True)
class StartFight:
    """Starts a fight of these fighters or sides; by default, of all who are present and alive.

    The fighters of a prepared `encounter` are brought in as well, and then by default only the
    party meets them. For the rounds of the `approach`, only missiles reach. With `in_groups`,
    foes of one kind share an initiative.
    """

    fighters: Sequence[Who] = ()
    encounter: str = ""
    surprised: Sequence[Who] = ()
    approach: int = 0
    in_groups: bool = False

    def apply(self, campaign: Campaign, dice: EnteredDice) -> tuple[Campaign, Entry]:
        if campaign.fight:
            raise BadInput("a fight is going on already; end it first")
        there = campaign.party() if self.encounter else campaign.present()
        living = [member for member in there if campaign.state(member) is not State.DEAD]
        chosen = campaign.group(self.fighters) or living
        chosen += [m for m in _waiting(campaign, self.encounter) if m not in chosen]
        if approach := checked_approach(self.approach):
            dice.remark(Text("For {n} {n:round|rounds}, only missiles reach.", n=approach))
        campaign = campaign.but(fight=Fight(approach=approach))
        campaign = join(campaign, chosen, self.surprised, dice, self.in_groups)
        return campaign, Entry(Topic.FIGHT_STARTS, Text("The fight begins"))


def checked_approach(rounds: int) -> int:
    try:
        return parse_whole(rounds, 0, limits.APPROACH_ROUNDS)
    except BadInput as fault:
        raise fault.under("approach") from None


@dataclass(frozen=True)
class JoinFight:
    """Brings fighters, sides or a prepared encounter into the fight in progress."""

    fighters: Sequence[Who] = ()
    encounter: str = ""
    surprised: Sequence[Who] = ()
    in_groups: bool = False

    def apply(self, campaign: Campaign, dice: EnteredDice) -> tuple[Campaign, Entry]:
        fight = current(campaign)
        named = campaign.group(self.fighters) + _waiting(campaign, self.encounter)
        joining = list({m.id: m for m in named if m.id not in fight.lots}.values())
        if named and not joining:
            raise BadInput("already in the fight: {names}", names=listed(named))
        title = Text("Joins the fight: {names}", names=listed(joining))
        campaign = join(campaign, joining, self.surprised, dice, self.in_groups)
        return campaign, Entry(Topic.BOOKKEEPING, title)


@dataclass(frozen=True)
class LeaveFight:
    """Takes fighters out of the fight. They stay in the campaign."""

    fighters: Sequence[Who]

    def apply(self, campaign: Campaign, dice: EnteredDice) -> tuple[Campaign, Entry]:
        leaving = _fighting(campaign, self.fighters)
        title = Text("Leaves the fight: {names}", names=listed(leaving))
        return leave(campaign, leaving, dice), Entry(Topic.BOOKKEEPING, title)


@dataclass(frozen=True)
class NextTurn:
    """Ends the present turn."""

    def apply(self, campaign: Campaign, dice: EnteredDice) -> tuple[Campaign, Entry]:
        before = current(campaign)
        campaign = advanced(campaign, end_turn, dice)
        if (fight := campaign.fight) is None:
            return campaign, Entry(Topic.FIGHT_ENDS, Text("The fight ends"))
        topic = Topic.TURN if fight.round == before.round else Topic.ROUND
        if fight.acting is None:
            return campaign, Entry(topic, Text("Round {round}: nobody can act", round=fight.round))
        acting = campaign.members[fight.acting]
        title = Text("Round {round}: the turn of {name}", round=fight.round, name=acting.name)
        return campaign, Entry(topic, title, actor=Named.of(acting))


@dataclass(frozen=True)
class MoveInOrder:
    """Puts a fighter just before another, or last, for the rest of the fight.

    With `by_rank`, the fighter goes back to where the rules put them.
    """

    fighter: Who
    before: Who | None = None
    by_rank: bool = False

    def apply(self, campaign: Campaign, dice: EnteredDice) -> tuple[Campaign, Entry]:
        fight = current(campaign)
        member = _fighting(campaign, [campaign.member(self.fighter).id])[0]
        moves = [move for move in fight.moves if move[0] != member.id]
        if self.by_rank:
            title = Text("{name} goes back to their own place in the order", name=member.name)
        elif self.before is None:
            moves.append((member.id, None))
            title = Text("{name} is moved to the end of the order", name=member.name)
        else:
            other = _fighting(campaign, [campaign.member(self.before).id])[0]
            if other is member:
                raise BadInput("{name} cannot be put before themselves", name=member.name)
            moves.append((member.id, other.id))
            title = Text("{name} is moved before {other}", name=member.name, other=other.name)
        others = tuple(who for who in fight.tied if who != member.id)
        groups = fight.ungrouped([member.id]).groups
        position = campaign.position.with_fight(moves=tuple(moves), groups=groups)
        first = next((who for who in ranked(position) if is_waiting(position, who)), member.id)
        if member.id != fight.acting:
            campaign = campaign.at(position.with_fight(tied=others))
        elif first == member.id or not is_waiting(position, member.id):
            campaign = campaign.at(position)
        else:  # the rest of their turn comes at their new place
            campaign = advanced(campaign.at(position.with_fight(tied=others)), call_next, dice)
        return campaign, Entry(Topic.BOOKKEEPING, title)


@dataclass(frozen=True)
class NewInitiative:
    """Has these fighters, or all, roll their initiative again. Nobody acts twice in a round."""

    fighters: Sequence[Who] = ()

    def apply(self, campaign: Campaign, dice: EnteredDice) -> tuple[Campaign, Entry]:
        fight = current(campaign)
        if campaign.system.schedule.reroll is None:
            raise BadInput("these rules have no initiative to roll again")
        standing = [who for who in fight.lots if campaign.state(campaign.members[who]) is State.OK]
        members = _fighting(campaign, self.fighters or standing)
        title = Text("New initiative: {names}", names=listed(members))
        return _rolled_anew(campaign, members, dice), Entry(Topic.BOOKKEEPING, title)


@dataclass(frozen=True)
class ShareInitiative:
    """Makes a group of these fighters or sides, with one new roll where the rules have one.

    Once one of them has had their turn, the others follow. With `apart`, each goes alone again.
    """

    fighters: Sequence[Who]
    apart: bool = False

    def apply(self, campaign: Campaign, dice: EnteredDice) -> tuple[Campaign, Entry]:
        members = _fighting(campaign, self.fighters)
        fight = current(campaign).ungrouped(ids := tuple(member.id for member in members))
        if self.apart:
            if fight == campaign.fight:
                raise BadInput("in no group: {names}", names=listed(members))
            title = Text("Each with their own initiative: {names}", names=listed(members))
            return campaign.but(fight=fight), Entry(Topic.BOOKKEEPING, title)
        if len(members) < 2:
            raise BadInput("name at least two fighters").under("fighters")
        campaign = campaign.but(fight=fight.but(groups=(*fight.groups, ids)))
        title = Text("One initiative for: {names}", names=listed(members))
        return _rolled_anew(campaign, members, dice), Entry(Topic.BOOKKEEPING, title)


def _rolled_anew(campaign: Campaign, members: Sequence[Member], dice: EnteredDice) -> Campaign:
    fight, ids = current(campaign), {member.id for member in members}
    if reroll := campaign.system.schedule.reroll:
        rolls = SharedRolls(fight.groups, dice)

        def rolled(member: Member, own: EnteredDice) -> AnyFighter:
            fighter: AnyFighter = reroll(member.fighter, own.between(member.person))
            return fighter

        with naming(*members):
            fighters = {m.id: rolls.run(m, partial(rolled, m)) for m in members}
        campaign = campaign.with_fighters(fighters)
    return campaign.but(fight=fight.but(moves=tuple(m for m in fight.moves if m[0] not in ids)))


@dataclass(frozen=True)
class EndFight:
    """Ends the fight. Wounds stay; initiative and all else of the fight is forgotten."""

    def apply(self, campaign: Campaign, dice: EnteredDice) -> tuple[Campaign, Entry]:
        return end(campaign), Entry(Topic.FIGHT_ENDS, Text("The fight ends"))


def current(campaign: Campaign) -> Fight:
    if campaign.fight is None:
        raise BadInput("no fight is going on")
    return campaign.fight


def end(campaign: Campaign) -> Campaign:
    return campaign.at(without(campaign.position, current(campaign).lots))


def join(
    campaign: Campaign,
    members: Sequence[Member],
    surprised: Sequence[Who],
    dice: EnteredDice,
    in_groups: bool = False,
) -> Campaign:
    if not members:
        raise BadInput("there is nobody to fight")
    if len(current(campaign).lots) + len(members) > limits.FIGHTERS_IN_FIGHT:
        raise BadInput(
            "past the limit of {limit} fighters in one fight", limit=limits.FIGHTERS_IN_FIGHT
        )
    campaign = campaign.with_members(
        replace(m, identity=m.identity.but(encounter="")) for m in members if not m.is_present
    )
    position, table = campaign.position, TableDice(campaign, dice)
    unready = {member.id for member in campaign.group(surprised)}
    groups = of_a_kind(members) if in_groups else ()
    rolls = SharedRolls(groups, dice)

    def entered(who: int, own: EnteredDice) -> Position:
        return enter(position, who, who in unready, TableDice(campaign, own))

    for member in members:
        with naming(member):
            position = rolls.run(member, partial(entered, member.id))
    position = position.with_fight(
        groups=(*position.fight.groups, *groups),
        lots={**position.fight.lots, **table.lots([member.id for member in members])},
    )
    return campaign.at(call_next(position, table) if position.fight.acting is None else position)


def leave(campaign: Campaign, members: Sequence[Member], dice: EnteredDice) -> Campaign:
    gone = {member.id for member in members}
    was_acting = current(campaign).acting in gone
    campaign = campaign.at(without(campaign.position, gone))
    return advanced(campaign, move_on, dice) if was_acting and campaign.fight else campaign


def _waiting(campaign: Campaign, encounter: str) -> list[Member]:
    if not encounter:
        return []
    members = campaign.members.values()
    waiting = [m for m in members if folded(m.identity.encounter) == folded(encounter)]
    if not waiting:
        raise unknown(Text("encounter"), encounter, campaign.encounters())
    return waiting


def _fighting(campaign: Campaign, whos: Sequence[Who]) -> list[Member]:
    current(campaign)
    members = campaign.group(whos)
    if not members:
        raise BadInput("name at least one fighter")
    if outside := [member for member in members if not campaign.is_fighting(member)]:
        raise BadInput("not in the fight: {names}", names=listed(outside))
    return members
