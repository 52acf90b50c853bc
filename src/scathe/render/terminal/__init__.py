"""Campaigns, shapes, rules and odds, laid out for a terminal."""
