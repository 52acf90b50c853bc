"""What users stored with any release opens, whole. `tools.release` records the fixtures."""

import json
import shutil
from pathlib import Path

import pytest
from msgspec import to_builtins

from scathe.files import vocabulary
from scathe.play.fights import NextTurn
from scathe.play.order import places
from scathe.render import wording
from scathe.render.language import Language
from scathe.rules import OneOf, Part, Parts, SomeOf
from scathe.rules.registry import load_system
from scathe.services.table import DiceInput, Table
from scathe.web.links import Links
from tools import catalogues

FIXTURES = Path(__file__).parent / "fixtures"
CAMPAIGNS = sorted(FIXTURES.glob("format-*/*.scathe"))
RECORDED_IN = Path("/campaigns")  # links hold a campaign's place
WORDS = FIXTURES / "released-words.txt"


def held(table):
    """What a campaign holds, in terms that do not depend on how it is stored."""
    campaign = table.read().campaign
    fight, names = campaign.position.fight, {who: m.name for who, m in campaign.members.items()}
    fighters = {
        member.name: {
            "values": member.identity.plain() | member.fighter.profile.plain(),
            "state": campaign.state(member).value,
            "harm": campaign.system.portrait.figures(member.fighter),
            "effects": [effect.name for effect in member.fighter.effects],
            "effects in full": [effect_held(effect) for effect in member.fighter.effects],
            "counters": {counter.name: left for counter, left in member.fighter.counters()},
        }
        for member in campaign.members.values()
    }
    return {
        "options": campaign.options.plain(),
        "thresholds": campaign.thresholds.plain(),
        "clock": campaign.clock,
        "approach": fight.approach,
        "groups": [[names[who] for who in group] for group in fight.groups],
        "fled": [names.get(who) for who in fight.fled],
        "order": [[place.member.name, place.rank, place.acting] for place in places(campaign)],
        "fighters": fighters,
        "log": [f"{entry.title} ({len(entry.steps)} steps)" for entry in table.store.entries()],
        "parts": [str(part.title) for entry in table.store.entries() for part in entry.parts],
        "players": players_held(table),
    }


def effect_held(effect):
    rule = effect.rule and effect.rule.plain()
    return {"modifier": effect.modifier, "until": effect.until, "due": effect.due, "rule": rule}


def players_held(table):
    """From the file of links beside the campaign."""
    links = Links(table.path.with_suffix(".links"))
    links.follow(RECORDED_IN / table.path.name, table.path)
    heroes = [member.id for member in table.read().campaign.party()]
    tokens = [links.master, *links.tokens(table.path, [None, *heroes])]
    links.follow(table.path, RECORDED_IN / table.path.name)
    return {"tokens": tokens, "rights": to_builtins(links.rights(table.store.identity))}


def understood(rules):
    """Each key, choice, action and roll of a game, with each word by which users can name it."""
    system = load_system(rules)

    def keys(path, by_word):
        yield from ((f"{path}.{key.name}", word) for word, key in by_word.items())
        for key in set(by_word.values()):
            if isinstance(key, Part | Parts):
                yield from keys(f"{path}.{key.name}", vocabulary.inner_keys(system, key))
            if isinstance(key, OneOf | SomeOf):
                named = {word: c.name for c in key.choices.values() for word in c.spellings}
                for word, name in (vocabulary._choices_by_form(system, key) | named).items():
                    yield f"{path}.{key.name}={name}", word

    def labels(path, things):
        return ((f"{path}.{name}", w) for w, name in vocabulary._labelled(system, things).items())

    return {
        *keys(f"{rules}.fighter", vocabulary.fighter_keys(system)),
        *keys(f"{rules}.options", vocabulary.option_keys(system)),
        *labels(f"{rules}.action", ((action.id, action.label) for action in system.actions)),
        *labels(f"{rules}.roll", ((roll.name, roll.label) for roll in system.rolls)),
    }


def released_words():
    lines = map(str.split, WORDS.read_text("utf-8").splitlines())
    return {(meaning, word) for meaning, *words in lines for word in words}


def within(found, recorded):
    """Later releases may add keys."""
    if isinstance(recorded, dict) and isinstance(found, dict):
        return {key: within(found.get(key), value) for key, value in recorded.items()}
    if isinstance(recorded, list) and isinstance(found, list) and len(found) == len(recorded):
        return list(map(within, found, recorded))
    return found


@pytest.fixture(params=CAMPAIGNS, ids=lambda path: f"{path.parent.name}-{path.stem}")
def released(request, tmp_path):
    for path in request.param.parent.glob(f"{request.param.stem}.*"):
        shutil.copy(path, tmp_path)
    recorded = json.loads(request.param.with_suffix(".json").read_text("utf-8"))
    return Table(tmp_path / request.param.name), recorded


def test_each_system_has_a_campaign_of_format_1():
    found = [path.stem for path in CAMPAIGNS if path.parent.name == "format-1"]
    assert found == ["hv", "oblivion", "parlefer", "zones"]


def test_a_released_campaign_holds_all_that_it_held(released):
    table, recorded = released
    assert within(json.loads(json.dumps(held(table))), recorded) == recorded


def test_its_whole_history_can_be_read_undone_redone_and_continued(released):
    table, recorded = released
    now = table.read().campaign
    language = Language("fr", now.system)
    for _ in recorded["log"]:
        assert all(wording.line(step, language) for step in table.store.undo().steps)
    first = table.read().campaign
    assert {first.system.health(member.fighter) for member in first.members.values()} == {1}
    for _ in recorded["log"]:
        table.store.redo()
    assert table.read().campaign == now
    assert table.store.redo().number == len(recorded["log"]) + 1
    assert table.do(NextTurn(), DiceInput(seed=1)).number == len(recorded["log"]) + 2


@pytest.mark.parametrize("language", catalogues.LANGUAGES)
def test_every_message_that_a_released_log_may_hold_is_still_translated(language):
    known = {m for home in catalogues.homes() for m in catalogues.translations(home, language)}
    assert catalogues.released()
    assert [message for message in catalogues.released() if message not in known] == []


@pytest.mark.parametrize("rules", ["hv", "oblivion", "parlefer", "zones"])
def test_every_word_that_a_release_understood_still_means_the_same(rules):
    """Spreadsheets hold translated labels, so a label that is reworded must stay as an alias."""
    released = {pair for pair in released_words() if pair[0].startswith(f"{rules}.")}
    assert released
    assert released - understood(rules) == set()
