import datetime
import io
import re
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Color, Font, PatternFill
from openpyxl.utils.datetime import CALENDAR_MAC_1904, CALENDAR_WINDOWS_1900
from PIL import Image
from support import face_pdf, pieces_of, render, write_game

import cutsheet
from cutsheet import GameError
from cutsheet.tables.spreadsheets.formats import display
from cutsheet.text.styled import PLAIN


def xlsx(sheets, change=lambda book: None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    change(book)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def zipped(parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return out.getvalue()


def edited(data, old, new):
    """The workbook with XML as another program would write it."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    parts = {name: archive.read(name).decode() for name in archive.namelist()}
    assert any(old in part for part in parts.values())
    return zipped({name: part.replace(old, new) for name, part in parts.items()})


def ods(*rows, before="", prologue=""):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "style", "drawing", "xsl-fo-compatible")
    )
    body = "".join(
        row if row.startswith("<table:table-row") else f"<table:table-row>{row}</table:table-row>" for row in rows
    )
    table = f'{before}<table:table table:name="Deck">{body}</table:table>'
    return zipped({"content.xml": f"{prologue}<office:document-content {spaces}>{table}</office:document-content>"})


def cell(text="", attributes=""):
    return f"<table:table-cell {attributes}>{text and f'<text:p>{text}</text:p>'}</table:table-cell>"


HEAD = cell("name") + cell("text")
TWO = [["name", "cost"], ["A", 1]]

DISPLAYED = [
    (7, "General", "7"),
    (0.1 + 0.2, "General", "0.3"),
    (1 / 3, "General", "0.3333333333"),
    (123456789012, "General", "123456789012"),
    (7, "000", "007"),
    (1.1, "0.00", "1.10"),
    (2.675, "0.00", "2.68"),
    (0.5, "0", "1"),
    (-0.001, "0.0", "0.0"),
    (0.5, "#.##", ".5"),
    (-1234567.891, "#,##0.00", "-1,234,567.89"),
    (1234.567, '0.0,"k"', "1.2k"),
    (0.125, "0.0%", "12.5%"),
    (2, "+0;-0;0", "+2"),
    (-3, '+0;−0;"–"', "−3"),
    (0, '+0;−0;"–"', "–"),
    (-3, "#,##0;[Red](#,##0)", "(3)"),
    (-3, "0;;", ""),
    (1, '[=1]0" point";0" points"', "1 point"),
    (7, '[=1]0" point";0" points"', "7 points"),
    (7, '"Level "0', "Level 7"),
    (7, "[$€-407]#,##0.00", "€7.00"),
    (1235, "00-00", "12-35"),
    (999.999, "0.00E+00", "1.00E+03"),
    (2.5, "# ?/?", "2 1/2"),
    (0.5, "# ?/4", "2/4"),
    (45000.75, "d mmmm yyyy", "15 March 2023"),
    (45000.75, "ddd, mmm d h:mm AM/PM", "Wed, Mar 15 6:00 PM"),
    (90 / 86400, "m:ss", "1:30"),
    (1.5, "[h]:mm", "36:00"),
    ("abc", '"x"@', "xabc"),
    ("007", "0.00", "007"),
]


def test_cells_read_as_they_are_displayed(read):
    def formats(book):
        for row, (_, code, _) in enumerate(DISPLAYED, 2):
            book.active.cell(row, 2).number_format = code

    table = read(
        xlsx({"Deck": [["name", "value"], *([code, value] for value, code, _ in DISPLAYED)]}, formats),
        "a.xlsx",
        totals="no",
        keep=["0;;"],
    )
    assert [(row["name"], row["value"]) for row in table.rows] == [(code, shown) for _, code, shown in DISPLAYED]


@pytest.mark.parametrize("epoch", [CALENDAR_WINDOWS_1900, CALENDAR_MAC_1904])
def test_built_in_formats_and_both_calendars(read, epoch):
    def formats(book):
        book.epoch = epoch
        book.active["A2"].number_format = "mm-dd-yy"
        book.active["B2"].number_format = openpyxl.styles.numbers.BUILTIN_FORMATS[44]

    rows = [["name", "cost", "text"], [datetime.date(2024, 3, 1), 3.5, True]]
    assert read(xlsx({"Deck": rows}, formats), "a.xlsx").rows == [
        {"name": "2024-03-01", "cost": "$3.50", "text": "TRUE"}
    ]


CODES = st.lists(st.sampled_from([*'0#?.,%/;@"\\_* ymdhs4', "E+", "[h]", "[<1]", "[", "General", "AM/PM"])).map("".join)


@given(value=st.floats() | st.integers() | st.text(max_size=3), code=CODES)
def test_any_format_gives_text(value, code):
    assert isinstance(display(value, code, CALENDAR_WINDOWS_1900), str)


FORMULA = xlsx({"Deck": [["name", "cost"], ["A", "=1+2"]]})


def test_a_formula_gives_its_saved_result(read):
    assert read(edited(FORMULA, "<v />", "<v>3</v>"), "a.xlsx").rows == [{"name": "A", "cost": "3"}]
    assert read(edited(FORMULA, '<c r="B2">', '<c r="B2" t="str">'), "a.xlsx").rows == [{"name": "A", "cost": ""}]


def test_a_merged_cell_holds_for_each_row_beside_it(read):
    def merge(book):
        for area in ("A1:C1", "A2:A3", "B2:C2", "A4:A6"):
            book.active.merge_cells(area)

    rows = [["My game"], ["type", "Details"], [None, "name", "cost"], ["Spell", "Fire", 1], [None, "Ice", 2], []]
    table = read(xlsx({"Deck": rows}, merge), "a.xlsx")
    assert table.rows == [{"type": "Spell", "name": "Fire", "cost": "1"}, {"type": "Spell", "name": "Ice", "cost": "2"}]
    assert table.lines == [4, 5]


def test_hidden_rows_and_columns_can_be_kept_or_skipped(read):
    def hide(book):
        book.active.column_dimensions.group("B", "C", hidden=True)
        book.active.row_dimensions.group(3, hidden=True)

    book = xlsx({"Deck": [["name", "cost", "memo", "text"], ["A", 1, "weak", "a"], ["B", 2, "", "b"]]}, hide)
    with pytest.raises(GameError, match=r"a.xlsx:3: question: the row 'B, b' of the sheet 'Deck' could be hidden"):
        read(book, "a.xlsx")
    shown = read(book, "a.xlsx", **{"hidden-rows": "print"})
    assert (len(shown.rows), shown.private) == (2, {"cost", "memo"})
    kept, skipped = (read(book, "a.xlsx", hidden=choice) for choice in ("print", "skip"))
    assert (len(kept.rows), len(kept.rows[0]), kept.warnings) == (2, 4, "")
    assert (skipped.rows, skipped.warnings) == ([{"name": "A", "text": "a"}], "")


def test_a_hidden_ods_column_is_private(read):
    columns = '<table:table-column/><table:table-column table:visibility="collapse"/>'
    book = edited(ods(HEAD, cell("A") + cell("a")), 'name="Deck">', f'name="Deck">{columns}')
    assert read(book, "a.ods").private == {"text"}


def with_picture(at):
    def change(book):
        Image.new("RGB", (4, 4)).save(png := io.BytesIO(), "PNG")
        book.active.add_image(openpyxl.drawing.image.Image(png), at)

    return xlsx({"Deck": [["Woods"], [], ["name", "art", "// sketch"], ["A"]]}, change)


@pytest.mark.parametrize(
    ("make", "named"),
    [
        (lambda: with_picture("B4"), "B4"),
        (lambda: with_picture("A1"), None),
        (lambda: with_picture("C4"), None),
        (lambda: with_picture("H4"), None),
        (lambda: xlsx({"Deck": [["name", "art"], ["A", '=_xlfn.IMAGE("a.png")']]}), "B2"),
        (lambda: ods(HEAD, cell("A") + "<table:table-cell><drawing:image/></table:table-cell>"), "B2"),
    ],
)
def test_a_picture_among_the_rows_is_named(read, make, named):
    warnings = read(make(), "a.xlsx").warnings
    assert f"the picture in cell {named} of the sheet 'Deck' is not printed" in warnings if named else not warnings


def looks(cell):
    def keys(style):
        return {k: v.hex if k == "color" else v for k, v in style._asdict().items() if v != getattr(PLAIN, k)}

    return [(span.text, keys(span.style)) for span in getattr(cell, "spans", ()) if span.text]


def test_an_xlsx_cell_keeps_its_look(read):
    runs = [" Draw ", TextBlock(InlineFont(strike=True, color="FFCC0000"), "3"), TextBlock(InlineFont(b=True), "2 ")]
    fonts = {
        "A3": Font(italic=True, color=Color(theme=4)),
        "B3": Font(vertAlign="subscript", color=Color(indexed=4)),
        "A4": Font(color="FF202124"),
        "B4": Font(color="FFFFFFFF"),
    }

    def change(book):
        book.active["B2"] = CellRichText(runs)
        book.active["B4"].fill = PatternFill("solid", "FF000080")
        for place, font in fonts.items():
            book.active[place].font = font

    table = read(xlsx({"Deck": [["name", "text"], ["A"], ["B", 7], ["C", "pale"]]}, change), "a.xlsx")
    assert [looks(cell) for row in table.rows for cell in row.values()] == [
        [],
        [("Draw ", {}), ("3", {"strike": True, "color": "#cc0000"}), ("2", {"bold": True})],
        [("B", {"italic": True, "color": "#4f81bd"})],
        [("7", {"script": "sub", "color": "#0000ff"})],
        [],
        [],
    ]


def test_an_ods_cell_keeps_its_look(read):
    styles = {
        'style:name="red"': 'xsl-fo-compatible:color="#cc0000" style:text-line-through-style="none"',
        'style:name="loud" style:parent-style-name="red"': 'xsl-fo-compatible:font-weight="bold"',
        'style:name="up"': 'style:text-position="super 58%" style:text-line-through-type="single"',
    }
    before = "".join(
        f"<style:style {name}><style:text-properties {look}/></style:style>" for name, look in styles.items()
    )
    text = cell('10<text:span text:style-name="up">2</text:span>', 'table:style-name="loud"')
    (row,) = read(ods(HEAD, cell("A") + text, before=before), "a.ods").rows
    assert looks(row["text"]) == [
        ("10", {"bold": True, "color": "#cc0000"}),
        ("2", {"bold": True, "strike": True, "script": "super", "color": "#cc0000"}),
    ]


@pytest.mark.parametrize(
    "text",
    ["$text", "'Now: $text'", "'${text | upper}'", "\"${text | replace('Draw', 'Take up')}\"", "$cost", "$sum", None],
)
def test_a_coloured_word_prints_so_under_rich_markup_alone(tmp_path, text):
    def change(book):
        red = InlineFont(color="FFFF0000", b=True)
        book.active["B2"] = CellRichText(["Draw ", TextBlock(red, "two"), " cards"])
        book.active["C2"].font = Font(color="FFFF0000", b=True)
        book.active["D2"] = CellRichText(["Pay ${1 + 1} ", TextBlock(red, "gold")])

    rows = [["name", "text", "cost", "sum"], ["A", "", 8, ""]]
    front = f"{{text: {text}, size: 30pt}}" if text else "playtest-card"
    game = write_game(
        tmp_path,
        f"components: {{c: {{kind: card, data: a.xlsx, front: {front}}}}}",
        {"a.xlsx": xlsx({"D": rows}, change)},
    )
    for markup in ("rich", "basic"):
        (piece,) = pieces_of(cutsheet.load(game, overrides={"markup": markup}))
        image = render(face_pdf(piece), 8)[0]
        assert (image == (255, 0, 0)).all(axis=2).any() == (markup == "rich")


def test_the_choice_of_sheet(read):
    def deck(name):
        return [["name"], [name]]

    both = xlsx({"Spells": deck("Fire"), "Magic Items": deck("Ring")})
    assert read(both, "a.xlsx", "magic items").rows == [{"name": "Ring"}]
    assert read(xlsx({"Spells": deck("Fire"), "Cards": deck("Ace")}), "a.xlsx").rows == [{"name": "Ace"}]
    with pytest.raises(GameError, match=r"(?s)has the sheets 'Spells' and 'Magic Items'.*The sheet 'Spells'"):
        read(both, "a.xlsx")
    with pytest.raises(GameError, match="did you mean 'Spells'"):
        read(both, "a.xlsx", "Spels")
    with_notes = read(xlsx({"Read me": [["Edit the next sheet."]], "Spells": deck("Fire"), "Empty": []}), "a.xlsx")
    assert with_notes.rows == [{"name": "Fire"}]
    assert not with_notes.warnings
    hidden = xlsx(
        {"Spells": deck("Fire"), "Old": deck("Ice")}, lambda book: setattr(book["Old"], "sheet_state", "hidden")
    )
    assert read(hidden, "a.xlsx").rows == [{"name": "Fire"}]


def test_strict_open_xml_is_read(read):
    with zipfile.ZipFile(io.BytesIO(xlsx({"Deck": TWO}))) as usual, zipfile.ZipFile(out := io.BytesIO(), "w") as strict:
        old = rb"http://schemas.openxmlformats.org/(spreadsheetml|officeDocument|drawingml)/2006/"
        for name in usual.namelist():
            strict.writestr(name, re.sub(old, rb"http://purl.oclc.org/ooxml/\1/", usual.read(name)))
    assert read(out.getvalue(), "a.xlsx").rows == [{"name": "A", "cost": "1"}]


def test_a_sum_in_an_ods_file_marks_a_row_of_totals(read):
    total = '<table:table-cell table:formula="of:=SUM([.B2:.B3])"><text:p>3</text:p></table:table-cell>'
    book = ods(HEAD, cell("A") + cell("1"), cell("B") + cell("2"), cell("All") + total)
    assert [row["name"] for row in read(book, "a.ods").rows] == ["A", "B"]


def test_a_workbook_is_known_by_its_content(read):
    assert read(xlsx({"Deck": TWO}), "saved-as.csv").rows == [{"name": "A", "cost": "1"}]


def test_ods_text_repeats_and_merges(read):
    comment = "<office:annotation><text:p>too strong?</text:p></office:annotation>"
    text = '<text:p>a<text:s text:c="2"/><text:span>b</text:span></text:p><text:p>c</text:p>'
    twice = cell("x", 'table:number-columns-repeated="2"')
    blank = '<table:table-cell table:number-columns-repeated="16384"/>'
    table = read(
        ods(
            f'<table:table-row table:number-rows-repeated="3">{blank}</table:table-row>',
            HEAD,
            cell("007", 'office:value="7" table:number-rows-spanned="2"')
            + f"<table:table-cell>{comment}{text}</table:table-cell>",
            "<table:covered-table-cell/>" + cell("", 'office:value="1.5"'),
            f'<table:table-row table:number-rows-repeated="2">{twice}</table:table-row>',
            f'<table:table-row table:number-rows-repeated="1048000">{blank}</table:table-row>',
        ),
        "a.ods",
    )
    assert [list(row.values()) for row in table.rows] == [["007", "a  b\nc"], ["007", "1.5"], ["x", "x"], ["x", "x"]]
    assert table.lines == [5, 6, 7, 8]


def test_a_hidden_ods_sheet_is_passed_over(read):
    style = '<style:style style:name="s"><style:table-properties table:display="false"/></style:style>'
    rows = f"<table:table-row>{HEAD}</table:table-row><table:table-row>{cell('Old')}</table:table-row>"
    old = f'{style}<table:table table:name="Old" table:style-name="s">{rows}</table:table>'
    assert read(ods(HEAD, cell("New"), before=old), "a.ods").rows == [{"name": "New", "text": ""}]


MERGED = xlsx({"Deck": TWO}, lambda book: book.active.merge_cells("B2:B3"))
UNREADABLE = {
    "no saved result": (lambda: FORMULA, "a.xlsx:2: error: cell B2 of the sheet 'Deck' holds a formula whose result"),
    "a script's zero": (lambda: edited(FORMULA, "<v />", "<v>0</v>"), "holds a formula whose result"),
    "ODS formula": (
        lambda: ods(HEAD, cell("A") + cell("", 'table:formula="of:=1"')),
        "cell B2 of the sheet 'Deck' holds",
    ),
    "error value": (
        lambda: xlsx({"Deck": [*TWO, ["B", "#REF!"]]}),
        "a.xlsx:3: error: cell B3 of the sheet 'Deck' shows",
    ),
    "ODS with a password": (
        lambda: zipped({"content.xml": "\x8f\x02", "META-INF/manifest.xml": "<manifest:encryption-data/>"}),
        "this workbook has a password",
    ),
    "XLSX with a password": (lambda: b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "has a password"),
    "cut short": (lambda: FORMULA[:-200], "or it is damaged"),
    "another zip": (lambda: zipped({"word/document.xml": "<a/>"}), "not an XLSX or ODS workbook"),
    "zip bomb": (lambda: zipped({"content.xml": " " * 61_000_000}), "too large when unpacked"),
    "many tags": (lambda: zipped({"content.xml": "<a/>" * 1_600_000}), "too large when unpacked"),
    "entities": (lambda: ods(HEAD, prologue='<!DOCTYPE a [<!ENTITY a "a">]>'), "declares XML entities"),
    "vast merge": (lambda: edited(MERGED, "B2:B3", "B2:XFD1048576"), "more than 500,000 cells"),
    "vast repeat": (
        lambda: ods(HEAD, cell("x", 'table:number-columns-repeated="999999999"')),
        "more than 500,000 cells",
    ),
    "vast space": (lambda: ods(HEAD, cell('<text:s text:c="9999999999"/>')), "20,000,000 characters"),
}


@pytest.mark.parametrize("case", UNREADABLE)
def test_what_cannot_be_read_names_its_cause(read, case):
    make, message = UNREADABLE[case]
    with pytest.raises(GameError) as failure:
        read(make(), "a.xlsx")
    assert message in str(failure.value)
