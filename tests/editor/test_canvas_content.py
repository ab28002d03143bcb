"""Typing in place, framing, dropping files, and the clipboard."""

import io
import re

import pytest
from editing import color_on_canvas, drag, drop, expect_selected, on_canvas, paste, pictured, saved, saves_held
from PIL import Image
from playwright.sync_api import expect

BLUE, GREEN, CYAN = (0, 0, 255), (0, 255, 0), (0, 255, 255)
BADGE, ART, TITLE = (20, 15), (20, 35), (5, 55)
PASTE_FILE = """(bytes) => {
  const clipboardData = new DataTransfer();
  clipboardData.items.add(new File([new Uint8Array(bytes)], "image.png", { type: "image/png" }));
  document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


def png(fill):
    Image.new("RGB", (900, 300), fill).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def cells(client, column):
    table = client.look()["table"]
    at = [each["name"] for each in table["columns"]].index(column)
    return [row["cells"][at] for row in table["rows"]]


def kinds(client, **place):
    return [layer["kind"] for layer in client.look(**client.place | place)["face"]["layers"]]


def test_a_column_is_typed_in_place_for_the_card_that_it_began_on(page, client, game, ids):
    before = game.read_text()
    page.mouse.dblclick(*on_canvas(page, *TITLE))
    box = page.locator("#writing textarea")
    expect(box).to_have_value("Insight")
    assert box.bounding_box()["y"] == pytest.approx(on_canvas(page, 0, 50)[1], abs=5)
    with saves_held(page):
        page.keyboard.type("Far sight]\n")
        page.keyboard.press("F2")
        expect(box).to_have_value("Far sight]")
        page.keyboard.press("End")
        page.keyboard.press("Backspace")
        page.get_by_role("button", name="Next card").click()
    saved(page)
    assert (cells(client, "name"), game.read_text()) == (["Far sight", "Hex"], before)
    page.keyboard.press("Enter")
    page.keyboard.type("Never")
    page.keyboard.press("Escape")
    saved(page)
    expect_selected(page, ids["title"])
    assert cells(client, "name") == ["Far sight", "Hex"]

    held = []
    page.route("**/api/design*", lambda route: held.append(route))
    page.keyboard.press("PageUp")
    page.keyboard.type("\nFirst\n")
    page.unroute("**/api/design*")
    saved(page)
    assert cells(client, "name") == ["First", "Hex"], "it is for the card that was turned to, though that is late"


def test_a_new_text_is_typed_before_it_is_saved(page, client, ids):
    with saves_held(page):
        page.get_by_role("button", name="Add text").click()
        page.keyboard.type("Two")
        page.keyboard.press("Shift+Enter")
        page.keyboard.type("lines\n")
    saved(page)
    assert client.layer(4)["values"]["text"]["text"] == "Two\nlines"


def test_a_picture_is_framed_again_and_again_for_one_card(page, client, ids):
    page.mouse.click(*on_canvas(page, *ART))
    page.wait_for_timeout(600)
    page.mouse.dblclick(*on_canvas(page, *ART))
    expect_selected(page, ids["art"])
    drag(page, on_canvas(page, 45, 35), on_canvas(page, 5, 35))
    pictured(page)
    page.get_by_role("button", name="Done").click()
    assert color_on_canvas(page, 14, 35) == GREEN

    page.mouse.dblclick(*on_canvas(page, *ART))
    with saves_held(page):
        for _ in range(2):
            drag(page, on_canvas(page, 15, 35), on_canvas(page, 30, 35))
        page.mouse.wheel(0, -100)
        expect(page.locator("#picture-zoom")).to_have_value("1.1")
        page.keyboard.press("Enter")
    pictured(page)
    framing = client.layer(2)["framing"]
    assert (framing["focus"], framing["zoom"]) == (pytest.approx([0.375, 0.5], abs=0.01), 1.1)
    assert client.look(**client.place | {"row": client.row_ids()[1]})["face"]["layers"][2]["framing"]["zoom"] == 1


def test_a_dropped_picture_does_not_jump_when_it_is_framed(page, client, ids):
    drop(page, on_canvas(page, 32, 68), {"sky.png": png("#00ffff")})
    pictured(page)
    layer = client.layer(4)
    expect_selected(page, layer["id"])
    x, y, width, height = layer["boxes"][0]["box"]
    assert (x + width / 2, y + height / 2, width / height) == pytest.approx((32, 68, 3), abs=0.3)
    page.keyboard.press("Enter")
    whole, frame = (page.locator(f"#marks .framed .{name}").bounding_box() for name in ("whole", "selected"))
    assert whole == pytest.approx(frame, abs=1.5)
    assert color_on_canvas(page, x + 2, y + 2) == CYAN


def test_a_picture_that_is_dropped_on_the_art_replaces_this_cards(page, client, ids):
    drop(page, on_canvas(page, *ART), {"sky.png": png("#00ffff")})
    page.click("[data-choice=card]")
    pictured(page)
    assert (color_on_canvas(page, 14, 35), cells(client, "art")) == (CYAN, ["sky.png", "wide.svg"])


def test_a_file_that_is_dropped_elsewhere_does_not_leave_the_editor(page, files):
    before = files()
    page.evaluate("addEventListener('drop', (event) => (window.isKept = event.defaultPrevented))")
    drop(page, (600, 3), {"sky.png": png("#00ffff")})
    expect(page.locator("#toast")).to_contain_text("drop it on the canvas")
    assert (page.evaluate("isKept"), files()) == (True, before)


def test_a_copy_is_of_the_moment_and_is_pasted_with_no_wait(page, client, ids):
    page.mouse.click(*on_canvas(page, *BADGE))
    with saves_held(page):
        for key in ("Shift+ArrowDown", "Control+c", "Delete", "Control+v", "Shift+ArrowRight"):
            page.keyboard.press(key)
    saved(page)
    assert kinds(client) == ["shape", "image", "column", "shape"]
    assert client.layer(3)["boxes"][0]["box"] == [15, 15, 20, 10]


def test_a_cut_is_pasted_on_the_back_and_in_another_tab(page, client, ids):
    drag(page, on_canvas(page, 5, 5), on_canvas(page, 55, 47))
    page.keyboard.press("Control+x")
    page.get_by_role("button", name="Back", exact=True).click()
    expect(page.locator("#blank")).to_contain_text("no back yet")
    page.keyboard.press("Control+v")
    saved(page)
    expect(page.locator('#layers [aria-selected="true"]')).to_have_count(2)
    assert (kinds(client, side="back"), kinds(client, side="front")) == (["shape", "image"], ["shape", "column"])

    other = page.context.new_page()
    other.goto(client.server.link)
    saved(other)
    other.get_by_role("button", name="Front", exact=True).click()
    expect(other.locator("#canvas")).to_have_attribute("aria-label", re.compile("front"))
    other.keyboard.press("Control+v")
    saved(other)
    assert kinds(client) == ["shape", "column", "shape", "image"]


def test_a_picture_and_words_from_another_program_become_layers(page, client, ids):
    page.locator("#canvas").focus()
    page.evaluate(PASTE_FILE, list(png("#00ffff")))
    pictured(page)
    assert color_on_canvas(page, 33, 46) == CYAN
    paste(page, "Pay $price")
    saved(page)
    assert (client.layer(5)["kind"], client.layer(5)["problems"]) == ("text", [])
