"""Text that shrinks together, and text that flows round shapes."""

import json
import random

import numpy as np
import pytest
from support import run

import cutsheet
from cutsheet.changes.hashing import piece_hash
from cutsheet.commands.prepare import prepare
from cutsheet.layout.face_cache import LayoutCache

RED, BLACK = (255, 0, 0), (0, 0, 0)
WORDS = "Hold the ford at dawn and gain one card for each foe that has fled "
BADGE = "{id: badge, shape: circle, in: safe, at: bottom-right, width: 24mm, fill: red}"


def sizes(printed, italic=False):
    return {letter.size for letter in printed.letters if ("It" in letter.font) == italic}


def together(height, least=4):
    rules, flavour = f"{{text: {WORDS * 4}, size: 10pt, shrink-to: 4pt}}", f"{{text: {WORDS}, italic: true, size: 8pt"
    return f"{{height: {height}mm, shrink: together, column: [{rules}, {flavour}, shrink-to: {least}pt}}]}}"


def distance(printed):
    """From the letters to the red, in millimetres."""
    letters, red = (np.argwhere(printed.where(color))[::7] for color in (BLACK, RED))
    return min(np.hypot(*(red - point).T).min() for point in letters[::5]) / 10


def test_text_shrinks_by_one_factor_and_no_further_than_it_must(card):
    printed = card(together(22))
    [rules], [flavour] = sizes(printed), sizes(printed, italic=True)
    assert rules < 10 and flavour / rules == pytest.approx(0.8, abs=0.002)
    assert max(letter.bottom for letter in printed.letters) < 22.3
    larger = together(22).replace("10pt, shrink-to: 4pt", f"{rules + 0.25}pt").replace("shrink: together, ", "")
    assert card.problems(larger.replace("8pt, shrink-to: 4pt", f"{0.8 * (rules + 0.25)}pt"))
    assert sizes(card(together(80))) == {10}


def test_each_text_stops_at_its_own_least_size(card):
    printed = card(together(18, least=7.5))
    assert sizes(printed, italic=True) == {7.5} and max(sizes(printed)) < 7.5
    assert "does not fit" in card.problems(together(5))[0].message


def test_shrinking_without_a_least_size_is_told(card):
    [problem] = card.problems("{shrink: together, column: [{text: a}]}")
    assert problem.severity == "warning" and "shrink-to" in problem.message


DECK = {"cards.csv": f"name,text\nShort,Hold\nLong,{WORDS * 5}\nMiddling,{WORDS * 3}\n"}
RULES, CSV = "{text: $text, height: 18mm, shrink-to: 4pt%s}", "kind: card, data: cards.csv"


def test_a_deck_takes_the_largest_size_at_which_every_card_fits(card):
    own = [sizes(printed).pop() for printed in card.all(RULES % "", files=DECK, keys=CSV)]
    assert own[1] < own[2] < own[0]
    assert [sizes(printed) for printed in card.all(RULES % ", shrink: deck", files=DECK, keys=CSV)] == [{own[1]}] * 3


def test_the_preview_follows_the_keywords_and_the_markup(card):
    cache, seen = LayoutCache(), set()
    for head in ("", "keywords: {Hold: bold}", "keywords: {Hold: red}", "markup: rich", "markup: rich\nlanguage: de"):
        [piece] = prepare(card.game("{text: 'Hold ~~\"it\"~~'}", head, base=""), cache=cache).pieces
        seen.add(piece_hash(piece))
    assert len(seen) == 5


def test_a_card_that_no_size_fits_is_the_only_one_blamed(card):
    files = {"cards.csv": DECK["cards.csv"] + f"Endless,{WORDS * 40}\n"}
    assert {problem.piece for problem in card.problems(RULES % ", shrink: deck", files=files, keys=CSV)} == {
        "c/endless"
    }


def test_the_preview_follows_a_decks_size(card):
    cache = LayoutCache()
    for text in (DECK["cards.csv"], DECK["cards.csv"].replace(WORDS * 5, "Hold on"), DECK["cards.csv"]):
        game = card.game(RULES % ", shrink: deck", files={"cards.csv": text}, keys=CSV)
        assert list(map(piece_hash, prepare(game, cache=cache).pieces)) == list(map(piece_hash, prepare(game).pieces))


@pytest.mark.parametrize("keys", ["", ", shrink: deck"])
def test_check_lists_what_shrank_most(card, keys):
    game = card.game(RULES % keys, files=DECK, keys=CSV)
    worst = sizes(card.all(RULES % keys, files=DECK, keys=CSV)[1]).pop()
    assert [(text.piece, text.size) for text in cutsheet.check(game).shrunk] == [("c/long", 10), ("c/middling", 10)]
    first = run("check", "--shrunk", game).stdout.splitlines()[1]
    assert "c/long" in first and f"10pt to {worst:g}pt" in first
    assert json.loads(run("check", "--shrunk", "--json", game).stdout)["shrunk"][0]["set_at"] == worst
    assert "c/long" not in run("check", game).stdout


@pytest.mark.parametrize("order", ["{0}, {1}", "{1}, {0}"])
def test_text_follows_a_badges_curve(card, order):
    text = f"{{text: {WORDS * 9}, in: safe, y: 40mm, avoid: [badge], shrink-to: 4pt, align: justify}}"
    printed = card(order.format(BADGE, text))
    left, top, _, _ = printed.box(RED)
    assert 0.9 < distance(printed) < 2.5  # the gap, and the space that lies round letters
    assert any(letter.right > left + 1 and letter.baseline > top for letter in printed.letters)  # within its box
    assert "".join(printed.lines) == (WORDS * 9).replace(" ", "")


def test_text_follows_a_pictures_outline(card):
    printed = card(f"{{id: w, icon: wedge, x: 4mm, y: 4mm, width: 30mm}}, {{text: {WORDS * 4}, in: safe, avoid: w}}")
    starts = [row[0].left for row in printed.rows[:6]]
    assert np.diff(starts) == pytest.approx([4.23] * 5, abs=0.7) and distance(printed) > 0.9


@pytest.mark.parametrize("seed", range(6))
def test_text_in_a_column_never_touches_what_it_avoids(card, seed):
    chance = random.Random(seed)
    shape, at = (
        chance.choice(["circle", "star", "hex", "rect"]),
        chance.choice(["left", "top-right", "bottom", "right"]),
    )
    badge = f"{{id: b, shape: {shape}, at: {at}, width: 25mm, height: 25mm, fill: red, rotate: {seed * 11}}}"
    texts = [WORDS * chance.randrange(1, 6) for _ in range(3)]
    children = ", ".join(f"{{text: {text}, size: 12pt, shrink-to: 4pt}}" for text in texts)
    valign = chance.choice(["top", "center", "bottom"])
    printed = card(
        f"{badge}, {{in: safe, avoid: b, avoid-gap: 2mm, shrink: together, valign: {valign}, column: [{children}]}}"
    )
    assert distance(printed) > 1.7 and "".join(printed.lines) == "".join(texts).replace(" ", "")


def test_a_badge_may_be_absent_but_not_misspelt(card):
    absent = BADGE.replace("{", "{if: no, ")
    assert card(f"{absent}, {{text: Hold, avoid: badge}}").lines == ["Hold"]
    [problem] = card.problems(f"{BADGE}, {{text: Hold, avoid: bagde}}")
    assert problem.remedy == "did you mean 'badge'?"


def test_a_badges_own_text_stays_on_it(card):
    badge = "{id: b, width: 12mm, height: 12mm, fill: red, layers: [{text: X, at: center}]}"
    printed = card(f"{{avoid: b, layers: [{badge}, {{text: Hold}}]}}")
    assert printed.letter("X").right < 12 < printed.letter("H").left


def test_text_keeps_clear_of_a_node_that_moves_with_it(card):
    bar = "{id: b, shape: rect, below: t, y: -4mm, height: 3mm, width: 50%, fill: red}"
    assert distance(card(f"{{id: t, text: {WORDS}, avoid: b}}, {bar}")) > 0.9


@pytest.mark.parametrize("shape", ["circle", "hex"])
@pytest.mark.parametrize(
    "node", ["{%s, valign: center, KEYS}", "{valign: center, shrink: together, KEYS, column: [{%s}]}"]
)
def test_text_follows_the_pieces_edge(card, shape, node):
    node, keys = node % f"text: {WORDS * 3}, size: 14pt, shrink-to: 3pt", f"kind: token, shape: {shape}, size: 44mm"
    plain = card(node.replace("KEYS", "in: safe, align: center"), keys=keys)
    printed = card(node.replace("KEYS", "in: safe, align: center, avoid: [outline]"), keys=keys)
    assert sizes(printed).pop() > 1.08 * sizes(plain).pop()
    piece = printed.piece
    assert all(
        piece.outline.contains((x / 10, y / 10), 0.15 - piece.safe) for y, x in np.argwhere(printed.where(BLACK))[::9]
    )
    assert "".join(printed.lines) == (WORDS * 3).replace(" ", "")


def test_text_that_the_edge_leaves_no_room_for_is_an_error(card):
    [problem, *_] = card.problems(f"{{text: {WORDS}, avoid: outline}}", keys="kind: token, shape: circle, size: 25mm")
    assert "too little room" in problem.message
