"""The keys `hidden`, `name` and `locked`, and links to later nodes."""

import pytest
from support import face_pdf, page_texts, pieces_of, write_game

from cutsheet.changes.hashing import scene_hash
from cutsheet.commands.prepare import prepare
from cutsheet.core.visitor import extent, leaves


@pytest.fixture
def card(tmp_path):
    def write(*nodes):
        front = ", ".join(nodes)
        return write_game(tmp_path, f"components: {{cards: {{kind: card, data: [{{n: 1}}], front: [{front}]}}}}")

    return write


def boxes(game):
    return [extent(leaf) for leaf, _ in leaves(pieces_of(game)[0].sides["front"].scene)]


def test_a_hidden_node_keeps_its_room_and_its_links(card):
    def nodes(flag):
        column = f"{{in: safe, column: [{{text: Secret, id: a, {flag}}}, {{text: Second}}]}}"
        return column, "{text: Third, in: safe, below: a, y: 9mm}"

    shown = boxes(card(*nodes("hidden: false")))
    game = card(*nodes("hidden: true"))
    assert boxes(game) == shown[1:]
    assert "Secret" not in page_texts(face_pdf(pieces_of(game)[0]))[0]


@pytest.mark.parametrize(
    "keys",
    [
        "image: missing.png",
        "text: $nothing",
        "text: Far too long for this, max-lines: 1",
        "shape: rect, fill: no-such-colour",
        "layers: [{icon: unknown}, {text: '${1 / 0}'}, {use: nowhere}]",
    ],
)
def test_its_mistakes_stop_nothing(card, keys):
    follower = "{shape: rect, in: a}"
    expected = boxes(card("{id: a, width: 9mm, height: 9mm, layers: []}", follower))
    game = card(f"{{id: a, width: 9mm, height: 9mm, hidden: true, {keys}}}", follower)
    assert boxes(game) == expected


def test_a_name_and_a_lock_leave_the_hash(card):
    hashes = [
        scene_hash(pieces_of(card(f"{{text: Hello{keys}}}"))[0].sides["front"].scene)
        for keys in ("", ", name: Cost in $gold, locked: true")
    ]
    assert hashes[0] == hashes[1]


def test_a_link_may_name_a_later_node(card):
    nodes = [
        "{id: a, shape: rect, height: 9mm}",
        "{id: b, shape: rect, below: a, height: 5mm}",
        "{shape: rect, below: b}",
    ]
    assert boxes(card(*nodes))[::-1] == boxes(card(*nodes[::-1]))


def test_links_in_a_circle_are_an_error(card):
    report = prepare(card("{id: a, shape: rect, below: b}", "{id: b, shape: rect, below: a}")).report
    assert report.failed
