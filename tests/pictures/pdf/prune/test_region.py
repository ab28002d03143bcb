"""A region says what shows in it as an independent library does, however its coordinates are turned."""

import random

import pytest
from shapely import MultiPoint, Polygon, make_valid

from cutsheet.core.geometry import Rect, rotate, scale, translate
from cutsheet.pictures.pdf.prune.region import CLIP_SLACK, ClipRegion
from cutsheet.visibility.window import Window


def any_matrix(pick):
    stretch = scale(pick.uniform(0.5, 2), pick.choice((-1, 1)) * pick.uniform(0.5, 2))
    return stretch.then(rotate(pick.choice((0, 90, pick.uniform(0, 360))))).then(translate(pick.uniform(-5, 5), 0))


def hull(box, matrix):
    return MultiPoint([matrix.apply(corner) for corner in box.corners]).convex_hull


@pytest.mark.parametrize("seed", range(40))
def test_a_box_touches_a_region_only_if_some_of_it_shows(seed):
    pick, card, cut = random.Random(seed), Rect(-30, -40, 60, 80), Rect(-25, -50, 70, 70)
    placing, matrix = any_matrix(pick), any_matrix(pick)
    window = Window(card).moved(placing)
    region = ClipRegion(window, window).under(matrix).cut(cut)
    shown = hull(card, placing) & hull(cut, matrix)
    if seed % 2:
        outline = [(pick.uniform(-50, 50), pick.uniform(-50, 50)) for _ in range(7)]
        region = region.clipped([outline], even_odd=True)
        shown &= make_valid(Polygon(outline))
    answers = set()
    for _ in range(150):
        box = Rect(pick.uniform(-60, 60), pick.uniform(-60, 60), *(pick.choice((0, 2, 40)) for _ in "wh"))
        distance = shown.distance(hull(box, matrix))
        if not 0 < distance < 10 * CLIP_SLACK:
            assert region.touches(box) == (distance == 0), box
            answers.add(distance == 0)
        if region.surrounds(box):
            assert shown.buffer(3 * CLIP_SLACK).contains(hull(box, matrix))
    assert answers == {True, False}
