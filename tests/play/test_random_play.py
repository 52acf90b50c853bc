"""A stateful property test: seeded random play through a real campaign file, in every system."""

import os
import re
from contextlib import suppress
from random import Random

import pytest

from scathe.errors import BadInput, Forbidden
from scathe.play import fights, players
from scathe.play.acting import Ruling
from scathe.play.options import SetOptions
from scathe.play.order import places
from scathe.render import wording
from scathe.render.language import Language
from scathe.rules import Gauge, State
from scathe.rules.registry import system_ids
from scathe.services.improvising import a_command
from scathe.services.table import DiceInput, Table, play
from tests.playing import example, slow
from tools import catalogues

GAMES = int(os.getenv("SCATHE_RANDOM_GAMES", "3"))
COMMANDS = 150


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
        campaign, _ = play(campaign, fights.NextTurn(), DiceInput(seed=0))


@pytest.mark.parametrize("seed", [0, *map(slow, range(1, GAMES))])
@pytest.mark.parametrize("rules", system_ids())
def test_random_play_never_crashes_or_sticks_and_undo_restores_it_exactly(rules, seed, tmp_path):
    random, history = Random(seed), [example(rules)]
    table = Table.create(tmp_path / "random.scathe", history[0])
    for number in range(COMMANDS):
        before, command = history[-1], a_command(random, history[-1])
        dice_input = DiceInput(seed=number, overrule=random.random() < 0.1)
        with suppress(Forbidden, BadInput):
            entry = table.do(command, dice_input)
            history.append(play(before, command, dice_input)[0])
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
