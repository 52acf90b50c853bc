"""A stateful property test: seeded random play through a real campaign file, in every system."""

import os
import re
from contextlib import suppress
from random import Random

import pytest

from scathe.api.table import Table, Throw, play
from scathe.errors import BadInput, Forbidden
from scathe.play import fights, players
from scathe.play.acting import Act, Ruling, offers, scene_of
from scathe.play.effects import AddEffect
from scathe.play.fighters import AddFighter, EditFighter, RemoveFighters
from scathe.play.options import SetOptions
from scathe.play.order import places
from scathe.play.rest import Nursing, PassTime
from scathe.render import wording
from scathe.render.language import Language
from scathe.rules import Flag, Gauge, Kind, OneOf, Pick, SomeOf, State, Whole
from scathe.rules.registry import system_ids
from tests.playing import example
from tools import catalogues

GAMES = int(os.getenv("SCATHE_RANDOM_GAMES", "3"))
COMMANDS = 150


def details(random, record, scene=None, share=0.2):
    values = {}
    for name, key in record.keys.items():
        if not key.required and random.random() > share:
            continue
        if isinstance(key, Whole):
            values[name] = min(key.most, max(key.least, random.randint(-3, 9)))
        elif isinstance(key, Flag):
            values[name] = random.random() < 0.5
        elif isinstance(key, OneOf | SomeOf):
            values[name] = random.choice(list(key.choices))
        elif isinstance(key, Pick) and (offered := list(key.among(scene))):
            values[name] = random.choice(offered)
    return values


def an_action(random, campaign):
    fight, present = campaign.fight, campaign.present()
    on_turn = fight and fight.acting and random.random() < 0.85
    actor = campaign.members[fight.acting] if on_turn else random.choice(present)
    legal = [offer.action for offer in offers(campaign, actor) if offer.bar is None]
    if not legal or random.random() < 0.05:
        legal = [action for action in campaign.system.actions if action.kind is not Kind.RULING]
    action = legal[0] if random.random() < 0.4 else random.choice(legal)
    target = random.choice(present) if action.targeted else actor
    scene = scene_of(campaign, actor, target)
    return Act(actor.id, action.id, target.id, details(random, action.details, scene))


def a_ruling(random, campaign):
    action = random.choice([a for a in campaign.system.actions if a.kind is Kind.RULING])
    target = random.choice(campaign.present())
    scene = scene_of(campaign, target, target)
    return Ruling(action.id, [target.id], details(random, action.details, scene))


def a_rest(random, campaign):
    healer = random.choice([None, random.choice(campaign.present()).id])
    care = Nursing(care=details(random, campaign.system.recovery.care), healer=healer)
    return PassTime(
        random.randint(1, 9), random.choice(["rounds", "minutes", "hours", "days"]), [care]
    )


def some_steering(random, campaign):
    one, other = (random.choice(campaign.present()).id for _ in range(2))
    return random.choice(
        [
            fights.JoinFight([one]),
            fights.LeaveFight([one]),
            fights.MoveInOrder(one, other),
            fights.NewInitiative([one]),
            fights.EndFight(),
            AddFighter(like=one, join=True),
            AddEffect([one], "Spell", random.randint(-6, 3), lasts=2),
            EditFighter(one, {"hidden": random.random() < 0.5}),
            SetOptions(details(random, campaign.system.options)),
            RemoveFighters([one] * (len(campaign.present()) > 4)),
        ]
    )


def a_command(random, campaign):
    if not campaign.fight and random.random() < 0.4:
        return fights.StartFight(surprised=random.choice([[], [], ["heroes"]]))
    makers = [an_action, lambda *_: fights.NextTurn(), a_ruling, some_steering, a_rest]
    return random.choices(makers, [50, 25, 7, 8, 3])[0](random, campaign)


class Strict(Language):
    """German that insists on a translation for everything it is asked to say."""

    def gettext(self, template):
        has_words = re.search(r"[^\W\d]", catalogues.PLACEHOLDER.sub("", template))
        translation = super().gettext(template)
        assert not has_words or translation is not template, f"untranslated: {template}"
        return translation


def check_words(campaign, entry):
    system = campaign.system
    language = Language() if system.id == "brawl" else Strict("de", system)
    lines = [language(entry.title), *(wording.line(step, language) for step in entry.steps)]
    lines += [language(wording.condition(report)) for report in entry.reports]
    lines += [language(news.headline) for news in players.news(campaign, [entry])]
    assert not [line for line in lines if re.search(r"\{\w+", line)]


def check_conditions(before, after, command):
    system = after.system
    for member in after.members.values():
        fighter = member.fighter
        assert 0 <= system.health(fighter) <= 1
        assert system.state(fighter) is State.OK or system.health(fighter) < 1
        for shape in (*system.portrait.picture(fighter), *system.sheet(fighter)):
            assert not isinstance(shape, Gauge) or shape.left <= shape.maximum
        was_dead = (
            member.id in before.members and before.state(before.members[member.id]) is State.DEAD
        )
        if was_dead and not isinstance(command, Ruling | SetOptions):
            assert system.state(fighter) is State.DEAD


def check_the_round_ends(campaign):
    """Within one turn a fighter, and nobody has two."""
    started, had_turn = campaign.fight.round, list(campaign.fight.done)
    assert sorted(place.member.id for place in places(campaign)) == sorted(campaign.fight.lots)
    while campaign.fight.round == started:
        assert campaign.fight.acting not in had_turn
        had_turn.append(campaign.fight.acting)
        campaign, _ = play(campaign, fights.NextTurn(), Throw(seed=0))


@pytest.mark.parametrize("seed", range(GAMES))
@pytest.mark.parametrize("rules", system_ids())
def test_random_play_never_crashes_or_sticks_and_undo_restores_it_exactly(rules, seed, tmp_path):
    random, history = Random(seed), [example(rules)]
    table = Table.create(tmp_path / "random.scathe", history[0])
    for number in range(COMMANDS):
        before, command = history[-1], a_command(random, history[-1])
        throw = Throw(seed=number, overrule=random.random() < 0.1)
        with suppress(Forbidden, BadInput):
            entry = table.do(command, throw)
            history.append(play(before, command, throw)[0])
            check_words(history[-1], entry)
            check_conditions(before, history[-1], command)
        assert table.read().campaign == history[-1]
        if history[-1].fight and number % 5 == 0:
            check_the_round_ends(history[-1])
    assert len(history) > COMMANDS / 3
    for earlier in reversed(history[:-1]):
        table.store.undo()
        assert table.read().campaign == earlier
    for later in history[1:20]:
        table.store.redo()
        assert table.read().campaign == later
