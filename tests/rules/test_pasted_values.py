import pytest

from scathe.dice import Formula, parse_formula
from scathe.errors import BadInput
from scathe.rules import Flag, Words
from scathe.rules.keys import parse_whole


@pytest.mark.parametrize("minus", "-−–—―‐‑‒﹣－⁃")
@pytest.mark.parametrize("space", ["", " ", "\u00a0", "\u202f", "\u2009", "\u200b"])
def test_any_minus_sign_and_any_space_will_do(minus, space):
    assert parse_whole(f"{minus}{space}2") == -2
    assert parse_formula(f"2W6{space}{minus}{space}1") == Formula(2, 6, -1)


@pytest.mark.parametrize("words", ["1200", "+1200,0", "1\u202f200", "1,2E+03", "１２００"])
def test_a_number_is_read_however_a_spreadsheet_shows_it(words):
    assert parse_whole(words) == 1200


@pytest.mark.parametrize("words", ["15¹", "1 5", "1.200", "1,25E+01", "1½"])
def test_what_only_resembles_a_whole_number_is_refused(words):
    with pytest.raises(BadInput):
        parse_whole(words)


@pytest.mark.parametrize(
    ("words", "meant"), [("Ja.", True), ("✔\ufe0f", True), ("NON\u00a0", False)]
)
def test_yes_and_no_may_be_ticks_or_have_a_full_stop(words, meant):
    assert Flag("Hidden").parse(words) is meant


def test_invisible_characters_around_a_name_are_dropped():
    assert Words("Name").parse("\ufeffJörg\u00a0Weißdorn\u200b") == "Jörg Weißdorn"
