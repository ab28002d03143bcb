import base64
import io

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from support import face_pdf, pieces_of, render, write_game

import cutsheet
from cutsheet.text.fonts import TYPEFACES

WORDS = st.text("abé ,;:#'\"\n-", max_size=8).map(lambda text: f"w{text}w")
CARDS = "components:\n  cards:\n    kind: card  # a deck\n    front: [{text: $name, size: 5pt}]\n    data:"
ROWS = {
    "utf-8-sig": ("rows.csv", 'name,text\r\n"Zoë",one\r\nB,two'),
    "cp1252": ("rows.csv", "Title:\n\nname;text\nZoë; one\nB;two\n"),
    "utf-16": ("rows.tsv", "name\ttext\r\nZoë\tone\r\nB\ttwo\r\n"),
    "utf-8": ("rows.yaml", "# rows\n- {name: 'Zoë', text: one}\n- name: B  # b\n  text: two\n"),
}


def cells(game, component="cards"):
    return [{k: str(v) for k, v in row.cells.items()} for row in cutsheet.load(game).components[component].rows]


def uploaded(name, content):
    return {"name": name, "data": base64.b64encode(content).decode()}


@pytest.mark.parametrize("encoding", ROWS)
def test_after_any_edits_the_game_has_those_values_and_undo_restores_the_bytes(editing, tmp_path, files, encoding):
    name, text = ROWS[encoding]
    game = write_game(tmp_path / "g", f"{CARDS} {name}\n")
    game.with_name(name).write_bytes(text.encode(encoding))
    before = files()

    @settings(max_examples=12)
    @given(st.data())
    def check(data):
        model = cells(game)
        try:
            for step in range(5):
                row, column = data.draw(st.integers(0, len(model) - 1)), data.draw(st.sampled_from(list(model[0])))
                client.look(row=row)
                action, value = data.draw(st.sampled_from(["set", "add", "remove", "column", "key"])), data.draw(WORDS)
                if action == "set":
                    client.edit("set-cells", row=row, column=column, values=[[value]])
                    model[row][column] = value
                elif action == "add":
                    client.edit("add-row")
                    client.edit("set-cells", row=row + 1, column="name", values=[[value]])
                    model.insert(row + 1, model[row] | {"name": value})
                elif action == "remove" and len(model) > 2:
                    client.edit("remove-rows", rows=[row])
                    del model[row]
                elif action == "column":
                    client.edit("add-column", title=f"c{step}")
                    model = [old | {f"c{step}": ""} for old in model]
                else:
                    client.edit("set-value", path=["rules", "motto"], value=value)
                    assert cutsheet.load(game).rules["motto"] == value
                assert cells(game) == model
                assert "Zoë" not in str(model) or "Zoë" in game.with_name(name).read_bytes().decode(encoding)
        finally:
            while client.look()["undo"]:
                client.post("/undo")
        assert files() == before

    with editing(game) as client:
        check()


def test_a_paste_adds_the_rows_that_it_needs(client, game):
    client.edit("set-cells", row=1, column="name", values=[["A", "x;y"], ["B", "z", "red"]])
    assert game.with_name("spells.csv").read_bytes().endswith(b'\r\n"A";"x;y";white;wide.svg\r\n"B";"z";red;\r\n')
    assert "room for 1" in client.refused("set-cells", row=0, column="art", values=[["a", "b"]])


def test_a_character_that_the_encoding_lacks_is_refused(editing, tmp_path):
    game = write_game(tmp_path / "g", f"{CARDS} rows.csv\n")
    game.with_name("rows.csv").write_bytes("name,text\nZoë,a\n".encode("cp1252"))
    with editing(game) as client:
        assert "Windows-1252" in client.refused("set-cells", row=0, column="text", values=[["Ω"]])


@pytest.mark.parametrize(
    ("data", "reason"),
    [("rows.xlsx", "a workbook's formulas"), ("{file: rows.csv, url: 'https://example.com/a.csv'}", "pulled from")],
)
def test_workbooks_and_pulled_sheets_are_read_only(editing, tmp_path, data, reason):
    game = write_game(tmp_path / "g", f"{CARDS} {data}\n", {"rows.csv": "name,text\nA,b\n"})
    book = openpyxl.Workbook()
    for row in (["name", "text"], ["A", "b"]):
        book.active.append(row)
    book.save(game.with_name("rows.xlsx"))
    with editing(game) as client:
        table = client.look()["table"]
        assert (table["rows"][0]["cells"], reason in table["locked"]) == (["A", "b"], True)
        assert reason in client.refused("set-cells", row=0, column="name", values=[["B"]])


def test_framing_moves_the_picture_of_one_row(client, game):
    client.edit("frame", layer="2", focus=[0.9, 0.5], zoom=1.2)
    first, second = (render(face_pdf(piece))[0] for piece in pieces_of(game))
    assert [tuple(page[4 * 35, 4 * 15]) for page in (first, second)] == [(0, 255, 0), (0, 0, 255)]
    assert [(row["focus"], row["zoom"]) for row in cells(game, "spells")] == [("90% 50%", "1.2"), ("", "")]


def test_a_dropped_picture_goes_to_the_rows_cell_and_overwrites_nothing(client, game, tmp_path):
    for color in ("red", "blue"):
        Image.new("RGB", (600, 300), color).save(png := io.BytesIO(), "PNG")
        client.edit("upload", layer="2", key="image", **uploaded("../../My: art.PNG", png.getvalue()))
    assert sorted(path.name for path in (tmp_path / "art").iterdir()) == ["My-art-2.png", "My-art.png"]
    assert [row["art"] for row in cells(game, "spells")] == ["My-art-2.png", "wide.svg"]


def test_a_dropped_font_is_named_and_used(client):
    font = TYPEFACES / "SourceSans3-Italic.ttf"
    design = client.edit("upload", layer="3.1", key="font", **uploaded("Slant.ttf", font.read_bytes()))["design"]
    assert (design["problems"], client.layer("3.1")["values"]["font"]["text"]) == ([], "slant")


@pytest.mark.parametrize("name", ["a.png", "a.svg", "a.ttf", "a.pdf", "a.py", "game.yaml"])
def test_an_upload_that_is_not_what_it_says_is_refused(client, files, name):
    before = files()
    assert name in client.refused("upload", into="", **uploaded(name, b"print('hello')"))
    assert files() == before
