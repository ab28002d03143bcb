import csv
import io
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cutsheet.core.diagnostics import GameError
from cutsheet.editor.splice.csv_text import CsvText

CELLS = st.text('ab é,;|"\n', max_size=6).map(str.strip)


@given(st.sampled_from(",;\t|"), st.sampled_from(["\n", "\r\n"]), st.booleans(), st.data())
def test_a_cell_changes_alone(separator, line_end, quote_all, data):
    rows = [["name", "text", "cost"], *([f"n{n}", data.draw(CELLS), "1"] for n in range(3))]
    quoting = csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL
    csv.writer(out := io.StringIO(), delimiter=separator, lineterminator=line_end, quoting=quoting).writerows(rows)
    file = CsvText(text := out.getvalue(), Path("cards.csv"))
    assert file.text == text
    row, value = data.draw(st.integers(1, 3)), data.draw(CELLS)
    record = file.marks[row]
    assert file.get(record, 1) == rows[row][1]
    file.set(record, 1, value)
    rows[row][1] = value
    assert list(csv.reader(io.StringIO(file.text, newline=""), delimiter=separator)) == rows
    assert file.text.startswith(text[: text.index(f"n{row - 1}") + 3])
    assert file.text.endswith(text[text.index("1", text.index(f"n{row - 1}") + 3) :])


def test_rows_and_columns_leave_titles_padding_and_the_last_line_alone():
    file = CsvText('My cards\n\nname, cost\nA,  "1"\n\nB, 2', Path("cards.csv"))
    header, last = file.by_line()[3].mark, file.by_line()[6].mark
    file.copy_rows({last: "copy"})
    file.set("copy", 1, "3")
    file.set(last, file.add_column(header, "a, b"), "x")
    assert file.text == 'My cards\n\nname, cost,"a, b"\nA,  "1",\n\nB, 2,x\nB, 3,'
    file.remove_column(header, 2)
    file.arrange([last], [])
    assert file.text == 'My cards\n\nname, cost\nA,  "1"\n\nB, 3'


def test_a_list_of_one_column_gets_a_second():
    file = CsvText("name\nOne, two\n", Path("words.csv"))
    file.add_column(file.by_line()[1].mark, "cost")
    assert file.text == 'name,cost\n"One, two",\n'


def test_a_file_without_quotes_refuses_a_line_break():
    file = CsvText('name\ttext\nA\t"Run," she said\n', Path("cards.tsv"))
    with pytest.raises(GameError, match="line break"):
        file.set(file.by_line()[2].mark, 1, "a\nb")
