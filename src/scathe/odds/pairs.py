"""What lies between each two fighters, in many fights at once.

A fight is known here by its number in the batch, which it keeps when others end.
"""

import numpy as np

from scathe.odds.arrays import Bools, Ints
from scathe.odds.stages import Bonds


class Pairs:
    """The bonds of each fight, and what they were before a simultaneous phase."""

    def __init__(self, bonds: Bonds, fighters: int, fights: int) -> None:
        self._bonds, self._fighters = bonds, fighters
        self._now = np.zeros(fights * fighters**2, np.int32)
        self._earlier = np.zeros(len(self._now), np.int32)
        self._changed_in = np.zeros(len(self._now), np.int32)  # the phase, counted from 1

    def cells(self, fights: Ints, actors: Ints, targets: Ints) -> Ints:
        return (fights * self._fighters + actors) * self._fighters + targets

    def bond(self, cells: Ints) -> Ints:
        return self._now[cells].astype(np.int64)

    def as_read(self, cells: Ints, phases: Ints) -> Ints:
        """`phases` numbers the simultaneous phase that each fight is in, and is 0 outside one."""
        bond = self.bond(cells)
        if len(self._bonds.values) > 1:
            changed = np.flatnonzero((phases > 0) & (self._changed_in[cells] == phases))
            bond[changed] = self._earlier[cells[changed]]
        return bond

    def set(self, fights: Ints, actors: Ints, targets: Ints, bond: Ints, phases: Ints) -> None:
        views = (actors, targets, bond), (targets, actors, self._bonds.flipped[bond])
        for one, other, seen in views:
            cells = self.cells(fights, one, other)
            first = np.flatnonzero((phases > 0) & (self._changed_in[cells] != phases))
            self._earlier[cells[first]] = self._now[cells[first]]
            self._changed_in[cells[first]] = phases[first]
            self._now[cells] = seen


class Engagements:
    """The paired schedule: who leads whom, and who still owes an exchange in this round.

    Only pairs of which both stand are kept, so `is_due` mirrors `rules.schedule.is_due`.
    """

    def __init__(self, fighters: int, fights: int) -> None:
        shape = (fights, fighters, fighters)
        self._lead = np.zeros(shape, np.int8)  # 1 if the first of the two leads, -1 if the second
        self._exchanged = np.zeros(shape, bool)
        # For each fighter: their pairs, those that they lead, and of those the ones still owed.
        self._pairs, self._led, self._owed = np.zeros((3, fighters, fights), np.int16)

    def is_due(self, fights: Ints) -> Bools:
        """A row for each fighter."""
        is_due: Bools = ((self._pairs == 0) | (self._owed > 0)).take(fights, axis=1)
        return is_due

    def open_to(self, fights: Ints, actors: Ints) -> Bools:
        """Whom each actor may attack: one who is engaged keeps to the pairs that they owe."""
        owed = (self._lead[fights, actors] > 0) & ~self._exchanged[fights, actors]
        allowed: Bools = owed.T | (self._pairs[actors, fights] == 0)
        return allowed

    def opponents(self, fights: Ints, actors: Ints, targets: Ints) -> Ints:
        """Of each target, with the actor."""
        is_new = self._lead[fights, actors, targets] == 0
        opponents: Ints = self._pairs[targets, fights].astype(np.int64) + is_new
        return opponents

    def set(self, fights: Ints, actors: Ints, targets: Ints, lead: Ints) -> None:
        for one, other, new in ((actors, targets, lead), (targets, actors, -lead)):
            old, is_fresh = self._lead[fights, one, other], ~self._exchanged[fights, one, other]
            gained = np.maximum(new, 0) - np.maximum(old, 0)
            self._pairs[one, fights] += abs(new) - abs(old)
            self._led[one, fights] += gained
            self._owed[one, fights] += gained * is_fresh
            self._lead[fights, one, other] = new

    def exchange(self, fights: Ints, actors: Ints, targets: Ints) -> None:
        """These have had their exchange, if they are engaged."""
        for one, other in ((actors, targets), (targets, actors)):
            lead = self._lead[fights, one, other]
            self._owed[one, fights] -= (lead > 0) & ~self._exchanged[fights, one, other]
            self._exchanged[fights, one, other] |= lead != 0

    def part(self, fights: Ints, fallen: Ints) -> None:
        """Frees the opponents of these fighters, of whom there is one in each fight."""
        lead = self._lead[fights, :, fallen].T
        self._pairs[:, fights] -= abs(lead)
        self._led[:, fights] -= lead > 0
        self._owed[:, fights] -= (lead > 0) & ~self._exchanged[fights, :, fallen].T
        self._lead[fights, :, fallen] = self._lead[fights, fallen] = 0

    def new_round(self, fights: Ints) -> None:
        self._exchanged[fights] = False
        self._owed[:] = self._led
