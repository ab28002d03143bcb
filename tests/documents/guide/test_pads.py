"""No printer feeds board, whether the piece is on the game's sheets or is a page of its own."""

import pytest
from support import page_texts, run, write_game

GAME = """
components:
  cards: {kind: card, front: [{text: Ash}]}
  chart: {kind: page, stock: 2mm greyboard, front: [{text: Tides}]BACK}
"""


@pytest.mark.parametrize(
    ("back", "fed", "told"),
    [
        (
            "",
            "1 sheet",
            ["1 sheet of 2mm greyboard to mount on", "Glue 1 sheet to the 2mm greyboard", "Spray adhesive"],
        ),
        (", back: [{text: Winds}]", "2 sheets", ["1 sheet of 2mm greyboard to mount on", "to the other side"]),
    ],
)
def test_a_page_of_board_is_printed_on_what_a_printer_feeds(tmp_path, back, fed, told):
    game = write_game(tmp_path / "tides", GAME.replace("BACK", back))
    said = run("build", game, "--paper", "a4", "--out", tmp_path / "build").stdout
    guide = " ".join(" ".join(page_texts(tmp_path / "build/tides/guide.pdf")).split())
    assert f"1 page on {fed} of A4 paper, to mount on 2mm greyboard; print one-sided" in said
    assert f"(chart): {fed} of A4 paper." in guide
    assert "A4 2mm greyboard" not in guide + said
    assert [words for words in told if words not in guide] == []


def test_the_summary_counts_the_sheets_of_pages_and_rules(tmp_path):
    more = """
  aid: {kind: page, stock: cardstock, count: 2, front: []}
  poster: {kind: page, size: 297mm x 420mm, front: []}
  rules: {kind: rulebook, source: rules.md}
"""
    game = write_game(tmp_path / "tides", GAME.replace("BACK", "") + more, {"rules.md": "Play."})
    said = run("build", game, "--paper", "a4", "--out", tmp_path / "build").stdout
    assert (
        "You need 3 sheets of cardstock, 2 sheets of paper, 1 sheet of A3 paper "
        "and 1 sheet of 2mm greyboard to mount on."
    ) in said


@pytest.mark.parametrize("others", ["", "  cards: {kind: card, front: [{text: Ash}]}\n"])
@pytest.mark.parametrize("layout", ["duplex", "manual"])
def test_the_table_of_what_to_print_has_every_pad(tmp_path, others, layout):
    pads = """\
  scores: {kind: page, title: Score pad, count: 4, front: []}
  aid: {kind: page, stock: cardstock, count: 2, front: [], back: [{text: Rear, in: safe}]}
  chart: {kind: page, stock: 2mm greyboard, front: [], back: [{text: Rear, in: safe}]}
"""
    game = write_game(tmp_path / "tides", f"components:\n{others}{pads}")
    run("build", game, "--paper", "a4", "--layout", layout, "--out", tmp_path / "build")
    guide = " ".join(" ".join(page_texts(tmp_path / "build/tides/guide.pdf")).split())
    table = guide.partition("File Pages On Sides Holds")[2]
    assert "scores.pdf 1-4 paper one Score pad aid.pdf 1-4 cardstock two aid chart.pdf 1-2 paper one chart" in table
