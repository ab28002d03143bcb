"""The PDF as a file: valid, self-contained and the same every time."""

import io
import subprocess

import numpy as np
import pypdf
from PIL import Image
from support import ROOT, face_pdf, pieces_of, render, require, write_game

from cutsheet.core.scene import Group, Page
from cutsheet.render.pdf.writer import write_pdf
from cutsheet.text.labels import label

ODD = "Ünï (x) \\ ) <</A>> 龍"


def test_titles_and_bookmarks_stay_text_and_hints_are_set():
    pages = [Page(210, 297, Group(()), bookmark) for bookmark in (ODD, "", "b)")]
    reader = pypdf.PdfReader(io.BytesIO(write_pdf(pages, ODD, "short")), strict=True)
    assert reader.metadata.title == ODD
    assert [(mark.title, reader.get_destination_page_number(mark)) for mark in reader.outline] == [(ODD, 0), ("b)", 2)]
    assert (reader.viewer_preferences.print_scaling, reader.viewer_preferences.duplex) == (
        "/None",
        "/DuplexFlipShortEdge",
    )
    assert (reader.pdf_header, round(reader.pages[0].mediabox.width, 2)) == ("%PDF-1.7", 595.28)


def test_a_face_is_stored_once_and_fonts_are_embedded():
    faces = [Group(label("Same", 5, 10, 4).items, role="face") for _ in range(20)]
    pdf = write_pdf([Page(50, 20, Group((face,))) for face in faces])
    assert (pdf.count(b"/Subtype /Form"), pdf.count(b"/FontFile2"), pdf.count(b"/Type0")) == (1, 1, 1)
    assert b"Helvetica" not in pdf


def test_another_renderer_draws_every_node_alike(tmp_path):
    art = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 14"><rect width="10" height="14" fill="tan"/></svg>'
    game = write_game(tmp_path, (ROOT / "tests/game/every-node.yaml").read_text(encoding="utf-8"), {"a.svg": art})
    for piece in pieces_of(game):
        (tmp_path / "face.pdf").write_bytes(face_pdf(piece, bleed=3))
        subprocess.run([require("qpdf"), "--check", tmp_path / "face.pdf"], check=True, capture_output=True)
        ours = Image.fromarray(render(tmp_path / "face.pdf", 10)[0])
        command = [
            require("pdftoppm"),
            "-scale-to-x",
            str(ours.width),
            "-scale-to-y",
            str(ours.height),
            tmp_path / "face.pdf",
        ]
        result = subprocess.run(command, check=True, capture_output=True)
        theirs = Image.open(io.BytesIO(result.stdout))
        difference = np.abs(np.array(ours.reduce(5), int) - np.array(theirs.reduce(5), int)).max(axis=2)
        assert (result.stderr, (difference > 60).mean() < 0.005) == (b"", True), piece.name
