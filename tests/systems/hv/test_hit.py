import pytest

from scathe.dice.seeded import SeededDice
from scathe.systems.hv.hit import HIT
from scathe.systems.hv.options import Options


def worked(options=None, **details):
    hit = HIT.details(**{"ko": 15} | details)
    return tuple(HIT.work_out(hit, Options(**options or {}), SeededDice(0)).figures.values())


@pytest.mark.parametrize(
    ("damage", "injuries", "wounds"),
    [(0, 0, 0), (3, 0, 0), (4, 1, 0), (6, 1, 0), (7, 2, 1), (11, 3, 2), (17, 3, 3), (25, 3, 4)],
)
def test_each_line_of_the_damage_table_starts_at_its_threshold(damage, injuries, wounds):
    assert worked(damage=damage) == (injuries, 0, wounds)


def test_ten_damage_gives_the_warrior_two_injuries_and_a_wound():
    assert worked(damage=10) == (2, 0, 1)


def test_damage_is_counted_after_armour():
    assert worked(damage=13, armour=3) == (2, 0, 1)


def test_eisern_raises_the_thresholds_and_glasknochen_lowers_them():
    assert worked(damage=11, ws_mod=2) == (2, 0, 1)
    assert worked(damage=10, ws_mod=-2) == (3, 0, 2)


@pytest.mark.parametrize(("damage", "harm"), [(4, (0, 0, 0)), (10, (1, 1, 1)), (11, (1, 1, 2))])
def test_non_lethal_injuries_are_halved_with_both_halves_rounded_down(damage, harm):
    assert worked(damage=damage, non_lethal=True) == harm


@pytest.mark.parametrize(("damage", "harm"), [(4, (0, 1, 0)), (11, (1, 2, 2))])
def test_an_option_rounds_the_circled_half_up(damage, harm):
    assert worked({"circled_half": "up"}, damage=damage, non_lethal=True) == harm


@pytest.mark.parametrize(
    ("damage", "modifier", "wounds"),
    [(8, 0, 0), (9, 0, 1), (15, 0, 1), (16, 0, 2), (23, 0, 2), (24, 0, 3), (10, 2, 0), (7, -2, 1)],
)
def test_with_life_points_wounds_need_more_than_each_half_of_ko(damage, modifier, wounds):
    plain = {"tracking": "life-points"}
    assert worked(plain, damage=damage, ws_mod=modifier) == (0, 0, wounds, damage)
