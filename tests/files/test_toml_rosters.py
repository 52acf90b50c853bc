import pytest

from tests.filing import faults, fighters, read

CLEAN = """rules = "hv"

[options]
tracking = "life-points"

[[fighter]]
name = "Jörg Weißdorn"
constitution = 15
life = 34
threshold_modifier = -2
tough = true
weapon = { name = "Säbel", damage = "1W6-1" }

[[fighter]]
name = "Ork"
KO = 13
LeP = 30
count = 3
"""
EXPECTED = [
    {
        "name": "Jörg Weißdorn",
        "constitution": 15,
        "life": 34,
        "weapons": [{"name": "Säbel", "damage": "1W6-1"}],
        "threshold_modifier": -2,
        "tough": True,
    },
    {"name": "Ork", "count": 3, "constitution": 13, "life": 30},
]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-be", "utf-32", "mac_roman"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encoding_and_line_ends_change_nothing(encoding, line_end):
    content = CLEAN.replace("\n", line_end).encode(encoding)
    assert fighters(content) == EXPECTED
    assert read(content).options.plain() == {"tracking": "life-points"}


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("rules", "Regeln"),
        ('"hv"', "HV"),
        ('[[fighter]]\nname = "Ork"', '[[Fighter]]\nname = "Ork"'),
        ("[[fighter]]", "[Kämpfer]"),
        ('"Jörg Weißdorn"', "„Jörg Weißdorn“"),
        ('"Jörg Weißdorn"', "« Jörg Weißdorn »"),
        ('"Jörg Weißdorn"', "Jörg Weißdorn  # the smith"),
        ("= 15", "= 15,0"),
        ("= 15", "= 15.0"),
        ("= 15", "=\u00a0+015"),
        ("constitution =", "Konstitution:"),
        ("= -2", "= −2"),
        ("= -2", "= – 2"),
        ("tough = true", "Zäher Hund = WAHR"),
        ("true", "True,"),
        ("true", "oui"),
        ('"1W6-1"', "1w6 – 1"),
        ('"1W6-1"', "“1d6\u202f−\u202f1”"),
        ('{ name = "Säbel", damage = "1W6-1" }', '{\n  name = "Säbel", # old\n  TP = 1W-1,\n}'),
        ('weapon = { name = "Säbel", damage = "1W6-1" }', "[[Fighter.Waffe]]\nname=Säbel\nTP=W-1"),
        ("count = 3", "count = 3\nnote ="),
    ],
)
def test_what_people_type_means_the_same_as_sound_toml(clean, typed):
    assert fighters(CLEAN.replace(clean, typed)) == EXPECTED


def test_text_copied_with_its_code_fence_is_read():
    assert fighters(f"```toml\n{CLEAN}```\n") == EXPECTED


def test_mending_leaves_strings_as_they_are():
    note = 'note = """a = „b“ # c\n[[d]] 15,0"""\nside = "C:\\dir"\nhidden = ja'
    ork = fighters(CLEAN + note)[1]
    assert (ork["note"], ork["side"]) == ("a = „b“ # c\n[[d]] 15,0", "C:\\dir")


@pytest.mark.parametrize("weapon", ['"[St-1]M"', "[St-1]M", '["[St − 1]M"]'])
def test_a_damage_code_in_brackets_is_no_list(weapon):
    (ork,) = fighters(f'rules = "oblivion"\n[[fighter]]\nname = "Ork"\nKO = 4\nweapon = {weapon}')
    assert ork["weapons"][0]["damage"] == "[St-1]M"


def test_every_fault_names_file_fighter_and_key():
    roster = CLEAN.replace("life =", "lief =").replace("= 13", '= "x"').replace("1W6-1", "1W")
    assert faults(roster.replace("life-points", "lifepoint") + "RS = -1") == [
        "f, [options], tracking: unknown value “lifepoint”; did you mean “life-points”?",
        "f, Jörg Weißdorn: unknown key “lief”; did you mean “life”?",
        "f, Jörg Weißdorn, life: a value is needed",
        "f, Ork, KO: “x” is not a whole number",
        "f, Ork, RS, all: must be at least 0, not -1",
    ]


def test_broken_lines_are_named_together_with_the_other_faults():
    found = faults(CLEAN.replace('"Ork"', '"Ork') + "KO = 1\n")
    assert [fault.partition(":")[0] for fault in found] == [
        "f, line 15",
        "f, line 19",
        "f, fighter 2, name",
    ]
    assert "repeats a key" in found[1]


def test_a_thousands_point_is_not_taken_for_a_decimal_one():
    assert faults(CLEAN.replace("= 34", "= 1.000")) == [
        "f, Jörg Weißdorn, life: “1.000” is ambiguous; write it without a separator"
    ]


def test_the_rules_come_from_the_file_or_the_user_and_must_agree():
    bare = CLEAN.removeprefix('rules = "hv"')
    assert fighters(bare, "hv") == EXPECTED
    assert "the rules are not named" in faults(bare)[0]
    assert faults(CLEAN, "zones") == ["f: it is for the rules “hv”, not “zones”"]


def test_a_file_in_two_encodings_is_refused_with_the_line():
    assert "line 19" in faults(CLEAN.encode() + 'note = "müde"'.encode("cp1252"))[0]
