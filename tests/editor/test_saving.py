"""The status is true, and typed text is kept until it is saved or thrown away."""

import csv

from browsers import until
from editing import saved, saves_held
from playwright.sync_api import expect

import cutsheet


def title_box(page):
    if (tab := page.get_by_role("tab", name="Game")).count():
        tab.click()
    return page.get_by_label("Title", exact=True)


def test_the_status_follows_typing_and_saving(page, game):
    title_box(page).fill("Duet")
    expect(page.locator("#status")).to_have_text("Typing…")
    with saves_held(page):
        page.keyboard.press("Enter")
        page.keyboard.type("s")
        page.keyboard.press("Enter")
        expect(page.locator("#status")).to_have_text("Saving…")
    saved(page)
    assert cutsheet.load(game).title == "Duets"
    page.keyboard.press("Control+z")
    expect(title_box(page)).to_have_value("Duet")


def test_typed_text_outlasts_a_reload(page, game):
    title_box(page).fill("Duet")
    with page.expect_event("dialog"):
        page.reload()
    expect(page.locator("#unsaved")).to_contain_text("Duet")
    expect(page.locator("#status")).to_have_text("Not saved")
    page.get_by_role("button", name="Try again").click()
    saved(page)
    assert cutsheet.load(game).title == "Duet"


def test_text_whose_save_fails_is_kept_until_it_is_discarded(page, files):
    before = files()
    page.route("**/api/edit*", lambda route: route.fulfill(status=500, body="the disk is full"))
    title_box(page).fill("Duet")
    page.keyboard.press("Enter")
    expect(page.locator("#unsaved")).to_contain_text("The disk is full")
    expect(title_box(page)).to_have_value("Duet")
    page.get_by_role("button", name="Discard").click()
    saved(page)
    assert (title_box(page).input_value(), files()) == ("Duel <b>", before)


def test_an_edit_whose_reply_is_lost_is_tried_again_and_made_once(page, client, files):
    before = files()
    page.route("**/api/edit*", lambda route: (route.fetch(), route.abort()), times=1)
    title_box(page).fill("Duet")
    page.keyboard.press("Enter")
    saved(page)
    page.click("#undo")
    expect(page.locator("#undo")).to_be_disabled()
    assert files() == before


def test_the_page_follows_an_outside_save_and_the_panes_keep_their_sizes(page, game):
    game.write_text(game.read_text().replace("Duel <b>", "Theirs"))
    expect(page.locator("#title")).to_have_text("Theirs")
    before = page.locator("#inspector").bounding_box()["width"]
    page.locator("#inspector-grip").press("ArrowLeft")
    page.reload()
    saved(page)
    assert page.locator("#inspector").bounding_box()["width"] == before + 16


def name_cell(page, row):
    return page.locator("#grid [data-row] [data-column=name]").nth(row)


def test_an_undo_that_has_waited_leaves_the_user_where_they_have_gone_since(page, game):
    with saves_held(page):
        name_cell(page, 0).click()
        page.keyboard.type("Hunch\n")
        page.keyboard.press("ArrowUp")
        page.keyboard.press("Control+z")
        name_cell(page, 1).click()
        expect(page.locator("#row-number")).to_have_text("2 / 2")
    saved(page)
    page.keyboard.type("Curse\n")
    saved(page)
    assert [row["name"] for row in rows_of(game)] == ["Insight", "Curse"]


def hold_next_edit(page):
    """Gives a function that waits for its route. Playwright hands that over only during a call."""
    routes = []
    page.route("**/api/edit*", lambda route: routes.append(route), times=1)
    return lambda: until(lambda: page.evaluate("true") and routes, "the edit to be sent")[0]


def test_a_saved_row_stays_on_show_while_another_card_is_fetched(page, game):
    edit, looks = hold_next_edit(page), []
    page.route("**/api/design*", lambda route: looks.append(route))
    name_cell(page, 0).click()
    page.keyboard.press("Control+Enter")
    name_cell(page, 2).click()
    name_cell(page, 1).click()
    edit().fulfill(response=edit().fetch())
    page.wait_for_timeout(500)  # in which the row must not vanish
    page.keyboard.type("Curse\n")
    page.unroute("**/api/design*")
    saved(page)
    assert [row["name"] for row in rows_of(game)] == ["Insight", "Curse", "Hex"]


def rows_of(game):
    return csv.DictReader(game.with_name("spells.csv").read_text().splitlines(), delimiter=";")


def test_text_for_the_next_card_is_not_given_to_the_one_whose_save_waits(page, game):
    game.write_text(game.read_text().replace("text: $name,", "name: Head, text: $name ($tint),"))
    page.get_by_role("treeitem", name="Head").click()
    box = page.locator("#field-text")
    with saves_held(page):
        box.fill("One")
        box.press("Enter")
        page.evaluate("async () => (await import('/static/core/design.js')).go({ index: 1 })")
        box.fill("Two")
        box.press("Enter")
    for choice in ("card", "mine", "card"):
        page.click(f"dialog [data-choice={choice}]")
    saved(page)
    assert [list(row.values())[-1] for row in rows_of(game)] == ["One", "Two"]


def test_an_undo_for_an_edit_that_fails_takes_back_no_earlier_one(page, game):
    title_box(page).fill("Duet")
    page.keyboard.press("Enter")
    saved(page)
    edit = hold_next_edit(page)
    for button in ("#add-row", "#add-row", "#undo", "#undo"):
        name_cell(page, 0).click()
        page.click(button)
    edit().fulfill(status=422, json={"problems": [{"message": "no"}]})
    saved(page)
    assert (cutsheet.load(game).title, len(list(rows_of(game)))) == ("Duet", 2)


def test_an_undo_that_fails_is_not_offered_again_for_a_later_edit(page):
    title_box(page).fill("Duet")
    page.keyboard.press("Enter")
    saved(page)
    page.route("**/api/edit*", lambda route: route.fulfill(status=503, body="the file is locked"), times=1)
    page.click("#undo")
    expect(page.locator("#toast.error, #unsaved")).to_contain_text("The file is locked")
    assert page.locator("#unsaved").count() == 0
