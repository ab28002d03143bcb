"""The built-in templates print whatever columns there are, on any sensible piece."""

import re

import numpy as np
import pytest
from support import face_pdf, page_texts, render, write_game

from cutsheet.commands.prepare import prepare
from cutsheet.core.piece import Piece
from cutsheet.game.kinds import KINDS

RED = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"><rect width="10" height="10" fill="#f00"/></svg>'


@pytest.fixture
def lay(tmp_path):
    """The faces of one component, each as a piece, and its problems as text."""

    def lay(keys, csv=None):
        data = ", data: rows.csv" if csv else ""
        game = f"title: Test Game\nicons: {{fire: red.svg}}\ncomponents:\n  things: {{{keys}{data}}}"
        prepared = prepare(write_game(tmp_path, game, {"rows.csv": csv or "", "red.svg": RED}))
        sides = [Piece("", "", 1, KINDS["die"], f.outline, f.scene) for piece in prepared.pieces for f in piece.faces]
        return sides or prepared.pieces, "\n".join(map(str, prepared.report.problems))

    return lay


def words(piece, side="front"):
    return " ".join(page_texts(face_pdf(piece, side))[0].split())


def red_share(piece):
    return (render(face_pdf(piece))[0] == (255, 0, 0)).all(axis=2).mean()


def dots(piece):
    """Dark spots, counted by their topmost runs of pixels."""
    dark = render(face_pdf(piece), 8)[0].max(axis=2) < 100
    runs = [(y, run) for y, line in enumerate(dark) for run in re.finditer(b"\1+", line.tobytes())]
    return sum(not dark[y - 1, run.start() : run.end()].any() for y, run in runs)


CARD = (
    "ID,Name,Cost,Type,Effect,Flavour,Attack,Size,Piece,Row,name_fr\n007,Goblin,0,Beast,No,Loud,12,Huge,Pawn,3,Lutin\n"
)
SIZES = ["poker", "mini", "tarot", "poker landscape", "jumbo", "3.5in, shape: circle", "3.25in, shape: hex"]


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("front", ["playtest-card", "illustrated-card"])
def test_a_card_prints_every_column(lay, front, size):
    (card,), problems = lay(f"kind: card, size: {size}, front: {front}, back: card-back", CARD)
    assert problems == ""
    assert {"007", "goblin", "0", "beast", "no", "loud", "12", "attack", "huge", "pawn", "3"} <= set(
        words(card).lower().split()
    )
    assert "Lutin" not in words(card)
    assert words(card, "back") == "TEST GAME"


@pytest.mark.parametrize(
    ("csv", "expected"),
    [
        ("word\nLighthouse\n", "Lighthouse"),
        ("Karte,Wirkung\nDrache,Feuer speien\n", "Drache Wirkung: Feuer speien"),
        ("name,type,type_id\nElf,Ally,x17\n", "Ally Elf x17 Type id"),
        ("name,cost,text\nElf,Two gold and a sheep,Hide.\n", "Elf Hide. Cost: Two gold and a sheep"),
        ("front\nDog\n", "Dog"),
        ("suit,rank\nHearts,Q\n", "Hearts Q"),
        ("name,color,art\nElf,Green/Blue,a tall elf\n", "Elf Color: Green/Blue Art: a tall elf"),
        ("name,text,rules\nElf,One.,Two.\n", "Elf One. Two."),
    ],
)
def test_a_card_makes_sense_of_other_columns(lay, csv, expected):
    (card,), problems = lay("kind: card", csv)
    assert (words(card), problems) == (expected, "")


@pytest.mark.parametrize("keys", ["kind: card", "kind: card, front: illustrated-card", "kind: tile, size: 40mm"])
@pytest.mark.parametrize("csv", ["name,photo\nElf,red.svg\n", "name,icon\nElf,fire\n"])
def test_pictures_are_shown(lay, keys, csv):
    (piece,), problems = lay(keys, csv)
    assert (words(piece), problems) == ("Elf", "")
    assert red_share(piece) > 0.04


def test_a_title_reads_on_any_colour(lay):
    cards, _ = lay("kind: card", "name,text,color\nMMMM,a,black\nMMMM,b,white\n")
    assert [np.ptp(render(face_pdf(card))[0][12:44]) > 200 for card in cards] == [True, True]


@pytest.mark.parametrize("shape", ["rect", "hex", "circle", "ring"])
@pytest.mark.parametrize(("kind", "size"), [("token", "0.5in"), ("token", "1in"), ("tile", "30mm"), ("tile", "90mm")])
def test_small_pieces_show_a_name_and_a_value(lay, kind, size, shape):
    (piece,), problems = lay(f"kind: {kind}, size: {size}, shape: {shape}", "name,value\nGold,0\n")
    assert problems == ""
    assert sorted(words(piece).replace(" ", "")) == sorted("Gold0")


@pytest.mark.parametrize(
    ("keys", "csv", "columns"),
    [
        ("kind: card", "name,back\nElf,red.svg\n", "column 'back'"),
        ("kind: token, size: 20mm", "name,value,text,weight,spare\nGold,5,Shiny,2,\n", "columns 'text' and 'weight'"),
    ],
)
def test_a_column_that_is_not_printed_is_reported(lay, keys, csv, columns):
    assert re.search(
        f"rows.csv:2: warning: the (template .* does not print the )?{columns}( is not printed)?\n", lay(keys, csv)[1]
    )


LABELS = ["Hit", "Critical hit", "0", "No", "+1", "Miss"]


@pytest.mark.parametrize("header", ["label", "name", "text", "face", "value", "result", "symbol", "number"])
def test_a_die_shows_its_one_column(lay, header):
    faces, problems = lay("kind: die, size: 20mm, front: die-face", "\n".join([header, *LABELS]))
    assert ([words(face) for face in faces], problems) == (LABELS, "")


def test_a_die_with_numbered_faces_shows_their_labels(lay):
    faces, problems = lay("kind: die", "face,label\n1,Hit\n2,\n3,{fire}\n4,Hit\n5,Hit\n6,Miss\n")
    assert ([words(face) for face in faces], problems) == (["Hit", "", "", "Hit", "Hit", "Miss"], "")
    assert (dots(faces[1]), red_share(faces[2]) > 0.2) == (0, True)


def test_a_die_with_only_ids_shows_them(lay):
    faces, _ = lay("kind: die", "id,count\nhit,4\nmiss,2\n")
    assert [words(face) for face in faces] == ["hit"] * 4 + ["miss"] * 2


def test_dice_have_pips_or_numerals(lay):
    assert [dots(face) for face in lay("kind: die")[0]] == [1, 2, 3, 4, 5, 6]
    assert [dots(face) for face in lay("kind: die", "pips\n0\n0\n2\n7\n8\n9\n")[0]] == [0, 0, 2, 7, 8, 9]
    assert " ".join(map(words, lay("kind: die, sides: 10")[0])) == "1 2 3 4 5 6. 7 8 9. 10"


@pytest.mark.parametrize("size", ["poker", "420mm x 40mm", "40mm x 200mm"])
def test_a_track_numbers_its_spaces(lay, size):
    (board,), problems = lay(f"kind: board, size: {size}, front: track, with: {{spaces: 0..20, name: Score}}")
    assert problems == ""
    assert sorted(words(board).split()) == sorted(["Score", *map(str, range(21))])
