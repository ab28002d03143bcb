"""A file holds only what it shows, and shows what it did."""

import base64
import io
import random
import re
import subprocess

import numpy as np
import pytest
from PIL import Image, ImageDraw, PngImagePlugin
from pypdf import PdfReader
from support import face_pdf, pieces_of, render, require, run, write_game
from uncovered import MAGENTA, has_magenta, images_of, is_magenta, streams_of

from cutsheet.core.geometry import IDENTITY, Rect, ellipse, rectangle, rotate, scale, translate
from cutsheet.core.scene import Color, Group, Mask, Page, Shape, Stroke
from cutsheet.render.pdf.writer import scratch_pdf, write_pdf

GREEN = (0, 128, 0)


def saved(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def game_of(folder, front, files=None, keys="kind: card, size: 60mm x 90mm"):
    return write_game(folder, f"components:\n  cards: {{{keys}, front: {front}}}\n", files)


def written(game, *commands):
    """The files that the commands write, by name."""
    for command in commands:
        name, *options = command.split()
        result = run(name, game, *options)
        assert result.exit_code == 0, result.output
    return {str(path): path.read_bytes() for path in game.parent.glob("build/**/*.*") if path.is_file()}


def of_kind(files, suffix):
    found = [data for name, data in files.items() if name.endswith(suffix)]
    assert found
    return found


def words_of(pdf):
    """pypdf reads text whether or not it shows."""
    return "".join(page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages).replace(" ", "")


def bitmaps_of(svg):
    return [
        Image.open(io.BytesIO(base64.b64decode(data))) for data in re.findall(rb"(?:png|jpeg);base64,([^\"]+)", svg)
    ]


@pytest.fixture(autouse=True)
def _in_the_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_unseen_nodes_are_in_no_output(tmp_path):
    front = """[
      {text: Shown, x: 5mm, y: 5mm},
      {text: ZqxParked, x: 72mm, y: 5mm, width: 40mm},
      {text: Edge ZqxTail, x: 60mm, y: 15mm, width: 60mm, size: 14pt},
      {text: ZqxFaded, x: 5mm, y: 20mm, opacity: 0},
      {text: ZqxClear, x: 5mm, y: 25mm, color: transparent},
      {x: 5mm, y: 30mm, width: 40mm, height: 8mm, clip: true,
       layers: [{text: ZqxClipped, x: 0mm, y: 10mm, height: 9mm}]},
      {text: ZqxCovered, x: 7mm, y: 62mm}, {shape: rect, x: 5mm, y: 60mm, width: 40mm, height: 9mm, fill: black},
      {shape: rect, x: -30mm, y: 5mm, width: 10mm, height: 10mm, fill: "#ff00ff"}]"""
    commands = "build --paper a4", "export --to pdf", "export --to drivethrucards", "export --to svg"
    files = written(game_of(tmp_path, front, keys="kind: card, back: [{text: Back}]"), *commands)
    pdfs = of_kind(files, ".pdf")
    assert sum("Shown" in words_of(pdf) for pdf in pdfs) >= 4
    assert not [word for pdf in pdfs for word in re.findall(r"Zq\w*", words_of(pdf))]
    assert not any(has_magenta(pdf) for pdf in pdfs if b"PDF/X" not in pdf)
    [svg] = [svg for svg in of_kind(files, ".svg") if b"Shown" in svg]
    assert b"Zq" not in svg and b"#ff00ff" not in svg


def test_a_sheet_of_a_board_has_only_its_part_and_the_file_has_the_photograph_once(tmp_path):
    photo = saved(Image.effect_noise((2400, 1500), 40).convert("RGB"), "JPEG")
    front = "[{image: a.jpg, in: trim}, {text: Westport, x: 9mm, y: 9mm}, {text: Eastby, x: 370mm, y: 230mm}]"
    keys = "kind: board, size: 400mm x 250mm, seams: {x: [135mm, 270mm], y: []}"  # so that no parts share a sheet
    files = written(game_of(tmp_path, front, {"a.jpg": photo}, keys), "build --paper a4")
    [sheets] = of_kind(files, "-a4.pdf")
    pages = [page.extract_text() for page in PdfReader(io.BytesIO(sheets)).pages]
    assert sorted(("Westport" in page) + 2 * ("Eastby" in page) for page in pages if page)[-2:] == [1, 2]
    assert photo[-2000:] in sheets and len(sheets) < 1.1 * len(photo)


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
@pytest.mark.parametrize(
    ("front", "keys"),
    [
        ("[{image: a.png, x: -70mm, y: -55mm, width: 200mm, height: 200mm}]", "kind: card, size: 60mm x 90mm"),
        (
            "[{width: 20mm, height: 20mm, clip: true,"
            " layers: [{image: a.png, x: -10mm, y: -10mm, width: 40mm, height: 40mm}]}]",
            "kind: card",
        ),
        ("[{image: a.png, width: 50mm, height: 50mm, clip: circle}]", "kind: card"),
        ("[{image: a.png, in: bleed}]", "kind: token, shape: circle, size: 50mm"),
    ],
    ids=["larger than the card", "in a container", "cut to a circle", "on a round token"],
)
def test_only_the_pixels_that_show_are_stored(tmp_path, front, keys, kind):
    picture = Image.new("RGB", (500, 500), MAGENTA)
    ImageDraw.Draw(picture).ellipse((-20, -20, 520, 520), GREEN)
    [piece] = pieces_of(game_of(tmp_path, front, {"a.png": saved(picture, kind)}, keys))
    pdf = face_pdf(piece, bleed=3)
    assert images_of(pdf) and not has_magenta(pdf)
    assert abs(render(pdf)[0][80, 80].astype(int) - GREEN).max() < 4


def test_a_picture_under_a_whole_deck_is_stored_once(tmp_path):
    picture = saved(Image.effect_noise((900, 900), 40).convert("RGB"))
    front = "[{image: a.png, x: -20mm, y: -5mm, width: 100mm, height: 100mm}, {text: $n, at: center}]"
    keys = f"kind: card, size: 60mm x 90mm, data: {[{'n': n} for n in range(11)]}"
    [sheets] = of_kind(written(game_of(tmp_path, front, {"a.png": picture}, keys), "build --paper a4"), "-a4.pdf")
    [stored] = [image for image in images_of(sheets) if min(image.size) > 9]
    assert stored.width < 610


def test_no_output_has_erased_colours_metadata_or_file_names(tmp_path):
    erased = Image.new("RGBA", (300, 300), (*GREEN, 255))
    erased.paste((*MAGENTA, 0), (100, 100, 200, 200))
    (notes := PngImagePlugin.PngInfo()).add_text("Comment", "zqx")
    (exif := Image.Exif())[0x010E] = "zqx"
    plain, other = Image.new("RGB", (304, 304), GREEN), Image.new("RGB", (304, 304), MAGENTA)
    tags = {"exif": exif, "comment": "zqx", "xmp": b"zqx", "save_all": True, "append_images": [other]}
    files = {
        "zqx.png": saved(erased, pnginfo=notes),
        "zqx.jpg": saved(plain, "MPO", **tags) + b"zqx",
        "zqx.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1"><image href="zqx.png" width="1"/>'
        '<image href="zqx.jpg" x="1" width="1"/></svg>',
    }
    nodes = [f"{{image: {name}, y: {26 * n}mm, width: 25mm, height: 25mm}}" for n, name in enumerate(files)]
    game = game_of(tmp_path, f"[{', '.join(nodes)}]", files)
    outputs = written(game, "build --paper a4", "export --to svg")
    for pdf in of_kind(outputs, ".pdf"):
        assert not has_magenta(pdf) and not any(b"zqx" in stream for stream in streams_of(pdf))
    [svg] = [svg for svg in of_kind(outputs, ".svg") if b"<image" in svg]
    [inner] = map(base64.b64decode, re.findall(rb"svg\+xml;base64,([^\"]+)", svg))
    stored = bitmaps_of(svg) + bitmaps_of(inner)
    assert len(stored) >= 4 and b"zqx" not in svg + inner
    for image in stored:
        assert b"zqx" not in image.fp.getvalue() and getattr(image, "n_frames", 1) == 1 and not is_magenta(image)


def test_a_png_that_is_cut_to_shape_has_no_colour_where_it_is_clear(tmp_path):
    picture = Image.new("RGBA", (370, 370), (*MAGENTA, 255))
    ImageDraw.Draw(picture).ellipse((0, 0, 370, 370), GREEN)
    picture.paste((*MAGENTA, 0), (150, 150, 220, 220))
    game = game_of(
        tmp_path, "[{image: a.png, in: bleed}]", {"a.png": saved(picture)}, "kind: token, size: 25mm, shape: circle"
    )
    [png] = [Image.open(io.BytesIO(data)) for data in of_kind(written(game, "export --to png --cut"), "front.png")]
    pixels = np.array(png)
    assert {tuple(pixel) for pixel in pixels[pixels[..., 3] == 0]} == {(255, 255, 255, 0)}


def test_a_mask_keeps_its_opacity_and_not_its_colours(tmp_path):
    mask = Image.new("RGBA", (300, 300))
    mask.paste((*MAGENTA, 255), (0, 0, 150, 300))
    front = "[{shape: rect, width: 40mm, height: 40mm, fill: green, mask: a.png}]"
    pdf = face_pdf(*pieces_of(game_of(tmp_path, front, {"a.png": saved(mask)})))
    assert not has_magenta(pdf)
    assert [tuple(render(pdf)[0][80, x]) for x in (40, 120)] == [GREEN, (255, 255, 255)]


def random_item(rng, things, depth=0):
    box = Rect(rng.uniform(-30, 60), rng.uniform(-30, 60), rng.uniform(2, 50), rng.uniform(2, 50))
    path, color = rng.choice([rectangle, ellipse])(box), Color(rng.random(), rng.random(), rng.random())
    if depth == 3 or (depth and rng.random() < 0.5):
        shapes = [Shape(path, color), Shape(path, stroke=Stroke(color, 5))]
        return rng.choice([*shapes, *(Group((thing,), translate(box.x, box.y)) for thing in things)])
    items = tuple(random_item(rng, things, depth + 1) for _ in range(5))
    matrix = rng.choice([IDENTITY, rotate(rng.uniform(0, 360), (30, 30)), scale(-1.2, 0.8, (30, 30))])
    limit = rng.choice([{}, {"clip": path}, {"mask": Mask(Group((Shape(path, color),)))}]) if depth else {}
    return Group(items, matrix, **limit)


def test_any_scene_looks_as_it_did(tmp_path):
    picture = saved(Image.linear_gradient("L").convert("RGB"))
    front = "[{image: a.png, width: 30mm, height: 30mm}, {text: Some words to cut short, size: 14pt, color: red}]"
    [piece] = pieces_of(game_of(tmp_path, front, {"a.png": picture}))
    rng = random.Random(5)
    for _ in range(25):
        scene = random_item(rng, piece.front.items)
        pages = [Page(60, 60, Group((scene,), role="face", outline=piece.outline))]
        before, after = (render(write(pages))[0].astype(int) for write in (scratch_pdf, write_pdf))
        assert (abs(before - after).max(axis=2) > 40).mean() < 0.002


BLENDED = """
components:
  cards:
    kind: card
    size: 150mm x 150mm
    front: [{shape: rect, in: bleed, fill: "#e08020"}, {shape: rect, in: bleed, fill: "#4060c0", blend: difference}]
  plain: {kind: card, size: 150mm x 150mm, front: [{shape: rect, in: bleed, fill: "#a020a0"}]}
  drawn: {kind: card, size: 150mm x 150mm, front: a.svg}
  small: {kind: card, front: [{text: Burn, blend: difference}], back: [{text: Back}]}
  rules: {kind: rulebook, source: rules.md}
"""


def test_a_cmyk_device_blends_as_a_screen_does(tmp_path):
    squares = (
        '<path d="M0 0H9V9H0Z" fill="#e08020"/><path d="M0 0H9V9H0Z" fill="#4060c0" style="mix-blend-mode:difference"/>'
    )
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{squares}</svg>'
    book = "".join(f"![](piece:{name}/{name}){{width=40mm}}\n\n" for name in ("cards", "plain", "drawn"))
    game = write_game(tmp_path, BLENDED, {"a.svg": svg, "rules.md": book})
    files = written(game, "build --paper a4", "export --to drivethrucards --only small")

    def inks(pdf):
        """Those that cover some square centimetres."""
        command = [require("gs"), "-q", "-sDEVICE=bitcmyk", "-dGrayValues=256", "-r25", "-o", "-", "-"]
        pixels = np.frombuffer(subprocess.run(command, input=pdf, capture_output=True, check=True).stdout, np.uint8)
        found, counts = np.unique(pixels.reshape(-1, 4), axis=0, return_counts=True)
        return [ink.astype(int) for ink, count in zip(found, counts, strict=True) if count > 1300 and ink.any()]

    [sheets], [rulebook] = of_kind(files, "-a4.pdf"), of_kind(files, "rulebook.pdf")
    for pdf in (sheets, rulebook):
        assert (found := inks(pdf)) and all(abs(ink - found[0]).max() < 8 for ink in found)
    assert sum("/Group" in page for page in PdfReader(io.BytesIO(sheets)).pages) < len(render(sheets, 0.1))
    assert not any(b"/Transparency" in pdf for pdf in files.values() if b"PDF/X" in pdf)
