"""What outlines say of themselves, held against shapely."""

import json
import math
import random
from functools import reduce

import pytest
import shapely

from cutsheet.changes.manifest import read_outline, write_outline
from cutsheet.core.geometry import Rect, ellipse, flatten, polar, polygon, rectangle
from cutsheet.core.outline import Circle, Hexagon, Outline, Rectangle, Ring


def region(path):
    """By the even-odd rule, which does not care which way a contour runs."""
    return reduce(shapely.symmetric_difference, map(shapely.Polygon, flatten(path, 60)))


def random_path(rng):
    """A star or an ellipse, anywhere and either way round, perhaps with a hole, and perhaps with an island beside."""
    x, y, size = rng.uniform(-50, 50), rng.uniform(-50, 50), rng.uniform(20, 60)
    star = [polar((x, y), rng.uniform(0.6, 1) * size, bearing) for bearing in range(0, 360, rng.choice([30, 45, 72]))]
    oval = ellipse(Rect(x - size, y - 0.7 * size, 2 * size, 1.4 * size), clockwise=rng.random() < 0.5)
    path = rng.choice([polygon(star), polygon(star[::-1]), oval])
    middle = Rect(x, y, 0, 0).grown(size / 4)
    path += rng.choice([(), rectangle(middle), ellipse(middle), ellipse(middle, clockwise=False)])
    return path + rng.choice([(), (), rectangle(Rect(x + 1.5 * size, y, 12, 15))])


STANDARD = [Rectangle(63, 88), Rectangle(40, 30, 4), Hexagon(50), Circle(30), Ring(60, 30)]
OUTLINES = [*STANDARD, *(Outline(random_path(random.Random(seed))) for seed in range(25))]
each_outline = pytest.mark.parametrize("outline", OUTLINES, ids=lambda outline: outline.name)


@pytest.mark.parametrize("seed", range(25))
def test_any_path_is_moved_to_the_origin_and_keeps_its_shape(seed):
    path = random_path(random.Random(seed))
    given, outline = region(path), Outline(path)
    left, top, *_ = given.bounds
    assert region(outline.cut).bounds == pytest.approx((0, 0, outline.width, outline.height), abs=0.05)
    assert region(outline.cut).symmetric_difference(shapely.transform(given, lambda p: p - (left, top))).area < 1
    assert len(outline.holes) == sum(len(part.interiors) for part in shapely.get_parts(given))


@each_outline
@pytest.mark.parametrize("offset", [-2, 1.5, 3])
def test_an_offset_keeps_its_distance(outline, offset):
    """Corners are mitred, so they may stand off further than a round offset does, but never nearer."""
    shape, moved = region(outline.cut), region(outline.path(offset))
    least, most = sorted((0.98 * offset, 1.6 * offset))
    square = Rectangle(outline.width, outline.height).cut if outline.radius and offset > 0 else outline.cut
    assert moved.contains(shape.buffer(least))
    assert region(square).buffer(most).contains(moved)
    box = outline.box(offset)
    assert moved.bounds == pytest.approx((box.x, box.y, box.right, box.bottom), abs=0.01)


@each_outline
def test_containment_and_convexity(outline):
    shape, rng = region(outline.cut), random.Random(1)
    points = [(rng.uniform(-5, outline.width + 5), rng.uniform(-5, outline.height + 5)) for _ in range(200)]
    clear = [point for point in points if shape.boundary.distance(shapely.Point(point)) > 0.2]
    assert [outline.contains(point) for point in clear] == [shape.contains(shapely.Point(point)) for point in clear]
    assert outline.convex == (shape.convex_hull.area - shape.area < 1e-6)
    assert shapely.Polygon(outline.hull(2)).buffer(0.1).contains(region(outline.path(2)))


@each_outline
def test_inscribed_boxes_lie_inside_and_are_not_small(outline):
    def inside(box, shape):
        return shape.buffer(0.1).contains(shapely.box(box.x, box.y, box.right, box.bottom))

    safe, box = region(outline.path(-1)), outline.inscribed_box(-1)
    assert inside(box, safe)
    assert box.width * box.height > 0.9 * 2 * shapely.maximum_inscribed_circle(safe).length ** 2  # that circle's square
    boxes = outline.hole_boxes(1)
    assert len(boxes) == len(outline.holes)
    for hole, box in zip(outline.holes, boxes, strict=True):
        assert inside(box, shapely.Polygon(hole).buffer(-1))
        assert box.width * box.height > 0.6 * shapely.Polygon(hole).buffer(-1).area


def test_regular_polygons_and_descriptions():
    rhombus = Outline(polygon([(0, 5), (9, 0), (18, 5), (9, 10)]))
    assert [o.regular_sides for o in (*STANDARD, Rectangle(9, 9, 2), rhombus)] == [0, 0, 6, 0, 0, 4, 0]
    assert [o.describe() for o in STANDARD[1:]] == [
        "40mm x 30mm",
        "50mm hex",
        "30mm circle",
        "60mm ring with a 30mm hole",
    ]


@each_outline
def test_an_outline_is_stored_and_read_back(outline):
    read = read_outline(json.loads(json.dumps(write_outline(outline))))
    assert type(read) is type(outline)
    assert region(read.cut).symmetric_difference(region(outline.cut)).area < 0.001


def test_format_1_stores_outlines_like_this():
    assert [write_outline(outline) for outline in (*STANDARD[1:], Outline(polygon([(0, 3), (2, 0), (4, 3)])))] == [
        {"shape": "rect", "width": 40, "height": 30, "radius": 4},
        {"shape": "hex", "width": 57.735027, "height": 50},
        {"shape": "circle", "width": 30, "height": 30},
        {"shape": "ring", "width": 60, "height": 60, "hole": 30},
        {"shape": "polygon", "width": 4, "height": 3, "points": [[0, 3], [2, 0], [4, 3]]},
    ]


@pytest.mark.parametrize(
    "damage",
    [{"shape": "blob"}, {"width": 0}, {"points": [[0, 0], [1, 1]]}, {"shape": "path", "path": [["L", 1, 1]] * 4}],
)
def test_a_damaged_outline_is_refused(damage):
    with pytest.raises((ValueError, TypeError, LookupError)):
        read_outline({"shape": "polygon", "width": 4, "height": 3, "points": [[0, 3], [2, 0], [4, 3]]} | damage)


@pytest.mark.parametrize("offset", [-4, 3])
def test_the_offset_of_a_traced_line_keeps_its_distance(offset):
    rng = random.Random(1)
    bearings = [step / 4 for step in range(1440)]
    wrinkled = [
        polar((0, 0), 30 + 6 * math.sin(bearing * math.pi / 36) + rng.uniform(0, 0.1), bearing) for bearing in bearings
    ]
    outline = Outline(polygon(wrinkled))
    gap = region(outline.cut).boundary.distance(region(outline.path(offset)).boundary)
    assert gap == pytest.approx(abs(offset), rel=0.02)
