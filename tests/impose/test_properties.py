"""Random games on random papers, in every layout."""

import random

import pytest
from impose.checks import check_plan
from impose.samples import CROSS, ELL, HEX, POKER, piece, plan_of

from cutsheet.diagnostics import GameError
from cutsheet.geometry import polar, polygon
from cutsheet.impose.options import LAYOUTS
from cutsheet.outline import Circle, Hexagon, Outline, Rectangle, Ring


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
        ]
    )


def random_game(rng):
    pieces = []
    for number in range(rng.randint(1, 5)):
        outline = rng.choice([POKER, HEX, ELL, CROSS]) if rng.random() < 0.3 else random_outline(rng, 14, 90)
        more = {"backed": rng.random() < 0.7, "stock": rng.choice(["cardstock", "cardstock", "cardboard"])}
        pieces.append(piece(outline, rng.randint(1, 14), f"set-{number}", **more))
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
