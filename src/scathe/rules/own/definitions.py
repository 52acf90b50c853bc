"""What users write down: counters, attributes, effects and actions of their own."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, TypeVar

from scathe import limits
from scathe.dice import HOUSE, Basis
from scathe.errors import BadInput
from scathe.rules.keys import Choice, Code, Flag, OneOf, Parts, R, Whole, Words
from scathe.rules.own.quantities import (
    TIMES,
    Check,
    Cost,
    Duration,
    Quantity,
    is_keyword,
    parse_check,
    parse_cost,
    parse_duration,
    parse_interval,
    parse_quantity,
    parse_without_dice,
)
from scathe.rules.records import Record
from scathe.text import Text, folded, spellings

WOUNDING, PLAIN, STUNNING = "wounding", "plain", "stunning"
FOE, FRIEND, SELF = "foe", "friend", "self"
FREE, SHORT, FULL = "free", "short", "full"

_KINDS = (
    Choice(WOUNDING, "wounds as a weapon does", "wounds", "Wunden", "blessures"),
    Choice(PLAIN, "strikes no part of the body", "no wounds", "ohne Wunden", "sans blessure"),
    Choice(STUNNING, "stuns or exhausts", "stun", "betäubend", "étourdissant"),
)
_TARGETS = (
    Choice(FOE, "a foe", "foes", "Gegner", "adversaire", "ennemi"),
    Choice(FRIEND, "a friend or oneself", "friends", "ally", "Freund", "Verbündeter", "allié"),
    Choice(SELF, "oneself", "selbst", "soi"),
)
_TIMES = (
    Choice(FULL, "as long as an attack", "voll", "komplex", "complète"),
    Choice(SHORT, "a short action", "simple", "kurz", "einfach", "courte"),
    Choice(FREE, "no time, once a round", "frei", "libre"),
)
_NUMBERED = re.compile(r"(.*?\S)[\s:=]+([+-]?[0-9]+)")


class Named(Record):
    name = Words("Name", "nom", required=True)

    def check(self) -> None:
        if not self.name[:1].isalpha() or re.search(r"[,;=<>]", self.name):
            raise BadInput("a name begins with a letter, and holds none of , ; = < >").under("name")

    def __str__(self) -> str:
        return self.name

    def is_called(self, word: str) -> bool:
        return same_name(self.name, word)


N = TypeVar("N", bound=Named)


@lru_cache(maxsize=4096)
def _forms(word: str) -> frozenset[str]:
    return frozenset(spellings(word) - {""} or {folded(word)})


def same_name(one: str, other: str) -> bool:
    """In any letter case, and with or without accents."""
    return one == other or not _forms(one).isdisjoint(_forms(other))


def called(word: str, among: Iterable[N]) -> N | None:
    return next((one for one in among if one.is_called(word)), None)


class Definitions(Parts[N]):
    """Records under names that differ. `AsP 30` is short for a name and its `number`."""

    def __init__(
        self,
        label: str,
        *aliases: str,
        of: type[N],
        help: Text,
        number: str = "",
        basis: Basis | None = None,
    ) -> None:
        def short(raw: object) -> Mapping[str, object]:
            found = _NUMBERED.fullmatch(str(raw).strip()[: limits.NAME_LENGTH + 1])
            return {"name": found[1], number: found[2]} if found and number else {"name": raw}

        super().__init__(label, *aliases, of=of, short=short, default=(), help=help, basis=basis)

    def parse(self, raw: object) -> tuple[N, ...]:
        if isinstance(raw, str) and raw.strip()[:1] not in "[{":
            raw = raw.replace(",", ";")
        records = super().parse(raw)
        for place, record in enumerate(records):
            if other := called(record.name, records[:place]):
                twice = BadInput("given twice, also as “{other}”", other=other.name)
                raise twice.under("name").under(str(place + 1))
        return records


def _quantity(
    read: Callable[[str], Quantity] = parse_quantity, example: str | Text = "2W6+3"
) -> dict[str, Any]:
    return {"read": read, "example": example}


class Attribute(Named):
    value = Whole("Value", "Wert", "valeur", required=True)

    def check(self) -> None:
        super().check()
        if is_keyword(self.name):
            raise BadInput("“{found}” has another meaning", found=self.name).under("name")


class Counter(Named):
    most = Whole("Maximum", "max", "maximum", least=0, required=True)
    regains = Code[Quantity]("Regains", "Regeneration", "récupère", **_quantity(example="1W6"))
    every = Code[Duration](
        "Every",
        *("alle", "tous les"),
        read=parse_interval,
        example=Text("1 day"),
        default="1 day",
        help=Text("Only an interval in rounds counts in a fight too."),
    )
    ammunition = Flag(
        "Ammunition", "Munition", "munitions", help=Text("Each shot or throw uses one.")
    )
    weapon = Words(
        "Weapon", "Waffe", "arme", default="", help=Text("If only this one uses the ammunition.")
    )

    @property
    def is_ammunition(self) -> bool:
        return self.ammunition or bool(self.weapon)


class _Harming(Named):
    harm = Code[Quantity]("Damage", "damage", "Schaden", "dégâts", **_quantity())
    heal = Code[Quantity]("Healing", "healing", "Heilung", "soins", **_quantity())

    def check(self) -> None:
        super().check()
        if self.has("harm") and self.has("heal"):
            raise BadInput("it either harms or heals").under("heal")


class OwnEffect(_Harming):
    lasts = Code[Duration](
        "Lasts",
        *("Dauer", "durée"),
        read=parse_duration,
        example=Text("3 rounds"),
        help=Text("In rounds, minutes, hours, days, or times that it acts."),
    )
    every = Code[Duration](
        "Every", "alle", "tous les", read=parse_interval, example=Text("1 round"), default="1 round"
    )
    kind = OneOf("Kind of damage", "Art", "type", among=_KINDS, default=PLAIN)
    modifier = Code[Quantity]("Modifier", "Modifikator", "modificateur", **_quantity(example="-2"))
    roll = Words(
        "Roll that it modifies",
        *("scope", "Wurf", "Probe", "jet"),
        default="all",
        help=Text("all, attack, defence, the name of another roll, or that of an own action."),
    )
    armour = Code[Quantity](
        "Added to armour", "armor", "RS", "Rüstung", "armure", **_quantity(example=Text("1+level"))
    )
    initiative = Code[Quantity]("Added to initiative", "INI", **_quantity(example=Text("1+level")))
    weapon_damage = Code[Quantity](
        "Added to weapon damage",
        "Waffenschaden",
        "dégâts d'arme",
        **_quantity(example=Text("1+level")),
    )
    stuns = Flag("Takes away all actions", "stun", "betäubt", "lähmt", "étourdit")
    resist = Code[Check](
        "Test that wards it off", "Widerstand", "résistance", read=parse_check, example="KO"
    )
    until = Code[Check](
        "Test that ends it",
        *("bis", "jusqu'à"),
        read=parse_check,
        example="KO",
        help=Text("Made at each interval, after any damage."),
    )
    then = Words(
        "Effect that follows", "danach", "ensuite", help=Text("Once its time has run out.")
    )
    on_hit = Words(
        "Effect on those who are hit",
        *("bei Treffer", "si touché"),
        help=Text("On whoever the bearer's weapon harms, as with a poisoned blade."),
    )
    hits = Whole("Hits that use it up", "Treffer", "touches", least=1)

    def check(self) -> None:
        super().check()
        if self.has("lasts") and self.lasts.unit == TIMES and not self.pulses:
            raise BadInput("“times” needs damage, healing or a test that ends it").under("lasts")
        if self.has("then") and not self.has("lasts"):
            raise BadInput("a value is needed").under("lasts")
        if self.has("hits") and not self.has("on_hit"):
            raise BadInput("a value is needed").under("on_hit")

    @property
    def pulses(self) -> bool:
        """Whether it does something at each interval."""
        return any(map(self.has, ("harm", "heal", "until")))

    @property
    def causes(self) -> dict[str, str]:
        """The names of the effects that it brings about, under their keys."""
        return {key: getattr(self, key) for key in ("then", "on_hit") if self.has(key)}


class OwnAction(_Harming):
    skill = Whole("Skill", "ZfW", "TaW", "Fertigkeit", "compétence", default=0)
    test = Code[Check](
        "Test",
        *("Probe", "épreuve"),
        read=parse_check,
        example="KL/IN/CH",
        help=Text("The values that it is made on, with the skill. Without one, it always works."),
    )
    cost = Code[Cost]("Cost", "Kosten", "coût", read=parse_cost, example="7 AsP")
    effect = Words("Effect", "Effekt", "Wirkung", "effet", help=Text("One of the own effects."))
    target = OneOf(
        "Target",
        *("Ziel", "cible"),
        among=_TARGETS,
        help=Text("If left out, a friend for healing, and else a foe."),
    )
    targets = Whole(
        "Number of targets", "Ziele", "cibles", least=1, most=limits.FIGHTERS_IN_FIGHT, default=1
    )
    time = OneOf("Takes", "Zeit", "temps", among=_TIMES, default=FULL)
    rounds = Whole(
        "Rounds in a row",
        *("Runden", "tours"),
        least=1,
        most=limits.ROUNDS_OF_ACTION,
        default=1,
        help=Text("It is taken in each of them, and works in the last."),
    )
    levels = Code[Quantity](
        "Highest level",
        *("Stufen", "niveaux"),
        **_quantity(parse_without_dice, Text("skill/2")),
        help=Text("The actor chooses a level, which damage, cost and effect can name."),
    )
    least_cost = Whole("Least cost", "Mindestkosten", "coût minimal", least=0, default=0)
    failure_cost = Whole(
        "Cost of a failure, in %", "Fehlschlag", "coût d'un échec", least=0, most=100, default=100
    )
    kind = OneOf("Kind of damage", "Art", "type", among=_KINDS, default=WOUNDING)
    defensible = Flag("Can be defended", "abwehrbar", "parable")
    past_armour = Flag("Ignores armour", "past armor", "ignoriert Rüstung", "ignore l'armure")
    ranged = Flag("At a distance", "Fernwirkung", "à distance")

    def check(self) -> None:
        super().check()
        if self.has("target") and self.target == SELF and self.targets > 1:
            raise BadInput(
                "must be at most {most}, not {number}", most=1, number=self.targets
            ).under("targets")

    @property
    def aim(self) -> str:
        return self.target if self.has("target") else FRIEND if self.has("heal") else FOE

    @property
    def is_whole(self) -> bool:
        """Whether it does anything, and so is more than the name of one of the group's."""
        return any(map(self.has, ("harm", "heal", "effect", "test", "cost")))


class _KeysLast(Record):
    """Forms and sheets show a game's own keys first."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        first = {name: key for name, key in cls.keys.items() if not isinstance(key, Definitions)}
        cls.keys = first | cls.keys


class Abilities(_KeysLast):
    """The base of a profile whose fighters can have counters and own actions."""

    counters = Definitions(
        "Counters",
        *("counter", "Zähler", "compteur", "compteurs"),
        of=Counter,
        number="most",
        help=Text("Whatever is spent and comes back, such as AsP, arrows or potions."),
    )
    own_actions = Definitions(
        "Own actions",
        *("own_action", "eigene Aktion", "eigene Aktionen", "action maison", "actions maison"),
        of=OwnAction,
        number="skill",
        help=Text("The name of one of the group's brings the values that are left out."),
    )
    attributes = Definitions(
        "Further attributes",
        *("attribute", "Eigenschaft", "Eigenschaften", "attribut", "attributs"),
        of=Attribute,
        number="value",
        help=Text("Numbers that the tests of own actions and effects can name."),
    )

    def talent(self, name: str) -> int | None:
        """A skill of that name that the game's own keys hold, if they hold any."""
        return None


class Lore(_KeysLast):
    """The base of options that hold the definitions of a whole group."""

    own_actions = Definitions(
        "Own actions",
        *("eigene Aktionen", "actions maison"),
        of=OwnAction,
        help=Text("Spells, potions and the like. A fighter lists those that they can use."),
        basis=HOUSE,
    )
    own_effects = Definitions(
        "Own effects",
        *("eigene Effekte", "effets maison"),
        of=OwnEffect,
        help=Text("Poisons, blessings and the like, for own actions and for the game master."),
        basis=HOUSE,
    )


def counters_of(profile: Record) -> tuple[Counter, ...]:
    return profile.counters if isinstance(profile, Abilities) else ()


def effects_of(options: Record) -> tuple[OwnEffect, ...]:
    return options.own_effects if isinstance(options, Lore) else ()


def shared_actions(options: Record) -> tuple[OwnAction, ...]:
    return options.own_actions if isinstance(options, Lore) else ()


def known_actions(profile: Record, options: Record) -> tuple[OwnAction, ...]:
    """Those of a fighter, each with what the group's definition of that name adds."""
    if not isinstance(profile, Abilities) or not profile.own_actions:
        return ()
    return _completed(profile, shared_actions(options))


@lru_cache(maxsize=1024)
def _completed(profile: Abilities, shared: tuple[OwnAction, ...]) -> tuple[OwnAction, ...]:
    found = []
    for place, action in enumerate(profile.own_actions, 1):
        model = called(action.name, shared)
        if not action.has("skill") and (skill := profile.talent(action.name)) is not None:
            action = action.but(skill=skill)
        try:
            found.append(model.but(**action.plain() | {"name": model.name}) if model else action)
        except BadInput as fault:
            raise fault.at(action.name).under(str(place)).under("own_actions") from None
    return tuple(found)


def with_definitions(options: R, sources: Iterable[Record]) -> R:
    """With the own actions and effects that it lacks, each from the first source that has it."""
    for source in sources:
        for key, listed in (("own_actions", shared_actions), ("own_effects", effects_of)):
            if new := [rule for rule in listed(source) if not called(rule.name, listed(options))]:
                options = options.but(**{key: [*listed(options), *new]})
    return options
