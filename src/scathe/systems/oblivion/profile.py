"""What a roster says of a fighter: attributes, skills, weapons, armour and shield."""

from collections.abc import Mapping
from functools import cached_property

from scathe.dice import HOUSE, WRITTEN, Term, check_dice
from scathe.errors import BadInput
from scathe.rules import (
    Abilities,
    Choice,
    Code,
    Equipment,
    Flag,
    OneOf,
    Part,
    Parts,
    SomeOf,
    Whole,
)
from scathe.systems.oblivion.equipment import SHIELDS, SWORD, UNARMED, WEAPONS
from scathe.systems.oblivion.notation import parse_damage
from scathe.text import Text

STRENGTH = Choice("strength", "Strength", "ST", "Stärke", "force")
AGILITY = Choice("agility", "Agility", "BE", "Beweglichkeit", "agilité")
DEXTERITY = Choice("dexterity", "Dexterity", "GE", "Geschicklichkeit", "Geschick", "dextérité")
ATTENTION = Choice("attention", "Attention", "AU", "Aufmerksamkeit")
PARRY = Choice("parry", "Parry", "Parade", "parieren", "PA", "parer")
DODGE = Choice("dodge", "Dodge", "Ausweichen", "esquive", "esquiver")
NO_DEFENCE = Choice("none", "No defence", "keine", "keine Abwehr", "aucune", "aucune défense")


class Weapon(Equipment):
    listed = WEAPONS
    damage = Code(
        "Damage", "Schaden", "Schadenscode", "dégâts", read=parse_damage, example="[St-1]M"
    )
    reach = Whole(
        "Reach", "Reichweite", "RW", "allonge", least=0, most=20, default=1,
        help=Text("0 for daggers, 1 for most weapons, 2 for spears and greatswords."),
    )  # fmt: skip
    two_handed = Flag("Two-handed", "zweihändig", "Zweihand", "à deux mains")
    ranged = Flag("Ranged weapon", "Fernkampf", "Fernkampfwaffe", "à distance")
    reload = Whole(
        "Reloading", "Nachladen", "rechargement", least=0, most=100, default=0,
        help=Text("The simple actions that it takes."),
    )  # fmt: skip
    mental = Flag("Does mental damage", "geistig", "stun", "Betäubung")
    off_hand = Flag(
        "In the wrong hand", "Nebenhand", "falsche Hand", "mauvaise main",
        help=Text("Held beside the first weapon when a fight begins."),
    )  # fmt: skip
    unarmed = Flag("Counts as unarmed", "waffenlos", "mains nues")
    attribute = OneOf(
        "Attribute", "Attribut", "Eigenschaft", among=(STRENGTH, AGILITY, DEXTERITY, ATTENTION),
        help=Text("Rolled in place of Strength in melee, or of Dexterity at range."),
    )  # fmt: skip

    def check(self) -> None:
        self.needs(Text("weapon"), "damage")
        if self.off_hand and self.two_handed:
            raise BadInput("a two-handed weapon cannot be a second weapon").under("off_hand")
        if self.reload and not self.ranged:
            raise BadInput("only a ranged weapon is reloaded").under("reload")

    @property
    def is_light(self) -> bool:
        """Whether it serves for a quick attack, or as one of two weapons."""
        return not (self.two_handed or self.ranged)

    @cached_property
    def has_house_code(self) -> bool:
        """Whether its damage code is ours, and neither the rulebook's nor the group's."""
        item = self.look_up(self.name)
        return (
            item is not None and item is not SWORD and WEAPONS[item]["damage"] == str(self.damage)
        )

    def __str__(self) -> str:
        return self.name or str(self.damage)


def short_weapon(raw: object) -> Mapping[str, object]:
    """A name from the equipment list, or a bare damage code."""
    words = str(raw)
    try:
        parse_damage(words)
    except BadInput:
        if any(letter.isdigit() or letter in "[]+" for letter in words):
            raise
        return {"name": words}
    return {"damage": words}


class Shield(Equipment):
    listed = SHIELDS
    parry = Whole("Dice to parry", "Parade", "PA", least=0, most=50, default=0)
    missile_parry = Whole(
        "Dice to parry missiles", "Fernkampfparade", "parade à distance",
        least=-50, most=50, default=0,
    )  # fmt: skip
    attack = Whole("Penalty to attacks", "Angriff", "AT", "attaque", default=0)
    initiative = Whole("Penalty to initiative", "INI", default=0)

    def check(self) -> None:
        if self.name:
            self.needs(Text("shield"), "parry", "missile_parry", "attack", "initiative")

    @cached_property
    def _has_house_values(self) -> bool:
        return self.look_up(self.name) is not None and self == Shield(name=self.name)

    def term(self, amount: int) -> Term:
        return Term(Text("shield"), amount, HOUSE if self._has_house_values else WRITTEN)


def _short_shield(raw: object) -> Mapping[str, object]:
    """A name from the equipment list, or bare dice to parry."""
    return {"name" if any(map(str.isalpha, str(raw))) else "parry": raw}


FISTS = Weapon(name=UNARMED.name)

# The values that can add up in one pool; of those in a tuple, the highest.
_ATTRIBUTE = ("strength", "agility", "dexterity", "attention")
_POOLS = (
    (("constitution",), ("constitution",)),
    (("agility",), ("attention",)),
    (_ATTRIBUTE, ("melee",), ("riding",)),
    (_ATTRIBUTE, ("ranged",)),
    (("dexterity",), ("tricks",)),
    (("attention",), ("medicine", "perception")),
)


class Profile(Abilities):
    strength = Whole("Strength", "ST", "Stärke", "force", least=0)
    agility = Whole("Agility", "BE", "Beweglichkeit", "agilité", least=0)
    dexterity = Whole("Dexterity", "GE", "Geschicklichkeit", "Geschick", "dextérité", least=0)
    constitution = Whole("Constitution", "KO", "Konstitution", least=0)
    attention = Whole("Attention", "AU", "Aufmerksamkeit", least=0)
    willpower = Whole("Willpower", "WK", "WI", "Willenskraft", "volonté", least=0)
    melee = Whole("Melee", "Nahkampf", "NK", "mêlée", least=0)
    ranged = Whole("Ranged combat", "Fernkampf", "FK", "tir", least=0)
    armour = Whole(
        "Armour", "armor", "RS", "Rüstung", "Rüstungsschutz", "Panzerung", "armure",
        least=0, default=0, help=Text("From 1 for light leather to 5 for plate."),
    )  # fmt: skip
    weapons = Parts(
        "Weapons", "weapon", "Waffe", "Waffen", "arme", "armes",
        of=Weapon, short=short_weapon, default=(),
        help=Text("The first is in hand when a fight begins."),
    )  # fmt: skip
    shield = Part("Shield", "Schild", "bouclier", of=Shield, short=_short_shield)
    defence = OneOf(
        "Usual defence", "defense", "Abwehr", "Verteidigung", among=(PARRY, DODGE),
        help=Text("If left out, the one with more successes to expect."),
    )  # fmt: skip
    tricks = Whole("Tricks", "Schmutzige Tricks", "ruses", least=0, default=0)
    medicine = Whole("Medicine", "Heilkunde", "healing", "médecine", least=0, default=0)
    perception = Whole("Perception", "Wahrnehmung", least=0, default=0)
    riding = Whole("Riding", "Reiten", "équitation", least=0, default=0)
    mounted = Flag("Mounted", "beritten", "zu Pferd", "à cheval")
    ambidextrous = Flag("Ambidextrous", "beidhändig", "ambidextre")
    berserker = Flag("Berserker", help=Text("Keeps Strength where the combat value is an average."))
    style = SomeOf(
        "Melee style", "Stil", "Kampfstil", among=(DEXTERITY, AGILITY, STRENGTH), default=(),
        help=Text("The two attributes of an averaged combat value; if left out, the best two."),
    )  # fmt: skip
    ranged_style = SomeOf(
        "Ranged style", "Fernkampfstil", "style de tir",
        among=(DEXTERITY, STRENGTH, ATTENTION), default=(),
        help=Text("The two attributes of an averaged combat value; if left out, the best two."),
    )  # fmt: skip
    speed = Whole(
        "Speed", "Geschwindigkeit", "GS", "vitesse", least=0,
        help=Text("Metres in one move; if left out, Agility."),
    )  # fmt: skip
    initiative_bonus = Whole("Bonus to initiative", "INI-Bonus", "bonus d'initiative", default=0)
    simple_actions = Whole(
        "Simple actions", "einfache Aktionen", "actions simples", least=2, most=20, default=2
    )
    free_actions = Whole(
        "Free actions", "freie Aktionen", "actions libres", least=0, most=20, default=1
    )

    def check(self) -> None:
        for name in ("style", "ranged_style"):
            if len(getattr(self, name)) not in (0, 2):
                raise BadInput("a style names exactly two attributes").under(name)
        values = vars(self)
        for pool in _POOLS:
            parts = [max((values.get(name, 0), name) for name in names) for names in pool]
            try:
                check_dice(sum(amount for amount, _ in parts))
            except BadInput as fault:
                raise fault.under(max(parts)[1]) from None

    @cached_property
    def arsenal(self) -> Mapping[str, Weapon]:
        """The weapons by name, namesakes numbered, and bare hands last."""
        has_fists = any(weapon.unarmed for weapon in self.weapons)
        return Weapon.arsenal(self.weapons, () if has_fists else (FISTS,))

    @cached_property
    def fists(self) -> str:
        """The name under which the fighter strikes with bare hands."""
        unarmed = (name for name, weapon in self.arsenal.items() if weapon.unarmed)
        return next(unarmed, None) or Weapon.meant(FISTS.name, self.arsenal) or FISTS.name

    @cached_property
    def first_hands(self) -> tuple[str, str]:
        """What the good hand and the wrong hand hold when a fight begins."""
        (first, weapon), *others = self.arsenal.items()
        beside = (name for name, other in others if other.off_hand and not weapon.two_handed)
        return first, next(beside, "")

    @property
    def metres(self) -> int:
        """How far one move goes."""
        return self.speed if self.has("speed") else self.agility
