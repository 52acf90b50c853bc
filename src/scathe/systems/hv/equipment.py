"""A small list of weapons, so that a name is enough in a roster. Its numbers are house values."""

import re
from collections.abc import Mapping

from scathe import limits
from scathe.errors import unknown
from scathe.text import Text, spellings

_BARE_HANDS = {"non_lethal": True, "natural": True}
_TWO_HANDED = {"two_handed": True}
_BOW = {"missile": True, "two_handed": True}

# (names, damage, TP/KK, traits)
_WEAPONS: tuple[tuple[tuple[str, ...], str, str, Mapping[str, bool]], ...] = (
    (("Fists", "Fäuste", "Faust", "Raufen", "waffenlos", "poings"), "1W6", "10/3", _BARE_HANDS),
    (("Dagger", "Dolch", "dague"), "1W6+1", "12/5", {}),
    (("Club", "Keule", "gourdin"), "1W6+2", "11/3", {}),
    (("Short sword", "Kurzschwert", "épée courte"), "1W6+2", "11/4", {}),
    (("Sabre", "Säbel", "saber"), "1W6+3", "12/4", {}),
    (("Sword", "Schwert", "Langschwert", "long sword", "épée"), "1W6+4", "11/4", {}),
    (("Mace", "Streitkolben", "masse"), "1W6+4", "11/3", {}),
    (("Battle axe", "Streitaxt", "hache"), "1W6+4", "13/2", {}),
    (("Staff", "Kampfstab", "bâton"), "1W6+1", "12/4", _TWO_HANDED),
    (("Spear", "Speer", "lance"), "1W6+5", "12/4", _TWO_HANDED),
    (("Greatsword", "Zweihänder", "espadon"), "2W6+4", "12/3", _TWO_HANDED),
    (("Short bow", "Kurzbogen", "arc court"), "1W6+4", "", _BOW),
    (("Longbow", "Langbogen", "arc long"), "1W6+6", "", _BOW),
    (("Crossbow", "Leichte Armbrust", "Armbrust", "arbalète"), "1W6+6", "", _BOW),
)
_BY_SPELLING = {
    spelling: {"damage": damage, "strength_bonus": bonus, **traits}
    for names, damage, bonus, traits in _WEAPONS
    for name in names
    for spelling in spellings(name)
}
_DICE = re.compile(
    r"(?<![^\s(])(?:\d+\s*)?[wd](?![^\W\d]|['’])", re.IGNORECASE
)  # where a code begins


def listed(name: str) -> Mapping[str, object]:
    """The keys of the listed weapon of that name; none, if there is no such weapon."""
    return next((_BY_SPELLING[form] for form in spellings(name) if form in _BY_SPELLING), {})


def short_weapon(raw: object) -> Mapping[str, object]:
    """A name from the list, a damage code, or any name before a code: `Rondrakamm (2W+2)`."""
    words = str(raw).strip()
    if listed(words):
        return {"name": words}
    if len(words) <= limits.NAME_LENGTH and (dice := _DICE.search(words)):
        name, damage = words[: dice.start()].rstrip(), words[dice.start() :]
        if name.endswith("("):
            name, damage = name[:-1], damage.removesuffix(")")
        return {"name": name.rstrip(" :,") or None, "damage": damage}
    if any(map(str.isdigit, words)):
        return {"damage": words}
    raise unknown(Text("weapon"), words, [name for names, *_ in _WEAPONS for name in names])
