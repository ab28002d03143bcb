"""Random games on random papers, in every layout."""

import random

import pytest
import shapely
from impose.checks import check_plan
from impose.samples import CROSS, ELL, HEX, POKER, piece, plan_of

from cutsheet.core.diagnostics import GameError
from cutsheet.core.geometry import Rect, edges, ellipse, polar, polygon
from cutsheet.core.outline import Circle, Hexagon, Octagon, Outline, PointyHexagon, Rectangle, Ring, Triangle
from cutsheet.impose.options import OPTIONS

LAYOUTS = OPTIONS["layout"].choices


def random_cells(rng):
    """A polyomino of up to seven cells, as rows."""
    cells = [(0, 0)]
    for _ in range(rng.randint(2, 6)):
        (x, y), (right, down) = rng.choice(cells), rng.choice([(1, 0), (0, 1), (-1, 0), (0, -1)])
        cells.append((x + right, y + down))
    return cells


def random_drawing(rng, size):
    """A lopsided blob of curves, a comb, or cells. Some have a hole that is off the centre."""
    sort = rng.choice(["blob", "blob", "comb", "cells"])
    if sort == "blob":
        count = rng.randint(5, 9)
        knots = [polar((0, 0), rng.uniform(0.25, 0.5) * size, 360 * n / count) for n in range(count)]
        middles = [((x0 + x1) / 2, (y0 + y1) / 2) for (x0, y0), (x1, y1) in edges(knots)]
        curves = [("C", *knot, *knot, *middle) for knot, middle in zip(knots, middles, strict=True)]
        hole = ellipse(Rect(-0.1 * size, -0.08 * size, 0.16 * size, 0.2 * size)) if rng.random() < 0.5 else ()
        return Outline((("M", *middles[-1]), *curves, ("Z",), *hole))
    if sort == "comb":
        boxes = [(0, 0, 5, 1), *((x, 0, x + 1, rng.uniform(2, 5)) for x in (0, 2, 4))]
    else:
        boxes = [(x, y, x + 1, y + 1) for x, y in random_cells(rng)]
    shape = shapely.union_all([shapely.box(*box) for box in boxes]).simplify(0)
    by = size / max(5, *(high - low for low, high in (shape.bounds[::2], shape.bounds[1::2])))
    return Outline(polygon([(x * by, y * by) for x, y in shape.exterior.coords[:-1]]))


def random_outline(rng, least, most):
    width, height = (round(rng.uniform(least, most), 1) for _ in range(2))
    star = [polar((0, 0), rng.uniform(0.25, 0.5) * width, bearing) for bearing in range(0, 360, 45)]
    return rng.choice(
        [
            Rectangle(width, height, radius=rng.choice([0, 0, 3, 6])),
            Rectangle(width, height),
            Hexagon(width),
            Circle(width),
            Ring(width, hole=width * rng.uniform(0.3, 0.85)),
            Outline(polygon(star)),
            rng.choice([Triangle, Octagon, PointyHexagon])(width),
            random_drawing(rng, width),
            random_drawing(rng, width),
        ]
    )


def random_game(rng):
    pieces = []
    for number in range(rng.randint(1, 5)):
        outline = rng.choice([POKER, HEX, ELL, CROSS]) if rng.random() < 0.3 else random_outline(rng, 14, 90)
        more = {"backed": rng.random() < 0.7, "stock": rng.choice(["cardstock", "cardstock", "cardboard"])}
        pieces.append(piece(outline, rng.randint(1, 14), f"set-{number}", **more))
    if rng.random() < 0.4:
        size = rng.uniform(25, 80)
        pieces += [
            piece(random_drawing(rng, size), rng.randint(1, 3), "rooms", str(n)) for n in range(rng.randint(2, 8))
        ]
    if rng.random() < 0.3:
        outline = random_outline(rng, 150, 450)
        breaks = tuple(tuple(sorted(rng.uniform(0, side) for _ in range(6))) for side in outline.box()[2:])
        pieces.append(piece(outline, 1, "board", kind="board", breaks=breaks))
    return pieces


def random_options(rng, layout):
    custom = f"{rng.randint(190, 330)}mm x {rng.randint(190, 450)}mm"
    return {
        "paper": rng.choice(["a4", "letter", "legal", "a3", "a4-letter", custom]),
        "layout": layout,
        "flip": rng.choice(["long", "short"]),
        "bleed": rng.choice([None, None, 0, 0.3, 1, 3.175, 7]),
        "margin": rng.choice([6, 6, 0, 3, 10]),
        "pack": rng.choice(["easy", "easy", "tight"]),
        "copies": rng.choice([1, 1, 2]),
        "hexes": rng.choice(["straight", "straight", "honeycomb"]),
        "registration": layout != "fold" and rng.random() < 0.15,
    }


@pytest.mark.parametrize("seed", range(40))
def test_every_piece_is_placed_whole_apart_and_marked(seed):
    rng = random.Random(seed)
    pieces, options = random_game(rng), random_options(rng, LAYOUTS[seed % len(LAYOUTS)])
    check_plan(plan_of(*pieces, **options), pieces)


@pytest.mark.parametrize("seed", range(100, 120))
def test_easy_packing_spends_at_most_one_sheet_of_a_stock_and_puts_backs_first(seed):
    rng = random.Random(seed)
    pieces, options = random_game(rng), random_options(rng, LAYOUTS[seed % len(LAYOUTS)])
    easy, tight = (plan_of(*pieces, **options | {"pack": pack}) for pack in ("easy", "tight"))
    assert all(len(sheets) <= len(tight.stocks[stock]) + 1 for stock, sheets in easy.stocks.items())
    backed = [sheet.has_backs for sheet in easy.sheets]
    assert backed == sorted(backed, reverse=True)


@pytest.mark.parametrize("seed", range(20))
def test_what_a_refusal_suggests_does_fit(seed):
    rng = random.Random(seed)
    large = piece(Rectangle(rng.uniform(140, 280), rng.uniform(200, 380)))
    layout = LAYOUTS[seed % len(LAYOUTS)]
    with pytest.raises(GameError) as refusal:
        plan_of(large, paper="a5", layout=layout)
    flags = [part.split(" ", 2)[1:] for part in refusal.value.problems[0].remedy.split(", or ") if "--" in part]
    assert flags or layout == "fold"
    for flag, values in flags:
        for value in values.replace(" or ", ", ").split(", "):
            change = {flag[2:]: float(value[:-2]) if value.endswith("mm") else value}
            assert len(plan_of(large, **{"paper": "a5", "layout": layout, **change}).sheets) == 1
