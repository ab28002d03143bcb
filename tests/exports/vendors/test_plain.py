import io
import json
import subprocess
import sys

import numpy as np
import pytest
import resvg_py
from PIL import Image, ImageFilter
from pypdf import PdfReader
from support import render, require, run

from cutsheet.commands.export import export
from cutsheet.core.diagnostics import GameError
from cutsheet.render import page_range

GAME = """
components:
  land:
    kind: tile
    shape: hex
    size: 1in
    data: [{id: wood, count: 2}, {id: hill}]
    front:
      - {shape: rect, in: bleed, fill: {linear: [gold, teal]}}
      - {text: $id, at: center, size: 14pt}
    back: [{shape: rect, in: bleed, fill: navy}]
  cards: {kind: card, size: 1in x 2in, front: [{text: Card, at: center}]}
"""


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def differing(one, other):
    """The share of pixels that are plainly different, once a blur has forgiven anti-aliasing."""
    a, b = (np.array(image.convert("RGB").filter(ImageFilter.GaussianBlur(1)), int) for image in (one, other))
    return (np.abs(a - b).max(axis=2) > 40).mean()


@pytest.mark.parametrize(
    ("dpi", "bleed", "size"), [(None, None, (375, 675)), (72, 0, (72, 144)), (600, "0.1in", (720, 1320))]
)
def test_png_at_any_dpi_and_bleed(exported, dpi, bleed, size):
    image = Image.open(exported(GAME, "png", dpi=dpi, bleed=bleed) / "files/cards/cards-front.png")
    assert (image.size, round(image.info["dpi"][0])) == (size, dpi or 300)


def test_png_svg_and_pdf_agree(exported):
    png = Image.open(exported(GAME, "png") / "files/land/wood-front.png")
    svg = (exported(GAME, "svg") / "files/land/wood-front.svg").read_text("utf-8")
    drawn = Image.open(io.BytesIO(resvg_py.svg_to_bytes(svg_string=svg, dpi=300, background="white")))
    pdf = exported(GAME, "pdf") / "files/land.pdf"
    wood, _, hill, _ = (Image.fromarray(page) for page in render(pdf, 300 / 25.4))
    assert differing(png, drawn) < 0.002 and differing(png, wood) < 0.002
    assert differing(png, hill) > 0.01
    assert float(PdfReader(pdf).pages[0].trimbox.height) == pytest.approx(72)


@pytest.mark.parametrize("renderer", ["pdfium", "cairo"])
def test_cut_to_shape(exported, renderer):
    if renderer == "cairo":
        require(library="cairo")
    folder = exported(GAME, "png", cut=True, renderer=renderer) / "files"
    alpha = np.array(Image.open(folder / "land/wood-front.png"))[..., 3]
    assert alpha.shape == (300, 346)
    assert alpha.sum() / 255 == pytest.approx(300**2 * 3**0.5 / 2, rel=0.005)
    assert Image.open(folder / "cards/cards-front.png").getpixel((5, 5)) == (255, 255, 255, 255), "paper is not a hole"


def test_a_missing_cairo_is_explained_and_earlier_output_stays(game, tmp_path, monkeypatch):
    path = game(GAME)
    before = contents(export(path, "png", out=tmp_path / "build").folder.parent)
    monkeypatch.setitem(sys.modules, "cairosvg", None)
    result = run("export", path, "--to", "png", "--renderer", "cairo", "--out", tmp_path / "build")
    assert result.exit_code == 1 and "libcairo2" in result.stderr and "brew install cairo" in result.stderr
    assert contents(tmp_path / "build/duel") == before


def test_odd_names_give_safe_distinct_files(exported):
    ids = ["../up", "CON", "a/b", "a:b", "A b", "a[face,9]", "火", "???", "!!!", "back", "x" * 99 + "1", "x" * 99 + "2"]
    rows = [{"id": name, "n": n} for n, name in enumerate(ids)]
    deck = {"kind": "token", "size": "0.5in", "data": rows, "front": [{"text": "$n", "at": "center"}]}
    for target in ("gamecrafter", "png"):
        folder = exported(json.dumps({"components": {"nul": deck}}), target)
        fronts = [path for path in folder.glob("*/*/*.png") if "[face,1]" in path.name or "-front" in path.name]
        assert len({path.name.casefold() for path in fronts}) == len({path.read_bytes() for path in fronts}) == len(ids)
        assert not any(set(path.name) & set('<>:"/\\|?*') or path.name.count("[") > 1 for path in fronts)
        assert {path.parent.name for path in fronts} == {"_nul"}


def test_old_files_go_but_only_leaves_other_components_alone(exported):
    exported(GAME, "png")
    folder = exported(GAME.replace("hill", "lake"), "png", only=["land"])
    assert sorted(contents(folder / "files")) == [
        "cards/cards-front.png",
        "land.back.png",
        "land/lake-front.png",
        "land/wood-front.png",
    ]
    assert "earlier export" in (folder / "order.txt").read_text()


@pytest.mark.parametrize("target", ["png", "svg", "pdf", "gamecrafter", "mpc", "drivethrucards"])
def test_the_same_game_gives_the_same_bytes(game, tmp_path, target):
    text = "components: {cards: {kind: card, data: [{id: a}, {id: b}], front: [{text: $id, in: safe}], back: []}}"
    first, second = (contents(export(game(text), target, out=tmp_path / out).folder) for out in "ab")
    assert first == second and len(first) > 2


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--to gamecraft", "did you mean 'gamecrafter'"),
        ("--to mpc --dpi 600", "--dpi does not apply to mpc"),
        ("--to svg --cut", "--cut does not apply"),
        ("--to png --dpi 0", "0 dpi"),
        ("--to png --dpi nan", "nan dpi"),
        ("--to png --bleed 3", "has no unit"),
        ("--to png --bleed=-1mm", "bleed of -1mm"),
        ("--to tts --base-url example.com", "not a folder's address"),
    ],
)
def test_wrong_usage(game, tmp_path, options, words):
    result = run("export", game(GAME), "--out", tmp_path / "build", *options.split())
    assert result.exit_code == 2 and words in result.stderr


def test_an_image_too_large_to_draw_is_refused(exported):
    with pytest.raises(GameError, match="too many to draw"):
        exported("components: {map: {kind: board, size: 2000mm, front: []}}", "png")


MANY = """
components:
  cards: {kind: card, data: {for: {n: 1..40, copy: [a, b]}}, front: [{shape: rect, in: bleed, fill: "#${n + 10}0000"}]}
"""


def test_faces_that_look_alike_are_drawn_once_and_progress_is_told(exported, monkeypatch):
    drawn, told, encode = [], [], page_range.encode_png
    monkeypatch.setattr(page_range, "encode_png", lambda *args: drawn.append(1) or encode(*args))
    folder = exported(MANY, "png", dpi=20, progress=lambda done, total: told.append((done, total)))
    assert (len(list(folder.glob("files/cards/*"))), len(drawn)) == (80, 40)
    assert told == [(done, len(told)) for done in range(1, len(told) + 1)]


def test_workers_serve_a_script_with_no_main_guard(game, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import sys, cutsheet.commands.export as job, cutsheet.render.batch as batch\n"
        "batch.usable_cores = lambda: 2\n"
        "sys.modules['cutsheet.render.page_range'].rasterize = None  # so only workers can draw\n"
        "print('started')\n"
        "job.export(sys.argv[1], 'png', out=sys.argv[2])\n"
    )
    done = subprocess.run([sys.executable, script, game(MANY), tmp_path], capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout, done.stderr) == (0, "started\n", "")
    rows = [row.split() for row in (tmp_path / "duel/png/order.txt").read_text().splitlines() if row.startswith("1 x")]
    reds = [Image.open(tmp_path / "duel/png" / row[-1]).getpixel((9, 9))[0] for row in rows[::2]]
    assert reds == [int(str(n + 10), 16) for n in range(1, 41)]
