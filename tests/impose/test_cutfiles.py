"""Cut files, drawn by an independent renderer and laid over the printed page."""

import io
import itertools
from xml.etree import ElementTree

import ezdxf
import numpy as np
import pytest
import resvg_py
import shapely
from impose.samples import CROSS, ELL, FOLD, HEX, POKER, RING, face, pdfs, piece, plan_of
from PIL import Image, ImageFilter
from support import render, write_game

import cutsheet
from cutsheet.impose.cutfiles import cut_files
from cutsheet.outline import Ring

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


def test_inkscape_silhouette_can_tell_the_registration_marks_from_cuts():
    svg = ElementTree.fromstring(cut_files(plan_of(piece(POKER), registration=True))["sheet-01.svg"])
    label = "{http://www.inkscape.org/namespaces/inkscape}label"
    (marks,) = (group for group in svg if "regmark" in group.get(label, ""))
    assert [mark.get("id") for mark in marks] == ["regmark-tl", "regmark-tr", "regmark-bl"]
    assert [len(group) for group in svg if len(group) and group is not marks] == [1]


def read_dxf(content):
    document = ezdxf.read(io.StringIO(content.decode("ascii"), newline=None))
    assert not document.audit().has_errors
    return document


@pytest.mark.parametrize("registration", [False, True])
def test_the_dxf_cuts_what_is_printed_in_millimetres(registration):
    pieces = [piece(o, name=o.name, front=face(o, GREEN, (255, 255, 255))) for o in (POKER, HEX, RING, ELL)]
    plan = plan_of(*pieces, registration=registration)
    document = read_dxf(cut_files(plan)["sheet-01.dxf"])
    assert (document.dxfversion, document.header["$INSUNITS"]) == ("AC1009", ezdxf.units.MM)
    assert document.header["$EXTMAX"][:2] == (210, 297)
    lines = list(document.modelspace())
    assert [(line.dxftype(), line.dxf.layer, line.is_closed) for line in lines] == [("POLYLINE", "cuts", True)] * 5
    cut = shapely.Polygon()
    for line in lines:
        cut ^= shapely.Polygon([(point.x, 297 - point.y) for point in line.points()])
    ys, xs = np.nonzero((render(pdfs(plan)[""], PER_MM, [0])[0] == GREEN).all(axis=2))
    assert shapely.contains_xy(cut, (xs + 0.5) / PER_MM, (ys + 0.5) / PER_MM).all()
    assert len(xs) / PER_MM**2 == pytest.approx(cut.area, rel=0.025)


def test_the_dxf_scores_first_cuts_holes_before_outlines_and_keeps_large_curves_round():
    plan = plan_of(piece(Ring(190, hole=100), name="dial"), piece(CROSS, 1, "die", folds=FOLD))
    fold, *_, hole, rim = read_dxf(cut_files(plan)["sheet-01.dxf"]).modelspace()
    assert (fold.dxf.layer, fold.is_closed, len(fold)) == ("folds", False, 2)
    for line, diameter in ((hole, 100), (rim, 190)):
        circle = shapely.Polygon([(point.x, point.y) for point in line.points()])
        assert circle.exterior.distance(circle.centroid) == pytest.approx(diameter / 2, abs=0.02)


def test_a_machine_cuts_no_edge_twice(tmp_path):
    game = "components:\n  a: {kind: token, shape: rect, size: 16mm, count: 6, front: [{text: A, at: center}]}\n"
    built = cutsheet.build(write_game(tmp_path, game), out=tmp_path / "out", paper="a4", cut_files=True)
    (dxf,) = built.folder.rglob("*.dxf")
    cuts = [
        shapely.Polygon([p[:2] for p in map(tuple, line.points())]) for line in read_dxf(dxf.read_bytes()).modelspace()
    ]
    assert len(cuts) == 6 and min(a.distance(b) for a, b in itertools.combinations(cuts, 2)) > 1
