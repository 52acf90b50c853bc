/* Four of each of duel.toml against each other, restated in plain C: the baseline for battles,
 * and an independent check. It prints the share of fights that the heroes win.
 *
 *     cc -O2 battle.c -o battle && ./battle 1000000
 */

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { EACH = 4, ALL = 2 * EACH, BOXES = 10, ARMOUR = 2, POOL = 8 };

static const struct { int limit, damage, resistance, initiative; } KINDS[] = {{4, 6, 6, 5}, {3, 7, 8, 4}};

static uint64_t state = 88172645463325252u;

static int below(int sides) {
    state ^= state << 13, state ^= state >> 7, state ^= state << 17;
    return (int)((state >> 32) * (uint64_t)sides >> 32);
}

static int successes(int pool, int limit) {
    int count = 0;
    while (pool-- > 0) count += below(6) >= 4;
    return count < limit ? count : limit;
}

static int penalty(int boxes) { return (boxes >= 1) + (boxes >= 3) + (boxes >= 6); }

/* `seen` has the boxes from before the phase, `boxes` those that are marked now. */
static void attack(int actor, const int *seen, int *boxes, int *defended) {
    int side = actor / EACH, foes[EACH], count = 0;
    for (int foe = EACH * !side; foe < EACH * !side + EACH; foe++)
        if (seen[foe] < BOXES) foes[count++] = foe;
    if (!count) return;
    int target = foes[below(count)], hurt = penalty(seen[target]), warded = 0;
    int hits = successes(POOL - penalty(seen[actor]), KINDS[side].limit);
    if (!hits) return;
    if (!defended[target]++) warded = successes(POOL - hurt, KINDS[!side].limit);
    if (warded > hits) return;
    int harm = KINDS[side].damage + hits - 1 - warded - ARMOUR;
    harm -= successes(KINDS[!side].resistance - hurt, POOL);
    if (harm > 0) boxes[target] += harm;
}

static int heroes_win(void) {
    int boxes[ALL] = {0}, rolled[ALL];
    for (int who = 0; who < ALL; who++) rolled[who] = KINDS[who / EACH].initiative + 1 + below(6);
    for (;;) {
        int done[ALL] = {0}, defended[ALL] = {0};
        for (;;) {
            int seen[ALL], rank[ALL], phase = 0, standing[2] = {0};
            for (int who = 0; who < ALL; who++) {
                int stands = (seen[who] = boxes[who]) < BOXES;
                standing[who / EACH] += stands;
                rank[who] = stands && !done[who] ? rolled[who] - penalty(boxes[who]) : 0;
                if (rank[who] > phase) phase = rank[who];
            }
            if (!standing[0] || !standing[1]) return standing[0] > 0;
            if (!phase) break;
            for (int who = 0; who < ALL; who++)
                if (rank[who] == phase) done[who] = 1, attack(who, seen, boxes, defended);
        }
    }
}

int main(int count, char **arguments) {
    long runs = count > 1 ? atol(arguments[1]) : 1000000, won = 0;
    for (long run = 0; run < runs; run++) won += heroes_win();
    printf("%f\n", (double)won / (double)runs);
}
