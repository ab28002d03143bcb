"""A figure stays with the steps that it shows. Each book has many passages, with seeded amounts of text between."""

import random
import re
import textwrap
from typing import NamedTuple

import pypdfium2
import pytest

PAGE, MARGIN = (180, 160), 10
MM = 25.4 / 72
FILLER = "Each player takes a card and passes the rest to the left until none is left."


class Spot(NamedTuple):
    page: int
    column: int
    y: float


def spots(pdf, columns):
    """Where each word such as `step3x2` stands."""
    found = {}
    for number, page in enumerate(pypdfium2.PdfDocument(pdf)):
        text = page.get_textpage()
        for word in re.finditer(r"[a-z]+\d+x\d+", text.get_text_range()):
            left, bottom, *_ = text.get_charbox(word.start())
            column = int((left * MM - MARGIN + 1) / ((PAGE[0] - 2 * MARGIN + 6) / columns))
            assert word[0] not in found
            found[word[0]] = Spot(number, column, PAGE[1] - bottom * MM)
    return found


def figure(number, height, wide=False):
    nodes = f"[{{shape: rect, stroke: black}}, {{text: figure{number}x0, at: center}}]"
    return f"```diagram\nsize: 40mm x {height}mm\nwide: {wide}\ncaption: caption{number}x0\nnodes: {nodes}\n```"


def passage(number, where, steps, height):
    items = [f"1. step{number}x{step} takes a card from the deck end{number}x{step}" for step in range(steps)]
    shown = figure(number, height, where.startswith("wide"))
    if where == "inside":
        items[steps // 2] += "\n\n   " + shown.replace("\n", "\n   ") + "\n"
    listed = "\n".join(items)
    if where == "beside":
        body = f"![caption{number}x0](piece:spells){{float=left width=18mm}} figure{number}x0 first\n\n{listed}"
    else:
        body = listed if where == "inside" else f"{shown}\n\n{listed}" if "before" in where else f"{listed}\n\n{shown}"
    return f"## heading{number}x0\n\nlead{number}x0 comes first.\n\n{body}"


def made(book, columns, wheres, steps):
    chance, parts = random.Random(f"{columns} {steps}"), []
    for number, where in enumerate(wheres):
        parts += [f"filler{number}x{line} {FILLER}" for line in range(1, chance.randint(2, 9 * columns))]
        parts += [passage(number, where, steps, chance.randint(20, 45)), f"after{number}x0"]
    keys = f"columns: {columns}, size: {PAGE[0]}mm x {PAGE[1]}mm, margin: {MARGIN}mm"
    return spots(book("\n\n".join(parts), keys).pdf, columns)


def of_passage(found, number):
    return [spot for word, spot in found.items() if re.fullmatch(rf"(?!filler|after)[a-z]+{number}x\d+", word)]


@pytest.mark.parametrize("columns", [1, 2, 3])
def test_a_heading_its_steps_and_their_figure_share_a_page(book, columns):
    wheres = ["before", "after", "inside", "beside"] * 5
    found = made(book, columns, wheres, steps=4)
    for number in range(len(wheres)):
        assert len(of_passage(found, number)) == 12
        assert len({spot.page for spot in of_passage(found, number)}) == 1, (number, wheres[number])
        nearest = {"after": 3, "inside": 2}.get(wheres[number], 0)
        assert found[f"figure{number}x0"][:2] == found[f"step{number}x{nearest}"][:2], (number, wheres[number])
    assert max(spot.y for spot in found.values()) < PAGE[1] - MARGIN


@pytest.mark.parametrize("columns", [1, 2, 3])
def test_a_long_list_keeps_the_figure_with_its_nearest_steps_and_leaves_no_big_hole(book, columns):
    wheres, steps = ["before", "after", "inside", "beside"] * 3, 30
    found = made(book, columns, wheres, steps)
    for number, where in enumerate(wheres):
        nearest = {"after": steps - 1, "inside": steps // 2}.get(where, 0)
        words = [f"figure{number}x0", f"caption{number}x0", f"step{number}x{nearest}"]
        assert len({found[word][:2] for word in words}) == 1, (number, where)
        in_order = [found[f"step{number}x{step}"] for step in range(steps)]
        assert in_order == sorted(in_order)
    ends = {spot[:2]: spot.y for spot in sorted(found.values())}
    assert all(PAGE[1] * 0.45 < end < PAGE[1] - MARGIN for end in list(ends.values())[:-1])


@pytest.mark.parametrize("columns", [2, 3])
def test_a_wide_figure_shares_a_page_with_its_steps(book, columns):
    wheres = ["wide before", "wide after"] * 7
    found = made(book, columns, wheres, steps=6)
    for number in range(len(wheres)):
        assert len({spot.page for spot in of_passage(found, number)}) == 1, number


def test_a_wide_figure_shares_a_page_with_the_nearest_steps_of_a_long_list(book):
    wheres, steps = ["wide before", "wide after"] * 3, 45
    found = made(book, 2, wheres, steps)
    for number, where in enumerate(wheres):
        assert found[f"figure{number}x0"].page == found[f"step{number}x{steps - 1 if 'after' in where else 0}"].page


def test_a_figure_shrinks_a_little_sooner_than_leave_its_steps(book):
    keys = f"size: {PAGE[0]}mm x {PAGE[1]}mm, margin: {MARGIN}mm"
    found = spots(book(f"{FILLER}\n\n{passage(0, 'after', 6, 100)}", keys).pdf, 1)
    assert len({spot.page for spot in found.values()}) == 1
    assert max(spot.y for spot in found.values()) < PAGE[1] - MARGIN


def after_filler(book, columns, lines, text):
    keys = f"columns: {columns}, size: {PAGE[0]}mm x {PAGE[1]}mm, margin: {MARGIN}mm"
    return spots(book("".join(f"filler0x{line}\n\n" for line in range(lines)) + text, keys).pdf, columns)


@pytest.mark.parametrize(("columns", "where"), [(1, "before"), (1, "after"), (2, "wide before"), (2, "wide after")])
def test_a_figure_shrinks_a_little_sooner_than_leave_a_hole(book, columns, where):
    found = after_filler(book, columns, 6 * columns, passage(0, where, 4, 70))
    assert {spot.page for spot in found.values()} == {0}
    assert max(spot.y for spot in found.values()) < PAGE[1] - MARGIN


@pytest.mark.parametrize("where", ["before", "after", "inside"])
def test_steps_run_on_into_the_next_column_sooner_than_leave_a_hole(book, where):
    found = after_filler(book, 2, 9, passage(0, where, 9, 20))
    assert {spot.page for spot in found.values()} == {0}
    assert max(spot.y for spot in found.values() if spot.column == 0) > PAGE[1] * 0.75
    nearest = {"before": 0, "after": 8, "inside": 4}[where]
    assert found["figure0x0"].column == found[f"step0x{nearest}"].column


def test_steps_that_each_have_a_figure_run_on_to_the_next_page(book):
    steps = [f"1. step{n}x0\n\n" + textwrap.indent(figure(n, 20), "   ") for n in range(3)]
    found = after_filler(book, 1, 10, "\n\n".join(steps))
    assert [found[f"step{n}x0"].page for n in (0, 2)] == [0, 1]
    assert all(found[f"step{n}x0"].page == found[f"caption{n}x0"].page for n in range(3))


def test_a_figure_that_moves_on_all_the_same_keeps_its_size(book):
    def depth(lines):
        found = after_filler(book, 1, lines, passage(0, "before", 4, 70))
        return found["caption0x0"].y - found["lead0x0"].y

    assert depth(13) == pytest.approx(depth(0), abs=0.1)


def test_steps_that_fit_where_they_are_stay_there(book):
    for where in ("after", "wide after"):
        assert book(f"{FILLER}\n\n{passage(0, where, 4, 30)}", "columns: 2").pages == 1


def test_a_title_is_not_left_alone_on_its_page(book):
    keys = f"size: {PAGE[0]}mm x {PAGE[1]}mm, margin: {MARGIN}mm"
    found = spots(book(f"# Title\n\n{passage(0, 'after', 14, 20)}", keys).pdf, 1)
    assert found["step0x0"].page == 0
    assert found["figure0x0"].page == found["step0x13"].page


@pytest.mark.parametrize("kind", ["pagebreak", "columnbreak"])
def test_steps_stay_where_an_author_has_broken_the_pages(book, kind):
    keys = f"columns: 2, size: {PAGE[0]}mm x {PAGE[1]}mm, margin: {MARGIN}mm"
    filler = "\n\n".join(f"filler0x{line} {FILLER}" for line in range(1, 15))
    found = spots(book(f"{filler}\n\n{passage(0, 'wide after', 3, 75)}\n\n[[{kind}]]\n\nafter0x0", keys).pdf, 2)
    assert (found["step0x0"].page, found["figure0x0"].page) == (0, 1)
