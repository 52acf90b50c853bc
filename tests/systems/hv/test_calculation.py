from fractions import Fraction
from itertools import product

import pytest

from scathe.systems.hv import calculation


@pytest.mark.parametrize(
    ("modifier", "starts"),
    [(0, (4, 7, 11, 17, 25)), (2, (4, 7, 12, 19, 28)), (-2, (3, 6, 10, 15, 21))],
)
def test_thresholds_are_shares_of_ko_and_its_modifier(modifier, starts):
    assert calculation.thresholds(15, modifier) == starts


def test_a_threshold_is_passed_and_not_merely_met():
    assert calculation.thresholds(10) == (3, 5, 8, 12, 17)


def test_points_per_injury_at_ko_15():
    assert Fraction(*calculation.points_per_injury(15)) == Fraction(4059, 908)


@pytest.mark.parametrize("constitution", [1, 8, 13, 21, 99])
def test_points_per_injury_agree_with_counting_every_throw(constitution):
    blows = [(1, 4)] * 3 + [(1, n) for n in (0, 1, 2, 3, 5, 6)] * 2 + [(2, 3), (2, 4)] * 2
    blows += [(1, -1), (1, 7), (1, 8), (1, 9), (1, 10), (2, 2), (2, 6), (3, 2)]
    damage = injuries = Fraction()
    for dice, constant in blows:
        for faces in product(range(1, 7), repeat=dice):
            total, chance = sum(faces) + constant, Fraction(1, 6**dice)
            damage += chance * total
            injuries += chance * sum(10 * total > constitution * n for n in (2, 4, 7))
    assert Fraction(*calculation.points_per_injury(constitution)) == damage / injuries


@pytest.mark.parametrize(
    ("hero", "rows"),
    [
        ((15, 34), (3, 2, 0, 3, 3)),
        ((15, 34, True), (3, 2, 0, 3, 5)),
        ((15, 7), (0, 2, 0, 0, 3)),
        ((30, 34), (1, 0, 2, 0, 3)),
        ((8, 47), (7, 2, 2, 4, 3)),
    ],
)
def test_one_box_moves_to_the_last_row_that_is_not_empty(hero, rows):
    assert calculation.rows(*hero) == rows


def test_halves_round_to_the_even_number():
    assert [calculation.nearest_even(n, 4) for n in (5, 6, 7, 9, 10, 11)] == [1, 2, 2, 2, 2, 3]


def test_the_least_life_is_the_first_that_gives_two_boxes():
    for constitution in range(1, 100):
        least = calculation.least_life(constitution)
        assert calculation.box_count(constitution, least - 1) < 2
        assert calculation.box_count(constitution, least) >= 2
