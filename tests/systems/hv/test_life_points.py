import pytest
from msgspec.structs import replace

from scathe.rules import State
from scathe.systems.hv.options import Options
from tests.systems.hv.arena import duel


def plain(left=None, **warrior):
    game = duel(warrior, tracking="life-points")
    if left is not None:
        game.rule("correct", "Warrior", life_points=left)
    return game


def life(game):
    return game.figures("Warrior")["life_left"]


def test_damage_comes_off_the_life_points_and_a_chest_wound_adds_a_die():
    game = plain()
    game.rule("damage", "Warrior", amount=3)
    game.rule("damage", "Warrior", {"wound-damage": 5}, amount=9, zone="chest")
    assert (life(game), game.figures("Warrior")["zones"]) == (34 - 3 - 9 - 5, {"chest": 1})


def test_half_of_non_lethal_damage_rounded_up_is_real():
    game = plain()
    game.rule("damage", "Warrior", amount=7, kind="non-lethal")
    assert life(game) == 30


@pytest.mark.parametrize(("left", "penalty"), [(17, 0), (16, -1), (12, -1), (11, -2), (8, -3)])
def test_penalties_start_below_a_half_a_third_and_a_quarter(left, penalty):
    assert plain(left).figures("Warrior")["penalty"] == penalty


@pytest.mark.parametrize(
    ("left", "warrior", "state"),
    [
        (6, {}, "ok"),
        (5, {}, "incapacitated"),
        (1, {"WS-Mod": 2}, "ok"),
        (1, {"tough": True}, "ok"),
        (0, {"tough": True}, "dying"),
        (-15, {}, "dying"),
        (-16, {}, "dead"),
        (-22, {"tough": True}, "dying"),
        (-23, {"tough": True}, "dead"),
    ],
)
def test_low_life_points_incapacitate_and_kill(left, warrior, state):
    assert plain(left, **warrior).state("Warrior") == state


@pytest.mark.parametrize(("test", "healed"), [(15, 5), (16, 4)])
def test_a_night_heals_a_die_and_one_more_on_a_ko_test(test, healed):
    game = plain(20)
    game.rest(1, rolls={"healing": 4, "regeneration": test})
    assert life(game) == 20 + healed


def test_magic_gives_back_its_points_up_to_the_maximum():
    game = plain(20)
    game.act("Orc", "magic", "Warrior", points=10)
    assert life(game) == 30
    game.act("Orc", "magic", "Warrior", points=10)
    assert life(game) == 34


def test_a_change_of_tracking_converts_the_harm_and_kills_nobody():
    game = duel()
    game.rule("correct", "Warrior", injuries=2)
    in_points = replace(game["Warrior"], options=Options(tracking="life-points"))
    assert game.system.portrait.figures(in_points)["life_left"] == 34 - 9  # 2 × 4.47
    in_boxes = replace(plain(-15)["Warrior"], options=Options())
    assert game.system.state(in_boxes) is State.DYING
