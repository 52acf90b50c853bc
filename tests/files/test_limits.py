from zipfile import ZIP_BZIP2

import pytest

from scathe.errors import BadInput
from scathe.files.rosters import read_roster
from tests.filing import faults, fighters, helden, saved_hero, with_sheet, zipped

RULES, HEADS = 'rules = "hv"\n', "name,KO,LeP\n"
FIGHTER = '[[fighter]]\nname = "A"\nKO = 12\nLeP = 30\n'
LAUGHS = '<!DOCTYPE a [<!ENTITY a "ha"><!ENTITY b "&a;&a;&a;">]><helden>&b;</helden>'
CELLS = '<c t="str"><v>A</v></c><c><v>12</v></c><c><v>30</v></c>'

PAST_A_LIMIT = {
    "size": (lambda: RULES + "#" * 20_000_000, "20 MB for a file"),
    "unpacked size": (lambda: zipped({"a": " " * 10**7, "b": " " * (10**7 + 1)}), "once unpacked"),
    "fighters in TOML": (lambda: RULES + FIGHTER * 10_001, "10000 fighters"),
    "fighters in CSV": (lambda: HEADS + "A,12,30\n" * 500_000, "10000 fighters"),
    "fighters by count": (lambda: RULES + (FIGHTER + "count = 5001\n") * 2, "10000 fighters"),
    "nested lists": (lambda: RULES + "a = " + "[" * 100_000, "32 levels"),
    "nested tables": (lambda: RULES + "a = " + "{a=" * 100_000, "32 levels"),
    "dotted keys": (lambda: RULES + FIGHTER + "a." * 100_000 + "a = 1", "32 levels"),
    "nested XML": (lambda: "<helden>" + "<a>" * 100_000, "32 levels"),
    "nested XML in a zip": (lambda: zipped({"a.xml": "<a>" * 100_000}), "32 levels"),
    "nested XLSX": (lambda: with_sheet("<a>" * 100_000), "32 levels"),
    "nested zips": (lambda: zipped({"a.zip": zipped({"b.xml": "<a/>"})}), "within an archive"),
    "unbounded packing": (lambda: zipped({"a": "a"}, ZIP_BZIP2), "ordinary zip"),
    "entities": (lambda: LAUGHS, "never expanded"),
    "entities in a zip": (lambda: zipped({"a.xml": LAUGHS}), "never expanded"),
    "XML tags": (lambda: "<helden>" + "<a/>" * 2_000_000, "XML tags"),
    "attributes": (lambda: "<a " + " ".join(f'a{n}=""' for n in range(999)) + "/>", "200 items"),
    "values": (lambda: RULES + "a = [" + "1," * 700_000 + "]", "600000 values"),
    "keys": (lambda: RULES + FIGHTER + "".join(f"k{n}=1\n" for n in range(3000)), "2000 values"),
    "lines": (lambda: RULES + "\n" * 2_000_000, "1100000 lines"),
    "columns": (lambda: "name" + ",a" * 5000, "1000 columns"),
    "a cell": (lambda: HEADS + "a" * 200_000, "10000 characters"),
    "a number": (lambda: RULES + FIGHTER + "note = 0x" + "f" * 9000, "10000 for a number"),
    "a name": (lambda: HEADS + "a" * 201 + ",12,30", "200 characters"),
    "faults": (lambda: HEADS + "A,x,30\n" * 5000, "1000 faults"),
    "merged cells": (lambda: with_sheet("", '<mergeCell ref="A1:A9999999"/>'), "600000 values"),
}


@pytest.mark.parametrize("case", PAST_A_LIMIT)
def test_a_file_past_a_limit_is_refused_with_the_limit_named(case):
    make, named = PAST_A_LIMIT[case]
    assert named in faults(make(), "hv")[-1]


def test_no_more_of_a_huge_file_is_read_than_the_limit(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(200_000_000)
    with pytest.raises(BadInput, match="20 MB"):
        read_roster(tmp_path / "huge")


def test_a_sparse_sheet_costs_only_the_cells_that_it_has():
    far = f'<row r="1048576">{CELLS}<c r="XFD1048576"><v>1</v></c></row>'
    assert fighters(with_sheet(far), "hv") == [{"name": "A", "constitution": 12, "life": 30}]


def test_an_archive_that_lies_about_its_size_is_damaged():
    archive = zipped({"a.xml": " " * 100_000}).replace((100_000).to_bytes(4, "little"), b"\t\0\0\0")
    assert faults(archive) == ["f: the file is damaged or cut off"]


def test_an_external_document_type_is_never_loaded():
    named = helden(saved_hero()).replace("<helden>", '<!DOCTYPE helden SYSTEM "h.dtd"><helden>')
    assert fighters(named)[0]["name"] == "Alrike"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "the file is empty"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old Excel file"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)) * 9, "this is no roster"),
        (b"<html><body/></html>", "this is no roster"),
        (zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet"}), "XLSX or CSV"),
        (with_sheet("")[:-30], "damaged or cut off"),
        (helden(saved_hero()).encode()[:-30], "damaged or cut off"),
    ],
    ids=["empty", "xls", "png", "html", "ods", "cut xlsx", "cut xml"],
)
def test_a_file_of_another_kind_or_cut_off_is_named_as_such(content, cause):
    assert cause in faults(content)[0]
