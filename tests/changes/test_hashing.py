from dataclasses import replace

import pytest
from support import pieces_of

from cutsheet.changes.hashing import piece_hash
from cutsheet.core.font import open_font
from cutsheet.core.geometry import Rect, ellipse, rectangle, rotate, scale, translate
from cutsheet.core.outline import Hexagon, Rectangle
from cutsheet.core.piece import Piece
from cutsheet.core.scene import BLACK, WHITE, Art, Color, Gradient, Group, Picture, Shape, Stroke, Text
from cutsheet.game.kinds import KINDS
from cutsheet.text.fonts import default_family


class Named(Picture):
    digest = ""

    def __init__(self, digest, name="a.png"):
        self.digest, self.name = digest, name


FONT = default_family().regular
RED = Color(1, 0, 0)
CARD = Rectangle(63.5, 88.9)
GROUND = Shape(rectangle(CARD.box(3.175)), Gradient("linear", (0, 0), (0, 80), ((0, RED), (1, WHITE))))
RING = Shape(ellipse(Rect(10, 10, 20.005, 20)), RED, Stroke(BLACK, 0.3, (1, 2)))
WORDS = Text(FONT, 4, 5, 50, (FONT.shape("Deal "), FONT.shape("3")))
ART = Art(Named("abc"), Rect(5, 60, 20, 20))


def card(*items, **more):
    return replace(Piece("cards", "one", 1, KINDS["card"], CARD, Group(items, role="face")), **more)


def like(**swaps):
    return card(*{"ground": GROUND, "ring": RING, "words": WORDS, "art": ART, **swaps}.values())


def test_the_encoding_is_pinned():
    """Users have committed these. If this fails, mend the code, not the hashes."""
    veiled = Group((RING, WORDS), rotate(30), ellipse(Rect(0, 0, 40, 40)), 0.5)
    assert piece_hash(like()) == "209d4727940278ec16c1"
    assert piece_hash(card(veiled, outline=Hexagon(50), back=Group((ART,)))) == "8fb9aa947bc94686e235"


def test_a_laid_out_game_is_pinned(fresh):
    """As above, but through layout and the picture reader: a change there must not move what is printed."""
    assert {piece.id: piece_hash(piece) for piece in pieces_of(fresh.folder)} == {
        "fireball": "e28d085013bbf457fcd1",
        "shield": "d7ff5711fcc60bd1c32d",
        "insight": "76a76fc857bc656bd054",
        "markers": "37ee3c57778d450922e6",
    }


ALIKE = {
    "name and count": replace(like(), component="other", id="two", count=9, stock="paper", safe=5),
    "grouping": card(Group((GROUND, Group((RING,)))), Group(()), WORDS, ART),
    "moved and moved back": like(words=Group((replace(WORDS, x=0, y=0),), translate(5, 50))),
    "scaled and scaled back": like(words=Group((replace(WORDS, x=2.5, y=25, size=2),), scale(2))),
    "a machine's last bit": like(ring=replace(RING, path=ellipse(Rect(10 - 1e-12, 10, 20.005, 20)))),
    "more bleed": like(ground=replace(GROUND, path=rectangle(CARD.box(25)))),
    "made bleed": like(made=Group((ART,), role="bleed")),
    "beyond the trim": like(mark=Shape(ellipse(Rect(-3, 5, 2, 2)), RED)),
    "no paint": like(mark=Shape(RING.path), clear=Shape(RING.path, Color(0, 0, 0, 0)), gone=Group((ART,), opacity=0)),
    "a clip that hides nothing": card(Group(like().front.items, clip=rectangle(CARD.box(1)))),
    "runs divided anew": like(words=replace(WORDS, runs=tuple(map(FONT.shape, ["Deal", " ", "3", " "])))),
    "another file with these glyphs": like(words=replace(WORDS, font=open_font(FONT.subset(range(FONT.glyph_count))))),
    "a renamed picture": like(art=replace(ART, picture=Named("abc", "b.png"))),
    "a blank back": replace(like(), back=Group(())),
}
DIFFERENT = {
    "as it is": like(),
    "order": card(GROUND, WORDS, RING, ART),
    "outline": replace(like(), outline=CARD.with_radius(3)),
    "folds": replace(like(), folds=RING.path),
    "slits": replace(like(), slits=RING.path),
    "back": replace(like(), back=Group((RING,))),
    "sides swapped": card(back=like().front),
    "gradient": like(ground=replace(GROUND, fill=replace(GROUND.fill, kind="radial"))),
    "a ground that stops short": like(ground=replace(GROUND, path=rectangle(CARD.box(-0.1)))),
    "fill": like(ring=replace(RING, fill=Color(0.99, 0, 0))),
    "line width": like(ring=replace(RING, stroke=replace(RING.stroke, width=0.31))),
    "dashes": like(ring=replace(RING, stroke=replace(RING.stroke, dash=()))),
    "a line that reaches in": like(mark=Shape(rectangle(CARD.box(0.5)), stroke=Stroke(RED, 2))),
    "opacity": like(ring=Group((RING,), opacity=0.5)),
    "clip": like(ring=Group((RING,), clip=rectangle(Rect(0, 0, 20, 20)))),
    "an empty clip": like(ring=Group((RING,), clip=())),
    "a digit": like(words=replace(WORDS, runs=(WORDS.runs[0], FONT.shape("4")))),
    "a space": like(words=replace(WORDS, runs=(FONT.shape("Deal"), WORDS.runs[1]))),
    "tracking": like(words=replace(WORDS, runs=(FONT.shape("Deal ", tracking=0.01), WORDS.runs[1]))),
    "typeface": like(words=replace(WORDS, font=default_family().bold)),
    "type size": like(words=replace(WORDS, size=4.01)),
    "a tenth of a millimetre": like(words=replace(WORDS, y=50.1)),
    "text colour": like(words=replace(WORDS, color=RED)),
    "outlined text": like(words=replace(WORDS, stroke=Stroke(RED, 0.2))),
    "picture": like(art=replace(ART, picture=Named("abd"))),
    "crop": like(art=replace(ART, crop=Rect(0, 0, 0.9, 1))),
    "mirrored picture": like(art=Group((ART,), scale(-1, 1, ART.box.center))),
}


@pytest.mark.parametrize("case", ALIKE)
def test_what_cannot_be_seen_changes_nothing(case):
    assert piece_hash(ALIKE[case]) == piece_hash(like())


def test_whatever_can_be_seen_changes_the_hash():
    by_hash = {piece_hash(piece): case for case, piece in DIFFERENT.items()}
    assert list(by_hash.values()) == list(DIFFERENT)
