"""Layout and the importer of images find the same size and bleed in the same art."""

import random
from itertools import product

import pytest
from PIL import Image

from cutsheet.core.geometry import Rect
from cutsheet.core.scene import RasterPicture
from cutsheet.core.units import INCH
from cutsheet.definition.sizes import SIZE, TRIMS, USUAL_BLEEDS, match_size
from cutsheet.importers.cardsize import ImageSize, readings
from cutsheet.layout.art import _recognise_bleed

CARDS = {name: trim for name, trim in TRIMS.items() if max(trim) < 145}


class Blank(RasterPicture):
    digest = ""

    def __init__(self, width, height):
        self.width, self.height = width, height

    def pixels(self, crop, size):
        return Image.new("RGB", size)


@pytest.mark.parametrize("name", TRIMS)
def test_a_known_size_is_found_at_any_resolution_and_either_way_up(name):
    for bleed, dpi, turn in product(USUAL_BLEEDS, (72, 96, 150, 300, 600), (1, -1)):
        trim = TRIMS[name][::turn]
        size = tuple(round((side + 2 * bleed) / INCH * dpi) / dpi * INCH for side in trim)
        match = match_size(size)
        assert match.trim == pytest.approx(TRIMS[name], abs=1.0) and match.bleed == pytest.approx(bleed, abs=0.2)
        assert match.name == name or (bleed and dpi < 300)  # poker and euro-poker are then within a pixel


def test_images_and_layout_agree_even_on_near_misses():
    rng, found = random.Random(1), 0
    for trim, bleed in product(CARDS.values(), USUAL_BLEEDS[1:]):
        sides = [side + 2 * bleed + rng.uniform(-0.9, 0.9) for side in trim][:: rng.choice((1, -1))]
        pixels = [round(side / INCH * 300) for side in sides]
        size = [count / 300 * INCH for count in pixels]
        deck = readings(ImageSize(*pixels, 300))[0]
        if match := match_size(size):
            card = SIZE.parse(deck.size)
            assert _recognise_bleed(Blank(*pixels), Rect(0, 0, *card)) == match.bleed
            found += 1
    assert 15 < found < 45
