"""The Python API: a third thin front end. Import its names from `scathe` itself."""

from scathe.api.campaign import Campaign, Entry, Fighter, hit
from scathe.api.games import check_system, load_game
from scathe.api.house_rules import export_house_rules
from scathe.api.odds import AttackOdds, FightOdds, attack_odds, battle, compare, duel, sweep
from scathe.errors import BadInput, Forbidden, ScatheError, StorageError

__all__ = [
    "AttackOdds", "BadInput", "Campaign", "Entry", "FightOdds", "Fighter", "Forbidden",
    "ScatheError", "StorageError", "attack_odds", "battle", "check_system", "compare", "duel",
    "export_house_rules", "hit", "load_game", "sweep",
]  # fmt: skip
