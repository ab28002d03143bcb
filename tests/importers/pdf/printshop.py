"""Sheets of cards as other programs write them, and a way to check the cards that come out.

Each card has a colour of its own, and two dots at known places, which tell to a tenth of a millimetre where it was cut
and which way up it is.
"""

import colorsys
import io
import random
import subprocess
from dataclasses import dataclass, replace

import numpy as np
import pypdf
import pytest
from PIL import Image, ImageChops, ImageFilter
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from support import face_pdf, render, require

from cutsheet import GameError, Question, load
from cutsheet.commands.prepare import prepare

A4, LETTER = (210, 297), (215.9, 279.4)
BACK = 40  # the number of the first back's design
DOTS = {(255, 0, 255): (12, 9), (0, 0, 255): (-12, -9)}  # from the top left, and from the bottom right


def color_of(number):
    hue, light = number * 0.147 % 0.5, 0.45 + number * 0.083 % 0.3
    return tuple(round(255 * part) for part in colorsys.hls_to_rgb(hue, light, 0.6))


@dataclass(frozen=True)
class Sheets:
    size: tuple = (63, 88)
    grid: tuple = (3, 3)
    paper: tuple = A4
    gap: float = 0
    bleed: float = 0
    marks: str = ""  # margins, corners, crosses or lines
    outline: bool = False
    radius: float = 0
    style: str = "color"  # or white, or border: a black one
    turn: int = 0  # clockwise
    shift: tuple = (0, 0)
    heading: bool = False

    @property
    def cell(self):
        return self.size[::-1] if self.turn % 180 else self.size

    def places(self):
        lines = []
        for axis in (0, 1):
            pitch, count = self.cell[axis] + self.gap, self.grid[axis]
            start = (self.paper[axis] - count * pitch + self.gap) / 2 + self.shift[axis]
            lines.append([start + n * pitch for n in range(count)])
        return [(x, y) for y in lines[1] for x in lines[0]]

    def page(self, numbers, mirror=""):
        """What a page draws, in millimetres. None leaves a place empty."""
        (width, height), (across, down), parts = self.size, self.cell, []
        places = self.places()
        if mirror == "columns":
            places = [(self.paper[0] - x - across, y) for x, y in places]
        elif mirror == "rows":
            places = [(x, self.paper[1] - y - down) for x, y in places]
        turn = {"columns": -self.turn, "rows": 180 - self.turn}.get(mirror, self.turn)
        for number, (x, y) in zip(numbers, places, strict=False):
            if number is not None:
                parts.append(("card", (x + across / 2, y + down / 2, turn), self._card(number, width, height)))
        parts += [("line", *line) for line in self._marks(places)]
        if self.heading:
            parts += [
                ("text", 15, 8, "A game for two to four players. Print at actual size."),
                ("line", 15, 9.5, 190, 9.5),
            ]
        return parts

    def _card(self, number, width, height):
        b, color = self.bleed, color_of(number)
        parts = []
        if self.style != "white":
            fill = (0, 0, 0) if self.style == "border" else color
            parts.append(("rect", -b, -b, width + 2 * b, height + 2 * b, self.radius * (not b), fill))
        if self.style == "border":
            parts.append(("rect", 3, 3, width - 6, height - 6, 0, color))
        parts.append(("rect", width / 2 - 8, height / 2 - 6, 16, 8, 0, color))
        for fill, (x, y) in DOTS.items():
            parts.append(("rect", x % width - 1.5, y % height - 1.5, 3, 3, 0, fill))
        parts.append(("text", 7, height * 0.7, f"Card {number} " + "x" * (number % 7)))
        if self.outline:
            parts.append(("rect", 0, 0, width, height, self.radius, None))
        return parts

    def _marks(self, places):
        (across, down), out = self.cell, self.bleed + 1
        xs, ys = (
            sorted({round(p[axis] + side, 4) for p in places for side in (0, self.cell[axis])}) for axis in (0, 1)
        )
        if self.marks == "margins":
            yield from ((x, y, x, y + way * 4) for x in xs for y, way in ((ys[0] - out, -1), (ys[-1] + out, 1)))
            yield from ((x, y, x + way * 4, y) for y in ys for x, way in ((xs[0] - out, -1), (xs[-1] + out, 1)))
        elif self.marks == "lines":
            yield from ((x, 0, x, self.paper[1]) for x in xs)
            yield from ((0, y, self.paper[0], y) for y in ys)
        elif self.marks == "crosses":
            yield from (line for x in xs for y in ys for line in ((x - 2, y, x + 2, y), (x, y - 2, x, y + 2)))
        for left, top in places if self.marks == "corners" else ():
            for x, dx in ((left, -1), (left + across, 1)):
                for y, dy in ((top, -1), (top + down, 1)):
                    yield from ((x + dx * out, y, x + dx * (out + 2), y), (x, y + dy * out, x, y + dy * (out + 2)))

    def fronts(self, count):
        each = self.grid[0] * self.grid[1]
        return [self.page(range(start, min(start + each, count))) for start in range(0, count, each)]

    def duplex(self, count, back=lambda number: BACK, mirror="columns", **changes):
        each, pages = self.grid[0] * self.grid[1], []
        for start in range(0, count, each):
            numbers = range(start, min(start + each, count))
            pages += [self.page(numbers), replace(self, **changes).page(map(back, numbers), mirror)]
        return pages


def by_reportlab(sheets, pages, **options):
    file, (width, height) = io.BytesIO(), sheets.size
    canvas = Canvas(file, (sheets.paper[0] * mm, sheets.paper[1] * mm), **options)

    def draw(kind, *values):
        if kind == "card":
            (x, y, turn), parts = values
            canvas.saveState()
            canvas.translate(x, y)
            canvas.rotate(turn)
            canvas.translate(-width / 2, -height / 2)
            for part in parts:
                draw(*part)
            canvas.restoreState()
        elif kind == "rect":
            *box, radius, fill = values
            canvas.setFillColorRGB(*(part / 255 for part in fill or (0, 0, 0)))
            paint = {"fill": bool(fill), "stroke": not fill}
            canvas.roundRect(*box, radius, **paint) if radius else canvas.rect(*box, **paint)
        elif kind == "line":
            canvas.line(*values)
        else:
            canvas.saveState()
            canvas.transform(1, 0, 0, -1, *values[:2])
            canvas.setFillGray(0)
            canvas.setFont("Helvetica", 4)
            canvas.drawString(0, 0, values[2])
            canvas.restoreState()

    for page in pages:
        canvas.transform(mm, 0, 0, -mm, 0, sheets.paper[1] * mm)
        canvas.setLineWidth(0.18)
        for part in page:
            draw(*part)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def as_svg(sheets, page):
    def spell(kind, *values):
        if kind == "card":
            (x, y, turn), parts = values
            place = f"translate({x} {y}) rotate({turn}) translate({-sheets.size[0] / 2} {-sheets.size[1] / 2})"
            return f'<g transform="{place}">{"".join(spell(*part) for part in parts)}</g>'
        if kind == "rect":
            paint = f'fill="rgb{values[5]}"' if values[5] else 'fill="none" stroke="black"'
            return '<rect x="{}" y="{}" width="{}" height="{}" rx="{}" '.format(*values) + paint + "/>"
        if kind == "line":
            return '<path d="M{} {}L{} {}" stroke="black"/>'.format(*values)
        return '<text x="{}" y="{}" font-size="4" font-family="Libertinus Serif, serif">{}</text>'.format(*values)

    root = 'width="{0}mm" height="{1}mm" viewBox="0 0 {0} {1}" stroke-width="0.18"'.format(*sheets.paper)
    return f'<svg xmlns="http://www.w3.org/2000/svg" {root}>{"".join(spell(*part) for part in page)}</svg>'


def joined(files):
    writer = pypdf.PdfWriter()
    for data in files:
        writer.append(io.BytesIO(data))
    writer.write(file := io.BytesIO())
    return file.getvalue()


def by_cairo(sheets, pages):
    require(library="cairo")
    import cairosvg

    return joined(cairosvg.svg2pdf(as_svg(sheets, page).encode()) for page in pages)


def by_typst(sheets, pages):
    import typst

    files = {f"{index}.svg": as_svg(sheets, page).encode() for index, page in enumerate(pages)}
    main = "#set page(width: {}mm, height: {}mm, margin: 0mm)\n".format(*sheets.paper)
    main += "#pagebreak()".join(f'#place(image("{name}"))' for name in files)
    return typst.compile({"main.typ": main.encode(), **files}, ignore_system_fonts=True)


def by_ghostscript(sheets, pages):
    command = [require("gs"), "-q", "-sDEVICE=pdfwrite", "-dAutoRotatePages=/All", "-o", "-", "-"]
    return subprocess.run(command, input=by_reportlab(sheets, pages), capture_output=True, check=True).stdout


def rotated(sheets, pages):
    """Stored on its side and off the origin, with a /Rotate that shows it upright."""
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(by_reportlab(sheets, pages)))
    for page in writer.pages:
        width, height = page.mediabox.width, page.mediabox.height
        page.add_transformation(pypdf.Transformation().rotate(90).translate(height + 50, 70))
        page.mediabox = pypdf.generic.RectangleObject((50, 70, 50 + height, 70 + width))
        page.rotate(90)
    writer.write(file := io.BytesIO())
    return file.getvalue()


def flattened(sheets, pages):
    """One exact image for each page."""
    canvas = Canvas(file := io.BytesIO(), size := (sheets.paper[0] * mm, sheets.paper[1] * mm))
    for pixels in render(by_reportlab(sheets, pages), 8):
        canvas.drawImage(ImageReader(Image.fromarray(pixels)), 0, 0, *size)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def scanned(sheets, pages, seed=1):
    """Each page askew and off centre in its own way, on paper that is not white, blurred, noisy and saved as JPEG."""
    rng, images = random.Random(seed), []
    for pixels in render(by_reportlab(sheets, pages), 200 / 25.4):
        shift = rng.uniform(-10, 10), rng.uniform(-10, 10)
        image = Image.fromarray(pixels).rotate(
            rng.uniform(-1.2, 1.2), Image.BICUBIC, translate=shift, fillcolor="white"
        )
        image = ImageChops.multiply(
            image.filter(ImageFilter.GaussianBlur(0.6)), Image.new("RGB", image.size, "#faf8f2")
        )
        noise = np.random.default_rng(seed).normal(0, 5, (image.height, image.width, 1)).astype(np.int16)
        images.append(Image.fromarray((np.array(image) + noise).clip(0, 255).astype(np.uint8)))
    images[0].save(file := io.BytesIO(), "PDF", resolution=200, quality=80, save_all=True, append_images=images[1:])
    return file.getvalue()


def overrides_of(keys):
    """`data_backs="none"` is `--set components.cards.data.backs=none`."""
    return {"components.cards." + key.replace("data_", "data.").replace("_", "-"): v for key, v in keys.items()}


def found_in(path, *answers, **keys):
    """Each answer is some words of the one to choose, for one question after another."""
    overrides = overrides_of(keys)
    for words in answers:
        (chosen,) = [each for each in asked(path, overrides).answers if words in each.words]
        overrides |= chosen.overrides
    prepared = prepare(load(path, overrides=overrides))
    prepared.report.raise_errors()
    return prepared


def asked(path, overrides=None):
    with pytest.raises(GameError) as failure:
        load(path, overrides=overrides)
    (question,) = failure.value.problems
    assert isinstance(question, Question), question
    assert 2 <= len(question.answers) <= 4
    assert Image.open(io.BytesIO(question.picture)).format == "PNG"
    return question


def warnings_of(prepared):
    return [f"{problem.message}; {problem.remedy}" for problem in prepared.report.problems]


def check_side(piece, side, number, size, slack):
    """It shows that design, upright, at true size and in its place."""
    assert (piece.outline.width, piece.outline.height) == pytest.approx(size, abs=slack)
    pixels = render(face_pdf(piece, side), 6)[0].astype(int)
    height, width, _ = pixels.shape
    middle = pixels[height // 2 - 24 : height // 2, width // 2 - 24 : width // 2 + 24].mean(axis=(0, 1))
    assert middle == pytest.approx(color_of(number), abs=18), f"{piece.id} has another {side}: {middle}"
    for color, (x, y) in DOTS.items():
        ys, xs = np.nonzero(np.abs(pixels - color).max(axis=2) < 70)
        place = (xs.mean() + 0.5) / width * piece.outline.width, (ys.mean() + 0.5) / height * piece.outline.height
        assert place == pytest.approx((x % size[0], y % size[1]), abs=slack), (
            f"the {side} of {piece.id} is cut wrongly: {place}"
        )


def check_deck(prepared, sheets, count, back=None, slack=0.2):
    assert len(prepared.pieces) == count
    for number, piece in enumerate(prepared.pieces):
        check_side(piece, "front", number, sheets.size, slack)
        if back:
            check_side(piece, "back", back(number), sheets.size, slack)
        else:
            assert piece.back is None
