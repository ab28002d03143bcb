import pytest

import cutsheet
from cutsheet.changes.hashing import piece_hash
from cutsheet.commands.prepare import prepare


def in_french(tmp_path, node, top="", more=""):
    path = tmp_path / "game.yaml"
    page = f"{{kind: page, title: P, title_fr: P, front: [{{{node}, in: safe}}]}}"
    path.write_text(f"{top}\ncomponents:\n  pad: {page}\n{more}")
    prepared = prepare(cutsheet.load(path, language="fr"))
    return piece_hash(prepared.pieces[0]), [problem.message for problem in prepared.report.problems]


def test_lines_of_text_keep_the_shape_of_their_table(tmp_path):
    rows = 'table: [[{text: %s, bold: true}, "", ""], ["", "", ""], {row: [%s, "", 5], height: 30mm}], lines: all'
    twin = in_french(tmp_path, rows % ("Player", "Sum") + r', table_fr: "Joueur\nSomme"')
    assert twin == (in_french(tmp_path, rows % ("Joueur", "Somme"))[0], [])


@pytest.mark.parametrize(
    ("node", "said"),
    [
        ("table: [[Wood, Stone]], table_fr: Bois", "`table_fr` has 1 cell in row 1, and `table` has 2"),
        ("table: [[Wood], [Stone]], table_fr: Bois", "`table_fr` has 1 row, and `table` has 2"),
        ("table: Wood | 1, table_fr: [[Bois]]", "`table_fr` has 1 cell in row 1, and `table` has 2"),
        ("table: [], data: Wood | 1, data_fr: Bois", "`data_fr` has 1 cell in row 1, and `data` has 2"),
        ("table: [{row: [Wood, 1]}], table_fr: [[Bois]]", "`table_fr` has 1 item here, and `table` has 2"),
    ],
)
def test_a_twin_that_lacks_cells_is_named(tmp_path, node, said):
    assert in_french(tmp_path, node)[1] == [said]


@pytest.mark.parametrize(
    ("node", "book", "is_named"),
    [
        ("text: Sun, text_fr: Soleil", "Rien.", False),
        ("text: Cloud, text_fr: Nuage", "Rien.", True),
        ("text: Sun, text_fr: Soleil", "[[glossary]]", True),
        ("text: '${game.glossary[0].name}'", "Rien.", True),
    ],
)
def test_only_a_keyword_that_is_printed_needs_a_twin(tmp_path, node, book, is_named):
    (tmp_path / "rules.md").write_text(book)
    more = "  rules: {kind: rulebook, source: rules.md, source_fr: rules.md}"
    _, said = in_french(tmp_path, node, "keywords: {Cloud: bold}", more)
    assert said == ["the keyword is not translated into fr: 'Cloud'"] * is_named


@pytest.mark.parametrize(("lines", "words"), [("Un", "Un Two"), (r"Un\nDeux\nTrois", "Un Deux Trois")])
def test_a_table_keeps_its_columns_when_its_twin_has_other_rows(tmp_path, lines, words):
    def table(labels):
        return f"table: {[[label, '', ''] for label in labels.split()]}, lines: all, widths: [1fr, 1fr, 1fr]"

    assert in_french(tmp_path, table("One Two") + f', table_fr: "{lines}"')[0] == in_french(tmp_path, table(words))[0]
