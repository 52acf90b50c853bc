"""The declaration of the system."""

from pathlib import Path

from scathe.rules import System
from scathe.systems.parlefer.actions import ACTIONS
from scathe.systems.parlefer.attack import ATTACK
from scathe.systems.parlefer.condition import Condition, Stance, Turn, health, state
from scathe.systems.parlefer.defence import DEFENCES
from scathe.systems.parlefer.hit import HIT
from scathe.systems.parlefer.options import Options
from scathe.systems.parlefer.own import OWN
from scathe.systems.parlefer.players import PLAYERS
from scathe.systems.parlefer.portrait import PORTRAIT
from scathe.systems.parlefer.profile import Profile
from scathe.systems.parlefer.recovery import RECOVERY
from scathe.systems.parlefer.rolls import ROLLS
from scathe.systems.parlefer.rulings import RULINGS
from scathe.systems.parlefer.schedule import SCHEDULE
from scathe.systems.parlefer.tactic import TACTIC
from scathe.systems.parlefer.treatments import TREATMENTS
from scathe.text import verbatim

SYSTEM = System(
    id="parlefer",
    title=verbatim("Par le Fer et par le Verbe"),
    home=Path(__file__).parent,
    profile=Profile,
    options=Options,
    condition=Condition,
    turn=Turn,
    stance=Stance,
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
