"""The odds as a chart that stands on its own, with its method and tactic below it."""

from typing import Literal, get_args

from scathe.odds.results import Odds
from scathe.render.language import Language

Format = Literal["png", "svg", "pdf"]

FORMATS: tuple[Format, ...] = get_args(Format)


def chart(result: Odds, language: Language, form: Format = "png") -> bytes:
    """Give it the language with the system's terms. It may be called from any thread."""
    from scathe.render.charts import panels  # matplotlib takes half a second to import

    return panels.drawn(result, language, form)
