"""What the pieces of one game share."""

from pathlib import Path

from support import face_pdf, pieces_of, render, require, write_game

LETTERED = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 10">
<text y="9" font-family="Noto Serif" font-size="10" fill="#ff0000">HH</text></svg>"""


def test_an_svg_can_use_a_font_file_that_a_node_names(tmp_path):
    font = Path(require(file="/usr/share/fonts/truetype/noto/NotoSerif-Regular.ttf")).read_bytes()
    game = "components: {cards: {kind: card, front: [{image: a.svg}, {text: Hi, font: serif.ttf, in: safe}]}}"
    [piece] = pieces_of(write_game(tmp_path, game, {"a.svg": LETTERED, "serif.ttf": font}))
    assert (render(face_pdf(piece))[0] == (255, 0, 0)).all(axis=2).sum() > 1000
