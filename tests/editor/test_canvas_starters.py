"""What a newcomer does first with the starters, on the page."""

import io
from contextlib import contextmanager

import pytest
from browsers import watched_page
from editing import drag, drop, on_canvas, pictured, saved, saves_held
from PIL import Image
from playwright.sync_api import expect

from cutsheet.editor.starters import add_game


@pytest.fixture
def starter(editing, browser, tmp_path):
    @contextmanager
    def opened(name):
        (tmp_path / "components").mkdir(exist_ok=True)
        with editing(add_game(tmp_path, name, name)) as client, watched_page(browser, client.server, 1280, 800) as page:
            page.goto(client.server.link)
            pictured(page)
            yield page, client

    return opened


def layer(client, name):
    return next(each for each in client.look()["face"]["layers"] if each["name"] == name)


def centre(client, name):
    x, y, width, height = layer(client, name)["boxes"][0]["box"]
    return x + width / 2, y + height / 2


def test_the_cells_of_a_table_are_typed_added_and_removed(starter):
    with starter("framed") as (page, client):

        def type_cells(*texts):
            for text in texts:
                page.keyboard.type(text)
                page.keyboard.press("Tab")

        x, y, _, _ = client.layer(2, 2)["boxes"][0]["box"]
        page.mouse.dblclick(*on_canvas(page, x + 4, y + 2))
        expect(page.get_by_label("Row 1, cell 1")).to_be_focused()
        with saves_held(page):
            type_cells("Attack", "**$diameter**")
            page.get_by_label("Options of row 2").click()
            page.get_by_text("Remove this row").click()
            page.get_by_role("button", name="Add a row").click()
            type_cells("Name")
            page.keyboard.type("$name")
            page.keyboard.press("Alt+ArrowUp")
            expect(page.get_by_label("Row 3, cell 2")).to_be_focused()
        pictured(page)
        assert [[cell["text"] for cell in row] for row in client.layer(2, 2)["cells"]] == [
            ["Attack", "**$diameter**"],
            ["Day", "**$day**"],
            ["Name", "$name"],
            ["Year", "**$year**"],
        ]


def test_the_main_content_of_every_kind_is_a_double_click_away(page, client):
    for kind in ("symbols", "track", "hexgrid", "qr", "traces", "shape"):
        client.edit("AddNode", new=f"newlayer{kind}", kind=kind)
        page.locator(f"#layer-newlayer{kind}").click()
        page.locator("#canvas").press("Enter")
        expect(page.locator(f"#field-{kind}")).to_be_focused()


def test_a_text_of_several_columns_is_typed_as_it_reads(starter):
    with starter("full-art") as (page, client):
        spot = on_canvas(page, *centre(client, "Power/Health"))
        page.mouse.dblclick(*spot)
        page.keyboard.type("5/7")
        page.keyboard.press("Enter")
        saved(page)
        value = layer(client, "Power/Health")["values"]["text"]
        assert (value["text"], value["result"]) == ("$power/$health", "5/7")
        page.mouse.dblclick(*spot)
        page.get_by_role("button", name="Change the wording").click()
        expect(page.locator("#writing textarea")).to_have_value("$power/$health")
        expect(page.locator("#writing textarea")).to_be_focused()


def test_a_picture_dropped_on_a_backdrop_replaces_it_or_lies_on_top(starter):
    Image.new("RGB", (900, 1200), "teal").save(picture := io.BytesIO(), "PNG")
    with starter("full-art") as (page, client):
        page.locator("[data-side=back]").click()
        expect(page.locator("#layers [data-layer]")).to_have_count(2)
        pictured(page)
        drop(page, on_canvas(page, 30, 70), {"top.png": picture.getvalue()})
        page.get_by_role("button", name="Add it as a new layer").click()
        pictured(page)
        drop(page, on_canvas(page, 5, 8), {"top.png": picture.getvalue()})
        page.get_by_role("button", name="Replace the picture").click()
        page.get_by_role("button", name="All cards of this component").click()
        saved(page)
        names = [
            each["name"]
            for each in client.look(**client.design()["shown"]["place"] | {"side": "back"})["face"]["layers"]
        ]
        assert names == ["Picture: top", "Title", "Picture: top"]


def test_a_problem_and_a_note_leave_the_canvas_as_it_is(page, client, ids):
    before = page.locator("#canvas").bounding_box()
    client.edit("SetKeys", layers=[ids["title"]], values={"size": "90pt"}, reach="component")
    expect(page.locator("#problems .problem").first).to_be_visible()
    assert page.locator("#canvas").bounding_box() == before
    drop(page, (5, 5), {"a.png": b""})
    assert page.locator("#toast").bounding_box()["y"] > before["y"] + before["height"]


def test_a_layer_is_not_dragged_out_of_sight(page, client, ids):
    drag(page, on_canvas(page, 20, 15), on_canvas(page, -30, 15))
    saved(page)
    x, _, width, _ = client.layer(1)["boxes"][0]["box"]
    assert x + width == pytest.approx(2, abs=1.3)


def test_a_press_on_a_layer_that_is_not_saved_yet_drags_nothing_else(page, client, ids):
    before = client.layer(2)["boxes"]
    with saves_held(page):
        page.get_by_role("button", name="Add shape").click()
        page.get_by_text("Star").click()
        drag(page, on_canvas(page, 31, 43), on_canvas(page, 31, 60), release=False)
    pictured(page)
    page.mouse.move(*on_canvas(page, 31, 63))
    page.mouse.up()
    saved(page)
    assert (client.layer(2)["boxes"], centre(client, "Star")[1]) == (before, pytest.approx(64.5, abs=1.5))


def test_escape_and_cancel_put_a_picture_back(page, client, ids):
    before = client.layer(2)["framing"]
    for leave in (lambda: page.keyboard.press("Escape"), page.get_by_role("button", name="Cancel").click):
        page.mouse.dblclick(*on_canvas(page, 20, 35))
        drag(page, on_canvas(page, 20, 35), on_canvas(page, 30, 35))
        saved(page)
        assert client.layer(2)["framing"] != before
        leave()
        pictured(page)
        assert client.layer(2)["framing"] == before


def test_a_group_follows_the_inspector_and_a_new_text_the_keys(page, client, ids):
    page.mouse.click(*on_canvas(page, 20, 15))
    page.keyboard.press("Control+g")
    saved(page)
    page.locator("#field-width").fill("30")
    page.keyboard.press("Enter")
    saved(page)
    assert client.layer(1, 0)["boxes"][0]["box"][2] == pytest.approx(30)
    expect(page.locator("#field-width")).to_have_value("30mm")
    page.get_by_role("button", name="Add more").click()
    page.locator(".menu button").first.click()
    page.keyboard.type("Heal 2\n")
    saved(page)
    assert not layer(client, "Heal 2")["hidden"]
