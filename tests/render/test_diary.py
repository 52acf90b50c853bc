from html import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from scathe.play.fights import NextTurn, StartFight
from scathe.render.diary import diary, escaped
from scathe.render.language import Language
from tests.playing import Game

MARKDOWN = MarkdownIt("commonmark").enable(["strikethrough", "table"])


def played(name="Greta"):
    game = Game(
        "brawl",
        {"name": name, "HP": 20, "skill": 15, "damage": "1d6"},
        {"name": "Bouncer", "side": "foes", "HP": 20, "skill": 10, "armour": 2},
        {"name": "Assassin", "side": "foes", "HP": 20, "skill": 5, "hidden": True},
    )
    game.do(StartFight())
    game.attack(name, "Bouncer", rolls={"attack": 3, "damage": 6})
    game.rule("damage", "Assassin", amount=7)
    for _ in range(3):
        game.do(NextTurn())
    return game


def written(game, language="en", for_players=False):
    return diary("Saga", game.campaign, game.log, Language(language), for_players)


def test_the_game_masters_diary_has_days_rounds_and_every_sum():
    lines = written(played()).splitlines()
    assert lines[:3] == ["# Saga", "", "## Day 1"]
    assert any(line.startswith("#### Round 2") for line in lines)
    assert any("armour" in line and line.endswith("= 4") for line in lines)
    assert "- Assassin: 13 hit points left" in lines


def test_the_players_diary_has_no_hidden_fighter_and_no_numbers():
    words = written(played(), for_players=True)
    assert "- Bouncer: lightly hurt" in words
    assert not any(secret in words for secret in ("Assassin", "armour", "16", "hit points"))


def test_the_language_changes_the_labels_only():
    words = written(played(), "de")
    assert "## Tag 1" in words
    assert "Greta → Bouncer" in words


@pytest.mark.parametrize(
    "name",
    ["Ork <Chef> & Söhne", "=1+1", "#panic()", "*a* _b_ `c`", "[a](b)", "1. Ork", "- x", "a\\"],
)
@pytest.mark.parametrize("for_players", [False, True])
def test_a_name_stays_text(name, for_players):
    page = MARKDOWN.render(written(played(name), for_players=for_players))
    assert f"<strong>{escape(name)} → Bouncer" in page
    assert f"<li>{escape(name)}: " in page


@given(st.text("a1 -+.)=#*_`~[]()<>&;!|\\:", min_size=1).filter(str.strip))
def test_any_line_is_shown_as_it_is(words):
    shown = escape(" ".join(words.split()), quote=False)
    assert MARKDOWN.render(f"- {escaped(words)}") == f"<ul>\n<li>{shown}</li>\n</ul>\n"
