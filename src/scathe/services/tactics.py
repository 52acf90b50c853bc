"""The commands that play turns at the table by the fighters' tactics."""

from dataclasses import dataclass
from itertools import accumulate

from msgspec.structs import replace

from scathe import limits
from scathe.dice.entered import EnteredDice
from scathe.errors import BadInput
from scathe.odds.contest import Simulation
from scathe.odds.results import Sampling
from scathe.play.campaign import Campaign, Member, Who, naming
from scathe.play.fights import current
from scathe.play.log import Entry, Named, Topic, listed, run_part
from scathe.play.positions import TableDice
from scathe.play.tactics import plans_of
from scathe.rules import Choice
from scathe.services import lineups
from scathe.text import Text
from scathe.turns.acting import objections
from scathe.turns.lines import Plan
from scathe.turns.position import Position
from scathe.turns.tactics import Chooser, Turn

TACTIC = Choice("tactic", "Tactic", "Taktik", "tactique")
_RUNS = 500  # for each choice of `best`, where the fight is too large to solve


@dataclass(frozen=True)
class PlayTactic:
    """Plays the turn of a fighter, by default the one on turn, by their tactic or by `lines`."""

    fighter: Who | None = None
    lines: str = ""

    def apply(self, campaign: Campaign, dice: EnteredDice) -> tuple[Campaign, Entry]:
        actor = self._actor(campaign, dice)
        position = campaign.position
        if position.fight.acting != actor.id:
            done = tuple(who for who in position.fight.done if who != actor.id)
            fighter = campaign.system.schedule.begin_turn(actor.fighter)
            position = position.with_fighters({actor.id: fighter})
            position = position.with_fight(acting=actor.id, done=done)
        planned = campaign
        if self.lines:
            identity = actor.identity.but(tactic=self.lines)
            planned = campaign.with_members([replace(actor, identity=identity)])
        plans = plans_of(planned, [planned.members[who] for who in position.fight.lots])
        turn = Turn(position, plans, TableDice(campaign, dice))
        with naming(actor, *campaign.members.values()):
            after = campaign.at(turn.play(_chooser(planned, dice)))
        gone = [campaign.members[who] for who in after.position.fight.fled]
        fled = (Text("{actor} has fled.", actor=m.name) for m in gone if campaign.is_fighting(m))
        return after, replace(_entry(campaign, actor, turn), notices=tuple(fled))

    def _actor(self, campaign: Campaign, dice: EnteredDice) -> Member:
        fight, system = current(campaign), campaign.system
        if (who := self.fighter or fight.acting) is None:
            raise BadInput("it is nobody's turn; name a fighter")
        actor = campaign.member(who)
        if not campaign.is_fighting(actor):
            raise BadInput("not in the fight: {names}", names=actor.name)
        if actor.id != fight.acting:
            attack = system.action("attack")
            for reason in objections(campaign.position, actor.id, attack)[-1:]:
                dice.between(actor.person).forbid(reason)
        return actor


@dataclass(frozen=True)
class PlayFoes:
    """Plays all who are no heroes by their tactics, up to the next hero's turn.

    It also stops once the fight is decided, and before anybody's turn in a second round.
    """

    def apply(self, campaign: Campaign, dice: EnteredDice) -> tuple[Campaign, Entry]:
        if (first := current(campaign).acting) is None:
            raise BadInput("it is nobody's turn")
        if (member := campaign.members[first]).identity.is_hero:
            raise BadInput("it is the turn of {name}, who is a hero", name=member.name)
        parts, rounds = list[Entry](), dict[int, int]()
        while (fight := campaign.fight) and (who := fight.acting):
            is_again = rounds.setdefault(who, fight.round) != fight.round
            is_over = bool(parts) and not fight.tied and _is_decided(campaign.position)
            if campaign.members[who].identity.is_hero or is_again or is_over:
                break
            if len(parts) >= limits.MOVES_IN_TURN * len(fight.lots):  # they only ever wait
                break
            campaign, part = run_part(PlayTactic(), campaign, dice)
            parts.append(part)
        actors = dict.fromkeys(part.actor.id for part in parts if part.actor)
        names = listed([campaign.members[who] for who in actors])
        title = Text("By their tactics: {names}", names=names)
        notices = tuple(notice for part in parts for notice in part.notices)
        return campaign, Entry(Topic.ACTION, title, notices=notices, parts=tuple(parts))


def _is_decided(position: Position) -> bool:
    return len({position.sides[who] for who in position.standing()}) < 2


def _chooser(campaign: Campaign, dice: EnteredDice) -> Chooser:
    def choose(position: Position) -> Plan:
        from scathe.odds.fights import FightSolver  # NumPy takes a tenth of a second to import

        contest = lineups.as_it_stands(campaign.at(position))
        row = [contender.id for contender in contest.contenders].index(position.fight.acting or 0)
        sampling = Sampling(_RUNS, int(dice.lot() * 10**9))
        found = FightSolver(position.system, Simulation(), sampling).best_choice(contest, row)
        if isinstance(found, Plan):
            dice.remark(Text("Too large to solve: the moves were ranked by simulation."))
            return found
        lot = dice.lot()
        choice = next((n for n, share in enumerate(accumulate(found)) if lot < share), 0)
        return contest.contenders[row].plan.preferring(choice)

    return choose


def _entry(campaign: Campaign, actor: Member, turn: Turn) -> Entry:
    own = [(action, scene) for action, scene in turn.taken if scene.actor_id == actor.id]
    labels = tuple(dict.fromkeys(action.label for action, _ in own))
    deed = Text("{deeds}", deeds=labels) if labels else Text("No action")
    if turn.has_fled:
        deed, own = Text("Flight"), []
    struck = dict.fromkeys(scene.target_id for action, scene in own if action.targeted)
    targets = tuple(Named.of(campaign.members[who]) for who in struck)
    title = Text("{actor}: {deed}", actor=actor.name, deed=deed)
    if targets:
        names = tuple(target.name for target in targets)
        title = Text("{actor} → {target}: {deed}", actor=actor.name, target=names, deed=deed)
    outcomes = tuple(result.outcome for _, scene in own for result in scene.results)
    return Entry(Topic.ACTION, title, deed, Named.of(actor), targets, outcomes)
