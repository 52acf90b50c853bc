"""The Python API: a third thin front end. Import its names from `scathe` itself."""

from scathe.errors import BadInput, Forbidden, ScatheError, StorageError
from scathe.public.campaign import Campaign, Entry, Fighter, hit
from scathe.public.odds import AttackOdds, FightOdds, attack_odds, battle, compare, duel, sweep

__all__ = [
    "AttackOdds", "BadInput", "Campaign", "Entry", "FightOdds", "Fighter", "Forbidden",
    "ScatheError", "StorageError", "attack_odds", "battle", "compare", "duel", "hit", "sweep",
]  # fmt: skip
