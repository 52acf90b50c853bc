"""Carries out a group's own counters, effects and actions, in every game alike."""

from scathe.turns.own.actions import action_of, actions_of, own_actions

__all__ = ["action_of", "actions_of", "own_actions"]
