import io

import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright
from support import page_texts, require

import cutsheet

FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
CREAM, NAVY, MINT = (255, 238, 204), (0, 0, 128), (204, 255, 238)

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    chromium = require("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture
def page(browser, server):
    """Fails the test on a script error, an alert, or a request to anywhere else."""
    page, surprises = browser.new_page(viewport={"width": 1200, "height": 700}), []
    page.on("pageerror", lambda failure: surprises.append(failure))
    page.on("dialog", lambda dialog: (surprises.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda request: request.url.startswith(server.url) or surprises.append(request.url))
    page.goto(server.url)
    expect(page.locator("#status")).to_have_text("Watching for changes")
    yield page
    page.close()
    assert not surprises


def tile(page, name):
    return page.locator(f'#pieces .tile[data-key="{name}"]')


def color(holder, x=0.5, y=0.7):
    """On the screen, at a point of the picture inside `holder`, once it is up to date."""
    image = holder.locator("img")
    drawn = "(image) => image.complete && image.currentSrc.includes(image.dataset.picture)"
    holder.page.wait_for_function(drawn, arg=image.element_handle())
    shot = Image.open(io.BytesIO(holder.page.screenshot(clip=image.bounding_box()))).convert("RGB")
    return shot.getpixel((x * shot.width, y * shot.height))


def test_names_are_text_and_can_be_searched(page):
    expect(page.locator("#title")).to_have_text("Duel <b>")
    expect(page.locator(".tile .name").first).to_have_text("<script>alert(1)</script>")
    page.keyboard.press("/")
    page.keyboard.type("draw 5")
    expect(page.locator(".tile:visible .name")).to_have_text(["insight"])
    page.keyboard.type("0")
    expect(page.locator("#none")).to_be_visible()
    page.select_option("#games", "other")
    expect(page.locator(".tile .name")).to_have_text(["coins"])


def test_everything_works_by_keyboard(page):
    insight, viewer, press = tile(page, "insight"), page.locator("#viewer"), page.keyboard.press
    assert (color(insight), color(insight, 0.015) == CREAM) == (CREAM, False)
    press("b")
    assert color(insight, 0.025) == CREAM
    press("t")
    press("s")
    expect(insight.locator("path.bleed, path.trim, path.safe")).to_have_count(3)
    width = insight.bounding_box()["width"]
    press("+")
    assert insight.bounding_box()["width"] == pytest.approx(width * 1.25, abs=1)

    for key in ("ArrowRight", "ArrowDown", "ArrowRight", "ArrowUp", "Enter"):
        press(key)
    expect(viewer.locator("h2")).to_have_text("spells / insight")
    press("f")
    assert color(viewer) == NAVY
    press("ArrowRight")
    press("Escape")
    expect(tile(page, "spell-0")).to_be_focused()
    press("Tab")
    expect(tile(page, "markers")).to_be_focused()


def test_a_save_keeps_the_place_and_a_mistake_keeps_the_pictures(page, save):
    card, problems = tile(page, "spell-20"), page.locator("#problems")
    card.scroll_into_view_if_needed()
    assert color(card) == CREAM
    place = page.evaluate("scrollY")
    save("face.yaml", "in: safe", "inn: safe")
    expect(problems).to_contain_text("face.yaml:2")
    expect(problems).to_contain_text("last version that worked")
    problems.locator("summary").click()
    assert color(card, y=0.3) == CREAM
    save("face.yaml", "#ffeecc", "#ccffee")
    save("face.yaml", "inn: safe", "in: safe")
    expect(problems).to_be_hidden()
    assert color(card) == MINT
    assert page.evaluate("scrollY") == place > 0


def test_badges_sheets_and_downloads(page, game, save):
    cutsheet.build(game, paper="a4")
    cutsheet.mark_printed(game)
    expect(page.locator("#verdict")).to_have_text("Nothing has changed since the last print.")
    save("game.yaml", "hand: 5", "hand: 6")
    expect(page.locator(".badge:visible")).to_have_text(["changed"])
    page.keyboard.press("c")
    page.locator(".tile:visible").click()
    expect(page.locator("#viewer")).to_contain_text("rules.hand: 5 -> 6")
    page.keyboard.press("Escape")

    page.keyboard.press("2")
    back = page.locator("#sheets .tile").nth(1)
    expect(back).to_have_text("Sheet 1, back")
    assert color(back, 0.4, 0.4) == NAVY
    with page.expect_download() as download:
        page.get_by_role("link", name="duel-a4.pdf").click()
    assert download.value.suggested_filename == "duel-a4.pdf"
    assert "Draw 6" in " ".join(page_texts(download.value.path()))


def test_each_piece_is_shown_in_its_own_outline(page, server):
    path = next(file for file in server.games[0].sources.files if file.name == "game.yaml")
    rows = "[{id: wide, size: 60mm x 20mm}, {id: tall, size: 20mm x 60mm}]"
    front = '[{shape: rect, in: bleed, fill: "#ffeecc"}]'
    path.write_text(f"components: {{strips: {{kind: tile, size: $size, data: {rows}, front: {front}}}}}")
    expect(page.locator(".tile .name")).to_have_text(["wide", "tall"])
    for name, aspect in (("wide", 66.35 / 26.35), ("tall", 26.35 / 66.35)):
        box = tile(page, name).locator("img").bounding_box()
        assert box["width"] / box["height"] == pytest.approx(aspect, rel=0.02)
    expect(page.locator("#pieces h2 small")).to_have_text("2 tiles · 60 × 20 mm, 20 × 60 mm")
