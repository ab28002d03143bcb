import numpy as np
import pytest
from support import page_texts, render, run, write_game

import cutsheet
from cutsheet.changes.hashing import scene_hash
from cutsheet.commands.prepare import prepare
from cutsheet.core.scene import Color, Shape
from cutsheet.documents import callouts
from cutsheet.documents.rulebook import make_rulebook, read_rulebook

GAME = """\
components:
  cards:
    kind: card
    title: Events
    title_fr: Événements
    data: [{name: Zflood, count: 3, hue: "#f0f"}, {name: Zfire, count: 4, hue: "#f0f"}, {name: Start, hue: white}]
    front: [{shape: rect, in: bleed, fill: $hue}, {text: $name, at: center}]
    back: [{shape: rect, in: bleed, fill: "#00f"}]
  map: {kind: board, size: 300mm x 200mm, front: [{shape: rect, in: bleed, fill: "#0f0"}]}
  gold-coins: {kind: token, size: 30mm, count: 5, front: [{shape: rect, in: bleed, fill: "#f00"}]}
  extra: {kind: token, size: 30mm, front: [{text: Zextra, size: 6pt}]}
  book: {kind: rulebook, source: book.md, columns: 2}
setup:
  size: 600mm x 400mm
  pieces:
    - {piece: map, x: 250, y: 120, label: The valley, label_fr: La vallée}
    - {piece: cards, x: 50, y: 70}
    - {piece: cards, count: 1, side: front, x: 50, y: 170, mark: 3}
    - {piece: cards/start, x: 450, y: 70, mark: none}
    - {piece: gold-coins, x: 450, y: 170}
"""


@pytest.fixture
def prepared(tmp_path):
    def make(text=GAME, language=""):
        path = write_game(tmp_path / "duel", text, {"book.md": "Lay it out.\n\n[[setup]]\n"})
        return prepare(cutsheet.load(path, language=language))

    return make


def pdf_of(prepared, **options):
    book = make_rulebook(prepared.layout, prepared.game.components["book"], (210, 297), **options)
    assert not prepared.report.failed, prepared.report.problems
    return book.pdf


def words(pdf):
    return " ".join(page_texts(pdf)[0].split())


def test_pieces_are_to_scale_and_no_shuffled_card_shows(prepared):
    pdf = pdf_of(prepared())
    pixels = np.array(render(pdf, 10)[0])[..., :3]
    green, blue, red, pink = (
        np.nonzero((pixels == color).all(axis=2)) for color in ((0, 255, 0), (0, 0, 255), (255, 0, 0), (255, 0, 255))
    )
    per_mm = np.ptp(green[1]) / 300
    assert [np.ptp(each[1]) / per_mm for each in (blue, red)] == pytest.approx([63.5, 30], abs=2)
    assert (np.median(red[1]) - np.median(green[1])) / per_mm == pytest.approx(200, abs=3)
    assert not pink[0].size and "Z" not in words(pdf)
    assert all(part in words(pdf) for part in ("×6", "×5", "?", "Start"))


@pytest.mark.parametrize(
    ("language", "legend"),
    [
        ("", ["Events (at random)", "The valley", "Events (shuffled, face down)", "Gold coins"]),
        ("fr", ["Événements (au hasard)", "La vallée", "Événements (après mélange, face cachée)"]),
    ],
)
def test_the_legend_is_in_the_books_language(prepared, language, legend):
    text = words(pdf_of(prepared(language=language)))
    assert sorted(legend, key=text.index) == legend


def test_low_ink_saves_ink_in_the_diagram(prepared):
    full, low = (255 - np.array(render(pdf_of(prepared(), low_ink=low))[0])[..., :3] for low in (False, True))
    assert low.sum() < full.sum() / 2


@pytest.mark.parametrize(
    ("old", "new", "shows"),
    [
        ("x: 450, y: 170", "x: 460, y: 170", True),
        ("count: 5", "count: 6", True),
        ('"#00f"', '"#00c"', True),
        ("The valley", "The vale", True),
        ("size: 600mm x 400mm", "size: 700mm x 500mm\n  hands: 4", False),
        ("Zflood, count: 3", "Zdrought, count: 3", False),
        ("Zextra", "Zother", False),
        ("cards", "deck", False),  # which shuffles it otherwise
    ],
)
def test_the_book_changes_when_its_diagram_does_and_only_then(prepared, old, new, shows):
    def digest(text):
        game = prepared(text)
        return read_rulebook(game.layout, game.game.components["book"]).digest(scene_hash)

    assert (digest(GAME) != digest(GAME.replace(old, new))) == shows


def test_a_game_without_a_setup_has_no_diagram(prepared):
    (problem,) = cutsheet.check(prepared(GAME.partition("setup:")[0]).game).problems
    assert (problem.pos.file.name, problem.pos.line, problem.message) == (
        "book.md",
        3,
        "the game's `setup` places nothing",
    )


def test_the_legend_names_a_design_if_the_piece_prints_its_name(prepared):
    text = GAME.replace(", mark: none", "")
    assert "Events: Start" in words(pdf_of(prepared(text)))
    assert "Start" not in words(pdf_of(prepared(text.replace("text: $name", "text: A"))))


def test_diff_names_the_setup_as_the_cause_of_another_diagram(tmp_path):
    path = write_game(tmp_path / "duel", GAME, {"book.md": "[[setup]]\n"})
    assert run("build", path, "--out", tmp_path).exit_code == run("printed", path, "--out", tmp_path).exit_code == 0
    path.write_text(GAME.replace("x: 450, y: 170", "x: 460, y: 170"), "utf-8")
    assert "`setup` was edited" in run("diff", path, "--out", tmp_path).output


def test_entries_on_one_spot_show_as_one_pile(prepared):
    more = "".join(
        f"    - {{piece: cards/{name}, count: 2, shuffle: true, x: 550, y: 70}}\n" for name in ("zflood", "zfire")
    )
    said = words(pdf_of(prepared(GAME + more)))
    assert "Events: Zflood ×2 + Events: Zfire ×2 (shuffled, face down)" in said and "×4" in said


TILES = """\
components:
  tiles:
    kind: tile
    size: 40mm
    data: {for: {n: 1..25}}
    front: [{shape: rect, in: bleed, fill: "#0f0"}, {shape: rect, inset: 6mm, fill: "#f00"}]
  map:
    kind: board
    size: 200mm x 120mm
    front: [{shape: rect, in: bleed, fill: "#0f0"}, {text: HHHH, at: top-left, size: 110pt, color: "#f00"}]
  pawn: {kind: token, size: 16mm, count: 3, front: [{shape: rect, in: bleed, fill: "#f00"}]}
  book: {kind: rulebook, source: book.md}
setup:
  pieces:
    - {piece: map, x: 120, y: 300, mark: none}
    - {piece: pawn, x: 90, y: 300}
    - for: 0..24
      piece: tiles/${item + 1}
      x: ${40 + item % 5 * 40}
      y: ${40 + item // 5 * 40}
      mark: ${item + 1 if item in [0, 7, 12, 24] else 'none'}
"""


def test_callouts_and_counts_hide_no_small_piece_and_no_words(prepared, monkeypatch):
    """They are drawn in blue here, and whatever matters is red."""

    def pixels(paint):
        def shape(path, fill=None, stroke=None):
            is_label = fill and stroke.width != 0.28  # and neither a leader nor its dot
            return Shape(path, paint if is_label else None)

        monkeypatch.setattr(callouts, "Shape", shape)
        return np.array(render(pdf_of(prepared(TILES)), 6)[0])[..., :3]

    labels, matters = (pixels(Color(0, 0, 1)) == (0, 0, 255)).all(axis=2), (pixels(None) == (255, 0, 0)).all(axis=2)
    assert labels.sum() > 5 * 300 and matters.any()
    assert not (labels & matters).any()


@pytest.mark.parametrize("order", [1, -1])
def test_tokens_in_a_hand_lie_beside_its_cards_and_like_ones_are_not_random(prepared, order):
    held = ["    - {piece: cards, count: 3, hand: 1}\n", "    - {piece: gold-coins, count: 3, hand: 1}\n"][::order]
    text = (
        GAME[: GAME.index("    - {piece: map")]
        .replace("hue: white", 'hue: "#f0f"')
        .replace("{text: $name, at: center}", "")
    )
    pdf = pdf_of(prepared(text + "".join(held)))
    pixels = np.array(render(pdf, 10)[0])[..., :3]
    cards, coins = (np.nonzero((pixels == color).all(axis=2)) for color in ((255, 0, 255), (255, 0, 0)))
    assert cards[1].max() < coins[1].min() if order == 1 else coins[1].max() < cards[1].min()
    assert np.ptp(coins[1]) > 3 * np.ptp(coins[0])
    assert words(pdf).count("at random") == 1
