"""A human figure seen from the front, as SVG path data, so its right is the viewer's left.

Only one half is drawn, as edges: runs of points through which a smooth curve is laid. Edges meet
at corners, and neighbouring parts share theirs, so that the parts fit without gap or overlap.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from scathe.rules.shapes import Figure

WIDTH, HEIGHT = 240, 440
VIEW_BOX = f"0 0 {WIDTH} {HEIGHT}"

Point = tuple[float, float]
Edge = tuple[Point, ...]
Outline = tuple[Edge, ...]


class Part(NamedTuple):
    path: str
    anchor: Point
    """The middle of a label. About 24 units of width are free around it."""


# Here x counts from the figure's axis towards its left, and y down from the top.
_SKULL = ((13, 53), (19, 42), (21, 28), (19, 15), (11, 6), (0, 3))
_CHIN = ((-13, 53), (-7, 59), (0, 61), (7, 59), (13, 53))
_NECK = ((13, 53), (13, 62), (16, 69))
_COLLAR = ((16, 69), (9, 76), (0, 78), (-9, 76), (-16, 69))
_NAPE = ((16, 69), (28, 75), (42, 79))
_SHOULDER = ((42, 79), (40, 99), (42, 120))
_RIBS = ((42, 120), (39, 138), (35, 155))
_MIDRIFF = ((35, 155), (18, 153), (0, 149), (-18, 153), (-35, 155))
_WAIST = ((35, 155), (34, 170), (37, 187), (41, 202))
_GROIN = ((41, 202), (22, 216), (5, 232))
_CROTCH = ((5, 232), (0, 233), (-5, 232))
_UPPER_ARM_OUTSIDE = ((42, 79), (55, 84), (64, 97), (68, 116), (74, 136), (79, 155))
_ELBOW = ((79, 155), (69, 162), (56, 164))
_UPPER_ARM_INSIDE = ((56, 164), (48, 143), (42, 120))
_FOREARM_OUTSIDE = ((79, 155), (87, 172), (92, 194), (97, 212))
_THUMB = ((97, 212), (106, 218), (114, 229), (112, 232), (105, 227))
_FINGERS = ((105, 227), (109, 243), (107, 252), (99, 255), (92, 250), (85, 233), (83, 218))
_FOREARM_INSIDE = ((83, 218), (73, 201), (62, 182), (56, 164))
_THIGH_OUTSIDE = ((41, 202), (46, 226), (48, 254), (46, 285), (44, 312))
_KNEE = ((44, 312), (30, 316), (16, 313))
_THIGH_INSIDE = ((16, 313), (11, 286), (6, 258), (5, 232))
_SHIN_OUTSIDE = ((44, 312), (47, 332), (49, 352), (46, 380), (43, 405), (47, 417), (57, 429))
_SOLE = ((57, 429), (56, 435), (42, 437), (28, 436), (24, 431))
_SHIN_INSIDE = ((24, 431), (26, 416), (26, 402), (21, 376), (16, 352), (17, 330), (16, 313))
_HEART_LOBE = ((0, -7), (4, -12), (10, -13), (15, -8), (14, 1), (8, 9), (0, 16))
_HEART_AT = (19, 124)


def _mirrored(edge: Edge) -> Edge:
    return tuple((-x, y) for x, y in edge)


def _back(*edges: Edge) -> Outline:
    """The same edges on the other side, walked the other way."""
    return tuple(_mirrored(edge)[::-1] for edge in reversed(edges))


def _curves(edge: Edge) -> Iterator[tuple[Point, Point, Point]]:
    """A Catmull-Rom spline, as the control points and end of each cubic Bézier curve."""
    padded = (edge[0], *edge, edge[-1])
    for start in range(len(edge) - 1):
        (x0, y0), (x1, y1), (x2, y2), (x3, y3) = padded[start : start + 4]
        yield (
            (x1 + (x2 - x0) / 6, y1 + (y2 - y0) / 6),
            (x2 - (x3 - x1) / 6, y2 - (y3 - y1) / 6),
            (x2, y2),
        )


def _part(anchor: Point, *outlines: Outline, side: int = 1) -> Part:
    def placed(point: Point) -> Point:
        return WIDTH / 2 + side * point[0], point[1]

    def written(points: Iterable[Point]) -> str:
        return " ".join(f"{x:.1f} {y:.1f}".replace(".0", "") for x, y in map(placed, points))

    def closed(outline: Outline) -> str:
        curves = (f"C{written(curve)}" for edge in outline for curve in _curves(edge))
        return f"M{written(outline[0][:1])}{''.join(curves)}Z"

    return Part("".join(map(closed, outlines)), placed(anchor))


def _limb(anchor: Point, *edges: Edge) -> tuple[Part, Part]:
    """The right one and the left one."""
    return _part(anchor, edges, side=-1), _part(anchor, edges)


_FOREARM = (_FOREARM_OUTSIDE, _THUMB, _FINGERS, _FOREARM_INSIDE)
_SHIN = (_SHIN_OUTSIDE, _SOLE, _SHIN_INSIDE)
_FLANK = (_NAPE, _SHOULDER, _RIBS)
_FACE = (_SKULL + _mirrored(_SKULL)[-2::-1], _CHIN)
_THROAT = (_CHIN, _NECK, _COLLAR, *_back(_NECK))
_HEART = tuple(
    tuple((x + _HEART_AT[0], y + _HEART_AT[1]) for x, y in edge)
    for edge in (_HEART_LOBE, *_back(_HEART_LOBE))
)
_ARMS = _limb((61, 138), _UPPER_ARM_OUTSIDE, *_FOREARM, _UPPER_ARM_INSIDE, _SHOULDER[::-1])
_UPPER_ARMS = _limb((56, 121), _UPPER_ARM_OUTSIDE, _ELBOW, _UPPER_ARM_INSIDE, _SHOULDER[::-1])
_FOREARMS = _limb((75, 181), *_FOREARM, _ELBOW[::-1])
_LEGS = _limb((28, 272), _THIGH_OUTSIDE, *_SHIN, _THIGH_INSIDE, _GROIN[::-1])
_THIGHS = _limb((27, 262), _THIGH_OUTSIDE, _KNEE, _THIGH_INSIDE, _GROIN[::-1])
_SHINS = _limb((32.5, 352), *_SHIN, _KNEE[::-1])

PARTS: Mapping[Figure, Part] = {
    "head": _part((0, 32), _FACE, _THROAT),
    "chest": _part((-10, 103), (*_FLANK, _MIDRIFF, *_back(*_FLANK), _COLLAR[::-1])),
    "heart": _part(_HEART_AT, _HEART),
    "belly": _part((0, 186), (_WAIST, _GROIN, _CROTCH, *_back(_WAIST, _GROIN), _MIDRIFF[::-1])),
    "right-arm": _ARMS[0],
    "right-upper-arm": _UPPER_ARMS[0],
    "right-forearm": _FOREARMS[0],
    "left-arm": _ARMS[1],
    "left-upper-arm": _UPPER_ARMS[1],
    "left-forearm": _FOREARMS[1],
    "right-leg": _LEGS[0],
    "right-thigh": _THIGHS[0],
    "right-shin": _SHINS[0],
    "left-leg": _LEGS[1],
    "left-thigh": _THIGHS[1],
    "left-shin": _SHINS[1],
}
"""In drawing order: each lies on those before it."""

WHOLE: tuple[Figure, ...] = (
    "head", "chest", "belly", "right-arm", "left-arm", "right-leg", "left-leg",
)  # fmt: skip
"""The parts that make up the whole figure, to be drawn beneath a system's own regions."""
