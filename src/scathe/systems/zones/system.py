"""The system `zones`, as the registry finds it."""

from pathlib import Path

from scathe.rules import System
from scathe.systems.zones.actions import ACTIONS, DEFENCES
from scathe.systems.zones.attack import ATTACK
from scathe.systems.zones.condition import Condition, Turn, health, state
from scathe.systems.zones.hit import HIT
from scathe.systems.zones.options import Options
from scathe.systems.zones.own import OWN
from scathe.systems.zones.players import PLAYERS
from scathe.systems.zones.portrait import PORTRAIT
from scathe.systems.zones.profile import Profile
from scathe.systems.zones.recovery import RECOVERY
from scathe.systems.zones.rolls import ROLLS
from scathe.systems.zones.rulings import RULINGS
from scathe.systems.zones.schedule import SCHEDULE
from scathe.systems.zones.tactic import TACTIC
from scathe.systems.zones.treatments import TREATMENTS
from scathe.text import Text

SYSTEM = System(
    id="zones",
    title=Text("Zones (Schadensermittlung)"),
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
    actions=(*ACTIONS, *TREATMENTS, *RULINGS),
    defences=DEFENCES,
    rolls=ROLLS,
    portrait=PORTRAIT,
    tactic=TACTIC,
    own=OWN,
    players=PLAYERS,
    hit=HIT,
)
