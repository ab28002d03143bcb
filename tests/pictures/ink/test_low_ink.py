import io

import numpy as np
import pytest
from PIL import Image
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from support import ROOT, face_pdf, page_texts, pieces_of, render, write_game

from cutsheet.core.piece import Piece
from cutsheet.game.kinds import KINDS
from cutsheet.impose.options import PrintOptions
from cutsheet.impose.pages import print_files
from cutsheet.impose.paper import PAPERS
from cutsheet.impose.plan import impose
from cutsheet.pictures.ink import low_ink
from cutsheet.render.pdf.writer import write_pdf

PER_MM = 10
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40">{}</svg>'
STAR = SVG.format('<path d="M20 0 32 38 0 14H40L8 38Z" fill="currentColor"/>')
TEXT = '{text: "White words {star}", size: 9pt, color: white, at: center, align: center}'


def ink(pixels):
    """The mean of cyan, magenta and yellow, from 0 to 1."""
    return 1 - pixels.mean() / 255


def sheets(pieces):
    (file,) = print_files(impose(pieces, PrintOptions(paper=PAPERS["a4"])), "Game")
    return render(write_pdf(file.pages), per_mm=2)


@pytest.mark.parametrize("game", ["all-systems-down", "perilous-planet"])
def test_the_bundled_games_take_at_most_a_quarter(game):
    pieces = pieces_of(ROOT / "components" / game)
    full, low = sheets(pieces), sheets([low_ink(piece) for piece in pieces])
    assert len(low) == len(full)
    assert 0.05 < sum(map(ink, low)) / sum(map(ink, full)) <= 0.25


def card(folder, front, files=None):
    game = f"icons: {{star: star.svg}}\ncomponents: {{cards: {{kind: card, size: 40mm x 40mm, front: {front}}}}}"
    (piece,) = pieces_of(write_game(folder, game, {"star.svg": STAR, **(files or {})}))
    return piece


def pixels(piece):
    return render(face_pdf(piece), PER_MM)[0].astype(int)


def assert_light_turns_dark(piece):
    full, low = (pixels(each)[20:-20, 20:-20] for each in (piece, low_ink(piece)))
    light, panel = full.min(axis=2) > 240, full.min(axis=2) < 60
    assert light.sum() > 200
    assert (low[light].mean(axis=1) < 128).mean() > 0.9
    assert np.median(low[panel]) > 235
    assert ink(low) < ink(full) / 4


@pytest.mark.parametrize(
    "panel",
    [
        "{shape: rect, in: bleed, fill: black}",
        '{shape: rect, in: bleed, fill: "#b03a2e"}',
        "{shape: rect, in: bleed, fill: {linear: [navy, darkgreen]}}",
        "{image: night.svg, in: bleed}",
    ],
)
def test_light_text_and_icons_on_a_dark_panel(tmp_path, panel):
    piece = card(
        tmp_path, f"[{panel}, {TEXT}]", {"night.svg": SVG.format('<rect width="40" height="40" fill="#123"/>')}
    )
    assert_light_turns_dark(piece)
    assert "White words" in page_texts(face_pdf(low_ink(piece)))[0]


@pytest.mark.parametrize("suffix", ["svg", "png", "jpeg"])
def test_light_text_within_a_finished_card_image(tmp_path, suffix):
    words = '<rect width="40" height="40" fill="#123"/><text x="5" y="20" font-size="4" fill="#fff">White words</text>'
    piece = card(tmp_path, "face.svg", {"face.svg": SVG.format(words)})
    if suffix != "svg":
        file = io.BytesIO()
        Image.fromarray(render(face_pdf(piece), 24)[0]).save(file, suffix, quality=90)
        piece = card(tmp_path, f"face.{suffix}", {f"face.{suffix}": file.getvalue()})
    assert_light_turns_dark(piece)


def test_a_digit_on_a_tiny_badge(tmp_path):
    badge = "{shape: circle, width: 4mm, height: 4mm, at: center, fill: black}"
    piece = card(tmp_path, f'[{badge}, {{text: "8", size: 8pt, bold: true, color: white, at: center, align: center}}]')
    full, low = (pixels(each)[188:212, 188:212].mean(axis=2) for each in (piece, low_ink(piece)))
    assert low[full > 240].mean() < 60 < 190 < low[full < 15].mean()


@pytest.mark.parametrize(
    ("ground", "badge", "symbol"), [("white", "black", "white"), ("black", "white", "black"), ("navy", "gold", "navy")]
)
def test_a_symbol_on_a_tiny_badge(tmp_path, ground, badge, symbol):
    discs = [
        f"{{shape: circle, width: {size}mm, height: {size}mm, at: center, fill: {color}}}"
        for size, color in ((70, ground), (4, badge), (1.5, symbol))
    ]
    low = pixels(low_ink(card(tmp_path, f"[{', '.join(discs)}]"))).mean(axis=2)
    assert low[200, 200] - low[200, 214] > 100


def test_a_panel_with_a_white_border_keeps_an_outline(tmp_path):
    panel = "{shape: rect, width: 30mm, height: 30mm, at: center, fill: black, stroke: white, stroke-width: 0.5mm}"
    assert pixels(low_ink(card(tmp_path, f"[{panel}]")))[200, 40:60].min() < 100


def test_a_busy_photograph(tmp_path):
    file, blotches = io.BytesIO(), np.random.default_rng(1).integers(0, 200, (30, 30, 3), dtype=np.uint8)
    Image.fromarray(blotches).resize((600, 600), Image.Resampling.BICUBIC).save(file, "JPEG")
    piece = card(tmp_path, "photo.jpg", {"photo.jpg": file.getvalue()})
    assert 0.02 < ink(pixels(low_ink(piece))) < ink(pixels(piece)) / 4


def die_faces(folder, front, files=None):
    """A face as it is printed on a sticker, and the whole net."""
    game = f"components: {{die: {{kind: die, size: 20mm, data: [{'{}, ' * 6}], front: {front}}}}}"
    (die,) = map(low_ink, pieces_of(write_game(folder, game, files)))
    face = die.faces[0]
    return pixels(Piece("", "", 1, KINDS["token"], face.outline, face.scene)), pixels(die)


def share_of(color, image):
    return (abs(image - color).max(axis=2) < 40).mean()


@pytest.mark.parametrize("source", ["shape", "picture"])
def test_a_die_keeps_its_colour(tmp_path, source):
    colors = {"black": (0, 0, 0), "red": (255, 0, 0), "green": (0, 128, 0), "blue": (0, 0, 255)}
    for name in [*colors, "white"]:
        front = f"[{{shape: rect, in: bleed, fill: {name}}}]" if source == "shape" else "face.svg"
        face, net = die_faces(
            tmp_path, front, {"face.svg": SVG.format(f'<rect width="40" height="40" fill="{name}"/>')}
        )
        for image, least in ((face, 0.08), (net, 0.03)):
            assert [other for other, color in colors.items() if share_of(color, image) > least] == [name] * (
                name != "white"
            )
        assert ink(face) < 0.25


@pytest.mark.parametrize("source", ["shape", "picture"])
def test_a_yellow_disc_and_a_black_disc_stay_apart(tmp_path, source):
    def middle(color):
        disc = f"shape: circle, fill: {color}" if source == "shape" else "image: disc.svg"
        files = {
            "disc.svg": SVG.format(f'<circle cx="20" cy="20" r="19" fill="{color}" stroke="#444" stroke-width="2"/>')
        }
        return die_faces(tmp_path, f"[{{{disc}, width: 12mm, height: 12mm, at: center}}]", files)[0][100, 100]

    (red, green, blue), black = middle("gold"), middle("black")
    assert min(red, green) - blue > 60
    assert black.max() < 180
    assert np.ptp(black) < 10


def test_white_pips_become_dark(tmp_path):
    pip = "{shape: circle, width: 3.5mm, height: 3.5mm, at: center, fill: white}"
    face, _ = die_faces(tmp_path, f"[{{shape: rect, in: bleed, fill: black}}, {pip}]")
    assert face[100, 100].max() < 60 < 240 < face[100, 60].min()


def test_a_shared_back_is_still_stored_once(tmp_path):
    game = "components: {cards: {kind: card, size: poker, data: [{id: a}, {id: b}], front: star.svg, back: star.svg}}"
    one, other = map(low_ink, pieces_of(write_game(tmp_path, game, {"star.svg": STAR})))
    assert one.back is other.back


def saving(tmp_path, node):
    bolt = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20"><path d="M7 0h6v20h-6z"/></svg>'
    game = f"markup: rich\nicons: {{bolt: bolt.svg}}\ncomponents:\n  a: {{kind: card, front: [{node}]}}\n"
    (piece,) = pieces_of(write_game(tmp_path, game, {"bolt.svg": bolt}))
    return render(face_pdf(low_ink(piece)), 8)[0][..., 0]


def test_a_watermark_stays_faint(tmp_path):
    assert 200 < saving(tmp_path, "{text: III, at: center, size: 130pt, color: black 8%}").min() < 250


def test_a_label_that_is_wider_than_its_icon_is_not_white_on_white(tmp_path):
    def width_of_ink(text):
        return (saving(tmp_path, f"{{text: '{text}', at: center, size: 40pt}}") < 100).any(axis=0).sum()

    assert width_of_ink("{bolt 8}") > 1.1 * width_of_ink("{bolt}")


def pdf_card(folder, ground, letters, panel=0):
    page = Canvas(file := io.BytesIO(), (40 * mm, 40 * mm))
    if ground is not None:
        page.setFillGray(ground)
        page.rect(0, 0, 40 * mm, 40 * mm, stroke=0, fill=1)
    page.setFillGray(letters)
    page.rect(5 * mm, 5 * mm, panel * mm, panel * mm, stroke=0, fill=1)
    page.drawString(5 * mm, 25 * mm, "Plain words")
    page.save()
    (folder / "face.pdf").write_bytes(file.getvalue())


@pytest.mark.parametrize("ground", [None, 1])
def test_a_light_card_from_a_pdf_stays_as_it_is(tmp_path, ground):
    pdf_card(tmp_path, ground, 0)
    piece = card(tmp_path, "face.pdf")
    assert "Plain words" in page_texts(face_pdf(low_ink(piece)))[0]
    assert np.abs(pixels(low_ink(piece)) - pixels(piece)).max() < 3


@pytest.mark.parametrize(("ground", "panel"), [(0.96, 0), (1, 8)])
def test_a_pale_ground_or_a_small_panel_in_a_pdf_is_still_left_bare(tmp_path, ground, panel):
    pdf_card(tmp_path, ground, 0, panel)
    piece = card(tmp_path, "face.pdf")
    assert ink(pixels(low_ink(piece))) < 0.7 * ink(pixels(piece))


def test_white_words_from_a_pdf_on_a_dark_panel_turn_dark(tmp_path):
    pdf_card(tmp_path, None, 1)
    assert_light_turns_dark(card(tmp_path, "[{shape: rect, in: bleed, fill: black}, {image: face.pdf}]"))
