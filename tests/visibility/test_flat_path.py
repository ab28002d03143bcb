"""The quick tests of a path agree with the exact cutting of polygons."""

import random

from cutsheet.core.geometry import Rect, ellipse, polygon, rectangle
from cutsheet.core.outline import contours
from cutsheet.visibility.flat_path import FlatPath
from cutsheet.visibility.window import Window


def test_quick_answers_are_never_wrong():
    rng, surrounded = random.Random(5), 0
    scribbles = [polygon([(rng.uniform(0, 40), rng.uniform(0, 40)) for _ in range(count)]) for count in range(3, 9)]
    ring = ellipse(Rect(0, 0, 40, 40)) + ellipse(Rect(12, 12, 16, 16), clockwise=False)
    for path in (*scribbles, ring, rectangle(Rect(5, 5, 30, 30)), rectangle(Rect(5, 5, 30, 30), 8)):
        flat, line = FlatPath.of(path), contours.stroked(path, 2, "butt", "round")
        for _ in range(80):
            box = Rect(rng.uniform(-5, 40), rng.uniform(-5, 40), rng.uniform(0.5, 8), rng.uniform(0.5, 8))
            assert Window.of(path).meets(box) == bool(contours.intersection(path, rectangle(box)))
            assert flat.passes_within(1, box.center) == FlatPath.of(line).contains(box.center)
            if flat.surrounds(box):
                assert not contours.difference(rectangle(box), path)
                surrounded += 1
    assert surrounded > 50


def test_a_path_of_many_sides_holds_the_same_points_as_its_polygons():
    rng = random.Random(7)
    for count in (20, 100, 700):
        corners = [(rng.randint(0, 40), rng.randint(0, 40)) for _ in range(count)]
        flat = FlatPath.of(polygon(corners))
        for point in corners[:50] + [(rng.uniform(-2, 42), rng.uniform(-2, 42)) for _ in range(100)]:
            assert flat.contains(point) == contours.contains([corners], point)
