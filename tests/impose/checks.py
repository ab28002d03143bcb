"""What must hold for any plan, measured with shapely on the scenes of its pages."""

from collections import Counter
from itertools import pairwise

import pytest
import shapely
import shapely.ops
from shapely import LineString, Polygon, STRtree

from cutsheet.core.geometry import IDENTITY, Rect, flatten, rectangle, transformed
from cutsheet.core.scene import BLACK, Group, Shape, Text
from cutsheet.impose.cut_marks import needs_margin
from cutsheet.impose.pages import print_files

HAIR = 0.02  # mm: more than curves lose by being flattened


def area(path, matrix=IDENTITY):
    shape = Polygon()
    for points in flatten(transformed(path, matrix), 48):
        shape = shape.symmetric_difference(shapely.make_valid(Polygon(points)))
    return shape


def trim(placement):
    """The finished piece on the front page."""
    cutout, slot = placement
    shape = area((slot.dieline.outline if cutout.face else cutout.piece.outline).path(), slot.matrix)
    return shape & area(rectangle(cutout.part.window), slot.matrix) if cutout.part else shape


def overlapping(first, second):
    pairs = STRtree(second).query(first, predicate="intersects").T
    return [(int(a), int(b)) for a, b in pairs]


def _lines(path):
    ends = [before for before, after in pairwise([*path, ("M",)]) if after[0] == "M"]
    return [line + line[:1] * (end[0] == "Z") for line, end in zip(flatten(path, 48), ends, strict=True)]


def sheet_marks(page):
    """Every line and text of a page that is not part of a piece, with the area that it inks."""

    def inked(item, matrix):
        if isinstance(item, Group):
            for child in item.items if item.clip is None else ():
                yield from inked(child, item.transform.then(matrix))
        elif isinstance(item, Text):
            box = Rect(item.x, item.y - 0.7 * item.size, item.width, 0.9 * item.size)
            yield item, area(rectangle(box), matrix)
        elif isinstance(item, Shape) and item.stroke:
            for points in _lines(transformed(item.path, matrix)):
                yield item, LineString(points).buffer(item.stroke.width / 2, cap_style="flat")

    return list(inked(page.content, IDENTITY))


def check_plan(plan, pieces):
    placed = Counter((p.cutout.piece, p.cutout.part, p.cutout.face) for sheet in plan.sheets for p in sheet.placements)
    assert {key[0] for key in placed} == set(pieces)
    assert all(times == piece.count * plan.options.copies for (piece, _, _), times in placed.items())
    for piece in pieces:
        if windows := [area(rectangle(part.window)) for one, part, _ in placed if one is piece and part]:
            assert (area(piece.outline.path()) - shapely.union_all(windows)).area < 0.01
    fronts = {}
    for file in print_files(plan, "Sample"):
        for (sheet, side), page in zip(plan.files[file.suffix], file.pages, strict=True):
            if side != "back":
                fronts.setdefault(sheet.forme, (sheet, page))
    for sheet, page in fronts.values():
        _check_sheet(plan, sheet, page)


def _check_sheet(plan, sheet, page):
    options, placements = plan.options, sheet.placements
    assert all(p.cutout.face or p.cutout.piece.stock == sheet.stock for p in placements)
    assert all(p.slot.bleed >= 1.5 if options.bleed is None else p.slot.bleed == options.bleed for p in placements)
    trims = [trim(p) for p in placements]
    bleeds = [area(p.slot.clip, p.slot.matrix) for p in placements]
    assert all(bleed.buffer(HAIR).covers(shape) for bleed, shape in zip(bleeds, trims, strict=True))
    drawn = sheet_marks(page)
    _check_marked(sheet, trims, drawn, shapely.box(1, 1, page.width - 1, page.height - 1))
    if sheet.fold:
        behind = [*sheet.forme.reflection]
        trims += [shapely.affinity.affine_transform(shape, behind) for shape in trims]
        bleeds += [shapely.affinity.affine_transform(shape, behind) for shape in bleeds]

    printable = area(rectangle(Rect(0, 0, page.width, page.height).grown(1e-4 - options.margin)))
    assert all(printable.covers(shape) for shape in trims)
    shared = [p.slot.shared for p in placements] * 2  # such pieces' bleeds are of one colour, and may meet at a corner
    assert all(a == b or (shared[a] and shared[b]) for a, b in overlapping([b.buffer(-HAIR) for b in bleeds], bleeds))
    assert all(a == b for a, b in overlapping([b.buffer(-HAIR) for b in bleeds], trims))
    cores = [shape.buffer(-HAIR) for shape in trims]
    assert not overlapping([shape for _, shape in drawn], cores)
    _check_cuts(sheet.forme.cutting, page, cores[: len(placements)], bleeds[: len(placements)])
    if not needs_margin(sheet.forme):
        check_printable_marks(sheet, drawn, printable)


def _check_cuts(cutting, page, cores, bleeds):
    """Does the cutting. Each dividing cut must part one scrap of paper in two, and each other cut runs right across
    the scrap that it lies on."""
    scraps = [shapely.box(0, 0, page.width, page.height)]
    for divider in cutting.dividers:
        line = LineString(divider)
        (scrap,) = [scrap for scrap in scraps if scrap.contains(line.centroid)]
        across = shapely.affinity.scale(line, 1000, 1000)
        assert (across & scrap).length == pytest.approx(line.length)
        assert not overlapping([line], [bleed.buffer(-HAIR) for bleed in bleeds])
        scraps.remove(scrap)
        scraps += shapely.get_parts(shapely.ops.split(scrap, across)).tolist()
    for cut in cutting.cuts:
        line = LineString([cut.start, cut.end])
        (scrap,) = [scrap for scrap in scraps if scrap.buffer(-HAIR).intersects(line.centroid)] or scraps
        assert not overlapping([shapely.affinity.scale(line, 1000, 1000) & scrap], cores)


def check_printable_marks(sheet, drawn, printable):
    """With the margin left bare, every straight cut still has two marks to lay a ruler on."""
    black = [shape for item, shape in drawn if isinstance(item, Shape) and item.stroke.color == BLACK]
    ink = STRtree([shape.buffer(0.05) for shape in black])
    for cut in sheet.forme.cutting.cuts:
        across = shapely.affinity.scale(LineString([cut.start, cut.end]), 1000, 1000) & printable
        found = ink.geometries[ink.query(across, predicate="intersects")]
        assert sum((shape & across).length > 0.95 for shape in found) >= 2


def _check_marked(sheet, trims, drawn, paper):
    """Every edge has a line beside it, or marks beyond both of its ends, unless the paper ends there."""
    black = [shape.buffer(0.05) for item, shape in drawn if isinstance(item, Shape) and item.stroke.color == BLACK]
    ink, reach = STRtree(black), shapely.union_all(trims).envelope.buffer(0.01)

    def marked(points):
        """A line that only crosses this one covers less of it."""
        ray = LineString(points)
        return not paper.covers(ray & reach) or any(
            (black[index] & ray).length > 0.55 for index in ink.query(ray, predicate="intersects")
        )

    for placement, shape in zip(sheet.placements, trims, strict=True):
        if not placement.slot.straight:
            for ring in shapely.get_parts(shape.boundary):
                beside = shapely.union_all([black[index] for index in ink.query(ring, predicate="intersects")])
                assert (ring & beside).length > 0.97 * ring.length
            continue
        corners = [placement.slot.matrix.apply(corner) for corner in placement.slot.dieline.corners]
        for (x0, y0), (x1, y1) in pairwise([*corners, corners[0]]):
            x, y, dx, dy = (x0 + x1) / 2, (y0 + y1) / 2, 500 * (x1 - x0), 500 * (y1 - y0)
            assert marked([(x, y), (x + dx, y + dy)]) and marked([(x, y), (x - dx, y - dy)])


def assert_near(point, other, within):
    assert tuple(point) == pytest.approx(tuple(other), abs=within)
