"""Edits of rows and columns, in files as people and spreadsheets save them."""

import random

import openpyxl
import pytest
from editing import new_id
from support import write_game

import cutsheet
from cutsheet.editor.splice import yaml_text

CARDS = "components:\n  cards:\n    kind: card  # a deck\n    front: [{text: $name, size: 5pt}]\n    data:"
PLAIN = "components:\n  cards:\n    kind: card\n    data:"
DIALECTS = {
    "excel": ("rows.csv", 'name,text,cost\r\n"Zoë",one,1\r\nB,two,2', "utf-8-sig"),
    "excel in Europe": ("rows.csv", "Title:;;\r\n;;\r\nname;text;cost\r\nZoë; one;1\r\nB;two;2\r\n", "cp1252"),
    "excel with spare cells": ("rows.csv", "sep=;\r\nname;text;cost;;\r\nZoë;one;1;;\r\nB;two;2;;\r\n", "utf-8"),
    "unicode text": ("rows.tsv", "name\ttext\tcost\r\nZoë\tone\t1\r\nB\ttwo\t2\r\n", "utf-16"),
    "libreoffice": ("rows.csv", '"name","text","cost"\n"Zoë","one",1\n"B","two",2\n', "utf-8"),
    "old mac": ("rows.csv", "name,text,cost\rZoë,one,1\rB,two,2\r", "utf-8"),
    "yaml": (
        "rows.yaml",
        "# rows\r\n- {name: 'Zoë', text: one, cost: 1}\r\n# b\r\n- name: B  # b\r\n  text: two\r\n  cost: 2\r\n",
        "utf-8",
    ),
    "json": ("rows.json", '[\n {"name": "Zoë", "text": "one", "cost": 1},\n {"name": "B", "cost": 2}\n]\n', "utf-8"),
}
TEXTS = ["", "", "Total", "name", "text", "3", "12", "A, b; c", 'Say "é"', "Two\nlines.", "--- X ---", "#1: it's", "OX"]


@pytest.fixture
def opening(editing, tmp_path):
    def opening(data, files=(), head=CARDS):
        game = write_game(tmp_path / "g", f"{head} {data}\n")
        for name, content in dict(files).items():
            game.with_name(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return game, editing(game)

    return opening


def pieces(game, component="cards"):
    return [[str(cell) for cell in row.cells.values()] for row in cutsheet.load(game).components[component].rows]


def shown(client):
    return [row["cells"] for row in client.look()["table"]["rows"]]


def notes(client):
    return [row["note"] for row in client.look()["table"]["rows"]]


def put(client, row, **texts):
    cells = [{"row": row, "column": column, "text": text} for column, text in texts.items()]
    return client.edit("SetCells", cells=cells, newRows=[] if row in client.row_ids() else [row])


def random_edit(chance, client, model, columns):
    """Makes one edit, and gives the rows that it should leave."""
    ids = list(model)
    some = sorted(chance.sample(ids, chance.randint(1, min(len(ids), 7))), key=ids.index)
    new = [new_id() for _ in some]
    match chance.choice(["set", "set", "paste", "add", "copy", "remove", "move", "order", "column", "drop"]):
        case "set" | "paste" as kind:
            new = [new_id() for _ in range(chance.choice([1, 6]))] if kind == "paste" else []
            model |= {row: {} for row in new}
            cells = [{"row": r, "column": c, "text": chance.choice(TEXTS)} for r in some + new for c in columns]
            cells = chance.sample(cells, chance.randint(1, len(cells)))
            client.edit("SetCells", cells=cells, newRows=new)
            for cell in cells:
                model[cell["row"]][cell["column"]] = cell["text"]
        case "add":
            client.edit("AddRows", new=new, beside=some[0], side="above")
            ids[ids.index(some[0]) : ids.index(some[0])] = new
            return {row: model.get(row, {}) for row in ids}
        case "copy":
            client.edit("DuplicateRows", rows=some, new=new)
            names = {row["id"]: row["cells"][0] for row in client.look()["table"]["rows"]}
            model |= {copy: model[row] | {"name": names[copy]} for row, copy in zip(some, new, strict=True)}
            ids[ids.index(some[-1]) + 1 : ids.index(some[-1]) + 1] = new
            return {row: model[row] for row in ids}
        case "remove" if len(some) < len(ids):
            client.edit("RemoveRows", rows=some)
            return {row: model[row] for row in ids if row not in some}
        case "move":
            client.edit("MoveRows", rows=some[:1], by=1)
            ids.insert(ids.index(some[0]) + 1, ids.pop(ids.index(some[0])))
            return {row: model[row] for row in ids}
        case "order":
            client.edit("OrderRows", rows=(ids := chance.sample(ids, len(ids))))
            return {row: model[row] for row in ids}
        case "column":
            client.edit("AddColumn", title=(title := f"c{new[0]}"))
            columns.append(title)
        case "drop" if len(columns) > 2:
            client.edit("RemoveColumn", column=columns.pop(chance.randrange(1, len(columns))))
    return model


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("dialect", DIALECTS)
def test_after_any_edits_the_game_has_those_rows_and_undo_restores_the_bytes(opening, files, dialect, seed):
    name, text, encoding = DIALECTS[dialect]
    game, serving = opening(name, {name: text.encode(encoding)})
    before, chance, columns = files(), random.Random(f"{dialect} {seed}"), ["name", "text", "cost"]
    with serving as client:
        model = {row["id"]: dict(zip(columns, row["cells"], strict=True)) for row in client.look()["table"]["rows"]}
        for _ in range(14):
            model = random_edit(chance, client, model, columns)
            table = client.look()["table"]
            wanted = [[cells.get(column, "") for column in columns] for cells in model.values()]
            order = [[column["name"] for column in table["columns"]].index(column) for column in columns]
            assert [row["id"] for row in table["rows"]] == list(model)
            assert [[row["cells"][at] for at in order] for row in table["rows"]] == wanted
            if printed := [cells for cells in wanted if any(cells) or not table["judged"]]:
                rows = cutsheet.load(game).components["cards"].rows
                assert [[str(row.cells[column]) for column in columns] for row in rows] == printed
        client.undo_all()
    assert files() == before


def test_a_cleared_row_keeps_its_place_and_a_cleared_table_its_columns(opening, files):
    _, serving = opening("rows.csv", {"rows.csv": "name,text\nA,a\nB,b\nC,c"})
    before = files()
    with serving as client:
        ids = client.row_ids()
        put(client, ids[1], name="", text="")
        assert (client.row_ids(), notes(client)) == (ids, ["", "This row is empty, so it is no card.", ""])
        for row in ids:
            put(client, row, name="", text="")
        assert (client.row_ids(), shown(client)) == (ids, [["", ""]] * 3)
        for row, letter in zip(ids, "abc", strict=True):
            put(client, row, name=letter.upper(), text=letter)
    assert files() == before


@pytest.mark.parametrize("cells", [("Total", "", "5"), ("name", "text", "cost"), ("SPELLS", "", ""), ("", "", "1")])
def test_a_typed_row_is_a_piece_whatever_it_looks_like(opening, cells):
    game, serving = opening("rows.csv", {"rows.csv": "name,text,cost\nA,Draw one.,2\nB,Draw two.,3\n"}, PLAIN)
    written = game.read_bytes()
    with serving as client:
        put(client, row := new_id(), **dict(zip(("name", "text", "cost"), cells, strict=True)))
        assert (pieces(game)[-1], client.look()["table"]["locked"]) == (list(cells), "")
        put(client, row, name="Hex", text="Draw none.", cost="1")
    assert game.read_bytes() == written


def test_a_total_is_shown_and_stays_a_total_until_the_user_says_otherwise(opening):
    game, serving = opening("rows.csv", {"rows.csv": "name,text,count\nA,Draw one.,2\nB,Draw two.,3\nTotal,,5\n"})
    with serving as client:
        first, _, total = client.row_ids()
        assert "read as a total" in notes(client)[2]
        put(client, first, count="9")
        put(client, new_id(), name="C", text="Draw three.", count="0")
        assert [cells[0] for cells in pieces(game)] == ["A", "B", "C"]
        assert "0 copies" in notes(client)[3]
        client.answering(["other"], "SetCells", cells=[{"row": total, "column": "name", "text": "Lot"}])
        assert len(pieces(game)) == 3
        client.edit("JudgeRows", rows=[total], pieces=True)
        client.edit("JudgeRows", rows=[first], pieces=False)
        assert [cells[0] for cells in pieces(game)] == ["B", "Lot", "C"]


@pytest.mark.parametrize(
    "data", ["file: rows.csv", "rows: [{name: A, type: spell, notes: mine}, {name: B, type: item}]"]
)
def test_a_row_that_is_added_under_a_filter_stays_in_the_component(opening, data):
    rows = "name,type,notes\nA,spell,mine\nB,item,\n"
    game, serving = opening(f"{{{data}, where: \"type == 'spell'\"}}", {"rows.csv": rows})
    with serving as client:
        put(client, new_id(), name="C")
        put(client, new_id(), name="D", type="item")
        assert pieces(game) == [["A", "spell", "mine"], ["C", "spell", ""]]
        assert ["only the rows where type == 'spell'" in note for note in notes(client)] == [False, True] * 2


@pytest.mark.parametrize("data", ["rows.csv", "[{name: A, count: 9999}]"])
def test_the_table_stays_when_a_cell_stops_the_component_from_loading(opening, data):
    game, serving = opening(f"{data}\n    count: 2", {"rows.csv": "name,count\nA,9999\n"})
    with serving as client:
        assert (shown(client), client.look()["face"]) == ([["A", "9999"]], None)
        put(client, client.row_ids()[0], count="3")
    assert pieces(game) == [["A", "3"]]


def test_rows_that_are_made_from_one_change_and_go_together(opening):
    game, serving = opening("{rows: [{name: A}, {name: B}], for: {suit: [x, y]}}")
    with serving as client:
        assert shown(client) == [["A", "x"], ["A", "y"], ["B", "x"], ["B", "y"]]
        assert "2 cards" in put(client, client.row_ids()[1], name="C")["note"]
        assert "filled from a list" in client.refused(
            "SetCells", cells=[{"row": client.row_ids()[0], "column": "suit", "text": "z"}]
        )
        client.answering(["all"], "RemoveRows", rows=client.row_ids()[3:])
    assert pieces(game) == [["C", "x"], ["C", "y"]]


@pytest.mark.parametrize(
    ("keys", "count"), [("kind: card", 1), ("kind: die", 6), ("kind: card, data: {for: {n: 1..2}}", 2)]
)
def test_a_component_without_rows_gets_some_that_keep_their_identity(opening, keys, count):
    game, serving = opening(f"{{{keys}, front: [{{text: a}}]}}", head="components:\n  cards:")
    with serving as client:
        ids = client.row_ids()
        client.edit("AddColumn", title="Short name")
        put(client, ids[0], short_name="A")
        assert (client.row_ids(), len(ids), pieces(game)[0][0]) == (ids, count, "A")


def test_removing_the_copies_or_a_column_that_only_the_back_uses_asks_first(opening):
    game, serving = opening("rows.csv\n    back: [{text: $era}]", {"rows.csv": "name,era,count,x\nA,Old,2,y\n"})
    with serving as client:
        assert "number of copies" in client.prompt("RemoveColumn", column="count")["text"]
        assert "back" in client.prompt("RemoveColumn", column="era")["text"]
        client.edit("RemoveColumn", column="x")
        client.answering(["yes"], "RemoveColumn", column="count")
    assert pieces(game) == [["A", "Old"]]


def test_a_long_paste_into_yaml_reads_the_file_only_a_few_times_and_keeps_its_comments(opening, monkeypatch):
    game, serving = opening("\n      # first\n      - {name: A, text: a}  # remark\n      # second\n      - name: B")
    read, read_written = [], yaml_text.read_written
    monkeypatch.setattr(
        yaml_text, "read_written", lambda text, path: read.append(len(text)) or read_written(text, path)
    )
    with serving as client:
        new = [new_id() for _ in range(100)]
        rows = [*client.row_ids(), *new]
        client.edit("SetCells", cells=[{"row": row, "column": "text", "text": "x"} for row in rows], newRows=new)
        client.edit("SetCells", cells=[{"row": row, "column": "name", "text": f"n{row}"} for row in rows])
        assert client.row_ids() == rows
    assert pieces(game) == [[f"n{row}", "x"] for row in rows]
    assert sum(read) < 20 * len(game.read_text())
    assert f"# first\n      - {{name: n{rows[0]}, text: x}}  # remark\n      # second\n" in game.read_text()


def test_accents_in_a_plain_file_are_saved_so_that_excel_reads_them(opening):
    game, serving = opening("rows.csv", {"rows.csv": "name,text\r\nA,a\r\n"})
    with serving as client:
        put(client, client.row_ids()[0], text="Café")
    assert game.with_name("rows.csv").read_bytes() == "name,text\r\nA,Café\r\n".encode("utf-8-sig")


@pytest.mark.parametrize("text", ["→", "Ã©"])
@pytest.mark.parametrize(
    ("name", "rows", "encoding"),
    [("rows.csv", "name,text\nZoë,{}\n", "utf-8-sig"), ("rows.yaml", "- name: Zoë\n  text: {}\n", "utf-8")],
)
def test_what_windows_1252_cannot_hold_is_saved_after_an_offer(opening, files, name, rows, encoding, text):
    game, serving = opening(name, {name: rows.format("a").encode("cp1252")})
    before = files()
    with serving as client:
        cells = [{"row": client.row_ids()[0], "column": "text", "text": text}]
        assert "Windows-1252" in client.prompt("SetCells", cells=cells)["text"] and files() == before
        client.answering(["utf-8"], "SetCells", cells=cells)
        assert game.with_name(name).read_bytes() == rows.format(text).encode(encoding)
        client.undo_all()
    assert files() == before


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ("rows.xlsx", "a workbook's formulas"),
        ("{file: rows.csv, url: 'https://example.com/a.csv'}", "pulled from"),
        ("two.csv", "several tables"),
        ("{file: two.csv, where: \"name == 'A'\"}", "several tables"),
    ],
)
def test_workbooks_pulled_sheets_and_files_of_several_tables_are_read_only(opening, data, reason):
    two = "name,text\nA,b\n\nname,text,cost\nC,d,1\n"
    game, serving = opening(data, {"rows.csv": "name,text\nA,b\n", "two.csv": two})
    book = openpyxl.Workbook()
    for row in (["name", "text"], ["A", "b"]):
        book.active.append(row)
    book.save(game.with_name("rows.xlsx"))
    with serving as client:
        assert (shown(client)[0][:2], reason in client.look()["table"]["locked"]) == (["A", "b"], True)
        assert reason in client.refused("RemoveRows", rows=client.row_ids()[:1])


def test_a_numbered_copy_opens_at_its_row(opening):
    _, serving = opening("rows.csv\n    number-copies: true", {"rows.csv": "name,count\nSpark,3\nFlood,3\n"})
    with serving as client:
        place = client.look(component="cards", piece="flood-copy-3")["place"]
        assert (shown(client), place["row"]) == ([["Spark", "3"], ["Flood", "3"]], client.row_ids()[1])


def test_a_header_stays_the_header_under_a_name_that_could_be_a_piece(opening):
    game, serving = opening("rows.csv", {"rows.csv": "name\nAnt\nBee\n"})
    with serving as client:
        client.edit("RenameColumn", column="name", title="Beast")
        client.edit("RenameColumn", column="beast", title="Animal")
    assert pieces(game) == [["Ant"], ["Bee"]]


def test_a_problem_gives_the_number_that_its_row_has_in_the_table(opening):
    _, serving = opening("rows.csv", {"rows.csv": "name,count\nAnt,1\n,\nBee,lots\n"})
    with serving as client:
        (spot,) = client.design()["problems"][0]["spots"]
        assert (spot["row"], spot["number"], spot["column"]) == (client.row_ids()[2], 3, "count")
