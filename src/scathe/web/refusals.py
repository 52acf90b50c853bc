"""How an error is answered: as JSON to scripts and forms, and as a page to everything else."""

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse, Response

from scathe.dice.entered import Question
from scathe.errors import (
    BadInput,
    Faults,
    Forbidden,
    NotAllowed,
    ScatheError,
    Stale,
    StorageError,
    excerpt,
)
from scathe.render.language import Language
from scathe.services import serialise
from scathe.web.campaigns import NotFound
from scathe.web.context import language_of, page
from scathe.web.guard import CrossSite, RequestTooLarge
from scathe.web.pages import begins_with_our_word
from scathe.web.throttle import TooFast

MOST_FAULTS_SHOWN = 200


class Unauthorized(ScatheError):
    """A call to the API without the token that it needs."""


# The first that fits counts.
_KINDS: list[tuple[type[ScatheError], str, int]] = [
    (Unauthorized, "unauthorized", 401),
    (CrossSite, "cross-site", 403),
    (NotAllowed, "not-allowed", 403),
    (NotFound, "not-found", 404),
    (Stale, "stale", 409),
    (Forbidden, "forbidden", 409),
    (Question, "question", 409),
    (RequestTooLarge, "too-large", 413),
    (TooFast, "too-fast", 429),
    (StorageError, "storage", 503),
    (ScatheError, "bad-input", 422),
]


def refusal(request: Request, raised: Exception) -> Response:
    error, language = _in_our_words(raised), language_of(request)
    kind, status = next((kind, status) for cls, kind, status in _KINDS if isinstance(error, cls))
    if isinstance(raised, HTTPException):
        status = raised.status_code
    faults = error.faults[:MOST_FAULTS_SHOWN]
    if "text/html" in request.headers.get("accept", ""):
        home = getattr(request.state, "home", "")
        return page(request, "pages/refusal.html", status, faults=faults, home=home)
    answer: dict[str, object] = {
        "error": kind,
        "faults": [
            {
                "message": language(fault.message),
                "cause": language(fault.cause),
                "place": [language(place) for place in fault.place],
                "path": fault.path,
            }
            | ({} if request.url.path.startswith("/api/") else _capitals(fault, language))
            for fault in faults
        ],
    }
    if isinstance(error, Question):
        answer |= {"question": serialise.question(error, language), "seed": request.state.seed}
    return JSONResponse(answer, status)


def _capitals(fault: ScatheError, language: Language) -> dict[str, object]:
    """Which of the two a page may begin with a capital."""
    texts = {"message": fault.message, "cause": fault.cause}
    return {"capitals": [name for name in texts if begins_with_our_word(texts[name], language)]}


def _in_our_words(error: Exception) -> ScatheError:
    if isinstance(error, ScatheError):
        return error
    if isinstance(error, RequestValidationError):
        return Faults(_invalid(fault["msg"], fault["loc"][1:]) for fault in error.errors())
    if isinstance(error, HTTPException) and error.status_code == 404:
        return NotFound("there is nothing here; open the link that Scathe printed or showed")
    return BadInput("this request cannot be understood")


def _invalid(reason: str, path: tuple[object, ...]) -> BadInput:
    fault = BadInput("{reason}", reason=reason)
    for key in reversed(path):
        fault.under(excerpt(key))
    return fault
