"""The canvas lays out one piece, and shows what the whole game will print."""

import gc
import weakref

import pytest

from cutsheet.changes.hashing import scene_hash
from cutsheet.editor.draft import LoadOptions
from cutsheet.editor.messages import Place
from cutsheet.editor.session import Session
from cutsheet.layout import face_cache
from cutsheet.tables.data import Row

GAME = """\
components:
  cards:
    kind: card
    data: cards.csv
    front:
      - {text: $text, size: 20pt, shrink-to: 4pt, shrink: deck, width: 50mm, height: 20mm}
      - {text: "${piece.number} ${piece.design} ${piece.count} of ${components.cards.designs}", at: bottom}
  tickets:
    kind: card
    number-copies: true
    data: [{name: A, count: 2}, {name: B, count: 0}, {name: C, count: 3}]
    front: [{text: "$name ${piece.number} ${piece.design} ${piece.serial} ${piece.copy}/${piece.count}"}]
  die:
    kind: die
    data: [{name: A, count: 2}, {name: B, count: 4}]
    front: [{text: "$name ${piece.number}", size: 6pt}]
  box:
    kind: box
    holds: cards
    front: [{piece: cards/card-7, width: 30mm}]
"""
LONG = "Many words that need much room. " * 4


@pytest.fixture
def session(tmp_path):
    rows = [f"Card {n},{LONG if n == 20 else 'Short'},{n % 3}\n" for n in range(40)]
    (tmp_path / "cards.csv").write_text("name,text,count\n" + "".join(rows))
    (tmp_path / "game.yaml").write_text(GAME)
    return Session(tmp_path / "game.yaml", LoadOptions(), {})


@pytest.fixture
def laid_out(monkeypatch):
    """The ids of the rows whose faces were laid out."""
    rows, original = [], face_cache.lay_out_face
    monkeypatch.setattr(
        face_cache, "lay_out_face", lambda *given: rows.append(given[1].cells["id"]) or original(*given)
    )
    return rows


def on_canvas(session, component, index=0):
    side = session.open(Place(component, "front", index=index)).side
    assert not side.problems
    return scene_hash(side.face.scene)


def in_print(session, name, face=None):
    piece = session.whole.current().gallery.snapshot.by_name[name]
    return scene_hash(piece.front if face is None else piece.faces[face].scene)


def rewrite(path, old, new):
    path.write_text(path.read_text().replace(old, new, 1))


def test_numbers_and_the_size_of_a_decks_text_are_those_in_print(session):
    assert [in_print(session, f"cards/card-{n}") for n in (1, 8, 20)] == [
        on_canvas(session, "cards", n) for n in (1, 8, 20)
    ]
    assert in_print(session, "tickets/c") == on_canvas(session, "tickets", 2)


def test_each_face_of_a_die_has_its_own_number(session):
    assert [in_print(session, "die/die", n) for n in range(6)] == [on_canvas(session, "die", n) for n in range(6)]


def test_a_picture_of_a_card_is_as_in_print_and_lays_out_only_two_cards(session, laid_out):
    session.whole.current()
    rewrite(session.path, "height: 20mm", "height: 15mm")
    laid_out.clear()
    shown = on_canvas(session, "box")
    assert set(laid_out) == {"box", "card-7", "card-20"}
    faces = session.whole.current().gallery.snapshot.by_name["box/box"].faces
    assert shown == scene_hash(next(face.scene for face in faces if face.name == "front"))


def test_the_page_is_told_when_another_card_becomes_the_tightest(session):
    before = session.whole.view().tightest
    rewrite(session.path.with_name("cards.csv"), "Card 4,Short", f"Card 4,{LONG * 2}")
    assert (before, session.whole.view().tightest) == ("cards/card-20", "cards/card-4")
    assert on_canvas(session, "cards", 1) == in_print(session, "cards/card-1")


def test_the_mistakes_of_the_tightest_card_are_not_shown_on_another(session):
    session.whole.current()
    rewrite(session.path.with_name("cards.csv"), LONG, LONG * 50)
    assert not session.open(Place("cards", index=1)).side.problems
    assert session.open(Place("cards", index=20)).side.problems


def test_a_card_with_a_picture_of_its_own_deck_is_refused_as_in_print(session):
    rewrite(session.path, "    front:\n", "    front:\n      - {piece: cards/card-1, width: 9mm}\n")
    assert "picture of itself" in session.open(Place("cards", index=2)).side.problems[0].message


def test_edits_keep_no_earlier_version_of_the_game_alive(session):
    def rows_alive():
        gc.collect()
        return [each for each in gc.get_objects() if type(each) is Row]

    earlier = rows_alive()  # other tests' rows are held, so that none of them goes between the two counts
    session.whole.current()
    games, counts = [], []
    for turn in range(90):
        rewrite(session.path.with_name("cards.csv"), "Card 1", f"Card 1{turn % 10}")
        on_canvas(session, "cards", 1)
        games.append(weakref.ref(session.draft().game.workspace))
        counts += [(len(rows_alive()) - len(earlier), len(session.layouts._entries))] if turn in (70, 89) else []
    assert counts[0] == counts[1]
    assert [game() is not None for game in games] == [False] * 89 + [True]
