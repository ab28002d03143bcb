"""Layout and the importers of images and of PDFs find the same size and bleed in the same art."""

import random
from itertools import product

import pytest
from cutsheet.importers.pdf.detect import Wanted, _trimmed
from PIL import Image

from cutsheet.core.geometry import Rect
from cutsheet.core.scene import RasterPicture
from cutsheet.core.units import INCH
from cutsheet.definition.sizes import SIZE, TRIMS, USUAL_BLEEDS, match_size
from cutsheet.importers.cardsize import ImageSize, readings
from cutsheet.importers.pdf.grids import Evidence, Grid
from cutsheet.layout.art import _recognise_bleed

CARDS = {name: trim for name, trim in TRIMS.items() if max(trim) < 145}


class Blank(RasterPicture):
    digest = ""

    def __init__(self, width, height):
        self.width, self.height = width, height

    def pixels(self, crop, size):
        return Image.new("RGB", size)


def on_a_page(size):
    return _trimmed(Grid((Rect(0, 0, *size),), Evidence.PAGE), Wanted()).cells[0][2:]


@pytest.mark.parametrize("name", TRIMS)
def test_a_known_size_is_found_at_any_resolution_and_either_way_up(name):
    for bleed, dpi, turn in product(USUAL_BLEEDS, (72, 96, 150, 300, 600), (1, -1)):
        trim = TRIMS[name][::turn]
        size = tuple(round((side + 2 * bleed) / INCH * dpi) / dpi * INCH for side in trim)
        match = match_size(size)
        assert match.trim == pytest.approx(TRIMS[name], abs=1.0) and match.bleed == pytest.approx(bleed, abs=0.2)
        assert match.name == name or (bleed and dpi < 300)  # poker and euro-poker are then within a pixel
        if name in CARDS and bleed:
            assert on_a_page(size) == pytest.approx(match.trim[::turn])


def test_images_pages_and_layout_agree_even_on_near_misses():
    rng, found = random.Random(1), 0
    for trim, bleed in product(CARDS.values(), USUAL_BLEEDS[1:]):
        sides = [side + 2 * bleed + rng.uniform(-0.9, 0.9) for side in trim][:: rng.choice((1, -1))]
        pixels = [round(side / INCH * 300) for side in sides]
        size = [count / 300 * INCH for count in pixels]
        deck = readings(ImageSize(*pixels, 300))[0]
        if match := match_size(size):
            card = SIZE.parse(deck.size)
            assert on_a_page(size) == pytest.approx(card)
            assert _recognise_bleed(Blank(*pixels), Rect(0, 0, *card)) == match.bleed
            found += 1
        else:
            assert on_a_page(size) == pytest.approx(size)
    assert 15 < found < 45


def test_a_page_of_a_round_size_is_not_taken_for_a_smaller_card_with_bleed():
    assert match_size((50, 70)).name == "mini"
    assert on_a_page((50, 70)) == (50, 70)
