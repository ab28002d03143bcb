"""What each effect does, measured in the rendered PDF. The tile is 60mm x 40mm."""

import io
import random

import numpy as np
import pypdf
import pytest
from PIL import Image
from support import face_pdf, page_texts, pieces_of, render, run, write_game

from cutsheet.core.geometry import Rect
from cutsheet.layout.art import covering
from cutsheet.layout.nodes.image import focused
from cutsheet.pictures.effects import blur

PER_MM = 10
RED, BLUE, WHITE, BLACK = (255, 0, 0), (0, 0, 255), (255, 255, 255), (0, 0, 0)
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="20mm" height="20mm" viewBox="0 0 20 20">{}</svg>'


def png(mode, ground, box, color, size=(400, 400)):
    image, file = Image.new(mode, size, ground), io.BytesIO()
    image.paste(color, box)
    image.save(file, "PNG")
    return file.getvalue()


FILES = {
    "spot.png": png("RGB", "blue", (1580, 280, 1620, 320), "red", (2000, 1000)),  # at 80% 30%
    "spot.svg": SVG.format('<path d="M0 0h20v20H0z" fill="blue"/><path d="M15.8 5.8h.4v.4h-.4z" fill="red"/>'),
    "left.png": png("RGBA", (0, 90, 0, 0), (0, 0, 200, 400), (0, 90, 0, 255)),
    "left.svg": SVG.format('<path d="M0 0h10v20H0z" fill="green"/>'),
    "light-left.png": png("L", 0, (0, 0, 200, 400), 255),
    "light-left.svg": SVG.format('<path d="M0 0h20v20H0z"/><path d="M0 0h10v20H0z" fill="white"/>'),
    "half.png": png("RGBA", (0, 0, 0, 0), (0, 0, 400, 400), (0, 90, 0, 128)),
    "half.svg": SVG.format('<path d="M0 0h20v20H0z" fill="green" opacity=".5"/>'),
    # Frames of 20mm, with a red square of 3mm in the first corner.
    "frame.png": png("RGB", "blue", (0, 0, 36, 36), "red", (240, 240)),
    "frame.svg": SVG.format('<path d="M0 0h20v20H0z" fill="blue"/><path d="M0 0h3v3H0z" fill="red"/>'),
}


def game_of(folder, front, head="", keys="size: 60mm x 40mm"):
    return write_game(folder, f"{head}\ncomponents: {{c: {{kind: tile, {keys}, front: [{front}]}}}}", FILES)


@pytest.fixture
def drawn(tmp_path):
    """Draws a front, and gives its pixels."""

    def draw(front, bleed=0, **more):
        return render(face_pdf(pieces_of(game_of(tmp_path, front, **more))[0], bleed=bleed), PER_MM)[0].astype(int)

    return draw


def at(page, x, y):
    return pytest.approx(page[round(y * PER_MM), round(x * PER_MM)].tolist(), abs=8)


def box_of(page, color=RED):
    ys, xs = np.nonzero(np.abs(page - color).sum(axis=2) < 150)
    return pytest.approx(np.array([xs.min(), ys.min(), xs.max() + 1, ys.max() + 1]) / PER_MM, abs=0.2)


def images_in(pdf):
    return pdf.count(b"/Subtype /Image")


@pytest.mark.parametrize(
    ("keys", "spot"),
    [
        ("image: spot.png, focus: 80% 30%, zoom: 2", (28.4, 18.4, 31.6, 21.6)),
        ("image: spot.png, focus: [0.8, 0.3], zoom: 2", (28.4, 18.4, 31.6, 21.6)),
        ("image: spot.png, focus: 80% 30%", (43.2, 11.2, 44.8, 12.8)),  # its right edge stays at the box's
        ("image: spot.png, focus: right top", (43.2, 11.2, 44.8, 12.8)),
        ("image: spot.svg, focus: 80% 30%, zoom: 3", (28.2, 18.2, 31.8, 21.8)),
        ("image: spot.svg, focus: 80% 30%, mirror: x", (11.4, 17.4, 12.6, 18.6)),
        ("image: spot.svg, fit: contain, zoom: 1.25", (44.5, 9.5, 45.5, 10.5)),
    ],
)
def test_the_focus_comes_as_near_the_centre_as_it_can(drawn, keys, spot):
    assert box_of(drawn(f"{{{keys}}}")) == spot


def test_no_focus_opens_a_gap_or_could_be_nearer():
    rng = random.Random(0)
    for _ in range(500):
        box = Rect(rng.uniform(-9, 9), rng.uniform(-9, 9), rng.uniform(1, 90), rng.uniform(1, 90))
        focus = rng.random(), rng.random()
        whole = focused(covering(box, rng.uniform(0.2, 5)), box, focus, rng.uniform(1, 4))
        assert whole.contains(box)
        off = whole.x + focus[0] * whole.width - box.center[0]
        assert abs(off) < 1e-9 or (
            whole.x == pytest.approx(box.x) if off < 0 else whole.right == pytest.approx(box.right)
        )


@pytest.mark.parametrize("kind", ["png", "svg"])
def test_a_tint_repaints_and_keeps_transparency(drawn, kind):
    page = drawn(
        f"{{image: left.{kind}, tint: red, width: 20mm}}, {{icon: a, tint: red, x: 30mm, width: 20mm}}",
        head=f"icons: {{a: half.{kind}}}",
    )
    assert [at(page, x, 10) for x in (5, 15, 40)] == [list(RED), list(WHITE), [255, 127, 127]]


@pytest.mark.parametrize("kind", ["png", "svg"])
@pytest.mark.parametrize(("keys", "corner"), [("slice: 4mm", 3), ("slice: 20% 25%", 3), ("slice: 4mm, zoom: 2", 6)])
def test_sliced_corners_keep_their_size_and_leave_no_seam(drawn, kind, keys, corner):
    page = drawn(f"{{image: frame.{kind}, {keys}, x: 2.03mm, y: 2.03mm, width: 55mm, height: 33mm}}")
    assert box_of(page) == (2, 2, 2 + corner, 2 + corner)
    assert box_of(page, BLUE) == (2, 2, 57, 35)
    assert page[22:348, 22:568, 1].max() < 8  # no paper shows


@pytest.mark.parametrize("kind", ["png", "svg"])
def test_a_translucent_frame_is_even_across_its_seams(drawn, kind):
    page = drawn(f"{{image: half.{kind}, slice: 4.04mm, x: 2.03mm, y: 2.03mm, width: 55mm, height: 33mm}}")
    assert np.ptp(page[24:346, 24:566, 0]) <= 2


def test_corners_shrink_only_to_fit(drawn):
    assert box_of(drawn("{image: frame.svg, slice: 6mm, x: 2mm, y: 2mm, width: 50mm, height: 6mm}")) == (2, 2, 3.5, 3.5)


@pytest.mark.parametrize("picture", ["left.png", "left.svg", "light-left.png", "light-left.svg"])
def test_a_picture_masks_by_opacity_or_else_by_brightness(drawn, picture):
    assert box_of(drawn(f"{{shape: rect, fill: red, x: 10mm, y: 5mm, width: 40mm, height: 9mm, mask: {picture}}}")) == (
        10,
        5,
        30,
        14,
    )


@pytest.mark.parametrize("colors", ["[black, black 0%]", "[white, black]", "[blue, transparent]"])
def test_a_gradient_masks_by_opacity_or_else_by_brightness(drawn, colors):
    page = drawn(f"{{shape: rect, fill: red, mask: {{linear: {colors}, angle: 90}}}}")
    assert [at(page, x, 20) for x in (0.3, 15, 45)] == [list(RED), [255, 64, 64], [255, 191, 191]]


def test_what_has_faded_out_leaves_no_ghost(drawn):
    assert drawn("{shape: rect, mask: {radial: [white, black], stops: [90%, 100%]}}")[:20, :20].min() == 255


def test_a_mask_lies_on_a_contained_picture_and_not_on_its_box(drawn):
    assert box_of(
        drawn("{image: half.svg, tint: red, mask: {linear: [white, white, black], stops: [0, 25%, 25%], angle: 90}}"),
        (255, 127, 127),
    ) == (10, 0, 20, 40)


@pytest.mark.parametrize("clear", ["transparent", "black 0%"])
def test_a_fade_does_not_pass_through_grey(drawn, clear):
    page = drawn(f"{{shape: rect, fill: blue}}, {{shape: rect, fill: {{linear: [red, {clear}, white], angle: 90}}}}")
    assert [at(page, x, 20) for x in (15, 30, 45)] == [[127, 0, 127], list(BLUE), [127, 127, 255]]


def test_a_colour_in_a_gradient_counts_as_far_as_it_is_opaque(drawn):
    assert at(drawn("{shape: rect, fill: {linear: [red, blue 20%], angle: 90}}"), 30, 20) == [230, 102, 128]


@pytest.mark.parametrize("more", ["", "arc: 15mm, align: center, "])
def test_a_gradient_runs_across_all_of_a_text_which_stays_text(tmp_path, more):
    front = f"{{text: 'HHH*HHH*', {more}size: 24pt, bold: true, color: {{linear: [red, blue], angle: 90}}}}"
    pdf = face_pdf(pieces_of(game_of(tmp_path, front))[0])
    page = render(pdf, PER_MM)[0].astype(int)
    ys, xs = np.nonzero(page[..., 1] < 4)
    assert np.abs(page[ys, xs, 2] - 255 * (xs - xs.min()) / np.ptp(xs)).max() < 20
    assert page_texts(pdf)[0].count("H") == 6


BOX = "shape: rect, x: 20mm, y: 10mm, width: 20mm, height: 10mm"


def test_a_sharp_shadow_is_vector_and_does_not_turn_with_its_node(tmp_path, drawn):
    front = f"{{{BOX}, fill: blue, rotate: 90, mirror: x, shadow: {{x: 12mm, y: 3mm, color: red}}}}"
    assert box_of(drawn(front)) == (37, 8, 47, 28)
    assert not images_in(face_pdf(pieces_of(game_of(tmp_path, front))[0]))


def test_a_blur_is_as_wide_as_in_css(drawn):
    page = drawn("{shape: rect, width: 30mm, fill: white, shadow: {x: 10mm, blur: 4mm, color: black}}")
    assert page[200, [330, 380, 400, 420, 470], 0] == pytest.approx([0, 40, 127, 215, 255], abs=12)


@pytest.mark.parametrize("softness", ["0mm", "1mm"])
def test_a_shadow_follows_transparency_and_masks(drawn, softness):
    page = drawn(
        f"{{image: left.png, width: 16mm, shadow: {{y: 20mm, blur: {softness}, color: red}}}}, "
        f"{{shape: rect, x: 30mm, width: 16mm, height: 16mm, mask: left.svg, shadow: {{y: 20mm, blur: {softness}}}}}"
    )
    assert [at(page, x, 28) for x in (4, 12, 34, 42)] == [list(RED), list(WHITE), [127] * 3, list(WHITE)]


@pytest.mark.parametrize("shadow", ["true", "{x: 1mm, y: 1mm}"])
def test_text_is_in_the_file_once_above_its_shadow(tmp_path, shadow):
    pdf = face_pdf(pieces_of(game_of(tmp_path, f"{{text: Dragon, size: 40pt, color: red, shadow: {shadow}}}"))[0])
    assert page_texts(pdf) == ["Dragon"]
    page = render(pdf, PER_MM)[0]
    assert (page == RED).all(axis=2).sum() > 5000 < ((page[..., 0] < 220) & (page[..., 0] == page[..., 1])).sum()


@pytest.mark.parametrize("size", ["7pt", "30pt"])
def test_a_shadow_of_plain_text_is_that_of_its_outlines(drawn, size):
    text = f"{{text: 'Quick fjörd, *jig*', size: {size}, color: white, shadow: {{y: 25mm, blur: .8mm, color: black}}}}"
    by_stencils = drawn(text)
    by_pdf = drawn(text.replace("color: white", "color: white, rotate: 0.0001"))
    assert by_stencils[235:].min() < 200
    assert np.abs(by_stencils - by_pdf)[235:].max() < 24


def test_a_decks_panels_share_one_blur_which_is_cached(tmp_path, monkeypatch):
    monkeypatch.setenv("CUTSHEET_CACHE_DIR", str(tmp_path / "cache"))
    blurs, original = [], blur._Blurred._opacity
    monkeypatch.setattr(blur._Blurred, "_opacity", lambda self: blurs.append(1) or original(self))
    panel = "{in: safe, fill: white, radius: 2mm, padding: 3mm, shadow: true, column: [{text: $name}]}"
    game = game_of(tmp_path, panel, keys="size: 40mm, data: [{name: Ant}, {name: Bee}, {name: Cicada}]")
    assert run("check", game).exit_code == 0
    assert not blurs
    for out in ("one", "two"):
        blur._small_opacity.cache_clear()  # as in a new process
        assert run("build", game, "--paper", "a4", "--out", tmp_path / out).exit_code == 0
    assert len(blurs) == 1
    (sheets,) = tmp_path.glob("two/*/*-a4.pdf")
    assert "Cicada" in page_texts(sheets)[0]
    assert len({image.indirect_reference.idnum for image in pypdf.PdfReader(sheets).pages[0].images}) == 1


@pytest.mark.parametrize(
    ("mode", "on_colour", "on_paper"),
    [
        ("multiply", [128, 0, 0], [128, 0, 255]),
        ("screen", [255, 128, 255], WHITE),
        ("difference", [127, 128, 255], [127, 255, 0]),
    ],
)
def test_a_blend_reaches_through_a_clip_to_what_is_beneath_or_to_the_paper(drawn, mode, on_colour, on_paper):
    page = drawn(
        f"{{shape: rect, width: 30mm, fill: '#ff8000'}}, "
        f"{{clip: rect, radius: 5mm, layers: [{{shape: rect, fill: '#8000ff', blend: {mode}}}]}}"
    )
    assert [at(page, 15, 20), at(page, 45, 20)] == [list(on_colour), list(on_paper)]


@pytest.mark.parametrize(
    ("mirror", "box"), [("x", (45, 5, 50, 9)), ("y", (10, 21, 15, 25)), ("both", (45, 21, 50, 25))]
)
def test_a_mirror_flips_a_node_in_its_box(drawn, mirror, box):
    child = "{shape: rect, fill: red, width: 5mm, height: 4mm}"
    assert box_of(drawn(f"{{x: 10mm, y: 5mm, width: 40mm, height: 20mm, mirror: {mirror}, layers: [{child}]}}")) == box


@pytest.mark.parametrize(
    "keys",
    [
        "image: spot.png, fit: cover, mirror: x",
        "image: spot.svg, zoom: 1.1, mirror: both",
        "image: frame.svg, slice: 1mm, mirror: x, tint: blue",
        "image: frame.png, slice: 1mm, tint: blue",
        "shape: rect, fill: blue, in: bleed, mirror: x",
        "shape: rect, fill: blue, in: bleed, mask: {linear: [white, white]}",
        "shape: rect, fill: blue, in: bleed, blend: multiply, shadow: true",
        "image: spot.png, fit: cover, mask: light-left.png, x: 0, width: 200%",
    ],
)
def test_a_picture_at_the_left_edge_keeps_its_bleed_there(drawn, keys):
    width = "" if "width" in keys else ", width: 25mm"
    page = drawn(f"{{{keys}{width}}}", bleed=8)
    assert [at(page, x, y) for x, y in ((0.5, 28), (0.5, 55), (20, 0.5))] == [list(BLUE)] * 3
    assert "200%" in keys or at(page, 40, 28) == list(WHITE)


def test_a_mirrored_back_fills_a_lopsided_piece_and_its_bleed(tmp_path):
    game = """components: {c: {kind: tile, shape: polyomino, cells: "#. ##", size: 20mm,
        front: {image: spot.svg, fit: cover}, back: {image: spot.svg, fit: cover, mirror: x}}}"""
    (piece,) = pieces_of(write_game(tmp_path, game, FILES))
    page = render(face_pdf(piece, "back", bleed=3), PER_MM)[0]
    assert [at(page, x, y) for x, y in ((33, 13), (21, 13), (45, 13), (13, 21))] == [list(BLUE)] * 4


@pytest.mark.parametrize(("head", "size"), [("", "600 x 300px"), ("dpi: 150", "300px x 150px")])
def test_px_follows_the_games_dpi(drawn, head, size):
    side = 75 if head else 150
    head += f"\nstyles: {{s: {{height: {side}px}}}}"
    page = drawn(
        f"{{shape: rect, fill: red, style: s, x: {side}px, width: '${{{side}}}px'}}", head=head, keys=f"size: {size}"
    )
    assert page.shape[:2] == (254, 508)
    assert box_of(page) == (12.7, 0, 25.4, 12.7)


def test_a_template_can_show_a_net(tmp_path):
    game = """components:
      die: {kind: die, size: 16mm, front: [{shape: rect, in: bleed, fill: red}]}
      aid: {kind: tile, size: 80mm, front: [{piece: die, side: net}]}"""
    die, aid = pieces_of(write_game(tmp_path, game))
    red = (render(face_pdf(aid), PER_MM)[0] == RED).all(axis=2).sum() / PER_MM**2
    assert red == pytest.approx(6 * (16 * 80 / max(die.outline.size)) ** 2, rel=0.08)


@pytest.mark.parametrize(
    ("node", "code", "words"),
    [
        ("{image: spot.png, focus: 80%}", 1, "such as 80% 30%"),
        ("{image: spot.png, focus: 180% 3%}", 1, "not a point of the picture"),
        ("{image: spot.png, zoom: 0}", 1, "`zoom`"),
        ("{image: frame.png, slice: 11mm}", 1, "frame.png is 20.32mm x 20.32mm at 300 dpi"),
        ("{image: frame.svg, slice: 4mm, focus: top}", 0, "`focus` does nothing"),
        ("{image: frame.png, zoom: 3}", 0, "has only 34 dpi"),
        ("{text: A, shadow: {blurr: 1mm}}", 1, "did you mean 'blur'"),
        ("{text: A, shadow: {x: 5%}}", 1, "`x`: '5%' is relative"),
        ("{text: A, shadow: {color: blak}}", 1, "did you mean 'black'"),
        ("{text: A, shadow: {blur: 9000mm}}", 1, "too wide"),
        ("{text: A, shadow: 1mm 1mm}", 1, "is not a shadow"),
        ("{text: A, mask: lost.png}", 1, "lost.png"),
        ("{text: A, mask: {linear: [red]}}", 1, "`mask`"),
        ("{text: A, blend: mutliply}", 1, "did you mean 'multiply'"),
        ("{text: A, mirror: z}", 1, "`mirror`"),
        ("{image: left.svg, color: red}", 0, "write `tint`"),
        ("{image: spot.png, color: red, width: 20mm}", 0, "write `tint`"),
        ("{for: 'name in ${[\"left\"]}', image: $name.png, color: red, width: 20mm}", 0, "write `tint`"),
    ],
)
def test_a_mistake_is_named_at_its_line(tmp_path, node, code, words):
    result = run("check", game_of(tmp_path, node, head="title: T"))
    assert (result.exit_code, words in result.output, "game.yaml:2:" in result.output) == (code, True, True), (
        result.output
    )


@pytest.mark.parametrize(
    "node",
    [
        "{color: red, layers: [{image: left.svg}]}",
        "{image: left.svg, style: red}",
        "{image: left.svg, color: green}",
        "{image: left.svg, color: red, tint: red}",
        "{image: mixed.svg, color: black}",
        '{for: \'name in ${["frame", "mixed"]}\', image: $name.svg, color: red}',
        "{text: A, mask: none, shadow: false, blend: normal, mirror: none}",
    ],
)
def test_a_colour_that_may_be_meant_for_something_else_gets_no_warning(tmp_path, node):
    (tmp_path / "mixed.svg").write_text(SVG.format('<circle r="9" fill="currentColor"/>'))
    assert "no problems" in run("check", game_of(tmp_path, node, head="styles: {red: {color: red}}")).output
