"""The declaration that plugs HV into Scathe."""

from collections.abc import Sequence
from pathlib import Path

from scathe.rules import Found, System
from scathe.systems.hv.actions import ACTIONS, DEFENCES
from scathe.systems.hv.attack import ATTACK
from scathe.systems.hv.condition import Condition, Turn, health, state
from scathe.systems.hv.footing import FOOTING
from scathe.systems.hv.hit import HIT
from scathe.systems.hv.manoeuvres import MANOEUVRES
from scathe.systems.hv.options import Options
from scathe.systems.hv.own import OWN, TESTS
from scathe.systems.hv.players import PLAYERS
from scathe.systems.hv.portrait import PORTRAIT
from scathe.systems.hv.profile import Profile
from scathe.systems.hv.recovery import RECOVERY
from scathe.systems.hv.rolls import ROLLS
from scathe.systems.hv.rulings import RULINGS
from scathe.systems.hv.schedule import SCHEDULE
from scathe.systems.hv.tactic import TACTIC
from scathe.systems.hv.timing import TIMING
from scathe.systems.hv.treatments import TREATMENTS
from scathe.text import Text


def read_foreign(content: bytes) -> Sequence[Found] | None:
    from scathe.systems.hv import helden  # only a hero file pays for the XML parser

    return helden.read(content)


SYSTEM = System(
    id="hv",
    title=Text("HV: injuries for Das Schwarze Auge 4"),
    home=Path(__file__).parent,
    profile=Profile,
    options=Options,
    condition=Condition,
    turn=Turn,
    state=state,
    health=health,
    attack=ATTACK,
    schedule=SCHEDULE,
    recovery=RECOVERY,
    actions=(*ACTIONS, *MANOEUVRES, *FOOTING, *TIMING, *TREATMENTS, *RULINGS),
    defences=DEFENCES,
    rolls=(*ROLLS, *TESTS),
    portrait=PORTRAIT,
    tactic=TACTIC,
    own=OWN,
    players=PLAYERS,
    hit=HIT,
    read_foreign=read_foreign,
)
