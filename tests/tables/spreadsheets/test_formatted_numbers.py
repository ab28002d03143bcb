"""A number that a workbook only formats prints as it is displayed, and counts as its number."""

import json
import zipfile

import openpyxl
import pytest
from openpyxl.styles import Font
from support import face_pdf, page_texts, pieces_of, run, write_game

import cutsheet
from cutsheet.commands.prepare import prepare
from cutsheet.definition.values import as_text
from cutsheet.game.setup.tabletop import set_table

ACCOUNTING = '#,##0;(#,##0);"-"'


def game(folder, numbers, code, data="", more="", header="Price", bold=False):
    book = openpyxl.Workbook()
    book.active.append(["Name", header])
    for row, number in enumerate(numbers, 2):
        book.active.append([f"Card {row - 1}", number])
        book.active.cell(row, 2).number_format = code
        book.active.cell(row, 2).font = Font(bold=bold)
    path = write_game(
        folder / "duel", f"components:\n  cards:\n    kind: card\n    data: {{file: c.xlsx, {data}}}\n{more}"
    )
    book.save(path.with_name("c.xlsx"))
    return path


def cells(path, column="out"):
    return [as_text(row.cells[column]) for row in cutsheet.load(path).components["cards"].rows]


@pytest.mark.parametrize("bold", [False, True])
@pytest.mark.parametrize(
    "number, code, shown",
    [
        (1500, "#,##0", "1,500"),
        (1500, '"$"#,##0', "$1,500"),
        (-2, ACCOUNTING, "(2)"),
        (0, ACCOUNTING, "-"),
        (2.5, '0.0" kg"', "2.5 kg"),
        (0.25, "0%", "25%"),
        (1.5, "# ?/?", "1 1/2"),
        (12000, "0,", "12"),
    ],
)
def test_it_prints_as_displayed_and_adds_as_its_number(tmp_path, number, code, shown, bold):
    path = game(tmp_path, [number], code, 'columns: {out: "$price = ${price * 2}"}', bold=bold)
    assert cells(path) == [f"{shown} = {number * 2:g}"]


@pytest.mark.parametrize(
    "formula, result",
    [
        ("price[1:]", "1,500"),
        ("'Pay ' + price", "Pay $1,500"),
        ("price | replace(',', '.')", "$1.500"),
        ("price.split(',') | first", "$1"),
        ("price | length", "6"),
        ("',' in price", "yes"),
        ("price == '$1,500'", "yes"),
        ("{'$1,500': 'dear'}.get(price)", "dear"),
    ],
)
def test_what_was_done_with_its_text_still_works(tmp_path, formula, result):
    assert cells(game(tmp_path, [1500], '"$"#,##0', f'columns: {{out: "${{{formula}}}"}}')) == [result]


def test_a_date_is_no_number_and_a_rounded_one_counts_as_it_prints(tmp_path):
    assert cells(game(tmp_path, [45000], "yyyy-mm-dd", 'columns: {out: "${price is number}"}')) == ["no"]
    assert cells(game(tmp_path, [2.6], "0", 'columns: {out: "${price + 1}"}')) == ["4"]


def test_it_filters_sorts_and_gives_copies(tmp_path):
    assert cells(game(tmp_path, [500, 1500, 12000], "#,##0", "where: price >= 1000"), "price") == ["1,500", "12,000"]
    assert cells(game(tmp_path, [0.07, 0.25, 0.1], "0%", "where: price > 7% and price < 25%"), "price") == ["10%"]
    more = """  aid:
    kind: card
    data: {rows: "${tables.t | sort(attribute='price')}", columns: {out: "${price + 1}"}}
tables: {t: c.xlsx}
"""
    aid = cutsheet.load(game(tmp_path, [12000, 500, 4000], "#,##0", more=more)).components["aid"]
    assert [row.cells["out"] for row in aid.rows] == [501, 4001, 12001]
    assert cutsheet.load(game(tmp_path, [1200], "#,##0", header="Count")).components["cards"].copies == 1200


@pytest.mark.parametrize("x", ["$town.price", '"${town.price}mm"'])
def test_it_places_a_piece(tmp_path, x):
    more = f"""tables: {{t: c.xlsx}}
setup:
  size: 1500mm x 600mm
  pieces: [{{for: town in tables.t, piece: cards, x: {x}, y: 100, where: price > 1000}}]
"""
    prepared = prepare(game(tmp_path, [1200], "#,##0", more=more))
    assert [stack.center for stack in set_table(prepared.layout, prepared.components).stacks] == [(1200, 100)]


def test_a_percentage_is_still_a_share_of_a_width(tmp_path):
    def front(width):
        more = f"    front: [{{shape: rect, fill: red, width: {width}}}]"
        return face_pdf(pieces_of(game(tmp_path, [0.25], "0%", more=more))[0])

    assert front("$price") == front("25%") != front("50%")


@pytest.mark.parametrize("code", ["#,##0", '"$"#,##0', ACCOUNTING, '0.0" kg"', '#,##0.00\\ "€"'])
def test_stats_count_it(tmp_path, code):
    said = run("stats", game(tmp_path, [500, 1500, 4000], code), "--json", "--where", "price >= 1,000").stdout
    cards = json.loads(said)["components"]["cards"]
    assert (cards["numbers"]["price"]["mean"], cards["matching"]) == (2000, 2)


def test_a_german_ods_file_s_point_marks_thousands(tmp_path):
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    cell = "<table:table-cell {}><text:p>{}</text:p></table:table-cell>".format
    rows = [
        cell("", "name") + cell("", "price"),
        cell("", "A") + cell('office:value-type="float" office:value="1500"', "1.500"),
    ]
    table = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    path = write_game(
        tmp_path / "g", 'components: {cards: {kind: card, data: {file: c.ods, columns: {out: "$price ${price + 1}"}}}}'
    )
    with zipfile.ZipFile(path.with_name("c.ods"), "w") as archive:
        archive.writestr(
            "content.xml", f"<office:document {spaces}><table:table>{table}</table:table></office:document>"
        )
    assert cells(path) == ["1.500 1501"]


def test_it_is_translated_as_text_is(tmp_path):
    columns = """columns: {out: "$price ${price * 2} ${price == '3 gold'}"}"""
    path = game(tmp_path, [3], '0" gold"', columns)
    assert any("'price_fr'" in each.remedy for each in cutsheet.check(cutsheet.load(path, language="fr")).problems)
    book = openpyxl.load_workbook(path.with_name("c.xlsx"))
    book.active["C1"], book.active["C2"] = "Price_fr", 3
    book.active["C2"].number_format = '0" or"'
    book.save(path.with_name("c.xlsx"))
    assert cutsheet.load(path, language="fr").components["cards"].rows[0].cells["out"] == "3 or 6 yes"
    assert "price fr" not in page_texts(face_pdf(pieces_of(path)[0]))[0].lower()
