"""A game's `tables`."""

import random
import unicodedata

import openpyxl
import pytest
from support import pieces_of, write_game

import cutsheet
from cutsheet import GameError
from cutsheet.commands.prepare import prepare
from cutsheet.core.diagnostics import Report
from cutsheet.core.questions import questions_in
from cutsheet.editor.answers import save_answer
from cutsheet.game.linked import linked_files
from cutsheet.game.load import load_game
from cutsheet.layout import face_cache
from cutsheet.layout.face_words import printed_texts
from cutsheet.tables.memory import TableMemory

PLACES = """id,name,name_fr,count,Dev notes
rye,Rye,Seigle,0,spoiler
items,Ely,,3,
Zürich,Zürich,Zurich,x,
count,Hay,Foin,2,
"""
ROUTES = "from,to,toll\nrye,items,2\nrye,items,2\nitems,Zürich,5\n"
FILES = {"places.csv": PLACES, "routes.csv": ROUTES}
TABLES = "tables: {places: places.csv, routes: routes.csv}\n"


def words(game):
    return [" ".join(printed_texts(piece.sides["front"])) for piece in pieces_of(game)]


def showing(folder, formula, tables=TABLES, files=FILES):
    card = f'components:\n  cards:\n    kind: card\n    front: [{{text: "${{{formula}}}", in: safe}}]\n'
    return write_game(folder, tables + card, files)


@pytest.mark.parametrize(
    ("formula", "shown"),
    [
        ("tables.places['rye'].name", "Rye"),
        ("tables.places['RYE'].count", "0"),
        ("tables.places.items.name ~ tables.places.count.name", "ElyHay"),
        (f"tables.places['{unicodedata.normalize('NFD', 'zürich')}'].count", "x"),
        ("tables.places[0].id ~ tables.places[-1].id", "ryecount"),
        ("tables.places[tables.routes[2].to].name", "Zürich"),
        ("tables.routes | length", "3"),
        ("tables.routes | selectattr('from', 'eq', 'rye') | sum('toll')", "4"),
        ("('rye' in tables.places) ~ ('ry' in tables.places)", "TrueFalse"),
        ("tables.places.get('ry', 'nowhere')", "nowhere"),
    ],
)
def test_a_table_is_a_list_and_finds_by_id(tmp_path, formula, shown):
    assert words(showing(tmp_path, formula)) == [shown]


def test_numbers_are_ids_where_the_ids_are_numbers(tmp_path):
    tables = "tables: {levels: [{id: 3, xp: 30}, {id: 01, xp: 10}, {id: 2, xp: 20}]}\n"
    assert words(
        showing(tmp_path, "tables.levels[1].xp ~ tables.levels[1 + 2].xp ~ tables.levels['2'].xp", tables)
    ) == ["103020"]


@pytest.mark.parametrize(
    ("formula", "tables", "said"),
    [
        ("tables.places['rey'].name", TABLES, "did you mean 'rye'"),
        ("tables.palces | length", TABLES, "did you mean 'places'"),
        ("tables.a['x']", "tables: {a: [{id: x}, {id: x}]}\n", "the id 'x' is used"),
        ("tables.a['x'].n", "tables: {a: [{name: X, n: 1}, {name: X, n: 2}]}\n", "fits 2 rows"),
        ("tables.a", "tables: [places.csv]\n", "must be a mapping"),
        ("tables.a", "tables: {a: '${tables.b}', b: [{n: 1}]}\n", "only those above it"),
        ("tables.a", "", "name it under `tables`"),
    ],
)
def test_mistakes_are_named(tmp_path, formula, tables, said):
    problems = cutsheet.check(showing(tmp_path, formula, tables)).problems
    assert said in f"{problems[0].message} {problems[0].remedy}"


def test_a_column_called_tables_keeps_its_meaning(tmp_path):
    game = "components: {cards: {kind: card, data: [{tables: 4}], front: [{text: '${tables + 1}', in: safe}]}}"
    assert words(write_game(tmp_path, game)) == ["5"]


def test_no_row_of_plain_data_is_dropped_or_asked_about(tmp_path):
    chance = random.Random(1)
    for header in ["id,x,y", "from,to,qty", "x,y", "id,name,x,y,count,print?,a,b,c"] * 10:
        columns = header.split(",")
        rows = [[str(chance.choice([0, 1, 2, 30, 200])) for _ in columns] for _ in range(chance.randint(0, 6))]
        if rows:
            rows.append([str(sum(map(int, column))) for column in zip(*rows, strict=True)])
        for number, row in enumerate(rows if columns[0] == "id" else ()):
            row[0] = f"p{number}"
            if "name" in columns:
                row[1:] = ["Town", *row[2:]] if chance.random() < 0.7 else ["", row[2], *[""] * 6]
        text = "\n".join(",".join(row) for row in (columns, *rows)) + "\n"
        game = cutsheet.load(showing(tmp_path, "1", "tables: {a: a.csv}\n", {"a.csv": text}))
        assert [[str(cell) for cell in row.cells.values()] for row in game.tables["a"]] == rows, text


def test_tables_take_the_keys_of_data_and_are_read_everywhere(tmp_path):
    book = openpyxl.Workbook()
    for name, rows in {"Other": [["a"], [1]], "Towns": [["Name", "Size"], ["St Ives", 2], ["Ely", 9]]}.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "map.xlsx")
    game = """
        rules: {least: 1}
        tables:
          towns: {file: map.xlsx, sheet: Towns, where: size > rules.least, columns: {twice: "${size * 2}"}}
          fairs: {for: {town: "${tables.towns}", day: [mon, tue]}}
        constraints: ["tables.fairs | length == 2 * tables.towns | length"]
        components:
          cards:
            kind: card
            count: ${tables.towns['Ely'].twice}
            front: [{text: "${tables.fairs | map(attribute='id') | join(' ')}", in: safe, size: 6pt}]
          rules: {kind: rulebook, source: rules.md}
    """
    path = write_game(tmp_path, game, {"rules.md": "Go to ${tables.towns[-1].name}."})
    assert words(path) == ["st-ives-mon st-ives-tue ely-mon ely-tue"]
    assert pieces_of(path)[0].count == 18
    assert not cutsheet.check(path).problems
    assert words(cutsheet.load(path, overrides={"tables.towns.where": "size > 5"})) == ["ely-mon ely-tue"]


def test_cards_are_made_from_a_tables_rows_in_every_language(tmp_path):
    game = """
        tables: {places: places.csv, routes: routes.csv}
        components:
          tickets:
            kind: card
            data: ${tables.routes}
            front: [{text: "${tables.places[row.from].name} to ${tables.places[to].name}", in: safe}]
          towns:
            kind: card
            data: {rows: "${tables.places}", where: id != 'Zürich', count-column: none}
    """
    path = write_game(tmp_path, game, FILES)
    french = cutsheet.load(path, language="fr")
    assert words(french)[:3] == ["Seigle to Ely", "Seigle to Ely", "Ely to Zurich"]
    assert [piece.name for piece in pieces_of(french)] == [piece.name for piece in pieces_of(path)]
    assert "spoiler" not in " ".join(words(path))
    assert french.components["tickets"].rows[2].sources["toll"].place.row == 4


def test_a_table_node_prints_no_notes(tmp_path):
    game = "components: {cards: {kind: card, front: [{table: [], data: '${tables.places}', in: safe, size: 5pt}]}}"
    (shown,) = words(write_game(tmp_path, TABLES + game, FILES))
    assert "Rye" in shown
    assert "spoiler" not in shown


def test_a_question_is_about_the_table_and_its_answer_is_saved(tmp_path):
    files = {"a.csv": "id,name,x\nrye,Rye,1\nely,Ely,2\nhay,Hay,4\n\nRemember to add the coast.\n"}
    path = showing(tmp_path, "tables.a | length", "tables: {a: a.csv}\n", files)
    (question,) = questions_in(cutsheet.check(path).problems)
    assert "print" not in str(question).lower()
    assert words(cutsheet.load(path, overrides=question.answers[0].overrides)) == ["3"]
    save_answer(path, question, question.answers[0])
    assert words(path) == ["3"]


def test_a_table_is_pulled(tmp_path):
    link = "https://docs.google.com/spreadsheets/d/" + "a" * 44 + "/edit"
    path = showing(tmp_path, "1", f"tables: {{a: {{file: a.csv, url: '{link}'}}}}\n")
    assert [file.path.name for file in linked_files(path, ["a"])] == ["a.csv"]
    assert "pull" in cutsheet.check(path).problems[0].remedy


@pytest.mark.parametrize(
    ("front", "data", "again"),
    [
        ("${tables.places[at].name}", "cards.csv", 1),
        ("$name", "${tables.places}", 1),
        ("$name", '{file: cards.csv, columns: {name: "${tables.places[at].name}"}}', 1),
        ("${(tables.places | selectattr('id', 'eq', at) | first).name}", "cards.csv", 20),
    ],
)
def test_an_edited_cell_is_seen_and_lays_out_only_what_reads_it(tmp_path, monkeypatch, front, data, again):
    files = {
        "places.csv": "id,name\n" + "".join(f"p{n},Town {n}\n" for n in range(20)),
        "cards.csv": "id,at\n" + "".join(f"c{n},p{n}\n" for n in range(20)),
    }
    game = f"tables: {{places: places.csv}}\ncomponents:\n  cards:\n    kind: card\n    data: {data}\n"
    game += f'    front: [{{text: "{front}", in: safe}}]\n'
    path, cache, memory, laid = write_game(tmp_path, game, files), face_cache.LayoutCache(), TableMemory(), []
    prepare(load_game(path, Report(), memory=memory), cache=cache)
    (tmp_path / "places.csv").write_text(files["places.csv"].replace("Town 7", "Rye"))
    real = face_cache.lay_out_face
    monkeypatch.setattr(face_cache, "lay_out_face", lambda *given: laid.append(1) or real(*given))
    pieces = prepare(load_game(path, Report(), memory=TableMemory(memory)), cache=cache).pieces
    assert [printed_texts(piece.sides["front"])[0] for piece in pieces[6:9]] == ["Town 6", "Rye", "Town 8"]
    assert len(laid) == again


def test_a_long_table_can_be_filtered_but_not_multiplied(tmp_path):
    files = {"a.csv": "id,name\n" + "".join(f"p{n},{'Town ' * 40}\n" for n in range(1000))}
    assert words(showing(tmp_path, "tables.a | selectattr('name') | length", "tables: {a: a.csv}\n", files)) == ["1000"]
    with pytest.raises(GameError, match="too large"):
        words(showing(tmp_path, "([tables.a] * 1000) | join", "tables: {a: a.csv}\n", files))


def test_a_row_of_units_is_asked_about(tmp_path):
    path = showing(tmp_path, "1", "tables: {a: a.csv}\n", {"a.csv": "id,x,y\n,mm,mm\nrye,1,2\nely,5,6\n"})
    (question,) = questions_in(cutsheet.check(path).problems)
    assert "more of the header" in question.message
