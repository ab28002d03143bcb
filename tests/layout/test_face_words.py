"""The words that are read back from a face."""

import json
import random
from pathlib import Path

import pytest
from support import require, write_game

from cutsheet.commands.prepare import prepare
from cutsheet.layout.face_words import name_in_print, printed_name, printed_texts

HEBREW = "/usr/share/fonts/truetype/noto/NotoSansHebrew-Regular.ttf"
COIN = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><rect width="2" height="2" fill="gold"/></svg>'


@pytest.fixture
def read(tmp_path):
    files = {"coin.svg": COIN, "own.ttf": Path(require(file=HEBREW)).read_bytes()}

    def texts(nodes, keys="", **options):
        text = "markup: rich\nlanguage: en\nicons: {coin: coin.svg}\nfonts: {own: own.ttf}\nfont: own\n"
        text += f"components: {{c: {{kind: card, {keys} front: {nodes}}}}}"
        prepared = prepare(write_game(tmp_path / "duel", text, files))
        prepared.report.raise_errors()
        return printed_texts(prepared.pieces[0].sides["front"], **options)

    return texts


@pytest.mark.parametrize(
    ("text", "keys", "words"),
    [
        ("un**believ**able *ﬁnal* office", "", "unbelievable final office"),
        ("Pay {coin 2}{coin 3} or {coin} now", "", "Pay 2 3 or now"),
        ("Fire ball", "case: upper, tracking: 0.3", "FIRE BALL"),
        ("Fire ball", "stroke: red, shadow: {x: 1mm, y: 1mm}", "Fire ball"),
        ("Fire ball", "color: white, stroke: black", "Fire ball"),
        ("Fire ball", "color: white, shadow: {x: 1mm, y: 1mm, blur: 1mm}", "Fire ball"),
        ("Will it spin", "arc: 7mm", "Will it spin"),
        ("Will it spin", "arc: -7mm", "Will it spin"),
        ("Fire ball", "rotate: 180, blend: multiply", "Fire ball"),
        ("קלף אש Fire ball חזק 12", "", "קלף אש Fire ball חזק 12"),
        ("קלף {coin 2} אש", "", "קלף 2 אש"),
        ("Fire קלף אש", "", "Fire קלף אש"),
        ("קלף אש", "arc: 20mm", "קלף אש"),
    ],
)
def test_words_read_as_they_would_be_typed(read, text, keys, words):
    assert read(f"[{{text: {json.dumps(text, ensure_ascii=False)}, in: safe, {keys}}}]") == [words]


def test_no_way_of_breaking_lines_changes_the_words(read):
    rng = random.Random(7)
    words = ["extraordinary", "well-known", "a", "-", "and/or", "difficulties", "**international**", "7", "קלף", "אש"]
    for _ in range(25):
        text = " ".join(["Go", *rng.choices(words, k=14)])
        keys = f"width: {rng.uniform(18, 55):.1f}mm, align: {rng.choice(['left', 'justify', 'center', 'right'])}"
        assert read(f"[{{text: '{text}', in: safe, size: 8pt, hyphenate: true, {keys}}}]") == [text.replace("*", "")]


@pytest.mark.parametrize(
    "nodes",
    [
        "{text: secret, x: 70mm, width: 30mm}",
        "{text: secret, y: -5mm}",
        "{text: secret, opacity: 0}",
        "{text: secret, color: '#0000'}",
        "{text: secret, color: white}",
        "{shape: rect, height: 20mm, fill: navy}, {text: secret, color: navy}",
        "{text: secret}, {shape: rect, height: 20mm, fill: black}",
        "{text: secret, x: 5mm}, {image: coin.svg, height: 20mm, fit: stretch}",
        "{layers: [{text: secret, y: 25mm, height: 9mm}], height: 20mm, clip: rect}",
    ],
)
def test_text_that_cannot_be_seen_is_not_read(read, nodes):
    assert read(f"[{nodes}, {{text: shown, at: center}}]") == ["shown"]


def test_only_the_hidden_part_of_a_line_is_lost(read):
    assert read("[{text: open                 secret}, {shape: rect, x: 14mm, fill: black}]") == ["open"]
    assert read("[{text: secret}, {text: shown, at: center}]", "shape: circle, size: 80mm,") == ["shown"]
    assert read("[{text: veiled}, {shape: rect, fill: black, opacity: 0.5}]") == ["veiled"]
    assert read("[{shape: rect, fill: navy}, {text: pale, color: white}]") == ["pale"]


def test_nodes_are_read_from_the_top_and_a_shadow_once(read):
    nodes = """[{text: Last, at: bottom}, {text: '7', at: top-right, size: 20pt}, {text: Middle, at: center},
      {text: Title, x: 0.3mm, y: 2.3mm, color: gray}, {text: Title, y: 2mm}, {text: v1, at: right, stamp: true}]"""
    assert read(nodes) == ["Title", "7", "Middle", "Last"]
    assert read(nodes, stamps=True) == ["Title", "7", "Middle", "v1", "Last"]


def test_a_name_counts_only_where_it_is_printed_as_one():
    texts = ["STRASSE (3)", "Find the Traitor with a spyglass"]
    assert [printed_name([name], texts) for name in ("Straße", "Traitor", "Stras", "")] == ["Straße", "", "", ""]


@pytest.mark.parametrize(
    ("own_id", "texts", "name"),
    [
        ("soup-storm", ["Challenge", "SOUP STORM"], "SOUP STORM"),
        ("cook", ["3", "It was not the cook."], "It was not the cook."),
        ("core-1", ["POWER CORE POWER CORE", "1"], "POWER CORE"),
        ("secret", [], ""),
    ],
)
def test_what_players_call_a_piece(own_id, texts, name):
    assert name_in_print(own_id, texts) == name
