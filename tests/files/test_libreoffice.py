"""Exports and templates, opened and saved again by a real spreadsheet program in German."""

import os
import shutil
import subprocess

import pytest

from scathe.render.language import Language
from scathe.rules.registry import load_system
from scathe.services import import_export
from scathe.services.loading import assemble
from tests.filing import fighters, read

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed"),
]

GERMAN = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Setup/L10N">
<prop oor:name="ooSetupSystemLocale" oor:op="fuse"><value>de-DE</value></prop>
</item></oor:items>"""
# Semicolons, quotation marks, UTF-8, German; and dates are recognised, as Excel does it.
CSV = "Text - txt - csv (StarCalc):59,34,76,1,,1031,false,true"
AWKWARD = """
[[fighter]]
name = "=1+1"
note = "Zeile; \\"eins\\"\\nzwei"
KO = 12
LeP = 30
WS-Mod = -2
weapons = [{ name = "Öl & Axt", TP = "1W6-1", "TP/KK" = "12/4", two_handed = true }]
"""


def resaved(files, ending, folder):
    """`files` has contents by name, all of one format."""
    profile = folder / "profile"
    (profile / "user").mkdir(parents=True)
    (profile / "user" / "registrymodifications.xcu").write_text(GERMAN, "utf-8")
    for name, content in files.items():
        (folder / name).write_bytes(content)
    command = ["soffice", f"-env:UserInstallation={profile.as_uri()}", "--headless"]
    command += [f"--infilter={CSV}"] * next(iter(files)).endswith(".csv")
    command += ["--convert-to", f"csv:{CSV}" if ending == "csv" else ending, "--outdir", "out"]
    variables = os.environ | {"LC_ALL": "de_DE.UTF-8"}
    subprocess.run([*command, *files], cwd=folder, env=variables, check=True, capture_output=True)
    return {n: (folder / "out" / n).with_suffix(f".{ending}").read_bytes() for n in files}


@pytest.mark.parametrize("saved_as", ["csv", "xlsx"])
@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_every_games_files_read_back_unchanged(form, saved_as, tmp_path):
    files = {}
    for system in map(load_system, ("hv", "oblivion", "parlefer", "zones")):
        example = system.example.read_text("utf-8") + AWKWARD * (system.id == "hv")
        if (form, saved_as) == ("csv", "xlsx"):  # the ' that guards a formula in CSV would stay
            example = example.replace("=1+1", "1+1")
        campaign, german = assemble([read(example)]), Language("de", system)
        files[f"{system.id}.{form}"] = import_export.export_fighters(campaign, form, "de", german)
        files[f"new-{system.id}.{form}"] = import_export.template(system, form, "de", german)
    for name, content in resaved(files, saved_as, tmp_path).items():
        assert fighters(content) == fighters(files[name]), name


def test_the_program_does_make_german_dates_and_decimals(tmp_path):
    (content,) = resaved({"a.csv": b"14.2.;1,50\n"}, "csv", tmp_path).values()
    assert content.startswith(b"14.02.")
    assert content.strip().endswith(b";1,5")
