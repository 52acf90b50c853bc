"""The `scathe` command: a thin front end on `scathe.api`."""
