"""The duel of `duel.toml`, restated for icepool: our peer, and an independent check.

It uses icepool in the fastest way that we know: memoised recursion with `Reroll`, and cached
damage dice. As a program it prints the win chances: python -m benchmarks.icepool_duel 16 2,6,10
"""

import sys
from functools import cache
from typing import NamedTuple

import icepool
from icepool import Die, Reroll, d6


class Duellist(NamedTuple):
    pool: int  # Strength and Melee
    limit: int
    damage: int  # the level M, and Strength less 1
    armour: int
    resistance: int
    initiative: int


MIRA = Duellist(pool=8, limit=4, damage=6, armour=2, resistance=6, initiative=5)
ORK = Duellist(pool=8, limit=3, damage=7, armour=2, resistance=8, initiative=4)


def win_chances(boxes, steps):
    def penalty(marked):
        return sum(marked >= step for step in steps)

    @cache
    def successes(pool, limit=100):
        return (pool @ Die({0: 2, 1: 1})).clip(None, limit)

    @cache
    def damage(attacker, own_penalty, target, their_penalty):
        resisted = successes(target.resistance - their_penalty)

        def harm(hits, warded):
            if hits == 0 or warded > hits:
                return 0
            return (attacker.damage + hits - 1 - warded - target.armour - resisted).clip(0, None)

        hits = successes(attacker.pool - own_penalty, attacker.limit)
        warded = successes(target.pool - their_penalty, target.limit)
        return icepool.map(harm, hits, warded).simplify()

    @cache
    def marked(attacker, own_penalty, target, before):
        """The target's boxes after one attack."""
        return (before + damage(attacker, own_penalty, target, penalty(before))).clip(None, boxes)

    @cache
    def one_round(mira, ork, order):
        def ork_replies(ork):
            after = Die([mira]) if ork == boxes else marked(ORK, penalty(ork), MIRA, mira)
            return after.map(lambda mira: (mira, ork))

        def mira_replies(mira):
            after = Die([ork]) if mira == boxes else marked(MIRA, penalty(mira), ORK, ork)
            return after.map(lambda ork: (mira, ork))

        on_ork, on_mira = (
            marked(MIRA, penalty(mira), ORK, ork),
            marked(ORK, penalty(ork), MIRA, mira),
        )
        if order == 0:
            return icepool.tupleize(on_mira, on_ork)
        return on_ork.map(ork_replies) if order > 0 else on_mira.map(mira_replies)

    @cache
    def fight(mira, ork, lead):
        if boxes in (mira, ork):
            return "both down" if mira == ork else "Mira" if ork == boxes else "Ork"
        order = lead - penalty(mira) + penalty(ork)
        after = one_round(mira, ork, (order > 0) - (order < 0))
        onward = after.map(lambda m, o: Reroll if (m, o) == (mira, ork) else fight(m, o, lead))
        return onward.simplify()

    # Wounds shift the order by 3 at most, so all greater leads are alike.
    lead = (MIRA.initiative + d6 - ORK.initiative - d6).clip(-4, 4)
    ending = lead.map(lambda lead: fight(0, 0, lead))
    return {outcome: ending.quantity(outcome) / ending.denominator() for outcome in ending}


if __name__ == "__main__":
    print(win_chances(int(sys.argv[1]), [int(step) for step in sys.argv[2].split(",")]))
