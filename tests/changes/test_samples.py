"""A board that was painted elsewhere: a retouched corner costs its own part, however the picture is stored."""

import io
import json
import random
import shutil

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from support import write_game

from cutsheet.text.fonts import TYPEFACES

GAME = """
release: {version: "1.0", papers: [a4], inks: [full], pictures: []}
components:
  map:
    kind: board
    size: 200mm x 100mm
    seams: {x: 50%, y: 50%}
    front: [{image: PICTURE}, {text: Rye, x: 150mm, y: 70mm}]
"""
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1"><image href="{}" width="2" height="1"/></svg>'
FONT = ImageFont.truetype(TYPEFACES / "SourceSans3-Regular.ttf", 16)
SIZE = 1200, 600


def painting():
    """Washes, a canvas's weave, and lettering."""
    chance = np.random.default_rng(1)
    layers = (Image.fromarray(chance.integers(0, 255, (n, n, 3), "u1")).resize(SIZE) for n in (4, 30, 400))
    mixed = sum(np.asarray(layer) * share for layer, share in zip(layers, (0.5, 0.15, 0.05), strict=True))
    image = Image.fromarray((mixed + 70).astype("u1"))
    for x in range(40, 1100, 150):
        for y in (100, 450):
            ImageDraw.Draw(image).text((x, y), "Sandgate", "darkred", FONT)
    return image


def saved(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def dotted(image, x=150, y=60):
    """A full stop, a third of a millimetre wide."""
    (image := image.copy()).paste("black", (x, y, x + 2, y + 2))
    return image


def reopened(image, quality=90):
    return Image.open(io.BytesIO(saved(image, "jpeg", quality=quality))).convert("RGB")


def paint(designer, name, image, quality=90):
    """A PDF holds it as a JPEG, and an SVG links to the file that is named before its own ending."""
    bitmap = name.removesuffix(".svg")
    kind = bitmap.rpartition(".")[2]
    files = {name: SVG.format(bitmap), bitmap: saved(image, kind, **({} if kind == "tiff" else {"quality": quality}))}
    write_game(designer.folder, GAME.replace("PICTURE", name), files)


def to_replace(designer, *args):
    changed = json.loads(designer.run("diff", "--json", *args))["changed"]
    return changed[0].get("parts", "all") if changed else []


@pytest.fixture
def designer(fresh):
    shutil.rmtree(fresh.folder)
    return fresh


@pytest.mark.parametrize("name", ["map.jpeg", "map.pdf", "map.tiff", "map.png.svg", "map.jpeg.svg"])
def test_an_export_from_the_retouched_original_costs_one_part_on_any_computer(designer, name):
    paint(designer, name, painting())
    designer.print()
    shutil.rmtree(designer.root / "data")
    paint(designer, name, dotted(painting()))
    assert to_replace(designer) == ["A1"]


@pytest.mark.parametrize("name", ["map.jpeg", "map.pdf", "map.webp", "map.jpeg.svg"])
def test_so_does_one_that_is_opened_retouched_and_saved_again(designer, name):
    paint(designer, name, painting())
    designer.print()
    opened = Image.open(designer.folder / name).convert("RGB") if name == "map.webp" else reopened(painting())
    paint(designer, name, dotted(opened), quality=93)
    assert to_replace(designer) == ["A1"]


def test_each_retouch_is_one_sheet_and_a_mere_save_is_none(designer):
    paint(designer, "map.jpeg", image := painting())
    designer.print()
    paint(designer, "map.jpeg", image := reopened(image), quality=92)
    assert to_replace(designer) == []
    for label, at in (("B1", (900, 60)), ("A2", (150, 400))):
        paint(designer, "map.jpeg", image := dotted(reopened(image, 92), *at), quality=92)
        designer.print("--changed")
        assert [each["part"] for each in json.loads(designer.written()["table.json"])["placements"]] == [label]
        assert to_replace(designer) == []
    paint(designer, "map.jpeg", reopened(image, 92), quality=92)
    designer.edit("game.yaml", "Rye", "Ryde")
    assert to_replace(designer) == ["B2"]


def test_faint_edits_cannot_add_up_unseen(designer):
    image, replaced = painting(), set()
    paint(designer, "map.jpeg", image)
    designer.print()
    for step in range(3):
        image.paste(image.crop(box := (800, 350, 1000, 550)).point(lambda level: level - 1), box)
        paint(designer, "map.jpeg", image := dotted(image, 150 + 20 * step))
        replaced.update(to_replace(designer))
        designer.print("--changed")
    assert replaced == {"A1", "B2"}


def test_no_small_edit_passes_for_grain(designer):
    paint(designer, "map.jpeg", painting())
    designer.print()
    chance = random.Random(3)
    for _ in range(2):
        pen = ImageDraw.Draw(image := reopened(painting()), "RGBA")
        x, y = chance.randrange(20, 500), chance.randrange(130, 260)
        pen.line((x, y, x + 40, y), (0, 0, 0, 30))
        pen.ellipse((x + 600, y, x + 620, y + 20), (0, 0, 255, 14))
        pen.text((190, 450), "S", "darkgreen", FONT)
        paint(designer, "map.jpeg", image)
        assert to_replace(designer) == ["A1", "B1", "A2"]


@pytest.mark.parametrize("name", ["map.jpeg", "map.pdf", "map.webp", "map.jpeg.svg"])
def test_a_release_is_compared_by_its_own_sheets(designer, name):
    paint(designer, name, painting())
    designer.run("release")
    shutil.rmtree(designer.root / "data")
    opened = Image.open(designer.folder / name).convert("RGB") if name == "map.webp" else reopened(painting())
    paint(designer, name, opened, quality=93)
    assert to_replace(designer, "--since", "1.0") == []
    paint(designer, name, dotted(opened), quality=93)
    assert to_replace(designer, "--since", "1.0") == ["A1"]


def test_a_pack_has_each_real_change_and_is_the_same_on_every_computer(designer):
    def paint_folded(image):
        paint(designer, "map.jpeg", image, quality=93)
        designer.edit("game.yaml", "    front:", "    folds: 25%\n    back: [{image: back.jpeg}]\n    front:")

    (designer.root / "duel").mkdir()
    (designer.folder / "back.jpeg").write_bytes(saved(painting(), "jpeg", quality=90))
    paint_folded(painting())
    designer.run("release")
    pen = ImageDraw.Draw(image := reopened(painting(), 93), "RGBA")
    pen.ellipse((800, 200, 820, 220), (0, 0, 255, 14))
    paint_folded(image)
    (designer.folder / "back.jpeg").write_bytes(saved(reopened(painting()), "jpeg", quality=93))
    assert to_replace(designer, "--since", "1.0") == ["B1"]
    (designer.folder / "back.jpeg").write_bytes(saved(dotted(reopened(painting()), 1000, 500), "jpeg", quality=93))
    assert to_replace(designer, "--since", "1.0") == ["B1", "A2"]
    designer.edit("game.yaml", "x: 150mm", "x: 150.02mm")
    assert "Print 3 board parts." in designer.run("release", "--version", "1.1", "--since", "1.0")
    shutil.rmtree(designer.root / "data")
    designer.run("release", "--version", "1.1", "--since", "build/duel/release/duel-1.0.zip", "--out", "other")
    here, there = (designer.root / out / "duel/release/duel-1.1.zip" for out in ("build", "other"))
    assert here.read_bytes() == there.read_bytes()


def test_a_release_without_its_sheets_is_compared_by_hashes(designer):
    paint(designer, "map.jpeg", painting())
    designer.run("release")
    (designer.out / "release/duel-a4.pdf").write_bytes(b"lost")
    paint(designer, "map.jpeg", dotted(reopened(painting())), quality=93)
    assert to_replace(designer, "--since", "build/duel/release") == "all"


@pytest.mark.parametrize("has_photo", [False, True])
def test_a_drawn_pdf_costs_the_part_in_which_a_line_moved(designer, has_photo):
    def draw(x):
        canvas = Canvas(file := io.BytesIO(), (200, 100))
        if has_photo:
            canvas.drawImage(ImageReader(io.BytesIO(saved(painting().reduce(4), "jpeg"))), 0, 0, 200, 100)
        canvas.line(0, 0, 200, 100)
        canvas.line(x, 10, x, 20)
        canvas.save()
        write_game(designer.folder, GAME.replace("PICTURE", "map.pdf"), {"map.pdf": file.getvalue()})

    draw(150)
    designer.print()
    draw(150.05)
    assert to_replace(designer) == ["B2"]


def hatched(image):
    """So busy that low ink fades all of it."""
    pen = ImageDraw.Draw(image := image.copy())
    for y in range(0, SIZE[1], 16):
        pen.line((0, y, SIZE[0], y), "black", 2)
    return image


@pytest.mark.parametrize("name", ["map.jpeg", "map.pdf", "map.png.svg"])
def test_in_low_ink_an_export_from_the_retouched_original_costs_one_part_on_any_computer(designer, name):
    paint(designer, name, painting())
    designer.print("--ink", "low")
    shutil.rmtree(designer.root / "data")
    paint(designer, name, dotted(painting()))
    assert to_replace(designer) == ["A1"]


@pytest.mark.parametrize("name", ["map.jpeg", "map.pdf"])
def test_in_low_ink_each_retouch_is_one_sheet_and_a_mere_save_is_none(designer, name):
    def paint_with_road(image, quality):
        paint(designer, name, image, quality)
        designer.edit("game.yaml", "{text:", "{shape: rect, in: safe, stroke: gray, fill: none}, {text:")

    paint_with_road(painting(), 90)
    designer.print("--ink", "low")
    paint_with_road(image := reopened(painting()), 93)
    assert to_replace(designer) == []
    for label, at in (("B1", (900, 60)), ("A2", (150, 400))):
        paint_with_road(image := dotted(reopened(image, 93), *at), 93)
        designer.print("--changed")
        assert [each["part"] for each in json.loads(designer.written()["table.json"])["placements"]] == [label]
    designer.edit("game.yaml", "x: 150mm", "x: 150.02mm")
    assert to_replace(designer) == ["B2"]


def test_in_low_ink_a_retouch_that_fades_the_whole_picture_costs_every_part(designer):
    paint(designer, "map.png", image := hatched(painting()))
    designer.print("--ink", "low")
    image.paste("white", (100, 20, 140, 60))
    paint(designer, "map.png", image)
    assert to_replace(designer) == ["A1"]
    image.paste("white", (20, 20, 560, 270))
    paint(designer, "map.png", image)
    assert to_replace(designer) == "all"


@pytest.mark.parametrize("inks", ["full, low", "low"])
def test_a_low_ink_pack_has_only_the_retouched_part(designer, inks):
    def release(image, *args):
        paint(designer, "map.jpeg", image, 93 if args else 90)
        designer.edit("game.yaml", "[a4], inks: [full]", f"[letter, a4], inks: [{inks}]")
        return designer.run("release", *args)

    release(painting())
    shutil.rmtree(designer.root / "data")
    said = release(dotted(reopened(painting())), "--version", "1.1", "--since", "1.0")
    assert "Print 1 board part." in said
    assert "whole" not in said.replace("the whole release", "")
