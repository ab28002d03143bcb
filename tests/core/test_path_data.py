"""Path data, held against resvg, which has a parser of its own."""

import io
import random

import numpy as np
import pytest
import resvg_py
from PIL import Image
from support import face_pdf, pieces_of, render, run, write_game

from cutsheet.core.diagnostics import GameError
from cutsheet.core.geometry import flatten, subpaths
from cutsheet.core.path_data import parse_path, path_until_fault

COUNTS = {"M": 2, "L": 2, "H": 1, "V": 1, "C": 6, "S": 4, "Q": 4, "T": 2, "A": 2, "Z": 0}
GAME = """
components:
  node: {{kind: card, size: 50mm, front: [{{shape: path, d: "{}"}}]}}
  art: {{kind: card, size: 50mm, front: [{{image: art.svg}}]}}
"""
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 50 50"><path d="{}"/></svg>'


def random_data(rng):
    """Every command, in both cases, repeated, and packed as tightly as an optimiser would."""
    data = "M25 25"
    for letter in rng.sample([*COUNTS, *"ASTZ"], 14):
        letter = rng.choice([letter, letter.lower()])
        low, high = (-9, 9) if letter.islower() else (5, 45)
        data += letter
        for _ in range(rng.randint(1, 2)):
            if letter in "Aa":
                data += f" {rng.randint(0, 15)},{rng.randint(1, 15)} {rng.randint(-90, 90)} {rng.randrange(4):02b}"
            numbers = [rng.uniform(low, high) for _ in range(COUNTS[letter.upper()])]
            data += "".join(rng.choice([f"{n:+.2f}", f" {n:.1E}", f" {n:.0f}"]) for n in numbers)
    return data


@pytest.mark.parametrize("seed", range(12))
def test_a_shape_node_draws_what_a_drawing_does(tmp_path, seed):
    data = random_data(random.Random(seed))
    node, art = pieces_of(write_game(tmp_path, GAME.format(data), {"art.svg": SVG.format(data)}))
    png = resvg_py.svg_to_bytes(SVG.format(data), width=200, height=200, background="white", skip_system_fonts=True)
    expected = np.array(Image.open(io.BytesIO(png)).convert("RGB")).astype(int)
    assert (expected < 128).mean() > 0.01
    for piece in (node, art):
        assert (abs(render(face_pdf(piece))[0] - expected) > 140).mean() < 0.001


def test_flags_and_numbers_need_no_spaces():
    assert parse_path("M0 0a5 5 0 01.5.5 5 5 0 1010-2") == parse_path("M0,0 a5,5,0,0,1,0.5,0.5 a5,5,0,1,0,10,-2")


@pytest.mark.parametrize(
    ("data", "words", "remedy"),
    [
        ("", "it ends where it needs M", "start with M"),
        ("L 5 5", "at character 1 it needs M, but has 'L 5 5'", "start with M"),
        ("M 0 0 L 5", "it ends where it needs a number for `y`", "write L x y"),
        ("M 0 0 c 1 2 3 4 L 5 5", "at character 17 it needs a number for `x`, but has 'L 5 5'", "c x1 y1 x2 y2 x y"),
        ("M 0 0 A 5 5 0 2 1 9 9", "at character 15 it needs 0 or 1 for `large-arc`", "A rx ry angle large-arc sweep"),
        ("M 0 0 h 5mm", "at character 11 it needs a number for `x`, but has 'm'", "write m x y"),
        ("M 0 0 X 5 5", "at character 7 it needs a command, but has 'X 5 5'", "M, L, H, V, C, S, Q, T, A, Z"),
        ("M 0 0 h 5 z 5", "at character 13 it needs a command", "lower case"),
        ("M 0 0 h 1e999", "at character 9 it needs a number", "write h x"),
        ("M 0 0 h 20000", "is too large", "within 10000mm"),
    ],
)
def test_a_fault_is_named_with_its_place(data, words, remedy):
    with pytest.raises(GameError) as caught:
        parse_path(data)
    (problem,) = caught.value.problems
    assert words in problem.message and remedy in problem.remedy


def test_a_fault_is_reported_at_its_line_in_yaml_and_in_svg(tmp_path):
    game = """
        components:
          a:
            kind: card
            front:
              - shape: path
                d: M0 0 L5 oops
              - image: a.svg
    """
    result = run("check", write_game(tmp_path, game, {"a.svg": SVG.format("M0 0 L5 oops")}))
    assert result.exit_code == 1
    assert "game.yaml:6" in result.output and "a.svg:1" in result.output
    assert result.output.count("at character 9 it needs a number for `y`, but has 'oops'") == 2


def test_a_drawing_is_read_as_far_as_a_browser_draws_it():
    assert path_until_fault("M0 0H5V5L1 H9V9") == parse_path("M0 0H5V5")


def test_drawing_on_after_a_closing_starts_a_new_subpath():
    path, spelled_out = parse_path("M1 1h5v5zl-4 0 0-4zz"), parse_path("M1 1h5v5zM1 1l-4 0 0-4z")
    assert (subpaths(path), flatten(path)) == (subpaths(spelled_out), flatten(spelled_out))
    assert [segment[0] for segment in path] == list("MLLZLLZZ")  # as it is hashed
