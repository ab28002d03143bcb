"""Backgrounds, headers and bands, measured on the pages."""

import io
import random

import numpy as np
import pypdf
import pypdfium2
import pytest
from PIL import Image
from support import page_texts, render, run

from cutsheet.changes.hashing import scene_hash
from cutsheet.commands.prepare import prepare
from cutsheet.documents.rulebook import make_rulebook, read_rulebook

THREE = "## Setting up\n\nOne.\n\n[[pagebreak]]\n\nTwo.\n\n[[pagebreak]]\n\nThree.\n\n## A turn\n\n## The end\n"
ALL_KINDS = """# Title

*Subtitle*

[[contents]]

## Heading {star}

Plain, **bold**, [linked](#heading), {star} and `code`.

### Subheading

1. A step
2. Another

> A callout.

| Head | Other |
|---|---|
| Cell | Cell |
| Cell | Cell |

```
A block of code
```

```diagram
size: 60mm x 12mm
caption: A caption
nodes: [{text: Pale words, color: white, size: 14pt}, {shape: line, stroke: white, stroke-width: 0.5mm, y: 8mm}]
```
"""
STAR = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0H9V9H0Z" fill="currentColor"/></svg>'
BLUE, WHITE = [0, 0, 255], [255, 255, 255]
PINK, SKY = [255, 221, 221], [221, 221, 255]


def png(color=None, size=(1300, 1800)):
    noise = random.Random(1).randbytes(size[0] * size[1] // 16)
    image = Image.new("RGB", size, color) if color else Image.frombytes("L", (size[0] // 4, size[1] // 4), noise)
    data = io.BytesIO()
    (image if color else image.point(lambda level: 220 + level // 8).resize(size, Image.NEAREST)).save(data, "PNG")
    return data.getvalue()


def corners(page):
    return [page[y, x].tolist() for y in (0, -1) for x in (0, -1)]


def words_in(pdf, page=0):
    """Each word's box, in millimetres from the top left."""
    page = pypdfium2.PdfDocument(pdf)[page]
    text, height, boxes, word = page.get_textpage(), page.get_height(), [], []
    for index, letter in enumerate(text.get_text_range() + " "):
        if letter.strip():
            word.append((letter, text.get_charbox(index)))
        elif word:
            left, bottom, right, top = (
                pick(box[at] for _, box in word) for at, pick in enumerate((min, min, max, max))
            )
            box = [edge * 25.4 / 72 for edge in (left, height - top, right, height - bottom)]
            boxes.append(("".join(letter for letter, _ in word), box))
            word = []
    return boxes


def faint_words(pdf):
    [page] = render(pdf, 8, [0])
    grey = page @ np.array([0.299, 0.587, 0.114]) / 255
    patches = [
        (word, grey[int(t * 8) - 1 : int(b * 8) + 2, int(x * 8) : int(r * 8) + 2])
        for word, (x, t, r, b) in words_in(pdf)
    ]
    assert len(patches) > 30
    return [word for word, patch in patches if np.ptp(patch) < 0.4]


@pytest.mark.parametrize(
    "background",
    ['"#ffdddd"', "pink.png", "ground", '[{shape: rect, in: bleed, fill: "#ffdddd"}]', "\"${'#ff' ~ 'dddd'}\""],
)
def test_a_background_fills_every_page_and_its_bleed_but_not_the_cover(book, background):
    more = 'templates:\n  ground: [{shape: rect, in: bleed, fill: "#ffdddd"}]\n'
    keys = f"background: {background}, cover: [{{text: Duel, at: center}}]"
    made = book(
        THREE + "\n[[pagebreak]]\n\nFive.",
        keys,
        {"pink.png": png("#ffdddd")},
        more,
        size=(127, 203),
        bleed=3.175,
        multiple=4,
    )
    cover, *pages = render(made.pdf, 1)
    assert corners(cover) == [WHITE] * 4
    assert len(pages) == 7
    assert pages[0].shape[:2] == (209, 133)
    assert all(np.abs(np.array(corners(page)) - PINK).max() <= 2 for page in pages)


@pytest.mark.parametrize(
    "keys",
    [
        'background: "#ffdddd", background-left: "#ddddff"',
        "background: \"${'#ddddff' if page.side == 'left' else '#ffdddd'}\"",
        "background: [{shape: rect, in: bleed, fill: \"${'#ddddff' if page.side == 'left' else '#ffdddd'}\"}]",
    ],
)
def test_left_pages_may_differ(book, keys):
    assert [page[0, 0].tolist() for page in render(book(THREE, keys).pdf, 1)] == [PINK, SKY, PINK]


def test_a_book_that_runs_from_the_right_starts_on_a_left_page(book):
    made = book(THREE, 'background: "#ffdddd", background-left: "#ddddff"', more="language: he\n")
    assert [page[0, 0].tolist() for page in render(made.pdf, 1)] == [SKY, PINK, SKY]


def test_a_background_is_stored_once(book):
    keys, files = 'background: [{image: paper.png, fit: cover}, {text: "${page.side}"}]', {"paper.png": png()}
    short, long = (book("\n\n[[pagebreak]]\n\n".join(["Words."] * pages), keys, files).pdf for pages in (1, 30))
    assert len(short) > 60_000
    assert len(long) < len(short) + 30 * 1000
    assert len(pypdf.PdfReader(io.BytesIO(long)).pages) == 30


@pytest.mark.parametrize("low_ink", [False, True])
@pytest.mark.parametrize(
    "keys",
    [
        "background: '#101830'",
        "background: night.png, styles: {body: faint, heading: faint, callout: faint, header: faint}",
        "background: '#101830', heading-band: gold, subheading-band: white, step-badge: white",
        "heading-band: navy, subheading-band: black, step-badge: navy, heading-ornament: star",
        "background: '#586878'",
    ],
)
def test_every_word_can_be_read_on_any_ground_and_in_either_ink(game_with, keys, low_ink):
    path = game_with(ALL_KINDS, keys + ', header: "Duel ${section}"', {"night.png": png("#101830"), "star.svg": STAR})
    path.write_text(path.read_text().replace("{fire: square.svg}", "{fire: square.svg, star: star.svg}"))
    prepared = prepare(path)
    made = make_rulebook(prepared.layout, prepared.game.components["rulebook"], (148, 210), low_ink=low_ink)
    assert prepared.report.problems == ()
    assert faint_words(made.pdf) == []
    assert "Pale words" in page_texts(made.pdf)[0] or "background" not in keys
    if low_ink:
        [page] = render(made.pdf, 4, [0])
        assert corners(page) == [WHITE] * 4
        assert page.mean() > 240
        _, (left, top, _, bottom) = next(each for each in words_in(made.pdf) if each[0] == "and")
        assert page[int((top + bottom) * 2), int((left - 3) * 4)].max() < 120  # the star


def test_low_ink_keeps_a_background_that_has_a_look_for_it(book):
    keys = """background: [{shape: rect, in: bleed, fill: navy, if: "print.ink == 'full'"},
      {shape: rect, inset: 8mm, stroke: red, stroke-width: 0.6mm}]"""
    [page] = render(book("Words.", keys, low_ink=True).pdf)
    assert page[4, 4].tolist() == WHITE
    assert page[400, 30:35, 1].min() < 100


def test_a_header_names_the_section_at_the_outer_edge_and_clears_the_text(book):
    made = book(THREE, 'header: "${game.title}: ${section}"')
    heads = [[each for each in words_in(made.pdf, page) if each[1][3] < 15] for page in range(3)]
    assert [" ".join(word for word, _ in head) for head in heads] == ["Duel: Setting up"] * 2 + ["Duel: A turn"]
    assert [round(heads[0][-1][1][2]), round(heads[1][0][1][0])] == [186, 24]
    assert min(box[1] for head in heads for _, box in head) > 8


def test_before_the_first_heading_a_header_has_no_loose_end(book):
    [text] = page_texts(book("Words.", 'header: "${game.title} · ${section}", footer: ""').pdf)
    assert text.split() == ["Duel", "Words.", "1"]


def test_left_pages_and_the_foot_have_lines_of_their_own(book):
    made = book(THREE, 'header: "${section}", header-left: Left, footer: "Page ${page}"', version="1.2")
    assert [" ".join(text.split()) for text in page_texts(made.pdf)[:2]] == [
        "Setting up Setting up One. Page 1 · Version 1.2",
        "Left Two. Page 2 · Version 1.2",
    ]


def test_a_long_header_stays_on_one_line_and_a_heading_is_not_read_twice(book):
    made = book(f"## \\{{odd}} \\*a\\* {'long words ' * 30}\n", 'header: "${section} ${page}"', size=(64, 89), safe=5)
    head = [each for each in words_in(made.pdf) if each[1][1] < 9]
    assert [word for word, _ in (*head[:2], head[-1])] == ["{odd}", "*a*", "1"]
    assert all(left >= 4.9 and top >= 4.9 and right <= 59.1 and bottom < 9 for _, (left, top, right, bottom) in head)


def test_a_header_has_a_twin_for_each_language(game_with, tmp_path):
    path = game_with("## Mise en place\n", 'source_fr: rules.md, header: Rules, header_fr: "Règles : ${section}"')
    assert run("build", path, "--only", "rulebook", "--language", "fr", "--out", tmp_path / "out").exit_code == 0
    [text] = page_texts(next((tmp_path / "out").rglob("rulebook*.pdf")))
    assert "Règles" in text
    assert "Rules" not in text


def test_a_header_that_has_words_and_no_twin_is_named(game_with):
    path = game_with("Mots.", 'source_fr: rules.md, header: Rules of play, footer: "${section}"')
    told = run("check", path, "--language", "fr").stderr
    assert "`header_fr`" in told
    assert "footer" not in told


def test_a_band_lies_behind_every_line_of_its_heading(book):
    made = book(f"## Short\n\nText.\n\n## {'Much longer ' * 12}\n\nText.", "heading-band: blue, columns: 2")
    [page] = render(made.pdf)
    for word, (left, top, right, bottom) in words_in(made.pdf)[:-2]:
        around = [
            page[int(y * 4), int(x * 4)].tolist() for x, y in ((left - 0.5, top - 0.3), (right + 0.5, bottom + 0.3))
        ]
        assert around == [WHITE if word == "Text." else BLUE] * 2, word


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("background: navy, styles: {body: dark}", "body is hard to read"),
        ("background: navy, background-left: white", "body is hard to read"),
        ("heading-band: white, styles: {heading: faint}", "heading is hard to read"),
        ("background: parchmint", "parchmint"),
        ("background: ivry", "unknown colour"),
        ("background: gone.png", "gone.png"),
        ("heading-ornament: frie", "unknown icon 'frie'"),
        ('header: "${sektion}"', "sektion"),
        ("header: [a, b]", "not text"),
    ],
)
def test_a_mistake_is_told_once_at_its_line(game_with, keys, message):
    path = game_with(THREE, keys)
    path.write_text(path.read_text().replace("  faint:", '  dark: {color: "#111111"}\n  faint:'))
    prepared = prepare(path)
    make_rulebook(prepared.layout, prepared.game.components["rulebook"], (210, 297))
    [problem] = prepared.report.problems
    assert message in problem.message
    assert problem.pos.file == path
    assert problem.pos.line > 1


def test_each_new_key_changes_the_digest(game_with):
    keys = [
        *("", "background: pink", "background: tan", "background: pink, background-left: tan", "background-left: pink"),
        *("header: A", "header: B", "header-left: A", "footer: A", "header: A, styles: {header: loud}"),
        *("heading-band: red", "subheading-band: red", "step-badge: red", "heading-ornament: fire"),
        *("margin-top: 30mm", "margin-bottom: 30mm", "styles: {step: loud}", "styles: {table-heading: loud}"),
    ]
    games = (prepare(game_with(THREE, each)) for each in keys)
    digests = {read_rulebook(each.layout, each.game.components["rulebook"]).digest(scene_hash) for each in games}
    assert len(digests) == len(keys)


def test_changed_prints_the_book_again_when_its_background_has_changed(game_with, tmp_path):
    path, out = game_with(THREE, "background: paper.png", {"paper.png": png("#ffdddd")}), tmp_path / "out"
    assert run("build", path, "--out", out).exit_code == run("printed", path, "--out", out).exit_code == 0
    assert "rulebook.pdf" not in run("build", path, "--out", out, "--changed").output
    (path.parent / "paper.png").write_bytes(png("#ddddff"))
    assert "rulebook.pdf" in run("build", path, "--out", out, "--changed").output


@pytest.mark.parametrize("keys", ["margin: 4mm", "margin-top: 8mm, margin-bottom: 8mm", "size: tarot"])
def test_a_header_and_a_footer_stay_where_a_home_printer_reaches(book, keys):
    pdf = book("Words.", f"header: Ågy, footer: Ågy, {keys}").pdf
    height, boxes = pypdfium2.PdfDocument(pdf)[0].get_height() * 25.4 / 72, [box for _, box in words_in(pdf)]
    assert min(min(top, height - bottom) for _, top, _, bottom in boxes) >= 6.5


def test_step_numbers_are_white_on_crimson(book):
    pdf = book("1. A step", "background: oldlace, heading-band: navy, step-badge: crimson").pdf
    left, top, right, bottom = (round(edge * 16) for edge in min(box for word, box in words_in(pdf) if word == "1"))
    assert render(pdf, 16, [0])[0][top:bottom, left:right].min(axis=2).max() > 250


def test_a_diagrams_plain_words_can_be_read_on_a_dark_page(book):
    boxed = "{fill: white, y: 15mm, layers: [{text: Boxed, size: 20pt}]}"
    nodes = "[{text: Bare, size: 20pt}, {shape: line, stroke: black, y: 12mm}, " + boxed + "]"
    text = f"{'word ' * 31}\n\n```diagram\nsize: 60mm x 30mm\nnodes: {nodes}\n```"
    pdf = book(text, 'background: "#1d2b3a"').pdf
    assert {"Bare", "Boxed"} <= set(page_texts(pdf)[0].split())
    assert faint_words(pdf) == []


@pytest.mark.parametrize("low_ink", [False, True])
def test_a_diagrams_white_words_are_printed_in_a_dark_callout(book, low_ink):
    text = f"{'word ' * 31}\n\n> ```diagram\n> size: 60mm x 20mm\n> nodes: [{{text: Pale, color: white}}]\n> ```"
    pdf = book(
        text,
        "styles: {callout: night}",
        {"night.yaml": "styles: {night: {fill: navy}}"},
        "theme: night.yaml\n",
        low_ink=low_ink,
    ).pdf
    assert "Pale" in page_texts(pdf)[0].split() and faint_words(pdf) == []
