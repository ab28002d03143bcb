"""A window on a page holds what shows in it, and nothing else.

Each kind of content is made twice, with the same inside and another secret outside. Both must give the same bytes, and
look as the whole page does.
"""

import base64
import io
import random
import re
import subprocess
import zlib

import numpy as np
import pypdf
import pypdfium2
import pytest
import reportlab
from fontTools.cffLib import CFFFontSet
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont
from PIL import Image, ImageFilter
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics, ttfonts
from reportlab.pdfgen.canvas import Canvas
from support import require, run, write_game

from cutsheet.core.geometry import Rect, ellipse
from cutsheet.core.units import PT
from cutsheet.pictures.pdf.excerpt import CardPlace, Excerpt
from cutsheet.pictures.pdf.source import open_pdf
from cutsheet.render.pdf.objects import ObjectTable, one_page

SIDE = 300  # points. The window is the middle third, so however it is turned it stays between 79 and 221
LETTERS = "abcdefgh"
FONTS = reportlab.__path__[0] + "/fonts/"


class Sheet(ObjectTable):
    def __init__(self, seed, secret):
        super().__init__()
        self.shown, self.secret, self.resources = random.Random(seed), random.Random(f"secret {secret}"), {}

    def name(self, kind, value):
        named = self.resources.setdefault(kind, {})
        named[key := f"N{self.secret.randrange(10**9)}"] = value
        return f"/{key}"

    def form(self, content, **entries):
        whole = {"Subtype": "/Form", "BBox": [0, 0, SIDE, SIDE], "Resources": self.resources}
        return self.stream(content.encode("latin-1"), whole | entries)

    def pdf(self, content):
        self.form(content)
        return one_page(self.objects, SIDE, SIDE, (1, 0, 0, 1, 0, 0))

    def spot(self):
        """Far outside the window."""
        point = [self.secret.uniform(5, 280), self.secret.choice((5, 245)) + self.secret.uniform(0, 35)]
        return "{:.2f} {:.2f}".format(*self.secret.sample(point, 2))

    def word(self):
        """Always of the same width."""
        return "".join(self.secret.sample("efgh", 4))


def excerpt_of(data, tmp_path, turn=0):
    source = open_pdf(data, tmp_path / "art.pdf")
    cutout = CardPlace(SIDE / 2 * PT, SIDE / 2 * PT, SIDE / 3 * PT, SIDE / 3 * PT, turn)
    return Excerpt(source.page(1), cutout, True, "art.pdf", source.checksum)


def unpruned(excerpt):
    size = excerpt.width / PT, excerpt.height / PT
    return one_page(excerpt.page.table.objects, *size, excerpt.placing(*size))


def by_pdfium(pdf):
    return pypdfium2.PdfDocument(pdf)[0].render(2.995).to_pil().convert("RGB")


def by_poppler(pdf):
    done = subprocess.run([require("pdftoppm"), "-r", "215.3"], input=pdf, capture_output=True, check=True)
    return Image.open(io.BytesIO(done.stdout))


def assert_alike(excerpt, tolerance=12):
    for draw in (by_pdfium, by_poppler):
        before, after = (
            np.array(draw(pdf).filter(ImageFilter.BoxBlur(1)), int)[4:-4, 4:-4]
            for pdf in (unpruned(excerpt), excerpt.pdf(1))
        )
        assert np.ptp(before, axis=(0, 1)).max() > 40, "the test draws nothing"
        assert np.abs(before - after).max() <= tolerance, draw.__name__


def streams(pdf):
    reader = pypdf.PdfReader(io.BytesIO(pdf))
    return [thing for thing in map(reader.get_object, reader.xref[0]) if hasattr(thing, "get_data")]


def images(pdf):
    return [stream for stream in streams(pdf) if stream.get("/Subtype") == "/Image"]


def program(is_cff):
    """A font of triangles, each of its own height."""
    builder, names, glyphs = FontBuilder(1000, isTTF=not is_cff), [".notdef", *LETTERS], {}
    for index, name in enumerate(names):
        pen = T2CharStringPen(600, None) if is_cff else TTGlyphPen(None)
        pen.moveTo((50, 0))
        pen.lineTo((300, 300 + 50 * index))
        pen.lineTo((550, 0))
        pen.closePath()
        glyphs[name] = pen.getCharString() if is_cff else pen.glyph()
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap({ord(letter): letter for letter in LETTERS})
    builder.setupCFF("Peaks", {}, glyphs, {}) if is_cff else builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(names, (600, 50)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupPost()
    builder.font.recalcTimestamp, builder.font["head"].created, builder.font["head"].modified = False, 0, 0
    builder.save(file := io.BytesIO())
    return builder.font.getTableData("CFF ") if is_cff else file.getvalue()


def font(sheet, kind):
    """Its name, and how a text is written in it."""
    names = {"Type": "/Font", "BaseFont": "/Peaks"}
    simple = {"FirstChar": 97, "LastChar": 104, "Widths": [600.9] * 8, "Encoding": "/WinAnsiEncoding"}
    data = program(kind == "cff")
    file = {"FontFile3": sheet.stream(data, {"Subtype": "/Type1C"})} if kind == "cff" else {}
    descriptor = {"FontName": "/Peaks", "Flags": 32, "CharSet": f"({sheet.word()})"}
    described = names | {"FontDescriptor": sheet.add(descriptor | (file or {"FontFile2": sheet.stream(data, {})}))}
    if kind in ("cid", "vertical"):
        system = {"Registry": "(Adobe)", "Ordering": "(Identity)", "Supplement": 0}
        child = described | {"Subtype": "/CIDFontType2", "CIDSystemInfo": system, "W": [1, 8, 600.9]}
        meanings = b"1 beginbfrange <0001> <0004> <0061> endbfrange 1 beginbfchar <0005> <%04x> endbfchar"
        entries = names | {"Subtype": "/Type0", "DescendantFonts": [sheet.add(child | {"DW2": [880, -601]})]}
        entries["Encoding"] = "/Identity-H" if kind == "cid" else "/Identity-V"
        entries["ToUnicode"] = sheet.stream(meanings % sheet.secret.randrange(9999), {})
        return sheet.name("Font", sheet.add(entries)), lambda text: f"<{''.join(f'{ord(c) - 96:04x}' for c in text)}>"
    if kind == "type 3":
        tips = {letter: (sheet.shown if letter < "e" else sheet.secret).randrange(300, 700) for letter in LETTERS}
        glyph = "600.9 0 0 0 600 700 d1 %{}\n50 0 m 300 {} l 550 0 l f"
        glyphs = {c: sheet.stream(glyph.format(sheet.word(), tip).encode(), {}) for c, tip in tips.items()}
        entries = {"Subtype": "/Type3", "FontBBox": [0, 0, 600, 700], "FontMatrix": [0.001, 0, 0, 0.001, 0, 0]}
        entries |= simple | {"CharProcs": glyphs, "Encoding": {"Differences": [97, *(f"/{c}" for c in LETTERS)]}}
    elif kind == "standard":
        entries = {"Subtype": "/Type1", "BaseFont": "/Times-Roman"}
    else:
        entries = described | simple | {"Subtype": "/Type1" if kind == "cff" else "/TrueType"}
    return sheet.name("Font", sheet.add({"Type": "/Font"} | entries)), lambda text: f"({text})"


def text(sheet, kind, mode=0):
    """Lines that start and end with a secret, set by every operator."""
    (name, spelled), pick = font(sheet, kind), sheet.shown
    start = "1 0 0 1 190 292 Tm" if kind == "vertical" else "1 0 0 1 8 190 Tm"
    below = "-14 0" if kind == "vertical" else "0 -14"
    lines = [f"BT {name} 12 Tf {mode} Tr 0.3 w {start}"]
    for number in range(6):
        first, middle, last = sheet.word(), "".join(pick.choices("abcd", k=50)), sheet.word()
        whole = spelled(first + middle + last)
        lines.append(f"{pick.uniform(0, 0.6):.2f} Tc {pick.randrange(-2, 3)} Ts")
        lines.append("" if kind == "vertical" else f"{pick.randrange(90, 120)} Tz")
        kerned = f"[{spelled(first)} -150 {spelled(middle[:25])} 70 {spelled(middle[25:] + last)}] TJ"
        ways = [f"{below} TD {kerned}", f"{below} Td {spelled(first)} Tj {spelled(middle + last)} Tj"]
        ways += [] if kind == "vertical" else [f"T* {whole} Tj", f"{whole} '", f'2 0.5 {whole} "']
        lines.append(f"/Span <</ActualText ({sheet.word()})>> BDC {ways[number % len(ways)]} EMC % {sheet.word()}")
    hidden = f"BT {name} 12 Tf 3 Tr 140 140 Td {spelled(sheet.word())} Tj ET"
    return "\n".join([*lines, "ET 0 0.5 1 rg 0 0 300 300 re f" if mode == 7 else "ET", hidden])


def shapes(sheet):
    """One path for the whole page."""
    pick, parts = sheet.shown, []
    for _ in range(8):
        points = [f"{pick.uniform(85, 215):.2f} {pick.uniform(85, 215):.2f}" for _ in range(7)]
        parts.append("{} m {} l {} {} {} c {} 150 150 v h".format(*points))
        parts.append(f"{sheet.spot()} 9 9 re")
    wander = " ".join(f"{sheet.secret.uniform(0, 300):.2f} {sheet.secret.uniform(0, 40):.2f} l" for _ in range(5))
    return " ".join([*parts, f"120 120 m 110 20 l {wander} 180 20 l 170 130 l"])


def drawing(sheet):
    return f"0.9 0.2 0.1 rg {shapes(sheet)} f*"


def strokes(sheet):
    reaching_in = "30 w 0 G 95 0 m 95 300 l S 6 w 60 140 m 92 150 l 60 160 l S"
    return f"{reaching_in} 2 w 0 0 1 RG {shapes(sheet)} S [5 3] 1 d 0 170 m 50 180 l 300 160 l S"


def clips(sheet):
    spot = f"{sheet.secret.uniform(102, 108):.2f} 104 3 3 re f"
    round_ = f"q 150 100 m 200 150 l 150 200 l 100 150 l W n {spot} 0 140 300 20 re f Q"
    return f"{round_} q 180 180 9 9 re W n {spot} Q {shapes(sheet)} W* n 0 1 0 rg 0 0 300 300 re f"


def forms(sheet):
    inner = sheet.name("XObject", sheet.form(drawing(sheet), Resources={}, Name=f"/{sheet.word()}"))
    badge = f"0 0 20 20 re B {sheet.secret.uniform(30, 40):.2f} 5 5 5 re f"
    small = sheet.name("XObject", sheet.form(badge, BBox=[0, 0, 20, 20], Resources={}))
    content = f"{inner} Do q 0 1 0 rg 5 w 1 0.2 0 1 120 120 cm {small} Do Q 1 0 0 1 {sheet.spot()} cm {small} Do"
    group = sheet.form(content, Resources={"XObject": dict(sheet.resources["XObject"])}, Group={"S": "/Transparency"})
    return f"{sheet.name('ExtGState', {'ca': 0.6, 'BM': '/Multiply'})} gs {sheet.name('XObject', group)} Do"


def intricate(sheet):
    """A form of so many others that it is pruned apart from its page."""
    spots = [f"{90 + 18 * (n % 7)} {90 + 18 * (n // 7)}" for n in range(49)] + [sheet.spot() for _ in range(9)]
    dots = {f"D{n}": sheet.form(f"{spot} 9 9 re f", Resources={}) for n, spot in enumerate(spots)}
    words = f"BT /F 12 Tf 110 141 Td (abcd) Tj ET BT {sheet.spot()} Td ({sheet.word()}) Tj ET"
    font = {"F": {"Type": "/Font", "Subtype": "/Type1", "BaseFont": "/Helvetica"}}
    ground = sheet.form(" ".join([*(f"/{name} Do" for name in dots), words]), Resources={"XObject": dots, "Font": font})
    name = sheet.name("XObject", ground)
    return f"0 0.5 0 rg {name} Do 1 0 0 rg 1 0 0 1 4 4 cm {name} Do"


def soft_mask(sheet):
    group = {"S": "/Transparency", "CS": "/DeviceGray"}
    mask = {"S": "/Luminosity", "G": sheet.form(f"1 g {shapes(sheet)} f", Resources={}, Group=group)}
    return f"1 0 0 1 4 2 cm {sheet.name('ExtGState', {'SMask': mask})} gs 3 0 0 3 0 0 cm 0 0 100 100 re f"


def patterns(sheet):
    def tiling(content, side, **entries):
        cell = {"PatternType": 1, "PaintType": 1, "TilingType": 1, "BBox": [0, 0, side, side], "Resources": {}}
        return sheet.name("Pattern", sheet.stream(content.encode(), cell | {"XStep": side, "YStep": side} | entries))

    middle = f"0 0 1 rg 5 5 20 20 re 275 275 20 20 re {sheet.secret.uniform(100, 200):.2f} 150 9 9 re f"
    large = tiling(drawing(sheet), SIDE), tiling(middle, SIDE, Matrix=[1, 0, 0, 1, 150, 150])
    small = tiling("0 1 0 rg 0 0 3 3 re f", 6)
    return "/Pattern cs " + " ".join(f"{name} scn 0 0 300 300 re f" for name in (*large, small))


def mesh(sheet, kind):
    """A strip across the page, whose colours at both ends are secret."""

    def colour(column):
        return (sheet.shown if 2 <= column <= 8 else sheet.secret).randbytes(3)

    def point(column, row):
        return bytes([round(column * 25.5), 100 + round(row * 60)])

    entries = {"ShadingType": kind, "ColorSpace": "/DeviceRGB", "BitsPerCoordinate": 8, "BitsPerComponent": 8}
    entries |= {"Decode": [0, SIDE, 0, SIDE, 0, 1, 0, 1, 0, 1], "BitsPerFlag": 8, "VerticesPerRow": 11}
    if kind == 4:
        data = b"".join(bytes([c > 1 or (c, r) == (1, 1)]) + point(c, r) + colour(c) for c in range(11) for r in (0, 1))
    elif kind == 5:
        data = b"".join(point(c, r) + colour(c) for r in (0, 1) for c in range(11))
    else:
        ring, data = (
            [(0, 0), (0, 1), (0, 2), (0, 3), (1, 3), (2, 3), (3, 3), (3, 2), (3, 1), (3, 0), (2, 0), (1, 0)],
            b"",
        )
        for c in range(10):
            points = [point(c + x / 3, (3 - y if c % 2 else y) / 3) for x, y in ring]
            start = [b"\2", *points[4:]] if c else [b"\0", *points, colour(0), colour(0)]
            data += b"".join([*start, colour(c + 1), colour(c + 1)])
    pattern = {"PatternType": 2, "Shading": sheet.stream(data, entries)}
    return f"/Pattern cs {sheet.name('Pattern', pattern)} scn 0 0 300 300 re f"


def gradients(sheet):
    def radial(pick, centre):
        ramp = {"FunctionType": 2, "Domain": [0, 1], "N": 1, "C0": [round(pick.random() / 2, 3)], "C1": [1]}
        shading = {"ShadingType": 3, "ColorSpace": "/DeviceGray", "Function": ramp, "Coords": [centre, 0, centre, 20]}
        return f"{sheet.name('Shading', shading)} sh"

    return f"{radial(sheet.shown, '150 150')} {radial(sheet.secret, sheet.spot())}"


def scan(sheet, mode, side=300):
    """Soft colours in the middle, and secret noise round them."""
    noise = Image.frombytes("CMYK", (side, side), sheet.secret.randbytes(4 * side * side))
    soft = Image.frombytes("CMYK", (4, 4), sheet.shown.randbytes(64)).resize((side * 16 // 25,) * 2, Image.BICUBIC)
    noise.paste(soft, (side * 9 // 50,) * 2)
    return noise if mode == "CMYK" else Image.merge("RGB", noise.split()[:3]).convert(mode, dither=Image.Dither.NONE)


def saved(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def picture(sheet, kind):
    def stored(data, space, bits=8, side=300, **entries):
        shape = {"Subtype": "/Image", "Width": side, "Height": side, "BitsPerComponent": bits}
        return sheet.stream(data, shape | ({"ColorSpace": space} if space else {}) | entries)

    rgb, gray, bits = (scan(sheet, mode) for mode in ("RGB", "L", "1"))
    fax = Image.open(io.BytesIO(tiff := saved(bits, "TIFF", compression="group4", strip_size=1 << 20)))
    palette = ["/Indexed", "/DeviceRGB", 15, f"<{bytes(n * 5 for n in range(48)).hex()}>"]
    nibbles = Image.frombytes("P", gray.size, bytes(level // 16 for level in gray.tobytes())).tobytes("raw", "P;4")
    place = "300 0 0 300 0 0 cm" if kind != "skewed" else "295 25 -15 300 10 -12 cm"
    if kind == "inline":
        data = base64.a85encode(zlib.compress(gray.tobytes())).decode()
        return f"{place} BI /W 300 /H 300 /BPC 8 /CS /G /F [/A85 /Fl] ID {data}~> EI"
    made = {
        "skewed": lambda: stored(rgb.tobytes(), "/DeviceRGB"),
        "16 bits": lambda: stored(bytes(b for b in rgb.tobytes() for _ in "hl"), "/DeviceRGB", 16),
        "indexed": lambda: stored(nibbles, palette, 4),
        "stencil": lambda: stored(bits.tobytes(), None, 1, ImageMask="true", Decode=[1, 0]),
        "soft mask": lambda: stored(
            rgb.tobytes(), "/DeviceRGB", SMask=stored(scan(sheet, "L", 175).tobytes(), "/DeviceGray", side=175)
        ),
        "mask": lambda: stored(rgb.tobytes(), "/DeviceRGB", Mask=stored(bits.tobytes(), None, 1, ImageMask="true")),
        "jpeg": lambda: stored(saved(rgb, "JPEG", comment=sheet.word()), "/DeviceRGB", Filter="/DCTDecode"),
        "cmyk": lambda: stored(
            saved(scan(sheet, "CMYK"), "JPEG"), "/DeviceCMYK", Filter="/DCTDecode", Decode=[1, 0] * 4
        ),
        "jpeg 2000": lambda: stored(saved(rgb, "JPEG2000"), None, Filter="/JPXDecode"),
        "fax": lambda: stored(
            tiff[fax.tag_v2[273][0] :][: fax.tag_v2[279][0]],
            "/DeviceGray",
            1,
            Filter="/CCITTFaxDecode",
            DecodeParms={"K": -1, "Columns": 300, "BlackIs1": "true"},
        ),
    }
    return f"{place} {sheet.name('XObject', made[kind]())} Do"


TEXTS = [(text, kind) for kind in ("standard", "truetype", "cff", "cid", "vertical", "type 3")]
TEXTS += [(text, "standard", 2), (text, "cid", 7)]
DRAWINGS = [(make,) for make in (drawing, strokes, clips, forms, intricate, soft_mask, patterns, gradients)]
DRAWINGS += [(mesh, kind) for kind in (4, 5, 6)]
PHOTOGRAPHS = ("skewed", "16 bits", "indexed", "soft mask", "jpeg", "cmyk", "jpeg 2000", "inline")
PICTURES = [(picture, kind) for kind in (*PHOTOGRAPHS, "stencil", "mask", "fax")]


def named(case):
    return " ".join([case[0].__name__, *map(str, case[1:])])


def made(case, seed, secret):
    sheet = Sheet(seed, secret)
    return sheet.pdf(case[0](sheet, *case[1:]))


@pytest.mark.parametrize("turn", [0, 25])
@pytest.mark.parametrize("case", TEXTS + DRAWINGS + PICTURES, ids=named)
def test_what_lies_outside_makes_no_difference(tmp_path, case, turn):
    first, second = (excerpt_of(made(case, turn, secret), tmp_path, turn) for secret in (1, 2))
    assert unpruned(first) != unpruned(second)
    assert first.pdf(1) == second.pdf(1)
    if case in PICTURES:
        assert max(image["/Width"] for image in images(first.pdf(1))) < 175
    else:
        assert not images(first.pdf(1))
    # A viewer lays a crop on its own pixels afresh, which moves a hard edge by less than one of them.
    assert_alike(first, 30 if case[-1] in PHOTOGRAPHS else 180 if case in PICTURES else 12)


@pytest.mark.parametrize("kind", ["truetype", "cff", "cid", "vertical"])
def test_a_font_keeps_no_glyph_that_is_only_used_outside(tmp_path, kind):
    pdf = excerpt_of(made((text, kind), 1, 1), tmp_path).pdf(1)
    page = pypdfium2.PdfDocument(pdf)[0]
    assert set(page.get_textpage().get_text_range()) - set(" \r\n") == set("abcd")
    heights = set()
    for data in (stream.get_data() for stream in streams(pdf)):
        if kind == "cff" and data.startswith(b"\1\0\4"):
            (cff := CFFFontSet()).decompile(io.BytesIO(data), None)
            glyphs = cff[0].CharStrings
            heights = {box[3] for glyph in glyphs.values() if (box := glyph.calcBounds(glyphs))}
        elif data.startswith(b"\0\1\0\0"):
            glyphs = TTFont(io.BytesIO(data))["glyf"]
            heights = {glyphs[name].yMax for name in glyphs.glyphOrder if glyphs[name].numberOfContours}
    assert heights == {300, 350, 400, 450, 500}  # .notdef, and a to d


def test_a_type_1_font_is_cut_down(tmp_path):
    face = pdfmetrics.EmbeddedType1Face(FONTS + "DarkGardenMK.afm", FONTS + "DarkGardenMK.pfb")
    pdfmetrics.registerTypeFace(face)
    pdfmetrics.registerFont(pdfmetrics.Font("Garden", face.name, "WinAnsiEncoding"))
    canvas = Canvas(file := io.BytesIO(), (SIDE, SIDE))
    canvas.setFont("Garden", 30)
    canvas.drawString(110, 140, "Elfé")
    canvas.drawString(10, 10, "Withheld")
    canvas.save()
    excerpt = excerpt_of(file.getvalue(), tmp_path)
    assert_alike(excerpt)
    assert len(excerpt.pdf(1)) < len(unpruned(excerpt)) / 3


def test_a_whole_jpeg_is_not_coded_again_and_loses_its_metadata(tmp_path):
    sheet, exif = Sheet(1, 1), Image.Exif()
    exif[270] = "SECRET"
    jpeg = saved(scan(sheet, "RGB"), "JPEG", comment="SECRET", exif=exif)
    entries = {"Subtype": "/Image", "Width": 300, "Height": 300, "BitsPerComponent": 8, "ColorSpace": "/DeviceRGB"}
    name = sheet.name("XObject", sheet.stream(jpeg, entries | {"Filter": "/DCTDecode"}))
    pdf = excerpt_of(sheet.pdf(f"80 0 0 80 110 110 cm {name} Do"), tmp_path).pdf(1)
    assert b"SECRET" not in pdf and jpeg[-5000:] in pdf


@pytest.mark.parametrize("fault", ["150 150 l 9 l S", "1 0 0 1e1 0 0 cm", "/Missing cs"])
def test_what_is_not_understood_becomes_pixels_of_the_window(tmp_path, fault):
    pages = [Sheet(1, secret) for secret in (1, 2)]
    first, second = (excerpt_of(page.pdf(f"{drawing(page)} 140 140 m {fault}"), tmp_path, 25) for page in pages)
    assert images(first.pdf(1)) and first.pdf(1) == second.pdf(1)
    before, after = (np.array(by_pdfium(pdf), int) for pdf in (unpruned(first), first.pdf(1)))
    assert np.abs(before - after).mean() < 5 < np.abs(before - 255).mean()


@pytest.mark.parametrize("ending", ["", "9 l"], ids=["understood", "as pixels"])
@pytest.mark.parametrize("is_round", [False, True])
def test_a_crop_or_a_shape_leaves_out_more_and_keeps_the_digest(tmp_path, is_round, ending):
    def part(shade):
        sheet = Sheet(1, 1)
        image = scan(sheet, "L")
        image.paste(shade, (102, 102, 108, 108))
        entries = {"Subtype": "/Image", "Width": 300, "Height": 300, "BitsPerComponent": 8, "ColorSpace": "/DeviceGray"}
        name = sheet.name("XObject", sheet.stream(image.tobytes(), entries))
        content = f"q 300 0 0 300 0 0 cm {name} Do Q {shade / 255} g 190 190 6 6 re f 1 g 140 140 9 9 re f {ending}"
        whole = excerpt_of(sheet.pdf(content), tmp_path)
        box = Rect(0, 0, 1, 1) if is_round else Rect(0.2, 0.2, 0.6, 0.6)
        narrow = whole.within(box, ellipse(box) if is_round else None)
        assert (narrow.digest, narrow.width) == (whole.digest, whole.width)
        assert whole.within(box) is whole.within(box)
        return whole, narrow

    (whole, narrow), (other_whole, other_narrow) = part(0), part(200)
    assert whole.pdf(1) != other_whole.pdf(1)
    assert narrow.pdf(1) == other_narrow.pdf(1) and narrow.svg() == other_narrow.svg()
    before, after = (np.array(by_pdfium(picture.pdf(1)), int)[70:230, 70:230] for picture in (whole, narrow))
    assert np.abs(before - after).mean() < 2


def test_a_deck_stores_its_font_and_its_picture_once_without_the_withheld_cards(tmp_path):
    pdfmetrics.registerFont(ttfonts.TTFont("Vera", FONTS + "Vera.ttf"))
    canvas, emblem = Canvas(file := io.BytesIO(), (210 * mm, 297 * mm)), ImageReader(scan(Sheet(1, 1), "RGB"))
    for page in range(2):
        canvas.setFont("Vera", 14)
        canvas.drawString(20 * mm, 5 * mm, "Margin")
        for place in range(9):
            x, y = (10.5 + place % 3 * 63) * mm, (192.5 - place // 3 * 88) * mm
            canvas.rect(x, y, 63 * mm, 88 * mm)
            canvas.drawImage(emblem, x + 10 * mm, y + 30 * mm, 40 * mm, 40 * mm)
            canvas.drawString(x + 3 * mm, y + 10 * mm, f"Shown{page}{place}" if place < 2 else "Zq!")
        canvas.showPage()
    canvas.save()
    keys = "file: deck.pdf, backs: none, where: \"id in ['page1-1', 'page1-2', 'page2-1']\""
    game = write_game(tmp_path, f"components: {{c: {{kind: card, data: {{{keys}}}}}}}", {"deck.pdf": file.getvalue()})
    assert run("build", game, "--paper", "a4", "--out", tmp_path / "out").exit_code == 0
    pdf = next((tmp_path / "out").glob("*/*-a4*.pdf")).read_bytes()
    words = " ".join(page.extract_text() for page in pypdf.PdfReader(io.BytesIO(pdf)).pages)
    assert re.findall(r"Shown\d+|Zq|Margin", words) == ["Shown00", "Shown01", "Shown10"]
    assert len(images(pdf)) == 1 and len(re.findall(rb"/FontName /\w+\+BitstreamVera", pdf)) == 1
    meanings = [data for stream in streams(pdf) if b"<53> <0053>" in (data := stream.get_data())]
    assert len(meanings) == 1 and b"<005a>" not in meanings[0].lower()
