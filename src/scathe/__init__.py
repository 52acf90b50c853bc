"""Combat, wounds and healing for house-ruled tabletop role-playing games.

The names in `__all__` are the Python API, and `docs/api.md` describes them. Importing this
package loads nothing until one of them is used, which keeps the `hv` command fast.
"""

TYPE_CHECKING = False  # importing `typing` for it would double the time of `import scathe`
if TYPE_CHECKING:
    from scathe.api import (
        AttackOdds,
        BadInput,
        Campaign,
        Danger,
        Entry,
        Fighter,
        FightOdds,
        Fit,
        Forbidden,
        Library,
        Recap,
        ScatheError,
        StorageError,
        attack_odds,
        battle,
        check_system,
        compare,
        danger,
        duel,
        export_house_rules,
        fit,
        hit,
        load_game,
        recap,
        sweep,
    )  # fmt: skip
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'scathe' has no attribute {name!r}")
        from scathe import api

        return getattr(api, name)


__all__ = [
    "AttackOdds", "BadInput", "Campaign", "Danger", "Entry", "FightOdds", "Fighter", "Fit",
    "Forbidden", "Library", "Recap", "ScatheError", "StorageError", "attack_odds", "battle",
    "check_system", "compare", "danger", "duel", "export_house_rules", "fit", "hit", "load_game",
    "recap", "sweep",
]  # fmt: skip
