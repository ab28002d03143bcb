"""What tests share: writing a game, running the command, and turning PDFs into pixels and text."""

import ctypes.util
import os
import shutil
import textwrap
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from click.testing import CliRunner

from cutsheet.cli import main
from cutsheet.commands.prepare import prepare
from cutsheet.core import pdfium
from cutsheet.core.geometry import translate
from cutsheet.core.scene import Group, Page
from cutsheet.render.pdf.writer import write_pdf

ROOT = Path(__file__).resolve().parents[1]


def write_game(folder, game, files=None):
    """Write game.yaml and any other files (text or bytes, by name); return game.yaml's path."""
    for name, content in {"game.yaml": game, **(files or {})}.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).lstrip("\n").encode())
    return folder / "game.yaml"


def run(*args):
    """Run the command in this process. The result has exit_code, stdout, stderr and output; a crash is raised."""
    return CliRunner().invoke(main, [str(arg) for arg in args], catch_exceptions=False)


def pieces_of(game):
    prepared = prepare(game)
    prepared.report.raise_errors()
    return prepared.pieces


def opened(pdf):
    """It holds the product's lock, since an editor's server may be drawing with pdfium on another thread."""
    return pdfium.opened(pdf.read_bytes() if isinstance(pdf, Path) else pdf)


def render(pdf, per_mm=4, pages=None):
    """The pages of a PDF (a path or bytes) as RGB arrays, indexed [y, x], at `per_mm` pixels a millimetre."""

    def pixels(page):
        width, height = (round(side * 25.4 / 72 * per_mm) for side in page.get_size())
        bitmap = pypdfium2.PdfBitmap.new_native(width, height, pypdfium2.raw.FPDFBitmap_BGR)
        bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
        pypdfium2.raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, 0)
        return np.array(bitmap.to_pil().convert("RGB"))

    with opened(pdf) as document:
        return [pixels(document[index]) for index in (range(len(document)) if pages is None else pages)]


def page_texts(pdf):
    with opened(pdf) as document:
        return [page.get_textpage().get_text_range() for page in document]


def face_pdf(piece, side="front", bleed=0.0):
    """One side of a piece, cut to its outline plus `bleed`, on a page `bleed` larger all round than its trim."""
    face = piece.sides[side]
    content = Group((face.scene,), translate(bleed, bleed), face.outline.path(bleed))
    return write_pdf([Page(piece.outline.width + 2 * bleed, piece.outline.height + 2 * bleed, content)])


def require(program=None, library=None, file=None):
    """The path of a system program, library or file. Without it the test is skipped, but in CI it fails."""
    found = shutil.which(program) if program else ctypes.util.find_library(library) if library else file
    if not found or (file and not Path(file).exists()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {program or library or file}")
    return found
