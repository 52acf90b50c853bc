"""The steps of any attack: taking up the weapon, the defence that is asked for, and the blow."""

from collections.abc import Iterator

from scathe.dice import WRITTEN, Dice, Role
from scathe.errors import MissingValue
from scathe.rules import Choice, Outcome, State, Steps, Then
from scathe.systems.hv import traits
from scathe.systems.hv.attack import ATTACK
from scathe.systems.hv.body import BY_NAME
from scathe.systems.hv.circumstances import band_of, foes_of
from scathe.systems.hv.condition import Fighter, is_usable, state, zones_of
from scathe.systems.hv.defences import HELPLESS, chosen_parry, parries_of
from scathe.systems.hv.economy import (
    attack_spent,
    convert_attack,
    has_further_attack,
    inconvertible,
    loading_left,
    spend_attack,
    with_loading,
)
from scathe.systems.hv.footing import due_rally
from scathe.systems.hv.order import AIMED_DODGE, DODGES, SECOND_PARRY, Order
from scathe.systems.hv.profile import Profile, Weapon
from scathe.systems.hv.weapons import arms_for, in_hand, weapon_named
from scathe.text import Text

_MOST_ASSAILANTS = 11  # no rule tells more of them apart


def attack(steps: Steps[Fighter], order: Order) -> Then | None:
    return deal(steps, order)[1]


def deal(steps: Steps[Fighter], order: Order) -> tuple[Outcome | None, Then | None]:
    """A creature with a further attack gives way until that is due."""
    if order.recover and (rally := steps.read(Role.ACTOR, due_rally)):
        steps.change(Role.ACTOR, rally)
        steps.hold()
        return None, None
    assails, goes_on = steps.read(Role.ACTOR, _outlook, order)
    steps.change(Role.ACTOR, _take_up, order)
    if assails:
        steps.change(Role.TARGET, _assail)
    if order.defence not in ("auto", "none") or order.master_parry:
        missile = steps.read(Role.ACTOR, lambda actor, dice: is_shot(actor, order))
        steps.change(Role.TARGET, _insist, order, missile)
    if order.has("aim"):
        steps.read(Role.TARGET, _check_zone, order)
    return steps.blow(ATTACK, order), Then.WAIT if goes_on else None


def _name_for(actor: Fighter, order: Order) -> str:
    return order.weapon if order.has("weapon") else in_hand(actor)


def weapon_for(actor: Fighter, order: Order) -> Weapon:
    return weapon_named(actor, _name_for(actor, order))


def is_shot(actor: Fighter, order: Order) -> bool:
    return weapon_for(actor, order).is_missile


def _outlook(actor: Fighter, order: Order, dice: Dice) -> tuple[bool, bool]:
    """Whether the attacker counts among those who outnumber the target, and has another attack."""
    assails = actor.options.outnumbering and not is_shot(actor, order)
    is_first = assails and not (actor.turn.attacks_made or actor.turn.converted)
    return is_first, has_further_attack(actor)


def _assail(target: Fighter, dice: Dice) -> Fighter:
    return target.with_turn(assailants=min(_MOST_ASSAILANTS, target.turn.assailants + 1))


def _check_zone(target: Fighter, order: Order, dice: Dice) -> None:
    if not (zone := zones_of(target)[BY_NAME[order.aim]]).faces:
        dice.forbid(Text("{target} has no such zone: {zone}.", zone=zone.label))


def _take_up(actor: Fighter, order: Order, dice: Dice) -> Fighter:
    name = _name_for(actor, order)
    actor = spend_attack(wield(actor, order, dice))
    if actor.options.reloading and (weapon := weapon_named(actor, name)).is_missile:
        return with_loading(actor, name, weapon.complete.reload)
    return actor


def wield(actor: Fighter, order: Order, dice: Dice) -> Fighter:
    name = _name_for(actor, order)
    for objection in objections(actor, order):
        dice.forbid(objection)
    if name != next(iter(actor.profile.arsenal)):
        dice.note(WRITTEN, "Weapon: {weapon}.", weapon=Weapon.label_of(name))
    if order.has("weapon") and name != in_hand(actor):
        actor = actor.with_turn(weapon=name)
    return actor.with_turn(disarmed=False)


def objections(actor: Fighter, order: Order) -> Iterator[Text]:
    name = _name_for(actor, order)
    weapon = weapon_named(actor, name)
    if actor.turn.prone and not actor.options.posture:
        yield Text("{actor} is on the ground, and has to get up first.")
    if actor.turn.off_balance:
        yield Text("{actor} has dodged, and has to get into position first.")
    if actor.turn.disarmed and not weapon.complete.natural:
        yield Text("{actor} has to pick up or draw a weapon first.")
    if name in actor.condition.destroyed:
        yield Text("This weapon is destroyed: {weapon}.", weapon=Weapon.label_of(name))
    if not is_usable(actor, arms_for(actor, weapon, order.off_hand)):
        yield Text("{actor} cannot use the arm for this: {weapon}.", weapon=Weapon.label_of(name))
    if weapon.is_missile:
        yield from _against_shot(actor, name, order)
    elif any(map(order.has, ("range", "band", "size"))) or order.melee:
        yield Text("Range, size and a melee around the target count for missiles only.")


def _against_shot(actor: Fighter, name: str, order: Order) -> Iterator[Text]:
    weapon = weapon_named(actor, name)
    if order.power or order.feint:
        yield Text("Power attacks and feints are made in melee only.")
    if order.manoeuvre:
        yield Text("This manoeuvre is made in melee only.")
    if left := loading_left(actor, name):
        yield Text("{actor} has to reload first: {n} more {n:action|actions}.", n=left)
    if order.has("range") and not weapon.complete.has("ranges"):
        raise MissingValue(weapon, "ranges", Weapon.ranges.label)
    if band_of(weapon, order) == len(traits.BANDS):
        yield Text("This weapon carries {n} Schritt at most.", n=weapon.complete.ranges[-1])


def _insist(target: Fighter, order: Order, missile: bool, dice: Dice) -> Fighter:
    """A defence that is asked for by name must be possible. Overruled, a spent one is restored."""
    own, is_up = dice.of(Role.TARGET), state(target) is State.OK
    if order.defence in DODGES:
        for reason in _against_dodge(target, order, missile) if is_up else [HELPLESS]:
            dice.forbid(Text("{target} cannot dodge: {reason}.", reason=reason))
        return target
    if order.master_parry:
        limit = target.options.master_parry_encumbrance
        if lack := unlearnt(target, traits.MASTER_PARRY):
            own.forbid(lack)
        if target.profile.encumbrance > limit:
            own.forbid(Text("{actor} has a BE above {n}.", n=limit))
    if order.defence == SECOND_PARRY and target.turn.parried and not target.turn.second_parry:
        if objection := attack_spent(target) or inconvertible(target):
            own.forbid(objection)
        target = convert_attack(target, own)
    if isinstance(why := chosen_parry(parries_of(target), order.defence, missile), Text):
        dice.forbid(Text("{target} cannot parry: {reason}.", reason=why))
        return target.with_turn(parried=False) if is_up else target
    return target


def unlearnt(fighter: Fighter, manoeuvre: Choice) -> Text | None:
    if fighter.profile.may_try(manoeuvre):
        return None
    return Text("{actor} lacks this special ability: {ability}.", ability=manoeuvre.label)


def _against_dodge(target: Fighter, order: Order, missile: bool) -> Iterator[Text]:
    profile, turn = target.profile, target.turn
    if not profile.can_dodge:
        raise MissingValue(profile, "dodge", Profile.dodge.label)
    if order.defence != AIMED_DODGE:
        if turn.off_balance:
            yield Text("out of position")
    elif not any(map(profile.may_try if profile.has("dodge") else profile.knows, traits.DODGING)):
        yield Text("an aimed dodge needs Dodge I")
    elif turn.parried and not turn.second_parry:
        yield Text("the parry of this round is spent")
    foes = order.foes if order.has("foes") else foes_of(target)
    if missile and (order.melee or foes > 1):
        yield Text("no missile is dodged in melee")
    elif foes > target.options.dodge_most_foes:
        yield Text("against {n} foes", n=foes)
