"""Rectangular hex maps, measured on the page."""

import math

import numpy as np
import pytest
from game.kinds.shaped import lay
from support import face_pdf, render

PER_MM = 4


@pytest.mark.parametrize(("columns", "rows", "gap"), [(8, 6, 0), (1, 4, 1), (5, 1, 0), (2, 7, 2)])
def test_a_map_fills_its_box_with_touching_hexes(tmp_path, columns, rows, gap):
    each = "[{shape: hex, fill: 'rgb(${cell.column * 20}, ${cell.row * 20}, ${100 + 10 * (cell.q + cell.r)})'}]"
    front = f"[{{hexgrid: {columns} x {rows}, gap: {gap}mm, each: {each}}}]"
    (board,), problems = lay(tmp_path, f"kind: board, size: 120mm x 100mm, front: {front}")
    page = render(face_pdf(board), PER_MM)[0]
    assert problems == []

    def pixels(column, row):
        color = 20 * column + 20, 20 * row + 20, 100 + 10 * (column + row - column // 2)
        return np.argwhere((page == color).all(axis=2))[:, ::-1] / PER_MM

    pitch = np.ptp(pixels(0, 0)[:, 1]) + gap + 0.3
    first = np.median(pixels(0, 0), axis=0)
    for column, row in np.ndindex(columns, rows):
        expected = first + pitch * np.array([column * math.sqrt(3) / 2, row + column % 2 / 2])
        assert np.median(pixels(column, row), axis=0) == pytest.approx(expected, abs=1.5)
    inked = np.argwhere(page.min(axis=2) < 250)[:, ::-1] / PER_MM
    assert inked.min(axis=0) + inked.max(axis=0) == pytest.approx([120, 100], abs=0.6)
    assert inked.min() < 0.3


@pytest.mark.parametrize("grid", ["0 x 3", "8 x 6 x 2", "8 x", "500 x 2"])
def test_a_map_that_cannot_be_drawn_is_refused(tmp_path, grid):
    _, (problem,) = lay(tmp_path, f"kind: board, size: 90mm, front: [{{hexgrid: {grid}}}]")
    assert (problem.severity, problem.pos.line) == ("error", 2)
