"""How dangerous fights are for the heroes: one, several in a row, or the one that goes on."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from msgspec import Struct
from msgspec.structs import replace

from scathe.errors import BadInput, excerpt
from scathe.odds.contest import Contest, Simulation
from scathe.odds.danger import Danger, Respite, Series
from scathe.odds.results import Progress, Sampling, unwatched
from scathe.play.campaign import Campaign, Member, naming
from scathe.play.clock import Unit, seconds_of
from scathe.play.encounters import waiting_in
from scathe.play.fights import current
from scathe.play.grades import Grade, Thresholds
from scathe.play.roster import Identity, side_key
from scathe.rules import State, System
from scathe.services import lineups
from scathe.services.lineups import Setup
from scathe.services.odds import check_runs, sampling_of
from scathe.text import folded
from scathe.turns.lines import Targeting
from scathe.turns.time import from_clock

DEFAULT_RUNS = 2_000
MOST_FIGHTS = 20
BY_DEFAULT = Simulation(runs=DEFAULT_RUNS)


class Outing(Struct, frozen=True, kw_only=True):
    """Who sets out, and what they have between and after their fights."""

    heroes: str = ""  # by default all who are present, with whoever else is on their side
    rest: tuple[int, Unit] | None = None
    care: Mapping[str, object] = {}
    healer: str = ""
    helps: bool = True
    setup: Setup = Setup()


class Rating(Struct, frozen=True):
    danger: Danger
    thresholds: Thresholds

    @property
    def grade(self) -> Grade:
        return self.thresholds.grade(self.danger.any_falls.value, self.danger.any_dead.value)

    @property
    def bounds(self) -> tuple[Grade, Grade]:
        """The mildest and the worst that the intervals allow."""
        falls, dies, grade = self.danger.any_falls, self.danger.any_dead, self.thresholds.grade
        return grade(falls.low, dies.low), grade(falls.high, dies.high)


class Opposition(Struct, frozen=True):
    """The foes of one fight."""

    title: str
    foes: Sequence[Member]
    setup: Setup


def rate(
    campaign: Campaign,
    foes: Sequence[str],
    outing: Outing,
    simulation: Simulation = BY_DEFAULT,
    progress: Progress = unwatched,
) -> Rating:
    """Against each of `foes` in turn: an encounter, a side, or fighters apart by commas."""
    series = series_of(campaign, foes, outing, simulation.targeting)
    found = danger_of(campaign.system, series, sampling_of(simulation), progress)
    return Rating(found, campaign.thresholds)


def rate_each(
    campaign: Campaign,
    outing: Outing,
    simulation: Simulation = BY_DEFAULT,
    progress: Progress = unwatched,
) -> list[Rating]:
    """Each side that is present against the heroes, and each prepared encounter, on its own."""
    party = {member.id for member in party_of(campaign, outing.heroes)}
    others = [member for member in campaign.present() if member.id not in party]
    sides = {m.identity.side for m in campaign.present() if m.id in party}
    names = [m.identity.side for m in others if m.identity.side not in sides]
    if not (names := [*dict.fromkeys(names), *campaign.encounters()]):
        raise BadInput("there is nobody to fight")
    ratings: list[Rating] = []

    def overall(done: float) -> None:
        progress((len(ratings) + done) / len(names))

    simulation = replace(simulation, seed=sampling_of(simulation).seed)
    for name in names:
        ratings.append(rate(campaign, [name], outing, simulation, overall))
    return ratings


def danger_of(
    system: System, series: Series, sampling: Sampling, progress: Progress, *, heals: bool = True
) -> Danger:
    from scathe.odds.series import danger  # NumPy takes a tenth of a second to import

    check_runs(sampling.runs * len(series.contests))
    with naming_all(series):
        return danger(system, series, sampling, progress, heals=heals)


@contextmanager
def naming_all(series: Series) -> Iterator[None]:
    contenders = {c.id: c for contest in series.contests for c in contest.contenders}.values()
    with naming(*(Member(c.id, Identity(name=c.name), c.fighter) for c in contenders)):
        yield


def party_of(campaign: Campaign, heroes: str) -> list[Member]:
    if heroes.strip():
        return lineups.named(campaign, heroes)
    sides = {side_key(m.identity.side) for m in campaign.present() if m.identity.is_hero}
    if not sides:
        raise BadInput("there are no heroes; put them on the side “heroes”, or name them")
    return [member for member in campaign.present() if side_key(member.identity.side) in sides]


def foes_called(campaign: Campaign, words: str) -> tuple[str, list[Member]]:
    """With the words as the roster spells them. An encounter goes before its namesakes."""
    for name in campaign.encounters():
        if folded(name) == folded(words):
            return name, waiting_in(campaign, name)
    return next(iter(lineups.sides_of(campaign, [words]).items()))


def unhurt(campaign: Campaign) -> Campaign:
    members, fresh = campaign.members.values(), campaign.system.fighter
    fighters = {member.id: fresh(member.fighter.profile, campaign.options) for member in members}
    return campaign.with_fighters(fighters).but(fight=None)


def series_of(
    campaign: Campaign, foes: Sequence[str], outing: Outing, targeting: Targeting
) -> Series:
    campaign = lineups.with_tactics(campaign, outing.setup.tactics)
    return series_against(campaign, oppositions(campaign, foes, outing), outing, targeting)


def oppositions(campaign: Campaign, foes: Sequence[str], outing: Outing) -> list[Opposition]:
    """Each with the surprise that concerns it. A fight that goes on comes first."""
    setup, party = outing.setup, party_of(campaign, outing.heroes)
    fights = [foes_called(campaign, words) for words in foes]
    if not fights and not setup.from_here:
        raise BadInput("name the foes: an encounter, a side, or fighters apart by commas")
    if len(fights) > MOST_FIGHTS:
        raise BadInput("past the limit of {limit} fights in a row", limit=MOST_FIGHTS)
    unready = {who: {m.id for m in lineups.named(campaign, who)} for who in setup.surprised}
    found = [Opposition("", (), setup)] * setup.from_here
    for title, members in fights:
        there = {member.id for member in (*party, *members)}
        surprised = [who for who, ids in unready.items() if ids & there]
        found.append(
            Opposition(title, members, replace(setup, surprised=surprised, from_here=False))
        )
    if absent := unready.keys() - {who for each in found for who in each.setup.surprised}:
        raise BadInput("not in the fight: {names}", names=(*sorted(absent),)).under("surprised")
    return found


def series_against(
    campaign: Campaign, fights: Sequence[Opposition], outing: Outing, targeting: Targeting
) -> Series:
    everybody = party_of(campaign, outing.heroes)
    if fights[0].setup.from_here:
        party = [member for member in everybody if member.id in current(campaign).lots]
    else:
        party = [member for member in everybody if not campaign.system.has_lost(member.fighter)]
    heroes = [member for member in party if outing.heroes.strip() or member.identity.is_hero]
    if not heroes and fights[0].setup.from_here:
        raise BadInput("no hero is in the fight")
    if not heroes:
        raise BadInput("no hero can fight")
    respite = _respite(campaign, outing, party, len(fights))
    contests = [_contest(campaign, party, everybody, fight, targeting) for fight in fights]
    if respite.seconds or any(e.due is not None for m in party for e in m.fighter.effects):
        contests[0] = _with_ending_effects(campaign, contests[0], party)
    return Series(
        tuple(contests),
        tuple(fight.title for fight in fights),
        party=tuple(member.id for member in party),
        heroes=tuple(member.id for member in heroes),
        respite=respite,
        left_out=tuple(member.name for member in everybody if member not in party),
    )


def as_it_stands(campaign: Campaign) -> Series:
    """The fight in progress."""
    return series_of(campaign, (), Outing(setup=Setup(from_here=True)), Targeting.RANDOM)


def is_decided(campaign: Campaign) -> bool:
    """Whether no more than one side of the fight stands."""
    position = campaign.position
    sides = {side_key(position.sides[who]) for who in position.standing()}
    return len(sides) < 2 and not position.fight.tied


def _contest(
    campaign: Campaign,
    party: Sequence[Member],
    everybody: Sequence[Member],
    fight: Opposition,
    targeting: Targeting,
) -> Contest:
    ours = {member.id for member in everybody}
    if fight.setup.from_here:
        members = [campaign.members[who] for who in current(campaign).lots]
        cast = [(m, "" if m.id in ours else side_key(m.identity.side)) for m in members]
        return lineups.contest_of(campaign, cast, targeting, fight.setup)
    if twice := [member.name for member in fight.foes if member.id in ours]:
        raise BadInput("{name} is on two sides", name=twice[0])
    foes = [campaign.members[foe.id] for foe in fight.foes]
    if not (able := [foe for foe in foes if campaign.state(foe) is State.OK]):
        raise BadInput("no foe can fight").at(excerpt(fight.title))
    cast = [*((member, "") for member in party), *((foe, "foes") for foe in able)]
    return lineups.contest_of(campaign, sorted(cast, key=lambda c: c[0].id), targeting, fight.setup)


def _with_ending_effects(campaign: Campaign, contest: Contest, party: Sequence[Member]) -> Contest:
    """An effect that outlasts a fight may well end in the time after it."""
    effects = {m.id: from_clock(m.fighter, campaign.clock).effects for m in party}
    contenders = (
        replace(c, fighter=replace(c.fighter, effects=effects.get(c.id, c.fighter.effects)))
        for c in contest.contenders
    )
    return replace(contest, contenders=tuple(contenders))


def _respite(campaign: Campaign, outing: Outing, party: Sequence[Member], fights: int) -> Respite:
    if outing.care and not outing.rest:
        raise BadInput("care needs a rest between the fights").under("care")
    if outing.rest and fights < 2:
        raise BadInput("a rest comes between two fights; name a second").under("rest")
    try:
        seconds = seconds_of(campaign.system, *outing.rest) if outing.rest else 0
    except BadInput as fault:
        raise fault.under("rest") from None
    healer = campaign.member(outing.healer) if outing.healer else None
    if healer and healer not in party:
        raise BadInput("not in the fight: {names}", names=healer.name).under("healer")
    return Respite(
        seconds=seconds,
        care=campaign.system.recovery.care(**outing.care) if outing.care else None,
        healer=healer.id if healer and outing.helps else None,
        helps=outing.helps,
    )
