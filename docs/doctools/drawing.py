"""What the makers of the manual's pictures share."""

import contextlib
import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image

TABLE = "#d9dce3"


@contextlib.contextmanager
def scratch():
    """An empty folder, which is the working folder meanwhile."""
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        yield Path(folder)


def page_image(pdf, number, height):
    """A page of a PDF, given as a path or as bytes. Pages count from 1."""
    page = pypdfium2.PdfDocument(pdf.read_bytes() if isinstance(pdf, Path) else pdf)[number - 1]
    large = page.render(scale=2 * height / page.get_height()).to_pil()
    return large.resize((round(large.width * height / large.height), height), Image.Resampling.LANCZOS)


def side_by_side(images, gap=16, background=TABLE):
    whole = Image.new(
        "RGB", (sum(i.width + gap for i in images) + gap, max(i.height for i in images) + 2 * gap), background
    )
    x = gap
    for image in images:
        whole.paste(image, (x, gap), image if image.mode == "RGBA" else None)
        x += image.width + gap
    return whole
