"""RS by zone and BE of a saved hero: each piece as listed, with what was edited on top."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from scathe.errors import excerpt
from scathe.systems.hv.helden_items import HEAD, listed_armour, worn_on
from scathe.systems.hv.helden_keys import ZONES, Keys, Remarks, value_at
from scathe.systems.hv.profile import Armour
from scathe.text import Text, Value


def armour(worn: Sequence[tuple[str, Element]], natural: int, remarks: Remarks) -> Keys:
    """`worn` has each piece's standard name and its edits. A sum of only unknowns is unknown."""
    pieces = [_protection(excerpt(name), edits, remarks) for name, edits in worn]
    burdens = [_burden(excerpt(name), edits, remarks) for name, edits in worn]
    zones = {z: natural + sum(piece.get(z, 0) for piece in pieces) for z in ZONES.values()}
    known = [burden for burden in burdens if burden is not None]
    unknown = [excerpt(name) for (name, _), p in zip(worn, pieces, strict=True) if not p]
    unweighed = [excerpt(name) for (name, _), b in zip(worn, burdens, strict=True) if b is None]
    if unknown and unknown == unweighed:
        remarks.ask(_lacking("RS, BE", *unknown), ("armour",), ("encumbrance",))
    else:
        for word, key, names in (("RS", "armour", unknown), ("BE", "encumbrance", unweighed)):
            if names:
                remarks.ask(_lacking(word, *names), (key,))
    if not worn:
        return {"armour": natural, "encumbrance": 0}
    return {
        "armour": zones if natural or any(pieces) else None,
        "encumbrance": sum(known) if known else None,
    }


def _protection(name: str, edits: Element, remarks: Remarks) -> dict[str, int]:
    """The zones that are known."""
    edited = {z: rs for tag, z in ZONES.items() if (rs := value_at(edits, tag)) is not None}
    overall, covered = value_at(edits, "rs"), worn_on(name)
    if listed := listed_armour(name):
        if overall is not None and covered == HEAD:
            edited.setdefault("head", overall)
        elif overall is not None and not edited:
            unused = Text("{piece}: its edited RS {rs} has no zones", piece=name, rs=overall)
            remarks.ask(unused, ("armour",))
        if taken := {z: rs for z, rs in listed.zones.items() if rs and z not in edited}:
            remarks.tell(_from_list(name, "RS", _by_zone(taken)))
        return listed.zones | edited
    if edited:
        if missing := [tag for tag, z in ZONES.items() if z in covered and z not in edited]:
            remarks.ask(_lacking(f"RS ({', '.join(missing)})", name), ("armour",))
        return edited
    if overall is None:
        return {}
    spread = dict.fromkeys(covered, overall)
    remarks.ask(
        Text(
            "{piece}: the file gives no zones, so its RS counts as {zones} (reading)",
            piece=name,
            zones=_by_zone(spread),
        ),
        ("armour",),
    )
    return spread


def _burden(name: str, edits: Element, remarks: Remarks) -> int | None:
    if (edited := value_at(edits, "gesbe")) is not None or not (listed := listed_armour(name)):
        return edited
    remarks.tell(_from_list(name, "BE", listed.encumbrance))
    return listed.encumbrance


def _by_zone(protection: dict[str, int]) -> tuple[Text, ...]:
    labels = Armour.keys
    return tuple(Text("{zone} {rs}", zone=labels[z].label, rs=rs) for z, rs in protection.items())


def _from_list(name: str, what: str, figures: Value) -> Text:
    return Text(
        "{piece}: {what} {figures} from Scathe's list (reading: two fan tools agree)",
        piece=name,
        what=what,
        figures=figures,
    )


def _lacking(values: str, *pieces: str) -> Text:
    return Text(
        "the file lacks {values} of {pieces}; until you fill that in, they count as 0",
        values=values,
        pieces="; ".join(pieces),
    )
