import io
import re
import subprocess
import sys
from contextlib import contextmanager
from functools import partial

import pytest
from browsers import watched_page
from PIL import Image
from playwright.sync_api import expect
from previewing import save_in, write_duel, write_other
from support import page_texts

import cutsheet

CREAM, NAVY, MINT = (255, 238, 204), (0, 0, 128), (204, 255, 238)


@pytest.fixture
def game(tmp_path):
    return write_duel(tmp_path)


@pytest.fixture
def save(game):
    return partial(save_in, game)


@pytest.fixture
def client(editing, game, tmp_path):
    with editing(game, write_other(tmp_path), editing=False) as client:
        yield client


@pytest.fixture
def page(browser, client):
    with watched_page(browser, client.server, 1200, 700) as page:
        page.goto(client.server.url)
        expect(page.locator("#status")).to_have_text("Watching for changes")
        yield page


def tile(page, name):
    return page.locator(f'#pieces .tile[data-key="{name}"]')


def scrolled(page):
    return page.locator("#pieces").evaluate("(board) => board.scrollTop")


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
    page.click("#game-menu")
    page.locator(".menu").get_by_role("button", name="other").click()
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
    place = scrolled(page)
    save("face.yaml", "in: safe", "inn: safe")
    expect(problems).to_contain_text("face.yaml:2")
    expect(problems).to_contain_text("last version that worked")
    page.click("#problems-fold")
    assert color(card, y=0.3) == CREAM
    save("face.yaml", "#ffeecc", "#ccffee")
    save("face.yaml", "inn: safe", "in: safe")
    expect(problems).to_be_hidden()
    assert color(card) == MINT
    assert scrolled(page) == place > 0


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
        page.get_by_role("button", name="duel-a4.pdf").click()
    assert download.value.suggested_filename == "duel-a4.pdf"
    assert "Draw 6" in " ".join(page_texts(download.value.path()))


def test_each_piece_is_shown_in_its_own_outline(page, game):
    rows = "[{id: wide, size: 60mm x 20mm}, {id: tall, size: 20mm x 60mm}]"
    front = '[{shape: rect, in: bleed, fill: "#ffeecc"}]'
    game.write_text(f"components: {{strips: {{kind: tile, size: $size, data: {rows}, front: {front}}}}}")
    expect(page.locator(".tile .name")).to_have_text(["wide", "tall"])
    for name, aspect in (("wide", 66.35 / 26.35), ("tall", 26.35 / 66.35)):
        box = tile(page, name).locator("img").bounding_box()
        assert box["width"] / box["height"] == pytest.approx(aspect, rel=0.02)
    expect(page.locator("#pieces h2 small")).to_have_text("2 tiles · 60 × 20 mm, 20 × 60 mm")


BOOK = "  rulebook: {kind: rulebook, source: rules.md}\n"


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_role("button", name=name, exact=True).click()
    return " ".join(page_texts(download.value.path()))


def test_a_version_that_fails_late_is_not_shown_in_part(page, game, save):
    (game.parent / "rules.md").write_text("![](piece:spells/insight)")
    game.write_text(game.read_text() + BOOK)
    expect(page.get_by_role("button", name="rulebook.pdf")).to_be_visible()
    save("spells.csv", "insight,", "foresight,")
    expect(page.locator("#problems")).to_contain_text("rules.md:1")
    expect(tile(page, "insight")).to_be_visible()
    expect(tile(page, "foresight")).to_have_count(0)
    expect(page.get_by_role("button", name="duel-a4.pdf")).to_be_disabled()


def test_downloads_are_off_with_a_reason_while_a_picture_is_missing(page, game):
    link, art = page.get_by_role("button", name="duel-a4.pdf"), game.parent / "art"
    (art / "back.svg").rename(art / "rear.svg")
    expect(link).to_be_disabled()
    expect(page.locator("#blocked")).to_have_text("Mend the mistake to download.")
    expect(page.locator("#problems")).to_contain_text("Cannot find the file 'art/back.svg'")
    page.locator("#problems .spot").click()
    expect(page.locator(".tile").first).to_be_focused()
    (art / "rear.svg").rename(art / "back.svg")
    expect(link).to_be_enabled()
    assert "Draw 5" in downloaded(page, "duel-a4.pdf")


def test_a_piece_that_fits_no_sheet_is_told_in_every_view(page, save):
    save("game.yaml", "size: poker", "size: 250mm x 350mm")
    expect(page.locator("#problems")).to_contain_text("not fit")
    expect(page.locator("#status")).to_have_text("Cannot be printed")


def test_the_reprint_has_its_own_guide_and_names_the_edited_cell(page, game, save):
    cutsheet.build(game, paper="a4")
    cutsheet.mark_printed(game)
    save("spells.csv", "Spell 27", "Hex")
    expect(page.locator("#reprint li")).to_have_text(["duel-a4-changed.pdf", "guide-changed.pdf", "All as a zip"])
    expect(tile(page, "spell-27")).to_have_attribute("title", re.compile("effect"))  # the list may be a version ahead
    assert "throw away" in downloaded(page, "guide-changed.pdf").lower()
    assert "throw away" not in downloaded(page, "guide.pdf").lower()


def test_search_takes_plain_punctuation_and_escape_ends_it(page, save):
    save("spells.csv", "Spell 3\n", "It's a café\n")
    for words in ("It's", "it’s cafe"):
        page.fill("#search", words)
        expect(page.locator(".tile:visible .name")).to_have_text(["spell-3"])
        page.keyboard.press("Escape")
        expect(page.locator(".tile:visible")).to_have_count(31)
        expect(page.locator("#search")).to_have_value("")


def test_the_viewer_zooms_and_survives_a_double_click_a_rename_and_a_reload(page, save):
    viewer = page.locator("#viewer")
    tile(page, "insight").dblclick()
    expect(viewer.locator("h2")).to_have_text("spells / insight")
    width = viewer.locator(".stage").bounding_box()["width"]
    viewer.get_by_role("button", name="Zoom in").click()
    assert viewer.locator(".stage").bounding_box()["width"] == pytest.approx(1.5 * width, rel=0.04)
    viewer.get_by_role("button", name="Trim").click()
    expect(viewer.locator("path.trim")).to_have_count(1)
    save("spells.csv", "insight,", "foresight,")
    expect(viewer.locator("h2")).to_have_text("spells / foresight")
    page.reload()
    expect(viewer.locator("h2")).to_have_text("spells / foresight")

    save("face.yaml", "in: safe", "inn: safe")
    expect(page.locator("#problems")).to_contain_text("face.yaml")
    page.locator("#problems").click(trial=True)  # the viewer does not cover it
    viewer.get_by_role("button", name="Next").click()  # nothing covers it
    expect(viewer.locator("h2")).to_have_text("spells / spell-0")
    page.go_back()
    expect(viewer).to_be_hidden()
    expect(tile(page, "spell-0")).to_be_focused()


def test_a_zoom_and_a_reload_keep_the_place(page):
    card = tile(page, "spell-10")  # the first of its row
    card.evaluate("(node) => node.scrollIntoView()")
    top = card.bounding_box()["y"]
    for step in (lambda: [page.keyboard.press("+") for _ in range(4)], page.reload):
        step()
        expect(page.locator("#status")).to_have_text("Watching for changes")
        assert card.bounding_box()["y"] == pytest.approx(top, abs=2)


@pytest.mark.parametrize("width", [700, 1000])
def test_a_narrow_window_keeps_the_controls_and_does_not_scroll_sideways(page, width):
    page.set_viewport_size({"width": width, "height": 600})
    tile(page, "markers").scroll_into_view_if_needed()
    for control in ("#search", "#zoom", "#status"):
        expect(page.locator(control)).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_small_pieces_are_drawn_to_one_scale(page, game):
    ring = "kind: token, shape: ring, front: [{shape: outline}]"
    game.write_text(f"components: {{large: {{size: 32mm, {ring}}}, small: {{size: 19mm, {ring}}}}}")
    expect(page.locator(".tile .name")).to_have_text(["large", "small"])
    large, small = (tile(page, name).locator("img").bounding_box()["width"] for name in ("large", "small"))
    assert large / small == pytest.approx((32 + 6.35) / (19 + 6.35), rel=0.02)


@contextmanager
def running(game, port):
    command = [sys.executable, "-m", "cutsheet", "preview", game, "--no-open", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://127.0.0.1:(\d+)/", process.stdout.readline())
        finally:
            process.kill()


def test_a_restart_keeps_the_place(browser, game):
    with browser.new_page(viewport={"width": 700, "height": 600}) as page:
        status, card = page.locator("#status"), tile(page, "spell-20")
        with running(game, 0) as address:
            page.goto(address[0])
            expect(status).to_have_text("Watching for changes")
            card.scroll_into_view_if_needed()
            top = card.bounding_box()["y"]
        expect(status).to_contain_text("Not connected")
        expect(status).to_be_in_viewport()
        with running(game, address[1]):
            expect(status).to_have_text("Watching for changes")
            assert (card.bounding_box()["y"], color(card)) == (pytest.approx(top, abs=2), CREAM)


def test_text_on_a_curve_is_found(page, save):
    save("game.yaml", "{text: X, at: center}", "{text: Solar Phase, arc: 8mm, size: 7pt}")
    page.fill("#search", "solar phase")
    expect(page.locator(".tile .name")).to_have_text(["markers"])


def test_a_zoomed_piece_is_panned_by_keyboard(page):
    viewer, press = page.locator("#viewer"), page.keyboard.press
    tile(page, "insight").click()
    for _ in range(4):
        press("+")
    before = viewer.locator(".stage").bounding_box()
    press("ArrowDown")
    press("ArrowRight")
    after = viewer.locator(".stage").bounding_box()
    assert (before["x"] - after["x"], before["y"] - after["y"]) == pytest.approx((80, 80), abs=1)
    expect(viewer.locator("h2")).to_have_text("spells / insight")
    press("PageDown")
    expect(viewer.locator("h2")).to_have_text("spells / spell-0")
    press("0")
    expect(viewer.locator(".stage")).to_be_in_viewport(ratio=1)


def test_a_large_game_has_only_the_tiles_and_pictures_near_the_screen(page, game, save):
    fetched, asked = set(), []
    page.on("request", lambda sent: fetched.add(sent.url) if "/picture?" in sent.url else None)
    page.on("request", lambda sent: asked.append(sent.post_data_json["first"]) if "/api/whole" in sent.url else None)
    save("spells.csv", "spell-27,Spell 27\n", "".join(f"spell-{n},Spell {n}\n" for n in range(27, 400)))
    expect(page.locator("#component-list")).to_contain_text("402")
    for key in ("ArrowRight", "End"):
        page.keyboard.press(key)
    last = tile(page, "spell-399")
    expect(last).to_be_focused()
    expect(last).to_be_in_viewport(ratio=1)
    assert color(last) == CREAM
    assert page.locator(".tile").count() < 40
    assert len(fetched) < 50

    page.get_by_role("button", name="spells 402").click()
    page.mouse.move(600, 400)
    page.mouse.wheel(0, 280 * 50)
    middle = tile(page, "spell-200")
    expect(middle).to_be_attached()
    top = middle.bounding_box()["y"]
    save("spells.csv", "insight,", "".join(f"new-{n},New\n" for n in range(8)) + "insight,")
    expect(page.locator("#component-list")).to_contain_text("410")
    assert (middle.bounding_box()["y"], asked[-1]) == (pytest.approx(top, abs=2), ["spells"])
