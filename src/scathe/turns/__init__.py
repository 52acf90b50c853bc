"""The one statement of a turn: who is due, what they may do, and what that comes to.

The table adds names, the log and the store to these pure functions. The odds apply the same
per-fighter rules to arrays, and the tests hold them to this package, turn by turn.
"""
