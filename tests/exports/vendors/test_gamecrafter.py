import numpy as np
import pytest
from PIL import Image
from support import page_texts, render, run

from cutsheet.core.diagnostics import GameError

RED, BLUE, GREEN, WHITE = (255, 0, 0), (0, 0, 255), (0, 255, 0), (255, 255, 255)
FACE = '[{shape: rect, in: bleed, fill: "#00f"}, {shape: rect, x: 0, y: 0, width: 4mm, height: 4mm, fill: "#f00"}]'


def one(keys):
    return f"components:\n  thing: {{{keys}, front: {FACE}}}"


def where(path, color):
    """The left, top, right and bottom of the pixels of a colour."""
    ys, xs = np.nonzero((np.array(Image.open(path)) == color).all(axis=2))
    return xs.min(), ys.min(), xs.max() + 1, ys.max() + 1


def names(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


@pytest.mark.parametrize(
    ("keys", "product", "pixels"),
    [
        ("kind: card", "PokerDeck", (825, 1125)),
        ("kind: card, size: euro-poker", "EuroPokerDeck", (825, 1125)),
        ("kind: card, size: us-game", "USGameDeck", (750, 1125)),
        ("kind: tile, shape: hex, size: 55.8mm", "MediumHexTile", (825, 750)),
        ("kind: tile, shape: pointy-hex, size: 55.8mm", "MediumHexTile", (825, 750)),
        ("kind: tile, shape: triangle, size: 2in", "TriangleTile", (675, 600)),
        ("kind: standee, size: 1in x 2.25in", "LargeStandee", (375, 975)),
        ("kind: token, shape: circle, size: 25mm", "LargeCircleChit", (375, 375)),
        ("kind: token, shape: ring, size: 1.25in, hole: 1in", "LargeRing", (450, 450)),
        ("kind: board, size: 8in x 2in", "SliverBoard", (675, 2475)),
        ("kind: card, size: 6in x 4in", "PostcardMat", (1875, 1275)),
        ("kind: tile, shape: hex, size: 50mm, product: {gamecrafter: SmallHexTile}", "SmallHexTile", (675, 600)),
    ],
)
def test_a_piece_becomes_its_product_with_art_to_every_edge(exported, keys, product, pixels):
    folder = exported(one(keys), "gamecrafter")
    image = Image.open(folder / "upload/thing/thing[face,1].png")
    assert (image.size, image.mode, tuple(map(round, image.info["dpi"]))) == (pixels, "RGB", (300, 300))
    assert np.array(image)[..., 1].max() == 0, "paper or a guide shows in the art"
    assert f" {product} " in (folder / "order.txt").read_text()


def test_a_pinned_piece_is_laid_out_afresh_and_not_stretched(exported):
    folder = exported(one("kind: card, size: mini, product: {gamecrafter: TarotDeck}"), "gamecrafter")
    assert where(folder / "upload/thing/thing[face,1].png", RED) == pytest.approx((37.5, 37.5, 84.7, 84.7), abs=1)


def test_a_landscape_back_is_turned_the_other_way(exported):
    folder = exported(one(f"kind: card, size: poker landscape, back: {FACE}"), "gamecrafter") / "upload/thing"
    # The art's top is on the right of the face. Turned over about the upright axis, that edge is on the left.
    assert where(folder / "thing[face,1].png", RED) == pytest.approx((740.3, 37.5, 787.5, 84.7), abs=1)
    assert where(folder / "thing[back].png", RED) == pytest.approx((37.5, 1040.3, 84.7, 1087.5), abs=1)


DECKS = """
components:
  same: {kind: card, size: micro, data: [{id: a, count: 3}, {id: b}, {id: c, count: 0}], front: [{text: $id, in: safe}],
         back: [{text: back, in: safe}]}
  own: {kind: card, size: micro, data: [{id: a, count: 11}, {id: b}], front: [{text: x, in: safe}],
        back: [{text: $id, in: safe}]}
"""


def test_names_carry_quantities_and_pair_backs(exported):
    assert names(exported(DECKS, "gamecrafter")) == [
        "order.txt",
        "proof.pdf",
        "upload/own/a[back].png",
        "upload/own/a[face,11].png",
        "upload/own/b[back].png",
        "upload/own/b[face,1].png",
        "upload/same/a[face,3].png",
        "upload/same/b[face,1].png",
        "upload/same[back].png",
    ]


def test_the_order_sheet_names_every_file(exported):
    folder = exported(DECKS, "gamecrafter")
    sheet = (folder / "order.txt").read_text()
    assert all(name in sheet for name in names(folder) if name != "order.txt")
    assert [row.split()[:3] for row in sheet.splitlines()[3:5]] == [
        ["same", "MicroDeck", "4"],
        ["own", "MicroDeck", "12"],
    ]


def test_the_proof_has_the_cut_and_the_safe_line(exported):
    proof = exported(
        'components: {thing: {kind: card, front: [{shape: rect, in: bleed, fill: "#0f0"}]}}', "gamecrafter"
    )
    assert "thing: PokerDeck, shown at 80%" in page_texts(proof / "proof.pdf")[0]
    page = render(proof / "proof.pdf", per_mm=10)[0][200:].astype(int)
    for color, width in ((GREEN, 69.85), ((230, 0, 89), 63.5), ((0, 115, 242), 57.15)):
        xs = np.nonzero((abs(page - color) < 12).all(axis=2))[1]
        assert (xs.max() - xs.min()) / 10 == pytest.approx(0.8 * width, abs=0.5)


@pytest.mark.parametrize(("pin", "pixels", "face"), [("CustomColorD6", 180, 180), ("DiceSticker", 188, 150)])
def test_die_faces_are_scaled_in_row_order(exported, pin, pixels, face):
    text = f"""
    components:
      fate:
        kind: die
        size: 20mm
        product: {{gamecrafter: {pin}}}
        data: {{for: {{n: 1..6}}}}
        front: [{{shape: rect, at: center, width: "${{n * 2}}mm", height: 10mm, fill: "#f00"}}]
    """
    folder = exported(text, "gamecrafter") / "upload/fate"
    for number in range(1, 7):
        left, top, right, bottom = where(folder / f"fate-side{number}.png", RED)
        assert (right - left, bottom - top) == pytest.approx((face * number / 10, face / 2), abs=2)
        assert Image.open(folder / f"fate-side{number}.png").size == (pixels, pixels)


@pytest.mark.parametrize(("sides", "face"), [(4, (40.4, 58.8, 260.2, 243.5)), (8, (72.4, 68.5, 227.6, 202.9))])
def test_a_d4_or_d8_has_a_triangle_pointing_up_in_each_image(exported, sides, face):
    front = '[{shape: rect, in: bleed, fill: "#00f"}, {shape: circle, at: center, width: 4mm, fill: "#f00"}]'
    folder = exported(f"components: {{fate: {{kind: die, sides: {sides}, front: {front}}}}}", "gamecrafter")
    images = sorted((folder / "upload/fate").iterdir())
    assert [Image.open(image).size for image in images] == [(300, 300)] * sides
    left, top, right, bottom = face
    x, y, radius = (left + right) / 2, top + (bottom - top) * 2 / 3, (right - left) / 8
    assert where(images[-1], RED) == pytest.approx((x - radius, y - radius, x + radius, y + radius), abs=2.5)
    sheet = (folder / "order.txt").read_text()
    assert f"CustomColorD{sides}" in sheet and "White on a die needs a special process" in sheet


def test_a_chit_keeps_an_eighth_of_an_inch_clear(exported):
    text = 'components: {chit: {kind: token, size: 1in, front: [{shape: rect, in: safe, fill: "#f00"}]}}'
    assert where(exported(text, "gamecrafter") / "upload/chit/chit[face,1].png", RED) == (75, 75, 300, 300)


BOX = """
components:
  cards: {{kind: card, count: {cards}, front: [{{text: x, in: safe}}]}}
  box:
    kind: box
    holds: cards
    front: [{{shape: rect, in: bleed, fill: "#f00"}}]
    back: [{{shape: rect, in: bleed, fill: "#00f"}}]
    side: [{{shape: rect, in: bleed, fill: "#0f0"}}]
    top: [{{shape: rect, in: bleed, fill: "#000"}}]
"""


def test_box_panels_lie_on_the_templates_folds(exported):
    path = exported(BOX.format(cards=54), "gamecrafter", only=["box"]) / "upload/box/box-outside.png"
    image = np.array(Image.open(path))
    assert image.shape == (1950, 2325, 3)
    assert where(path, RED) == pytest.approx((279.5, 429.5, 1037.8, 1487.8), abs=1.5)
    assert where(path, BLUE)[0] == pytest.approx(1280.8, abs=1.5)
    assert [tuple(image[900, x]) for x in (0, 150, 1150, 2280)] == [GREEN, GREEN, GREEN, BLUE]
    assert image[10:429, 280:1037].max() == image[1489:1910, 280:1037].max() == 0, "the lids and their flaps"
    assert not (image[392:1525] == WHITE).all(axis=2).any()


@pytest.mark.parametrize(("y", "top"), [("6mm", 620), ("30mm", 784)])
def test_a_title_is_kept_off_the_score_of_a_tuck_box(exported, y, top):
    """The score lies at 549 pixels. Only a front whose text would cross it is moved."""
    title = f'{{text: H, y: {y}, x: 20mm, size: 30pt, line-height: 0.66, color: "#ff0"}}'
    text = BOX.format(cards=54).replace('fill: "#f00"}', f'fill: "#f00"}}, {title}')
    path = exported(text, "gamecrafter", only=["box"]) / "upload/box/box-outside.png"
    assert where(path, (255, 255, 0))[1] == pytest.approx(top, abs=12)
    assert where(path, RED) == pytest.approx((279.5, 429.5, 1037.8, 1487.8), abs=1.5)


@pytest.mark.parametrize(
    ("size", "product", "lid"),
    [
        ("95mm x 70mm x 30mm", "SmallStoutBox", (894, 906, 2706, 2094)),
        ("70mm x 95mm x 30mm", "SmallStoutBox", (894, 906, 2706, 2094)),
        ("200mm x 90mm x 70mm", "DeckBox", (1220, 1215, 2454, 3735)),
    ],
)
def test_a_two_piece_box_is_the_smallest_that_is_as_large(exported, size, product, lid):
    text = BOX.format(cards=1).replace("holds: cards", f"style: two-piece\n    size: {size}")
    folder = exported(text, "gamecrafter", only=["box"])
    top, bottom = (folder / f"upload/box/box-{wrap}.png" for wrap in ("top", "bottom"))
    assert where(top, RED) == where(bottom, BLUE) == pytest.approx(lid, abs=1.5)
    image, (left, upper, right, lower) = np.array(Image.open(top)), lid
    walls = [(left - 600, upper + 50), (right + 600, upper + 50), (left + 50, upper - 600), (left + 50, lower + 600)]
    assert sorted(tuple(image[y, x]) for x, y in walls) == [(0, 0, 0), (0, 0, 0), GREEN, GREEN]
    assert not (image[upper:lower, 40:-40] == WHITE).all(axis=2).any()
    assert product in (folder / "order.txt").read_text()


HOLDING = """
components:
  cards: {{kind: card, count: 30, front: []}}
  dice: {{kind: die, count: 2}}
  map: {{kind: board, size: 18in, stock: 2mm greyboard, front: [], {map}}}
  box: {{kind: box, {box}}}
"""


@pytest.mark.parametrize(
    ("box", "board", "product"),
    [
        ("holds: [cards, dice]", "", "SquareTuckBox48"),
        ("holds: [cards, dice], style: two-piece", "", "SmallStoutBox"),
        ("holds: [map, cards], style: two-piece", "folds: {x: 50%, y: 50%}", "LargeStoutBox"),
        ("holds: [map, cards], style: two-piece", "product: {gamecrafter: QuadFoldBoard}", "LargeStoutBox"),
    ],
)
def test_a_box_is_the_smallest_that_takes_all_that_it_holds(exported, box, board, product):
    assert (
        product in (exported(HOLDING.format(box=box, map=board), "gamecrafter", only=["box"]) / "order.txt").read_text()
    )


@pytest.mark.parametrize(
    ("keys", "words"), [("", "`folds"), (", product: {gamecrafter: DeckBox}", "DeckBox is too small")]
)
def test_a_box_that_cannot_take_its_board_is_refused(exported, keys, words):
    with pytest.raises(GameError, match=f"(?s)(?=.*no room for 'map').*{words}"):
        exported(HOLDING.format(box=f"holds: map, style: two-piece{keys}", map=""), "gamecrafter", only=["box"])


def test_a_box_larger_than_the_vendors_is_refused(exported):
    with pytest.raises(GameError, match=r"300mm x 400mm x 50mm inside(?s:.*)LargeStoutBox"):
        exported("components: {box: {kind: box, style: two-piece, size: 400mm x 300mm x 50mm}}", "gamecrafter")


def test_the_smallest_box_that_holds_the_cards_is_chosen(exported):
    folder = exported(BOX.format(cards=55), "gamecrafter", only=["box"])
    assert Image.open(folder / "upload/box/box-outside.png").size == (2550, 1950)
    with pytest.raises(GameError, match=r"a box for 109 cards(?s:.*)PokerTuckBox108"):
        exported(BOX.format(cards=109), "gamecrafter")


def test_a_rulebook_is_a_booklet_of_whole_sheets(game, tmp_path):
    path = game("components: {rules: {kind: rulebook, source: rules.md, product: {gamecrafter: SmallBooklet}}}")
    path.with_name("rules.md").write_text("# Duel\n\nDraw a card.\n")
    assert run("export", path, "--to", "gamecrafter", "--out", tmp_path).exit_code == 0
    pages = [Image.open(page) for page in sorted((tmp_path / "duel/gamecrafter/upload/rules").iterdir())]
    assert [page.size for page in pages] == [(825, 1125)] * 4
    ys, xs = np.nonzero(np.array(pages[0].convert("L")) < 128)
    assert min(xs.min(), ys.min(), 825 - xs.max(), 1125 - ys.max()) >= 74


@pytest.mark.parametrize(("pages", "warned"), [(20, False), (21, True)])
def test_a_thick_booklet_is_told_of_its_other_template(game, pages, warned):
    path = game("components: {rules: {kind: rulebook, source: rules.md}}")
    path.with_name("rules.md").write_text("\n\n[[pagebreak]]\n\n".join(["Draw a card."] * pages))
    assert ("another template for booklets of over 20" in run("check", path, "--to", "gamecrafter").stderr) == warned


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        (
            "kind: tile, shape: hex, size: 50mm",
            ["thing/thing", "50mm hex", "MediumHexTile (55.8mm hex,", "SmallHexTile", "CustomLargePunchout"],
        ),
        ("kind: token, shape: ring, size: 1in, hole: 0.4in", ["MediumRing"]),
        ("kind: die, sides: 10", ["10 sides, not 4, 6 or 8", "gamecrafter: none"]),
        ("kind: card, product: {gamecrafter: PokerDek}", ["did you mean 'PokerDeck'"]),
        ("kind: card, product: {gamecrafter: CustomColorD6}", ["no product 'CustomColorD6' for a card"]),
        ("kind: card, product: {gamecrafer: PokerDeck}", ["did you mean 'gamecrafter'"]),
    ],
)
def test_a_piece_with_no_product_is_an_error(game, tmp_path, keys, words):
    result = run("export", game(one(keys)), "--to", "gamecrafter", "--out", tmp_path / "build")
    assert result.exit_code == 1
    assert all(word in result.stderr for word in ["game.yaml:2", *words]), result.stderr
    assert not (tmp_path / "build").exists()


def test_a_back_that_cannot_be_printed_is_named(game):
    result = run("check", game(one(f"kind: board, size: 18in x 9in, back: {FACE}")), "--to", "gamecrafter")
    assert "the back of 'thing' is left out" in result.stderr
