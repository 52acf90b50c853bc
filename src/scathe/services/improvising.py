"""Random commands for any campaign, most of them legal."""

from collections.abc import Callable
from random import Random
from typing import Any, get_args

from scathe.play import fights
from scathe.play.acting import Act, Ruling, offers, scene_of
from scathe.play.after_fight import AfterFight
from scathe.play.campaign import Campaign
from scathe.play.clock import Unit
from scathe.play.effects import AddEffect
from scathe.play.fighters import AddFighter, EditFighter, EditFighters, RemoveFighters
from scathe.play.free_rolls import FreeRoll
from scathe.play.log import Command
from scathe.play.notes import AddNote
from scathe.play.options import SetOptions
from scathe.play.rest import Nursing, PassTime
from scathe.rules import Flag, Kind, OneOf, Pick, Record, Scene, SomeOf, Whole
from scathe.services.tactics import PlayFoes, PlayTactic
from scathe.turns.own import actions_of


def details(
    random: Random, record: type[Record], scene: Scene[Any] | None = None, share: float = 0.2
) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for name, key in record.keys.items():
        if not key.required and random.random() > share:
            continue
        if isinstance(key, Whole):
            values[name] = min(key.most, max(key.least, random.randint(-3, 9)))
        elif isinstance(key, Flag):
            values[name] = random.random() < 0.5
        elif isinstance(key, OneOf | SomeOf):
            values[name] = random.choice(list(key.choices))
        elif isinstance(key, Pick) and scene and (offered := list(key.among(scene))):
            values[name] = random.choice(offered)
    return values


def an_action(random: Random, campaign: Campaign) -> Command:
    fight, present = campaign.fight, campaign.present()
    acting = fight and fight.acting
    actor = (
        campaign.members[acting] if acting and random.random() < 0.85 else random.choice(present)
    )
    legal = [offer.action for offer in offers(campaign, actor) if offer.bar is None]
    if not legal or random.random() < 0.05:
        legal = [a for a in actions_of(campaign.system, actor.fighter) if a.kind is not Kind.RULING]
    action = legal[0] if random.random() < 0.4 else random.choice(legal)
    target = random.choice(present) if action.targeted else actor
    scene = scene_of(campaign, actor, target)
    return Act(actor.id, action.id, target.id, details(random, action.details, scene))


def a_ruling(random: Random, campaign: Campaign) -> Command:
    action = random.choice([a for a in campaign.system.actions if a.kind is Kind.RULING])
    target = random.choice(campaign.present())
    scene = scene_of(campaign, target, target)
    values = details(random, action.details, scene)
    if "amount" in values and random.random() < 0.3:
        values["amount"] = "1W6"
    return Ruling(action.id, [target.id], values)


def a_rest(random: Random, campaign: Campaign) -> Command:
    healer = random.choice([None, random.choice(campaign.present()).id])
    care = Nursing(care=details(random, campaign.system.recovery.care), healer=healer)
    return PassTime(random.randint(1, 9), random.choice(get_args(Unit)), [care])


def some_steering(random: Random, campaign: Campaign) -> Command:
    one, other = (random.choice(campaign.present()).id for _ in range(2))
    commands: list[Command] = [
        fights.JoinFight([one]),
        fights.LeaveFight([one]),
        fights.MoveInOrder(one, other),
        fights.NewInitiative([one]),
        fights.ShareInitiative([one, other], apart=random.random() < 0.2),
        fights.EndFight(),
        AfterFight(first_aid=True, minutes=random.randint(0, 9)),
        FreeRoll("2W6+1", secret=random.random() < 0.5),
        AddNote("It begins to rain.", public=random.random() < 0.5),
        EditFighters([one, other], {"note": "Wet"}),
        AddFighter(like=one, join=True),
        AddEffect([one], "Spell", random.randint(-6, 3), lasts=2),
        EditFighter(one, {"hidden": random.random() < 0.5}),
        SetOptions(details(random, campaign.system.options)),
        RemoveFighters([one] * (len(campaign.present()) > 4)),
    ]
    return random.choice(commands)


def a_command(random: Random, campaign: Campaign) -> Command:
    if not campaign.fight and random.random() < 0.4:
        surprised = random.choice([[], [], ["heroes"]])
        return fights.StartFight(surprised=surprised, in_groups=random.random() < 0.3)
    makers: list[Callable[[Random, Campaign], Command]] = [
        an_action,
        lambda *_: fights.NextTurn(),
        a_ruling,
        some_steering,
        a_rest,
        lambda *_: PlayTactic() if random.random() < 0.5 else PlayFoes(),
    ]
    return random.choices(makers, [50, 25, 7, 10, 3, 5])[0](random, campaign)
