"""Heroes from Helden-Software: its saved files, and its computed export."""

from collections.abc import Sequence
from xml.etree.ElementTree import ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from scathe import limits
from scathe.errors import BadInput
from scathe.rules import Found
from scathe.systems.hv.helden_computed import computed_hero
from scathe.systems.hv.helden_saved import saved_hero


def read(content: bytes) -> Sequence[Found] | None:
    """None if the XML is not Helden-Software's."""
    if not content.lstrip().startswith(b"<"):
        return None
    try:
        root = fromstring(content)
    except (ParseError, DefusedXmlException):
        raise BadInput("the file is damaged or cut off") from None
    if root.tag == "daten" and root.find("angaben") is not None:
        return [computed_hero(root)]
    if root.tag == "held":
        return [saved_hero(root)]
    if root.tag != "helden":
        return None
    if not (heroes := root.findall("held")):
        raise BadInput("there is no hero in it")
    return [saved_hero(hero) for hero in heroes[: limits.FIGHTERS_IN_ROSTER + 1]]
