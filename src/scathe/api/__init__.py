"""The Python API: a third thin front end. Import its names from `scathe` itself."""

from scathe.api.campaign import Campaign, Entry, Fighter, hit
from scathe.api.games import check_system, load_game
from scathe.api.house_rules import export_house_rules
from scathe.api.library import Library
from scathe.api.odds import AttackOdds, FightOdds, attack_odds, battle, compare, duel, sweep
from scathe.api.rating import Danger, Fit, Recap, danger, fit, recap
from scathe.errors import BadInput, Forbidden, ScatheError, StorageError

__all__ = [
    "AttackOdds", "BadInput", "Campaign", "Danger", "Entry", "FightOdds", "Fighter", "Fit",
    "Forbidden", "Library", "Recap", "ScatheError", "StorageError", "attack_odds", "battle",
    "check_system", "compare", "danger", "duel", "export_house_rules", "fit", "hit", "load_game",
    "recap", "sweep",
]  # fmt: skip
