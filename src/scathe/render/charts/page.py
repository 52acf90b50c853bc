"""The page that every chart is drawn on: its look, its heading and its notes."""

import textwrap
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

WIDTH = 8.0  # inches
INK, FAINT, RULE = "#1f2328", "#59636e", "#d8dde3"
# Okabe and Ito's colours, which the colour-blind can tell apart.
SIDES = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#b98100", "#3d8fc0")
NEUTRAL, DARK = "#7d8590", "#3a3f45"

_DOTS_PER_INCH = 200
_MARGIN, _TITLE_LINE, _NOTE_LINE = 0.25, 0.3, 0.165  # inches
_TITLE_LETTERS, _NOTE_LETTERS, _LONGEST_NOTE = 56, 125, 5
_STYLE: Any = {
    "text.parse_math": False,  # a name with dollar signs is no formula
    "text.usetex": False,
    "text.color": INK,
    "font.size": 9.5,
    "axes.edgecolor": RULE,
    "axes.labelcolor": FAINT,
    "axes.titlesize": 10.5,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": RULE,
    "grid.linewidth": 0.6,
    "xtick.color": RULE,
    "xtick.labelcolor": FAINT,
    "ytick.left": False,
    "ytick.labelcolor": INK,
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "scathe",
    "pdf.fonttype": 42,
}
_UNDATED: dict[str, dict[str, None]] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}
_ONE_AT_A_TIME = threading.Lock()  # matplotlib's settings are global


@contextmanager
def styled() -> Iterator[None]:
    with _ONE_AT_A_TIME, matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield


def wrapped(words: str, letters: int = 28, lines: int = 3) -> str:
    folded = textwrap.wrap(
        words, letters, max_lines=lines, placeholder=" …", break_on_hyphens=False
    )
    return "\n".join(folded)


class Page:
    def __init__(self, title: str, subtitle: str, notes: Sequence[str]) -> None:
        self._title, self._subtitle = wrapped(title, _TITLE_LETTERS), subtitle
        self._notes = "\n".join(wrapped(note, _NOTE_LETTERS, _LONGEST_NOTE) for note in notes)
        self.figure = Figure(facecolor="white")

    def panels(self, *rows: tuple[float, Sequence[float]]) -> list[Axes]:
        """Each row is its height in inches, and the relative widths of its panels."""
        top = _MARGIN + _TITLE_LINE * (2 + self._title.count("\n"))
        bottom = _MARGIN + _NOTE_LINE * (1 + self._notes.count("\n"))
        heights = [height for height, _ in rows]
        height = top + sum(heights) + bottom
        figure, left = self.figure, _MARGIN / WIDTH
        figure.set_size_inches(WIDTH, height)
        figure.text(left, 1 - _MARGIN / height, self._title, size=14, weight="bold", va="top")
        figure.text(left, 1 - (top - _TITLE_LINE) / height, self._subtitle, color=FAINT, va="top")
        figure.text(left, 0.15 / height, self._notes, size=7.5, color=FAINT, linespacing=1.5)
        grid = figure.add_gridspec(len(rows) + 2, 3, wspace=0, hspace=0)
        grid.set_height_ratios([top, *heights, bottom])
        grid.set_width_ratios([_MARGIN / 2, WIDTH - _MARGIN, _MARGIN / 2])
        figure.set_layout_engine("constrained", w_pad=0.1, h_pad=0.11, wspace=0, hspace=0)
        panels: list[Axes] = []
        for number, (_, widths) in enumerate(rows, 1):
            row = figure.add_subfigure(grid[number, 1], facecolor="none")
            panels += list(row.subplots(1, len(widths), squeeze=False, width_ratios=widths)[0])
        return panels

    def saved(self, form: str) -> bytes:
        file = BytesIO()
        self.figure.savefig(file, format=form, dpi=_DOTS_PER_INCH, metadata=_UNDATED.get(form))
        return file.getvalue()
