"""The list of layers."""

from editing import color_on_canvas, drag, expect_selected, middle, on_canvas, pictured, saved, saves_held
from playwright.sync_api import expect


def line(page, layer):
    return page.locator(f'[data-layer="{layer}"]')


def edge(page, layer, share):
    box = line(page, layer).bounding_box()
    return box["x"] + 90, box["y"] + box["height"] * share


def listed(page, ids):
    names = {layer: name for name, layer in ids.items()}
    script = "(lines) => lines.map((line) => [line.dataset.layer, line.ariaLevel])"
    lines = page.locator("[data-layer]").evaluate_all(script)
    return " ".join(">" * (int(level) - 1) + names[layer] for layer, level in lines)


def test_the_topmost_comes_first_and_a_drag_reorders_and_regroups(page, ids):
    assert listed(page, ids) == "column >title >effect art badge ground"
    with saves_held(page):
        drag(page, middle(line(page, ids["art"])), edge(page, ids["column"], 0.1))
        drag(page, middle(line(page, ids["badge"])), edge(page, ids["title"], 0.9))
        drag(page, middle(line(page, ids["title"])), edge(page, ids["ground"], 0.1))
        drag(page, middle(line(page, ids["column"])), edge(page, ids["effect"], 0.1))  # into itself
        assert listed(page, ids) == "art column >badge >effect title ground"
    saved(page)
    assert listed(page, ids) == "art column >badge >effect title ground"


def test_the_keys_select_fold_and_move(page, ids):
    page.locator("#layers").press("ArrowDown")
    page.keyboard.press("ArrowLeft")
    assert listed(page, ids) == "column art badge ground"
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Shift+ArrowDown")
    expect_selected(page, ids["art"], ids["badge"])
    page.keyboard.press("Alt+ArrowUp")
    saved(page)
    assert listed(page, ids) == "art badge column ground"
    page.mouse.click(*on_canvas(page, 5, 55))
    expect_selected(page, ids["title"])
    page.locator("#layers").press("Alt+ArrowDown")
    saved(page)
    assert listed(page, ids) == "art badge column >effect >title ground"
    page.keyboard.press("Alt+ArrowLeft")
    saved(page)
    assert listed(page, ids) == "art badge column >effect title ground"


def test_a_layer_is_renamed_and_its_keys_stay_in_the_box(page, client, ids):
    line(page, ids["badge"]).dblclick()
    page.keyboard.type("Cost ]]")
    with saves_held(page):
        for key in ("Backspace", "Backspace", "Backspace", "Enter", "F2", "x", "Escape"):
            page.keyboard.press(key)
    saved(page)
    expect(line(page, ids["badge"])).to_have_text("Cost")
    expect(page.locator("#layers")).to_be_focused()
    assert (client.layer(1)["id"], client.layer(1)["name"]) == (ids["badge"], "Cost")


def test_a_hidden_layer_and_a_locked_one_are_passed_over(page, client, ids):
    for layer, action in (("badge", "Hide"), ("art", "Lock")):
        line(page, ids[layer]).hover()
        line(page, ids[layer]).get_by_role("button", name=action).click()
    pictured(page)
    assert color_on_canvas(page, 20, 15) == (255, 238, 204)
    for point in ((20, 15), (20, 35)):
        page.mouse.click(*on_canvas(page, *point))
        expect_selected(page, ids["ground"])
    line(page, ids["art"]).click()
    page.locator("#canvas").press("ArrowLeft")
    expect(page.locator("#toast")).to_contain_text("locked")
    line(page, ids["badge"]).get_by_role("button", name="Show").click()
    pictured(page)
    assert (color_on_canvas(page, 20, 15), client.layer(2)["boxes"][0]["box"][0]) == ((255, 0, 0), 10)


def test_a_key_in_another_pane_leaves_the_layer_alone(page, files, ids):
    before = files()
    line(page, ids["title"]).click()
    page.locator("#inspector button:enabled").last.press("Backspace")
    page.keyboard.press("]")
    saved(page)
    assert files() == before
