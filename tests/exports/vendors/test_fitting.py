"""A design on a product of another size: art and what stands on it stay together, or the export stops."""

import json
import random

import numpy as np
import pytest
from PIL import Image, ImageDraw
from support import write_game

import cutsheet
from cutsheet.commands.scaffold.workspace import game_files, new_workspace
from cutsheet.core.diagnostics import GameError

PIXEL = 25.4 / 300
SHOP = "shop"


def island(width, height, x, y):
    """A picture of that size in millimetres, with a red island 6 mm wide at (x, y)."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">'
        f'<rect width="{width}" height="{height}" fill="#00f"/>'
        f'<rect x="{x - 3}" y="{y - 3}" width="6" height="6" fill="#f00"/></svg>'
    )


def town(x, y):
    """A green dot on the island, placed in millimetres."""
    dot = {"shape": "rect", "at": "top-left", "anchor": "center", "width": "2mm", "height": "2mm", "fill": "#0f0"}
    return [{"image": "map.svg", "fit": "stretch"}, dot | {"x": f"{x}mm", "y": f"{y}mm"}]


def box_of(path, color):
    ys, xs = np.nonzero((np.array(Image.open(path)) == color).all(axis=2))
    return np.array([xs.min(), ys.min(), xs.max() + 1, ys.max() + 1]) * PIXEL


def drift(path):
    """How far the town is from the middle of its island."""
    apart = box_of(path, (255, 0, 0)) - box_of(path, (0, 255, 0))
    return max(abs(apart[:2] + apart[2:])) / 2


@pytest.fixture
def export(tmp_path):
    def run(keys, to="gamecrafter", files=None, **top):
        path = write_game(tmp_path / "duel", json.dumps({"components": {"c": keys}, **top}), files or {})
        return cutsheet.export(path, to, out=tmp_path / "build").folder

    return run


@pytest.mark.parametrize("seed", range(14))
def test_a_town_stays_on_its_island_or_the_export_names_the_size(export, seed):
    rng = random.Random(seed)
    width, height, zoom = rng.randint(40, 120), rng.randint(40, 120), rng.choice([0.6, 0.985, 1.015, 1.5])
    skew = rng.choice([1, 1, 1.004, 1.3])
    size = [round(width * zoom, 1), round(height * zoom * skew, 1)]
    kind, side = rng.choice(["card", "tile", "board", "standee"]), rng.choice(["front", "back"])
    products = {"P": {"kind": kind, "size": "{}mm x {}mm".format(*size[:: rng.choice([1, -1])])}}
    x, y = round(width * 0.85), round(height * 0.85)
    keys = {"kind": kind, "size": f"{width}mm x {height}mm", "front": [], side: town(x, y), "product": {SHOP: "P"}}
    options = {"files": {"map.svg": island(width, height, x, y)}, "vendors": {SHOP: {"products": products}}}
    if skew > 1.1:
        with pytest.raises(GameError, match=r"a shape would (?s:.*)design it at `size: "):
            export(keys, SHOP, **options)
    else:
        assert drift(export(keys, SHOP, **options) / f"upload/c/c-{side}.png") <= 0.55


def test_the_image_for_autofill_is_the_same_design(export):
    folder = export({"kind": "card", "front": town(58, 84)}, "mpc", {"map.svg": island(63.5, 88.9, 58, 84)})
    assert drift(folder / "autofill/c/c-front.png") < 0.1


@pytest.mark.parametrize(
    ("keys", "size", "image"),
    [
        ({"kind": "tile", "size": "2in"}, 50.8, "c[face,1].png"),
        ({"kind": "die", "size": "40mm"}, 40, "c-side1.png"),
    ],
)
def test_a_wider_safe_margin_moves_nothing_on_its_art(export, keys, size, image):
    art, dot = town(15, 15)
    keys = keys | {"safe": "0mm", "front": [art, dot | {"in": "safe"}]}
    assert drift(export(keys, files={"map.svg": island(size, size, 15, 15)}) / "upload/c" / image) < 0.1


@pytest.mark.parametrize(
    ("size", "style", "image"),
    [("60mm x 84mm x 13mm", "tuck", "c-outside.png"), ("120mm x 78mm x 40mm", "two-piece", "box-top.png")],
)
def test_a_boxs_front_is_scaled_whole(export, size, style, image):
    keys = {"kind": "box", "style": style, "size": size, "front": town(50, 70)}
    keys |= {"product": {"gamecrafter": "PokerTuckBox36"}} if style == "tuck" else {}
    panel = (60.6, 84.6) if style == "tuck" else (122.1, 79.5)
    assert drift(export(keys, files={"map.svg": island(*panel, 50, 70)}) / "upload/c" / image) < 0.15


def test_a_rulebooks_cover_is_scaled_whole_or_refused(export):
    keys = {"kind": "rulebook", "source": "r.md", "cover": town(80, 110), "product": {"gamecrafter": "SmallBooklet"}}
    files = {"map.svg": island(100, 140, 80, 110), "r.md": "# Duel\n\nDraw.\n"}
    assert drift(export(keys | {"size": "100mm x 140mm"}, files=files) / "upload/c/rules-page01.png") < 0.15
    with pytest.raises(GameError, match=r"design it at `size: 63\.5mm x 88\.9mm`"):
        export(keys | {"size": "140mm"}, files=files)


def test_finished_art_is_never_cropped_to_another_shape(export, tmp_path):
    card = Image.new("RGB", (600, 825), "#00f")  # a mini card, with bleed
    ImageDraw.Draw(card).rectangle((38, 38, 137, 137), "#f00")
    (tmp_path / "duel").mkdir()
    card.save(tmp_path / "duel/card.png")
    keys = {"kind": "card", "size": "mini", "front": "card.png"}
    corner = box_of(export(keys | {"product": {"gamecrafter": "PokerDeck"}}) / "upload/c/c[face,1].png", (255, 0, 0))
    assert corner == pytest.approx((3.9, 3.3, 15.7, 15), abs=0.3)
    with pytest.raises(GameError, match=r"a part of the picture 'card\.png' would be cut off"):
        export(keys | {"product": {"gamecrafter": "TarotDeck"}})


LABEL = {"text": "Rye", "at": "top-left", "x": "55mm", "y": "55mm"}


@pytest.mark.parametrize(
    ("nodes", "product"),
    [
        ([{"shape": "rect", "x": "50%", "fill": "tan"}, LABEL], "DominoBoard"),
        ([{"shape": "circle", "fill": "tan"}, LABEL], "HalfBoard"),
        ([LABEL | {"y": "75mm", "height": "9mm"}], "SliverBoard"),
    ],
)
def test_a_label_may_not_leave_a_drawn_region_or_the_piece(export, nodes, product):
    with pytest.raises(GameError, match=r"the text 'Rye' would (move|be cut off)"):
        export({"kind": "board", "size": "100mm x 90mm", "front": nodes, "product": {"gamecrafter": product}})


@pytest.mark.parametrize(
    ("keys", "product"),
    [
        ({"kind": "card"}, "TarotDeck"),
        ({"kind": "card"}, "BridgeDeck"),
        ({"kind": "card"}, "SquareDeck"),
        ({"kind": "card", "size": "mini"}, "PokerDeck"),
        ({"kind": "tile", "shape": "hex", "size": "50mm"}, "MediumHexTile"),
        ({"kind": "tile", "shape": "hex", "size": "50mm"}, "SmallSquareTile"),
        ({"kind": "token", "shape": "circle", "size": "20mm"}, "LargeSquareChit"),
        ({"kind": "standee"}, "LargeStandee"),
    ],
)
def test_the_built_in_templates_flow_to_any_product(export, keys, product):
    rows = [{"name": "Wood", "cost": 2, "type": "Land", "text": "Gain a log, and then draw a card.", "color": "green"}]
    rows = rows if keys["kind"] == "card" else [{"name": "Wood", "color": "green"}]
    assert product in (export(keys | {"data": rows, "product": {"gamecrafter": product}}) / "order.txt").read_text()


RIVER = [{"shape": "rect", "in": "bleed", "fill": "tan"}, {"traces": "n-s", "stroke": "blue", "stroke-width": "6mm"}]
PAPER = {"image": "map.svg", "in": "bleed"}
WORD = {"text": "Rye", "at": "center"}


@pytest.mark.parametrize(
    ("front", "product"),
    [
        (RIVER, "TriangleTile"),
        (RIVER, "SmallSquareTile"),
        ([PAPER], "MiniCircleTile"),
        ([{"shape": "circle", "at": "center", "width": "36mm", "fill": "red"}], "TriangleTile"),
    ],
)
def test_a_design_that_needs_its_outline_takes_no_other(export, front, product):
    keys = {"kind": "tile", "shape": "hex", "size": "50mm", "front": front, "product": {"gamecrafter": product}}
    with pytest.raises(GameError, match="laid out again as"):
        export(keys, files={"map.svg": island(64, 56, 9, 9)})


@pytest.mark.parametrize("seed", range(6))
def test_a_product_that_matches_never_stops_and_keeps_art_and_label_together(export, seed):
    rng = random.Random(seed)
    width, height, wider = rng.randint(110, 150), rng.randint(60, 100), rng.choice([0.019, -0.019])
    products = {"P": {"kind": "board", "size": f"{width * (1 + wider):.2f}mm x {height * (1 - wider):.2f}mm"}}
    keys = {"kind": "board", "size": f"{width}mm x {height}mm", "front": town(width - 4, height - 4)}
    files = {"map.svg": island(width, height, width - 4, height - 4)}
    image = export(keys, SHOP, files, vendors={SHOP: {"products": products}}) / "upload/c/c-front.png"
    assert drift(image) <= 0.55


def test_a_background_may_lose_a_strip_and_a_finished_card_may_not(export):
    keys, files = {"kind": "card", "product": {"gamecrafter": "BridgeDeck"}}, {"map.svg": island(69.85, 95.25, 9, 9)}
    assert "BridgeDeck" in (export(keys | {"front": [PAPER, WORD]}, files=files) / "order.txt").read_text()
    with pytest.raises(GameError, match="would be cut off"):
        export(keys | {"front": "map.svg"}, files=files)


BOOK = {"kind": "rulebook", "source": "r.md"}


@pytest.mark.parametrize("cover", ["map.svg", [PAPER]])
def test_a_covers_picture_has_one_rule_however_it_is_written(export, cover):
    files = {"map.svg": island(210, 297, 105, 148.5), "r.md": "# Duel\n\nDraw.\n"}
    box = box_of(export(BOOK | {"cover": cover}, files=files) / "upload/c/rules-page01.png", (255, 0, 0))
    assert (box[:2] + box[2:]) / 2 == pytest.approx((66.7, 104.8), abs=0.3)


@pytest.mark.parametrize("x", ["42mm", "20%", "${piece.width * 0.2}mm"])
def test_a_label_stays_on_the_art_of_a_cover_that_has_no_size(export, x):
    dot = town(0, 0)[1] | {"x": x, "y": "10%"}
    files = {"map.svg": island(216.35, 303.35, 45.175, 32.875), "r.md": "# Duel\n\nDraw.\n"}
    assert drift(export(BOOK | {"cover": [PAPER, dot]}, files=files) / "upload/c/rules-page01.png") < 0.15


def test_a_label_may_not_drift_on_a_panel_that_asks_for_its_size(export):
    dot = town(0, 0)[1] | {"x": "${piece.width * 0.2}mm", "y": "10%"}
    keys = {"kind": "box", "style": "two-piece", "size": "120mm x 86mm x 30mm", "front": [PAPER, dot]}
    with pytest.raises(GameError, match="would move against the picture"):
        export(keys, files={"map.svg": island(128, 94, 27, 12)})


@pytest.mark.parametrize("product", ["BridgeDeck", "USGameDeck", "JumboDeck", "TarotDeck"])
@pytest.mark.parametrize("starter", ["garden", "framed", "full-art", "icons", "playtest"])
def test_every_starter_goes_on_other_cards(tmp_path, starter, product):
    path = new_workspace(tmp_path / "duel", lambda name: game_files(name, starter, "{}"))
    pinned = f"kind: card\n    product: {{gamecrafter: {product}}}\n"
    path.write_text(path.read_text("utf-8").replace("kind: card\n", pinned), "utf-8")
    errors = [p.message for p in cutsheet.check(path, to="gamecrafter").problems if p.severity == "error"]
    is_too_wide = starter == "icons" and product in ("BridgeDeck", "USGameDeck")
    assert ["does not fit" in message for message in errors] == [True] * is_too_wide


@pytest.mark.parametrize("product", ["BridgeDeck", "JumboDeck", "TarotDeck", "DominoDeck", "SquareDeck"])
@pytest.mark.parametrize("front", ["playtest-card", "illustrated-card"])
def test_the_built_in_cards_and_their_back_go_on_other_cards(export, front, product):
    rows = [{"name": "Wood", "cost": 2, "text": "Gain a log.", "image": "map.svg"}]
    keys = {"kind": "card", "data": rows, "front": front, "back": "card-back", "product": {"gamecrafter": product}}
    assert product in (export(keys, files={"map.svg": island(60, 40, 9, 9)}) / "order.txt").read_text()


@pytest.mark.parametrize(
    "label",
    [
        {"text": "Rye", "x": "12mm", "y": "18mm"},
        {"text": "Rye", "x": "10%", "y": "10%"},
        {"x": "12mm", "y": "18mm", "column": [{"text": "Rye"}]},
        {"padding": "50mm 0 0 9mm", "column": [{"text": "Rye"}]},
    ],
)
def test_a_label_with_a_given_place_may_not_part_from_a_picture_that_scales(export, label):
    keys = {"kind": "card", "front": [PAPER | {"fit": "cover"}, label], "product": {"gamecrafter": "JumboDeck"}}
    with pytest.raises(GameError, match="'Rye' would move against the picture"):
        export(keys, files={"map.svg": island(69.85, 95.25, 9, 9)})


def test_a_label_may_not_leave_the_dark_end_of_a_fade(export):
    fade = {"shape": "rect", "in": "bleed", "at": "bottom", "height": "60%", "fill": {"linear": ["black 0%", "black"]}}
    keys = {"kind": "card", "front": [PAPER, fade, {"text": "Rye", "x": "6mm", "y": "70mm", "color": "white"}]}
    files = {"map.svg": island(69.85, 95.25, 9, 9)}
    assert (export(keys | {"product": {"gamecrafter": "BridgeDeck"}}, files=files) / "order.txt").is_file()
    with pytest.raises(GameError, match="'Rye' would move against the picture"):
        export(keys | {"product": {"gamecrafter": "JumboDeck"}}, files=files)
