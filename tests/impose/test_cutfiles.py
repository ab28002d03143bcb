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
from support import page_texts, render, write_game

import cutsheet
from cutsheet.core.outline import Ring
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


def to_cut(document):
    return [line for line in document.modelspace() if line.dxf.layer != "anchors"]


def points_of(lines):
    return np.array([(point.x, point.y) for line in lines for point in line.points()])


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("count", [1, 8])
def test_a_file_that_is_fitted_to_the_page_cuts_where_the_pieces_are_printed(tmp_path, paper, count):
    game = f"components: {{c: {{kind: card, count: {count}, front: [{{shape: rect, fill: '#00a000'}}]}}}}"
    folder = cutsheet.build(write_game(tmp_path, game), out=tmp_path / "out", paper=paper, cut_files=True).folder
    page = render(next(folder.glob(f"*{paper}*.pdf")), 10, [0])[0]
    size, printed = np.array(page.shape[1::-1]) / 10, np.argwhere((page == GREEN).all(axis=2))[:, ::-1] / 10
    document = read_dxf(next(folder.rglob("*.dxf")).read_bytes())
    whole = points_of(document.modelspace())
    fitted = (points_of(to_cut(document)) - whole.min(axis=0)) * size / np.ptp(whole, axis=0)
    cuts = fitted * (1, -1) + (0, size[1])
    for extreme in (np.min, np.max):
        assert extreme(cuts, axis=0) == pytest.approx(extreme(printed, axis=0), abs=0.25)
    anchors = [shapely.LineString(points_of([line])) for line in document.query("*[layer=='anchors']")]
    assert len(anchors) == 4 and all(shapely.box(0, 0, *size).exterior.buffer(0.01).covers(anchors))
    ink = np.argwhere(drawn(next(folder.rglob("*.svg")).read_bytes()).min(axis=2) < 250)[:, ::-1] / PER_MM
    assert [*ink.min(axis=0), *ink.max(axis=0)] == pytest.approx([0, 0, *size], abs=0.5)
    assert "put its top left corner at 0, 0" in " ".join(" ".join(page_texts(folder / "guide.pdf")).split())


@pytest.mark.parametrize("registration", [False, True])
def test_the_dxf_cuts_what_is_printed_in_millimetres(registration):
    pieces = [piece(o, name=o.name, front=face(o, GREEN, (255, 255, 255))) for o in (POKER, HEX, RING, ELL)]
    plan = plan_of(*pieces, registration=registration)
    document = read_dxf(cut_files(plan)["sheet-01.dxf"])
    assert (document.dxfversion, document.header["$INSUNITS"]) == ("AC1009", ezdxf.units.MM)
    assert document.header["$EXTMAX"][:2] == (210, 297)
    lines = to_cut(document)
    assert [(line.dxftype(), line.dxf.layer, line.is_closed) for line in lines] == [("POLYLINE", "cuts", True)] * 5
    cut = shapely.Polygon()
    for line in lines:
        cut ^= shapely.Polygon([(point.x, 297 - point.y) for point in line.points()])
    ys, xs = np.nonzero((render(pdfs(plan)[""], PER_MM, [0])[0] == GREEN).all(axis=2))
    assert shapely.contains_xy(cut, (xs + 0.5) / PER_MM, (ys + 0.5) / PER_MM).all()
    assert len(xs) / PER_MM**2 == pytest.approx(cut.area, rel=0.025)


def test_the_dxf_scores_first_cuts_holes_before_outlines_and_keeps_large_curves_round():
    plan = plan_of(piece(Ring(190, hole=100), name="dial"), piece(CROSS, 1, "die", folds=FOLD))
    fold, *_, hole, rim = to_cut(read_dxf(cut_files(plan)["sheet-01.dxf"]))
    assert (fold.dxf.layer, fold.is_closed, len(fold)) == ("folds", False, 2)
    for line, diameter in ((hole, 100), (rim, 190)):
        circle = shapely.Polygon([(point.x, point.y) for point in line.points()])
        assert circle.exterior.distance(circle.centroid) == pytest.approx(diameter / 2, abs=0.02)


def test_a_machine_cuts_no_edge_twice(tmp_path):
    game = "components:\n  a: {kind: token, shape: rect, size: 16mm, count: 6, front: [{text: A, at: center}]}\n"
    built = cutsheet.build(write_game(tmp_path, game), out=tmp_path / "out", paper="a4", cut_files=True)
    (dxf,) = built.folder.rglob("*.dxf")
    cuts = [shapely.Polygon([p[:2] for p in map(tuple, line.points())]) for line in to_cut(read_dxf(dxf.read_bytes()))]
    assert len(cuts) == 6 and min(a.distance(b) for a, b in itertools.combinations(cuts, 2)) > 1
