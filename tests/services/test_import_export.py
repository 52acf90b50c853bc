import csv
import json
import re
from contextlib import suppress
from io import BytesIO, StringIO

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from scathe.errors import BadInput
from scathe.play.options import with_options
from scathe.render.language import Language
from scathe.rules import Code, Flag, OneOf, Part, Parts, SomeOf, Whole, Words
from scathe.rules.registry import load_system
from scathe.services import import_export
from scathe.services.loading import assemble
from tests.filing import read
from tests.playing import Game, campaign_of, example

SYSTEMS = ("oblivion", "zones", "parlefer", "hv", "brawl")
NAMES = ["Jörg Weißdorn", "Éloïse d’Œuvre", "Ork <Chef> & Söhne", "=1+1", "#panic()"]
AWKWARD = [
    *NAMES,
    "'=x",
    "-",
    "+2",
    "@a",
    '="a"',
    "007",
    "name",
    'a;b,\t"c',
    "_x0041_",
    "[x]",
    "# a",
]
TEXT = st.sampled_from(AWKWARD) | st.text(max_size=12)

WORDS = r"'(name|side)': ('[^']*'|\"[^\"]*\")"


def raw_values(key):
    """Values that the key may well take."""
    if isinstance(key, Parts):
        return st.lists(raw_records(key.of), max_size=3)
    if isinstance(key, Part):
        return raw_records(key.of)
    if isinstance(key, SomeOf):
        return st.lists(st.sampled_from(list(key.choices)), max_size=3)
    if isinstance(key, OneOf):
        return st.sampled_from(list(key.choices))
    if isinstance(key, Code):
        return st.just(key.example)
    if isinstance(key, Flag):
        return st.booleans()
    if isinstance(key, Whole):
        return st.integers(max(key.least, -3), min(key.most, max(key.least, 12)))
    return TEXT if isinstance(key, Words) else st.none()


def raw_records(record):
    return st.fixed_dictionaries({}, optional={n: raw_values(k) for n, k in record.keys.items()})


def changed(record, changes):
    """The record with as many of the changes as it takes."""
    for name, value in changes.items():
        with suppress(BadInput):
            record = record.but(**{name: value})
    return record


@st.composite
def campaigns(draw, rules):
    campaign = example(rules)
    members = {}
    for member in draw(st.permutations(list(campaign.members.values())))[:2]:
        identity = changed(member.identity, draw(raw_records(type(member.identity))))
        profile = changed(member.fighter.profile, draw(raw_records(campaign.system.profile)))
        fighter = replace(member.fighter, profile=profile)
        members[member.id] = replace(member, identity=identity, fighter=fighter)
    options = changed(campaign.options, draw(raw_records(campaign.system.options)))
    return with_options(campaign.but(members=members), options)


def assert_reads_back(campaign, form, language="en"):
    say = Language(language, campaign.system)
    roster = read(import_export.export_fighters(campaign, form, language, say))
    assert (roster.system, roster.options) == (campaign.system, campaign.options)
    assert [(e.identity, e.profile, e.count) for e in roster.entrants] == [
        (m.identity, m.fighter.profile, 1) for m in campaign.members.values()
    ]
    assert not roster.remarks


@pytest.mark.parametrize("rules", SYSTEMS)
@settings(max_examples=25)
@given(data=st.data(), language=st.sampled_from(["en", "de", "fr"]))
def test_export_followed_by_import_changes_nothing(rules, data, language):
    campaign = data.draw(campaigns(rules))
    for form in import_export.FORMATS:
        assert_reads_back(campaign, form, language)


@pytest.mark.parametrize("form", import_export.FORMATS)
@pytest.mark.parametrize("rules", SYSTEMS)
def test_the_examples_read_back_with_every_option_spelt_out(rules, form):
    assert_reads_back(example(rules, **load_system(rules).options().plain(defaults=True)), form)


@pytest.mark.parametrize("form", import_export.FORMATS)
def test_awkward_names_and_options_without_fighters_read_back(form):
    assert_reads_back(campaign_of("brawl", *({"name": n, "HP": 5} for n in AWKWARD)), form)
    assert_reads_back(campaign_of("hv", tracking="life-points"), form)


def test_a_name_stays_text_in_a_spreadsheet():
    campaign = campaign_of("brawl", *({"name": name, "HP": 5} for name in NAMES))
    sheet = openpyxl.load_workbook(BytesIO(import_export.export_fighters(campaign, "xlsx"))).active
    assert [(cell.value, cell.data_type) for cell in sheet["A"][1:]] == [(n, "s") for n in NAMES]
    rows = csv.reader(StringIO(import_export.export_fighters(campaign, "csv").decode("utf-8-sig")))
    assert [row[0] for row in rows][1:] == [*NAMES[:3], "'=1+1", "#panic()"]


@pytest.mark.parametrize("rules", SYSTEMS)
@pytest.mark.parametrize(("form", "language"), [("csv", "de"), ("csv", "en"), ("xlsx", "fr")])
def test_a_template_is_read_as_it_stands_and_has_a_column_for_every_key(rules, form, language):
    system = load_system(rules)
    roster = read(import_export.template(system, form, language, Language(language, system)))
    first, examples = roster.entrants[0], read(system.example.read_bytes()).entrants
    assert not roster.remarks
    assert re.sub(WORDS, "", str(first.plain())) == re.sub(WORDS, "", str(examples[0].plain()))
    assert first.identity.is_hero
    assert {path[0] for path in first.covers} >= system.profile.keys.keys()


def test_the_whole_campaign_as_json_has_values_wounds_and_log():
    game = Game("brawl", {"name": "=1+1", "HP": 9})
    game.rule("damage", "=1+1", amount=4)
    whole = json.loads(import_export.export_campaign(game.campaign, game.log))
    (fighter,) = whole["fighters"]
    assert (fighter["profile"]["hit_points"], fighter["condition"]) == (9, {"lost": 4})
    assert [entry["targets"] for entry in whole["log"]] == [["=1+1"]]


def test_an_import_leaves_the_options_alone_and_says_so():
    roster = read("name;KO;LeP;option tracking\nA;12;30;life-points", "hv")
    (remark,) = import_export.intake(assemble([], "hv"), [roster]).remarks
    assert str(remark).endswith("not taken over: tracking")


@pytest.mark.parametrize("rules", ["hv", "oblivion", "parlefer", "zones"])
@pytest.mark.parametrize("language", ["de", "fr"])
def test_no_english_is_left_in_a_translated_template(rules, language):
    system = load_system(rules)
    csv, toml = (
        import_export.template(system, form, language, Language(language, system)).decode()
        for form in ("csv", "toml")
    )
    english = r"\b(heroes|foes|sword|dagger|leather|helmet|battle axe|the)\b"
    assert not re.search(english + r"|\b(rules|armour|parry|line|torso)\b", csv, re.IGNORECASE)
    assert not re.search(english, toml, re.IGNORECASE)
    assert len(read(toml).entrants) == len(read(system.example.read_bytes()).entrants)


def test_a_workbook_is_made_without_a_disk(monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "full"))
    assert read(import_export.template(load_system("hv"), "xlsx")).entrants


def test_csv_spells_a_ratio_so_that_it_is_no_date():
    game = Game("hv", {"name": "1/2", "KO": 9, "LeP": 20, "Waffe": {"TP": "1W", "TP/KK": "14/2"}})
    content = import_export.export_fighters(game.campaign, "csv", "de")
    assert b";14 / 2;" in content
    assert read(content).entrants[0].plain() == {"name": "1/2"} | game["1/2"].profile.plain()
