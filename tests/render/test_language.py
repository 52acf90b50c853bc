import pytest

from scathe.render.language import default_language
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
