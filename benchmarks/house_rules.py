"""How `parlefer` and `zones` play by their defaults, and by the house rules of their examples."""

from collections import Counter
from random import Random
from statistics import median

from scathe.play.acting import Ruling
from scathe.play.campaign import Campaign
from scathe.play.fighters import AddFighter
from scathe.play.fights import StartFight
from scathe.play.log import Command
from scathe.play.options import with_options
from scathe.play.rest import Nursing, forecast
from scathe.rules import DAY
from scathe.rules.registry import load_system
from scathe.services import odds
from scathe.services.loading import load
from scathe.services.table import DiceInput, play
from scathe.services.tactics import PlayTactic

FIGHTS = 100
KNIGHT = {"strength": 6, "resistance": 7, "health": 6, "will": 7, "speed": 6, "skill": 8}


def after(campaign: Campaign, *commands: Command) -> Campaign:
    for command in commands:
        campaign = play(campaign, command, DiceInput(seed=1))[0]
    return campaign


def duel_rounds(campaign: Campaign, armour: str) -> float:
    knight = KNIGHT | {"weapons": "long sword", "armour": armour}
    campaign = after(campaign, *(AddFighter(knight | {"name": name}) for name in "AB"))
    return odds.duel(campaign, "A", "B").mean_rounds.value


def fate(campaign: Campaign, values: dict, harm: dict, care: dict):
    hurt = after(campaign, AddFighter(values | {"name": "A"}), Ruling("damage", ["A"], harm))
    return next(f for f in forecast(hurt, [Nursing((), care)]) if f.member.name == "A")


def ford(campaign: Campaign) -> tuple[list[int], list[int], float]:
    """Of each fight: its rounds, and the most rounds in a row that a hero had no turn.

    Then the share of heroes who bleed to death afterwards with no surgeon.
    """
    random, rounds, waits, dead = Random(1), [], [], 0.0
    heroes = {m.id for m in campaign.present() if m.identity.is_hero}
    for _ in range(FIGHTS):
        now = play(campaign, StartFight(), DiceInput(seed=random.getrandbits(32)))[0]
        last, longest = Counter(), 0
        while len({who in heroes for who in now.position.standing()}) > 1:
            last[now.fight.acting] = number = now.fight.round
            standing = heroes.intersection(now.position.standing())
            longest = max(longest, *(number - last[who] - 1 for who in standing))
            now = play(now, PlayTactic(), DiceInput(seed=random.getrandbits(32)))[0]
        rounds.append(number)
        waits.append(longest)
        if len(rounds) <= FIGHTS // 5:
            dead += sum(f.dead for f in forecast(now) if f.member.id in heroes)
    return rounds, waits, dead / (FIGHTS // 5) / len(heroes)


def parlefer(campaign: Campaign) -> None:
    for armour in ("none", "leather", "mail", "plate"):
        print(f"  rounds of a duel, armour {armour}: {duel_rounds(campaign, armour):.1f}")
    for severity, row in zip(
        ("serious", "grave", "very grave"), campaign.options.table[3:], strict=False
    ):
        least = -(-7 * row.threshold // 100)  # an ordinary person has a vigour of 7
        print(f"  a {severity} wound kills: {fate(campaign, {}, {'amount': least}, {}).dead:.1%}")
    rounds, waits, dead = ford(campaign)
    print(f"  the example: median {median(rounds)} rounds; {dead:.0%} of heroes die unaided")
    print(f"  a hero's longest wait: median {median(waits)}, at most {max(waits)} rounds")


def zones(campaign: Campaign) -> None:
    for care in ({}, {"tended": True}, {"physician": 7}):
        found = fate(campaign, {"life": 30}, {"amount": 10, "zone": "chest"}, care)
        days = found.likely and found.likely // DAY
        print(f"  untreated 10 LP, care {care}: {found.fit:.0%} fit, half by day {days}")


if __name__ == "__main__":
    for measure in (parlefer, zones):
        example = load(load_system(measure.__name__).example)
        for title, options in (("defaults", example.system.options()), ("house", example.options)):
            print(f"{measure.__name__}, {title}")
            measure(with_options(example, options))
