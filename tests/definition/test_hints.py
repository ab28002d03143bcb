"""A hint is offered only when it is close and can work."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from support import face_pdf, page_texts, pieces_of, render, write_game

import cutsheet
from cutsheet.core.diagnostics import closest
from cutsheet.layout.nodes import NODE_KINDS


@pytest.mark.parametrize(
    ("word", "known", "meant"),
    [
        ("widht", "width height", "width"),
        ("StrokeWidth", "stroke stroke-width", "stroke-width"),
        ("flavor_txt", "flavour_text text", "flavour_text"),
        ("hyphen", "hyphenate height", "hyphenate"),
        ("fi", "if in", "if"),
        ("owl.jpg", "owl.png fox.jpg", "owl.png"),
        ("glow", "below row", None),
        ("tilt", "in fit", None),
        ("z", "x y", None),
        ("skew", "style size", None),
        ("dragon.png", "wagon.png drake.png", None),
    ],
)
def test_only_a_slip_of_the_fingers_is_close(word, known, meant):
    assert closest(word, known.split()) == meant


@given(name=st.text("abcdefgh", min_size=4, max_size=12), at=st.integers(0, 10))
def test_two_swapped_letters_are_always_close(name, at):
    at %= len(name) - 1
    slip = name[:at] + name[at + 1] + name[at] + name[at + 2 :]
    assert closest(slip, [name, "zzzzzz"]) == (None if slip == name else name)


def remedy(tmp_path, node):
    game = write_game(tmp_path, f"components: {{c: {{kind: card, front: [{node}]}}}}")
    return next(problem.remedy for problem in cutsheet.check(game).problems if "unknown key" in problem.message)


@pytest.mark.parametrize(
    ("node", "start"),
    [
        ("{text: a, font-size: 9pt}", "did you mean 'size'?"),
        ("{text: a, sise: 9}", "did you mean 'size'?"),
        ("{shape: rect, colour: red}", "did you mean 'fill'?"),
        ("{text: a, tint: red}", "`tint` is a key of `image`"),
        ("{shape: rect, slice: 2mm}", "`slice` is a key of `image`"),
        ("{text: a, size: 9pt, sise: 8pt}", "the keys here are"),
        ("{text: a, site: left}", "the keys here are"),
    ],
)
def test_a_key_is_offered_only_where_it_could_stand(tmp_path, node, start):
    assert remedy(tmp_path, node).startswith(start)


def test_a_list_of_keys_is_whole(tmp_path):
    listed = remedy(tmp_path, "{text: a, glow: 2mm}").removeprefix("the keys here are ").split(", ")
    assert listed == sorted(NODE_KINDS["text"].keys)


@pytest.mark.parametrize(("stored", "written"), [("NFD", "NFC"), ("NFC", "NFD")])
def test_a_file_is_found_however_its_accents_are_spelt(tmp_path, stored, written):
    (file := tmp_path / unicodedata.normalize(stored, "été/crème.png")).parent.mkdir()
    Image.new("RGB", (750, 1050), "blue").save(file)
    front = unicodedata.normalize(written, "été/crème.png")
    (piece,) = pieces_of(write_game(tmp_path, f"components: {{c: {{kind: card, front: {front}}}}}"))
    assert tuple(render(face_pdf(piece), 1)[0][40, 30]) == (0, 0, 255)


def test_the_characters_of_a_cost_are_a_list_even_if_it_is_a_number(tmp_path):
    game = """
        components:
          c: {kind: card, data: [{cost: 3}, {cost: 2RR}, {cost: 10}], front: {text: "${cost | list | join('/')}"}}
    """
    assert [page_texts(face_pdf(piece))[0] for piece in pieces_of(write_game(tmp_path, game))] == ["3", "2/R/R", "1/0"]


@pytest.mark.parametrize(
    ("formula", "message", "remedy"),
    [
        ("components.map.width", "there is no component 'map'", "the components here are cards"),
        ("components.cards.cuont", "there is no key 'cuont'", "did you mean 'count'?"),
        ("game.author", "there is no key 'author'", "the keys here are glossary, language, name, title"),
    ],
)
def test_a_missing_key_is_told_of_without_the_values_beside_it(tmp_path, formula, message, remedy):
    game = write_game(tmp_path, f"components: {{cards: {{kind: card, front: [{{text: '${{{formula}}}'}}]}}}}")
    assert [(each.message, each.remedy) for each in cutsheet.check(game).problems] == [(message, remedy)]
