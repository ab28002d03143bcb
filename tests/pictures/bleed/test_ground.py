"""Made bleed continues a card's ground, and not its outline, stray pixels or rounded corners."""

import math
import random
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pytest
from PIL import Image, ImageDraw
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from support import face_pdf, render, write_game

import cutsheet
from cutsheet.commands.prepare import prepare
from cutsheet.core.geometry import between, edges, flatten, polar

WIDTH, HEIGHT, BLEED, PER_MM = 63.5, 88.9, 3, 10
PIXEL = 25.4 / 300
WHITE, BLACK, GREEN, GOLD = (255, 255, 255), (0, 0, 0), (20, 110, 60), (230, 190, 50)


class Card(NamedTuple):
    ground: tuple
    line: tuple = BLACK
    outline: float = 0.0
    radius: float = 0.0
    corner: tuple = WHITE
    stray: int = 0  # white pixels on the left
    border: float = 4.0
    middle: tuple = (120, 120, 250)

    def layers(self):
        """Rounded rectangles, each as its left, top, right, bottom, radius and colour."""
        left = self.stray * PIXEL
        yield 0, 0, WIDTH, HEIGHT, 0, WHITE
        yield left, 0, WIDTH, HEIGHT, 0, self.corner
        insets = [(0, self.line)] * bool(self.outline)
        for by, color in (*insets, (self.outline, self.ground), (self.outline + self.border, self.middle)):
            yield left + by, by, WIDTH - by, HEIGHT - by, max(0, self.radius - by), color

    def save(self, path):
        if path.suffix == ".svg":
            rects = "".join(
                f'<rect x="{x}" y="{y}" width="{right - x}" height="{bottom - y}" rx="{r}" fill="rgb{color}"/>'
                for x, y, right, bottom, r, color in self.layers()
            )
            size = f'width="{WIDTH}mm" height="{HEIGHT}mm" viewBox="0 0 {WIDTH} {HEIGHT}"'
            path.write_text(f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{rects}</svg>')
        elif path.suffix == ".pdf":
            page = Canvas(str(path), (WIDTH * mm, HEIGHT * mm))
            for x, y, right, bottom, radius, color in self.layers():
                page.setFillColorRGB(*(level / 255 for level in color))
                page.roundRect(x * mm, y * mm, (right - x) * mm, (bottom - y) * mm, radius * mm, stroke=0, fill=1)
            page.save()
        else:
            image = Image.new("RGB", (1500, 2100))
            for *lengths, color in self.layers():
                x, y, right, bottom, radius = (round(2 * length / PIXEL) for length in lengths)
                ImageDraw.Draw(image).rounded_rectangle((x, y, right - 1, bottom - 1), radius, color)
            image.reduce(2).save(path, quality=92)


def random_card(rng):
    def unlike(*others):
        while True:
            color = tuple(rng.randrange(220) for _ in range(3))
            if all(np.abs(np.subtract(color, other)).max() > 90 for other in others):
                return color

    ground = rng.choice([unlike(WHITE), unlike(WHITE), BLACK, WHITE])
    line = unlike(ground, WHITE)
    radius = rng.choice([0, rng.uniform(2, 6), rng.uniform(2, 6)])
    corner = rng.choice([WHITE, BLACK, line, unlike(line, ground)])
    outline, border = rng.choice([0, rng.uniform(0.1, 0.7)]), rng.choice([1.3, 4])
    return Card(ground, line, outline, radius, corner, rng.choice([0, 0, 1, 2, 3]), border, unlike(ground))


def game(folder, front, more=""):
    return write_game(folder, f"components: {{cards: {{kind: card, size: poker, front: {front}{more}}}}}")


def printed(folder, front, more=""):
    (piece,) = prepare(game(folder, front, more)).pieces
    return render(face_pdf(piece, bleed=BLEED), PER_MM)[0].astype(int)


def depths(page, radius=0.0, left=0.0):
    """How far each pixel lies within the rounded card."""
    y, x = (np.indices(page.shape[:2]) + 0.5) / PER_MM - BLEED
    across = np.abs(x - (WIDTH + left) / 2) - (WIDTH - left) / 2 + radius
    down = np.abs(y - HEIGHT / 2) - HEIGHT / 2 + radius
    return radius - np.hypot(across.clip(0), down.clip(0)) - np.maximum(across, down).clip(None, 0)


def strays(page, where, color):
    """How many pixels there have another colour. Those on the page's own edge may be half covered."""
    return int((np.abs(page - color).max(2) > 45)[1:-1, 1:-1][where[1:-1, 1:-1]].sum())


@pytest.mark.parametrize("seed", range(32))
def test_bleed_continues_the_ground_and_the_card_stays_as_drawn(tmp_path, seed):
    card, name = random_card(random.Random(seed)), "a" + (".png", ".svg", ".pdf", ".jpg")[seed % 4]
    card.save(tmp_path / name)
    page = printed(tmp_path, name)
    depth = depths(page, card.radius, card.stray * PIXEL)
    assert strays(page, depth < -0.2 if card.outline else depth < card.border - 0.3, card.ground) == 0, card
    assert strays(page, abs(depth - card.outline - card.border / 2) < card.border / 2 - 0.3, card.ground) == 0, card
    assert strays(page, (depth > 0.2) & (depth < card.outline - 0.2), card.line) == 0, card
    assert strays(page, depth > card.outline + card.border + 0.3, card.middle) == 0, card


@pytest.mark.parametrize("name", ["a.png", "a.jpg", "a.svg", "a.pdf"])
def test_a_border_of_a_millimetre_is_the_ground(tmp_path, name):
    Card(BLACK, border=1.0, middle=GOLD).save(tmp_path / name)
    page = printed(tmp_path, name)
    assert strays(page, depths(page) < 0.8, BLACK) == 0


@pytest.mark.parametrize("outline", [0, 3])
def test_a_gradient_runs_on(tmp_path, outline):
    image = Image.linear_gradient("L").resize((750, 1050)).convert("RGB")
    ImageDraw.Draw(image).rectangle((0, 0, 749, 1049), outline="red", width=outline)
    image.save(tmp_path / "a.png")
    page = printed(tmp_path, "a.png")
    assert np.abs(page[50:-50, 5] - page[50:-50, 300]).max() < 8


def test_the_arcs_of_a_cut_line_go_with_its_straight_parts(tmp_path):
    page = Canvas(str(tmp_path / "a.pdf"), (100 * mm, 120 * mm))
    page.setLineWidth(0.6 * mm)
    page.roundRect((50 - WIDTH / 2) * mm, (60 - HEIGHT / 2) * mm, WIDTH * mm, HEIGHT * mm, 5 * mm)
    page.save()
    assert printed(tmp_path, f'"a.pdf#1@50,60,{WIDTH},{HEIGHT},0,-0.35,0"').min() > 240


@pytest.mark.parametrize("radius", [0, 3, 5])
@pytest.mark.parametrize("size", [(61.5, 86.9), (60, 86), (59, 91), (62, 82)])
def test_a_smaller_card_from_a_pdf_fills_its_piece(tmp_path, size, radius):
    (width, height), page = size, Canvas(str(tmp_path / "a.pdf"), (100 * mm, 120 * mm))
    page.setFillColorRGB(*(level / 255 for level in GREEN))
    page.roundRect((50 - width / 2) * mm, (60 - height / 2) * mm, width * mm, height * mm, radius * mm, 0, 1)
    page.save()
    back = printed(tmp_path, f'"a.pdf#1@50,60,{width},{height},0,-0.15,0"')
    assert strays(back, depths(back) < WIDTH, GREEN) == 0


def test_a_card_that_was_cropped_off_centre_has_its_border_all_round(tmp_path):
    image = Image.new("RGB", (750, 1050), WHITE)
    ImageDraw.Draw(image).rounded_rectangle((0, 6, 749, 1080), 30, GOLD, BLACK, 36)
    image.save(tmp_path / "a.png")
    page = printed(tmp_path, "a.png")
    assert strays(page, depths(page) < 0.2, BLACK) == 0


def test_a_node_keeps_its_corners_and_bleeds_its_ground(tmp_path):
    Card(GREEN, outline=0.3, radius=4, corner=GOLD).save(tmp_path / "a.png")
    page = printed(tmp_path, "[{image: a.png, fit: cover}]")
    assert strays(page, depths(page) < -0.2, GREEN) == 0
    assert strays(page, (depths(page) > 0.2) & (depths(page, 4) < -0.2), GOLD) == 0


def test_a_round_token_bleeds_its_ground(tmp_path):
    image = Image.new("RGB", (400, 400), WHITE)
    ImageDraw.Draw(image).ellipse((0, 0, 399, 399), GREEN, BLACK, 6)
    image.save(tmp_path / "a.png")
    yaml = "components: {coins: {kind: token, shape: circle, size: 30mm, front: a.png}}"
    page = render(face_pdf(prepare(write_game(tmp_path, yaml)).pieces[0], bleed=BLEED), PER_MM)[0].astype(int)
    distance = np.hypot(*(np.indices(page.shape[:2]) + 0.5) / PER_MM - 15 - BLEED)
    assert strays(page, abs(distance - 16.5) < 1.2, GREEN) == 0


def test_a_vendor_gets_the_same_bleed(tmp_path):
    Card(GREEN, outline=0.3, radius=3, corner=BLACK).save(tmp_path / "a.png")
    sent = cutsheet.export(game(tmp_path, "a.png", ", back: a.png"), to="gamecrafter", out=tmp_path / "out")
    image = np.array(Image.open(next(file for file in sent.files if file.suffix == ".png")).convert("RGB")).astype(int)
    assert image.shape[:2] == (1125, 825)
    assert np.abs(image[:34] - GREEN).max() < 20
    assert np.abs(image[:, :34] - GREEN).max() < 20
    assert not [warning for warning in sent.warnings if "bleed" in warning.message]


@pytest.mark.parametrize(("shape", "own"), [("hex", -0.15), ("hex", 0), ("hex", 1.5), ("circle", -0.15), ("circle", 2)])
def test_a_shape_from_a_pdf_bleeds_its_ground_and_nothing_of_its_neighbours(tmp_path, shape, own):
    corners, radius = (6, 20 / math.cos(math.pi / 6)) if shape == "hex" else (180, 20)
    page = Canvas(str(tmp_path / "a.pdf"), (100 * mm, 100 * mm))
    page.setFillColorRGB(1, 0, 0)
    page.rect(0, 0, 100 * mm, 100 * mm, stroke=0, fill=1)
    path, reach = page.beginPath(), radius * (1 + max(own, 0) / 20)
    for n in range(corners):
        (path.lineTo if n else path.moveTo)(
            *polar((50 * mm, 50 * mm), reach * mm, 30 * (corners == 6) + 360 * n / corners)
        )
    page.setFillColorRGB(*(level / 255 for level in GREEN))
    page.drawPath(path, stroke=0, fill=1)
    page.save()
    front = f"a.pdf#1@50,50,{2 * radius:.3f},40,0,{own},0"
    (tmp_path / "game.yaml").write_text(
        f"components: {{t: {{kind: token, shape: {shape}, size: 40mm, front: '{front}'}}}}"
    )
    (piece,) = prepare(tmp_path).pieces
    image = render(face_pdf(piece, bleed=BLEED), PER_MM)[0].astype(int)
    edge = [point for by in (-0.5, 0.3, 1, 2.6) for line in flatten(piece.outline.path(by)) for point in line]
    points = [np.add(a, np.subtract(b, a) * share) for a, b in pairwise(edge) for share in (0, 0.2, 0.5, 0.8)]
    seen = np.array(
        [
            image[int((y + BLEED) * PER_MM), int((x + BLEED) * PER_MM)]
            for x, y in points
            if x > -2.8 and x < piece.outline.width + 2.8
        ]
    )
    assert np.abs(seen - GREEN).max() < 30


def test_the_outline_of_a_hex_stays_out_of_the_bleed_at_its_corners(tmp_path):
    image = Image.new("RGB", (462, 400), WHITE)
    for radius, color in ((231, BLACK), (221, GREEN)):
        ImageDraw.Draw(image).regular_polygon((231, 200, radius), 6, fill=color)
    image.save(tmp_path / "a.png")
    yaml = "components: {tiles: {kind: token, shape: hex, size: 40mm, front: a.png}}"
    (piece,) = prepare(write_game(tmp_path, yaml)).pieces
    page = render(face_pdf(piece, bleed=BLEED), PER_MM)[0].astype(int)
    (ring,) = flatten(piece.outline.path(1.5))
    points = [between(*side, share / 20) for side in edges(ring) for share in range(20)]
    assert max(abs(page[int((y + BLEED) * PER_MM), int((x + BLEED) * PER_MM)] - GREEN).max() for x, y in points) < 30


@pytest.mark.parametrize("color", [GOLD, WHITE])
@pytest.mark.parametrize(("across", "down"), [(22, 22), (30, 30), (45, 45), (54, 54), (36, 50)])
def test_corner_triangles_are_art(tmp_path, across, down, color):
    image = Image.new("RGB", (750, 1050), GREEN)
    for flip in (Image.Transpose.FLIP_LEFT_RIGHT, Image.Transpose.FLIP_TOP_BOTTOM) * 2:
        ImageDraw.Draw(image := image.transpose(flip)).polygon([(0, 0), (across, 0), (0, down)], color)
    image.save(tmp_path / "a.png")
    page = printed(tmp_path, "a.png")
    assert np.abs(page[[35, 35, -36, -36], [35, -36, 35, -36]] - color).max() < 20


@pytest.mark.parametrize("corners", [(True, False, True, False), (True, True, True, False)])
def test_ink_beyond_only_some_rounded_corners_is_art(tmp_path, corners):
    image = Image.new("RGB", (750, 1050), GOLD)
    ImageDraw.Draw(image).rounded_rectangle((0, 0, 749, 1049), 60, GREEN, corners=corners)
    image.save(tmp_path / "a.png")
    assert np.abs(printed(tmp_path, "a.png")[35, 35] - GOLD).max() < 20


@pytest.mark.parametrize("radius", [0, 36])
def test_marks_within_an_outline_stay_out_of_the_bleed_and_a_band_runs_on(tmp_path, radius):
    pen = ImageDraw.Draw(image := Image.new("RGB", (750, 1050), WHITE))
    for mark in ((16, 8, 30, 90), (100, 5, 170, 18), (730, 200, 745, 215)):
        pen.rectangle(mark, "red")
    pen.rectangle((0, 500, 749, 550), GREEN)
    pen.rounded_rectangle((0, 0, 749, 1049), radius, None, BLACK, 6)
    image.save(tmp_path / "a.png")
    page = printed(tmp_path, "a.png")
    assert strays(page[:440], depths(page)[:440] < -0.2, WHITE) == 0
    assert np.abs(page[475, [5, -5]] - GREEN).max() < 20


def test_text_that_touches_the_outline_of_a_disc_stays_out_of_the_bleed(tmp_path):
    page = Canvas(str(tmp_path / "a.pdf"), (50 * mm, 50 * mm))
    page.circle(25 * mm, 25 * mm, 15 * mm)
    page.drawCentredString(25 * mm, 25 * mm, "HIVE MIND LEECH")
    page.save()
    yaml = "components: {t: {kind: token, shape: circle, size: 30mm, front: 'a.pdf#1@25,25,30,30,0,-0.3,0'}}"
    image = render(face_pdf(prepare(write_game(tmp_path, yaml)).pieces[0], bleed=BLEED), PER_MM)[0].astype(int)
    distance = np.hypot(*(np.indices(image.shape[:2]) + 0.5) / PER_MM - 15 - BLEED)
    assert strays(image, distance > 15, WHITE) == 0
    assert strays(image, distance < 14, WHITE) > 500
