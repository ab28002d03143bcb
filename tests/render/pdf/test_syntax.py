"""What is written is read back alike, by us and by pypdf."""

import io
import random

import pypdf
import pytest
from pypdf import generic
from reportlab.pdfgen.canvas import Canvas
from support import page_texts

from cutsheet.core.geometry import IDENTITY
from cutsheet.core.scene import Group, Page
from cutsheet.render.pdf.forms import OwnPdf, PdfPages
from cutsheet.render.pdf.objects import one_page
from cutsheet.render.pdf.syntax import operations, written, written_operation
from cutsheet.render.pdf.writer import write_pdf
from cutsheet.text.labels import label


def any_value(pick, depth=3):
    simple = [
        pick.randrange(-1000, 1000),
        round(pick.uniform(-1, 1), 11),
        round(pick.uniform(-5000, 5000), 6),
        bytes(pick.choices(b"()\\<>[]% aR\r\n\0\xff", k=pick.randrange(8))),
        pick.choice([b"endobj", b"1 0 R", "/R", "/stream", "/A#20B", "true", "false", "null"]),
        (pick.randrange(9),),
    ]
    if not depth or pick.random() < 0.3:
        return pick.choice(simple)
    items = [any_value(pick, depth - 1) for _ in range(pick.randrange(5))]
    return pick.choice([items, {f"K{index}": item for index, item in enumerate(items)}])


def from_pypdf(value):
    if isinstance(value, dict):
        return {key[1:]: from_pypdf(entry) for key, entry in dict.items(value)}
    if isinstance(value, list):
        return [from_pypdf(item) for item in value]
    if isinstance(value, generic.IndirectObject):
        return (value.idnum - 1,)
    if isinstance(value, generic.TextStringObject | generic.ByteStringObject):
        return value.original_bytes
    if isinstance(value, int | float):
        return value
    value.write_to_stream(text := io.BytesIO())
    return text.getvalue().decode()


@pytest.mark.parametrize("seed", range(20))
def test_a_file_gives_back_its_values_and_streams(seed):
    pick = random.Random(seed)
    values = [[any_value(pick)] for _ in range(9)]
    stream = b"\nendstream endobj " + pick.randbytes(30)
    pdf = one_page([*((value, None) for value in values), ({}, stream)], 10, 10, IDENTITY)
    ours, theirs = OwnPdf(pdf), pypdf.PdfReader(io.BytesIO(pdf), strict=True)
    assert [ours.get((index,)) for index in range(9)] == values
    assert [from_pypdf(theirs.get_object(number)) for number in range(1, 10)] == values
    assert ours.data((9,)) == theirs.get_object(10).get_data() == stream
    assert list(operations(written(*values, "op").encode())) == [("op", values)]


def test_an_inline_image_is_one_operation_whatever_its_data_spells():
    image = b"BI /W 8 /H 1 /BPC 8 /CS /G ID  EI (Q) \nEI"
    found = list(operations(b"q %comment\n" + image + b" Q"))
    assert [written_operation(*operation) for operation in found] == [b"q", image, b"Q"]


def test_the_pages_of_our_own_files_are_placed_one_by_one():
    ours = write_pdf([Page(50, 20, label(word, 5, 10, 4)) for word in ("one", "two")])
    canvas = Canvas(file := io.BytesIO())  # as the first release wrote its sheets
    for word in ("three", "four"):
        canvas.drawString(50, 50, word)
        canvas.showPage()
    canvas.save()
    pages = [page for pdf in (ours, file.getvalue()) for page in PdfPages(pdf)][::-1]
    placed = write_pdf([Page(page.width, page.height, Group((page.at_true_size(),))) for page in pages])
    assert page_texts(placed) == ["four", "three", "two", "one"]
    assert page_texts(pages[2].pdf(50)) == ["two"]


def test_a_damaged_file_of_our_own_raises_only_the_stated_errors():
    pdf, pick, refused = write_pdf([Page(50, 20, label("one", 5, 10, 4))]), random.Random(0), 0
    for _ in range(200):
        at = pick.randrange(len(pdf))
        try:
            list(PdfPages(pdf[:at] + pick.randbytes(20) + pdf[at + 20 :]))
        except (ValueError, LookupError, TypeError):
            refused += 1
    assert refused > 20
