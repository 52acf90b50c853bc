"""The declaration that Scathe loads."""

from pathlib import Path

from scathe.rules import System
from scathe.systems.oblivion.actions import ACTIONS
from scathe.systems.oblivion.attack import ATTACK
from scathe.systems.oblivion.attacking import ATTACKS, DEFENCES
from scathe.systems.oblivion.condition import Condition, Stance, Turn, health, state
from scathe.systems.oblivion.handling import HANDLING
from scathe.systems.oblivion.hit import HIT
from scathe.systems.oblivion.options import Options
from scathe.systems.oblivion.own import OWN
from scathe.systems.oblivion.players import PLAYERS
from scathe.systems.oblivion.portrait import PORTRAIT
from scathe.systems.oblivion.profile import Profile
from scathe.systems.oblivion.recovery import RECOVERY
from scathe.systems.oblivion.rolls import ROLLS
from scathe.systems.oblivion.rulings import RULINGS
from scathe.systems.oblivion.schedule import SCHEDULE
from scathe.systems.oblivion.tactic import TACTIC
from scathe.systems.oblivion.treatments import TREATMENTS
from scathe.systems.oblivion.tricks import TRICK
from scathe.text import Text

SYSTEM = System(
    id="oblivion",
    title=Text("Oblivion"),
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
    actions=(*ATTACKS, TRICK, *ACTIONS, *HANDLING, *TREATMENTS, *RULINGS),
    defences=DEFENCES,
    rolls=ROLLS,
    portrait=PORTRAIT,
    tactic=TACTIC,
    own=OWN,
    players=PLAYERS,
    hit=HIT,
)
