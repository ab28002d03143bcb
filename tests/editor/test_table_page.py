"""The table in a browser: as a spreadsheet, and under a user who does not wait."""

import csv
import io
import random

import pytest
from editing import drag, drop, middle, paste, saved, saves_held
from PIL import Image
from playwright.sync_api import expect
from support import write_game

GAME = """\
components:
  cards:
    kind: card
    data: cards.csv
    front: [{text: $name, in: safe}, {shape: rect, width: 9mm, height: 9mm, fill: $tint}]
"""
HEAD = ["name", "text", "tint", "count"]
ROWS = [["Ant", "Dig one.", "red", "3"], ["Cat", "Nap.", "blue", "10"], ["Bee", "Sting one.", "gold", "2"]]
COPY = """(name) => {
  const clipboardData = new DataTransfer();
  document.activeElement.dispatchEvent(new ClipboardEvent(name, { clipboardData, bubbles: true, cancelable: true }));
  return clipboardData.getData("text/plain");
}"""


@pytest.fixture
def game(tmp_path):
    return write_game(tmp_path / "g", GAME, {"cards.csv": "".join(",".join(row) + "\n" for row in [HEAD, *ROWS])})


@pytest.fixture
def written(page, game):
    """Gives the file's rows once all is saved, with the header first."""

    def read():
        saved(page)
        return list(csv.reader(io.StringIO(game.with_name("cards.csv").read_text("utf-8-sig"))))

    return read


def cell(page, row, column="name"):
    return page.locator("#grid [data-row]").nth(row).locator(f"[data-column='{column}']")


def names(page):
    return page.locator("#grid [data-row] [data-column=name]")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def write(page, text):
    """Playwright would put a tab into the text, and not press the key."""
    for number, part in enumerate(text.split("\t")):
        press(page, *["Tab"] * bool(number))
        page.keyboard.type(part)


def choose(page, target, label):
    target.click(button="right")
    page.locator(".menu").get_by_role("button", name=label, exact=True).click()


def test_keys_move_type_and_fill_as_in_a_spreadsheet(page, written):
    cell(page, 0).click()
    with saves_held(page):
        write(page, "Élan\tRun")
        press(page, "Alt+Enter")
        write(page, "far\nEel\n")
        press(page, "F2", "s", "ArrowLeft", "t", "Enter", "Control+Home", "Control+ArrowRight")
        press(page, "Control+Shift+ArrowDown", "Control+d", "ArrowDown", "Home", "x", "Escape", "Tab", "Delete")
        press(page, "Control+End", "Home", "Enter")
        write(page, "Fox\tHide.\nGnu\n")
    assert written()[1:] == [
        ["Élan", "Run\nfar", "red", "3"],
        ["Eel", "", "blue", "3"],
        ["Beets", "Sting one.", "gold", "3"],
        ["Fox", "Hide.", "", ""],
        ["Gnu", "", "", ""],
    ]


def test_an_input_method_starts_the_edit_and_keeps_its_own_enter(page, written):
    cell(page, 0).click()
    session = page.context.new_cdp_session(page)
    session.send("Input.imeSetComposition", {"text": "´", "selectionStart": 1, "selectionEnd": 1})
    session.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229})
    session.send("Input.insertText", {"text": "é"})
    write(page, "s\n")
    assert [row[0] for row in written()] == ["name", "és", "Cat", "Bee"]


def test_cut_and_paste_give_the_table_as_it_was_even_if_all_is_cleared(page, files):
    before = files()
    page.get_by_role("rowheader").nth(1).click()
    text = page.evaluate(COPY, "cut")
    saved(page)
    expect(names(page)).to_have_text(["Ant", "", "Bee", ""])
    paste(page, text)
    press(page, "Control+a")
    text = page.evaluate(COPY, "cut")
    saved(page)
    expect(names(page)).to_have_text([""] * 4)
    expect(page.locator("#add-row")).to_be_visible()
    paste(page, text)
    saved(page)
    assert (text.split("\n")[1], files()) == ("Cat\tNap.\tblue\t10", before)


def test_remove_row_clicked_twice_removes_only_what_is_highlighted(page, written):
    cell(page, 2).click()
    paste(page, "Bee\nDog\nEel\nFox")
    drag(page, middle(cell(page, 0)), middle(cell(page, 1)))
    with saves_held(page):
        page.click("#remove-rows")
        expect(page.locator("#grid [aria-selected=true]")).to_have_text(["Bee"])
        page.click("#remove-rows")
    assert [row[0] for row in written()] == ["name", "Dog", "Eel", "Fox"]


def test_what_is_typed_at_once_names_the_new_row_or_column(page, written):
    cell(page, 0, "text").click()
    with saves_held(page):
        press(page, "Control+Enter")
        write(page, "Red fox")
        page.click("#add-row")
        write(page, "Old grey owl\n")
        page.click("#add-column")
        write(page, "Flavour of it\nSo wise\n")
    rows = written()
    assert [row[0] for row in rows] == ["name", "Ant", "Red fox", "Old grey owl", "Cat", "Bee"]
    assert (rows[0], rows[4][-1]) == ([*HEAD, "Flavour of it"], "So wise")


def test_a_count_for_a_card_that_another_tab_has_removed_is_refused(page, client, game):
    cell(page, 0, "count").click()
    write(page, "7")
    client.edit("RemoveRows", rows=client.row_ids()[:1])
    expect(names(page)).to_have_text(["Cat", "Bee", ""])
    write(page, "7\n")
    expect(page.locator("#unsaved")).to_contain_text("no longer there")
    expect(page.locator("#unsaved q")).to_have_text("77")
    assert "7" not in game.with_name("cards.csv").read_text()


def test_a_cell_keeps_its_text_when_the_save_fails_and_over_a_reload(page, written):
    page.route("**/api/edit*", lambda route: route.fulfill(status=500, body="the disk is full"), times=1)
    cell(page, 1).click()
    write(page, "Lynx\n")
    expect(cell(page, 1)).to_have_attribute("aria-invalid", "true")
    page.reload()
    expect(cell(page, 1)).to_have_text("Lynx")
    page.get_by_role("button", name="Try again").click()
    assert written()[2][0] == "Lynx"


def test_a_cell_that_is_still_open_outlasts_a_reload_with_a_warning(page, written):
    cell(page, 1).click()
    write(page, "Lynx")
    with page.expect_event("dialog"):
        page.reload()
    expect(page.locator("#status")).to_have_text("Not saved")
    page.get_by_role("button", name="Try again").click()
    assert written()[2][0] == "Lynx"


def test_a_long_cell_shows_all_of_its_lines_while_it_is_open(page):
    cell(page, 1, "text").dblclick()
    page.keyboard.insert_text(" Then wake, and stretch." * 30)
    expect(page.locator("#cell-editor")).to_be_in_viewport(ratio=1)
    assert page.locator("#cell-editor").evaluate("(box) => box.scrollHeight <= box.clientHeight")


def test_a_paste_goes_by_its_header_and_makes_what_it_needs(page, written):
    cell(page, 3, "text").click()
    paste(page, 'Count\tArtist\tName\r\n4\tJo\tDog\r\n1\t"A ""B""\nC"\tEel\r\n')
    assert written() == [
        [*HEAD, "Artist"],
        *([*row, ""] for row in ROWS),
        ["Dog", "", "", "4", "Jo"],
        ["Eel", "", "", "1", 'A "B"\nC'],
    ]
    press(page, "Control+z")
    assert written() == [HEAD, *ROWS]


def test_cards_that_are_pasted_in_another_order_keep_their_other_columns(page, written):
    cell(page, 0).click()
    paste(page, "name\ttext\nBee\tb\nEel\te\nAnt\ta\n")
    assert written() == [HEAD, ["Bee", "b", "gold", "2"], ["Eel", "e", "blue", "10"], ["Ant", "a", "red", "3"]]


def test_a_block_spreads_from_an_open_cell_and_an_unclosed_quote_swallows_nothing(page, written):
    cell(page, 0).dblclick()
    paste(page, '"Run\tOne\nFly\tSize 5"\n')
    cell(page, 2, "count").click()
    paste(page, "1\tmore")
    cell(page, 2, "text").dblclick()
    paste(page, " Then\ndie.")
    press(page, "Enter")
    assert written() == [
        [*HEAD, "column 5"],
        ['"Run', "One", "red", "3", ""],
        ["Fly", 'Size 5"', "blue", "10", ""],
        ["Bee", "Sting one. Then\ndie.", "gold", "1", "more"],
    ]


def test_edits_under_a_sort_or_a_filter_land_on_their_rows_which_do_not_jump(page, written):
    choose(page, page.get_by_role("columnheader", name="count"), "Sort A to Z")
    cell(page, 0, "count").click()
    write(page, "99\n")
    assert written()[1:] == [*ROWS[:2], ["Bee", "Sting one.", "gold", "99"]]
    expect(names(page)).to_have_text(["Bee", "Ant", "Cat", ""])
    page.get_by_role("button", name="Save this order").click()
    page.fill("#filter", "nap")
    cell(page, 0, "text").click()
    write(page, "Purr.\n")
    assert [row[:2] for row in written()[1:]] == [["Bee", "Sting one."], ["Ant", "Dig one."], ["Cat", "Purr."]]
    expect(names(page)).to_have_text(["Cat", ""])


def test_replace_all_is_one_step_to_undo(page, written):
    cell(page, 1).click()
    press(page, "Control+f")
    write(page, "ONE.")
    expect(page.locator("#cursor-cell")).to_have_text("Sting one.")
    page.get_by_label("Replace with").fill("$& two")
    page.get_by_role("button", name="Replace all").click()
    assert [row[1] for row in written()] == ["text", "Dig $& two", "Nap.", "Sting $& two"]
    press(page, "Control+z")
    assert written() == [HEAD, *ROWS]


def test_rows_and_columns_are_arranged_from_the_menu(page, written):
    with saves_held(page):
        choose(page, cell(page, 0), "Duplicate")
        press(page, "Alt+ArrowDown", "Alt+ArrowDown", "Alt+ArrowDown")
        choose(page, cell(page, 1, "text"), "Rename column")
        write(page, "Rules text\nPurr.\n")
    choose(page, cell(page, 0, "count"), "Remove column")
    page.get_by_role("button", name="Remove it anyway").click()
    rows = [["Ant", "Dig one.", "red"], ["Cat", "Purr.", "blue"], ROWS[2][:3], ["Ant 2", "Dig one.", "red"]]
    assert written() == [["name", "Rules text", "tint"], *rows]


def test_a_long_cell_is_edited_in_a_large_box(page, written):
    cell(page, 1, "text").click()
    press(page, "x", "Shift+F2", "y")
    page.get_by_role("button", name="Cancel").click()
    press(page, "Shift+F2")
    write(page, "\nThen wake.")
    press(page, "Control+Enter")
    assert written()[2][1] == "Nap.\nThen wake."


def test_the_canvas_and_the_cursor_follow_each_other_and_a_bad_cell_is_marked(page, client):
    ids = client.row_ids()
    shown = "import('/static/core/design.js').then(({ here }) => here().row)"
    cell(page, 2, "tint").click()
    write(page, "golf\t")
    expect(cell(page, 2, "tint")).to_have_attribute("aria-invalid", "true")
    assert page.evaluate(shown) == ids[2]
    assert page.locator("#grid").bounding_box()["height"] > 5 * cell(page, 0).bounding_box()["height"]
    page.evaluate("(row) => import('/static/core/design.js').then(({ go }) => go({ row }))", ids[1])
    expect(page.locator("#cursor-cell")).to_have_text("10")
    expect(cell(page, 1, "tint").locator(".swatch")).to_have_css("background-color", "rgb(0, 0, 255)")


def test_pictures_that_are_dropped_fill_the_cells_from_there_down(page, written):
    pictures = {}
    for color in ("red", "blue"):
        Image.new("RGB", (9, 9), color).save(png := io.BytesIO(), "PNG")
        pictures[f"{color}.png"] = png.getvalue()
    drop(page, middle(cell(page, 2, "text")), pictures)
    expect(cell(page, 3, "text")).to_have_text("blue.png")
    assert [row[1] for row in written()[2:]] == ["Nap.", "red.png", "blue.png"]


def test_only_the_rows_in_sight_are_drawn_and_a_width_is_kept(page, written):
    cell(page, 3).click()
    paste(page, "\n".join(f"N{number}\tDo it.\tred\t0" for number in range(300)))
    press(page, "Control+End", "Home", "PageUp", "PageDown")
    expect(page.locator("#cursor-cell")).to_have_text("N299")
    expect(page.locator("#cursor-cell")).to_be_in_viewport()
    assert (len(written()), names(page).count() < 40) == (304, True)
    head = page.get_by_role("columnheader", name="name")
    width, (x, y) = head.bounding_box()["width"], middle(head.locator(".edge"))
    drag(page, (x, y), (x + 50, y))
    page.reload()
    assert head.bounding_box()["width"] == width + 50


def test_a_table_can_be_pasted_into_a_component_that_has_none(page, game):
    game.write_text("components:\n  cards: {kind: card, front: [{text: a}]}\n")
    expect(page.locator("#add-row")).to_have_text("Add rows")
    page.click("#rows-note")
    paste(page, "name\tcost\nAnt\t1\nBee\t2\n")
    saved(page)
    expect(names(page)).to_have_text(["Ant", "Bee", ""])
    assert "data: [{name: Ant, cost: 1}, {name: Bee, cost: 2}]" in game.read_text()


def test_what_the_page_shows_while_saves_wait_is_what_the_file_comes_to_hold(page, written):
    chance = random.Random(4)
    moves = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Shift+ArrowDown", "Shift+ArrowUp", "Control+End"]
    changes = ["Control+Enter", "Control+Shift+Enter", "Alt+ArrowUp", "Alt+ArrowDown", "Delete", "Control+d"]
    cell(page, 0).click()
    with saves_held(page):
        for step in range(45):
            match chance.choice(["move", "move", "change", "change", "type", "type", "paste", "remove"]):
                case "move" | "change" as kind:
                    press(page, chance.choice(moves if kind == "move" else changes))
                case "type":
                    write(page, chance.choice([f"{step}", "Total", "name", f"a, {step}"]) + "\n")
                case "paste":
                    paste(page, f"p{step}\t{step}\nq{step}\t\n")
                case "remove":
                    page.locator("#remove-rows").dispatch_event("click")
        script = "import('/static/table/state.js').then(({ drafted }) => drafted().rows.map(({ cells }) => cells))"
        foreseen = page.evaluate(script)
    assert written()[1:] == foreseen


def test_a_first_card_is_no_header_and_what_is_unclear_is_asked(page, written):
    cell(page, 3).click()
    paste(page, "Dracula\tWhat is his title?\tCount\nOz\tWho melts?\tred")
    assert [row[0] for row in written()[4:]] == ["Dracula", "Oz"]
    for choice, added in (("row", ["Name", "Elk"]), ("header", ["Elk"])):
        press(page, "Control+z")
        saved(page)
        cell(page, 3).click()
        paste(page, "Name\tArtist\nElk\tJo")
        expect(page.locator("dialog")).to_contain_text("Name | Artist")
        page.click(f"[data-choice={choice}]")
        head, *rows = written()
        assert ([row[0] for row in rows[3:]], "Artist" in head) == (added, choice == "header")


@pytest.mark.parametrize(
    ("choice", "added"), [("apart", ['"To be', "Who?", 'Size 7"', "Last"]), ("joined", ["To be\nWho?\nSize 7", "Last"])]
)
def test_lines_between_stray_quotes_are_asked_about(page, written, choice, added):
    cell(page, 3).click()
    paste(page, '"To be\nWho?\nSize 7"\nLast')
    page.click(f"[data-choice={choice}]")
    assert [row[0] for row in written()[4:]] == added


def test_esc_in_the_large_box_gives_up_but_asks_first(page, written):
    cell(page, 1, "text").click()
    press(page, "Shift+F2", "Escape")
    expect(page.locator("dialog")).to_have_count(0)
    press(page, "Shift+F2", "Control+a", "Delete", "Escape", "Escape", "x")
    expect(page.locator("#large-editor")).to_have_value("x")
    press(page, "Escape")
    page.click("[data-choice=discard]")
    assert written()[2][1] == "Nap."
    press(page, "Shift+F2", "y", "Escape")
    page.click("[data-choice=save]")
    assert written()[2][1] == "Nap.y"


@pytest.mark.parametrize("row", [1, 3])
def test_typing_goes_on_after_a_reload_in_mid_word(page, written, row):
    cell(page, row).click()
    write(page, "Wom")
    page.reload()
    expect(page.locator("#cell-editor.open")).to_be_focused()
    write(page, "bat\n")
    assert written()[row + 1][0] == "Wombat"


def test_the_cursor_returns_to_a_column_that_was_missing_for_a_moment(page, game):
    table = game.with_name("cards.csv")
    whole = table.read_text()
    cell(page, 1, "count").click()
    table.write_text("".join(line.rpartition(",")[0] + "\n" for line in whole.splitlines()))
    expect(page.locator("#cursor-cell")).to_have_text("blue")
    table.write_text(whole)
    expect(page.locator("#cursor-cell")).to_have_text("10")


def test_all_is_saved_though_a_question_on_the_file_is_open(page, game):
    with game.with_name("cards.csv").open("a") as table:
        table.write("Total,,,15\nTotal Recall,,,\n")
    expect(page.get_by_text("a total").first).to_be_visible()
    saved(page)
