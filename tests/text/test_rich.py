"""Rich text, measured in the rendered PDF."""

import numpy as np
import pytest
from support import pieces_of, run, write_game

import cutsheet
from cutsheet.changes.hashing import piece_hash

RED, BLUE, YELLOW, BLACK, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 0), (0, 0, 0), (255, 255, 255)
CSV = "kind: card, data: cards.csv"


def test_a_span_takes_a_style_or_a_colour(card):
    head = "styles: {burn: {color: red, bold: true, size: 30pt}}"
    printed = card("{text: 'A{burn: B{blue: C}}D', size: 20pt}", head)
    assert [(x.size, "Bold" in x.font) for x in printed.letters] == [(20, False), (30, True), (30, True), (20, False)]
    assert len(printed.rows) == 1
    for color, character in ((RED, "B"), (BLUE, "C")):
        letter = printed.letter(character)
        assert printed.box(color) == pytest.approx([letter.left, letter.top, letter.right, letter.bottom], abs=0.25)


def test_a_style_in_a_span_may_read_the_row(card):
    head, keys = "styles: {own: {color: $tone}}", "kind: card, data: [{tone: red}, {tone: blue}]"
    first, second = card.all("{text: '{own: H}', size: 30pt}", head, keys=keys)
    assert first.where(RED).any() and second.where(BLUE).any() and not second.where(RED).any()


def test_larger_type_makes_room_for_itself(card):
    printed = card("{text: 'g\\n{big: H}\\nI'}", "styles: {big: {size: 30pt}}")
    assert printed.letter("g").bottom < printed.letter("H").top < printed.letter("H").bottom < printed.letter("I").top


@pytest.mark.parametrize("base", ["markup: rich\n", ""])
def test_keywords(card, base):
    printed = card(
        "{text: Guard a Guardian}, {text: Guard, y: 9mm, keywords: no}", "keywords: {Guard: bold}", base=base
    )
    assert "".join(letter.text for letter in printed.letters if "Bold" in letter.font) == "Guard"


def test_a_keyword_needs_a_style_that_exists(card):
    [problem] = card.problems("{text: a}", "styles: {keyword: {bold: true}}\nkeywords: {Guard: keywrod}")
    assert problem.remedy == "did you mean 'keyword'?" and problem.pos.line == 4


def test_list_items_hang(card):
    printed = card("{text: '9. Hum Hum Hum\\n10. Hum\\n\\n- Hum Hum Hum Hum Hum', width: 28mm}")
    assert [line[:3] for line in printed.lines] == ["9.H", "Hum", "10.", "•Hu", "Hum"]
    starts = [next(letter.left for letter in row if letter.text == "H") for row in printed.rows]
    assert starts[:3] == pytest.approx([starts[0]] * 3, abs=0.01) and starts[3] == pytest.approx(starts[4], abs=0.01)
    assert min(letter.left for letter in printed.letters) >= 0 and starts[0] > starts[3] > 2


def test_paragraphs_and_rules(card):
    printed = card("{text: 'A<br>B\\n\\n\\nC\\n---\\nD', paragraph-gap: 3mm, x: 5mm, width: 40mm}")
    a, b, c, d = printed.letters
    assert c.baseline - b.baseline == pytest.approx(b.baseline - a.baseline + 3, abs=0.01)
    between = printed.pixels[round(10 * c.bottom) + 3 : round(10 * d.top) - 3].min(axis=(0, 2)) < 160
    assert (np.flatnonzero(between)[[0, -1]] / 10).tolist() == pytest.approx([5, 45], abs=0.15)


@pytest.mark.parametrize(("keys", "text"), [("underline: yes", "{underline: H H}"), ("strike: yes", "~~H H~~")])
def test_lines_under_and_through(card, keys, text):
    printed = card(f"{{text: H H, size: 40pt, {keys}}}")
    first, second = printed.letters
    level = np.flatnonzero(printed.where(BLACK)[:, round(5 * (first.right + second.left))]).mean() / 10
    assert first.baseline < level < first.baseline + 3 if "under" in keys else first.top + 2 < level < first.bottom - 2
    assert piece_hash(printed.piece) == piece_hash(card(f"{{text: '{text}', size: 40pt}}").piece)


def test_raised_and_lowered(card):
    a, b, c, d = card("{text: 'A{super: B}{sub: C}{up: D}', y: 9mm}", "styles: {up: {raise: 2mm}}").letters
    assert b.baseline < a.baseline - 1 and c.baseline > a.baseline + 0.3 and b.size == c.size == 6.5
    assert (d.baseline, d.size) == (pytest.approx(a.baseline - 2, abs=0.01), 10)


@pytest.mark.parametrize("keys", ["features: [smcp]", "features: smcp, italic: true"])
def test_small_capitals_are_real_or_imitated(card, keys):
    capital, small = card(f"{{text: Hh, size: 40pt, {keys}}}").letters
    assert 0.7 < (small.bottom - small.top) / (capital.bottom - capital.top) < 0.85


def test_features_turn_on_and_off_and_a_missing_one_is_told(card):
    hashes = {piece_hash(card(f"{{text: off 19, features: [{tags}]}}").piece) for tags in ("", "onum", "-liga")}
    assert len(hashes) == 3
    [problem] = card.problems("{text: a, features: [swsh]}")
    assert problem.severity == "warning" and "'swsh'" in problem.message and "onum" in problem.remedy


@pytest.mark.parametrize(("icon", "ground", "label"), [("coin", YELLOW, BLACK), ("U", BLUE, WHITE)])
@pytest.mark.parametrize("text", ["3", "120"])
def test_a_label_is_centred_on_its_icon_and_reads(card, icon, ground, label, text):
    printed = card(f"{{shape: rect, fill: gray}}, {{text: '{{{icon} {text}}}', size: 40pt, at: center}}")
    outer, inner = printed.box(ground), printed.box(label)
    assert inner[:2] + inner[2:] == pytest.approx(outer[:2] + outer[2:], abs=0.8)
    assert (inner[:2] > outer[:2] + 1.5).all() and printed.lines == [text]


def test_characters_are_mapped_to_icons(card):
    base, nodes = 'icons: {"🔥": red.svg, "♥": blue.svg, R: coin.svg}\n', "{text: R 🔥\ufe0f ♥, size: 20pt}"
    for markup in ("rich", "basic"):
        printed = card(nodes, f"markup: {markup}", base=base)
        assert printed.lines == ["R"] and printed.where(RED).any() and printed.where(BLUE).any()
    as_typed = card(nodes, "markup: none", base=base)
    assert as_typed.lines == ["R♥"] and as_typed.where(RED).any()  # the font has the heart, and no flame


def test_icons_come_from_folders(card):
    files = {"set/red gem.svg": (card.game("").parent / "red.svg").read_text(), "set/notes.txt": "no picture"}
    printed = card(
        "{text: '{red gem}{U}', size: 20pt}", files=files, base="markup: rich\nicons: [set, {U: blue.svg}]\n"
    )
    assert printed.box(RED)[2] < printed.box(BLUE)[0]
    [problem] = card.problems("{text: a}", base="icons: sett\n")
    assert "sett" in problem.message and problem.pos.line == 1


def test_a_gradient_runs_across_the_letters(card):
    printed = card("{color: {linear: [red, blue], angle: 90}, column: [{text: HHHHHH, size: 36pt}]}")
    assert printed.box(RED)[0] == pytest.approx(printed.letters[0].left, abs=0.3)
    assert printed.box(BLUE)[2] == pytest.approx(printed.letters[-1].right, abs=0.3)


def test_markup_is_a_type_key(card):
    printed = card("{markup: none, column: [{text: '**a** {b}'}, {text: '~~c~~', markup: basic}]}")
    assert printed.lines == ["**a**{b}", "~~c~~"]


@pytest.mark.parametrize(
    ("cell", "told"),
    [
        ("{red: never closed", "never closed"),
        ("{rde: x}", "'red'"),
        ("{cion}", "'coin'"),
        ("{red hot}", "{red: hot}"),
        ("pay {2}", "number: ICON"),
    ],
)
def test_a_mistake_names_its_cell_and_stays_on_its_card(card, cell, told):
    files = {"cards.csv": f"name,rules\nA,fine\nB,{cell}\nC,fine\n"}
    [problem] = card.problems("{text: 'Rules: $rules'}", files=files, keys=CSV)
    assert (problem.pos.file.name, problem.pos.line, problem.piece) == ("cards.csv", 3, "c/b")
    assert "column B ('rules')" in problem.message and told in problem.message + problem.remedy


def test_open_emphasis_does_not_reach_the_next_card(card):
    game = card.game("{text: $rules}", files={"cards.csv": "name,rules\nA,**open ~~too\nB,plain\n"}, keys=CSV)
    assert {problem.piece for problem in cutsheet.check(game).problems} == {"c/a"}
    assert piece_hash(pieces_of(game)[1]) == piece_hash(card("{text: plain}").piece)


def test_missing_characters_are_listed_at_their_cell_with_a_remedy_that_works(tmp_path, card):
    write_game(tmp_path, "", {"deck/cards.csv": "name,text\nAsh,fine\nBlaze,Hot 🔥 and 🦖🥑 at 90℃\n"})
    [problem] = cutsheet.check(sheet := tmp_path / "deck/cards.csv").problems
    assert (problem.pos.file, problem.pos.line) == (sheet, 3) and all(c in problem.message for c in "🔥🦖🥑℃")
    assert "write °C for ℃" in problem.remedy and "write {fire}" in problem.remedy and "fire.svg" in problem.remedy
    sheet.write_text("name,text\nBlaze,Hot {fire} at 90°C\n", "utf-8")
    (card.game("").parent / "red.svg").rename(tmp_path / "deck/fire.svg")
    assert run("check", "--strict", sheet).exit_code == 0
