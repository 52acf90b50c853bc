"""Helden-Software's words as roster keys, the same in all its kinds of file."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress

from scathe import limits
from scathe.errors import BadInput, excerpt
from scathe.rules import parse_whole
from scathe.systems.hv.equipment import WEAPONS
from scathe.systems.hv.profile import Weapon
from scathe.text import Text

Keys = dict[str, object]

# The back has no place on the table of hit zones.
ZONES = {
    "kopf": "head",
    "brust": "chest",
    "bauch": "belly",
    "rechterarm": "sword_arm",
    "linkerarm": "shield_arm",
    "rechtesbein": "right_leg",
    "linkesbein": "left_leg",
}
_ADVANTAGES = {"iron": "Eisern", "brittle": "Glasknochen", "tough": "Zäher Hund"}


def advantages(names: Collection[str]) -> Keys:
    """All are always given, so that importing again takes away what was lost."""
    return {key: word in names for key, word in _ADVANTAGES.items()} | {"threshold_modifier": ""}


def number(words: str | None) -> int | None:
    """None for a blank or a `*`."""
    with suppress(BadInput):
        return parse_whole(words, -(10**9), 10**9)  # the key that gets it holds it to the limit
    return None


def needed(words: str | None, what: str, hero: str) -> int:
    if words is None:
        raise BadInput("a value is needed").at(excerpt(hero) or "?", what)
    try:
        return parse_whole(words)
    except BadInput as fault:
        raise fault.at(excerpt(hero) or "?", what) from None


def skill(value: int | None, modifier: int | None = 0) -> int | None:
    """An AT, PA or FK. The program lets them fall below 0, where a roll fares as at 0."""
    return None if value is None else max(0, value + (modifier or 0))


def check_count(things: Sequence[object]) -> None:
    if len(things) > limits.LIST_LENGTH:
        raise BadInput("past the limit of {limit} items in a list", limit=limits.LIST_LENGTH)


def fighting_values(weapons: Sequence[Keys], unarmed: Keys) -> Keys:
    """The hero's own AT and PA: with the first weapon that has them, or else with bare hands."""
    source = next((weapon for weapon in weapons if weapon.get("attack") is not None), unarmed)
    return {key: source.get(key) for key in ("attack", "parry")}


def lacks(values: Mapping[str, object], weapons: Sequence[Keys]) -> Iterator[Text]:
    """What the game master must supply."""
    own = {"initiative": "INI", "attack": "AT", "parry": "PA"}
    if missing := tuple(word for key, word in own.items() if values.get(key) is None):
        yield Text("the file lacks {values}; please fill that in", values=missing)
    if not weapons:
        yield Text("the file has no weapon in use, so the hero fights with bare hands")
    for weapon in weapons:
        name = excerpt(weapon["name"])
        wanted = {"ranged": "FK"} if weapon.get("missile") else {"attack": "AT", "parry": "PA"}
        if not weapon.get("damage") and (item := Weapon.look_up(name)):
            yield Text(
                "{weapon}: the file lacks its TP; until you fill them in, Scathe's list gives "
                "{damage} (house)",
                weapon=name,
                damage=str(WEAPONS[item]["damage"]),
            )
        elif not weapon.get("damage"):
            yield Text("{weapon}: the file lacks its TP; please fill them in", weapon=name)
        if missing := tuple(word for key, word in wanted.items() if weapon.get(key) is None):
            yield Text(
                "{weapon}: the file lacks its {values}; until you fill that in, the hero's own "
                "value counts",
                weapon=name,
                values=missing,
            )
