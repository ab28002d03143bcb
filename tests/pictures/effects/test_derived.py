"""The digests of pictures that are made from others, and the pixels of any picture."""

import pytest
from PIL import Image

from cutsheet.core.geometry import Rect
from cutsheet.core.scene import WHOLE, Art, Color, RasterPicture
from cutsheet.pictures.effects.derived import digest_of, snapshot, tinted
from cutsheet.pictures.effects.slices import Cuts, sliced


class Halves(RasterPicture):
    """Red on the left, and clear on the right."""

    name, digest, width, height, lossy = "halves.png", "abc", 100, 100, False

    def pixels(self, crop, size):
        image = Image.new("RGBA", (100, 100))
        image.paste("red", (0, 0, 50, 100))
        return image.resize(
            size, Image.Resampling.NEAREST, [100 * edge for edge in (*crop[:2], crop.right, crop.bottom)]
        )


def test_the_digests_of_tints_and_frames_are_pinned():
    """Pieces' hashes hold these. If this fails, mend the code."""
    cuts = Cuts((0.25, 0.75), (0.1, 0.9))
    assert tinted(Halves(), Color(1, 0.5, 0, 0.5)).digest[:16] == "e1b9674cb658f4d9"
    assert sliced(Halves(), 40, 60, cuts, cuts, 10).digest[:16] == "04ef825299248a11"


def test_a_digest_holds_no_name_of_a_class_or_a_field():
    assert digest_of(Color(1.0, 0.0, 0.0), [WHOLE]) == digest_of((1.0, 0.0, 0.0, 1.0), [(0.0, 0.0, 1.0, 1.0)])


BOX = Rect(5, 5, 20, 20)
DRAWING = snapshot(Art(Halves(), BOX), BOX)


@pytest.mark.parametrize(
    "picture", [Halves(), DRAWING, tinted(Halves(), Color(1, 0, 0)), tinted(DRAWING, Color(1, 0, 0))]
)
def test_any_picture_gives_its_pixels(picture):
    image = picture.rgba((40, 20))
    assert (image.mode, image.size) == ("RGBA", (40, 20))
    assert image.getpixel((10, 10)) == (255, 0, 0, 255) and image.getpixel((30, 10))[3] == 0
