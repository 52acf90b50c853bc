"""The table in a browser: a thin front end on `scathe.api`."""
