"""No printer feeds board. In every layout its pieces come on paper, with nothing on the paper's other side."""

import re

import pytest
from support import page_texts, run, write_game

GAME = """
components:
  cards: {kind: card, count: 2, front: [{text: Ash, at: center}], back: [{text: Elm, at: center}]}
  units: {kind: token, size: 30mm, stock: 2mm greyboard, front: [{text: Fore}], back: [{text: Aft}]}
  map: {kind: board, size: 300mm x 120mm, folds: 50%, stock: 2mm greyboard, front: [{text: Moor, in: safe}]}
"""


def built(tmp_path, game, *options):
    """The summary, the guide, and the words on each sheet that goes through the printer, side by side."""
    said = run("build", write_game(tmp_path / "g", game), "--paper", "a4", "--out", tmp_path, *options).stdout
    files = {
        pdf.stem: [" ".join(re.findall("Ash|Elm|Fore|Aft|Moor", text)[:1]) for text in page_texts(pdf)]
        for pdf in (tmp_path / "g").glob("g-a4*.pdf")
    }
    if "g-a4-backs" in files:
        backs = files["g-a4-backs"][:: -1 if "face-up" in options else 1]
        sheets = list(zip(files["g-a4-fronts"], backs, strict=True))
    elif "print two-sided" in said:
        sheets = list(zip(files["g-a4"][::2], files["g-a4"][1::2], strict=True))
    else:
        sheets = [(page, "") for page in files["g-a4"]]
    return said, " ".join(" ".join(page_texts(tmp_path / "g/guide.pdf")).split()), sheets


@pytest.mark.parametrize("layout", ["duplex", "manual --tray face-up", "manual --tray face-down", "fold", "glue"])
def test_every_piece_is_mounted(tmp_path, layout):
    said, guide, sheets = built(tmp_path, GAME, "--layout", *layout.split())
    first = sheets.index(("Fore", ""))
    assert sheets[first + 1] == ("Aft", "")
    assert (("Ash", "Elm") in sheets) == (layout not in ("fold", "glue"))
    assert "3 sheets of paper, 1 sheet of 2mm greyboard to mount on" in said
    assert "1 sheet of 2mm greyboard (at least 300mm x 120mm)" in said
    for words in ("Glue the backs on", "Only now glue what came from sheet 3 to the 2mm greyboard", "Cloth tape"):
        assert words in guide
    assert ("200 to 300 gsm" in guide) == (layout not in ("fold", "glue"))


def test_a_game_that_is_all_board_is_printed_one_sided(tmp_path):
    said, _, sheets = built(tmp_path, re.sub("  cards.*\n", "", GAME))
    assert "print one-sided" in said
    assert sheets == [("Fore", ""), ("Aft", ""), ("Moor", "")]


def test_a_game_may_still_translate_the_advice_to_use_another_layout(tmp_path):
    game = write_game(tmp_path / "g", GAME + "messages: {nl: {guide.no-board: Te dik., guide.use-glue: Lijm.}}")
    assert run("check", game).exit_code == 0
