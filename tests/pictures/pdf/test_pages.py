"""Other people's PDF pages as art."""

import io
import re
import subprocess
import zlib
from pathlib import Path

import numpy as np
import pypdf
import pypdfium2
import pytest
import resvg_py
from PIL import Image
from pypdf import annotations, generic
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject, NumberObject, RectangleObject
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from support import face_pdf, page_texts, pieces_of, render, require, run, write_game

from cutsheet.changes.hashing import piece_hash
from cutsheet.core.geometry import IDENTITY
from cutsheet.pictures.pdf.source import open_pdf
from cutsheet.render.pdf.objects import one_page

RED, BLUE, GREEN, WHITE = [255, 0, 0], [0, 0, 255], [0, 255, 0], [255, 255, 255]
GAME = "components: {cards: {kind: card, size: 60mm x 80mm, %s}}"


def drawn(*words, size=(60, 80), **options):
    """A page for each word: red, with a blue square at its top left."""
    canvas = Canvas(file := io.BytesIO(), (size[0] * mm, size[1] * mm), **options)
    for word in words:
        canvas.setFillColorRGB(1, 0, 0)
        canvas.rect(0, 0, size[0] * mm, size[1] * mm, stroke=0, fill=1)
        canvas.setFillColorRGB(0, 0, 1)
        canvas.rect(0, (size[1] - 20) * mm, 20 * mm, 20 * mm, stroke=0, fill=1)
        canvas.drawString(25 * mm, 30 * mm, word)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def edited(data, change):
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(data))
    change(writer)
    writer.write(file := io.BytesIO())
    return file.getvalue()


def raw(content, *objects, catalog=b"", **entries):
    """One page of 100 points, with a form that has this content. The objects are numbered from 1."""
    form = {"Subtype": "/Form", "BBox": [0, 0, 100, 100], **entries}
    data = one_page([*objects, (form, content)], 100, 100, (1, 0, 0, 1, 0, 0))
    return _with_catalog(data, catalog)


def _with_catalog(data, entries):
    grown = data.replace(b"/Type /Catalog", b"/Type /Catalog" + entries)
    return re.sub(rb"startxref\n(\d+)", lambda found: b"startxref\n%d" % (int(found[1]) + len(entries)), grown)


def card(tmp_path, data, keys='front: "art.pdf#2"'):
    return pieces_of(write_game(tmp_path, GAME % keys, {"art.pdf": data}))[0]


@pytest.mark.parametrize("keys", ['front: "art.pdf#2"', 'front: [{image: "art.pdf#2", in: bleed}]'])
def test_a_page_stays_vector_and_gets_bleed(tmp_path, keys):
    pdf = face_pdf(card(tmp_path, drawn("one", "two"), keys), bleed=3)
    assert page_texts(pdf) == ["two"]
    assert not list(pypdfium2.PdfDocument(pdf)[0].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
    pixels = render(pdf)[0]
    assert [pixels[y, x].tolist() for x, y in ((1, 1), (70, 70), (110, 1), (-2, -2))] == [BLUE, BLUE, RED, RED]


def test_every_output_shows_the_same(tmp_path):
    game = write_game(
        tmp_path,
        "components: {cards: {kind: card, front: art.pdf, back: art.pdf}}",
        {"art.pdf": drawn("Elf", size=(63.5, 88.9))},
    )
    expected = render(drawn("Elf", size=(63.5, 88.9)), 2)[0].astype(int)

    def exported(target, suffix, *options):
        assert run("export", game, "--to", target, "--out", tmp_path / target, *options).exit_code == 0
        return sorted((tmp_path / target).rglob(f"*.{suffix}"))

    def check(image, tolerance=3):
        assert (
            np.abs(np.array(image.convert("RGB").resize(expected.shape[1::-1], Image.BOX)) - expected).mean()
            < tolerance
        )

    check(Image.open(exported("png", "png", "--bleed", "0mm")[0]))
    svg = exported("svg", "svg", "--bleed", "0mm")[0].read_text()
    assert "image/png" not in svg and b"<path" in pieces_of(game)[0].front.items[1].picture.svg()
    check(Image.open(io.BytesIO(resvg_py.svg_to_bytes(svg, width=508, dpi=96))))
    (tmp_path / "face.pdf").write_bytes(face_pdf(pieces_of(game)[0]))
    poppler = subprocess.run([require("pdftoppm"), "-r", "200", tmp_path / "face.pdf"], capture_output=True, check=True)
    assert not poppler.stderr
    check(Image.open(io.BytesIO(poppler.stdout)))
    press = next(file for file in exported("drivethrucards", "pdf") if b"GTS_PDFX" in file.read_bytes())
    plate = render(press, 2)[0].astype(int)
    assert plate[20, 20, 2] > plate[20, 20, 0] + 50 and plate[150, 100, 0] > plate[150, 100, 2] + 100
    assert run("build", game, "--ink", "low", "--paper", "a4", "--out", tmp_path / "low").exit_code == 0
    assert 240 < render(next((tmp_path / "low").glob("*/*-a4*.pdf")), 2)[0].mean() < 255


def test_the_hash_is_of_the_look(tmp_path):
    def hashed(data):
        return piece_hash(card(tmp_path, data))

    first = hashed(drawn("one", "two"))
    assert hashed(drawn("other", "two", "three", pageCompression=0)) == first
    assert hashed(edited(drawn("one", "two"), lambda writer: writer.add_metadata({"/Title": "x"}))) == first
    assert hashed(drawn("one", "two.")) != first


def test_boxes_and_rotation_are_heeded(tmp_path):
    def turn(writer):
        writer.pages[0].rotate(90).trimbox = generic.RectangleObject([v * mm for v in (10, 10, 90, 70)])
        writer.pages[0].bleedbox = generic.RectangleObject([v * mm for v in (7, 7, 93, 73)])

    pixels = render(face_pdf(card(tmp_path, edited(drawn("", size=(100, 80)), turn), "front: art.pdf")))[0]
    assert [pixels[y, x].tolist() for x, y in ((-38, 38), (-42, 38), (-38, 42))] == [BLUE, RED, RED]


def test_a_page_is_drawn_as_if_nothing_came_before_or_lay_under_it(tmp_path):
    blending = raw(
        b"0 0 50 100 re f /M gs 0 1 0 rg 50 0 50 100 re f", Resources={"ExtGState": {"M": {"BM": "/Multiply"}}}
    )
    keys = "front: [{shape: rect, fill: red}, {image: art.pdf, fit: stretch}]"
    assert render(face_pdf(card(tmp_path, blending, keys)))[0][100, [50, 200]].tolist() == [[0, 0, 0], GREEN]


def test_hidden_layers_stay_hidden(easel):
    layers = [({"Type": "/OCG", "Name": "(a)"}, None), ({"Type": "/OCG", "Name": "(b)"}, None)]
    content = b"/OC /A BDC 1 0 0 rg 0 0 50 100 re f EMC /OC /B BDC 0 0 1 rg 0 0 100 100 re f EMC"
    off = b"/OCProperties<</OCGs[1 0 R 2 0 R]/D<</OFF[2 0 R]>>>>"
    data = raw(content, *layers, catalog=off, Resources={"Properties": {"A": (0,), "B": (1,)}})
    assert (
        easel.print(easel.save("a.pdf", data))[50, [20, 80]].tolist()
        == render(data)[0][50, [20, 120]].tolist()
        == [RED, WHITE]
    )


def test_nothing_of_a_hidden_layer_is_kept_and_all_that_follows_it_is(easel):
    image = b"BI /W 6 /H 1 /BPC 8 /CS /G ID %b EI"
    hidden = b"BT /F 9 Tf (SECRET \\) EMC) Tj ET /Span BMC EMC " + image % b"SECRET"
    shown = b"BT /F 9 Tf 9 80 Td [(a \\(b\\)) -20 <63>] TJ ET 100 0 0 50 0 0 cm " + image % bytes(6)
    resources = {"Properties": {"A#20B": (0,)}, "Font": {"F": {"Subtype": "/Type1", "BaseFont": "/Helvetica"}}}
    off = b"/OCProperties<</OCGs[1 0 R]/D<</OFF[1 0 R]>>>>"
    content = b"/OC /A#20B BDC %b EMC %b" % (hidden, shown)
    path = easel.save("a.pdf", raw(content, ({"Type": "/OCG"}, None), catalog=off, Resources=resources))
    pdf = easel.pdf(easel.load(path))
    assert page_texts(pdf) == ["a (b)c"]
    assert len(list(pypdfium2.PdfDocument(pdf)[0].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))) == 1
    assert easel.print(path)[80, 50].tolist() == [0, 0, 0]


@pytest.mark.parametrize("mode", [0, 1])
@pytest.mark.parametrize("hidden", [b"(SECRET) Tj", b"[(SEC) -900 (RET)] TJ", b"(SECRET) '", b'3 1 (SEC RET) "'])
def test_hidden_words_keep_their_room_in_a_line(easel, hidden, mode):
    resources = {"Properties": {"A": (0,)}, "Font": {"F": {"Subtype": "/Type1", "BaseFont": "/Helvetica"}}}
    off = b"/OCProperties<</OCGs[1 0 R]/D<</OFF[1 0 R]>>>>"
    content = b"%d Tr q 2 Tr Q BT /F 12 Tf 25 TL 5 75 Td (ab) Tj /OC /A BDC %b EMC (cd) Tj ET" % (mode, hidden)
    path = easel.save("a.pdf", raw(content, ({"Type": "/OCG"}, None), catalog=off, Resources=resources))
    in_white = content.replace(b"/OC /A BDC", b"1 g 1 G").replace(b"EMC", b"0 g 0 G")
    expected = easel.print(easel.save("b.pdf", raw(in_white, Resources=resources)))
    assert np.abs(easel.print(path).astype(int) - expected).max() < 60
    assert "".join(page_texts(easel.pdf(easel.load(path)))[0].split()) == "abcd"


def test_a_form_that_pages_share_takes_each_page_s_resources(easel):
    form = DecodedStreamObject()
    form.set_data(b"/G gs 0 0 100 100 re f")
    form.update({NameObject("/Subtype"): NameObject("/Form"), NameObject("/BBox"): RectangleObject((0, 0, 100, 100))})
    file = pypdf.PdfWriter()
    shared = DictionaryObject({NameObject("/X"): file._add_object(form)})
    for opacity in (1, 0):
        page, content = file.add_blank_page(100, 100), DecodedStreamObject()
        content.set_data(b"/X Do")
        state = DictionaryObject({NameObject("/G"): DictionaryObject({NameObject("/ca"): NumberObject(opacity)})})
        resources = DictionaryObject({NameObject("/XObject"): shared, NameObject("/ExtGState"): state})
        page.update({NameObject("/Contents"): file._add_object(content), NameObject("/Resources"): resources})
    file.write(data := io.BytesIO())
    source = open_pdf(data.getvalue(), Path("a.pdf"))
    assert [source.page(n).draw(IDENTITY, (9, 9)).getpixel((4, 4)) for n in (1, 2)] == [(0, 0, 0), (255, 255, 255)]


@pytest.mark.parametrize(("hidden", "state"), [(b"(SECRET) '", b"T*"), (b'9 4 (SECRET) "', b"9 Tw 4 Tc T*")])
def test_a_hidden_line_of_text_keeps_its_room(easel, hidden, state):
    resources = {"Properties": {"A": (0,)}, "Font": {"F": {"Subtype": "/Type1", "BaseFont": "/Helvetica"}}}
    off = b"/OCProperties<</OCGs[1 0 R]/D<</OFF[1 0 R]>>>>"

    def printed(name, middle):
        content = b"BT /F 20 Tf 25 TL 9 75 Td (a b) Tj %b (c d) ' ET" % middle
        data = raw(content, ({"Type": "/OCG"}, None), catalog=off, Resources=resources)
        return easel.print(easel.save(name, data))

    assert np.array_equal(printed("a.pdf", b"/OC /A BDC %b EMC" % hidden), printed("b.pdf", state))


def test_a_filled_in_field_is_printed(easel):
    canvas = Canvas(file := io.BytesIO(), (100, 100))
    canvas.acroForm.textfield(value="Goblin", x=10, y=40, width=80, height=20)
    canvas.showPage()
    canvas.save()
    assert page_texts(easel.pdf(easel.load(easel.save("a.pdf", file.getvalue())))) == ["Goblin"]


def test_scripts_links_and_attachments_are_left_behind(tmp_path):
    def load_up(writer):
        writer.add_attachment("SECRET.txt", b"SECRET")
        writer.add_annotation(1, annotations.Link(rect=(0, 0, 50, 50), url="https://example.org/SECRET"))
        script = generic.DictionaryObject.read_from_stream(io.BytesIO(b"<</O<</S/JavaScript/JS(SECRET)>>>> "), writer)
        page = writer.pages[1]
        page[generic.NameObject("/AA")] = writer.root_object[generic.NameObject("/AA")] = script
        for font in page["/Resources"]["/Font"].values():
            font.get_object()[generic.NameObject("/Extra")] = script

    pdf = face_pdf(card(tmp_path, edited(drawn("SECRET", "two"), load_up)))
    reader = pypdf.PdfReader(io.BytesIO(pdf))
    objects = [reader.get_object(number) for number in reader.xref[0]]
    text = "".join(f"{thing} {thing.get_data() if hasattr(thing, 'get_data') else ''}" for thing in objects)
    assert "(two)" in text
    assert not re.search("SECRET|JavaScript|Annots|EmbeddedFile|URI", text)


def nested_forms(depth):
    """Each draws the one before ten times."""
    frame = {"Subtype": "/Form", "BBox": [0, 0, 9, 9]}
    forms = [(frame | {"Resources": {"XObject": {"F": (n,)}}}, b"/F Do " * 10) for n in range(depth)]
    return raw(b"/F Do", (frame, b"0 0 9 9 re f"), *forms, Resources={"XObject": {"F": (depth,)}})


def vast_image():
    image = {"Subtype": "/Image", "Width": 50000, "Height": 50000, "BitsPerComponent": 8, "ColorSpace": "/DeviceGray"}
    return raw(b"/I Do", (image, b""), Resources={"XObject": {"I": (0,)}})


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: drawn("a", encrypt="secret"), "this PDF is encrypted"),
        (lambda: edited(drawn("a"), lambda writer: writer.encrypt("", "owner")), "this PDF is encrypted"),
        (lambda: drawn("a")[:900], "this PDF is damaged"),
        (lambda: b"%PDF-1.4\nnothing\n%%EOF", "this PDF is damaged"),
        (lambda: b"<html>Sign in</html>", "this file is not a PDF"),
        (lambda: raw(b"not deflated", Filter="/FlateDecode"), "page 1 is damaged"),
        (lambda: raw(zlib.compress(b"0 0 9 9 re f " * 900)[:40], Filter="/FlateDecode"), "page 1 is damaged"),
        (lambda: raw(b"/I Do", Resources={"XObject": {"I": (77,)}}), "page 1 is damaged"),
        (lambda: raw(zlib.compress(bytes(70_000_000), 1), Filter="/FlateDecode"), "page 1 is too large"),
        (lambda: nested_forms(12), "page 1 is too large"),
        (vast_image, "page 1 is too large"),
        (lambda: drawn("a", size=(4000, 4000)), "page 1 is too large"),
        (lambda: drawn(*"a" * 1001), "this PDF is too large: it has more than 1,000 pages"),
    ],
)
def test_refusals(tmp_path, make, message):
    (tmp_path / "cards.pdf").write_bytes(make())
    result = run("build", tmp_path / "cards.pdf", "--out", tmp_path / "out")
    assert result.exit_code == 1
    assert f"cards.pdf: error: {message}" in result.stderr
    assert len(result.stderr.splitlines()) <= 3 and not (tmp_path / "out").exists()


@pytest.mark.parametrize(("part", "message"), [("", "has 2 pages"), ("3", "has no page 3"), ("x", "not the number")])
def test_a_page_that_is_not_there(easel, part, message):
    problem = easel.problem(easel.save("a.pdf", drawn("a", "b")), part=part)
    assert message in problem.message and problem.pos == easel.pos
