from fractions import Fraction

import pytest

from scathe.text import Text, spell


@pytest.mark.parametrize(
    ("language", "n", "words"),
    [("en", 0, "boxes"), ("en", 1, "box"), ("fr", 0, "box"), ("de", 2, "boxes")],
)
def test_singular_and_plural_follow_the_language(language, n, words):
    assert spell(Text("{n:box|boxes}", n=n), language) == words


def test_german_and_french_have_a_decimal_comma():
    assert [spell(Fraction(29, 2), code) for code in ("en", "de", "fr")] == ["14.5", "14,5", "14,5"]


@pytest.mark.parametrize(
    ("template", "name", "words"),
    [
        ("le tour de {name}", "Alrik", "le tour d’Alrik"),
        ("tant que {name} tient", "Élise", "tant qu’Élise tient"),
        ("le tour de {name}", "Mira", "le tour de Mira"),
        ("un malus de {name}", 11, "un malus de 11"),
        ("garde {name}", "Alrik", "garde Alrik"),
        ("contre {name}", "Jean de Arles", "contre Jean de Arles"),
    ],
)
def test_french_elides_before_a_value_that_begins_with_a_vowel(template, name, words):
    assert spell(Text(template, name=name), "fr") == words


def test_users_text_is_neither_translated_nor_filled_in():
    text = Text("{name} and {other}", name="{other}", other="Attack")
    assert (
        spell(text, "de", lambda template: template.replace("and", "und")) == "{other} und Attack"
    )


def test_a_text_is_the_same_after_storing():
    text = Text("{a} {b:+} {c}", a=Text("{n}", n=Fraction(3, 2)), b=2, c=("x", Text("y")))
    assert Text.from_plain(text.plain()) == text
    assert str(text) == "1.5 +2 x, y"
