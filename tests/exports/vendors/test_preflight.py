import io

import pytest
from PIL import Image
from support import run, write_game

from cutsheet.commands.check import check
from cutsheet.commands.export import export

CARD, HEX = "kind: card, back: []", "kind: tile, shape: hex, size: 55.8mm"
GROUND = "{shape: rect, in: bleed, fill: navy}"


def findings(game, nodes, keys=CARD, to="gamecrafter", **files):
    result = check(game(f"components:\n  thing: {{{keys}, front: {nodes}}}", **files), to=to)
    assert all((problem.piece, problem.pos.line) == ("thing/thing", 2) for problem in result.problems)
    return [problem.message for problem in result.problems]


@pytest.mark.parametrize(
    ("keys", "nodes", "words"),
    [
        (CARD, "[{text: Edge, x: 1mm, y: 20mm}]", "text on the front leaves the safe zone"),
        (CARD, "[{text: Turned, x: 5mm, y: 5mm, width: 35mm, height: 5mm, rotate: 15}]", "safe zone"),
        (HEX, "[{text: Corner, x: 13mm, y: 3.5mm, size: 8pt}]", "safe zone"),
        (CARD, "[{qr: Hello, x: 1mm, y: 20mm, width: 15mm}]", "a QR code on the front leaves the safe zone"),
        (CARD, "[{shape: rect, fill: red}]", "stops short of the 3.175mm bleed"),
        (CARD, f"[{GROUND}, {{shape: rect, y: 30mm, height: 10mm, fill: red}}]", "stops short"),
        (CARD, "[{shape: rect, x: -1mm, y: -1mm, width: 65.5mm, height: 90.9mm, fill: red}]", "stops short"),
        (CARD, "[{shape: rect, stroke: red, stroke-width: 3mm}]", "stops short"),
        (HEX, "[{shape: outline, fill: red}]", "stops short"),
        ("kind: token, shape: circle, size: 1in", "[{shape: circle, fill: red}]", "stops short"),
        (CARD, "[{text: Tiny, at: center, size: 4pt}]", "type of 4.0pt is too small"),
        ("kind: die, size: 32mm", "[{text: Scaled, at: center, size: 8pt}]", "type of 3.8pt"),
        (CARD, "[{shape: rect, in: safe, stroke: black, stroke-width: 0.1pt}]", "a line of 0.10pt"),
        (CARD, "[{shape: rect, at: center, width: 20mm, height: 0.1pt, fill: black}]", "a line of 0.10pt"),
        ("kind: card", "[]", "has no back"),
    ],
)
def test_a_fault_is_found_and_names_the_piece(game, keys, nodes, words):
    path = game(f"components:\n  thing: {{{keys}, front: {nodes}}}")
    problems = check(path, to="gamecrafter").problems
    (problem,) = [p for p in problems if "over the cut line" not in p.message and "was designed at" not in p.message]
    assert words in problem.message
    assert (problem.piece, problem.pos.line, problem.severity) == ("thing/thing", 2, "warning")


@pytest.mark.parametrize(
    ("keys", "nodes"),
    [
        (CARD, f"[{GROUND}, {{text: '*jiffy* Ågypj f', in: safe, size: 14pt}}]"),
        (CARD + ", safe: 1mm", "[{text: Follows the safe box, in: safe}]"),
        (CARD, "[{shape: rect, fill: white}]"),
        (CARD, f"[{GROUND}, {{shape: rect, fill: navy}}]"),
        (CARD, f"[{{shape: rect, fill: red}}, {GROUND}]"),
        (CARD, f"[{GROUND}, {{shape: circle, x: -2mm, y: 20mm, width: 30mm, height: 30mm, fill: red}}]"),
        (CARD, f"[{GROUND}, {{shape: rect, in: safe, fill: white}}]"),
        (HEX, "[{shape: outline, in: bleed, fill: red}, {text: Middle, at: center, size: 5pt}]"),
        ("kind: token, shape: ring, size: 1in, hole: 0.75in", "[{shape: outline, in: bleed, fill: red}]"),
    ],
)
def test_sound_art_passes(game, keys, nodes):
    assert findings(game, nodes, keys) == []


def test_the_order_sheet_names_no_picture_file(tmp_path):
    Image.new("RGB", (200, 280), "red").save(art := io.BytesIO(), "PNG")
    node = "{image: the traitor.png, fit: stretch, radius: 1mm}"
    game = f"components: {{c: {{kind: card, front: [{node}], back: []}}}}"
    result = run(
        "export", write_game(tmp_path, game, {"the traitor.png": art.getvalue()}), "--to", "mpc", "--out", tmp_path
    )
    sheet = next(tmp_path.glob("*/mpc/order.txt")).read_text(encoding="utf-8")
    assert "traitor" in result.stderr and "traitor" not in sheet
    assert "a picture has 80 dpi" in sheet and "a picture on the front reaches the cut" in sheet


@pytest.mark.parametrize("target", ["pdf", "gamecrafter"])
def test_the_order_sheet_repeats_no_warning_but_the_preflights(tmp_path, target):
    Image.new("RGB", (20, 20), "red").save(art := io.BytesIO(), "PNG")
    rules = "{kind: rulebook, source: r.md, cover: [{image: traitor.png, in: bleed}]}"
    game = f"components: {{rules: {rules}, cards: {{kind: card, art-bleed: 3mm, front: [], back: []}}}}"
    result = export(write_game(tmp_path, game, {"traitor.png": art.getvalue(), "r.md": "Draw."}), target, out=tmp_path)
    sheet = (result.folder / "order.txt").read_text(encoding="utf-8")
    assert [sum(word in each.message for each in result.warnings) for word in ("traitor.png", "art-bleed")] == [1, 1]
    assert "traitor" not in sheet and "art-bleed" not in sheet and f"`cutsheet check --to {target}` has more" in sheet


def test_resolution_is_judged_at_the_placed_size(game):
    placed = "[{{image: art.png, at: center, width: {0}, height: {0}}}]"
    assert findings(game, placed.format("1in"), art=(300, 300, "red")) == []
    assert findings(game, placed.format("2in"), art=(300, 300, "red")) == [
        "'art.png' has 150 dpi at its printed size, under 300"
    ]


def test_an_image_face_gets_its_bleed_made(game):
    assert findings(game, "art.png", art=(750, 1050, "red")) == []


def test_text_in_a_boxs_thumb_notch_is_found(game):
    text = f"""
    components:
      cards: {{{CARD}, front: []}}
      box: {{kind: box, holds: cards, front: &title [{{text: Title, in: safe, align: center}}], back: *title}}
    """
    (problem,) = check(game(text), to="gamecrafter").problems
    assert "back panel" in problem.message and "thumb notch" in problem.remedy


def test_what_fails_only_at_the_products_size_says_so(game):
    keys = CARD + ", size: jumbo, product: {gamecrafter: MicroDeck}"
    message, *_ = findings(game, f"[{{text: {'word ' * 80}, in: safe, size: 12pt}}]", keys)
    assert "does not fit" in message and message.endswith("when laid out as MicroDeck")


def test_export_runs_the_preflight(game, tmp_path):
    path = game(f"components:\n  thing: {{{CARD}, front: [{{shape: rect, fill: red}}]}}")
    result = export(path, "gamecrafter", out=tmp_path)
    assert result.warnings == check(path, to="gamecrafter").problems != ()
    assert "stops short" in (result.folder / "order.txt").read_text()
    assert "stops short" in run("export", path, "--to", "mpc", "--out", tmp_path).stderr


@pytest.mark.parametrize(("place", "found"), [("in: safe, at: top-right", 0), ("at: top-right, x: -0.5mm, y: 5mm", 1)])
def test_a_cost_must_keep_to_the_safe_zone(game, place, found):
    text = f"icons: {{R: red.png}}\ncomponents: {{thing: {{{CARD}, front: [{{symbols: RR, size: 5mm, {place}}}]}}}}"
    problems = check(game(text, red=(99, 99, "red")), to="gamecrafter").problems
    assert [problem.message[:41] for problem in problems] == ["an icon on the front leaves the safe zone"] * found
