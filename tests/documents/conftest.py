import pytest
from support import write_game

from cutsheet.commands.prepare import prepare
from cutsheet.documents.rulebook import make_rulebook

GAME = """
title: Duel
rules: {hand: 5, unused: 1, damage: {fire: 3}}
icons: {fire: square.svg}
styles:
  loud: {color: "#ff0000", size: 20pt, case: upper}
  faint: {color: "#fafafa"}
components:
  spells:
    kind: card
    data:
      - {id: ember, count: 3, paint: "#ff0000", effect: "Deal **${rules.damage.fire}** {fire}"}
      - {id: tide, count: 4, paint: "#0000ff", effect: "# Draw | [two](x) <b>"}
    front: [{shape: rect, in: bleed, fill: $paint}]
    back: [{shape: rect, in: bleed, fill: "#00ff00"}]
  hexes: {kind: tile, shape: hex, size: 50mm, count: 2, front: [{shape: rect, in: bleed, fill: "#ff00ff"}]}
  fate:
    kind: die
    data: [{c: "#000"}, {c: "#000"}, {c: "#00ffff"}, {c: "#000"}, {c: "#000"}, {c: "#000"}]
    front: [{shape: rect, in: bleed, fill: $c}]
  rulebook: {kind: rulebook, source: rules.md, KEYS}
"""
SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0H9V9H0Z" fill="#ffff00"/></svg>'


@pytest.fixture
def game_with(tmp_path):
    """Writes a small game round a rulebook, and returns its path."""

    def write(markdown, keys="", files=None, more=""):
        text = GAME.replace("KEYS", keys) + more
        return write_game(tmp_path, text, {"rules.md": markdown, "square.svg": SQUARE, **(files or {})})

    return write


@pytest.fixture
def book(game_with):
    """Makes that rulebook on A4. It must have no problems."""

    def make(markdown, keys="", files=None, more="", paper=(210, 297), **options):
        prepared = prepare(game_with(markdown, keys, files, more))
        made = make_rulebook(prepared.layout, prepared.game.components["rulebook"], paper, **options)
        assert prepared.report.problems == ()
        return made

    return make
