"""Screenshots of the preview and the editor. They need `chromium` on PATH."""

import contextlib
import io
import shutil

from PIL import Image

import cutsheet
from cutsheet.editor.draft import LoadOptions
from cutsheet.editor.open_games import OpenGames
from cutsheet.editor.server import PageServer
from cutsheet.editor.starters import add_game
from doctools.drawing import scratch

FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@contextlib.contextmanager
def _page(game, editing, height):
    from playwright.sync_api import sync_playwright

    with (
        PageServer(OpenGames([game], LoadOptions(), {"paper": "a4"}, editing), 0) as server,
        sync_playwright() as driver,
    ):
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        page = browser.new_page(viewport={"width": 1280, "height": height})
        page.set_default_timeout(120_000)
        page.goto(server.link)
        page.wait_for_selector("#status.live")
        yield page


def _screenshot(page):
    page.mouse.move(0, 0)
    page.wait_for_timeout(1000)
    page.wait_for_function("() => [...document.images].every((image) => image.complete)")
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def editor():
    with scratch() as folder:
        game = add_game(folder.resolve(), "Ember Hills", "full-art")
        with _page(game, True, 820) as page:
            page.locator("#layers").get_by_text("Name", exact=True).click()
            return _screenshot(page)


def preview():
    with scratch() as folder:
        game = add_game(folder.resolve(), "All Systems Down", "all-systems-down")
        cutsheet.build(game, paper="a4")
        cutsheet.mark_printed(game)
        game.write_text(game.read_text("utf-8").replace("caution: 45", "caution: 40"), "utf-8")
        with _page(game, False, 760) as page:
            page.click('#component-list [data-key="challenges"] button')
            return _screenshot(page)


PICTURES = {"editor": editor, "preview": preview}
