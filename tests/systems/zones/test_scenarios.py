"""Game nights, and the calculator for one hit."""

import pytest

from scathe.dice.entered import EnteredDice
from scathe.errors import BadInput
from scathe.play.acting import Act
from scathe.play.fights import EndFight, NextTurn, StartFight
from scathe.services.table import DiceInput, Table
from scathe.systems.zones.system import SYSTEM
from tests.systems.zones.arena import exhaustion, game, sizes, strike


def test_wounds_round_and_actor_are_there_on_the_next_game_night(tmp_path):
    path = tmp_path / "night.scathe"
    table = Table.create(path, game({"weapons": ["battle axe", "1W6"]}, {"armour": 3}).campaign)
    table.do(StartFight())
    for number, (weapon, faces) in enumerate(
        [("battle axe", "4,2"), ("1W6", "5"), ("battle axe", "1,2")]
    ):
        for _ in range(2 if number else 0):
            table.do(NextTurn())
        rolls = [("attack", "15"), ("defence", "1"), ("damage", faces)]
        table.do(Act("A", "attack", "B", {"weapon": weapon}), DiceInput(rolls=rolls))

    later = Table(path)
    campaign = later.read().campaign
    assert (campaign.fight.round, campaign.fight.acting) == (3, campaign.member("A").id)
    later.do(EndFight())
    later.do(StartFight())
    condition = later.read().campaign.member("B").fighter.condition
    assert ([wound.size for wound in condition.wounds], condition.exhaustion) == ([6, 2], 1)


@pytest.mark.parametrize("code", ["2W6+3", "2w6 + 3", "2d6+3", "2D6+3", "2W+3"])
def test_real_dice_give_the_same_under_every_notation_and_are_marked(code):
    table = game({"weapons": code}, {"armour": 3})
    strike(table, damage="4,2")
    strike(table, damage="1,2")
    assert (sizes(table), exhaustion(table)) == ([6], 1)
    rolled = [(s.rolled.name, s.rolled.entered) for s in table.log[0].steps if s.rolled]
    assert rolled == [("attack", True), ("defence", True), ("zone", True), ("damage", True)]


@pytest.mark.parametrize("faces", ["7,1", "1,2,3"])
def test_a_7_or_a_third_die_is_refused_and_nothing_changes(faces):
    table = game()
    before = table.campaign
    with pytest.raises(BadInput, match="damage"):
        strike(table, damage=faces)
    assert table.campaign == before


def hit(options=None, **flags):
    details, chosen = SYSTEM.hit.details(**flags), SYSTEM.options(**options or {})
    return tuple(SYSTEM.hit.work_out(details, chosen, EnteredDice(0)).figures.values())


@pytest.mark.parametrize(
    ("weapon", "attack", "faces", "more", "variable_wound_exhaustion"),
    [
        ("2W6+3", 17, "4,4", {}, (10, 13, 0)),
        ("Streitaxt", 15, "4,2", {"armour": 3}, (6, 6, 0)),
        ("2W6+3", 15, "1,2", {"armour": 3}, (3, 0, 1)),
        ("W6+5", 16, "6", {"armour": 6}, (7, 6, 0)),
        ("2W6+3", 14, "3,4", {"armour": 3, "strength_short": 2}, (3, 0, 1)),
        ("2W4", 14, "1,1", {"bonus": 3, "armour": 4}, (5, 1, 0)),
    ],
)
def test_one_hit_is_worked_out_from_bare_numbers(
    weapon, attack, faces, more, variable_wound_exhaustion
):
    found = hit(weapon=weapon, attack_roll=attack, damage_dice=faces, **more)
    assert found == variable_wound_exhaustion


def test_an_attack_roll_above_20_can_only_be_a_total():
    with pytest.raises(BadInput, match="cannot show 21"):
        hit(weapon="W6", attack_roll=21, damage_dice=1)
    assert hit({"bonus_from": "total"}, weapon="W6", attack_roll=21, damage_dice=1) == (7, 7, 0)
