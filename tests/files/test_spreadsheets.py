import csv
import datetime
from io import StringIO

import pytest

from scathe.files.rosters.spreadsheets.heads import meanings
from scathe.render.language import Language
from scathe.rules.registry import load_system
from tests.filing import book, faults, fighters, read, remarks, saved, with_sheet

ROWS = [
    ["name", "KO", "LeP", "WS-Mod", "tough", "weapon", "weapon damage"],
    ["Jörg Weißdorn", 15, 34, 2, True, "Säbel", "1W6+3"],
    ["Éloïse d’Œuvre", 11, 27, -2, False, None, None],
]
EXPECTED = [
    {
        "name": "Jörg Weißdorn",
        "constitution": 15,
        "life": 34,
        "weapons": [{"name": "Säbel", "damage": "1W6+3"}],
        "threshold_modifier": 2,
        "tough": True,
    },
    {
        "name": "Éloïse d’Œuvre",
        "constitution": 11,
        "life": 27,
        "threshold_modifier": -2,
        "tough": False,
    },
]


def as_csv(rows=ROWS, delimiter=";", **dialect):
    file = StringIO()
    csv.writer(file, delimiter=delimiter, **dialect).writerows(rows)
    return file.getvalue()


def weapons(heads, cells):
    return fighters(f"name;KO;LeP;{heads}\nA;12;30;{cells}", "hv")[0]["weapons"]


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "mac_roman"])
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_separator_encoding_and_quotes_change_nothing(delimiter, encoding, quoting):
    assert fighters(as_csv(ROWS, delimiter, quoting=quoting).encode(encoding), "hv") == EXPECTED


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        (";15;", ";15,0;"),
        (";15;", ";1,5E+01;"),
        (";15;", ';="15";'),
        (";15;", '; "15" ;'),
        (";2;", ";+2;"),
        ("-2", "−2"),
        ("True", "WAHR"),
        ("True", "x"),
        ("False", "non"),
        ("1W6+3", "1w6\u00a0+\u00a03"),
        ("False;;", "False;-;–"),
        (";", " ; "),
        ("\r\n", ";;\r\n;;;\r\n\r\n"),
        ("name;KO;LeP", "NOM; konstitution ;Points de vie (LeP)"),
        ("name;", "Held;"),
        ("weapon;weapon damage", "Waffe;TP"),
        ("weapon;weapon damage", "Nom de l'arme;Dégâts de l’arme"),
        ("weapon;weapon damage", "Waffe 1;Waffenschaden"),
        ("name;", "sep=;\r\nname;"),
        ("name;", "Our heroes, as of May, by name\r\nName:;Saga\r\n\r\nname;"),
    ],
)
def test_what_people_type_means_the_same_as_a_clean_sheet(clean, typed):
    assert fighters(as_csv().replace(clean, typed), "hv") == EXPECTED


@pytest.mark.parametrize("name", ["Hans „Axt“", "Le “Gros”", "Maša Žižek", "Ost–West", "d’Or…"])
def test_windows_1252_is_never_mistaken_for_a_rarer_encoding(name):
    assert fighters(f"name;KO;LeP\n{name};12;30".encode("cp1252"), "hv")[0]["name"] == name


@pytest.mark.parametrize("encoding", ["mac_roman", "cp850"])
@pytest.mark.parametrize("name", ["Jörg", "Müller", "Bärbel"])
def test_excels_other_kinds_of_csv_are_known_by_their_umlauts(name, encoding):
    assert fighters(f"name;KO;LeP\n{name};12;30".encode(encoding), "hv")[0]["name"] == name


def test_a_note_that_looks_like_toml_does_not_make_the_file_toml():
    assert fighters('name;KO;LeP;note\nA;12;30;"a\n[[b]]"', "hv")[0]["note"] == "a\n[[b]]"


def test_a_footnote_is_reported_and_is_no_fighter():
    sheet = as_csv() + "\nAs of last May"
    assert fighters(sheet, "hv") == EXPECTED
    assert remarks(sheet, "hv") == ["f: row 5: passed over: it is a heading or a comment"]


def test_a_workbook_gives_the_same_as_csv_wherever_the_table_stands():
    moved = [["Heroes"], [], *([None, None, *row] for row in ROWS)]
    assert fighters(saved(book(a=ROWS)), "hv") == fighters(saved(book(a=moved)), "hv") == EXPECTED


def test_fighters_may_stand_in_columns():
    turned = as_csv(list(zip(*ROWS, strict=True)))
    assert fighters(turned, "hv") == EXPECTED
    assert faults(turned.replace("27", "x"), "hv") == [
        "f, column C (Éloïse d’Œuvre), row 3 (LeP): “x” is not a whole number"
    ]


@pytest.mark.parametrize(
    "heads",
    [
        "weapon;weapon damage;weapon 2 name;weapon 2 damage",
        "Waffe;Schaden;Waffe;Schaden",
        "Waffe 1;TP;Waffe 2;TP",
        "1. Waffe;TP 1;2. Waffe;TP 2",
    ],
)
def test_further_weapons_are_numbered_or_repeat_the_heads(heads):
    assert weapons(heads, "Axt;2W6;Messer;1W6") == [
        {"name": "Axt", "damage": "2W6"},
        {"name": "Messer", "damage": "1W6"},
    ]


def test_a_weapon_column_alone_takes_what_a_roster_takes():
    assert weapons("weapon", '"Dolch; 2W6+1"') == [{"name": "Dolch"}, {"damage": "2W6+1"}]


def test_a_shared_head_is_the_fighters_own_first_and_then_the_weapons():
    (hero,) = fighters("name;KO;LeP;AT;Waffe;TP;AT\nA;12;30;10;Axt;2W6;14", "hv")
    assert (hero["attack"], hero["weapons"][0]["attack"]) == (10, 14)


def test_a_bare_armour_goes_with_its_zones():
    (hero,) = fighters("name;KO;LeP;RS;RS Kopf\nA;12;30;2;4", "hv")
    assert hero["armour"] == {"all": 2, "head": 4}


def test_a_head_that_two_parts_share_goes_with_the_part_before_it():
    system, head = load_system("oblivion"), "Nom"
    assert [slot.head for slot in meanings(system, head)] == ["name", "weapon name", "shield name"]
    (hero,) = fighters("name;KO;Waffe Schaden;Nom\nA;4;[St]L;Dorn", "oblivion")
    assert hero["weapons"][0]["name"] == "Dorn"


@pytest.mark.parametrize("code", ["en", "de", "fr"])
@pytest.mark.parametrize("rules", ["oblivion", "zones", "parlefer", "hv"])
def test_the_labels_of_each_language_serve_as_heads(rules, code):
    system = load_system(rules)
    for key in system.profile.keys.values():
        assert meanings(system, Language(code, system)(key.label))[0].keys == (key,)


@pytest.mark.parametrize("code", ["de", "fr"])
def test_the_labels_of_choices_serve_as_values(code):
    system = load_system("oblivion")
    for name, choice in system.profile.defence.choices.items():
        sheet = f"name;KO;defence\nA;4;{Language(code, system)(choice.label)}"
        assert fighters(sheet, "oblivion")[0]["defence"] == name


def test_an_extra_column_is_reported_and_passed_over():
    sheet = "name;Augenfarbe;KO;LeP;Atacke\nA;grün;12;30;11"
    assert fighters(sheet, "hv") == [{"name": "A", "constitution": 12, "life": 30}]
    first, second = remarks(sheet, "hv")
    assert first.startswith("f: column B (Augenfarbe): passed over")
    assert second.endswith("did you mean “Attacke”?")


def test_a_missing_column_is_one_fault_and_not_one_a_row():
    found = faults("name;Konstitutoin;LeP\nA;12;30\nB;12;30", "hv")
    assert found[0].endswith("did you mean “Konstitution”?")
    assert found[1:] == ["f, row 1: a column for Constitution (KO) (constitution) is needed"]


def test_all_faults_are_reported_with_row_column_and_cause():
    sheet = "Title\nname;KO;LeP;Waffe 2;TP 2\nA;12,5;1.000;;\n\nB;12;;Axt;2X6\n;12;30;;"
    assert faults(sheet, "hv") == [
        "f, row 3 (A), column B (KO): “12,5” is not a whole number",
        "f, row 3 (A), column C (LeP): “1.000” is ambiguous; write it without a separator",
        "f, row 5 (B), column E (TP 2): “2X6” is not dice; write them like 2W6+3",
        "f, row 5 (B), column C (LeP): a value is needed",
        "f, row 6, column A (name): a value is needed",
    ]


@pytest.mark.parametrize("row", ["A,15,0,30,", "Ork, der Alte,15,30,1"])
def test_a_separator_too_many_is_refused_and_never_shifts_the_values(row):
    (fault,) = faults(f"name,KO,LeP,AT\n{row}", "hv")
    assert "it has 5 cells, but there are 4 heads" in fault


def test_an_open_quotation_mark_does_not_swallow_the_rows_after_it():
    assert faults('name;KO;LeP\nA;12;30\n"B;12;30\nC;12;30', "hv")[0].startswith("f, row 3: a cell")


def test_two_columns_for_one_key_must_agree():
    assert len(fighters("name;KO;LeP;LE\nA;12;30;30\nB;12;;31", "hv")) == 2
    assert "“31” contradicts “30”" in faults("name;KO;LeP;LE\nA;12;30;31", "hv")[0]


def test_comments_repeated_heads_and_totals_are_reported_and_are_no_fighters():
    sheet = "name;KO;LeP\n#panic();12;30\n# the foes\nname;KO;LeP\nB;12;30\nSumme;24;60"
    assert [fighter["name"] for fighter in fighters(sheet, "hv")] == ["#panic()", "B"]
    assert len(remarks(sheet, "hv")) == 3


@pytest.mark.parametrize(
    ("sheet", "rules"),
    [
        ("name;KO;LeP\nA;12;30", "hv"),
        ("name,HP,skill\nA,12,10", "brawl"),
        ("name;KO;Regeln\nA;4;Oblivion", "oblivion"),
        ("rules: oblivion\nname;KO\nA;4", "oblivion"),
    ],
)
def test_the_rules_come_from_the_sheet_or_from_the_only_system_that_fits(sheet, rules):
    assert read(sheet).system.id == rules


def test_a_sheet_that_fits_no_one_system_asks_for_the_rules():
    assert "the rules are not named" in faults("name;side\nA;foes")[0]


def test_every_visible_sheet_with_fighters_is_read_and_the_others_are_reported():
    workbook = book(a=ROWS[:2], notes=[["Name", "Preis"], ["Seil", 3]], b=ROWS[::2], old=ROWS)
    workbook["old"].sheet_state = "hidden"
    assert fighters(saved(workbook), "hv") == EXPECTED
    assert remarks(saved(workbook), "hv") == [
        "f: sheet “notes”: passed over: it has no columns for fighters",
        "f: sheet “old”: passed over: it is hidden",
    ]


def test_a_merged_cell_holds_for_all_its_rows_and_columns():
    rows = [
        [None, None, None, None, "Waffe"],
        ["side", "name", "KO", "LeP", "Name", "AT"],
        ["foes", "A", 12, 30, "Dolch", 9],
        [None, "B", 12, 30],
    ]
    workbook = book(a=rows)
    workbook["a"].merge_cells("A3:A4")
    workbook["a"].merge_cells("E1:F1")
    first, second = fighters(saved(workbook), "hv")
    assert (second["side"], first["weapons"]) == ("foes", [{"name": "Dolch", "attack": 9}])


def test_dates_errors_and_formulas_without_a_result_are_named():
    rows = [["name", "KO", "LeP", "TP/KK"], ["A", "=6*2", "#REF!", datetime.date(2024, 4, 11)]]
    formula, error, date = faults(saved(book(a=rows)), "hv")
    assert formula.startswith("f, row 2 (A), column B (KO): its formula was never worked out")
    assert error.endswith("the cell shows the error #REF!")
    assert "has made a date of it" in date


def test_a_formula_gives_its_result_as_excel_shows_it():
    cells = '<c t="str"><f>X1</f><v>A</v></c><c><f>X2</f><v>12.000000000000002</v></c>'
    assert fighters(with_sheet(f"<row>{cells}<c><v>30</v></c></row>"), "hv") == [
        {"name": "A", "constitution": 12, "life": 30}
    ]


@pytest.mark.parametrize(
    ("content", "columns"),
    [
        ("name;KO;LeP;Waffe;TP\nA;12;2;Axt;1W+q", ["E", "C"]),
        ("name;KO;LeP;Waffe;Waffe Name;Waffe AT\nA;x;30;Foo;Dolch;z", ["D", "B", "F"]),
    ],
)
def test_no_bad_cell_hides_another_in_its_row(content, columns):
    assert [fault.partition("column ")[2][0] for fault in faults(content, "hv")] == columns
