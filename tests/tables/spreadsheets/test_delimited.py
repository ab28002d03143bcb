import csv
import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cutsheet import GameError

HEADER = ["name", "count", "text"]
BODY = [["Café", "3", "Deal 2, then draw; or don't."], ["007", "1", 'Say "a < b"\nand go'], ["No", "2", "1,5"]]
CLEAN = [dict(zip(HEADER, row, strict=True)) for row in BODY]


def saved(rows=(HEADER, *BODY), separator=",", ending="\n", **options):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator="\r\n", **options).writerows(rows)
    return out.getvalue().replace("\r\n", "\n").replace("\n", ending)


FORMS = {
    **{name: saved().encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")},
    "semicolons": saved(separator=";"),
    "tabs in UTF-16": saved(separator="\t", ending="\r\n").encode("utf-16"),
    "bars": saved(separator="|"),
    "old Mac line ends": saved(ending="\r"),
    "all quoted": saved(quoting=csv.QUOTE_ALL),
    "sep line": "sep=^\r\n" + saved(separator="^"),
    "mark and sep line": "\ufeffsep=;\n" + saved(separator=";"),
    "title": "My game\n" + saved(),
    "padded titles": saved([["My game", "", ""], ["Version 2", "", ""], ["", "", ""], HEADER, *BODY]),
    "title with commas": "Dragons, trolls, elves, and more\n\n" + saved(separator=";"),
    "labels above": saved([["Title:", "My game"], ["Name:", "Draft"], HEADER, *BODY]),
    "group headers": saved([["Basics", "", "Rules"], HEADER, *BODY]),
    "blank rows and columns": saved([[], *(["", r[0], "", *r[1:], ""] for r in (HEADER, *BODY)), [""] * 6, [" "]]),
    "repeated header": saved([HEADER, BODY[0], HEADER, *BODY[1:]]),
    "padding": saved([[f" {cell}\u00a0" for cell in row] for row in (HEADER, *BODY)]),
    "row numbers": saved([[index - 1 if index else "", *row] for index, row in enumerate((HEADER, *BODY))]),
    "designer's column": saved([[*HEADER, "// notes"], *([*row, "#REF!"] for row in BODY), ["", "", "", "to do"]]),
    "kept as text": saved().replace("007", '="007"'),
    "decomposed accents": saved().replace("é", "e\u0301"),
    "code fence": f"```csv\n{saved()}```\n",
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_rows_of_a_clean_file(read, form):
    table = read(FORMS[form])
    assert (table.rows, table.warnings) == (CLEAN, "")


def test_headers_in_another_language_are_found_below_a_title(read):
    assert read("Mein Spiel;;\nKarte;Anzahl;Wirkung\nDrache;2;Feuer, Rauch\n").rows == [
        {"Karte": "Drache", "Anzahl": "2", "Wirkung": "Feuer, Rauch"}
    ]


def test_a_sparse_table_keeps_its_header(read):
    table = read("name,,\nA,left,right\nB,up,down\n", **{"skip-columns": ["column_2", "column_3"]})
    assert table.rows == [{"name": "A"}, {"name": "B"}]


def test_commas_in_a_list_of_one_column_are_text(read):
    table = read('text\nDraw, then discard\n"Run," she said\ntext\n')
    assert [row["text"] for row in table.rows] == ["Draw, then discard", '"Run," she said', "text"]


def test_a_list_of_one_column_may_have_a_title(read):
    assert read("Party words\n\nword\nApple\nPear\n").rows == [{"word": "Apple"}, {"word": "Pear"}]


def test_tabs_without_quoting_keep_their_quotes(read):
    assert read('name\ttext\nBard\t"Run," she said\n', "a.tsv").rows[0]["text"] == '"Run," she said'


def test_rows_know_the_line_that_they_start_on(read):
    assert read("sep=,\nMy game\n\n" + saved()).lines == [5, 6, 8]


@pytest.mark.parametrize("last", ["Total,6,", ",6,"])
def test_a_row_of_totals_is_left_out(read, last):
    table = read(saved() + last)
    assert (table.rows, table.warnings) == (CLEAN, "")


@pytest.mark.parametrize("last", ["Total,5,Win.", "Dragon,4,"])
def test_a_card_is_not_taken_for_totals(read, last):
    assert len(read(saved() + last).rows) == 4


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("name,text\nA,a\nB,Draw, then discard\n", "cards.csv:3: error: this row has 3 cells, and the header has 2"),
        ('name,text\nA,"open\nB,b\n', "cards.csv:2: error: a quote opens in this row and never closes"),
        ('name,text\nA,"Run" she said\n', "cards.csv:2: error: a quote opens in this row and closes before"),
        ("name,cost\nA,#DIV/0!\n", "cards.csv:2: error: the cell in column B shows the error #DIV/0!"),
        ("<!DOCTYPE html><title>Sign in</title>", "a web page"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old Excel file"),
        (" \n,,\n", "this file is empty"),
        ("name,text\nA," + "a" * 200_000, "cards.csv:2: error: a cell here is longer than"),
        ("name\n" + "a\n" * 30_000, "cards.csv:20021: error: this file has more than 20,000 rows"),
        ("name\n" + "a\n" * 20_001, "20,001 rows of 1 column are too many"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_cannot_be_read_names_its_cause(read, content, message):
    with pytest.raises(GameError) as failure:
        read(content)
    assert message in str(failure.value)


def test_a_csv_file_has_no_sheets(read):
    with pytest.raises(GameError, match="not a workbook"):
        read(saved(), sheet="Spells")


CELL = st.text(',;\t|"\n ab1é<', max_size=8).map(lambda text: f"x{text}x")
SHARED_FOLDER = settings(max_examples=150, suppress_health_check=list(HealthCheck))


@SHARED_FOLDER
@given(body=st.lists(st.lists(CELL, min_size=3, max_size=3), min_size=1, max_size=5), separator=st.sampled_from(",;\t"))
def test_any_cells_come_back_as_they_were_saved(read, body, separator):
    assert [list(row.values()) for row in read(saved([HEADER, *body], separator)).rows] == body


@SHARED_FOLDER
@given(
    content=st.binary(max_size=40) | st.lists(st.sampled_from([*',;\t"\n\r a1', "name", "sep=", "Total"])).map("".join)
)
def test_any_file_gives_rows_or_a_located_error(read, content):
    try:
        table = read(content)
    except GameError as failure:
        assert all(problem.pos and problem.remedy for problem in failure.problems)
    else:
        assert all(any(row.values()) for row in table.rows)
