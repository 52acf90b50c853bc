"""Odds from the very rule code that the table plays. Nothing here names a system."""
