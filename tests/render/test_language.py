import pytest

from scathe.render.language import Language, default_language
from scathe.rules import Code
from scathe.rules.own.definitions import Counter, OwnAction, OwnEffect
from tools import catalogues

HOMES = catalogues.homes()


def name(home):
    return home.relative_to(catalogues.PACKAGE.parent).as_posix()


@pytest.mark.parametrize("home", HOMES, ids=name)
def test_every_message_has_its_translations(home):
    assert catalogues.messages(home)
    assert catalogues.missing(home) == []


@pytest.mark.parametrize("language", catalogues.LANGUAGES)
@pytest.mark.parametrize("home", HOMES, ids=name)
def test_a_translation_shows_the_same_values(home, language):
    for message, translation in catalogues.translations(home, language).items():
        wanted, found = (set(catalogues.PLACEHOLDER.findall(m)) for m in (message, translation))
        assert found == wanted, message


@pytest.mark.parametrize(
    ("setting", "code"), [("de_AT.UTF-8", "de"), ("fr_CA", "fr"), ("it:fr", "fr"), ("C", "en")]
)
def test_the_language_follows_the_locale(monkeypatch, setting, code):
    monkeypatch.setenv("LANGUAGE", setting)
    assert default_language() == code


@pytest.mark.parametrize("code", catalogues.LANGUAGES)
@pytest.mark.parametrize("record", [Counter, OwnAction, OwnEffect])
def test_a_translated_example_can_be_typed_and_means_the_same(record, code):
    for key in record.keys.values():
        if isinstance(key, Code):
            assert key.parse(Language(code)(key.example)) == key.parse(str(key.example))


def test_french_has_a_space_before_each_semicolon_of_a_list():
    assert [Language(code).clauses(["a, b", 2]) for code in ("de", "fr")] == [
        "a, b; 2",
        "a, b\N{NO-BREAK SPACE}; 2",
    ]
