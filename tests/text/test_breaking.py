"""Hyphenation, and paragraphs that are broken as a whole."""

import random
from itertools import pairwise

import pytest

from cutsheet.core.scene import Text
from cutsheet.core.visitor import leaves
from cutsheet.text import break_points, paragraphs
from cutsheet.text.paragraphs import Copy

PROSE = (
    "Whenever another creature enters play under your control, you may immediately sacrifice an enchantment. If you "
    "do, each opponent discards a card at random and then draws as many cards as there are lanterns on the bridge."
)
THAI = "จั่วการ์ดสองใบจากกองแล้วทิ้งการ์ดหนึ่งใบจากมือของคุณ"


def widest_gap(printed):
    return max(b.left - a.right for row in printed.rows[:-1] for a, b in pairwise(row))


@pytest.mark.parametrize("base", ["", "markup: rich\n"])
def test_a_soft_hyphen_breaks_with_a_hyphen_and_is_else_unseen(card, base):
    node = "{text: Drachen\xadfeuer\xadzauber\xadspruch Zau\xadber, width: %dmm, shrink-to: 4pt}"
    narrow = card(node % 23, base=base)
    assert narrow.lines == ["Drachenfeuer-", "zauberspruch", "Zauber"] and narrow.letters[0].size == 10
    assert card(node % 60, base=base).lines == ["DrachenfeuerzauberspruchZauber"]


@pytest.mark.parametrize("base", ["", "markup: rich\n"])
def test_a_soft_hyphen_fills_a_line_that_would_fit_without_it(card, base):
    assert card("{text: Der Drachen\xadzauber, width: 25mm}", base=base).lines == ["DerDrachen-", "zauber"]


def test_hyphenation_is_in_the_language_of_the_game_or_the_node(card):
    node, english, french = "{text: signal, width: 8mm, hyphenate: true%s}", ["sig-", "nal"], ["si-", "gnal"]
    assert card(node % "").lines == english
    assert card(node % "", "language: fr").lines == french
    assert card(node % ", language: en-GB", "language: fr").lines == english
    [problem] = card.problems("{text: a, hyphenate: true, language: tlh}")
    assert "'tlh'" in problem.message and problem.severity == "warning"


def test_an_address_takes_no_hyphen():
    assert break_points.hyphenation_points("https://example.org/information", "en") == ()


def test_justified_text_has_narrower_gaps_than_lines_that_are_simply_filled(card, monkeypatch):
    gaps = []
    for width in range(36, 58, 3):
        node = f"{{text: '{PROSE}', width: {width}mm, size: 9pt, align: justify}}"
        with monkeypatch.context() as patch:
            patch.setattr(paragraphs, "TIGHTEST", 0.0)
            patch.setattr(Copy, "balanced", lambda self, block, room: block)
            filled = card(node)
        balanced, hyphenated = card(node, base=""), card(node[:-1] + ", hyphenate: true}")
        gaps.append([widest_gap(printed) for printed in (filled, balanced, hyphenated)])
        assert all(row[-1].right == pytest.approx(width, abs=0.4) for row in hyphenated.rows[:-1])
    filled, balanced, hyphenated = map(sum, zip(*gaps, strict=True))
    assert hyphenated < 0.7 * filled and balanced < 0.9 * filled


@pytest.mark.parametrize("seed", range(8))
def test_any_paragraph_is_complete_and_inside_its_box(card, seed):
    chance = random.Random(seed)
    words = chance.choices([*PROSE.split(), "**incomprehensibilities**", "{red: a}", "{R}"], k=40)
    width, align = chance.randrange(14, 55), chance.choice(["left", "justify", "center", "right"])
    printed = card(
        f"{{text: '{' '.join(words)}', x: 4mm, width: {width}mm, size: 7pt, hyphenate: yes, align: {align}}}"
    )
    plain = "".join(words).replace("{R}", "").replace("{red: a}", "a").replace("*", "")
    assert "".join(printed.lines).replace("-", "") == plain
    assert all(letter.left > 3.9 and letter.right < 4.1 + width for letter in printed.letters)


@pytest.mark.parametrize("base", ["", "markup: rich\n"])
def test_thai_breaks_between_its_words(card, base):
    head, files = "fonts: {own: font.ttf}\nfont: own", card.font("NotoSansThai-Regular")
    printed = card(f"{{text: {THAI}, width: 24mm}}", head, files, base=base)
    lines = [leaf.text for leaf, _ in leaves(printed.piece.front) if isinstance(leaf, Text)]
    words = ["จั่ว", "การ์ด", "สอง", "ใบ", "จาก", "กอง", "แล้ว", "ทิ้ง", "การ์ด", "หนึ่ง", "ใบ", "จาก", "มือ", "ของ", "คุณ"]
    ends = {"".join(words[:count]) for count in range(len(words) + 1)}
    assert len(lines) > 2 and all("".join(lines[:count]) in ends for count in range(len(lines) + 1))
    assert printed.box((0, 0, 0))[2] <= 24


def test_without_icu_the_remedy_is_to_install_it(card, monkeypatch):
    monkeypatch.setattr(break_points, "has_dictionaries", lambda: False)
    problems = card.problems(f"{{text: {THAI}, width: 24mm, font: font.ttf}}", files=card.font("NotoSansThai-Regular"))
    assert [problem.severity for problem in problems if "cutsheet[icu]" in problem.remedy] == ["warning", "error"]
