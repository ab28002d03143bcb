import io
import pickle
import struct
import warnings
import zlib
from contextlib import ExitStack

import numpy as np
import pypdf
import pypdfium2
import pytest
from PIL import Image, ImageCms, ImageOps, PngImagePlugin
from support import ROOT, face_pdf, pieces_of, render, write_game

from cutsheet.commands.prepare import prepare
from cutsheet.core.diagnostics import GameError
from cutsheet.core.geometry import Rect
from cutsheet.core.quiet import without_warnings
from cutsheet.core.scene import WHOLE, Art, Group, Page, RasterPicture
from cutsheet.pictures import bitmap
from cutsheet.render.pdf import images
from cutsheet.render.pdf.writer import write_pdf

QUARTERS = [[[220, 30, 30], [30, 200, 30]], [[30, 30, 220], [240, 240, 40]]]
SWOP = (ROOT / "src/cutsheet/render/profiles/swop-tr003.icc").read_bytes()


def quarters(size=(64, 48)):
    return Image.fromarray(np.uint8(QUARTERS)).resize(size, Image.Resampling.NEAREST)


def noise(size):
    return Image.fromarray(np.random.default_rng(1).integers(0, 256, (*size[::-1], 3), dtype=np.uint8))


def srgb_profile():
    return ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


def swapped_profile():
    """sRGB with its red and blue primaries exchanged."""
    return srgb_profile().replace(b"rXYZ", b"----").replace(b"bXYZ", b"rXYZ").replace(b"----", b"bXYZ")


@pytest.mark.parametrize("suffix", ["png", "jpg", "webp", "tif"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_exif_orientation(easel, suffix, orientation):
    stored = quarters()
    stored.getexif()[0x0112] = orientation
    upright = ImageOps.exif_transpose(stored)
    picture = easel.load(easel.save(f"a.{suffix}", quarters(), exif=stored.getexif()))
    assert (picture.width, picture.height) == upright.size
    assert np.allclose(easel.print(picture)[25::50, 25::50], upright.resize((2, 2), Image.Resampling.NEAREST), atol=8)


def palette():
    image = Image.new("P", (4, 4), 1)
    image.putpalette([0, 0, 0, 255, 0, 0])
    return image


@pytest.mark.parametrize(
    ("name", "image", "options", "color"),
    [
        ("a.png", Image.new("RGBA", (4, 4), (255, 0, 0, 128)), {}, (255, 127, 127)),
        ("a.webp", Image.new("RGBA", (40, 40), (255, 0, 0, 128)), {}, (255, 127, 127)),
        ("a.png", Image.new("LA", (4, 4), (0, 64)), {}, (191, 191, 191)),
        ("a.png", palette(), {"transparency": b"\xff\x80"}, (255, 127, 127)),
        ("a.gif", palette(), {}, (255, 0, 0)),
        ("a.png", Image.new("RGB", (4, 4), "red"), {"transparency": (255, 0, 0)}, (255, 255, 255)),
        ("a.png", Image.new("1", (4, 4)), {}, (0, 0, 0)),
        ("a.png", Image.new("I;16", (4, 4), 0x4040), {}, (64, 64, 64)),
        ("a.png", Image.new("I;16", (4, 4), 0x4040), {"transparency": 0x4040}, (255, 255, 255)),
        ("a.tif", Image.new("I;16B", (4, 4), 0x8080), {}, (128, 128, 128)),
        ("a.tif", Image.new("F", (4, 4), 0.25), {}, (64, 64, 64)),
        ("a.tif", Image.new("RGB", (4, 4), (200, 60, 60)).convert("LAB"), {}, (200, 60, 60)),
        ("a.jpg", Image.new("L", (4, 4), 90), {}, (90, 90, 90)),
        ("a.jpg", Image.new("L", (4, 4), 90), {"icc_profile": swapped_profile()}, (90, 90, 90)),
        ("a.jpg", Image.new("RGB", (4, 4), "red"), {"icc_profile": swapped_profile()}, (0, 0, 255)),
        ("a.jpg", Image.new("RGB", (4, 4), "red"), {"keep_rgb": True}, (255, 0, 0)),
        ("a.png", Image.new("RGBA", (4, 4), (255, 0, 0, 128)), {"icc_profile": swapped_profile()}, (127, 127, 255)),
        ("misnamed.svg", Image.new("RGB", (4, 4), "red"), {"format": "PNG"}, (255, 0, 0)),
    ],
    ids=lambda value: getattr(value, "mode", None),
)
def test_kinds_of_pixel(easel, name, image, options, color):
    assert np.allclose(easel.print(easel.load(easel.save(name, image, **options)))[50, 50], color, atol=4)


def test_sixteen_bit_colour(easel):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header, row = struct.pack(">IIBBBBB", 1, 1, 16, 2, 0, 0, 0), struct.pack(">B3H", 0, 0xC8C8, 0x6464, 0x0A0A)
    png = b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + header) + chunk(b"IDAT" + zlib.compress(row)) + chunk(b"IEND")
    assert easel.print(easel.load(easel.save("a.png", png)))[50, 50].tolist() == [200, 100, 10]


@pytest.mark.parametrize("suffix", ["jpg", "tif"])
@pytest.mark.parametrize("options", [{}, {"icc_profile": SWOP}], ids=["untagged", "tagged"])
def test_cmyk_looks_as_it_would_in_print(easel, suffix, options):
    path = easel.save(f"a.{suffix}", Image.new("CMYK", (8, 8), (255, 0, 0, 0)), **options)
    assert np.allclose(easel.print(easel.load(path))[50, 50], (0, 174, 239), atol=12)  # process cyan


@pytest.mark.parametrize("suffix", ["png", "jpg", "webp", "tif"])
def test_a_file_cut_short_fails_at_load(easel, suffix):
    path = easel.save(f"a.{suffix}", noise((64, 64)))
    path.write_bytes(path.read_bytes()[:-300])
    problem = easel.problem(path)
    assert (problem.message.partition(":")[0], problem.pos) == (f"a.{suffix} is damaged", easel.pos)


def test_other_files(easel):
    assert "not a picture" in easel.problem(easel.save("a.eps", b"%!PS-Adobe-3.0 EPSF-3.0")).message
    assert "colour profile" in easel.problem(easel.save("a.png", quarters(), icc_profile=b"torn")).message


def test_a_jpeg_passes_through_without_its_metadata(easel):
    exif = Image.Exif()
    exif[0x010E] = "taken at home"
    path = easel.save("a.jpg", noise((64, 64)), exif=exif, icc_profile=srgb_profile(), progressive=True)
    picture = easel.load(path)
    assert picture.jpeg() in easel.pdf(picture)
    assert b"taken at home" not in picture.jpeg()
    assert Image.open(io.BytesIO(picture.jpeg())).tobytes() == Image.open(path).tobytes()


def test_exact_pixels_stay_exact(easel):
    image = noise((100, 100))
    page = pypdfium2.PdfDocument(easel.pdf(easel.load(easel.save("a.png", image))))[0]
    (stored,) = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
    assert stored.get_bitmap().to_pil().convert("RGB").tobytes() == image.tobytes()


def test_digest_names_the_look(easel):
    note = PngImagePlugin.PngInfo()
    note.add_text("Comment", "second draft")
    digest = easel.load(easel.save("a.png", quarters())).digest
    for path in (
        easel.save("b.png", quarters().convert("RGBA"), pnginfo=note, compress_level=1, icc_profile=srgb_profile()),
        easel.save("c.tif", quarters(), compression="tiff_lzw"),
    ):
        assert easel.load(path).digest == digest
    assert easel.load(easel.save("d.png", quarters(), icc_profile=swapped_profile())).digest != digest
    assert easel.load(easel.save("e.png", ImageOps.mirror(quarters()))).digest != digest
    # Users keep digests in their manifests. If this one moves, `diff` tells them to print everything again.
    assert digest == "c6017930d123c5fa6fe196ec4863a78a321683b8c45f3577f537a0820ddc3521"

    turned = Image.Exif()
    turned[0x0112] = 3
    options = [{}, {"comment": "x", "dpi": (300, 300)}, {"exif": turned}, {"quality": 20}]
    digests = [easel.load(easel.save("a.jpg", quarters(), **each)).digest for each in options]
    assert digests[0] == digests[1]
    assert len(set(digests)) == 3


def test_a_whole_jpeg_is_never_taken_for_a_damaged_one():
    """Wherever in its last bytes a 0xFF falls."""
    for seed in range(150):
        pixels = np.random.default_rng(seed).integers(0, 256, (24, 24, 3), dtype=np.uint8)
        Image.fromarray(pixels).save(file := io.BytesIO(), "JPEG", quality=100)
        assert bitmap.open_bitmap(file.getvalue(), "a.jpg", None).width == 24


def test_a_photograph_is_decoded_once_small_and_stored_once_small(tmp_path, monkeypatch):
    photo = io.BytesIO()
    quarters((3000, 4200)).save(photo, "JPEG")
    game = "components: {cards: {kind: card, size: poker, front: photo.jpg, back: photo.jpg}}"
    (piece,) = pieces_of(write_game(tmp_path, game, {"photo.jpg": photo.getvalue()}))
    decoded, decode = [], bitmap._decode

    def counted(image, reduction):
        result = decode(image, reduction)
        decoded.append(image.size)
        return result

    monkeypatch.setattr(bitmap, "_decode", counted)
    pdf = face_pdf(piece, bleed=3)
    assert decoded == [(1500, 2100)]
    assert b"/Width 750/Height 1050" in pdf
    assert np.allclose(render(pdf)[0][[2, -3]][:, [2, -3]], QUARTERS, atol=4)


def test_a_small_crop_keeps_every_pixel(easel):
    image = Image.new("L", (3000, 3000))
    image.paste(noise((30, 30)).convert("L"))
    picture = easel.load(easel.save("a.png", image))
    picture.pixels(WHOLE, (100, 100))
    assert (
        picture.pixels(Rect(0, 0, 0.01, 0.01), (30, 30)).tobytes()
        == image.crop((0, 0, 30, 30)).convert("RGB").tobytes()
    )


def test_a_large_file_is_not_kept_and_must_not_change(easel):
    path = easel.save("a.bmp", noise((700, 700)))
    pickled = pickle.dumps(easel.load(path))
    assert len(pickled) < 5000
    assert pickle.loads(pickled).pixels(WHOLE, (700, 700)).tobytes() == noise((700, 700)).tobytes()
    easel.save("a.bmp", Image.new("RGB", (700, 700)))
    with pytest.raises(GameError, match="changed during the build"):
        pickle.loads(pickled).pixels(WHOLE, (9, 9))


@pytest.mark.parametrize(("kind", "at"), [(b"teSt", 33), (b"IDAT", 33), (b"teSt", -12)])
def test_a_png_padded_with_empty_chunks_is_refused(kind, at):
    file = io.BytesIO()
    quarters().save(file, "PNG")
    data, chunk = file.getvalue(), bytes(4) + kind + struct.pack(">I", zlib.crc32(kind))
    with pytest.raises(GameError, match="too many parts"):
        bitmap.open_bitmap(data[:at] + chunk * 200_000 + data[at:], "padded.png", None)


@pytest.mark.parametrize("options", [{}, {"optimize": True}, {"progressive": True}, {"restart_marker_rows": 1}])
def test_a_jpeg_with_zeros_inside_is_refused(tmp_path, options):
    def problems(data):
        game = write_game(tmp_path, "components: {cards: {kind: card, front: a.jpg}}", {"a.jpg": data})
        return [(problem.severity, problem.message) for problem in prepare(game).report.problems]

    def saved(image):
        image.save(file := io.BytesIO(), "JPEG", **options)
        return file.getvalue()

    data = saved(noise((150, 210)).resize((750, 1050)))
    at = len(data) // 3
    assert problems(data[:at] + bytes(8192) + data[at + 8192 :]) == [
        ("error", "a.jpg is damaged: part of it would print wrongly")
    ]
    # Plain areas are stored as long runs of zeros too.
    for whole in (data, *(saved(Image.new("RGB", (1500, 2100), color)) for color in ("white", "gray"))):
        assert problems(whole) == []


@pytest.mark.parametrize(("suffix", "mode"), [("png", "RGB"), ("png", "RGBA"), ("jpg", "RGB")])
def test_a_large_picture_is_stored_in_bands_that_join(easel, monkeypatch, suffix, mode):
    image = noise((20, 25)).resize((203, 251)).convert(mode)
    if mode == "RGBA":
        image.putalpha(Image.linear_gradient("L").resize(image.size))
    picture = easel.load(easel.save(f"a.{suffix}", image))
    page = Page(20, 20, Group((Art(picture, Rect(0, 0, 20, 20), Rect(0, 0, 200 / 203, 1)),)))
    monkeypatch.setenv("CUTSHEET_CACHE_DIR", str(easel.folder / "one"))
    whole = render(write_pdf([page]), 10)[0]
    monkeypatch.setenv("CUTSHEET_CACHE_DIR", str(easel.folder / "two"))
    monkeypatch.setattr(RasterPicture, "LARGE", 1000)
    monkeypatch.setattr(images, "_BAND", 4000)
    asked, pixels = [], bitmap.Bitmap.pixels
    monkeypatch.setattr(bitmap.Bitmap, "pixels", lambda *args: asked.append(args[2]) or pixels(*args))
    assert (render(write_pdf([page]), 10)[0] == whole).all()
    assert max(height for _, height in asked) == 16


def test_pictures_that_are_packed_on_other_threads_land_on_their_own_pages(easel, monkeypatch):
    paths = [easel.save(f"{n}.png", noise((50, 45 + n)).resize((500, 450)).convert("RGBA").rotate(n)) for n in range(6)]
    pages = [Page(40, 36, Group((Art(easel.load(path), Rect(0, 0, 40, 36)),))) for path in paths]
    monkeypatch.setattr("cutsheet.render.pdf.objects._MAX_PROMISES", 2)
    held = write_pdf(pages)
    assert write_pdf(pages) == held
    assert len(pypdf.PdfReader(io.BytesIO(held), strict=True).pages) == 6
    for path, printed in zip(paths, render(held, 12.5), strict=True):
        seen = Image.alpha_composite(Image.new("RGBA", (500, 450), "white"), Image.open(path)).convert("RGB")
        assert np.abs(printed - np.array(seen, int)).mean() < 12  # pdfium resamples; another picture gives 50


def photo_deck(folder, rows):
    for number in range(9):
        Image.new("RGB", (600, 400), (25 * number, 90, 200)).save(folder / f"{number}.png")
    front = "{image: $art, in: safe, height: 30mm}"
    game = f"components:\n  cards:\n    kind: card\n    data: cards.csv\n    front: [{front}]\n"
    return write_game(folder, game, {"cards.csv": "name,sketch,art\n" + "\n".join(rows)})


def test_pictures_that_are_checked_ahead_land_on_their_own_cards(tmp_path):
    (tmp_path / "bad.png").write_bytes(b"\x89PNG and no more")
    order = [0, 1, 2, 1, 7, 3, 4, 0, 5]
    prepared = prepare(
        photo_deck(tmp_path, [f"c{i},{('8', 'bad', 'gone')[i % 3]}.png,{n}.png" for i, n in enumerate(order)])
    )
    reds = [render(face_pdf(piece), 1)[0][18, 32, 0] for piece in prepared.pieces]
    assert reds == [25 * number for number in order]
    assert not prepared.report.problems  # nothing shows the column `sketch`
    workspace = prepared.game.workspace
    assert not {"8.png", "bad.png", "gone.png"} & {file.name for file in workspace.files_read | workspace.files_sought}


def test_a_damaged_picture_that_was_checked_ahead_is_named_with_its_row(tmp_path):
    game = photo_deck(tmp_path, [f"c{number},,{number}.png" for number in range(5)])
    (tmp_path / "3.png").write_bytes((tmp_path / "3.png").read_bytes()[:300])
    (problem,) = prepare(game).report.problems
    assert "3.png is damaged" in problem.message
    assert (problem.piece, problem.row.line) == ("cards/c3", 5)


def test_threads_that_overlap_leave_the_warning_filters_as_they_were():
    before, first, second = list(warnings.filters), ExitStack(), ExitStack()
    first.enter_context(without_warnings)
    second.enter_context(without_warnings)
    first.close()
    assert warnings.filters[0][0] == "ignore"
    second.close()
    assert warnings.filters == before
