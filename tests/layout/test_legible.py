"""Text that something else is painted over."""

import io

import pytest
from PIL import Image
from support import write_game

import cutsheet

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">{}</svg>'
TEXT = "{text: Draw two cards, at: center}"
MIDDLE = "at: center, width: 40mm, height: 40mm"


def png(hole):
    image, file = Image.new("RGBA", (500, 500), "teal"), io.BytesIO()
    image.paste((0, 0, 0, 0), hole)
    image.save(file, "PNG")
    return file.getvalue()


FILES = {
    "disc.svg": SVG.format('<circle cx="5" cy="5" r="5"/>'),
    "ring.svg": SVG.format('<circle cx="5" cy="5" r="4.5" fill="none" stroke="red"/>'),
    "block.png": png((0, 0, 50, 50)),
    "window.png": png((50, 200, 450, 300)),
}


def warnings_of(folder, *nodes):
    game = f"components: {{o: {{kind: card, front: [{TEXT}]}}, c: {{kind: card, front: [{', '.join(nodes)}]}}}}"
    return [problem.message for problem in cutsheet.check(write_game(folder, game, FILES)).problems]


@pytest.mark.parametrize(
    "cover",
    [
        f"{{shape: star, {MIDDLE}, hole: 90%}}",
        f"{{shape: rect, radius: 3mm, {MIDDLE}, fill: {{linear: [red, blue]}}}}",
        f"{{shape: rect, {MIDDLE}, rotate: 30, opacity: 95%}}",
        "{shape: line, at: center, width: 40mm, stroke-width: 6mm}",
        f"{{image: disc.svg, {MIDDLE}}}",
        f"{{image: disc.svg, {MIDDLE}, tint: red, mirror: x, shadow: true}}",
        f"{{image: block.png, {MIDDLE}, clip: circle}}",
        f"{{shape: rect, {MIDDLE}, mask: disc.svg}}",
        "{piece: o}",
    ],
)
def test_anything_opaque_over_text_is_named(tmp_path, cover):
    assert warnings_of(tmp_path, TEXT, cover) == ["this is painted over the text 'Draw two cards'"]


@pytest.mark.parametrize("text", [TEXT, TEXT.replace("at:", "rotate: 90, at:"), f"{{clip: rect, layers: [{TEXT}]}}"])
def test_one_lost_letter_is_enough(tmp_path, text):
    found = warnings_of(tmp_path, text, "{shape: circle, at: center, width: 4mm}")
    assert found == ["this is painted over part of the text 'Draw two cards'"]


@pytest.mark.parametrize(
    "nodes",
    [
        [TEXT, f"{{image: ring.svg, {MIDDLE}}}"],
        [TEXT, f"{{image: window.png, {MIDDLE}}}"],
        [TEXT, f"{{shape: ring, {MIDDLE}, hole: 80%}}"],
        [TEXT, f"{{shape: rect, {MIDDLE}, stroke: red}}"],
        [TEXT, f"{{shape: rect, {MIDDLE}, fill: red 40%}}"],
        [TEXT, f"{{shape: rect, {MIDDLE}, fill: yellow, blend: multiply}}"],
        [TEXT, f"{{shape: rect, {MIDDLE}, mask: window.png}}"],
        [TEXT, "{shape: rect, fill: {linear: [black, black 0%], stops: [0, 40%]}}"],
        [TEXT, "{height: 20mm, clip: rect, layers: [{shape: rect, height: 80mm}]}"],
        [TEXT, "{shape: line, at: center, width: 40mm}"],  # struck through
        [TEXT.replace("at:", "opacity: 15%, at:"), f"{{shape: rect, {MIDDLE}}}"],
        ["{piece: o}", "{piece: o, x: 5mm}"],
        [f"{{shape: rect, {MIDDLE}, fill: white}}", TEXT.replace("at:", "stroke: red, shadow: {x: 1mm}, at:")],
    ],
)
def test_text_that_still_shows_or_is_not_for_reading_gets_no_warning(tmp_path, nodes):
    assert warnings_of(tmp_path, *nodes) == []


def test_a_piece_that_covers_text_is_named_at_its_line(tmp_path):
    game = """\
components:
  coin: {kind: token, size: 20mm, front: []}
  card:
    kind: card
    front:
      - {text: Lost, at: center}
      - {piece: coin, at: center, width: 40mm}
"""
    (problem,) = cutsheet.check(write_game(tmp_path, game)).problems
    assert "painted over" in problem.message
    assert (problem.pos.file.name, problem.pos.line) == ("game.yaml", 7)
