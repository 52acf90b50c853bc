"""How fighters behave when odds are counted, and what of their wounds still matters."""

from msgspec.structs import replace

from scathe.rules import State, Tactic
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
        "One unaimed attack a round with the first weapon, and a defence against every attack."
    ),
    essence=essence,
)
