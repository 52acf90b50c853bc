"""A hero's weapons as roster keys: their order, bare hands, and what is not known of them."""

from collections.abc import Sequence

from msgspec import Struct

from scathe.errors import excerpt
from scathe.systems.hv.equipment import WEAPONS
from scathe.systems.hv.helden_items import SOMETIMES_TWO_HANDED, is_two_handed
from scathe.systems.hv.helden_keys import Keys, Remarks, check_count
from scathe.systems.hv.profile import Weapon
from scathe.text import Text

_SIDE_ARMS = ("Dolche", "Raufen")
_SKILLS = {"attack": "AT", "parry": "PA", "ranged": "FK"}


class Carried(Struct, frozen=True):
    """A weapon with the values that its file gives, and the talent that it is used with."""

    values: Keys
    talent: str = ""

    @property
    def name(self) -> str:
        return excerpt(self.values["name"])

    @property
    def is_main(self) -> bool:
        return not self.values.get("missile") and self.talent not in _SIDE_ARMS

    @property
    def has_damage(self) -> bool:
        return bool(self.values.get("damage") or Weapon.look_up(self.name))


def armament(carried: Sequence[Carried], base: Keys, unarmed: Keys, remarks: Remarks) -> Keys:
    """The weapons, and the hero's own AT and PA: those of the weapon in hand.

    A weapon whose values are not known is used at the `base` values, never at another weapon's.
    """
    check_count(carried)
    if not carried:
        remarks.ask(
            Text("the file has no weapon in use, so the hero fights with bare hands"), ("weapons",)
        )
    weapons = [_completed(weapon, base, remarks) for weapon in _ordered(carried, remarks)]
    fists = {key: base.get(key) for key in ("attack", "parry")} | _known(unarmed)
    own = next((weapon for weapon in weapons if weapon.get("attack") is not None), fists)
    return {
        "weapons": weapons,
        **{key: own.get(key) for key in fists},
        **{f"unarmed_{key}": value for key, value in fists.items()},
    }


def _known(values: Keys) -> Keys:
    return {key: value for key, value in values.items() if value is not None}


def _ordered(carried: Sequence[Carried], remarks: Remarks) -> Sequence[Carried]:
    """A dagger gives way to a greater weapon, if that can be fought with as it is."""
    main = [weapon for weapon in carried if weapon.is_main]
    if not main or carried[0].is_main:
        return carried
    if first := next((weapon for weapon in main if weapon.has_damage), None):
        return [first, *(weapon for weapon in carried if weapon is not first)]
    remarks.ask(
        Text(
            "{first} is in hand, as the TP of {weapon} are not known",
            first=carried[0].name,
            weapon=main[0].name,
        ),
        ("weapons", main[0].name, "damage"),
    )
    return carried


def _completed(weapon: Carried, base: Keys, remarks: Remarks) -> Keys:
    name, values = weapon.name, dict(weapon.values)
    item = Weapon.look_up(name)
    if not values.get("damage"):
        lacking = Text("{weapon}: the file lacks its TP; please fill them in", weapon=name)
        if item:
            lacking = Text(
                "{weapon}: the file lacks its TP; until you fill them in, Scathe's list gives "
                "{damage} (house)",
                weapon=name,
                damage=str(WEAPONS[item]["damage"]),
            )
        remarks.ask(lacking, ("weapons", name, "damage"))
    wanted = ("ranged",) if values.get("missile") else ("attack", "parry")
    if missing := [key for key in wanted if values.get(key) is None]:
        values |= {key: base.get(key) for key in missing}
        remarks.ask(
            Text(
                "{weapon}: the file lacks its {values}; until you fill that in, the base value "
                "counts",
                weapon=name,
                values=tuple(_SKILLS[key] for key in missing),
            ),
            *(("weapons", name, key) for key in missing),
        )
    if is_two_handed(weapon.talent):
        values["two_handed"] = True
    if weapon.talent in SOMETIMES_TWO_HANDED and not item:
        remarks.ask(
            Text(
                "{weapon}: the file does not say whether it needs two hands; taken as: {answer}",
                weapon=name,
                answer=Text("yes") if values.get("two_handed") else Text("no"),
            ),
            ("weapons", name, "two_handed"),
        )
    return values
