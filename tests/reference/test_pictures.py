"""Small faces, compared with reference images. `pytest tests/reference --update-pictures` draws those afresh."""

from pathlib import Path

import numpy as np
import pytest
import yaml
from PIL import Image, ImageFilter
from support import face_pdf, pieces_of, render

HERE = Path(__file__).parent
CASES = list(yaml.safe_load((HERE / "game.yaml").read_text("utf-8"))["components"])
BLEED, PER_MM = 2.0, 6
TOLERANCE = 24  # of 255, after a slight blur, which forgives another version's anti-aliasing
MOST_BYTES = 20_000


@pytest.fixture(scope="module")
def pieces():
    return {piece.component: piece for piece in pieces_of(HERE / "game.yaml")}


def differing(one, other):
    """Which pixels differ."""
    a, b = (np.array(image.filter(ImageFilter.BoxBlur(1)), dtype=int) for image in (one, other))
    return (abs(a - b) > TOLERANCE).any(axis=2)


@pytest.mark.parametrize("case", CASES)
def test_a_face_looks_like_its_reference(pieces, case, request, tmp_path):
    drawn, file = Image.fromarray(render(face_pdf(pieces[case], bleed=BLEED), PER_MM)[0]), HERE / f"{case}.png"
    if request.config.getoption("--update-pictures"):
        drawn.save(file, optimize=True)
    reference = Image.open(file).convert("RGB")
    assert file.stat().st_size <= MOST_BYTES
    assert drawn.size == reference.size
    if (wrong := differing(drawn, reference)).any():
        marked = np.where(wrong[..., None], (255, 0, 0), 255).astype(np.uint8)
        Image.fromarray(np.hstack([reference, marked, drawn])).save(panels := tmp_path / f"{case}.png")
        pytest.fail(f"{wrong.sum()} pixels differ. The reference, the difference and the new face: {panels}")


@pytest.mark.parametrize("case", CASES)
def test_a_shift_of_one_pixel_would_be_noticed(case):
    reference = Image.open(HERE / f"{case}.png").convert("RGB")
    assert differing(reference, Image.fromarray(np.roll(reference, 1, axis=1))).any()


def test_every_reference_has_a_case():
    assert sorted(file.stem for file in HERE.glob("*.png")) == sorted(CASES)
