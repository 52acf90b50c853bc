"""Files in memory, for the tests of the readers."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest

from scathe.errors import ScatheError
from scathe.files.rosters import parse_roster


def read(content, rules=None):
    return parse_roster(content.encode() if isinstance(content, str) else content, "f", rules)


def fighters(content, rules=None):
    return [entrant.plain() for entrant in read(content, rules).entrants]


def remarks(content, rules=None):
    return [str(remark) for remark in read(content, rules).remarks]


def faults(content, rules=None):
    with pytest.raises(ScatheError) as refusal:
        read(content, rules)
    return str(refusal.value).splitlines()


def zipped(files, method=ZIP_DEFLATED):
    file = BytesIO()
    with ZipFile(file, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def unzipped(content):
    with ZipFile(BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def book(**sheets):
    """A workbook with these rows in these sheets, to be changed further and then `saved`."""
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return workbook


def saved(workbook):
    file = BytesIO()
    workbook.save(file)
    return file.getvalue()


def with_sheet(rows, after=""):
    """A workbook whose sheet has the heads name, KO and LeP, and then this XML."""
    heads = "".join(f'<c t="inlineStr"><is><t>{h}</t></is></c>' for h in ("name", "KO", "LeP"))
    sheet = f"<worksheet><sheetData><row>{heads}</row>{rows}</sheetData>{after}</worksheet>"
    return zipped(unzipped(saved(book(a=[]))) | {"xl/worksheets/sheet1.xml": sheet})


def saved_hero(name="Alrike", ko=13, kk=13, advantages=(), more="", flat=False):
    """A `held` as Helden-Software saves one. Its LeP are KO + KK/2 (rounded up) + 12."""
    attributes = (
        f'<eigenschaft name="Konstitution" value="{ko - 1}" mod="1"/>'
        f'<eigenschaft name="Körperkraft" value="{kk}" mod="0"/>'
        '<eigenschaft name="Lebensenergie" value="2" mod="10"/>'
        '<eigenschaft name="ini" value="11" mod="1"/><eigenschaft name="fk" value="7" mod="0"/>'
        '<eigenschaft name="at" value="8" mod="0"/><eigenschaft name="pa" value="7" mod="0"/>'
    )
    groups = {
        "eigenschaften": attributes,
        "vt": "".join(f'<vorteil name="{advantage}"/>' for advantage in advantages),
        "kampf": '<kampfwerte name="Säbel"><attacke value="14"/><parade value="12"/></kampfwerte>',
    }
    body = "".join(inner if flat else f"<{tag}>{inner}</{tag}>" for tag, inner in groups.items())
    return f'<held name="{name}">{body}{more}</held>'


def helden(*heroes):
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<helden>{"".join(heroes)}</helden>'


def in_hand(*names):
    return "".join(
        f'<heldenausruestung name="nkwaffe{n}" set="0" slot="0" talent="Säbel" waffenname="{w}"/>'
        for n, w in enumerate(names, 1)
    )
