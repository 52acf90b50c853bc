"""Whatever the bytes, a reader gives a roster or Scathe's own error."""

from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scathe.errors import ScatheError
from scathe.files.rosters import parse_roster
from scathe.play.roster import Roster
from scathe.rules.registry import load_system
from scathe.services.import_export import template
from tests.filing import helden, in_hand, saved_hero, unzipped, zipped
from tests.systems.hv.test_helden import COMPUTED, EDITED

SYSTEMS = ("oblivion", "zones", "parlefer", "hv", "brawl")
SPLINTERS = [
    *"\"'[]{}=,;.#\n\t<>&-+0/\\\0é",
    *('"""', "[[", "9" * 30, "1e999", "nan", "1979-05-27", "true", "_xD800_", "²", "٣", "name"),
]
EDITS = st.lists(
    st.tuples(
        st.floats(0, 1),
        st.integers(0, 12),
        st.sampled_from(SPLINTERS).map(str.encode) | st.binary(max_size=3),
    ),
    min_size=1,
    max_size=4,
)


@cache
def sample(rules, form):
    return template(load_system(rules), form)


def spoilt(content, edits):
    for where, length, splinter in edits:
        start = int(where * len(content))
        content = content[:start] + splinter + content[start + length :]
    return content


def is_read_or_refused(content, rules=None):
    try:
        return isinstance(parse_roster(content, "f", rules), Roster)
    except ScatheError as refusal:
        return all(fault.place[0] == "f" for fault in refusal.faults)


@given(st.binary(max_size=60) | st.lists(st.sampled_from(SPLINTERS)).map("".join).map(str.encode))
def test_any_bytes(content):
    for start in (b"", b'rules = "hv"\n[[fighter]]\n', b"name;KO;LeP\n", b"<", b"PK\3\4"):
        assert is_read_or_refused(start + content, "hv")


@pytest.mark.parametrize("form", ["toml", "csv", "xlsx"])
@given(rules=st.sampled_from(SYSTEMS), edits=EDITS)
def test_any_damage_to_a_roster(form, rules, edits):
    assert is_read_or_refused(spoilt(sample(rules, form), edits))


@settings(max_examples=150)
@given(st.data(), EDITS)
def test_any_damage_within_a_workbook(data, edits):
    parts = unzipped(sample("hv", "xlsx"))
    name = data.draw(st.sampled_from([name for name in parts if name.startswith("xl/")]))
    assert is_read_or_refused(zipped(parts | {name: spoilt(parts[name], edits)}))


@settings(max_examples=200)
@given(st.sampled_from([COMPUTED, helden(saved_hero(more=EDITED + in_hand("Dolch")))]), EDITS)
def test_any_damage_to_a_hero_file(hero, edits):
    assert is_read_or_refused(spoilt(hero.encode(), edits))
