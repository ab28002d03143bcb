"""docs/rulebooks.md stays true."""

import re

from support import ROOT, page_texts, run, write_game

from cutsheet.documents.design import STYLED_ROLES
from cutsheet.documents.fences import DiagramKeys, TableKeys
from cutsheet.documents.illustrations import PictureKeys

PAGE = (ROOT / "docs" / "rulebooks.md").read_text(encoding="utf-8")


def test_its_examples_make_a_book_without_a_warning(tmp_path):
    game = re.search(r"```yaml\n(.*?)```", PAGE, re.DOTALL)[1]
    examples = [text for _, text in re.findall(r"^(`{3,4})markdown\n(.*?)^\1$", PAGE, re.DOTALL | re.MULTILINE)]
    result = run(
        "build", write_game(tmp_path / "duel", game, {"rules.md": "\n".join(examples)}), "--out", tmp_path / "b"
    )
    assert (result.exit_code, result.stderr) == (0, "")
    text = " ".join(" ".join(page_texts(tmp_path / "b" / "duel" / "rulebook.pdf")).split())
    for words in ("starts with 20 life", "says: Deal 3 damage.", "Its back", "A hand of 5", "Ember 6", "4 of them are"):
        assert words in text


def test_it_has_a_row_for_every_key():
    rows = " ".join(re.findall(r"^\|([^|]*)\|", PAGE, re.MULTILINE))
    assert [
        key for key in (*DiagramKeys.keys, *TableKeys.keys, *PictureKeys.keys, *STYLED_ROLES) if f"`{key}`" not in rows
    ] == []
