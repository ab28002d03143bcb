"""Screenshots of the preview and the editor. They need `chromium` on PATH."""

import contextlib
import io
import shutil
import threading

from PIL import Image

import cutsheet
from cutsheet.editor.preview.live import LiveGame
from cutsheet.editor.preview.server import PreviewServer
from cutsheet.editor.server import EditorServer
from cutsheet.editor.starters import add_game
from doctools.drawing import scratch

FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@contextlib.contextmanager
def _page(server, link, height):
    from playwright.sync_api import sync_playwright

    with server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
            page = browser.new_page(viewport={"width": 1280, "height": height})
            page.set_default_timeout(120_000)
            page.goto(link)
            page.wait_for_selector("#status.live")
            yield page
        finally:
            server.shutdown()


def _screenshot(page):
    page.mouse.move(0, 0)
    page.wait_for_timeout(1000)
    page.wait_for_function("() => [...document.images].every((image) => image.complete)")
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def editor():
    with scratch() as folder:
        game = add_game(folder.resolve(), "Ember Hills", "full-art")
        server = EditorServer([game], cutsheet.load, {}, port=0)
        with _page(server, server.link, 820) as page:
            page.click("#layers > div:has-text('$name')")
            return _screenshot(page)


def preview():
    with scratch() as folder:
        game = add_game(folder.resolve(), "All Systems Down", "all-systems-down")
        cutsheet.build(game, paper="a4")
        cutsheet.mark_printed(game)
        game.write_text(game.read_text("utf-8").replace("caution: 45", "caution: 40"), "utf-8")
        server = PreviewServer([LiveGame(game, cutsheet.load, {"paper": "a4"})], port=0)
        with _page(server, server.url, 760) as page:
            page.click('#components [data-key="challenges"] button')
            return _screenshot(page)


PICTURES = {"editor": editor, "preview": preview}
