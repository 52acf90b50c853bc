"""Thresholds and boxes from KO and LeP, for the rules and for the `hv` program.

Fractions are pairs of integers here, and nothing is imported: the program has to start at once.
"""

MOST_CONSTITUTION = 99  # any higher, and no typical blow injures
FEWEST_BOXES = 2
IRON, BRITTLE = +2, -2  # the WS-Mod of Eisern and of Glasknochen

# The damage table: (the tenths of KO that the damage must pass, injuries, wounds).
DAMAGE_TABLE = ((2, 1, 0), (4, 2, 1), (7, 3, 2), (11, 3, 3), (16, 3, 4))

# What each of the first four rows of boxes adds to (attack, parry and attributes; talents).
PENALTIES = ((0, 0), (1, 3), (2, 6), (3, 9))

# The mixture that makes a typical blow: (weight, d6, the constants added to them).
_TYPICAL_BLOWS = (
    (3, 1, (4,)),
    (2, 1, (0, 1, 2, 3, 5, 6)),
    (2, 2, (3, 4)),
    (1, 1, (-1, 7, 8, 9, 10)),
    (1, 2, (2, 6)),
    (1, 3, (2,)),
)
_MOST_DICE = 3


def thresholds(constitution: int, modifier: int = 0) -> tuple[int, ...]:
    """The least damage for each line of the damage table."""
    return tuple((constitution + modifier) * tenths // 10 + 1 for tenths, _, _ in DAMAGE_TABLE)


def injuries_and_wounds(damage: int, starts: tuple[int, ...]) -> tuple[int, int]:
    """By the last line of the damage table that the damage reaches."""
    reached = sum(damage >= start for start in starts)
    return DAMAGE_TABLE[reached - 1][1:] if reached else (0, 0)


def points_per_injury(constitution: int) -> tuple[int, int]:
    """The mean damage of a typical blow, over the mean number of injuries that it causes."""
    starts, blow = thresholds(constitution), _typical_blow().items()
    return (
        sum(weight * damage for damage, weight in blow),
        sum(weight * injuries_and_wounds(damage, starts)[0] for damage, weight in blow),
    )


def _typical_blow() -> dict[int, int]:
    """Each damage with its weight."""
    weights: dict[int, int] = {}
    for weight, dice, constants in _TYPICAL_BLOWS:
        totals = list(constants)
        for _ in range(dice):
            totals = [total + face for total in totals for face in range(1, 7)]
        for total in totals:
            weights[total] = weights.get(total, 0) + weight * 6 ** (_MOST_DICE - dice)
    return weights


def box_count(constitution: int, life: int) -> int:
    """The injuries that a hero bears without dying."""
    points, injuries = points_per_injury(constitution)
    return nearest_even(life * injuries, points)


def least_life(constitution: int) -> int:
    """The fewest life points that give `FEWEST_BOXES`: those worth half a box less."""
    points, injuries = points_per_injury(constitution)
    return -(-(2 * FEWEST_BOXES - 1) * points // (2 * injuries))


def rows(constitution: int, life: int, tough: bool = False) -> tuple[int, ...]:
    """The boxes in each of the five rows, the dying ones last."""
    count = box_count(constitution, life)
    half, third, quarter = count // 2, count // 3, count // 4
    boxes = [count - half, half - third, third - quarter, quarter]
    last = max(row for row in (1, 2, 3) if boxes[row])
    boxes[0] -= 1
    boxes[last] += 1
    points, injuries = points_per_injury(constitution)
    halves = 3 if tough else 2
    return (*boxes, nearest_even(halves * constitution * injuries, 2 * points))


def nearest_even(numerator: int, denominator: int) -> int:
    """The nearest whole number; a half goes to the even one."""
    whole, rest = divmod(numerator, denominator)
    return whole + (2 * rest + whole % 2 > denominator)
