import io
import subprocess

import numpy as np
import pytest
from PIL import Image, ImageCms
from pypdf import PdfReader
from support import page_texts, render, require, write_game

from cutsheet.commands.export import export
from cutsheet.core.diagnostics import GameError
from cutsheet.pictures.srgb import SWOP_PROFILE
from cutsheet.render.cmyk import Press, limit_ink

GAME = """
title: Duel (of) wits
components:
  spells:
    kind: card
    data: [{id: fire, count: 2}, {id: ice}]
    front:
      - {shape: rect, in: bleed, fill: "#fc0"}
      - {image: noise.png, x: 5mm, y: 50mm, width: 16mm, height: 16mm}
      - {shape: rect, x: 25mm, y: 50mm, width: 30mm, height: 16mm, fill: {linear: [black, navy]}, opacity: 0.9}
      - {text: $id, x: 5mm, y: 5mm, size: 40pt, bold: true, color: black}
      - {text: hidden, x: 5mm, y: 28mm, size: 14pt}
      - {shape: rect, x: 5mm, y: 28mm, width: 10mm, height: 8mm, fill: "#0a0"}
      - {text: faint, x: 30mm, y: 28mm, size: 14pt, opacity: 0.5}
      - {shape: rect, inset: 3.5mm, stroke: black, stroke-width: 0.5mm}
    back: [{shape: rect, in: bleed, fill: black}, {text: reverse, at: center, color: white}]
"""


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    noise = io.BytesIO()
    Image.fromarray(np.random.default_rng(1).integers(0, 256, (200, 200, 3), dtype=np.uint8)).save(noise, "png")
    return write_game(tmp_path_factory.mktemp("dtc") / "duel", GAME, {"noise.png": noise.getvalue()})


@pytest.fixture(scope="module")
def deck(source):
    return export(source, "drivethrucards", out=source.parent / "build").folder / "upload/spells.pdf"


def inks(pdf, page, tmp_path):
    """Per cent of each ink, by Ghostscript, indexed [y, x, ink] at ten pixels a millimetre."""
    options = ["-q", "-sDEVICE=tiff32nc", "-r254", f"-dFirstPage={page}", f"-dLastPage={page}"]
    subprocess.run([require("gs"), *options, "-o", tmp_path / "inks.tif", pdf], check=True)
    return np.array(Image.open(tmp_path / "inks.tif")) / 2.55


def test_every_copy_is_there_back_first_and_only_uncovered_text_is_type(deck):
    assert [text.strip() for text in page_texts(deck)] == ["reverse", "fire", "reverse", "fire", "reverse", "ice"]


def test_the_file_is_marked_and_boxed_as_pdfx(deck):
    reader = PdfReader(deck)
    assert reader.pdf_header == "%PDF-1.4"
    assert (reader.metadata["/GTS_PDFXVersion"], reader.metadata["/Trapped"]) == ("PDF/X-1a:2003", "/False")
    assert reader.metadata.title == "Duel (of) wits"
    assert reader.metadata.creation_date and reader.metadata.modification_date and reader.trailer["/ID"]
    (intent,) = reader.root_object["/OutputIntents"]
    assert (intent["/S"], intent["/DestOutputProfile"].get_data()) == ("/GTS_PDFX", SWOP_PROFILE.read_bytes())
    for page in reader.pages:
        assert (list(page.bleedbox), list(page.trimbox)) == ([0, 0, 198, 270], [9, 9, 189, 261])


def test_there_is_no_rgb_transparency_or_missing_font(deck):
    for page in PdfReader(deck).pages:
        resources = page["/Resources"]
        assert set(resources) == {"/XObject", "/Font"} and "/Group" not in page
        assert not {operator for _, operator in page.get_contents().operations} & {b"rg", b"RG", b"gs", b"sh", b"cs"}
        for image in (ref.get_object() for ref in resources["/XObject"].values()):
            assert (image["/ColorSpace"], image["/Width"], "/SMask" in image) == ("/DeviceCMYK", 825, False)
        for font in resources["/Font"].values():
            assert "/FontFile2" in font["/DescendantFonts"][0]["/FontDescriptor"]


def test_ink_stays_under_the_limit_and_black_text_is_black_ink_alone(deck, tmp_path):
    back, front = inks(deck, 1, tmp_path), inks(deck, 2, tmp_path)
    assert 200 < back.sum(axis=2).max() <= 240 and 200 < front.sum(axis=2).max() <= 240
    title = front[85:240, 85:400]
    letters = title[title[..., 3] > 50]
    assert len(letters) > 3000
    assert (letters.round() == (0, 0, 0, 100)).all()


def test_the_card_looks_as_it_does_in_rgb(deck, source, tmp_path):
    plain = render(export(source, "pdf", out=tmp_path).folder / "files/spells.pdf", 2, [0])[0]
    assert np.abs(render(deck, 2, [1])[0].astype(int) - plain).mean() < 15


def test_a_users_profile_is_embedded_and_a_lower_limit_is_kept(game, tmp_path):
    own = SWOP_PROFILE.read_bytes().replace(b"Cutsheet SWOP", b"Our own press")
    (tmp_path / "own.icc").write_bytes(own)
    text = """
    vendors: {drivethrucards: {ink-limit: 180}}
    components: {dark: {kind: card, front: [{shape: rect, in: bleed, fill: black}]}}
    """
    pdf = export(game(text), "drivethrucards", out=tmp_path, profile=tmp_path / "own.icc").folder / "upload/dark.pdf"
    (intent,) = PdfReader(pdf).root_object["/OutputIntents"]
    assert (intent["/DestOutputProfile"].get_data(), intent["/OutputConditionIdentifier"]) == (own, "Custom")
    assert 175 < inks(pdf, 2, tmp_path).sum(axis=2).max() <= 180


def test_a_profile_that_cannot_serve_is_refused():
    good, srgb = SWOP_PROFILE.read_bytes(), ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    cases = {b"": "not an ICC", good[:900]: "damaged", srgb: "not for a CMYK", good[:8] + b"\4" + good[9:]: "version 4"}
    for profile, words in cases.items():
        with pytest.raises(GameError, match=words):
            Press(profile, 240)


def test_the_limiter_keeps_black_and_whatever_is_within_the_limit():
    before = np.random.default_rng(2).integers(0, 256, (100, 100, 4), dtype=np.uint8)
    after = np.array(limit_ink(Image.frombytes("CMYK", (100, 100), before.tobytes()), 612)).astype(int)
    within = before.sum(axis=2) <= 612
    assert (after[within] == before[within]).all() and (after[..., 3] == before[..., 3]).all()
    assert set(after[~within].sum(axis=1)) <= {610, 611, 612}
