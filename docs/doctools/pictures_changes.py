"""The manual's pictures of releases, changes and rulebooks, made from the bundled games."""

import base64
import io
import re
import tempfile
from pathlib import Path

from PIL import Image

import cutsheet
from cutsheet.core.pdfium import rasterize
from doctools.drawing import side_by_side

_ONE_EDITION = {"release.papers": ["a4"], "release.inks": ["full"]}


def release():
    with tempfile.TemporaryDirectory() as out:
        folder = cutsheet.release("all-systems-down", out=out).folder
        pictures = [Image.open(folder / f"pictures/{name}.png").convert("RGB") for name in ("cover", "challenges")]
        column = _row([picture.rotate(90, expand=True) for picture in pictures], 560).rotate(-90, expand=True)
        return _row([*_pages(folder / "start-here.pdf"), column], 780)


def release_changes():
    with tempfile.TemporaryDirectory() as out:
        cutsheet.release(cutsheet.load("perilous-planet", overrides=_ONE_EDITION), out=out)
        game = cutsheet.load("perilous-planet", overrides=_ONE_EDITION | {"rules.weeks": 10, "rules.scoring.plant": 5})
        folder = cutsheet.release(game, out=out, version="1.1", since="1.0").folder
        return _row(_pages(folder / "update-from-1.0/changes.pdf")[:1], 780)


def diff():
    with tempfile.TemporaryDirectory() as out:
        built = cutsheet.build("all-systems-down", out=out, paper="a4", only=["challenges"])
        game = cutsheet.load("all-systems-down", overrides={"rules.seconds.caution": 50})
        page = cutsheet.diff(game, built.folder, only=["challenges"], out=out).page.read_text("utf-8")
    sources = re.findall(r'base64,([^"]+)', page)[:3]
    return _row([Image.open(io.BytesIO(base64.b64decode(source))) for source in sources], 400)


def rulebooks():
    with tempfile.TemporaryDirectory() as out:
        names = "all-systems-down", "perilous-planet"
        books = [cutsheet.build(name, out=out, paper="a4", only=["rulebook"]).folder / "rulebook.pdf" for name in names]
        return _row([page for book in books for page in _pages(book)[0:4:3]], 480)


def _pages(pdf: Path):
    return list(rasterize(pdf.read_bytes(), dpi=200))


def _row(images, height):
    return side_by_side([image.resize((image.width * height // image.height, height)) for image in images])


PICTURES = {"release": release, "release-changes": release_changes, "diff": diff, "rulebooks": rulebooks}
