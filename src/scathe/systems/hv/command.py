"""The `hv` program: the damage table and the boxes for one hero, as a report or a Graphviz sheet.

It speaks German, as the original does, and imports only the calculation, so as to start at once.
"""

import sys

from scathe.systems.hv import calculation

_USAGE = """\
Aufruf: hv [--vbogen] KO LeP [WS-Mod] [zh]

  KO        Konstitution, 1 bis 99
  LeP       Lebenspunkte
  WS-Mod    2 oder eisern, -2 oder glasknochen
  zh        Zäher Hund
  --vbogen  Verletzungsbogen für Graphviz statt des Berichts

Beispiele:
  hv 15 34
  hv --vbogen 15 34 2 zh | dot -Tpdf > bogen.pdf
"""

_REPORT = """\
hv 0.1
KO:  {constitution}
LeP: {life}

Schadenstabelle:
{table}
Aufteilung:
  Kampfbereit:  {rows[0]}
  Verletzt:     {rows[1]}
  Schwer Verl.: {rows[2]}
  Fast Hinüber: {rows[3]}
 Im Sterben: {rows[4]}

Verletzungen Insgesamt: {total}\t(fkt: {factor})
"""

_GRAPH = """\
digraph Verletzungsbogen {{
  graph [label="{title}", labelloc=t, fontname=Helvetica, fontsize=18, ranksep=0.3]
  graph [size="7.5,10.5", margin=0.4]
  node [shape=plain, fontname=Helvetica]
  schaden [label=<<table border="0" cellborder="1" cellspacing="0" cellpadding="6">
    <tr><td><b>Schaden ab</b></td><td><b>Verletzungen</b></td><td><b>Wunden</b></td></tr>
{table}  </table>>]
  verletzungen [label=<<table border="0" cellborder="1" cellspacing="0" cellpadding="6">
{rows}  </table>>]
  schaden -> verletzungen [style=invis]
}}
"""
_HEADS = ("Kampfbereit", "Angeschlagen", "Verwundet", "Schwer Verwundet", "Im Sterben")
_BOXES_IN_A_LINE = 12
_MOST_NUMBER = 10_000
_MODIFIERS = {"eisern": calculation.IRON, "glasknochen": calculation.BRITTLE}


class Refusal(Exception):
    """Arguments that give no table."""


class Hero:
    def __init__(self, words: list[str]) -> None:
        numbers = [word for word in words if word.lower() != "zh"]
        if not 2 <= len(numbers) <= 3:
            raise Refusal(f"erwartet sind KO, LeP und höchstens ein WS-Mod\n\n{_USAGE.rstrip()}")
        self.tough = len(numbers) < len(words)
        constitution, life, modifier = (*numbers, "0")[:3]
        self.constitution, self.life = _number("KO", constitution), _number("LeP", life)
        self.modifier = _MODIFIERS.get(modifier.lower()) or _number("WS-Mod", modifier)
        if not 1 <= self.constitution <= calculation.MOST_CONSTITUTION:
            raise Refusal(f"KO muss zwischen 1 und {calculation.MOST_CONSTITUTION} liegen")
        if self.constitution + self.modifier < 1:
            raise Refusal("KO und WS-Mod müssen zusammen mindestens 1 ergeben")
        if self.life < (least := calculation.least_life(self.constitution)):
            raise Refusal(
                f"{self.life} LeP ergeben weniger als zwei Kästchen; "
                f"bei KO {self.constitution} sind mindestens {least} LeP nötig"
            )
        self.rows = calculation.rows(self.constitution, self.life, self.tough)
        starts = calculation.thresholds(self.constitution, self.modifier)
        self.table = [
            (start, injuries, wounds)
            for start, (_, injuries, wounds) in zip(starts, calculation.DAMAGE_TABLE, strict=True)
        ]


def _number(name: str, word: str) -> int:
    signed = word.strip().replace("−", "-").replace("–", "-")
    digits = signed[1:] if signed.startswith(("+", "-")) else signed
    if not (digits.isascii() and digits.isdigit()):
        raise Refusal(f"{name} muss eine ganze Zahl sein, nicht {word[:60]!r}")
    if len(digits) > 9 or int(digits) > _MOST_NUMBER:
        raise Refusal(f"{name} liegt jenseits der Grenze von {_MOST_NUMBER}")
    return int(signed)


def report(hero: Hero) -> str:
    points, injuries = calculation.points_per_injury(hero.constitution)
    line = "  Ab: {}  \tVerletzungen: {}\tWunden: {}\n"
    return _REPORT.format(
        constitution=hero.constitution,
        life=hero.life,
        table="".join(line.format(*numbers) for numbers in hero.table),
        rows=hero.rows,
        total=sum(hero.rows[:-1]),
        factor=points / injuries,
    )


def graph(hero: Hero) -> str:
    title = f"Verletzungsbogen: KO {hero.constitution}, LeP {hero.life}"
    title += f", WS-Mod {hero.modifier:+}" * bool(hero.modifier) + ", Zäher Hund" * hero.tough
    line = "    <tr><td>{}</td><td>{}</td><td>{}</td></tr>\n"
    table = "".join(line.format(*numbers) for numbers in hero.table)
    penalties = ("", *(f" (+{tests}/+{talents})" for tests, talents in calculation.PENALTIES[1:]))
    rows = "".join(
        f'    <tr><td align="left">{head}{penalty}</td>'
        f'<td align="left" balign="left"><font point-size="26">{_boxes(count)}</font></td></tr>\n'
        for head, penalty, count in zip(_HEADS, (*penalties, ""), hero.rows, strict=True)
    )
    return _GRAPH.format(title=title, table=table, rows=rows)


def _boxes(count: int) -> str:
    """An empty row gets a dash, as Graphviz refuses a font with no text in it."""
    lengths = (min(_BOXES_IN_A_LINE, left) for left in range(count, 0, -_BOXES_IN_A_LINE))
    return "<br/>".join(" ".join("☐" * length) for length in lengths) or "–"


def answer(arguments: list[str]) -> str:
    if "--help" in arguments or "-h" in arguments:
        return _USAGE
    if "--version" in arguments:
        return _REPORT.splitlines(keepends=True)[0]
    words = [word for word in arguments if word not in ("--vbogen", "--")]
    if stray := [word for word in words if word.startswith("--")]:
        raise Refusal(f"unbekannte Option {stray[0][:60]!r}\n\n{_USAGE.rstrip()}")
    return (graph if "--vbogen" in arguments else report)(Hero(words))


def main() -> int:
    """Writes UTF-8 and bare line feeds, whatever the locale and the system."""
    try:
        words = answer(sys.argv[1:])
    except Refusal as refusal:
        _write("stderr", f"hv: {refusal}\n")
        return 2
    if reason := _write("stdout", words):  # such as a pipe to a `dot` that is not installed
        _write("stderr", f"hv: die Ausgabe ist gescheitert: {reason}\n")
        return 1
    return 0


def _write(name: str, words: str) -> str | None:
    """Gives the reason if that stream does not take them."""
    if (stream := getattr(sys, name)) is None:
        return "sie ist geschlossen"
    try:
        stream.buffer.write(words.encode())
        stream.buffer.flush()
    except OSError as fault:
        setattr(sys, name, None)  # or Python tries again on its way out
        return str(fault.strerror)
    return None
