"""The word that players get for someone's health."""

import pytest

from scathe.play import players
from scathe.render.language import Language
from tests.playing import Game

HERO = {"name": "Alrik", "KO": 12, "LeP": 36}


def words(game):
    """On the list of fighters, and in the news."""
    say = Language("en")
    (figure,) = players.scene(game.campaign).figures
    return say(figure.health), say(players.news(game.campaign, game.log)[-1].lines[0])


@pytest.mark.parametrize(
    ("row", "word"), [(0, "lightly hurt"), (1, "hurt"), (2, "badly hurt"), (3, "badly hurt")]
)
def test_the_word_is_no_milder_than_the_row_of_an_hv_sheet(row, word):
    game = Game("hv", HERO)
    ends = game["Alrik"].profile.row_ends
    game.rule("correct", "Alrik", injuries=ends[row - 1] + 1 if row else 1)
    assert words(game) == (word, f"Alrik: {word}")


@pytest.mark.parametrize(
    ("wounds", "word"), [({"sword_arm": 1}, "hurt"), ({"sword_arm": 3}, "badly hurt")]
)
def test_hv_wounds_count_even_with_few_injuries(wounds, word):
    game = Game("hv", HERO)
    game.rule("correct", "Alrik", injuries=1, **wounds)
    assert words(game) == (word, f"Alrik: {word}")
