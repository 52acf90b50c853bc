import pytest

from scathe.files.vocabulary import action_called, roll_called
from scathe.render.language import LANGUAGES, Language
from scathe.rules.registry import load_system


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("rules", ["oblivion", "zones", "parlefer", "hv"])
def test_every_action_and_roll_is_known_by_its_label(rules, code):
    system = load_system(rules)
    say = Language(code, system)
    for action in system.actions:
        assert action_called(system, say(action.label)).id == action.id
    for roll in system.rolls:
        assert roll_called(system, say(roll.label)).name == roll.name
