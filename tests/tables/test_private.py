"""Hidden columns and a designer's notes stay off the built-in fronts, and out of all that leaves the computer."""

import zipfile

import openpyxl
import pytest
from support import face_pdf, page_texts, pieces_of, run, write_game

import cutsheet


def printed(game):
    return " ".join(text for piece in pieces_of(game) for text in page_texts(face_pdf(piece)))


def with_column(tmp_path, header):
    (path := tmp_path / "deck.csv").write_text(f"{header},Beast,Text\ncanary,Owl,Look ahead.\n", "utf-8")
    return path


NOTES = ["Notes", "Design notes", "DesignerComments", "TODO", "To-do", "Playtest feedback", "Art notes", "Internal"]


@pytest.mark.parametrize(
    "header",
    [*NOTES, "Notes (balance)", "Notes (do not print)", "Anmerkungen", "Commentaires", "Notas de diseño", "备注"],
)
def test_notes_are_not_printed_and_name_no_piece(tmp_path, header):
    game = cutsheet.load(with_column(tmp_path, header))
    assert ([piece.name for piece in pieces_of(game)], game.warnings) == (["cards/owl"], ())
    assert "canary" not in printed(game)


@pytest.mark.parametrize("header", ["Tasting notes", "Status", "Art description"])
def test_what_may_be_notes_is_asked_about(tmp_path, header):
    path = with_column(tmp_path, header)
    with pytest.raises(cutsheet.GameError, match="Should players see") as failure:
        cutsheet.load(path)
    games = (cutsheet.load(path, overrides=answer.overrides) for answer in failure.value.problems[0].answers)
    assert ["canary" in printed(game) for game in games] == [False, True]


def test_short_values_in_every_row_are_no_notes(tmp_path):
    (path := tmp_path / "deck.csv").write_text("Name,Notes,Points\nMajor,C E G,1\nMinor,D F A,2\n")
    assert "C E G" in printed(cutsheet.load(path))
    path.write_text("Name,Notes,Points\nMajor,too strong,1\nMinor,fine,2\n")
    with pytest.raises(cutsheet.GameError, match="'Notes' could hold private notes"):
        cutsheet.load(path)


def test_sparse_remarks_beside_the_rules_are_one_question(tmp_path):
    rows = "Name,Text,Flavor,Why,Needs work?,Armour\nAxe,Chop.,It is old.,canary hated it,canary,2\nBow,Shoot.\n"
    (path := tmp_path / "deck.csv").write_text(rows)
    with pytest.raises(cutsheet.GameError, match=r"columns 'Why' and 'Needs work\?' could") as failure:
        cutsheet.load(path)
    text = printed(cutsheet.load(path, overrides=failure.value.problems[0].answers[0].overrides))
    assert "canary" not in text and "It is old." in text


def test_sentences_in_most_rows_beside_the_rules_are_a_question(tmp_path):
    (path := tmp_path / "deck.csv").write_text(
        "Name,Text,Issues\nAxe,Chop.,Ask Sam first\nBow,Hit.,Far too good\nCap,Hide.\n"
    )
    with pytest.raises(cutsheet.GameError, match="'Issues' could hold private notes"):
        cutsheet.load(path)


def test_sentences_in_nearly_every_row_are_printed(tmp_path):
    (path := tmp_path / "deck.csv").write_text("Name,Text,Quip\nBow,Hit.\n" + "Axe,Chop.,Mind your toes now.\n" * 10)
    assert "quip" in cutsheet.load(path).components["cards"].rows[1].content


@pytest.fixture
def book(tmp_path):
    book = openpyxl.Workbook()
    for row in (
        ["Killer", "Beast", "Text", "Notes"],
        ["canary", "Owl", "Look.", "the canary in a cage.png"],
        ["x", None, None, "y"],
    ):
        book.active.append(row)
    book.active.column_dimensions["A"].hidden = True
    book.save(path := tmp_path / "deck.xlsx")
    return path


def test_nothing_of_them_is_released(tmp_path, book):
    assert run("release", book, "--version", "1.0", "--out", tmp_path / "out").exit_code == 0
    assert run("build", book, "--paper", "a4", "--out", tmp_path / "out").exit_code == 0
    with zipfile.ZipFile(next(tmp_path.glob("out/**/*.zip"))) as archive:
        archive.extractall(tmp_path / "out/unpacked")
    files = list(tmp_path.glob("out/**/*.*"))
    texts = [text for file in files if file.suffix == ".pdf" for text in page_texts(file)]
    texts += [file.read_text("utf-8") for file in files if file.suffix in (".json", ".txt")]
    assert any("Look." in text for text in texts)
    assert not any(word in text.lower() for text in texts for word in ("canary", "killer"))


def test_a_template_that_names_a_hidden_column_gets_it(tmp_path, book):
    game = cutsheet.load(write_game(tmp_path, "components: {c: {kind: card, data: deck.xlsx, front: {text: $killer}}}"))
    assert printed(game).split() == ["canary", "x"]
