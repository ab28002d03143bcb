"""Decks that share a file, a game that is only a file, and pieces that are named elsewhere."""

import pytest
from editing import new_id
from support import write_game

import cutsheet
from cutsheet.editor.open_face import OpenFace

DECKS = """\
rules: {max_level: 2}
components:
  dares: {kind: card, data: {file: all.csv, where: "deck == 'dare' and level <= rules.max_level"}}
  wilds: {kind: card, data: {file: all.csv, where: "%s"}}
"""
ALL = "name,deck,level\nSing,dare,1\nHop,dare,2\nSwap,wild,1\nSkip,wild,2\n"
NAMED = """\
components:
  cards: {kind: card, data: cards.csv, front: [{text: $name}]}
  aid: {kind: card, data: aid.csv, front: [{piece: cards/sun, width: 20mm}, {piece: $shows, width: 9mm}]}
  book: {kind: rulebook, source: book.md}
"""
NAMING = {
    "cards.csv": "name,text\nSun,a\nSun Dog,b\nRain,c\n",
    "aid.csv": "name,shows\nOne,cards/sun\nTwo,cards/sun-dog\n",
    "book.md": "# Rules\n\n![](piece:cards/sun){width=9mm} ![](piece:cards/sun-dog){width=9mm} `cards/sun`\n",
}


def cells(row, **texts):
    return [{"row": row, "column": column, "text": text} for column, text in texts.items()]


def new_row(**texts):
    return {"cells": cells(row := new_id(), **texts), "newRows": [row]}


def decks(game):
    return {name: [row.id for row in each.rows] for name, each in cutsheet.load(game).components.items()}


def test_a_new_row_gets_what_can_be_told_and_the_rest_is_asked(editing, tmp_path):
    game = write_game(tmp_path / "g", DECKS % "deck not in ['truth', 'dare']", {"all.csv": ALL})
    with editing(game) as client:
        choices = client.prompt("SetCells", **new_row(name="Dance"))["choices"]
        assert [choice["key"] for choice in choices] == ["level: 1", "level: 2", "other"]
        reply = client.answering(["other"], "SetCells", **new_row(name="Dance"))
        assert reply["note"] == "This row is not in dares yet. Fill in level."
        assert game.with_name("all.csv").read_text() == ALL + "Dance,dare,\n"
        client.edit("SetCells", cells=cells(client.row_ids()[-1], level="1"))
        client.edit("SetCells", **new_row(name="Climb", level="9"))
    assert decks(game) == {"dares": ["sing", "hop", "dance"], "wilds": ["swap", "skip"]}


@pytest.mark.parametrize(("answer", "deck"), [("level: 2", "dares"), ("other", "wilds")])
def test_a_new_row_goes_to_another_deck_only_if_asked(editing, tmp_path, answer, deck):
    game = write_game(tmp_path / "g", DECKS % "deck == 'wild' or not level", {"all.csv": ALL})
    with editing(game) as client:
        client.answering([answer], "SetCells", **new_row(name="Dance"))
    assert [name for name, ids in decks(game).items() if "dance" in ids] == [deck]


def test_another_decks_card_says_so_and_is_not_removed_unasked(editing, tmp_path):
    game = write_game(tmp_path / "g", DECKS % "deck == 'wild'", {"all.csv": ALL + "Old,cut,1\n"})
    with editing(game) as client:
        assert [row["elsewhere"] for row in client.look()["table"]["rows"]] == ["", "", "wilds", "wilds", ""]
        sing, _, swap, _, old = client.row_ids()
        client.edit("RemoveRows", rows=[sing, old])
        assert "1 row from wilds" in client.prompt("RemoveRows", rows=[swap])["text"]
        client.answering(["yes"], "RemoveRows", rows=[swap])
    assert decks(game) == {"dares": ["hop"], "wilds": ["skip"]}


def test_a_row_typed_into_a_bare_file_is_a_card(editing, tmp_path, files):
    rows = "".join(f"Film {letter};Who is {letter}?;He;easy;10\n" for letter in "ABCD")
    (table := tmp_path / "quiz.csv").write_text(f"Name;Frage;Answer;Level;Count\n{rows}Total;;;;40\n")
    before = files()
    with editing(table) as client:
        for name in ("Total Recall", "Total Eclipse"):
            client.edit("SetCells", **new_row(name=name))
            client.edit("SetCells", cells=cells(client.row_ids()[-1], frage="Who?"))
            assert not [problem for problem in client.design()["problems"] if problem["question"]]
        assert decks(table)["cards"][4:] == ["total-recall", "total-eclipse"]
        client.edit("JudgeRows", rows=client.row_ids()[-1:], pieces=False)
        assert decks(table)["cards"][4:] == ["total-recall"]
        client.edit("RenameColumn", column="count", title="Stock", answers={"result": "yes"})
        assert cutsheet.load(table).components["cards"].rows[0].count == 10
        client.undo_all()
    assert files() == before


def test_what_names_a_card_follows_its_new_name(editing, tmp_path, files, monkeypatch):
    game = write_game(tmp_path / "g", NAMED, NAMING)
    before = files()
    with editing(game) as client:
        sun, _, rain = client.row_ids()
        client.edit("SetCells", cells=cells(sun, name="Été"))
        assert game.read_text() == NAMED.replace("cards/sun", "cards/été")
        assert game.with_name("aid.csv").read_text("utf-8-sig") == NAMING["aid.csv"].replace("sun\n", "été\n")
        assert game.with_name("book.md").read_text() == NAMING["book.md"].replace("sun)", "été)")
        client.edit("Undo")
        assert files() == before
        client.edit("SetKeys", layers=[client.layer(0)["id"]], values={"text": "Sol"}, reach="card")
        assert "piece:cards/sol)" in game.with_name("book.md").read_text()
        monkeypatch.delattr(OpenFace, "reload")  # a long table would wait for it
        client.edit("SetCells", cells=cells(rain, name="Snow") + cells(sun, text="z"))


def test_a_name_that_moves_to_another_row_takes_its_uses_along(editing, tmp_path):
    game = write_game(tmp_path / "g", NAMED, NAMING)
    with editing(game) as client:
        sun, dog, rain = client.row_ids()
        resorted = cells(sun, name="Rain") + cells(dog, name="Sun") + cells(rain, name="Sun Dog")
        for change in ({"cells": resorted}, {"cells": cells(dog, name="")}, new_row(name="Sun")):
            client.edit("SetCells", **change)
            assert (game.read_text(), game.with_name("book.md").read_text()) == (NAMED, NAMING["book.md"])
    assert cutsheet.check(game).ok


def test_a_picture_does_not_follow_its_row_to_another_cards_name(editing, tmp_path):
    game = write_game(tmp_path / "g", NAMED, NAMING)
    with editing(game) as client:
        sun, _, rain = client.row_ids()
        client.edit("SetCells", cells=cells(sun, name="Rain") + cells(rain, name="Star"))
        assert game.with_name("book.md").read_text() == NAMING["book.md"]
        assert "cards/sun" in client.call("whole")["view"]["problems"][0]["message"]


def test_a_card_that_is_named_keeps_its_pictures_when_a_namesake_takes_its_id(editing, tmp_path):
    game = write_game(tmp_path / "g", NAMED, NAMING)
    with editing(game) as client:
        client.edit("SetCells", cells=cells(client.row_ids()[2], name="Sun", text="A"))
    assert decks(game)["cards"] == ["sun-2", "sun-dog", "sun"]
    assert "piece: cards/sun-2," in game.read_text()


def test_a_challenge_follows_its_tile(editing, tmp_path):
    text = """\
components:
  ends: {kind: card, data: ends.csv}
  tasks: {kind: card, data: tasks.csv}
playable: {board: ends ends, challenges: tasks, to: $joins}
"""
    game = write_game(
        tmp_path / "g", text, {"ends.csv": "name\nHelm\nCore\n", "tasks.csv": "name,joins\nA,helm core\n"}
    )
    with editing(game) as client:
        client.edit("SetCells", cells=cells(client.row_ids()[0], name="Bridge"))
    assert game.with_name("tasks.csv").read_text() == "name,joins\nA,bridge core\n"


def test_one_bad_cell_is_one_mistake_and_an_unknown_rule_is_called_so(editing, tmp_path):
    front = "[{shape: rect, fill: $tint}, {text: $name, color: $tint}, {text: '${rules.nope}'}]"
    text = f"rules: {{hand: 3}}\ncomponents: {{cards: {{kind: card, data: a.csv, front: {front}}}}}"
    with editing(write_game(tmp_path / "g", text, {"a.csv": "name,tint\nA,snu\n"})) as client:
        colour, rule = client.design()["problems"]
    assert (colour["message"], [spot["column"] for spot in colour["spots"]]) == ("unknown colour 'snu'", ["tint"])
    assert (rule["message"], rule["remedy"]) == ("there is no rule 'nope'", "the rules here are hand")


def test_the_question_on_a_columns_new_name_says_what_would_be_printed(editing, tmp_path):
    game = write_game(tmp_path, "components: {cards: {kind: card, data: a.csv}}", {"a.csv": "name,power\nA,2\nB,3\n"})
    with editing(game) as client:
        text = client.prompt("RenameColumn", column="power", title="Might")["text"].lower()
    assert "for example, 'might" in text and "in place of 'power" in text


def test_a_rule_renamed_in_the_line_that_is_being_typed_keeps_both(editing, tmp_path):
    was = "Take ${rules.goal} blooms, and win with ${rules.goal}.\n"
    game = write_game(tmp_path, "rules: {goal: 6}\ncomponents: {book: {kind: rulebook, source: a.md}}", {"a.md": was})
    with editing(game) as client:
        client.edit("RenameRule", path=["goal"], name="aim")
        note = client.edit("WriteDocument", was=was, text=was.replace("blooms", "red roses") + "More.")["note"]
    assert game.with_name("a.md").read_text() == "Take ${rules.aim} red roses, and win with ${rules.aim}.\nMore."
    assert "program" not in note
