"""The words for an encounter's danger, and the thresholds from which each holds."""

from bisect import bisect
from enum import StrEnum

from scathe.errors import BadInput
from scathe.rules import Record, Wholes
from scathe.text import Text


class Grade(StrEnum):
    TRIVIAL = "trivial"
    EASY = "easy"
    RISKY = "risky"
    HARD = "hard"
    DEADLY = "deadly"

    @property
    def label(self) -> Text:
        return _LABELS[self]


_LABELS = {
    Grade.TRIVIAL: Text("trivial"),
    Grade.EASY: Text("easy"),
    Grade.RISKY: Text("risky"),
    Grade.HARD: Text("hard"),
    Grade.DEADLY: Text("deadly"),
}


class Thresholds(Record):
    """In per cent, from easy to deadly. The worse of the two ladders counts."""

    falls = Wholes("Chance that a hero falls", "fällt", "tombe", default=[5, 25, 50, 90])
    dies = Wholes("Chance that a hero dies", "stirbt", "meurt", default=[1, 2, 5, 10])

    def check(self) -> None:
        for name in self.keys:
            steps = list(getattr(self, name))
            if len(steps) != 4 or steps != sorted(steps) or not 0 < steps[0] <= steps[-1] <= 100:
                raise BadInput(
                    "four rising percentages from 1 to 100 are needed, such as 5,25,50,90"
                ).under(name)

    def grade(self, falls: float, dies: float) -> Grade:
        ladders = (self.falls, falls), (self.dies, dies)
        return list(Grade)[max(bisect(steps, round(100 * chance, 9)) for steps, chance in ladders)]
