"""Rasterises real PDFs and measures them. Nothing here asks the plan where a piece should be."""

import io
import math

import numpy as np
import pypdf
import pytest
import shapely
from impose.checks import area, assert_near, check_printable_marks, sheet_marks
from impose.samples import CIRCLE, CROSS, ELL, FOLD, HEX, POKER, RING, face, paint, pdfs, piece, plan_of
from support import page_texts, render

from cutsheet.core.geometry import Rect, polar, polygon, rectangle, scale, transformed
from cutsheet.core.outline import Circle, Rectangle
from cutsheet.core.scene import Group, Shape
from cutsheet.impose.pages import print_files

PER_MM = 5
WITHIN = 0.2  # mm
BLEED_COLOR = (90, 90, 200)
SHAPES = {"card": POKER, "hex": HEX, "circle": CIRCLE, "ring": RING, "lopsided": ELL}


def packed(image):
    return image[..., 0].astype(np.int32) << 16 | image[..., 1].astype(np.int32) << 8 | image[..., 2]


class Picture:
    """A page, searched by exact colour."""

    def __init__(self, image, paper):
        self.pixels = packed(image)
        self.step = np.array([paper.width / image.shape[1], paper.height / image.shape[0]])

    def points(self, color):
        ys, xs = np.divmod(np.flatnonzero(self.pixels == packed(np.array(color))), self.pixels.shape[1])
        return (np.column_stack([xs, ys]) + 0.5) * self.step

    def centre(self, color):
        points = self.points(color)
        return points.mean(axis=0) if len(points) else None

    def box(self, color):
        points = self.points(color)
        return np.array([points.min(axis=0), points.max(axis=0)])


def colors(number, side):
    """For the trim and three dots. They lie on a circle, so that no mixture of two at an edge gives a third."""
    hues = [polar((128, 128), 125, 20 + 90 * part + 45 * side) for part in range(4)]
    return [(5 + 16 * number, round(green), round(blue)) for green, blue in hues]


def dots(outline):
    """Two along the top and one under the left of those, which tells a turn from a mirroring."""
    x, y = outline.width / 2, outline.height / 2
    far = 13 if outline is RING else 8
    return [(x - far, y - far), (x + far, y - far), (x - far, y + far)]


def dotted(outline, number, **more):
    sides = []
    for side in (0, 1):
        trim, *marks = colors(number, side)
        drawn = face(outline, trim, BLEED_COLOR, zip(dots(outline), marks, strict=True))
        if side and outline is ELL:  # a back is drawn as seen from behind
            mirrored = transformed(outline.path(), scale(-1, 1, outline.box().center))
            drawn = Group((drawn.items[0], Shape(mirrored, paint(trim)), *drawn.items[2:]), role="face")
        sides.append(drawn)
    return piece(outline, id=str(number), front=sides[0], back=sides[1], **more)


def sides_of(plan):
    """Each sheet's front and back, and how a person would turn it, as a map from the back page to the front."""
    options, paper = plan.options, plan.options.paper
    pages = {suffix: [Picture(image, paper) for image in render(pdf, PER_MM)] for suffix, pdf in pdfs(plan).items()}
    turn = {"long": lambda p: p * (-1, 1) + (paper.width, 0), "short": lambda p: p * (1, -1) + (0, paper.height)}
    if options.layout == "fold":
        for page in pages[""]:
            yield page, page, turn["long" if has_upright_fold(page) else "short"]
        return
    if options.layout == "manual":
        fronts, backs = pages["-fronts"], pages["-backs"][:: -1 if options.tray == "face-up" else 1]
    else:
        fronts, backs = pages[""][::2], pages[""][1::2]
    for front, back in zip(fronts, backs, strict=True):
        yield front, back, turn[options.flip]


def has_upright_fold(page):
    middle = page.pixels.shape[1] // 2
    column = page.pixels[:, middle - 1 : middle + 1].min(axis=1) < 0xC0C0C0
    return np.count_nonzero(np.diff(column)) > 60


def check_backs(plan, outlines):
    found = []
    for front, back, turn in sides_of(plan):
        for number, outline in enumerate(outlines):
            (front_trim, *front_dots), (back_trim, *back_dots) = colors(number, 0), colors(number, 1)
            if front.centre(front_dots[0]) is None:
                continue
            found.append(number)
            seen = np.sort(turn(back.box(back_trim)), axis=0)
            assert_near(seen.ravel(), front.box(front_trim).ravel(), WITHIN + 1 / PER_MM)  # corners are blurred
            assert_near(turn(back.centre(back_trim)), front.centre(front_trim), WITHIN)
            left, right, low = (front.centre(color) for color in front_dots)
            back_left, back_right, back_low = (turn(back.centre(color)) for color in back_dots)
            # Turned like a page, left and right change places and the top stays the top.
            assert_near([*back_left, *back_right, *back_low], [*right, *left, *(low + right - left)], WITHIN)
            (ax, ay), (bx, by) = right - left, low - left
            assert ax * by - ay * bx > 0
            assert math.dist(left, right) == pytest.approx(math.dist(*dots(outline)[:2]), abs=WITHIN)
    assert sorted(found) == list(range(len(outlines)))


@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize("paper", ["a4", "letter", "300mm x 170mm"])
def test_backs_of_every_shape_meet_their_fronts(paper, flip):
    outlines = [outline for outline in SHAPES.values() for _ in range(3)]
    plan = plan_of(*(dotted(outline, n) for n, outline in enumerate(outlines)), paper=paper, flip=flip)
    check_backs(plan, outlines)


@pytest.mark.parametrize(
    "options",
    [
        {"paper": "letter"},
        {"paper": "letter", "flip": "short"},
        {"bleed": 0},
        {"paper": "a5", "layout": "manual"},
        {"paper": "a5", "layout": "manual", "tray": "face-up", "flip": "short"},
        {"layout": "glue"},
        {"layout": "fold"},
        {"layout": "fold", "paper": "letter"},
        {"paper": "legal", "bleed": 3.175},
        {"paper": "a3"},
    ],
    ids=str,
)
def test_backs_of_cards_meet_their_fronts_in_every_layout(options):
    check_backs(plan_of(*(dotted(POKER, number) for number in range(10)), **options), [POKER] * 10)


def test_backs_meet_across_a_level_fold():
    outlines = [Rectangle(125, 115), HEX]
    plan = plan_of(*(dotted(outline, n) for n, outline in enumerate(outlines)), layout="fold")
    assert plan.sheets[0].fold[0][1] == plan.sheets[0].fold[1][1]
    check_backs(plan, outlines)


@pytest.mark.parametrize("name", SHAPES)
def test_a_piece_is_true_size_and_its_bleed_follows_its_outline(name):
    outline = SHAPES[name]
    plan = plan_of(piece(outline, front=face(outline, (200, 40, 40), BLEED_COLOR)), paper="a5", bleed=2)
    page = Picture(render(pdfs(plan)[""], 16, [0])[0], plan.options.paper)
    for color, box in (((200, 40, 40), outline.box()), (BLEED_COLOR, outline.box(2))):
        low, high = page.box(color)
        blunted = 0.25 if name == "hex" else 0  # by its marks, and by the pixels at its points
        assert_near(high - low + 1 / 16, box[2:], WITHIN + blunted)
    bled = len(page.points(BLEED_COLOR)) / 16**2
    rim = {"card": 305, "hex": 193, "circle": 126, "ring": 270, "lopsided": 260}[name]
    assert 1.3 * rim < bled < 2.15 * rim  # lines to cut along hide a quarter of it


@pytest.mark.parametrize("bleed", [None, 0, 5])
@pytest.mark.parametrize("outline", [Rectangle(40, 60), HEX, CIRCLE, RING], ids=lambda outline: outline.name)
def test_nothing_else_is_printed_on_a_finished_piece(outline, bleed):
    """Neither marks nor a neighbour's bleed: every piece shows as much of its colour as one alone would."""
    pieces = [piece(outline, id=str(n), front=face(outline, colors(n, 0)[0], BLEED_COLOR)) for n in range(5)]
    plan = plan_of(*pieces, piece(Circle(18), 6, "tokens"), paper="170mm x 230mm", bleed=bleed)
    for sheet, image in zip(plan.sheets, render(pdfs(plan)[""], PER_MM)[::2], strict=True):
        page = Picture(image, plan.options.paper)
        for placement in (p for p in sheet.placements if p.cutout.piece in pieces):
            inside = shapely.get_coordinates(area(outline.path(-0.4), placement.slot.matrix).boundary.segmentize(0.1))
            xs, ys = (inside / page.step).astype(int).T
            assert set(page.pixels[ys, xs]) == {packed(np.array(colors(int(placement.cutout.piece.id), 0)[0]))}


@pytest.mark.parametrize("outline", [POKER, HEX, CIRCLE, RING, CROSS], ids=lambda outline: outline.name)
@pytest.mark.parametrize(("art", "mark"), [(0, 255), (255, 0)], ids=["black", "white"])
def test_marks_show_on_any_art(outline, art, mark):
    plan = plan_of(piece(outline, front=face(outline, (art,) * 3)), paper="a5", bleed=3)
    image, matrix = render(pdfs(plan)[""], 12, [0])[0], plan.sheets[0].placements[0].slot.matrix
    for ring in shapely.get_parts(area(outline.path(0.12 if art else 0.37), matrix).boundary):
        near = ring.buffer(1.2 if plan.sheets[0].forme.cutting.cuts else 0.01).boundary.segmentize(0.03)
        xs, ys = (shapely.get_coordinates(near) * 12).astype(int).T
        assert np.count_nonzero(abs(image[ys, xs, 0].astype(int) - mark) < 110) > 20


@pytest.mark.parametrize(("outline", "count"), [(HEX, 13), (Rectangle(198, 285), 1)], ids=["hexes", "full page"])
def test_pieces_that_reach_the_margin_have_marks_outside_it(outline, count):
    plan = plan_of(piece(outline, count))
    page = print_files(plan, "Sample")[0].pages[0]
    check_printable_marks(plan.sheets[0], sheet_marks(page), area(rectangle(Rect(0, 0, 210, 297).grown(-5.999))))


def test_folds_are_dashed_on_the_net():
    plan = plan_of(piece(CROSS, front=face(CROSS, (128,) * 3), backed=False, folds=FOLD), paper="a5")
    x, y = plan.sheets[0].placements[0].slot.matrix.apply((20, 60))
    line = render(pdfs(plan)[""], 20)[0][int(y * 20), int(x * 20) + 5 : int(x * 20) + 395, 0].astype(int)
    assert line.min() < 60 and line.max() > 200
    assert np.count_nonzero(np.diff(line > 128)) > 12


@pytest.mark.parametrize("flip", ["long", "short"])
def test_pins_through_the_targets_align_glued_pages(flip):
    plan = plan_of(piece(POKER, 9), layout="glue", flip=flip)
    front, back = print_files(plan, "Sample")[0].pages
    rings = [
        np.array([shape.centroid.coords[0] for _, shape in sheet_marks(page) if shapely.get_num_interior_rings(shape)])
        for page in (front, back)
    ]
    turned = abs(rings[1] - ((210, 0) if flip == "long" else (0, 297)))
    assert len(rings[0]) == 4 and np.ptp(rings[0], axis=0).min() > 150
    assert_near(turned.ravel(), rings[0].ravel(), 0.01)


def test_a_printers_offset_and_rotation_move_only_the_backs():
    pieces = [dotted(POKER, number) for number in range(9)]
    plain, moved = (next(sides_of(plan_of(*pieces, **more))) for more in ({}, {"offset": (1, -0.5), "rotation": 0.7}))
    assert np.array_equal(plain[0].pixels, moved[0].pixels)
    cos, sin = math.cos(math.radians(0.7)), math.sin(math.radians(0.7))
    for number in (0, 4, 8):
        x, y = plain[1].centre(colors(number, 1)[0]) - (105, 148.5)
        expected = 105 + x * cos - y * sin + 1, 148.5 + x * sin + y * cos - 0.5
        assert_near(moved[1].centre(colors(number, 1)[0]), expected, 0.1)


@pytest.mark.parametrize("layout", ["duplex", "fold", "glue"])
def test_the_parts_of_a_board_join_up_on_both_sides(layout):
    """The board is a chequer of coloured squares, each found whole on some part, with its back behind it."""
    outline, cells = Rectangle(280, 220), [(x, y) for x in range(15, 280, 83) for y in range(15, 220, 92)]

    def side(which):
        squares = [
            Shape(rectangle(outline.box().centered(4, 4)._replace(x=(276 - x if which else x), y=y)), paint(color))
            for number, (x, y) in enumerate(cells)
            for color in colors(number, which)[:1]
        ]
        return Group((Shape(polygon(outline.box().grown(30).corners), paint(BLEED_COLOR)), *squares), role="face")

    plan = plan_of(piece(outline, kind="board", front=side(0), back=side(1)), paper="a5", layout=layout)
    found = set()
    for sheet, (front, back, turn) in zip(plan.sheets, sides_of(plan), strict=True):
        for number, (x, y) in enumerate(cells):
            if len(front.points(colors(number, 0)[0])) > 0.85 * (4 * PER_MM) ** 2:
                found.add(number)
                if sum(cutout.part.window.grown(8).holds((x + 2, y + 2)) for cutout in sheet.cutouts) > 1:
                    continue  # it lies on a seam between two parts of this sheet, so it has no one centre
                assert_near(turn(back.centre(colors(number, 1)[0])), front.centre(colors(number, 0)[0]), WITHIN)
    xs, ys = plan.sheets[0].cutouts[0].part.seams[:2]
    crossed = {n for n, (x, y) in enumerate(cells) if any(0 < s - x < 4 for s in xs) or any(0 < s - y < 4 for s in ys)}
    assert found | crossed == set(range(len(cells)))  # a seam's line is printed over those


def test_each_page_names_the_game_the_sheet_the_side_and_the_flip_edge():
    pdf = pdfs(plan_of(piece(POKER, 10, "spells"), flip="short"), "Duel <&>")[""]
    expected = [f"Sheet {number} of 2 · {side}" for number in (1, 2) for side in ("front", "back")]
    for text, sheet in zip(page_texts(pdf), expected, strict=True):
        assert all(words in text for words in ("Duel <&>", "cardstock", sheet, "flip on short edge", "50 mm"))
    reader = pypdf.PdfReader(io.BytesIO(pdf))
    assert [mark.title for mark in reader.outline][:2] == ["Sheet 1, front: spells", "Sheet 1, back: spells"]
    assert reader.trailer["/Root"]["/ViewerPreferences"]["/Duplex"] == "/DuplexFlipShortEdge"


def test_the_ruler_is_fifty_millimetres():
    plan = plan_of(piece(Rectangle(20, 20)), paper="a4")
    band = render(pdfs(plan)[""], 10, [0])[0][88:94].min(axis=(0, 2)) < 160  # along the ruler's base
    runs = np.diff(np.flatnonzero(np.diff(band)))[::2]
    assert runs.max() / 10 == pytest.approx(50.1, abs=WITHIN)


def test_a_large_deck_makes_a_small_file_and_the_same_one_each_time():
    back = face(POKER)
    deck = [piece(POKER, id=str(n), front=face(POKER, (n % 256, n // 256, 0)), back=back) for n in range(540)]
    first = pdfs(plan_of(*deck))[""]
    assert len(first) < 400_000
    assert first == pdfs(plan_of(*deck))[""]
