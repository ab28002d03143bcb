"""Selecting, dragging, zooming and arranging on the canvas."""

import pytest
from editing import (
    color_on_canvas,
    drag,
    expect_selected,
    middle,
    on_canvas,
    pictured,
    saved,
    saves_held,
)
from playwright.sync_api import expect

RED, CREAM = (255, 0, 0), (255, 238, 204)
BADGE, ART, TITLE, EFFECT = (20, 15), (20, 35), (5, 55), (5, 65)


def click(page, point, *keys):
    for key in keys:
        page.keyboard.down(key)
    page.mouse.click(*on_canvas(page, *point))
    for key in keys:
        page.keyboard.up(key)


def drag_freely(page, start, end):
    """In millimetres, with no snapping."""
    drag(page, on_canvas(page, *start), on_canvas(page, *end), release=False)
    page.keyboard.down("Alt")
    page.mouse.move(*on_canvas(page, *end))
    page.mouse.up()
    page.keyboard.up("Alt")


def box(client, *address):
    return pytest.approx(client.layer(*address)["boxes"][0]["box"], abs=0.25)


def order(client, *address):
    layers = client.layer(*address)["children"]
    return [layer["id"] for layer in layers]


def add_nodes(page, game, *nodes):
    count = page.locator("[data-layer]").count()
    game.write_text(game.read_text() + "".join(f"      - {node}\n" for node in nodes))
    expect(page.locator("[data-layer]")).to_have_count(count + len(nodes))


def test_a_node_is_moved_resized_nudged_and_turned_and_all_is_undone(page, client, game, ids):
    before = game.read_text()
    drag(page, on_canvas(page, *BADGE), on_canvas(page, 31.5, 15), release=False)
    expect(page.locator("#marks .readout")).to_have_text("21.8, 10 mm")
    expect(page.locator("#marks .guide")).not_to_have_count(0)
    assert (color_on_canvas(page, 38, 13)[1] < 80, game.read_text()) == (True, before), "the ghost needs no save"
    page.mouse.up()
    pictured(page)
    assert game.read_text() == before.replace("rect, x: 10mm", "rect, x: 21.75mm"), "it snaps to the centre"
    assert (color_on_canvas(page, 38, 13), color_on_canvas(page, 12, 13)) == (RED, CREAM)

    drag(page, middle(page.locator('[data-handle="1,0"]')), on_canvas(page, 60.1, 15))
    page.keyboard.press("Shift+ArrowDown")
    page.keyboard.press("ArrowDown")
    drag(page, middle(page.locator('[data-handle="turn"]')), on_canvas(page, 60, 20.8))
    saved(page)
    assert box(client, 1) == [21.75, 15.5, 38.575, 10]
    assert client.layer(1)["rotate"] == 90
    while page.locator("#undo").is_enabled():
        page.keyboard.press("Control+z")
        saved(page)
    assert game.read_text() == before


def test_gestures_start_from_where_the_user_sees_the_node(page, client, ids):
    with saves_held(page):
        drag_freely(page, BADGE, (45, 80))
        drag_freely(page, (45, 80), (40, 75))
        drag(page, middle(page.locator('[data-handle="1,1"]')), on_canvas(page, 55, 82))
        for _ in range(3):
            page.keyboard.press("ArrowLeft")
        assert color_on_canvas(page, 40, 75)[1] < 80
    saved(page)
    assert box(client, 1) == [28.5, 70, 25, 12]
    assert box(client, 2) == [10, 25, 40, 20]


def test_escape_gives_up_a_drag(page, files, ids):
    before = files()
    drag(page, on_canvas(page, *BADGE), on_canvas(page, 40, 70), release=False)
    held = on_canvas(page, 40, 70)
    page.locator("#rows-grip").dispatch_event("keydown", {"key": "ArrowUp"})
    page.screenshot()  # a frame passes
    assert on_canvas(page, 40, 70) == held, "the piece holds still, though its pane has shrunk"
    page.keyboard.press("Escape")
    page.mouse.up()
    saved(page)
    assert on_canvas(page, 40, 70) != held
    expect_selected(page, ids["badge"])
    assert files() == before


def test_delete_twice_removes_one_node(page, client, ids):
    click(page, ART)
    page.keyboard.press("Delete")
    page.wait_for_timeout(80)
    page.keyboard.press("Delete")
    saved(page)
    page.keyboard.press("Delete")
    saved(page)
    assert order(client) == [ids["ground"], ids["badge"], ids["column"]]


def test_forward_twice_moves_one_node_two_steps(page, client, ids):
    click(page, BADGE)
    with saves_held(page):
        page.keyboard.press("]")
        page.keyboard.press("]")
        expect(page.locator("[data-layer]").first).to_have_attribute("data-layer", ids["badge"])
    saved(page)
    assert order(client) == [ids["ground"], ids["art"], ids["column"], ids["badge"]]


def test_a_click_picks_what_paints_there_and_alt_goes_beneath(page, client, game, ids):
    frame = "{shape: rect, x: 2mm, y: 2mm, width: 59mm, height: 84mm, stroke: black, stroke-width: 1mm, name: Edge}"
    cover = "{shape: rect, x: 10mm, y: 10mm, width: 20mm, height: 10mm, fill: blue, locked: true}"
    add_nodes(page, game, frame, cover)
    click(page, TITLE)
    expect_selected(page, ids["title"])
    page.keyboard.press("Escape")
    expect_selected(page, ids["column"])
    click(page, (1.7, 30))
    expect_selected(page, client.layer(4)["id"])
    click(page, BADGE)
    expect_selected(page, ids["badge"])
    click(page, BADGE, "Alt")
    expect_selected(page, ids["ground"])

    page.mouse.click(*on_canvas(page, *ART), button="right")
    page.get_by_role("button", name="Select another here").click()
    page.locator(".menu").get_by_role("button", name="Edge").click()
    expect_selected(page, client.layer(4)["id"])


def test_a_selection_across_groups_moves_and_scales_together(page, client, ids):
    click(page, BADGE)
    click(page, ART, "Shift")
    click(page, TITLE, "Shift")
    expect_selected(page, ids["title"], ids["art"], ids["badge"])
    click(page, TITLE, "Shift")
    drag_freely(page, ART, (23, 33))
    page.keyboard.press("Shift+ArrowUp")
    saved(page)
    assert (box(client, 1), box(client, 2)) == ([13, 3, 20, 10], [13, 18, 40, 20])
    drag(page, middle(page.locator('[data-handle="1,0"]')), on_canvas(page, 33, 20))
    saved(page)
    assert (box(client, 1), box(client, 2)) == ([13, 3, 10, 10], [13, 18, 20, 20])


def test_a_marquee_starts_on_the_background_and_leaves_it_alone(page, files, ids):
    before = files()
    drag(page, on_canvas(page, 5, 5), on_canvas(page, 55, 47))
    expect_selected(page, ids["art"], ids["badge"])
    page.keyboard.press("Control+a")
    expect_selected(page, ids["column"], ids["art"], ids["badge"], ids["ground"])
    page.mouse.click(*on_canvas(page, -10, 5))
    expect_selected(page)
    assert files() == before


def test_a_drag_reorders_a_column_and_a_longer_one_leaves_it(page, client, ids):
    with saves_held(page):
        drag(page, on_canvas(page, *TITLE), on_canvas(page, 5, 68))
        click(page, TITLE)
        expect_selected(page, ids["effect"])
    saved(page)
    assert order(client, 3) == [ids["effect"], ids["title"]]
    drag_freely(page, EFFECT, (5, 5))
    saved(page)
    layers = [*client.look()["face"]["layers"], *client.layer(3)["children"]]
    (title,) = (layer for layer in layers if layer["id"] == ids["title"])
    assert (title["free"], title["boxes"][0]["box"][1]) == (True, pytest.approx(0, abs=0.25))


def test_a_new_star_is_free_and_selected_at_once(page, client, ids):
    click(page, TITLE)
    column = client.layer(3)["children"]
    with saves_held(page):
        page.get_by_role("button", name="Add shape").click()
        page.get_by_role("button", name="Star").click()
        page.keyboard.press("Shift+ArrowRight")
    saved(page)
    star = client.layer(4)
    x, y, width, height = star["boxes"][0]["box"]
    expect_selected(page, star["id"])
    assert x + width / 2 == pytest.approx(63.5 / 2 + 5)
    drag_freely(page, (x + width / 2, y + height / 2), (52, 12))
    saved(page)
    assert box(client, 4) == [52 - width / 2, 12 - height / 2, width, height]
    assert [layer["boxes"] for layer in client.layer(3)["children"]] == [layer["boxes"] for layer in column]


def test_the_bar_aligns_and_groups_and_the_handles_go_round_the_group(page, client, ids):
    drag(page, on_canvas(page, 5, 5), on_canvas(page, 55, 47))
    with saves_held(page):
        page.get_by_role("button", name="Align right edges").click()
        page.get_by_role("button", name="Group", exact=True).click()
        drag_freely(page, (45, 15), (47, 12))
    saved(page)
    assert (box(client, 1, 0), box(client, 1, 1)) == ([32, 7, 20, 10], [12, 22, 40, 20])
    assert middle(page.locator('[data-handle="-1,-1"]')) == pytest.approx(on_canvas(page, 12, 7), abs=2)
    page.keyboard.press("Control+Shift+g")
    saved(page)
    expect_selected(page, ids["art"], ids["badge"])
    assert box(client, 1) == [32, 7, 20, 10]


def test_a_drag_for_this_card_leaves_the_others(page, client, ids):
    page.get_by_role("button", name="This card only").click()
    expect(page.locator("#canvas.this-card")).to_be_visible()
    drag_freely(page, BADGE, (40, 15))
    page.keyboard.press("PageDown")
    expect(page.locator("#row-number")).to_have_text("2 / 2")
    saved(page)
    assert box(client, 1) == [30, 10, 20, 10]
    client.look(**client.place | {"row": client.row_ids()[1]})
    assert box(client, 1) == [10, 10, 20, 10]


def test_a_link_is_drawn_from_both_ends_and_can_be_cut(page, client, game, ids):
    target = "{shape: rect, id: cost, x: 40mm, y: 72mm, width: 10mm, height: 5mm}"
    add_nodes(page, game, target, "{shape: rect, below: cost, x: 5mm, y: 2mm, width: 10mm, height: 5mm}")
    for point in ((45, 74), (10, 82)):
        click(page, point)
        expect(page.locator("#marks .tie")).to_have_count(1)
    page.locator('#layers [aria-selected="true"] .tied').click()
    page.get_by_role("button", name="Unlink").click()
    saved(page)
    expect(page.locator(".tie, .tied")).to_have_count(0)
    assert (box(client, 5), client.layer(5)["links"]) == ([5, 79, 10, 5], [])


def test_zoom_keeps_the_point_under_the_pointer_and_there_are_three_ways_to_pan(page, files, ids):
    before, fitted = files(), on_canvas(page, *ART)
    page.mouse.move(*fitted)
    page.keyboard.down("Control")
    for _ in range(5):
        page.mouse.wheel(0, -100)
    page.keyboard.up("Control")
    page.wait_for_function("() => picture.width > 1100")
    assert on_canvas(page, *ART) == pytest.approx(fitted, abs=3)

    x, y = on_canvas(page, *ART)
    page.locator("#canvas").press("ArrowDown")
    assert on_canvas(page, *ART) == pytest.approx((x, y - 60), abs=1)
    page.keyboard.down("Space")
    drag(page, (x, y), (x - 30, y))
    page.keyboard.up("Space")
    page.mouse.down(button="middle")
    page.mouse.move(x - 30, y + 20)
    page.mouse.up(button="middle")
    assert on_canvas(page, *ART) == pytest.approx((x - 30, y - 40), abs=1)
    page.keyboard.press("0")
    assert (on_canvas(page, *ART), files()) == (pytest.approx(fitted), before)


def test_a_text_that_does_not_fit_is_marked(page, game, ids):
    rows = game.with_name("spells.csv")
    rows.write_bytes(rows.read_bytes().replace(b"Insight", b"word " * 300))
    expect(page.locator("#marks .fault.error")).to_have_count(1)
    expect(page.locator(f'[data-layer="{ids["title"]}"] .dot.error')).to_be_visible()
    page.get_by_role("button", name="Fold").click()
    expect(page.locator(f'[data-layer="{ids["column"]}"] .dot.error')).to_be_visible()
    page.get_by_role("button", name="Next card").click()
    expect(page.locator("#marks .fault")).to_have_count(0)


def test_a_drag_that_lasts_lifts_the_node_off_the_face(page, ids):
    drag(page, on_canvas(page, *BADGE), on_canvas(page, 45, 78), release=False)
    expect(page.locator("#marks .lifted")).to_have_count(1)
    assert [color_on_canvas(page, *point) for point in ((12, 13), (40, 76), (14, 35))] == [CREAM, RED, (0, 0, 255)]


def test_a_selection_that_is_made_while_edits_wait_is_kept(page, ids):
    click(page, BADGE)
    with saves_held(page):
        page.keyboard.press("ArrowUp")
        page.keyboard.press("Control+d")
        click(page, ART)
    saved(page)
    expect_selected(page, ids["art"])


def test_a_track_is_dragged_whole_by_any_of_its_spaces(page, client, game, ids):
    place = "x: 6mm, y: 72mm, width: 40mm, height: 10mm"
    game.write_text(game.read_text() + f"      - {{{place}, track: 4, each: [{{shape: circle}}]}}\n")
    expect(page.locator("[data-layer]")).to_have_count(8)
    drag_freely(page, (31, 77), (36, 79))
    saved(page)
    assert box(client, 4) == [11, 74, 40, 10]
    page.mouse.dblclick(*on_canvas(page, 36, 79))
    expect_selected(page, client.layer(4, 0)["id"])
