"""The `symbols`, `table` and `qr` nodes."""

import numpy as np
import pytest
import zxingcpp

from cutsheet.pictures.ink import low_ink

RED, BLUE, YELLOW, BLACK = (255, 0, 0), (0, 0, 255), (255, 255, 0), (0, 0, 0)


def discs(printed, axis=0):
    """The icons from left to right, or from the top down, each as a letter for its colour."""
    found = []
    for letter, color in (("R", RED), ("U", BLUE), ("o", YELLOW)):
        edges = np.flatnonzero(np.diff(printed.where(color).any(axis=axis), prepend=False))
        found += [(start, letter) for start in edges[::2]]
    return "".join(letter for _, letter in sorted(found))


@pytest.mark.parametrize(
    ("cost", "icons", "labels"),
    [
        ("2RR", "oRR", "2"),
        ("{U}{R}", "UR", ""),
        ("X", "o", "X"),
        ("10U", "oU", "10"),
        ("{2}{X}{R}", "ooR", "2X"),
        ("coin, coin R/U", "ooRU", "/"),
        ("{coin 3}", "o", "3"),
        (0, "o", "0"),
        ("", "", ""),
    ],
)
def test_a_cost(card, cost, icons, labels):
    node = "{symbols: $cost, in: safe, at: top-right, size: 6mm, number: coin}"
    printed = card(node, keys=f"kind: card, data: [{{cost: {cost!r}}}]")
    assert discs(printed) == icons and "".join(letter.text for letter in printed.letters) == labels
    if icons:
        ys, xs = np.nonzero(printed.pixels.min(axis=2) < 128)
        assert (xs.max() / 10, ys.min() / 10, ys.max() / 10) == pytest.approx((60.3, 3.2, 9.1), abs=0.6)


def test_symbols_run_down_shrink_and_report(card):
    assert discs(card("{symbols: RUR, direction: down, size: 6mm}"), axis=1) == "RUR"
    assert card("{symbols: RRRRRR, size: 6mm, shrink-to: 2mm, width: 20mm}").box(RED)[2] == pytest.approx(20, abs=0.2)
    assert "need 39mm" in card.problems("{symbols: RRRRRR, size: 6mm, width: 20mm}")[0].message
    files, keys = {"cards.csv": "name,cost\nA,2RQ\n"}, "kind: card, data: cards.csv"
    [problem] = card.problems("{symbols: $cost}", files=files, keys=keys)
    assert "'Q'" in problem.message and (problem.pos.file.name, problem.pos.line) == ("cards.csv", 2)


@pytest.mark.parametrize(
    "table",
    [
        "table: [[A, Hb, Hc], [Longer, Hee, Hf]]",
        "table: [[A, Hb, Hc], {for: 1, row: [Longer, {text: Hee}, Hf]}]",
        "table: [{for: r in rules.rows, row: $r}]",
        "table: $rules.rows",
        "table: $rules.typed",
        "table: [[A, Hb, Hc]], data: {Longer: [Hee, Hf]}",
    ],
)
def test_columns_line_up(card, table):
    head = 'rules: {rows: [[A, Hb, Hc], [Longer, Hee, Hf]], typed: "| A | Hb | Hc |\\n|---|---|---|\\nLonger|Hee|Hf"}'
    printed = card(f"{{{table}, in: safe}}", head)
    assert printed.lines == ["AHbHc", "LongerHeeHf"]
    upper, lower = ([letter.left for letter in row if letter.text == "H"] for row in printed.rows)
    assert upper == pytest.approx(lower, abs=0.01) and upper[0] > printed.letter("r").right + 1.5


def test_widths_alignment_header_and_lines(card):
    keys = "widths: [20mm, 1fr], aligns: [left, right], header: true, lines: all, line-color: red, line-width: 0.4mm"
    printed = card(f"{{table: [[A, H], [B, {{icon: U}}]], x: 5mm, width: 50mm, {keys}, stripe: yellow}}")
    assert ["Bold" in letter.font for letter in printed.letters] == [True, True, False]
    assert printed.letter("H").right == pytest.approx(53.7, abs=0.2)
    left, top, right, bottom = printed.box(BLUE)
    assert (right, right - left, bottom - top) == pytest.approx((54, 3.53, 3.53), abs=0.2)
    assert np.flatnonzero(printed.where(RED)[10]).mean() / 10 == pytest.approx(25, abs=0.1)
    assert printed.box(YELLOW)[1] > printed.letter("A").bottom


def test_long_cells_wrap_before_short_ones_and_shrink_together(card):
    rows = "[[Level 1, " + "word " * 20 + "], [Level 2, x]]"
    printed = card(f"{{table: {rows}, width: 50mm}}")
    assert "Level2x" in printed.lines and max(letter.right for letter in printed.letters) < 49.1
    small = card(f"{{table: {rows}, width: 50mm, height: 15mm, shrink: together, shrink-to: 4pt}}")
    assert len(sizes := {letter.size for letter in small.letters}) == 1 and sizes.pop() < 10
    assert "too wide" in card.problems("{table: [[Unbreakable, Unbreakable]], width: 30mm}")[0].message


@pytest.mark.parametrize("text", ["https://example.org/rules?card=12&v=1", "Würfel 🎲", "007"])
def test_a_qr_code_scans_in_either_renderer_and_in_low_ink(card, tmp_path, text):
    printed = card(f"{{shape: rect, in: bleed, fill: navy}}, {{qr: '{text}', width: 20mm, at: center}}")
    assert printed.box((255, 255, 255)) == pytest.approx([21.75, 34.45, 41.75, 54.45], abs=0.15)
    for pixels in (printed.pixels, printed.poppler(tmp_path), type(printed)(low_ink(printed.piece)).pixels):
        assert [code.text for code in zxingcpp.read_barcodes(pixels.astype(np.uint8))] == [text]
    assert b"/Image" not in printed.pdf


@pytest.mark.parametrize(
    ("keys", "told"),
    [("qr: abc, width: 6mm", "only 0.21mm"), ("qr: abc, color: pink", "darker"), (f"qr: {'x' * 3000}", "too long")],
    ids=["small", "pale", "long"],
)
def test_a_code_that_will_not_scan_is_told(card, keys, told):
    [problem] = card.problems(f"{{{keys}}}")
    assert told in problem.message
