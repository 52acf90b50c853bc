import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scathe.dice import Formula, parse_formula
from scathe.dice.notation import parse_faces
from scathe.errors import BadInput


@pytest.mark.parametrize(
    "words", ["2W6+3", "2w6 + 3", "2d6+3", "2D6+3", "2W+3", "2\u00a0W6\u202f+\u20093", "２Ｗ６＋３"]
)
def test_the_axe_is_the_same_however_it_is_written(words):
    assert parse_formula(words) == Formula(2, 6, 3)


def test_w6_is_one_die():
    assert parse_formula("W6") == Formula(1, 6)


@pytest.mark.parametrize("minus", "-−–—")
def test_any_minus_sign_subtracts(minus):
    assert parse_formula(f"1W6{minus}1") == Formula(1, 6, -1)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("2W0", "1 side"),
        ("0W6", "no dice"),
        ("101W6", "limit of 100"),
        ("1W1001", "limit of 1000"),
        ("1W6+10001", "limit of 10000"),
        ("2W6 3", "not dice"),
        ("", "not dice"),
    ],
)
def test_bad_dice_are_refused_with_the_cause(words, cause):
    with pytest.raises(BadInput, match=cause):
        parse_formula(words)


@given(st.text() | st.text("0123456789wWdD+- ,"))
def test_any_text_gives_a_formula_that_reads_back_or_our_own_error(words):
    with contextlib.suppress(BadInput):
        formula = parse_formula(words)
        assert parse_formula(str(formula)) == formula


@pytest.mark.parametrize("words", ["4,2", "4 2", "4+2", " 4; 2 "])
def test_faces_may_be_apart_by_commas_spaces_or_plus_signs(words):
    assert parse_faces(words) == (4, 2)
