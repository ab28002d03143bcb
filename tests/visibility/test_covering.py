"""What cannot be seen on a face is in no file, in either ink, and what can be seen stays."""

import io
import random
from dataclasses import replace

import pytest
from PIL import Image
from pypdf import PdfReader
from support import face_pdf, pieces_of, render, write_game
from uncovered import MAGENTA, has_magenta, images_of, streams_of

from cutsheet.core.scene import Page
from cutsheet.pictures.ink import low_ink
from cutsheet.render.pdf.writer import scratch_pdf
from cutsheet.visibility.hidden import without_hidden

SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><rect width="2" height="2" {}/></svg>'
SECRET = "{text: Secret, x: 10mm, y: 10mm}"
BAR = "x: 5mm, y: 5mm, width: 40mm, height: 15mm"
BLACK = "{shape: rect, in: bleed, fill: black}"


def png(color, clear=None):
    image = Image.new("RGBA" if clear else "RGB", (400, 400), color)
    if clear:
        image.paste((0, 0, 0, 0), clear)
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


FILES = {
    "solid.png": png("teal"),
    "pink.png": png(MAGENTA),
    "half.png": png("teal", (0, 0, 400, 200)),
    "solid.svg": SQUARE.format('fill="gold"'),
    "black.svg": SQUARE.format('rx="1"'),
    "blend.svg": SQUARE.format('fill="gold" style="mix-blend-mode:multiply"'),
}


@pytest.fixture
def card(tmp_path):
    def make(nodes, keys="kind: card"):
        return pieces_of(write_game(tmp_path, f"components: {{c: {{{keys}, front: [{nodes}]}}}}", FILES))[0]

    return make


def words(piece):
    return "".join(PdfReader(io.BytesIO(face_pdf(piece))).pages[0].extract_text().split())


def change(piece):
    """The most by which any pixel changes."""
    faces = piece.front, without_hidden(piece.front)
    before, after = (render(scratch_pdf([Page(63, 45, face)]), 24)[0].astype("int16") for face in faces)
    return abs(before - after).max()


@pytest.mark.parametrize(
    "nodes",
    [
        f"{SECRET}, {{image: solid.png, fit: cover, {BAR}}}",
        f"{{shape: rect, {BAR}, fill: {{linear: [black, white], stops: [80%, 100%]}}}}, {SECRET}",
        f"{{image: solid.png, in: bleed}}, {{shape: rect, {BAR}, fill: {{linear: [black, black]}}}}, {SECRET}",
        f"{SECRET}, {{image: solid.svg, fit: stretch, {BAR}}}",
        f"{SECRET}, {{image: half.png, fit: stretch, y: -20mm, height: 40mm}}",
        f"{SECRET}, {{shape: rect, height: 12.2mm, fill: red}}, {{shape: rect, y: 11.8mm, height: 9mm, fill: red}}",
        f"{SECRET}, {{shape: line, y: 12mm, height: 1mm, points: [0mm 0mm, 50mm 0mm], stroke: red, stroke-width: 7mm}}",
        f"{SECRET}, {{{BAR}, clip: rect, layers: [{{shape: rect, fill: red}}]}}",
        f"{{opacity: 0.5, layers: [{SECRET}, {{shape: rect, {BAR}, fill: red}}]}}",
        f"{{mask: half.png, layers: [{SECRET}]}}",
        f"{{mask: {{linear: [black, black, white]}}, layers: [{SECRET}]}}",
        f"{BLACK}, {{shape: rect, in: safe, stroke: white, fill: none}}, {SECRET}",
        f"{BLACK}, {{text: Secret, x: 9mm, y: 30mm, shadow: true}}",
        "{text: Secret, x: 9mm, y: 30mm, color: white}",
        "{image: solid.png, in: bleed}, {text: Secret, x: 9mm, y: 30mm, color: white, blend: multiply}",
        f"{BLACK}, {SECRET}, {{text: ' ', if: print.ink == 'low'}}",
    ],
)
def test_hidden_letters_are_in_neither_ink(card, nodes):
    piece = card(nodes)
    assert words(piece) == words(low_ink(piece)) == ""
    assert change(piece) <= 2


@pytest.mark.parametrize(
    "nodes",
    [
        f"{SECRET}, {{shape: rect, height: 12.2mm, fill: red}}, {{shape: rect, y: 12.5mm, height: 9mm, fill: red}}",
        f"{SECRET}, {{image: half.png, fit: stretch, height: 40mm}}",
        f"{SECRET}, {{shape: rect, {BAR}, fill: red, opacity: 0.95}}",
        f"{BLACK}, {{shape: rect, y: 12.4mm, height: 0.1mm, fill: red}}, {SECRET}",
        f"{BLACK}, {{text: Secret, x: 9mm, y: 30mm, stroke: white}}",
        "{text: Secret, x: 9mm, y: 30mm, color: white, shadow: true}",
        "{image: solid.png, in: bleed}, {text: Secret, x: 9mm, y: 30mm, color: white}",
    ],
)
def test_a_letter_of_which_a_sliver_shows_stays(card, nodes):
    piece = card(nodes)
    assert words(piece) == words(low_ink(piece)) == "Secret"


def test_a_drawing_that_blends_hides_only_what_it_hides(card):
    assert change(card(f"{SECRET}, {{image: blend.svg, fit: stretch, {BAR}}}")) <= 2


def test_a_template_may_show_more_in_low_ink(card):
    piece = card(f"{BLACK}, {SECRET}, {{text: Draft, x: 9mm, y: 30mm, if: print.ink == 'low'}}")
    assert (words(piece), words(low_ink(piece))) == ("", "Draft")


@pytest.mark.parametrize("node", ["shape: circle, fill: black", "image: black.svg", "shape: rect, stroke: black"])
def test_low_ink_shows_nothing_that_was_the_colour_of_its_ground(card, node):
    plain, marked = (render(face_pdf(low_ink(card(BLACK + more))))[0] for more in ("", f", {{{node}, {BAR}}}"))
    assert (plain == marked).all()


@pytest.mark.parametrize(
    "node",
    [
        "qr: Secret, color: '#ff00ff'",
        "image: pink.png, fit: cover",
        "shape: circle, fill: '#ff00ff'",
        "text: Secret, shadow: true",
        "text: Secret, stroke: '#ff00ff', shadow: {x: 1mm, color: '#ff00ff'}",
    ],
)
def test_a_node_that_is_wholly_covered_is_left_out(card, node):
    pdf = face_pdf(card(f"{{{node}, {BAR}}}, {BLACK}"))
    assert not has_magenta(pdf) and not images_of(pdf)
    assert list(streams_of(pdf)) == list(streams_of(face_pdf(card(BLACK))))


def test_the_faces_of_any_die_lose_hidden_letters(card):
    rows = [{"n": n} for n in range(8)]
    die = card(
        "{text: Z, color: white, size: 5pt}, {text: A, size: 5pt, at: center}", f"kind: die, sides: 8, data: {rows}"
    )
    assert words(die) == words(low_ink(die)) and "Z" not in words(die) and words(die).count("A") == 8


def random_node(rng):
    x, y, height = rng.uniform(-5, 35), rng.uniform(0, 30), rng.uniform(6, 30)
    box = f"x: {x:.2f}mm, y: {y:.2f}mm, width: 32mm, height: {height:.2f}mm"
    color, other = rng.choices(["black", "white", "red"], k=2)
    what = rng.choice(
        [
            *[f"text: Jump high, color: {color}"] * 3,
            f"text: Jump high, color: {color}, {rng.choice(['shadow: true', f'stroke: {other}'])}",
            *[f"shape: {rng.choice(['rect', 'ellipse', 'ring'])}, fill: {color}"] * 2,
            f"shape: rect, fill: {rng.choice([color, 'none'])}, stroke: {other}, stroke-width: 4mm",
            f"image: {rng.choice(list(FILES))}, fit: stretch",
        ]
    )
    looks = ["rotate: 25", "opacity: 0.6", "blend: multiply", "mask: half.png", "clip: circle", *["if: true"] * 6]
    return f"{{layers: [{{{what}}}], {box}, {rng.choice(looks)}}}"


def test_any_face_looks_as_it_did_and_the_same_from_the_cache(card, monkeypatch):
    monkeypatch.setattr("cutsheet.visibility.hidden._FEW", 0)
    rng, losses = random.Random(3), 0
    for _ in range(12):
        piece = card(", ".join(random_node(rng) for _ in range(16)))
        assert change(piece) <= 3
        again = replace(piece.front)
        assert face_pdf(replace(piece, front=again)) == face_pdf(piece)
        losses += without_hidden(again) is not again
    assert losses > 6


def test_what_is_hidden_within_a_clip_is_left_out_though_it_runs_on_past_its_cover(card):
    clipped = "{x: 9mm, y: 9mm, width: 9mm, height: 6mm, clip: rect, layers: [{%s, width: 50mm, height: 40mm}]}"
    for node in ("shape: rect, fill: '#ff00ff'", "image: pink.png, fit: cover"):
        pdf = face_pdf(card(f"{clipped % node}, {{shape: rect, {BAR}, fill: black}}"))
        assert not has_magenta(pdf) and not images_of(pdf)


def test_letters_under_a_block_are_left_out(card):
    piece = card("{text: Secret, at: center, size: 6pt}, {text: ■, at: center, size: 80pt}")
    assert words(piece) == words(low_ink(piece)) == "■"


def test_black_letters_on_the_grey_of_a_gradient_stay(card):
    assert words(card(f"{{shape: rect, {BAR}, fill: {{linear: [black, white]}}}}, {SECRET}")) == "Secret"


def test_a_white_code_without_a_fill_can_be_read_in_low_ink(card):
    import zxingcpp

    piece = low_ink(card(f"{BLACK}, {{qr: example.com, color: white, fill: none, width: 40mm, at: center}}"))
    assert [found.text for found in zxingcpp.read_barcodes(render(face_pdf(piece))[0])] == ["example.com"]


@pytest.mark.parametrize(("keys", "left"), [("y: 0mm", ""), ("y: 0mm, opacity: 0.5", "Secret"), ("x: 14mm", "Sec")])
def test_a_piece_hides_words_by_its_paper_and_its_pictures_need_no_drawing(tmp_path, monkeypatch, keys, left):
    tile = "{kind: tile, size: 40mm, front: [{image: solid.svg, fit: stretch}]}"
    front = f"[{SECRET}, {{piece: t, width: 40mm, {keys}}}]"
    piece = pieces_of(write_game(tmp_path, f"components: {{c: {{kind: card, front: {front}}}, t: {tile}}}", FILES))[0]
    with monkeypatch.context() as patch:
        patch.delattr("cutsheet.visibility.regions._of_picture")
        without_hidden(piece.front)
    assert words(piece) == left
    assert change(piece) <= 2
