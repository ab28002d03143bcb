"""Boxes that are larger than the paper: cut out from the written files, joined by their flaps, and folded in space."""

import json
import random
import re
from itertools import combinations
from types import SimpleNamespace
from xml.etree import ElementTree

import numpy as np
import pytest
import shapely
from game.kinds.folding import fold, regions
from shapely import affinity
from support import page_texts, pieces_of, render, write_game

import cutsheet
from cutsheet.core.geometry import one_path, polyline
from cutsheet.impose.cutfiles import cut_files
from cutsheet.impose.options import PrintOptions
from cutsheet.impose.pages import print_files
from cutsheet.impose.plan import impose
from cutsheet.render.pdf.writer import write_pdf

FLAP, WALL = 10, 0.3
ART = """
    front: &art
      - {shape: rect, in: bleed, fill: {linear: ["#c33", "#fc3", "#36c"]}}
      - {shape: circle, in: safe, stroke: white, stroke-width: 3mm}
      - {text: Salt Roads, at: center, size: 60pt, shrink-to: 5pt, bold: true}
    back: *art
    side: &wall [{shape: rect, in: bleed, fill: {linear: ["#063", "#9cf"]}}]
    top: *wall
"""


def box_game(folder, style, size, keys=""):
    lines = f"title: Keep\ncomponents:\n  crate:\n    kind: box\n    style: {style}\n    size: {size}{keys}"
    return write_game(folder, lines)


def lines_of(svg, layer):
    """The straight lines of one layer of a cut file, each with whether it is closed."""
    for path in ElementTree.fromstring(svg).findall(f".//*[@id='{layer}']/*"):
        for data in re.findall("M[^M]+", path.get("d")):
            yield np.array(re.findall(r"-?[\d.]+", data), float).reshape(-1, 2), "Z" in data


def cut_out(plan):
    """By piece, each part as the cut files give it, moved from its sheet to where it belongs in the net."""
    files, found = cut_files(plan), {}
    for sheet in plan.sheets:
        svg = files[f"sheet-{sheet.number:02}.svg"]
        cuts = list(lines_of(svg, "cuts"))
        shapes = [shapely.Polygon(points) for points, is_closed in cuts if is_closed]
        assert len(shapes) == len(sheet.cutouts)  # no part is empty, or in loose pieces
        assert not any(one.intersects(other) for one, other in combinations(shapes, 2))
        room = shapely.box(0, 0, plan.options.paper.width, plan.options.paper.height).buffer(-plan.options.margin)
        assert all(room.contains(shape) for shape in shapes)
        folds = [shapely.LineString(points) for points, _ in lines_of(svg, "folds")]
        slits = [shapely.LineString(points) for points, is_closed in cuts if not is_closed]
        assert all(any(shape.buffer(0.01).contains(line) for shape in shapes) for line in folds + slits)
        for shape, (cutout, slot) in zip(shapes[::-1], sheet.placements, strict=True):
            a, b, c, d, e, f = slot.matrix.inverse()
            near = shape.buffer(0.01)
            own = [
                [affinity.affine_transform(g, [a, c, b, d, e, f]) for g in some if near.contains(g)]
                for some in ([shape], folds, slits)
            ]
            label = cutout.part.label if cutout.part else ""
            part = SimpleNamespace(label=label, shape=own[0][0], folds=own[1], slits=own[2], sheet=sheet.number)
            found.setdefault(cutout.piece, []).append(part)
    return {piece: sorted(parts, key=lambda part: part.label) for piece, parts in found.items()}


def joined(parts):
    """The parts glued together, as `regions` takes a piece. Their folds must meet end to end to divide it."""
    shapes, lines = [part.shape for part in parts], [line for part in parts for line in part.folds]
    points = shapely.get_coordinates(drawn := np.array([*shapes, *lines]))
    for values in points.T:  # the files round their numbers
        for value in values.copy():
            values[np.abs(values - value) < 0.004] = round(value, 3)
    drawn = shapely.set_coordinates(drawn, points)
    whole = shapely.unary_union(drawn[: len(shapes)]).simplify(0.005)
    assert whole.geom_type == "Polygon" and not whole.interiors
    folds = shapely.line_merge(shapely.unary_union(drawn[len(shapes) :])).simplify(1e-6).geoms
    outline = SimpleNamespace(corners=whole.exterior.coords[:-1])
    return SimpleNamespace(outline=outline, folds=one_path(polyline(line.coords) for line in folds))


def folded(parts):
    faces = [face.simplify(1e-4) for face in regions(joined(parts))]
    faces.sort(key=lambda face: (-sum(face.intersection(other).length > 1 for other in faces), -face.area))
    return fold(faces, [np.pi / 2] * len(faces))


def closed_sides(solid):
    """How many sides of the box round a folded net are wholly covered, but for a thumb's notch, and its size."""
    points = np.concatenate(solid)
    low, high, count = points.min(axis=0), points.max(axis=0), 0
    for axis in range(3):
        for level in (low[axis], high[axis]):
            faces = [np.delete(face, axis, 1) for face in solid if np.abs(face[:, axis] - level).max() < 0.03]
            covered = shapely.unary_union([shapely.Polygon(face).buffer(0.03) for face in faces]).area
            count += covered > np.prod(np.delete(high - low, axis)) - 70
    return count, high - low


def random_case(seed):
    rng = random.Random(seed)
    size = [(260, 210, 45), (300, 300, 80)][seed // 2] if seed < 4 else None
    size = size or (rng.randint(150, 320), rng.randint(120, 320), rng.choice([8, 15, 25, 45, 80, 120]))
    paper = rng.choice(["a4", "a4", "letter", "letter", "a3", "a5"])
    return ("two-piece", "tuck")[seed % 2], size, paper, rng.choice([3, 6, 6, 12, 20]), rng.choice(["easy", "tight"])


@pytest.mark.parametrize("seed", range(10))
def test_parts_join_and_fold_into_a_box_of_the_stated_size(tmp_path, seed):
    style, size, paper, margin, pack = random_case(seed)
    pieces = pieces_of(box_game(tmp_path, style, "{} x {} x {}mm".format(*size), ART if seed % 3 else ""))
    plan = impose(pieces, PrintOptions(paper=paper, margin=margin, pack=pack, layout="fronts"))
    cut, spans = cut_out(plan), {}
    words = [" ".join(text.split()) for text in page_texts(write_pdf(print_files(plan, "Game")[0].pages))]
    for piece, parts in cut.items():
        check_joins(piece, parts, words)
        sides, spans[piece.id] = closed_sides(folded(parts))
        assert sides == (6 if style == "tuck" else 5)
        slits = shapely.unary_union([slit for part in parts for slit in part.slits]).buffer(0.01, cap_style="flat")
        assert slits.area / 0.02 == pytest.approx(16 if style == "tuck" else 0, abs=0.1)
    if style == "tuck":
        assert sorted(spans["crate"] - 2 * WALL) == pytest.approx(sorted(size), abs=0.03)
    else:
        lid, base = spans["lid"], spans["base"]
        assert base - [WALL, WALL, WALL / 2] == pytest.approx(size, abs=0.03)
        assert (lid[:2] - WALL) - (base[:2] + np.array([3 * WALL, WALL])) == pytest.approx([0.6, 0.6], abs=0.03)


def check_joins(piece, parts, words):
    """Each part lies on the flaps of earlier ones, which name it. No flap comes near a fold that runs its way."""
    folds = [line for part in parts for line in part.folds]
    for index, part in enumerate(parts if len(parts) > 1 else ()):
        x0, y0, x1, y1 = part.shape.bounds
        assert min(x1 - x0, y1 - y0) > 19.9 and part.shape.area > 400
        said = " ".join(
            re.findall(rf"{part.label}(?:: glue under| \+) ((?:[A-Z]\d+(?:, | and )?)+)", words[part.sheet - 1])
        )
        laps = {other.label: part.shape.intersection(other.shape) for other in parts[index + 1 :]}
        for label, lap in laps.items():
            if lap.area > (FLAP + 0.1) ** 2 * 2:
                x0, y0, x1, y1 = lap.bounds
                assert min(x1 - x0, y1 - y0) == pytest.approx(FLAP, abs=0.01) and label in said
                upright = x1 - x0 < y1 - y0
                beside = shapely.box(x0 - 4.9, y0 + 0.1, x1 + 4.9, y1 - 0.1)
                beside = beside if upright else shapely.box(x0 + 0.1, y0 - 4.9, x1 - 0.1, y1 + 4.9)
                parallel = [line for line in folds if (line.bounds[2] - line.bounds[0] < 0.01) == upright]
                assert not any(beside.intersects(line) for line in parallel)
        earlier = [other.label for other in parts[:index] if other.shape.intersection(part.shape).area > 1]
        laid = re.findall(rf"{part.label}(?:: lay this edge on| \+) ([A-Z]\d+)", words[part.sheet - 1])
        assert said or set(laid) & set(earlier)


def rebuilt(folder, paper, per_mm):
    """Each net in pixels, from the sheets and the manifest. Parts are laid down in the order of their labels."""
    made = cutsheet.build(folder, out=folder / paper, paper=paper)
    pages = render(next(file for file in made.files if file.name.endswith(f"-{paper}.pdf")), per_mm)
    pieces, nets = {piece.id: piece for piece in pieces_of(folder)}, {}
    for place in sorted(
        json.loads((made.folder / "manifest.json").read_text())["placements"], key=lambda p: p.get("part", "")
    ):
        outline = pieces[place["id"]].outline
        net = nets.setdefault(
            place["id"], np.zeros((int(outline.height * per_mm), int(outline.width * per_mm), 3), np.int16)
        )
        x, y, width, height = place.get("window", outline.box())
        ys, xs = (np.indices(net.shape[:2]) + 0.5) / per_mm
        shown = (x - 0.5 < xs) & (xs < x + width) & (y - 0.5 < ys) & (ys < y + height)
        turn = np.exp(1j * np.radians(place["rotation"]))
        middle = place["x"] + place["width"] / 2 + 1j * (place["y"] + place["height"] / 2)
        xs, ys = xs[shown].clip(x + 0.5, x + width - 0.5), ys[shown].clip(y + 0.5, y + height - 0.5)  # off the cut line
        at = ((xs - x - width / 2 + 1j * (ys - y - height / 2)) * turn + middle) * per_mm
        net[shown] = pages[place["front"]["page"] - 1][at.imag.astype(int), at.real.astype(int)]
    return nets


@pytest.mark.parametrize("style", ["two-piece", "tuck"])
def test_the_rejoined_parts_look_like_the_whole_net(tmp_path, style):
    per_mm, path = 2, box_game(tmp_path, style, "260 x 210 x 45mm", ART)
    split, whole = rebuilt(tmp_path, "a4", per_mm), rebuilt(tmp_path, "a1", per_mm)
    for piece in pieces_of(path):
        panels = shapely.unary_union([face.buffer(-1) for face in regions(piece)])  # away from the dashes
        ys, xs = (np.indices(whole[piece.id].shape[:2]) + 0.5) / per_mm
        # The two are sampled up to a pixel apart, so each pixel must lie within the range of those round it.
        shifts = [np.roll(whole[piece.id], (dy, dx), (0, 1)) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]
        off = np.maximum(np.min(shifts, axis=0) - split[piece.id], split[piece.id] - np.max(shifts, axis=0))
        assert np.sum((off.max(axis=2) > 60) & shapely.contains_xy(panels, xs, ys)) <= 30


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_joins_keep_off_the_title(tmp_path, paper):
    lid, base = pieces_of(box_game(tmp_path, "two-piece", "260 x 210 x 45mm", ART))
    plan = impose([lid, base], PrintOptions(paper=paper))
    x, y = lid.outline.box().center
    title = shapely.box(x - 50, y - 7, x + 50, y + 7)
    top = [part.shape for part in cut_out(plan)[lid] if part.shape.intersects(title)][-1]
    assert top.contains(title) and len(plan.sheets) <= 6


@pytest.mark.parametrize(
    ("style", "size", "paper", "sheets"),
    [
        ("two-piece", "260 x 210 x 45mm", "a4", 5),
        ("two-piece", "260 x 210 x 45mm", "letter", 5),
        ("two-piece", "300 x 300 x 80mm", "a3", 4),
        ("tuck", "260 x 210 x 45mm", "letter", 4),
    ],
)
def test_a_split_box_takes_few_sheets(tmp_path, style, size, paper, sheets):
    assert len(impose(pieces_of(box_game(tmp_path, style, size)), PrintOptions(paper=paper)).sheets) <= sheets


@pytest.mark.parametrize(
    ("keys", "words"), [("", "where they cross a join"), ("\n    stock: 2mm greyboard", "Only now glue")]
)
def test_the_guide_joins_the_parts_and_then_folds_them(tmp_path, keys, words):
    made = cutsheet.build(box_game(tmp_path, "two-piece", "260 x 210 x 45mm", keys), out=tmp_path / "out", paper="a4")
    text = " ".join(" ".join(page_texts(made.folder / "guide.pdf")).split())
    order = [text.index(each) for each in ("Box in parts", words, "crate (lid): 4 parts", "Box with a lid")]
    assert order == sorted(order) and "Boards" not in text


def test_a_split_box_is_released_in_another_language(tmp_path):
    release = "\nlanguage: de\nrelease: {papers: [letter], inks: [low]}"
    made = cutsheet.release(box_game(tmp_path, "two-piece", "260 x 210 x 45mm", release), out=tmp_path / "out")
    sheets = next(file for file in made.folder.glob("*-letter-low-ink.pdf"))
    text = " ".join(page_texts(sheets))
    assert "crate (Deckel) A1: unter" in text and "crate (Unterteil) A1: unter" in text
    guide = " ".join(page_texts(next((made.folder / "guides").iterdir())))
    assert "Schachtel in Teilen" in guide and guide.count("Lineal") >= 3  # to score, to cut, and among the tools


def test_a_box_that_is_far_too_large_is_refused(tmp_path):
    with pytest.raises(cutsheet.GameError, match="does not fit on A6"):
        impose(pieces_of(box_game(tmp_path, "tuck", "900 x 900 x 300mm")), PrintOptions(paper="a6"))
