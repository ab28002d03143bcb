"""Layout is a pure function, and a cache of it lays out again just what an edit changes."""

import random
import shutil
from pathlib import Path

import pytest
from PIL import Image
from support import write_game

from cutsheet import GameError, load
from cutsheet.commands.prepare import prepare
from cutsheet.core.scene import Page
from cutsheet.core.visitor import leaves
from cutsheet.layout import face_cache
from cutsheet.layout.face_cache import LayoutCache
from cutsheet.render.pdf.writer import write_pdf
from cutsheet.text.fonts import TYPEFACES

GAME = """
title: Duel
rules: {fire: 3, hand: 5, code: 007, unused: 1}
colors: {ink: "#102030"}
fonts: {body: body.ttf}
font: body
icons: {dot: dot.svg}
styles: {head: {size: 12pt, color: ink}}
components:
  cards:
    kind: card
    data: cards.csv
    with: {mark: x}
    front:
      - {text: "$name $mark", style: head, in: safe, at: top}
      - {text: $text, in: safe, at: center, id: body}
      - {image: $art, width: 10mm, at: left}
      - {use: foot, if: cost > 1, rotate: 90}
    back: [{text: "${game.title} ${rules.code}", at: center}]
  tokens:
    kind: token
    size: 25mm
    data: [{name: A}, {name: B}]
  aid:
    kind: card
    front:
      - {piece: cards/bolt, width: 30mm}
      - {text: "${components.cards.count} cards, ${rules['hand']} each", at: bottom, y: -9mm}
"""
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{}</svg>'
FILES = {
    "cards.csv": "id,name,text,cost,art,notes,count\nfire,Fire,Deal ${rules.fire} {dot},1,,n1,1\n"
    "bolt,Bolt,Zap,2,frame.svg,n2,1\nmist,Mist,Hide,3,,n3,1\n",
    "foot.yaml": '- {text: "No. ${piece.number}", at: bottom, y: -20mm, size: 7pt}\n',
    "dot.svg": SVG.format('<circle cx="4" cy="4" r="4"/>'),
    "frame.svg": SVG.format('<image href="inner.svg" width="9" height="9"/>'),
    "art/inner.svg": SVG.format('<path d="M0 0H9V9Z" fill="red"/>'),
}
CARDS = {"fire", "bolt", "mist"}
EVERYTHING = {*CARDS, "a", "b", "aid"}

# The file, what is replaced there and by what, and the rows that must be laid out again. The common back counts as
# the first card's.
EDITS = {
    "a cell": ("cards.csv", "Hide", "Vanish", {"mist"}),
    "a cell of a pictured piece": ("cards.csv", "Zap", "Zip", {"bolt", "aid"}),
    "a cell that is not read": ("cards.csv", "n3", "later", set()),
    "a cell in the game's file": ("game.yaml", "name: B", "name: C", {"c"}),
    "a count": ("cards.csv", ",1\nmist", ",2\nmist", {"aid"}),
    "a rule in a cell": ("game.yaml", "fire: 3", "fire: 4", {"fire"}),
    "the spelling of a rule": ("game.yaml", "007", "+07", {"fire"}),
    "the title": ("game.yaml", "Duel", "Feud", {"fire"}),
    "a `with`": ("game.yaml", "mark: x", "mark: y", {*CARDS, "aid"}),
    "a partial": ("foot.yaml", "7pt", "8pt", {"bolt", "mist", "aid"}),
    "an icon": ("dot.svg", 'r="4"', 'r="3"', {"fire"}),
    "a linked picture": ("art/inner.svg", "red", "tan", {"bolt", "aid"}),
    "a style": ("game.yaml", "12pt", "13pt", EVERYTHING),
    "a colour": ("game.yaml", "102030", "302010", EVERYTHING),
    "the font": ("game.yaml", "font: body", "font: sans", EVERYTHING),
}
MORE_EDITS = [
    ("cards.csv", "mist,", "new,New,Fresh,1,,,1\nmist,"),
    ("cards.csv", "id,name", "\nid,name"),
    ("cards.csv", "{dot}", "{nothing}"),
    ("cards.csv", "Mist,", "Mist " * 60 + ","),
    ("game.yaml", "components:\n", "\ncomponents:\n"),
    ("game.yaml", "size: 25mm", "size: 30mm"),
    ("game.yaml", "y: -9mm", "y: +2mm"),
    ("foot.yaml", "size:", "sise:"),
]


@pytest.fixture
def game(tmp_path):
    shutil.copy(TYPEFACES / "SourceSans3-Bold.ttf", tmp_path / "body.ttf")
    return write_game(tmp_path, GAME, FILES)


def edit(game, file, old, new):
    """Makes the edit, or takes it back if it is there."""
    path = game.parent / file
    text = path.read_text()
    path.write_text(text.replace(new, old, 1) if new in text else text.replace(old, new, 1))


def outcome(game, kept=None):
    """All that a user could see of a layout: its PDF, its problems, its places and the files to watch."""
    try:
        prepared = prepare(load(game), cache=kept)
    except GameError as failure:
        return failure.problems
    sides = [(piece, side) for piece in prepared.pieces for side in (piece.front, piece.back) if side]
    pdf = write_pdf(Page(piece.outline.width, piece.outline.height, side) for piece, side in sides)
    places = [item.pos for _, side in sides for item, _ in leaves(side)]
    rules = [piece.rules for piece in prepared.pieces]
    return pdf, prepared.report.problems, places, rules, prepared.game.workspace.files_read


@pytest.fixture
def laid_out(monkeypatch):
    """The ids of the rows that the cache has laid out."""
    ids, real = [], face_cache.lay_out_face
    monkeypatch.setattr(face_cache, "lay_out_face", lambda d, data, r: ids.append(data.cells["id"]) or real(d, data, r))
    return ids


@pytest.mark.parametrize("name", EDITS)
def test_an_edit_lays_out_only_what_reads_it(game, laid_out, name):
    kept, (*change, expected) = LayoutCache(), EDITS[name]
    outcome(game, kept)
    laid_out.clear()
    edit(game, *change)
    assert outcome(game, kept) == outcome(game)
    assert set(laid_out) == expected


@pytest.mark.parametrize("seed", range(4))
def test_after_any_edits_the_cache_changes_nothing(game, seed):
    rng, kept = random.Random(seed), LayoutCache()
    for _ in range(15):
        edit(game, *rng.choice([*(change[:3] for change in EDITS.values()), *MORE_EDITS]))
        assert outcome(game, kept) == outcome(game)


def test_a_new_file_that_comes_first_in_the_search_is_noticed(game):
    kept = LayoutCache()
    before = outcome(game, kept)
    (game.parent / "inner.svg").write_text(SVG.format('<path d="M0 0H9V9Z" fill="blue"/>'))
    assert outcome(game, kept) == outcome(game)
    assert outcome(game, kept)[0] != before[0]


def test_a_bitmap_that_two_drawings_link_is_read_once_and_watched_for_both(tmp_path, monkeypatch):
    linking = SVG.format('<image href="photo.png" width="9" height="9"/>')
    text = "components: {a: {kind: token, size: 20mm, front: a.svg}, b: {kind: token, size: 20mm, front: b.svg}}"
    game, kept = write_game(tmp_path, text, {"a.svg": linking, "b.svg": linking}), LayoutCache()
    Image.new("RGB", (9, 9), "red").save(tmp_path / "photo.png")
    read, real = [], Path.read_bytes
    monkeypatch.setattr(Path, "read_bytes", lambda path: read.append(path.name) or real(path))
    before = outcome(game, kept)
    assert read.count("photo.png") == 1
    Image.new("RGB", (9, 9), "blue").save(tmp_path / "photo.png")
    assert outcome(game, kept) == outcome(game) != before


def test_a_face_tells_what_it_read_and_where_its_nodes_are(game):
    layout = prepare(game).layout
    cards = layout.components["cards"]
    fire, bolt = (layout.face(cards, "front", cards.outline, cards.safe, row) for row in cards.rows[:2])
    assert fire.reads.columns == {"name", "mark", "text", "art", "cost"}
    assert {file.name for file in fire.reads.files} == {"body.ttf", "dot.svg"}
    assert {file.name for file in bolt.reads.files} == {"body.ttf", "frame.svg", "inner.svg", "foot.yaml"}
    back = layout.face(cards, "back", cards.outline, cards.safe, cards.rows[0])
    assert (back.reads.rules, back.reads.columns) == ({"rules.code"}, set())

    assert [box.origin.node.kind for box in bolt.boxes] == ["text", "text", "image", "use", "text"]
    assert bolt.boxes[2].box == pytest.approx((0, 88.9 / 2 - 5, 10, 10))
    foot, (text, matrix) = bolt.boxes[-1], list(leaves(bolt.scene))[-1]
    assert foot.turn == pytest.approx(matrix)
    assert (foot.box.x, foot.box.width) == pytest.approx((text.x, text.width))
