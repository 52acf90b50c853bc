"""The attacker's half of an attack: a fighter and an order become dice and power."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache, partial
from math import ceil

from msgspec import Struct

from scathe.dice import HOUSE, READING, WRITTEN, Basis, Sum, Term, tally, written
from scathe.rules import Whole, situation
from scathe.systems.oblivion.condition import Fighter, hands, reloading_left, shield
from scathe.systems.oblivion.cover import SHELTERS, by_cover
from scathe.systems.oblivion.defence import Threat
from scathe.systems.oblivion.harm import Exertion
from scathe.systems.oblivion.options import Options
from scathe.systems.oblivion.order import RANGES, Order, manoeuvre
from scathe.systems.oblivion.pools import Pool, burden, hindrances, limited, saddle, weapon_skill
from scathe.systems.oblivion.profile import Profile, Weapon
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
    name, options = order.weapon or hands(actor)[0], actor.options
    weapon = actor.profile.arsenal[name]
    skill, limit = weapon_skill(actor, weapon)
    if weapon.ranged:
        aim = min(actor.turn.aim + order.aim * options.aim_dice, actor.profile.ranged)
        own = [
            Term(Text("aiming"), aim, options.basis_of(Options.aim_dice)),
            *_shooting(actor, order),
        ]
        limit = limit and limit + aim
    else:
        own = [*burden(actor), *saddle(actor)]
        if actor.turn.disoriented:
            own.append(options.term(Options.no_overview_dice, Text("no overview")))
    if carried := shield(actor):
        own.append(carried.term(-abs(carried.attack)))
    modifiers = list(_modifiers(actor, order, name))
    dice = (Term(m.label, m.attack, m.basis) for m in modifiers)
    power = (Term(m.label, m.power, m.basis) for m in modifiers)
    against_defence = (Term(m.label, m.defence, m.basis) for m in modifiers)
    pool = tally(skill, *own, *hindrances(actor, "attack"), *dice, situation(order.modifier))
    return Strike(
        pool=limited(Text("Dice to attack"), pool, options.die, limit),
        power=tally(own_power(actor, weapon), *power),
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


def own_power(fighter: Fighter, weapon: Weapon) -> Sum:
    name = weapon.damage.attribute
    power = weapon_power(weapon, getattr(fighter.profile, name) if name else 0, fighter.options)
    return tally(power, *fighter.bonuses("weapon_damage"))


@lru_cache(maxsize=1024)
def weapon_power(weapon: Weapon, attribute: int, options: Options) -> Sum:
    """`attribute` is the value of the one that the code names. A share of it is rounded up."""
    code = weapon.damage
    if not code.attribute:
        return tally(written("weapon", code.power))
    label, share = (
        Profile.keys[code.attribute].label,
        code.share * Fraction(options.attribute_damage, 100),
    )
    if share != 1:
        label = Text("{attribute} × {share}", attribute=label, share=str(share))
    basis = options.basis(WRITTEN if share.denominator == 1 else READING, Options.attribute_damage)
    return tally(
        Term(label, ceil(attribute * share), basis),
        options.term(Options.base_power),
        written("weapon", code.power),
    )


def _exertion(actor: Fighter, name: str, weapon: Weapon) -> Exertion | None:
    """What the attack changes for the attacker, if anything."""
    if weapon.ranged and (actor.turn.aim or weapon.reload != reloading_left(actor, name)):
        return Exertion(name, weapon.reload)
    return Exertion() if actor.turn.outmanoeuvred else None


def _shooting(actor: Fighter, order: Order) -> Iterator[Term]:
    options = actor.options
    if not order.sighted:
        yield options.term(Options.snap_shot_dice, Text("snap shot"))
    elif actor.turn.disoriented:
        yield options.term(Options.no_overview_dice, Text("no overview"))
    if (cover := order.from_cover if order.has("from_cover") else actor.turn.cover) in SHELTERS:
        label = Text("from {cover}", cover=SHELTERS[cover])
        yield by_cover(options, Options.shot_from_cover_dice, cover, label)
    for_range = options.range_dice[RANGES.index(order.range)]
    yield Term(Text("range"), for_range, options.basis_of(Options.range_dice))
    yield written("shooter moves", -abs(order.moving))
    yield written("target moves", -abs(order.target_moving))
    yield written("shooter in melee", -abs(order.in_melee))


def _by_option(options: Options, label: Text, dice: Whole, power: Whole | None = None) -> _Modifier:
    basis = options.basis(WRITTEN, dice, power or dice)
    added = getattr(options, power.name) if power else 0
    return _Modifier(label, getattr(options, dice.name), added, basis=basis)


def _modifiers(actor: Fighter, order: Order, name: str) -> Iterator[_Modifier]:
    is_wrong_hand = order.off_hand or name == hands(actor)[1]
    is_clumsy = is_wrong_hand and not actor.profile.ambidextrous
    by_option = partial(_by_option, actor.options)
    is_pair = order.manner == "double" or actor.turn.two_weapons
    if is_clumsy:
        power = Options.wrong_hand_power if is_pair else None
        yield by_option(Text("wrong hand"), Options.wrong_hand_dice, power)
    elif is_pair:
        yield by_option(Text("two weapons"), Options.two_weapons_dice, Options.two_weapons_power)
    if order.manner == "quick":
        yield by_option(Text("quick attack"), Options.quick_attack_dice, Options.quick_attack_power)
    if order.manner == "passing":
        yield by_option(Text("passing blow"), Options.passing_blow_dice)
    if order.called_shot:
        yield by_option(Text("called shot"), Options.called_shot_dice)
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
