"""Games of one card, and what their PDFs hold."""

import ctypes
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from support import face_pdf, pieces_of, render, require, write_game

import cutsheet

PER_MM = 10


def svg(body):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">{body}</svg>'


ICONS = {
    "red.svg": svg('<circle cx="5" cy="5" r="5" fill="#f00"/>'),
    "blue.svg": svg('<circle cx="5" cy="5" r="5" fill="#00f"/>'),
    "coin.svg": svg('<circle cx="5" cy="5" r="5" fill="#ff0"/>'),
    "wedge.svg": svg('<path d="M0 0L10 10H0Z" fill="#f00"/>'),
}
HEAD = "markup: rich\nicons: {R: red.svg, U: blue.svg, coin: coin.svg, wedge: wedge.svg}\n"


@dataclass
class Letter:
    text: str
    left: float
    top: float
    right: float
    bottom: float
    baseline: float
    size: float
    font: str


class Printed:
    """A piece's front, as a PDF. Lengths are millimetres from its top left corner, and sizes are points."""

    def __init__(self, piece):
        self.piece, self.pdf = piece, face_pdf(piece)

    @property
    def pixels(self):
        return render(self.pdf, PER_MM)[0].astype(int)

    def poppler(self, folder):
        (folder / "page.pdf").write_bytes(self.pdf)
        command = [require("pdftoppm"), "-r", str(25.4 * PER_MM), "-png", "-singlefile", "page.pdf", "page"]
        assert subprocess.run(command, cwd=folder, check=True, capture_output=True).stderr == b""
        return np.array(Image.open(folder / "page.png").convert("RGB")).astype(int)

    def where(self, color, pixels=None):
        return np.abs((self.pixels if pixels is None else pixels) - color).max(axis=2) < 60

    def box(self, color):
        ys, xs = np.nonzero(self.where(color))
        return np.array([xs.min(), ys.min(), xs.max() + 1, ys.max() + 1]) / PER_MM

    @property
    def letters(self):
        page = pypdfium2.PdfDocument(self.pdf)[0]
        text, height, mm, found = page.get_textpage(), page.get_height(), 25.4 / 72, []
        for index in range(text.count_chars()):
            if (character := chr(pypdfium2.raw.FPDFText_GetUnicode(text, index))).strip():
                left, bottom, right, top = text.get_charbox(index)
                x, y, name = ctypes.c_double(), ctypes.c_double(), ctypes.create_string_buffer(80)
                pypdfium2.raw.FPDFText_GetCharOrigin(text, index, x, y)
                pypdfium2.raw.FPDFText_GetFontInfo(text, index, name, 80, None)
                size = round(pypdfium2.raw.FPDFText_GetFontSize(text, index), 2)
                edges = (left * mm, (height - top) * mm, right * mm, (height - bottom) * mm, (height - y.value) * mm)
                found.append(Letter(character.replace("\x02", "-"), *edges, size, name.value.decode()))
        return found

    def letter(self, character):
        return next(letter for letter in self.letters if letter.text == character)

    @property
    def rows(self):
        """The letters of each line."""
        rows = {}
        for letter in self.letters:
            rows.setdefault(round(letter.baseline, 1), []).append(letter)
        return [rows[baseline] for baseline in sorted(rows)]

    @property
    def lines(self):
        """The text of each line, without its spaces."""
        return ["".join(letter.text for letter in row) for row in self.rows]


class Cards:
    def __init__(self, folder):
        self.folder = folder

    def game(self, nodes, head="", files=None, keys="kind: card", base=HEAD):
        text = f"{base}{head}\ncomponents:\n  c: {{{keys}, front: [{nodes}]}}\n"
        return write_game(self.folder, text, ICONS | (files or {}))

    def all(self, *arguments, warnings=0, **keywords):
        game = self.game(*arguments, **keywords)
        assert [problem.severity for problem in cutsheet.check(game).problems] == ["warning"] * warnings
        return [Printed(piece) for piece in pieces_of(game)]

    def __call__(self, *arguments, **keywords):
        return self.all(*arguments, **keywords)[0]

    def problems(self, *arguments, **keywords):
        return cutsheet.check(self.game(*arguments, **keywords)).problems

    def font(self, name):
        return {"font.ttf": Path(require(file=f"/usr/share/fonts/truetype/noto/{name}.ttf")).read_bytes()}


@pytest.fixture
def card(tmp_path):
    return Cards(tmp_path)
