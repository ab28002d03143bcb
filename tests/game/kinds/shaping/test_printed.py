"""Lopsided pieces on printed sheets. Nothing here asks the plan where a piece should be."""

import numpy as np
import pytest
from game.kinds.shaped import svg
from support import render, run, write_game

PER_MM = 5
RED, BLUE, GREEN, MAGENTA, YELLOW = (255, 0, 0), (0, 0, 255), (0, 255, 0), (255, 0, 255), (255, 255, 0)
# Each side is painted just to its own cut line. On the back, three dots run clockwise.
GAME = """
    components:
      it:
        kind: tile
        {keys}
        front: [{{shape: outline, fill: "#f00"}}]
        back:
          - {{shape: outline, fill: "#00f"}}
          - {{shape: circle, in: safe, at: top-left, width: 4mm, fill: "#0f0"}}
          - {{shape: circle, in: safe, at: top-right, width: 4mm, fill: "#f0f"}}
          - {{shape: circle, in: safe, at: bottom-right, width: 4mm, fill: "#ff0"}}
"""
HOOK = svg('<path fill-rule="evenodd" d="M0 0H70Q100 0 100 40H45V100H0z M10 75a9 9 0 0 0 18 0a9 9 0 0 0-18 0z"/>')


def mask(page, *colors):
    return np.any([np.abs(page.astype(int) - color).max(axis=2) < 100 for color in colors], axis=0)


def middle(found):
    return np.argwhere(found).mean(axis=0)[::-1]


@pytest.mark.parametrize(
    "keys", ["cells: '##. .## .#.'\n        size: 20mm", "shape: hook.svg\n        size: 55mm"], ids=["cells", "svg"]
)
@pytest.mark.parametrize("layout", ["duplex", "duplex --flip short", "manual", "glue", "fold"])
def test_a_back_lies_behind_its_front_and_is_not_mirrored(tmp_path, keys, layout):
    game = write_game(tmp_path, GAME.format(keys=keys), {"hook.svg": HOOK})
    result = run("build", game, "--paper", "a4", "--out", tmp_path / "out", "--layout", *layout.split())
    assert (result.exit_code, result.stderr) == (0, "")
    pages = [page for pdf in (tmp_path / "out").glob("*/*-a4*.pdf") for page in render(pdf, PER_MM)]
    (front,) = (found for page in pages if (found := mask(page, RED)).any())
    (page,) = (page for page in pages if mask(page, BLUE).any())
    back = mask(page, BLUE, GREEN, MAGENTA, YELLOW)

    if layout == "fold":  # about the line halfway between them, which runs along one of the page's edges
        axis = int(np.abs(middle(front) - middle(back)).argmin())
        turned = np.flip(back, axis)
        turned = np.roll(turned, round((middle(front) - middle(turned))[1 - axis]), axis)
    else:
        turned = np.flip(back, 0 if "short" in layout else 1)
    assert front.sum() > 1400 * PER_MM**2
    assert (front ^ turned).sum() < 0.04 * front.sum()

    (ax, ay), (bx, by) = (middle(mask(page, color)) - middle(mask(page, GREEN)) for color in (MAGENTA, YELLOW))
    assert ax * by - ay * bx > 0
