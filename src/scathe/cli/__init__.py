"""The `scathe` command: a thin front end on `scathe.services`."""
