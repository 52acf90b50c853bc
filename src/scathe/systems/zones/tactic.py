"""How fighters behave when no person decides for them, and what of them still matters then."""

from collections.abc import Iterator

from msgspec.structs import replace

from scathe.rules import Choice, Move, Situation, State, Tactic
from scathe.systems.zones.body import Site
from scathe.systems.zones.condition import (
    Condition,
    Fighter,
    Turn,
    Wound,
    limb_penalty,
    state,
    wounded,
)
from scathe.text import Text

_LIMBS = Site("right-arm"), Site("right-leg")
_ATTACK = Move("attack")


def pressure(foe: Fighter) -> bool | None:
    return None if next(iter(foe.profile.arsenal.values())).ranged else True


def adapt(fighter: Fighter, move: Move, situation: Situation) -> Move:
    """The first ranged weapon during the approach, and the first of the others once engaged."""
    if move.action == "attack" and (situation.is_distant or situation.pressure):
        arsenal = fighter.profile.arsenal
        fitting = [name for name in arsenal if arsenal[name].ranged == situation.is_distant]
        if fitting and fitting[0] != next(iter(arsenal)):
            return move.by_default(weapon=fitting[0])
    return move


def menu(fighter: Fighter) -> Iterator[Move]:
    yield _ATTACK
    yield from (Move.of("attack", weapon=name) for name in [*fighter.profile.arsenal][1:])
    yield from (Move.of("attack", aim=zone.site.key) for zone in fighter.options.zones)


def essence(fighter: Fighter) -> Fighter:
    """At most three wounds: the least that hamper arm and leg as much, and one for the rest."""
    if (now := state(fighter)) is State.DEAD:
        return replace(fighter, condition=Condition(dead=True), turn=Turn())
    if now is State.UNCONSCIOUS:
        return replace(fighter, condition=Condition(exhaustion=fighter.profile.life), turn=Turn())
    options, wounds, rest = fighter.options, [], wounded(fighter)
    for site in _LIMBS:
        if penalty := limb_penalty(fighter, site.limb):
            size = options.least_size(options.penalties(site.limb).index(penalty, options.grade(1)))
            wounds.append(Wound(size, site))
            rest -= size
    if rest:
        wounds.append(Wound(rest))
    return replace(fighter, condition=Condition(tuple(wounds), fighter.condition.exhaustion))


TACTIC = Tactic(
    description=Text(
        "One unaimed attack a round, and a defence against every attack. Once engaged, a shooter "
        "takes their first melee weapon; the rules have no penalty for one who shoots on."
    ),
    usual=lambda fighter, situation: (_ATTACK,),
    pressure=pressure,
    adapt=adapt,
    menu=menu,
    named={
        "cautious": ("flee if health <= 25%", "flee if health <= 50% and allies = 0 and foes >= 2"),
        "all-out": ("target=weakest",),
        "archer": ("target=weakest", "ranged-attack"),
    },
    numbers=(
        Choice("penalty", "penalty", "Abzug", "Malus"),
        Choice("life_left", "LP left", "LP", "Lebenspunkte", "PV"),
        Choice("exhaustion", "exhaustion", "Erschöpfung", "épuisement"),
    ),
    essence=essence,
    after_turn=lambda fighter: fighter.with_turn(acted=False, zp_lost=0),
    is_simple=lambda move: True,
)
