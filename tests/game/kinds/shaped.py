"""Small games with shaped pieces, and their outlines as shapely sees them."""

from functools import reduce

import pytest
import shapely
from support import write_game

from cutsheet.commands.prepare import prepare
from cutsheet.core.diagnostics import GameError
from cutsheet.core.geometry import flatten


def svg(body, root='viewBox="0 0 100 100"'):
    """The body starts on line 2."""
    return f'<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" {root}>\n{body}\n</svg>'


def lay(folder, component, files=None):
    """The pieces of a game of one component, and its problems."""
    try:
        prepared = prepare(write_game(folder, f"components:\n  it: {{{component}}}\n", files))
    except GameError as failure:
        return [], list(failure.problems)
    return prepared.pieces, list(prepared.report.problems)


def region(path):
    """By the even-odd rule, which does not care which way a contour runs."""
    return reduce(shapely.symmetric_difference, (shapely.Polygon(line).buffer(0) for line in flatten(path, 60)))


def at_origin(shape, longer_side=None):
    left, top, right, bottom = shape.bounds
    zoom = longer_side / max(right - left, bottom - top) if longer_side else 1
    return shapely.transform(shape, lambda points: (points - (left, top)) * zoom)


def assert_same(outline, expected, within=0.05):
    actual = region(outline.cut)
    assert actual.boundary.hausdorff_distance(expected.boundary) < within
    assert actual.symmetric_difference(expected).area < within * expected.length
    assert (outline.width, outline.height) == pytest.approx(expected.bounds[2:], abs=within)


def random_cells(rng, count):
    cells = {(0, 0)}
    while len(cells) < count:
        (x, y), (dx, dy) = rng.choice(sorted(cells)), rng.choice([(0, 1), (1, 0), (0, -1), (-1, 0)])
        cells.add((x + dx, y + dy))
    return cells


def spelled(cells):
    xs, ys = (range(min(axis), max(axis) + 1) for axis in zip(*cells, strict=True))
    return " ".join("".join("#" if (x, y) in cells else "." for x in xs) for y in ys)
