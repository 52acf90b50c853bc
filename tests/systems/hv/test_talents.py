"""Talents, as one text, give own actions their skill."""

import pytest

from scathe.errors import BadInput
from scathe.rules.own.definitions import known_actions
from scathe.systems.hv.options import Options
from scathe.systems.hv.profile import Profile
from scathe.turns.own.values import attribute

CLIMBING = Options(own_actions=[{"name": "Klettern", "target": "self", "test": "KO/KO/KO"}])


@pytest.mark.parametrize(("listed", "skill"), [("Klettern", 7), ("Klettern 2", 2)])
def test_a_talent_is_the_skill_of_its_action_unless_another_is_given(listed, skill):
    hero = Profile(KO=12, LeP=30, Talente="Athletik -1; klettern 7", own_actions=[listed])
    assert [action.skill for action in known_actions(hero, CLIMBING)] == [skill]


def test_a_definition_can_name_a_talent():
    hero = Profile(KO=12, LeP=30, talents=["Sinnenschärfe 10", "Zechen 0"])
    assert [attribute(hero, name) for name in ("Sinnenschaerfe", "Zechen")] == [10, 0]


def test_a_talent_without_its_number_is_named():
    with pytest.raises(BadInput, match="Schwimmen"):
        Profile(KO=12, LeP=30, talents="Klettern 7, Schwimmen")
