"""A hero as Helden-Software saves one (`held`): what was bought, with little worked out.

Standard weapons and armour are there by name only. All paths are direct, since an animal that the
hero owns has attributes and advantages of its own further down.
"""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from scathe.errors import excerpt
from scathe.rules import Found
from scathe.systems.hv import helden_keys as keys
from scathe.systems.hv.helden_keys import Keys, number, skill
from scathe.text import Text

_NOTHING = Element("nothing")
_QUICKENING = ("Kampfreflexe", "Kampfgespür")


def saved_hero(hero: Element) -> Found:
    sheet = _Sheet(hero)
    constitution, strength = sheet.attribute("Konstitution"), sheet.attribute("Körperkraft")
    weapons, pieces, shields = sheet.weapons(), sheet.in_use("ruestung"), sheet.shields()
    base: Keys = {"attack": sheet.base("at"), "parry": sheet.base("pa")}
    values: Keys = {
        "name": sheet.name,
        "constitution": constitution,
        "life": constitution + (strength + 1) // 2 + sheet.attribute("Lebensenergie"),
        "strength": strength,
        "initiative": sheet.base("ini"),
        "ranged": sheet.base("fk"),
        "weapons": weapons,
        "shield": bool(shields),
        "shield_parry": None if shields else "",
        **keys.advantages(_by_name(hero, "vt", "vorteil")),
        **keys.fighting_values(weapons, sheet.skills("Raufen") or base),
    }
    worn = [
        (name, sheet.item(name, piece, "Rüstung"))
        for piece in pieces
        for name in [piece.get("ruestungsname", "")]
    ]
    values |= _armour([numbers for _, numbers in worn])
    remarks = [*keys.lacks(values, weapons), *_armour_lacks(worn)]
    if shields:
        remarks.append(
            Text("{shield}: the file lacks its PA; please fill it in", shield=shields[0])
        )
    if weapons or worn:
        remarks.append(
            Text(
                "AT, PA and FK are those of the talents, before encumbrance, specialisations and "
                "the WM of standard weapons; the computed export has the final values"
            )
        )
    if quick := tuple(filter(_by_name(hero, "sf", "sonderfertigkeit").__contains__, _QUICKENING)):
        remarks.append(Text("INI is the base value, without {abilities}", abilities=quick))
    return Found(values, remarks)


def _leaves(hero: Element, group: str, tag: str) -> list[Element]:
    """They stand in their group, or before version 5.1.2 directly under the hero."""
    return hero.findall(f"{group}/{tag}") or hero.findall(tag)


def _by_name(hero: Element, group: str, tag: str) -> dict[str, Element]:
    return {leaf.get("name", "").strip(): leaf for leaf in _leaves(hero, group, tag)}


def _value(parent: Element, path: str, attribute: str = "value") -> int | None:
    found = parent.find(path)
    return None if found is None else number(found.get(attribute))


class _Sheet:
    def __init__(self, hero: Element) -> None:
        self.name = hero.get("name", "")
        self._attributes = _by_name(hero, "eigenschaften", "eigenschaft")
        self._fighting = _by_name(hero, "kampf", "kampfwerte")
        self._talents = _by_name(hero, "talentliste", "talent")
        self._items = _leaves(hero, "gegenstände", "gegenstand")
        self._by_slot = {
            (name, item.get("slot", "0")): item
            for item in self._items
            for name in (_shown_name(item), item.get("name"))
        }
        gear = _leaves(hero, "ausrüstungen", "heldenausruestung")
        gear = [entry for entry in gear if entry.get("name") != "jagtwaffe"]
        first = min((entry.get("set", "0") for entry in gear), default="0")
        self._gear = [entry for entry in gear if entry.get("set", "0") == first]
        keys.check_count(self._gear)

    def attribute(self, name: str) -> int:
        leaf = self._attributes.get(name, _NOTHING)
        parts = leaf.get("value"), leaf.get("mod", "0")
        return sum(keys.needed(part, name, self.name) for part in parts)

    def base(self, name: str) -> int | None:
        """Here the value is final, and its `mod` is already in it."""
        return number(self._attributes.get(name, _NOTHING).get("value"))

    def skills(self, talent: str | None, weapon: Element = _NOTHING) -> Keys:
        if (values := self._fighting.get(talent or "")) is None:
            return {}
        return {
            "attack": skill(_value(values, "attacke"), _value(weapon, "wm", "at")),
            "parry": skill(_value(values, "parade"), _value(weapon, "wm", "pa")),
        }

    def in_use(self, kind: str) -> list[Element]:
        """Of the first set of equipment."""
        return [entry for entry in self._gear if entry.get("name", "").rstrip("0123456789") == kind]

    def item(self, name: str, entry: Element, kind: str) -> Element:
        """The numbers of an item, which are there only if it was edited."""
        item = self._by_slot.get((name, entry.get("slot", "0")), _NOTHING)
        return next(item.iterfind(kind), _NOTHING)

    def shields(self) -> list[str]:
        true_shields = (
            s for s in self.in_use("schild") if s.get("verwendungsArt") != "Paradewaffe"
        )
        return [excerpt(shield.get("schildname", "")) for shield in true_shields]

    def weapons(self) -> list[Keys]:
        """Those in use, each kind once; or if none is, those that the hero owns with numbers."""
        found = [
            *map(self._melee, self.in_use("nkwaffe")),
            *map(self._missile, self.in_use("fkwaffe")),
        ]
        found = found or [
            self._armed(_shown_name(item), weapon, None)
            for item in self._items
            for weapon in item.iterfind("Nahkampfwaffe[trefferpunkte]")
        ]
        keys.check_count(found)
        return [weapon for index, weapon in enumerate(found) if weapon not in found[:index]]

    def _melee(self, entry: Element) -> Keys:
        name = entry.get("waffenname", "")
        weapon = self.item(name, entry, "Nahkampfwaffe")
        return self._armed(self._called(name, entry), weapon, entry.get("talent"))

    def _armed(self, name: str, weapon: Element, talent: str | None) -> Keys:
        threshold, step = _value(weapon, "tpkk", "kk"), _value(weapon, "tpkk", "schrittweite")
        return {
            "name": name,
            "damage": _damage(weapon),
            "strength_bonus": f"{threshold}/{step}" if threshold and step else None,
            **self.skills(talent or _talent(weapon), weapon),
        }

    def _missile(self, entry: Element) -> Keys:
        name = entry.get("waffenname", "")
        weapon = self.item(name, entry, "Fernkampfwaffe")
        talent = self._talents.get(entry.get("talent") or _talent(weapon), _NOTHING)
        points, base = number(talent.get("value")), self.base("fk")
        return {
            "name": self._called(name, entry),
            "damage": _damage(weapon),
            "missile": True,
            "ranged": None if points is None else skill(base, points),
        }

    def _called(self, name: str, entry: Element) -> str:
        return _shown_name(self._by_slot.get((name, entry.get("slot", "0")), _NOTHING)) or name


def _shown_name(item: Element) -> str:
    renamed = next(item.iterfind("modallgemein/name"), _NOTHING)
    return renamed.get("value") or item.get("name", "")


def _talent(weapon: Element) -> str:
    return next(weapon.iterfind("talente"), _NOTHING).get("kampftalent", "")


def _damage(weapon: Element) -> str | None:
    count, sides, constant = (_value(weapon, "trefferpunkte", at) for at in ("mul", "w", "sum"))
    return f"{count}W{sides}{constant or 0:+}" if count and sides else None


def _protection(piece: Element) -> dict[str, int]:
    """By zone, or else the one value for all."""
    zones = {zone: _value(piece, tag) for tag, zone in keys.ZONES.items()}
    if any(value is not None for value in zones.values()):
        return {zone: value or 0 for zone, value in zones.items()}
    overall = _value(piece, "rs")
    return {} if overall is None else dict.fromkeys(zones, overall)


def _armour(pieces: Sequence[Element]) -> Keys:
    """The sums over the pieces that have numbers. With none worn, they are 0."""
    if not pieces:
        return {"armour": 0, "encumbrance": 0}
    known = list(filter(None, map(_protection, pieces)))
    burdens = [burden for piece in pieces if (burden := _value(piece, "gesamtbe")) is not None]
    zones = {zone: sum(piece[zone] for piece in known) for zone in keys.ZONES.values()}
    return {"armour": zones if known else None, "encumbrance": sum(burdens) if burdens else None}


def _armour_lacks(worn: Sequence[tuple[str, Element]]) -> Iterator[Text]:
    without = {
        "RS": [name for name, piece in worn if not _protection(piece)],
        "BE": [name for name, piece in worn if _value(piece, "gesamtbe") is None],
    }
    if without["RS"] == without["BE"]:
        without = {"RS, BE": without["RS"]}
    for values, names in without.items():
        if names:
            yield Text(
                "the file lacks {values} of {pieces}; until you fill that in, they count as 0",
                values=values,
                pieces="; ".join(map(excerpt, names)),
            )
