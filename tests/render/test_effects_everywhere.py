"""Each effect gives one picture in every format and reader, is legible in low ink, and enters the hash."""

import io
import subprocess
import sys

import numpy as np
import pypdf
import pytest
import resvg_py
from PIL import Image, ImageDraw, ImageFilter
from support import face_pdf, page_texts, pieces_of, render, require, run, write_game

from cutsheet.changes.hashing import piece_hash
from cutsheet.core.geometry import Rect
from cutsheet.core.scene import Page
from cutsheet.pictures.ink import low_ink
from cutsheet.pictures.srgb import SWOP_PROFILE
from cutsheet.render.cmyk import Press
from cutsheet.render.pdf.pdfx import write_pdfx

PER_MM, SIDE = 8, 40
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20" width="20mm" height="20mm">{}</svg>'
WORDS = "text: Wolf, size: 30pt, bold: true, at: center"
BOX = "x: 5mm, y: 5mm, width: 30mm, height: 30mm"
# A node, with its effect in brackets, and another value for that effect.
CASES = {
    "focus": ("image: hills.png, zoom: 1.5, <focus: 90% 10%>", "focus: 90% 60%"),
    "zoom": ("image: star.svg, <zoom: 2>", "zoom: 2.1"),
    "tint-svg": ("image: star.svg, <tint: crimson>", "tint: red"),
    "tint-png": ("image: blot.png, <tint: crimson 80%>", "tint: crimson"),
    "slice-svg": (f"image: frame.svg, {BOX}, <slice: 2mm>", "slice: 2.5mm"),
    "slice-png": ("image: blot.png, y: 9mm, width: 38mm, height: 20mm, <slice: 9mm>", "slice: 8mm"),
    "mask-gradient": ("image: hills.png, <mask: {radial: [black, transparent]}>", "mask: {radial: [black, black 10%]}"),
    "mask-svg": ("image: hills.png, <mask: star.svg>", "mask: frame.svg"),
    "mask-bright": (f"shape: rect, fill: navy, {BOX}, <mask: hills.png>", "mask: blot.png"),
    "fade": ("shape: rect, <fill: {linear: [navy 0%, navy, red 50%]}>", "fill: {linear: [navy 9%, navy, red 50%]}"),
    "text-gradient": (f"{WORDS}, <color: {{linear: [red, blue 50%], angle: 90}}>", "color: {linear: [red, blue 50%]}"),
    "shadow-soft": (
        f"{WORDS}, color: white, <shadow: {{y: 1mm, blur: 2mm, color: black}}>",
        "shadow: {y: 1mm, blur: 3mm, color: black}",
    ),
    "shadow-sharp": (
        f"image: star.svg, {BOX}, <shadow: {{x: 3mm, y: 2mm}}>",
        "shadow: {x: 3mm, y: 2mm, color: red 50%}",
    ),
    "blend": (f"{BOX}, clip: circle, layers: [{{image: hills.png, <blend: difference>}}]", "blend: exclusion"),
    "mirror": ("image: hills.png, <mirror: x>", "mirror: y"),
}


def files():
    hills, blot = Image.new("RGB", (800, 800), "#9cf"), Image.new("RGBA", (360, 360))
    ImageDraw.Draw(hills).polygon([(0, 800), (250, 150), (800, 800)], "#251")
    ImageDraw.Draw(hills).ellipse((560, 80, 720, 240), "#d60")
    ImageDraw.Draw(blot).ellipse((0, 0, 359, 359), "navy")
    made = {
        "star.svg": SVG.format('<path d="M10 1 16 19 1 7H19L4 19Z" fill="#084"/>'),
        "frame.svg": SVG.format(
            '<rect x="1" y="1" width="18" height="18" fill="none" stroke="navy" stroke-width="2"/>'
        ),
    }
    for name, image in (("hills.png", hills), ("blot.png", blot)):
        image.save(file := io.BytesIO(), "PNG")
        made[name] = file.getvalue()
    return made


def write_cases(folder, choose, more=""):
    def front(node, other):
        before, _, rest = node.partition("<")
        effect, _, after = rest.partition(">")
        return f"[{{shape: rect, in: bleed, width: 60%, fill: tan}}, {{{before}{choose(effect, other)}{after}}}]"

    lines = [f"  {name}: {{kind: tile, size: {SIDE}mm, front: {front(*case)}}}" for name, case in CASES.items()]
    return write_game(folder, "\n".join(["components:", *lines, more]), files())


def by_name(game):
    return {piece.component: piece for piece in pieces_of(game)}


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return write_cases(tmp_path_factory.mktemp("effects"), lambda effect, _: effect)


@pytest.fixture(scope="module")
def pieces(game):
    return by_name(game)


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    return by_name(write_cases(tmp_path_factory.mktemp("plain"), lambda *_: "opacity: 1"))


def picture(piece):
    return Image.fromarray(render(face_pdf(piece), PER_MM)[0])


def unlike(one, other):
    """The share of pixels of `one` that match nothing within two pixels of the same place in `other`."""
    one, other = (image.convert("RGB").resize((SIDE * PER_MM,) * 2, Image.Resampling.BOX) for image in (one, other))
    least, most = (
        np.array(other.filter(rank(5)), dtype=int) for rank in (ImageFilter.MinFilter, ImageFilter.MaxFilter)
    )
    seen = np.array(one.filter(ImageFilter.BoxBlur(0.5)), dtype=int)
    return ((seen < least - 10) | (seen > most + 10)).any(axis=2)[4:-4, 4:-4].mean()


def poppler(pdf):
    command = [require("pdftoppm"), "-r", str(2 * PER_MM * 25.4), "-png", "-"]
    return Image.open(io.BytesIO(subprocess.run(command, input=pdf, capture_output=True, check=True).stdout))


@pytest.mark.parametrize("case", CASES)
def test_poppler_draws_what_pdfium_does_and_the_effect_shows(pieces, plain, case):
    assert unlike(picture(pieces[case]), poppler(face_pdf(pieces[case]))) < 0.002
    assert unlike(picture(pieces[case]), picture(plain[case])) > 0.015


@pytest.mark.parametrize(("to", "options"), [("png", ()), ("png", ("--renderer", "cairo")), ("svg", ())])
def test_exports_look_the_same(game, pieces, tmp_path, to, options):
    if options:
        require(library="cairo")
    assert run("export", game, "--to", to, "--bleed", "0mm", "--out", tmp_path, *options).exit_code == 0
    for case in CASES:
        data = next(tmp_path.glob(f"**/{case}/*front.{to}")).read_bytes()
        if to == "svg":
            data = bytes(resvg_py.svg_to_bytes(data.decode(), width=2 * SIDE * PER_MM, dpi=96))
        assert unlike(picture(pieces[case]), Image.open(io.BytesIO(data))) < 0.002, case


@pytest.mark.parametrize("case", CASES)
def test_pdfx_looks_the_same_and_has_no_transparency(pieces, case):
    press = Press(SWOP_PROFILE.read_bytes(), 240)
    page = Page(SIDE, SIDE, pieces[case].front, trim=Rect(0, 0, SIDE, SIDE))
    pdf = write_pdfx([page], press, "T", dpi=PER_MM * 25.4)
    assert not any(word in pdf for word in (b"/SMask", b"/BM", b"/Transparency", b"/DeviceRGB"))
    # The same picture as a photograph, so that both go through the same inks.
    printed = press.separate(picture(pieces[case]))
    (plate,) = pypdf.PdfReader(io.BytesIO(pdf)).pages[0]["/Resources"]["/XObject"].values()
    inks = Image.frombytes("CMYK", printed.size, plate.get_object().get_data())
    if case == "shadow-soft":  # its letters are set over the plate, as type
        assert page_texts(pdf) == ["Wolf"]
        assert np.array(inks)[..., 3].max() > 100
    else:
        assert unlike(printed, inks) < 0.002


def test_rulebook_figures_look_the_same(tmp_path, pieces):
    game = write_cases(tmp_path, lambda effect, _: effect, "  rules: {kind: rulebook, source: rules.md}")
    for case in ("mask-svg", "shadow-soft", "text-gradient", "blend", "tint-svg"):
        (tmp_path / "rules.md").write_text(f"![](piece:{case}){{width={SIDE}mm}}")
        assert run("build", game, "--paper", "a4", "--only", "rules", "--out", tmp_path / "out").exit_code == 0
        page = render(next(tmp_path.glob("out/**/rulebook.pdf")), PER_MM)[0][:-200]
        ys, xs = np.nonzero((page < 200).any(axis=2))
        figure = page[ys.max() - SIDE * PER_MM : ys.max(), xs.min() + 1 :]
        assert unlike(picture(pieces[case]), Image.fromarray(figure[:, : SIDE * PER_MM])) < 0.03, case


@pytest.mark.parametrize("case", CASES)
def test_low_ink_saves_ink_and_keeps_a_drawing(pieces, case):
    full, low = (255 - np.array(picture(piece).convert("L")) for piece in (pieces[case], low_ink(pieces[case])))
    assert low.mean() < 0.6 * full.mean()
    if "Wolf" in CASES[case][0]:
        assert (low[130:190, 60:260] > 130).mean() > 0.25
    elif case not in ("fade", "mask-gradient"):
        assert (low[20:-20, 20:-20] > 60).sum() > 200


def test_low_ink_lets_no_blend_hide_text(tmp_path):
    front = f"[{{{WORDS}}}, {{image: hills.png, blend: soft-light}}, {{shape: rect, fill: gold, blend: color}}]"
    (piece,) = pieces_of(
        write_game(tmp_path, f"components: {{c: {{kind: tile, size: 40mm, front: {front}}}}}", files())
    )
    assert (np.array(picture(low_ink(piece)).convert("L"))[130:190, 60:260] < 60).mean() > 0.25


@pytest.mark.parametrize(("ink", "letters"), [("navy", "white"), ("ivory", "navy")])
@pytest.mark.parametrize("halo", ["", ", stroke: red"])
def test_low_ink_keeps_a_number_on_an_icon_readable(tmp_path, ink, letters, halo):
    def drawn(text):
        front = "[{shape: rect, in: bleed, fill: gray}, "
        front += f"{{image: blot.png, tint: {ink}, at: center, width: 8mm}}, "
        front += f"{{text: '{text}', at: center, size: 14pt, bold: true, color: {letters}{halo}}}]"
        (piece,) = pieces_of(
            write_game(tmp_path, f"components: {{c: {{kind: tile, size: 40mm, front: {front}}}}}", files())
        )
        return np.array(picture(low_ink(piece)).convert("L"))

    middle_of_stem = drawn("I")[152:168, 152:168]
    assert abs(int(middle_of_stem[8, 8]) - int(middle_of_stem[8, 3])) > 150


def test_low_ink_leaves_a_pale_icon_with_a_dark_outline_pale(tmp_path):
    disc = SVG.format('<circle cx="10" cy="10" r="9" fill="ivory" stroke="#333"/>')
    front = "[{shape: rect, in: bleed, fill: navy}, {image: disc.svg, at: center, width: 6mm}]"
    game = write_game(tmp_path, f"components: {{c: {{kind: tile, size: 40mm, front: {front}}}}}", {"disc.svg": disc})
    assert picture(low_ink(pieces_of(game)[0])).getpixel((160, 160)) == (255, 255, 240)


def test_each_effect_and_its_value_enter_the_hash(pieces, plain, tmp_path):
    other = by_name(write_cases(tmp_path, lambda _, other: other))
    for case in CASES:
        assert len({piece_hash(group[case]) for group in (pieces, plain, other)}) == 3, case


def test_the_hashes_are_pinned(pieces):
    """Users commit these. If this fails, mend the code, not the hashes."""
    assert " ".join(piece_hash(piece)[:5] for piece in pieces.values()) == (
        "b3bc1 282c6 87703 edacf edee5 3a8ee c2c4d 93d3f 0ebc5 d6313 03aac b0623 ab0c7 d1d44 3438a"
    )


def test_vector_art_stays_vector(pieces):
    with_pixels = {case for case, piece in pieces.items() if b"/Subtype /Image" in face_pdf(piece)}
    assert with_pixels == {case for case, (node, _) in CASES.items() if ".png" in node} | {"shadow-soft"}


def test_a_game_without_effects_loads_none_of_their_code(tmp_path):
    game = write_game(
        tmp_path, "components: {c: {kind: card, front: [{text: A, in: safe}, {image: star.svg, y: 9mm}]}}", files()
    )
    script = f"import sys, cutsheet; cutsheet.check({str(game)!r}); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {
        "cutsheet.pictures.effects.blur",
        "cutsheet.pictures.effects.slices",
        "cutsheet.visibility.probe",
    } & set(loaded)


@pytest.mark.parametrize(
    ("node", "words"),
    [
        ("image: hills.png, in: bleed, zoom: 1.2", "'hills.png' has 178 dpi"),
        ("image: blot.png, at: center, width: 45mm, tint: red", "'blot.png' has 203 dpi"),
        ("image: blot.png, in: safe, slice: 4mm, zoom: 1.5", "'blot.png' has 200 dpi"),
        ("shape: rect, at: center, width: 45mm, height: 45mm, mask: blot.png", "'blot.png' has 203 dpi"),
        ("text: v1, stamp: true, in: safe, size: 3pt", "type of 3.0pt is too small"),
        ("text: Wolf, color: {linear: [red, blue]}, mirror: x, shadow: true", "leaves the safe zone"),
        ("text: Wolf, in: safe, shadow: {x: -3mm, blur: 9mm}", "no problems"),
    ],
)
def test_effects_enter_the_preflight(tmp_path, node, words):
    game = write_game(tmp_path, f"components: {{c: {{kind: card, front: [{{{node}}}], back: []}}}}", files())
    assert words in run("check", game, "--to", "mpc").output
