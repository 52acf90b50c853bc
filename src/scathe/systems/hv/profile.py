"""What is written on a hero's sheet: attributes, weapons and armour."""

import re
from collections.abc import Mapping
from functools import cache, cached_property
from itertools import accumulate
from typing import Any

from msgspec import Struct

from scathe import limits
from scathe.dice import Formula, parse_formula
from scathe.errors import BadInput, excerpt
from scathe.rules import (
    Abilities,
    Choice,
    Code,
    Equipment,
    Figures,
    Flag,
    OneOf,
    Part,
    Parts,
    Record,
    SomeOf,
    Whole,
)
from scathe.systems.hv import calculation, traits
from scathe.systems.hv.body import BODIES, HUMAN
from scathe.systems.hv.equipment import WEAPONS
from scathe.systems.hv.talents import Talents, values_in
from scathe.text import Text, spellings, typed

_UNIT = re.compile(r"(TP ?)?\(A\)$|TP$", re.IGNORECASE)
_DICE = re.compile(  # their start
    r"(?<![^\s(])(?:\d+\s*\+\s*)?(?:\d+\s*)?[wd](?![^\W\d]|['’])", re.IGNORECASE
)
_WITH_DICE = re.compile(r"[0-9+-]*[wd][0-9+-]*", re.IGNORECASE)
_IF_IT_DIFFERS = Text("If it differs from the fighter's own.")
_least_life = cache(calculation.least_life)  # a large roster asks for the same few KO many times


class StrengthBonus(Struct, frozen=True):
    """TP/KK: one point of damage for each full `step` of strength above or below `threshold`."""

    threshold: int
    step: int

    def __str__(self) -> str:
        return f"{self.threshold}/{self.step}"

    def at(self, strength: int) -> int:
        steps = abs(strength - self.threshold) // self.step
        return steps if strength > self.threshold else -steps


def parse_strength_bonus(words: str) -> StrengthBonus:
    match = re.fullmatch(r"([0-9]{1,9})/([0-9]{1,9})", typed(words))
    if not match or not int(match[2]):
        raise BadInput("“{found}” is not a TP/KK; write it like 11/4", found=excerpt(words))
    if max(map(int, match.groups())) > limits.NUMBER:
        raise BadInput("past the limit of {limit} for a number", limit=limits.NUMBER)
    return StrengthBonus(int(match[1]), int(match[2]))


def _parse_damage(words: str) -> Formula:
    """`1W+4`, with or without `TP` or `TP(A)` after it."""
    return parse_formula(_UNIT.sub("", words))


class Initiative(Whole):
    """Stat blocks print it with its dice: `10+1W6`, `W6+10` or `6+2W6`."""

    implies = ("initiative_dice",)

    def parse(self, raw: object) -> int:
        rolled = self.formula(raw)
        return super().parse(rolled.constant if rolled else raw)

    @staticmethod
    def formula(raw: object) -> Formula | None:
        if not isinstance(raw, str) or not _WITH_DICE.fullmatch(typed(raw[: limits.NAME_LENGTH])):
            return None
        if (formula := parse_formula(raw)).sides != 6:
            raise BadInput("initiative is rolled with W6, not “{found}”", found=excerpt(raw))
        return formula


class Ranges(Figures):
    """Five rising numbers, as the books print them: `5/15/25/40/60`."""

    def __init__(self, label: str, *aliases: str, help: Text) -> None:
        super().__init__(label, *aliases, least=0, rising=True, help=help)
        self.count = len(traits.BANDS)

    def parse(self, raw: object) -> tuple[int, ...]:
        return super().parse(raw.replace("/", " ") if isinstance(raw, str) else raw)


class Weapon(Equipment):
    listed = WEAPONS
    damage = Code[Formula](
        "Damage", "TP", "Trefferpunkte", "Schaden", "dégâts", "PI",
        read=_parse_damage, example="1W6+4",
    )  # fmt: skip
    attack = Whole(
        "Attack (AT)", "AT", "Attacke", "attaque", least=0,
        help=Text("With this weapon, if it differs from the fighter's own."),
    )  # fmt: skip
    parry = Whole(
        "Parry (PA)", "PA", "Parade", "PRD", least=0,
        help=Text("With this weapon, if it differs from the fighter's own."),
    )  # fmt: skip
    strength_bonus = Code[StrengthBonus](
        "TP/KK", "TP/KK", read=parse_strength_bonus, example="11/4",
        help=Text("Leave it out if the damage already includes strength."),
    )  # fmt: skip
    ranged = Whole(
        "Ranged (FK)", "FK", "Fernkampf", "tir", least=0,
        help=Text("A weapon with this value is shot or thrown."),
    )  # fmt: skip
    missile = Flag("Shot or thrown", "Fernwaffe", "Fernkampfwaffe", "projectile")
    two_handed = Flag("Two-handed", "zweihändig", "à deux mains")
    non_lethal = Flag("Non-lethal, TP(A)", "TP(A)", "nichttödlich", "non létal")
    natural = Flag(
        "Natural weapon", "natürlich", "naturelle",
        help=Text("Fists, teeth or claws: never dropped or destroyed."),
    )  # fmt: skip
    reach = OneOf("Distance class (DK)", "DK", "allonge", among=traits.DISTANCES, default="N")
    improvised = Flag("Improvised", "improvisiert", "improvisée")
    thrown = Flag("Thrown", "Wurfwaffe", "de jet")
    reload = Whole("Actions to reload", "Ladezeit", "rechargement", least=0, default=0)
    ranges = Ranges(
        "Range bands", "Reichweite", "Reichweiten", "portées",
        help=Text("Where each of the five ends, in Schritt: 5/15/25/40/60."),
    )  # fmt: skip

    @classmethod
    def _read(cls, written: Mapping[str, object]) -> dict[str, object]:
        """A damage that ends in `(A)` is non-lethal."""
        damages = (str(raw) for word, raw in written.items() if cls.find(word) is cls.damage)
        if any(damage.strip().upper().endswith("(A)") for damage in damages):
            return super()._read(written) | {"non_lethal": True}
        return super()._read(written)

    @staticmethod
    def from_list(values: dict[str, object], given: dict[str, object]) -> dict[str, object]:
        """None is written in: a hero file may yet bring the true ones. See `complete`."""
        return {}

    def __str__(self) -> str:
        return self.name or str(self.damage)

    def check(self) -> None:
        if not self.name and not self.has("damage"):
            raise BadInput("a weapon needs a name or a damage")

    @cached_property
    def is_listed(self) -> bool:
        """Whether its damage comes from the equipment list."""
        return not self.has("damage") and self.look_up(self.name) is not None

    @cached_property
    def complete(self) -> "Weapon":
        """With what the equipment list adds. A damage of its own gets no TP/KK from there."""
        item = self.look_up(self.name)
        added = dict(WEAPONS[item]) if item else {}
        if not self.is_listed:
            added.pop("strength_bonus", None)
        return Weapon(**added | self.plain()) if added else self

    @cached_property
    def is_missile(self) -> bool:
        return self.complete.missile or self.thrown or self.has("ranged")


def short_weapon(raw: object) -> Mapping[str, object]:
    """A name from the list, a damage code, or any name before a code: `Rondrakamm (2W+2)`."""
    words = str(raw).strip()
    if Weapon.look_up(words):
        return {"name": words}
    if len(words) <= limits.NAME_LENGTH and (dice := _DICE.search(words)):
        name, damage = words[: dice.start()].rstrip(), words[dice.start() :]
        if name.endswith("("):
            name, damage = name[:-1], damage.removesuffix(")")
        return {"name": name.rstrip(" :,") or None, "damage": damage}
    if any(map(str.isdigit, words)):
        return {"damage": words}
    raise Weapon.unlisted(Text("weapon"), words)


FISTS = Weapon(name="Fists")


class Armour(Record):
    """RS by zone. A zone that is left out takes `arms` or `legs`, and else `all`."""

    all = Whole("All zones", "gesamt", "alle", "RS", "partout", least=0, default=0)
    head = Whole("Head", "Kopf", "tête", least=0)
    chest = Whole("Chest", "Brust", "torse", "poitrine", least=0)
    belly = Whole("Belly", "Bauch", "ventre", least=0)
    arms = Whole("Arms", "Arme", "bras", least=0)
    legs = Whole("Legs", "Beine", "jambes", least=0)
    sword_arm = Whole("Sword arm", "Schwertarm", "right arm", "rechter Arm", "bras droit", least=0)
    shield_arm = Whole("Shield arm", "Schildarm", "left arm", "linker Arm", "bras gauche", least=0)
    right_leg = Whole("Right leg", "rechtes Bein", "jambe droite", least=0)
    left_leg = Whole("Left leg", "linkes Bein", "jambe gauche", least=0)

    def at(self, zone: str) -> int:
        pair = zone.rpartition("_")[2] + "s"
        armour: int = getattr(self, next(filter(self.has, (zone, pair)), "all"))
        return armour


class Profile(Abilities):
    constitution = Whole(
        "Constitution (KO)", "KO", "Konstitution", "CN",
        least=1, most=calculation.MOST_CONSTITUTION, required=True,
    )  # fmt: skip
    life = Whole(
        "Life points (LeP)", "LeP", "LE", "LP", "life points", "Lebenspunkte", "Lebensenergie",
        "PV", "points de vie", least=1, required=True,
    )  # fmt: skip
    attack = Whole(
        "Attack (AT)", "AT", "Attacke", "attaque", least=0,
        help=Text("The final value, with weapon and encumbrance."),
    )  # fmt: skip
    parry = Whole(
        "Parry (PA)", "PA", "Parade", "PRD", least=0,
        help=Text("The final value; 0 for one who never parries."),
    )  # fmt: skip
    initiative = Initiative(
        "Initiative (INI)", "INI", "INI-Basis", least=0,
        help=Text("The base value, before the die and encumbrance."),
    )  # fmt: skip
    initiative_dice = Whole("Initiative dice", "INI-Würfel", least=1, most=limits.DICE, default=1)
    weapons = Parts(
        "Weapons", "weapon", "Waffe", "Waffen", "arme", "armes",
        of=Weapon, short=short_weapon, default=(),
        help=Text("The first is in hand when a fight begins."),
    )  # fmt: skip
    armour = Part(
        "Armour (RS)", "armor", "RS", "Rüstung", "Rüstungsschutz", "armure", "PR",
        of=Armour, short=lambda number: {"all": number}, default=0,
        help=Text("One number, or one for each zone."),
    )  # fmt: skip
    encumbrance = Whole(
        "Encumbrance (BE)", "BE", "Behinderung", "encombrement", least=0, default=0,
        help=Text("It lowers the initiative."),
    )  # fmt: skip
    strength = Whole(
        "Strength (KK)", "KK", "Körperkraft", "force", least=0,
        help=Text("For the TP/KK of a weapon."),
    )  # fmt: skip
    threshold_modifier = Whole(
        "Threshold modifier (WS-Mod)", "WS-Mod", "Wundschwellenmodifikator",
        "modificateur de seuil", default=0, help=Text("Eisern +2, Glasknochen -2."),
    )  # fmt: skip
    iron = Flag("Iron (Eisern)", "Eisern", "de fer", help=Text("A WS-Mod of +2."))
    brittle = Flag(
        "Brittle bones (Glasknochen)", "Glasknochen", "os de verre", help=Text("A WS-Mod of -2.")
    )
    tough = Flag("Tough (Zäher Hund)", "Zäher Hund", "zh", "dur à cuire")
    ranged = Whole(
        "Ranged (FK)", "FK", "Fernkampf", "tir", least=0,
        help=Text("For a missile weapon without a value of its own."),
    )  # fmt: skip
    unarmed_attack = Whole("Attack with bare hands", "Raufen-AT", least=0, help=_IF_IT_DIFFERS)
    unarmed_parry = Whole("Parry with bare hands", "Raufen-PA", least=0, help=_IF_IT_DIFFERS)
    shield = Flag("Shield", "Schild", "bouclier", help=Text("It parries missiles too."))
    shield_parry = Whole(
        "Parry with the shield", "Schildparade", "Schild-PA", "parade au bouclier", least=0,
        help=_IF_IT_DIFFERS,
    )  # fmt: skip
    abilities = SomeOf(
        "Combat abilities", "Kampf-SF", "Kampfsonderfertigkeiten",
        among=traits.ABILITIES,
        help=Text("If any are given, a manoeuvre that is not among them is refused."),
    )  # fmt: skip
    parry_base = Whole("Base of the parry", "PA-Basis", least=0, help=Text("For dodging."))
    dodge = Whole(
        "Dodge", "Ausweichen", "AW", "esquive", least=0,
        help=Text("The final value, in place of the base of the parry."),
    )  # fmt: skip
    treat_wounds = Whole(
        "Treat Wounds (TaW)", "Heilkunde Wunden", "soigner les blessures",
        help=Text("The TaW. The test also needs KL, CH and FF among the further attributes."),
    )  # fmt: skip
    talents = Talents(
        "Talents",
        "Talente",
        long=True,
        help=Text("Such as “Klettern 7, Athletik 3”. Each is the skill of an own action so named."),
    )
    speed = Whole("Speed (GS)", "GS", "Geschwindigkeit", "vitesse", least=0, default=8)
    attacks = Whole("Attacks a round", "Attacken", "attaques", least=1, most=8, default=1)
    parries = Whole("Parries a round", "Paraden", "parades", least=0, most=8, default=1)
    size = OneOf("Size class", "Größenklasse", "gabarit", among=traits.SIZES, default="medium")
    body = OneOf("Build", "Körperbau", "morphologie", among=BODIES, default=HUMAN)

    @classmethod
    def _read(cls, written: Mapping[str, object]) -> dict[str, object]:
        """Dice that are written with the initiative say how many are rolled."""
        given = super()._read(written)
        for word, raw in written.items():
            if cls.find(word) is cls.initiative and (rolled := Initiative.formula(raw)):
                given.pop("initiative_dice", None)
                given |= {"initiative_dice": rolled.count} if rolled.count > 1 else {}
        return given

    def check(self) -> None:
        if self._by_traits not in (0, self.ws_mod):
            raise BadInput(
                "Eisern or Glasknochen already sets it to {modifier}", modifier=self._by_traits
            ).under("threshold_modifier")
        check_thresholds(self.constitution, self.ws_mod, "threshold_modifier")
        if self.life < (least := _least_life(self.constitution)):
            raise BadInput(
                "too few for two boxes; KO {constitution} needs at least {least} LeP",
                constitution=self.constitution,
                least=least,
            ).under("life")

    def plain(self, *, defaults: bool = False) -> dict[str, Any]:
        """The default of WS-Mod follows from Eisern and Glasknochen."""
        values = super().plain(defaults=defaults)
        return values | {"threshold_modifier": self.ws_mod} if defaults else values

    @cached_property
    def ws_mod(self) -> int:
        """The threshold modifier that counts, however it is given."""
        return self.threshold_modifier or self._by_traits

    @property
    def _by_traits(self) -> int:
        return self.iron * calculation.IRON + self.brittle * calculation.BRITTLE

    @cached_property
    def rows(self) -> tuple[int, ...]:
        return calculation.rows(self.constitution, self.life, self.tough)

    @cached_property
    def boxes(self) -> int:
        return sum(self.rows)

    @cached_property
    def bearable(self) -> int:
        """The boxes above the dying ones."""
        return sum(self.rows[:-1])

    @cached_property
    def row_ends(self) -> tuple[int, ...]:
        """For each row, the boxes in it and above it."""
        return tuple(accumulate(self.rows))

    def knows(self, ability: Choice) -> bool:
        return self.has("abilities") and ability.name in self.abilities

    def may_try(self, manoeuvre: Choice) -> bool:
        """One whose abilities are not written down may try any (house)."""
        return not (self.has("abilities") and self.abilities) or self.knows(manoeuvre)

    def talent(self, name: str) -> int | None:
        return next((self._talents[form] for form in spellings(name) & self._talents.keys()), None)

    @cached_property
    def _talents(self) -> dict[str, int]:
        return values_in(self.talents) if self.has("talents") else {}

    @cached_property
    def can_dodge(self) -> bool:
        return self.has("dodge") or self.has("parry_base")

    @cached_property
    def has_shield(self) -> bool:
        return self.shield or self.has("shield_parry")

    @cached_property
    def fists(self) -> Weapon:
        given = self.plain()
        return FISTS.but(attack=given.get("unarmed_attack"), parry=given.get("unarmed_parry"))

    @cached_property
    def arsenal(self) -> dict[str, Weapon]:
        """The weapons under names that differ; fists, for one who has none."""
        return Weapon.arsenal(self.weapons or (self.fists,))


def check_thresholds(constitution: int, modifier: int, key: str) -> None:
    if constitution + modifier < 1:
        raise BadInput("KO and WS-Mod must add up to at least 1").under(key)
