"""Cut files, drawn by an independent renderer and laid over the printed page."""

import io
from xml.etree import ElementTree

import numpy as np
import resvg_py
from impose.samples import CROSS, FOLD, HEX, POKER, RING, face, pdfs, piece, plan_of
from PIL import Image, ImageFilter
from support import render

from cutsheet.impose.cutfiles import cut_files

PER_MM = 4
GREEN = (0, 160, 0)


def drawn(svg):
    png = resvg_py.svg_to_bytes(svg_string=svg.decode(), dpi=25.4 * PER_MM, background="white")
    return np.array(Image.open(io.BytesIO(bytes(png))).convert("RGB")).astype(int)


def widened(mask, pixels=2):
    return np.array(Image.fromarray(mask.astype(np.uint8)).filter(ImageFilter.MaxFilter(2 * pixels + 1))) > 0


def test_cuts_follow_the_printed_pieces_at_true_size():
    pieces = [piece(o, name=o.name, front=face(o, GREEN, (255, 255, 255))) for o in (POKER, HEX, RING, CROSS)]
    plan = plan_of(*pieces)
    cutter, printed = drawn(cut_files(plan)["sheet-01.svg"]), render(pdfs(plan)[""], PER_MM, [0])[0]
    assert cutter.shape == printed.shape
    cuts, green = cutter[..., 0] - cutter[..., 2] > 40, (printed == GREEN).all(axis=2)
    rims = green & widened(~green, 1)
    assert rims.any() and not (rims & ~widened(cuts)).any() and not (cuts & ~widened(rims)).any()


def test_each_sheet_has_a_file_with_folds_apart_from_cuts():
    files = cut_files(plan_of(piece(POKER, 9), piece(CROSS, 2, "die", folds=FOLD)))
    files = {name: content for name, content in files.items() if name.endswith(".svg")}
    layers = {name: {g.get("id"): len(g) for g in ElementTree.fromstring(svg) if len(g)} for name, svg in files.items()}
    assert layers == {"sheet-01.svg": {"cuts": 9}, "sheet-02.svg": {"folds": 2, "cuts": 2}}


def test_registration_marks_are_the_same_on_paper_and_in_the_file_and_stand_clear():
    plan = plan_of(piece(POKER, 20), registration=True)
    cutter, printed = drawn(cut_files(plan)["sheet-01.svg"]), render(pdfs(plan)[""], PER_MM, [0])[0]
    marks, ink = cutter.max(axis=2) < 100, printed.min(axis=2) < 200
    assert marks[12 * PER_MM, 12 * PER_MM] and marks[10 * PER_MM, 190 * PER_MM] and marks[280 * PER_MM, 10 * PER_MM]
    assert ink[marks].all()
    assert not (ink & widened(marks, 5) & ~widened(marks)).any()
