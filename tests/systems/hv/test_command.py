import os
import shutil
import subprocess
import sys

import pytest

from scathe.systems.hv.command import answer, main

RUN = "import sys; from scathe.systems.hv.command import main; main()"
REPORT = """\
hv 0.1
KO:  15
LeP: 34

Schadenstabelle:
  Ab: 4  \tVerletzungen: 1\tWunden: 0
  Ab: 7  \tVerletzungen: 2\tWunden: 1
  Ab: 11  \tVerletzungen: 3\tWunden: 2
  Ab: 17  \tVerletzungen: 3\tWunden: 3
  Ab: 25  \tVerletzungen: 3\tWunden: 4

Aufteilung:
  Kampfbereit:  3
  Verletzt:     2
  Schwer Verl.: 0
  Fast Hinüber: 3
 Im Sterben: 3

Verletzungen Insgesamt: 8\t(fkt: 4.470264317180617)
"""


def test_the_report_is_the_originals_in_utf8_whatever_the_locale():
    environment = os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    done = subprocess.run(
        [sys.executable, "-c", RUN, "15", "34"], capture_output=True, env=environment, check=True
    )
    assert done.stdout == REPORT.encode()


def test_a_pipe_that_nobody_reads_gives_one_line_and_no_traceback():
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        command = [sys.executable, "-c", RUN, "--vbogen", "15", "34"]
        done = subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE, check=False)
    assert done.stderr.startswith(b"hv: die Ausgabe ist gescheitert")
    assert len(done.stderr.splitlines()) == 1


def test_the_program_imports_nothing_but_its_calculation():
    code = f"import sys; before = set(sys.modules); {RUN}; print(*set(sys.modules) - before)"
    done = subprocess.run([sys.executable, "-c", code, "15", "34"], capture_output=True, check=True)
    imported = set(done.stdout.splitlines()[-1].decode().split())
    packages = {"scathe", "scathe.systems", "scathe.systems.hv", "__future__"}
    assert imported - packages == {"scathe.systems.hv.command", "scathe.systems.hv.calculation"}


@pytest.mark.parametrize("words", ["2 zh", "+2 zh", "2 ZH", "zh 2", "Eisern zh", "-- 2 zh"])
def test_the_modifier_and_zh_are_read_however_they_are_written(words):
    report = answer(["15", "34", *words.split()])
    assert "Ab: 28" in report
    assert "Im Sterben: 5" in report


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "Aufruf: hv"),
        ("15", "Aufruf: hv"),
        ("15 34 2 2", "Aufruf: hv"),
        ("15 34 --pdf", "--pdf"),
        ("15 6", "mindestens 7 LeP"),
        ("100 400", "zwischen 1 und 99"),
        ("0 34", "zwischen 1 und 99"),
        ("2 34 -2", "mindestens 1"),
        ("15 viele", "LeP muss eine ganze Zahl sein"),
        ("15 ³", "LeP muss eine ganze Zahl sein"),
        ("15 " + "9" * 5000, "Grenze von 10000"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_arguments_are_refused_with_their_cause(words, cause, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["hv", *words.split()])
    assert main() == 2
    printed = capsys.readouterr()
    assert cause in printed.err
    assert not printed.out


def test_the_graph_has_the_five_rows_with_their_empty_boxes():
    lines = answer(["--vbogen", "15", "34"]).splitlines()
    heads = ["Kampfbereit", "Angeschlagen (+1/+3)", "Verwundet (+2/+6)"]
    heads += ["Schwer Verwundet (+3/+9)", "Im Sterben"]
    boxes = [next(line for line in lines if f">{head}<" in line).count("☐") for head in heads]
    assert boxes == [3, 2, 0, 3, 3]


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
@pytest.mark.parametrize("words", ["15 34", "15 7 -2", "8 200 2 zh"])
def test_graphviz_renders_the_graph(words):
    graph = answer(["--vbogen", *words.split()]).encode()
    done = subprocess.run(["dot", "-Tpdf"], input=graph, capture_output=True, check=True)
    assert done.stdout.startswith(b"%PDF")
    assert b"Error" not in done.stderr


@pytest.mark.parametrize(("closed", "words", "status"), [("stdout", "15 34", 1), ("stderr", "", 2)])
def test_a_closed_output_is_no_crash(closed, words, status, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["hv", *words.split()])
    monkeypatch.setattr(sys, closed, None)
    assert main() == status
