"""The actions that attack, and the table's bookkeeping around them."""

from functools import lru_cache, partial

from msgspec import Struct
from msgspec.structs import replace

from scathe.dice import READING, WRITTEN, Dice, Role
from scathe.errors import BadInput
from scathe.rules import Action, Bond, Kind, Outcome, Record, Rule, Steps, quoted
from scathe.systems.oblivion.attack import ATTACK
from scathe.systems.oblivion.condition import Fighter, hands, reloading_left, with_reloading_left
from scathe.systems.oblivion.costs import Cost, lacks, simple_left, spend
from scathe.systems.oblivion.defence import DIVES, check_dive, guard
from scathe.systems.oblivion.options import Options
from scathe.systems.oblivion.order import SHOT_KEYS, Order
from scathe.systems.oblivion.profile import Weapon
from scathe.text import Text

_COSTS = {
    "ordinary": Cost.COMPLEX,
    "double": Cost.COMPLEX,
    "quick": Cost.SIMPLE,
    "passing": Cost.FREE,
}


class _Declared(Struct, frozen=True):
    """What the actor makes of an order."""

    is_shot: bool
    sighted: int | None = None  # for a shot
    pair: tuple[str, str] | None = None  # for a double attack: the good hand, and the wrong one


def attack(steps: Steps[Fighter], order: Order) -> None:
    if order.manner == "routine":
        return _routine(steps, order)
    declared = steps.read(Role.ACTOR, _declared, order, steps.is_in_fight)
    if order.manner == "passing" and steps.is_in_fight and not steps.bond().mine.binds:
        steps.forbid(Text("{actor} has not bound {target}."))
    steps.change(Role.ACTOR, spend, Cost.SIMPLE if declared.is_shot else _COSTS[order.manner])
    if declared.sighted is not None:
        order = _with_sight(steps, order, declared.sighted)
    if declared.is_shot and order.defence in DIVES:
        steps.read(Role.TARGET, check_dive)
    if declared.pair:
        outcome = _with_both_hands(steps, order, *declared.pair)
    else:
        outcome = steps.blow(ATTACK, order)
    if order.called_shot and outcome in (Outcome.HIT, Outcome.ABSORBED):
        steps.note(READING, "The called shot lands; the game master decides what it does.")
    if order.manner == "passing":
        bond = steps.bond()
        steps.rebind(Bond(replace(bond.mine, binds=False), bond.theirs))
    return None


def is_shot(actor: Fighter, weapon: str) -> bool:
    arsenal = actor.profile.arsenal
    return arsenal[(weapon and Weapon.meant(weapon, arsenal)) or hands(actor)[0]].ranged


def _declared(actor: Fighter, order: Order, is_in_fight: bool, dice: Dice) -> _Declared:
    name = order.weapon or hands(actor)[0]
    weapon = actor.profile.arsenal[name]
    if is_in_fight:
        _check_in_hand(actor, name, dice)
    if weapon.ranged:
        label = Weapon.label_of(name)
        if order.manner != "ordinary":
            raise BadInput("“{weapon}” is not a melee weapon", weapon=label).under("weapon")
        if reloading_left(actor, name):
            dice.forbid(Text("{weapon} must be reloaded first.", weapon=label))
        return _Declared(True, actor.turn.sighted)
    for key in filter(order.has, SHOT_KEYS):
        if getattr(order, key) not in (Order.keys[key].default, "none"):
            raise BadInput("this applies only to a ranged attack").under(key)
    if order.manner in ("quick", "double") and not weapon.is_light:
        dice.forbid(Text("This needs a one-handed melee weapon."))
    # The action's bar has spoken already where the actor has not even a simple action.
    if (reason := lacks(actor, _COSTS[order.manner])) and not lacks(actor, Cost.SIMPLE):
        dice.forbid(reason)
    if order.manner != "double":
        return _Declared(False)
    pair = _pair_of_weapons(actor, name)
    if is_in_fight:
        _check_in_hand(actor, pair[1], dice)
    return _Declared(False, pair=pair)


def _check_in_hand(actor: Fighter, name: str, dice: Dice) -> None:
    if name not in hands(actor) and not actor.profile.arsenal[name].unarmed:
        dice.forbid(Text("{actor} must draw {weapon} first.", weapon=Weapon.label_of(name)))


def _with_sight(steps: Steps[Fighter], order: Order, sighted: int) -> Order:
    """A sighted target stays so until the shooter turns to another."""
    if sighted == steps.target_id():
        return order.but(sighted=True)
    steps.change(Role.ACTOR, lambda actor, dice: actor.with_turn(sighted=None))
    return order


def _pair_of_weapons(actor: Fighter, name: str) -> tuple[str, str]:
    (good, wrong), arsenal = hands(actor), actor.profile.arsenal
    first = good if name == wrong else name
    others = (name for name in (wrong, *arsenal) if name and name != first)
    second = next((name for name in others if arsenal[name].is_light), None)
    if second is None or arsenal[second].unarmed or arsenal[first].ranged:
        raise BadInput("this needs two one-handed melee weapons").under("weapon")
    return first, second


def _with_both_hands(steps: Steps[Fighter], order: Order, good: str, wrong: str) -> Outcome | None:
    """Two separate attacks, the good hand first."""
    steps.note(WRITTEN, "The good hand: {weapon}", weapon=Weapon.label_of(good))
    steps.blow(ATTACK, order.but(weapon=good, off_hand=False))
    steps.note(WRITTEN, "The wrong hand: {weapon}", weapon=Weapon.label_of(wrong))
    is_declared = order.defence not in ("auto", "none") or (
        order.defence == "auto" and order.counter
    )
    if is_declared and not steps.read(Role.TARGET, lambda target, dice: guard(target).ready):
        order = order.but(defence="auto", counter="")
    outcome = steps.blow(ATTACK, order.but(weapon=wrong, off_hand=True))
    steps.change(Role.ACTOR, lambda actor, dice: actor.with_turn(two_weapons=True))
    return outcome


def _routine(steps: Steps[Fighter], order: Order) -> None:
    """One attack as the actions allow, with any reloading before and after it."""
    steps.change(Role.ACTOR, _reloaded, order.weapon)
    manner = steps.read(Role.ACTOR, _affordable, order.weapon)
    if manner is None:
        steps.note(WRITTEN, "{actor} has no action to spare for an attack.")
        return steps.hold()
    attack(steps, order.but(manner=manner))
    return steps.change(Role.ACTOR, _reloaded, order.weapon)


def _reloaded(actor: Fighter, weapon: str, dice: Dice) -> Fighter:
    name = weapon or hands(actor)[0]
    left = reloading_left(actor, name)
    if actions := min(left, simple_left(actor)):
        dice.note(WRITTEN, "{actor} spends {n} {n:action|actions} reloading.", n=actions)
    for _ in range(actions):
        actor = spend(actor, Cost.SIMPLE, dice)
    return with_reloading_left(actor, name, left - actions)


def _affordable(actor: Fighter, name: str, dice: Dice) -> str | None:
    weapon, actions = actor.profile.arsenal[name or hands(actor)[0]], simple_left(actor)
    if actions >= (Cost.SIMPLE if weapon.ranged else Cost.COMPLEX).value:
        return "ordinary"
    return "quick" if actions and weapon.is_light else None


class _Blow(Record):
    """The keys of an order that bear on a melee attack."""

    weapon, defence = Order.weapon, Order.defence
    modifier, defence_modifier = Order.modifier, Order.defence_modifier
    manoeuvre, counter, called_shot = Order.manoeuvre, Order.counter, Order.called_shot
    darkness, footing, visibility = Order.darkness, Order.footing, Order.visibility


class _Shot(Record):
    """Those that bear on a ranged attack."""

    weapon, range, defence, cover = Order.weapon, Order.range, Order.defence, Order.cover
    modifier, defence_modifier = Order.modifier, Order.defence_modifier
    sighted, from_cover, in_melee = Order.sighted, Order.from_cover, Order.in_melee
    aim, moving, target_moving = Order.aim, Order.moving, Order.target_moving
    manoeuvre, counter, called_shot = Order.manoeuvre, Order.counter, Order.called_shot
    darkness, footing, visibility = Order.darkness, Order.footing, Order.visibility
    off_hand = Order.off_hand


def _strike(manner: str, steps: Steps[Fighter], details: _Blow) -> None:
    attack(steps, _order(details, manner=manner))


def _shoot(steps: Steps[Fighter], details: _Shot) -> None:
    attack(steps, _order(details, weapon=steps.read(Role.ACTOR, _ranged_weapon, details.weapon)))


@lru_cache(maxsize=256)
def _order(details: Record, **more: str) -> Order:
    return Order(**details.plain() | more)


def _ranged_weapon(actor: Fighter, named: str, dice: Dice) -> str:
    names = (named,) if named else (*hands(actor), *actor.profile.arsenal)
    name = next((name for name in names if name and actor.profile.arsenal[name].ranged), None)
    if name is None:
        raise BadInput("this needs a ranged weapon").under("weapon")
    return name


def _no_ranged_weapon(actor: Fighter) -> Text | None:
    has_one = any(weapon.ranged for weapon in actor.profile.weapons)
    return None if has_one else Text("{actor} has no ranged weapon.")


def _no_two_weapons(actor: Fighter) -> Text | None:
    count = sum(weapon.is_light and not weapon.unarmed for weapon in actor.profile.weapons)
    return None if count > 1 else Text("{actor} has no two one-handed melee weapons.")


ATTACKS = (
    Action(
        id="attack", label=Text("Attack"), term="Nahkampfangriff", basis=WRITTEN,
        aliases=("Angriff", "angreifen", "attaque", "attaquer"),
        cost=Text("complex action; a shot is a simple one"),
        help=Text("Attacks with the weapon in hand. The target may parry or dodge."),
        targeted=True, common=True, details=Order, steps=attack,
        reaches=lambda actor, order: is_shot(actor, order.weapon),
        bar=lambda actor: lacks(actor, Cost.SIMPLE),
    ),
    Action(
        id="quick-attack", label=Text("Quick attack"), term="Schneller Angriff", basis=WRITTEN,
        aliases=("attaque rapide",),
        cost=Cost.SIMPLE.label,
        help=Text(
            "With a one-handed weapon, at {dice:+} dice and {power:+} power.",
            dice=quoted(Options.quick_attack_dice), power=quoted(Options.quick_attack_power),
        ),
        targeted=True, common=True, details=_Blow,
        steps=partial(_strike, "quick"),
        bar=lambda actor: lacks(actor, Cost.SIMPLE),
    ),
    Action(
        id="ranged-attack", label=Text("Ranged attack"), term="Fernkampfangriff", basis=WRITTEN,
        aliases=("Schuss", "schießen", "werfen", "attaque à distance", "tirer"),
        cost=Cost.SIMPLE.label,
        help=Text(
            "Shoots or throws; at {dice:+} dice unless the target is sighted.",
            dice=quoted(Options.snap_shot_dice),
        ),
        targeted=True, details=_Shot, steps=_shoot, reaches=lambda actor, details: True,
        bar=lambda actor: _no_ranged_weapon(actor) or lacks(actor, Cost.SIMPLE),
    ),
    Action(
        id="double-attack", label=Text("Attack with two weapons"), term="Kampf mit zwei Waffen",
        aliases=("Angriff mit zwei Waffen", "zwei Waffen", "attaque à deux armes"),
        basis=WRITTEN, cost=Cost.COMPLEX.label,
        help=Text(
            "Two attacks: the good hand at {a:+} dice and {b:+} power, the wrong hand at {c:+} "
            "and {d:+}.",
            a=quoted(Options.two_weapons_dice), b=quoted(Options.two_weapons_power),
            c=quoted(Options.wrong_hand_dice), d=quoted(Options.wrong_hand_power),
        ),
        targeted=True, details=_Blow,
        steps=partial(_strike, "double"),
        bar=lambda actor: _no_two_weapons(actor) or lacks(actor, Cost.COMPLEX),
    ),
    Action(
        id="passing-blow", label=Text("Passing blow"), term="Passierschlag", basis=WRITTEN,
        aliases=("coup au passage",),
        cost=Cost.FREE.label, kind=Kind.REACTION, fight_only=True,
        help=Text(
            "Strikes a bound opponent who leaves, out of turn and at {dice:+} dice.",
            dice=quoted(Options.passing_blow_dice),
        ),
        targeted=True, details=_Blow,
        steps=partial(_strike, "passing"),
        bar=lambda actor: lacks(actor, Cost.FREE),
    ),
)  # fmt: skip

DEFENCES = (
    Rule(
        label=Text("Parry"), term="Parade", basis=WRITTEN,
        help=Text("A free action: combat value and Melee. More successes avoid the attack."),
    ),
    Rule(
        label=Text("Dodge"), term="Ausweichen", basis=WRITTEN,
        aliases=("Esquive",),
        help=Text("A free action: Agility and Attention, limited by the lower of the two."),
    ),
    Rule(
        label=Text("Dive into cover"), term="In Deckung gehen", basis=READING,
        aliases=("In Deckung springen", "Plonger à couvert"),
        help=Text(
            "A simple action: the dodge against a shot, at {half:+} or {full:+} dice.",
            half=quoted(Options.dive_dice, 0), full=quoted(Options.dive_dice, 1),
        ),
    ),
    Rule(
        label=Text("Resistance"), term="Widerstandsprobe", basis=WRITTEN,
        aliases=("Widerstand",),
        help=Text(
            "Constitution × {n} in dice. Each success takes away a box.",
            n=quoted(Options.resistance_dice),
        ),
    ),
)  # fmt: skip
