"""The odds as a chart that stands on its own, with its method and tactic below it."""

from typing import TYPE_CHECKING, Literal, get_args

from scathe.odds.results import Odds
from scathe.render.language import Language

if TYPE_CHECKING:
    from scathe.services.recap import Recap

Format = Literal["png", "svg", "pdf"]

FORMATS: tuple[Format, ...] = get_args(Format)


def chart(result: Odds, language: Language, form: Format = "png") -> bytes:
    """Give it the language with the system's terms. It may be called from any thread."""
    from scathe.render.charts import panels  # matplotlib takes half a second to import

    return panels.drawn(result, language, form)


def recap_chart(found: "Recap", language: Language, form: Format = "png") -> bytes:
    from scathe.render.charts import recap

    return recap.drawn(found, language, form)
