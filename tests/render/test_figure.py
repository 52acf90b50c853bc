from typing import get_args

from scathe.render.figure import HEIGHT, PARTS, WIDTH
from scathe.rules.shapes import Figure


def points(name):
    numbers = [float(n) for n in PARTS[name].path.translate(str.maketrans("MCZ", "   ")).split()]
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def test_every_part_that_a_system_may_name_lies_in_the_view_box_around_its_label():
    assert set(PARTS) == set(get_args(Figure))
    for name, part in PARTS.items():
        xs, ys = zip(*points(name), strict=True)
        assert 0 <= min(xs) < part.anchor[0] < max(xs) <= WIDTH
        assert 0 <= min(ys) < part.anchor[1] < max(ys) <= HEIGHT


def test_the_figure_s_right_is_the_viewer_s_left():
    for name in PARTS:
        sides = {x > WIDTH / 2 for x, _ in points(name)}
        if name.startswith("right-"):
            assert sides == {False}
        elif name.startswith("left-") or name == "heart":
            assert sides == {True}
