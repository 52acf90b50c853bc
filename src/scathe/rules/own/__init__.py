"""A group's own counters, effects and actions, as data. `scathe.turns.own` carries them out."""
