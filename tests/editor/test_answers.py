"""Saved answers: where they go, when they hold, and the pages' buttons."""

import json
import os
import subprocess
from pathlib import Path

import asking
import jsonschema
import openpyxl
import pytest
import yaml
from asking import CARDS, RED, png
from support import require, run, write_game

import cutsheet
from cutsheet.editor.answers import save_answer
from cutsheet.game.locate import locate

WHERE = "components.cards.data.where"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    asking.install(monkeypatch)
    Path("cards.csv").write_text(CARDS)


def question_of(game):
    return next((each for each in cutsheet.check(game).problems if isinstance(each, cutsheet.Question)), None)


def reply(game, index=0):
    question = question_of(game)
    save_answer(locate(game), question, question.answers[index])
    return question.answers[index]


def test_a_saved_answer_builds_what_set_builds_by_either_name():
    given = cutsheet.load("cards.csv", overrides=question_of("cards.csv").answers[0].overrides)
    wanted = {path.name: path.read_bytes() for path in cutsheet.build(given, paper="a4").files}
    reply("cards.csv")
    for name in ("cards.csv", "cards.csv.yaml"):
        built = cutsheet.build(name, paper="a4")
        assert {path.name: path.read_bytes() for path in built.files} == wanted and built.warnings == ()
        assert "As you answered in cards.csv.yaml: Leave them out." in built.summary
        assert cutsheet.mark_printed(name).record.name == "cards.printed.json"
    assert "3 pieces" in (output := run("check", "cards.csv", "--set", f"{WHERE}=true").output)
    assert "answered" not in output


def test_an_answer_holds_for_a_new_edition_only_while_it_is_offered():
    reply("cards.csv")
    Path("cards.csv").write_text(CARDS + "Cap,Wear\n")
    assert cutsheet.check("cards.csv").pieces == 2
    Path("cards.csv").write_text("name,text\nAxe,Chop\nBow,Shoot\n")
    assert "Does that still hold?" in question_of("cards.csv").message
    for answer, pieces in zip(question_of("cards.csv").answers, (1, 2), strict=True):
        assert cutsheet.check(cutsheet.load("cards.csv", overrides=answer.overrides)).pieces == pieces
    reply("cards.csv", 1)
    Path("cards.csv").write_text("name,text\nAxe,Chop\nBow,Shoot\nCap,Wear\n")
    assert cutsheet.check("cards.csv").pieces == 3
    Path("cards.csv").write_text(CARDS.replace("? Bow", "? Axe"))
    assert "Axe" in reply("cards.csv").overrides[WHERE]
    for text in (CARDS, CARDS.replace("? Bow", "? Axe")):
        Path("cards.csv").write_text(text)
        assert cutsheet.check("cards.csv").ok


def test_an_answer_that_changes_nothing_is_dropped():
    reply("cards.csv")
    Path("cards.csv").write_text("name,text\nAxe,Chop\n")
    assert "not used" in (output := run("check", "cards.csv").output) and "1 piece" in output


def printed_columns(game):
    loaded = cutsheet.load(game)
    assert loaded.warnings == ()
    return {name: (each.copies, *each.rows[0].content) for name, each in loaded.components.items()}


@pytest.mark.parametrize(
    ("before", "index", "after", "expected"),
    [
        ("name,qty\nA,2\nB,3\nJumla,5\n", 0, "name,qty\nA,9\nB,3\nJumla,5\n", (12, "name")),
        ("name,qty\nA,2\nB,3\nJumla,5\n", 0, "name,qty\nA,9\n", (9, "name")),
        (
            "name,qty,text\nA,2,X\nB,3,Y\nTotal,9,why\n",
            1,
            "name,qty,text\nA,2,X\nB,3,Y\nTotal,5,why\n",
            (10, "name", "text"),
        ),
        ("name,balance\nA,weak\n", 0, "name,balance\nA,3\n", (1, "name")),
        ("name,amount\nA,2\n", 0, "name,amount\nA,50\n", (50, "name")),
        ("name,amount\nA,2\n", 0, "name,qty\nA,3\n", (3, "name")),
    ],
)
def test_an_answer_holds_as_long_as_what_it_names_is_there(before, index, after, expected):
    Path("cards.csv").write_text(before)
    reply("cards.csv", index)
    Path("cards.csv").write_text(after)
    assert printed_columns("cards.csv") == {"cards": expected}


def save_book(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save("cards.xlsx")


def test_answers_follow_a_workbook_whose_sheets_change(monkeypatch):
    monkeypatch.setattr(asking.load, "with_finished_cards", asking._real)
    heroes, gear = [["name", "text", "balance"], ["Owl", "Look.", "weak"]], [["name", "text"], ["Axe", "Chop."]]
    save_book(Heroes=heroes, Later=[["cost", "count"], [1, 9]], Ideas=gear)
    while question_of("cards.xlsx"):
        reply("cards.xlsx")
    heroes[1][2], deck = 3, (1, "name", "text")
    save_book(Heroes=heroes, Later=gear)
    assert printed_columns("cards.xlsx") == {"cards": deck}
    save_book(Gear=gear, Champions=heroes, Later=gear)
    assert printed_columns("cards.xlsx") == {"gear": deck, "champions": deck}


def test_an_image_stays_left_out_when_another_that_was_is_deleted():
    Path("deck").mkdir()
    for name in "abc":
        Path(f"deck/{name}.png").write_bytes(png(RED, (750, 1050), dpi=(300, 300)))
    answer = cutsheet.core.questions.answer("Leave them out", "cards", {"data.leave-out": "[b.png, c.png]"})
    save_answer(locate("deck"), cutsheet.Question("are these cards?"), answer)
    Path("deck/c.png").unlink()
    assert (found := cutsheet.check("deck")).problems == () and found.pieces == 1


def test_a_header_that_is_added_later_is_asked_about():
    Path("cards.csv").write_text(asking.HEADLESS)
    reply("cards.csv")
    Path("cards.csv").write_text("name\n" + asking.HEADLESS)
    reply("cards.csv", 1)
    assert cutsheet.check("cards.csv").pieces == 5


def test_the_file_is_a_game_that_can_be_extended_and_renamed():
    reply("cards.csv", 1)
    (file := Path("cards.csv.yaml")).write_text(file.read_text() + "title: Arms\ncomponents: {cards: {count: 2}}\n")
    jsonschema.validate(yaml.safe_load(file.read_text()), json.loads(run("schema").stdout))
    assert cutsheet.load("cards.csv").title == "Arms" and cutsheet.check("cards.csv").pieces == 6
    file.rename("arms.yaml")
    assert cutsheet.check("arms.yaml").pieces == 6 and question_of("cards.csv")
    Path("cards.csv").write_text(CARDS.replace("? Bow", "? Axe"))
    reply("arms.yaml")
    assert cutsheet.check("arms.yaml").pieces == 2  # "print them" is offered again, but for other rows


@pytest.mark.parametrize(
    ("old", "new", "line"), [("    set:", "    set: [", 9), ("    set:", "    sit:", 5), (".cards.", ".deck.", 5)]
)
def test_a_mistake_in_the_file_is_told_with_its_line(old, new, line):
    reply("cards.csv")
    (file := Path("cards.csv.yaml")).write_text(file.read_text().replace(old, new))
    checked = run("check", "cards.csv")
    assert checked.exit_code == 1 and any(f"cards.csv.yaml:{at}:" in checked.output for at in (line, line + 1))


def test_a_folder_takes_its_answers_along(monkeypatch):
    Path("deck").mkdir()
    Path("deck/twice.png").write_bytes(png(RED, (750, 1050), dpi=(300, 300)))
    reply("deck")
    monkeypatch.chdir(Path("deck").rename("moved"))
    for name in (".", "cutsheet-answers.yaml"):
        assert (found := cutsheet.check(name)).problems == () and found.pieces == 2
        assert cutsheet.load(name).name == "moved"
    Path("cutsheet-answers.yaml").rename("game.yaml")
    assert (found := cutsheet.check(".")).problems == () and found.pieces == 2


def test_an_earlier_revision_gets_the_answers_of_today():
    git = [require("git"), "-c", "user.name=A", "-c", "user.email=a@example.com"]
    for words in (["init", "-q"], ["add", "."], ["commit", "-qm", "First"]):
        subprocess.run([*git, *words], check=True, env=os.environ | {"GIT_CONFIG_GLOBAL": os.devnull})
    Path("cards.csv").write_text(CARDS + "Cap,Wear\n")
    reply("cards.csv")
    assert [change.id for change in cutsheet.diff("cards.csv", "HEAD").listed] == ["cap"]
    Path("cards.csv").write_text("name\nAxe\n")
    refused = run("diff", "cards.csv", "--since", "HEAD")
    assert (
        refused.exit_code == 1 and "in revision HEAD, are the rows" in refused.output and "--set" not in refused.output
    )


OTHER = "  other: &other {kind: card, data: &rows {file: clean.csv}}\n"


@pytest.mark.parametrize(
    ("cards", "changed"),
    [
        ("\n    kind: card\n    data: cards.csv  # mine", "game.yaml"),
        ("\n    kind: card\n    data:  # mine\n      file: cards.csv", "game.yaml"),
        (" {<<: *other, data: {<<: *rows, file: cards.csv}}  # mine", "game.yaml"),
        (" part.yaml  # mine", "part.yaml"),
    ],
)
def test_a_yaml_game_gets_the_key(tmp_path, cards, changed):
    files = {"clean.csv": "name\nBow\n", "part.yaml": "kind: card\r\ndata: cards.csv\r\n"}
    game = write_game(tmp_path, f"components:\n{OTHER}  cards:{cards}\n", files)
    before = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    reply(game)
    assert [path.name for path in tmp_path.iterdir() if path.read_bytes() != before[path.name]] == [changed]
    assert "# mine" in game.read_text() and (found := cutsheet.check(game)).ok and found.pieces == 2


def test_a_real_readers_answer_is_saved_as_it_is_set(tmp_path):
    game = write_game(
        tmp_path / "g", "components: {cards: {kind: card, data: rows.csv}}", {"rows.csv": asking.HEADLESS}
    )
    for path in (game, game.with_name("rows.csv")):
        before = game.read_bytes()
        for index, answer in enumerate(question_of(path).answers):
            given = cutsheet.check(cutsheet.load(path, overrides=answer.overrides))
            reply(path, index)
            assert cutsheet.check(path) == given
            game.write_bytes(before)
            game.with_name("rows.csv.yaml").unlink(missing_ok=True)


def test_a_key_is_not_added_where_it_would_reach_another_component(tmp_path):
    text = "components:\n  cards: {kind: card, data: &d {file: cards.csv}}\n"
    text += "  b: {kind: card, data: {<<: *d, file: b.csv}}\n"
    game = write_game(tmp_path, text, {"b.csv": "name\nBow\n"})
    with pytest.raises(cutsheet.GameError, match="another component shares"):
        reply(game)
    assert game.read_text() == text
