"""The attacker's half of an attack: a fighter and an order become dice and power."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from scathe.dice import HOUSE, WRITTEN, Basis, Sum, Term, tally, written
from scathe.rules import situation
from scathe.systems.oblivion.condition import Fighter, hands, reloading_left, shield
from scathe.systems.oblivion.cover import SHELTERS
from scathe.systems.oblivion.defence import Threat
from scathe.systems.oblivion.harm import Exertion
from scathe.systems.oblivion.order import RANGES, Order, manoeuvre
from scathe.systems.oblivion.pools import Pool, burden, hindrances, limited, saddle, weapon_skill
from scathe.systems.oblivion.profile import Weapon
from scathe.text import Text, verbatim


class Strike(Struct, frozen=True):
    pool: Pool
    power: Sum
    weapon: Weapon
    threat: Threat
    cover: str | None  # the target's, where the game master names it
    exertion: Exertion | None


class _Modifier(Struct, frozen=True):
    """What one circumstance does to the attack's dice, to its power, and to the defence's dice."""

    label: Text
    attack: int
    power: int = 0
    defence: int = 0
    basis: Basis = WRITTEN


def strike(actor: Fighter, order: Order) -> Strike:
    """Initiative and spent actions do not bear on it, so the odds meet each strike many times."""
    return _strike(actor.with_turn(die=None, defences=0, free_spent=0, simple_spent=0), order)


@lru_cache(maxsize=1024)
def _strike(actor: Fighter, order: Order) -> Strike:
    name = order.weapon or hands(actor)[0]
    weapon = actor.profile.arsenal[name]
    skill, limit = weapon_skill(actor, weapon)
    if weapon.ranged:
        aim = min(actor.turn.aim + order.aim, actor.profile.ranged)
        own = [written("aiming", aim), *_shooting(actor, order)]
        limit = limit and limit + aim
    else:
        own = [*burden(actor), *saddle(actor)]
        if actor.turn.disoriented:
            own.append(written("no overview", -1))
    if carried := shield(actor):
        own.append(carried.term(-abs(carried.attack)))
    modifiers = list(_modifiers(actor, order, name))
    dice = (Term(m.label, m.attack, m.basis) for m in modifiers)
    power = (Term(m.label, m.power, m.basis) for m in modifiers)
    against_defence = (Term(m.label, m.defence, m.basis) for m in modifiers)
    strength = actor.profile.strength if weapon.damage.adds_strength else 0
    pool = tally(skill, *own, *hindrances(actor, "attack"), *dice, situation(order.modifier))
    return Strike(
        pool=limited(Text("Dice to attack"), pool, limit),
        power=tally(weapon_power(weapon, strength), *power),
        weapon=weapon,
        threat=Threat(
            is_missile=weapon.ranged,
            is_unarmed=weapon.unarmed,
            declared=order.defence,
            is_countered=bool(order.counter),
            modifiers=tally(*against_defence, situation(order.defence_modifier)),
        ),
        cover=order.cover if order.has("cover") else None,
        exertion=_exertion(actor, name, weapon),
    )


def weapon_power(weapon: Weapon, strength: int) -> Sum:
    """`strength` is 0 for a code that adds none."""
    return tally(written("Strength", strength), written("weapon", weapon.damage.power))


def _exertion(actor: Fighter, name: str, weapon: Weapon) -> Exertion | None:
    """What the attack changes for the attacker, if anything."""
    if weapon.ranged and (actor.turn.aim or weapon.reload != reloading_left(actor, name)):
        return Exertion(name, weapon.reload)
    return Exertion() if actor.turn.outmanoeuvred else None


def _shooting(actor: Fighter, order: Order) -> Iterator[Term]:
    if not order.sighted:
        yield written("snap shot", -2)
    elif actor.turn.disoriented:
        yield written("no overview", -1)
    if shelter := SHELTERS.get(order.from_cover if order.has("from_cover") else actor.turn.cover):
        yield written("from {cover}", shelter.shot_from, cover=shelter.label)
    yield written("range", RANGES[order.range])
    yield written("shooter moves", -abs(order.moving))
    yield written("target moves", -abs(order.target_moving))
    yield written("shooter in melee", -abs(order.in_melee))


def _modifiers(actor: Fighter, order: Order, name: str) -> Iterator[_Modifier]:
    is_wrong_hand = order.off_hand or name == hands(actor)[1]
    is_clumsy = is_wrong_hand and not actor.profile.ambidextrous
    if order.manner == "double" or actor.turn.two_weapons:
        label, lost = (Text("wrong hand"), -4) if is_clumsy else (Text("two weapons"), -2)
        yield _Modifier(label, attack=lost, power=lost)
    elif is_clumsy:
        yield _Modifier(Text("wrong hand"), attack=-4)
    if order.manner == "quick":
        yield _Modifier(Text("quick attack"), attack=-3, power=-1)
    if order.manner == "passing":
        yield _Modifier(Text("passing blow"), attack=-4)
    if order.called_shot:
        yield _Modifier(Text("called shot"), attack=-4)
    if lost := -abs(order.visibility):
        yield _Modifier(Text("poor visibility"), attack=lost)
    if lost := -abs(order.darkness):
        yield _Modifier(Text("darkness"), attack=lost, defence=lost)
    if lost := -abs(order.footing):
        yield _Modifier(Text("bad footing"), attack=lost, defence=lost)
    for name in filter(None, (order.manoeuvre, order.counter)):
        move = manoeuvre(actor, name)
        own, other = move.dice, move.opponent_dice
        attack, defence = (other, own) if move.defensive else (own, other)
        yield _Modifier(verbatim(name), attack, move.power, defence, HOUSE)
