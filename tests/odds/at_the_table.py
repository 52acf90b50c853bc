"""Fights played through the table's own commands, with random tactics and from random positions."""

from typing import NamedTuple

from scathe.errors import ScatheError
from scathe.play.acting import Act, Ruling
from scathe.play.effects import AddEffect
from scathe.play.fighters import EditFighter
from scathe.play.fights import MoveInOrder, ShareInitiative, StartFight
from scathe.rules import Kind, Outcome, Pick
from scathe.services.table import DiceInput, play
from scathe.services.tactics import PlayTactic
from scathe.turns.acting import alone
from scathe.turns.lines import COMPARISONS, SHARES, TARGETINGS, Line
from scathe.turns.syntax import defender_keys, menu, named_tactics, numbers, write_line


class Ending(NamedTuple):
    sides: set  # those that still stand
    fallen: dict  # each one's state as they fell
    rounds: int
    hits: int


def do(campaign, command, random):
    return play(campaign, command, DiceInput(seed=random.getrandbits(32)))


def sides_standing(campaign):
    return {campaign.members[who].identity.side for who in campaign.position.standing()}


def play_fight(campaign, names, random):
    campaign, _ = do(campaign, StartFight(names), random)
    fallen, hits, rounds = {}, 0, 1
    while len(sides_standing(campaign)) > 1 or campaign.fight.earlier:
        rounds = campaign.fight.round
        campaign, entry = do(campaign, PlayTactic(), random)
        hits += entry.outcomes.count(Outcome.HIT)
        for member in map(campaign.member, names):
            if campaign.system.has_lost(campaign.position.as_read(member.id)):
                fallen.setdefault(member.name, campaign.state(member))
    return Ending(sides_standing(campaign), fallen, rounds, hits)


def random_tactic(campaign, member, random, *, known_numbers=None, actions=None):
    system, fighter = campaign.system, member.fighter
    known = known_numbers or [
        number.name for number in numbers(system, [fighter]) if number.name != "zones"
    ]

    def test():
        name = random.choice(known)
        value = f"{random.randrange(20, 101, 10)}%" if name in SHARES else random.randint(-2, 3)
        return f"{random.choice(['', 'foe.'])}{name} {random.choice([*COMPARISONS])} {value}"

    def any_action():
        usable = [
            action
            for action in system.actions
            if action.kind is not Kind.RULING and (not actions or action.id in actions)
        ]
        action = random.choice(usable)
        keys = [key for key in action.details.keys.values() if key.required]
        keys += random.sample([*action.details.keys.values()], min(1, len(action.details.keys)))
        return " ".join([action.id, *filter(None, map(detail, keys))])

    def detail(key):
        choices = key.among(alone(system, fighter)) if isinstance(key, Pick) else None
        values = [*(choices or getattr(key, "choices", ())), *[1, 2] * hasattr(key, "least")]
        return f"{key.name}={random.choice(values)}" if values else ""

    def line():
        deed = random.choice(
            [
                *[write_line(Line((random.choice(menu(system, fighter)),)))] * 3,
                *[any_action()] * 3,
                "flee",
                f"defend {detail(random.choice([*defender_keys(system).values()]))}",
            ]
        )
        if random.random() < 0.3 and not deed.startswith("defend"):
            deed += f" target={random.choice([*TARGETINGS, 'foes'])}"
        tests = [test() for _ in range(random.choice([0, 1, 1, 2]) or deed.startswith("flee"))]
        return " if ".join(filter(None, [deed, " and ".join(tests)]))

    whole = [random.choice([*named_tactics(system)]).name] * (random.random() < 0.2)
    return [*(line() for _ in range(random.randint(0, 3))), *whole]


def with_random_tactics(campaign, random, **limits):
    for member in campaign.present():
        lines = random_tactic(campaign, member, random, **limits)
        campaign = _attempt(campaign, EditFighter(member.id, {"tactic": lines}), random)
    return campaign


def random_positions(campaign, names, random):
    """Those of one fight, in which the game master meddles now and then."""
    surprised = random.sample(names, random.random() < 0.3)
    start = StartFight(names, surprised=surprised, approach=random.choice([0, 0, 0, 1, 2]))
    campaign, _ = do(campaign, start, random)
    for _ in range(25):
        one, other = random.sample(names, 2)
        meddling = random.choice(
            [
                AddEffect([one], "Blessing", random.choice([-2, 2]), lasts=random.randint(1, 2)),
                MoveInOrder(one, random.choice([other, None])),
                Ruling("damage", [one], {"amount": 2}),
                Act(campaign.fight.acting or one, random.choice(campaign.system.actions).id, other),
                ShareInitiative(random.sample(names, random.randint(2, len(names)))),
                *[None] * 8,
            ]
        )
        campaign = _attempt(campaign, meddling, random) if meddling else campaign
        if len(sides_standing(campaign)) < 2 or campaign.fight.acting is None:
            return
        yield campaign
        try:
            campaign, _ = do(campaign, PlayTactic(), random)
        except ScatheError:  # a random line needs a value that the fighter lacks
            return
        if campaign.fight is None:
            return


def _attempt(campaign, command, random):
    try:
        return do(campaign, command, random)[0]
    except ScatheError:
        return campaign
