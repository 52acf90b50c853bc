"""A hero as Helden-Software saves one (`held`): what was bought, with little worked out.

Standard weapons and armour are there by name only. All paths are direct, since an animal that the
hero owns has attributes and advantages of its own further down.
"""

from xml.etree.ElementTree import Element

from scathe import limits
from scathe.errors import excerpt
from scathe.rules import Found
from scathe.systems.hv import helden_keys as keys
from scathe.systems.hv import helden_talents as talents
from scathe.systems.hv.attributes import NAMES
from scathe.systems.hv.equipment import WEAPONS
from scathe.systems.hv.helden_armour import armour
from scathe.systems.hv.helden_items import is_thrown, missile_talent
from scathe.systems.hv.helden_keys import Keys, Remarks, number, skill, value_at
from scathe.systems.hv.helden_weapons import Carried, armament
from scathe.systems.hv.profile import Weapon
from scathe.text import Text

_NOTHING = Element("nothing")
_QUICKENING = ("Kampfreflexe", "Kampfgespür")
_CASTERS = ("Vollzauberer", "Halbzauberer", "Viertelzauberer")
_USED_TO_ARMOUR = "Rüstungsgewöhnung"
_NATURAL_ARMOUR = "Natürlicher Rüstungsschutz"
_ANIMALS = ("Tier", "Wesen")


def saved_hero(hero: Element) -> Found:
    remarks = Remarks()
    sheet, advantages = _Sheet(hero, remarks), _by_name(hero, "vt", "vorteil")
    constitution, strength = sheet.attribute("Konstitution"), sheet.attribute("Körperkraft")
    weapons, worn, shields = sheet.weapons(), sheet.worn(), sheet.shields()
    base: Keys = {"attack": sheet.base("at"), "parry": sheet.base("pa"), "ranged": sheet.base("fk")}
    abilities = _by_name(hero, "sf", "sonderfertigkeit")
    is_caster = any(name.startswith(_CASTERS) for name in advantages)
    values: Keys = {
        "name": sheet.name,
        "constitution": constitution,
        "life": constitution + (strength + 1) // 2 + sheet.attribute("Lebensenergie"),
        "strength": strength,
        "initiative": sheet.base("ini"),
        "ranged": base["ranged"],
        "shield": bool(shields),
        "shield_parry": None if shields else "",
        "parry_base": skill(sheet.base("pa")),
        **talents.talents(sheet.talents),
        "abilities": talents.abilities(abilities),
        **talents.further(
            {short: sheet.known(name) for short, name in NAMES.items()},
            {"AsP": sheet.astral_points() if is_caster else 0, "KaP": sheet.known("Karmaenergie")},
        ),
        **keys.advantages(advantages),
        **armament(weapons, base, sheet.skills("Raufen"), remarks),
        **armour(worn, _natural_armour(advantages.get(_NATURAL_ARMOUR), remarks), remarks),
    }
    if shields:
        lacking = Text("{shield}: the file lacks its PA; please fill it in", shield=shields[0])
        remarks.ask(lacking, ("shield_parry",))
    if weapons or worn:
        remarks.tell(
            Text(
                "AT, PA and FK are those of the talents, before encumbrance, specialisations and "
                "the WM of standard weapons; the computed export has the final values"
            )
        )
    if quick := tuple(name for name in _QUICKENING if name in abilities):
        remarks.tell(Text("INI is the base value; the roll adds {abilities}", abilities=quick))
    if values["encumbrance"] and any(name.startswith(_USED_TO_ARMOUR) for name in abilities):
        remarks.ask(Text("BE is that of the armour, without Rüstungsgewöhnung"), ("encumbrance",))
    if animals := sheet.companions():
        remarks.tell(Text("companions are not taken over: {names}", names=animals))
    return remarks.found(values)


def _natural_armour(advantage: Element | None, remarks: Remarks) -> int:
    points = 0 if advantage is None else number(advantage.get("value"))
    if points is None:
        remarks.ask(keys.lacking(_NATURAL_ARMOUR), ("armour",))
    return points or 0


def _leaves(hero: Element, group: str, tag: str) -> list[Element]:
    """They stand in their group, or before version 5.1.2 directly under the hero."""
    return hero.findall(f"{group}/{tag}") or hero.findall(tag)


def _by_name(hero: Element, group: str, tag: str) -> dict[str, Element]:
    return {leaf.get("name", "").strip(): leaf for leaf in _leaves(hero, group, tag)}


class _Sheet:
    def __init__(self, hero: Element, remarks: Remarks) -> None:
        self.name, self._remarks = hero.get("name", ""), remarks
        self._attributes = _by_name(hero, "eigenschaften", "eigenschaft")
        self._fighting = _by_name(hero, "kampf", "kampfwerte")
        learnt = _by_name(hero, "talentliste", "talent")
        self.talents = {name: number(leaf.get("value")) for name, leaf in learnt.items()}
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

    def known(self, name: str) -> int | None:
        """As `attribute`, for one that the hero can do without."""
        leaf = self._attributes.get(name, _NOTHING)
        value, modifier = number(leaf.get("value")), number(leaf.get("mod", "0"))
        return None if value is None or modifier is None else value + modifier

    def astral_points(self) -> int | None:
        """Half of MU, IN and CH, rounded up, and what was added to that (reading)."""
        *base, added = map(self.known, ("Mut", "Intuition", "Charisma", "Astralenergie"))
        if added is None or None in base:
            return None
        return (sum(filter(None, base)) + 1) // 2 + added

    def base(self, name: str) -> int | None:
        """Here the value is final, and its `mod` is already in it."""
        return number(self._attributes.get(name, _NOTHING).get("value"))

    def skills(self, talent: str | None, weapon: Element = _NOTHING) -> Keys:
        if (values := self._fighting.get(talent or "")) is None:
            return {}
        return {
            "attack": skill(value_at(values, "attacke"), value_at(weapon, "wm", "at")),
            "parry": skill(value_at(values, "parade"), value_at(weapon, "wm", "pa")),
        }

    def _in_use(self, kind: str) -> list[Element]:
        """Of the first set of equipment."""
        return [entry for entry in self._gear if entry.get("name", "").rstrip("0123456789") == kind]

    def _item(self, entry: Element, attribute: str) -> Element:
        """What is in use is named there, and described among the hero's belongings."""
        name = entry.get(attribute, "")
        return self._by_slot.get((name, entry.get("slot", "0")), Element("gegenstand", name=name))

    def shields(self) -> list[str]:
        true_shields = (
            s for s in self._in_use("schild") if s.get("verwendungsArt") != "Paradewaffe"
        )
        return [excerpt(shield.get("schildname", "")) for shield in true_shields]

    def worn(self) -> list[tuple[str, Element]]:
        """Each piece of armour under its standard name, with what was edited."""
        items = [self._item(entry, "ruestungsname") for entry in self._in_use("ruestung")]
        return [(item.get("name", ""), _edits(item, "Rüstung")) for item in items]

    def companions(self) -> tuple[str, ...]:
        animals = [item for item in self._items if any(part.tag in _ANIMALS for part in item)]
        return tuple(excerpt(_shown_name(animal)) for animal in animals[: limits.LIST_LENGTH])

    def weapons(self) -> list[Carried]:
        """Those in use, each kind once; or if none is, those that the hero owns with numbers."""
        found = [
            read(self._item(entry, "waffenname"), entry.get("talent"))
            for kind, read in (("nkwaffe", self._melee), ("fkwaffe", self._missile))
            for entry in self._in_use(kind)
        ]
        if not found:
            owned = [i for i in self._items if i.find("Nahkampfwaffe/trefferpunkte") is not None]
            keys.check_count(owned)
            found = [self._melee(item, None) for item in owned]
        return [weapon for index, weapon in enumerate(found) if weapon not in found[:index]]

    def _melee(self, item: Element, talent: str | None) -> Carried:
        edits = _edits(item, "Nahkampfwaffe")
        talent = talent or _talent(edits)
        values = {"name": _shown_name(item), "damage": _damage(edits), **self.skills(talent, edits)}
        return Carried(values | {"strength_bonus": self._strength_bonus(item, edits)}, talent)

    def _strength_bonus(self, item: Element, edits: Element) -> str | None:
        """A weapon whose TP alone were edited keeps the TP/KK of its kind."""
        threshold, step = value_at(edits, "tpkk", "kk"), value_at(edits, "tpkk", "schrittweite")
        if threshold and step:
            return f"{threshold}/{step}"
        if not _damage(edits):
            return None
        name, kind = excerpt(_shown_name(item)), Weapon.look_up(excerpt(item.get("name", "")))
        if listed := str(WEAPONS[kind]["strength_bonus"]) if kind else None:
            remark = Text(
                "{weapon}: TP/KK {rule} from Scathe's list (house)", weapon=name, rule=listed
            )
        else:
            remark = Text("{weapon}: the file lacks its TP/KK, so KK adds nothing", weapon=name)
        self._remarks.ask(remark, ("weapons", name, "strength_bonus"))
        return listed or None

    def _missile(self, item: Element, talent: str | None) -> Carried:
        name, edits = _shown_name(item), _edits(item, "Fernkampfwaffe")
        talent = talent or _talent(edits)
        if not talent and (talent := missile_talent(excerpt(item.get("name", "")))):
            self._remarks.tell(
                Text(
                    "{weapon}: the file names no talent; by its kind it is {talent} (reading)",
                    weapon=excerpt(name),
                    talent=talent,
                )
            )
        points = self.talents.get(talent)
        ranged = None if points is None else skill(self.base("fk"), points)
        values: Keys = {"name": name, "damage": _damage(edits), "missile": True, "ranged": ranged}
        values["thrown"] = is_thrown(talent) or None
        return Carried(values, talent)


def _edits(item: Element, kind: str) -> Element:
    """Of an item's numbers, only those that were changed are in the file."""
    return next(item.iterfind(kind), _NOTHING)


def _shown_name(item: Element) -> str:
    renamed = next(item.iterfind("modallgemein/name"), _NOTHING)
    return renamed.get("value") or item.get("name", "")


def _talent(weapon: Element) -> str:
    return next(weapon.iterfind("talente"), _NOTHING).get("kampftalent", "")


def _damage(weapon: Element) -> str | None:
    count, sides, constant = (value_at(weapon, "trefferpunkte", at) for at in ("mul", "w", "sum"))
    return f"{count}W{sides}{constant or 0:+}" if count and sides else None
